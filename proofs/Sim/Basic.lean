import Ramsey.Outcomes
import Sim.Rules

/-! First consequences of the rules: what a move does to triangles, and that every game ends. -/
namespace Sim
variable {n : Nat} {game : Game} {c : Coloring n} {s t : Position n} {p q : Player} {u v : Fin n}

deriving instance DecidableEq for Game, Player

@[simp] theorem Player.other_other : p.other.other = p := by cases p <;> rfl

theorem Player.ne_iff : p ≠ q ↔ p = q.other := by cases p <;> cases q <;> simp [other]

theorem Player.other_ne : p.other ≠ p := ne_iff.2 rfl

theorem HasTriangle.of_paint (h : HasTriangle (paint c u v p) q) (ne : q ≠ p) : HasTriangle c q := by
  have old (a b) : paint c u v p a b = some q → c a b = some q := by
    unfold paint; split <;> simp [ne.symm]
  obtain ⟨a, b, d, ab, bd, ad, h₁, h₂, h₃⟩ := h
  exact ⟨a, b, d, ab, bd, ad, old _ _ h₁, old _ _ h₂, old _ _ h₃⟩

theorem exists_move (game : Game) (h : ¬Over s.coloring) : ∃ t, Move game s t := by
  have : ¬Full s.coloring := fun full => h (.inl full)
  simp only [Full, Classical.not_forall, Classical.not_not] at this
  obtain ⟨u, v, ne, free⟩ := this
  exact ⟨⟨paint s.coloring u v s.mover, s.mover.other⟩, ⟨u, v, ne, free, rfl⟩, .inl rfl⟩

/-- The number of ordered pairs of vertices that are uncolored. -/
def uncolored (c : Coloring n) : Nat :=
  ((List.finRange n).flatMap fun u => (List.finRange n).map (u, ·)).countP fun e => (c e.1 e.2).isNone

theorem Move.uncolored_lt (h : Move game s t) : uncolored t.coloring < uncolored s.coloring := by
  obtain ⟨⟨u, v, _, free, painted⟩, _⟩ := h
  rw [painted]
  refine Ramsey.countP_lt (x := (u, v)) (fun e => ?_) (by simp [List.mem_finRange])
    (by simp [paint]) (by simp [free])
  unfold paint; split <;> simp

/-- Every game ends, so a fact about positions can be proved backward from the end. -/
theorem backward_induction (game : Game) {motive : Position n → Prop}
    (step : ∀ s, (∀ t, Move game s t → motive t) → motive s) (s : Position n) : motive s :=
  step s fun t _ => backward_induction game step t
termination_by uncolored s.coloring
decreasing_by exact Move.uncolored_lt ‹_›

theorem CanForce.mono {goal goal' : Coloring n → Prop} (h : CanForce game p goal s)
    (weaker : ∀ c, Over c → goal c → goal' c) : CanForce game p goal' s := by
  induction h with
  | over over reached => exact .over over (weaker _ over reached)
  | someMove live own move _ ih => exact .someMove live own move ih
  | everyMove live theirs _ ih => exact .everyMove live theirs ih

end Sim
