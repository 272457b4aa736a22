import Ramsey.Sets.Game

/-!
The argument of the rules `counting` and `lasting`. The prover `P` colors only edges of the plan. The duel sees only the
opponent's steals, and the real game differs from it by the opponent's moves outside the plan, each answered with a
spare.
-/
namespace Ramsey

/-- What the prover of a duel is after. -/
inductive Aim
  /-- To have a move for as long as the opponent has. -/
  | outlast
  /-- The same, and the opponent must lose within the horizon. -/
  | hurry
  /-- To have a move until the board is full or the horizon comes. -/
  | last
  deriving DecidableEq

/-- The rule applies to `P` and `O`, each with their own color. -/
structure Duelists (R : Rules) (part : Part) (P O : Player) (aim : Aim) : Prop extends Alternate R part P O where
  own : ¬R.shared
  used : P ∈ R.colors
  escapes : aim = .last → part.loses = false
  hurries : aim = .hurry → part.loses = true
  endless : aim = .outlast → part.loses = true → part.reserve = 0

/-- The prover can take all that is left of the plan. Unless the aim is to last, the board cannot fill meanwhile. -/
structure Keeps (R : Rules) (P O : Player) (aim : Aim) (plan : Bits) (s : Node) : Prop where
  safe : s.family.Safe P (s.free ∩ plan)
  nothing : s.family.Safe O ∅
  blocked : aim ≠ .last → R.ending = .draw → ¬s.family.Safe O (s.free \ plan)

/-- How the real game `s` lies to a duel in which `left` edges of the plan are uncolored, and the opponent can take
only sets in `F`. The opponent has also taken the edges `outside`. -/
structure Follows (R : Rules) (P O : Player) (aim : Aim) (plan : Bits) (F : Bits → Prop) (left : Nat) (outside : Bits)
    (s : Node) : Prop extends Keeps R P O aim plan s where
  spares : left ≤ (s.free ∩ plan).card + outside.card
  apart : ∀ e, e ∈ outside → ¬e ∈ plan ∧ ¬e ∈ s.free
  sets : ∀ I, I ⊆ s.free → s.family.Safe O I → F (I ∪ outside)

/-- The turns, of both players together, in which having no safe edge loses within the horizon. -/
def turnsLeft (R : Rules) (part : Part) (uncolored : Nat) : Nat :=
  uncolored - part.reserve + if R.ending = .draw then 0 else 1

variable (R : Rules) (part : Part) (P O : Player) (aim : Aim) (plan : Bits) (F : Bits → Prop)
  (left needed allowed : Nat)

/-- The prover, who is to move in the duel, wins every game that follows it. -/
structure Reply : Prop where
  brief : aim = .hurry → ∀ I, F I → ¬I.Meets plan → I.card ≤ allowed
  wins : ∀ outside s, Follows R P O aim plan F left outside s → s.turn = ⟨P, 0⟩ →
    (aim = .last → (turnsLeft R part s.free.card + 1) / 2 ≤ needed - outside.card) →
    (aim = .hurry → allowed < turnsLeft R part s.free.card / 2 + outside.card) → Wins R part s

/-- The same with the opponent to move. -/
structure Duel : Prop where
  room : ∀ I, F I → ¬I.Meets plan → I.card ≤ left ∨ aim = .last ∧ needed ≤ left
  brief : aim = .hurry → ∀ I, F I → ¬I.Meets plan → I.card ≤ allowed
  wins : ∀ outside s, Follows R P O aim plan F left outside s → s.turn = ⟨O, 0⟩ →
    (aim = .last → turnsLeft R part s.free.card / 2 ≤ needed - outside.card) →
    (aim = .hurry → allowed < (turnsLeft R part s.free.card + 1) / 2 + outside.card) → Wins R part s

variable {R part P O aim plan F left needed allowed} {F' : Bits → Prop} {outside : Bits} {s : Node} {e : Nat}

theorem Alternate.ne (h : Alternate R part P O) : P ≠ O := fun eq => h.opponent (eq ▸ h.prover)

theorem Keeps.prover (h : Keeps R P O aim plan s) (ne : P ≠ O) (mem : e ∈ s.free ∩ plan) :
    Keeps R P O aim plan (s.play R e P) where
  safe := ⟨by simp [Node.play], s.family.mono h.safe (by simp only [Node.play]; grind)⟩
  nothing := ⟨by simp, by simpa [ne.symm] using h.nothing⟩
  blocked aim draw safe := h.blocked aim draw (s.family.mono (Family.of_after safe) (by simp only [Node.play]; grind))

theorem Keeps.opponent (h : Keeps R P O aim plan s) (ne : P ≠ O) (safe : s.IsSafe e O) :
    Keeps R P O aim plan (s.play R e O) where
  safe := ⟨by simp [Node.play], s.family.mono h.safe (by simp only [Node.play]; grind)⟩
  nothing := ⟨by simp, s.family.mono safe (by grind)⟩
  blocked aim draw safe := h.blocked aim draw (s.family.mono safe.2 (by simp only [Node.play]; grind))

private theorem Follows.taken (h : Follows R P O aim plan F left outside s) : F outside :=
  (show ∅ ∪ outside = outside by ext; simp) ▸ h.sets ∅ (by grind) h.nothing

private theorem card_play (mem : e ∈ s.free ∩ plan) (c) :
    ((s.play R e c).free ∩ plan).card + 1 = (s.free ∩ plan).card := by
  rw [← Bits.card_erase mem]; congr 2; ext; simp only [Node.play]; grind

private theorem turns_play (room : part.HasRoom s) (free : e ∈ s.free) (c) :
    turnsLeft R part (s.play R e c).free.card + 1 = turnsLeft R part s.free.card := by
  have := s.card_play R free c; unfold turnsLeft; unfold Part.HasRoom at room; omega

private theorem turns_late (late : ¬part.HasRoom s) :
    turnsLeft R part s.free.card = if R.ending = .draw then 0 else 1 := by
  unfold turnsLeft; unfold Part.HasRoom at late; omega

private theorem Duelists.allows (players : Duelists R part P O aim) (late : ¬part.HasRoom s) (calm : aim ≠ .hurry) :
    part.allows none := by
  have := players.escapes; have := players.endless
  cases aim <;> simp_all [Part.allows]

private theorem Duelists.full (players : Duelists R part P O .last) (full : s.Full R) : Wins R part s :=
  .full full (by simp [Rules.loserOnFullBoard, players.avoids, Part.allows, players.escapes rfl])

/-- The prover has lasted. -/
private theorem Duelists.lasted (players : Duelists R part P O .last) (turn : s.turn = ⟨P, 0⟩)
    (none : turnsLeft R part s.free.card = 0) : Wins R part s := by
  have ⟨_, draw⟩ : s.free.card - part.reserve = 0 ∧ R.ending = .draw := by simpa [turnsLeft] using none
  by_cases h : ∃ e, e ∈ s.free
  · obtain ⟨e, free⟩ := h
    have late : ¬part.HasRoom s := by have := Bits.card_erase free; unfold Part.HasRoom; omega
    exact .someLate late (turn ▸ players.prover) ⟨e, P, free, ⟨players.used, by simp [turn]⟩, .inr draw⟩
      (players.allows late nofun)
  · exact players.full ⟨draw, not_exists.1 h⟩

/-- The prover takes an edge of the plan, one of `taken` if that is still there. -/
private theorem Keeps.take (h : Keeps R P O aim plan s) (players : Duelists R part P O aim) (turn : s.turn = ⟨P, 0⟩)
    (some : 0 < (s.free ∩ plan).card ∨ aim = .last ∧ turnsLeft R part s.free.card = 0)
    (timely : aim = .hurry → 2 ≤ turnsLeft R part s.free.card) (taken : Bits)
    (one : taken = ∅ ∨ ∃ e, e ∈ plan ∧ taken = .single e)
    (next : ∀ e, e ∈ s.free ∩ plan → (∀ x, x ∈ taken → x ∈ s.free → x = e) →
      turnsLeft R part (s.play R e P).free.card + 1 = turnsLeft R part s.free.card →
      (s.play R e P).turn = ⟨O, 0⟩ → Wins R part (s.play R e P)) : Wins R part s := by
  obtain some | ⟨rfl, none⟩ := some
  case inr => exact players.lasted turn none
  obtain ⟨e, mem, gone⟩ : ∃ e, e ∈ s.free ∩ plan ∧ ∀ x, x ∈ taken → x ∈ s.free → x = e := by
    clear next timely
    by_cases h : taken.Meets s.free
    · obtain ⟨x, h⟩ := h; exact ⟨x, by grind⟩
    · obtain ⟨x, mem⟩ := Bits.exists_mem some; exact ⟨x, mem, by grind⟩
  have free := (Bits.mem_inter.1 mem).1
  have may : R.MayUse s.turn.mover P := ⟨players.used, by simp [turn]⟩
  have safe : s.IsSafe e P := s.family.mono h.safe fun _ h => Bits.mem_single.1 h ▸ mem
  by_cases room : part.HasRoom s
  · exact .color room (turn ▸ players.prover) free may safe
      (next e mem gone (turns_play room free P) (by simpa [Node.play, turn] using players.afterProver))
  · exact .someLate room (turn ▸ players.prover) ⟨e, P, free, may, .inl safe⟩ <| players.allows room fun hurry => by
      have := timely hurry; rw [turns_late room] at this; split at this <;> omega

/-- Only the opponent's safe moves within the horizon need an answer. -/
private theorem Keeps.answer (h : Keeps R P O aim plan s) (players : Duelists R part P O aim) (turn : s.turn = ⟨O, 0⟩)
    (timely : aim = .hurry → 1 ≤ turnsLeft R part s.free.card)
    (next : ∀ e, e ∈ s.free → s.IsSafe e O → (aim = .hurry → 3 ≤ turnsLeft R part s.free.card) ∧
      (turnsLeft R part (s.play R e O).free.card + 1 = turnsLeft R part s.free.card → Wins R part (s.play R e O))) :
    Wins R part s := by
  by_cases full : s.Full R
  · obtain rfl : aim = .last := Classical.not_not.1 fun aim =>
      h.blocked aim full.1 (s.family.mono h.nothing fun x mem => absurd (Bits.mem_sdiff.1 mem).1 (full.2 x))
    exact players.full full
  by_cases room : part.HasRoom s
  · refine players.everyMove room turn full fun e c free may safe => ?_
    obtain rfl : c = O := may.2.resolve_left players.own
    exact (next e free safe).2 (turns_play room free c)
  refine .everyLate room full (turn ▸ players.opponent) (fun may => ?_)
    fun ⟨e, c, free, may, legal⟩ => players.allows room fun hurry => ?_
  · have := players.owes; simp [Node.MayStop, turn] at may; omega
  obtain rfl : c = O := (turn ▸ may).2.resolve_left players.own
  have some := timely hurry
  rw [turns_late room] at some next
  rcases legal with safe | draw
  · have := (next e free safe).1 hurry; split at this <;> omega
  · simp [draw] at some

/-- In the duel the prover takes the edges `taken`, which are one edge of the plan or none that matters. -/
theorem Duel.reply (players : Duelists R part P O aim) (duel : Duel R part P O aim plan F' left (needed - 1) allowed)
    (taken : Bits) (one : taken = ∅ ∨ ∃ e, e ∈ plan ∧ taken = .single e) (sets : ∀ I, F I → ¬I.Meets taken → F' I) :
    Reply R part P O aim plan F (left + 1) needed allowed := by
  have kept (I) (mem : F I) (apart : ¬I.Meets plan) : F' I := sets I mem (by clear sets; grind)
  refine ⟨fun hurry I mem apart => duel.brief hurry I (kept I mem apart) apart,
    fun outside s follows turn last hurry => ?_⟩
  have apart : ¬outside.Meets plan := fun ⟨x, h⟩ => (follows.apart x h.1).1 h.2
  have spares := follows.spares
  refine follows.take players turn ?_ (fun h => ?_) taken one fun e mem gone _ turn =>
    duel.wins outside _ ⟨follows.prover players.ne mem, ?_, ?_, ?_⟩ turn
      (fun h => by have := last h; omega) fun h => by have := hurry h; omega
  · rcases duel.room _ (kept _ follows.taken apart) apart with _ | ⟨h, _⟩
    · exact .inl (by omega)
    · have := last h; simp only [h, true_and]; omega
  · have := duel.brief h _ (kept _ follows.taken apart) apart; have := hurry h; omega
  · have := card_play (R := R) mem P; omega
  · exact fun x h => (follows.apart x h).imp_right (mt fun h => (Bits.mem_erase.1 h).1)
  · intro I sub safe
    have := follows.apart
    simp only [Node.play] at sub
    refine sets _ (follows.sets I ?_ (Family.of_after safe)) ?_ <;> clear kept sets last hurry safe <;> grind

/-- `duel = 1`: every steal has a reply, and the opponent has few moves outside the plan. -/
theorem Duel.steals (players : Duelists R part P O aim)
    (room : ∀ I, F I → ¬I.Meets plan → I.card ≤ left ∨ aim = .last ∧ needed ≤ left)
    (brief : aim = .hurry → ∀ I, F I → ¬I.Meets plan → I.card ≤ allowed)
    (replies : ∀ e I, F I → I ∩ plan = .single e → (aim = .hurry → 0 < allowed) ∧
      ∃ F', Reply R part P O aim plan F' (left - 1) needed (allowed - 1) ∧ ∀ J, ¬e ∈ J → F (J.insert e) → F' J) :
    Duel R part P O aim plan F left needed allowed := by
  refine ⟨room, brief, fun outside s follows turn last hurry => ?_⟩
  induction size : s.free.card using Nat.strongRecOn generalizing outside s with | _ _ ih
  have apart := follows.apart
  have away : ¬outside.Meets plan := fun ⟨x, h⟩ => (apart x h.1).1 h.2
  refine follows.answer players turn
    (fun h => by have := brief h _ follows.taken away; have := hurry h; omega) fun e free safe => ?_
  have keeps := follows.opponent players.ne safe
  have turn' : (s.play R e O).turn = ⟨P, 0⟩ := by simpa [Node.play, turn] using players.afterOpponent
  have spares := follows.spares
  have alone := follows.sets (.single e) (fun _ h => Bits.mem_single.1 h ▸ free) safe
  have sets (I) (sub : I ⊆ s.free.erase e) (safe : (s.family.after e O).Safe O I) : F (I.insert e ∪ outside) :=
    follows.sets _ (by clear ih replies room brief last hurry; grind) (by simpa using safe.2)
  by_cases steal : e ∈ plan
  · clear ih room brief
    obtain ⟨some, F', reply, weaker⟩ := replies e _ alone (by clear replies last hurry sets; ext; grind)
    clear replies
    have next : Follows R P O aim plan F' (left - 1) outside (s.play R e O) := by
      clear last hurry some
      refine ⟨keeps, ?_, by simp only [Node.play]; grind, fun I sub safe => ?_⟩
      · have := card_play (R := R) (Bits.mem_inter.2 ⟨free, steal⟩) O; omega
      · refine weaker _ (by have := safe.1; grind) ?_
        rw [show (I ∪ outside).insert e = I.insert e ∪ outside by ext; grind]
        exact sets I sub safe
    exact ⟨fun h => by have := reply.brief h _ next.taken away; have := some h; have := hurry h; omega,
      fun _ => reply.wins outside _ next turn' (fun h => by have := last h; omega)
        fun h => by have := some h; have := hurry h; omega⟩
  clear replies
  have ⟨more, away, same⟩ : (Bits.single e ∪ outside).card = outside.card + 1 ∧ ¬(Bits.single e ∪ outside).Meets plan ∧
      (s.play R e O).free ∩ plan = s.free ∩ plan := by
    clear ih room brief last hurry sets
    refine ⟨?_, by grind, by ext; simp only [Node.play]; grind⟩
    rw [← Bits.card_erase (e := e) (by simp)]; congr 2; ext; grind
  have timely (h : aim = .hurry) : 3 ≤ turnsLeft R part s.free.card := by
    have := brief h _ alone away; have := hurry h; omega
  refine ⟨timely, fun _ => keeps.take players turn' ?_ (fun h => by have := timely h; omega) ∅ (.inl rfl)
    fun spare mem _ _ turn => ih _ ?_ (.single e ∪ outside) _
      ⟨keeps.prover players.ne mem, ?_, ?_, fun I sub safe => ?_⟩
      turn (fun h => by have := last h; omega) (fun h => by have := hurry h; omega) rfl⟩
  · rw [same]
    rcases room _ alone away with _ | ⟨h, _⟩
    · exact .inl (by omega)
    · have := last h; simp only [h, true_and]; omega
  · have := s.card_play R free O; have := Node.card_play R _ (Bits.mem_inter.1 mem).1 P; omega
  · have := card_play (R := R) mem P; rw [same] at this; omega
  · intro x mem
    simp only [Node.play, Bits.mem_erase]
    rcases Bits.mem_union.1 mem with h | h
    · simp [Bits.mem_single.1 h, steal]
    · simp [apart x h]
  · rw [show I ∪ (.single e ∪ outside) = I.insert e ∪ outside by ext; simp [or_assoc]]
    exact sets I (fun x h => (Bits.mem_erase.1 (sub x h)).1) (Family.of_after safe)

/-- `duel = 0`: the prover answers each steal with another of the `open` edges while there is one. -/
theorem Duel.count (players : Duelists R part P O aim) («open» : Bits) (planned : «open» ⊆ plan)
    (within : ∀ I, F I → I ∩ plan ⊆ «open») (brief : aim = .hurry → ∀ I, F I → I.card ≤ allowed)
    (short : ∀ I, F I → 2 * (I ∩ plan).card ≤ «open».card + 1 →
      I.card + (I ∩ plan).card ≤ left ∨ aim = .last ∧ needed + min needed ((«open».card + 1) / 2) ≤ left) :
    Duel R part P O aim plan F left needed allowed := by
  induction size : «open».card using Nat.strongRecOn generalizing «open» F left needed allowed with | _ _ ih
  refine .steals players (fun I mem apart => ?_) (fun h I mem _ => brief h I mem) fun e I mem alone => ?_
  · have := short I mem
    rw [Bits.card_eq_zero (s := I ∩ plan) |>.2 fun x h => apart ⟨x, Bits.mem_inter.1 h⟩] at this
    exact (this (by omega)).imp id (.imp_right (by omega))
  have stolen : e ∈ I ∩ plan := by simp [alone]
  have some := Bits.card_erase (Bits.mem_inter.1 stolen).1
  refine ⟨fun h => by have := brief h I mem; omega, fun J => ¬e ∈ J ∧ F (J.insert e), ?_, fun _ => And.intro⟩
  by_cases done : aim = .last ∧ needed = 0
  · obtain ⟨rfl, rfl⟩ := done
    exact ⟨nofun, fun _ _ _ turn last _ => players.lasted turn (by have := last rfl; omega)⟩
  have needs (h : aim = .last) : needed ≠ 0 := fun zero => done ⟨h, zero⟩
  have isOpen := within I mem e stolen
  have fewer := Bits.card_erase isOpen
  obtain ⟨left, rfl⟩ : ∃ rest, left = rest + 2 := ⟨left - 2, by
    have := short I mem; rw [alone, Bits.card_single] at this
    rcases this (by omega) with _ | ⟨h, _⟩
    · omega
    · have := needs h; omega⟩
  obtain ⟨taken, one, smaller⟩ : ∃ taken : Bits, (taken = ∅ ∨ ∃ x, x ∈ plan ∧ taken = .single x) ∧
      («open».erase e \ taken).card = «open».card - 2 := by
    by_cases h : ∃ x, x ∈ «open».erase e
    · obtain ⟨x, h⟩ := h
      exact ⟨.single x, .inr ⟨x, planned x (Bits.mem_erase.1 h).1, rfl⟩,
        by have := Bits.card_erase h; rw [Bits.erase] at this; omega⟩
    · have := Bits.card_eq_zero.2 (not_exists.1 h)
      exact ⟨∅, .inl rfl, by rw [Bits.card_eq_zero.2 fun x mem => h ⟨x, (Bits.mem_sdiff.1 mem).1⟩]; omega⟩
  have card {J : Bits} (new : ¬e ∈ J) : (J.insert e).card = J.card + 1 := by
    rw [← Bits.card_erase (e := e) (by simp)]; congr 2; ext x; by_cases x = e <;> simp [*]
  refine Duel.reply (F' := fun J => (¬e ∈ J ∧ F (J.insert e)) ∧ ¬J.Meets taken) players ?_ taken one fun _ => And.intro
  refine ih _ (by omega) («open».erase e \ taken) (fun x h => planned x (Bits.mem_erase.1 (Bits.mem_sdiff.1 h).1).1)
    (fun J h => ?_) (fun hurry J h => ?_) (fun J h few => ?_) rfl
  · have := within _ h.1.2; have := h.1.1; have := h.2; clear ih short within brief card; grind
  · have := brief hurry _ h.1.2; have := card h.1.1; omega
  · have all := card h.1.1
    have inPlan := card (J := J ∩ plan) fun mem => h.1.1 (Bits.mem_inter.1 mem).1
    rw [show (J ∩ plan).insert e = J.insert e ∩ plan by
      have := (Bits.mem_inter.1 stolen).2; ext x; by_cases x = e <;> simp [*]] at inPlan
    exact (short _ h.1.2 (by omega)).imp (by omega) fun ⟨h, _⟩ => ⟨h, by have := needs h; omega⟩

end Ramsey
