import Ramsey.Online.Steps

/-!
One player's part: layers of lemmas, each for one round fewer than the one before. A proof cites lemmas that are proved
later, so each reader returns its goal on the condition that the next layer holds. The last layer cites nothing.
-/
namespace Ramsey.Online
open Checker
variable {σ α : Type}

def mostLemmaVertices : Nat := 28
def mostBatchProofs : Nat := 4096
def mostProofBytes : Nat := 32768

private def readLemma (G : Game) : Read σ ByteArray := do
  let unsound := "a lemma has an edge that is no edge of the game, or has it twice"
  let count ← readNumber
  let _ ← require (count ≤ pairCount mostLemmaVertices) unsound
  let bytes ← readBytes (2 * count)
  let edges := (decode bytes).map fun e => (e.1, e.2.1)
  let _ ← require ((∀ i < count, bytes[2 * i + 1]!.toNat / 32 < G.colors.length) ∧ edges.Nodup ∧
    ∀ e ∈ edges, e.1 < e.2 ∧ e.2 < mostLemmaVertices ∧ G.Joins e.1 e.2) unsound
  return bytes

/-- The bytes that have been read. -/
private def offset : Read σ Nat := fun input =>
  return (← input.intake.get).released + (← input.cursor.get) - (← input.buffer.get).size

/-- Reads a proof that follows its length. -/
@[inline] private def readFramed (proof : Read σ α) : Read σ α := do
  let length ← readNumber
  let _ ← require (length ≤ mostProofBytes) "a proof is said to have over 32768 bytes"
  let start ← offset
  let result ← proof
  let _ ← require ((← offset) = start + length) "a proof does not have the length that it is said to have"
  return result

/-- Reads the batches for the `waiting` members of a layer, and gives the next layer, which begins with `next`. -/
def readLayer (G : Game) {goal : α → Prop} {cited : Position → Prop}
    (proof : ∀ a (next : Layer), Read σ (Shown (next.All cited → goal a))) (waiting : List α) (next : Layer := #[]) :
    Read σ { last : Layer // last.All cited → next.All cited ∧ ∀ a ∈ waiting, goal a } := do
  if done : waiting = [] then return ⟨next, fun all => ⟨all, by simp [done]⟩⟩ else
  let mut added : Layer := #[]
  for _ in [0:← readNumber] do added := added.push (← readLemma G)
  let more : Layer := next ++ added
  let count ← readNumber
  let ⟨_⟩ ← require (0 < count ∧ count ≤ mostBatchProofs ∧ (waiting.take count).length = count)
    "a batch has no proofs, over 4096, or more than its layer has lemmas"
  let ⟨batch⟩ ← readAll (waiting.take count) fun a _ => readFramed (proof a more)
  let ⟨last, rest⟩ ← readLayer G proof (waiting.drop count) more
  return ⟨last, fun all => have ⟨earlier, later⟩ := rest all
    ⟨fun bytes mem => earlier bytes (Array.mem_append_left _ mem), fun a mem =>
      (List.mem_append.1 (by rwa [List.take_append_drop count waiting])).elim (batch a · earlier) (later a)⟩⟩
termination_by waiting.length
decreasing_by have := List.length_pos_iff.2 done; simp only [List.length_drop]; omega

/-- Reads the proofs of a layer for `k` rounds, and all the layers after it. -/
def readLayers (G : Game) {goal : Nat → Position → Prop}
    (proof : ∀ k P (next : Layer), Read σ (Shown (next.All (goal (k - 1)) → goal k P)))
    (k : Nat) {α : Type} (position : α → Position) (layer : List α) :
    Read σ (Shown (∀ a ∈ layer, goal k (position a))) :=
  match k with
  | 0 => do
    let ⟨next, shown⟩ ← readLayer G (fun a => proof 0 (position a)) layer
    let ⟨nothing⟩ ← require (next.size = 0) "there are lemmas for fewer rounds than none"
    return ⟨(shown (by simp [Layer.All, Array.size_eq_zero_iff.1 nothing])).2⟩
  | k + 1 => do
    let ⟨next, shown⟩ ← readLayer G (fun a => proof (k + 1) (position a)) layer
    let ⟨all⟩ ← readLayers G proof k decode next.toList
    return ⟨(shown fun bytes mem => all bytes mem.val).2⟩

end Ramsey.Online
