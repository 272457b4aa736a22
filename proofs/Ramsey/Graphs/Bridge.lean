import Ramsey.Graphs.Embeddings
import Ramsey.Sets.Arena

/-! A win in the game on sets is a win in the game on graphs, as `Rules.lean` states it. -/
namespace Ramsey

structure Arena.Models (A : Arena) (G : Game) : Prop where
  rules : A.rules = G.toRules
  board : A.board = G.board.image id
  copy : A.Copy = G.Copy

/-- The game's arena. `tidy` may reorder the lists of copies, and drop repeats. -/
def Game.arena (G : Game) (tidy : List Bits → List Bits) (same : ∀ l m, m ∈ tidy l ↔ m ∈ l) : Arena where
  rules := G.toRules
  board := G.board.image id
  Copy := G.Copy
  copies := .of fun c => if G.Counts c then tidy ((G.target c).copiesIn G.board) else []
  mem_copies := by simp [same, Graph.mem_copiesIn, Game.Copy, and_assoc]
  through := .of _ (pairCount G.board.order)

theorem Game.arena_models (G : Game) {tidy same} : (G.arena tidy same).Models G := ⟨rfl, rfl, rfl⟩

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
  · rintro ⟨counts, f, injection, all, a, b, adj, rfl, rfl⟩
    refine ⟨_, ⟨counts, f, injection, rfl⟩, Graph.mem_image.2 ⟨a, b, adj, rfl⟩, fun y mem => ?_⟩
    obtain ⟨a, b, adj, rfl⟩ := Graph.mem_image.1 mem
    exact (edge (injection.ne adj)).2 (all a b adj)
  · rintro ⟨_, ⟨counts, f, injection, rfl⟩, mem, inside⟩
    refine ⟨counts, f, injection,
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

end Colored.Shows

theorem Wins.canForce (models : A.Models G) (wins : Wins A.rules part (x.node turn)) (shows : x.Shows G χ) :
    G.CanForce (part.isProver ·) (part.allows ·) (.playing ⟨χ, turn⟩) := by
  have used {p c} (may : G.MayUse p c) : c ∈ A.rules.colors := models.rules ▸ may.1
  have next {x : Colored A} {turn e c} (free) (safe : x.family.Safe c (.single e)) :
      (x.paint e c free).node (G.afterEdge turn) = (x.node turn).play G.toRules e c := models.rules ▸ x.node_paint safe
  generalize same : x.node turn = s at wins
  rw [models.rules] at wins
  induction wins generalizing x χ turn <;> subst same
  case full allowed full =>
    exact .ends (by simpa [Game.Ends, full.1] using (shows.full models).2 full.2) allowed
  case stop live prover may _ ih =>
    exact .someMove (shows.goesOn models ‹_› (.stop ‹_›)) ‹_› (.stop ‹_›) (ih shows rfl)
  case color e c prover free may safe _ ih =>
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    have move := Game.Move.color ((shows.uncolored (turn := turn) models uv).2 free) may
      fun h => (shows.completes models uv free (used may)).1 h safe
    exact .someMove (shows.goesOn models (fun h => h.2 _ free) move) prover move
      (ih (shows.painted uv free) (next free safe))
  case complete e c draw prover free may no allowed =>
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    have move := Game.Move.complete ((shows.uncolored (turn := turn) models uv).2 free) may
      ((shows.completes models uv free (used may)).2 no) draw
    exact .someMove (shows.goesOn models (fun h => h.2 _ free) move) prover move (.over allowed)
  case every live opponent _ _ completes stop ih =>
    by_cases ends : ∃ loser, G.Ends ⟨χ, turn⟩ loser
    · obtain ⟨loser, ends⟩ := ends
      refine .ends ends ?_
      unfold Game.Ends at ends; split at ends
      · exact absurd ⟨‹_›, (shows.full models).1 ends.1⟩ live
      · simpa [ends.2, Part.allows_some, Colored.node] using opponent
    refine .everyMove (not_exists.1 ends) opponent fun t move => ?_
    cases move with
    | color un may no =>
      have free := (shows.uncolored models un.1.ne).1 un
      have safe := Classical.not_not.1 (mt (shows.completes models un.1.ne free (used may)).2 no)
      exact ih _ _ free may safe (shows.painted un.1.ne free) (next free safe)
    | complete un may yes draw =>
      have free := (shows.uncolored models un.1.ne).1 un
      exact .over (completes _ _ free may ((shows.completes models un.1.ne free (used may)).1 yes) draw)
    | stop may => exact stop may shows rfl

def Part.Holds (part : Part) (G : Game) (s : Position) : Prop :=
  if part.loses then G.Loses s part.player else G.Escapes s part.player

theorem Wins.holds (models : A.Models G) (wins : Wins A.rules part (x.node turn)) (shows : x.Shows G χ) :
    part.Holds G ⟨χ, turn⟩ := by
  have := wins.canForce models shows
  obtain ⟨p, _ | _⟩ := part <;> simpa [Part.Holds, Game.Loses, Game.Escapes, Part.isProver, Part.allows] using this

end Ramsey
