import Ramsey.Families.Paths

/-! A perfect matching is found by giving the lowest vertex each of its partners in turn. -/
namespace Ramsey
variable {n k a b e : Nat} {V W m m' edges : Bits} {f : Nat → Nat} {G : Graph}

/-- Edges that cover each of the vertices once. -/
inductive Matching : (vertices edges : Bits) → Prop
  | empty : Matching ∅ ∅
  | add {V m : Bits} {a b : Nat} : Matching V m → ¬a ∈ V → ¬b ∈ V → a ≠ b →
    Matching ((V.insert a).insert b) (m.insert (pair a b))

namespace Matching

theorem cast (h : Matching V m) (vertices : ∀ x, x ∈ V ↔ x ∈ W) (same : ∀ x, x ∈ m ↔ x ∈ m') : Matching W m' :=
  Bits.ext vertices ▸ Bits.ext same ▸ h

theorem partner (h : Matching V m) (mem : a ∈ V) : ∃ b, a ≠ b ∧ pair a b ∈ m := by
  induction h with
  | empty => simp at mem
  | @add V m u v _ _ _ uv ih =>
    simp only [Bits.mem_insert] at mem ⊢
    rcases mem with (mem | rfl) | rfl
    · exact (ih mem).imp fun _ h => ⟨h.1, .inl h.2⟩
    · exact ⟨v, uv, .inr rfl⟩
    · exact ⟨u, uv.symm, .inr (pair_comm ..)⟩

theorem remove (h : Matching V m) (ab : a ≠ b) (mem : pair a b ∈ m) :
    a ∈ V ∧ b ∈ V ∧ ∃ m', Matching ((V.erase a).erase b) m' ∧ m = m'.insert (pair a b) := by
  induction h with
  | empty => simp at mem
  | @add V m u v h _ _ uv ih =>
    rcases Bits.mem_insert.1 mem with mem | eq
    · obtain ⟨_, _, m', rest, rfl⟩ := ih mem
      clear ih
      exact ⟨by grind, by grind, _, (rest.add (a := u) (b := v) (by grind) (by grind) uv).cast (by grind) fun _ => .rfl,
        by ext; grind⟩
    · have := (pair_inj uv ab).1 eq
      clear ih
      exact ⟨by grind, by grind, m, h.cast (by grind) fun _ => .rfl, by rw [eq]⟩

/-- A set that no edge leaves has an even number of the vertices. -/
theorem even (h : Matching V m) (closed : ∀ a b, a ∈ V → b ∈ V → a ≠ b → pair a b ∈ m → a ∈ W → b ∈ W) :
    (V ∩ W).card % 2 = 0 := by
  induction h with
  | empty => simp [show ∅ ∩ W = ∅ by ext; simp]
  | @add V m a b _ _ _ ab ih =>
    replace ih := ih fun u v hu hv uv mem => closed u v (by simp [hu]) (by simp [hv]) uv (by simp [mem])
    have both : a ∈ W ↔ b ∈ W :=
      ⟨closed a b (by simp) (by simp) ab (by simp), closed b a (by simp) (by simp) ab.symm (by simp [pair_comm a])⟩
    clear closed
    by_cases a ∈ W
    · rw [show (V.insert a).insert b ∩ W = ((V ∩ W).insert a).insert b by ext; grind, Bits.card_insert (by grind),
        Bits.card_insert (by grind)]
      omega
    · rwa [show (V.insert a).insert b ∩ W = V ∩ W by ext; grind]

end Matching

private theorem mem_image_matching {x} :
    x ∈ (Graph.matching k).image f ↔ ∃ i < k, x = pair (f (2 * i)) (f (2 * i + 1)) := by
  simp only [Graph.mem_image, Graph.Adj, Graph.matching, List.mem_map, List.mem_range, Prod.mk.injEq]
  refine ⟨?_, fun ⟨i, lt, eq⟩ => ⟨_, _, ⟨by omega, by omega, by omega, .inl ⟨i, lt, rfl, rfl⟩⟩, eq⟩⟩
  rintro ⟨_, _, ⟨_, _, _, ⟨i, lt, rfl, rfl⟩ | ⟨i, lt, rfl, rfl⟩⟩, eq⟩
  · exact ⟨i, lt, eq⟩
  · exact ⟨i, lt, eq.trans (pair_comm ..)⟩

private theorem matching_of (injective : ∀ a b, a < 2 * k → b < 2 * k → f a = f b → a = b) :
    Matching ((Bits.range (2 * k)).map f) ((Graph.matching k).image f) := by
  induction k with
  | zero => exact Matching.empty.cast (by simp) (by simp [mem_image_matching])
  | succ k ih =>
    have new (a) (late : 2 * k ≤ a) (lt : a < 2 * (k + 1)) : ¬f a ∈ (Bits.range (2 * k)).map f := by
      simp only [Bits.mem_map, Bits.mem_range]
      exact fun ⟨b, _, eq⟩ => by have := injective a b lt (by omega) eq; omega
    refine ((ih fun a b _ _ => injective a b (by omega) (by omega)).add (new (2 * k) (by omega) (by omega))
      (new (2 * k + 1) (by omega) (by omega)) (mt (injective _ _ (by omega) (by omega)) (by omega))).cast ?_ ?_
    · simp only [Bits.mem_insert, Bits.mem_map, Bits.mem_range, show 2 * (k + 1) = 2 * k + 1 + 1 from rfl,
        Nat.exists_lt_succ_right, implies_true]
    · simp only [Bits.mem_insert, mem_image_matching, Nat.exists_lt_succ_right, implies_true]

private theorem Matching.injection (h : Matching V m) (inside : V ⊆ .range G.order) :
    ∃ k f, Injection (.matching k) G f ∧ V.card = 2 * k ∧ (∀ i < 2 * k, f i ∈ V) ∧ m = (Graph.matching k).image f := by
  induction h with
  | empty => exact ⟨0, id, nofun, by simp, nofun, by ext; simp [mem_image_matching]⟩
  | @add V m a b _ ha hb ab ih =>
    obtain ⟨k, f, injection, size, mem, rfl⟩ := ih fun x h => inside x (by simp [h])
    have ⟨la, lb⟩ : a < G.order ∧ b < G.order := ⟨by simpa using inside a, by simpa using inside b⟩
    clear ih inside
    refine ⟨k + 1, _, (injection.extend (l' := []) la (by grind)).extend lb (by grind),
      ?_, by grind, Bits.ext fun x => ?_⟩
    · rw [Bits.card_insert (by grind), Bits.card_insert ha]; omega
    simp only [Bits.mem_insert, mem_image_matching, Nat.exists_lt_succ_right]
    refine or_congr (exists_congr fun i => and_congr_right fun lt => ?_) (by simp)
    repeat rw [if_neg (by omega)]

private theorem copy_iff : Shape.perfectMatching.Copy G m ↔ Matching (.range G.order) m := by
  constructor
  · rintro ⟨_, ⟨even, rfl⟩, f, injection, rfl⟩
    have all := Bits.eq_of_card_le injection.within
      (by rw [injection.card, Bits.card_range, Graph.matching]; simp only; omega)
    exact all ▸ matching_of fun a b ha hb => (injection a ha).2 b hb
  · intro h
    obtain ⟨k, f, injection, size, _, same⟩ := h.injection (G := G) fun _ => id
    rw [Bits.card_range] at size
    exact ⟨.matching k, ⟨by omega, congrArg _ (by omega)⟩, f, injection, same⟩

def matchings (most : Nat) (rows : Rows n edges) : (depth : Nat) → (rest : Bits) → List Bits
  | 0, _ => []
  | depth + 1, rest =>
    if rest = ∅ then [∅] else
    let a := rest.first
    -- What cannot be reached from `a` must be matched within itself.
    if rest.count % 2 = 0 ∧ (unreached rows.get (.single a) (rest \ .single a)).count % 2 = 0 then
      gather most (rows.get a ∩ rest) fun b =>
        (matchings most rows depth ((rest.erase a).erase b)).map (·.insert (pairOf a b))
    else []

private theorem matchings_finds {most depth rest} {rows : Rows n edges} (inside : rest ⊆ .range n)
    (deep : rest.card < depth) : Finds most (matchings most rows depth rest) fun m => Matching rest m ∧ m ⊆ edges := by
  induction depth generalizing rest with
  | zero => omega
  | succ depth ih =>
  unfold matchings; split
  · refine .exact fun m => ⟨fun mem => by
      simpa [List.mem_singleton.1 mem, ‹rest = ∅›, Bits.subset_iff] using Matching.empty, ?_⟩
    rintro ⟨h, _⟩
    cases h with
    | empty => simp
    | @add _ _ _ b => exact absurd (Bits.mem_insert.2 (.inr rfl)) (Bits.eq_empty.1 ‹_› b)
  have mem := Bits.first_mem ‹_›
  generalize rest.first = a at mem
  have adjacent {a b} (mem : a ∈ rest) := rows.mem (u := a) (v := b) (by simpa using inside a mem)
  refine .guard (fun _ => (Finds.gather fun b _ => (ih (rest := (rest.erase a).erase b)
    (fun x h => inside x (by simp only [Bits.mem_erase] at h; exact h.1.1)) ?_).map _).congr fun m =>
      ?_) fun m ⟨h, on⟩ => ?_
  · have := Bits.card_erase mem
    have := Bits.card_le (s := (rest.erase a).erase b) (t := rest.erase a) fun _ h => (Bits.mem_erase.1 h).1
    omega
  · simp only [Bits.mem_inter, adjacent mem, pairOf_eq]
    clear ih adjacent inside
    refine ⟨fun ⟨b, step, k, ⟨h, _⟩, eq⟩ => eq ▸
      ⟨(h.add (a := a) (b := b) (by simp) (by simp) step.1.1).cast (by grind)
        fun _ => .rfl, by grind⟩, fun ⟨h, on⟩ => ?_⟩
    obtain ⟨b, ab, edge⟩ := h.partner mem
    obtain ⟨_, hb, k, others, rfl⟩ := h.remove ab edge
    exact ⟨b, ⟨⟨ab, on _ edge⟩, hb⟩, k, ⟨others, by grind⟩, rfl⟩
  · have part {W} (sub : W ⊆ rest) : rest ∩ W = W :=
      Bits.ext fun x => Bits.mem_inter.trans (and_iff_right_of_imp (sub x))
    rw [Bits.count_eq, Bits.count_eq, ← part (W := unreached ..) fun x h => (Bits.mem_sdiff.1 (unreached_subset x h)).1]
    refine ⟨part (fun _ => id) ▸ h.even fun _ _ _ h _ _ _ => h, h.even fun u v _ hv uv edge out => ?_⟩
    exact Classical.not_not.1 fun reached => unreached_closed (u := v) (by by_cases v = a <;> simp [*])
      ((adjacent hv).2 ⟨uv.symm, on _ (pair_comm u v ▸ edge)⟩) out

def findPerfectMatchings (n most : Nat) (edges : Bits) (e : Nat) : List Bits :=
  let (u, v) := endsTable.get e
  (matchings most (.of n (edges.insert e)) (n + 1) (((Bits.range n).erase u).erase v)).map (·.insert e)

def Finder.perfectMatching (G : Graph) : Finder (G.image id) :=
  .of (Shape.perfectMatching.Copy G) (findPerfectMatchings G.order) fun {_ edges e} on => by
    obtain ⟨uv, hu, hv, eq⟩ := Graph.ends_lt (on e (by simp))
    simp only [findPerfectMatchings, Table.get_eq]
    generalize (ends e).1 = u, (ends e).2 = v at *
    subst eq
    clear on
    have inside : ((Bits.range G.order).erase u).erase v ⊆ .range G.order := by grind
    refine ((matchings_finds inside (Nat.lt_succ_of_le
      (Nat.le_trans (Bits.card_le inside) (Nat.le_of_eq (Bits.card_range _))))).map _).congr
      fun m => ?_
    rw [Through, copy_iff]
    refine ⟨fun ⟨k, ⟨h, _⟩, eq⟩ => eq ▸
      ⟨(h.add (a := u) (b := v) (by simp) (by simp) uv).cast (by grind) fun _ => .rfl, by grind⟩,
        fun ⟨h, mem, on⟩ => ?_⟩
    obtain ⟨_, _, k, others, rfl⟩ := h.remove uv mem
    exact ⟨k, ⟨others, by grind⟩, rfl⟩

end Ramsey
