import Ramsey.Checker.Avoiding
import Ramsey.Checker.Blocking
import Ramsey.Checker.Counting
import Ramsey.Checker.Dominance
import Ramsey.Checker.Filling
import Ramsey.Checker.Foregone
import Ramsey.Checker.Forgetting
import Ramsey.Checker.Nimbers
import Ramsey.Checker.Outlasting
import Ramsey.Checker.Zones

/-!
Reads the body of a certificate, as docs/certificate-format.md defines it. To add a rule, write a file whose reader
returns `K.Wins x turn`, and list it in `ruleSteps` and `readProof`.
-/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

def ruleSteps : List (String × Nat) :=
  [("forgetting", 3), ("dominance", 4), ("counting", 5), ("nimbers", 6), ("lasting", 7), ("zones", 8), ("blocking", 9),
    ("outlasting", 10), ("avoiding", 11), ("filling", 12), ("foregone", 14), ("potential", 15),
    ("pairing", pairingMark)]

/-- What the rules keep during one part. -/
structure Memory (σ : Type) (K : Context) where
  lemmas : Lemmas σ K K.Wins
  positions : ST.Ref σ (Array (Remembered K))
  components : ST.Ref σ (Array (Component K))
  attacks : ST.Ref σ (Array (KnownAttack K))
  blocks : ST.Ref σ (Array (KnownBlock K.arena.Copy))
  avoidances : ST.Ref σ (Array (KnownAvoidance K))
  costs : ST.Ref σ (Costs K.arena.rules K.part.endless)

def unnamedStep {α : Type} : Read σ α :=
  reject "the step is not one of the core rules, nor of a rule that the header names"

/-- Each edge may be followed by a stop, and each position may be remembered. -/
def Context.mostDepth (K : Context) : Nat := 4 * K.pairCount + 8

/-- Reads a proof that nests at most `depth` deep. `remembering` is set directly after steps 3 and 0. -/
def readProof (memory : Memory σ K) (depth : Nat) (remembering : Bool) (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.Wins x turn)) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
    let R := K.arena.rules
    if full : R.ending = .draw ∧ x.free = ∅ then
      let ⟨allowed⟩ ← require (K.part.allows R.loserOnFullBoard) <|
        if R.loserOnFullBoard.isNone then "the game ends in a draw, where a win is claimed"
        else "the board fills, and the loser is not as claimed"
      return ⟨.full ⟨full.1, Bits.eq_empty.1 full.2⟩ allowed⟩
    else
    have live : ¬(x.node turn).Full R := fun h => full ⟨h.1, Bits.eq_empty.2 h.2⟩
    let proof := readProof memory depth false
    if late : ¬(K.part.reserve = 0 ∨ K.part.reserve < x.free.count) then
      readAtHorizon proof x turn (by simpa using late) live
    else
    have room : K.HasRoom x := by simpa only [Bits.count_eq, Classical.not_not] using late
    -- With no moves the proof is empty, as is that of every move.
    let stuck := x.isStuck turn
    if stuck && K.part.isProver turn.mover then reject "a prover has no move, and loses"
    -- A horizon at the full board leaves only `stop`, which is taken unsaid.
    let step ← if stuck then pure 0
      else if K.bounded ∧ x.free = ∅ then pure (if K.part.isProver turn.mover then 2 else 0) else readNumber
    if step = 0 then readEveryMove proof x turn room live ∅ (by simp)
    else if step = 1 then readCitation memory.lemmas x turn fun _ h => lemma_sound h.keeps h.board h.same
    else if step = 2 ∨ 16 ≤ step then readChoice proof x turn room live step
    else match if step ∈ K.steps then step else 0 with
      | 3 => readForgetting memory.positions x turn <|
        if remembering then reject "the proof remembers one position twice over" else readProof memory depth true x turn
      | 4 => readDominance proof x turn room live
      | 5 => readCounting x turn
      | 6 => readNimbers memory.components x turn
      | 7 => readLasting x turn
      | 8 => readZones memory.attacks x turn
      | 9 => readBlocking memory.blocks x turn
      | 10 => readOutlasting memory.costs x turn
      | 11 => readAvoiding memory.avoidances x turn
      | 12 => readFilling x turn
      | 14 => readForegone x turn room
      | _ => unnamedStep

/-- Whether the mover is a player who may go on with this many edges taken. -/
def _root_.Ramsey.Rules.allowsTurn (R : Rules) (turn : Turn) : Bool :=
  (turn.mover ≠ .green || R.threePlayers) && turn.taken < (R.most turn.mover).getD (R.least turn.mover + 1)

/-- The pairs whose two-bit cell in a `coloring` has the bit `side` set. -/
private def cells (bytes : ByteArray) (side : UInt8) : Bits := .mk <| Id.run do
  let mut set := 0
  for i in [0:bytes.size] do
    let byte : UInt8 := bytes[bytes.size - 1 - i]!.shiftRight side
    set := 16 * set +
      (byte.land 1 + (byte.land 4).shiftRight 1 + (byte.land 16).shiftRight 2 + (byte.land 64).shiftRight 3).toNat
  return set

private def readPosition (K : Context) : Read σ (Colored K.arena × Turn) := do
  let (mover, taken) := (← readNumber, ← readNumber)
  let bytes ← readBytes ((K.pairCount + 3) / 4)
  let (low, high) := (cells bytes 0, cells bytes 1)
  let (edges, turn) : ByColor Bits × Turn := (⟨low \ high, high \ low, low ∩ high⟩, ⟨numberedColor mover, taken⟩)
  let ⟨h⟩ ← require ((∀ c, edges c ⊆ K.arena.board) ∧ (∀ c, edges c = ∅ ∨ c ∈ K.arena.rules.colors) ∧ mover < 3 ∧
    K.arena.rules.allowsTurn turn) "the lemma's position is not well formed"
  return (⟨edges, h.1⟩, turn)

/-- Reads the position of each lemma of a part, and hands it to `prove`. -/
@[inline] def forEachLemma (K : Context) (prove : Colored K.arena → Turn → Read σ Unit) : Read σ Unit := do
  for _ in [0:endless] do
    match ← readNumber with
    | 0 => break
    | 1 => let (x, turn) ← readPosition K; prove x turn
    | _ => reject "neither a lemma nor the proof of the start begins here"

/-- Reads the lemmas of a part, and gives the reader for the proofs that follow them. -/
def readLemmas (K : Context) : Read σ (ReadProof σ K) := do
  let memory : Memory σ K :=
    ⟨← ST.mkRef #[], ← ST.mkRef #[], ← ST.mkRef #[], ← ST.mkRef #[], ← ST.mkRef #[], ← ST.mkRef #[], ← ST.mkRef ∅⟩
  let proof := readProof memory K.mostDepth false
  forEachLemma K fun x turn => do
    if K.bounded ∧ x.free.count < K.part.reserve then
      -- Nothing can cite a lemma that is past the horizon.
      if K.part.loses then reject "the game goes on past the horizon" else return
    let ⟨wins⟩ ← proof x turn
    memory.lemmas.add ⟨x, turn, wins⟩
  return proof

end Ramsey.Checker
