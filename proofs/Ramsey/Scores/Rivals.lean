import Ramsey.Scores.Measure
import Ramsey.Sets.Block

/-!
On a board that fills, the prover `P` keeps the opponent `O` from every copy of a list: by blocking, or by a potential.
-/
namespace Ramsey.Checker
variable {A : Arena} {prover : Player → Bool} {P O : Player} {x : Colored A} {turn : Turn} {copies : List Bits}

structure Rivals (A : Arena) (prover : Player → Bool) (P O : Player) : Prop extends Fills A where
  players : P = .red ∧ O = .blue ∨ P = .blue ∧ O = .red
  proves : prover P
  opposes : ¬prover O

/-- The opponent ends with none of the copies. -/
abbrev Denies (prover : Player → Bool) (O : Player) (copies : List Bits) : Colored A → Turn → Prop :=
  Secures prover fun y => ¬Makes copies (y.edges O) ∅

namespace Rivals

theorem pass (h : Rivals A prover P O) (taken) :
    A.rules.pass ⟨P, taken⟩ = ⟨O, 0⟩ ∧ A.rules.pass ⟨O, taken⟩ = ⟨P, 0⟩ := by
  rcases h.players with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> simp [Rules.pass, h.two]

/-- The prover has a move to `I`, given the opponent's edges and the uncolored ones. -/
theorem proverStep {I : Bits → Bits → Turn → Prop} {good taken} (h : Rivals A prover P O) (ended : x.free = ∅ → good x)
    (move : x.free ≠ ∅ → A.rules.least P ≤ taken ∧ I (x.edges O) x.free ⟨O, 0⟩ ∨
      ∃ e, e ∈ x.free ∧ I (x.edges O) (x.free.erase e) (A.rules.afterEdge ⟨P, taken⟩)) :
    Step prover good (fun y => I (y.edges O) y.free) x ⟨P, taken⟩ := by
  refine ⟨ended ∘ h.ended.1, fun live _ => ?_, fun _ other => absurd h.proves other⟩
  have ne : P ≠ .green ∧ O ≠ P := by rcases h.players with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> simp
  rcases move (mt h.ended.2 live) with ⟨may, next⟩ | ⟨e, free, next⟩
  · exact ⟨_, _, .stop may, (h.pass taken).1 ▸ next⟩
  · exact ⟨_, _, h.color ne.1 free, by rw [x.free_paint]; simpa [Colored.paint, ne.2] using next⟩

/-- Each move of the opponent leads to `I`. -/
theorem opponentStep {I : Bits → Bits → Turn →
    Prop} {good taken} (h : Rivals A prover P O) (ended : x.free = ∅ → good x)
    (stop : A.rules.least O ≤ taken → I (x.edges O) x.free ⟨P, 0⟩)
    (color : ∀ e, e ∈ x.free → I ((x.edges O).insert e) (x.free.erase e) (A.rules.afterEdge ⟨O, taken⟩)) :
    Step prover good (fun y => I (y.edges O) y.free) x ⟨O, taken⟩ := by
  refine ⟨ended ∘ h.ended.1, fun _ own => absurd own h.opposes, fun _ _ _ _ move => ?_⟩
  cases move with
  | stop may => exact (h.pass taken).2 ▸ stop may
  | @color e c free may =>
    obtain rfl : c = O := may.2.resolve_left h.own
    rw [x.free_paint]; simpa [Colored.paint] using color e free

/-- With one edge a turn, the prover follows a block. -/
theorem block (h : Rivals A prover P O) (first : A.rules.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩)
    (second : A.rules.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩) (owes : 0 < A.rules.least O)
    (start : turn = ⟨O, 0⟩ ∧ Stops x.free.card (Makes copies (x.edges O)) ∨
      turn = ⟨P, 0⟩ ∧ Breaks x.free.card (Makes copies (x.edges O))) : Denies prover O copies x turn := by
  let I (own free : Bits) (turn : Turn) := ∃ W n, free.card ≤ n ∧ (∀ S, S ⊆ free → Makes copies own S → W S) ∧
    (turn = ⟨O, 0⟩ ∧ Stops n W ∨ turn = ⟨P, 0⟩ ∧ Breaks n W)
  refine ⟨fun y => I (y.edges O) y.free, ⟨_, _, Nat.le_refl _, fun _ _ => id, start⟩, ?_⟩
  clear start
  rintro y _ ⟨W, n, few, covers, ⟨rfl, stops⟩ | ⟨rfl, f, stops⟩⟩
  · refine h.opponentStep (I := I) (fun _ made => stops.empty (covers ∅ (by simp [Bits.subset_iff]) made))
      (by omega) fun e free => ?_
    have := Bits.card_erase free
    obtain ⟨n, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
    refine ⟨fun S => W (S.insert e), n, by omega,
      fun S sub ⟨m, mem, inside⟩ => covers _ ?_ ⟨m, mem, ?_⟩, .inr ⟨second, stops.2 e⟩⟩
    all_goals clear covers stops; grind
  · have same {S : Bits} (out : ¬f ∈ S) : S.erase f = S := by clear covers stops; ext; grind
    refine h.proverStep (I := I) (fun _ made => stops.empty ((same Bits.not_mem_empty).symm ▸
      covers ∅ (by simp [Bits.subset_iff]) made)) fun live => .inr ?_
    -- If the edge of the block is gone, any other will do.
    obtain ⟨e, free, gone⟩ : ∃ e, e ∈ y.free ∧ ¬f ∈ y.free.erase e :=
      if mem : f ∈ y.free then ⟨f, mem, by simp⟩ else (Bits.ne_empty.1 live).imp fun _ free => ⟨free, by simp [mem]⟩
    refine ⟨e, free, _, n, by have := Bits.card_erase free; omega, fun S sub made => ?_, .inl ⟨first, stops⟩⟩
    exact (same (mt (sub f) gone)).symm ▸ covers S (fun x h => (Bits.mem_erase.1 (sub x h)).1) made

end Rivals
end Ramsey.Checker
