import Ramsey.Graphs.Pairs
import Ramsey.Horizon
import Ramsey.Sets.Arena

/-! A win in the game on sets is a win in the game on graphs, as `Rules.lean` states it. -/
namespace Ramsey

structure Arena.Models (A : Arena) (G : Game) : Prop where
  rules : A.rules = G.toRules
  board : A.board = G.board.image id
  copy : A.Copy = G.Copy

variable {A : Arena} {G : Game} {x : Colored A} {χ : Coloring} {u v : Nat} {c : Color} {turn : Turn} {part : Part}

def Colored.Shows (x : Colored A) (G : Game) (χ : Coloring) : Prop :=
  ∀ u v, G.board.Adj u v → ∀ c, pair u v ∈ x.edges c ↔ χ u v = some c

namespace Colored.Shows

theorem uncolored (shows : x.Shows G χ) (models : A.Models G) (uv : u ≠ v) :
    G.Uncolored ⟨χ, turn⟩ u v ↔ pair u v ∈ x.free := by
  rw [mem_free, models.board, Graph.pair_mem uv]
  exact and_congr_right fun adj => by simp [shows u v adj, Option.eq_none_iff_forall_ne_some]

theorem painted (shows : x.Shows G χ) (uv : u ≠ v) (free : pair u v ∈ x.free) :
    (x.paint (pair u v) c free).Shows G (Ramsey.paint χ u v c) := by
  intro a b adj d
  have := shows a b adj d
  have := pair_inj uv adj.ne
  have := (x.mem_free.1 free).2 d
  simp only [paint, Ramsey.paint, ByColor.get_of]; clear shows; grind

theorem completes (shows : x.Shows G χ) (models : A.Models G) (uv : u ≠ v) (free : pair u v ∈ x.free)
    (used : c ∈ A.rules.colors) : G.Completes χ u v c ↔ ¬x.family.Safe c (.single (pair u v)) := by
  have edge {a b} (ab : a ≠ b) :
      pair a b ∈ (x.edges c).insert (pair u v) ↔ G.board.Adj a b ∧ Ramsey.paint χ u v c a b = some c := by
    have onBoard := (x.paint _ c free).onBoard c (pair a b)
    have := shows.painted (c := c) uv free a b
    rw [models.board, Graph.pair_mem ab] at onBoard
    simp only [paint, ByColor.get_of, if_true] at onBoard this
    exact ⟨fun h => ⟨onBoard h, by simpa [h] using this (onBoard h) c⟩, fun h => by simpa [h.2] using this h.1 c⟩
  simp only [family, Family.of_single, x.mem_available.2 ⟨used, free⟩, true_and, models.copy, Classical.not_forall,
    Classical.not_not]
  constructor
  · rintro ⟨counts, H, target, f, injection, all, a, b, adj, rfl, rfl⟩
    have holds : pair (f a) (f b) ∈ H.image f := Graph.mem_image.2 ⟨a, b, adj, rfl⟩
    refine ⟨_, ⟨counts, Bits.ne_empty.2 ⟨_, holds⟩, H, target, f, injection, rfl⟩, holds, fun y mem => ?_⟩
    obtain ⟨a, b, adj, rfl⟩ := Graph.mem_image.1 mem
    exact (edge (injection.ne adj)).2 (all a b adj)
  · rintro ⟨_, ⟨counts, _, H, target, f, injection, rfl⟩, mem, inside⟩
    refine ⟨counts, H, target, f, injection,
      fun a b adj => (edge (injection.ne adj)).1 (inside _ (Graph.mem_image.2 ⟨a, b, adj, rfl⟩)), ?_⟩
    obtain ⟨a, b, adj, eq⟩ := Graph.mem_image.1 mem
    rcases (pair_inj uv (injection.ne adj)).1 eq.symm with h | h
    · exact ⟨a, b, adj, h⟩
    · exact ⟨b, a, adj.symm, h.symm⟩

theorem full (shows : x.Shows G χ) (models : A.Models G) :
    (∀ u v, ¬G.Uncolored ⟨χ, turn⟩ u v) ↔ ∀ e, ¬e ∈ x.free := by
  refine ⟨fun h e => ?_, fun h u v un => h _ ((shows.uncolored models un.1.ne).1 un)⟩
  obtain ⟨u, v, uv, rfl⟩ := exists_pair e
  exact mt (shows.uncolored models uv).2 (h u v)

theorem goesOn (shows : x.Shows G χ) (models : A.Models G) (live : ¬(x.node turn).Full G.toRules) {t}
    (move : G.Move ⟨χ, turn⟩ t) (loser) : ¬G.Ends ⟨χ, turn⟩ loser := by
  unfold Game.Ends; split
  · exact fun h => live ⟨‹_›, (shows.full models).1 h.1⟩
  · exact fun h => h.1 t move

/-- Coloring an edge, in the terms of the game on sets. -/
theorem allows (shows : x.Shows G χ) (models : A.Models G) : G.Allows ⟨χ, turn⟩ (.color u v c) ↔
    u ≠ v ∧ pair u v ∈ x.free ∧ G.MayUse turn.mover c ∧ ((x.node turn).IsSafe (pair u v) c ∨ G.ending = .draw) := by
  refine ⟨fun ⟨un, may, legal⟩ => ?_,
    fun ⟨uv, free, may, legal⟩ => ⟨(shows.uncolored models uv).2 free, may, fun h => ?_⟩⟩
  · have free := (shows.uncolored models un.1.ne).1 un
    exact ⟨un.1.ne, free, may, Classical.or_iff_not_imp_left.2 fun no =>
      legal ((shows.completes models un.1.ne free (models.rules ▸ may.1)).2 no)⟩
  · exact legal.resolve_left ((shows.completes models uv free (models.rules ▸ may.1)).1 h)

/-- What holds after coloring an edge, in either case. -/
theorem after {Q : State → Prop} (shows : x.Shows G χ) (models : A.Models G)
    (allowed : G.Allows ⟨χ, turn⟩ (.color u v c))
    (safe : ∀ y : Colored A, y.Shows G (Ramsey.paint χ u v c) → (x.node turn).IsSafe (pair u v) c →
      y.node (G.afterEdge turn) = (x.node turn).play G.toRules (pair u v) c →
      Q (.playing ⟨Ramsey.paint χ u v c, G.afterEdge turn⟩))
    (completes : ¬(x.node turn).IsSafe (pair u v) c → G.Completes χ u v c → Q (.over (G.loserByTarget turn.mover))) :
    Q (G.after ⟨χ, turn⟩ (.color u v c)) := by
  obtain ⟨uv, free, may, _⟩ := (shows.allows models).1 allowed
  have same := shows.completes models uv free (models.rules ▸ may.1)
  simp only [Game.after]; split
  · exact completes (same.1 ‹_›) ‹_›
  · have h := Classical.not_not.1 (mt same.2 ‹_›)
    exact safe _ (shows.painted uv free) h (models.rules ▸ x.node_paint h)

end Colored.Shows

/-- The part holds from `t`, where this many edges are uncolored. -/
def Part.Forced (part : Part) (G : Game) (uncolored : Nat) (t : State) : Prop :=
  G.Forces (part.isProver ·) (part.allows ·) (part.reserve ≠ 0 ∧ part.allows none) (uncolored - part.reserve) t

theorem Wins.canForce (models : A.Models G) (wins : Wins A.rules part (x.node turn)) (shows : x.Shows G χ) :
    part.Forced G x.free.card (.playing ⟨χ, turn⟩) := by
  have roomy {s : Node} {e} (room : part.HasRoom s) (free : e ∈ s.free) : ¬s.free.card - part.reserve < 1 := by
    have := Bits.card_erase free; unfold Part.HasRoom at room; omega
  have tight {s : Node} (late : ¬part.HasRoom s) : part.reserve ≠ 0 ∧ ¬1 ≤ s.free.card - part.reserve := by
    unfold Part.HasRoom at late; omega
  have less {s : Node} {e c t} (free : e ∈ s.free) (h : part.Forced G (s.play G.toRules e c).free.card t) :
      G.Forces (part.isProver ·) (part.allows ·) (part.reserve ≠ 0 ∧ part.allows none)
        (s.free.card - part.reserve - 1) t := by
    rwa [← s.card_play G.toRules free c, Nat.sub_right_comm, Nat.add_sub_cancel]
  -- An opponent who has no move is the loser.
  have stuck {x : Colored A} {χ turn n} (shows : x.Shows G χ) (live : ¬(x.node turn).Full G.toRules)
      (opponent : ¬part.isProver turn.mover)
      (h : (∀ loser, ¬G.Ends ⟨χ, turn⟩ loser) → part.Forced G n (.playing ⟨χ, turn⟩)) :
      part.Forced G n (.playing ⟨χ, turn⟩) := by
    refine Classical.byCases (fun ⟨loser, ends⟩ => .ends ends ?_) fun no => h (not_exists.1 no)
    unfold Game.Ends at ends; split at ends
    · exact absurd ⟨‹_›, (shows.full models).1 ends.1⟩ live
    · simpa [ends.2, Part.allows_some] using opponent
  show part.Forced G (x.node turn).free.card _
  generalize same : x.node turn = s at wins
  rw [models.rules] at wins
  induction wins generalizing x χ turn with subst same
  | full full allowed => exact .ends (by simpa [Game.Ends, full.1] using (shows.full models).2 full.2) allowed
  | stop live prover may _ ih =>
    exact .someMove .stop (shows.goesOn models live (.stop may)) prover may nofun fun _ => ih shows rfl
  | @color _ e c room prover free may safe _ ih =>
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    have allowed := (shows.allows models).2 ⟨uv, free, may, .inl safe⟩
    exact .someMove _ (shows.goesOn models (fun h => h.2 _ free) allowed.move) prover allowed
      (absurd · (roomy room free)) fun _ =>
      shows.after models allowed (fun _ shows _ same => less free (ih shows same)) fun no => absurd safe no
  | @complete _ e c room prover free may no draw wanted =>
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    have allowed := (shows.allows models).2 ⟨uv, free, may, .inr draw⟩
    exact .someMove _ (shows.goesOn models (fun h => h.2 _ free) allowed.move) prover allowed
      (absurd · (roomy room free)) fun _ =>
      shows.after models allowed (fun _ _ safe => absurd safe no) fun _ _ => .over wanted
  | every room live opponent _ _ completes stop ih =>
    refine stuck shows live opponent fun goes =>
      .everyMove goes opponent (fun a allowed past => ?_) fun a allowed _ => ?_
    · cases a with
      | stop => cases past
      | color => exact absurd past (roomy room ((shows.allows models).1 allowed).2.1)
    · cases a with
      | stop => exact stop allowed shows rfl
      | color =>
        obtain ⟨_, free, may, legal⟩ := (shows.allows models).1 allowed
        exact shows.after models allowed (fun _ shows safe same => less free (ih _ _ free may safe shows same))
          fun no _ => .over (completes _ _ free may no (legal.resolve_left no))
  | someLate late prover may wanted =>
    obtain ⟨e, c, free, may, legal⟩ := may
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    have allowed := (shows.allows models).2 ⟨uv, free, may, legal⟩
    exact .someMove _ (shows.goesOn models (fun h => h.2 _ free) allowed.move) prover allowed
      (fun _ => ⟨(tight late).1, wanted⟩) (absurd · (tight late).2)
  | everyLate late live opponent _ wanted stop =>
    refine stuck shows live opponent fun goes =>
      .everyMove goes opponent (fun a allowed past => ?_) fun a allowed fits => ?_
    · cases a with
      | stop => cases past
      | color => exact ⟨(tight late).1, wanted ⟨_, _, ((shows.allows models).1 allowed).2⟩⟩
    · cases a with
      | stop => exact stop allowed shows rfl
      | color => exact absurd fits (tight late).2

theorem Answered.forced (models : A.Models G) (answered : Answered A.rules part (x.node turn) (pair u v) c)
    (shows : x.Shows G χ) (allowed : G.Allows ⟨χ, turn⟩ (.color u v c)) :
    part.Forced G (x.free.card - 1) (G.after ⟨χ, turn⟩ (.color u v c)) := by
  obtain ⟨_, free, _, legal⟩ := (shows.allows models).1 allowed
  refine shows.after models allowed (fun y shows safe same => ?_)
    fun no _ => .over (models.rules ▸ answered.completes no (models.rules ▸ legal.resolve_left no))
  have wins := answered.safe safe
  have size : y.free.card + 1 = x.free.card := (congrArg (·.free.card + 1) same).trans (Node.card_play _ _ free c)
  rw [show (x.node turn).play A.rules (pair u v) c = y.node (G.afterEdge turn) from models.rules ▸ same.symm] at wins
  exact size ▸ wins.canForce models shows

theorem Part.forced_loses {p r n t} :
    Part.Forced ⟨p, true, r⟩ G n t = G.Forces (· ≠ p) (· = some p) False (n - r) t := by
  simp [Forced, isProver, allows]

theorem Part.forced_escapes {p r n t} :
    Part.Forced ⟨p, false, r⟩ G n t = G.Forces (· = p) (· ≠ some p) (r ≠ 0) (n - r) t := by
  simp [Forced, isProver, allows]

def Part.Holds (part : Part) (G : Game) (s : Position) : Prop :=
  if part.loses then G.Loses s part.player else G.Escapes s part.player

theorem Wins.holds (models : A.Models G) (endless : part.reserve = 0) (wins : Wins A.rules part (x.node turn))
    (shows : x.Shows G χ) : part.Holds G ⟨χ, turn⟩ := by
  have := (wins.canForce models shows).canForce (·.1 endless)
  obtain ⟨p, _ | _⟩ := part <;> simpa [Part.Holds, Game.Loses, Game.Escapes, Part.isProver, Part.allows] using this

/-- `p` loses only by a full board, as Maker and Enforcer do. -/
def Rules.LosesWhenFull (R : Rules) (p : Player) : Prop :=
  R.ending = .draw ∧ R.MayUse p p ∧ ∀ q c, R.MayUse q c → R.Counts c → R.loserByTarget q ≠ p

instance {R : Rules} {p} : Decidable (R.LosesWhenFull p) := by unfold Rules.LosesWhenFull; infer_instance

/-- `p` has not lost at `t`, and at least `n` edges are uncolored unless the game is over. -/
def Stands (A : Arena) (G : Game) (p : Player) (n : Nat) : State → Prop
  | .playing s => ∃ x : Colored A, x.Shows G s.coloring ∧ n ≤ x.free.card
  | .over loser => loser ≠ some p

theorem Stands.after {p n s a} (models : A.Models G) (full : G.LosesWhenFull p) (h : Stands A G p n (.playing s))
    (allowed : G.Allows s a) : Stands A G p (n - a.edges) (G.after s a) := by
  obtain ⟨χ, turn⟩ := s
  obtain ⟨x, shows, le⟩ := h
  cases a with
  | stop => exact ⟨x, shows, le⟩
  | color u v c =>
    refine shows.after models allowed (fun y shows' _ same => ⟨y, shows', ?_⟩)
      fun _ completes eq => full.2.2 _ _ allowed.2.1 completes.1 (Option.some.inj eq)
    have : y.free.card + 1 = x.free.card :=
      (congrArg (·.free.card + 1) same).trans (Node.card_play _ _ ((shows.allows models).1 allowed).2.1 c)
    simp only [Action.edges]; omega

/-- Such a player's loss takes every edge. -/
theorem Stands.le {p n k t} (models : A.Models G) (full : G.LosesWhenFull p) (h : Stands A G p n t)
    (loses : G.LosesWithin p k t) : n ≤ k := by
  induction loses generalizing n with
  | over => exact absurd rfl h
  | @ends _ s ends =>
    obtain ⟨x, shows, le⟩ := h
    simp only [Game.Ends, full.1] at ends
    have := Bits.card_eq_zero.2 ((shows.full (turn := s.turn) models).1 ends.1); omega
  | someMove _ _ allowed _ _ ih => have := ih (h.after models full allowed); omega
  | @everyMove _ s live own fits _ ih =>
    obtain ⟨u, v, un⟩ : ∃ u v, G.Uncolored s u v := by simpa [Game.Ends, full.1] using live G.loserOnFullBoard
    have allowed : G.Allows s (.color u v p) := ⟨un, own ▸ full.2.1, fun _ => full.1⟩
    have := ih _ allowed (h.after models full allowed); have := fits _ allowed; omega

end Ramsey
