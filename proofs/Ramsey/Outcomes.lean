import Ramsey.Rules

/-! In every game of the family, each player either can be forced to lose or can escape, and not both. -/
namespace Ramsey
variable {G : Game} {s : Position} {p : Player} {team others : Player → Prop} {want want' : Option Player → Prop}

/-- The pairs of `n` vertices, by rising number. -/
def pairsOf (n : Nat) : List (Nat × Nat) := (List.range n).flatMap fun v => (List.range v).map (·, v)

theorem mem_pairsOf {n u v} : (u, v) ∈ pairsOf n ↔ u < v ∧ v < n := by simp [pairsOf]; grind

def Graph.complete (n : Nat) : Graph := ⟨n, pairsOf n⟩

theorem Graph.complete_adj {n u v} : (complete n).Adj u v ↔ u < n ∧ v < n ∧ u ≠ v := by
  simp only [Adj, complete, mem_pairsOf]; omega

namespace Game

/-- Two strategies played against each other end in one result. -/
theorem CanForce.meet {t} (mine : G.CanForce team want t) (theirs : G.CanForce others want' t)
    (rest : ∀ p, others p ↔ ¬team p) : ∃ loser, want loser ∧ want' loser := by
  induction mine with
  | over wanted => cases theirs with | over wanted' => exact ⟨_, wanted, wanted'⟩
  | ends ends wanted =>
    cases theirs with
    | ends ends' wanted' =>
      unfold Ends at ends ends'
      cases h : G.ending <;> simp only [h] at ends ends' <;> exact ⟨_, ends.2 ▸ wanted, ends'.2 ▸ wanted'⟩
    | someMove live | everyMove live => exact absurd ends (live _)
  | someMove live own move _ ih =>
    cases theirs with
    | ends ends => exact absurd ends (live _)
    | someMove _ own' => exact absurd own ((rest _).1 own')
    | everyMove _ _ all => exact ih (all _ move)
  | everyMove live notOwn _ ih =>
    cases theirs with
    | ends ends => exact absurd ends (live _)
    | someMove _ _ move next => exact ih _ move next
    | everyMove _ notOwn' => exact absurd ((rest _).2 notOwn) notOwn'

theorem Loses.not_escapes (loses : G.Loses s p) : ¬G.Escapes s p := fun escapes =>
  have ⟨_, eq, ne⟩ := CanForce.meet loses escapes (by simp)
  ne eq

/-- Twice the ordered pairs that are uncolored, and 1 if the turn has begun. Every move lowers it. -/
private def remaining (G : Game) (s : Position) : Nat :=
  let vertices := List.range G.board.order
  2 * (vertices.flatMap fun u => vertices.map (u, ·)).countP (fun e => (s.coloring e.1 e.2).isNone) + min s.turn.taken 1

theorem _root_.Ramsey.countP_lt {α} {f g : α → Bool} {l : List α} {x : α} (le : ∀ a, f a → g a) (mem : x ∈ l)
    (hf : f x = false) (hg : g x) : l.countP f < l.countP g := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
  have := List.countP_mono_left (l := before) fun a _ => le a
  have := List.countP_mono_left (l := after) fun a _ => le a
  simp [hf, hg]; omega

private theorem Move.remaining_lt {t} (owes : ∀ p, 0 < G.least p) (move : G.Move s (.playing t)) :
    remaining G t < remaining G s := by
  have lower {a b i j : Nat} (h : a < b) : 2 * a + min i 1 < 2 * b + j := by omega
  cases move with
  | @color u v c free =>
    refine lower (countP_lt (x := (u, v)) (fun e => ?_) (by simp [free.1.1, free.1.2.1])
      (by simp [paint]) (by simp [free.2]))
    simp only [paint]; split <;> simp
  | stop may =>
    have := owes s.turn.mover
    have : (G.pass s.turn).taken = 0 := by unfold Rules.pass; split <;> rfl
    simp only [remaining]; omega

/-- Zermelo's theorem, for games in which a turn has at least one edge. -/
theorem loses_or_escapes (owes : ∀ p, 0 < G.least p) (s : Position) (p : Player) : G.Loses s p ∨ G.Escapes s p := by
  induction size : remaining G s using Nat.strongRecOn generalizing s with | _ _ ih
  have next (t) (move : G.Move s t) : G.CanForce (· ≠ p) (· = some p) t ∨ G.CanForce (· = p) (· ≠ some p) t :=
    match t with
    | .playing t => ih _ (size ▸ Move.remaining_lt owes move) t rfl
    | .over loser => (Classical.em (loser = some p)).imp .over .over
  by_cases ends : ∃ loser, G.Ends s loser
  · obtain ⟨loser, ends⟩ := ends
    exact (Classical.em (loser = some p)).imp (.ends ends) (.ends ends)
  have live := not_exists.1 ends
  by_cases own : s.turn.mover = p
  · by_cases h : ∃ t, G.Move s t ∧ G.CanForce (· = p) (· ≠ some p) t
    · exact h.elim fun _ h => .inr (.someMove live own h.1 h.2)
    · exact .inl (.everyMove live (· own) fun t move => (next t move).resolve_right fun wins => h ⟨t, move, wins⟩)
  · by_cases h : ∃ t, G.Move s t ∧ G.CanForce (· ≠ p) (· = some p) t
    · exact h.elim fun _ h => .inl (.someMove live own h.1 h.2)
    · exact .inr (.everyMove live own fun t move => (next t move).resolve_left fun wins => h ⟨t, move, wins⟩)

end Game
end Ramsey
