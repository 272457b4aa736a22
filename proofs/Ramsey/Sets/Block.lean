import Ramsey.Sets.Simulation

/-!
The argument of the rule `blocking`. `W S` says that the further edges `S` would give Maker a copy. Either player may
name any edge at any time, since one that is gone makes no difference to `W`.
-/
namespace Ramsey

/-- Breaker keeps Maker, who moves first, from a set in `W` for `n` rounds. -/
def Stops : (n : Nat) → (W : Bits → Prop) → Prop
  | 0, W => ¬W ∅
  | n + 1, W => ¬W ∅ ∧ ∀ e, ∃ f, Stops n fun S => W ((S.erase f).insert e)

/-- The same with Breaker to move. -/
def Breaks (n : Nat) (W : Bits → Prop) : Prop := ∃ f, Stops n fun S => W (S.erase f)

variable {n e f : Nat} {V W : Bits → Prop} {copies : List Bits} {own : Bits}

theorem Stops.empty (h : Stops n W) : ¬W ∅ := by cases n; exact h; exact h.1

private theorem image_erase (ρ : Renaming) (S : Bits) : ρ.image (S.erase (ρ.edgeBack f)) = (ρ.image S).erase f :=
  ρ.image_eq fun x => by rw [Bits.mem_erase, Bits.mem_erase, ne_eq, ← ρ.edge_inj]; simp

theorem Stops.rename (ρ : Renaming) (h : Stops n W) (fewer : ∀ S, V S → W (ρ.image S)) : Stops n V := by
  have empty : ρ.image ∅ = ∅ := ρ.image_eq (by simp)
  induction n generalizing V W with
  | zero => exact fun made => h (empty ▸ fewer _ made)
  | succ n ih =>
    refine ⟨fun made => h.1 (empty ▸ fewer _ made), fun e => ?_⟩
    obtain ⟨f, next⟩ := h.2 (ρ.edge e)
    exact ⟨ρ.edgeBack f, ih next fun S made => by simpa only [ρ.image_insert, image_erase] using fewer _ made⟩

theorem Stops.mono (h : Stops n W) (fewer : ∀ S, V S → W S) : Stops n V := h.rename .identity (by simpa using fewer)

theorem Stops.pred (h : Stops (n + 1) W) : Stops n W := by
  induction n generalizing W with
  | zero => exact h.1
  | succ n ih => exact ⟨h.1, fun e => (h.2 e).imp fun _ => ih⟩

/-- Breaker answers either edge of a pair with the other. -/
theorem Stops.pair (ne : e ≠ f) (h : Stops n W) : Stops n fun S => W ((S.erase e).erase f) ∨ e ∈ S ∧ f ∈ S := by
  have empty : ((∅ : Bits).erase e).erase f = ∅ := by ext; simp
  induction n generalizing W with
  | zero => simpa [Stops, empty] using h
  | succ n ih =>
    refine ⟨by simpa [empty] using h.1, fun x => ?_⟩
    by_cases paired : x = e ∨ x = f
    · refine ⟨if x = e then f else e, (ih h.pred).mono fun S made => ?_⟩
      clear ih h
      exact made.imp (cast (congrArg W (by ext; grind))) (by grind)
    · obtain ⟨y, next⟩ := h.2 x
      refine ⟨y, (ih next).mono fun S made => ?_⟩
      clear ih h next
      exact made.imp (cast (congrArg W (by ext; grind))) (by grind)

/-- With the edges `own` and `S`, Maker has one of the copies. -/
def Makes (copies : List Bits) (own S : Bits) : Prop := ∃ m ∈ copies, m ⊆ own ∪ S

/-- The copies that hold none of the edges. -/
def avoiding (copies : List Bits) (edges : Bits) : List Bits := copies.filter fun m => !m.Meets edges

theorem mem_avoiding {m edges} : m ∈ avoiding copies edges ↔ m ∈ copies ∧ ¬m.Meets edges := by simp [avoiding]

theorem Stops.breaks (new : ¬f ∈ own) (h : Stops n (Makes (avoiding copies (.single f)) own)) :
    Breaks n (Makes copies own) :=
  ⟨f, h.mono fun S ⟨m, mem, inside⟩ => ⟨m, mem_avoiding.2 ⟨mem, by clear h; grind⟩, by clear h; grind⟩⟩

/-- Pairing: each of the edges `paired` is in the same copies as another. -/
theorem Stops.pairing {paired : Bits}
    (twins : ∀ e, e ∈ paired → ∃ f, e ≠ f ∧ ¬e ∈ own ∧ ¬f ∈ own ∧ ∀ m ∈ copies, e ∈ m ↔ f ∈ m)
    (h : Stops n (Makes (avoiding copies paired) own)) : Stops n (Makes copies own) := by
  induction size : paired.card using Nat.strongRecOn generalizing paired copies with | _ _ ih
  by_cases some : ∃ e, e ∈ paired
  case neg => exact h.mono fun S ⟨m, mem, inside⟩ => ⟨m, mem_avoiding.2 ⟨mem, fun ⟨x, h⟩ => some ⟨x, h.2⟩⟩, inside⟩
  obtain ⟨e, mem⟩ := some
  obtain ⟨f, ne, newE, newF, same⟩ := twins e mem
  have rest : Stops n (Makes (avoiding copies (.single e)) own) := by
    refine ih _ (size ▸ Bits.card_erase_lt mem) (fun x mem => ?_) (h.mono fun S ⟨m, mem, inside⟩ => ⟨m, ?_, inside⟩) rfl
    · obtain ⟨y, a, b, c, same⟩ := twins x (Bits.mem_erase.1 mem).1
      exact ⟨y, a, b, c, fun m mem => same m (mem_avoiding.1 mem).1⟩
    · simp only [mem_avoiding] at mem ⊢; clear ih twins same h; grind
  refine (rest.pair ne).mono fun S ⟨m, mem, inside⟩ => ?_
  have := same m mem
  clear ih twins same h rest
  by_cases holds : e ∈ m
  · exact .inr (by grind)
  · exact .inl ⟨m, mem_avoiding.2 ⟨mem, by grind⟩, by grind⟩

/-- Maker does at least as well with a companion `f` of `e` as with `e`. -/
theorem Breaks.companion (new : ¬f ∈ own) (companion : ∀ m ∈ copies, e ∈ m → f ∈ m)
    (h : Breaks n (Makes copies (own.insert f))) : Breaks n (Makes copies (own.insert e)) := by
  obtain ⟨y, h⟩ := h
  refine ⟨(Renaming.swap e f).edgeBack y, h.rename (.swap e f) fun S ⟨m, mem, inside⟩ => ⟨m, mem, fun x holds => ?_⟩⟩
  have := companion m mem
  rw [← image_erase, Bits.mem_union, Renaming.mem_swap]
  generalize S.erase _ = T at inside
  clear h companion; grind

/-- Maker's other moves are in no copy, and harm nobody. -/
theorem Stops.everyMove (lacking : ∀ m ∈ copies, ¬m ⊆ own)
    (all : ∀ e, e ∈ Bits.unionAll copies \ own → ∀ n, Breaks n (Makes copies (own.insert e))) :
    Stops n (Makes copies own) := by
  have empty : ¬Makes copies own ∅ := fun ⟨m, mem, inside⟩ => lacking m mem (by clear all lacking; grind)
  induction n with
  | zero => exact empty
  | succ n ih =>
    refine ⟨empty, fun e => ?_⟩
    by_cases lacked : e ∈ Bits.unionAll copies \ own
    · exact (all e lacked n).imp fun f h => h.mono fun S ⟨m, mem, inside⟩ => ⟨m, mem, by clear all lacking h ih; grind⟩
    · refine ⟨e, ih.mono fun S ⟨m, mem, inside⟩ => ⟨m, mem, ?_⟩⟩
      have : e ∈ m → e ∈ own := fun h => Classical.not_not.1 fun new =>
        lacked (Bits.mem_sdiff.2 ⟨Bits.mem_unionAll.2 ⟨m, mem, h⟩, new⟩)
      clear all lacking ih lacked; grind

/-! ### The theorem of Erdős and Selfridge -/

/-- The weight of a copy that lacks these edges, in units of `2^-40` and rounded up. -/
def weight (lacked : Bits) : Nat := Bits.power (40 - lacked.count)

def potential (own : Bits) : List Bits → Nat
  | [] => 0
  | m :: rest => weight (m \ own) + potential own rest

/-- The weight of the copies that lack `e`. -/
def potentialAt (own : Bits) (e : Nat) : List Bits → Nat
  | [] => 0
  | m :: rest => (if e ∈ m \ own then weight (m \ own) else 0) + potentialAt own e rest

theorem potential_insert : potential (own.insert e) copies ≤ potential own copies + potentialAt own e copies := by
  induction copies with
  | nil => exact Nat.le_refl _
  | cons m rest ih =>
    simp only [potential, potentialAt]; split
    next lacked =>
      have one := Bits.card_erase lacked
      rw [show (m \ own).erase e = m \ own.insert e by ext; simp [and_assoc]] at one
      have : weight (m \ own.insert e) ≤ weight (m \ own) * 2 := by
        simp only [weight, Bits.power, Table.get_eq, Bits.count_eq, ← Nat.pow_succ]
        exact Nat.pow_le_pow_right (by decide) (by omega)
      omega
    next => rw [show m \ own.insert e = m \ own by clear ih; ext; grind]; omega

theorem potential_avoiding (new : ¬f ∈ own) (e) :
    potential own (avoiding copies (.single f)) + potentialAt own f copies = potential own copies ∧
      potentialAt own e (avoiding copies (.single f)) ≤ potentialAt own e copies := by
  induction copies with
  | nil => exact ⟨rfl, Nat.le_refl _⟩
  | cons m rest ih =>
    have meets : m.Meets (.single f) ↔ f ∈ m := by simp [Bits.Meets]
    simp only [avoiding] at ih ⊢
    by_cases holds : f ∈ m <;> simp [meets, holds, new, potential, potentialAt] <;> omega

theorem potentialAt_eq_zero (out : ¬e ∈ Bits.unionAll copies \ own) : potentialAt own e copies = 0 := by
  induction copies <;> simp_all [potentialAt] <;> grind

theorem potentialAt_le : potentialAt own e copies ≤ potential own copies := by
  induction copies with
  | nil => exact Nat.le_refl _
  | cons => simp only [potential, potentialAt]; split <;> omega

private theorem exists_greatest (w : Nat → Nat) (bound) (le : ∀ e, w e ≤ bound) : ∃ f, ∀ e, w e ≤ w f := by
  induction bound with
  | zero => exact ⟨0, fun e => Nat.le_trans (le e) (Nat.zero_le _)⟩
  | succ bound ih =>
    by_cases h : ∃ f, w f = bound + 1
    · exact h.elim fun f eq => ⟨f, eq ▸ le⟩
    · exact ih fun e => by have := le e; have := not_exists.1 h e; omega

theorem not_makes (low : potential own copies < weight ∅) : ¬Makes copies own ∅ := by
  rintro ⟨m, mem, inside⟩
  have none : m \ own = ∅ := Bits.eq_empty.2 fun x => by simpa using inside x
  induction mem with
  | head => simp only [potential, none] at low; omega
  | tail _ _ ih => exact ih (by simp only [potential] at low; omega)

/-- Breaker always takes the heaviest edge, and the potential stays below the weight of a complete copy. -/
theorem Stops.potential (low : ∀ e, potential own copies + potentialAt own e copies < weight ∅) :
    Stops n (Makes copies own) := by
  induction n generalizing own copies with
  | zero => exact not_makes (Nat.lt_of_add_right_lt (low 0))
  | succ n ih =>
    refine ⟨not_makes (Nat.lt_of_add_right_lt (low 0)), fun e => ?_⟩
    have after := Nat.lt_of_le_of_lt potential_insert (low e)
    obtain ⟨f, heaviest⟩ := exists_greatest (potentialAt (own.insert e) · copies) _ fun _ => potentialAt_le
    have ⟨f, h⟩ : Breaks n (Makes copies (own.insert e)) := by
      by_cases new : f ∈ own.insert e
      · have := potentialAt_eq_zero (e := f) (copies := copies) fun h => (Bits.mem_sdiff.1 h).2 new
        exact ⟨f, (ih (own := own.insert e) (copies := copies) fun x => by have := heaviest x; omega).mono
          fun S ⟨m, mem, inside⟩ => ⟨m, mem, fun x h => Bits.mem_union.2
            ((Bits.mem_union.1 (inside x h)).imp_right fun h => (Bits.mem_erase.1 h).1)⟩⟩
      · exact Stops.breaks new <| ih fun x => by
          have := potential_avoiding (copies := copies) new x; have := heaviest x; omega
    exact ⟨f, h.mono fun S ⟨m, mem, inside⟩ => ⟨m, mem, by clear ih low heaviest h after; grind⟩⟩

/-! ### The real game -/

variable {R : Rules} {part : Part} {B M : Player} {s : Node}

/-- `W` has each set of uncolored edges that would complete a target of `M`. -/
def Covers (W : Bits → Prop) (M : Player) (s : Node) : Prop := ∀ S, S ⊆ s.free → ¬s.family.Safe M S → W S

private theorem breaker_moves (race : Race R part B M) (full : part.allows R.loserOnFullBoard) (breaks : Breaks n W)
    (covers : Covers W M s) (turn : s.turn = ⟨B, 0⟩) (few : s.free.card ≤ n)
    (next : ∀ {W s}, Stops n W → Covers W M s → s.turn = ⟨M, 0⟩ → s.free.card ≤ n → Wins R part s) : Wins R part s := by
  obtain ⟨f, stops⟩ := breaks
  by_cases some : ∃ e, e ∈ s.free
  case neg => exact .full ⟨race.draw, not_exists.1 some⟩ full
  obtain ⟨e, free, same⟩ : ∃ e, e ∈ s.free ∧ (f ∈ s.free → e = f) :=
    if h : f ∈ s.free then ⟨f, h, fun _ => rfl⟩ else some.imp fun _ free => ⟨free, (absurd · h)⟩
  have ne : M ≠ B := fun eq => race.opponent (eq ▸ race.prover)
  refine race.someMove turn free fun _ => next stops (fun S sub no => ?_)
    (by simpa [Node.play, turn] using race.afterProver) (by have := s.card_play R free B; omega)
  clear next
  simp only [Node.play] at sub
  show W (S.erase f)
  rw [show S.erase f = S by ext; grind]
  exact covers S (by grind) fun safe => no ⟨by grind, by simpa [ne] using safe⟩

theorem Stops.wins (race : Race R part B M) (full : part.allows R.loserOnFullBoard) (stops : Stops n W)
    (covers : Covers W M s) (turn : s.turn = ⟨M, 0⟩) (few : s.free.card ≤ n) : Wins R part s := by
  induction n generalizing W s with
  | zero => exact .full ⟨race.draw, Bits.card_eq_zero.1 (by omega)⟩ full
  | succ n ih =>
    by_cases over : s.Full R
    · exact .full over full
    refine race.everyMove turn over fun e free _ => ⟨Classical.not_not.1 fun no => ?_, ?_⟩
    · obtain ⟨f, next⟩ := stops.2 e
      exact next.empty (cast (congrArg W (by ext; simp)) (covers _ (fun _ h => Bits.mem_single.1 h ▸ free) no))
    refine breaker_moves (W := fun S => W (S.insert e)) race full (stops.2 e) (fun S sub no => ?_)
      (by simpa [Node.play, turn] using race.afterOpponent) (by have := s.card_play R free M; omega) ih
    clear ih stops
    simp only [Node.play] at sub
    exact covers _ (by grind) fun safe => no ⟨by grind, by simpa using safe⟩

theorem Breaks.wins (race : Race R part B M) (full : part.allows R.loserOnFullBoard) (breaks : Breaks s.free.card W)
    (covers : Covers W M s) (turn : s.turn = ⟨B, 0⟩) : Wins R part s :=
  breaker_moves race full breaks covers turn (Nat.le_refl _) (Stops.wins race full)

end Ramsey
