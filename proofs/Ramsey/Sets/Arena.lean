import Ramsey.Sets.Copies
import Ramsey.Sets.Finder

/-! The checker's data for a game and a coloring, and the node that they stand for. -/
namespace Ramsey

structure Arena where
  rules : Rules
  board : Bits
  Copy : Color → Bits → Prop
  nonempty : ∀ {c}, ¬Copy c ∅
  /-- The copies on the board that are listed once for all. -/
  copies : ByColor (List Bits)
  /-- These find the others. -/
  finders : ByColor (List (Finder board))
  mem_copies : ∀ {c m}, Copy c m ∧ m ⊆ board ↔ m ∈ copies c ∨ m ≠ ∅ ∧ m ⊆ board ∧ ∃ finder ∈ finders c, finder.Copy m
  /-- The listed copies that hold each edge. -/
  through : Table fun e => ByColor.of fun c => (copies c).filter (e ∈ ·)

def anyInside (all : Bits) : List Bits → Bool
  | [] => false
  | m :: rest => m ⊆ all || anyInside all rest

theorem anyInside_iff {all copies} : anyInside all copies ↔ ∃ m ∈ copies, m ⊆ all := by
  induction copies <;> simp [anyInside, *]

namespace Arena
variable (A : Arena) {edges among m : Bits} {e : Nat} {c : Color}

/-- `m` is a copy on the board. -/
def Has (c : Color) (m : Bits) : Prop := A.Copy c m ∧ m ⊆ A.board

/-- Whether all the color's copies are listed. -/
@[inline] def isListed (c : Color) : Bool := (A.finders c).isEmpty

theorem mem_listed (listed : A.isListed c) : m ∈ A.copies c ↔ A.Has c m := by
  simp [Has, A.mem_copies, List.isEmpty_iff.1 listed]

private theorem has_through : A.Has c m ∧ e ∈ m ∧ m ⊆ edges.insert e ↔
    m ∈ A.copies c ∧ e ∈ m ∧ m ⊆ edges.insert e ∨
      e ∈ A.board ∧ ∃ finder ∈ A.finders c, Through finder.Copy (edges ∩ A.board) e m := by
  rw [Has, A.mem_copies, or_and_right, Bits.ne_empty]
  refine or_congr_right ⟨fun ⟨⟨_, _, finder, mem, copy⟩, _⟩ => ⟨by grind, finder, mem, copy, by grind⟩,
    fun ⟨_, finder, mem, copy, _⟩ => ⟨⟨⟨e, by grind⟩, by grind, finder, mem, copy⟩, by grind⟩⟩

private theorem onBoard (mem : e ∈ A.board) : (edges ∩ A.board).insert e ⊆ A.board := by grind

def findsAny (edges : Bits) (e : Nat) (c : Color) : Bool :=
  e ∈ A.board && (A.finders c).any (·.completes (edges ∩ A.board) e)

/-- Whether `e` is in a copy that is otherwise within `edges`. -/
@[inline] def completes (edges : Bits) (e : Nat) (c : Color) : Bool :=
  anyInside (edges.insert e) (A.through.get e c) || !A.isListed c && A.findsAny edges e c

theorem completes_iff {A : Arena} : A.completes edges e c ↔ ∃ m, A.Has c m ∧ e ∈ m ∧ m ⊆ edges.insert e := by
  simp only [completes, findsAny, A.has_through, exists_or, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true,
    decide_eq_true_eq]
  refine or_congr (by simp [anyInside_iff, and_assoc]) ⟨fun ⟨_, on, finder, mem, h⟩ => ?_,
    fun ⟨m, on, finder, mem, h⟩ => ?_⟩
  · exact ((finder.completes_iff (A.onBoard on)).1 h).imp fun _ h => ⟨on, finder, mem, h⟩
  · exact ⟨by simpa [isListed] using List.ne_nil_of_mem mem, on, finder, mem,
      (finder.completes_iff (A.onBoard on)).2 ⟨m, h⟩⟩

/-- Those copies, maybe with repeats. -/
def completed (edges : Bits) (e : Nat) (c : Color) : List Bits :=
  let all := edges.insert e
  (A.through.get e c).filter (· ⊆ all) ++
    if e ∈ A.board then (A.finders c).flatMap (·.find 0 (edges ∩ A.board) e) else []

theorem mem_completed : m ∈ A.completed edges e c ↔ A.Has c m ∧ e ∈ m ∧ m ⊆ edges.insert e := by
  simp only [completed, A.has_through, List.mem_append, List.mem_ite_nil_right, List.mem_flatMap]
  exact or_congr (by simp [and_comm (a := e ∈ m)]) (and_congr_right fun on => exists_congr fun finder =>
    and_congr_right fun _ => (finder.finds (A.onBoard on)).mem_iff)

/-- The copies within `edges` that hold an edge of `among`. Each is sought at the first of those. -/
def within (c : Color) (edges among : Bits) : List Bits :=
  if A.isListed c then (A.copies c).filter fun m => m ⊆ edges && m.Meets among
  else distinct ((among ∩ edges).fold
    (fun (rest, found) e => (rest.erase e, A.completed rest e c ++ found)) (edges, [])).2

theorem mem_within : m ∈ A.within c edges among ↔ A.Has c m ∧ m ⊆ edges ∧ m.Meets among := by
  unfold within; split
  · simp [A.mem_listed ‹_›]
  rw [mem_distinct]
  refine (Bits.fold_induction (fun todo (s : Bits × List Bits) => todo ⊆ among ∩ edges ∧ s.1 = edges \ (among \ todo) ∧
    (m ∈ s.2 ↔ A.Has c m ∧ m ⊆ edges ∧ m.Meets (among \ todo))) ?_ ?_).2.2.trans (by simp [Bits.Meets])
  · exact ⟨fun _ => id, by ext; grind, by grind⟩
  · rintro todo ⟨_, found⟩ e mem ⟨sub, rfl, ih⟩
    refine ⟨by clear ih; grind, by clear ih; ext; grind, ?_⟩
    simp only [List.mem_append, mem_completed, ih, ← and_or_left]
    clear ih
    exact and_congr_right fun _ => by by_cases m.Meets (among \ todo) <;> grind

/-- All the copies within `edges`. -/
def allWithin (c : Color) (edges : Bits) : List Bits := A.within c edges edges

theorem mem_allWithin : m ∈ A.allWithin c edges ↔ A.Has c m ∧ m ⊆ edges :=
  A.mem_within.trans <| and_congr_right fun has => and_iff_left_of_imp fun sub =>
    (Bits.ne_empty.1 fun eq : m = ∅ => A.nonempty (eq ▸ has.1)).imp fun e mem => ⟨mem, sub e mem⟩

/-- Whether the finders meet fewer than `most` copies there. It takes no longer than to meet that many. -/
def findsFew (c : Color) (edges among : Bits) (most : Nat) : Bool :=
  let count (state : Bits × Nat) e := (state.1.erase e,
    (A.finders c).foldl (fun left finder => if left = 0 then 0 else left - (finder.find left state.1 e).length) state.2)
  A.isListed c || 0 < ((among ∩ edges).fold count (edges, most)).2

end Arena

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

theorem listed {m S} (copy : A.Copy c m) (inside : m ⊆ x.edges c ∪ S) (free : S ⊆ x.free) : A.Has c m := by
  have := x.onBoard c
  exact ⟨copy, by grind [mem_free]⟩

theorem safe_iff : x.family.Safe c (.single e) ↔ e ∈ x.available c ∧ ¬A.completes (x.edges c) e c := by
  rw [family, Family.of_single, Arena.completes_iff]
  refine and_congr_right fun free => ⟨fun h ⟨m, listed, mem, inside⟩ => h m listed.1 mem inside,
    fun h m copy mem inside => h ⟨m, x.listed copy inside (by grind [mem_available]), mem, inside⟩⟩

/-- The edges that are safe for a color. -/
def safe (c : Color) : Bits := let own := x.edges c; (x.available c).filter fun e => !A.completes own e c

theorem mem_safe : e ∈ x.safe c ↔ x.family.Safe c (.single e) := by simp [safe, safe_iff]

/-- Whether the color on all of `S` completes no target. -/
def isSafeSet (c : Color) (S : Bits) : Bool :=
  let all := x.edges c ∪ S
  S ⊆ x.available c && if A.isListed c then (A.copies c).all fun m => !(m ⊆ all) || !m.Meets S
    else !S.any (A.completes all · c)

theorem isSafeSet_iff {x : Colored A} {S} : x.isSafeSet c S ↔ x.family.Safe c S := by
  simp only [isSafeSet, Bool.and_eq_true, decide_eq_true_eq]
  refine and_congr_right fun sub => Iff.trans (b := ∀ m, A.Has c m → m ⊆ x.edges c ∪ S → ¬m.Meets S) ?_
    ⟨fun h m copy inside => h m (x.listed copy inside fun e mem => (x.mem_available.1 (sub e mem)).2) inside,
      fun h m has => h m has.1⟩
  split
  · simp [A.mem_listed ‹_›, ← Decidable.imp_iff_not_or]
  have same {e} (mem : e ∈ S) : (x.edges c ∪ S).insert e = x.edges c ∪ S := by clear sub; ext; grind
  rw [Bool.not_eq_true', Bool.eq_false_iff, ne_eq, Bits.any_iff]
  simp only [Arena.completes_iff]
  exact ⟨fun h m has inside ⟨e, holds, mem⟩ => h ⟨e, mem, m, has, holds, (same mem).symm ▸ inside⟩,
    fun h ⟨e, mem, m, has, holds, inside⟩ => h m has (same mem ▸ inside) ⟨e, holds, mem⟩⟩

/-- Under the ending `stuck`, whether the mover has no move. -/
def isStuck (turn : Turn) : Bool :=
  A.rules.ending = .stuck && turn.taken < A.rules.least turn.mover &&
    A.rules.colors.all fun c => !A.rules.MayUse turn.mover c || !x.free.any (!A.completes (x.edges c) · c)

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
