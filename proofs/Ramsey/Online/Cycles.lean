import Ramsey.Online.Copies

/-! Which graphs hold a cycle or a tree, and which lie in one. -/
namespace Ramsey.Online
variable {R : Nat → Nat → Prop} {g parent : Nat → Nat} {m n a b : Nat}

theorem cycle_adj (long : 3 ≤ n) : (cycle n).Adj a b ↔
    a < n ∧ b < n ∧ (a + 1 = b ∨ b + 1 = a ∨ a = 0 ∧ b + 1 = n ∨ b = 0 ∧ a + 1 = n) := by
  have mem (a b) : (a, b) ∈ (cycle n).edges ↔ a < n ∧ (a + 1) % n = b := by simp [cycle, and_left_comm]
  have next (a) : (a + 1 < n → (a + 1) % n = a + 1) ∧ (a + 1 = n → (a + 1) % n = 0) :=
    ⟨Nat.mod_eq_of_lt, fun h => by simp [h]⟩
  have := next a; have := next b
  rw [Graph.Adj, mem, mem, show (cycle n).order = n from rfl]
  generalize (a + 1) % n = x, (b + 1) % n = y at *
  omega

theorem tree_adj (lower : ∀ v, 0 < v → parent v < v) : (tree n parent).Adj a b ↔
    a < n ∧ b < n ∧ (0 < b ∧ parent b = a ∨ 0 < a ∧ parent a = b) := by
  have mem (a b) : (a, b) ∈ (tree n parent).edges ↔ 0 < b ∧ b < n ∧ parent b = a := by
    simp only [tree, List.mem_map, List.mem_range'_1, Prod.mk.injEq]
    exact ⟨by rintro ⟨v, _, rfl, rfl⟩; omega, fun h => ⟨b, by omega, h.2.2, rfl⟩⟩
  have := lower a; have := lower b
  rw [Graph.Adj, mem, mem, show (tree n parent).order = n from rfl]
  omega

theorem cycle_hasEdges (long : 3 ≤ n) : HasEdges (cycle n) n := by
  refine ⟨(List.range n).map fun v => (v, if v + 1 = n then 0 else v + 1), by simp,
    List.pairwise_map.2 (List.pairwise_lt_range.imp_of_mem (by grind)), ?_⟩
  simp only [List.forall_mem_map, List.mem_range, cycle_adj long]; grind

theorem tree_hasEdges (lower : ∀ v, 0 < v → parent v < v) : HasEdges (tree n parent) (n - 1) := by
  refine ⟨(List.range (n - 1)).map fun v => (parent (v + 1), v + 1), by simp,
    List.pairwise_map.2 (List.pairwise_lt_range.imp fun {a b} _ => ?_), ?_⟩
  · have := lower (a + 1); simp only [ne_eq, Prod.mk.injEq]; omega
  · simp only [List.forall_mem_map, List.mem_range, tree_adj lower]
    exact fun v _ => by have := lower (v + 1); simp; omega

/-- Each vertex has at most one neighbor whose rank is not above its own. Depths in a forest are such ranks. -/
def Ranked (R : Nat → Nat → Prop) (rank : Nat → Nat) : Prop :=
  ∀ v a b, R v a → R v b → rank a ≤ rank v → rank b ≤ rank v → a = b

private theorem two_neighbors (long : 3 ≤ n) {v} (lt : v < n) :
    ∃ a b, a ≠ b ∧ (cycle n).Adj v a ∧ (cycle n).Adj v b :=
  ⟨if v + 1 = n then 0 else v + 1, if v = 0 then n - 1 else v - 1, by simp only [cycle_adj long]; grind⟩

/-- A cycle's vertex of highest rank would have two such neighbors. -/
theorem Ranked.no_cycle {rank} (ranked : Ranked R rank) (long : 3 ≤ n) : ¬Embedding (cycle n).Adj R g := by
  intro embedding
  have highest (m) : ∃ v ≤ m, ∀ w ≤ m, rank (g w) ≤ rank (g v) := by
    induction m with
    | zero => exact ⟨0, by simp⟩
    | succ m ih =>
      obtain ⟨v, _, top⟩ := ih
      refine ⟨if rank (g v) ≤ rank (g (m + 1)) then m + 1 else v, by split <;> omega, fun w _ => ?_⟩
      have := top w; clear top; grind
  obtain ⟨v, _, top⟩ := highest (n - 1)
  obtain ⟨a, b, ne, first, second⟩ := two_neighbors long (v := v) (by omega)
  exact ne <| embedding.injective first.symm second.symm <| ranked _ _ _ (embedding.edge first) (embedding.edge second)
    (top a (Nat.le_sub_one_of_lt first.2.1)) (top b (Nat.le_sub_one_of_lt second.2.1))

theorem tree_ranked (lower : ∀ v, 0 < v → parent v < v) : Ranked (tree n parent).Adj id := by
  intro v a b
  have := lower a; have := lower b
  simp only [tree_adj lower, id]; omega

/-- A cycle holds no shorter one, since without any one vertex it is a path. -/
theorem eq_of_cycle_in_cycle (short : 3 ≤ m) (long : 3 ≤ n) (embedding : Embedding (cycle m).Adj (cycle n).Adj g) :
    m = n := by
  refine Nat.le_antisymm ?_ ?_
  · simpa using embedding.length_le (K := List.range n) (List.nodup_range (n := m)) fun v mem =>
      let ⟨a, _, _, adj, _⟩ := two_neighbors short (List.mem_range.1 mem)
      ⟨⟨a, adj⟩, List.mem_range.2 (embedding.edge adj).1⟩
  by_cases onto : ∀ w ∈ List.range n, ∃ a ∈ List.range m, g a = w
  · simpa using pigeonhole (fun w a => g a = w) (List.pairwise_lt_range.imp (by omega)) onto
  obtain ⟨w, lt, missed⟩ : ∃ w, w < n ∧ ∀ a < m, g a ≠ w := by simpa using onto
  have ranked : Ranked (fun a b => (cycle n).Adj a b ∧ a ≠ w ∧ b ≠ w) fun v => if v < w then v + n else v := by
    intro v a b
    simp only [cycle_adj long]; clear onto missed embedding; grind (splits := 40)
  exact absurd ⟨fun adj => ⟨embedding.edge adj, missed _ adj.1, missed _ adj.2.1⟩, embedding.injective⟩
    (ranked.no_cycle (g := g) short)

theorem no_odd_cycle {side : Nat → Nat} (crosses : ∀ u v, R u v → side u % 2 ≠ side v % 2) (long : 3 ≤ n)
    (odd : n % 2 = 1) : ¬Embedding (cycle n).Adj R g := by
  intro embedding
  have step (a b) (h : _) := crosses _ _ (embedding.edge ((cycle_adj (a := a) (b := b) long).2 h))
  have alternates (v) (lt : v < n) : (side (g v) + v) % 2 = side (g 0) % 2 := by
    induction v with
    | zero => rfl
    | succ v ih => have := step v (v + 1) (by omega); have := ih (by omega); omega
  have := alternates (n - 1) (by omega)
  have := step 0 (n - 1) (by omega)
  omega

/-- A tree lies within one component. -/
theorem tree_le_component {E : List Edge} {root : Nat → Nat} (same : ∀ u v, Has E u v → root u = root v)
    (lower : ∀ v, 0 < v → parent v < v) (large : 2 ≤ n) (embedding : Embedding (tree n parent).Adj (Has E) g) :
    ∃ v ∈ vertices E, n ≤ ((vertices E).filter (root · = root v)).length := by
  have up {v} (_ : 0 < v) (_ : v < n) : (tree n parent).Adj v (parent v) := by
    have := lower v; rw [tree_adj lower]; omega
  have joined {v} (lt : v < n) : ∃ w, (tree n parent).Adj v w := by
    by_cases zero : v = 0
    · exact ⟨1, by have := lower 1; rw [tree_adj lower]; omega⟩
    · exact ⟨_, up (by omega) lt⟩
  have touched {v} (lt : v < n) : g v ∈ vertices E := (joined lt).elim fun _ h => mem_vertices.2 ⟨_, embedding.edge h⟩
  have rooted (v) (lt : v < n) : root (g v) = root (g 0) := by
    induction v using Nat.strongRecOn with
    | ind v ih =>
      by_cases zero : v = 0
      · rw [zero]
      have below := lower v (by omega)
      exact (same _ _ (embedding.edge (up (by omega) lt))).trans (ih _ below (by omega))
  refine ⟨g 0, touched (by omega),
    Nat.le_trans (by simp) (embedding.length_le (List.nodup_range (n := n)) fun v mem => ?_)⟩
  have lt := List.mem_range.1 mem
  exact ⟨joined lt, List.mem_filter.2 ⟨touched lt, decide_eq_true (rooted v lt)⟩⟩

end Ramsey.Online
