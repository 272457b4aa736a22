import Ramsey.Scores.Degrees

/-! The score `capture`. A vertex matters while its uncolored edges can make up either color's lead there. -/
namespace Ramsey.Checker

private abbrev Degrees.IsOpen (x : Degrees) (v : Nat) : Prop :=
  0 < x.free v ∧ x.red v ≤ x.blue v + x.free v ∧ x.blue v ≤ x.red v + x.free v

@[inline] def capture (n : Nat) : DegreeScore n where
  value red blue := tally n (fun v => red v > blue v) - tally n fun v => blue v > red v
  monotone := ⟨1, .inl rfl, fun {red blue red' blue'} h => by
    have := tally_mono (n := n) (P := fun v => red v > blue v)
      (Q := fun v => red' v > blue' v) fun v => by have := h v; omega
    have := tally_mono (n := n) (P := fun v => blue' v > red' v)
      (Q := fun v => blue v > red v) fun v => by have := h v; omega
    omega⟩
  symmetric h same := by congr 2 <;> exact h.tally_eq fun v _ => by rw [(same v).1, (same v).2]
  summary _ x := (tally n (fun v => x.red v > x.blue v + x.free v) - tally n fun v => x.blue v > x.red v + x.free v,
    fun v => if x.IsOpen v then radix + x.red v - x.blue v else 0)
  decides {π _ x y d d'} h number bounds same := by
    replace same (v) (lt : v < n) : ¬x.IsOpen v ∧ ¬y.IsOpen (π v) ∨
        x.red v + y.blue (π v) = y.red (π v) + x.blue v ∧ x.free v = y.free (π v) ∧ d v = d' (π v) := by
      have here := bounds v; have there := bounds (π v); have its := same v lt
      simp only [Degrees.IsOpen, radix] at here there its ⊢
      split at its <;> split at its <;> omega
    simp only [Degrees.IsOpen] at same
    have red := h.tally_balance (P := fun v => x.red v + d v > x.blue v + (x.free v - d v))
      (Q := fun v => x.red v > x.blue v + x.free v) (P' := fun v => y.red v + d' v > y.blue v + (y.free v - d' v))
      (Q' := fun v => y.red v > y.blue v + y.free v) fun v lt => by
        have := (bounds v).1; have := (bounds (π v)).2.2.1; have := same v lt; omega
    have blue := h.tally_balance (P := fun v => x.blue v + (x.free v - d v) > x.red v + d v)
      (Q := fun v => x.blue v > x.red v + x.free v) (P' := fun v => y.blue v + (y.free v - d' v) > y.red v + d' v)
      (Q' := fun v => y.blue v > y.red v + y.free v) fun v lt => by
        have := (bounds v).1; have := (bounds (π v)).2.2.1; have := same v lt; omega
    simp only at number ⊢; omega

theorem score_capture {K : Context} {x : Colored K.arena} {χ small} (shows : x.Shows K.game χ) :
    K.game.score χ .capture = ((capture K.game.board.order).measure small).value (x.edges .red) (x.edges .blue) := by
  rw [DegreeScore.measure_value, Game.score, degree_eq shows, degree_eq shows, count_eq_tally fun _ _ => .rfl,
    count_eq_tally fun _ _ => .rfl]
  rfl

end Ramsey.Checker
