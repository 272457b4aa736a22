import Ramsey.Sets.Block

/-!
The argument of the rule `avoiding`. Two players take the edges of a set in turn, and `W S` says that the further edges
`S` would give Avoider a copy.
-/
namespace Ramsey

/-- Avoider, who is to move or not, ends with a set that is not in `W`. -/
inductive Avoids : (moves : Bool) → (F : Bits) → (W : Bits → Prop) → Prop
  | done {moves F W} : (∀ e, ¬e ∈ F) → ¬W ∅ → Avoids moves F W
  | take {F W} (e) : e ∈ F → Avoids false (F.erase e) (fun S => W (S.insert e)) → Avoids true F W
  | every {F W} : (∃ e, e ∈ F) → (∀ e, e ∈ F → Avoids true (F.erase e) W) → Avoids false F W

variable {moves last : Bool} {e f : Nat} {F G own : Bits} {V W : Bits → Prop} {copies : List Bits}

namespace Avoids

theorem same (h : Avoids moves F W) (eq : ∀ x, x ∈ F ↔ x ∈ G := by grind) : Avoids moves G W := Bits.ext eq ▸ h

theorem rename (ρ : Renaming) (h : Avoids moves F W) (onto : ∀ x, x ∈ G ↔ ρ.edge x ∈ F)
    (fewer : ∀ S, S ⊆ G → V S → W (ρ.image S)) : Avoids moves G V := by
  induction h generalizing G V with
  | done none no =>
    exact .done (fun x mem => none _ ((onto x).1 mem)) fun made =>
      no ((ρ.image_eq (by simp) : ρ.image ∅ = ∅) ▸ fewer ∅ (by grind) made)
  | take e mem _ ih =>
    obtain ⟨e, rfl⟩ : ∃ x, e = ρ.edge x := ⟨ρ.edgeBack e, by simp⟩
    have here := (onto e).2 mem
    exact .take e here <| ih (by simp [onto]) fun S sub made => by
      simpa using fewer (S.insert e) (by clear ih fewer onto; grind) made
  | every some _ ih =>
    refine .every (some.elim fun e mem => ⟨ρ.edgeBack e, by simpa [onto]⟩) fun e mem => ?_
    exact ih _ ((onto e).1 mem) (by simp [onto]) fun S sub => fewer S fun x h => (Bits.mem_erase.1 (sub x h)).1

theorem mono (h : Avoids moves F W) (fewer : ∀ S, S ⊆ F → V S → W S) : Avoids moves F V :=
  h.rename .identity (fun _ => Iff.rfl) (by simpa using fewer)

theorem exists_set (h : Avoids moves F W) : ∃ S, S ⊆ F ∧ ¬W S := by
  induction h with
  | done _ no => exact ⟨∅, by grind, no⟩
  | take e mem _ ih => exact ih.elim fun S h => ⟨S.insert e, by grind, h.2⟩
  | every some _ ih => exact some.elim fun e mem => (ih e mem).imp fun S h => ⟨by grind, h.2⟩

/-- An Avoider who has the last edge can leave a further one to Enforcer. -/
theorem leave (h : Avoids moves F W) (isLast : moves = (F.card % 2 == 1)) (new : ¬f ∈ F) :
    Avoids moves (F.insert f) W := by
  induction h generalizing f with
  | done none no =>
    rw [isLast, Bits.card_eq_zero.2 none]
    exact .every ⟨f, by simp⟩ fun e mem => .done (by grind) no
  | take e mem _ ih =>
    have := Bits.card_erase mem
    exact .take e (by simp [mem]) ((ih (f := f) (by grind) (by grind)).same (by clear ih; grind))
  | every some _ ih =>
    refine .every ⟨f, by simp⟩ fun e mem => ?_
    by_cases eq : e = f
    · obtain ⟨y, mem⟩ := some
      have := Bits.card_erase mem
      exact (ih y mem (f := y) (by clear ih; grind) (by simp)).same (by clear ih; grind)
    · have old := (Bits.mem_insert.1 mem).resolve_right eq
      have := Bits.card_erase old
      exact (ih e old (f := f) (by clear ih; grind) (by simp [new])).same (by clear ih; grind)

/-- A further edge that is in no copy is as good as taken by the mover. -/
theorem spare (h : Avoids moves F W) (new : ¬f ∈ F) (idle : ∀ S T : Bits, S.erase f ⊆ T → W S → W T) :
    Avoids (!moves) (F.insert f) W := by
  induction size : F.card using Nat.strongRecOn generalizing moves F W with | _ _ ih
  cases moves with
  | false =>
    exact .take f (by simp) ((h.mono fun S _ => idle _ S (by clear ih idle; grind)).same (by clear ih idle; grind))
  | true =>
    refine .every ⟨f, by simp⟩ fun y mem => ?_
    by_cases eq : y = f
    · exact h.same (by clear ih idle; grind)
    have old := (Bits.mem_insert.1 mem).resolve_right eq
    cases h with
    | done none => exact absurd old (none y)
    | take z free next =>
    by_cases stolen : y = z
    · exact .take f (by simp [Ne.symm eq])
        ((next.mono fun S _ => idle _ _ (by clear ih idle next; grind)).same (by clear ih idle next; grind))
    have left : y ∈ F.erase z := Bits.mem_erase.2 ⟨old, stolen⟩
    cases next with
    | done none => exact absurd left (none y)
    | every _ all =>
    have := Bits.card_erase free; have := Bits.card_erase left
    refine .take z (by simp [free, Ne.symm stolen]) <|
      (ih _ (by omega) (all y left) (by simp [new]) (fun S T sub => idle _ _ ?_) rfl).same ?_
    all_goals clear ih idle all; grind

/-- Avoider answers either edge of a pair with the other. -/
theorem pair (h : Avoids moves F W) (ne : e ≠ f) (new : ¬e ∈ F ∧ ¬f ∈ F)
    (one : ∀ x, x = e ∨ x = f → ∀ S, S ⊆ F → V (S.insert x) → W S) : Avoids moves ((F.insert e).insert f) V := by
  have answer {F : Bits} {V W : Bits → Prop} (h : Avoids false F W) (new : ¬e ∈ F ∧ ¬f ∈ F)
      (one : ∀ x, x = e ∨ x = f → ∀ S, S ⊆ F → V (S.insert x) → W S) (y) (paired : y = e ∨ y = f) :
      Avoids true (((F.insert e).insert f).erase y) V :=
    .take (if y = e then f else e) (by clear one; grind) ((h.mono (one _ (by clear one; grind))).same (by clear one; grind))
  induction h generalizing V with
  | @done moves _ _ none no =>
    cases moves
    · exact .every ⟨f, by simp⟩ fun y mem => answer (.done none no) new one y (by clear answer one; grind)
    · exact .take e (by simp) <| .every ⟨f, by simp [ne.symm]⟩ fun y mem =>
        .done (by clear answer one; grind) fun made => no (one e (.inl rfl) ∅ (by clear answer one; grind) made)
  | take z mem _ ih =>
    clear answer
    refine .take z (by simp [mem]) <| (ih (by simp [new]) fun x paired S sub made => ?_).same (by clear ih one; grind)
    exact one x paired _ (by clear ih one; grind) (cast (congrArg V (by clear ih one; ext; grind)) made)
  | every some all ih =>
    refine .every ⟨f, by simp⟩ fun y mem => ?_
    by_cases paired : y = e ∨ y = f
    · exact answer (.every some all) new one y paired
    clear answer all
    exact (ih y (by clear ih one; grind) (by simp [new]) fun x paired S sub =>
      one x paired S (by clear ih one; grind)).same (by clear ih one; grind)

private theorem exists_lightest (w : Nat → Nat) (mem : e ∈ F) : ∃ f, f ∈ F ∧ ∀ x, x ∈ F → w f ≤ w x := by
  induction eq : w e using Nat.strongRecOn generalizing e with | _ _ ih
  by_cases h : ∃ x, x ∈ F ∧ w x < w e
  · exact h.elim fun x h => ih _ (eq ▸ h.2) h.1 rfl
  · exact ⟨e, mem, fun x mem => Nat.le_of_not_lt fun lt => h ⟨x, mem, lt⟩⟩

private theorem potentialAt_insert (ne : f ≠ e) : potentialAt own f copies ≤ potentialAt (own.insert e) f copies := by
  induction copies with
  | nil => exact Nat.le_refl _
  | cons m rest ih =>
    have : weight (m \ own) ≤ weight (m \ own.insert e) := by
      have := Bits.card_le (s := m \ own.insert e) (t := m \ own) (by clear ih; grind)
      simp only [weight, Bits.power, Table.get_eq, Bits.count_eq]
      exact Nat.pow_le_pow_right (by decide) (by omega)
    simp only [potentialAt, Bits.mem_sdiff, Bits.mem_insert, ne, or_false]; split <;> omega

/-- Lu's criterion. Avoider takes the lightest edge, so no round raises the potential. A last move may double it. -/
theorem potential (apart : ∀ x, x ∈ F → ¬x ∈ own)
    (low : Ramsey.potential own copies * (1 + F.card % 2) < weight ∅) : Avoids true F (Makes copies own) := by
  induction size : F.card using Nat.strongRecOn generalizing F own copies with | _ _ ih
  by_cases some : ∃ e, e ∈ F
  case neg => exact .done (not_exists.1 some) (not_makes (by rw [Nat.mul_add] at low; omega))
  obtain ⟨e, mem, lightest⟩ := some.elim fun _ => exists_lightest (potentialAt own · copies)
  have rise := potential_insert (own := own) (e := e) (copies := copies)
  have one := Bits.card_erase mem
  refine .take e mem <| mono (W := Makes copies (own.insert e)) ?_ fun S _ ⟨m, mem, inside⟩ =>
    ⟨m, mem, by clear ih lightest; grind⟩
  by_cases more : ∃ f, f ∈ F.erase e
  case neg =>
    have := potentialAt_le (own := own) (e := e) (copies := copies)
    rw [← one, Bits.card_eq_zero.2 (not_exists.1 more)] at low
    exact .done (not_exists.1 more) (not_makes (by omega))
  refine .every more fun f left => ?_
  have two := Bits.card_erase left
  have ⟨free, ne⟩ := Bits.mem_erase.1 left
  have new : ¬f ∈ own.insert e := by simp [ne, apart f free]
  have fall := (potential_avoiding (copies := copies) new f).1
  have := potentialAt_insert (own := own) (copies := copies) ne
  have := lightest f free
  refine (ih _ (by omega) (own := own.insert e) (copies := avoiding copies (.single f))
    (by clear ih lightest; grind) ?_ rfl).mono fun S sub ⟨m, mem, inside⟩ =>
      ⟨m, mem_avoiding.2 ⟨mem, by clear ih lightest; grind⟩, inside⟩
  rw [show ((F.erase e).erase f).card % 2 = F.card % 2 by omega]
  exact Nat.lt_of_le_of_lt (Nat.mul_le_mul_right _ (by omega)) low

end Avoids

/-- Whether Avoider is to move, with these edges left, if the `last` edge is Avoider's or not. -/
@[inline] def avoiderMoves (last : Bool) (F : Bits) : Bool := (F.count % 2 == 1) == last

theorem avoiderMoves_erase (mem : e ∈ F) : avoiderMoves last (F.erase e) = !avoiderMoves last F := by
  have := Bits.card_erase mem
  simp only [avoiderMoves, Bits.count_eq, ← this]
  rw [Nat.add_mod]
  rcases Nat.mod_two_eq_zero_or_one (F.erase e).card with h | h <;> rw [h] <;> cases last <;> rfl

/-- The edges that some copy lacks. -/
@[inline] def lacked (copies : List Bits) (own : Bits) : Bits := Bits.unionAll copies \ own

@[grind =] theorem mem_lacked : e ∈ lacked copies own ↔ (∃ m ∈ copies, e ∈ m) ∧ ¬e ∈ own := by simp [lacked]

/-- Avoider completes none of the copies, whatever other edges there are. -/
def Shuns (copies : List Bits) (own : Bits) (last : Bool) : Prop :=
  ∀ F, lacked copies own ⊆ F → Avoids (avoiderMoves last F) F (Makes copies own)

namespace Shuns

theorem of_lacked (h : Avoids (avoiderMoves last (lacked copies own)) (lacked copies own) (Makes copies own)) :
    Shuns copies own last := fun F sub => by
  induction size : F.card using Nat.strongRecOn generalizing F with | _ _ ih
  by_cases some : ∃ f, f ∈ F ∧ ¬f ∈ lacked copies own
  case neg => rwa [show F = lacked copies own from Bits.ext fun x => ⟨by clear ih; grind, sub x⟩]
  obtain ⟨f, mem, idle⟩ := some
  have rest := ih _ (size ▸ Bits.card_erase_lt mem) (F.erase f) (by clear ih; grind) rfl
  clear ih h
  have := rest.spare (f := f) (by simp) fun S T sub ⟨m, mem, inside⟩ => ⟨m, mem, by clear rest; grind⟩
  rw [avoiderMoves_erase mem, Bool.not_not] at this
  exact this.same

private theorem makes_avoiding {S : Bits} (out : ¬e ∈ own ∧ ¬e ∈ S) (h : Makes copies own S) :
    Makes (avoiding copies (.single e)) own S :=
  h.imp fun m h => ⟨mem_avoiding.2 ⟨h.1, by grind⟩, h.2⟩

private theorem lacked_avoiding (h : f ∈ lacked (avoiding copies (.single e)) own) :
    f ∈ lacked copies own ∧ ∃ m ∈ copies, f ∈ m ∧ ¬e ∈ m := by
  simp only [mem_lacked, mem_avoiding, Bits.Meets, Bits.mem_single] at h ⊢; grind

theorem leave (mem : e ∈ lacked copies own) (h : Shuns (avoiding copies (.single e)) own true) :
    Shuns copies own false := fun F sub => by
  have rest := h (F.erase e) fun x mem => by have := lacked_avoiding mem; clear h; grind
  have := (rest.mono (V := Makes copies own) fun S sub => makes_avoiding (by clear h rest; grind)).leave (f := e)
    (by simp [avoiderMoves]) (by simp)
  rw [avoiderMoves_erase (sub e mem), show (!avoiderMoves true F) = avoiderMoves false F by simp [avoiderMoves]] at this
  exact this.same (by have := sub e mem; clear h rest; grind)

theorem pair (ne : e ≠ f) (both : e ∈ lacked copies own ∧ f ∈ lacked copies own)
    (twins : ∀ m ∈ copies, e ∈ m ↔ f ∈ m) (h : Shuns (avoiding copies (.single e)) own last) :
    Shuns copies own last := fun F sub => by
  have rest := h ((F.erase e).erase f) fun x mem => by have := lacked_avoiding mem; have := sub x; clear h; grind
  have first := sub e both.1; have second := sub f both.2
  have newE := (mem_lacked.1 both.1).2; have newF := (mem_lacked.1 both.2).2
  rw [avoiderMoves_erase (by simp [second, ne.symm]), avoiderMoves_erase first, Bool.not_not] at rest
  clear h both sub
  refine (rest.pair ne (by simp) fun x paired S sub ⟨m, mem, inside⟩ => ?_).same
  have := twins m mem; have := inside e; have := inside f; have := sub e; have := sub f
  have out : ¬e ∈ m ∧ ¬f ∈ m := by clear twins rest inside sub; grind
  exact ⟨m, mem_avoiding.2 ⟨mem, by simp [Bits.Meets, out.1]⟩, by clear twins rest; grind⟩

theorem potential (low : Ramsey.potential own copies * (if last then 2 else 1) < weight ∅) : Shuns copies own last := by
  have start {F} (sub : F ⊆ lacked copies own) (moves : avoiderMoves last F) : Avoids true F (Makes copies own) :=
    .potential (fun x mem => (mem_lacked.1 (sub x mem)).2) <| by
      rwa [show 1 + F.card % 2 = if last then 2 else 1 by
        simp only [avoiderMoves, Bits.count_eq] at moves; clear low sub; grind]
  refine of_lacked ?_
  cases moves : avoiderMoves last (lacked copies own)
  case true => exact start (fun _ => id) moves
  by_cases some : ∃ e, e ∈ lacked copies own
  · exact .every some fun e mem => start (fun _ h => (Bits.mem_erase.1 h).1) (by simp [avoiderMoves_erase mem, moves])
  · exact .done (not_exists.1 some) (not_makes (by split at low <;> omega))

theorem take (moves : avoiderMoves last (lacked copies own)) (mem : e ∈ lacked copies own)
    (h : Shuns copies (own.insert e) last) : Shuns copies own last := by
  have rest := h ((lacked copies own).erase e) (by clear h; grind)
  rw [avoiderMoves_erase mem, moves] at rest
  exact of_lacked (moves ▸ .take e mem (rest.mono fun S _ ⟨m, mem, inside⟩ => ⟨m, mem, by clear h rest; grind⟩))

/-- Enforcer does at least as well with `e` as with an edge `f` that is in each of its copies. -/
theorem every (waits : ¬avoiderMoves last (lacked copies own)) (some : ∃ e, e ∈ lacked copies own)
    (all : ∀ f, f ∈ lacked copies own → ∃ e, e ∈ lacked copies own ∧ (∀ m ∈ copies, e ∈ m → f ∈ m) ∧
      Shuns (avoiding copies (.single e)) own last) : Shuns copies own last := by
  rw [Bool.not_eq_true] at waits
  refine of_lacked (waits ▸ .every some fun f mem => ?_)
  obtain ⟨e, better, companion, h⟩ := all f mem
  have rest := h ((lacked copies own).erase e) fun x mem => by have := lacked_avoiding mem; clear h all; grind
  rw [avoiderMoves_erase better, waits] at rest
  have newE := (mem_lacked.1 better).2; have newF := (mem_lacked.1 mem).2
  clear h all some waits
  generalize lacked copies own = F at *
  refine rest.rename (.swap e f) (by simp only [Renaming.swap]; grind) fun S sub ⟨m, listed, inside⟩ => ?_
  have out : ¬e ∈ m ∧ ¬f ∈ m := by have := companion m listed; have := inside f; have := sub f; clear rest companion; grind
  refine ⟨m, mem_avoiding.2 ⟨listed, by simp [Bits.Meets, out.1]⟩, fun x holds => ?_⟩
  rw [Bits.mem_union, Renaming.mem_swap]
  have := inside x holds; clear rest companion inside sub; grind

end Shuns

/-! ### The real game -/

variable {R : Rules} {part : Part} {P O : Player} {s : Node}

/-- A prover `P` and an opponent `O` take turns to color one edge in their own colors, with no horizon. A full board
suits `P`, as does a target that `O` completes. -/
structure Avoidance (R : Rules) (part : Part) (P O : Player) : Prop where
  prover : part.isProver P
  opponent : ¬part.isProver O
  afterProver : R.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩
  afterOpponent : R.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩
  owes : 0 < R.least O
  own : ¬R.shared
  used : P ∈ R.colors
  draw : R.ending = .draw
  full : part.allows R.loserOnFullBoard
  completes : part.allows (R.loserByTarget O)
  endless : part.reserve = 0

theorem Avoids.wins (game : Avoidance R part P O) (h : Avoids moves F W) (free : s.free = F) (covers : Covers W P s)
    (turn : s.turn = ⟨if moves then P else O, 0⟩) : Wins R part s := by
  have ne : P ≠ O := fun eq => game.opponent (eq ▸ game.prover)
  induction h generalizing s with
  | done none => exact .full ⟨game.draw, free ▸ none⟩ game.full
  | take e mem next ih =>
    subst free
    obtain ⟨S, sub, no⟩ := next.exists_set
    have safe : s.family.Safe P (S.insert e) :=
      Classical.not_not.1 fun h => no (covers _ (by clear ih next covers; grind) h)
    refine .color (c := P) (.inl game.endless) (turn ▸ game.prover) mem ⟨game.used, by simp [turn]⟩
      (s.family.mono safe (by simp +contextual [Bits.subset_iff])) <|
      ih rfl (fun T sub no => ?_) (by simpa [Node.play, turn] using game.afterProver)
    simp only [Node.play] at sub
    clear ih next
    exact covers _ (by clear covers; grind) fun safe => no ⟨by clear covers; grind, by simpa using safe⟩
  | every some all ih =>
    subst free
    refine .every (.inl game.endless) (fun full => some.elim full.2) (turn ▸ game.opponent) (fun may => ?_)
      (fun e c free may _ => ?_) fun _ _ _ _ _ _ => turn ▸ game.completes
    · have := game.owes; simp [Node.MayStop, turn] at may; omega
    obtain rfl : c = O := (turn ▸ may).2.resolve_left game.own
    refine ih e free rfl (fun T sub no => ?_) (by simpa [Node.play, turn] using game.afterOpponent)
    simp only [Node.play] at sub
    clear ih all
    exact covers _ (by clear covers; grind) fun safe => no ⟨by clear covers; grind, by simpa [ne] using safe⟩

end Ramsey
