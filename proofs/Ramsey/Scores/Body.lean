import Ramsey.Checker.Body
import Ramsey.Scores.Scoring

/-! Reads a part of a scored game: the core rules, `forgetting` and `foregone`, for any score. -/
namespace Ramsey.Checker
variable {σ Sketch : Type} {K : Context} {score : Score} {threshold : Int} (S : Scoring K score threshold Sketch)

abbrev Scoring.Won : Colored K.arena → Turn → Prop := K.Secures threshold S.value

private abbrev ReadScored (σ : Type) := ∀ x turn, Read σ (Shown (S.Won x turn))

private structure Sketched where
  sketch : Sketch
  turn : Turn
  uncolored : Nat
  won : ∃ y, sketch = S.sketch y ∧ uncolored = y.free.card ∧ S.Won y turn

/-- Step 3. `again` reads another proof of the same position. -/
private def readSketch (sketches : ST.Ref σ (Array (Sketched S))) (x : Colored K.arena) (turn : Turn)
    (again : Read σ (Shown (S.Won x turn))) : Read σ (Shown (S.Won x turn)) := do
  match ← readNumber with
  | 0 =>
    let ⟨won⟩ ← again
    sketches.modify (·.push ⟨S.sketch x, turn, x.free.count, x, rfl, Bits.count_eq, won⟩)
    return ⟨won⟩
  | back + 1 =>
    let cited ← recall (← sketches.get) back "the cited sketch does not exist"
    let maps ← readMaps K
    let ⟨same⟩ ← require (S.isMatch maps (S.sketch x) cited.sketch) "the maps do not take this sketch to the cited one"
    let ⟨alike⟩ ← require (cited.turn = turn ∧ x.free.count = cited.uncolored)
      "the cited sketch has another turn, or another number of edges"
    return ⟨cited.won.elim fun _ ⟨sketch, size, won⟩ =>
      S.forgetting (sketch ▸ same) (Bits.count_eq.symm.trans (alike.2.trans size)) (alike.1 ▸ won)⟩

/-- Step 0. -/
@[inline] private def readAnswers (proof : ReadScored S σ) (x : Colored K.arena) (turn : Turn) (live : ¬x.Ended turn) :
    Read σ (Shown (S.Won x turn)) := do
  let R := K.arena.rules
  let ⟨opponent⟩ ← require (¬K.part.isProver turn.mover) "the prover is to move, so the proof must choose a move"
  let safe := ByColor.of fun c => if R.MayUse turn.mover c then S.safe x c else ∅
  have legal {e c} : e ∈ safe c ↔ R.MayUse turn.mover c ∧ x.family.Safe c (.single e) := by
    simp only [safe, ByColor.get_of, S.safe_eq]; split <;> simp [x.mem_safe, *]
  let ⟨_, all⟩ ← readEach safe.union (a := ()) (done := ⟨fun _ => id, fun _ mem out => absurd mem out⟩)
    (P := fun e => ∀ c, ∀ free, e ∈ safe c → S.Won (x.paint e c free) (R.afterEdge turn))
    fun e _ _ => readColors (a := ()) fun c _ =>
      if mem : e ∈ safe c then do
        let ⟨won⟩ ← proof (x.paint e c (Colored.free_of_safe (legal.1 mem).2)) (R.afterEdge turn)
        return ⟨(), fun _ _ => won⟩
      else return ⟨(), fun _ => (absurd · mem)⟩
  let ⟨stop⟩ : Shown (R.least turn.mover ≤ turn.taken → S.Won x (R.pass turn)) ←
    if may : R.least turn.mover ≤ turn.taken then (fun won => ⟨fun _ => won.down⟩) <$> proof x (R.pass turn)
    else pure ⟨(absurd · may)⟩
  return ⟨Step.secures ⟨(absurd · live), fun _ => (absurd · opponent), fun _ _ _ _ move => by
    cases move with
    | color free may h => exact all _ (ByColor.mem_union.2 ⟨_, legal.2 ⟨may, h⟩⟩) _ free (legal.2 ⟨may, h⟩)
    | stop may => exact stop may⟩⟩

/-- The move that step 2, or a step from 16 on, stands for. -/
@[inline] private def chosenMove (x : Colored K.arena) (turn : Turn) (step : Nat) :
    Read σ { next : Colored K.arena × Turn // x.Next turn next.1 next.2 } := do
  let R := K.arena.rules
  if step = 2 then return ⟨(x, _), .stop
    (← require (R.least turn.mover ≤ turn.taken) "the mover may not stop here").down⟩
  let ⟨(e, c), free, may⟩ ← chosenEdge x turn step
  let ⟨legal⟩ ← require (¬K.arena.completes (x.edges c) e c) "the chosen edge completes a target"
  return ⟨(_, _), .color free may (x.safe_iff.2 ⟨x.mem_available.2 ⟨may.1, free⟩, legal⟩)⟩

/-- Reads a proof that nests at most `depth` deep. `further` reads the steps that only this score has. -/
private def readScored (lemmas : Lemmas σ K S.Won) (sketches : ST.Ref σ (Array (Sketched S)))
    (further : Nat → ReadScored S σ)
    (depth : Nat) (remembering : Bool) (x : Colored K.arena) (turn : Turn) : Read σ (Shown (S.Won x turn)) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
    if ended : x.hasEnded turn (S.safe x) then
      let ⟨good⟩ ← require (K.Allows threshold (S.value x)) "the game ends, and the score is not as claimed"
      have ended := Colored.hasEnded_iff.1 (S.safe_eq x ▸ ended)
      return ⟨Step.secures ⟨fun _ => good, (absurd ended ·), (absurd ended ·)⟩⟩
    else
    have live : ¬x.Ended turn := mt Colored.hasEnded_iff.2 (S.safe_eq x ▸ ended)
    let proof := readScored lemmas sketches further depth false
    let step ← readNumber
    if step = 0 then readAnswers S proof x turn live
    else if step = 1 then readCitation lemmas x turn S.symmetric
    else if step = 2 ∨ 16 ≤ step then
      let ⟨prover⟩ ← require (K.part.isProver turn.mover) "the opponent is to move, so the proof must answer every move"
      let ⟨(y, next), move⟩ ← chosenMove x turn step
      let ⟨won⟩ ← proof y next
      return ⟨Step.secures ⟨(absurd · live), fun _ _ => ⟨y, next, move, won⟩, fun _ => (absurd prover ·)⟩⟩
    else if ¬step ∈ K.steps then unnamedStep
    else if step = 3 then
      readSketch S sketches x turn (if remembering then reject "the proof remembers one position twice over"
        else readScored lemmas sketches further depth true x turn)
    else if step = 14 then
      let bounds := S.bounds x
      let ⟨h⟩ ← require (K.arena.rules.Plays turn.mover ∧ K.Allows threshold bounds.1 ∧ K.Allows threshold bounds.2)
        "the score may yet end on either side of the threshold"
      return ⟨S.foregone h.1 h.2.1 h.2.2⟩
    else further step x turn

/-- Reads a proof of the part from a position, in the terms of the statement. -/
abbrev ReadSecured (σ : Type) (K : Context) (score : Score) (threshold : Int) :=
  ∀ (x : Colored K.arena) turn, Read σ (Shown (∀ χ, x.Shows K.game χ →
    K.game.CanSecure (K.part.isProver ·) (fun χ => K.Allows threshold (K.game.score χ score)) (.playing ⟨χ, turn⟩)))

/-- Reads the lemmas of a part, and gives the reader for the proofs that follow them. -/
def Scoring.readLemmas (further : Nat → ∀ x turn, Read σ (Shown (S.Won x turn)) := fun _ _ _ => unnamedStep) :
    Read σ (ReadSecured σ K score threshold) := do
  let ⟨owes⟩ ← require (∀ p, 0 < K.arena.rules.least p) "a turn may be empty"
  let lemmas : Lemmas σ K S.Won ← ST.mkRef #[]
  let proof := readScored S lemmas (← ST.mkRef #[]) further K.mostDepth false
  forEachLemma K fun x turn => do lemmas.add ⟨x, turn, (← proof x turn).down⟩
  return fun x turn => do
    let ⟨won⟩ ← proof x turn
    return ⟨fun _ => won.canSecure K.models S.harmless owes fun _ _ shows good => (S.agrees shows).symm ▸ good⟩

end Ramsey.Checker
