import Ramsey.Sets.Copies

/-! The numbers of pairs of vertices, as in graph6, and a graph as a set of them. -/
namespace Ramsey
variable {u v a b n : Nat}

def pairCount : Nat → Nat
  | 0 => 0
  | n + 1 => pairCount n + n

def pair (u v : Nat) : Nat := if u < v then pairCount v + u else pairCount u + v

/-- The vertices of a pair, the lower first. -/
def ends : Nat → Nat × Nat
  | 0 => (0, 1)
  | e + 1 => let (u, v) := ends e; if u + 1 < v then (u + 1, v) else (0, v + 1)

theorem pairCount_mono (h : u < v) : pairCount u + u ≤ pairCount v := by
  induction v <;> grind [pairCount]

theorem pair_comm (u v : Nat) : pair u v = pair v u := by grind [pair]

theorem pair_inj (uv : u ≠ v) (ab : a ≠ b) : pair a b = pair u v ↔ a = u ∧ b = v ∨ a = v ∧ b = u := by
  have sorted {u v a b} (uv : u < v) (ab : a < b) (h : pairCount b + a = pairCount v + u) : b = v := by
    have := @pairCount_mono b v; have := @pairCount_mono v b; omega
  have := @sorted u v a b; have := @sorted v u a b; have := @sorted u v b a; have := @sorted v u b a
  clear sorted; grind [pair]

theorem pair_lt (uv : u ≠ v) : pair u v < pairCount n ↔ u < n ∧ v < n := by
  have := @pairCount_mono u n; have := @pairCount_mono v n; have := @pairCount_mono n u; have := @pairCount_mono n v
  grind [pair]

theorem ends_spec (e : Nat) : (ends e).1 < (ends e).2 ∧ pair (ends e).1 (ends e).2 = e := by
  induction e <;> grind [ends, pair, pairCount]

theorem exists_pair (e : Nat) : ∃ u v, u ≠ v ∧ e = pair u v :=
  ⟨_, _, Nat.ne_of_lt (ends_spec e).1, (ends_spec e).2.symm⟩

instance {G : Graph} : Decidable (G.Adj u v) := by unfold Graph.Adj; infer_instance

theorem Graph.Adj.symm {G : Graph} (h : G.Adj u v) : G.Adj v u := by grind [Graph.Adj]

theorem Graph.Adj.ne {G : Graph} (h : G.Adj u v) : u ≠ v := h.2.2.1

/-- The pairs that `f` takes the edges of `H` to. -/
def Graph.image (H : Graph) (f : Nat → Nat) : Bits :=
  .unionAll ((H.edges.filter fun (a, b) => H.Adj a b).map fun (a, b) => .single (pair (f a) (f b)))

theorem Graph.mem_image {H : Graph} {f x} : x ∈ H.image f ↔ ∃ a b, H.Adj a b ∧ x = pair (f a) (f b) := by
  simp only [image, Bits.mem_unionAll, List.mem_map, List.mem_filter]
  refine ⟨by grind, fun ⟨a, b, adj, eq⟩ => ?_⟩
  rcases adj.2.2.2 with mem | mem
  · exact ⟨_, ⟨(a, b), ⟨mem, by simpa⟩, rfl⟩, by simpa⟩
  · exact ⟨_, ⟨(b, a), ⟨mem, by simpa using adj.symm⟩, rfl⟩, by simpa [pair_comm (f b)]⟩

theorem Graph.pair_mem {G : Graph} (uv : u ≠ v) : pair u v ∈ G.image id ↔ G.Adj u v := by
  refine mem_image.trans ⟨fun ⟨a, b, adj, eq⟩ => ?_, fun adj => ⟨u, v, adj, rfl⟩⟩
  rcases (pair_inj adj.ne uv).1 eq with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩
  · exact adj
  · exact adj.symm

theorem Injection.ne {H G : Graph} {f} (h : Injection H G f) (adj : H.Adj a b) : f a ≠ f b :=
  fun eq => adj.ne ((h a adj.1).2 b adj.2.1 eq)

/-- `m` is a copy of `H` on the vertices of `G`. Its pairs need not be edges of `G`. -/
def Graph.Copy (H G : Graph) (m : Bits) : Prop := ∃ f, Injection H G f ∧ m = H.image f

def Shape.Copy (shape : Shape) (G : Graph) (m : Bits) : Prop := ∃ H, shape.Includes G.order H ∧ H.Copy G m

/-- `m` is a copy of a target of `c`, and has an edge. -/
def Game.Copy (G : Game) (c : Color) (m : Bits) : Prop :=
  G.Counts c ∧ m ≠ ∅ ∧ ∃ H, G.IsTarget c H ∧ H.Copy G.board m

end Ramsey
