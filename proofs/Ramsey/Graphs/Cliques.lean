import Ramsey.Graphs.Rows

/-! The cliques of a set of pairs, the search for them, and a bound on Ramsey numbers. -/
namespace Ramsey
variable {n j k v : Nat} {edges edges' among among' V red blue : Bits}

/-- `V` is a clique of `k` of the vertices `among`. -/
structure Clique (edges among : Bits) (k : Nat) (V : Bits) : Prop where
  within : V ⊆ among
  size : V.card = k
  joined : ∀ u v, u ∈ V → v ∈ V → u ≠ v → pair u v ∈ edges

def HasClique (edges among : Bits) (k : Nat) : Prop := ∃ V, Clique edges among k V

theorem HasClique.mono (h : HasClique edges among k) (more : edges ⊆ edges') (wider : among ⊆ among') (le : j ≤ k) :
    HasClique edges' among' j := by
  obtain ⟨V, within, rfl, joined⟩ := h
  obtain ⟨W, sub, size⟩ := Bits.exists_subset le
  exact ⟨W, fun v h => wider v (within v (sub v h)), size,
    fun u v hu hv uv => more _ (joined u v (sub u hu) (sub v hv) uv)⟩

theorem HasClique.le (h : HasClique edges among k) : k ≤ among.card := h.elim fun _ h => h.size ▸ Bits.card_le h.within

theorem Clique.empty : Clique edges among 0 V ↔ V = ∅ :=
  ⟨fun h => Bits.eq_empty.2 (Bits.card_eq_zero.1 h.size), fun eq => eq ▸ ⟨by grind, by simp, by simp⟩⟩

theorem Clique.insert (h : Clique edges among k V) (mem : v ∈ among')
    (neighbors : ∀ u, u ∈ among → u ∈ among' ∧ v ≠ u ∧ pair v u ∈ edges) :
    Clique edges among' (k + 1) (V.insert v) := by
  obtain ⟨within, size, joined⟩ := h
  refine ⟨by clear joined; grind,
    by rw [Bits.card_insert fun h => (neighbors v (within v h)).2.1 rfl, size], fun a b => ?_⟩
  have := pair_comm a b; have := joined a b; have := mt (within a); have := mt (within b)
  have := neighbors a; have := neighbors b
  clear joined neighbors; grind

theorem Clique.erase (h : Clique edges among (k + 1) V) (mem : v ∈ V)
    (neighbors : ∀ u, u ∈ among → v ≠ u → pair v u ∈ edges → u ∈ among') : Clique edges among' k (V.erase v) :=
  ⟨fun u hu => have ⟨hu, ne⟩ := Bits.mem_erase.1 hu; neighbors u (h.within u hu) ne.symm (h.joined v u mem hu ne.symm),
    by have := Bits.card_erase mem; have := h.size; omega,
    fun a b ha hb => h.joined a b (Bits.mem_erase.1 ha).1 (Bits.mem_erase.1 hb).1⟩

private theorem first_mem (large : ¬among.count ≤ k) : among.first ∈ among :=
  Bits.first_mem fun eq => large (by simp [eq])

private theorem fewer (large : ¬among.count ≤ k) (s : Bits) : (among.erase among.first ∩ s).card < among.card :=
  Nat.lt_of_le_of_lt (Bits.card_le fun _ h => (Bits.mem_inter.1 h).1) (Bits.card_erase_lt (first_mem large))

/-- The vertices of each clique, once. -/
def cliques (rows : Rows n edges) (k : Nat) (among : Bits) : List Bits :=
  if k = 0 then [∅] else if _ : among.count ≤ k - 1 then [] else
    let v := among.first
    (cliques rows (k - 1) (among.erase v ∩ rows.get v)).map (·.insert v) ++ cliques rows k (among.erase v)
termination_by among.card
decreasing_by exact fewer ‹_› _; exact Bits.card_erase_lt (first_mem ‹_›)

def hasClique (rows : Rows n edges) (k : Nat) (among : Bits) : Bool :=
  if k = 0 then true else if _ : among.count ≤ k - 1 then false else
    let v := among.first
    hasClique rows (k - 1) (among.erase v ∩ rows.get v) || hasClique rows k (among.erase v)
termination_by among.card
decreasing_by exact fewer ‹_› _; exact Bits.card_erase_lt (first_mem ‹_›)

theorem mem_cliques {rows : Rows n edges} (inside : among ⊆ .range n) :
    V ∈ cliques rows k among ↔ Clique edges among k V := by
  fun_induction cliques rows k among generalizing V with
  | case1 => simp [Clique.empty]
  | case2 k among _ few =>
    exact iff_of_false nofun fun h => by have := HasClique.le ⟨V, h⟩; rw [Bits.count_eq] at few; omega
  | case3 k among _ large v holding =>
    rename_i without
    obtain ⟨k, rfl⟩ : ∃ j, k = j + 1 := ⟨k - 1, by omega⟩
    have mem : v ∈ among := first_mem large
    have adjacent {u} := rows.mem (u := v) (v := u) (by simpa using inside v mem)
    simp only [List.mem_append, List.mem_map, holding fun x h => inside x (Bits.mem_erase.1 (Bits.mem_inter.1 h).1).1,
      without fun x h => inside x (Bits.mem_erase.1 h).1]
    clear holding without inside
    refine ⟨?_, fun h => ?_⟩
    · rintro (⟨W, h, rfl⟩ | h)
      · exact h.insert mem (by grind)
      · exact ⟨fun x hx => (Bits.mem_erase.1 (h.within x hx)).1, h.size, h.joined⟩
    by_cases holds : v ∈ V
    · exact .inl ⟨_, h.erase holds (by grind), by ext; grind⟩
    · exact .inr ⟨by have := h.within; grind, h.size, h.joined⟩

theorem hasClique_iff {rows : Rows n edges} (inside : among ⊆ .range n) :
    hasClique rows k among ↔ HasClique edges among k := by
  have same : hasClique rows k among ↔ cliques rows k among ≠ [] := by
    clear inside
    fun_induction hasClique rows k among <;> rw [cliques]
    · simp
    · simp [-Bits.count_eq, *]
    next positive large v holding without =>
      rw [if_neg positive, dif_neg large, Bool.or_eq_true, holding, without]; simp [v, Decidable.imp_iff_not_or]
  simp only [same, HasClique, ← mem_cliques (rows := rows) inside, ne_eq,
    List.eq_nil_iff_forall_not_mem, Classical.not_forall_not]

private def climb (rows : Rows n edges) (all : Bits) (k : Nat) : (left : Nat) → Nat
  | 0 => k
  | left + 1 => if hasClique rows (k + 1) all then climb rows all (k + 1) left else k

/-- The most vertices of a clique. -/
def cliqueNumber (n : Nat) (edges : Bits) : Nat := climb (.of n edges) (.range n) 0 n

theorem le_cliqueNumber : j ≤ cliqueNumber n edges ↔ HasClique edges (.range n) j := by
  suffices ∀ left k, k + left = n → HasClique edges (.range n) k →
      (j ≤ climb (.of n edges) (.range n) k left ↔
        HasClique edges (.range n) j) from this n 0 (by omega) ⟨_, Clique.empty.2 rfl⟩
  have lower {j k} (h : HasClique edges (.range n) k) (le : j ≤ k) := h.mono (fun _ => id) (fun _ => id) le
  intro left
  induction left with
  | zero => exact fun k eq h => ⟨lower h,
    fun h => by have := h.le; rw [Bits.card_range] at this; simp only [climb]; omega⟩
  | succ left ih =>
    intro k eq h
    rw [climb]; split <;> rename_i more <;> rw [hasClique_iff fun _ => id] at more
    · exact ih _ (by omega) more
    · exact ⟨lower h, fun h => Nat.le_of_not_lt fun lt => more (lower h lt)⟩

theorem cliqueNumber_mono (more : edges ⊆ edges') : cliqueNumber n edges ≤ cliqueNumber n edges' :=
  le_cliqueNumber.2 ((le_cliqueNumber.1 (Nat.le_refl _)).mono more (fun _ => id) (Nat.le_refl _))

/-! ### Ramsey's theorem -/

/-- The degrees of a graph have an even sum. -/
private theorem handshake {adj : Nat → Nat → Bool} (symm : ∀ u v, adj u v = adj v u) (loopless : ∀ v, adj v v = false)
    (l : List Nat) : (l.map fun v => l.countP (adj v)).sum % 2 = 0 := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    have add (m : List Nat) : (m.map fun v => (a :: l).countP (adj v)).sum =
        (m.map fun v => l.countP (adj v)).sum + m.countP (adj a) := by
      induction m with
      | nil => rfl
      | cons b m ih => rw [List.map_cons, List.sum_cons, ih]; simp only [List.map_cons, List.sum_cons,
        List.countP_cons, symm b a]; omega
    rw [add]; simp [loopless]; omega

private def neighbors (edges V : Bits) (v : Nat) : Bits := V.filter fun u => v ≠ u ∧ pair v u ∈ edges

private theorem even_of_odd (odd : ∀ v, v ∈ V → (neighbors edges V v).card % 2 = 1) : V.card % 2 = 0 := by
  obtain ⟨l, distinct, same⟩ := V.exists_list
  have parity (f : Nat → Nat) (m : List Nat) (odd : ∀ v ∈ m, f v % 2 = 1) : (m.map f).sum % 2 = m.length % 2 := by
    induction m with
    | nil => rfl
    | cons a m ih => have ⟨_, rest⟩ := List.forall_mem_cons.1 odd; have := ih rest; simp; omega
  rw [Bits.card_eq_length distinct same, ← parity _ l fun v mem => ?_]
  · exact handshake (adj := fun v u => v ≠ u ∧ pair v u ∈ edges) (fun u v => by simp [pair_comm u, eq_comm]) (by simp) l
  · rw [List.countP_eq_length_filter, ← odd v ((same v).2 mem), Bits.card_eq_length (distinct.filter _)]
    simp [neighbors, same]

/-- At least the Ramsey number, by the recurrence of Erdős and Szekeres and the parity argument of Greenwood and
Gleason. -/
def ramseyBound : Nat → Nat → Nat
  | j + 2, k + 2 =>
    let (a, b) := (ramseyBound (j + 1) (k + 2), ramseyBound (j + 2) (k + 1))
    if a % 2 = 0 ∧ b % 2 = 0 then a + b - 1 else a + b
  | _, _ => 1

private theorem ramseyBound_pos (j k) : 0 < ramseyBound j k := by fun_induction ramseyBound j k <;> grind

theorem ramsey (joined : ∀ u v, u ∈ V → v ∈ V → u ≠ v → pair u v ∈ red ∪ blue) (large : ramseyBound j k ≤ V.card) :
    HasClique red V j ∨ HasClique blue V k := by
  induction size : j + k using Nat.strongRecOn generalizing j k V with | _ _ ih
  obtain ⟨w, mem⟩ := Bits.exists_mem (Nat.lt_of_lt_of_le (ramseyBound_pos j k) large)
  have lone (edges) {i} (le : i ≤ 1) : HasClique edges V i :=
    HasClique.mono ⟨.single w, by grind, Bits.card_single, by simp +contextual⟩ (fun _ => id) (fun _ => id) le
  match j, k with
  | 0, _ | 1, _ => exact .inl (lone _ (by omega))
  | _ + 2, 0 | _ + 2, 1 => exact .inr (lone _ (by omega))
  | j + 2, k + 2 =>
  have sub {edges v} : neighbors edges V v ⊆ V := fun _ h => (Bits.mem_filter.1 h).1
  have grow {edges v i} (mem : v ∈ V) (h : HasClique edges (neighbors edges V v) i) : HasClique edges V (i + 1) :=
    h.elim fun _ h => ⟨_, h.insert mem (by simp [neighbors])⟩
  have widen {edges edges' v i} (h : HasClique edges (neighbors edges' V v) i) :=
    h.mono (fun _ => id) sub (Nat.le_refl _)
  have around {edges v j' k'} (lt : j' + k' < j + 2 + (k + 2)) (large) := ih _ (size ▸ lt) (V := neighbors edges V v)
    (fun a b ha hb => joined a b (sub a ha) (sub b hb)) large rfl
  refine Classical.not_not.1 fun none => ?_
  have few (v) (mem : v ∈ V) : (neighbors red V v).card < ramseyBound (j + 1) (k + 2) ∧
      (neighbors blue V v).card < ramseyBound (j + 2) (k + 1) ∧
      V.card ≤ (neighbors red V v).card + (neighbors blue V v).card + 1 := by
    refine ⟨Nat.lt_of_not_le fun h => none ((around (by omega) h).imp (grow mem) widen),
      Nat.lt_of_not_le fun h => none ((around (by omega) h).imp widen (grow mem)), ?_⟩
    have all := joined v
    clear ih around widen grow lone joined none sub
    have := Bits.card_split V (neighbors red V v)
    have := Bits.card_le (s := V ∩ neighbors red V v) (t := neighbors red V v) fun _ h => (Bits.mem_inter.1 h).2
    have := Bits.card_le_succ (s := V \ neighbors red V v) (t := neighbors blue V v) v (by simp only [neighbors]; grind)
    omega
  simp only [ramseyBound] at large
  have := few w mem
  split at large
  · have := even_of_odd (V := V) (edges := red) fun v mem => by have := few v mem; omega
    omega
  · omega

end Ramsey
