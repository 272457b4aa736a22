/-!
Finite sets of numbers, as the bits of a `Nat`. Below `2^63` a `Nat` is a machine word, so on boards up to K11 no
operation allocates. Larger boards are many times slower. Proofs elsewhere use only membership and `card`.
-/
namespace Ramsey

/-- The first values of `f`, computed once. -/
structure Table {α : Type} (f : Nat → α) where
  values : Array α
  agrees : ∀ i (h : i < values.size), values[i] = f i

def Table.of {α : Type} (f : Nat → α) (size : Nat) : Table f := ⟨.ofFn (n := size) (f ·), by simp⟩

@[inline] def Table.get {α : Type} {f : Nat → α} (table : Table f) (i : Nat) : α :=
  if h : i < table.values.size then table.values[i] else f i

@[simp] theorem Table.get_eq {α : Type} {f : Nat → α} (table : Table f) (i : Nat) : table.get i = f i := by
  simp [get, table.agrees]

structure Bits where
  toNat : Nat

namespace Bits
variable {s t : Bits} {e x : Nat}

instance : Membership Nat Bits := ⟨fun s e => s.toNat.testBit e⟩
instance : HasSubset Bits := ⟨fun s t => ∀ x, x ∈ s → x ∈ t⟩
@[inline] instance : EmptyCollection Bits := ⟨⟨0⟩⟩
@[inline] instance : Inhabited Bits := ⟨∅⟩
@[inline] instance : Union Bits := ⟨fun s t => ⟨s.toNat ||| t.toNat⟩⟩
@[inline] instance : Inter Bits := ⟨fun s t => ⟨s.toNat &&& t.toNat⟩⟩
@[inline] instance : SDiff Bits := ⟨fun s t => ⟨s.toNat ^^^ (s.toNat &&& t.toNat)⟩⟩
@[inline] instance : DecidableEq Bits := fun s t =>
  decidable_of_iff (s.toNat = t.toNat) (by cases s; cases t; simp)

private theorem mem_def : e ∈ s ↔ s.toNat.testBit e := Iff.rfl

/-- Lean's `<<<` on `Nat` is slow, so small powers come from a word and large ones from this table. -/
opaque powers : Table (2 ^ ·) := .of _ 512

def power (e : Nat) : Nat := powers.get e

@[inline] def single (e : Nat) : Bits := ⟨if e < 63 then ((1 : UInt64) <<< e.toUInt64).toNat else power e⟩

@[inline] def insert (s : Bits) (e : Nat) : Bits := s ∪ single e

@[inline] def erase (s : Bits) (e : Nat) : Bits := s \ single e

def range (n : Nat) : Bits := ⟨2 ^ n - 1⟩

@[ext] theorem ext (h : ∀ x, x ∈ s ↔ x ∈ t) : s = t := by
  cases s; cases t; congr 1
  exact Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.2 (h i)

@[grind =] theorem subset_iff : s ⊆ t ↔ ∀ x, x ∈ s → x ∈ t := Iff.rfl

@[simp, grind .] theorem not_mem_empty : ¬x ∈ (∅ : Bits) := by
  show ¬Nat.testBit 0 x; simp

@[simp, grind =] theorem mem_union : x ∈ s ∪ t ↔ x ∈ s ∨ x ∈ t := by
  show (s.toNat ||| t.toNat).testBit x ↔ _; simp [mem_def]

@[simp, grind =] theorem mem_inter : x ∈ s ∩ t ↔ x ∈ s ∧ x ∈ t := by
  show (s.toNat &&& t.toNat).testBit x ↔ _; simp [mem_def]

@[simp, grind =] theorem mem_sdiff : x ∈ s \ t ↔ x ∈ s ∧ ¬x ∈ t := by
  show (s.toNat ^^^ (s.toNat &&& t.toNat)).testBit x ↔ _
  simp only [mem_def, Nat.testBit_xor, Nat.testBit_and]
  cases s.toNat.testBit x <;> simp

@[simp, grind =] theorem mem_single : x ∈ single e ↔ x = e := by
  have small : ∀ e < 63, ((1 : UInt64) <<< e.toUInt64).toNat = 2 ^ e := by decide +kernel
  have : (single e).toNat = 2 ^ e := by
    simp only [single, power]
    split
    · exact small e ‹_›
    · exact powers.get_eq e
  simp [mem_def, this, Nat.testBit_two_pow, eq_comm]

@[simp, grind =] theorem mem_insert : x ∈ s.insert e ↔ x ∈ s ∨ x = e := by simp [insert]

@[simp, grind =] theorem mem_erase : x ∈ s.erase e ↔ x ∈ s ∧ x ≠ e := by simp [erase]

@[simp, grind =] theorem mem_range {n : Nat} : x ∈ range n ↔ x < n := by simp [mem_def, range]

theorem eq_empty : s = ∅ ↔ ∀ x, ¬x ∈ s := by simp [Bits.ext_iff]

theorem ne_empty : s ≠ ∅ ↔ ∃ x, x ∈ s := by simp [eq_empty]

@[inline] instance : Decidable (e ∈ s) :=
  decidable_of_iff (s.toNat >>> e &&& 1 = 1) (by simp [mem_def, Nat.testBit, Nat.and_comm 1])

@[inline] instance : Decidable (s ⊆ t) := decidable_of_iff (s ∩ t = s) (by simp [Bits.ext_iff, subset_iff])

def Meets (s t : Bits) : Prop := ∃ x, x ∈ s ∧ x ∈ t

@[grind =] theorem meets_iff : s.Meets t ↔ ∃ x, x ∈ s ∧ x ∈ t := Iff.rfl

@[inline] instance : Decidable (s.Meets t) := decidable_of_iff (s ∩ t ≠ ∅) (by simp [eq_empty, Meets])

/-! ### Size -/

private def cardBelow (s : Bits) (n : Nat) : Nat := (List.range n).countP (· ∈ s)

private theorem cardBelow_succ {n : Nat} : cardBelow s (n + 1) = cardBelow s n + if n ∈ s then 1 else 0 := by
  simp [cardBelow, List.range_succ, List.countP_cons]

@[irreducible] def card (s : Bits) : Nat := cardBelow s s.toNat

private theorem lt_toNat (h : x ∈ s) : x < s.toNat :=
  Nat.lt_of_lt_of_le Nat.lt_two_pow_self (Nat.ge_two_pow_of_testBit h)

private theorem card_eq {n : Nat} (bound : ∀ x, x ∈ s → x < n) : s.card = cardBelow s n := by
  have stable (a) (h : ∀ x, x ∈ s → x < a) (b) : cardBelow s (a + b) = cardBelow s a := by
    induction b with
    | zero => rfl
    | succ b ih => rw [← Nat.add_assoc, cardBelow_succ]; grind
  rw [card, ← stable n bound s.toNat, Nat.add_comm, stable _ fun _ => lt_toNat]

theorem card_split (s t : Bits) : s.card = (s ∩ t).card + (s \ t).card := by
  have := @lt_toNat s
  rw [card_eq (n := s.toNat) (by grind), card_eq (n := s.toNat) (by grind), card_eq (n := s.toNat) (by grind)]
  clear this
  induction s.toNat with
  | zero => rfl
  | succ n ih => simp only [cardBelow_succ]; grind

@[simp] theorem card_empty : (∅ : Bits).card = 0 := card_eq (n := 0) (by simp)

@[simp] theorem card_single : (single e).card = 1 := by
  rw [card_eq (n := e + 1) (by simp), cardBelow_succ]
  simp [cardBelow]; omega

theorem card_le (h : s ⊆ t) : s.card ≤ t.card := by
  rw [card_split t s, show t ∩ s = s by ext; grind]; omega

theorem card_erase (h : e ∈ s) : (s.erase e).card + 1 = s.card := by
  rw [card_split s (single e), show s ∩ single e = single e by ext; grind, card_single, erase]; omega

theorem card_erase_lt (h : e ∈ s) : (s.erase e).card < s.card := by have := card_erase h; omega

theorem card_lt (h : s ⊆ t) (mem : e ∈ t) (new : ¬e ∈ s) : s.card < t.card :=
  Nat.lt_of_le_of_lt (card_le (by grind)) (card_erase_lt mem)

theorem card_le_succ (e : Nat) (h : s ⊆ t.insert e) : s.card ≤ t.card + 1 := by
  have := card_split s (single e)
  have : (s ∩ single e).card ≤ (single e).card := card_le (by grind)
  have : (s \ single e).card ≤ t.card := card_le (by grind)
  have := @card_single e
  omega

theorem card_eq_zero : s.card = 0 ↔ ∀ x, ¬x ∈ s :=
  ⟨fun h x mem => by have := card_erase mem; omega, fun h => by simp [eq_empty.2 h]⟩

theorem exists_mem (h : 0 < s.card) : ∃ x, x ∈ s := by have := @card_eq_zero s; grind

/-! ### Loops -/

def deBruijn : UInt64 := 0x03F79D71B4CB0A89

opaque lowBits : ByteArray := (List.range 64).foldl (init := ⟨.replicate 64 0⟩) fun table i =>
  table.set! ((deBruijn <<< i.toUInt64) >>> 58).toNat i.toUInt8

@[inline] def lowBit (word : UInt64) : Nat := (lowBits.get! (((word &&& (0 - word)) * deBruijn) >>> 58).toNat).toNat

def firstOfLarge (s : Bits) : Nat :=
  let high := (s.toNat >>> 64).toUInt64
  let e := if high = 0 then (s.toNat ^^^ (s.toNat - 1)).log2 else 64 + lowBit high
  if e ∈ s then e else s.toNat.log2

/-- The least member. Only that it is a member is proved: a wrong order could only reject a good file. -/
@[inline] def first (s : Bits) : Nat :=
  let e := lowBit s.toNat.toUInt64
  if e ∈ s then e else firstOfLarge s

theorem first_mem (h : s ≠ ∅) : s.first ∈ s := by
  have : s.toNat.log2 ∈ s := Nat.testBit_log2 fun zero => h (by cases s; cases zero; rfl)
  have pick (a b : Nat) (h : b ∈ s) : (if a ∈ s then a else b) ∈ s := by split <;> assumption
  exact pick _ _ (pick _ _ this)

@[specialize] def fold {α : Type} (f : α → Nat → α) (a : α) (s : Bits) : α :=
  if _ : s = ∅ then a else let e := s.first; fold f (f a e) (s.erase e)
termination_by s.card
decreasing_by exact card_erase_lt (first_mem ‹_›)

/-- `P` relates the members that are still to come to the value so far. -/
theorem fold_induction {α : Type} {f : α → Nat → α} (P : Bits → α → Prop) {a : α} (start : P s a)
    (step : ∀ rest a e, e ∈ rest → P rest a → P (rest.erase e) (f a e)) : P ∅ (s.fold f a) := by
  fun_induction fold f a s with
  | case1 => exact start
  | case2 a s h e ih => exact ih (step _ _ _ (first_mem h) start)

opaque counts : Table fun n => cardBelow ⟨n⟩ 12 := .of _ 4096

/-- `card`, twelve bits at a time. -/
def count (s : Bits) (sum := 0) : Nat :=
  if s.toNat = 0 then sum else count ⟨s.toNat >>> 12⟩ (sum + counts.get (s.toNat &&& 4095))
termination_by s.toNat
decreasing_by omega

@[simp] theorem count_eq : s.count = s.card := by
  suffices ∀ sum, s.count sum = sum + s.card by simp [this]
  intro sum
  fun_induction count s sum with
  | case1 s _ zero => simp [card_eq_zero, mem_def, zero]
  | case2 s sum _ ih =>
    have high (x) : x ∈ (⟨s.toNat >>> 12⟩ : Bits) ↔ 12 + x ∈ s := by simp [mem_def]
    have low (x) : x ∈ (⟨s.toNat &&& 4095⟩ : Bits) ↔ x < 12 ∧ x ∈ s := by
      simp only [mem_def, Nat.and_two_pow_sub_one_eq_mod _ 12, Nat.testBit_mod_two_pow]; simp
    rw [ih, Nat.add_assoc, Table.get_eq, card_eq (s := s) (n := 12 + s.toNat) fun _ h => by have := lt_toNat h; omega,
      card_eq (n := s.toNat) fun x h => by have := lt_toNat ((high x).1 h); omega]
    simp only [cardBelow]
    rw [List.range_add (n := 12) (m := s.toNat), List.countP_append, List.countP_map]
    congr 2 <;> exact List.countP_congr (by simp +contextual [high, low])

@[inline] def unionOf (f : Nat → Bits) (s : Bits) : Bits := s.fold (fun all e => all ∪ f e) ∅

theorem mem_unionOf {f : Nat → Bits} : x ∈ s.unionOf f ↔ ∃ e, e ∈ s ∧ x ∈ f e := by
  simpa [unionOf] using fold_induction (s := s) (f := fun all e => all ∪ f e) (a := ∅)
    (fun rest all => (x ∈ all ∨ ∃ e, e ∈ rest ∧ x ∈ f e) ↔ ∃ e, e ∈ s ∧ x ∈ f e) (by simp) fun rest all e _ h => by
      rw [← h]; simp only [mem_union, mem_erase]; grind

@[inline] def map (f : Nat → Nat) (s : Bits) : Bits := s.unionOf fun e => single (f e)

@[simp] theorem mem_map {f : Nat → Nat} : x ∈ s.map f ↔ ∃ e, e ∈ s ∧ x = f e := by simp [map, mem_unionOf]

theorem card_map_le {f : Nat → Nat} (s : Bits) : (s.map f).card ≤ s.card := by
  simpa [map, unionOf] using fold_induction (s := s) (f := fun all e => all ∪ single (f e)) (a := (∅ : Bits))
    (fun rest all => all.card + rest.card ≤ s.card) (by simp) fun _ all e mem _ => by
      have := card_erase mem
      have := card_le_succ (s := all ∪ single (f e)) (t := all) (f e) (by grind)
      omega

@[inline] def filter (p : Nat → Bool) (s : Bits) : Bits := s.unionOf fun e => if p e then single e else ∅

@[simp, grind =] theorem mem_filter {p : Nat → Bool} : x ∈ s.filter p ↔ x ∈ s ∧ p x := by
  simp only [filter, mem_unionOf]
  exact ⟨by grind, fun h => ⟨x, by simp [h]⟩⟩

@[inline] def wordCount (w : UInt64) : Nat :=
  let w : UInt64 := w - (w.shiftRight 1 &&& 0x5555555555555555)
  let w : UInt64 := (w &&& 0x3333333333333333) + (w.shiftRight 2 &&& 0x3333333333333333)
  let w : UInt64 := (w + w.shiftRight 4).land 0x0F0F0F0F0F0F0F0F
  ((w * 0x0101010101010101).shiftRight 56).toNat

/-- A quicker `count`, of which nothing is proved. It serves where a wrong value could only reject a good file. -/
@[inline] def quickCount (s : Bits) : Nat := if s.toNat >>> 63 = 0 then wordCount s.toNat.toUInt64 else s.count

/-- Adds to `found` each of the sets that is within `usable`. -/
def unionWithin (usable found : Bits) : List Bits → Bits
  | [] => found
  | m :: rest => unionWithin usable (if m ⊆ usable then found ∪ m else found) rest

theorem mem_unionWithin {usable found sets} :
    x ∈ unionWithin usable found sets ↔ x ∈ found ∨ ∃ m ∈ sets, m ⊆ usable ∧ x ∈ m := by
  induction sets generalizing found with
  | nil => simp [unionWithin]
  | cons m rest ih => by_cases h : m ⊆ usable <;> simp [unionWithin, ih, h, or_assoc]

def unionAll (sets : List Bits) : Bits := sets.foldl (· ∪ ·) ∅

@[simp] theorem mem_unionAll {sets : List Bits} : x ∈ unionAll sets ↔ ∃ m ∈ sets, x ∈ m := by
  suffices ∀ a, x ∈ sets.foldl (· ∪ ·) a ↔ x ∈ a ∨ ∃ m ∈ sets, x ∈ m by simp [unionAll, this]
  induction sets <;> simp [*, or_assoc]

end Bits
end Ramsey
