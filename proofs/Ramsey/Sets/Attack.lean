import Ramsey.Sets.Arena

/-! The argument of the rule `zones`. An attack names no board and no blue edge, so it holds wherever it fits. -/
namespace Ramsey

/-- Maker, who has the edges `red` and moves first, completes a copy with edges of `zone`. -/
inductive Attack (Copy : Bits → Prop) : (red zone : Bits) → Prop
  | threat {red zone e m} : e ∈ zone → Copy m → e ∈ m → m ⊆ red.insert e → Attack Copy red zone
  | color {red zone e} : e ∈ zone → (∀ f, Attack Copy (red.insert e) ((zone.erase e).erase f)) → Attack Copy red zone

namespace Attack
variable {Copy : Bits → Prop} {red zone red' zone' : Bits}

theorem rename (ρ : Renaming) (keeps : ∀ m, Copy (ρ.image m) → Copy m) (attack : Attack Copy red zone)
    (owned : ∀ e, ρ.edge e ∈ red → e ∈ red') (free : ∀ e, ρ.edge e ∈ zone → e ∈ zone') : Attack Copy red' zone' := by
  induction attack generalizing red' zone' with
  | @threat red _ e m mem copy holds inside =>
    have back (x) : x ∈ ρ.symm.image m ↔ ρ.edge x ∈ m := ρ.symm.mem_image
    refine .threat (e := ρ.edgeBack e) (free _ (by simpa)) (keeps _ (ρ.image_eq back ▸ copy)) (by simpa [back])
      fun x h => ?_
    exact Bits.mem_insert.2 ((Bits.mem_insert.1 (inside _ ((back x).1 h))).imp (owned x) fun eq => by simp [← eq])
  | @color _ _ e mem _ ih =>
    obtain ⟨e, rfl⟩ : ∃ x, e = ρ.edge x := ⟨ρ.edgeBack e, by simp⟩
    refine .color (free _ mem) fun f => ih (ρ.edge f) (fun x => ?_) fun x => ?_
    · simpa using Or.imp_left (owned x)
    · simp +contextual [free x]

theorem mono (attack : Attack Copy red zone) (owned : red ⊆ red') (free : zone ⊆ zone') : Attack Copy red' zone' :=
  attack.rename .identity (by simp) owned free

theorem nonempty (attack : Attack Copy red zone) : ∃ e, e ∈ zone := by cases attack <;> exact ⟨_, ‹_ ∈ zone›⟩

end Attack

variable {A : Arena} {part : Part} {red zone : Bits} {x : Colored A}

private theorem breaker_moves (race : Race A.rules part .red .blue) (harmless : ∀ m, ¬A.Has .blue m)
    (goesOn : ∃ e, e ∈ x.free) (next : ∀ e free, Wins A.rules part ((x.paint e .blue free).node ⟨.red, 0⟩)) :
    Wins A.rules part (x.node ⟨.blue, 0⟩) := by
  refine race.everyMove rfl (fun full => goesOn.elim full.2) fun e free used => ?_
  have safe : x.family.Safe .blue (.single e) :=
    x.safe_iff.2 ⟨x.mem_available.2 ⟨used, free⟩, by simp [Arena.completes_iff, harmless]⟩
  exact ⟨safe, by rw [← x.node_paint (free := free) safe, race.afterOpponent]; exact next e free⟩

theorem Attack.wins (race : Race A.rules part .red .blue) (harmless : ∀ m, ¬A.Has .blue m)
    (attack : Attack (A.Copy .red) red zone) (owned : red ⊆ x.edges .red) (free : zone ⊆ x.free) :
    Wins A.rules part (x.node ⟨.red, 0⟩) := by
  induction attack generalizing x with
  | threat mem copy holds inside =>
    refine race.someMove rfl (free _ mem) fun safe => absurd ?_ ((Family.of_single.1 safe).2 _ copy holds)
    exact fun y h => Bits.mem_insert.2 ((Bits.mem_insert.1 (inside y h)).imp_left (owned y))
  | @color red zone e mem next ih =>
    refine race.someMove rfl (free _ mem) fun safe => ?_
    rw [← x.node_paint (free := free _ mem) safe, race.afterProver]
    refine breaker_moves race harmless ((next 0).nonempty.imp fun y h => ?_) fun f _ => ih f (fun y => ?_) fun y => ?_
    · simp only [Bits.mem_erase] at h; simp [Colored.free_paint, free y, h]
    · simpa [Colored.paint] using Or.imp_left (owned y)
    · simp +contextual [Colored.free_paint, free y]

/-- With Breaker to move: no one edge spoils the attack. -/
theorem Attack.wins_second (race : Race A.rules part .red .blue) (harmless : ∀ m, ¬A.Has .blue m)
    (attacks : ∀ f, Attack (A.Copy .red) (x.edges .red) (x.free.erase f)) : Wins A.rules part (x.node ⟨.blue, 0⟩) :=
  breaker_moves race harmless ((attacks 0).nonempty.imp fun _ h => (Bits.mem_erase.1 h).1) fun f _ =>
    (attacks f).wins race harmless (by simp [Colored.paint, Bits.subset_iff]) (by rw [x.free_paint]; exact fun _ => id)

end Ramsey
