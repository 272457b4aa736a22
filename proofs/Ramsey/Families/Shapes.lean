import Ramsey.Families.Cycles
import Ramsey.Families.HamiltonianPath
import Ramsey.Families.PerfectMatching
import Ramsey.Families.SpanningTree
import Ramsey.Graphs.Bridge

/-! A game's arena, in which the copies of a single graph are listed, and each other shape has a finder. -/
namespace Ramsey

def Shape.finder (G : Graph) : Shape → Option (Finder (G.image id))
  | .graph _ => none
  | .cycle => some (.cycle G)
  | .oddCycle => some (.oddCycle G)
  | .spanningTree => some (.spanningTree G)
  | .hamiltonianPath => some (.hamiltonianPath G)
  | .hamiltonianCycle => some (.hamiltonianCycle G)
  | .perfectMatching => some (.perfectMatching G)

def Shape.graph? : Shape → Option Graph | .graph H => some H | _ => none

private theorem Shape.copy_iff {G m} (shape : Shape) :
    shape.Copy G m ↔ (∃ H, shape.graph? = some H ∧ H.Copy G m) ∨ ∃ finder, shape.finder G =
    some finder ∧ finder.Copy m := by
  cases shape <;> simp only [graph?, finder, Option.some.injEq, exists_eq_left', reduceCtorEq, false_and, exists_false,
    false_or, or_false]
  case graph => simp [Copy, Includes]
  all_goals rfl

/-- The targets of a color that are given one by one. -/
def Game.graphs (G : Game) (c : Color) : List Graph := G.target c :: (G.family c).filterMap Shape.graph?

/-- `tidy` may reorder the lists of copies, and drop repeats. -/
def Game.arena (G : Game) (tidy : List Bits → List Bits) (same : ∀ l m, m ∈ tidy l ↔ m ∈ l) : Arena where
  rules := G.toRules
  board := G.board.image id
  Copy := G.Copy
  nonempty copy := copy.2.1 rfl
  copies := .of fun c => if G.Counts c then tidy (((G.graphs c).flatMap (·.copiesIn G.board)).filter (· ≠ ∅)) else []
  finders := .of fun c => if G.Counts c then (G.family c).filterMap (·.finder G.board) else []
  mem_copies {c m} := by
    have split : (∃ H, G.IsTarget c H ∧ H.Copy G.board m) ↔
        (G.target c).Copy G.board m ∨ ∃ shape ∈ G.family c, shape.Copy G.board m := by
      simp only [IsTarget, Shape.Copy]; grind
    simp only [Game.Copy, split, Shape.copy_iff, ByColor.get_of, List.mem_ite_nil_right, same, List.mem_filter,
      List.mem_flatMap, graphs, List.mem_cons, List.mem_filterMap, Graph.mem_copiesIn, decide_eq_true_eq]
    clear split same
    by_cases G.Counts c ∧ m ≠ ∅ ∧ m ⊆ G.board.image id <;> grind [-Bits.subset_iff]
  through := .of _ (pairCount G.board.order)

theorem Game.arena_models (G : Game) {tidy same} : (G.arena tidy same).Models G := ⟨rfl, rfl, rfl⟩

end Ramsey
