import Ramsey.Online.Edges
import Ramsey.Online.Rules

/-! How near a graph is to a copy of a target. The need and the reach of the format are both instances. -/
namespace Ramsey.Online

/-- Some copy of the target has the edges `S`, and at most `j` edges that are not in `E`. -/
def Near (T : List Member) (E S : List Edge) (j : Nat) : Prop :=
  ∃ H f lacking, IsCopy T H f ∧ List.length lacking ≤ j ∧
    (∀ a b, H.Adj a b → Has lacking (f a) (f b) ∨ Has E (f a) (f b)) ∧
    ∀ e ∈ S, ∃ a b, H.Adj a b ∧ (f a, f b) = e

variable {T : List Member} {E E' S S' : List Edge} {j j' u v : Nat} {e : Edge}

theorem near_zero : Near T E [] 0 ↔ ∃ H f, IsCopy T H f ∧ ∀ a b, H.Adj a b → Has E (f a) (f b) :=
  ⟨fun ⟨H, f, lacking, copy, _, edges, _⟩ => ⟨H, f, copy, by simp_all⟩,
    fun ⟨H, f, copy, edges⟩ => ⟨H, f, [], copy, by simp, by simpa, by simp⟩⟩

namespace Near

theorem map {ρ : Nat → Nat} (near : Near T E S j) (injective : ρ.Injective)
    (more : ∀ e ∈ E, Has E' (ρ e.1) (ρ e.2)) (fewer : ∀ e' ∈ S', ∃ e ∈ S, Has [e'] (ρ e.1) (ρ e.2)) :
    Near T E' S' j := by
  obtain ⟨H, f, lacking, copy, few, edges, through⟩ := near
  refine ⟨H, ρ ∘ f, lacking.map fun e => (ρ e.1, ρ e.2), ⟨copy.1, fun a ha b hb eq => copy.2 a ha b hb (injective eq)⟩,
    by simpa, fun a b adj => (edges a b adj).imp ?_ ?_, fun e' mem => ?_⟩
  · exact Or.imp (List.mem_map.2 ⟨_, ·, rfl⟩) (List.mem_map.2 ⟨_, ·, rfl⟩)
  · exact fun h => h.elim (more _) (more _ · |>.symm)
  · obtain ⟨e, mem, same⟩ := fewer e' mem
    obtain ⟨a, b, adj, rfl⟩ := through e mem
    exact same.elim (⟨a, b, adj, List.mem_singleton.1 ·⟩) (⟨b, a, adj.symm, List.mem_singleton.1 ·⟩)

theorem mono (near : Near T E S j) (more : E ⊆ E') (fewer : S' ⊆ S) : Near T E' S' j :=
  near.map (ρ := id) (fun _ _ => id) (fun _ h => .inl (more h)) fun e h => ⟨e, fewer h, .inl (.head _)⟩

theorem later (near : Near T E S j) (le : j ≤ j') : Near T E S j' :=
  let ⟨H, f, lacking, copy, few, rest⟩ := near
  ⟨H, f, lacking, copy, Nat.le_trans few le, rest⟩

theorem swap (near : Near T E ((u, v) :: S) j) : Near T E ((v, u) :: S) j :=
  near.map (ρ := id) (fun _ _ => id) (fun _ => .inl) fun e mem =>
    (List.mem_cons.1 mem).elim (fun eq => ⟨_, .head _, by simp [Has, eq]⟩) fun h => ⟨e, .tail _ h, .inl (.head _)⟩

theorem ne (near : Near T E ((u, v) :: S) j) : u ≠ v := by
  obtain ⟨H, f, _, copy, _, _, through⟩ := near
  obtain ⟨a, b, adj, ⟨⟩⟩ := through _ (.head _)
  exact fun eq => adj.ne (copy.2 a adj.1 b adj.2.1 eq)

/-- An edge saves at most one. -/
theorem without (near : Near T (E' ++ E) S j) : Near T E S (j + E'.length) :=
  let ⟨H, f, lacking, copy, few, edges, through⟩ := near
  ⟨H, f, lacking ++ E', copy, by simpa, fun a b adj => by have := edges a b adj; clear edges through; grind [Has],
    through⟩

/-- Only the edges that the copy uses matter. -/
theorem used (near : Near T E S j) :
    ∃ part : List Edge, (∀ e ∈ part, e ∈ E) ∧ Near T part (S ++ part) j := by
  classical
  obtain ⟨H, f, lacking, copy, few, edges, through⟩ := near
  refine ⟨E.filter fun e => ∃ a b, H.Adj a b ∧ (f a, f b) = e, by simp +contextual, H, f, lacking, copy, few,
    fun a b adj => (edges a b adj).imp_right (Or.imp ?_ ?_), fun e mem => ?_⟩
  · exact fun h => List.mem_filter.2 ⟨h, decide_eq_true ⟨a, b, adj, rfl⟩⟩
  · exact fun h => List.mem_filter.2 ⟨h, decide_eq_true ⟨b, a, adj.symm, rfl⟩⟩
  · exact (List.mem_append.1 mem).elim (through e) fun h => of_decide_eq_true (List.mem_filter.1 h).2

theorem restrict (near : Near T E [] j) (kept : ∀ e ∈ E, Near T E [e] j → Has E' e.1 e.2) : Near T E' [] j := by
  obtain ⟨part, sub, near⟩ := near.used
  exact near.map (ρ := id) (fun _ _ => id) (fun e mem => kept e (sub e mem) (near.mono sub (by simpa))) (by simp)

/-- A copy uses an edge, or does without it. -/
theorem cases (near : Near T (e :: E) S j) : Near T (e :: E) (e :: S) j ∨ Near T E S j := by
  obtain ⟨part, sub, near⟩ := near.used
  by_cases mem : e ∈ part
  · exact .inl (near.mono sub (by simp [mem]))
  · exact .inr (near.mono (fun x h => by have := sub x h; grind) (by simp))

theorem all_or_fewer (near : Near T E S j) : Near T E (S ++ E) j ∨ ∃ e ∈ E, Near T (E.erase e) S j := by
  obtain ⟨part, sub, near⟩ := near.used
  by_cases all : ∀ e ∈ E, e ∈ part
  · exact .inl (near.mono sub fun x h => by grind)
  · obtain ⟨e, mem, out⟩ : ∃ e, e ∈ E ∧ ¬e ∈ part := by grind
    exact .inr ⟨e, mem, near.mono (fun x h => (List.mem_erase_of_ne (by grind)).2 (sub x h)) (by simp)⟩

end Near

/-- The graph has at least `n` edges. -/
def HasEdges (H : Graph) (n : Nat) : Prop := ∃ l : List Edge, n ≤ l.length ∧ Distinct l ∧ ∀ e ∈ l, H.Adj e.1 e.2

/-- The edges that a copy is said to have embed in its graph, whose edges all are in `E` or lacking. -/
theorem Near.around (near : Near T E S j) :
    ∃ m ∈ T, ∃ H g, m.Includes H ∧ Embedding (Has S) H.Adj g ∧ ∀ n, HasEdges H n → n ≤ j + E.length := by
  obtain ⟨H, f, lacking, ⟨⟨m, mem, includes⟩, injective⟩, few, edges, through⟩ := near
  have inverse (x) : ∃ a, ∀ b < H.order, f b = x → a = b := by
    by_cases h : ∃ a, a < H.order ∧ f a = x
    · exact h.imp fun a h b lt eq => injective a h.1 b lt (h.2.trans eq.symm)
    · exact ⟨0, fun b lt eq => absurd ⟨b, lt, eq⟩ h⟩
  obtain ⟨g, undo⟩ := Classical.axiomOfChoice inverse
  have back {u v} (h : Has S u v) : H.Adj (g u) (g v) ∧ f (g u) = u := by
    rcases h with h | h <;> obtain ⟨a, b, adj, ⟨⟩⟩ := through _ h <;>
      rw [undo _ a adj.1 rfl, undo _ b adj.2.1 rfl]
    · exact ⟨adj, rfl⟩
    · exact ⟨adj.symm, rfl⟩
  refine ⟨m, mem, H, g, includes, ⟨(back · |>.1), fun a b eq => by rw [← (back a).2, eq, (back b).2]⟩, ?_⟩
  rintro n ⟨l, many, distinct, adj⟩
  have : l.length ≤ (lacking ++ E).length := by
    refine pigeonhole (fun e y => y = (f e.1, f e.2) ∨ y = (f e.2, f e.1)) (distinct.imp_of_mem ?_) fun e mem => ?_
    · rintro ⟨a, b⟩ ⟨c, d⟩ first second ne y
      have ⟨ha, hb, _⟩ := adj _ first; have ⟨hc, hd, _⟩ := adj _ second
      have := injective a ha c hc; have := injective a ha d hd
      have := injective b hb c hc; have := injective b hb d hd
      clear injective edges through inverse undo back adj; grind
    · have has : Has (lacking ++ E) (f e.1) (f e.2) := (edges _ _ (adj e mem)).elim
        (.imp (List.mem_append_left _) (List.mem_append_left _))
        (.imp (List.mem_append_right _) (List.mem_append_right _))
      exact has.elim (⟨_, ·, .inl rfl⟩) (⟨_, ·, .inr rfl⟩)
  simp at this; omega

end Ramsey.Online
