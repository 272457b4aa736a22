import Ramsey.Checker.Statements
import Ramsey.Scores.Body
import Ramsey.Scores.Capture
import Ramsey.Scores.Ceiling
import Ramsey.Scores.Degree
import Ramsey.Scores.Length
import Ramsey.Scores.Untouched

/-!
The parts of a scored game: for each score that is claimed, one that it is no higher, and one that it is no lower.
-/
namespace Ramsey.Checker
variable {σ : Type}

private def readScoredLemmas (K : Context) (threshold : Int) :
    (score : Score) → Read σ (ReadSecured σ K score threshold) :=
  let n := K.game.board.order
  let filling : Read σ _ := require (Fills K.arena ∧ n < radix)
    "this score needs two colors with no target, and a board that fills"
  fun
  | .length => do
    let ⟨stuck⟩ ← require (K.arena.rules.ending ≠ .draw) "the score `length` needs the ending `stuck`"
    (Scoring.length K threshold stuck (.of K.arena)).readLemmas
  | .degree => do let ⟨h⟩ ← filling; (((degree n).measure h.2).scoring threshold h.1 score_degree).readLemmas
  | .capture => do let ⟨h⟩ ← filling; (((capture n).measure h.2).scoring threshold h.1 score_capture).readLemmas
  | .untouched => do let ⟨h⟩ ← filling; (((untouched n).measure h.2).scoring threshold h.1 score_untouched).readLemmas
  | .clique => do
    let ⟨h⟩ ← filling
    let (blocks, weights) := (← ST.mkRef #[], Table.of (beckWeight (weight ∅) (largestExcess K)) (K.pairCount + 1))
    ((clique n).scoring threshold h.1 score_clique).readLemmas fun step =>
      if step = 9 then readCliqueBlocking blocks h.1
        else if step = 15 then readPotential weights h.1 else fun _ _ => unnamedStep

/-- After the move, or at the start if there is none, the score is at most the threshold if `low`, and else above it. -/
private def Start.Bounds (S : Start) (score : Score) (maximizer : Player) (low : Bool) (threshold : Int)
    (move : Option Action) : Prop :=
  (∀ a, move = some a → S.game.Allows S.position a) ∧ S.game.CanSecure (Part.isProver ⟨maximizer, low, 0⟩ ·)
    (S.game.score · score ≤ threshold ↔ low) (move.elim (.playing S.position) (S.game.after S.position))

private def readBound (S : Start) {steps score maximizer low threshold}
    (proof : ReadSecured σ (S.context steps ⟨maximizer, low, none⟩) score threshold) :
    (move : Option Action) → (∀ a, move = some a → S.game.Allows S.position a) →
    Read σ (Shown (S.Bounds score maximizer low threshold move))
  | none, allowed => return ⟨allowed, (← proof S.colored S.position.turn).down _ S.shows⟩
  | some .stop, allowed => return ⟨allowed, (← proof S.colored (S.game.pass S.position.turn)).down _ S.shows⟩
  | some (.color u v c), allowed => do
    have ⟨uv, free, may, _⟩ := (S.shows.allows S.models).1 (allowed _ rfl)
    let ⟨safe⟩ ← require (pair u v ∈ S.colored.safe c) "the header has a `move` that completes a target"
    let ⟨secured⟩ ← proof (S.colored.paint (pair u v) c free) (S.game.afterEdge S.position.turn)
    return ⟨allowed, by
      rw [Option.elim, Game.after, if_neg fun h =>
        (S.shows.completes S.models uv free (S.models.rules ▸ may.1)).1 h (S.colored.mem_safe.1 safe)]
      exact secured _ (S.shows.painted uv free)⟩

/-- Reads a part for each statement. -/
def readScoredParts (S : Start) (steps : Bits) (score : Score) (maximizer : Player) (findings : List Finding) :
    Read σ (Shown (∀ finding ∈ findings, finding.Holds S.game S.position)) := do
  let value (finding : Finding) : Int := finding.outcome.score?.elim 0 (·.2.2)
  let ⟨alike⟩ ← require (∀ finding ∈ findings, finding.outcome.score? = some (score, maximizer, value finding) ∧
    finding.length = none)
    "the header has a `length` that its claim cannot have"
  let statements (finding : Finding) := [(true, value finding), (false, value finding - 1)]
  let ⟨all⟩ ← readAll (list := (findings.flatMap statements).eraseDups) fun statement => do
    let proof ← readScoredLemmas (S.context steps ⟨maximizer, statement.1, none⟩) statement.2 score
    readAll (list := findings.filter (statement ∈ statements ·)) fun finding => do
      readBound S proof finding.move (← requireMove S finding.move).down.1
  return ⟨fun finding mem => by
    have bound (statement) (has : statement ∈ statements finding) :=
      all statement (List.mem_eraseDups.2 (List.mem_flatMap.2 ⟨finding, mem, has⟩)) finding
        (List.mem_filter.2 ⟨mem, decide_eq_true has⟩)
    have ⟨allowed, low⟩ := bound _ (.head _)
    have ⟨_, high⟩ := bound _ (.tail _ (.head _))
    have ⟨claim, short⟩ := alike finding mem
    have outcome : finding.outcome = .score score maximizer (value finding) := by
      generalize value finding = claimed at claim
      revert claim; cases finding.outcome <;> simp [Outcome.score?]
    refine ⟨allowed, outcome ▸ ⟨?_, ?_⟩, by simp [short]⟩
    · simpa [Part.isProver, Int.sub_one_lt_iff] using high
    · simpa [Part.isProver] using low⟩

end Ramsey.Checker
