/-! The rules of every game in the family, and what it means to force a result. -/
namespace Ramsey

inductive Color | red | blue | green
  deriving DecidableEq

/-- Players are named by color, even where they share the colors. Red is the first, and blue the second. -/
abbrev Player := Color

/-- A simple graph on the vertices `0, …, order - 1`. -/
structure Graph where
  order : Nat
  edges : List (Nat × Nat)
  deriving DecidableEq

def Graph.Adj (G : Graph) (u v : Nat) : Prop :=
  u < G.order ∧ v < G.order ∧ u ≠ v ∧ ((u, v) ∈ G.edges ∨ (v, u) ∈ G.edges)

inductive Goal | avoid | achieve | makerBreaker | avoiderEnforcer
  deriving DecidableEq

/-- `draw`: a full board ends the game. `stuck`: no move may complete a target, and who cannot move loses. -/
inductive Ending | draw | stuck
  deriving DecidableEq

/-- All of a game but its graphs. -/
structure Rules where
  threePlayers : Bool
  /-- The colors in use. -/
  colors : List Color
  /-- Whether each player may use every color, or only their own. -/
  shared : Bool
  goal : Goal
  ending : Ending
  /-- The least and the most edges that a player colors in a turn. `none` is any number. -/
  least : Player → Nat
  most : Player → Option Nat

structure Game extends Rules where
  board : Graph
  target : Color → Graph

/-- Who is to move, and how many edges they have taken in this turn. -/
structure Turn where
  mover : Player
  taken : Nat
  deriving DecidableEq

namespace Rules
variable (R : Rules)

def MayUse (p : Player) (c : Color) : Prop := c ∈ R.colors ∧ (R.shared ∨ c = p)

/-- Breaker and Enforcer, who are blue, have no target. -/
def Counts (c : Color) : Prop := c ≠ .blue ∨ R.goal = .avoid ∨ R.goal = .achieve

def pass (turn : Turn) : Turn :=
  match turn.mover with
  | .red => ⟨.blue, 0⟩
  | .blue => ⟨if R.threePlayers then .green else .red, 0⟩
  | .green => ⟨.red, 0⟩

/-- Where a turn has no most, the count stops at the least. -/
def afterEdge (turn : Turn) : Turn :=
  match R.most turn.mover with
  | some most => if turn.taken + 1 = most then R.pass turn else ⟨turn.mover, turn.taken + 1⟩
  | none => ⟨turn.mover, min (turn.taken + 1) (R.least turn.mover)⟩

/-- The loser when `p` completes a target. -/
def loserByTarget (p : Player) : Player :=
  match R.goal with
  | .avoid | .avoiderEnforcer => p
  | .achieve | .makerBreaker => if p = .red then .blue else .red

def loserOnFullBoard : Option Player :=
  match R.goal with
  | .avoid | .achieve => none
  | .makerBreaker => some .red
  | .avoiderEnforcer => some .blue

end Rules

/-- For two vertices: the color of the edge between them, if it has one. -/
abbrev Coloring := Nat → Nat → Option Color

def paint (χ : Coloring) (u v : Nat) (c : Color) : Coloring :=
  fun a b => if (a = u ∧ b = v) ∨ (a = v ∧ b = u) then some c else χ a b

structure Position where
  coloring : Coloring
  turn : Turn

/-- Nothing is colored, and red is to move. -/
def Position.empty : Position := ⟨fun _ _ => none, ⟨.red, 0⟩⟩

/-- A game has at most one loser. -/
inductive State | playing (s : Position) | over (loser : Option Player)

/-- `f` is an injection from the vertices of `H` to those of `G`. -/
def Injection (H G : Graph) (f : Nat → Nat) : Prop :=
  ∀ a < H.order, f a < G.order ∧ ∀ b < H.order, f a = f b → a = b

namespace Game
variable (G : Game)

/-- Once `uv` has the color `c`, it is in a copy of that color's target, all of whose edges have the color. -/
def Completes (χ : Coloring) (u v : Nat) (c : Color) : Prop :=
  G.Counts c ∧ ∃ f, Injection (G.target c) G.board f ∧
    (∀ a b, (G.target c).Adj a b → G.board.Adj (f a) (f b) ∧ paint χ u v c (f a) (f b) = some c) ∧
    ∃ a b, (G.target c).Adj a b ∧ f a = u ∧ f b = v

def Uncolored (s : Position) (u v : Nat) : Prop := G.board.Adj u v ∧ s.coloring u v = none

inductive Move (s : Position) : State → Prop
  | color {u v c} : G.Uncolored s u v → G.MayUse s.turn.mover c → ¬G.Completes s.coloring u v c →
      Move s (.playing ⟨paint s.coloring u v c, G.afterEdge s.turn⟩)
  | complete {u v c} : G.Uncolored s u v → G.MayUse s.turn.mover c → G.Completes s.coloring u v c →
      G.ending = .draw → Move s (.over (G.loserByTarget s.turn.mover))
  | stop : G.least s.turn.mover ≤ s.turn.taken → Move s (.playing ⟨s.coloring, G.pass s.turn⟩)

/-- The game ends at `s` with this loser, though no target was completed. -/
def Ends (s : Position) (loser : Option Player) : Prop :=
  match G.ending with
  | .draw => (∀ u v, ¬G.Uncolored s u v) ∧ loser = G.loserOnFullBoard
  | .stuck => (∀ t, ¬G.Move s t) ∧ loser = s.turn.mover

/-- Whatever the others do, the players of `team` can make the game end with a loser, or none, that they `want`. -/
inductive CanForce (team : Player → Prop) (want : Option Player → Prop) : State → Prop
  | over {loser} : want loser → CanForce team want (.over loser)
  | ends {s loser} : G.Ends s loser → want loser → CanForce team want (.playing s)
  | someMove {s t} : (∀ loser, ¬G.Ends s loser) → team s.turn.mover →
      G.Move s t → CanForce team want t → CanForce team want (.playing s)
  | everyMove {s} : (∀ loser, ¬G.Ends s loser) → ¬team s.turn.mover →
      (∀ t, G.Move s t → CanForce team want t) → CanForce team want (.playing s)

/-- The other players together can force `p` to lose. -/
def Loses (s : Position) (p : Player) : Prop := G.CanForce (· ≠ p) (· = some p) (.playing s)

/-- `p` can force the game to end with another loser, or none. -/
def Escapes (s : Position) (p : Player) : Prop := G.CanForce (· = p) (· ≠ some p) (.playing s)

end Game

/-- With three players, `forced` says of each whether the other two can force that player to lose. -/
inductive Outcome | first | second | draw | three (forced : Player → Bool)

structure Claim where
  game : Game
  start : Position
  outcome : Outcome

def Claim.Holds : Claim → Prop
  | ⟨G, s, .first⟩ => G.Loses s .blue
  | ⟨G, s, .second⟩ => G.Loses s .red
  | ⟨G, s, .draw⟩ => G.Escapes s .red ∧ G.Escapes s .blue
  | ⟨G, s, .three forced⟩ => ∀ p, if forced p then G.Loses s p else G.Escapes s p

end Ramsey
