import Ramsey.Sets.Simulation

/-! The Sprague-Grundy theorem, for two players who share their colors and may make only safe moves. -/
namespace Ramsey

open Classical in
/-- The least number that is not in `P`. -/
private noncomputable def mex (P : Nat → Prop) : Nat := if h : ∃ g, ¬P g ∧ ∀ k < g, P k then h.choose else 0

private theorem mex_spec {P : Nat → Prop} {bound} (out : ¬P bound) : ¬P (mex P) ∧ ∀ k < mex P, P k := by
  have h : ∃ g, ¬P g ∧ ∀ k < g, P k := by
    induction bound using Nat.strongRecOn with | _ g ih
    by_cases all : ∀ k < g, P k
    · exact ⟨g, out, all⟩
    · obtain ⟨k, lt, out⟩ : ∃ k, k < g ∧ ¬P k := by simpa using all
      exact ih k lt out
  simpa [mex, h] using h.choose_spec

/-- The nimber of the game in which a move safely colors an edge of `X`. -/
noncomputable def nim (F : Family) (X : Bits) : Nat :=
  mex fun g => ∃ e c, ∃ _ : e ∈ X, F.Safe c (.single e) ∧ nim (F.after e c) (X.erase e) = g
termination_by X.card
decreasing_by exact Bits.card_erase_lt ‹_›

/-- Some move leads to the nimber `g`. -/
def Reaches (F : Family) (X : Bits) (g : Nat) : Prop :=
  ∃ e c, e ∈ X ∧ F.Safe c (.single e) ∧ nim (F.after e c) (X.erase e) = g

variable {F G : Family} {X Y : Bits} {g e : Nat} {c : Color}

private theorem nim_spec (F X) : nim F X ≤ X.card ∧ ¬Reaches F X (nim F X) ∧ ∀ k < nim F X, Reaches F X k := by
  induction size : X.card using Nat.strongRecOn generalizing F X with | _ n ih
  subst size
  have out : ¬Reaches F X X.card := fun ⟨e, c, mem, _, eq⟩ => by
    have lt := Bits.card_erase_lt mem
    have := (ih _ lt (F.after e c) _ rfl).1; omega
  have eq : nim F X = mex (Reaches F X) := by rw [nim]; congr; funext; simp only [Reaches, exists_prop]
  rw [eq]
  exact ⟨Nat.le_of_not_lt fun lt => out ((mex_spec out).2 _ lt), mex_spec out⟩

theorem nim_ne (mem : e ∈ X) (safe : F.Safe c (.single e)) : nim (F.after e c) (X.erase e) ≠ nim F X :=
  fun eq => (nim_spec F X).2.1 ⟨e, c, mem, safe, eq⟩

theorem reaches_of_lt (lt : g < nim F X) : Reaches F X g := (nim_spec F X).2.2 g lt

theorem nim_eq (missed : ¬Reaches F X g) (below : ∀ k < g, Reaches F X k) : nim F X = g := by
  have := (nim_spec F X).2; have := below (nim F X); grind

theorem nim_empty : nim F ∅ = 0 := nim_eq (by simp [Reaches]) nofun

theorem nim_single (safe : F.Safe c (.single e)) : nim F (.single e) = 1 := by
  have gone : (Bits.single e).erase e = ∅ := by ext; simp
  exact nim_eq (by simp [Reaches, gone, nim_empty]) fun k _ => ⟨e, c, by simp, safe, by rw [gone, nim_empty]; omega⟩

/-- Games with the same safe sets, up to a renaming, have the same nimber. -/
theorem nim_rename (ρ : Renaming)
    (same : ∀ c S, S ⊆ X ∧ F.Safe c S ↔ ρ.image S ⊆ Y ∧ G.Safe (ρ.color c) (ρ.image S)) : nim F X = nim G Y := by
  induction size : X.card using Nat.strongRecOn generalizing F G X Y with | _ n ih
  have moves (e c) : e ∈ X ∧ F.Safe c (.single e) ↔ ρ.edge e ∈ Y ∧ G.Safe (ρ.color c) (.single (ρ.edge e)) := by
    simpa [Bits.subset_iff] using same c (.single e)
  have next (e c) (mem : e ∈ X) (mem' : ρ.edge e ∈ Y) :
      nim (F.after e c) (X.erase e) = nim (G.after (ρ.edge e) (ρ.color c)) (Y.erase (ρ.edge e)) := by
    refine ih _ (size ▸ Bits.card_erase_lt mem) (fun d S => ?_) rfl
    have old := same d (if d = c then S.insert e else S)
    have hit := ρ.edge_mem_image (S := S) (x := e)
    have here : S ⊆ X.erase e ↔ ¬e ∈ S ∧ (if d = c then S.insert e else S) ⊆ X := by clear ih same moves old; grind
    have there : ρ.image S ⊆ Y.erase (ρ.edge e) ↔ ¬e ∈ S ∧ ρ.image (if d = c then S.insert e else S) ⊆ Y := by
      rw [apply_ite ρ.image, ρ.image_insert]; clear ih same moves old here; grind
    rw [ρ.after_iff, here, there]
    exact ⟨fun h => have := old.1 ⟨h.1.2, h.2.2⟩; ⟨⟨h.1.1, this.1⟩, h.1.1, this.2⟩,
      fun h => have := old.2 ⟨h.1.2, h.2.2⟩; ⟨⟨h.1.1, this.1⟩, h.1.1, this.2⟩⟩
  refine nim_eq (fun ⟨e, c, mem, safe, eq⟩ => ?_) fun k lt => ?_
  · have h := (moves e c).1 ⟨mem, safe⟩
    exact nim_ne h.1 h.2 (next e c mem h.1 ▸ eq)
  · obtain ⟨e, c, mem, safe, eq⟩ := reaches_of_lt lt
    rw [← ρ.edge_back e] at mem safe eq
    rw [← ρ.color_back c] at safe eq
    have h := (moves _ _).2 ⟨mem, safe⟩
    exact ⟨_, _, h.1, h.2, next _ _ h.1 mem ▸ eq⟩

theorem nim_congr (same : ∀ c S, S ⊆ X ∧ F.Safe c S ↔ S ⊆ Y ∧ G.Safe c S) : nim F X = nim G Y :=
  nim_rename .identity fun c S => by rw [Renaming.identity_image]; exact same c S

/-- No move in one of `X` and `Y` changes the other. -/
structure Independent (F : Family) (X Y : Bits) : Prop where
  apart : ¬X.Meets Y
  safe : ∀ c S T, S ⊆ X → T ⊆ Y → F.Safe c S → F.Safe c T → F.Safe c (S ∪ T)

private theorem union_comm : X ∪ Y = Y ∪ X := by ext; grind

private theorem Independent.symm (h : Independent F X Y) : Independent F Y X :=
  ⟨by have := h.apart; grind, fun c S T s t safeS safeT => union_comm ▸ h.safe c T S t s safeT safeS⟩

private theorem Independent.after (h : Independent F X Y) (mem : e ∈ X) : Independent (F.after e c) (X.erase e) Y :=
  ⟨by have := h.apart; grind, fun d S T s t safeS safeT => ⟨by have := safeS.1; have := safeT.1; grind,
    F.mono (h.safe d _ T (by grind) t safeS.2 (Family.of_after safeT)) (by grind)⟩⟩

private theorem Independent.nim_after (h : Independent F X Y) (mem : e ∈ X) (safe : F.Safe c (.single e)) :
    nim (F.after e c) Y = nim F Y := by
  refine nim_congr fun d S => and_congr_right fun sub => ⟨Family.of_after, fun safeS => ⟨by have := h.apart; grind, ?_⟩⟩
  split
  · subst d; exact F.mono (h.safe c _ S (by grind) sub safe safeS) (by grind)
  · exact safeS

private theorem lt_xor {k a b : Nat} (lt : k < a ^^^ b) : k ^^^ b < a ∨ k ^^^ a < b := by
  have ne : k ^^^ (a ^^^ b) ≠ 0 := fun h => Nat.ne_of_lt lt <| Nat.eq_of_testBit_eq fun i => by
    simpa [-Nat.testBit_xor, Nat.testBit_xor k] using congrArg (·.testBit i) h
  have top := Nat.testBit_log2 ne
  have above (j) (h : (k ^^^ (a ^^^ b)).log2 < j) := Nat.testBit_lt_two_pow ((Nat.log2_lt ne).1 h)
  generalize (k ^^^ (a ^^^ b)).log2 = i at top above
  simp only [Nat.testBit_xor] at top above
  have below {m n : Nat} (hm : m.testBit i = false) (hn : n.testBit i) (same : ∀ j, i < j → m.testBit j = n.testBit j) :
      m < n := by
    have high : m / 2 ^ i / 2 = n / 2 ^ i / 2 := Nat.eq_of_testBit_eq fun j => by
      simpa [Nat.testBit_div_two, Nat.testBit_div_two_pow] using same (j + 1 + i) (by omega)
    simp only [Nat.testBit_eq_decide_div_mod_eq, decide_eq_false_iff_not, decide_eq_true_eq] at hm hn
    exact Nat.lt_of_div_lt_div (c := 2 ^ i) (by omega)
  have := @below (a ^^^ b) k; have := @below (k ^^^ b) a; have := @below (k ^^^ a) b
  simp only [Nat.testBit_xor] at *
  clear below; grind

theorem nim_union (h : Independent F X Y) : nim F (X ∪ Y) = nim F X ^^^ nim F Y := by
  induction size : (X ∪ Y).card using Nat.strongRecOn generalizing F X Y with | _ n ih
  have step {X Y} (h : Independent F X Y) (size : (X ∪ Y).card = n) {e c} (mem : e ∈ X) (safe : F.Safe c (.single e)) :
      nim (F.after e c) ((X ∪ Y).erase e) = nim (F.after e c) (X.erase e) ^^^ nim F Y := by
    have lt := Bits.card_erase_lt (s := X ∪ Y) (e := e) (by simp [mem])
    rw [show (X ∪ Y).erase e = X.erase e ∪ Y by ext; have := h.apart; clear ih; grind] at lt ⊢
    rw [ih _ (size ▸ lt) (h.after mem) rfl, h.nim_after mem safe]
  have left := @step X Y h size
  have right := @step Y X h.symm (union_comm ▸ size)
  rw [union_comm] at right
  have cancel (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]
  refine nim_eq (fun ⟨e, c, mem, safe, eq⟩ => ?_) fun k lt => ?_
  · rcases Bits.mem_union.1 mem with mem | mem
    · exact nim_ne mem safe (by simpa [left mem safe, cancel] using congrArg (· ^^^ nim F Y) eq)
    · rw [Nat.xor_comm] at eq
      exact nim_ne mem safe (by simpa [right mem safe, cancel] using congrArg (· ^^^ nim F X) eq)
  · rcases lt_xor lt with lt | lt <;> obtain ⟨e, c, mem, safe, eq⟩ := reaches_of_lt lt
    · exact ⟨e, c, by simp [mem], safe, by rw [left mem safe, eq, cancel]⟩
    · exact ⟨e, c, by simp [mem], safe, by rw [right mem safe, eq, cancel]⟩

/-- The board cannot fill. -/
def Node.Blocked (R : Rules) (s : Node) : Prop := R.ending = .draw → ∃ e, e ∈ s.free ∧ ∀ c, ¬s.IsSafe e c

/-- Where the board cannot fill, the mover loses just if the nimber is 0. -/
theorem Wins.of_nim {R : Rules} {part : Part} {P O : Player} {s : Node} (players : Alternate R part P O)
    (endless : part.reserve = 0) (shared : ∀ c e, s.IsSafe e c → R.MayUse P c) (blocked : s.Blocked R)
    (value : s.turn = ⟨if nim s.family s.free = 0 then O else P, 0⟩) : Wins R part s := by
  induction size : s.free.card using Nat.strongRecOn generalizing s with | _ n ih
  have next {e c} (free : e ∈ s.free) (safe : s.IsSafe e c) := ih _ (size ▸ Bits.card_erase_lt free) (s := s.play R e c)
    (fun d x safe => shared d x (Family.of_after safe))
    fun draw => have ⟨x, mem, dead⟩ := blocked draw
      ⟨x, Bits.mem_erase.2 ⟨mem, fun eq => dead c (eq ▸ safe)⟩, fun d safe => dead d (Family.of_after safe)⟩
  split at value
  next zero =>
    refine players.everyMove (.inl endless) value (fun full => have ⟨x, mem, _⟩ := blocked full.1; full.2 x mem)
      fun e c free _ safe => next free safe ?_ rfl
    simp [Node.play, value, players.afterOpponent, zero ▸ nim_ne free safe]
  next positive =>
    obtain ⟨e, c, free, safe, zero⟩ := reaches_of_lt (Nat.pos_of_ne_zero positive)
    refine .color (.inl endless) (value ▸ players.prover) free (value ▸ shared c e safe) safe
      (next free safe ?_ rfl)
    simp [Node.play, value, players.afterProver, zero]

end Ramsey
