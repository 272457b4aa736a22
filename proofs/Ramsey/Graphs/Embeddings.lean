import Ramsey.Graphs.Pairs
import Ramsey.Sets.Sizes

/-!
Lists every copy of a target on the board, by placing its vertices one after another. Two vertices are *twins* if
swapping them keeps the target. Their images may be taken in rising order, so a clique or a star is met once.
-/
namespace Ramsey
variable {H G : Graph} {f g : Nat → Nat} {a b j : Nat}

def Graph.Twins (H : Graph) (a b : Nat) : Prop := ∀ x < H.order, x ≠ a → x ≠ b → (H.Adj a x ↔ H.Adj b x)

instance : Decidable (H.Twins a b) := by unfold Graph.Twins; infer_instance

private def swap (a b x : Nat) : Nat := if x = a then b else if x = b then a else x

private theorem image_swap (twins : H.Twins a b) :
    H.image (f ∘ swap a b) = H.image f := by
  have keeps {x y} (adj : H.Adj x y) : H.Adj (swap a b x) (swap a b y) := by
    have := twins x adj.1; have := twins y adj.2.1; have := adj.ne; have := @Graph.Adj.symm (G := H)
    clear twins; grind [swap]
  have twice (x) : swap a b (swap a b x) = x := by grind [swap]
  ext x
  simp only [Graph.mem_image]
  exact ⟨fun ⟨_, _, adj, eq⟩ => ⟨_, _, keeps adj, eq⟩, fun ⟨_, _, adj, eq⟩ => ⟨_, _, keeps adj, by simpa [twice]⟩⟩

/-- The lexicographically least injection with a given image has twins in rising order. -/
private theorem exists_sorted (injection : Injection H G f) : ∃ g, Injection H G g ∧ H.image g = H.image f ∧
    ∀ b < H.order, ∀ a < b, H.Twins a b → g a ≤ g b := by
  let Same g := Injection H G g ∧ H.image g = H.image f
  have least (j) : ∃ g, Same g ∧ ∀ a < j, ∀ h, Same h → (∀ x < a, h x = g x) → g a ≤ h a := by
    induction j with
    | zero => exact ⟨f, ⟨injection, rfl⟩, nofun⟩
    | succ j ih =>
      obtain ⟨g, same, below⟩ := ih
      induction value : g j using Nat.strongRecOn generalizing g with | _ _ ih
      by_cases better : ∃ h, Same h ∧ (∀ x < j, h x = g x) ∧ h j < g j
      · obtain ⟨h, same', agree, lt⟩ := better
        refine ih _ (value ▸ lt) h same' (fun a _ k sameK agreeK => ?_) rfl
        exact agree a ‹_› ▸ below a ‹_› k sameK fun x _ => (agreeK x ‹_›).trans (agree x (by omega))
      · exact ⟨g, same, Nat.forall_lt_succ_right.2
          ⟨below, fun h same' agree => Nat.le_of_not_lt fun lt => better ⟨h, same', agree, lt⟩⟩⟩
  obtain ⟨g, ⟨injective, image⟩, below⟩ := least H.order
  refine ⟨g, injective, image, fun b hb a ab twins => ?_⟩
  have inside (x) (h : x < H.order) : swap a b x < H.order := by grind [swap]
  have swapped : Injection H G (g ∘ swap a b) := fun x hx => ⟨(injective _ (inside x hx)).1, fun y hy eq => by
    have := (injective _ (inside x hx)).2 _ (inside y hy) eq
    simp only [swap] at this; clear below; grind⟩
  simpa [swap] using below a (by omega) _ ⟨swapped, (image_swap twins).trans image⟩
    fun x _ => by simp [swap, show x ≠ a by omega, show x ≠ b by omega]

/-- Extends each placing of the vertices below `j` to vertex `j`, in every way. -/
def extend (H : Graph) (n : Nat) (board : Bits) (j : Nat) (placings : List (Nat → Nat)) : List (Nat → Nat) :=
  let earlier := List.range j
  let neighbors := earlier.filter (H.Adj · j)
  let twins := earlier.filter (H.Twins · j)
  placings.flatMap fun f =>
    let fits v := twins.all (f · ≤ v) && earlier.all (f · ≠ v) && neighbors.all fun a => pair (f a) v ∈ board
    ((List.range n).filter fits).map fun v a => if a = j then v else f a

def placings (H G : Graph) : Nat → List (Nat → Nat)
  | 0 => [id]
  | j + 1 => extend H G.order (G.image id) j (placings H G j)

private theorem mem_placings : g ∈ placings H G (j + 1) ↔ ∃ f ∈ placings H G j, ∃ v < G.order,
    (∀ a < j, f a ≠ v ∧ (H.Twins a j → f a ≤ v) ∧ (H.Adj a j → pair (f a) v ∈ G.image id)) ∧
      g = fun a => if a = j then v else f a := by
  simp only [placings, extend, List.mem_flatMap, List.mem_map, List.mem_filter, List.mem_range, Bool.and_eq_true,
    List.all_eq_true, decide_eq_true_eq]
  exact ⟨fun ⟨f, mem, v, ⟨lt, h⟩, eq⟩ => ⟨f, mem, v, lt, by clear eq; grind, eq.symm⟩,
    fun ⟨f, mem, v, lt, h, eq⟩ => ⟨f, mem, v, ⟨lt, by clear eq; grind⟩, eq.symm⟩⟩

private theorem placings_sound (mem : f ∈ placings H G j) :
    ∀ b < j, f b < G.order ∧ ∀ a < b, f a ≠ f b ∧ (H.Adj a b → pair (f a) (f b) ∈ G.image id) := by
  induction j generalizing f with
  | zero => nofun
  | succ j ih =>
    obtain ⟨g, old, v, lt, fits, rfl⟩ := mem_placings.1 mem
    have := ih old
    clear ih mem; grind

def Graph.copiesIn (H G : Graph) : List Bits := if H.order ≤ G.order then (placings H G H.order).map H.image else []

theorem Injection.order_le (injection : Injection H G f) : H.order ≤ G.order := by
  have grows : ∀ j ≤ H.order, j ≤ ((Bits.range j).map f).card := fun j le => by
    induction j with
    | zero => omega
    | succ j ih =>
      refine Nat.lt_of_le_of_lt (ih (by omega)) (Bits.card_lt (e := f j) ?_ ?_ ?_) <;>
        simp [Bits.subset_iff] <;> grind [Injection]
  exact Nat.le_trans (grows _ (Nat.le_refl _))
    (Bits.card_range G.order ▸ Bits.card_le (by simp [Bits.subset_iff]; grind [Injection]))

theorem Graph.mem_copiesIn {m} : m ∈ H.copiesIn G ↔ H.Copy G m ∧ m ⊆ G.image id := by
  simp only [copiesIn, List.mem_ite_nil_right, List.mem_map]
  constructor
  · rintro ⟨_, f, mem, rfl⟩
    have sound := placings_sound mem
    refine ⟨⟨f, fun a ha => ⟨(sound a ha).1, fun b hb eq => ?_⟩, rfl⟩, fun x mem => ?_⟩
    · have := (sound a ha).2 b; have := (sound b hb).2 a; grind
    · obtain ⟨a, b, adj, rfl⟩ := mem_image.1 mem
      rcases Nat.lt_or_gt_of_ne adj.ne with lt | lt
      · exact ((sound b adj.2.1).2 a lt).2 adj
      · exact pair_comm .. ▸ ((sound a adj.1).2 b lt).2 adj.symm
  · rintro ⟨⟨f, injection, rfl⟩, inside⟩
    obtain ⟨g, injective, same, sorted⟩ := exists_sorted injection
    rw [← same] at inside ⊢
    have found : ∀ j ≤ H.order, ∃ h ∈ placings H G j, ∀ a < j, h a = g a := fun j le => by
      induction j with
      | zero => exact ⟨id, by simp [placings], nofun⟩
      | succ j ih =>
        obtain ⟨h, mem, agree⟩ := ih (by omega)
        refine ⟨_, mem_placings.2 ⟨h, mem, g j, (injective j le).1, fun a lt => ?_, rfl⟩, by clear ih; grind⟩
        rw [agree a lt]
        exact ⟨fun eq => by have := (injective a (by omega)).2 j le eq; omega, sorted j le a lt,
          fun adj => inside _ (mem_image.2 ⟨a, j, adj, rfl⟩)⟩
    obtain ⟨h, mem, agree⟩ := found _ (Nat.le_refl _)
    refine ⟨injection.order_le, h, mem, Bits.ext fun x => ?_⟩
    simp only [mem_image]
    exact exists_congr fun a => exists_congr fun b => and_congr_right fun adj => by rw [agree a adj.1, agree b adj.2.1]

end Ramsey
