import Ramsey.Checker.Header
import Ramsey.Online.Forces

/-! The header of a certificate of Builder and Painter, as docs/online-format.md defines it. -/
namespace Ramsey.Online
open Checker

structure Header where
  game : Game
  start : Position
  /-- `none` claims that Painter lasts. -/
  rounds : Option Nat

/-- Takes the header's lines one by one. -/
private abbrev Parse := StateT (List String) (Except String)

private def words (key : String) : Parse (List String) := do
  let first :: rest := ((← get).headD "").splitOn " " | missing
  if first != key || rest.isEmpty then missing
  modify List.tail
  return rest
where missing {α} : Parse α := throw s!"the header has no `{key}` line where one belongs"

private def unexpected {α} (word wanted : String) : Parse α :=
  throw s!"the header has {(word.take 40).toString.quote} for {wanted}"

private def number (word : String) (least most : Nat) : Parse Nat :=
  let n := (word.take 9).toNat?.getD 0
  if least ≤ n ∧ n ≤ most ∧ toString n = word then pure n else unexpected word s!"a number from {least} to {most}"

/-- The pairs whose character is not the first of the alphabet, each with its place among the others. -/
private def cells (order : Nat) (word : String) (alphabet : List Char) : Parse (List (Edge × Nat)) :=
  if word.length = pairCount order ∧ word.toList.all (· ∈ alphabet) then
    pure <| ((pairsOf order).zip word.toList).filterMap fun (e, cell) => (alphabet.tail.idxOf? cell).map (e, ·)
  else unexpected word s!"one of `{String.ofList alphabet}` for each pair of {order} vertices"

private def parseGraph (order edges : String) (most := mostVertices) : Parse Graph := do
  let order ← number order 2 most
  return ⟨order, (← cells order edges ['0', '1']).map (·.1)⟩

/-- Two lines that differ only in how they name the kinds of graph give the same list. -/
private def parseTarget (board : Option Graph) : Parse (List Member) := do
  let words ← words "target"
  if words == ["none"] then return []
  let kinds := ["cycle", "odd-cycle"] ++ if board.isSome then ["spanning-tree"] else []
  let graphs ← (words.filter (¬· ∈ kinds)).mapM fun word => do
    let [order, edges] := word.splitOn ":" | unexpected word "a member of a target"
    let H ← parseGraph order edges (board.elim mostVertices (·.order))
    if H.edges.isEmpty then throw "a target in the header has no edge"
    return Member.graph H
  return graphs ++ (if "cycle" ∈ words then [.cycles] else if "odd-cycle" ∈ words then [.oddCycles] else []) ++
    if "spanning-tree" ∈ words then board.toList.map (.trees ·.order) else []

private def parse : Parse Header := do
  let word (key : String) := " ".intercalate <$> words key
  unless (← word "ramsey") == "certificate 1" do throw "the format version is not 1"
  let colors := [Color.red, .blue, .green].take (← number (← word "online") 2 3)
  let board ← match ← words "board" with
    | ["none"] => pure none
    | [order, edges] => some <$> parseGraph order edges
    | _ => throw "the header's `board` line has the wrong number of words"
  let targets ← colors.mapM fun _ => parseTarget board
  let game : Game := { colors, board, target := fun c => targets.getD (colorNumber c) [] }
  let [order, letters] ← words "start" | throw "the header's `start` line has the wrong number of words"
  let order ← number order (board.elim 2 (·.order)) (board.elim mostVertices (·.order))
  let start := (← cells order letters (['.', 'r', 'b', 'g'].take (colors.length + 1))).map
    fun ((u, v), color) => (u, v, numberedColor color)
  unless start.all fun e => game.Joins e.1 e.2.1 do throw "the start has an edge that is not on the board"
  let rounds ← word "rounds"
  let rounds ← if rounds == "none" && board.isSome then pure none else some <$> number rounds 1 (pairCount mostVertices)
  unless (← get).isEmpty do throw "the header goes on after its rounds"
  return ⟨game, start, rounds⟩

def readHeader {σ : Type} : Read σ Header := do
  match parse.run' (← readLines) with
  | .ok header => return header
  | .error reason => throw (.invalid reason)

end Ramsey.Online
