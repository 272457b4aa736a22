import Ramsey.Online.Live
import Ramsey.Online.Targets

/-!
Small known values, as theorems of the statement that the kernel alone checks. A statement that said too little, or
the wrong thing, would not give them. They come from a plain search, with no certificate.
-/
namespace Ramsey.Online.Examples
variable {G : Game} {P : Position} {k : Nat}

private def isSafe (G : Game) (P : Position) : Bool := G.colors.all fun c => (G.target c).all (·.isAbsent (graph c P))

private theorem not_ended (safe : isSafe G P) : ¬G.Ended P :=
  fun ⟨c, mem, near⟩ => not_near_of_isAbsent (List.all_eq_true.1 safe c mem) near

/-- Builder draws these edges in turn, whatever their colors. -/
private def builds (G : Game) (P : Position) : List Edge → Bool
  | [] => false
  | (u, v) :: rest => G.Joins u v && G.colors.all fun c =>
    (G.target c).any (·.isHeld (graph c ((u, v, c) :: P))) || builds G ((u, v, c) :: P) rest

private theorem forces {plan} (wins : builds G P plan) : G.Forces plan.length P := by
  induction plan generalizing P with
  | nil => contradiction
  | cons e rest ih =>
    obtain ⟨joins, all⟩ := Bool.and_eq_true_iff.1 wins
    exact .inr ⟨e.1, e.2, of_decide_eq_true joins, fun c mem =>
      (Bool.or_eq_true_iff.1 (List.all_eq_true.1 all c mem)).elim
        (fun held => Game.Ended.forces ⟨c, mem, near_of_isHeld held⟩) ih⟩

private def survives (G : Game) : Nat → Position → Bool
  | 0, P => isSafe G P
  | k + 1, P => isSafe G P && (G.freePairs P).all fun e => G.colors.any fun c => survives G k ((e.1, e.2, c) :: P)

private theorem not_forces (lasts : survives G k P) : ¬G.Forces k P := by
  induction k generalizing P with
  | zero => exact not_ended lasts
  | succ k ih =>
    obtain ⟨safe, all⟩ := Bool.and_eq_true_iff.1 lasts
    refine not_forces_of_replies (d := fun _ => 0)
      (fun c => ⟨fun mem near => not_ended safe ⟨c, mem, near⟩, fun _ => rfl⟩) fun e mem => ?_
    exact (List.any_eq_true.1 (List.all_eq_true.1 all e mem)).imp fun _ => .imp_right (.inr <| ih ·)

private theorem takes (plan : List Edge)
    (h : G.Proper P ∧ plan.length = k ∧ builds G P plan ∧ survives G (k - 1) P := by decide +kernel) :
    G.Takes (coloring P) k :=
  ⟨h.1.forces_iff.1 (h.2.1 ▸ forces h.2.2.1),
    fun _ lt wins => not_forces h.2.2.2 ((h.1.forces_iff.2 wins).later (by omega))⟩

/-- Painter follows a coloring of the board. -/
private theorem lasts (board : Graph) (full : Position) (h : G.board = some board ∧ isSafe G full ∧
    ∀ e ∈ board.edges, ∃ c ∈ G.colors, Painted full e.1 e.2 c := by decide +kernel) : G.Lasts (coloring []) :=
  fun _ wins => not_forces_of_full (List.nil_subset full) h.1 h.2.2 (not_ended h.2.1)
    ((show G.Proper [] by simp [Game.Proper]).forces_iff.2 wins)

def path (n : Nat) : Member := .graph (tree n (· - 1))

def star (leaves : Nat) : Member := .graph (tree (leaves + 1) fun _ => 0)

def triangle : Member := .graph (cycle 3)

def game (red blue : Member) (board : Option Graph := none) : Game :=
  ⟨[.red, .blue], fun c => [if c = .red then red else blue], board⟩

theorem edge_edge : (game (path 2) (path 2)).Takes (coloring []) 1 := takes [(0, 1)]

theorem p3_p3 : (game (path 3) (path 3)).Takes (coloring []) 3 := takes [(0, 1), (0, 2), (0, 3)]

/-- A published value. -/
theorem p3_s3 : (game (path 3) (star 3)).Takes (coloring []) 4 := takes [(0, 1), (0, 2), (0, 3), (0, 4)]

/-- A copy is one to one: folded, a single edge would be this path. -/
theorem p4_edge : (game (path 4) (path 2)).Takes (coloring []) 3 := takes [(0, 1), (1, 2), (2, 3)]

theorem three_colors : Game.Takes ⟨[.red, .blue, .green], fun _ => [path 3], none⟩ (coloring []) 4 :=
  takes [(0, 1), (0, 2), (0, 3), (0, 4)]

theorem from_a_start : (game (path 3) (path 3)).Takes (coloring [(0, 1, .red)]) 2 := takes [(0, 2), (0, 3)]

theorem any_cycle : (game .cycles (path 2) (cycle 4)).Takes (coloring [(0, 1, .red), (1, 2, .red)]) 2 :=
  takes [(2, 3), (0, 3)]

theorem even_cycle_is_not_odd : (game .oddCycles (path 2) (cycle 4)).Lasts (coloring []) :=
  lasts (cycle 4) [(0, 1, .red), (1, 2, .red), (2, 3, .red), (0, 3, .red)]

theorem odd_cycle : (game .oddCycles (path 2) (cycle 5)).Takes (coloring [(0, 1, .red), (1, 2, .red)]) 3 :=
  takes [(2, 3), (3, 4), (0, 4)]

theorem spanning_tree : (game (.trees 3) (.trees 3) (Graph.complete 3)).Takes (coloring []) 3 :=
  takes [(0, 1), (0, 2), (1, 2)]

/-- The Ramsey number of the triangle is over 5: Painter colors a pentagon red, and its diagonals blue. -/
theorem triangle_on_k5 : (game triangle triangle (Graph.complete 5)).Lasts (coloring []) :=
  lasts (.complete 5) ((List.range 5).flatMap fun v => [(v, (v + 1) % 5, .red), (v, (v + 2) % 5, .blue)])

end Ramsey.Online.Examples
