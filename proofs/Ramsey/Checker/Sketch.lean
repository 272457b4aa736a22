import Ramsey.Checker.Core

/-! Sketches and alive copies: all of a coloring that play can still depend on. The further rules share them. -/
namespace Ramsey.Checker
variable {K : Context} {A : Arena}

/-- For each color, the edges that are safe for it, and those that have it and are in an alive copy. -/
structure Sketch where
  (safe colored : ByColor Bits)

def Sketch.family (sketch : Sketch) (A : Arena) : Family := .of A.Copy sketch.safe sketch.colored

/-- The edges of the color that are in an alive copy. -/
def aliveEdges (x : Colored A) (c : Color) (safe : Bits) : Bits :=
  let usable := x.edges c ∪ safe
  if A.isListed c then x.edges c ∩ Bits.unionWithin usable ∅ (A.copies c)
    else (x.edges c).filter (A.completes usable · c)

def sketch (x : Colored A) : Sketch :=
  let safe := ByColor.of x.safe
  ⟨safe, .of fun c => aliveEdges x c (safe c)⟩

theorem sketch_family (x : Colored A) : (sketch x).family A = x.family := by
  simp only [x.family_eq, Sketch.family, sketch, aliveEdges, ByColor.get_of]
  refine Family.drop_colored (by grind) fun c m copy inside _ e mem => ?_
  rw [Bits.mem_inter] at mem
  have has := x.listed copy inside x.safe_subset
  split
  · exact Bits.mem_inter.2 ⟨mem.2, Bits.mem_unionWithin.2 (.inr ⟨m, (A.mem_listed ‹_›).2 has, inside, mem.1⟩)⟩
  · exact Bits.mem_filter.2 ⟨mem.2, Arena.completes_iff.2
      ⟨m, has, mem.1, fun y h => Bits.mem_insert.2 (.inl (inside y h))⟩⟩

/-- Whether the board cannot fill, given the edges that are safe for some color. -/
def isBlocked (x : Colored A) (live : Bits) : Bool := A.rules.ending ≠ .draw ∨ ¬x.free ⊆ live

/-- The maps take one sketch to the other. -/
def Maps.Match (maps : Maps K) (here there : Sketch) : Prop :=
  maps.Take here.safe there.safe ∧ maps.Take here.colored there.colored

instance {maps : Maps K} {here there} : Decidable (maps.Match here there) := by unfold Maps.Match; infer_instance

theorem Maps.Match.renaming {maps : Maps K} {here there} (h : maps.Match here there) :
    ∃ ρ : Renaming, ρ.Keeps K.arena.rules K.arena.Copy ∧
      ∀ c S, (there.family K.arena).Safe (ρ.color c) (ρ.image S) ↔ (here.family K.arena).Safe c S := by
  obtain ⟨ρ, image, color, keeps, _⟩ := maps.renaming
  simp only [Match, Take, image, color] at h
  exact ⟨ρ, keeps, keeps.safe h.1 h.2⟩

/-- The alive copies that hold a safe edge. -/
def aliveCopies (x : Colored A) (c : Color) (safe : Bits) : List Bits := A.within c (x.edges c ∪ safe) safe

/-- Whether there are more than `most` different sets, once each is cut down to `part`. -/
def exceeds (most : Nat) (sets : List Bits) (part : Bits) : Bool :=
  sets.length > most && ((sets.map fun m => (m ∩ part).toNat).mergeSort.eraseReps).length > most

end Ramsey.Checker
