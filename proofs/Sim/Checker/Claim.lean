import Sim.Rules

/-! A claim about Sim or Sim+, and how the compiled checker words it. -/
namespace Sim

structure Claim where
  game : Game
  n : Nat
  winner : Option Player

def Claim.Holds (claim : Claim) : Prop :=
  match claim.winner with
  | some p => Wins claim.game claim.n p
  | none => Draw claim.game claim.n

def Claim.describe (claim : Claim) : String :=
  let game := match claim.game with | .sim => s!"Sim on K{claim.n}" | .simPlus => s!"Sim+ on K{claim.n}"
  match claim.winner with
  | some .first => s!"the first player wins {game}"
  | some .second => s!"the second player wins {game}"
  | none => s!"{game} is a draw"

end Sim
