import Ramsey.Sets.Avoid

/-! The argument of the rule `pairing`. Each copy is shrunk to a couple, whose two edges are then twins. -/
namespace Ramsey

/-- Disjoint sets of two edges of `F`. Unless `strict`, one of them may have a single edge. -/
inductive Couples : (F : Bits) → (strict : Bool) → List Bits → Prop
  | nil {F strict} : Couples F strict []
  | two {F strict e f rest} : e ≠ f → e ∈ F → f ∈ F → Couples ((F.erase e).erase f) strict rest →
      Couples F strict ((Bits.single e).insert f :: rest)
  | one {F e rest} : e ∈ F → Couples (F.erase e) true rest → Couples F false (.single e :: rest)

variable {n e f : Nat} {strict last : Bool} {F own : Bits} {copies sets : List Bits}

theorem Couples.within (h : Couples F strict sets) : ∀ m ∈ sets, m ⊆ F := by
  induction h with
  | nil => nofun
  | two _ _ _ _ ih | one _ _ ih =>
    exact List.forall_mem_cons.2 ⟨by clear ih; grind, fun m mem x h => by have := ih m mem x h; clear ih; grind⟩

private theorem Couples.apart (h : Couples F strict sets) (out : ¬e ∈ F) : ∀ m ∈ sets, ¬e ∈ m :=
  fun m mem holds => out (h.within m mem e holds)

private theorem Couples.drop {m : Bits} (h : Couples F strict sets) (out : ¬e ∈ F) (holds : e ∈ m) :
    avoiding (m :: sets) (.single e) = sets := by
  rw [avoiding, List.filter_cons_of_neg (by simpa [Bits.Meets] using holds), List.filter_eq_self]
  simpa [Bits.Meets] using h.apart out

private theorem Couples.twins (h : Couples ((F.erase e).erase f) strict sets) :
    ∀ m ∈ (Bits.single e).insert f :: sets, e ∈ m ↔ f ∈ m :=
  List.forall_mem_cons.2 ⟨by simp, fun m mem => iff_of_false (h.apart (by simp) m mem) (h.apart (by simp) m mem)⟩

private theorem weight_pos : 0 < weight ∅ := by simp [weight, Bits.power]

private theorem Couples.stops (h : Couples F strict sets) (all : strict) (new : ∀ x, x ∈ F → ¬x ∈ own) :
    Stops n (Makes sets own) := by
  induction h with
  | nil => exact .potential fun _ => weight_pos
  | one => cases all
  | @two _ _ e f _ ne first second rest ih =>
    refine .pairing (paired := .single e) (fun x mem => ?_) ?_
    · rw [Bits.mem_single.1 mem]
      exact ⟨f, ne, new e first, new f second, rest.twins⟩
    · rw [rest.drop (by simp) (by simp)]
      exact ih all fun x h => new x (Bits.mem_erase.1 (Bits.mem_erase.1 h).1).1

private theorem Couples.shuns (h : Couples F last sets) (new : ∀ x, x ∈ F → ¬x ∈ own) : Shuns sets own last := by
  induction h with
  | nil => exact .potential (by simpa [potential] using weight_pos)
  | @one _ e _ mem rest ih =>
    refine .leave (e := e) (mem_lacked.2 ⟨⟨_, .head _, by simp⟩, new e mem⟩) ?_
    rw [rest.drop (by simp) (by simp)]
    exact ih fun x h => new x (Bits.mem_erase.1 h).1
  | @two _ _ e f _ ne first second rest ih =>
    refine .pair ne ⟨mem_lacked.2 ⟨⟨_, .head _, by simp⟩, new e first⟩,
      mem_lacked.2 ⟨⟨_, .head _, by simp⟩, new f second⟩⟩ rest.twins ?_
    rw [rest.drop (by simp) (by simp)]
    exact ih fun x h => new x (Bits.mem_erase.1 (Bits.mem_erase.1 h).1).1

/-- Each copy holds a couple of lacked edges. -/
def Paired (copies : List Bits) (own : Bits) (strict : Bool) : Prop :=
  ∃ sets, Couples (lacked copies own) strict sets ∧ ∀ m ∈ copies, ∃ couple ∈ sets, couple ⊆ m

private theorem Makes.shrink {S} (held : ∀ m ∈ copies, ∃ couple ∈ sets, couple ⊆ m) :
    Makes copies own S → Makes sets own S :=
  fun ⟨m, mem, inside⟩ => (held m mem).imp fun _ h => ⟨h.1, fun x holds => inside x (h.2 x holds)⟩

/-- Breaker answers one edge of a couple with the other. -/
theorem Stops.couples : Paired copies own true → Stops n (Makes copies own) :=
  fun ⟨_, h, held⟩ => (h.stops rfl fun _ mem => (mem_lacked.1 mem).2).mono fun _ => Makes.shrink held

/-- So does Avoider, who leaves a single edge to an Enforcer who is last. -/
theorem Avoids.couples (paired : Paired copies own last) (F) (sub : lacked copies own ⊆ F) :
    Avoids (avoiderMoves last F) F (Makes copies own) := by
  obtain ⟨_, h, held⟩ := paired
  refine (h.shuns (fun _ mem => (mem_lacked.1 mem).2) F fun x mem => ?_).mono fun _ _ => Makes.shrink held
  obtain ⟨⟨m, listed, holds⟩, _⟩ := mem_lacked.1 mem
  exact sub x (h.within m listed x holds)

end Ramsey
