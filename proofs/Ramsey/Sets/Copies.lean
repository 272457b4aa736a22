import Ramsey.Sets.Simulation

/-! The safe sets that come from a family of forbidden sets for each color, its *copies*. -/
namespace Ramsey

/-- A function from colors, as data. -/
structure ByColor (α : Type) where
  (red blue green : α)

@[inline] def ByColor.get {α} (t : ByColor α) : Color → α | .red => t.red | .blue => t.blue | .green => t.green

@[inline] instance {α} : CoeFun (ByColor α) fun _ => Color → α := ⟨ByColor.get⟩

@[inline] def ByColor.of {α} (f : Color → α) : ByColor α := ⟨f .red, f .blue, f .green⟩

@[simp] theorem ByColor.get_of {α} (f : Color → α) : (ByColor.of f).get = f := by funext c; cases c <;> rfl

@[inline] def ByColor.union (t : ByColor Bits) : Bits := t.red ∪ t.blue ∪ t.green

@[simp, grind =] theorem ByColor.mem_union {t : ByColor Bits} {x} : x ∈ t.union ↔ ∃ c, x ∈ t c := by
  simp only [union, Bits.mem_union]
  exact ⟨fun | .inl (.inl h) => ⟨.red, h⟩ | .inl (.inr h) => ⟨.blue, h⟩ | .inr h => ⟨.green, h⟩,
    fun ⟨c, h⟩ => by cases c <;> simp_all [get]⟩

/-- A set is safe for `c` if it is within `available c`, and completes no copy with the edges `colored c`. -/
def Family.of (Copy : Color → Bits → Prop) (available colored : Color → Bits) : Family where
  Safe c S := S ⊆ available c ∧ ∀ m, Copy c m → m ⊆ colored c ∪ S → ¬m.Meets S
  mono h sub := ⟨by grind, fun m copy inside meets => h.2 m copy (by grind) (by grind)⟩

namespace Family
variable {Copy : Color → Bits → Prop} {available available' colored colored' : Color → Bits} {c : Color} {e : Nat}

theorem of_single : (of Copy available colored).Safe c (.single e) ↔
    e ∈ available c ∧ ∀ m, Copy c m → e ∈ m → ¬m ⊆ (colored c).insert e := by
  simp [of, Bits.subset_iff, Bits.Meets]; grind

theorem of_empty : (of Copy available colored).Safe c ∅ := by simp [of, Bits.subset_iff, Bits.Meets]

theorem after_of (safe : (of Copy available colored).Safe c (.single e)) : (of Copy available colored).after e c =
    of Copy (fun d => (available d).erase e) fun d => if d = c then (colored d).insert e else colored d := by
  rw [of_single] at safe
  ext d S
  by_cases same : d = c
  · subst same
    simp only [after, of, if_true]
    refine ⟨fun h => ⟨by grind, fun m copy _ _ => h.2.2 m copy (by grind) (by grind)⟩,
      fun h => ⟨by grind, by grind, fun m copy inside meets => ?_⟩⟩
    have misses := h.2 m copy (by grind)
    exact safe.2 m copy (by grind) (by grind)
  · simp only [after, of, same, if_false]
    exact ⟨fun h => ⟨by grind, h.2.2⟩, fun h => ⟨by grind, by grind, h.2⟩⟩

/-- An edge that is not safe is in no safe set. -/
theorem drop_unsafe (fewer : ∀ c, available' c ⊆ available c)
    (kept : ∀ c e, (of Copy available colored).Safe c (.single e) → e ∈ available' c) :
    of Copy available' colored = of Copy available colored := by
  ext c S
  exact ⟨fun h => ⟨fun x mem => fewer c x (h.1 x mem), h.2⟩,
    fun h => ⟨fun x mem => kept c x (Family.mono _ h (by grind)), h.2⟩⟩

/-- A colored edge matters only in a copy that can still be completed. -/
theorem drop_colored (fewer : ∀ c, colored' c ⊆ colored c)
    (kept : ∀ c m, Copy c m → m ⊆ colored c ∪ available c → m.Meets (available c) → m ∩ colored c ⊆ colored' c) :
    of Copy available colored' = of Copy available colored := by
  ext c S
  refine and_congr_right fun sub => ⟨fun h m copy inside meets => ?_, fun h m copy inside => ?_⟩
  · have := kept c m copy (by grind) (by grind)
    exact h m copy (by grind) meets
  · have := fewer c
    exact h m copy (by grind)

end Family

/-- A renaming that keeps the rules and the copies. It need not keep the board. -/
structure Renaming.Keeps (ρ : Renaming) (R : Rules) (Copy : Color → Bits → Prop) : Prop where
  used : ∀ c, ρ.color c ∈ R.colors ↔ c ∈ R.colors
  own : R.shared ∨ ∀ c, ρ.color c = c
  copies : ∀ c m, Copy (ρ.color c) (ρ.image m) ↔ Copy c m

namespace Renaming.Keeps
variable {ρ : Renaming} {R : Rules} {Copy : Color → Bits → Prop} {available available' colored colored' : Color → Bits}

theorem mayUse (h : ρ.Keeps R Copy) (p c) : R.MayUse p (ρ.color c) ↔ R.MayUse p c := by
  have := h.used c; have := h.own; grind [Rules.MayUse]

theorem safe (h : ρ.Keeps R Copy) (free : ∀ c, ρ.image (available c) = available' (ρ.color c))
    (same : ∀ c, ρ.image (colored c) = colored' (ρ.color c)) (c S) :
    (Family.of Copy available' colored').Safe (ρ.color c) (ρ.image S) ↔
      (Family.of Copy available colored).Safe c S := by
  have union : ρ.image (colored c) ∪ ρ.image S = ρ.image (colored c ∪ S) := (ρ.image_eq (by simp)).symm
  have meets (m) : (ρ.image m).Meets (ρ.image S) ↔ m.Meets S :=
    ⟨fun ⟨x, h⟩ => ⟨ρ.edgeBack x, by simpa [mem_image] using h⟩, fun ⟨x, h⟩ => ⟨ρ.edge x, by simpa using h⟩⟩
  simp only [Family.of, ← free, ← same, union, image_subset]
  refine and_congr_right fun _ => ⟨fun all m => by simpa [h.copies, meets] using all (ρ.image m), fun all m => ?_⟩
  rw [← show ρ.image (ρ.symm.image m) = m from ρ.image_eq fun _ => ρ.symm.mem_image]
  simpa [h.copies, meets] using all _

end Renaming.Keeps
end Ramsey
