import Ramsey.Checker.Header
import Ramsey.Scores.Parts

/-! The function that `sim-check` runs, and its soundness theorem. -/
namespace Ramsey.Checker
variable {σ : Type}

/-- The most ways to place some of a target's vertices on the board. Each takes about 100 bytes, while it is listed. -/
def mostPlacings : Nat := 2000000

/-- Whether `copiesIn` stays within `mostPlacings`. -/
private def isAffordable (H G : Graph) : Bool := Id.run do
  let mut placings := [id]
  for j in [0:if H.order ≤ G.order then H.order else 0] do
    placings := extend H G.order (G.image id) j placings
    if placings.length > mostPlacings then return false
  return true

/-- The coloring on the board's edges. -/
def _root_.Ramsey.Arena.colored (A : Arena) (χ : Coloring) : Colored A :=
  ⟨.of fun c => A.board.filter fun e => χ (ends e).1 (ends e).2 = some c, by simp +contextual [Bits.subset_iff]⟩

private def readBody (G : Game) (s : Position) (findings : List Finding) (steps : Bits) :
    Read σ (Shown (∀ finding ∈ findings, finding.Holds G s)) := do
  unless G.colors.all fun c => !G.Counts c || (G.graphs c).all (isAffordable · G.board) do
    throw (.tooLarge s!"a target can be placed on the board in over {mostPlacings} ways, too many for this checker")
  let A := G.arena distinct mem_distinct
  let x := A.colored s.coloring
  let ⟨shows⟩ ← require (∀ u < G.board.order, ∀ v < G.board.order, G.board.Adj u v →
    ∀ c, pair u v ∈ x.edges c ↔ s.coloring u v = some c) "the start is not well formed"
  let _ ← require (∀ c, !(x.edges c).any (A.completes (x.edges c) · c)) "the start already holds a target"
  let start : Start := ⟨G, s, A, G.arena_models, x, fun u v adj => shows u adj.1 v adj.2.1 adj⟩
  match findings.head?.bind (·.outcome.score?) with
  | none => readParts start steps findings
  | some (score, maximizer, _) => readScoredParts start steps score maximizer findings

def Header.Holds (header : Header) : Prop :=
  ∀ finding ∈ header.findings, finding.Holds header.claim.game header.claim.start

theorem Header.Holds.claim {header : Header} (holds : header.Holds) : header.claim.Holds := by
  obtain ⟨⟨G, s, outcome⟩, _⟩ := header
  cases outcome <;> exact (holds _ (.head _)).2.1

/-- Reads all that follows the header, and gives the digest. Damage is reported before any fault that it causes. -/
def readSealed {α : Type} (body : Read σ α) : Read σ (α × ByteArray) := do
  let result ← observing do
    let holds ← body
    if ← has 1 then reject "data follows the proof"
    return holds
  let some digest ← digest | throw (.invalid "the file is damaged: it does not end with the SHA-256 of its content")
  return (← ofExcept result, digest)

def readRest (header : Header) : Read σ { _digest : ByteArray // header.Holds } := do
  let (⟨holds⟩, digest) ← readSealed (readBody header.claim.game header.claim.start header.findings header.steps)
  return ⟨digest, holds⟩

/-- A claim that a certificate has proved, and that certificate's digest. -/
structure Verdict where
  claim : Claim
  /-- The claim again with any length, and then the claims about moves. -/
  findings : List Finding
  digest : ByteArray
  holds : claim.Holds
  found : ∀ finding ∈ findings, finding.Holds claim.game claim.start

def Read.run {α : Type} (read : Read σ α) (source : Source σ) : EST Fault σ α := do read (← Input.open source)

/-- Checks the uncompressed certificate that the source gives. -/
def check (source : Source σ) : EST Fault σ Verdict := Read.run (source := source) do
  let header ← readHeader
  let ⟨digest, holds⟩ ← readRest header
  return ⟨header.claim, header.findings, digest, holds.claim, holds⟩

/-- Whatever bytes the source gives: if `check` accepts them, the claim that it returns holds. -/
theorem check_sound (source : Source σ) {verdict before after} (_accepted : check source before = .ok verdict after) :
    verdict.claim.Holds := verdict.holds

/-- So do the length and the claims about moves that it returns. -/
theorem check_findings (source : Source σ) {verdict before after}
    (_accepted : check source before = .ok verdict after) :
    ∀ finding ∈ verdict.findings, finding.Holds verdict.claim.game verdict.claim.start := verdict.found

end Ramsey.Checker
