import Ramsey.Sets.Game

/-!
The argument of the rule `outlasting`. The provers take only edges of their *lots*. The opponent pays a price for each
edge, and has no safe set that is worth what it costs to leave a prover without one.
-/
namespace Ramsey

/-- Disjoint sets of edges, each with its prover and its price. -/
structure Lots (R : Rules) (part : Part) where
  opponent : Player
  edges : Nat → Bits
  owner : Nat → Player
  price : Nat → Nat
  /-- Whether some edge of the lot may be safe for the player. -/
  isOpen : Player → Nat → Bool
  /-- The edges of one prover's lots, those of all lots, and those of price 0 and of price 2. -/
  plan : Player → Bits
  (planned cheap dear : Bits)
  disjoint : ∀ {i j e}, e ∈ edges i → e ∈ edges j → i = j
  mem_planned : ∀ {e}, e ∈ planned ↔ ∃ i, e ∈ edges i
  mem_plan : ∀ {i e}, e ∈ edges i → e ∈ plan (owner i) ∧ owner i ∈ R.colors
  priced : ∀ {i e}, e ∈ edges i → price i ≤ (if e ∈ cheap then 0 else 1) + if e ∈ dear then 1 else 0
  outside : cheap ⊆ planned
  opposes : ¬part.isProver opponent
  own : ¬R.shared
  avoids : R.goal = .avoid ∨ R.goal = .avoiderEnforcer
  endless : part.reserve = 0

namespace Lots
variable {R : Rules} {part : Part} (L : Lots R part) {s : Node} {sizes : List Nat} {turn : Turn} {cost e i : Nat}

def priceOf (I : Bits) : Nat := (I \ L.cheap).card + (I ∩ L.dear).card

private theorem priceOf_insert {I : Bits} (new : ¬e ∈ I) :
    L.priceOf (I.insert e) = L.priceOf I + ((if e ∈ L.cheap then 0 else 1) + if e ∈ L.dear then 1 else 0) := by
  have add {S T : Bits} (P : Prop) [Decidable P] (h : ∀ x, x ∈ S ↔ x ∈ T ∨ x = e ∧ P) (new : ¬e ∈ T) :
      S.card = T.card + if P then 1 else 0 := by
    split
    · rw [← Bits.card_erase (s := S) (e := e) (by grind)]; congr 2; ext; grind
    · congr 1; ext; grind
  have a := add (S := I.insert e \ L.cheap) (T := I \ L.cheap) (¬e ∈ L.cheap) (by grind) (by grind)
  have b := add (S := I.insert e ∩ L.dear) (T := I ∩ L.dear) (e ∈ L.dear) (by grind) (by grind)
  simp only [priceOf, a, b, ite_not]; omega

/-- The lots have these sizes at the node, and each safe set of the opponent is cheaper than `cost`. -/
structure Describe (s : Node) (sizes : List Nat) (cost : Nat) : Prop where
  sizes : ∀ i, sizes[i]?.getD 0 = (L.edges i ∩ s.free).card
  safe : ∀ p, part.isProver p → s.family.Safe p (L.plan p ∩ s.free)
  isOpen : ∀ p i e, e ∈ L.edges i → s.IsSafe e p → L.isOpen p i
  nothing : s.family.Safe L.opponent ∅
  cheaper : ∀ I, s.family.Safe L.opponent I → L.priceOf I < cost
  blocked : R.ending = .draw → part.allows R.loserOnFullBoard ∨
    (∀ p, ¬part.isProver p → p = L.opponent) ∧ ¬s.family.Safe L.opponent (s.free \ L.planned)

/-- The provers win unless the opponent can pay `cost`. -/
def Cost (turn : Turn) (sizes : List Nat) (cost : Nat) : Prop :=
  ∀ s : Node, s.turn = turn → L.Describe s sizes cost → Wins R part s

/-- What a player pays for an edge of this price. -/
@[inline] def pays (p : Player) (price : Nat) : Nat := if p = L.opponent then price else 0

variable {L}

private theorem Describe.pass (h : L.Describe s sizes cost) : L.Describe (s.pass R) sizes cost :=
  ⟨h.sizes, h.safe, h.isOpen, h.nothing, h.cheaper, h.blocked⟩

private theorem Describe.weaken {more} (h : L.Describe s sizes cost) (le : cost ≤ more) : L.Describe s sizes more :=
  { h with cheaper := fun I safe => Nat.lt_of_lt_of_le (h.cheaper I safe) le }

private theorem Describe.full (h : L.Describe s sizes cost) (full : s.Full R) : Wins R part s :=
  .full full <| (h.blocked full.1).resolve_right fun ⟨_, no⟩ =>
    no (s.family.mono h.nothing fun x mem => absurd (Bits.mem_sdiff.1 mem).1 (full.2 x))

private theorem Describe.play {p price after} (h : L.Describe s sizes cost) (free : e ∈ s.free) (safe : s.IsSafe e p)
    (kept : part.isProver p → e ∈ L.plan p ∧ e ∈ L.planned)
    (priced : price ≤ (if e ∈ L.cheap then 0 else 1) + if e ∈ L.dear then 1 else 0)
    (counted : ∀ i, after[i]?.getD 0 = (L.edges i ∩ s.free.erase e).card) :
    L.Describe (s.play R e p) after (cost - L.pays p price) where
  sizes := counted
  safe q prover := ⟨by simp [Node.play], s.family.mono (h.safe q prover) (by simp only [Node.play]; clear counted h; grind)⟩
  isOpen q i x mem safe := h.isOpen q i x mem (Family.of_after safe)
  nothing := ⟨by simp, by
    split
    next eq => exact eq ▸ s.family.mono safe (by simp [Bits.subset_iff])
    next => exact h.nothing⟩
  cheaper I safe := by
    unfold pays; split
    next eq =>
      have := h.cheaper (I.insert e) (by simpa [eq] using safe.2)
      rw [L.priceOf_insert safe.1] at this; omega
    next => exact h.cheaper I (Family.of_after safe)
  blocked draw := (h.blocked draw).imp_right fun ⟨only, no⟩ => ⟨only, fun safe => no (s.family.mono safe.2 (by
    have := only p; simp only [Node.play]; clear counted h safe only no; grind))⟩

private theorem Describe.without (h : L.Describe s sizes cost) (mem : e ∈ L.edges i) (free : e ∈ s.free) (j) :
    (sizes.modify i (· - 1))[j]?.getD 0 = (L.edges j ∩ s.free.erase e).card := by
  have size := h.sizes j
  by_cases eq : i = j
  · subst eq
    have := Bits.card_erase (Bits.mem_inter.2 ⟨mem, free⟩)
    rw [show (L.edges i ∩ s.free).erase e = L.edges i ∩ s.free.erase e by ext; simp [and_assoc]] at this
    cases found : sizes[i]? <;> simp [found] at size ⊢ <;> omega
  · rw [List.getElem?_modify_ne _ _ eq, size]
    congr 1; ext x; have := @L.disjoint i j x; clear h size; grind

theorem Cost.zero : L.Cost turn sizes 0 := fun _ _ h => absurd (h.cheaper _ h.nothing) (Nat.not_lt_zero _)

theorem Cost.mono {less} (h : L.Cost turn sizes cost) (le : less ≤ cost) : L.Cost turn sizes less :=
  fun s eq described => h s eq (described.weaken le)

theorem Cost.stop (prover : part.isProver turn.mover) (may : R.least turn.mover ≤ turn.taken)
    (next : L.Cost (R.pass turn) sizes cost) : L.Cost turn sizes cost := by
  rintro s rfl h
  by_cases full : s.Full R
  · exact h.full full
  · exact .stop full prover may (next _ rfl h.pass)

theorem Cost.take (prover : part.isProver turn.mover) (owns : L.owner i = turn.mover) (left : 0 < sizes[i]?.getD 0)
    (next : L.Cost (R.afterEdge turn) (sizes.modify i (· - 1)) cost) : L.Cost turn sizes cost := by
  rintro s rfl h
  obtain ⟨e, both⟩ := Bits.exists_mem (h.sizes i ▸ left)
  have ⟨mem, free⟩ := Bits.mem_inter.1 both
  have ⟨planned, used⟩ := owns ▸ L.mem_plan mem
  have safe : s.IsSafe e s.turn.mover := s.family.mono (h.safe _ prover) (by simp [Bits.subset_iff, planned, free])
  exact .color (.inl L.endless) prover free ⟨used, .inr rfl⟩ safe <| next _ rfl <|
    (h.play free safe (fun _ => ⟨planned, L.mem_planned.2 ⟨i, mem⟩⟩) (Nat.zero_le _) (h.without mem free)).weaken
      (Nat.sub_le ..)

/-- An edge outside the lots that leaves the turn as it is needs no answer: it changes nothing that is counted. -/
theorem Cost.every (opposes : ¬part.isProver turn.mover)
    (stop : R.least turn.mover ≤ turn.taken → L.Cost (R.pass turn) sizes cost)
    (outside : R.afterEdge turn ≠ turn → L.Cost (R.afterEdge turn) sizes (cost - L.pays turn.mover 1))
    (steal : ∀ i, 0 < sizes[i]?.getD 0 → L.isOpen turn.mover i →
      L.Cost (R.afterEdge turn) (sizes.modify i (· - 1)) (cost - L.pays turn.mover (L.price i))) :
    L.Cost turn sizes cost := by
  intro s eq h
  induction size : s.free.card using Nat.strongRecOn generalizing s with | _ _ ih
  subst eq
  by_cases full : s.Full R
  · exact h.full full
  refine .every (.inl L.endless) full opposes (fun may => stop may _ rfl h.pass) (fun e c free may safe => ?_)
    fun _ _ _ _ _ _ => by rcases L.avoids with goal | goal <;> simpa [Rules.loserByTarget, goal, Part.allows_some] using opposes
  obtain rfl := may.2.resolve_left L.own
  by_cases planned : e ∈ L.planned
  · obtain ⟨i, mem⟩ := L.mem_planned.1 planned
    exact steal i (h.sizes i ▸ Nat.zero_lt_of_lt (Bits.card_erase_lt (Bits.mem_inter.2 ⟨mem, free⟩)))
      (h.isOpen _ i e mem safe) _ rfl (h.play free safe (absurd · opposes) (L.priced mem) (h.without mem free))
  have next := h.play (price := 1) (after := sizes) free safe (absurd · opposes) (by simp [mt (L.outside e) planned])
    fun i => by
      rw [h.sizes i]; congr 1; ext x
      have : ¬e ∈ L.edges i := fun mem => planned (L.mem_planned.2 ⟨i, mem⟩)
      clear ih steal outside stop h; grind
  by_cases same : R.afterEdge s.turn = s.turn
  · exact ih _ (size ▸ Bits.card_erase_lt free) _ same (next.weaken (Nat.sub_le ..)) rfl
  · exact outside same _ rfl next

end Lots
end Ramsey
