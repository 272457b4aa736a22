import Ramsey.Scores.Degrees

/-! The score `degree`. A vertex matters while some color could rise above its level there. -/
namespace Ramsey.Checker
variable {n : Nat} {f g π : Nat → Nat}

@[inline] private def highest (n : Nat) (f : Nat → Nat) : Nat := n.fold (fun v _ most => max most (f v)) 0

private theorem highest_le {k} : highest n f ≤ k ↔ ∀ v < n, f v ≤ k := by
  unfold highest; induction n <;> simp [Nat.max_le, Nat.forall_lt_succ_right, *]

private theorem le_highest {v} (lt : v < n) : f v ≤ highest n f := highest_le.1 (Nat.le_refl _) v lt

private theorem highest_mono (h : ∀ v, f v ≤ g v) : highest n f ≤ highest n g :=
  highest_le.2 fun v lt => Nat.le_trans (h v) (le_highest lt)

private theorem highest_eq (h : Permutes n π) (same : ∀ v < n, g (π v) = f v) : highest n g = highest n f := by
  refine Nat.le_antisymm (highest_le.2 fun w lt => ?_) (highest_le.2 fun v lt => same v lt ▸ le_highest (h.lt.2 lt))
  obtain ⟨v, rfl⟩ := h.onto w
  exact same v (h.lt.1 lt) ▸ le_highest (h.lt.1 lt)

/-- The edges that a vertex needs to rise above the level, or 0 if it cannot get them. -/
@[inline] private def need (level own free : Nat) : Nat := if level < own + free then level + 1 - own else 0

/-- How far the highest degree rises above the level. -/
private theorem highest_rise {level} {own free d : Nat → Nat} (low : highest n own ≤ level) (le : ∀ v, d v ≤ free v) :
    max (highest n fun v => own v + d v) level =
      level + highest n fun v => if need level (own v) (free v) = 0 then 0
      else d v + 1 - need level (own v) (free v) := by
  induction n with
  | zero => simp [highest]
  | succ n ih =>
    have step (f) : highest (n + 1) f = max (highest n f) (f n) := by simp [highest]
    simp only [step] at low ⊢
    have := ih (by omega); have := le n
    have last : max (own n + d n) level =
        level + if need level (own n) (free n) = 0 then 0 else d n + 1 - need level (own n) (free n) := by
      unfold need; split <;> split <;> omega
    omega

@[inline] def degree (n : Nat) : DegreeScore n where
  value red blue := highest n red - highest n blue
  monotone := ⟨1, .inl rfl, fun h => by
    have := highest_mono (n := n) fun v => (h v).1; have := highest_mono (n := n) fun v => (h v).2; omega⟩
  symmetric h same := by rw [highest_eq h fun v _ => (same v).1, highest_eq h fun v _ => (same v).2]
  summary threshold x :=
    let level := levels (highest n x.red) (highest n x.blue) threshold
    (level.1 - level.2, fun v => radix * need level.1 (x.red v) (x.free v) + need level.2 (x.blue v) (x.free v))
  decides {π t x y d d'} h number bounds same := by
    have grows {f g : Nat → Nat} : highest n f ≤ highest n fun v => f v + g v :=
      highest_mono fun _ => Nat.le_add_right ..
    have low (a b) : a ≤ (levels a b t).1 ∧ b ≤ (levels a b t).2 := ⟨Nat.le_max_left .., Nat.le_max_left ..⟩
    refine (levels_decide grows grows).trans (.trans ?_ (levels_decide grows grows).symm)
    rw [highest_rise (low ..).1 fun v => (bounds v).1, highest_rise (free := x.free) (low ..).2 fun _ => Nat.sub_le ..,
      highest_rise (low ..).1 fun v =>
        (bounds v).2.2.1, highest_rise (free := y.free) (low ..).2 fun _ => Nat.sub_le ..]
    simp only at number same
    generalize levels (highest n x.red) _ t = here, levels (highest n y.red) _ t = there at *
    have needs (v) (lt : v < n) : need here.1 (x.red v) (x.free v) = need there.1 (y.red (π v)) (y.free (π v)) ∧
        need here.2 (x.blue v) (x.free v) = need there.2 (y.blue (π v)) (y.free (π v)) := by
      have le (level own free) : need level own free ≤ free := by unfold need; split <;> omega
      have := le here.2 (x.blue v) (x.free v); have := le there.2 (y.blue (π v)) (y.free (π v))
      have := bounds v; have := bounds (π v); have := (same v lt).1
      simp only [radix] at *; omega
    have balance {a b a' b' : Nat} (red : a' = a) (blue : b' = b) :
        (↑(here.1 + a) - ↑(here.2 + b) : Int) ≤ t ↔ (↑(there.1 + a') - ↑(there.2 + b') : Int) ≤ t := by omega
    refine balance (highest_eq h fun v lt => ?_) (highest_eq h fun v lt => ?_)
    all_goals
      have marked := (same v lt).2
      simp only [← (needs v lt).1, ← (needs v lt).2, radix] at marked ⊢
      split <;> omega

theorem score_degree {K : Context} {x : Colored K.arena} {χ small} (shows : x.Shows K.game χ) :
    K.game.score χ .degree = ((degree K.game.board.order).measure small).value (x.edges .red) (x.edges .blue) := by
  have same (f) : greatest (K.game.vertices.map f) = highest K.game.board.order f := Nat.le_antisymm
    (greatest_le.2 (List.forall_mem_map.2 fun _ mem => le_highest (List.mem_range.1 mem)))
    (highest_le.2 fun _ lt => le_greatest (List.mem_map_of_mem (List.mem_range.2 lt)))
  rw [DegreeScore.measure_value, Game.score, degree_eq shows, degree_eq shows, same, same]
  rfl

end Ramsey.Checker
