import Ramsey.Checker.Header

/-! A claim in words, which leave out nothing that its header says. -/
namespace Ramsey

def listEdges (edges : List (Nat × Nat)) : String :=
  "{" ++ " ".intercalate (edges.map fun (u, v) => s!"{u}-{v}") ++ "}"

def Graph.describe (G : Graph) : String :=
  let edges := (pairsOf G.order).filter fun (u, v) => G.Adj u v
  if edges == pairsOf G.order then s!"K{G.order}" else s!"{listEdges edges} on {G.order} vertices"

private def Shape.describe : Shape → String
  | .graph H => H.describe
  | .cycle => "any cycle" | .oddCycle => "any odd cycle" | .spanningTree => "any spanning tree"
  | .hamiltonianPath => "a Hamiltonian path" | .hamiltonianCycle => "a Hamiltonian cycle"
  | .perfectMatching => "a perfect matching"

private def Game.describeTargets (G : Game) (c : Color) : String :=
  let shapes := if (G.target c).order = 0 then G.family c else .graph (G.target c) :: G.family c
  if shapes.isEmpty then "none" else " or ".intercalate (shapes.map Shape.describe)

private def Score.describe : Score → String
  | .clique => "the order of the largest red clique less that of the largest blue one"
  | .degree => "the highest red degree less the highest blue one"
  | .capture => "the vertices with more red edges than blue less those with more blue"
  | .untouched => "the vertices with no red edge"
  | .length => "the colored edges"

def Color.name : Color → String | .red => "red" | .blue => "blue" | .green => "green"

/-- What is true of each of `colors`, said once if they agree. -/
private def each (colors : List Color) (words : Color → String) : String :=
  if colors.all (words · == words .red) then words .red
  else ", ".intercalate (colors.map fun c => s!"{words c} for {c.name}")

private def Outcome.describe (R : Rules) : Outcome → String
  | .first => "the first player wins"
  | .second => "the second player wins"
  | .draw => "neither player can force a win in"
  | .three forced =>
    ", ".intercalate (R.players.map fun (p : Color) => s!"{p.name} {if forced p then "can" else "cannot"}") ++
    " be forced to lose"
  | .score _ _ value => s!"perfect play scores {value} in"

/-- A line for what the finding adds to the claim, if anything. -/
def Finding.describe (R : Rules) (finding : Finding) : Option String :=
  let length := finding.length.map (s!"perfect play ends with {·} edges on the board")
  match finding.move with
  | none => length.map ("length: " ++ ·)
  | some move =>
    let name := match move with | .stop => "stop" | .color u v c => s!"{c.name} {u}-{v}"
    s!"after {name}: {finding.outcome.describe R} the game{length.elim "" (", and " ++ ·)}"

def Claim.describe : Claim → String
  | ⟨G, s, outcome⟩ =>
    let turn p := match G.most p with
      | some most => if most = G.least p then s!"{most}" else s!"{G.least p} to {most}"
      | none => s!"{G.least p} or more"
    let colored := G.colors.filterMap fun c =>
      let edges := (pairsOf G.board.order).filter fun (u, v) => s.coloring u v = some c
      if edges.isEmpty then none else some s!"{c.name} {listEdges edges}"
    let start := if colored.isEmpty then "the empty board" else ", ".intercalate colored
    let mover := if colored.isEmpty ∧ s.turn = ⟨.red, 0⟩ then "" else s!", with {s.turn.mover.name} to move"
    let taken := if s.turn.taken = 0 then "" else s!" and {s.turn.taken} taken in this turn"
    let colors := if G.shared then s!"shared colors: {G.colors.length}" else "own colors"
    let ending := if G.ending = .draw then "draw" else "stuck"
    let score := outcome.score?.elim "" fun (score, maximizer, _) =>
      s!"score: {score.describe}; maximizer: {Color.name maximizer}; "
    s!"{outcome.describe G.toRules} the game (board: {G.board.describe}; {score}goal: {G.goal.name}; \
      target: {each (G.colors.filter (G.Counts ·)) G.describeTargets}; {colors}; \
      edges a turn: {each G.players turn}; ending: {ending}) from {start}{mover}{taken}"

end Ramsey
