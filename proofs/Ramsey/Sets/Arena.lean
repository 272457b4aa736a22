import Ramsey.Sets.Copies

/-! The checker's data for a game and a coloring, and the node that they stand for. -/
namespace Ramsey

structure Arena where
  rules : Rules
  board : Bits
  Copy : Color → Bits → Prop
  copies : ByColor (List Bits)
  mem_copies : ∀ {c m}, m ∈ copies c ↔ Copy c m ∧ m ⊆ board
  /-- The copies that hold each edge. -/
  through : Table fun e => ByColor.of fun c => (copies c).filter (e ∈ ·)

/-- The edges that have each color. -/
structure Colored (A : Arena) where
  edges : ByColor Bits
  onBoard : ∀ c, edges c ⊆ A.board

namespace Colored
variable {A : Arena} (x : Colored A) {e : Nat} {c : Color} {turn : Turn}

@[inline] def free : Bits := A.board \ x.edges.union

@[inline] def available (c : Color) : Bits := if c ∈ A.rules.colors then x.free else ∅

def family : Family := .of A.Copy x.available x.edges

def node (turn : Turn) : Node := ⟨x.free, x.family, turn⟩

theorem mem_free : e ∈ x.free ↔ e ∈ A.board ∧ ∀ c, ¬e ∈ x.edges c := by simp [free]

theorem mem_available : e ∈ x.available c ↔ c ∈ A.rules.colors ∧ e ∈ x.free := by grind [available]

theorem listed {m S} (copy : A.Copy c m) (inside : m ⊆ x.edges c ∪ S) (free : S ⊆ x.free) : m ∈ A.copies c := by
  have := x.onBoard c
  exact A.mem_copies.2 ⟨copy, by grind [mem_free]⟩

def anyInside (all : Bits) : List Bits → Bool
  | [] => false
  | m :: rest => m ⊆ all || anyInside all rest

theorem anyInside_iff {all copies} : anyInside all copies ↔ ∃ m ∈ copies, m ⊆ all := by
  induction copies <;> simp [anyInside, *]

/-- Whether `e` is in a copy that is otherwise within `edges`. -/
@[inline] def _root_.Ramsey.Arena.completes (A : Arena) (edges : Bits) (e : Nat) (c : Color) : Bool :=
  anyInside (edges.insert e) (A.through.get e c)

theorem _root_.Ramsey.Arena.completes_iff {edges} :
    A.completes edges e c ↔ ∃ m ∈ A.copies c, e ∈ m ∧ m ⊆ edges.insert e := by
  simp [Arena.completes, anyInside_iff, and_assoc]

theorem safe_iff : x.family.Safe c (.single e) ↔ e ∈ x.available c ∧ ¬A.completes (x.edges c) e c := by
  rw [family, Family.of_single, Arena.completes_iff]
  refine and_congr_right fun free => ⟨fun h ⟨m, listed, mem, inside⟩ => h m (A.mem_copies.1 listed).1 mem inside,
    fun h m copy mem inside => h ⟨m, x.listed copy inside (by grind [mem_available]), mem, inside⟩⟩

/-- The edges that are safe for a color. -/
def safe (c : Color) : Bits := let own := x.edges c; (x.available c).filter fun e => !A.completes own e c

theorem mem_safe : e ∈ x.safe c ↔ x.family.Safe c (.single e) := by simp [safe, safe_iff]

theorem safe_subset : x.safe c ⊆ x.free := by grind [safe, mem_available]

theorem family_eq : x.family = .of A.Copy x.safe x.edges :=
  (Family.drop_unsafe (by grind [safe]) fun _ _ => x.mem_safe.2).symm

@[inline] def paint (e : Nat) (c : Color) (free : e ∈ x.free) : Colored A where
  edges := .of fun d => if d = c then (x.edges d).insert e else x.edges d
  onBoard d := by have := x.onBoard d; simp only [ByColor.get_of]; grind [mem_free]

theorem free_paint {free} : (x.paint e c free).free = x.free.erase e := by
  ext y; simp only [mem_free, Bits.mem_erase, paint, ByColor.get_of]
  exact ⟨fun h => ⟨⟨h.1, fun d => by have := h.2 d; grind⟩, by have := h.2 c; grind⟩, by grind⟩

theorem family_paint {free} (safe : x.family.Safe c (.single e)) : (x.paint e c free).family = x.family.after e c := by
  rw [family, family, Family.after_of safe]
  congr 1
  · funext d; ext y; simp only [mem_available, free_paint]; grind [mem_available]
  · simp [paint]

theorem node_paint {free} (safe : x.family.Safe c (.single e)) :
    (x.paint e c free).node (A.rules.afterEdge turn) = (x.node turn).play A.rules e c := by
  simp [node, Node.play, free_paint, x.family_paint safe]

end Colored
end Ramsey
