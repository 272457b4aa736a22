import Ramsey.Examples
import Ramsey.Scores.Capture
import Ramsey.Scores.Clique
import Ramsey.Scores.Degree
import Ramsey.Scores.Length

/-!
Small scored games that can be solved by hand, as theorems of the kernel. `Game.Scores.unique` rules out every other
value, so a statement that said too little would show here.
-/
namespace Ramsey.Examples
open Checker

/-- The most vertices of a clique, by trying every set. -/
private def plainCliqueNumber (n : Nat) (edges : Bits) : Nat :=
  greatest <| (((List.range (2 ^ n)).map Bits.mk).filter fun V => ∀ u < n, ∀ v < n, u ∈ V → v ∈ V → u ≠ v →
    pair u v ∈ edges).map (·.card)

private theorem plainCliqueNumber_eq {n edges} : plainCliqueNumber n edges = cliqueNumber n edges := by
  have small (V : Bits) : V.toNat < 2 ^ n ↔ ∀ v, v ∈ V → v < n := by
    refine ⟨fun lt v mem => (Nat.pow_lt_pow_iff_right (by decide)).1
      (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit mem) lt),
      fun all => Nat.lt_pow_two_of_testBit _ fun v le => Bool.eq_false_iff.2 fun mem => Nat.not_lt.2 le (all v mem)⟩
  refine Nat.le_antisymm (greatest_le.2 (List.forall_mem_map.2 fun V mem => ?_)) ?_
  · obtain ⟨mem, joined⟩ := List.mem_filter.1 mem
    obtain ⟨V, lt, rfl⟩ := List.mem_map.1 mem
    have within := (small ⟨V⟩).1 (List.mem_range.1 lt)
    exact le_cliqueNumber.2 ⟨_, fun v h => Bits.mem_range.2 (within v h), rfl,
      fun u v hu hv => of_decide_eq_true joined u (within u hu) v (within v hv) hu hv⟩
  · obtain ⟨V, within, size, joined⟩ := le_cliqueNumber.1 (Nat.le_refl (cliqueNumber n edges))
    exact size ▸ le_greatest (List.mem_map_of_mem (List.mem_filter.2 ⟨List.mem_map.2
      ⟨V.toNat, List.mem_range.2 ((small V).2 fun v h => Bits.mem_range.1 (within v h)), rfl⟩,
      decide_eq_true fun u _ v _ => joined u v⟩))

/-- The scores, in a form that the kernel can compute. -/
private def plainScore (n : Nat) (edges : ByColor Bits) (score : Score) : Int :=
  let degree (c : Color) (v : Nat) := tally n fun u => v ≠ u ∧ pair v u ∈ edges c
  match score with
  | .clique => plainCliqueNumber n (edges .red) - plainCliqueNumber n (edges .blue)
  | .degree => greatest ((List.range n).map (degree .red)) - greatest ((List.range n).map (degree .blue))
  | .capture => tally n (fun v => degree .red v > degree .blue v) - tally n fun v => degree .blue v > degree .red v
  | .untouched => tally n (degree .red · = 0)
  | .length => edges.union.card

private theorem score_eq {K : Context} {x : Colored K.arena} {χ} (shows : x.Shows K.game χ) (score) :
    K.game.score χ score = plainScore K.game.board.order x.edges score := by
  have degree (c) := (degree_eq (c := c) shows).trans (funext fun _ => degreeIn_eq)
  cases score
  case clique => simp only [score_clique shows, clique_value, plainScore, plainCliqueNumber_eq]
  case length => simp only [score_length shows, colored, plainScore, Bits.count_eq]
  all_goals simp only [Game.score, degree, plainScore, Game.vertices]
  all_goals repeat rw [count_eq_tally fun _ _ => .rfl]

variable {A : Arena}

/-- Every move, among the first `pairs` pairs. -/
private def moves (pairs : Nat) (x : Colored A) (turn : Turn) : List (Colored A × Turn) :=
  (if A.rules.least turn.mover ≤ turn.taken then [(x, A.rules.pass turn)] else []) ++
    (List.range pairs).flatMap fun e => A.rules.colors.filterMap fun c =>
      if h : e ∈ x.free ∧ A.rules.MayUse turn.mover c ∧ ∀ m ∈ A.copies c, e ∈ m → ¬m ⊆ (x.edges c).insert e then
        some (x.paint e c h.1, A.rules.afterEdge turn)
      else none

private theorem mem_moves {pairs} {x y : Colored A} {turn next} (board : A.board ⊆ .range pairs)
    (listed : ∀ c, A.isListed c) : (y, next) ∈ moves pairs x turn ↔ x.Next turn y next := by
  have safe {e c} (free : e ∈ x.free) (used : c ∈ A.rules.colors) :
      x.family.Safe c (.single e) ↔ ∀ m ∈ A.copies c, e ∈ m → ¬m ⊆ (x.edges c).insert e := by
    simp [x.safe_iff, x.mem_available.2 ⟨used, free⟩, Arena.completes_iff, A.mem_listed (listed c)]
  simp only [moves, List.mem_append, List.mem_ite_nil_right, List.mem_singleton, List.mem_flatMap, List.mem_filterMap,
    Option.dite_none_right_eq_some, Option.some.injEq, Prod.mk.injEq, List.mem_range]
  constructor
  · rintro (⟨may, rfl, rfl⟩ | ⟨e, _, c, used, h, rfl, rfl⟩)
    · exact .stop may
    · exact .color h.1 h.2.1 ((safe h.1 used).2 h.2.2)
  · rintro (⟨free, may, h⟩ | may)
    · exact .inr ⟨_, Bits.mem_range.1 (board _ (x.mem_free.1 free).1), _, may.1,
        ⟨free, may, (safe free may.1).1 h⟩, rfl, rfl⟩
    · exact .inl ⟨may, rfl, rfl⟩

/-- Plain search, `depth` moves deep. -/
private def secures (pairs : Nat) (prover : Player → Bool) (good : Colored A → Bool) :
    (depth : Nat) → Colored A → Turn → Bool
  | 0, _, _ => false
  | depth + 1, x, turn =>
    let later (next : Colored A × Turn) := secures pairs prover good depth next.1 next.2
    if (if A.rules.ending = .draw then x.free = ∅ else (moves pairs x turn).isEmpty) then good x
    else if prover turn.mover then (moves pairs x turn).any later else (moves pairs x turn).all later

private theorem secures_sound {pairs prover good depth turn} {x : Colored A} (board : A.board ⊆ .range pairs)
    (listed : ∀ c, A.isListed c) (found : secures pairs prover good depth x turn) : Secures prover (good ·) x turn := by
  refine ⟨fun x turn => ∃ depth, secures pairs prover good depth x turn, ⟨_, found⟩,
    fun x turn ⟨depth + 1, found⟩ => ?_⟩
  have same {y next} := mem_moves (x := x) (y := y) (turn := turn) (next := next) board listed
  have ended : (if A.rules.ending = .draw then x.free = ∅ else (moves pairs x turn).isEmpty = true) ↔ x.Ended turn := by
    simp only [Colored.Ended, List.isEmpty_iff, List.eq_nil_iff_forall_not_mem, Prod.forall, same]
  rw [secures] at found
  refine ⟨fun over => by rwa [if_pos (ended.2 over)] at found, fun live own => ?_, fun live other y next move => ?_⟩ <;>
    rw [if_neg (mt ended.1 live)] at found
  · obtain ⟨⟨y, next⟩, mem, h⟩ := List.any_eq_true.1 (if_pos own ▸ found)
    exact ⟨y, next, same.1 mem, _, h⟩
  · exact ⟨_, List.all_eq_true.1 (if_neg other ▸ found) (y, next) (same.2 move)⟩

/-- Whether search shows that the team can secure such a score from the empty board. -/
private def shows (G : Game) (score : Score) (team : Player → Bool) (want : Int → Bool) : Bool :=
  let pairs := pairCount G.board.order
  (∀ p, 0 < G.least p) ∧ (G.ending = .draw → ∀ c, G.listedArena.copies c = []) ∧
    secures (A := G.listedArena) pairs team (fun x => want (plainScore G.board.order x.edges score)) (2 * pairs + 2)
      ⟨.of fun _ => ∅, by simp [Bits.subset_iff]⟩ ⟨.red, 0⟩

private theorem shows_sound {G score team want} (found : shows G score team want) :
    G.CanSecure (team ·) (fun χ => want (G.score χ score)) (.playing .empty) := by
  obtain ⟨owes, none, found⟩ := of_decide_eq_true found
  let K : Context := ⟨G, G.listedArena, G.listedArena_models, ⟨.red, true, 0⟩, false,
    fun _ => rfl, ∅, ⟨_, rfl⟩, ⟨_, rfl⟩, 0⟩
  exact (secures_sound (board_subset K) G.isListed found).canSecure G.listedArena_models
    (fun draw c m has => by simpa [none draw c] using (Arena.mem_listed _ (G.isListed c)).2 has) owes
    (fun _ _ shows good => (score_eq (K := K) shows score).symm ▸ good) (by simp [Colored.Shows])

/-- From the empty board, perfect play has this score. -/
abbrev Scores (G : Game) (score : Score) (maximizer : Player) (value : Int) : Prop :=
  G.Scores (.playing .empty) score maximizer value

private theorem scores {G score maximizer value} (found : shows G score (· = maximizer) (· ≥ value) &&
    shows G score (· ≠ maximizer) (· ≤ value) := by decide +kernel) : Scores G score maximizer value := by
  rw [Bool.and_eq_true] at found
  exact ⟨by simpa using shows_sound found.1, by simpa using shows_sound found.2⟩

/-- Two players with no target, who color `red` and `blue` edges a turn. -/
def filling (board : Graph) (red blue : Nat := 1) : Game :=
  { game .avoid board ⟨0, []⟩ with
    least p := if p = .red then red else blue
    most p := some (if p = .red then red else blue) }

/-- On K3 each player gets an edge and no triangle, unless red takes all three. One vertex is a clique. -/
theorem clique : Scores (filling (.complete 3)) .clique .red 0 ∧
    Scores (filling (.complete 3) 3) .clique .red 2 := ⟨scores, scores⟩

/-- Red gets one edge of the paw, and blue the rest. Blue has a triangle just if red takes the edge that hangs. -/
theorem biased_clique : Scores (filling paw 1 3) .clique .red 0 ∧
    Scores (filling paw 1 3) .clique .blue (-1) := ⟨scores, scores⟩

/-- Red's two edges of K3 meet. On a square, red's two can be made to meet, but then so do blue's. -/
theorem degree : Scores (filling (.complete 3)) .degree .red 1 ∧
    Scores (filling (.cycle 4)) .degree .red 0 := ⟨scores, scores⟩

/-- On K3 red gets both edges of one vertex, and the others are tied. On a star red gets the center and two leaves. -/
theorem capture : Scores (filling (.complete 3)) .capture .red 1 ∧
    Scores (filling star) .capture .red 2 := ⟨scores, scores⟩

/-- On a path of four edges, Isolator, who is blue, keeps one vertex bare. If it is red who wants them, two stay
bare. -/
theorem untouched : Scores (filling (.path 5)) .untouched .blue 1 ∧ Scores (filling (.path 5)) .untouched .red 2 :=
  ⟨scores, scores⟩

/-- One color, in which no move may complete the target. -/
def saturation (board target : Graph) : Game :=
  { game .avoid board target with shared := true, colors := [.red], ending := .stuck }

/-- Two edges of a triangle are safe. On a path of three edges, a matching is both ends or the middle, as red likes. -/
theorem length : Scores (saturation (.complete 3) (.complete 3)) .length .red 2 ∧
    Scores (saturation (.path 4) cherry) .length .red 2 ∧ Scores (saturation (.path 4) cherry) .length .blue 1 :=
  ⟨scores, scores, scores⟩

end Ramsey.Examples
