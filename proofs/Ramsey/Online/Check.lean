import Ramsey.Checker.Check
import Ramsey.Online.Header
import Ramsey.Online.Layers

/-! The function that `sim-check` runs on a certificate of Builder and Painter, and its soundness theorem. -/
namespace Ramsey.Online
open Checker
variable {σ : Type} {G : Game} {P : Position} {k u v : Nat}

/-- Builder's strategy for `k + 1` rounds and Painter's for `k` give the number. -/
theorem takes_of_bounds (proper : G.Proper P) (builder : G.Opens k P u v) (painter : ¬G.Forces k P) :
    Claim.Holds ⟨G, P, .takes (k + 1) u v⟩ := by
  have free : coloring P u v = none := Option.eq_none_iff_forall_ne_some.2 fun c eq =>
    have painted := painted_of_coloring eq
    (builder.2 c (painted.elim (proper _ · |>.1) (proper _ · |>.1))).1 painted
  exact ⟨⟨proper.forces_iff.1 builder.forces,
      fun _ lt wins => painter ((proper.forces_iff.2 wins).later (Nat.le_of_lt_succ lt))⟩,
    builder.1, free, fun c mem => (proper.cons free mem).forces_iff.1 (builder.2 c mem).2⟩

/-- Colors with the same target share what is worked out for it. -/
private def newKnown (G : Game) : ST σ (∀ c, Known σ (G.target c)) := do
  let red : Known σ (G.target .red) ← ST.mkRef ∅
  let known c : ST σ (Known σ (G.target c)) := if h : G.target .red = G.target c then pure (h ▸ red) else ST.mkRef ∅
  let (blue, green) := (← known .blue, ← known .green)
  return fun | .red => red | .blue => blue | .green => green

private def readBody : (header : Header) → Read σ { outcome // Claim.Holds ⟨header.game, header.start, outcome⟩ }
  | ⟨G, start, rounds⟩ => do
    let ⟨proper⟩ ← require (G.Proper start) "the start is not well formed"
    let some rounds := rounds
      | let ⟨lasts⟩ ← readColoring G start
        return ⟨.lasts, fun k wins => lasts k (proper.forces_iff.2 wins)⟩
    let (k, ends) := (rounds - 1, ← readBytes 2)
    let (u, v) := (ends[0]!.toNat, ends[1]!.toNat)
    let ⟨second, opens⟩ ← readLayer G (readOpening G k · u v) [start]
    let ⟨builder⟩ ← readLayers G (readBuilder G) k decode second.toList
    let known ← newKnown (σ := σ) G
    let ⟨painter⟩ ← readLayers G (goal := (¬G.Forces · ·)) (readPainter G known) k id [start]
    return ⟨.takes (k + 1) u v, takes_of_bounds proper
      ((opens fun bytes mem => builder bytes mem.val).2 start (.head _)) (painter start (.head _))⟩

/-- A claim that a certificate has proved, and that certificate's digest. -/
structure Verdict where
  claim : Claim
  digest : ByteArray
  holds : claim.Holds

/-- Checks the uncompressed certificate that the source gives. -/
def check (source : Source σ) : EST Fault σ Verdict := Read.run (source := source) do
  let header ← readHeader
  let (⟨_, holds⟩, digest) ← readSealed (readBody header)
  return ⟨_, digest, holds⟩

/-- Whatever bytes the source gives: if `check` accepts them, the claim that it returns holds. -/
theorem check_sound (source : Source σ) {verdict before after} (_accepted : check source before = .ok verdict after) :
    verdict.claim.Holds := verdict.holds

end Ramsey.Online
