import Ramsey.Families.Shapes

/-! An arena in which every copy is listed. It suits tiny boards, where the kernel can then play the game. -/
namespace Ramsey

/-- The graphs of a shape that fit on `n` vertices. -/
def Shape.graphs (n : Nat) : Shape → List Graph
  | .graph H => [H]
  | .cycle => ((List.range (n + 1)).filter (· ≥ 3)).map .cycle
  | .oddCycle => ((List.range (n + 1)).filter fun k => k ≥ 3 ∧ k % 2 = 1).map .cycle
  | .spanningTree => Graph.trees n
  | .hamiltonianPath => [.path n]
  | .hamiltonianCycle => if n ≥ 3 then [.cycle n] else []
  | .perfectMatching => if n % 2 = 0 then [.matching (n / 2)] else []

private theorem Shape.mem_graphs {n H} {shape : Shape} (fits : H.order ≤ n) :
    H ∈ shape.graphs n ↔ shape.Includes n H := by
  have order (k) : (Graph.cycle k).order = k := rfl
  cases shape <;> simp [graphs, Includes, Graph.mem_trees] <;> grind

def Game.listedArena (G : Game) : Arena where
  rules := G.toRules
  board := G.board.image id
  Copy := G.Copy
  nonempty copy := copy.2.1 rfl
  copies := .of fun c => if G.Counts c then
    ((G.target c :: (G.family c).flatMap (·.graphs G.board.order)).flatMap (·.copiesIn G.board)).filter (· ≠ ∅) else []
  finders := .of fun _ => []
  mem_copies {c m} := by
    have same {H : Graph} {shape : Shape} (copy : H.Copy G.board m) :=
      Shape.mem_graphs (shape := shape) copy.choose_spec.1.order_le
    simp only [Game.Copy, IsTarget, ByColor.get_of, List.mem_ite_nil_right, List.mem_filter, List.mem_flatMap,
      List.mem_cons, Graph.mem_copiesIn, decide_eq_true_eq, List.not_mem_nil, false_and,
        exists_false, and_false, or_false]
    exact ⟨fun ⟨⟨counts, edge, H, target, copy⟩, on⟩ => ⟨counts, ⟨H, by simpa only [same copy], copy, on⟩, edge⟩,
      fun ⟨counts, ⟨H, target, copy, on⟩, edge⟩ =>
        ⟨⟨counts, edge, H, by simpa only [same copy] using target, copy⟩, on⟩⟩
  through := .of _ 0

theorem Game.listedArena_models (G : Game) : G.listedArena.Models G := ⟨rfl, rfl, rfl⟩

theorem Game.isListed (G : Game) (c) : G.listedArena.isListed c := by cases c <;> rfl

end Ramsey
