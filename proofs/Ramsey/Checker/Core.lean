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
def readEveryMove (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn) (live : ¬(x.node turn).Full K.arena.rules)
    (out : Bits) (enough : (∀ e, e ∈ x.free \ out → K.Answers x turn e) → ∀ e, e ∈ x.free → K.Answers x turn e) :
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
    return ⟨.everyMove live opponent (fun _ => stop) (enough all)⟩
  else return ⟨.everyMove live opponent (fun h => absurd h may) (enough all)⟩

/-- Step 2, or a step from 16 on. -/
def readChoice (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn) (live : ¬(x.node turn).Full K.arena.rules)
    (step : Nat) : Read σ (Shown (K.Wins x turn)) := do
  let R := K.arena.rules
  let ⟨prover⟩ ← require (K.part.isProver turn.mover) "the opponent is to move, so the proof must answer every move"
  if step = 2 then
    let ⟨may⟩ ← require (R.least turn.mover ≤ turn.taken) "the mover may not stop here"
    let ⟨wins⟩ ← proof x (R.pass turn)
    return ⟨.stop live prover may wins⟩
  let e := if R.shared then (step - 16) / R.colors.length else step - 16
  let c := if R.shared then numberedColor ((step - 16) % R.colors.length) else turn.mover
  let ⟨⟨free, may⟩⟩ ← require (e ∈ x.free ∧ R.MayUse turn.mover c)
    "the chosen edge is not an uncolored edge of the board"
  let ⟨legal⟩ ← require (R.ending = .draw ∨ ¬K.arena.completes (x.edges c) e c) "the chosen edge completes a target"
  let ⟨answered⟩ ← readAfter proof x turn e c free may.1
  return ⟨.someMove prover free may
    (legal.symm.imp_left fun h => x.safe_iff.2 ⟨x.mem_available.2 ⟨may.1, free⟩, h⟩) answered⟩

def readUncolored (x : Colored K.arena) : Read σ { e // e ∈ x.free } := do
  let e ← readNumber
  if free : e ∈ x.free then return ⟨e, free⟩
  else reject "the proof names a pair that is not an uncolored edge of the board"

/-- The players, if there are two who avoid targets and color one edge a turn: first the prover, then the opponent. -/
def requireTwoAvoiders (K : Context) : Read σ { p : Player × Player // Alternate K.arena.rules K.part p.1 p.2 } :=
  let p : Player × Player := if K.part.isProver .red then (.red, .blue) else (.blue, .red)
  if h : Alternate K.arena.rules K.part p.1 p.2 then pure ⟨p, h⟩
  else reject "this rule needs two players, the goal `avoid` and one edge a turn"

structure Lemma (K : Context) where
  colored : Colored K.arena
  turn : Turn
  wins : K.Wins colored turn

/-- The lemmas proved so far, by `stage`. -/
abbrev Lemmas (σ : Type) (K : Context) := ST.Ref σ (Array (Array (Lemma K)))

def stage (x : Colored K.arena) (turn : Turn) : Nat :=
  (3 * turn.taken + colorNumber turn.mover) * (K.pairCount + 1) + x.edges.union.quickCount

def Lemmas.add (lemmas : Lemmas σ K) (new : Lemma K) : ST σ Unit :=
  let stage := stage new.colored new.turn
  lemmas.modify fun stages => (stages.rightpad (stage + 1) #[]).modify stage (·.push new)

/-- A symmetry of the game carries a win with it. -/
theorem lemma_sound {A : Arena} {part turn} {x y : Colored A} {ρ : Renaming} (keeps : ρ.Keeps A.rules A.Copy)
    (board : ρ.image A.board = A.board) (same : ∀ c, ρ.image (x.edges c) = y.edges (ρ.color c))
    (wins : Wins A.rules part (y.node turn)) : Wins A.rules part (x.node turn) := by
  have free (e) : ρ.edge e ∈ y.free ↔ e ∈ x.free := by
    rw [y.mem_free, x.mem_free]
    refine and_congr (by rw [← ρ.edge_mem_image (x := e), board]) ⟨fun h c => ?_, fun h c => ?_⟩
    · simpa [← same] using h (ρ.color c)
    · rw [← ρ.color_back c, ← same]; simpa using h _
  have safe := keeps.safe (available := x.available) (available' := y.available)
    (fun c => ρ.image_eq (by simp [Colored.mem_available, keeps.used, free])) same
  exact wins.simulate (ρ := ρ) (K := x.free) ⟨rfl, keeps.mayUse, fun e h => ⟨h, (free e).2 h⟩,
    fun _ _ h out => absurd h out, fun e _ h out => absurd ((free e).1 h) out, by simp [Colored.node, free],
    fun _ c S _ _ _ => (safe c S).2, fun _ c S _ _ _ => (safe c S).1⟩

/-- Step 1. -/
def readCitation (lemmas : Lemmas σ K) (x : Colored K.arena) (turn : Turn) : Read σ (Shown (K.Wins x turn)) := do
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
    exact lemma_sound keeps (board.elim (· ▸ pairs) (image ▸ ·)) same (sameTurn ▸ cited.wins)⟩

end Ramsey.Checker
