import Ramsey.Scores.Rivals

/-! Beck's criterion. An edge of the opponent multiplies a weight by at most the base, which is `1 + excess / 64`. -/
namespace Ramsey.Checker
variable {copies : List Bits} {own free : Bits} {one excess e j : Nat}

/-- The weight of a copy that lacks this many edges, where a whole copy weighs `one`. -/
def beckWeight (one excess : Nat) : Nat → Nat
  | 0 => one
  | j + 1 => (64 * beckWeight one excess j + (63 + excess)) / (64 + excess)

/-- `64^j` times what the base's `j`th power is above 1. -/
def gain (excess : Nat) : Nat → Nat
  | 0 => 0
  | j + 1 => 64 ^ j * excess + gain excess j * (64 + excess)

variable (weights : Table (beckWeight one excess))

/-- The weight of the copies that the opponent can still get, and that pass a test. -/
@[specialize] def weigh (own free : Bits) (test : Bits → Bool) : List Bits → Nat
  | [] => 0
  | m :: rest => (if test m ∧ m ⊆ own ∪ free then weights.get (m \ own).count else 0) + weigh own free test rest

@[inline] def total (copies : List Bits) (own free : Bits) : Nat := weigh weights own free (fun _ => true) copies

@[inline] def load (copies : List Bits) (own free : Bits) (e : Nat) : Nat := weigh weights own free (e ∈ ·) copies

/-- The prover's edge takes its load off the total, and raises no load. -/
private theorem weigh_erase (new : ¬e ∈ own) (test) : weigh weights own (free.erase e) test copies +
    weigh weights own free (fun m => test m && e ∈ m) copies = weigh weights own free test copies := by
  induction copies with
  | nil => rfl
  | cons m rest ih =>
    have : m ⊆ own ∪ free.erase e ↔ m ⊆ own ∪ free ∧ ¬e ∈ m :=
      ⟨fun sub => ⟨fun x => by have := sub x; clear ih sub; grind, by have := sub e; clear ih sub; grind⟩,
        fun ⟨sub, _⟩ x => by have := sub x; clear ih sub; grind⟩
    simp only [weigh, this, ← ih]
    by_cases e ∈ m <;> simp [*] <;> omega

private theorem weigh_insert (mem : e ∈ free) (new : ¬e ∈ own) (test) :
    64 * weigh weights (own.insert e) (free.erase e) test copies ≤
    64 * weigh weights own free test copies + excess * weigh weights own free (fun m => test m && e ∈ m) copies := by
  induction copies with
  | nil => exact Nat.zero_le _
  | cons m rest ih =>
    simp only [weigh, show own.insert e ∪ free.erase e =
      own ∪ free by clear ih; ext; grind, Nat.mul_add, Table.get_eq, Bits.count_eq]
    by_cases counts : test m ∧ m ⊆ own ∪ free
    case neg => rw [if_neg counts, if_neg counts]; omega
    by_cases holds : e ∈ m <;> simp only [counts, holds, and_self, if_true, decide_true, Bool.and_self]
    · rw [← Bits.card_erase (s := m \ own) (e := e) (by simp [holds, new]),
        show (m \ own).erase e = m \ own.insert e by ext; simp [and_assoc]]
      generalize (m \ own.insert e).card = j
      have : _ < (64 + excess) * (beckWeight one excess (j + 1) + 1) := Nat.lt_mul_div_succ _ (by omega)
      simp only [Nat.mul_add, Nat.add_mul] at this; omega
    · rw [show m \ own.insert e = m \ own by clear ih counts; ext; grind]; omega

/-- The total stays below the weight of a whole copy, if `share / unit` times the highest load is added. -/
def Light (copies : List Bits) (own free : Bits) (share unit : Nat) : Prop :=
  ∃ most, (∀ e, e ∈ free → load weights copies own free e ≤ most) ∧
    total weights copies own free * unit + share * most < one * unit

variable {weights} {share unit : Nat}

private theorem Light.total_lt (h : Light weights copies own free share unit) : total weights copies own free < one :=
  h.elim fun _ h => Nat.lt_of_mul_lt_mul_right (Nat.lt_of_add_right_lt h.2)

private theorem Light.zero (h : Light weights copies own free share unit) : Light weights copies own free 0 1 :=
  h.imp fun _ its => ⟨its.1, by simpa using h.total_lt⟩

private theorem Light.not_makes (h : Light weights copies own free share unit) : ¬Makes copies own ∅ := by
  rintro ⟨m, mem, inside⟩
  have low := h.total_lt
  have whole : m ⊆ own ∪ free ∧ m \ own = ∅ := ⟨by grind, by ext; grind⟩
  clear h
  induction mem with
  | head => simp [total, weigh, whole, beckWeight] at low; omega
  | tail _ _ ih => exact ih (by simp only [total, weigh] at low ⊢; omega)

private theorem Light.scale {i} (h : Light weights copies own free i 1) (positive : 0 < unit) (le : share ≤ i * unit) :
    Light weights copies own free share unit := h.imp fun most ⟨bound, low⟩ => ⟨bound, by
  have := Nat.mul_lt_mul_of_pos_right low positive; have := Nat.mul_le_mul_right most le; clear bound; grind⟩

/-- The prover takes an edge of the highest load. -/
private theorem exists_heaviest (weights : Table (beckWeight one excess)) (some : free ≠ ∅)
    (apart : ¬free.Meets own) : ∃ e, e ∈ free ∧
    ∀ {share unit}, Light weights copies own free share unit →
    Light weights copies own (free.erase e) (share + unit) unit := by
  have heaviest (f : Nat → Nat) (s : Bits) : s ≠ ∅ → ∃ e, e ∈ s ∧ ∀ x, x ∈ s → f x ≤ f e := by
    clear some apart
    induction s using Bits.induction with
    | empty => simp
    | insert s a _ ih =>
      by_cases none : s = ∅
      · exact fun _ => ⟨a, by simp [none]⟩
      obtain ⟨e, mem, most⟩ := ih none
      exact fun _ => if _ : f a ≤ f e then ⟨e, by grind⟩ else ⟨a, by grind⟩
  obtain ⟨e, mem, highest⟩ := heaviest (load weights copies own free) free some
  have less := weigh_erase (copies := copies) (free := free) weights fun h => apart ⟨e, mem, h⟩
  refine ⟨e, mem, fun {share unit} ⟨most, bound, low⟩ => ⟨load weights copies own free e, fun f h => ?_, ?_⟩⟩
  · exact Nat.le_trans (Nat.le.intro (less _)) (highest f (Bits.mem_erase.1 h).1)
  · have sum : total weights copies own (free.erase e) + load weights copies own free e =
      total weights copies own free := less _
    have := Nat.mul_le_mul_left share (bound e mem)
    rw [← sum] at low
    clear heaviest less highest bound; grind

private theorem Light.insert (h : Light weights copies own free (gain excess (j + 1)) (64 ^ (j + 1))) (mem : e ∈ free)
    (new : ¬e ∈ own) : Light weights copies (own.insert e) (free.erase e) (gain excess j) (64 ^ j) := by
  obtain ⟨most, bound, low⟩ := h
  have more := weigh_insert (copies := copies) weights mem new
  refine ⟨(64 + excess) * most / 64, fun f h => ?_, ?_⟩
  · have le := bound f (Bits.mem_erase.1 h).1
    have := Nat.mul_le_mul_left excess
      (Nat.le_trans (Nat.le.intro ((Nat.add_comm ..).trans (weigh_erase weights new _))) le)
    have := more (f ∈ ·)
    simp only [load, Nat.add_mul] at le ⊢; omega
  · have sum : 64 * total weights copies (own.insert e)
        (free.erase e) ≤ 64 * total weights copies own free + excess * most :=
      Nat.le_trans (more _) (Nat.add_le_add_left (Nat.mul_le_mul_left excess (bound e mem)) _)
    have := Nat.mul_le_mul_right (64 ^ j) sum
    have := Nat.mul_le_mul_left (gain excess j) (Nat.mul_div_le ((64 + excess) * most) 64)
    rw [gain, Nat.pow_succ] at low
    clear more bound sum
    generalize (64 + excess) * most / 64 = next, 64 ^ j = unit at *
    grind

variable {A : Arena} {prover : Player → Bool} {P O : Player} {x : Colored A} {turn : Turn}

/-- The edges that the opponent, whose most is `p`, may color before the prover next begins a turn. -/
def edgesAhead (O : Player) (p : Nat) (turn : Turn) : Nat :=
  if turn.mover = O then p - turn.taken else if turn.taken = 0 then 0 else p

theorem Rivals.potential {p} (h : Rivals A prover P O) (most : A.rules.most O = some p)
    (lasts : ∀ most ∈ A.rules.most P, A.rules.least P ≤ most) (base : gain excess p ≤ A.rules.least P * 64 ^ p)
    (mover : 0 < p ∧ (turn.mover = P ∨ turn.mover = O ∧ turn.taken < p))
    (start : Light weights copies (x.edges O) x.free (gain excess (edgesAhead O p turn)) (64 ^ edgesAhead O p turn)) :
    Denies prover O copies x turn := by
  let Ready (own free : Bits) (j : Nat) := Light weights copies own free (gain excess j) (64 ^ j)
  -- Each edge of the prover's turn earns one highest load, and the whole turn pays for the opponent's.
  let I (own free : Bits) (turn : Turn) := turn.mover = O ∧ turn.taken < p ∧ Ready own free (p - turn.taken) ∨
    turn.mover = P ∧ (Ready own free p ∨ Light weights copies own free turn.taken 1)
  have ne : P ≠ O := fun eq => h.opposes (eq ▸ h.proves)
  refine ⟨fun y => I (y.edges O) y.free, ?_, fun y ⟨player, taken⟩ holds => ?_⟩
  · rcases mover.2 with own | other
    · rw [edgesAhead, if_neg (own ▸ ne)] at start
      split at start
      · exact .inr ⟨own, .inr (‹turn.taken = 0› ▸ start.zero)⟩
      · exact .inr ⟨own, .inl start⟩
    · exact .inl ⟨other.1, other.2, by rwa [edgesAhead, if_pos other.1] at start⟩
  have apart : ¬y.free.Meets (y.edges O) := fun ⟨e, free, mem⟩ => (y.mem_free.1 free).2 O mem
  rcases holds with ⟨(rfl : player = _), (lt : taken < p), light⟩ | ⟨(rfl : player = _), light⟩
  · refine h.opponentStep (I := I) (fun _ => light.not_makes) (fun _ => .inr ⟨rfl, .inr light.zero⟩) fun e free => ?_
    have next := Light.insert (j := p - (taken + 1)) ((show p - taken = p - (taken + 1) + 1 by omega) ▸ light) free
      fun mem => apart ⟨e, free, mem⟩
    simp only [Rules.afterEdge, most, (h.pass taken).2]; split
    · exact .inr ⟨rfl, .inr next.zero⟩
    · exact .inl ⟨rfl, by simp only; omega, next⟩
  have paid {own free i} (light : Ready own free p ∨ Light weights copies own free i 1)
    (le : A.rules.least player ≤ i) :
      I own free ⟨O, 0⟩ := .inl ⟨rfl, mover.1, light.elim id fun light =>
    light.scale (Nat.pow_pos (by decide)) (Nat.le_trans base (Nat.mul_le_mul_right _ le))⟩
  refine h.proverStep (I := I) (fun _ => light.elim Light.not_makes Light.not_makes) fun live => ?_
  by_cases may : A.rules.least player ≤ taken
  · exact .inl ⟨may, paid light may⟩
  obtain ⟨e, free, lighter⟩ := exists_heaviest (copies := copies) weights live apart
  have next : Ready (y.edges O) (y.free.erase e) p ∨ Light weights copies (y.edges O) (y.free.erase e) (taken + 1) 1 :=
    light.imp (fun light => (lighter light).imp
      fun _ h => ⟨h.1, by have := h.2; rw [Nat.add_mul] at this; omega⟩) lighter
  refine .inr ⟨e, free, ?_⟩
  simp only [Rules.afterEdge, (h.pass taken).1]; split
  next limit eq =>
    split
    · exact paid next (by have := lasts limit eq; omega)
    · exact .inr ⟨rfl, next⟩
  next => exact .inr ⟨rfl, (show min (taken + 1) (A.rules.least player) = taken + 1 by omega).symm ▸ next⟩

end Ramsey.Checker
