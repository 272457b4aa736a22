import Ramsey.Checker.Sketch

/-! The rule `forgetting`: positions with the same sketch play alike. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

theorem forgetting_sound {x y : Colored K.arena} {part : Part} {turn} {maps : Maps K}
    (same : maps.Match (sketch x) (sketch y))
    (blocked : isBlocked x (sketch x).safe.union = isBlocked y (sketch y).safe.union)
    (room : part.reserve = 0 ∨ x.free.card - part.reserve = y.free.card - part.reserve)
    (wins : Wins K.arena.rules part (y.node turn)) : Wins K.arena.rules part (x.node turn) := by
  obtain ⟨ρ, keeps, safe⟩ := same.renaming
  simp only [sketch_family] at safe
  have live (x : Colored K.arena) (e) : e ∈ (sketch x).safe.union ↔ ∃ c, x.family.Safe c (.single e) := by
    simp [sketch, Colored.mem_safe]
  have free {x : Colored K.arena} {e} (h : e ∈ (sketch x).safe.union) : e ∈ x.free :=
    ((live x e).1 h).elim fun _ h => x.safe_subset e (x.mem_safe.2 h)
  have moved (e) : ρ.edge e ∈ (sketch y).safe.union ↔ e ∈ (sketch x).safe.union := by
    simp only [live, ← safe, ρ.image_single]
    exact ⟨fun ⟨c, h⟩ => ⟨ρ.colorBack c, by simpa⟩, fun ⟨c, h⟩ => ⟨_, h⟩⟩
  refine wins.simulate (ρ := ρ) (K := (sketch x).safe.union) ⟨rfl, room, keeps.mayUse,
    fun e h => ⟨free h, free ((moved e).2 h)⟩, fun e c _ out h => out ((live x e).2 ⟨c, h⟩),
    fun e c _ out h => out ((moved e).1 ((live y _).2 ⟨c, h⟩)), fun draw => ?_,
    fun _ c S _ _ _ => (safe c S).2, fun _ c S _ _ _ => (safe c S).1⟩
  simp only [isBlocked, draw, ne_eq, not_true, false_or, decide_eq_decide] at blocked
  rw [Bits.subset_iff, Bits.subset_iff, ρ.forall_edge (P := fun e => e ∈ y.free → _)] at blocked
  simpa only [moved, Classical.not_forall, exists_prop, Colored.node] using blocked

structure Remembered (K : Context) extends Sketch where
  turn : Turn
  blocked : Bool
  room : Option Nat
  wins : ∃ y, toSketch = sketch y ∧ blocked = isBlocked y (sketch y).safe.union ∧ room = scarceRoom y ∧ K.Wins y turn

/-- Step 3. `again` reads another proof of the same position. -/
def readForgetting (remembered : ST.Ref σ (Array (Remembered K))) (x : Colored K.arena) (turn : Turn)
    (again : Read σ (Shown (K.Wins x turn))) : Read σ (Shown (K.Wins x turn)) := do
  let here := sketch x
  let blocked := isBlocked x here.safe.union
  match ← readNumber with
  | 0 =>
    let ⟨wins⟩ ← again
    remembered.modify (·.push ⟨here, turn, blocked, scarceRoom x, x, rfl, rfl, rfl, wins⟩)
    return ⟨wins⟩
  | back + 1 =>
    let cited ← recall (← remembered.get) back "the cited sketch does not exist"
    let maps ← readMaps K
    let ⟨same⟩ ← require (maps.Match here cited.toSketch) "the maps do not take this sketch to the cited one"
    let ⟨alike⟩ ← require (cited.turn = turn ∧ blocked = cited.blocked ∧ scarceRoom x = cited.room)
      "the cited sketch has another turn or room, or differs in whether the board can fill"
    return ⟨by
      obtain ⟨y, sketched, blocks, room, wins⟩ := cited.wins
      have copy {part} := forgetting_sound (part := part) (turn := turn) (sketched ▸ same) (alike.2.1.trans blocks)
      rw [alike.1] at wins
      have rooms := alike.2.2.trans room
      by_cases ample : scarceRoom x = none
      · exact (ample_sound ample).2 (copy (.inl rfl) ((ample_sound (rooms ▸ ample)).1 wins))
      · refine copy (.inr ?_) wins
        simp only [scarceRoom, Bits.count_eq] at ample rooms
        split at rooms <;> split at rooms <;> simp_all⟩

end Ramsey.Checker
