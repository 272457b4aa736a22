import Ramsey.Checker.Core
import Ramsey.Scores.Game

/-! What the checker must know of a score. -/
namespace Ramsey.Checker

/-- The score is on the side of the threshold that the part says. -/
abbrev Context.Allows (K : Context) (threshold score : Int) : Prop := score ≤ threshold ↔ K.part.loses

abbrev Context.Secures (K : Context) (threshold : Int) (value : Colored K.arena → Int) :
    Colored K.arena → Turn → Prop :=
  Ramsey.Secures K.part.isProver fun x => K.Allows threshold (value x)

/-- A score as the checker computes it, with its rules for one threshold. -/
structure Scoring (K : Context) (score : Score) (threshold : Int) (Sketch : Type) where
  value : Colored K.arena → Int
  agrees : ∀ {x : Colored K.arena} {χ}, x.Shows K.game χ → K.game.score χ score = value x
  harmless : K.arena.Harmless
  /-- The safe edges, by the quickest way that the game allows. -/
  safe : Colored K.arena → Color → Bits
  safe_eq : ∀ x, safe x = x.safe
  symmetric : ∀ {maps : Maps K} {ρ : Renaming} {x y turn}, maps.image = ρ.image → Symmetric ρ x y →
    K.Secures threshold value y turn → K.Secures threshold value x turn
  /-- Every play ends with a score between these. -/
  bounds : Colored K.arena → Int × Int
  foregone : ∀ {x turn}, K.arena.rules.Plays turn.mover → K.Allows threshold (bounds x).1 →
    K.Allows threshold (bounds x).2 → K.Secures threshold value x turn
  sketch : Colored K.arena → Sketch
  isMatch : Maps K → Sketch → Sketch → Bool
  forgetting : ∀ {maps x y turn}, isMatch maps (sketch x) (sketch y) → x.free.card = y.free.card →
    K.Secures threshold value y turn → K.Secures threshold value x turn

variable {K : Context} {x : Colored K.arena} {χ : Coloring}

theorem hasColor_iff {c u v} (shows : x.Shows K.game χ) : K.game.HasColor χ c u v ↔ u ≠ v ∧ pair u v ∈ x.edges c :=
  ⟨fun ⟨adj, colored⟩ => ⟨adj.ne, (shows u v adj c).2 colored⟩, fun ⟨uv, mem⟩ =>
    have adj := (Graph.pair_mem uv).1 (K.models.board ▸ x.onBoard c _ mem)
    ⟨adj, (shows u v adj c).1 mem⟩⟩

theorem board_subset (K : Context) : K.arena.board ⊆ .range (pairCount K.game.board.order) := fun e mem => by
  obtain ⟨uv, hu, hv, eq⟩ := Graph.ends_lt (K.models.board ▸ mem)
  exact Bits.mem_range.2 (eq ▸ (pair_lt uv).2 ⟨hu, hv⟩)

/-- The number of the vertices below `n` that have a property. -/
@[inline] def tally (n : Nat) (P : Nat → Prop) [DecidablePred P] : Nat := (List.range n).countP (P ·)

theorem count_eq_tally {G : Game} {P Q : Nat → Prop} [DecidablePred Q] (same : ∀ v < G.board.order, P v ↔ Q v) :
    G.count P = tally G.board.order Q :=
  List.countP_congr fun v mem => by simpa using same v (List.mem_range.1 mem)

theorem greatest_le {l : List Nat} {k} : greatest l ≤ k ↔ ∀ a ∈ l, a ≤ k := by
  unfold greatest; induction l <;> simp [Nat.max_le, *]

theorem le_greatest {l : List Nat} {a} (mem : a ∈ l) : a ≤ greatest l := greatest_le.1 (Nat.le_refl _) a mem

end Ramsey.Checker
