import Ramsey.Rules

/-!
The game of Builder and Painter. Every natural number is a vertex, so without a board vertices never run out.
It takes only `Color`, `Graph`, `Coloring` and `paint` from the statement of the other games.
-/
namespace Ramsey.Online

def cycle (n : Nat) : Graph := ⟨n, (List.range n).map fun v => (v, (v + 1) % n)⟩

/-- Each of the vertices `1, …, n - 1` is joined to its parent. -/
def tree (n : Nat) (parent : Nat → Nat) : Graph := ⟨n, (List.range' 1 (n - 1)).map fun v => (parent v, v)⟩

/-- A target lists graphs, or kinds of graph. The spanning trees of a board are the `trees` of its order. -/
inductive Member | graph (H : Graph) | cycles | oddCycles | trees (order : Nat)
  deriving DecidableEq

def Member.Includes : Member → Graph → Prop
  | .graph K, H => H = K
  | .cycles, H => ∃ n, 3 ≤ n ∧ H = cycle n
  | .oddCycles, H => ∃ n, 3 ≤ n ∧ n % 2 = 1 ∧ H = cycle n
  | .trees n, H => ∃ parent, (∀ v, 0 < v → parent v < v) ∧ H = tree n parent

/-- `H` is one of the target's graphs, and `f` is an injection of its vertices. -/
def IsCopy (target : List Member) (H : Graph) (f : Nat → Nat) : Prop :=
  (∃ member ∈ target, member.Includes H) ∧ ∀ a < H.order, ∀ b < H.order, f a = f b → a = b

structure Game where
  colors : List Color
  target : Color → List Member
  board : Option Graph

namespace Game
variable (G : Game)

/-- Some color has all the edges of a copy of its target. -/
def Over (χ : Coloring) : Prop :=
  ∃ c ∈ G.colors, ∃ H f, IsCopy (G.target c) H f ∧ ∀ a b, H.Adj a b → χ (f a) (f b) = some c

/-- Builder may join any two vertices, or if there is a board the ends of one of its edges. -/
def Joins (u v : Nat) : Prop := u ≠ v ∧ ∀ board ∈ G.board, board.Adj u v

/-- Builder can end the game within this many rounds. In each he draws a new edge, and Painter colors it. -/
def Wins : Nat → Coloring → Prop
  | 0, χ => G.Over χ
  | k + 1, χ => G.Over χ ∨ ∃ u v, G.Joins u v ∧ χ u v = none ∧ ∀ c ∈ G.colors, Wins k (paint χ u v c)

/-- Best play takes `r` rounds. From no edges and with no board, `r` is the online Ramsey number of the targets. -/
def Takes (χ : Coloring) (r : Nat) : Prop := G.Wins r χ ∧ ∀ k < r, ¬G.Wins k χ

/-- Builder never wins. On a board, Painter lasts until it is full. -/
def Lasts (χ : Coloring) : Prop := ∀ k, ¬G.Wins k χ

end Game

/-- Edges, each as its ends and its color. -/
abbrev Position := List (Nat × Nat × Color)

def coloring : Position → Coloring
  | [] => fun _ _ => none
  | (u, v, c) :: rest => paint (coloring rest) u v c

/-- Either Painter lasts, or best play takes so many rounds and Builder may begin it with the edge `uv`. -/
inductive Outcome | lasts | takes (rounds u v : Nat)

structure Claim where
  game : Game
  start : Position
  outcome : Outcome

def Claim.Holds : Claim → Prop
  | ⟨G, start, .lasts⟩ => G.Lasts (coloring start)
  | ⟨G, start, .takes r u v⟩ => G.Takes (coloring start) r ∧
    G.Joins u v ∧ coloring start u v = none ∧ ∀ c ∈ G.colors, G.Wins (r - 1) (paint (coloring start) u v c)

end Ramsey.Online
