import Ramsey.Families.Paths

/-! A Hamiltonian path through `uv` is a path from `u`, and one from `v` through all the other vertices. -/
namespace Ramsey
variable {n u v e : Nat} {m edges : Bits} {G : Graph}

private theorem path_through (uv : u ≠ v) (lt : u < G.order) : (Graph.path G.order).Copy G m ∧ pair u v ∈ m ↔
    ∃ a b V W m₁ m₂, Path u a V m₁ ∧ Path v b W m₂ ∧ ¬V.Meets W ∧ V ∪ W = .range G.order ∧
      m = (m₁ ∪ m₂).insert (pair u v) := by
  constructor
  · obtain ⟨k, order⟩ : ∃ k, G.order = k + 1 := ⟨G.order - 1, by omega⟩
    rintro ⟨⟨f, injection, rfl⟩, mem⟩
    have all : (Bits.range G.order).map f = .range G.order :=
      Bits.eq_of_card_le injection.within (Nat.le_of_eq ((Bits.card_range _).trans injection.card.symm))
    rw [order] at injection mem all ⊢
    obtain ⟨b, c, V, W, m₁, m₂, first, second, apart, eq, vertices, same⟩ := injection.path.split mem
    rw [all] at vertices
    rw [same, vertices]
    clear all same vertices mem
    rcases (pair_inj (first.ne_of_apart second apart) uv).1 eq with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩
    · exact ⟨_, _, _, _, _, _, first.reverse, second, apart, rfl, rfl⟩
    · exact ⟨_, _, _, _, _, _, second, first.reverse, by grind, by ext; grind, by ext; grind⟩
  · rintro ⟨a, b, V, W, m₁, m₂, first, second, apart, all, rfl⟩
    obtain ⟨k, f, injection, _, _, size, _, same⟩ :=
      (first.reverse.join second apart).injection (G := G) (all ▸ fun _ => id)
    rw [all, Bits.card_range] at size
    exact ⟨size ▸ ⟨f, injection, same⟩, by simp⟩

def findHamiltonianPaths (n most : Nat) (edges : Bits) (e : Nat) : List Bits :=
  let (u, v) := endsTable.get e
  let rows := Rows.of n (edges.insert e)
  let spans (seeds rest : Bits) : Bool := unreached rows.get seeds (rest \ seeds) = ∅
  let second (rest : Bits) := paths most rows (fun a => spans (.single a))
    (fun _ left => if left = ∅ then [.single e] else []) n v rest
  paths most rows (fun a rest => v ∈ rest && spans ((Bits.single a).insert v) rest)
    (fun _ left => if v ∈ left then second left else []) n u (.range n)

private theorem findHamiltonianPaths_finds {most} (on : e ∈ G.image id) :
    Finds most (findHamiltonianPaths G.order most edges e) (Through ((Graph.path G.order).Copy G) edges e) := by
  obtain ⟨uv, hu, _, eq⟩ := Graph.ends_lt on
  simp only [findHamiltonianPaths, Table.get_eq]
  generalize (ends e).1 = u, (ends e).2 = v at *
  generalize Rows.of G.order (edges.insert e) = rows
  have shallow {s : Bits} (sub : s ⊆ .range G.order) : s.card ≤ G.order := Bits.card_range G.order ▸ Bits.card_le sub
  refine (paths_finds (Finish := fun _ => Leads (edges.insert e) (fun _ left m => left = ∅ ∧ m = .single e) v)
    (fun _ rest inside => .guard (fun mem => paths_finds (fun _ _ _ => .exact (by simp)) ?_ inside mem (shallow inside))
      fun _ ⟨_, _, _, _, path, sub, _⟩ => sub v path.ends_mem.1) ?_
    (fun _ => id) (by simpa) (shallow fun _ => id)).congr fun m => ?_ <;> clear shallow
  · rintro a left _ within ⟨_, V, _, _, path, sub, on, ⟨all, _⟩, _⟩
    have reached := path.reached (rows := rows) sub (fun x h => inside x (within x h)) on
      (seed_reached (todo := .single a) (by simp))
    refine decide_eq_true (Bits.eq_empty.2 fun x mem => reached ⟨x, ?_, mem⟩)
    simpa [(Bits.mem_sdiff.1 (unreached_subset x mem)).1] using Bits.eq_empty.1 all x
  · rintro a left _ inside ⟨_, V, _, _, first, sub, on, ⟨_, W, _, _, second, sub', on', ⟨all, _⟩, _⟩, _⟩
    have within : W ⊆ left := fun x h => (Bits.mem_sdiff.1 (sub' x h)).1
    have one := first.reached (rows := rows) sub inside on (seed_reached (todo := (Bits.single a).insert v) (by simp))
    have other := second.reached (rows := rows) within inside on'
      (seed_reached (todo := (Bits.single a).insert v) (by simp))
    refine Bool.and_eq_true_iff.2 ⟨decide_eq_true (within v second.ends_mem.1),
      decide_eq_true (Bits.eq_empty.2 fun x mem => ?_)⟩
    refine Bits.eq_empty.1 all x (Bits.mem_sdiff.2 ⟨Bits.mem_sdiff.2 ⟨?_, (one ⟨x, ·, mem⟩)⟩, (other ⟨x, ·, mem⟩)⟩)
    exact (Bits.mem_sdiff.1 (unreached_subset x mem)).1
  subst eq
  rw [Through, ← and_assoc, path_through uv hu]
  clear on
  constructor
  · rintro ⟨a, V, m₁, _, first, _, _, ⟨b, W, m₂, _, second, _, _, ⟨all, rfl⟩, rfl⟩, rfl⟩
    rw [Bits.eq_empty] at all
    exact ⟨⟨a, b, V, W, m₁, m₂, first, second, by grind, by ext x; have := all x; grind, by ext; grind⟩, by grind⟩
  · rintro ⟨⟨a, b, V, W, m₁, m₂, first, second, _, all, rfl⟩, _⟩
    rw [← all]; clear all
    exact ⟨a, V, m₁, _, first, by grind, by grind,
      ⟨b, W, m₂, _, second, by grind, by grind, ⟨by ext; grind, rfl⟩, rfl⟩, by ext; grind⟩

def Finder.hamiltonianPath (G : Graph) : Finder (G.image id) :=
  .of (Shape.hamiltonianPath.Copy G) (findHamiltonianPaths G.order) fun on =>
    (findHamiltonianPaths_finds (on _ (by simp))).congr (by simp [Through, Shape.Copy, Shape.Includes])

end Ramsey
