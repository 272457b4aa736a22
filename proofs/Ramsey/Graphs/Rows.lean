import Ramsey.Graphs.Pairs
import Ramsey.Sets.Sizes

/-! A set of pairs as the neighbors of each vertex, and what can be reached along them. -/
namespace Ramsey
variable {n u v a b e : Nat} {edges : Bits}

opaque endsTable : Table ends := .of _ 325

opaque pairCounts : Table pairCount := .of _ 27

/-- `pair`, from a table. -/
@[inline] def pairOf (u v : Nat) : Nat := if u < v then pairCounts.get v + u else pairCounts.get u + v

@[simp] theorem pairOf_eq : pairOf = pair := by funext u v; simp [pairOf, pair]

/-- The ends of an edge of a graph. -/
theorem Graph.ends_lt {G : Graph} (mem : e ∈ G.image id) :
    (ends e).1 ≠ (ends e).2 ∧ (ends e).1 < G.order ∧ (ends e).2 < G.order ∧ pair (ends e).1 (ends e).2 = e :=
  have ⟨lt, eq⟩ := ends_spec e
  have adj := (Graph.pair_mem (Nat.ne_of_lt lt)).1 (eq.symm ▸ mem)
  ⟨adj.ne, adj.1, adj.2.1, eq⟩

private def addEdge (rows : Array Bits) (e : Nat) : Array Bits :=
  let (u, v) := endsTable.get e
  (rows.modify u (·.insert v)).modify v (·.insert u)

/-- The neighbors of each of `n` vertices. -/
structure Rows (n : Nat) (edges : Bits) where
  rows : Array Bits
  same : ∀ {u v}, u < n → (v ∈ rows.getD u ∅ ↔ u ≠ v ∧ pair u v ∈ edges)

def Rows.of (n : Nat) (edges : Bits) : Rows n edges where
  rows := edges.fold addEdge (.replicate n ∅)
  same {u v} lt := by
    refine (Bits.fold_induction (fun rest (rows : Array Bits) => rest ⊆ edges ∧ rows.size = n ∧
      (v ∈ rows.getD u ∅ ↔ u ≠ v ∧ pair u v ∈ edges \ rest)) ⟨fun _ => id, by simp [lt]⟩
      fun rest rows e mem ⟨sub, size, ih⟩ => ⟨by grind, by simpa [addEdge], ?_⟩).2.2.trans (by simp)
    have ⟨less, eq⟩ := ends_spec e
    have same := pair_inj (a := u) (b := v) (Nat.ne_of_lt less)
    have := sub e mem
    rw [eq] at same
    simp [addEdge, size, lt, Array.getElem_modify] at ih ⊢
    clear sub eq; grind

@[inline] def Rows.get (rows : Rows n edges) (v : Nat) : Bits := rows.rows.getD v ∅

theorem Rows.mem (rows : Rows n edges) (lt : u < n) : v ∈ rows.get u ↔ u ≠ v ∧ pair u v ∈ edges := rows.same lt

/-- Those of `unseen` to which no steps within `unseen` lead from `todo`. -/
@[specialize] def unreached (step : Nat → Bits) (todo unseen : Bits) : Bits :=
  if _ : todo = ∅ then unseen else
    let v := todo.first
    let new := step v
    unreached step (todo.erase v ∪ unseen ∩ new) (unseen \ new)
termination_by todo.card + unseen.card
decreasing_by
  have := Bits.card_erase (Bits.first_mem ‹_›)
  have := Bits.card_split unseen (step todo.first)
  have le (s t : Bits) : (s ∪ t).card ≤ s.card + t.card := by
    rw [Bits.card_split (s ∪ t) s]; exact Nat.add_le_add (Bits.card_le (by grind)) (Bits.card_le (by grind))
  have := le (todo.erase todo.first) (unseen ∩ step todo.first)
  omega

variable {step : Nat → Bits} {todo unseen : Bits}

theorem unreached_subset : unreached step todo unseen ⊆ unseen := by
  fun_induction unreached step todo unseen <;> grind

/-- No step leads from what is reached to what is not. -/
theorem unreached_closed (reached : u ∈ todo ∨ u ∈ unseen ∧ ¬u ∈ unreached step todo unseen) (next : v ∈ step u) :
    ¬v ∈ unreached step todo unseen := by
  fun_induction unreached step todo unseen with
  | case1 => grind
  | case2 todo unseen _ w new ih =>
    by_cases same : u = w
    · exact fun mem => (Bits.mem_sdiff.1 (unreached_subset v mem)).2 (by subst same; exact next)
    · exact ih (by clear ih; generalize unreached _ _ _ = out at *; grind)

/-- Nothing outside a closed set is reached. -/
theorem unreached_least {closed : Bits} (start : todo ⊆ closed)
    (stays : ∀ u v, u ∈ closed → v ∈ step u → v ∈ unseen → v ∈ closed) :
    unseen \ closed ⊆ unreached step todo unseen := by
  fun_induction unreached step todo unseen with
  | case1 => grind
  | case2 todo unseen h w new ih =>
    have : ∀ v, v ∈ new → v ∈ unseen → v ∈ closed := fun v => stays w v (start w (Bits.first_mem h))
    exact fun x mem => ih (by clear ih stays; grind) (fun u v a b c => stays u v a b (Bits.mem_sdiff.1 c).1) x
      (by clear ih stays; grind)

end Ramsey
