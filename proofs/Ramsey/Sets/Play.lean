import Ramsey.Sets.Arena

/-! Facts about every play: it ends, and the turn stays among the players. -/
namespace Ramsey
variable {A : Arena} {R : Rules} {turn : Turn}

theorem Rules.taken_pass : (R.pass turn).taken = 0 := by unfold pass; split <;> rfl

theorem Colored.card_paint {x : Colored A} {e c free} : (x.paint e c free).free.card + 1 = x.free.card := by
  rw [x.free_paint, Bits.card_erase free]

/-- Each move colors an edge, or ends a turn that has begun. -/
theorem Colored.play_induction {P : Colored A → Turn → Prop} (owes : ∀ p, 0 < A.rules.least p)
    (step : ∀ x turn, (∀ e c free next, P (x.paint e c free) next) →
      (A.rules.least turn.mover ≤ turn.taken → P x (A.rules.pass turn)) → P x turn) (x turn) : P x turn := by
  induction size : 2 * x.free.card + min turn.taken 1 using Nat.strongRecOn generalizing x turn with | _ _ ih
  refine step x turn (fun e c free next => ih _ ?_ _ _ rfl) fun may => ih _ ?_ _ _ rfl
  · have := x.card_paint (c := c) (free := free); omega
  · have := owes turn.mover; rw [Rules.taken_pass]; omega

/-- Green plays only in a game of three. -/
abbrev Rules.Plays (R : Rules) (p : Player) : Prop := p ≠ .green ∨ R.threePlayers

theorem Rules.plays_pass : R.Plays (R.pass turn).mover := by
  unfold pass; cases h : R.threePlayers <;> split <;> simp [Plays, h]

theorem Rules.Plays.afterEdge (h : R.Plays turn.mover) : R.Plays (R.afterEdge turn).mover := by
  unfold Rules.afterEdge; split
  · split
    · exact plays_pass
    · exact h
  · exact h

end Ramsey
