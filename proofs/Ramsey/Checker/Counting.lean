import Ramsey.Checker.Conflicts
import Ramsey.Checker.Sketch
import Ramsey.Sets.Duel

/-! The rules `counting` and `lasting`: the prover keeps to a plan. `Sets/Duel.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {A : Arena} {P O : Player} {R : Rules} {part : Part} {aim : Aim}

/-- The format's limits on the opponent's safe edges and conflicts, which bound the time of a step. -/
def mostOpenEdges : Nat := 64
def mostConflicts : Nat := 8192

/-- The sets that the opponent may be able to take. -/
abbrev Takeable (k : Conflicts) (edges I : Bits) : Prop := I ⊆ edges ∧ k.Allow I

/-- Reads a `reply` with `duel` for what follows it. -/
@[inline]
private def readReply (players : Duelists R part P O aim) (plan : Bits) (k : Conflicts) (edges : Bits)
    (left needed allowed : Nat) (duel : ∀ edges left needed allowed,
      Read σ (Shown (Duel R part P O aim plan (Takeable k edges) left needed allowed))) :
    Read σ (Shown (Reply R part P O aim plan (Takeable k edges) left needed allowed)) :=
  match left with
  | 0 => reject "the opponent can use up the plan"
  | left + 1 => do
    if edges ∩ plan = ∅ then
      let ⟨won⟩ ← duel edges left (needed - 1) allowed
      return ⟨won.reply players ∅ (.inl rfl) fun _ h _ => h⟩
    let e := (Nat.repeat (fun s => s.erase s.first) (min (← readNumber) mostOpenEdges) (edges ∩ plan)).first
    let ⟨mem⟩ ← require (e ∈ edges ∩ plan) "a reply in a duel is not one of the plan's open edges"
    let ⟨won⟩ ← duel (edges.erase e) left (needed - 1) allowed
    return ⟨won.reply players (.single e) (.inr ⟨e, (Bits.mem_inter.1 mem).2, rfl⟩)
      fun I (h : Takeable k edges I) out =>
        ⟨fun x mem => Bits.mem_erase.2 ⟨h.1 x mem, fun eq => out ⟨x, mem, Bits.mem_single.2 eq⟩⟩, h.2⟩⟩

private def readDuel (players : Duelists R part P O aim) (plan : Bits) (depth : Nat) (k : Conflicts) (edges : Bits)
    (left needed allowed : Nat) : Read σ (Shown (Duel R part P O aim plan (Takeable k edges) left needed allowed)) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
    let outlasts steals := k.mayUseUp plan edges steals (left + 1) (2 * mostOpenEdges)
    let stalls among := k.mayUseUp ∅ among 0 (allowed + 1) (2 * mostOpenEdges)
    have short {steals I} (h : Takeable k edges I) (few : (I ∩ plan).card ≤ steals) (no : ¬outlasts steals) :
        I.card + (I ∩ plan).card ≤ left := Nat.le_of_not_lt fun lt => no (h.2.mayUseUp h.1 few lt)
    have brief {among I} (no : ¬stalls among) (h : k.Allow I) (sub : I ⊆ among) : I.card ≤ allowed :=
      Nat.le_of_not_lt fun lt => no (h.mayUseUp sub (by simp [Bits.card_eq_zero]) (Nat.le_add_right_of_le lt))
    match ← readNumber with
    | 0 =>
      let steals := ((edges ∩ plan).count + 1) / 2
      let ⟨no⟩ ← require (aim = .last ∧ needed + min needed steals ≤ left ∨ ¬outlasts steals)
        "the opponent can outlast the plan"
      let ⟨timely⟩ ← require (aim = .hurry → ¬stalls edges) "the opponent can last past the horizon"
      return ⟨.count players (edges ∩ plan) (fun _ => by simp) (fun I h x => by have := h.1 x; simp +contextual [this])
        (fun hurry _ h => brief (timely hurry) h.2 h.1)
        fun I h few => no.symm.imp (short h (by simp only [steals, Bits.count_eq]; omega)) (Bits.count_eq ▸ id)⟩
    | 1 =>
      let ⟨no⟩ ← require (aim = .last ∧ needed ≤ left ∨ ¬outlasts 0) "the opponent can outlast the plan"
      let ⟨timely⟩ ← require (aim = .hurry → ¬stalls (edges \ plan) ∧ (edges.Meets plan → 0 < allowed))
        "the opponent can last past the horizon"
      let ⟨_, replies⟩ ← readEach (edges ∩ plan) (a := ()) (P := fun e => Reply R part P O aim plan
          (Takeable (k.take e (k.openAfter e edges)) (k.openAfter e edges)) (left - 1) needed (allowed - 1))
          (done := ⟨fun _ => id, fun _ mem out => absurd mem out⟩)
          fun e _ _ => do
        let rest := k.openAfter e edges
        let next := k.take e rest
        let ⟨reply⟩ ← readReply players plan next rest (left - 1) needed (allowed - 1)
          (readDuel players plan depth next)
        return ⟨(), reply⟩
      return ⟨.steals players
        (fun I h apart => no.symm.imp_left fun no => Nat.le_of_add_right_le <| short h (Nat.le_of_eq <|
          Bits.card_eq_zero.2 fun x mem => apart ⟨x, Bits.mem_inter.1 mem⟩) no)
        (fun hurry I h apart => brief (timely hurry).1 h.2 fun x mem =>
          Bits.mem_sdiff.2 ⟨h.1 x mem, fun planned => apart ⟨x, mem, planned⟩⟩)
        fun e I h alone =>
          have stolen := Bits.mem_inter.1 (alone ▸ Bits.mem_single.2 rfl : e ∈ I ∩ plan)
          ⟨fun hurry => (timely hurry).2 ⟨e, h.1 e stolen.1, stolen.2⟩, _,
            replies e (Bits.mem_inter.2 ⟨h.1 e stolen.1, stolen.2⟩), fun _ new h => h.2.take new h.1⟩⟩
    | _ => reject "a duel begins with neither 0 nor 1"

def conflicts (x : Colored A) (c : Color) (safe : Bits) (alive : List Bits) (size : Nat) : Conflicts :=
  .addAll (x.edges c) safe (.replicate size ∅) [] alive

theorem takeable {x : Colored A} {c I size} (safe : x.family.Safe c I) :
    Takeable (conflicts x c (x.safe c) (aliveCopies x c (x.safe c)) size) (x.safe c) I := by
  rw [x.family_eq] at safe
  refine ⟨safe.1, .addAll ⟨fun e _ => ?_, nofun⟩ fun m mem inside => ?_⟩
  · clear safe; simp only [Conflicts.rivals, Array.getD_eq_getD_getElem?]; grind
  obtain ⟨listed, _, e, mem, isSafe⟩ := A.mem_within.1 mem
  have := (x.mem_free.1 (x.safe_subset e isSafe)).2 c
  exact safe.2 m listed.1 (by grind) ⟨e, mem, by grind⟩

/-- A game follows a duel that begins at its position. -/
theorem counting_sound {x : Colored A} {turn plan size} (free : plan ⊆ x.free) (safe : x.family.Safe P plan)
    (blocked : aim ≠ .last → A.rules.ending = .draw → ¬x.family.Safe O (x.free \ plan)) :
    Follows A.rules P O aim plan (Takeable (conflicts x O (x.safe O) (aliveCopies x O (x.safe O)) size) (x.safe O))
      plan.card ∅ (x.node turn) where
  safe := x.family.mono safe fun _ => by simp
  nothing := Family.of_empty
  blocked := blocked
  spares := Nat.le_add_right_of_le (Bits.card_le fun e mem => Bits.mem_inter.2 ⟨free e mem, mem⟩)
  apart := by simp
  sets I _ safe := takeable (x.family.mono safe fun _ => by simp)

/-- Reads a plan and its duel. -/
private def readPlan (part : Part) (aim : Aim) (x : Colored K.arena) (turn : Turn)
    (alternate : Alternate K.arena.rules part P O) : Read σ (Shown (Wins K.arena.rules part (x.node turn))) := do
  let R := K.arena.rules
  let ⟨own⟩ ← require (¬R.shared ∧ P ∈ R.colors) "this rule needs own colors"
  let ⟨fits⟩ ← require ((aim = .last → part.loses = false) ∧ (aim = .hurry → part.loses = true) ∧
    (aim = .outlast → part.loses = true → part.reserve = 0)) "the rule `lasting` shows only that a player escapes"
  have players : Duelists R part P O aim := ⟨alternate, own.1, own.2, fits.1, fits.2.1, fits.2.2⟩
  -- The turns of the player whom the part is about.
  let turns := if aim = .outlast then 0 else
    (turnsLeft R part x.free.count + if turn.mover = (if aim = .last then P else O) then 1 else 0) / 2
  let ⟨timely⟩ ← require (aim = .hurry → 0 < turns) "the opponent has no turn within the horizon"
  let mut edges : Bits := ∅
  for _ in [0:← readNumber] do
    let ⟨e, _⟩ ← readUncolored x
    if e ∈ edges then reject "the plan has an edge twice"
    edges := edges.insert e
  let plan := edges
  let ⟨safe⟩ ← require (x.isSafeSet P plan) "the plan completes a target"
  let ⟨blocked⟩ ← require (aim ≠ .last → R.ending = .draw → ¬x.isSafeSet O (x.free \ plan))
    "the plan allows a full board"
  let «open» := x.safe O
  requireFew K.arena O (x.edges O ∪ «open») «open»
  let alive := aliveCopies x O «open»
  if «open».quickCount > mostOpenEdges then reject "the opponent has over 64 safe edges to count"
  if exceeds mostConflicts alive «open» then reject "over 8192 sets of edges can still complete a target"
  let k := conflicts x O «open» alive K.pairCount
  have follows := counting_sound (turn := turn) (size := K.pairCount)
    (fun e mem => (x.mem_available.1 ((Colored.isSafeSet_iff.1 safe).1 e mem)).2) (Colored.isSafeSet_iff.1 safe)
    fun aim draw => mt Colored.isSafeSet_iff.2 (blocked aim draw)
  let duel := readDuel players plan (K.pairCount + 1) k
  have ne := alternate.ne
  if mover : turn = ⟨P, 0⟩ then
    let ⟨reply⟩ ← readReply players plan k «open» plan.count turns (turns - 1) duel
    return ⟨reply.wins _ _ (Bits.count_eq ▸ follows) mover (fun h => by simp [turns, h, mover, Colored.node, R])
      fun h => by have := timely h; simp [turns, h, mover, ne, Colored.node, R] at this ⊢; omega⟩
  else
    let ⟨mover⟩ ← require (turn = ⟨O, 0⟩) "this rule needs two players"
    let ⟨won⟩ ← duel «open» plan.count turns (turns - 1)
    return ⟨won.wins _ _ (Bits.count_eq ▸ follows) mover (fun h => by simp [turns, h, mover, ne.symm, Colored.node, R])
      fun h => by have := timely h; simp [turns, h, mover, Colored.node, R] at this ⊢; omega⟩

/-- Step 5. -/
def readCounting (x : Colored K.arena) (turn : Turn) : Read σ (Shown (K.Wins x turn)) := do
  let ⟨_, players⟩ ← requireTwoAvoiders K
  if ample : scarceRoom x = none then
    return ⟨(ample_sound ample).2 (← readPlan K.part.endless .outlast x turn players.endless).down⟩
  else readPlan K.part (if K.part.loses then .hurry else .outlast) x turn players

/-- Step 7. -/
def readLasting (x : Colored K.arena) (turn : Turn) : Read σ (Shown (K.Wins x turn)) := do
  readPlan K.part .last x turn (← requireTwoAvoiders K).2

end Ramsey.Checker
