import Ramsey.Families.Listed
import Ramsey.Outcomes

/-!
Small games that can be solved by hand, as theorems of the kernel. Each flag of the statement changes the result of one
of them, and `Loses.not_escapes` rules out the other results, so a statement that said too little would show here.
-/
namespace Ramsey

/-- Plain search for a win, `depth` moves deep, among the first `pairs` pairs. -/
def search (A : Arena) (part : Part) (pairs : Nat) : (depth : Nat) → Colored A → Turn → Bool
  | 0, _, _ => false
  | depth + 1, x, turn =>
    let R := A.rules
    let completes e c := (A.copies c).any fun m => e ∈ m && m ⊆ (x.edges c).insert e
    let answered e c (free : e ∈ x.free) : Bool :=
      if completes e c then R.ending ≠ .draw || part.allows (R.loserByTarget turn.mover)
      else search A part pairs depth (x.paint e c free) (R.afterEdge turn)
    let stops := search A part pairs depth x (R.pass turn)
    if R.ending = .draw ∧ x.free = ∅ then part.allows R.loserOnFullBoard
    else if part.isProver turn.mover then
      R.least turn.mover ≤ turn.taken && stops || (List.range pairs).any fun e => R.colors.any fun c =>
        if h : e ∈ x.free ∧ R.MayUse turn.mover c then (!completes e c || R.ending = .draw) && answered e c h.1
        else false
    else (turn.taken < R.least turn.mover || stops) && (List.range pairs).all fun e => R.colors.all fun c =>
      if h : e ∈ x.free ∧ R.MayUse turn.mover c then answered e c h.1 else true

theorem search_sound {A : Arena} {part pairs depth x turn} (board : A.board ⊆ .range pairs)
    (listed : ∀ c, A.isListed c) (endless : part.reserve = 0) (found : search A part pairs depth x turn) :
    Wins A.rules part (x.node turn) := by
  induction depth generalizing x turn with
  | zero => cases found
  | succ depth ih =>
  unfold search at found
  extract_lets R completes answered stops at found
  have safe {e c} (free : e ∈ x.free) (used : c ∈ R.colors) : (x.node turn).IsSafe e c ↔ ¬completes e c := by
    refine x.safe_iff.trans ?_
    simp [x.mem_available.2 ⟨used, free⟩, Arena.completes_iff, completes, A.mem_listed (listed c)]
  have sound {e c} (free) (used : c ∈ R.colors) (h : answered e c free) : Answered R part (x.node turn) e c := by
    simp only [answered] at h
    split at h
    · exact ⟨fun yes => absurd ‹_› ((safe free used).1 yes), fun _ draw => by simpa [draw, Colored.node] using h⟩
    · have yes := (safe free used).2 ‹_›
      exact ⟨fun _ => x.node_paint yes ▸ ih h, fun no => absurd yes no⟩
  clear_value answered completes
  split at found
  next full => exact .full ⟨full.1, Bits.eq_empty.1 full.2⟩ found
  next going =>
  have live : ¬(x.node turn).Full R := fun h => going ⟨h.1, Bits.eq_empty.2 h.2⟩
  split at found <;>
    simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true, List.all_eq_true] at found
  next prover =>
    rcases found with ⟨may, stop⟩ | ⟨e, _, c, used, h⟩
    · exact .stop live prover may (ih stop)
    split at h
    next move =>
      rw [Bool.and_eq_true] at h
      exact .someMove (.inl endless) prover move.1 move.2 (by simpa [safe move.1 used] using h.1)
        (sound move.1 used h.2)
    next => cases h
  next opponent =>
    refine .everyMove (.inl endless) live opponent (fun may => ih (found.1.resolve_left (Nat.not_lt.2 may)))
      fun e free c may => ?_
    have := found.2 e (by simpa using board e (x.mem_free.1 free).1) c may.1
    exact sound free may.1 (by rwa [dif_pos ⟨free, may⟩] at this)

/-- Whether search proves the part from the empty board. -/
def Game.solves (G : Game) (part : Part) : Bool :=
  let A := G.listedArena
  let pairs := pairCount G.board.order
  A.board ⊆ .range pairs && search A part pairs (2 * pairs + 2) ⟨.of fun _ => ∅, by simp [Bits.subset_iff]⟩ ⟨.red, 0⟩

theorem Game.solves_sound {G : Game} {part : Part} (found : G.solves part.endless) : part.Holds G .empty := by
  simp only [solves, Bool.and_eq_true, decide_eq_true_eq] at found
  exact Wins.holds (part := part.endless) G.listedArena_models rfl (search_sound found.1 G.isListed rfl found.2)
    (by simp [Colored.Shows])

namespace Examples

private theorem loses {G : Game} {p} (found : G.solves ⟨p, true, 0⟩ := by decide +kernel) : G.Loses .empty p :=
  G.solves_sound (part := ⟨p, true, 0⟩) found

private theorem escapes {G : Game} {p} (found : G.solves ⟨p, false, 0⟩ := by decide +kernel) : G.Escapes .empty p :=
  G.solves_sound (part := ⟨p, false, 0⟩) found

/-- Two edges that meet. -/
def cherry : Graph := ⟨3, [(0, 1), (0, 2)]⟩

/-- Two players with their own colors, one edge a turn. -/
def game (goal : Goal) (board target : Graph) : Game where
  goal := goal
  board := board
  target _ := target
  threePlayers := false
  colors := [.red, .blue]
  shared := false
  ending := .draw
  least _ := 1
  most _ := some 1

/-- On K3, red gets two edges and blue one. Any two edges meet. -/
def onK3 (goal : Goal) (target := cherry) : Game := game goal (.complete 3) target

theorem avoid : (onK3 .avoid).Loses .empty .red := loses
theorem achieve : (onK3 .achieve).Loses .empty .blue := loses
theorem maker_wins : (onK3 .makerBreaker).Loses .empty .blue := loses
theorem enforcer_wins : (onK3 .avoiderEnforcer).Loses .empty .red := loses

/-- Nobody gets a triangle, so the board fills. -/
theorem draw : Claim.Holds ⟨onK3 .achieve (.complete 3), .empty, .draw⟩ := ⟨escapes, escapes⟩
theorem breaker_wins : (onK3 .makerBreaker (.complete 3)).Loses .empty .red := loses
theorem avoider_wins : (onK3 .avoiderEnforcer (.complete 3)).Loses .empty .blue := loses

/-- Red takes the last edge, and blue is stuck. -/
theorem stuck : Game.Loses { onK3 .avoid (.complete 3) with ending := .stuck } .empty .blue := loses

/-- In one color, blue's first edge meets red's. With two to choose from, red's second does. -/
theorem one_color : Game.Loses { onK3 .avoid with shared := true, colors := [.red] } .empty .blue := loses
theorem two_colors : Game.Loses { onK3 .avoid with shared := true } .empty .red := loses

/-- Blue must take both of the other edges. -/
theorem longer_turn :
    Game.Loses { onK3 .avoid with least := (if · = .red then 1 else 2), most := fun _ => none } .empty .blue := loses

/-- Red may take the whole triangle at once. -/
theorem any_number : Game.Loses { onK3 .achieve (.complete 3) with most := fun _ => none } .empty .blue := loses

/-- Each of three players gets one edge, and then red is stuck. -/
theorem three_players :
    Claim.Holds ⟨{ onK3 .avoid with threePlayers := true, colors := [.red, .blue, .green], ending := .stuck },
    .empty, .three (· = .red)⟩
  | .red => loses
  | .blue | .green => escapes

/-- On a path of three edges, Maker takes the middle one. On three disjoint edges there is no copy to make. -/
theorem path : (game .makerBreaker ⟨4, [(0, 1), (1, 2), (2, 3)]⟩ cherry).Loses .empty .blue := loses
theorem matching : (game .makerBreaker ⟨6, [(0, 1), (2, 3), (4, 5)]⟩ cherry).Loses .empty .red := loses

/-- A copy needs all of its vertices, the isolated ones too. -/
theorem too_many_vertices : (onK3 .makerBreaker ⟨4, [(0, 1)]⟩).Loses .empty .red := loses

/-- The second player wins triangle avoidance in one color on K4. -/
theorem one_color_k4 :
    Game.Loses { game .avoid (.complete 4) (.complete 3) with shared := true, colors := [.red] } .empty .red := loses

/-! ### Families -/

/-- Both colors have these shapes as their only targets. -/
def withShapes (goal : Goal) (board : Graph) (shapes : List Shape) : Game :=
  { game goal board ⟨0, []⟩ with family := fun _ => shapes }

/-- With all the edges in one turn, red wins just if the board holds one of the shapes. -/
def solitaire (board : Graph) (shapes : List Shape) : Game :=
  { withShapes .makerBreaker board shapes with least := fun _ => 9, most := fun _ => some 9 }

abbrev Holds (board : Graph) (shapes : List Shape) : Prop := (solitaire board shapes).Loses .empty .blue
abbrev Lacks (board : Graph) (shapes : List Shape) : Prop := (solitaire board shapes).Loses .empty .red

def star : Graph := ⟨4, [(0, 1), (0, 2), (0, 3)]⟩

/-- A triangle, and an edge that hangs from it. -/
def paw : Graph := ⟨4, [(0, 1), (0, 2), (1, 2), (2, 3)]⟩

/-- A triangle, and a vertex with no edge. -/
def apart : Graph := ⟨4, [(0, 1), (0, 2), (1, 2)]⟩

theorem cycle : Holds (.cycle 4) [.cycle] ∧ Holds apart [.cycle] ∧ Lacks star [.cycle] := ⟨loses, loses, loses⟩
theorem odd_cycle : Holds paw [.oddCycle] ∧ Lacks (.cycle 4) [.oddCycle] := ⟨loses, loses⟩
theorem spanning_tree : Holds star [.spanningTree] ∧ Holds (.path 4) [.spanningTree] ∧ Lacks apart [.spanningTree] :=
  ⟨loses, loses, loses⟩
theorem hamiltonian_path : Holds paw [.hamiltonianPath] ∧ Lacks star [.hamiltonianPath] := ⟨loses, loses⟩
theorem hamiltonian_cycle : Holds (.cycle 4) [.hamiltonianCycle] ∧ Lacks paw [.hamiltonianCycle] ∧
    Lacks (.complete 2) [.hamiltonianCycle] := ⟨loses, loses, loses⟩
theorem perfect_matching : Holds (.path 4) [.perfectMatching] ∧ Lacks star [.perfectMatching] ∧
    Lacks (.complete 3) [.perfectMatching] := ⟨loses, loses, loses⟩

/-- Any one member will do. -/
theorem either : Holds star [.graph (.complete 3), .graph star] ∧ Holds apart [.graph (.complete 3), .graph star] ∧
    Lacks (.cycle 4) [.graph (.complete 3), .graph star] := ⟨loses, loses, loses⟩

/-- K4 has two spanning trees that share no edge, so by Lehman's theorem Maker wins the connectivity game. -/
theorem connectivity : (withShapes .makerBreaker (.complete 4) [.spanningTree]).Loses .empty .blue := loses

/-- In one color a forest on four vertices takes three edges, so the fourth, which is blue's, closes a cycle. -/
theorem forest :
    Game.Loses { withShapes .avoid (.complete 4) [.cycle] with shared := true, colors := [.red] } .empty .blue := loses

end Examples
end Ramsey
