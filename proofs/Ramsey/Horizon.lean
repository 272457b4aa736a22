import Ramsey.Findings

/-! Forcing a result under a horizon, and what that says of winners and lengths. -/
namespace Ramsey.Game

/-- `CanForce`, with room for `k` more edges. `late` says whether the team is content with an edge beyond those. -/
inductive Forces (G : Game) (team : Player → Prop) (want : Option Player → Prop) (late : Prop) : Nat → State → Prop
  | over {k loser} : want loser → Forces G team want late k (.over loser)
  | ends {k s loser} : G.Ends s loser → want loser → Forces G team want late k (.playing s)
  | someMove {k s} (a) : (∀ loser, ¬G.Ends s loser) → team s.turn.mover → G.Allows s a → (k < a.edges → late) →
      (a.edges ≤ k → Forces G team want late (k - a.edges) (G.after s a)) → Forces G team want late k (.playing s)
  | everyMove {k s} : (∀ loser, ¬G.Ends s loser) → ¬team s.turn.mover → (∀ a, G.Allows s a → k < a.edges → late) →
      (∀ a, G.Allows s a → a.edges ≤ k → Forces G team want late (k - a.edges) (G.after s a)) →
      Forces G team want late k (.playing s)

variable {G : Game} {s : Position} {t : State} {p : Player} {team : Player → Prop} {want : Option Player → Prop}
  {late : Prop} {k : Nat}

theorem move_iff : G.Move s t ↔ ∃ a, G.Allows s a ∧ t = G.after s a := by
  refine ⟨fun move => ?_, fun ⟨a, allowed, eq⟩ => ?_⟩
  · cases move with
    | color un may no => exact ⟨.color .., ⟨un, may, fun h => absurd h no⟩, (if_neg no).symm⟩
    | complete un may yes draw => exact ⟨.color .., ⟨un, may, fun _ => draw⟩, (if_pos yes).symm⟩
    | stop may => exact ⟨.stop, may, rfl⟩
  · subst eq
    cases a with
    | stop => exact .stop allowed
    | color =>
      simp only [after]; split
      · exact .complete allowed.1 allowed.2.1 ‹_› (allowed.2.2 ‹_›)
      · exact .color allowed.1 allowed.2.1 ‹_›

theorem Allows.move {a} (allowed : G.Allows s a) : G.Move s (G.after s a) := move_iff.2 ⟨a, allowed, rfl⟩

theorem Ends.unique {a b} (h : G.Ends s a) (h' : G.Ends s b) : a = b := by
  unfold Ends at h h'
  cases ending : G.ending <;> simp only [ending] at h h' <;> exact h.2.trans h'.2.symm

theorem Forces.canForce (h : G.Forces team want late k t) (timely : ¬late) : G.CanForce team want t := by
  induction h with
  | over wanted => exact .over wanted
  | ends ends wanted => exact .ends ends wanted
  | someMove a live own allowed past _ ih => exact .someMove live own allowed.move (ih (Nat.not_lt.1 (mt past timely)))
  | everyMove live other past _ ih =>
    refine .everyMove live other fun t move => ?_
    obtain ⟨a, allowed, rfl⟩ := move_iff.1 move
    exact ih a allowed (Nat.not_lt.1 (mt (past a allowed) timely))

theorem Forces.losesWithin (h : G.Forces (· ≠ p) (· = some p) late k t) (timely : ¬late) : G.LosesWithin p k t := by
  induction h with
  | over wanted => exact wanted ▸ .over
  | ends ends wanted => exact .ends (wanted ▸ ends)
  | someMove a live own allowed past _ ih =>
    have fits := Nat.not_lt.1 (mt past timely)
    exact .someMove live own allowed fits (ih fits)
  | everyMove live other past _ ih =>
    have fits (a allowed) := Nat.not_lt.1 (mt (past a allowed) timely)
    exact .everyMove live (Classical.not_not.1 other) fits fun a allowed => ih a allowed (fits a allowed)

/-- Who escapes up to a horizon cannot be forced to lose within it. -/
theorem Forces.not_losesWithin {j} (h : G.Forces (· = p) (· ≠ some p) late k t) (le : j ≤ k) :
    ¬G.LosesWithin p j t := by
  intro loses
  induction h generalizing j with
  | over wanted => cases loses; exact wanted rfl
  | ends ends wanted =>
    cases loses with
    | ends ends' => exact wanted (ends.unique ends')
    | someMove live | everyMove live => exact live _ ends
  | someMove a live own allowed _ _ ih =>
    cases loses with
    | ends ends => exact live _ ends
    | someMove _ other => exact other own
    | everyMove _ _ fits all => exact ih (Nat.le_trans (fits a allowed) le) (Nat.sub_le_sub_right le _) (all a allowed)
  | everyMove live other _ _ ih =>
    cases loses with
    | ends ends => exact live _ ends
    | someMove _ _ allowed fits next => exact ih _ allowed (Nat.le_trans fits le) (Nat.sub_le_sub_right le _) next
    | everyMove _ own => exact other own

/-- A loss within some number of edges is a loss. -/
theorem LosesWithin.canForce (h : G.LosesWithin p k t) : G.CanForce (· ≠ p) (· = some p) t := by
  induction h with
  | over => exact .over rfl
  | ends ends => exact .ends ends rfl
  | someMove live own allowed _ _ ih => exact .someMove live own allowed.move ih
  | everyMove live own _ _ ih =>
    exact .everyMove live (· own) fun t move => (move_iff.1 move).elim fun a h => h.2 ▸ ih a h.1

end Ramsey.Game
