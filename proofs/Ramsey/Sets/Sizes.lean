import Ramsey.Sets.Bits

/-! More on the sizes of sets, for the arguments that count vertices or edges. -/
namespace Ramsey.Bits
variable {s t : Bits} {e n : Nat}

theorem card_insert (new : ¬e ∈ s) : (s.insert e).card = s.card + 1 := by
  rw [← card_erase (s := s.insert e) (e := e) (by simp), show (s.insert e).erase e = s by ext; grind]

theorem card_union (apart : ¬s.Meets t) : (s ∪ t).card = s.card + t.card := by
  rw [card_split (s ∪ t) s, show (s ∪ t) ∩ s = s by ext; grind, show (s ∪ t) \ s = t by ext; grind]

theorem card_eq_length {l : List Nat} (distinct : l.Nodup) (same : ∀ x, x ∈ s ↔ x ∈ l) : s.card = l.length := by
  induction l generalizing s with
  | nil => simpa [card_eq_zero] using same
  | cons a l ih =>
    have ⟨new, rest⟩ := List.nodup_cons.1 distinct
    rw [← card_erase (e := a) (by simp [same]), ih rest (by clear ih; grind)]; rfl

theorem card_range (n) : (range n).card = n := by
  simpa using card_eq_length (s := range n) (l := .range n) List.nodup_range (by simp)

theorem card_eq_countP {p : Nat → Bool} (same : ∀ x, x ∈ s ↔ x < n ∧ p x) : s.card = (List.range n).countP p := by
  rw [List.countP_eq_length_filter, card_eq_length (List.nodup_range.filter p) (by simpa)]

theorem eq_of_card_le (sub : s ⊆ t) (le : t.card ≤ s.card) : s = t :=
  ext fun x => ⟨sub x, fun mem => Classical.not_not.1 fun out => Nat.not_lt.2 le (card_lt sub mem out)⟩

/-- A set that is no larger than another, and has a member that the other lacks, lacks one of the other's. -/
theorem exists_other (le : s.card ≤ t.card) (mem : e ∈ s) (out : ¬e ∈ t) : ∃ x, x ∈ t ∧ ¬x ∈ s :=
  Classical.not_not.1 fun none => Nat.not_lt.2 le (card_lt (by grind) mem out)

theorem induction {P : Bits → Prop} (empty : P ∅) (insert : ∀ s e, ¬e ∈ s → P s → P (s.insert e)) (s) : P s := by
  induction size : s.card generalizing s with
  | zero => exact eq_empty.2 (card_eq_zero.1 size) ▸ empty
  | succ n ih =>
    obtain ⟨e, mem⟩ := exists_mem (s := s) (by omega)
    rw [show s = (s.erase e).insert e by clear ih insert; ext; grind]
    exact insert _ _ (by simp) (ih _ (by have := card_erase mem; omega))

theorem exists_list (s : Bits) : ∃ l : List Nat, l.Nodup ∧ ∀ x, x ∈ s ↔ x ∈ l := by
  induction s using induction with
  | empty => exact ⟨[], by simp⟩
  | insert s e _ ih => exact ih.elim fun l _ => ⟨e :: l, by grind⟩

theorem exists_subset (le : n ≤ s.card) : ∃ t : Bits, t ⊆ s ∧ t.card = n := by
  induction n with
  | zero => exact ⟨∅, by grind, card_empty⟩
  | succ n ih =>
    obtain ⟨t, sub, rfl⟩ := ih (by omega)
    obtain ⟨e, mem⟩ : ∃ e, e ∈ s ∧ ¬e ∈ t :=
      Classical.not_not.1 fun none => Nat.not_lt.2 (card_le (s := s) (t := t) (by clear ih; grind)) le
    exact ⟨t.insert e, by clear ih; grind, card_insert mem.2⟩

theorem card_map {f : Nat → Nat} (injective : ∀ a b, a ∈ s → b ∈ s → f a = f b → a = b) : (s.map f).card = s.card := by
  obtain ⟨l, distinct, same⟩ := s.exists_list
  rw [card_eq_length distinct same, card_eq_length (l := l.map f) ?_ (by simp [same, eq_comm]), List.length_map]
  exact List.pairwise_map.2 (distinct.imp_of_mem fun a b ne eq => ne (injective _ _ ((same _).2 a) ((same _).2 b) eq))

/-- It stops at the first member that has the property. -/
@[specialize] def any (s : Bits) (p : Nat → Bool) : Bool :=
  if _ : s = ∅ then false else let e := s.first; p e || (s.erase e).any p
termination_by s.card
decreasing_by exact card_erase_lt (first_mem ‹_›)

@[simp] theorem any_iff {p : Nat → Bool} : s.any p ↔ ∃ e, e ∈ s ∧ p e := by
  fun_induction any s p with
  | case1 => simp
  | case2 s h e ih => have : e ∈ s := first_mem h; rw [Bool.or_eq_true, ih]; clear ih; grind

end Ramsey.Bits
