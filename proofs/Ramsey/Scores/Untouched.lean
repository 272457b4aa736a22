import Ramsey.Scores.Degrees

/-! The score `untouched`. A vertex matters while it has no red edge, and can get one. -/
namespace Ramsey.Checker

@[inline] def untouched (n : Nat) : DegreeScore n where
  value red _ := tally n (red · = 0)
  monotone := ⟨-1, .inr rfl, fun {red _ red' _} h => by
    have := tally_mono (n := n) (P := (red' · = 0)) (Q := (red · = 0)) fun v => by have := h v; omega
    omega⟩
  symmetric h same := congrArg _ (h.tally_eq fun v _ => by rw [(same v).1])
  summary _ x := (tally n fun v => x.red v + x.free v = 0, fun v => if x.red v = 0 ∧ 0 < x.free v then 1 else 0)
  decides {π _ x y d d'} h number bounds same := by
    have := h.tally_balance (P := fun v => x.red v + d v = 0) (Q := fun v => x.red v + x.free v = 0)
      (P' := fun v => y.red v + d' v = 0) (Q' := fun v => y.red v + y.free v = 0) fun v lt => by
        have := bounds v; have := bounds (π v); have := same v lt
        clear bounds same number; grind
    simp only at number ⊢; omega

theorem score_untouched {K : Context} {x : Colored K.arena} {χ small} (shows : x.Shows K.game χ) :
    K.game.score χ .untouched = ((untouched K.game.board.order).measure small).value
    (x.edges .red) (x.edges .blue) := by
  rw [DegreeScore.measure_value, Game.score, degree_eq shows]
  exact congrArg _ (count_eq_tally fun _ _ => .rfl)

end Ramsey.Checker
