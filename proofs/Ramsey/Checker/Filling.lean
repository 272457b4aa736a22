import Ramsey.Checker.Sketch
import Ramsey.Sets.Fill

/-! The rule `filling`, and its search for traps. `Sets/Fill.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {A : Arena} {x y : Colored A} {e most : Nat}

/-- The format's limit on the alive copies of one color, which bounds the search. -/
def mostFilledCopies : Nat := 8192

/-- Whether one copy can be chosen from each list, so that their edges among `others` are apart from each other and
from `taken`, and are at most `most` with those. -/
def canChoose (others : Bits) (most : Nat) (taken : Bits) : List (List Bits) → Bool
  | [] => true
  | copies :: rest => copies.any fun m =>
    !m.Meets taken && (taken ∪ m ∩ others).count ≤ most && canChoose others most (taken ∪ m ∩ others) rest

/-- The copies can be chosen if the colors have them within disjoint parts of `all`. -/
private theorem canChoose_of {others all taken : Bits} {parts : Color → Bits} {copies : Color → List Bits}
    {colors : List Color} (distinct : colors.Nodup) (apart : ∀ c d f, f ∈ parts c → f ∈ parts d → c = d)
    (within : ∀ c, parts c ⊆ all) (few : all.card ≤ most) (each : ∀ c ∈ colors, ∃ m ∈ copies c, m ∩ others ⊆ parts c)
    (old : ∀ f, f ∈ taken → f ∈ others ∧ ∃ d, ¬d ∈ colors ∧ f ∈ parts d) :
    canChoose others most taken (colors.map copies) := by
  induction colors generalizing taken with
  | nil => rfl
  | cons c colors ih =>
    obtain ⟨m, mem, inside⟩ := each c (.head _)
    have ⟨once, distinct⟩ := List.nodup_cons.1 distinct
    have new (f) (h : f ∈ taken ∪ m ∩ others) : f ∈ others ∧ ∃ d, ¬d ∈ colors ∧ f ∈ parts d :=
      (Bits.mem_union.1 h).elim
        (fun h => (old f h).imp_right (·.imp fun _ h => ⟨fun mem => h.1 (.tail _ mem), h.2⟩))
        fun h => ⟨(Bits.mem_inter.1 h).2, c, once, inside f h⟩
    simp only [List.map_cons, canChoose, List.any_eq_true, Bool.and_eq_true, Bool.not_eq_true', decide_eq_true_eq,
      decide_eq_false_iff_not, Bits.count_eq]
    refine ⟨m, mem, ⟨fun ⟨f, holds, before⟩ => ?_, Nat.le_trans (Bits.card_le fun f h => ?_) few⟩,
      ih distinct (fun d mem => each d (.tail _ mem)) new⟩
    · obtain ⟨other, d, out, h⟩ := old f before
      exact out (apart c d f (inside f (Bits.mem_inter.2 ⟨holds, other⟩)) h ▸ .head _)
    · exact (new f h).2.elim fun d h => within d f h.2

/-- Whether `e` has a trap of at most this size. -/
def hasTrap (x : Colored A) (safe : ByColor Bits) (e most : Nat) : Bool :=
  canChoose (x.free.erase e) most ∅ <|
    ([Color.red, .blue, .green].filter (e ∈ safe ·)).map fun c => A.completed (x.edges c ∪ safe c) e c

/-- What holds of a coloring `y` that safe moves lead to from `x`. -/
private structure Later (x y : Colored A) : Prop where
  free : y.free ⊆ x.free
  safe : ∀ c f, y.family.Safe c (.single f) → f ∈ x.safe c
  alive : ∀ c, y.edges c ⊆ x.edges c ∪ x.safe c
  apart : ∀ c d f, f ∈ x.free → f ∈ y.edges c → f ∈ y.edges d → c = d

private theorem Later.refl : Later x x :=
  ⟨fun _ => id, fun _ _ => x.mem_safe.2, fun _ _ h => Bits.mem_union.2 (.inl h),
    fun c _ _ free h => absurd h ((x.mem_free.1 free).2 c)⟩

private theorem Later.paint {c free} (h : Later x y) (safe : y.family.Safe c (.single e)) :
    Later x (y.paint e c free) := by
  have edges {d f} : f ∈ (y.paint e c free).edges d ↔ f ∈ y.edges d ∨ d = c ∧ f = e := by
    simp only [Colored.paint, ByColor.get_of]; split <;> simp [*]
  refine ⟨fun f mem => h.free f (Bits.mem_erase.1 (y.free_paint ▸ mem)).1,
    fun d f still => h.safe d f (Family.of_after (y.family_paint safe ▸ still)), fun d f mem => ?_, fun a b f old => ?_⟩
  · obtain mem | ⟨rfl, rfl⟩ := edges.1 mem
    · exact h.alive d f mem
    · exact Bits.mem_union.2 (.inr (h.safe _ _ safe))
  · have := h.apart a b f old; have := (y.mem_free.1 free).2 a; have := (y.mem_free.1 free).2 b
    rw [edges, edges]; clear edges h safe; grind

/-- An edge that has become unsafe in every color had a trap, all of whose edges have been colored since. -/
private theorem Later.trapped (h : Later x y) (free : e ∈ y.free) (few : (x.free \ y.free).card ≤ most)
    (dead : ¬∃ c ∈ A.rules.colors, y.family.Safe c (.single e)) : hasTrap x (.of x.safe) e most := by
  refine canChoose_of (parts := fun c => x.free ∩ y.edges c) (.filter _ (by decide)) (fun c d f here there => ?_)
    (fun c f mem => ?_) few (fun c mem => ?_) (by simp)
  · exact h.apart c d f (Bits.mem_inter.1 here).1 (Bits.mem_inter.1 here).2 (Bits.mem_inter.1 there).2
  · exact Bits.mem_sdiff.2 ((Bits.mem_inter.1 mem).imp_right fun colored left => (y.mem_free.1 left).2 c colored)
  have was : e ∈ x.safe c := by simpa using (List.mem_filter.1 mem).2
  have used := (x.mem_available.1 (x.safe_iff.1 (x.mem_safe.1 was)).1).1
  obtain ⟨m, has, holds, inside⟩ := Arena.completes_iff.1 <| Classical.not_not.1 fun no =>
    dead ⟨c, used, y.safe_iff.2 ⟨y.mem_available.2 ⟨used, free⟩, no⟩⟩
  refine ⟨m, A.mem_completed.2 ⟨has, holds, fun f mem => ?_⟩, fun f mem => ?_⟩
  · rw [ByColor.get_of]
    exact Bits.mem_insert.2 ((Bits.mem_insert.1 (inside f mem)).imp_left (h.alive c f))
  · have ⟨mem, other⟩ := Bits.mem_inter.1 mem
    have ⟨old, ne⟩ := Bits.mem_erase.1 other
    exact Bits.mem_inter.2 ⟨old, (Bits.mem_insert.1 (inside f mem)).resolve_right ne⟩

private theorem Later.survives {k turn} (h : Later x y) (free : e ∈ y.free) (none : ¬hasTrap x (.of x.safe) e most)
    (few : (x.free \ y.free).card + k ≤ most ∨ x.free.card ≤ most) : (y.node turn).Survives A.rules e k := by
  induction k generalizing y turn with
  | zero =>
    have := Bits.card_le (s := x.free \ y.free) (t := x.free) fun _ mem => (Bits.mem_sdiff.1 mem).1
    exact Classical.not_not.1 fun dead => none (h.trapped free (by omega) dead)
  | succ k ih =>
    intro f c (left : f ∈ y.free) ne safe
    rw [← y.node_paint (free := left) safe]
    refine ih (h.paint safe) (y.free_paint ▸ Bits.mem_erase.2 ⟨free, ne⟩) ?_
    have := Bits.card_le_succ (s := x.free \ y.free.erase f) (t := x.free \ y.free) f
      (by clear ih few none h safe; grind)
    rw [y.free_paint]; omega

/-- The edges at risk. No trap has more edges than are uncolored. -/
def atRisk (x : Colored A) (safe : ByColor Bits) (queue : List Nat) (wait : Nat) : Bits :=
  let uncolored := x.free.count
  x.free.filter fun e =>
    let place := queue.idxOf e
    hasTrap x safe e (if place < queue.length then 2 * place + wait else uncolored)

/-- A prover who is left no edge at risk does not lose. -/
theorem filling_sound {part P O turn queue wait} (players : Alternate A.rules part P O) (shared : A.rules.shared)
    (draw : A.rules.ending = .draw) (full : part.allows A.rules.loserOnFullBoard)
    (mover : wait = 0 ∧ turn = ⟨P, 0⟩ ∨ wait = 1 ∧ turn = ⟨O, 0⟩)
    (few : (atRisk x (.of x.safe) queue wait).count ≤ (x.free.count + wait + 1) % 2) :
    Wins A.rules part (x.node turn) := by
  rw [Bits.count_eq, Bits.count_eq] at few
  refine Queued.wins (queue := queue) players shared draw full ⟨fun e mem k le => ?_, few⟩ mover
  have ⟨free, out⟩ := Bits.mem_sdiff.1 mem
  refine Later.refl.survives free (fun trap => out (Bits.mem_filter.2 ⟨free, trap⟩)) ?_
  split
  next queued =>
    rw [Bits.card_eq_zero.2 (by simp), Nat.zero_add]
    exact .inl (le (List.idxOf_lt_length_iff.1 queued))
  next => exact .inr (Nat.le_of_eq Bits.count_eq.symm)

private def readQueue (left : Bits) : (count : Nat) → Read σ (List Nat)
  | 0 => return []
  | count + 1 => do
    let e ← readNumber
    let _ ← require (e ∈ left) "the queue has an edge twice, or a pair that is not an uncolored edge of the board"
    return e :: (← readQueue (left.erase e) count)

/-- Step 12. -/
def readFilling (x : Colored K.arena) (turn : Turn) : Read σ (Shown (K.Wins x turn)) := do
  let A := K.arena
  let ⟨(P, O), players⟩ ← requireTwoAvoiders K
  let ⟨game⟩ ← require (A.rules.shared ∧ A.rules.ending = .draw)
    "the rule `filling` needs shared colors and the ending `draw`"
  let ⟨full⟩ ← require (K.part.allows A.rules.loserOnFullBoard)
    "the rule `filling` needs a prover whom a full board suits"
  let wait := if turn.mover = P then 0 else 1
  let ⟨mover⟩ ← require (wait = 0 ∧ turn = ⟨P, 0⟩ ∨ wait = 1 ∧ turn = ⟨O, 0⟩) "this rule needs two players"
  let queue ← readQueue x.free (← readNumber)
  let safe := ByColor.of x.safe
  A.rules.colors.forM fun c => unless A.isListed c && (A.copies c).length ≤ mostFilledCopies do
    requireFew A c (x.edges c ∪ safe c) (safe c)
    let _ ← require ((aliveCopies x c (safe c)).length ≤ mostFilledCopies)
      "over 8192 copies of a target can still be completed"
  let ⟨few⟩ ← require ((atRisk x safe queue wait).count ≤ (x.free.count + wait + 1) % 2)
    "the prover may be left an edge that is at risk"
  return ⟨filling_sound players game.1 game.2 full mover few⟩

end Ramsey.Checker
