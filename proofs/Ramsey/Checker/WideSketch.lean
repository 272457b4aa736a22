import Ramsey.Checker.Nimbers

/-! Safe edges and sketches as `Wide` sets. Saturation games are settled past K11, where `Bits` would be slow. -/
namespace Ramsey.Checker
variable {A : Arena} {x : Colored A} {c : Color}

structure WideSketch where
  (safe colored : ByColor Wide)

def WideSketch.bits (sketch : WideSketch) : Sketch := ⟨.of sketch.safe.bits, .of sketch.colored.bits⟩

/-- The arena's listed copies. -/
structure WideCopies (A : Arena) where
  copies : ByColor (List Wide)
  same : ∀ c, copies c = (A.copies c).map .of

private def unionWithin (usable : Wide) (low high : Bits) (fits : ∀ x, x ∈ low → x < 63) : List Wide → Wide
  | [] => ⟨low, high, fits⟩
  | m :: rest =>
    if m.isIn usable then unionWithin usable (low ∪ m.low) (high ∪ m.high) (Wide.fits (⟨low, high, fits⟩ ∪ m)) rest
    else unionWithin usable low high fits rest

private theorem bits_unionWithin {usable : Wide} (found : Wide) (sets : List Bits) :
    (unionWithin usable found.low found.high found.fits (sets.map .of)).bits =
      Bits.unionWithin usable.bits found.bits sets := by
  induction sets generalizing found with
  | nil => rfl
  | cons m rest ih =>
    simp only [List.map_cons, unionWithin, Bits.unionWithin, Wide.isIn_iff, Wide.bits_of]; split
    · exact (ih (found ∪ .of m)).trans (by simp)
    · exact ih found

namespace WideCopies
variable (copies : WideCopies A)

def of (A : Arena) : WideCopies A := ⟨.of fun c => (A.copies c).map .of, by simp⟩

/-- An uncolored edge is safe unless it is all that some copy lacks. -/
def safe (x : Colored A) (c : Color) : Wide :=
  if ¬c ∈ A.rules.colors then ∅ else if ¬A.isListed c then .of (x.safe c) else
    let free := Wide.of x.free
    free \ Sum.completing free (.of (x.edges c)) ∅ (copies.copies c)

theorem bits_safe : (copies.safe x c).bits = x.safe c := by
  unfold safe; split
  · ext; simp [Colored.safe, x.mem_available, *]
  split
  · exact Wide.bits_of
  rename_i used listed
  rw [Decidable.not_not] at used listed
  ext e
  have has (m) : Wide.of m ∈ copies.copies c ↔ A.Has c m := by
    rw [copies.same, ← A.mem_listed listed, List.mem_map]
    exact ⟨fun ⟨k, mem, eq⟩ => (by simpa using congrArg Wide.bits eq : k = m) ▸ mem, fun mem => ⟨m, mem, rfl⟩⟩
  simp only [Wide.bits_sdiff, Bits.mem_sdiff, Sum.mem_completing, Wide.bits_of, Wide.bits_empty, Bits.not_mem_empty,
    false_or, has, x.mem_safe, x.safe_iff, x.mem_available, used, true_and, Arena.completes_iff]
  refine and_congr_right fun free => not_congr (exists_congr fun m => and_congr_right fun _ => ?_)
  have := (x.mem_free.1 free).2 c
  clear has
  refine ⟨fun ⟨_, eq⟩ => ?_, fun h => ⟨⟨e, h.1, free⟩, by ext; grind⟩⟩
  have lacks (y) : y ∈ m ∧ ¬y ∈ x.edges c ↔ y = e := by simpa using Bits.ext_iff.1 eq y
  exact ⟨((lacks e).2 rfl).1, fun y _ => by have := lacks y; clear lacks eq; grind⟩

private def alive (x : Colored A) (c : Color) (safe : Wide) : Wide :=
  if x.edges c = ∅ then ∅ else if ¬A.isListed c then .of (aliveEdges x c safe.bits) else
    let own := Wide.of (x.edges c)
    own ∩ unionWithin (own ∪ safe) ∅ ∅ (by simp) (copies.copies c)

def sketch (x : Colored A) : WideSketch :=
  let safe := ByColor.of (copies.safe x)
  ⟨safe, .of fun c => copies.alive x c (safe c)⟩

theorem bits_sketch : (copies.sketch x).bits = Checker.sketch x := by
  have same (c safe) : (copies.alive x c safe).bits = aliveEdges x c safe.bits := by
    unfold alive; split
    · ext; unfold aliveEdges; split <;> simp [*]
    split
    · exact Wide.bits_of
    rename_i listed
    rw [aliveEdges, if_pos (Decidable.not_not.1 listed), Wide.bits_inter, copies.same, Wide.bits_of]
    exact congrArg _ ((bits_unionWithin ∅ _).trans (by simp))
  simp only [WideSketch.bits, sketch, Checker.sketch, ByColor.bits_of, ByColor.get_of, same, bits_safe]

end WideCopies
end Ramsey.Checker
