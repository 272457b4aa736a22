import Ramsey.Checker.Core

/-! The rule `dominance`: a move needs no answer if the opponent has another that is at least as good. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {A : Arena} {F : Family} {e f : Nat} {c : Color}

/-- `e ≤ f` in the color `c`: whatever is safe together with `f` is safe together with `e`. -/
def Freer (F : Family) (c : Color) (e f : Nat) : Prop :=
  ∀ S : Bits, ¬e ∈ S → ¬f ∈ S → F.Safe c (S.insert f) → F.Safe c (S.insert e)

/-- A set that is safe after `f` is safe after `e`, with `f` in it in place of `e`. -/
private theorem exchange {d S T} (freer : if d = c then Freer F d e f else Freer F d f e)
    (swapped : ∀ x, x ∈ T ↔ (if x = e then f else if x = f then e else x) ∈ S) (safe : (F.after f c).Safe d S) :
    (F.after e c).Safe d T := by
  obtain ⟨out, safe⟩ := safe
  refine ⟨by grind, ?_⟩
  by_cases same : d = c <;> simp only [same, if_true, if_false] at * <;> by_cases mem : e ∈ S
  · exact F.mono safe (by grind)
  · exact F.mono (freer S mem out safe) (by grind)
  · exact F.mono (freer (S.erase e) (by grind) (by grind) (F.mono safe (by grind))) (by grind)
  · exact F.mono safe (by grind)

/-- An answer to `e` serves for `f` too, if each color has the comparison that the provers need. -/
theorem dominance_sound {R : Rules} {part : Part} {s : Node} (ne : e ≠ f) (freeE : e ∈ s.free) (freeF : f ∈ s.free)
    (alike : s.IsSafe e c ↔ s.IsSafe f c)
    (table : ∀ p d, R.MayUse p d → if part.hinders R p ↔ d = c then Freer s.family d e f else Freer s.family d f e)
    (answered : Answered R part s e c) : Answered R part s f c := by
  refine ⟨fun safe => ?_, fun no => answered.completes (mt alike.1 no)⟩
  have free (x) : (Renaming.swap e f).edge x ∈ s.free.erase e ↔ x ∈ s.free.erase f := by
    clear table; simp only [Renaming.swap]; grind
  have := s.card_play R freeE c; have := s.card_play R freeF c
  refine (answered.safe (alike.2 safe)).simulate (ρ := .swap e f) (K := s.free.erase f)
    ⟨rfl, .inr (by omega), fun _ _ => Iff.rfl,
    fun x h => ⟨h, (free x).2 h⟩, fun _ _ h out => absurd h out, fun x _ h out => absurd ((free x).1 h) out,
    by simp only [Node.play, free, implies_true], fun p d S may way _ => ?_, fun p d S may way _ => ?_⟩
  · exact exchange (by simpa [way] using table p d may) fun _ => Renaming.mem_swap
  · exact exchange (d := d) (by simpa [way] using table p d may) fun x => by
      rw [Renaming.mem_swap]; clear table free; grind

/-- The test for `e ≤ f`, given the edges that are safe for the color. -/
def isFreer (x : Colored A) (safe : Bits) (c : Color) (e f : Nat) : Bool :=
  let own := x.edges c
  !(f ∈ safe) || e ∈ safe &&
    let replaced (m : Bits) := f ∈ m || A.completes (own ∪ m.erase e) f c
    if A.isListed c then (A.through.get e c).all fun m => !(m ⊆ own ∪ safe) || replaced m
    else (A.completed (own ∪ safe) e c).all replaced

theorem isFreer_sound {x : Colored A} (ne : e ≠ f) (h : isFreer x (x.safe c) c e f) : Freer x.family c e f := by
  intro S _ _ safe
  have each : S.insert f ⊆ x.safe c := fun y mem => x.mem_safe.2 (x.family.mono safe (by grind))
  have free := x.safe_subset (c := c)
  have uncolored := (x.mem_free.1 (free f (each f (by simp)))).2 c
  obtain ⟨safeE, all⟩ : e ∈ x.safe c ∧ ∀ m, A.Has c m → e ∈ m → m ⊆ x.edges c ∪ x.safe c →
      f ∈ m ∨ A.completes (x.edges c ∪ m.erase e) f c := by
    by_cases listed : A.isListed c <;> simp [isFreer, each f, listed, A.mem_listed, A.mem_completed] at h
    · exact ⟨h.1, fun m has mem inside => by simpa [mem, inside] using h.2 m has⟩
    · exact ⟨h.1, fun m has mem inside => h.2 m has mem fun y h => Bits.mem_insert.2 (.inl (inside y h))⟩
  rw [x.family_eq] at safe ⊢
  clear h
  refine ⟨by clear all; grind, fun m copy inside meets => ?_⟩
  have usable : m ⊆ x.edges c ∪ x.safe c := by clear all; grind
  by_cases mem : e ∈ m
  · have completes := (all m (x.listed copy usable free) mem usable).resolve_left (by clear all; grind)
    obtain ⟨other, listed, _, _⟩ := Arena.completes_iff.1 completes
    clear all
    exact safe.2 other listed.1 (by grind) ⟨f, ‹_›, by simp⟩
  · clear all
    exact safe.2 m copy (by grind) (by grind)

def dominates (x : Colored K.arena) (safe : ByColor Bits) (mover : Player) (e f : Nat) : Bool :=
  let R := K.arena.rules
  if R.shared then R.colors.all fun c => isFreer x (safe c) c e f && isFreer x (safe c) c f e
  else e ∈ safe mover && f ∈ safe mover && R.colors.all fun c =>
    if K.part.hinders R c ↔ c = mover then isFreer x (safe c) c e f else isFreer x (safe c) c f e

theorem dominates_sound {x : Colored K.arena} {turn : Turn} (ne : e ≠ f) (freeE : e ∈ x.free) (freeF : f ∈ x.free)
    (h : dominates x (.of x.safe) turn.mover e f) (answers : K.Answers x turn e) : K.Answers x turn f := by
  intro c may
  by_cases shared : K.arena.rules.shared <;> simp [dominates, shared] at h
  · have both (d used) := (h d used).imp (isFreer_sound ne) (isFreer_sound ne.symm)
    have alone {e f} (h : Freer x.family c e f) (safe : x.family.Safe c (.single f)) : x.family.Safe c (.single e) :=
      x.family.mono (h ∅ (by simp) (by simp) (x.family.mono safe (by grind))) (by grind)
    refine dominance_sound ne freeE freeF ⟨alone (both c may.1).2, alone (both c may.1).1⟩
      (fun p d used => ?_) (answers c may)
    split
    · exact (both d used.1).1
    · exact (both d used.1).2
  · obtain rfl := may.2.resolve_left shared
    refine dominance_sound ne freeE freeF (iff_of_true (x.mem_safe.1 h.1.1) (x.mem_safe.1 h.1.2)) (fun p d used => ?_)
      (answers _ may)
    obtain rfl := used.2.resolve_left shared
    have := h.2 d used.1
    split <;> simp only [*, if_true, if_false] at this
    · exact isFreer_sound ne this
    · exact isFreer_sound ne.symm this

/-- Step 4. -/
def readDominance (proof : ReadProof σ K) (x : Colored K.arena) (turn : Turn)
    (room : K.HasRoom x) (live : ¬(x.node turn).Full K.arena.rules) : Read σ (Shown (K.Wins x turn)) := do
  let safe := ByColor.of x.safe
  K.arena.rules.colors.forM fun c => requireFew K.arena c (x.edges c ∪ safe c) (safe c)
  let mut out : { out : Bits // (∀ e, e ∈ x.free \ out → K.Answers x turn e) → ∀ e, e ∈ x.free → K.Answers x turn e } :=
    ⟨∅, by simp⟩
  for _ in [0:← readNumber] do
    let ⟨f, freeF⟩ ← readUncolored x
    let ⟨e, freeE⟩ ← readUncolored x
    let ⟨still⟩ ← require (e ≠ f ∧ ¬e ∈ out.val ∧ ¬f ∈ out.val) "an edge is left out for one that is not still in"
    let ⟨better⟩ ← require (dominates x safe turn.mover e f)
      "an edge is left out for one that is not shown to be as good"
    out := ⟨out.val.insert f, fun rest => out.2 fun y mem =>
      if h : y = f then h ▸ dominates_sound still.1 freeE freeF better (rest e (by simp [freeE, still]))
      else rest y (by simpa [h] using mem)⟩
  readEveryMove proof x turn room live out.1 out.2

end Ramsey.Checker
