import Ramsey.Sets.Sizes

/-! The search for copies of a target that are too many to list in advance. -/
namespace Ramsey
variable {most : Nat} {P Q : Bits → Prop} {found : List Bits}

/-- A search stops at this many. With 0 it never does. -/
abbrev Enough (most : Nat) (found : List Bits) : Prop := 0 < most ∧ most ≤ found.length

/-- The list has only sets with the property, and has all of them unless it is long enough. -/
structure Finds (most : Nat) (found : List Bits) (P : Bits → Prop) : Prop where
  sound : ∀ m ∈ found, P m
  complete : ¬Enough most found → ∀ m, P m → m ∈ found

@[inline] def orElse (most : Nat) (found : List Bits) (more : Unit → List Bits) : List Bits :=
  if Enough most found then found else more () ++ found

@[inline] def gather (most : Nat) (choices : Bits) (find : Nat → List Bits) : List Bits :=
  choices.fold (fun found v => orElse most found fun _ => find v) []

namespace Finds

theorem mem_iff (h : Finds 0 found P) {m} : m ∈ found ↔ P m := ⟨h.sound m, h.complete (Nat.lt_irrefl 0 ·.1) m⟩

theorem exists_iff (h : Finds 1 found P) : !found.isEmpty ↔ ∃ m, P m := by
  cases found with
  | nil => simpa using fun m holds => nomatch h.complete (by simp [Enough]) m holds
  | cons m _ => simpa using ⟨m, h.sound m (.head _)⟩

theorem exact (same : ∀ m, m ∈ found ↔ P m) : Finds most found P := ⟨fun m => (same m).1, fun _ m => (same m).2⟩

theorem congr (h : Finds most found P) (same : ∀ m, P m ↔ Q m) : Finds most found Q :=
  ⟨fun m mem => (same m).1 (h.sound m mem), fun few m holds => h.complete few m ((same m).2 holds)⟩

theorem map (h : Finds most found P) (f : Bits → Bits) : Finds most (found.map f) fun m => ∃ k, P k ∧ m = f k :=
  ⟨List.forall_mem_map.2 fun k mem => ⟨k, h.sound k mem, rfl⟩,
    fun few _ ⟨k, holds, eq⟩ => eq ▸ List.mem_map_of_mem (h.complete (by simpa [Enough] using few) k holds)⟩

/-- A test that every set with the property would pass may cut the search short. -/
theorem guard {C : Prop} [Decidable C] (h : C → Finds most found P) (needed : ∀ m, P m → C) :
    Finds most (if C then found else []) P := by
  split
  · exact h ‹_›
  · exact ⟨nofun, fun _ m holds => absurd (needed m holds) ‹_›⟩

theorem orElse {more} (h : Finds most found P) (next : Finds most (more ()) Q) :
    Finds most (orElse most found more) fun m => P m ∨ Q m := by
  unfold Ramsey.orElse; split
  · exact ⟨fun m mem => .inl (h.sound m mem), (absurd ‹_› ·)⟩
  refine ⟨fun m mem => (List.mem_append.1 mem).symm.imp (h.sound m) (next.sound m), fun few m holds => ?_⟩
  exact List.mem_append.2 (holds.symm.imp (next.complete (by simp [Enough] at few ⊢; omega) m) (h.complete ‹_› m))

theorem gather {choices : Bits} {find} {P : Nat → Bits → Prop} (each : ∀ v, v ∈ choices → Finds most (find v) (P v)) :
    Finds most (gather most choices find) fun m => ∃ v, v ∈ choices ∧ P v m := by
  refine (Bits.fold_induction (fun rest found => rest ⊆ choices ∧ Finds most found fun m => ∃ v,
    v ∈ choices \ rest ∧ P v m)
    ⟨fun _ => id, .exact (by simp)⟩ fun rest found v mem ⟨sub, h⟩ => ?_).2.congr (by simp)
  refine ⟨fun x h => sub x (Bits.mem_erase.1 h).1, (h.orElse (each v (sub v mem))).congr fun m => ?_⟩
  clear each h; grind

end Finds

/-- `m` is a copy that holds `e`, and is otherwise within `edges`. -/
def Through (Copy : Bits → Prop) (edges : Bits) (e : Nat) (m : Bits) : Prop := Copy m ∧ e ∈ m ∧ m ⊆ edges.insert e

/-- Finds the copies of one shape by their structure. -/
structure Finder (board : Bits) where
  Copy : Bits → Prop
  find : (most : Nat) → (edges : Bits) → (e : Nat) → List Bits
  finds : ∀ {most edges e}, edges.insert e ⊆ board → Finds most (find most edges e) (Through Copy edges e)
  completes : (edges : Bits) → (e : Nat) → Bool
  completes_iff : ∀ {edges e}, edges.insert e ⊆ board → (completes edges e ↔ ∃ m, Through Copy edges e m)

def Finder.of {board : Bits} (Copy : Bits → Prop) (find : Nat → Bits → Nat → List Bits)
    (finds : ∀ {most edges e}, edges.insert e ⊆ board → Finds most (find most edges e) (Through Copy edges e)) :
    Finder board :=
  ⟨Copy, find, finds, fun edges e => !(find 1 edges e).isEmpty, fun on => (finds on).exists_iff⟩

private def dropRepeats (kept : List Bits) (m : Bits) : List Bits := if kept.head? = some m then kept else m :: kept

def distinct (copies : List Bits) : List Bits := (copies.mergeSort (·.toNat ≤ ·.toNat)).foldl dropRepeats []

theorem mem_distinct (copies m) : m ∈ distinct copies ↔ m ∈ copies := by
  suffices ∀ (l : List Bits) kept, m ∈ l.foldl dropRepeats kept ↔ m ∈ kept ∨ m ∈ l by simp [distinct, this]
  intro l
  induction l <;> grind [dropRepeats, List.mem_of_head?]

end Ramsey
