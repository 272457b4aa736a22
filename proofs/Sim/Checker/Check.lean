import Ramsey.Checker.Check
import Sim.General

/-! The general checker, for bytes in memory and with its verdict in the terms of `Sim/Rules.lean`. -/
namespace Sim.Checker
open Ramsey.Checker

/-- The claim about Sim or Sim+ that has the same header, if there is one. -/
def restate (claim : Ramsey.Claim) : Option Claim :=
  let candidates := [Game.sim, .simPlus].flatMap fun game =>
    [some .first, some .second, none].map (Claim.mk game claim.game.board.order)
  candidates.find? (·.general.header == claim.header)

private def provenClaim (data : ByteArray) : Except Fault { claim : Claim // claim.Holds } := runEST fun σ => do
  let unread : ST.Ref σ ByteArray ← ST.mkRef data
  Read.run (source := unread.swap .empty) do
    let header ← readHeader
    let some claim := restate header.claim
      | throw (.invalid "the game is not Sim or Sim+ on an empty complete board")
    return ⟨claim, claim.holds_iff_general.2 (← readRest { header with claim := claim.general }).2.claim⟩

/-- The claim that an uncompressed certificate proves, or why it is rejected. -/
def check (data : ByteArray) : Except String Claim :=
  match provenClaim data with
  | .ok claim => .ok claim.val
  | .error (.invalid reason) | .error (.tooLarge reason) => .error reason

theorem check_sound (data : ByteArray) (claim : Claim) (accepted : check data = .ok claim) : claim.Holds := by
  unfold check at accepted
  generalize provenClaim data = result at accepted
  match result, accepted with
  | .ok ⟨_, holds⟩, rfl => exact holds

end Sim.Checker
