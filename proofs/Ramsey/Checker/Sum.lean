import Ramsey.Checker.Sketch
import Ramsey.Sets.Nim
import Ramsey.Sets.Wide

/-!
For the rule `nimbers`: a position, or some of its components, with its alive copies. Games with shared colors are
settled on boards past K11, so the sets are `Wide`.
-/
namespace Ramsey.Checker
variable {A : Arena} {X Y : Bits} {e : Nat} {c : Color}

structure Sum (A : Arena) where
  (safe colored : ByColor Wide)
  copies : ByColor (List Wide)
  mem_copies : ∀ {c m}, .of m ∈ copies c ↔ A.Copy c m ∧ m ⊆ colored.bits c ∪ safe.bits c ∧ m.Meets (safe.bits c)
  apart : ∀ c, ¬(safe.bits c).Meets (colored.bits c)
  exact : ∀ {c e}, e ∈ safe.bits c → (Family.of A.Copy safe.bits colored.bits).Safe c (.single e)

namespace Sum
variable (s : Sum A)

def family : Family := .of A.Copy s.safe.bits s.colored.bits

@[inline] def live : Wide := s.safe.joined

noncomputable def nimber : Nat := nim s.family s.live.bits

theorem safe_iff : s.family.Safe c (.single e) ↔ e ∈ s.safe.bits c := ⟨fun h => h.1 e (by simp), s.exact⟩

theorem subset_live {S} (safe : s.family.Safe c S) : S ⊆ s.live.bits :=
  fun x mem => ByColor.mem_joined.2 ⟨c, safe.1 x mem⟩

/-- Edges that are safe for no color do not change the nimber. -/
theorem nim_eq (all : s.live.bits ⊆ X) : nim s.family X = s.nimber :=
  nim_congr fun _ _ => and_congr_left fun safe =>
    iff_of_true (fun x mem => all x (s.subset_live safe x mem)) (s.subset_live safe)

def of (x : Colored A) : Sum A :=
  let safe := ByColor.of x.safe
  { safe := .of fun c => .of (safe c), colored := .of fun c => .of (x.edges c)
    copies := .of fun c => (aliveCopies x c (safe c)).map .of
    mem_copies {c m} := by
      have listed (l : List Bits) : Wide.of m ∈ l.map .of ↔ m ∈ l :=
        ⟨fun h => let ⟨k, mem, eq⟩ := List.mem_map.1 h; (by simpa using congrArg Wide.bits eq : k = m) ▸ mem,
          List.mem_map_of_mem⟩
      simp only [ByColor.bits_of, Wide.bits_of, ByColor.get_of, listed]
      clear listed
      simp only [safe, ByColor.get_of, aliveCopies, A.mem_within]
      exact and_congr_left fun h => ⟨(·.1), fun copy => x.listed copy h.1 x.safe_subset⟩
    apart := fun c ⟨e, h⟩ => (x.mem_free.1 (x.safe_subset (c := c) e (by simpa [safe] using h.1))).2 c
      (by simpa using h.2)
    exact := by simp only [safe, ByColor.bits_of, Wide.bits_of, ByColor.get_of, ← x.family_eq, x.mem_safe]; exact id }

theorem of_family (x : Colored A) : (of x).family = x.family := by simp [family, of, x.family_eq]

def within (usable : Wide) (kept : List Wide) : List Wide → List Wide
  | [] => kept
  | m :: rest => within usable (if m.isIn usable then m :: kept else kept) rest

theorem mem_within {usable kept copies m} :
    m ∈ within usable kept copies ↔ m ∈ kept ∨ m ∈ copies ∧ m.isIn usable := by
  fun_induction within usable kept copies with
  | case1 => simp
  | case2 kept first rest ih => rw [ih]; clear ih; grind

/-- The sum with fewer safe edges, some of which may now be colored. -/
@[inline] def narrow (safe colored : ByColor Wide) (fewer : ∀ c, safe.bits c ⊆ s.safe.bits c)
    (painted : ∀ c, colored.bits c ⊆ s.colored.bits c ∪ (s.safe.bits c \ safe.bits c))
    (incomplete : ∀ c m, .of m ∈ s.copies c → ¬m ⊆ colored.bits c)
    (exact : ∀ {c e}, e ∈ safe.bits c → (Family.of A.Copy safe.bits colored.bits).Safe c (.single e)) : Sum A where
  safe := safe
  colored := colored
  copies := .of fun c => if (s.copies c).isEmpty then [] else within (colored c ∪ safe c) [] (s.copies c)
  mem_copies {c m} := by
    have fewer := fewer c; have painted := painted c; have incomplete := incomplete c m
    have skip (usable) (l : List Wide) : (if l.isEmpty then [] else within usable [] l) = within usable [] l := by
      cases l <;> rfl
    simp only [ByColor.get_of, skip, mem_within, List.not_mem_nil, false_or, Wide.isIn_iff, Wide.bits_of,
      Wide.bits_union, ByColor.bits_get]
    clear skip
    refine ⟨fun h => ⟨(s.mem_copies.1 h.1).1, h.2, ?_⟩, fun h => ⟨s.mem_copies.2 ⟨h.1, ?_, ?_⟩, h.2.1⟩⟩
    · obtain ⟨x, mem, out⟩ : ∃ x, x ∈ m ∧ ¬x ∈ colored.bits c := by simpa [Bits.subset_iff] using incomplete h.1
      exact ⟨x, mem, (Bits.mem_union.1 (h.2 x mem)).resolve_left out⟩
    · intro x mem; have := h.2.1 x mem; have := fewer x; have := painted x; clear h incomplete fewer painted; grind
    · exact h.2.2.imp fun x h => ⟨h.1, fewer x h.2⟩
  apart c := fun ⟨x, safe, colored⟩ => (Bits.mem_union.1 (painted c x colored)).elim
    (fun h => s.apart c ⟨x, fewer c x safe, h⟩) fun h => (Bits.mem_sdiff.1 h).2 safe
  exact := exact

theorem incomplete {m} (mem : .of m ∈ s.copies c) (safe : e ∈ s.safe.bits c) :
    ¬m ⊆ (s.colored.bits c).insert e := fun inside => by
  obtain ⟨copy, _, meets⟩ := s.mem_copies.1 mem
  exact (Family.of_single.1 (s.exact safe)).2 m copy (by have := s.apart c; grind) inside

theorem uncolored {m} (mem : .of m ∈ s.copies c) : ¬m ⊆ s.colored.bits c := by
  have := (s.mem_copies.1 mem).2.2; have := s.apart c; grind

/-- The game on the edges `X` only. The colored edges all stay. -/
def restrict (X : Wide) : Sum A :=
  s.narrow (.of fun c => (s.safe c).keep X) s.colored (by simp +contextual [Bits.subset_iff])
    (by simp +contextual [Bits.subset_iff])
    (fun _ _ => s.uncolored) fun {c e} mem => Family.of_single.2
      ⟨mem, (Family.of_single.1 (s.exact (by simp at mem; exact mem.1))).2⟩

theorem restrict_nimber {X : Wide} : nim s.family X.bits = (s.restrict X).nimber := by
  rw [← (s.restrict X).nim_eq (X := X.bits) (by simp +contextual [live, restrict, narrow, Bits.subset_iff])]
  refine nim_congr fun c S => and_congr_right fun sub => and_congr_left fun _ => ?_
  simp only [restrict, narrow, ByColor.bits_of, Wide.bits_keep, ByColor.bits_get]; grind

/-- The edges that alone would complete a copy through `e`, once the color has the edges `colored`. -/
def completing (e colored found : Wide) : List Wide → Wide
  | [] => found
  | m :: rest =>
    if m.meets e && (m \ colored).isSingle then completing e colored (found ∪ m \ colored) rest
    else completing e colored found rest

theorem mem_completing {e colored found copies x} : x ∈ (completing e colored found copies).bits ↔
    x ∈ found.bits ∨ ∃ m, .of m ∈ copies ∧ m.Meets e.bits ∧ m \ colored.bits = .single x := by
  rw [← Wide.exists_mem (P := fun m => m.Meets e.bits ∧ m \ colored.bits = .single x)]
  simp only [← Wide.meets_iff, ← Wide.bits_sdiff, ← Wide.isSingle_iff]
  fun_induction completing e colored found copies with
  | case1 => simp
  | case2 found m rest h ih =>
    rw [Bool.and_eq_true] at h
    simp only [ih, List.mem_cons, exists_eq_or_imp, Wide.bits_union, Bits.mem_union, h, true_and, or_assoc]
  | case3 found m rest h ih =>
    rw [Bool.and_eq_true] at h
    simp only [ih, List.mem_cons, exists_eq_or_imp, ← and_assoc (a := m.meets e), h, false_and, false_or]

@[inline] private def coloredAfter (e : Nat) (c : Color) : ByColor Wide :=
  .of fun d => if d = c then s.colored d ∪ .single e else s.colored d

private theorem bits_coloredAfter :
    (s.coloredAfter e c).bits = fun d => if d = c then (s.colored.bits d).insert e else s.colored.bits d := by
  simp [coloredAfter, apply_ite Wide.bits, Bits.insert]

private def safeAfter (e : Nat) (c : Color) : ByColor Wide :=
  let taken := Wide.single e
  let lost := completing taken (s.colored c ∪ taken) taken (s.copies c)
  .of fun d => (s.safe d).drop (if d = c then lost else taken)

private theorem mem_safeAfter {d x} (safe : e ∈ s.safe.bits c) :
    x ∈ (s.safeAfter e c).bits d ↔ (s.family.after e c).Safe d (.single x) := by
  have apart := s.apart c
  by_cases same : d = c
  case neg => simp [safeAfter, Family.after, same, safe_iff, and_comm, @eq_comm _ e]
  subst same
  rw [family, Family.after_of (s.exact safe), Family.of_single]
  simp only [safeAfter, ByColor.bits_of, if_true, Wide.bits_drop, Wide.bits_union, Wide.bits_single, ByColor.bits_get,
    Bits.mem_sdiff, mem_completing, Bits.mem_single, not_or, Bits.mem_erase]
  rw [← and_assoc]
  refine and_congr_right fun ⟨safeX, ne⟩ =>
    ⟨fun h m copy mem inside => h ⟨m, s.mem_copies.2 ⟨copy, ?_, x, mem, safeX⟩, ?_, ?_⟩,
    fun h ⟨m, listed, _, lacks⟩ => ?_⟩
  · clear h; grind
  · have := (Family.of_single.1 (s.exact safeX)).2 m copy mem; clear h; grind
  · ext; clear h; grind
  · have lacks := Bits.ext_iff.1 lacks
    exact h m (s.mem_copies.1 listed).1 (by have := lacks x; clear h lacks; grind)
      fun y _ => by have := lacks y; clear h lacks; grind

private theorem after_eq (safe : e ∈ s.safe.bits c) :
    .of A.Copy (s.safeAfter e c).bits (s.coloredAfter e c).bits = s.family.after e c := by
  have same := Family.after_of (s.exact safe)
  rw [family, same, bits_coloredAfter]
  exact Family.drop_unsafe (fun d x mem => (same ▸ (s.mem_safeAfter safe).1 mem).1 x (by simp))
    fun d x h => (s.mem_safeAfter safe).2 (family.eq_1 s ▸ same ▸ h)

/-- The sum after a safe move. -/
def after (e : Nat) (c : Color) (safe : e ∈ s.safe.bits c) : Sum A :=
  s.narrow (s.safeAfter e c) (s.coloredAfter e c) (by simp +contextual [safeAfter, Bits.subset_iff])
    (fun d => by
      have gone : ¬e ∈ (s.safeAfter e c).bits c := fun h => ((s.mem_safeAfter safe).1 h).1 (by simp)
      simp only [bits_coloredAfter]; grind)
    (fun d m mem => by
      simp only [bits_coloredAfter]; split
      · subst d; exact s.incomplete mem safe
      · exact s.uncolored mem)
    fun mem => s.after_eq safe ▸ (s.mem_safeAfter safe).1 mem

theorem after_nimber (safe : e ∈ s.safe.bits c) :
    nim (s.family.after e c) (s.live.bits.erase e) = (s.after e c safe).nimber := by
  rw [← (s.after e c safe).nim_eq (X := s.live.bits.erase e)]
  · exact congrArg (nim · _) (s.after_eq safe).symm
  · intro x mem
    obtain ⟨d, mem⟩ := ByColor.mem_joined.1 mem
    have h := (s.mem_safeAfter safe).1 mem
    exact Bits.mem_erase.2 ⟨s.subset_live (Family.of_after h) x (by simp), fun eq => h.1 (by simp [eq])⟩

/-- No alive copy has edges in both. -/
def Separates (X Y : Bits) : Prop := ∀ c m, .of m ∈ s.copies c → ¬(m.Meets X ∧ m.Meets Y)

def separates (X Y : Wide) : Bool := ∀ c, (s.copies c).all fun m => !(m.meets X && m.meets Y)

theorem separates_sound {X Y} (h : s.separates X Y) : s.Separates X.bits Y.bits := fun c m mem both => by
  have := List.all_eq_true.1 (of_decide_eq_true h c) _ mem
  rw [Wide.meets_iff.2 (by simpa using both.1), Wide.meets_iff.2 (by simpa using both.2)] at this
  contradiction

theorem nim_split (sub : X ⊆ Y) (separates : s.Separates X (Y \ X)) :
    nim s.family Y = nim s.family X ^^^ nim s.family (Y \ X) := by
  rw [← nim_union, show X ∪ Y \ X = Y by ext; clear separates; grind]
  refine ⟨by clear separates; grind, fun c S T inX inY safeS safeT => ?_⟩
  have s1 := safeS.1; have t1 := safeT.1
  refine ⟨by clear separates; grind, fun m copy inside meets => ?_⟩
  have := separates c m (s.mem_copies.2 ⟨copy, by clear separates; grind, by clear separates; grind⟩)
  clear separates s1 t1
  by_cases h : m.Meets X
  · exact safeS.2 m copy (by grind) (by grind)
  · exact safeT.2 m copy (by grind) (by grind)

/-- The edges of the alive copies. -/
@[inline] def linked : ByColor Wide := .of fun c => .addAll ∅ (s.copies c)

theorem separates_loose (loose : ¬X.Meets s.linked.joined.bits) : s.Separates X Y :=
  fun c m mem ⟨⟨x, h⟩, _⟩ => loose ⟨x, h.2, ByColor.mem_joined.2 ⟨c, by simpa [linked] using ⟨m, mem, h.1⟩⟩⟩

/-- An edge that is in no alive copy is a game of one move. -/
theorem nim_loose (loose : X ⊆ s.live.bits \ s.linked.joined.bits) : nim s.family X = X.card % 2 := by
  induction size : X.card generalizing X with
  | zero => rw [Bits.eq_empty.2 (Bits.card_eq_zero.1 size), nim_empty]
  | succ n ih =>
    obtain ⟨e, mem⟩ := Bits.exists_mem (s := X) (by omega)
    obtain ⟨live, out⟩ := Bits.mem_sdiff.1 (loose e mem)
    obtain ⟨c, safe⟩ := ByColor.mem_joined.1 live
    rw [s.nim_split (X := .single e) (by simpa [Bits.subset_iff])
      (s.separates_loose (by simpa [Bits.Meets, -ByColor.mem_joined])),
      nim_single (s.safe_iff.2 safe), ih (fun x h => loose x (Bits.mem_sdiff.1 h).1)
        (by have := Bits.card_erase mem; rw [Bits.erase] at this; omega)]
    rcases Nat.mod_two_eq_zero_or_one n with h | h <;> simp [Nat.add_mod n, h]

/-- The colored edges that are in an alive copy. -/
def alive : ByColor Wide := .of fun c => (s.colored c).keep (.addAll ∅ (s.copies c))

def sketch : Sketch := ⟨.of s.safe.bits, .of s.alive.bits⟩

theorem sketch_family : s.sketch.family A = s.family := by
  simp only [Sketch.family, sketch, alive, ByColor.get_of, ByColor.bits_of, Wide.bits_keep, ByColor.bits_get]
  refine Family.drop_colored (by simp +contextual [Bits.subset_iff]) fun c m copy inside meets x mem => ?_
  rw [Bits.mem_inter] at mem ⊢
  exact ⟨mem.2, Wide.mem_addAll.2 (.inr ⟨m, s.mem_copies.2 ⟨copy, inside, meets⟩, mem.1⟩)⟩

end Sum
end Ramsey.Checker
