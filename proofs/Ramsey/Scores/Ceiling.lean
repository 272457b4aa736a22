import Ramsey.Checker.Blocking
import Ramsey.Scores.Clique
import Ramsey.Scores.Potential

/-!
The rules `blocking` and `potential` for the score `clique`. The opponent never gets a clique of the ceiling's order.
-/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {P O : Player} {n k : Nat} {threshold : Int}

private def pairsIn (V : Bits) : Bits := V.unionOf fun v => (V.erase v).map (pairOf v)

private theorem mem_pairsIn {V u v} (uv : u ≠ v) : pair u v ∈ pairsIn V ↔ u ∈ V ∧ v ∈ V := by
  simp only [pairsIn, Bits.mem_unionOf, Bits.mem_map, Bits.mem_erase, pairOf_eq]
  refine ⟨fun ⟨a, _, b, hb, eq⟩ => ?_, fun h => ⟨u, h.1, v, ⟨h.2, uv.symm⟩, rfl⟩⟩
  rcases (pair_inj hb.2.symm uv).1 eq with h | h <;> simp [*]

private theorem pairsIn_subset {V edges} : pairsIn V ⊆ edges ↔ ∀ u v, u ∈ V → v ∈ V → u ≠ v → pair u v ∈ edges := by
  refine ⟨fun sub u v hu hv uv => sub _ ((mem_pairsIn uv).2 ⟨hu, hv⟩), fun all e mem => ?_⟩
  obtain ⟨u, v, uv, rfl⟩ := exists_pair e
  exact all u v ((mem_pairsIn uv).1 mem).1 ((mem_pairsIn uv).1 mem).2 uv

/-- `m` is the pairs of `k` of the `n` vertices. -/
def CliqueCopy (n k : Nat) (m : Bits) : Prop := ∃ V : Bits, V ⊆ .range n ∧ V.card = k ∧ m = pairsIn V

private theorem cliques_kept : KeptByMaps K (CliqueCopy K.game.board.order) := fun maps => by
  have forth {n π ρ k m} (h : Relabels n π ρ) : CliqueCopy n k m → CliqueCopy n k (ρ.image m) := by
    rintro ⟨V, within, size, rfl⟩
    have moved := h.clique ⟨within, size, pairsIn_subset.1 fun _ => id⟩
    refine ⟨_, moved.within, moved.size, ρ.image_eq fun e => ?_⟩
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    simp [h.edge uv, mem_pairsIn uv, mem_pairsIn (mt h.permutes.inj.1 uv), h.permutes.inj]
  obtain ⟨ρ, image, _⟩ := maps.renaming
  obtain ⟨_, back⟩ := (maps.relabels image).symm
  exact ⟨ρ, image, fun _ m => ⟨fun h => ρ.symm_image (S := m) ▸ forth back h, forth (maps.relabels image)⟩⟩

private def cliqueCopies (n k : Nat) (usable : Bits) : List Bits := (cliques (.of n usable) k (.range n)).map pairsIn

private theorem mem_cliqueCopies {usable} (m) : m ∈ cliqueCopies n k usable ↔ CliqueCopy n k m ∧ m ⊆ usable := by
  simp only [cliqueCopies, List.mem_map, mem_cliques (among := .range n) fun _ => id]
  exact ⟨fun ⟨V, h, eq⟩ => eq ▸ ⟨⟨V, h.within, h.size, rfl⟩, pairsIn_subset.2 h.joined⟩,
    fun ⟨⟨V, within, size, eq⟩, sub⟩ => ⟨V, ⟨within, size, pairsIn_subset.1 (eq ▸ sub)⟩, eq.symm⟩⟩

abbrev Context.SecuresClique (K : Context) (threshold : Int) : Colored K.arena → Turn → Prop :=
  K.Secures threshold fun x => (clique K.game.board.order).value (x.edges .red) (x.edges .blue)

/-- The statement holds if the prover has a clique of `j` vertices, and the opponent none of `k`. -/
private abbrev Suffices (K : Context) (threshold : Int) (j k : Nat) : Prop :=
  if K.part.loses then (k - 1 - j : Int) ≤ threshold else threshold < (j - (k - 1) : Int)

theorem ceiling_sound {x : Colored K.arena} {turn j} (rivals : Rivals K.arena K.part.isProver P O)
    (maximizer : K.part.player = .red) (plain : x.edges .green = ∅) (enough : Suffices K threshold j k)
    (gets : j ≤ cliqueNumber K.game.board.order (x.edges P) ∨
      ramseyBound j k ≤ cliqueNumber K.game.board.order K.arena.board)
    (denies : Denies K.part.isProver O (cliqueCopies K.game.board.order k (x.edges O ∪ x.free)) x turn) :
    K.SecuresClique threshold x turn := rivals.extending denies fun y ⟨green, more⟩ full none => by
  have theirs : ¬HasClique (y.edges O) (.range K.game.board.order) k := fun ⟨V, h⟩ =>
    have sub := pairsIn_subset.2 h.joined
    none ⟨_, (mem_cliqueCopies _).2 ⟨⟨V, h.within, h.size, rfl⟩, fun e mem => (more O).2 e (sub e mem)⟩,
      fun e mem => Bits.mem_union.2 (.inl (sub e mem))⟩
  have own : j ≤ cliqueNumber K.game.board.order (y.edges P) := by
    refine gets.elim (Nat.le_trans · (cliqueNumber_mono (more P).1)) fun large => ?_
    obtain ⟨V, h⟩ := le_cliqueNumber.1 large
    have widen {edges i} (has : HasClique edges V i) := has.mono (fun _ => id) h.within (Nat.le_refl _)
    refine le_cliqueNumber.2 (widen ((ramsey (blue := y.edges O)
      (fun u v hu hv uv => ?_) (Nat.le_of_eq h.size.symm)).resolve_right
      (mt widen theirs)))
    obtain ⟨c, mem⟩ : ∃ c, pair u v ∈ y.edges c := by
      simpa [y.mem_free, h.joined u v hu hv uv] using Bits.eq_empty.1 full (pair u v)
    rcases rivals.players with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> cases c <;> first | simp [green, plain] at mem | simp [mem]
  rw [← le_cliqueNumber] at theirs
  have proves := rivals.proves
  simp only [Context.Allows, clique_value]
  rcases rivals.players with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> cases loses : K.part.loses <;>
    simp [Part.isProver, Suffices, maximizer, loses] at proves enough ⊢ <;> omega

/-- The prover and the opponent, where red is the maximizer. -/
private def sides (K : Context) : Player × Player := if K.part.loses then (.blue, .red) else (.red, .blue)

/-- Reads a ceiling, and then evidence that the opponent gets none of its cliques. -/
@[inline] private def readCeiling (fills : Fills K.arena) (x : Colored K.arena) (turn : Turn)
    (deny : ∀ k, Rivals K.arena K.part.isProver (sides K).1 (sides K).2 → Read σ (Shown
      (Denies K.part.isProver (sides K).2 (cliqueCopies K.game.board.order k (x.edges (sides K).2 ∪ x.free)) x turn))) :
    Read σ (Shown (K.SecuresClique threshold x turn)) := do
  let n := K.game.board.order
  let ⟨maximizer⟩ ← require (K.part.player = .red) "a ceiling needs that the first player is the maximizer"
  let ⟨plain⟩ ← require (n ≤ 16 ∧ x.edges .green = ∅) "a ceiling needs at most 16 vertices"
  have rivals : Rivals K.arena K.part.isProver (sides K).1 (sides K).2 := by
    refine ⟨fills, ?_, ?_, ?_⟩ <;> cases loses : K.part.loses <;> simp [sides, Part.isProver, maximizer, loses]
  let k ← readNumber
  let _ ← require (k ≤ 16 ∧ cliqueNumber n (x.edges (sides K).2) < k)
    "the opponent has a clique of the ceiling's order, or none fits"
  -- The least clique of the prover's that would do.
  let j := (if K.part.loses then k - 1 - threshold else k + threshold).toNat
  -- The bound is at least `j + k - 2`, and is slow to compute far beyond that.
  let ⟨⟨enough, gets⟩⟩ ← require (Suffices K threshold j k ∧
      (j ≤ cliqueNumber n (x.edges (sides K).1) ∨ j + k ≤ n + 2 ∧ ramseyBound j k ≤ cliqueNumber n K.arena.board))
    "the opponent needs no clique of the ceiling's order to refute the statement"
  return ⟨ceiling_sound rivals maximizer plain.2 enough (gets.imp_right (·.2)) (← deny k rivals).down⟩

/-- Step 9. -/
def readCliqueBlocking (known : ST.Ref σ (Array (KnownBlock (CliqueCopy K.game.board.order)))) (fills : Fills K.arena)
    (x : Colored K.arena) (turn : Turn) : Read σ (Shown (K.SecuresClique threshold x turn)) :=
  readCeiling fills x turn fun k rivals => do
    let R := K.arena.rules
    let P := (sides K).1
    let O := (sides K).2
    let ⟨⟨first, second, owes⟩⟩ ← require (R.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩ ∧ R.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩ ∧ 0 < R.least O)
      "the rule `blocking` needs one edge a turn"
    let block := readBlock (K := K) (kind := k) known cliques_kept (K.pairCount + 2)
    let copies := cliqueCopies K.game.board.order k (x.edges O ∪ x.free)
    if mover : turn = ⟨O, 0⟩ then
      let ⟨stops⟩ ← block copies (x.edges O) (.of_within mem_cliqueCopies)
      return ⟨rivals.block first second owes (.inl ⟨mover, stops _⟩)⟩
    let ⟨mover⟩ ← require (turn = ⟨P, 0⟩) "this rule needs two players"
    let ⟨breaks⟩ ← readBreak block copies (x.edges O) (.of_within mem_cliqueCopies)
    return ⟨rivals.block first second owes (.inr ⟨mover, breaks _⟩)⟩

/-- The format's limit on the opponent's turn in `potential`. -/
def mostPotentialEdges : Nat := 8

/-- The `excess` of the largest base that the turns allow. -/
def largestExcess (K : Context) : Nat :=
  let p := min ((K.arena.rules.most (sides K).2).getD 1) mostPotentialEdges
  let q := K.arena.rules.least (sides K).1
  ((List.range (64 * q)).takeWhile fun excess => gain (excess + 1) p ≤ q * 64 ^ p).length

/-- Step 15. -/
def readPotential {one excess} (weights : Table (beckWeight one excess)) (fills : Fills K.arena)
    (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.SecuresClique threshold x turn)) := readCeiling fills x turn fun k rivals => do
  let R := K.arena.rules
  let P := (sides K).1
  let O := (sides K).2
  let p := (R.most O).getD 0
  let ⟨most⟩ ← require (R.most O = some p ∧ p ≤ mostPotentialEdges)
    "the rule `potential` needs an opponent of at most 8 edges a turn"
  let ⟨⟨lasts, base, mover⟩⟩ ← require ((∀ most ∈ R.most P, R.least P ≤ most) ∧ gain excess p ≤ R.least P * 64 ^ p ∧
    0 < p ∧ (turn.mover = P ∨ turn.mover = O ∧ turn.taken < p)) "the turn is not well formed"
  let copies := cliqueCopies K.game.board.order k (x.edges O ∪ x.free)
  let loadAt := load weights copies (x.edges O) x.free
  let highest := x.free.fold (fun most e => max most (loadAt e)) 0
  let unit := 64 ^ edgesAhead O p turn
  let ⟨low⟩ ← require (total weights copies (x.edges O) x.free * unit + gain excess (edgesAhead O p turn) * highest <
    one * unit) "the opponent's cliques may come to weigh 1"
  return ⟨rivals.potential most.1 lasts base mover ⟨highest, fun e free =>
    Bits.fold_induction (s := x.free) (fun rest most => ¬e ∈ rest → loadAt e ≤ most) (absurd free ·)
      (fun rest most f _ ih out => by
        by_cases same : e = f
        · exact same ▸ Nat.le_max_right ..
        · exact Nat.le_trans (ih (by simpa [same] using out)) (Nat.le_max_left ..)) Bits.not_mem_empty, low⟩⟩

end Ramsey.Checker
