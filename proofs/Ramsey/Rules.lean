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

def Graph.path (k : Nat) : Graph := ⟨k, (List.range (k - 1)).map fun i => (i, i + 1)⟩

def Graph.cycle (k : Nat) : Graph := ⟨k, (k - 1, 0) :: (path k).edges⟩

/-- `k` edges that share no vertex. -/
def Graph.matching (k : Nat) : Graph := ⟨2 * k, (List.range k).map fun i => (2 * i, 2 * i + 1)⟩

/-- A tree grows from one vertex, a leaf at a time. -/
inductive Graph.IsTree : Graph → Prop
  | vertex : IsTree ⟨1, []⟩
  | leaf {k edges v} : IsTree ⟨k, edges⟩ → v < k → IsTree ⟨k + 1, (v, k) :: edges⟩

/-- One graph, or all the graphs of a kind. -/
inductive Shape
  | graph (H : Graph) | cycle | oddCycle | spanningTree | hamiltonianPath | hamiltonianCycle | perfectMatching
  deriving DecidableEq

/-- The graphs of a shape, up to isomorphism, where the board has `n` vertices. -/
def Shape.Includes (n : Nat) (H : Graph) : Shape → Prop
  | .graph K => H = K
  | .cycle => ∃ k ≥ 3, H = .cycle k
  | .oddCycle => ∃ k ≥ 3, k % 2 = 1 ∧ H = .cycle k
  | .spanningTree => H.order = n ∧ H.IsTree
  | .hamiltonianPath => H = .path n
  | .hamiltonianCycle => n ≥ 3 ∧ H = .cycle n
  | .perfectMatching => n % 2 = 0 ∧ H = .matching (n / 2)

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
  /-- The default has no edge, so it is never completed. -/
  target : Color → Graph := fun _ => ⟨0, []⟩
  /-- The shapes of any further targets. -/
  family : Color → List Shape := fun _ => []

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

def IsTarget (c : Color) (H : Graph) : Prop := H = G.target c ∨ ∃ shape ∈ G.family c, shape.Includes G.board.order H

/-- Once `uv` has the color `c`, it is in a copy of a target of that color, all of whose edges have the color. -/
def Completes (χ : Coloring) (u v : Nat) (c : Color) : Prop :=
  G.Counts c ∧ ∃ H, G.IsTarget c H ∧ ∃ f, Injection H G.board f ∧
    (∀ a b, H.Adj a b → G.board.Adj (f a) (f b) ∧ paint χ u v c (f a) (f b) = some c) ∧
    ∃ a b, H.Adj a b ∧ f a = u ∧ f b = v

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

/-! In a scored game nobody loses. One player wants a number to be high at the end, and the other wants it low. -/

inductive Score | clique | degree | capture | untouched | length
  deriving DecidableEq

def greatest (numbers : List Nat) : Nat := numbers.foldr max 0

namespace Game
variable (G : Game)

def vertices : List Nat := List.range G.board.order

def HasColor (χ : Coloring) (c : Color) (u v : Nat) : Prop := G.board.Adj u v ∧ χ u v = some c

open Classical in
/-- The number of vertices that have a property. -/
noncomputable def count (P : Nat → Prop) : Nat := G.vertices.countP (P ·)

noncomputable def degree (χ : Coloring) (c : Color) (v : Nat) : Nat := G.count (G.HasColor χ c v)

open Classical in
noncomputable def cliqueNumber (χ : Coloring) (c : Color) : Nat :=
  greatest <| (List.range (G.board.order + 1)).filter fun k =>
    ∃ clique ⊆ G.vertices, clique.length = k ∧ clique.Pairwise (G.HasColor χ c)

noncomputable def score (χ : Coloring) : Score → Int
  | .clique => G.cliqueNumber χ .red - G.cliqueNumber χ .blue
  | .degree => greatest (G.vertices.map (G.degree χ .red)) - greatest (G.vertices.map (G.degree χ .blue))
  | .capture =>
    G.count (fun v => G.degree χ .red v > G.degree χ .blue v) - G.count fun v => G.degree χ .blue v > G.degree χ .red v
  | .untouched => G.count (G.degree χ .red · = 0)
  | .length => (G.vertices.map fun v => G.count fun u => u < v ∧ ∃ c, G.HasColor χ c u v).sum

/-- Whatever the others do, the players of `team` can make the game end in a coloring that they `want`. -/
inductive CanSecure (team : Player → Prop) (want : Coloring → Prop) : State → Prop
  | ends {s loser} : G.Ends s loser → want s.coloring → CanSecure team want (.playing s)
  | someMove {s t} : (∀ loser, ¬G.Ends s loser) → team s.turn.mover →
      G.Move s t → CanSecure team want t → CanSecure team want (.playing s)
  | everyMove {s} : (∀ loser, ¬G.Ends s loser) → ¬team s.turn.mover →
      (∀ t, G.Move s t → CanSecure team want t) → CanSecure team want (.playing s)

/-- Perfect play scores `value`: the maximizer can secure at least that, and the other player at most that. -/
def Scores (t : State) (score : Score) (maximizer : Player) (value : Int) : Prop :=
  G.CanSecure (· = maximizer) (G.score · score ≥ value) t ∧ G.CanSecure (· ≠ maximizer) (G.score · score ≤ value) t

end Game

/-- With three players, `forced` says of each whether the other two can force that player to lose. -/
inductive Outcome
  | first | second | draw | three (forced : Player → Bool) | score (score : Score) (maximizer : Player) (value : Int)

structure Claim where
  game : Game
  start : Position
  outcome : Outcome

def Claim.Holds : Claim → Prop
  | ⟨G, s, .first⟩ => G.Loses s .blue
  | ⟨G, s, .second⟩ => G.Loses s .red
  | ⟨G, s, .draw⟩ => G.Escapes s .red ∧ G.Escapes s .blue
  | ⟨G, s, .three forced⟩ => ∀ p, if forced p then G.Loses s p else G.Escapes s p
  | ⟨G, s, .score score maximizer value⟩ => G.Scores (.playing s) score maximizer value

end Ramsey
