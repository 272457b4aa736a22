import Ramsey.Graphs.Bridge
import Ramsey.Sets.Play

/-! A scored game on sets. The provers secure a good end if some property of positions lasts until then. -/
namespace Ramsey
variable {A : Arena} {prover : Player → Bool} {good good' : Colored A → Prop} {x y : Colored A} {turn : Turn}

namespace Colored

inductive Next (x : Colored A) (turn : Turn) : Colored A → Turn → Prop
  | color {e : Nat} {c : Color} (free : e ∈ x.free) : A.rules.MayUse turn.mover c → x.family.Safe c (.single e) →
      Next x turn (x.paint e c free) (A.rules.afterEdge turn)
  | stop : A.rules.least turn.mover ≤ turn.taken → Next x turn x (A.rules.pass turn)

def Ended (x : Colored A) (turn : Turn) : Prop :=
  if A.rules.ending = .draw then x.free = ∅ else ∀ y next, ¬x.Next turn y next

/-- `safe` gives the edges that are safe for a color. -/
@[inline] def hasEnded (x : Colored A) (turn : Turn) (safe : Color → Bits) : Bool :=
  if A.rules.ending = .draw then x.free = ∅
  else turn.taken < A.rules.least turn.mover && A.rules.colors.all fun c => A.rules.MayUse turn.mover c → safe c = ∅

theorem hasEnded_iff : x.hasEnded turn x.safe ↔ x.Ended turn := by
  unfold hasEnded Ended; split
  · exact decide_eq_true_iff
  simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Bits.eq_empty]
  refine ⟨fun ⟨owes, all⟩ y next move => ?_, fun none => ⟨Nat.lt_of_not_le fun may => none _ _ (.stop may),
    fun c _ may e safe => none _ _ (.color (x.safe_subset e safe) may (x.mem_safe.1 safe))⟩⟩
  cases move with
  | stop => omega
  | color _ may safe => exact all _ may.1 may _ (x.mem_safe.2 safe)

theorem free_of_safe {e c} (safe : x.family.Safe c (.single e)) : e ∈ x.free := x.safe_subset e (x.mem_safe.2 safe)

end Colored

/-- The game has ended well, or the provers can make `P` hold after the next move. -/
structure Step (prover : Player → Bool) (good : Colored A → Prop) (P : Colored A → Turn → Prop) (x : Colored A)
    (turn : Turn) : Prop where
  ended : x.Ended turn → good x
  chosen : ¬x.Ended turn → prover turn.mover → ∃ y next, x.Next turn y next ∧ P y next
  every : ¬x.Ended turn → ¬prover turn.mover → ∀ y next, x.Next turn y next → P y next

def Secures (prover : Player → Bool) (good : Colored A → Prop) (x : Colored A) (turn : Turn) : Prop :=
  ∃ P : Colored A → Turn → Prop, P x turn ∧ ∀ y next, P y next → Step prover good P y next

theorem Step.mono {P Q} (h : Step prover good P x turn) (weaker : ∀ y next, x.Next turn y next → P y next → Q y next)
    (better : x.Ended turn → good x → good' x) : Step prover good' Q x turn :=
  ⟨fun ended => better ended (h.ended ended),
    fun live own => have ⟨y, next, move, holds⟩ := h.chosen live own; ⟨y, next, move, weaker _ _ move holds⟩,
    fun live other y next move => weaker _ _ move (h.every live other y next move)⟩

theorem Secures.step (h : Secures prover good x turn) : Step prover good (Secures prover good) x turn :=
  h.elim fun P ⟨start, lasts⟩ => (lasts _ _ start).mono (fun _ _ _ holds => ⟨P, holds, lasts⟩) fun _ => id

theorem Step.secures (h : Step prover good (Secures prover good) x turn) : Secures prover good x turn :=
  ⟨Step prover good (Secures prover good), h, fun _ _ h => h.mono (fun _ _ _ => Secures.step) fun _ => id⟩

/-- What every move keeps is true at the end. -/
theorem Secures.keeping (h : Secures prover good x turn) (P : Colored A → Turn → Prop) (start : P x turn)
    (kept : ∀ y turn z next, P y turn → y.Next turn z next → P z next)
    (better : ∀ y turn, P y turn → y.Ended turn → good y → good' y) : Secures prover good' x turn :=
  ⟨fun y turn => P y turn ∧ Secures prover good y turn, ⟨start, h⟩, fun _ _ ⟨holds, h⟩ =>
    h.step.mono (fun _ _ move h => ⟨kept _ _ _ _ holds move, h⟩) (better _ _ holds)⟩

/-- The provers copy their strategy from `y` to `x`, for as long as the two stay `Alike`. -/
theorem Secures.simulate (h : Secures prover good y turn) (ρ : Renaming) (Alike : Colored A → Colored A → Prop)
    (start : Alike x y) (colors : ∀ p c, A.rules.MayUse p (ρ.color c) ↔ A.rules.MayUse p c)
    (size : ∀ x y, Alike x y → x.free.card = y.free.card)
    (safe : ∀ x y, Alike x y → ∀ e c, y.family.Safe (ρ.color c) (.single (ρ.edge e)) ↔ x.family.Safe c (.single e))
    (paint : ∀ x y, Alike x y → ∀ e c, x.family.Safe c (.single e) → ∀ here there,
      Alike (x.paint e c here) (y.paint (ρ.edge e) (ρ.color c) there))
    (better : ∀ x y, Alike x y → (A.rules.ending = .draw → x.free = ∅) → good y → good x) :
    Secures prover good x turn := by
  refine ⟨fun x turn => ∃ y, Alike x y ∧ Secures prover good y turn, ⟨y, start, h⟩, fun x turn ⟨y, alike, h⟩ => ?_⟩
  have forth {z next} (move : x.Next turn z next) : ∃ w, y.Next turn w next ∧ Alike z w := by
    cases move with
    | stop may => exact ⟨_, .stop may, alike⟩
    | color free may here =>
      have there := (safe x y alike _ _).2 here
      exact ⟨_, .color (Colored.free_of_safe there) ((colors _ _).2 may) there, paint x y alike _ _ here _ _⟩
  have back {w next} (move : y.Next turn w next) : ∃ z, x.Next turn z next ∧ Alike z w := by
    cases move with
    | stop may => exact ⟨_, .stop may, alike⟩
    | @color e c free may there =>
      obtain ⟨e, c, rfl, rfl⟩ : ∃ x d, e = ρ.edge x ∧ c = ρ.color d := ⟨ρ.edgeBack e, ρ.colorBack c, by simp⟩
      have here := (safe x y alike _ _).1 there
      exact ⟨_, .color (Colored.free_of_safe here) ((colors _ _).1 may) here, paint x y alike _ _ here _ _⟩
  have ended : x.Ended turn ↔ y.Ended turn := by
    unfold Colored.Ended; split
    · simp only [Bits.eq_empty, ← Bits.card_eq_zero, size x y alike]
    · exact ⟨fun none _ _ move => (back move).elim fun _ h => none _ _ h.1,
        fun none _ _ move => (forth move).elim fun _ h => none _ _ h.1⟩
  refine ⟨fun over => better x y alike (fun draw => by rwa [Colored.Ended, if_pos draw] at over)
    (h.step.ended (ended.1 over)),
    fun live own => ?_, fun live other z next move => ?_⟩
  · obtain ⟨w, next, move, h⟩ := h.step.chosen (mt ended.2 live) own
    exact (back move).imp fun _ here => ⟨next, here.1, w, here.2, h⟩
  · exact (forth move).imp fun w there => ⟨there.2, h.step.every (mt ended.2 live) other w next there.1⟩

/-- No move completes a target. -/
def Arena.Harmless (A : Arena) : Prop := A.rules.ending = .draw → ∀ c m, ¬A.Has c m

theorem Arena.Harmless.safe {e c} (h : A.Harmless) (free : e ∈ x.free) (used : c ∈ A.rules.colors)
    (legal : x.family.Safe c (.single e) ∨ A.rules.ending = .draw) : x.family.Safe c (.single e) :=
  legal.elim id fun draw => x.safe_iff.2 ⟨x.mem_available.2 ⟨used, free⟩, by simp [Arena.completes_iff, h draw]⟩

variable {G : Game} {χ : Coloring}

/-- A move in the game on graphs is one in the game on sets. -/
theorem Colored.Shows.next {a} (shows : x.Shows G χ) (models : A.Models G) (harmless : A.Harmless)
    (allowed : G.Allows ⟨χ, turn⟩ a) :
    ∃ y s, G.after ⟨χ, turn⟩ a = .playing s ∧ y.Shows G s.coloring ∧ x.Next turn y s.turn := by
  cases a with
  | stop => exact ⟨x, _, rfl, shows, models.rules ▸ .stop (models.rules ▸ allowed)⟩
  | color u v c =>
    obtain ⟨uv, free, may, legal⟩ := (shows.allows models).1 allowed
    rw [← models.rules] at may legal
    have safe := harmless.safe free may.1 legal
    exact ⟨_, _, if_neg fun h => (shows.completes models uv free may.1).1 h safe, shows.painted uv free,
      models.rules ▸ .color free may safe⟩

theorem Colored.Shows.move {next} (shows : x.Shows G χ) (models : A.Models G) (move : x.Next turn y next) :
    ∃ χ', G.Move ⟨χ, turn⟩ (.playing ⟨χ', next⟩) ∧ y.Shows G χ' := by
  cases move with
  | stop may => rw [models.rules] at may ⊢; exact ⟨χ, .stop may, shows⟩
  | @color e c free may safe =>
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    rw [models.rules]
    exact ⟨_, .color ((shows.uncolored models uv).2 free) (models.rules ▸ may)
      fun h => (shows.completes models uv free may.1).1 h safe, shows.painted uv free⟩

theorem Secures.canSecure {want : Coloring → Prop} (h : Secures prover good x turn) (models : A.Models G)
    (harmless : A.Harmless) (owes : ∀ p, 0 < A.rules.least p) (wanted : ∀ y χ, y.Shows G χ → good y → want χ)
    (shows : x.Shows G χ) : G.CanSecure (prover ·) want (.playing ⟨χ, turn⟩) := by
  induction x, turn using Colored.play_induction owes generalizing χ with | step x turn paint stop
  have later {y next χ} (move : x.Next turn y next) (h : Secures prover good y next) (shows : y.Shows G χ) :
      G.CanSecure (prover ·) want (.playing ⟨χ, next⟩) := by
    cases move with
    | stop may => exact stop may h shows
    | color free => exact paint _ _ free _ h shows
  have ended : x.Ended turn ↔ ∃ loser, G.Ends ⟨χ, turn⟩ loser := by
    cases ending : G.ending <;> simp only [Colored.Ended, Game.Ends, models.rules, ending,
      exists_eq_right, reduceCtorEq,
      if_true, if_false]
    · exact Bits.eq_empty.trans (shows.full models).symm
    refine ⟨fun none t move => ?_, fun none _ _ move => (shows.move models move).elim fun _ h => none _ h.1⟩
    obtain ⟨a, allowed, _⟩ := Game.move_iff.1 move
    obtain ⟨_, _, _, _, move⟩ := shows.next models harmless allowed
    exact none _ _ move
  by_cases over : x.Ended turn
  · exact (ended.1 over).elim fun _ ends => .ends ends (wanted x χ shows (h.step.ended over))
  have live := not_exists.1 (mt ended.2 over)
  by_cases own : prover turn.mover
  · obtain ⟨y, next, move, h⟩ := h.step.chosen over own
    obtain ⟨_, real, shows⟩ := shows.move models move
    exact .someMove live own real (later move h shows)
  · refine .everyMove live own fun t move => ?_
    obtain ⟨a, allowed, rfl⟩ := Game.move_iff.1 move
    obtain ⟨y, s, eq, shows, move⟩ := shows.next models harmless allowed
    exact eq ▸ later move (h.step.every over own _ _ move) shows

/-- Two strategies played against each other end in one coloring. -/
theorem Game.CanSecure.meet {team others want want' t} (mine : G.CanSecure team want t)
    (theirs : G.CanSecure others want' t) (rest : ∀ p, others p ↔ ¬team p) : ∃ χ, want χ ∧ want' χ := by
  induction mine with
  | ends ends wanted =>
    cases theirs with
    | ends _ wanted' => exact ⟨_, wanted, wanted'⟩
    | someMove live | everyMove live => exact absurd ends (live _)
  | someMove live own move _ ih =>
    cases theirs with
    | ends ends => exact absurd ends (live _)
    | someMove _ own' => exact absurd own ((rest _).1 own')
    | everyMove _ _ all => exact ih (all _ move)
  | everyMove live other _ ih =>
    cases theirs with
    | ends ends => exact absurd ends (live _)
    | someMove _ _ move next => exact ih _ move next
    | everyMove _ other' => exact absurd ((rest _).2 other) other'

/-- A game has at most one score. -/
theorem Game.Scores.unique {t score maximizer a b} (h : G.Scores t score maximizer a)
    (h' : G.Scores t score maximizer b) : a = b := by
  obtain ⟨_, _, _⟩ := h.1.meet h'.2 fun _ => .rfl
  obtain ⟨_, _, _⟩ := h'.1.meet h.2 fun _ => .rfl
  omega

end Ramsey
