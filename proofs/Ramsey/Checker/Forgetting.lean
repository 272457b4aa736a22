import Ramsey.Checker.Sketch

/-! The rule `forgetting`: positions with the same sketch play alike. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

theorem forgetting_sound {x y : Colored K.arena} {turn} {maps : Maps K} (same : maps.Match (sketch x) (sketch y))
    (blocked : isBlocked x (sketch x).safe.union = isBlocked y (sketch y).safe.union) (wins : K.Wins y turn) :
    K.Wins x turn := by
  obtain ⟨ρ, keeps, safe⟩ := same.renaming
  simp only [sketch_family] at safe
  have live (x : Colored K.arena) (e) : e ∈ (sketch x).safe.union ↔ ∃ c, x.family.Safe c (.single e) := by
    simp [sketch, Colored.mem_safe]
  have free {x : Colored K.arena} {e} (h : e ∈ (sketch x).safe.union) : e ∈ x.free :=
    ((live x e).1 h).elim fun _ h => x.safe_subset e (x.mem_safe.2 h)
  have moved (e) : ρ.edge e ∈ (sketch y).safe.union ↔ e ∈ (sketch x).safe.union := by
    simp only [live, ← safe, ρ.image_single]
    exact ⟨fun ⟨c, h⟩ => ⟨ρ.colorBack c, by simpa⟩, fun ⟨c, h⟩ => ⟨_, h⟩⟩
  refine wins.simulate (ρ := ρ) (K := (sketch x).safe.union) ⟨rfl, keeps.mayUse,
    fun e h => ⟨free h, free ((moved e).2 h)⟩, fun e c _ out h => out ((live x e).2 ⟨c, h⟩),
    fun e c _ out h => out ((moved e).1 ((live y _).2 ⟨c, h⟩)), fun draw => ?_,
    fun _ c S _ _ _ => (safe c S).2, fun _ c S _ _ _ => (safe c S).1⟩
  simp only [isBlocked, draw, ne_eq, not_true, false_or, decide_eq_decide] at blocked
  rw [Bits.subset_iff, Bits.subset_iff, ρ.forall_edge (P := fun e => e ∈ y.free → _)] at blocked
  simpa only [moved, Classical.not_forall, exists_prop, Colored.node] using blocked

structure Remembered (K : Context) extends Sketch where
  turn : Turn
  blocked : Bool
  wins : ∃ y, toSketch = sketch y ∧ blocked = isBlocked y (sketch y).safe.union ∧ K.Wins y turn

/-- Step 3. `again` reads another proof of the same position. -/
def readForgetting (remembered : ST.Ref σ (Array (Remembered K))) (x : Colored K.arena) (turn : Turn)
    (again : Read σ (Shown (K.Wins x turn))) : Read σ (Shown (K.Wins x turn)) := do
  let here := sketch x
  let blocked := isBlocked x here.safe.union
  match ← readNumber with
  | 0 =>
    let ⟨wins⟩ ← again
    remembered.modify (·.push ⟨here, turn, blocked, x, rfl, rfl, wins⟩)
    return ⟨wins⟩
  | back + 1 =>
    let cited ← recall (← remembered.get) back "the cited sketch does not exist"
    let maps ← readMaps K
    let ⟨same⟩ ← require (maps.Match here cited.toSketch) "the maps do not take this sketch to the cited one"
    let ⟨alike⟩ ← require (cited.turn = turn ∧ blocked = cited.blocked)
      "the cited sketch has another turn, or differs in whether the board can fill"
    return ⟨cited.wins.elim fun _ h => forgetting_sound (h.1 ▸ same) (alike.2.trans h.2.1) (alike.1 ▸ h.2.2)⟩

end Ramsey.Checker
