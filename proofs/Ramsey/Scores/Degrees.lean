import Ramsey.Scores.Measure

/-! The scores that depend only on the degrees. An edge matters to them only by those of its ends that still matter. -/
namespace Ramsey.Checker
variable {K : Context} {n u v w : Nat} {π : Nat → Nat} {ρ : Renaming}

/-- The pairs at a vertex. -/
def star (n v : Nat) : Bits := ((Bits.range n).erase v).map (pair v)

private theorem mem_star (uv : u ≠ v) : pair u v ∈ star n w ↔ u = w ∧ v < n ∨ v = w ∧ u < n := by
  simp only [star, Bits.mem_map, Bits.mem_erase, Bits.mem_range]
  refine ⟨fun ⟨a, h, eq⟩ => by have := (pair_inj h.2.symm uv).1 eq; omega, ?_⟩
  rintro (⟨rfl, lt⟩ | ⟨rfl, lt⟩)
  · exact ⟨v, ⟨lt, uv.symm⟩, rfl⟩
  · exact ⟨u, ⟨lt, uv⟩, pair_comm ..⟩

private theorem Relabels.star (h : Relabels n π ρ) (w e) : ρ.edge e ∈ star n (π w) ↔ e ∈ star n w := by
  obtain ⟨u, v, uv, rfl⟩ := exists_pair e
  simp only [h.edge uv, mem_star uv, mem_star (mt h.permutes.inj.1 uv), h.permutes.inj, h.permutes.lt]

def degreeIn (n : Nat) (edges : Bits) (v : Nat) : Nat := (edges ∩ star n v).card

theorem degreeIn_eq {edges} : degreeIn n edges v = tally n fun u => v ≠ u ∧ pair v u ∈ edges := by
  rw [tally, ← Bits.card_eq_countP (s := (Bits.range n).filter fun u => v ≠ u ∧ pair v u ∈ edges) (by simp),
    ← Bits.card_map (f := pair v) fun a b ha hb eq => ?_]
  · exact congrArg _ (Bits.ext fun e => by simp only [star, Bits.mem_inter, Bits.mem_map]; grind)
  · simp only [Bits.mem_filter, decide_eq_true_eq] at ha hb
    have := (pair_inj hb.2.1 ha.2.1).1 eq; omega

theorem degree_eq {x : Colored K.arena} {χ c} (shows : x.Shows K.game χ) :
    K.game.degree χ c = degreeIn K.game.board.order (x.edges c) :=
  funext fun _ => (count_eq_tally fun _ _ => hasColor_iff shows).trans degreeIn_eq.symm

theorem Permutes.tally {P : Nat → Prop} [DecidablePred P] (h : Permutes n π) : tally n P = tally n (P <| π ·) := by
  rw [Checker.tally, Checker.tally, ←
    Bits.card_eq_countP (s := (Bits.range n).filter (P <| π ·)) (p := (P <| π ·)) (by simp),
    ← Bits.card_map (f := π) fun _ _ _ _ => h.inj.1]
  refine (Bits.card_eq_countP fun w => ?_).symm
  obtain ⟨v, rfl⟩ := h.onto w
  simp [h.inj, h.lt]

variable {P Q P' Q' : Nat → Prop} [DecidablePred P] [DecidablePred Q] [DecidablePred P'] [DecidablePred Q']

theorem tally_mono (h : ∀ v, P v → Q v) : tally n P ≤ tally n Q := List.countP_mono_left (by simpa using fun v _ => h v)

theorem Permutes.tally_eq (h : Permutes n π) (same : ∀ v < n, P' (π v) ↔ P v) :
    Checker.tally n P' = Checker.tally n P :=
  h.tally.trans (List.countP_congr (by simpa using same))

/-- `Q` is the part of `P` that is settled. The rest is the same on both sides. -/
theorem Permutes.tally_balance (h : Permutes n π)
    (same : ∀ v < n, (Q v → P v) ∧ (Q' (π v) → P' (π v)) ∧ (P v ∧ ¬Q v ↔ P' (π v) ∧ ¬Q' (π v))) :
    Checker.tally n P + Checker.tally n Q' = Checker.tally n P' + Checker.tally n Q := by
  rw [h.tally (P := P'), h.tally (P := Q')]
  clear h
  induction n with
  | zero => rfl
  | succ n ih =>
    have ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 same
    have := ih earlier
    clear ih same earlier
    simp only [Checker.tally, List.range_succ, List.countP_append, List.countP_singleton, decide_eq_true_eq] at this ⊢
    grind

/-- The red, the blue and the uncolored edges at each vertex. -/
structure Degrees where
  (red blue free : Nat → Nat)

/-- More than any degree. Two numbers below it are packed in one. -/
abbrev radix : Nat := 32

structure DegreeScore (n : Nat) where
  value : (red blue : Nat → Nat) → Int
  monotone : ∃ sign : Int, (sign = 1 ∨ sign = -1) ∧ ∀ {red blue red' blue' : Nat → Nat},
    (∀ v, red v ≤ red' v ∧ blue' v ≤ blue v) → sign * value red blue ≤ sign * value red' blue'
  symmetric : ∀ {π} {red blue red' blue' : Nat → Nat}, Permutes n π → (∀ v, red' (π v) = red v ∧ blue' (π v) = blue v) →
    value red' blue' = value red blue
  /-- The sketch's number, and each vertex's *standing*, which is 0 if its edges no longer matter. -/
  summary : (threshold : Int) → Degrees → Int × (Nat → Nat)
  /-- Red gets `d` of the uncolored edges at each vertex. -/
  decides : ∀ {π threshold x y} {d d' : Nat → Nat}, Permutes n π → (summary threshold x).1 = (summary threshold y).1 →
    (∀ v, d v ≤ x.free v ∧ x.free v < radix ∧ d' v ≤ y.free v ∧ y.free v < radix) →
    (∀ v < n, (summary threshold x).2 v = (summary threshold y).2 (π v) ∧
      ((summary threshold x).2 v ≠ 0 → x.free v = y.free (π v) ∧ d v = d' (π v))) →
    (value (fun v => x.red v + d v) (fun v => x.blue v + (x.free v - d v)) ≤ threshold ↔
      value (fun v => y.red v + d' v) (fun v => y.blue v + (y.free v - d' v)) ≤ threshold)

structure DegreeSketch where
  number : Int
  marks : Array Nat
  /-- The uncolored edges between marked vertices. -/
  kept : Bits

variable (stars : Table (star n))

@[inline] private def degreesOf (edges : Bits) : Table fun v => (edges ∩ stars.get v).count := .of _ n

@[inline] private def DegreeScore.sketch (D : DegreeScore n) (threshold : Int) (x : Graphs) : DegreeSketch :=
  let (red, blue, free) := (degreesOf stars x.red, degreesOf stars x.blue, degreesOf stars x.free)
  let (number, standing) := D.summary threshold ⟨red.get, blue.get, free.get⟩
  let marks := Array.ofFn (n := n) fun v => let its := standing v; if its = 0 then 0 else radix * its + free.get v
  ⟨number, marks, x.free \ (Bits.range n).unionOf fun v => if marks.getD v 0 = 0 then stars.get v else ∅⟩

@[inline] private def DegreeSketch.isMatch (n : Nat) (π : Nat → Nat) (image : Bits →
    Bits) (here there : DegreeSketch) : Bool :=
  here.number = there.number && (n.all fun v _ => here.marks.getD v 0 = there.marks.getD (π v) 0) &&
    image here.kept = there.kept

private theorem degreesOf_get {edges} : (degreesOf stars edges).get = degreeIn n edges := by
  funext v; simp [degreeIn]

private theorem degreeIn_mono {S T : Bits} (sub : S ⊆ T) : degreeIn n S v ≤ degreeIn n T v := Bits.card_le (by grind)

private theorem final_eq {x : Graphs} {S} (D : DegreeScore n) (proper : x.Proper n) (sub : S ⊆ x.free) :
    x.final (fun red blue => D.value (degreeIn n red) (degreeIn n blue)) S = D.value
      (fun v => degreeIn n x.red v + degreeIn n S v) fun v =>
      degreeIn n x.blue v + (degreeIn n x.free v - degreeIn n S v) := by
  have add {S T : Bits} (apart : ¬S.Meets T) (v) : degreeIn n (S ∪ T) v = degreeIn n S v + degreeIn n T v := by
    simp only [degreeIn]; rw [← Bits.card_union (by grind)]; congr 1; ext; grind
  have apart := proper.1
  simp only [Graphs.final]
  congr 1 <;> funext v
  · exact add (by clear add; grind) v
  · have := add (S := S) (T := x.free \ S) (by clear add; grind) v
    rw [show S ∪ x.free \ S = x.free by clear add; ext; grind] at this
    rw [add (by clear add; grind)]; omega

private theorem DegreeScore.forgetting {threshold x y} (D : DegreeScore n) (small : n < radix) (h : Relabels n π ρ)
    (properX : x.Proper n) (properY : y.Proper n) (size : x.free.card = y.free.card)
    (same : (D.sketch stars threshold x).isMatch n π ρ.image (D.sketch stars threshold y)) :
    ∃ σ, x.Alike y (fun red blue => D.value (degreeIn n red) (degreeIn n blue)) threshold σ := by
  have few (edges v) : degreeIn n edges v < radix :=
    Nat.lt_of_le_of_lt (by simpa [degreeIn_eq, tally] using List.countP_le_length (l := .range n)) small
  let standing (x : Graphs) := (D.summary threshold ⟨degreeIn n x.red, degreeIn n x.blue, degreeIn n x.free⟩).2
  have mark (x v) (lt : v < n) : (D.sketch stars threshold x).marks.getD v 0 =
      if standing x v = 0 then 0 else radix * standing x v + degreeIn n x.free v := by
    simp only [sketch, degreesOf_get]; simp [lt]; rfl
  have keeps (x e) : e ∈ (D.sketch stars threshold x).kept ↔
      e ∈ x.free ∧ ∀ v < n, standing x v = 0 → ¬e ∈ star n v := by
    show e ∈ x.free \ (Bits.range n).unionOf (fun v => if (D.sketch stars threshold x).marks.getD v 0 = 0 then
      stars.get v else ∅) ↔ _
    simp only [Bits.mem_sdiff, Bits.mem_unionOf, Bits.mem_range, not_exists, not_and, Table.get_eq]
    refine and_congr_right fun _ => forall_congr' fun v => forall_congr' fun lt => ?_
    rw [mark x v lt]; by_cases zero : standing x v = 0 <;> simp [zero, Nat.mul_eq_zero]
  simp only [DegreeSketch.isMatch, Bool.and_eq_true, decide_eq_true_eq, Nat.all_eq_finRange_all,
    List.all_eq_true] at same
  obtain ⟨⟨number, marks⟩, kept⟩ := same
  replace marks (v) (lt : v < n) : standing x v = standing y (π v) ∧
      (standing x v ≠ 0 → degreeIn n x.free v = degreeIn n y.free (π v)) := by
    have same := marks ⟨v, lt⟩ (List.mem_finRange _)
    rw [mark x v lt, mark y _ (h.permutes.lt.2 lt)] at same
    have := few x.free v; have := few y.free (π v)
    simp only [radix] at *
    split at same <;> split at same <;> omega
  have image (v) : ρ.image (star n v) = star n (π v) := ρ.image_eq fun e => (h.star v e).symm
  obtain ⟨σ, onto, _, counts⟩ := ρ.exists_matching (Fixed := fun e => ∀ v < n, standing x v = 0 → ¬e ∈ star n v)
    (Counted := fun v => v < n ∧ standing x v ≠ 0) (group := star n) size
    (fun e fixed => by
      rw [← and_iff_left fixed (a := e ∈ x.free), ← keeps, ← ρ.edge_mem_image, kept, keeps, and_iff_left]
      intro w lt zero
      obtain ⟨v, rfl⟩ := h.permutes.onto w
      rw [h.permutes.lt] at lt
      exact mt (h.star v e).1 (fixed v lt ((marks v lt).1.trans zero)))
    (fun v counted => image v ▸ (marks v counted.1).2 counted.2)
    (fun e i j loose hi hj ei ej => Classical.not_not.1 fun ne => loose fun w _ zero ew => by
      obtain ⟨u, v, uv, rfl⟩ := exists_pair e
      rw [mem_star uv] at ei ej ew
      have : w ≠ i ∧ w ≠ j := ⟨fun eq => hi.2 (eq ▸ zero), fun eq => hj.2 (eq ▸ zero)⟩
      omega)
  refine ⟨σ, onto, fun S sub => ?_⟩
  have sub' : σ.image S ⊆ y.free := onto ▸ σ.image_subset.2 sub
  rw [final_eq D properX sub, final_eq D properY sub']
  exact D.decides (x := ⟨_, _, _⟩) (y := ⟨_, _, _⟩) h.permutes
    (by simp only [sketch, degreesOf_get] at number; exact number)
    (fun v => ⟨degreeIn_mono sub, few _ v, degreeIn_mono sub', few _ v⟩) fun v lt => ⟨(marks v lt).1, fun marked =>
      ⟨(marks v lt).2 marked, (σ.card_inter (image v ▸ counts v ⟨lt, marked⟩) S).symm⟩⟩

@[inline] def DegreeScore.measure (D : DegreeScore n) (small : n < radix) : Measure n DegreeSketch :=
  let stars := Table.of (star n) n
  { value red blue := D.value (degreesOf stars red).get (degreesOf stars blue).get
    monotone := D.monotone.imp fun _ h => ⟨h.1, fun red blue => by
      simp only [degreesOf_get]; exact h.2 fun _ => ⟨degreeIn_mono red, degreeIn_mono blue⟩⟩
    symmetric {_ ρ} h _ _ := by
      simp only [degreesOf_get]
      exact D.symmetric h.permutes fun v => ⟨ρ.card_inter (h.star v) _, ρ.card_inter (h.star v) _⟩
    sketch := D.sketch stars
    isMatch := DegreeSketch.isMatch n
    forgetting h := by simp only [degreesOf_get]; exact D.forgetting stars small h }

theorem DegreeScore.measure_value {D : DegreeScore n} {small red blue} :
    (D.measure small).value red blue = D.value (degreeIn n red) (degreeIn n blue) := by
  simp only [measure, degreesOf_get]

end Ramsey.Checker
