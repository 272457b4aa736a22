import Ramsey.Checker.Words
import Ramsey.Online.Rules

/-! A claim about Builder and Painter in words, which leave out nothing that it says. -/
namespace Ramsey.Online

private def Member.describe : Member → String
  | .graph H => H.describe
  | .cycles => "any cycle"
  | .oddCycles => "any odd cycle"
  | .trees n => s!"any tree on {n} vertices"

def Claim.describe : Claim → String
  | ⟨G, start, outcome⟩ =>
    let target (c : Color) :=
      s!"{c.name}: {if (G.target c).isEmpty then "none" else " or ".intercalate ((G.target c).map (·.describe))}"
    let colored := G.colors.filterMap fun (c : Color) =>
      let edges := start.filterMap fun (u, v, d) => if d = c then some (u, v) else none
      if edges.isEmpty then none else some s!"{c.name} {listEdges edges}"
    let targets := "; ".intercalate (G.colors.map target)
    let game := s!"the online game (board: {G.board.elim "none" (·.describe)}; {targets}) \
      from {if colored.isEmpty then "no edges" else ", ".intercalate colored}"
    match outcome with
    | .lasts => s!"Builder never wins {game}"
    | .takes r u v =>
      s!"Builder wins {game} in {r} round{if r = 1 then "" else "s"} and no fewer, beginning with {u}-{v}"

end Ramsey.Online
