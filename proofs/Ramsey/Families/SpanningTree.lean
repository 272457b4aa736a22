import Ramsey.Families.Paths
import Ramsey.Graphs.Embeddings

/-! Each edge of a connected graph is in a spanning tree, and no other graph has one. -/
namespace Ramsey
variable {k u v e : Nat} {edges : Bits} {f : Nat → Nat} {G H : Graph}

private theorem Graph.IsTree.bounded (tree : H.IsTree) : ∀ edge ∈ H.edges, edge.1 < H.order ∧ edge.2 < H.order := by
  induction tree <;> grind

private theorem image_leaf {l} (tree : Graph.IsTree ⟨k, l⟩) (lt : v < k) :
    Graph.image ⟨k + 1, (v, k) :: l⟩ f = (Graph.image ⟨k, l⟩ f).insert (pair (f v) (f k)) := by
  have adj (a b) : Graph.Adj ⟨k + 1, (v, k) :: l⟩ a b ↔ Graph.Adj ⟨k, l⟩ a b ∨ a = v ∧ b = k ∨ a = k ∧ b = v := by
    have := tree.bounded (a, b); have := tree.bounded (b, a); simp only [Graph.Adj] at *; grind
  ext x
  have := pair_comm (f v) (f k)
  simp only [Bits.mem_insert, Graph.mem_image, adj]
  clear adj
  exact ⟨by grind, fun | .inl ⟨a, b, h, eq⟩ => ⟨a, b, .inl h, eq⟩ | .inr eq => ⟨v, k, by simp, eq⟩⟩

/-- What no edge of a tree changes is the same at all its vertices. -/
private theorem Graph.IsTree.connected {P : Nat → Prop} (tree : H.IsTree) (closed : ∀ a b, H.Adj a b → P a → P b) :
    ∀ a < H.order, P a ↔ P 0 := by
  induction tree with
  | vertex => simp
  | @leaf k l v _ lt ih =>
    replace ih := ih fun a b adj => closed a b (by clear ih closed; simp only [Graph.Adj] at *; grind)
    have adj : Graph.Adj ⟨k + 1, (v, k) :: l⟩ v k := by simp [Graph.Adj]; omega
    exact Nat.forall_lt_succ_right.2 ⟨ih, Iff.trans ⟨closed _ _ adj.symm, closed _ _ adj⟩ (ih v lt)⟩

/-- Whether the edges are connected. -/
def spans (n : Nat) (edges : Bits) (u : Nat) : Bool :=
  unreached (Rows.of n edges).get (.single u) (.range n \ .single u) = ∅

private theorem spans_of_tree {m} (lt : u < G.order) (copy : Shape.spanningTree.Copy G m) (on : m ⊆ edges) :
    spans G.order edges u := by
  obtain ⟨H, ⟨order, tree⟩, f, injection, rfl⟩ := copy
  have onto := Bits.eq_of_card_le injection.within (by rw [injection.card, Bits.card_range, order]; exact Nat.le_refl _)
  have same := tree.connected (P := fun a => ¬f a ∈ unreached (Rows.of G.order edges).get (.single u)
    (.range G.order \ .single u))
    fun a b adj reached => unreached_closed (u := f a) (by have := (injection a adj.1).1; by_cases f a = u <;> simp_all)
      ((Rows.mem _ (injection a adj.1).1).2 ⟨injection.ne adj, on _ (Graph.mem_image.2 ⟨a, b, adj, rfl⟩)⟩)
  refine decide_eq_true (Bits.eq_empty.2 fun x mem => ?_)
  obtain ⟨a, ha, rfl⟩ := Bits.mem_map.1 (onto ▸ Bits.mem_range.2 lt)
  obtain ⟨b, hb, rfl⟩ := Bits.mem_map.1 (onto ▸ (Bits.mem_sdiff.1 (unreached_subset x mem)).1)
  exact (same b (Bits.mem_range.1 hb)).2 ((same a (Bits.mem_range.1 ha)).1 (seed_reached (by simp))) mem

/-- A tree through `uv` can grow for as long as it misses a vertex. -/
private theorem tree_of_spans (uv : u ≠ v) (hu : u < G.order) (hv : v < G.order) (mem : pair u v ∈ edges)
    (connected : spans G.order edges u) (le : k + 2 ≤ G.order) :
      ∃ l f, Graph.IsTree ⟨k + 2, l⟩ ∧ Injection ⟨k + 2, l⟩ G f ∧
      f 0 = u ∧ pair u v ∈ Graph.image ⟨k + 2, l⟩ f ∧ Graph.image ⟨k + 2, l⟩ f ⊆ edges := by
  induction k with
  | zero =>
    refine ⟨_, fun a => if a = 0 then u else v, .leaf .vertex Nat.one_pos, by simp only [Injection]; grind, rfl, ?_⟩
    rw [image_leaf .vertex Nat.one_pos]
    simpa [Bits.subset_iff, Graph.image]
  | succ k ih =>
    obtain ⟨l, f, tree, injection, root, holds, on⟩ := ih (by omega)
    obtain ⟨a, w, lt, next, inside, new⟩ :
        ∃ a w, a < k + 2 ∧ w ∈ (Rows.of G.order edges).get (f a) ∧ w < G.order ∧ ¬w ∈ (Bits.range (k + 2)).map f := by
      refine Classical.not_not.1 fun none => ?_
      have start : u ∈ (Bits.range (k + 2)).map f := Bits.mem_map.2 ⟨0, by simp, root.symm⟩
      have least := unreached_least (step := (Rows.of G.order edges).get) (todo := .single u)
        (unseen := .range G.order \ .single u) (closed := (Bits.range (k + 2)).map f)
        (fun _ h => Bits.mem_single.1 h ▸ start) fun x w old next h => Classical.not_not.1 fun new =>
          (Bits.mem_map.1 old).elim fun a ha =>
            none ⟨a, w, Bits.mem_range.1 ha.1, ha.2 ▸ next, Bits.mem_range.1 (Bits.mem_sdiff.1 h).1, new⟩
      rw [of_decide_eq_true connected] at least
      have size : ((Bits.range (k + 2)).map f).card = k + 2 := injection.card
      generalize (Bits.range (k + 2)).map f = V at start least size
      have := Bits.card_le (s := .range G.order) (t := V) fun x => by have := least x; clear ih none on least; grind
      rw [Bits.card_range] at this; omega
    have same : Graph.image ⟨k + 2, l⟩ (fun a => if a = k + 2 then w else f a) = Graph.image ⟨k + 2, l⟩ f := by
      ext x; simp only [Graph.mem_image]
      exact exists_congr fun a => exists_congr fun b => and_congr_right fun adj => by
        rw [if_neg (Nat.ne_of_lt adj.1), if_neg (Nat.ne_of_lt adj.2.1)]
    refine ⟨_, _, tree.leaf lt, injection.extend inside
      fun b hb eq => new (Bits.mem_map.2 ⟨b, Bits.mem_range.2 hb, eq⟩),
      by simpa, ?_⟩
    rw [image_leaf tree lt, same, if_neg (Nat.ne_of_lt lt), if_pos rfl]
    exact ⟨by simp [holds],
      fun x h => (Bits.mem_insert.1 h).elim (on x) (· ▸ ((Rows.mem _ (injection a lt).1).1 next).2)⟩

/-- Every tree of this order. -/
def Graph.trees : Nat → List Graph
  | 0 => []
  | 1 => [⟨1, []⟩]
  | k + 2 => (trees (k + 1)).flatMap fun tree => (List.range (k + 1)).map fun v => ⟨k + 2, (v, k + 1) :: tree.edges⟩

theorem Graph.mem_trees : H ∈ trees k ↔ H.order = k ∧ H.IsTree := by
  constructor
  · fun_induction trees k generalizing H with
    | case1 => nofun
    | case2 => exact fun mem => List.mem_singleton.1 mem ▸ ⟨rfl, .vertex⟩
    | case3 k ih =>
      simp only [List.mem_flatMap, List.mem_map, List.mem_range]
      rintro ⟨⟨_, l⟩, mem, v, lt, rfl⟩
      obtain ⟨rfl, tree⟩ := ih mem
      exact ⟨rfl, tree.leaf lt⟩
  · rintro ⟨rfl, tree⟩
    induction tree with
    | vertex => exact .head _
    | @leaf k l v _ lt ih =>
      obtain ⟨k, rfl⟩ : ∃ j, k = j + 1 := ⟨k - 1, by omega⟩
      exact List.mem_flatMap.2 ⟨_, ih, List.mem_map.2 ⟨v, List.mem_range.2 lt, rfl⟩⟩

/-- The format allows no rule that lists spanning trees, so `find` need not be quick. -/
def Finder.spanningTree (G : Graph) : Finder (G.image id) where
  Copy := Shape.spanningTree.Copy G
  find _ edges e := ((Graph.trees G.order).flatMap (·.copiesIn G)).filter fun m => e ∈ m && m ⊆ edges.insert e
  finds on := .exact fun m => by
    simp only [List.mem_filter, List.mem_flatMap, Graph.mem_trees, Graph.mem_copiesIn,
      Bool.and_eq_true, decide_eq_true_eq]
    exact and_congr_left fun h => exists_congr fun _ => and_congr_right fun _ =>
      and_iff_left fun x mem => on x (h.2 x mem)
  completes edges e := spans G.order (edges.insert e) (endsTable.get e).1
  completes_iff {edges e} on := by
    obtain ⟨uv, hu, hv, eq⟩ := Graph.ends_lt (on e (by simp))
    rw [Table.get_eq]
    refine ⟨fun connected => ?_, fun ⟨_, copy, _, inside⟩ => spans_of_tree hu copy inside⟩
    obtain ⟨l, f, tree, injection, _, holds, inside⟩ :=
      tree_of_spans (k := G.order - 2) uv hu hv (by simp [eq]) connected (by omega)
    exact ⟨_, ⟨_, ⟨by simp only; omega, tree⟩, f, injection, rfl⟩, eq ▸ holds, inside⟩

end Ramsey
