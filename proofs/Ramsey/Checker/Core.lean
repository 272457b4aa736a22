import Ramsey.Checker.Maps

/-! The core rules: answer every move, choose a move, or cite a lemma. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

/-- Reads the proof of a later position. -/
abbrev ReadProof (σ : Type) (K : Context) := ∀ (x : Colored K.arena) (turn : Turn), Read σ (Shown (K.Wins x turn))

/-- Reads evidence for each color, by rising number, and passes a value along. -/
@[inline] def readColors {α : Type} {P : Color → Prop} (read : ∀ c, α → Read σ { _a : α // P c }) (a : α) :
    Read σ { _a : α // ∀ c, P c } := do
  let ⟨a, red⟩ ← read .red a
  let ⟨a, blue⟩ ← read .blue a
  let ⟨a, green⟩ ← read .green a
  return ⟨a, fun | .red => red | .blue => blue | .green => green⟩

/-- Every way for the mover to color `e` is answered. -/
def Context.Answers (K : Context) (x : Colored K.arena) (turn : Turn) (e : Nat) : Prop :=
  ∀ c, K.arena.rules.MayUse turn.mover c → Answered K.arena.rules K.part (x.node turn) e c

def readAfter (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn) (e : Nat) (c : Color) (free : e ∈ x.free)
    (used : c ∈ K.arena.rules.colors) : Read σ (Shown (Answered K.arena.rules K.part (x.node turn) e c)) := do
  let R := K.arena.rules
  if completes : K.arena.completes (x.edges c) e c then
    let ⟨allowed⟩ ← require (R.ending = .draw → K.part.allows (R.loserByTarget turn.mover))
      "a move completes a target, and the loser is not as claimed"
    return ⟨fun safe => absurd completes (x.safe_iff.1 safe).2, fun _ => allowed⟩
  else
    have safe := x.safe_iff.2 ⟨x.mem_available.2 ⟨used, free⟩, completes⟩
    let ⟨wins⟩ ← proof (x.paint e c free) (R.afterEdge turn)
    return ⟨fun _ => x.node_paint safe ▸ wins, fun no => absurd safe no⟩

/-- Reads a proof for each move but those on the edges `out`, whose answers follow from the others. -/
def readEveryMove (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn) (room : K.HasRoom x)
    (live : ¬(x.node turn).Full K.arena.rules) (out : Bits)
    (enough : (∀ e, e ∈ x.free \ out → K.Answers x turn e) → ∀ e, e ∈ x.free → K.Answers x turn e) :
    Read σ (Shown (K.Wins x turn)) := do
  let R := K.arena.rules
  let ⟨opponent⟩ ← require (¬K.part.isProver turn.mover) "the prover is to move, so the proof must choose a move"
  let ⟨_, all⟩ ← readEach (P := K.Answers x turn) (x.free \ out) (a := ()) fun e mem => readColors fun c _ =>
    if may : R.MayUse turn.mover c then do
      let ⟨answered⟩ ← readAfter proof x turn e c (Bits.mem_sdiff.1 mem).1 may.1
      return ⟨(), fun _ => answered⟩
    else return ⟨(), fun h => absurd h may⟩
  if may : R.least turn.mover ≤ turn.taken then
    let ⟨stop⟩ ← proof x (R.pass turn)
    return ⟨.everyMove room live opponent (fun _ => stop) (enough all)⟩
  else return ⟨.everyMove room live opponent (fun h => absurd h may) (enough all)⟩

/-- The edge and the color that a step from 16 on stands for. -/
@[inline] def chosenEdge (x : Colored K.arena) (turn : Turn) (step : Nat) :
    Read σ { move : Nat × Color // move.1 ∈ x.free ∧ K.arena.rules.MayUse turn.mover move.2 } :=
  let R := K.arena.rules
  let e := if R.shared then (step - 16) / R.colors.length else step - 16
  let c := if R.shared then numberedColor ((step - 16) % R.colors.length) else turn.mover
  if h : e ∈ x.free ∧ R.MayUse turn.mover c then pure ⟨(e, c), h⟩
  else reject "the chosen edge is not an uncolored edge of the board"

/-- Step 2, or a step from 16 on. -/
def readChoice (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn) (room : K.HasRoom x)
    (live : ¬(x.node turn).Full K.arena.rules) (step : Nat) : Read σ (Shown (K.Wins x turn)) := do
  let R := K.arena.rules
  let ⟨prover⟩ ← require (K.part.isProver turn.mover) "the opponent is to move, so the proof must answer every move"
  if step = 2 then
    let ⟨may⟩ ← require (R.least turn.mover ≤ turn.taken) "the mover may not stop here"
    let ⟨wins⟩ ← proof x (R.pass turn)
    return ⟨.stop live prover may wins⟩
  let ⟨(e, c), free, may⟩ ← chosenEdge x turn step
  let ⟨legal⟩ ← require (R.ending = .draw ∨ ¬K.arena.completes (x.edges c) e c) "the chosen edge completes a target"
  let ⟨answered⟩ ← readAfter proof x turn e c free may.1
  return ⟨.someMove room prover free may
    (legal.symm.imp_left fun h => x.safe_iff.2 ⟨x.mem_available.2 ⟨may.1, free⟩, h⟩) answered⟩

/-- At the horizon, where every edge ends the game with no loser. The proof is empty. -/
def readAtHorizon (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn) (late : ¬K.HasRoom x)
    (live : ¬(x.node turn).Full K.arena.rules) : Read σ (Shown (K.Wins x turn)) := do
  let R := K.arena.rules
  let mayColor := R.colors.any fun c => R.MayUse turn.mover c && (if R.ending = .draw then x.free else x.safe c) ≠ ∅
  have same : mayColor ↔ (x.node turn).MayColor R := by
    simp only [mayColor, List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq, Bits.ne_empty]
    refine ⟨fun ⟨c, _, may, e, mem⟩ => ?_, fun ⟨e, c, free, may, legal⟩ => ⟨c, may.1, may, e, ?_⟩⟩
    · split at mem
      · exact ⟨e, c, mem, may, .inr ‹_›⟩
      · exact ⟨e, c, x.safe_subset e mem, may, .inl (x.mem_safe.1 mem)⟩
    · split
      · exact free
      · exact x.mem_safe.2 (legal.resolve_right ‹_›)
  let past := "the game goes on past the horizon"
  if prover : K.part.isProver turn.mover then
    if may : R.least turn.mover ≤ turn.taken then return ⟨.stop live prover may (← proof x (R.pass turn)).down⟩
    let ⟨may⟩ ← require mayColor "a prover has no move, and loses"
    return ⟨.someLate late prover (same.1 may) (← require (K.part.allows none) past).down⟩
  else
    let ⟨allowed⟩ ← require (mayColor → K.part.allows none) past
    if may : R.least turn.mover ≤ turn.taken then
      let ⟨stop⟩ ← proof x (R.pass turn)
      return ⟨.everyLate late live prover (fun _ => stop) (allowed ∘ same.2)⟩
    else return ⟨.everyLate late live prover (absurd · may) (allowed ∘ same.2)⟩

/-- The room, unless it is ample. -/
def scarceRoom (x : Colored K.arena) : Option Nat :=
  if K.bounded ∧ x.free.count - K.part.reserve ≤ (ByColor.of x.safe).union.count then
    some (x.free.count - K.part.reserve)
  else none

theorem ample_sound {x : Colored K.arena} {turn} (ample : scarceRoom x = none) :
    K.Wins x turn ↔ K.WinsEndless x turn := by
  have : (x.node turn).Ample K.part.reserve := by
    cases bounded : K.bounded
    · exact .inl (K.endless bounded)
    refine .inr ⟨(ByColor.of x.safe).union,
      fun e c _ safe => ByColor.mem_union.2 ⟨c, by simpa using x.mem_safe.2 safe⟩, ?_⟩
    simp [scarceRoom, bounded] at ample
    show _ < x.free.card; omega
  exact ⟨fun wins => wins.ample this (.inl rfl), fun wins => wins.ample (part := K.part.endless) (.inl rfl) this⟩

/-- For a rule that knows of no horizon. -/
@[inline] def withAmpleRoom (x : Colored K.arena) (turn : Turn) (read : Read σ (Shown (K.WinsEndless x turn))) :
    Read σ (Shown (K.Wins x turn)) := do
  let ⟨ample⟩ ← require (scarceRoom x = none) "this rule needs a game that ends within the horizon"
  return ⟨(ample_sound ample).2 (← read).down⟩

def readUncolored (x : Colored K.arena) : Read σ { e // e ∈ x.free } := do
  let e ← readNumber
  if free : e ∈ x.free then return ⟨e, free⟩
  else reject "the proof names a pair that is not an uncolored edge of the board"

/-- The players, if there are two who avoid targets and color one edge a turn: first the prover, then the opponent. -/
def requireTwoAvoiders (K : Context) : Read σ { p : Player × Player // Alternate K.arena.rules K.part p.1 p.2 } :=
  let p : Player × Player := if K.part.isProver .red then (.red, .blue) else (.blue, .red)
  if h : Alternate K.arena.rules K.part p.1 p.2 then pure ⟨p, h⟩
  else reject "this rule needs two players, the goal `avoid` and one edge a turn"

/-- For `zones` and `blocking`, with the prover `P`. -/
def requireRace (K : Context) (P O : Player) : Read σ (Shown (Race K.arena.rules K.part.endless P O)) := do
  let _ ← require (K.game.board.order ≤ 16) "this rule needs at most 16 vertices"
  let R := K.arena.rules
  let ⟨⟨prover, opponent⟩⟩ ← require (K.part.isProver P ∧ ¬K.part.isProver O) "this rule is for the other player"
  let ⟨⟨first, second, owes, own, used, draw, gains⟩⟩ ← require (R.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩ ∧
      R.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩ ∧ 0 < R.least O ∧ ¬R.shared ∧ P ∈ R.colors ∧ R.ending = .draw ∧
      K.part.allows (R.loserByTarget P)) "this rule needs a goal that rewards a target, own colors and one edge a turn"
  return ⟨prover, opponent, first, second, owes, own, used, draw, gains, rfl⟩

/-- The most copies of a shape that a rule may have to list. -/
def mostFoundCopies : Nat := 1 <<< 18

/-- Refuses to go on to list too many copies within `edges` that hold one of `among`. -/
@[inline] def requireFew (A : Arena) (c : Color) (edges among : Bits) : Read σ Unit :=
  unless A.isListed c || A.findsFew c edges among mostFoundCopies do
    throw (.tooLarge s!"a rule needs a list of over {mostFoundCopies} copies of a target, too many for this checker")

/-- A position from which `Won` is proved. -/
structure Lemma (K : Context) (Won : Colored K.arena → Turn → Prop) where
  colored : Colored K.arena
  turn : Turn
  wins : Won colored turn

/-- The lemmas proved so far, by `stage`. -/
abbrev Lemmas (σ : Type) (K : Context) (Won : Colored K.arena → Turn → Prop) := ST.Ref σ (Array (Array (Lemma K Won)))

def stage (x : Colored K.arena) (turn : Turn) : Nat :=
  (3 * turn.taken + colorNumber turn.mover) * (K.pairCount + 1) + x.edges.union.quickCount

def Lemmas.add {Won} (lemmas : Lemmas σ K Won) (new : Lemma K Won) : ST σ Unit :=
  let stage := stage new.colored new.turn
  lemmas.modify fun stages => (stages.rightpad (stage + 1) #[]).modify stage (·.push new)

/-- A symmetry of the game takes one coloring to the other. -/
structure Symmetric {A : Arena} (ρ : Renaming) (x y : Colored A) : Prop where
  keeps : ρ.Keeps A.rules A.Copy
  board : ρ.image A.board = A.board
  same : ∀ c, ρ.image (x.edges c) = y.edges (ρ.color c)

namespace Symmetric
variable {A : Arena} {ρ : Renaming} {x y : Colored A}

theorem free (h : Symmetric ρ x y) (e) : ρ.edge e ∈ y.free ↔ e ∈ x.free := by
  obtain ⟨_, board, same⟩ := h
  rw [y.mem_free, x.mem_free]
  refine and_congr (by rw [← ρ.edge_mem_image (x := e), board]) ⟨fun h c => ?_, fun h c => ?_⟩
  · simpa [← same] using h (ρ.color c)
  · rw [← ρ.color_back c, ← same]; simpa using h _

theorem size (h : Symmetric ρ x y) : x.free.card = y.free.card := by
  rw [← ρ.card_image, ρ.image_eq fun e => (h.free e).symm]

theorem safe (h : Symmetric ρ x y) (c S) : y.family.Safe (ρ.color c) (ρ.image S) ↔ x.family.Safe c S :=
  h.keeps.safe (fun c => ρ.image_eq (by simp [Colored.mem_available, h.keeps.used, h.free])) h.same c S

end Symmetric

/-- A symmetry of the game carries a win with it. -/
theorem lemma_sound {A : Arena} {part turn} {x y : Colored A} {ρ : Renaming} (keeps : ρ.Keeps A.rules A.Copy)
    (board : ρ.image A.board = A.board) (same : ∀ c, ρ.image (x.edges c) = y.edges (ρ.color c))
    (wins : Wins A.rules part (y.node turn)) : Wins A.rules part (x.node turn) := by
  have h : Symmetric ρ x y := ⟨keeps, board, same⟩
  have ⟨free, size, safe⟩ := And.intro h.free (And.intro h.size h.safe)
  exact wins.simulate (ρ := ρ) (K := x.free) ⟨rfl, .inr (congrArg (· - part.reserve) size), keeps.mayUse,
    fun e h => ⟨h, (free e).2 h⟩, fun _ _ h out => absurd h out, fun e _ h out => absurd ((free e).1 h) out,
    by simp [Colored.node, free], fun _ c S _ _ _ => (safe c S).2, fun _ c S _ _ _ => (safe c S).1⟩

/-- Step 1. -/
def readCitation {Won} (lemmas : Lemmas σ K Won) (x : Colored K.arena) (turn : Turn)
    (sound : ∀ {maps : Maps K} {ρ : Renaming} {y}, maps.image = ρ.image → Symmetric ρ x y → Won y turn → Won x turn) :
    Read σ (Shown (Won x turn)) := do
  let back ← readNumber
  let cited ← recall ((← lemmas.get).getD (stage x turn) #[]) back "the cited lemma does not exist"
  let maps ← readMaps K
  let ⟨board⟩ ← require (K.arena.board = K.pairs ∨ maps.image K.arena.board = K.arena.board)
    "the vertex map does not keep the board"
  let ⟨⟨sameTurn, same⟩⟩ ← require (cited.turn = turn ∧ maps.Take x.edges cited.colored.edges)
    "the cited lemma is about another position"
  return ⟨by
    obtain ⟨ρ, image, color, keeps, pairs⟩ := maps.renaming
    rw [Maps.Take, image, color] at same
    exact sound image ⟨keeps, board.elim (· ▸ pairs) (image ▸ ·), same⟩ (sameTurn ▸ cited.wins)⟩

end Ramsey.Checker
