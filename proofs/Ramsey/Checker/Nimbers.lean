import Ramsey.Checker.Sum

/-! The rule `nimbers`: a position is the sum of its components. `Sets/Nim.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

/-- The format's limit on the alive copies of one color, which bounds the memory. -/
def mostCopies : Nat := 8192

structure Component (K : Context) where
  (safe alive : ByColor Wide)
  nimber : Nat
  exact : ∃ s : Sum K.arena, safe = s.safe ∧ alive = s.alive ∧ s.nimber = nimber

abbrev ReadNimber (σ : Type) (K : Context) := ∀ s : Sum K.arena, Read σ { g // s.nimber = g }

theorem nimber_of_match {s t : Sum K.arena} {maps : Maps K} (same : maps.Match s.sketch t.sketch) :
    s.nimber = t.nimber := by
  obtain ⟨ρ, _, safe⟩ := same.renaming
  simp only [Sum.sketch_family] at safe
  exact nim_rename ρ fun c S => ⟨fun h => have h := (safe c S).2 h.2; ⟨t.subset_live h, h⟩,
    fun h => have h := (safe c S).1 h.2; ⟨s.subset_live h, h⟩⟩

def takes (maps : Maps K) (here there : ByColor Wide) : Bool :=
  let take (a b : Wide) := (a.map (edgeMap (vertexMap maps.vertices))).same b
  take here.red (there maps.color.red) && take here.blue (there maps.color.blue) &&
    take here.green (there maps.color.green)

theorem takes_sound {maps : Maps K} {here there} (h : takes maps here there) :
    maps.Take (.of here.bits) (.of there.bits) := fun c => by
  simp only [takes, Bool.and_eq_true, Wide.same_iff, Wide.bits_map] at h
  simp only [ByColor.get_of]
  exact match c with | .red => h.1.1 | .blue => h.1.2 | .green => h.2

/-- `readEach` for both halves of a set. -/
@[inline] private def readHalves {α : Type} {P : Nat → Prop} (s : Wide) (a : α)
    (read : ∀ e, e ∈ s.bits → α → Read σ { _a : α // P e }) : Read σ { _a : α // ∀ e, e ∈ s.bits → P e } := do
  let ⟨a, low⟩ ← readEach (P := P) s.low (fun e mem => read e (Wide.mem_bits.2 (.inl mem))) a
  let ⟨a, high⟩ ← readEach (P := fun e => P (e + 63)) s.high (a := a)
    fun e mem => read (e + 63) (Wide.mem_bits.2 (.inr ⟨Nat.le_add_left .., mem⟩))
  return ⟨a, fun e mem => (Wide.mem_bits.1 mem).elim (low e) fun h => Nat.sub_add_cancel h.1 ▸ high _ h.2⟩

/-- Shows that no move leads to `g`, and that some move leads to each lower number. -/
private def readMoves (sum : ReadNimber σ K) (s : Sum K.arena) (g : Nat) : Read σ (Shown (s.nimber = g)) := do
  let colors := K.arena.rules.colors.length
  let ⟨reached, missed⟩ ← readHalves s.live
      (α := { reached : Bits // ∀ k, k ∈ reached → Reaches s.family s.live.bits k })
      (P := fun e => ∀ c (safe : e ∈ s.safe.bits c), (s.after e c safe).nimber ≠ g) (a := ⟨∅, by simp⟩)
      fun e live => readColors fun c reached => do
    if has : (s.safe c).has e then
      have safe := Wide.has_iff.1 has
      let next := s.after e c safe
      match ← readNumber with
      | 0 =>
        let ⟨k, value⟩ ← sum next
        let ⟨other⟩ ← require (k ≠ g) "a move leads to the nimber that its component is said to have"
        return ⟨⟨reached.val.insert k, fun j mem => (Bits.mem_insert.1 mem).elim (reached.2 j) fun eq =>
          ⟨e, c, live, s.safe_iff.2 safe, (s.after_nimber safe).trans (eq ▸ value)⟩⟩, fun _ => value ▸ other⟩
      | reply + 1 =>
        let (f, d) := (reply / colors, numberedColor (reply % colors))
        let ⟨legal⟩ ← require ((next.safe d).has f) "a reply in a component is not a safe move"
        have legal := Wide.has_iff.1 legal
        let ⟨k, value⟩ ← sum (next.after f d legal)
        let ⟨back⟩ ← require (k = g) "a reply does not lead back to the nimber of its component"
        return ⟨reached, fun _ eq => nim_ne (ByColor.mem_joined.2 ⟨d, legal⟩) (next.safe_iff.2 legal)
          ((next.after_nimber legal).trans (value.trans (back.trans eq.symm)))⟩
    else return ⟨reached, fun h => absurd (Wide.has_iff.2 h) has⟩
  let ⟨below⟩ ← require (g ≤ K.pairCount ∧ ∀ k < g, k ∈ reached.val)
    "a component's moves are not shown to reach each number below its nimber"
  return ⟨nim_eq (fun ⟨e, c, live, safe, eq⟩ => missed e live c (s.safe_iff.1 safe) ((s.after_nimber _).symm.trans eq))
    fun k lt => reached.2 k (below.2 k lt)⟩

private def readComponent (known : ST.Ref σ (Array (Component K))) (sum : ReadNimber σ K) :
    ReadNimber σ K := fun s => do
  match ← readNumber with
  | 0 =>
    let g ← readNumber
    let ⟨value⟩ ← readMoves sum s g
    known.modify (·.push ⟨s.safe, s.alive, g, s, rfl, rfl, value⟩)
    return ⟨g, value⟩
  | back + 1 =>
    let cited ← recall (← known.get) back "the cited sketch does not exist"
    let maps ← readMaps K
    let ⟨same⟩ ← require (takes maps s.safe cited.safe ∧ takes maps s.alive cited.alive)
      "the maps do not take this sketch to the cited one"
    return ⟨cited.nimber, cited.exact.elim fun t ⟨safe, alive, value⟩ =>
      (nimber_of_match (t := t) ⟨takes_sound (safe ▸ same.1), takes_sound (alive ▸ same.2)⟩).trans value⟩

private def spread (all edges : Wide) : List Wide → Wide
  | [] => edges
  | m :: rest => spread all (if m.meets edges then edges ∪ m ∩ all else edges) rest

/-- The edges of `all` that alive copies join to `edges`. The caller checks the result. -/
private def grow (s : Sum K.arena) (all edges : Wide) : (rounds : Nat) → Wide
  | 0 => edges
  | rounds + 1 =>
    let more := spread all (spread all (spread all edges s.copies.red) s.copies.blue) s.copies.green
    if more.same edges || more.same all then more else grow s all more rounds

private def readComponents (component : ReadNimber σ K) (s : Sum K.arena) (rest : Wide) :
    (most : Nat) → Read σ { g // nim s.family rest.bits = g }
  | 0 => reject "the proof nests too deep"
  | most + 1 => do
    if none : rest.same ∅ then return ⟨0, by rw [Wide.same_iff.1 none]; exact nim_empty⟩ else
    let edges := grow s rest (.single rest.first) K.pairCount
    let ⟨g, value⟩ ← component (s.restrict edges)
    if all : edges.same rest then return ⟨g, Wide.same_iff.1 all ▸ s.restrict_nimber.trans value⟩ else
    let ⟨split⟩ ← require (edges.isIn rest ∧ s.separates edges (rest \ edges)) "a component is not closed"
    let ⟨h, others⟩ ← readComponents component s (rest \ edges) most
    return ⟨g ^^^ h, by
      rw [s.nim_split (Wide.isIn_iff.1 split.1) (Wide.bits_sdiff ▸ s.separates_sound split.2), ← Wide.bits_sdiff,
        others, s.restrict_nimber, value]⟩

private def readSum (known : ST.Ref σ (Array (Component K))) (depth : Nat) (s : Sum K.arena) :
    Read σ { g // s.nimber = g } := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
    let loose := s.live \ s.linked.joined
    let ⟨g, value⟩ ← readComponents (readComponent known (readSum known depth)) s (s.live \ loose) (K.pairCount + 1)
    return ⟨loose.bits.count % 2 ^^^ g, by
      simp only [loose, Wide.bits_sdiff] at value ⊢
      rw [Sum.nimber, s.nim_split (X := s.live.bits \ s.linked.joined.bits) (fun _ h => (Bits.mem_sdiff.1 h).1)
        (s.separates_loose fun ⟨_, h⟩ => (Bits.mem_sdiff.1 h.1).2 h.2), value, s.nim_loose fun _ => id, Bits.count_eq]⟩

theorem nimbers_sound {x : Colored K.arena} {turn P O} (players : Alternate K.arena.rules K.part P O)
    (shared : K.arena.rules.shared) (blocked : isBlocked x (Sum.of x).live.bits)
    (mover : turn = ⟨if (Sum.of x).nimber = 0 then O else P, 0⟩) : K.WinsEndless x turn := by
  have live (e) : e ∈ (Sum.of x).live.bits ↔ ∃ c, x.family.Safe c (.single e) := by
    simp [Sum.live, Sum.of, x.mem_safe]
  rw [← (Sum.of x).nim_eq (X := x.free) fun e h => ((live e).1 h).elim fun _ h => x.safe_subset e (x.mem_safe.2 h),
    Sum.of_family] at mover
  refine .of_nim players.endless rfl (fun c e safe => ⟨(x.mem_available.1 (x.safe_iff.1 safe).1).1, .inl shared⟩)
    (fun draw => ?_) mover
  simpa [isBlocked, draw, Bits.subset_iff, live, Colored.node] using blocked

/-- Step 6. -/
def readNimbers (known : ST.Ref σ (Array (Component K))) (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.Wins x turn)) := withAmpleRoom x turn do
  let ⟨(P, O), players⟩ ← requireTwoAvoiders K
  let ⟨shared⟩ ← require K.arena.rules.shared "the rule `nimbers` needs shared colors"
  K.arena.rules.colors.forM fun c => unless K.arena.isListed c do requireFew K.arena c (x.edges c ∪ x.safe c) (x.safe c)
  let s := Sum.of x
  let ⟨blocked⟩ ← require (isBlocked x s.live.bits) "the rule `nimbers` needs a board that cannot fill"
  let _ ← require (∀ c, (s.copies c).length ≤ mostCopies) "over 8192 copies of a target can still be completed"
  let ⟨g, value⟩ ← readSum known (K.pairCount + 1) s
  let ⟨mover⟩ ← require (turn = ⟨if g = 0 then O else P, 0⟩) "the position's nimber gives another loser than is claimed"
  return ⟨nimbers_sound players shared blocked (value ▸ mover)⟩

end Ramsey.Checker
