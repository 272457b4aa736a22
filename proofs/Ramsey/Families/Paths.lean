import Ramsey.Graphs.Rows
import Ramsey.Sets.Finder

/-! Paths as sets of vertices and edges, and the search for them. Cycles and Hamiltonian paths are made of these. -/
namespace Ramsey
variable {n k a b c d e : Nat} {V W m m' edges : Bits} {f : Nat → Nat} {G : Graph}

/-- A path from one vertex to another, with its vertices and its edges. -/
inductive Path : Nat → Nat → Bits → Bits → Prop
  | vertex {a : Nat} : Path a a (.single a) ∅
  | cons {a b c : Nat} {V m : Bits} : Path b c V m → ¬a ∈ V → Path a c (V.insert a) (m.insert (pair a b))

namespace Path

theorem cast (h : Path a b V m) (vertices : ∀ x, x ∈ V ↔ x ∈ W) (same : ∀ x, x ∈ m ↔ x ∈ m') : Path a b W m' :=
  Bits.ext vertices ▸ Bits.ext same ▸ h

theorem ends_mem (h : Path a b V m) : a ∈ V ∧ b ∈ V := by induction h <;> simp [*]

theorem join (h : Path a b V m) (rest : Path c d W m') (apart : ¬V.Meets W) :
    Path a d (V ∪ W) ((m ∪ m').insert (pair b c)) := by
  induction h with
  | @vertex a => exact (rest.cons (a := a) (by grind)).cast (by grind) (by grind)
  | @cons a _ _ _ _ _ new ih => exact ((ih (by grind)).cons (a := a) (by grind)).cast (by grind) (by grind)

theorem reverse (h : Path a b V m) : Path b a V m := by
  induction h with
  | vertex => exact .vertex
  | @cons a b _ _ _ _ new ih => exact (ih.join (.vertex (a := a)) (by grind)).cast (by grind) (by simp [pair_comm a b])

/-- An edge cuts a path in two. -/
theorem split (h : Path a d V m) (mem : e ∈ m) : ∃ b c V₁ V₂ m₁ m₂, Path a b V₁ m₁ ∧ Path c d V₂ m₂ ∧ ¬V₁.Meets V₂ ∧
    e = pair b c ∧ V = V₁ ∪ V₂ ∧ m = (m₁ ∪ m₂).insert e := by
  induction h with
  | vertex => simp at mem
  | @cons a b _ V m h new ih =>
    rcases Bits.mem_insert.1 mem with mem | rfl
    · obtain ⟨_, _, V₁, V₂, m₁, m₂, first, second, apart, eq, rfl, rfl⟩ := ih mem
      clear ih h
      exact ⟨_, _, _, _, _, _, first.cons (a := a) (by grind), second, by grind, eq, by ext; grind, by ext; grind⟩
    · clear ih
      exact ⟨_, _, _, _, _, _, .vertex, h, by grind, rfl, by ext; grind, by ext; grind⟩

theorem ne_of_apart (h : Path a b V m) (other : Path c d W m') (apart : ¬V.Meets W) : b ≠ c :=
  fun eq => apart ⟨b, h.ends_mem.2, eq ▸ other.ends_mem.1⟩

theorem ne (h : Path a b V m) (long : 2 ≤ V.card) : a ≠ b := by
  cases h with
  | vertex => simp at long
  | cons h new => exact fun eq => new (eq ▸ h.ends_mem.2)

end Path

theorem Graph.mem_image_path {x} : x ∈ (path (k + 1)).image f ↔ ∃ i < k, x = pair (f i) (f (i + 1)) := by
  simp only [mem_image, Adj, path, List.mem_map, List.mem_range, Prod.mk.injEq]
  refine ⟨?_, fun ⟨i, lt, eq⟩ => ⟨i, i + 1, ⟨by omega, by omega, by omega, .inl ⟨i, by omega, rfl, rfl⟩⟩, eq⟩⟩
  rintro ⟨_, _, ⟨_, _, _, ⟨i, lt, rfl, rfl⟩ | ⟨i, lt, rfl, rfl⟩⟩, eq⟩
  · exact ⟨i, lt, eq⟩
  · exact ⟨i, lt, eq.trans (pair_comm ..)⟩

theorem Injection.card {H : Graph} (h : Injection H G f) : ((Bits.range H.order).map f).card = H.order := by
  rw [Bits.card_map fun a b ha hb => (h a (by simpa using ha)).2 b (by simpa using hb), Bits.card_range]

theorem Injection.within {H : Graph} (h : Injection H G f) : (Bits.range H.order).map f ⊆ .range G.order := by
  simp only [Bits.subset_iff, Bits.mem_map, Bits.mem_range]
  exact fun _ ⟨a, lt, eq⟩ => eq ▸ (h a lt).1

/-- One more vertex, whose image is new. -/
theorem Injection.extend {l l' v} (h : Injection ⟨k, l⟩ G f) (lt : v < G.order) (new : ∀ a < k, v ≠ f a) :
    Injection ⟨k + 1, l'⟩ G fun a => if a = k then v else f a := by
  simp only [Injection] at h ⊢; grind

theorem Injection.path (h : Injection (.path (k + 1)) G f) :
    Path (f k) (f 0) ((Bits.range (k + 1)).map f) ((Graph.path (k + 1)).image f) := by
  simp only [Injection, Graph.path] at h
  replace h (a b) (ha : a ≤ k) (hb : b ≤ k) := (h a (by omega)).2 b (by omega)
  induction k with
  | zero => exact Path.vertex.cast (by simp) (by simp [Graph.mem_image_path])
  | succ k ih =>
    refine ((ih fun a b _ _ => h a b (by omega) (by omega)).cons (a := f (k + 1)) ?_).cast (fun x => ?_) fun x => ?_
    · simp only [Bits.mem_map, Bits.mem_range]
      exact fun ⟨a, _, eq⟩ => by have := h _ _ (by omega) (by omega) eq; omega
    · simp only [Bits.mem_insert, Bits.mem_map, Bits.mem_range, Nat.exists_lt_succ_right (n := k + 1)]
    · simp only [Bits.mem_insert, Graph.mem_image_path, Nat.exists_lt_succ_right, pair_comm (f k)]

theorem Path.injection (h : Path a b V m) (inside : V ⊆ .range G.order) : ∃ k f, Injection (.path (k + 1)) G f ∧
    a = f k ∧ b = f 0 ∧ V.card = k + 1 ∧ (∀ i < k + 1, f i ∈ V) ∧ m = (Graph.path (k + 1)).image f := by
  induction h with
  | @vertex a =>
    exact ⟨0, fun _ => a, by simpa [Injection, Graph.path] using inside a, rfl, rfl, by simp, by simp,
      by ext; simp [Graph.mem_image_path]⟩
  | @cons a _ _ V m _ new ih =>
    obtain ⟨k, f, injection, rfl, rfl, size, mem, rfl⟩ := ih fun x h => inside x (by simp [h])
    clear ih
    refine ⟨k + 1, _, injection.extend (v := a) (by simpa using inside a) fun i lt eq => new (eq ▸ mem i lt),
      by simp, by simp, by rw [Bits.card_insert new, size], by grind, Bits.ext fun x => ?_⟩
    simp only [Bits.mem_insert, Graph.mem_image_path, Nat.exists_lt_succ_right]
    refine or_congr (exists_congr fun i => and_congr_right fun lt => ?_) (by simp [pair_comm a])
    rw [if_neg (by omega), if_neg (by omega)]

/-- Finds the paths from `a` within the vertices `rest`, each with what `finish` finds for its last vertex and the
vertices that are left. It gives up where it is not `viable`. -/
@[specialize] def paths (most : Nat) (rows : Rows n edges) (viable : Nat → Bits →
    Bool) (finish : Nat → Bits → List Bits) :
    (depth a : Nat) → (rest : Bits) → List Bits
  | 0, _, _ => []
  | depth + 1, a, rest =>
    if viable a rest then
      let rest := rest.erase a
      orElse most (finish a rest) fun _ => gather most (rows.get a ∩ rest) fun b =>
        (paths most rows viable finish depth b rest).map (·.insert (pairOf a b))
    else []

/-- What `paths` finds. -/
def Leads (edges : Bits) (Finish : Nat → Bits → Bits → Prop) (a : Nat) (rest all : Bits) : Prop :=
  ∃ z V m m', Path a z V m ∧ V ⊆ rest ∧ m ⊆ edges ∧ Finish z (rest \ V) m' ∧ all = m ∪ m'

theorem paths_finds {most depth rest viable finish Finish} {rows : Rows n edges}
    (finishes : ∀ z left, left ⊆ rest → Finds most (finish z left) (Finish z left))
    (needed : ∀ a left all, left ⊆ rest → Leads edges Finish a left all → viable a left = true)
    (inside : rest ⊆ .range n) (mem : a ∈ rest) (deep : rest.card ≤ depth) :
    Finds most (paths most rows viable finish depth a rest) (Leads edges Finish a rest) := by
  induction depth generalizing a rest with
  | zero => have := Bits.card_erase mem; omega
  | succ depth ih =>
  have less {left : Bits} (sub : left ⊆ rest.erase a) : left ⊆ rest := fun x h => (Bits.mem_erase.1 (sub x h)).1
  have next (b) (h : b ∈ rows.get a ∩ rest.erase a) := ih (fun z left sub => finishes z left (less sub))
    (fun a left all sub => needed a left all (less sub)) (fun x h => inside x (less (fun _ => id) x h))
    (Bits.mem_inter.1 h).2 (by have := Bits.card_erase mem; omega)
  refine .guard (fun _ => ((finishes a _ (less fun _ => id)).orElse
    (.gather fun b h => (next b h).map (·.insert (pairOf a b)))).congr fun all => ?_) fun all =>
      needed a rest all fun _ => id
  have adjacent {b} := rows.mem (u := a) (v := b) (by simpa using inside a mem)
  have left (V : Bits) : rest \ V.insert a = rest.erase a \ V := by
    ext; simp only [Bits.mem_sdiff]; grind only [Bits.mem_insert, Bits.mem_erase]
  clear ih next finishes needed less inside
  simp only [pairOf_eq, Bits.mem_inter, adjacent]
  clear adjacent
  constructor
  · rintro (done | ⟨b, step, _, ⟨z, V, m, m', path, _, _, done, rfl⟩, rfl⟩)
    · exact ⟨a, _, _, all, .vertex, by grind, by grind, done, by ext; simp⟩
    · exact ⟨z, _, _, m', path.cons (a := a) (by grind), by grind, by grind, left V ▸ done, by ext; grind⟩
  · rintro ⟨z, V, m, m', path, sub, on, done, rfl⟩
    cases path with
    | vertex => exact .inl ((show ∅ ∪ m' = m' by ext; simp).symm ▸ done)
    | @cons _ b _ V m path new =>
      have := path.ends_mem.1
      exact .inr ⟨b, by grind, _, ⟨z, V, m, m', path, by grind, by grind, left V ▸ done, rfl⟩, by ext; grind⟩

/-- A path from a vertex that is reached stays among those. -/
theorem Path.reached {rows : Rows n edges} {todo rest : Bits} (h : Path a b V m) (sub : V ⊆ rest)
    (inside : rest ⊆ .range n) (on : m ⊆ edges) (start : ¬a ∈ unreached rows.get todo (rest \ todo)) :
    ¬V.Meets (unreached rows.get todo (rest \ todo)) := by
  induction h with
  | vertex => simpa [Bits.Meets]
  | @cons a b _ V m h new ih =>
    have mem := sub a (by simp)
    have := ih (fun x h => sub x (by simp [h])) (fun x h => on x (by simp [h])) <|
      unreached_closed (u := a) (by by_cases a ∈ todo <;> simp [*]) <|
        (rows.mem (by simpa using inside a mem)).2 ⟨fun eq => new (eq ▸ h.ends_mem.1), on _ (by simp)⟩
    clear ih; generalize unreached _ _ _ = out at *; grind

theorem seed_reached {step todo rest} (mem : a ∈ todo) : ¬a ∈ unreached step todo (rest \ todo) :=
  fun h => (Bits.mem_sdiff.1 (unreached_subset a h)).2 mem

end Ramsey
