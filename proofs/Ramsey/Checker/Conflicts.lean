import Ramsey.Sets.Bits

/-!
For the rule `counting`: bounds on the sets that the opponent can safely take. A *conflict* is what an alive copy still
lacks, so a safe set holds none. Soundness needs only that each conflict listed is one, not that all are listed.
-/
namespace Ramsey.Checker

structure Conflicts where
  /-- For each edge, those that it makes a conflict of two with. -/
  pairs : Array Bits
  larger : List Bits

namespace Conflicts
variable {k : Conflicts} {I J m edges plan : Bits} {e : Nat}

@[inline] def rivals (k : Conflicts) (e : Nat) : Bits := k.pairs.getD e ∅

/-- `I` holds no conflict. -/
def Allow (k : Conflicts) (I : Bits) : Prop := (∀ e, e ∈ I → ¬I.Meets (k.rivals e)) ∧ ∀ m ∈ k.larger, ¬m ⊆ I

theorem Allow.mono (h : k.Allow I) (sub : J ⊆ I) : k.Allow J :=
  ⟨fun e mem meets => h.1 e (sub e mem) (by clear h; grind), fun m mem inside => h.2 m mem (by clear h; grind)⟩

@[inline] def add (k : Conflicts) (m : Bits) : Conflicts :=
  let a := m.first
  let b := (m.erase a).first
  if m.erase a = .single b then
    let pairs := k.pairs.setIfInBounds a ((k.rivals a).insert b)
    ⟨pairs.setIfInBounds b ((pairs.getD b ∅).insert a), k.larger⟩
  else ⟨k.pairs, m :: k.larger⟩

theorem Allow.add (h : k.Allow I) (out : ¬m ⊆ I) : (k.add m).Allow I := by
  have set {pairs : Array Bits} {a b} (old : ∀ e, e ∈ I → ¬I.Meets (pairs.getD e ∅)) (apart : ¬(a ∈ I ∧ b ∈ I)) :
      ∀ e, e ∈ I → ¬I.Meets ((pairs.setIfInBounds a ((pairs.getD a ∅).insert b)).getD e ∅) := fun e mem => by
    have := old e mem
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at this ⊢
    clear old h out; grind
  unfold Conflicts.add; extract_lets a b; split
  next two =>
    have apart : ¬(a ∈ I ∧ b ∈ I) := fun both => out fun x mem => by
      by_cases eq : x = a
      · exact eq ▸ both.1
      · exact Bits.mem_single.1 (two ▸ Bits.mem_erase.2 ⟨mem, eq⟩) ▸ both.2
    exact ⟨set (set h.1 apart) (mt And.symm apart), h.2⟩
  next => exact ⟨h.1, List.forall_mem_cons.2 ⟨out, h.2⟩⟩

/-- The edges that stay open once the opponent takes `e`. -/
@[inline] def openAfter (k : Conflicts) (e : Nat) (edges : Bits) : Bits := edges.erase e \ k.rivals e

/-- Adds what each conflict lacks but for `taken`, if all of that is among `edges`. -/
def addAll (taken edges : Bits) (pairs : Array Bits) (larger : List Bits) : List Bits → Conflicts
  | [] => ⟨pairs, larger⟩
  | m :: rest =>
    if m \ taken ⊆ edges then
      let k := add ⟨pairs, larger⟩ (m \ taken)
      addAll taken edges k.pairs k.larger rest
    else addAll taken edges pairs larger rest

theorem Allow.addAll {taken pairs larger sets} (h : Allow ⟨pairs, larger⟩ I) (out : ∀ m ∈ sets, ¬m \ taken ⊆ I) :
    (addAll taken edges pairs larger sets).Allow I := by
  induction sets generalizing pairs larger with
  | nil => exact h
  | cons m rest ih =>
    rw [List.forall_mem_cons] at out
    unfold Conflicts.addAll; split
    · exact ih (h.add out.1) out.2
    · exact ih h out.2

/-- The conflicts among the open `edges` once the opponent takes `e`. -/
@[inline] def take (k : Conflicts) (e : Nat) (edges : Bits) : Conflicts := addAll (.single e) edges k.pairs [] k.larger

theorem Allow.take (h : k.Allow (I.insert e)) (new : ¬e ∈ I) (sub : I.insert e ⊆ edges) :
    I ⊆ k.openAfter e edges ∧ (k.take e (k.openAfter e edges)).Allow I :=
  ⟨by have := h.1 e (by simp); unfold openAfter; clear h; grind,
    .addAll ⟨(h.mono (by clear h; grind)).1, nofun⟩ fun m mem inside => h.2 m mem (by clear h; grind)⟩

/-- Takes 1 from `most` for each of some disjoint conflicts among the `unmatched` edges. -/
def discount (most : Nat) (unmatched : Bits) : List Bits → Nat
  | [] => most
  | m :: rest => if m ⊆ unmatched then discount (most - 1) (unmatched \ m) rest else discount most unmatched rest

/-- Counts the edges, but an edge and a rival as one. -/
def matching (k : Conflicts) (edges : Bits) (most : Nat) (unmatched : Bits) : Nat :=
  if _ : edges = ∅ then discount most unmatched k.larger else
    let e := edges.first
    let rest := edges.erase e
    let rivals := k.rivals e ∩ rest
    if rivals = ∅ then matching k rest (most + 1) (unmatched.insert e)
    else matching k (rest.erase rivals.first) (most + 1) unmatched
termination_by edges.card
decreasing_by all_goals exact Bits.card_lt (by grind) (Bits.first_mem ‹_›) (by simp)

/-- An upper bound on the size of a safe set of `edges`. -/
@[inline] def mostSafe (k : Conflicts) (edges : Bits) : Nat := k.matching edges 0 ∅

private theorem le_discount {sets most unmatched base} (out : ∀ m ∈ sets, ¬m ⊆ I)
    (h : base + (unmatched \ I).card ≤ most) : base ≤ discount most unmatched sets := by
  fun_induction discount most unmatched sets with
  | case1 => omega
  | case2 most unmatched m rest inside ih =>
    rw [List.forall_mem_cons] at out
    obtain ⟨x, mem, missing⟩ : ∃ x, x ∈ m ∧ ¬x ∈ I := by simpa [Bits.subset_iff] using out.1
    have := Bits.card_lt (s := (unmatched \ m) \ I) (t := unmatched \ I) (e := x) (by grind) (by grind) (by grind)
    exact ih out.2 (by omega)
  | case3 _ _ _ _ _ ih => exact ih (List.forall_mem_cons.1 out).2 h

/-- A safe set has at most one of an edge and its rival. -/
private theorem Allow.one_of {r rest} (h : k.Allow I) (rival : r ∈ k.rivals e)
    (sub : edges ⊆ (rest.insert e).insert r) :
    (I ∩ edges).card ≤ (I ∩ rest : Bits).card + 1 := by
  have := h.1 e
  clear h
  by_cases mem : e ∈ I
  · exact Bits.card_le_succ e (by grind)
  · exact Bits.card_le_succ r (by grind)

private theorem le_matching {most unmatched} (allow : k.Allow I) (base) (h : base + (unmatched \ I).card ≤ most) :
    base + (I ∩ edges).card ≤ k.matching edges most unmatched := by
  fun_induction matching k edges most unmatched generalizing base with
  | case1 => rw [Bits.card_eq_zero.2 (by simp)]; exact le_discount allow.2 h
  | case2 edges most unmatched _ e rest _ _ ih =>
    by_cases mem : e ∈ I
    · have := Bits.card_le_succ (s := I ∩ edges) (t := I ∩ rest) e (by clear ih allow; grind)
      have := Bits.card_le (s := unmatched.insert e \ I) (t := unmatched \ I) (by clear ih allow; grind)
      have := ih (base + 1) (by omega); omega
    · have := Bits.card_le (s := I ∩ edges) (t := I ∩ rest) (by clear ih allow; grind)
      have := Bits.card_le_succ (s := unmatched.insert e \ I) (t := unmatched \ I) e (by clear ih allow; grind)
      have := ih base (by omega); omega
  | case3 edges most unmatched _ e rest rivals some ih =>
    have := allow.one_of (edges := edges) (rest := rest.erase rivals.first) (Bits.mem_inter.1 (Bits.first_mem some)).1
      (by clear ih allow; grind)
    have := ih (base + 1) (by omega); omega

theorem Allow.le_mostSafe (allow : k.Allow I) (sub : I ⊆ edges) : I.card ≤ k.mostSafe edges := by
  have := le_matching (edges := edges) (most := 0) (unmatched := ∅) allow 0 (by simp [Bits.card_eq_zero])
  rwa [show I ∩ edges = I by ext; grind, Nat.zero_add] at this

/-- Removes each of the `untied` edges that has at most one rival, along with the rival, and counts how often. -/
def peel (k : Conflicts) (untied edges : Bits) (count : Nat) : Bits × Nat :=
  if _ : untied = ∅ then (edges, count) else
    let e := untied.first
    let rivals := k.rivals e ∩ edges
    if rivals = ∅ then peel k (untied.erase e) (edges.erase e) (count + 1)
    else if rivals = .single rivals.first then peel k (untied.erase e \ rivals) (edges.erase e \ rivals) (count + 1)
    else peel k (untied.erase e) edges count
termination_by untied.card
decreasing_by all_goals exact Bits.card_lt (by grind) (Bits.first_mem ‹_›) (by simp)

private theorem le_peel {untied count} (allow : k.Allow I) :
    (I ∩ edges).card + count ≤ (I ∩ (k.peel untied edges count).1).card + (k.peel untied edges count).2 := by
  fun_induction peel k untied edges count with
  | case1 => exact Nat.le_refl _
  | case2 untied edges _ _ e _ _ ih =>
    have := Bits.card_le_succ (s := I ∩ edges) (t := I ∩ edges.erase e) e (by clear ih allow; grind); omega
  | case3 untied edges _ _ e rivals some one ih =>
    have := allow.one_of (edges := edges) (rest := edges.erase e \ rivals) (Bits.mem_inter.1 (Bits.first_mem some)).1
      fun x _ => by have := Bits.ext_iff.1 one x; clear ih allow one; grind
    omega
  | case4 _ _ _ _ _ _ _ _ ih => exact ih

/-- The edge with the most rivals, and if possible one that is `tied`: in a larger conflict. Any choice is sound. -/
def busiest (k : Conflicts) (edges tied : Bits) : Nat :=
  (edges.fold (a := 0) fun best e =>
    max best ((2 * (k.rivals e ∩ edges).quickCount + if e ∈ tied then 1 else 0).toUInt64 <<< 16 |||
      e.toUInt64).toNat) % 65536

/-- False only if no safe set of `edges` counts for `needed` or more. A set may have at most `steals` edges of the
plan, and those count twice. -/
def mayUseUp (plan : Bits) (k : Conflicts) (edges : Bits) (steals needed : Nat) : (depth : Nat) → Bool
  | 0 => true
  | depth + 1 =>
    let steals := if steals = 0 then 0 else min steals (k.mostSafe (edges ∩ plan))
    let edges := if steals = 0 then edges \ plan else edges
    if needed = 0 then true
    else if k.mostSafe (edges \ plan) + 2 * steals < needed then false
    else if steals ≠ 0 ∧ (k.mostSafe edges + steals < needed ∨ edges = ∅) then false
    else
      let tied := Bits.unionWithin edges ∅ k.larger
      let peeled := k.peel (if steals = 0 then edges \ tied else ∅) edges 0
      if steals = 0 ∧ peeled.2 ≠ 0 then mayUseUp plan k peeled.1 0 (needed - peeled.2) depth
      else
        let e := k.busiest edges tied
        let stolen := if e ∈ plan then 1 else 0
        let rest := k.openAfter e edges
        mayUseUp plan (k.take e rest) rest (steals - stolen) (needed - 1 - stolen) depth ||
          mayUseUp plan k (edges.erase e) steals needed depth

theorem Allow.mayUseUp {steals needed depth} (allow : k.Allow I) (sub : I ⊆ edges) (few : (I ∩ plan).card ≤ steals)
    (enough : needed ≤ I.card + (I ∩ plan).card) : mayUseUp plan k edges steals needed depth := by
  induction depth generalizing k I edges steals needed with
  | zero => rfl
  | succ depth ih =>
  unfold Conflicts.mayUseUp
  extract_lets most edges' tied peeled e stolen rest
  replace few : (I ∩ plan).card ≤ most := by
    have := (allow.mono (J := I ∩ plan) (by grind)).le_mostSafe (edges := edges ∩ plan) (by clear ih allow; grind)
    simp only [most]; split <;> omega
  replace sub : I ⊆ edges' := fun x mem => by
    simp only [edges']; split
    · exact Bits.mem_sdiff.2 ⟨sub x mem, fun h => Bits.card_eq_zero.1 (by omega) x (Bits.mem_inter.2 ⟨mem, h⟩)⟩
    · exact sub x mem
  have outside := (allow.mono (J := I \ plan) (by grind)).le_mostSafe (edges := edges' \ plan)
    (by clear ih allow; grind)
  have all := allow.le_mostSafe sub
  have parts := Bits.card_split I plan
  have none (h : edges' = ∅) : I.card = 0 := by simpa [h] using Bits.card_le sub
  split; rfl
  rw [if_neg (by omega), if_neg fun h => h.2.elim (by omega) fun h => by have := none h; omega]
  split
  next h =>
    have := le_peel (untied := if most = 0 then edges' \ tied else ∅) (edges := edges') (count := 0) allow
    rw [show I ∩ edges' = I by ext x; have := sub x; simpa] at this
    have fewer := Bits.card_le (s := I ∩ peeled.1 ∩ plan) (t := I ∩ plan) fun x => by simp +contextual
    exact ih (allow.mono (J := I ∩ peeled.1) fun x => by simp +contextual) (fun x => by simp) (by omega) (by
      simp only [peeled] at *; omega)
  next =>
    clear_value e edges'
    rw [Bits.subset_iff] at sub
    by_cases mem : e ∈ I
    · have same : (I.erase e).insert e = I := by ext x; by_cases x = e <;> simp [*]
      have ⟨sub', allow'⟩ :=
        Allow.take (I := I.erase e) (edges := edges') (same.symm ▸ allow) (by simp) (same.symm ▸ sub)
      have := Bits.card_erase mem
      have : (I.erase e ∩ plan).card + stolen = (I ∩ plan).card := by
        by_cases h : e ∈ plan <;> simp only [stolen, h, if_true, if_false]
        · rw [← Bits.card_erase (Bits.mem_inter.2 ⟨mem, h⟩)]; congr 2; ext; simp [and_right_comm]
        · rw [Nat.add_zero]; congr 1; ext x; by_cases x = e <;> simp [*]
      exact Bool.or_eq_true_iff.2 (.inl (ih allow' sub' (by omega) (by omega)))
    · exact Bool.or_eq_true_iff.2
        (.inr (ih allow (fun x h => Bits.mem_erase.2 ⟨sub x h, fun eq => mem (eq ▸ h)⟩) few enough))

end Conflicts
end Ramsey.Checker
