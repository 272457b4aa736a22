import Ramsey.Graphs.Pairs
import Ramsey.Outcomes

/-! A graph as a list of edges, and maps of its vertices. The graphs of this game are small and sparse. -/
namespace Ramsey.Online

abbrev Edge := Nat × Nat

variable {E : List Edge} {u v n : Nat}

def Has (E : List Edge) (u v : Nat) : Prop := (u, v) ∈ E ∨ (v, u) ∈ E

theorem Has.symm (h : Has E u v) : Has E v u := Or.symm h

@[simp] theorem has_nil : ¬Has [] u v := by simp [Has]

theorem has_cons {e} : Has (e :: E) u v ↔ ((u, v) = e ∨ (v, u) = e) ∨ Has E u v := by grind [Has]

def hasEdge (u v : Nat) : List Edge → Bool
  | [] => false
  | (a, b) :: rest => u == a && v == b || v == a && u == b || hasEdge u v rest

instance : Decidable (Has E u v) := decidable_of_iff (hasEdge u v E) <| by
  induction E <;> simp [hasEdge, has_cons, Prod.ext_iff, *]

/-- One more than the highest vertex that has an edge. -/
def order : List Edge → Nat
  | [] => 0
  | (u, v) :: rest => max (max u v + 1) (order rest)

theorem Has.lt (h : Has E u v) : u < order E ∧ v < order E := by
  induction E with
  | nil => simp at h
  | cons e rest ih => cases e; grind [order, has_cons]

/-- The vertices that have an edge. -/
def vertices (E : List Edge) : List Nat := (List.range (order E)).filter fun v => E.any fun e => e.1 == v || e.2 == v

theorem mem_vertices : v ∈ vertices E ↔ ∃ w, Has E v w := by
  simp only [vertices, List.mem_filter, List.mem_range, List.any_eq_true, Bool.or_eq_true, beq_iff_eq]
  constructor
  · rintro ⟨_, ⟨a, b⟩, mem, rfl | rfl⟩
    · exact ⟨b, .inl mem⟩
    · exact ⟨a, .inr mem⟩
  · exact fun ⟨w, h⟩ => ⟨h.lt.1, h.elim (⟨_, ·, .inl rfl⟩) (⟨_, ·, .inr rfl⟩)⟩

theorem nodup_vertices : (vertices E).Nodup := List.nodup_range.filter _

/-- No edge is listed twice, in either direction. -/
def Distinct (E : List Edge) : Prop := E.Pairwise fun e e' => e ≠ e' ∧ e ≠ (e'.2, e'.1)

theorem distinct_pairs : Distinct (pairsOf n) := by
  simp only [Distinct, pairsOf, List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun v _ => List.pairwise_lt_range.imp_of_mem (by grind), List.pairwise_lt_range.imp (by grind)⟩

theorem pigeonhole {α β : Type} (R : α → β → Prop) {l : List α} {K : List β}
    (apart : l.Pairwise fun a b => ∀ y, R a y → ¬R b y) (covered : ∀ a ∈ l, ∃ y ∈ K, R a y) : l.length ≤ K.length := by
  induction apart generalizing K with
  | nil => simp
  | @cons a l first _ ih =>
    obtain ⟨y, mem, related⟩ := covered a (.head _)
    obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
    have := @ih (before ++ after) fun b mem => by
      obtain ⟨z, _, _⟩ := covered b (.tail _ mem)
      have := first b mem y related
      exact ⟨z, by grind, ‹_›⟩
    simp at this ⊢; omega

/-- `g` takes the edges of `A` to edges of `B`, and is one to one on their ends. -/
structure Embedding (A B : Nat → Nat → Prop) (g : Nat → Nat) : Prop where
  edge : ∀ {u v}, A u v → B (g u) (g v)
  injective : ∀ {u u' v v'}, A u u' → A v v' → g u = g v → u = v

theorem Embedding.trans {A B C f g} (first : Embedding A B f) (second : Embedding B C g) : Embedding A C (g ∘ f) :=
  ⟨fun h => second.edge (first.edge h),
    fun a b eq => first.injective a b (second.injective (first.edge a) (first.edge b) eq)⟩

/-- Vertices that have an edge are no more than the vertices that they can go to. -/
theorem Embedding.length_le {A B g} (embedding : Embedding A B g) {l K : List Nat} (nodup : l.Nodup)
    (into : ∀ a ∈ l, (∃ b, A a b) ∧ g a ∈ K) : l.length ≤ K.length := by
  refine pigeonhole (g · = ·) (nodup.imp_of_mem fun ha hb ne y eq eq' => ?_) fun a mem => ⟨_, (into a mem).2, rfl⟩
  obtain ⟨⟨_, a⟩, _⟩ := into _ ha
  obtain ⟨⟨_, b⟩, _⟩ := into _ hb
  exact ne (embedding.injective a b (eq.trans eq'.symm))

/-- Numbers the listed vertices from 0, and all others after them. -/
def place : List Nat → Nat → Nat
  | [], v => v
  | first :: rest, v => if v = first then 0 else place rest v + 1

theorem place_injective {l} : Function.Injective (place l) := by
  intro u v; induction l <;> grind [place]

/-- The pair that stands for `u < v`, where all vertices from `n` on are alike. -/
def clamp (n u v : Nat) : Edge := if n ≤ u then (n, n + 1) else (u, min v n)

theorem exists_clamping (n : Nat) (lt : u < v) :
    ∃ ρ : Nat → Nat, ρ.Injective ∧ (∀ x < n, ρ x = x) ∧ (ρ u, ρ v) = clamp n u v :=
  ⟨fun x => if x < n then x else if x = u then n else if x = v then (if u < n then n else n + 1) else x + n + 2,
    fun _ _ => by grind, by grind, by grind [clamp]⟩

end Ramsey.Online
