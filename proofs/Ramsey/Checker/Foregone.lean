import Ramsey.Checker.Core
import Ramsey.Sets.Play

/-! The rule `foregone` in a game with no score: no color can complete a target, so the board fills. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

theorem foregone_sound {A : Arena} {part : Part} {x : Colored A} {turn : Turn} (draw : A.rules.ending = .draw)
    (owes : ∀ p, 0 < A.rules.least p) (able : ∀ p, A.rules.Plays p → ∃ c ∈ A.rules.colors, A.rules.MayUse p c)
    (allowed : part.allows (if part.reserve = 0 then A.rules.loserOnFullBoard else none))
    (plays : A.rules.Plays turn.mover) (early : part.reserve ≤ x.free.card)
    (harmless : ∀ c ∈ A.rules.colors, x.family.Safe c x.free) : Wins A.rules part (x.node turn) := by
  induction x, turn using Colored.play_induction owes with | step x turn paint stop
  by_cases full : (x.node turn).Full A.rules
  · have : x.free.card = 0 := Bits.card_eq_zero.2 full.2
    exact .full full (by rwa [if_pos (by omega)] at allowed)
  obtain ⟨e, free⟩ : ∃ e, e ∈ x.free := Classical.not_forall_not.1 fun none => full ⟨draw, none⟩
  obtain ⟨c, _, may⟩ := able _ plays
  replace stop (may) := stop may Rules.plays_pass early harmless
  by_cases room : part.HasRoom (x.node turn)
  · have answered (e) (free : e ∈ x.free) (c) (may : A.rules.MayUse turn.mover c) :
        Answered A.rules part (x.node turn) e c := by
      have safe : x.family.Safe c (.single e) := x.family.mono (harmless c may.1) fun _ h => Bits.mem_single.1 h ▸ free
      refine ⟨fun _ => x.node_paint (free := free) safe ▸ paint e c free _ plays.afterEdge ?_
        fun d used => ?_, (absurd safe ·)⟩
      · have := x.card_paint (c := c) (free := free)
        have : part.reserve = 0 ∨ part.reserve < x.free.card := room
        omega
      · rw [x.family_paint safe, x.free_paint]
        exact ⟨by simp, x.family.mono (harmless d used) (by clear paint stop harmless able; grind)⟩
    by_cases prover : part.isProver turn.mover
    · exact .someMove room prover free may (.inr draw) (answered e free c may)
    · exact .everyMove room full prover stop answered
  · rw [if_neg (room ∘ .inl)] at allowed
    by_cases prover : part.isProver turn.mover
    · exact .someLate room prover ⟨e, c, free, may, .inr draw⟩ allowed
    · exact .everyLate room full prover stop fun _ => allowed

/-- Step 14. -/
def readForegone (x : Colored K.arena) (turn : Turn) (room : K.HasRoom x) : Read σ (Shown (K.Wins x turn)) := do
  let R := K.arena.rules
  let ⟨draw⟩ ← require (R.ending = .draw) "the rule `foregone` needs the ending `draw`, or a score"
  let ⟨⟨owes, able, plays⟩⟩ ← require ((∀ p, 0 < R.least p) ∧ (∀ p, R.Plays p → ∃ c ∈ R.colors, R.MayUse p c) ∧
    R.Plays turn.mover) "a player has no color, or an empty turn"
  let ⟨harmless⟩ ← require (∀ c ∈ R.colors, x.isSafeSet c x.free) "a color can still complete its target"
  let ⟨allowed⟩ ← require (K.part.allows (if K.part.reserve = 0 then R.loserOnFullBoard else none))
    "the board fills, and the loser is not as claimed"
  return ⟨foregone_sound draw owes able allowed plays (by omega)
    fun c used => Colored.isSafeSet_iff.1 (harmless c used)⟩

end Ramsey.Checker
