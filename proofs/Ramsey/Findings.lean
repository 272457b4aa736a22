import Ramsey.Rules

/-! What a certificate may say beyond who wins: the result after one move, and the length of perfect play. -/
namespace Ramsey

/-- A move, by its name. -/
inductive Action | color (u v : Nat) (c : Color) | stop

/-- The edges that a move colors. -/
def Action.edges : Action → Nat | .color .. => 1 | .stop => 0

namespace Game
variable (G : Game)

/-- The mover may make this move. `Game.move_iff` shows that these are the moves of `Game.Move`. -/
def Allows (s : Position) : Action → Prop
  | .color u v c => G.Uncolored s u v ∧ G.MayUse s.turn.mover c ∧ (G.Completes s.coloring u v c → G.ending = .draw)
  | .stop => G.least s.turn.mover ≤ s.turn.taken

open Classical in
noncomputable def after (s : Position) : Action → State
  | .color u v c =>
    if G.Completes s.coloring u v c then .over (G.loserByTarget s.turn.mover)
    else .playing ⟨paint s.coloring u v c, G.afterEdge s.turn⟩
  | .stop => .playing ⟨s.coloring, G.pass s.turn⟩

/-- The other players together can force `p` to lose, with at most `k` more edges colored. -/
inductive LosesWithin (p : Player) : (k : Nat) → State → Prop
  | over {k} : LosesWithin p k (.over p)
  | ends {k s} : G.Ends s p → LosesWithin p k (.playing s)
  | someMove {k s a} : (∀ loser, ¬G.Ends s loser) → s.turn.mover ≠ p →
      G.Allows s a → a.edges ≤ k → LosesWithin p (k - a.edges) (G.after s a) → LosesWithin p k (.playing s)
  | everyMove {k s} : (∀ loser, ¬G.Ends s loser) → s.turn.mover = p → (∀ a, G.Allows s a → a.edges ≤ k) →
      (∀ a, G.Allows s a → LosesWithin p (k - a.edges) (G.after s a)) → LosesWithin p k (.playing s)

/-- Perfect play colors `k` more edges: `p` can be forced to lose within `k`, and not within fewer. -/
def LosesAfter (p : Player) (k : Nat) (t : State) : Prop := G.LosesWithin p k t ∧ ∀ j < k, ¬G.LosesWithin p j t

/-- The number of pairs `u < v` that are colored. -/
def colored (s : Position) : Nat :=
  ((List.range G.board.order).map fun v => (List.range v).countP fun u => (s.coloring u v).isSome).sum

end Game

def Outcome.loser : Outcome → Option Player | .first => some .blue | .second => some .red | _ => none

/-- `Claim.Holds`, for a game that may be over. -/
def Outcome.Holds (outcome : Outcome) (G : Game) (t : State) : Prop :=
  let loses p := G.CanForce (· ≠ p) (· = some p) t
  let escapes p := G.CanForce (· = p) (· ≠ some p) t
  match outcome with
  | .first => loses .blue
  | .second => loses .red
  | .draw => escapes .red ∧ escapes .blue
  | .three forced => ∀ p, if forced p then loses p else escapes p
  | .score kind maximizer value => G.Scores t kind maximizer value

/-- A claim about a position, or about the state after one of its moves. -/
structure Finding where
  move : Option Action
  outcome : Outcome
  /-- The edges on the board at the end of perfect play. -/
  length : Option Nat

def Finding.Holds (finding : Finding) (G : Game) (s : Position) : Prop :=
  let t := finding.move.elim (.playing s) (G.after s)
  let edges := G.colored s + finding.move.elim 0 Action.edges
  (∀ a, finding.move = some a → G.Allows s a) ∧ finding.outcome.Holds G t ∧
    ∀ L, finding.length = some L → ∃ p k, finding.outcome.loser = some p ∧ L = edges + k ∧ G.LosesAfter p k t

end Ramsey
