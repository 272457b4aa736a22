import Ramsey.Checker.Conflicts
import Ramsey.Checker.Sketch
import Ramsey.Sets.Duel

/-! The rule `counting`: the prover keeps to a plan, and outlasts the opponent. `Sets/Duel.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {A : Arena} {P O : Player}

/-- The format's limits on the opponent's safe edges and conflicts, which bound the time of a step. -/
def mostOpenEdges : Nat := 64
def mostConflicts : Nat := 8192

/-- The sets that the opponent may be able to take. -/
abbrev Takeable (k : Conflicts) (edges I : Bits) : Prop := I ⊆ edges ∧ k.Allow I

/-- Reads a `reply` with `duel` for what follows it. -/
@[inline]
private def readReply (players : Duelists K.arena.rules K.part P O) (plan : Bits) (k : Conflicts) (edges : Bits)
    (left : Nat) (duel : ∀ edges left, Read σ (Shown (Duel K.arena.rules K.part P O plan (Takeable k edges) left))) :
    Read σ (Shown (Reply K.arena.rules K.part P O plan (Takeable k edges) left)) :=
  match left with
  | 0 => reject "the opponent can use up the plan"
  | left + 1 => do
    if edges ∩ plan = ∅ then
      let ⟨won⟩ ← duel edges left
      return ⟨won.reply players ∅ (.inl rfl) fun _ h _ => h⟩
    let e := (Nat.repeat (fun s => s.erase s.first) (min (← readNumber) mostOpenEdges) (edges ∩ plan)).first
    let ⟨mem⟩ ← require (e ∈ edges ∩ plan) "a reply in a duel is not one of the plan's open edges"
    let ⟨won⟩ ← duel (edges.erase e) left
    return ⟨won.reply players (.single e) (.inr ⟨e, (Bits.mem_inter.1 mem).2, rfl⟩)
      fun I (h : Takeable k edges I) out =>
        ⟨fun x mem => Bits.mem_erase.2 ⟨h.1 x mem, fun eq => out ⟨x, mem, Bits.mem_single.2 eq⟩⟩, h.2⟩⟩

private def readDuel (players : Duelists K.arena.rules K.part P O) (plan : Bits) (depth : Nat) (k : Conflicts)
    (edges : Bits) (left : Nat) : Read σ (Shown (Duel K.arena.rules K.part P O plan (Takeable k edges) left)) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
    let outlasts steals := k.mayUseUp plan edges steals (left + 1) (2 * mostOpenEdges)
    have short {steals I} (no : ¬outlasts steals) (h : Takeable k edges I) (few : (I ∩ plan).card ≤ steals) :
        I.card + (I ∩ plan).card ≤ left := Nat.le_of_not_lt fun lt => no (h.2.mayUseUp h.1 few lt)
    match ← readNumber with
    | 0 =>
      let ⟨no⟩ ← require (¬outlasts (((edges ∩ plan).count + 1) / 2)) "the opponent can outlast the plan"
      return ⟨.count players (edges ∩ plan) (fun _ => by simp) (fun I h x => by have := h.1 x; simp_all)
        fun I h few => short no h (by rw [Bits.count_eq]; omega)⟩
    | 1 =>
      let ⟨no⟩ ← require (¬outlasts 0) "the opponent can outlast the plan"
      let ⟨_, replies⟩ ← readEach (edges ∩ plan) (a := ()) (P := fun e => Reply K.arena.rules K.part P O plan
          (Takeable (k.take e (k.openAfter e edges)) (k.openAfter e edges)) (left - 1))
          (done := by simp [Bits.subset_iff]; grind)
          fun e _ _ => do
        let rest := k.openAfter e edges
        let next := k.take e rest
        let ⟨reply⟩ ← readReply players plan next rest (left - 1) (readDuel players plan depth next)
        return ⟨(), reply⟩
      return ⟨.steals players
        (fun I h apart => Nat.le_of_add_right_le <| short no h <| Nat.le_of_eq <|
          Bits.card_eq_zero.2 fun x mem => apart ⟨x, Bits.mem_inter.1 mem⟩)
        fun e I h alone =>
          have stolen := Bits.mem_inter.1 (alone ▸ Bits.mem_single.2 rfl : e ∈ I ∩ plan)
          ⟨_, replies e (Bits.mem_inter.2 ⟨h.1 e stolen.1, stolen.2⟩), fun _ new h => h.2.take new h.1⟩⟩
    | _ => reject "a duel begins with neither 0 nor 1"

/-- Whether the color on all of `S` completes no target. -/
def isSafeSet (x : Colored A) (c : Color) (S : Bits) : Bool :=
  let all := x.edges c ∪ S
  S ⊆ x.available c && (A.copies c).all fun m => !(m ⊆ all) || !m.Meets S

theorem isSafeSet_iff {x : Colored A} {c S} : isSafeSet x c S ↔ x.family.Safe c S := by
  simp only [isSafeSet, Bool.and_eq_true, List.all_eq_true, Bool.or_eq_true, Bool.not_eq_true', decide_eq_true_eq,
    decide_eq_false_iff_not, ← Decidable.imp_iff_not_or]
  exact and_congr_right fun sub => ⟨fun h m copy inside =>
    h m (x.listed copy inside fun e mem => (x.mem_available.1 (sub e mem)).2) inside,
    fun h m mem => h m (A.mem_copies.1 mem).1⟩

def conflicts (x : Colored A) (c : Color) (safe : Bits) (alive : List Bits) (size : Nat) : Conflicts :=
  .addAll (x.edges c) safe (.replicate size ∅) [] alive

theorem takeable {x : Colored A} {c I size} (safe : x.family.Safe c I) :
    Takeable (conflicts x c (x.safe c) (aliveCopies x c (x.safe c)) size) (x.safe c) I := by
  rw [x.family_eq] at safe
  refine ⟨safe.1, .addAll ⟨fun e _ => ?_, nofun⟩ fun m mem inside => ?_⟩
  · clear safe; simp only [Conflicts.rivals, Array.getD_eq_getD_getElem?]; grind
  obtain ⟨listed, _, e, mem, isSafe⟩ : m ∈ A.copies c ∧ _ ∧ m.Meets (x.safe c) := by simpa [aliveCopies] using mem
  have := (x.mem_free.1 (x.safe_subset e isSafe)).2 c
  exact safe.2 m (A.mem_copies.1 listed).1 (by grind) ⟨e, mem, by grind⟩

/-- A game follows a duel that begins at its position. -/
theorem counting_sound {x : Colored A} {turn plan size} (free : plan ⊆ x.free) (safe : x.family.Safe P plan)
    (blocked : A.rules.ending = .draw → ¬x.family.Safe O (x.free \ plan)) :
    Follows A.rules P O plan (Takeable (conflicts x O (x.safe O) (aliveCopies x O (x.safe O)) size) (x.safe O))
      plan.card ∅ (x.node turn) where
  safe := x.family.mono safe fun _ => by simp
  nothing := Family.of_empty
  blocked := blocked
  spares := Nat.le_add_right_of_le (Bits.card_le fun e mem => Bits.mem_inter.2 ⟨free e mem, mem⟩)
  apart := by simp
  sets I _ safe := takeable (x.family.mono safe fun _ => by simp)

/-- Step 5. -/
def readCounting (x : Colored K.arena) (turn : Turn) : Read σ (Shown (K.Wins x turn)) := do
  let R := K.arena.rules
  let ⟨(P, O), alternate⟩ ← requireTwoAvoiders K
  let ⟨own⟩ ← require (¬R.shared ∧ P ∈ R.colors) "the rule `counting` needs own colors"
  have players : Duelists R K.part P O := ⟨alternate, own.1, own.2⟩
  let mut edges : Bits := ∅
  for _ in [0:← readNumber] do
    let ⟨e, _⟩ ← readUncolored x
    if e ∈ edges then reject "the plan has an edge twice"
    edges := edges.insert e
  let plan := edges
  let ⟨safe⟩ ← require (isSafeSet x P plan) "the plan completes a target"
  let ⟨blocked⟩ ← require (R.ending = .draw → ¬isSafeSet x O (x.free \ plan)) "the plan allows a full board"
  let «open» := x.safe O
  let alive := aliveCopies x O «open»
  if «open».quickCount > mostOpenEdges then reject "the opponent has over 64 safe edges to count"
  if exceeds mostConflicts alive «open» then reject "over 8192 sets of edges can still complete a target"
  let k := conflicts x O «open» alive K.pairCount
  have follows := counting_sound (turn := turn) (size := K.pairCount)
    (fun e mem => (x.mem_available.1 ((isSafeSet_iff.1 safe).1 e mem)).2) (isSafeSet_iff.1 safe)
    fun draw => mt isSafeSet_iff.2 (blocked draw)
  let duel := readDuel players plan (K.pairCount + 1) k
  if mover : turn = ⟨P, 0⟩ then
    let ⟨reply⟩ ← readReply players plan k «open» plan.count duel
    return ⟨reply _ _ (Bits.count_eq ▸ follows) mover⟩
  else
    let ⟨mover⟩ ← require (turn = ⟨O, 0⟩) "the rule `counting` needs two players"
    let ⟨won⟩ ← duel «open» plan.count
    return ⟨won.wins _ _ (Bits.count_eq ▸ follows) mover⟩

end Ramsey.Checker
