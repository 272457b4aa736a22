import Ramsey.Sets.Game

/-!
The argument of the rule `counting`. The prover `P` colors only edges of the plan. The duel sees only the opponent's
steals, and the real game differs from it by the opponent's moves outside the plan, each answered with a spare.
-/
namespace Ramsey

/-- The prover can take all that is left of the plan, and the board cannot fill while the prover keeps to it. -/
structure Keeps (R : Rules) (P O : Player) (plan : Bits) (s : Node) : Prop where
  safe : s.family.Safe P (s.free ∩ plan)
  nothing : s.family.Safe O ∅
  blocked : R.ending = .draw → ¬s.family.Safe O (s.free \ plan)

/-- How the real game `s` lies to a duel in which `left` edges of the plan are uncolored, and the opponent can take
only sets in `F`. The opponent has also taken the edges `outside`. -/
structure Follows (R : Rules) (P O : Player) (plan : Bits) (F : Bits → Prop) (left : Nat) (outside : Bits) (s : Node) :
    Prop extends Keeps R P O plan s where
  spares : left ≤ (s.free ∩ plan).card + outside.card
  apart : ∀ e, e ∈ outside → ¬e ∈ plan ∧ ¬e ∈ s.free
  sets : ∀ I, I ⊆ s.free → s.family.Safe O I → F (I ∪ outside)

/-- The rule applies to `P` and `O`, each with their own color. -/
structure Duelists (R : Rules) (part : Part) (P O : Player) : Prop extends Alternate R part P O where
  own : ¬R.shared
  used : P ∈ R.colors

variable (R : Rules) (part : Part) (P O : Player) (plan : Bits) (F : Bits → Prop) (left : Nat)

/-- The prover, who is to move in the duel, wins every game that follows it. -/
def Reply : Prop := ∀ outside s, Follows R P O plan F left outside s → s.turn = ⟨P, 0⟩ → Wins R part s

/-- The same with the opponent to move. -/
structure Duel : Prop where
  room : ∀ I, F I → ¬I.Meets plan → I.card ≤ left
  wins : ∀ outside s, Follows R P O plan F left outside s → s.turn = ⟨O, 0⟩ → Wins R part s

variable {R part P O plan F left} {F' : Bits → Prop} {outside : Bits} {s : Node} {e : Nat}

theorem Alternate.ne (h : Alternate R part P O) : P ≠ O := fun eq => h.opponent (eq ▸ h.prover)

theorem Keeps.live (h : Keeps R P O plan s) : ¬s.Full R := fun full =>
  h.blocked full.1 (s.family.mono h.nothing (by have := full.2; grind))

theorem Keeps.prover (h : Keeps R P O plan s) (ne : P ≠ O) (mem : e ∈ s.free ∩ plan) :
    Keeps R P O plan (s.play R e P) where
  safe := ⟨by simp [Node.play], s.family.mono h.safe (by simp only [Node.play]; grind)⟩
  nothing := ⟨by simp, by simpa [ne.symm] using h.nothing⟩
  blocked draw safe := h.blocked draw (s.family.mono (Family.of_after safe) (by simp only [Node.play]; grind))

theorem Keeps.opponent (h : Keeps R P O plan s) (ne : P ≠ O) (safe : s.IsSafe e O) :
    Keeps R P O plan (s.play R e O) where
  safe := ⟨by simp [Node.play], s.family.mono h.safe (by simp only [Node.play]; grind)⟩
  nothing := ⟨by simp, s.family.mono safe (by grind)⟩
  blocked draw safe := h.blocked draw (s.family.mono safe.2 (by simp only [Node.play]; grind))

private theorem card_play (mem : e ∈ s.free ∩ plan) (c) :
    ((s.play R e c).free ∩ plan).card + 1 = (s.free ∩ plan).card := by
  rw [← Bits.card_erase mem]; congr 2; ext; simp only [Node.play]; grind

private theorem Keeps.take (h : Keeps R P O plan s) (players : Duelists R part P O) (turn : s.turn = ⟨P, 0⟩)
    (mem : e ∈ s.free ∩ plan) (next : (s.play R e P).turn = ⟨O, 0⟩ → Wins R part (s.play R e P)) : Wins R part s :=
  .color (turn ▸ players.prover) (by grind) ⟨players.used, by simp [turn]⟩ (s.family.mono h.safe (by grind))
    (next (by simpa [Node.play, turn] using players.afterProver))

/-- In the duel the prover takes the edges `taken`, which are one edge of the plan or none that matters. -/
theorem Duel.reply (players : Duelists R part P O) (duel : Duel R part P O plan F' left) (taken : Bits)
    (one : taken = ∅ ∨ ∃ e, e ∈ plan ∧ taken = .single e) (sets : ∀ I, F I → ¬I.Meets taken → F' I) :
    Reply R part P O plan F (left + 1) := by
  intro outside s follows turn
  have apart := follows.apart
  have room := duel.room _ (sets _ (follows.sets ∅ (by grind) follows.nothing) (by grind)) (by grind)
  rw [show ∅ ∪ outside = outside by ext; simp] at room
  have spares := follows.spares
  -- If the duel calls for a spare, the prover takes another.
  obtain ⟨e, mem, gone⟩ : ∃ e, e ∈ s.free ∩ plan ∧ ∀ x, x ∈ taken → x ∈ s.free → x = e := by
    by_cases h : taken.Meets s.free
    · obtain ⟨x, h⟩ := h; exact ⟨x, by grind⟩
    · obtain ⟨x, mem⟩ := Bits.exists_mem (s := s.free ∩ plan) (by omega); exact ⟨x, mem, by grind⟩
  refine follows.take players turn mem (duel.wins outside _ ⟨follows.prover players.ne mem, ?_, ?_, ?_⟩)
  · have := card_play (R := R) mem P; omega
  · simp only [Node.play]; grind
  · intro I sub safe
    simp only [Node.play] at sub
    exact sets _ (follows.sets I (by grind) (Family.of_after safe)) (by grind)

/-- `duel = 1`: every steal has a reply, and the opponent has no more than `left` moves outside the plan. -/
theorem Duel.steals (players : Duelists R part P O) (room : ∀ I, F I → ¬I.Meets plan → I.card ≤ left)
    (replies : ∀ e I, F I → I ∩ plan = .single e →
      ∃ F', Reply R part P O plan F' (left - 1) ∧ ∀ J, ¬e ∈ J → F (J.insert e) → F' J) :
    Duel R part P O plan F left := by
  refine ⟨room, fun outside s follows turn => ?_⟩
  induction size : s.free.card using Nat.strongRecOn generalizing outside s with | _ _ ih
  refine players.everyMove turn follows.live fun e c free may safe => ?_
  obtain rfl : c = O := may.2.resolve_left players.own
  have keeps := follows.opponent players.ne safe
  have turn' : (s.play R e c).turn = ⟨P, 0⟩ := by simpa [Node.play, turn] using players.afterOpponent
  have apart := follows.apart
  have spares := follows.spares
  have alone := follows.sets (.single e) (by grind) safe
  have sets (I) (sub : I ⊆ s.free.erase e) (safe : (s.family.after e c).Safe c I) : F (I.insert e ∪ outside) :=
    follows.sets _ (by grind) (by simpa using safe.2)
  by_cases steal : e ∈ plan
  · obtain ⟨F', reply, weaker⟩ := replies e _ alone (by ext; grind)
    refine reply outside _ ⟨keeps, ?_, by simp only [Node.play]; grind, fun I sub safe => ?_⟩ turn'
    · have := card_play (R := R) (Bits.mem_inter.2 ⟨free, steal⟩) c; omega
    · refine weaker _ (by have := safe.1; grind) ?_
      rw [show (I ∪ outside).insert e = I.insert e ∪ outside by ext; grind]
      exact sets I sub safe
  · have more : (Bits.single e ∪ outside).card = outside.card + 1 := by
      rw [← Bits.card_erase (e := e) (by simp)]; congr 2; ext; grind
    have fits := room _ alone (by grind)
    have same : (s.play R e c).free ∩ plan = s.free ∩ plan := by ext; simp only [Node.play]; grind
    obtain ⟨spare, mem⟩ := Bits.exists_mem (s := (s.play R e c).free ∩ plan) (by rw [same]; omega)
    refine keeps.take players turn' mem fun turn => ih _ ?_ (.single e ∪ outside) _
      ⟨keeps.prover players.ne mem, ?_, by simp only [Node.play]; grind, fun I sub safe => ?_⟩ turn rfl
    · exact size ▸ Bits.card_lt (by simp only [Node.play]; grind) free (by simp [Node.play])
    · have := card_play (R := R) mem P; rw [same] at this; omega
    · rw [show I ∪ (.single e ∪ outside) = I.insert e ∪ outside by ext; grind]
      exact sets I (by simp only [Node.play] at sub; grind) (Family.of_after safe)

/-- `duel = 0`: the prover answers each steal with another of the `open` edges while there is one. -/
theorem Duel.count (players : Duelists R part P O) («open» : Bits) (planned : «open» ⊆ plan)
    (within : ∀ I, F I → I ∩ plan ⊆ «open»)
    (short : ∀ I, F I → 2 * (I ∩ plan).card ≤ «open».card + 1 → I.card + (I ∩ plan).card ≤ left) :
    Duel R part P O plan F left := by
  induction size : «open».card using Nat.strongRecOn generalizing «open» F left with | _ _ ih
  refine .steals players (fun I mem apart => ?_) fun e I mem alone => ?_
  · have := short I mem
    rw [Bits.card_eq_zero (s := I ∩ plan) |>.2 (by grind)] at this; omega
  have stolen : e ∈ I ∩ plan := by simp [alone]
  have isOpen := within I mem e stolen
  have fewer := Bits.card_erase isOpen
  obtain ⟨left, rfl⟩ : ∃ rest, left = rest + 2 := ⟨left - 2, by
    have := short I mem; rw [alone, Bits.card_single] at this
    have := Bits.card_erase (Bits.mem_inter.1 stolen).1; omega⟩
  obtain ⟨taken, one, smaller⟩ : ∃ taken : Bits, (taken = ∅ ∨ ∃ x, x ∈ plan ∧ taken = .single x) ∧
      («open».erase e \ taken).card = «open».card - 2 := by
    by_cases h : ∃ x, x ∈ «open».erase e
    · obtain ⟨x, h⟩ := h
      exact ⟨.single x, .inr ⟨x, by grind, rfl⟩, by have := Bits.card_erase h; rw [Bits.erase] at this; omega⟩
    · have := Bits.card_eq_zero.2 (not_exists.1 h)
      exact ⟨∅, .inl rfl, by rw [Bits.card_eq_zero.2 (by grind)]; omega⟩
  refine ⟨fun J => ¬e ∈ J ∧ F (J.insert e), Duel.reply (F' := fun J => (¬e ∈ J ∧ F (J.insert e)) ∧ ¬J.Meets taken)
    players ?_ taken one fun _ => And.intro, fun _ => And.intro⟩
  refine ih _ (by omega) («open».erase e \ taken) (by grind) (fun J h => ?_) (fun J h few => ?_) rfl
  · have := within _ h.1.2; have := h.1.1; have := h.2; clear ih short within; grind
  · have all : (J.insert e).card = J.card + 1 := by
      rw [← Bits.card_erase (e := e) (by simp)]; congr 2; ext; have := h.1.1; grind
    have inPlan : (J.insert e ∩ plan).card = (J ∩ plan).card + 1 := by
      rw [← Bits.card_erase (e := e) (by grind)]; congr 2; ext; have := h.1.1; grind
    have := short _ h.1.2; omega

end Ramsey
