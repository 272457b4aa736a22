import Ramsey.Online.Edges

/-! The search for one graph in another. It is proved to miss no embedding, and what it finds is checked. -/
namespace Ramsey.Online
variable {A B : List Edge} {g : Nat → Nat}

private def pickInTurn (E : List Edge) (ranks : Array Nat) (boost : Nat) (waiting : List Nat) : Nat → List Nat
  | 0 => []
  | count + 1 =>
    let next := waiting.foldl (fun best v => if ranks[best]! < ranks[v]! then v else best) (waiting.headD 0)
    let ranks := E.foldl (init := ranks) fun ranks (u, v) =>
      if u = next then ranks.modify v (· + boost) else if v = next then ranks.modify u (· + boost) else ranks
    next :: pickInTurn E ranks (2 * boost) (waiting.filter (· ≠ next)) count

/--
The vertices that have an edge, depth first, and else by degree and a hash of their surroundings. Isomorphic graphs
mostly get the same order. Nothing is proved of it, since any order is right.
-/
def labeling (E : List Edge) : List Nat :=
  let sums (weight : Nat → Nat) := E.foldl (init := Array.replicate (order E) 0) fun sums (u, v) =>
    (sums.modify u (· + weight v)).modify v (· + weight u)
  let degrees := sums fun _ => 1
  let refine (ranks : Array Nat) := (sums fun v => ranks[v]! * ranks[v]! % 1000003).mapIdx fun v sum =>
    degrees[v]! * 1048576 + (1021 * ranks[v]! + 40503 * sum) % 1048573
  let touched := (List.range degrees.size).filter (0 < degrees[·]!)
  pickInTurn E (refine (refine degrees)) (64 * 1048576) touched touched.length

/-- Swapping `x` and `y` keeps the graph `B`, whose vertices are `all`. -/
private abbrev Twins (B : List Edge) (all : List Nat) (x y : Nat) : Prop :=
  ∀ z ∈ all, z ≠ x → z ≠ y → (Has B x z ↔ Has B y z)

/-- Gives each waiting vertex of `A` an unused vertex of `B`. Of two unused twins it tries only the lower. -/
private def extend (A B : List Edge) (all : List Nat) : (waiting unused : List Nat) → List Edge → Option (List Edge)
  | [], _, placed => placed
  | a :: waiting, unused, placed => unused.findSome? fun x =>
    if (∀ p ∈ placed, Has A a p.1 → Has B x p.2) ∧ ∀ y ∈ unused, y < x → ¬Twins B all x y then
      extend A B all waiting (unused.filter (· ≠ x)) ((a, x) :: placed)
    else none

private def Extends (A B : List Edge) (waiting unused : List Nat) (placed : List Edge) (g : Nat → Nat) : Prop :=
  waiting.Pairwise (fun b a => g a ≠ g b ∧ (Has A a b → Has B (g a) (g b))) ∧
    ∀ a ∈ waiting, g a ∈ unused ∧ ∀ p ∈ placed, Has A a p.1 → Has B (g a) p.2

private def swap (x y z : Nat) : Nat := if z = x then y else if z = y then x else z

private theorem Extends.twin {waiting unused placed x y} (h : Extends A B waiting unused placed g)
    (apart : ∀ p ∈ placed, ¬p.2 ∈ unused) (hx : x ∈ unused) (hy : y ∈ unused) (twins : Twins B (vertices B) x y) :
    Extends A B waiting unused placed (swap x y ∘ g) := by
  have keeps {u v} (ne : u ≠ v) (has : Has B u v) : Has B (swap x y u) (swap x y v) := by
    have := twins u (mem_vertices.2 ⟨v, has⟩); have := twins v (mem_vertices.2 ⟨u, has.symm⟩)
    clear twins h apart; unfold Has at *; grind [swap]
  have injective {u v} (ne : u ≠ v) : swap x y u ≠ swap x y v := by clear twins keeps h apart; grind [swap]
  refine ⟨h.1.imp fun ⟨ne, edge⟩ => ⟨injective ne, fun has => keeps ne (edge has)⟩, fun a mem => ?_⟩
  obtain ⟨free, edges⟩ := h.2 a mem
  refine ⟨by simp only [Function.comp, swap]; split; exact hy; split; exact hx; exact free, fun p mem has => ?_⟩
  have ne {z} (h : z ∈ unused) : p.2 ≠ z := fun eq => apart p mem (eq ▸ h)
  have fixed : swap x y p.2 = p.2 := by simp [swap, ne hx, ne hy]
  exact fixed ▸ keeps (ne free).symm (edges p mem has)

private theorem Extends.found {waiting unused placed} (h : Extends A B waiting unused placed g)
    (apart : ∀ p ∈ placed, ¬p.2 ∈ unused) : (extend A B (vertices B) waiting unused placed).isSome := by
  induction waiting generalizing unused placed g with
  | nil => rfl
  | cons a waiting ih =>
    induction eq : g a using Nat.strongRecOn generalizing g with
    | ind x lower =>
      subst eq
      obtain ⟨free, edges⟩ := h.2 a (.head _)
      by_cases least : ∀ y ∈ unused, y < g a → ¬Twins B (vertices B) (g a) y
      · rw [extend, List.findSome?_isSome_iff]
        refine ⟨g a, free, ?_⟩
        rw [if_pos ⟨edges, least⟩]
        obtain ⟨first, others⟩ := List.pairwise_cons.1 h.1
        refine ih (g := g) ⟨others, fun b mem => ?_⟩ (by simp +contextual [apart _])
        obtain ⟨free, edges⟩ := h.2 b (.tail _ mem)
        exact ⟨by simp [free, (first b mem).1], List.forall_mem_cons.2 ⟨(first b mem).2, edges⟩⟩
      · refine Classical.not_not.1 fun no => least fun y mem lt twins => no ?_
        exact lower y lt (h.twin apart free mem twins) (by simp [swap])

/-- Each vertex of `A` that has an edge, with its image in `B`. -/
def embed (A B : List Edge) : Option (List Edge) :=
  let (own, all, labels) := (vertices A, vertices B, labeling A)
  let waiting := if labels.Nodup ∧ ∀ v ∈ labels, v ∈ own then labels else own
  if own.length ≤ all.length then extend A B all waiting all [] else none

theorem Embedding.found (embedding : Embedding (Has A) (Has B) g) : (embed A B).isSome := by
  have into {a} (mem : a ∈ vertices A) : g a ∈ vertices B :=
    (mem_vertices.1 mem).elim fun _ h => mem_vertices.2 ⟨_, embedding.edge h⟩
  have found {l : List Nat} (nodup : l.Nodup) (own : ∀ v ∈ l, v ∈ vertices A) :
      (extend A B (vertices B) l (vertices B) []).isSome := by
    refine Extends.found (g := g) ⟨nodup.imp_of_mem fun hb ha ne => ⟨fun eq => ?_, embedding.edge⟩,
      fun a mem => ⟨into (own a mem), by simp⟩⟩ (by simp)
    obtain ⟨_, a⟩ := mem_vertices.1 (own _ ha)
    obtain ⟨_, b⟩ := mem_vertices.1 (own _ hb)
    exact ne (embedding.injective a b eq).symm
  simp only [embed]
  rw [if_pos (embedding.length_le nodup_vertices fun _ mem => ⟨mem_vertices.1 mem, into mem⟩)]
  split
  next h => exact found h.1 h.2
  next => exact found nodup_vertices fun _ => id

end Ramsey.Online
