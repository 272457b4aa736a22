import Ramsey.Sets.Copies

/-!
A set of numbers in two halves. Up to K16 each half of a set of edges is a machine word, where `Bits` would be a big
integer and allocate in every operation. On larger boards the high half grows, and all stays true.
-/
namespace Ramsey

/-- The members below 63, and the others less 63. -/
structure Wide where
  (low high : Bits)
  fits : ∀ x, x ∈ low → x < 63

namespace Wide
variable {a b : Wide} {s : Bits} {e x : Nat}

def bits (a : Wide) : Bits := if a.high = ∅ then a.low else a.low ∪ ⟨a.high.toNat <<< 63⟩

def of (s : Bits) : Wide := ⟨s ∩ .range 63, ⟨s.toNat >>> 63⟩, by simp⟩

theorem mem_bits : x ∈ a.bits ↔ x ∈ a.low ∨ 63 ≤ x ∧ x - 63 ∈ a.high := by
  have : x ∈ (⟨a.high.toNat <<< 63⟩ : Bits) ↔ 63 ≤ x ∧ x - 63 ∈ a.high := by
    show Nat.testBit _ _ ↔ _ ∧ Nat.testBit _ _; simp
  unfold bits; split
  next empty => simp [empty]
  next => rw [Bits.mem_union, this]

private theorem mem_halves (a : Wide) (x) : (x ∈ a.low ↔ x < 63 ∧ x ∈ a.bits) ∧ (x ∈ a.high ↔ x + 63 ∈ a.bits) := by
  have := a.fits x; have := a.fits (x + 63); simp only [mem_bits, Nat.add_sub_cancel]; grind

@[simp] theorem bits_of : (of s).bits = s := by
  ext x
  have : x - 63 ∈ (of s).high ↔ 63 + (x - 63) ∈ s := by show Nat.testBit _ _ ↔ Nat.testBit _ _; simp [of]
  rw [mem_bits, this, of]; grind

theorem bits_inj : a.bits = b.bits ↔ a.low = b.low ∧ a.high = b.high :=
  ⟨fun h => by constructor <;> ext x <;> simp [a.mem_halves, b.mem_halves, h], fun h => by simp [bits, h]⟩

@[simp] theorem of_bits : of a.bits = a := by
  have := bits_inj.1 (bits_of (s := a.bits))
  generalize of a.bits = b at this
  cases a; cases b; simpa using this

@[inline] instance : EmptyCollection Wide := ⟨∅, ∅, by simp⟩
@[inline] instance : Union Wide :=
  ⟨fun a b => ⟨a.low ∪ b.low, a.high ∪ b.high, fun x h => (Bits.mem_union.1 h).elim (a.fits x) (b.fits x)⟩⟩
@[inline] instance : Inter Wide :=
  ⟨fun a b => ⟨a.low ∩ b.low, a.high ∩ b.high, fun x h => a.fits x (Bits.mem_inter.1 h).1⟩⟩
@[inline] instance : SDiff Wide :=
  ⟨fun a b => ⟨a.low \ b.low, a.high \ b.high, fun x h => a.fits x (Bits.mem_sdiff.1 h).1⟩⟩

@[inline] def single (e : Nat) : Wide :=
  ⟨if e < 63 then .single e else ∅, if e < 63 then ∅ else .single (e - 63), by grind⟩

@[simp] theorem bits_empty : (∅ : Wide).bits = ∅ := rfl

@[simp] theorem bits_union : (a ∪ b).bits = a.bits ∪ b.bits := by
  ext x; simp only [Bits.mem_union, mem_bits]; show x ∈ a.low ∪ b.low ∨ _ ∧ _ ∈ a.high ∪ b.high ↔ _; grind

@[simp] theorem bits_inter : (a ∩ b).bits = a.bits ∩ b.bits := by
  ext x; have := a.fits x; have := b.fits x
  simp only [Bits.mem_inter, mem_bits]; show x ∈ a.low ∩ b.low ∨ _ ∧ _ ∈ a.high ∩ b.high ↔ _; grind

@[simp] theorem bits_sdiff : (a \ b).bits = a.bits \ b.bits := by
  ext x; have := a.fits x; have := b.fits x
  simp only [Bits.mem_sdiff, mem_bits]; show x ∈ a.low \ b.low ∨ _ ∧ _ ∈ a.high \ b.high ↔ _; grind

@[simp] theorem bits_single : (single e).bits = .single e := by ext x; simp only [mem_bits, single]; grind

@[inline] def same (a b : Wide) : Bool := a.low = b.low && a.high = b.high

@[inline] def isIn (a b : Wide) : Bool := (a ∩ b).same a

@[inline] def meets (a b : Wide) : Bool := !(a ∩ b).same ∅

@[inline] def has (a : Wide) (e : Nat) : Bool := if e < 63 then e ∈ a.low else e - 63 ∈ a.high

@[simp] theorem same_iff : a.same b ↔ a.bits = b.bits := by simp [same, bits_inj]

@[simp] theorem isIn_iff : a.isIn b ↔ a.bits ⊆ b.bits := by simp [isIn, Bits.ext_iff, Bits.subset_iff]

@[simp] theorem meets_iff : a.meets b ↔ a.bits.Meets b.bits := by
  rw [meets, Bool.not_eq_true', Bool.eq_false_iff, ne_eq, same_iff]; simp [Bits.eq_empty, Bits.Meets]

@[simp] theorem has_iff : a.has e ↔ e ∈ a.bits := by have := a.fits e; simp only [has, mem_bits]; grind

/-- `a ∩ b`, with no allocation where that is all of `a`, as it is for a color that is not in use. -/
@[inline] def keep (a b : Wide) : Wide := if a.isIn b then a else a ∩ b

/-- `a \ b`, likewise. -/
@[inline] def drop (a b : Wide) : Wide := if a.meets b then a \ b else a

@[simp] theorem bits_keep : (a.keep b).bits = a.bits ∩ b.bits := by
  simp only [keep, isIn_iff, apply_ite bits, bits_inter]; ext; grind

@[simp] theorem bits_drop : (a.drop b).bits = a.bits \ b.bits := by
  simp only [drop, meets_iff, apply_ite bits, bits_sdiff]; ext; grind

@[inline] def first (a : Wide) : Nat := if a.low = ∅ then a.high.first + 63 else a.low.first

/-- Whether there is just one member. -/
@[inline] def isSingle (a : Wide) : Bool := a.same (single a.first)

theorem isSingle_iff : a.isSingle ∧ x ∈ a.bits ↔ a.bits = .single x := by
  rw [isSingle, same_iff, bits_single]
  refine ⟨fun h => Bits.mem_single.1 (h.1 ▸ h.2) ▸ h.1, fun h => ?_⟩
  have mem : x ∈ a.bits := by simp [h]
  have : a.first ∈ a.bits := by
    unfold first; split
    next empty =>
      have := ((mem_bits.1 mem).resolve_left (by simp [empty])).2
      exact (a.mem_halves _).2.1 (Bits.first_mem (Bits.ne_empty.2 ⟨_, this⟩))
    next h => exact mem_bits.2 (.inl (Bits.first_mem h))
  rw [h, Bits.mem_single] at this
  exact ⟨by rw [this, h], mem⟩

@[inline] def map (f : Nat → Nat) (a : Wide) : Wide :=
  a.high.fold (fun all e => all ∪ single (f (e + 63))) (a.low.fold (fun all e => all ∪ single (f e)) ∅)

@[simp] theorem bits_map {f} : (a.map f).bits = a.bits.map f := by
  ext x
  have added (g : Nat → Nat) (s : Bits) (b : Wide) :
      x ∈ (s.fold (fun all e => all ∪ single (g e)) b).bits ↔ x ∈ b.bits ∨ ∃ e, e ∈ s ∧ x = g e := by
    simpa using Bits.fold_induction (s := s) (f := fun all e => all ∪ single (g e)) (a := b)
      (fun rest all => (x ∈ all.bits ∨ ∃ e, e ∈ rest ∧ x = g e) ↔ x ∈ b.bits ∨ ∃ e, e ∈ s ∧ x = g e) .rfl
      fun rest all e _ h => by rw [← h]; simp only [bits_union, bits_single, Bits.mem_union, Bits.mem_erase]; grind
  rw [map, added, added, Bits.mem_map]
  constructor
  · rintro ((h | ⟨e, mem, eq⟩) | ⟨e, mem, eq⟩)
    · simp at h
    · exact ⟨e, mem_bits.2 (.inl mem), eq⟩
    · exact ⟨_, (a.mem_halves e).2.1 mem, eq⟩
  · exact fun ⟨e, mem, eq⟩ => (mem_bits.1 mem).imp (.inr ⟨e, ·, eq⟩) fun h => ⟨_, h.2, by rwa [Nat.sub_add_cancel h.1]⟩

/-- The union of `found` and all the sets. -/
def addAll (found : Wide) : List Wide → Wide
  | [] => found
  | m :: rest => addAll (found ∪ m) rest

theorem exists_mem {sets : List Wide} {P : Bits → Prop} : (∃ m ∈ sets, P m.bits) ↔ ∃ m, of m ∈ sets ∧ P m :=
  ⟨fun ⟨m, h⟩ => ⟨m.bits, by simpa using h⟩, fun ⟨m, h⟩ => ⟨of m, by simpa using h⟩⟩

@[simp] theorem mem_addAll {sets} : x ∈ (a.addAll sets).bits ↔ x ∈ a.bits ∨ ∃ m, of m ∈ sets ∧ x ∈ m := by
  rw [← exists_mem (P := (x ∈ ·))]
  induction sets generalizing a <;> simp [addAll, or_assoc, *]

end Wide

def ByColor.bits (t : ByColor Wide) (c : Color) : Bits := (t c).bits

@[simp] theorem ByColor.bits_of {f : Color → Wide} : (ByColor.of f).bits = fun c => (f c).bits := by
  funext c; simp [bits]

@[simp] theorem ByColor.bits_get {t : ByColor Wide} {c} : (t c).bits = t.bits c := rfl

@[inline] def ByColor.joined (t : ByColor Wide) : Wide := t.red ∪ t.blue ∪ t.green

@[simp, grind =] theorem ByColor.mem_joined {t : ByColor Wide} {x} : x ∈ t.joined.bits ↔ ∃ c, x ∈ t.bits c := by
  rw [joined, Wide.bits_union, Wide.bits_union]
  exact (@mem_union (.of t.bits) x).trans (by rw [get_of])

end Ramsey
