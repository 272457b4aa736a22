import Ramsey.Checker.Statements
import Ramsey.Families.Shapes
import Ramsey.Outcomes

/-! A header has only one spelling, so it is read by guessing its claim and comparing with that claim's header. -/
namespace Ramsey

def Rules.players (R : Rules) : List Player := if R.threePlayers then [.red, .blue, .green] else [.red, .blue]

def Goal.name : Goal → String
  | .avoid => "avoid" | .achieve => "achieve"
  | .makerBreaker => "maker-breaker" | .avoiderEnforcer => "avoider-enforcer"

private def Graph.cells (G : Graph) : String :=
  .ofList ((pairsOf G.order).map fun (u, v) => if G.Adj u v then '1' else '0')

def Score.name : Score → String
  | .clique => "clique" | .degree => "degree" | .capture => "capture" | .untouched => "untouched" | .length => "length"

/-- Its word in a `target` line. -/
def Shape.name : Shape → String
  | .graph H => s!"{H.order}:{H.cells}"
  | .cycle => "cycle" | .oddCycle => "odd-cycle" | .spanningTree => "spanning-tree"
  | .hamiltonianPath => "hamiltonian-path" | .hamiltonianCycle => "hamiltonian-cycle"
  | .perfectMatching => "perfect-matching"

private def scores : List Score := [.clique, .degree, .capture, .untouched, .length]

private def namedShapes : List Shape :=
  [.cycle, .oddCycle, .spanningTree, .hamiltonianPath, .hamiltonianCycle, .perfectMatching]

private def Game.targetLine (G : Game) (c : Color) : String :=
  let graph := if (G.target c).order = 0 then [] else [s!"{(G.target c).order} {(G.target c).cells}"]
  let words := graph ++ (G.family c).map Shape.name
  " ".intercalate ("target" :: if words.isEmpty then ["none"] else words)

private def Claim.version (claim : Claim) : Nat :=
  if claim.outcome.score?.isSome || claim.game.colors.any (claim.game.family · != []) then 2 else 1

private def cell : Option Color → Char | none => '.' | some .red => 'r' | some .blue => 'b' | some .green => 'g'

private def Outcome.line (R : Rules) : Outcome → String
  | .first => "claim first" | .second => "claim second" | .draw => "claim draw"
  | .three forced => " ".intercalate ("claim" :: R.players.map fun p => if forced p then "yes" else "no")
  | .score _ _ value => s!"claim score {value}"

/-- The lines of the claim's header, up to the first `claim`. -/
def Claim.header : Claim → List String
  | claim@⟨G, s, outcome⟩ =>
    let start := String.ofList ((pairsOf G.board.order).map fun (u, v) => cell (s.coloring u v))
    [s!"ramsey certificate {claim.version}", s!"vertices {G.board.order}", s!"board {G.board.cells}",
      s!"players {G.players.length}", if G.shared then s!"colors {G.colors.length}" else "colors own",
      s!"goal {G.goal.name}", if G.ending = .draw then "ending draw" else "ending stuck"] ++
    outcome.score?.toList.map (fun (score, maximizer, _) => s!"score {score.name} {Checker.colorNumber maximizer}") ++
    G.players.map (fun p => s!"turn {G.least p} {(G.most p).elim "any" toString}") ++
    G.colors.map G.targetLine ++
    [s!"start {start} {Checker.colorNumber s.turn.mover} {s.turn.taken}", outcome.line G.toRules]

namespace Checker
variable {σ : Type}

def mostVertices : Nat := 26
def mostHeaderBytes : Nat := 65536
def mostShapes : Nat := 50

structure Header where
  claim : Claim
  length : Option Nat
  /-- The claims about the start's moves. -/
  moves : List Finding
  /-- The steps of the further rules that it names. -/
  steps : Bits

def Header.findings (header : Header) : List Finding := ⟨none, header.claim.outcome, header.length⟩ :: header.moves

private def stepOf (R : Rules) : Action → Nat
  | .stop => 2
  | .color u v c => 16 + if R.shared then R.colors.length * pair u v + colorNumber c else pair u v

private def actionOf (R : Rules) (mover : Player) (step : Nat) : Action :=
  let colors := if R.shared then R.colors.length else 1
  let (u, v) := ends ((step - 16) / colors)
  if step < 16 then .stop else .color u v (if R.shared then numberedColor ((step - 16) % colors) else mover)

private def guessOutcome (threePlayers : Bool) (scoring : Option (Score × Player)) (words : List String) : Outcome :=
  if let some (score, maximizer) := scoring then
    let most : Int := pairCount mostVertices
    .score score maximizer (max (-most) (min most ((words.getD 2 "").take 9 |>.toInt?.getD 0)))
  else if threePlayers then .three fun p => words[1 + colorNumber p]? == some "yes"
  else match words.getD 1 "" with | "first" => .first | "draw" => .draw | _ => .second

/-- The number on a line that begins with `key`. -/
private def guessNumber (key : String) (most : Nat) (words : List String) : Option Nat :=
  if words.head? == key then min most ((words.getD 1 "").take 9 |>.toNat?.getD 0) else none

private def guessLength : List String → Option Nat := guessNumber "length" (pairCount mostVertices)

private def guessMoves (claim : Claim) (lines : Array (List String)) : List Finding :=
  let scoring := claim.outcome.score?.map fun (score, maximizer, _) => (score, maximizer)
  (List.range lines.size).filterMap fun i =>
    (guessNumber "move" (16 + 3 * pairCount mostVertices) (lines.getD i [])).map fun step =>
      ⟨actionOf claim.game.toRules claim.start.turn.mover step,
        guessOutcome claim.game.threePlayers scoring (lines.getD (i + 1) []), guessLength (lines.getD (i + 2) [])⟩

/-- The claim that the lines would make if they were a header. Each number is brought within its limits. -/
private def guess (lines : Array (List String)) : Claim :=
  let word (line place : Nat) := (lines.getD line []).getD place ""
  let within (least most : Nat) (word : String) := max least (min most (word.take 9 |>.toNat?.getD 0))
  let number (line place least most : Nat) := within least most (word line place)
  let graph (order : Nat) (cells : String) : Graph :=
    ⟨order, ((pairsOf order).zip cells.toList).filterMap fun (edge, cell) => if cell = '1' then edge else none⟩
  let (players, shared) := (number 3 1 2 3, word 4 1 != "own")
  let colors := if shared then number 4 1 1 3 else players
  let scoring := if word 7 0 != "score" then none else
    some ((scores.find? (·.name == word 7 1)).getD .clique, numberedColor (number 7 2 0 1))
  let turns := if scoring.isSome then 8 else 7
  let turnLine (p : Player) := turns + min (colorNumber p) (players - 1)
  let least := ByColor.of fun p => number (turnLine p) 1 1 (pairCount mostVertices)
  let most := ByColor.of fun p =>
    if word (turnLine p) 2 == "any" then none else some (number (turnLine p) 2 (least p) (pairCount mostVertices))
  let shape (word : String) : Shape := match word.splitOn ":" with
    | [order, cells] => .graph (graph (within 2 mostVertices order) cells)
    | _ => (namedShapes.find? (·.name == word)).getD .cycle
  let targets : ByColor (Graph × List Shape) := .of fun c =>
    let line := turns + players + min (colorNumber c) (colors - 1)
    if (word line 1).isNat || word 0 2 != "2" then (graph (number line 1 2 mostVertices) (word line 2), [])
    else (⟨0, []⟩, if word line 1 == "none" then [] else (((lines.getD line []).drop 1).take mostShapes).map shape)
  let start := turns + players + colors
  let cells := (word start 1).toList.toArray
  { game := {
      threePlayers := players = 3, colors := [.red, .blue, .green].take colors, shared, least, most
      target := fun c => (targets c).1, family := fun c => (targets c).2
      goal := ([.achieve, .makerBreaker, .avoiderEnforcer].find? (Goal.name · == word 5 1)).getD .avoid
      ending := if word 6 1 == "stuck" then .stuck else .draw
      board := graph (number 1 1 2 mostVertices) (word 2 1) }
    start := ⟨fun u v => [Color.red, .blue, .green].find? fun c => u ≠ v && cells[pair u v]? == cell c,
      numberedColor (number start 2 0 2), number start 3 0 (pairCount mostVertices)⟩
    outcome := guessOutcome (players = 3) scoring (lines.getD (start + 1) []) }

/-- Why the format refuses this game or start, if it does. -/
private def refusal : Claim → Option String
  | ⟨G, s, outcome⟩ =>
    let score := outcome.score?.map (·.1)
    let fills := score.any (· != .length)
    List.lookup true [
    (G.colors.any fun c => (G.graphs c).any fun H => 0 < H.order && H.edges.isEmpty, "a target has no edge"),
    (G.colors.any fun c => ((G.target c).order = 0 && G.family c == []) != fills,
      "the target `none` goes with just the scores that are taken on a full board"),
    (fills && (G.shared || G.ending = .stuck), "this score needs own colors and the ending `draw`"),
    (score == some .length && G.ending = .draw, "the score `length` needs the ending `stuck`"),
    (score.isSome && (G.threePlayers || G.goal != .avoid), "a score needs two players and the goal `avoid`"),
    (G.threePlayers && G.goal != .avoid, "three players need the goal `avoid`"),
    (G.threePlayers && G.players.any fun p => (G.least p, G.most p) != (G.least .red, G.most .red),
      "three players need equal turns"),
    (G.ending = .stuck && G.goal != .avoid, "the ending `stuck` needs the goal `avoid`"),
    (G.shared && !G.Counts .blue, "shared colors need the goal `avoid` or `achieve`"),
    (!G.allowsTurn s.turn || (pairsOf G.board.order).any fun (u, v) =>
      (s.coloring u v).any fun c => !G.board.Adj u v || !c ∈ G.colors, "the start is not well formed")]

/-- Whether the format has this further rule for the claim's game. -/
private def hasRule (claim : Claim) (name : String) : Bool :=
  let G := claim.game
  if name == "forgetting" then true else if name == "foregone" then claim.version = 2 else
  match claim.outcome.score? with
  | some (score, _) => score == .clique && (name == "blocking" || name == "pairing" || name == "potential")
  | none => name != "potential" && G.colors.all fun c => !G.Counts c || !(G.family c).contains .spanningTree

def readLines : Read σ (List String) := do
  let invalid (reason : String) : Read σ Unit := throw (.invalid reason)
  let mut text := "ramsey certificate "
  unless (← has text.length) do invalid "this is not a certificate"
  unless (← readBytes text.length).data == text.toUTF8.data do invalid "this is not a certificate"
  for _ in [text.length:mostHeaderBytes] do
    unless ← has 1 do invalid "the header ends too soon"
    text := text.push (.ofUInt8 (← readBytes 1)[0]!)
    if text.endsWith "\n\n" then return (text.dropEnd 2).toString.splitOn "\n"
  throw (.invalid s!"the header has more than {mostHeaderBytes} bytes")

def readHeader : Read σ Header := do
  let lines ← readLines
  let words := (lines.map (·.splitOn " ")).toArray
  let claim := guess words
  let R := claim.game.toRules
  let (length, moves) := (guessLength (words.getD claim.header.length []), guessMoves claim words)
  let lengthLine (length : Option Nat) := length.toList.map (s!"length {·}")
  let claims := claim.header ++ lengthLine length ++ moves.flatMap fun finding =>
    finding.move.toList.map (s!"move {stepOf R ·}") ++ finding.outcome.line R :: lengthLine finding.length
  let rules := (words.getD claims.length []).drop 2
    |>.filterMap fun name => ruleSteps.find? (·.1 == name)
  for (expected, i) in (claims ++ [" ".intercalate ("rules core" :: rules.map (·.1)), ""]).zipIdx do
    if lines.getD i "" != expected then
      throw <| .invalid s!"line {i + 1} of the header is {((lines.getD i "").take 400).toString.quote}, where \
        {expected.quote} would do. This checker knows formats 1 and 2, with the rules core, \
        {", ".intercalate (ruleSteps.map (·.1))}"
  if let some reason := refusal claim then throw (.invalid reason)
  if let some (name, _) := rules.find? (!hasRule claim ·.1) then
    throw (.invalid s!"the rule `{name}` is not for this game")
  let places := moves.filterMap (·.move.map fun | .stop => endless | move => stepOf R move)
  unless (places.zip places.tail).all fun (a, b) => a < b do throw (.invalid "the header's moves are out of order")
  return ⟨claim, length, moves, .unionAll (rules.map (.single ·.2))⟩

end Checker
end Ramsey
