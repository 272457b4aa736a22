import Ramsey.Online.Cycles
import Ramsey.Online.Search

/-! Three questions about a graph and a target: whether it holds a copy, holds none, or is part of one. -/
namespace Ramsey.Online
variable {E S : List Edge} {H : Graph} {T : List Member} {g : Nat → Nat} {l : List Nat} {n j : Nat}

/-! ### A spanning forest. Nothing is proved of it: it only suggests what to check. -/

/-- Each vertex's path to the root of its tree. A path comes after that of its parent. -/
abbrev Forest := List (List Nat)

private def grow (E : List Edge) (paths : Forest) (waiting : List Nat) : Nat → Forest
  | 0 => paths
  | count + 1 =>
    let longer := paths.findSome? fun path => (waiting.find? (Has E (path.headD 0) ·)).map (· :: path)
    let path := longer.getD (waiting.take 1)
    grow E (paths ++ [path]) (waiting.erase (path.headD 0)) count

def forest (E : List Edge) : Forest := grow E [] (vertices E) (vertices E).length

def Forest.path (paths : Forest) (v : Nat) : List Nat := (paths.find? (·.head? == some v)).getD []

/-- The vertices of the cycle that an edge closes. -/
def Forest.closing (paths : Forest) (e : Edge) : List Nat :=
  let (up, down) := (paths.path e.1, paths.path e.2)
  up.take ((up.takeWhile (¬· ∈ down)).length + 1) ++ (down.takeWhile (¬· ∈ up)).reverse

/-! ### Holding a copy -/

/-- The list has the images of the vertices of `H`, in a copy within `E`. -/
abbrev Traces (H : Graph) (l : List Nat) (E : List Edge) : Prop :=
  l.length = H.order ∧ l.Nodup ∧ ∀ e ∈ H.edges, Has E (l.getD e.1 0) (l.getD e.2 0)

private theorem Traces.copy (h : Traces H l E) : (∀ a < H.order, ∀ b < H.order, l.getD a 0 = l.getD b 0 → a = b) ∧
    ∀ a b, H.Adj a b → Has E (l.getD a 0) (l.getD b 0) := by
  refine ⟨fun a ha b hb eq => ?_, fun a b adj => adj.2.2.2.elim (h.2.2 _) (h.2.2 _ · |>.symm)⟩
  rw [← h.1] at ha hb
  exact (List.getElem?_inj ha h.2.1).1 (by simpa [ha, hb] using eq)

private theorem embedding_of_copy {R : Nat → Nat → Prop} (h : (∀ a < H.order, ∀ b < H.order, g a = g b → a = b) ∧
    ∀ a b, H.Adj a b → R (g a) (g b)) : Embedding H.Adj R g :=
  ⟨h.2 _ _, fun a b => h.1 _ a.1 _ b.1⟩

def findCycle (odd : Bool) (E : List Edge) : Option (List Nat) :=
  (E.map (forest E).closing).find? fun l => 3 ≤ l.length ∧ (odd → l.length % 2 = 1) ∧ Traces (cycle l.length) l E

private theorem findCycle_sound {odd} (found : findCycle odd E = some l) :
    3 ≤ l.length ∧ (odd → l.length % 2 = 1) ∧ Traces (cycle l.length) l E := by
  have := List.find?_some found
  exact of_decide_eq_true this

def edgesOf (H : Graph) : List Edge := (pairsOf H.order).filter fun e => H.Adj e.1 e.2

private theorem has_edgesOf : Has (edgesOf H) = H.Adj := by
  ext a b; simp only [Has, edgesOf, List.mem_filter, mem_pairsOf, decide_eq_true_eq]; grind [Graph.Adj]

/-- An isolated vertex goes to a new one. -/
private def copyOf (H : Graph) (E : List Edge) : List Nat :=
  (embed (edgesOf H) E).elim [] fun placed => (List.range H.order).map fun a => (placed.lookup a).getD (order E + a)

private def Forest.parent (paths : Forest) (v : Nat) : Nat := min (paths.idxOf (paths.getD v []).tail) (v - 1)

def Member.isHeld (E : List Edge) : Member → Bool
  | .graph H => Traces H (copyOf H E) E
  | .cycles => (findCycle false E).isSome
  | .oddCycles => (findCycle true E).isSome
  | .trees n => let paths := forest E; Traces (tree n paths.parent) (paths.map (·.headD 0)) E

theorem near_of_isHeld (held : T.any (·.isHeld E)) : Near T E [] 0 := by
  obtain ⟨m, mem, held⟩ := List.any_eq_true.1 held
  suffices ∃ H l, m.Includes H ∧ Traces H l E from
    let ⟨H, _, includes, traces⟩ := this; near_zero.2 ⟨H, _, ⟨⟨m, mem, includes⟩, traces.copy.1⟩, traces.copy.2⟩
  cases m with
  | graph H => exact ⟨H, _, rfl, of_decide_eq_true held⟩
  | cycles =>
    obtain ⟨l, found⟩ := Option.isSome_iff_exists.1 held
    have ⟨long, _, traces⟩ := findCycle_sound found
    exact ⟨_, l, ⟨_, long, rfl⟩, traces⟩
  | oddCycles =>
    obtain ⟨l, found⟩ := Option.isSome_iff_exists.1 held
    have ⟨long, odd, traces⟩ := findCycle_sound found
    exact ⟨_, l, ⟨_, long, odd rfl, rfl⟩, traces⟩
  | trees n => exact ⟨_, _, ⟨(forest E).parent, fun v _ => by unfold Forest.parent; omega, rfl⟩, of_decide_eq_true held⟩

/-! ### Holding none -/

def Member.isAbsent (E : List Edge) (m : Member) : Bool :=
  let (all, paths) := (vertices E, forest E)
  let depth v := (paths.path v).length
  let root v := (paths.path v).getLastD 0
  match m with
  | .graph H => (embed (edgesOf H) E).isNone
  | .cycles => ∀ v ∈ all, ∀ a ∈ all, Has E v a → depth a ≤ depth v → ∀ b ∈ all, Has E v b → depth b ≤ depth v → a = b
  | .oddCycles => ∀ e ∈ E, depth e.1 % 2 ≠ depth e.2 % 2
  | .trees n => 2 ≤ n ∧ (∀ e ∈ E, root e.1 = root e.2) ∧ ∀ v ∈ all, (all.filter (root · = root v)).length < n

theorem not_near_of_isAbsent (absent : T.all (·.isAbsent E)) : ¬Near T E [] 0 := by
  intro near
  obtain ⟨H, f, ⟨⟨m, mem, includes⟩, injective⟩, edges⟩ := near_zero.1 near
  have embedding := embedding_of_copy ⟨injective, edges⟩
  have absent := List.all_eq_true.1 absent m mem
  cases m with
  | graph K =>
    cases includes
    have := (has_edgesOf ▸ embedding : Embedding (Has (edgesOf H)) (Has E) f).found
    rw [Option.isNone_iff_eq_none.1 (show (embed (edgesOf H) E).isNone from absent)] at this
    contradiction
  | cycles =>
    obtain ⟨n, long, rfl⟩ := includes
    have touched {u v} (h : Has E u v) : u ∈ vertices E := mem_vertices.2 ⟨v, h⟩
    refine Ranked.no_cycle (rank := fun v => ((forest E).path v).length) (fun v a b ha hb la lb => ?_) long embedding
    exact of_decide_eq_true absent v (touched ha) a (touched ha.symm) ha la b (touched hb.symm) hb lb
  | oddCycles =>
    obtain ⟨n, long, odd, rfl⟩ := includes
    have crosses := of_decide_eq_true absent
    exact no_odd_cycle (side := fun v => ((forest E).path v).length)
      (fun u v (h : Has E u v) => h.elim (crosses _) (crosses _ · |>.symm)) long odd embedding
  | trees n =>
    obtain ⟨parent, lower, rfl⟩ := includes
    obtain ⟨large, same, small⟩ := of_decide_eq_true absent
    obtain ⟨v, mem, le⟩ := tree_le_component (root := fun v => ((forest E).path v).getLastD 0)
      (fun u v h => h.elim (same _) (same _ · |>.symm)) lower large embedding
    exact Nat.not_lt.2 le (small v mem)

/-! ### Being part of one -/

/-- More edges than any graph of a header has. It stands for no copy at all. -/
def far : Nat := 100000

private def cycleAround (odd : Bool) (S : List Edge) : Nat :=
  let all := vertices S
  if ∃ v ∈ all, 2 < (all.filter (Has S v ·)).length then far else
  match findCycle false S with
  | some l => if all.length ≤ l.length ∧ (odd → l.length % 2 = 1) then l.length else far
  | none => let n := max 3 all.length; if odd ∧ n % 2 = 0 then n + 1 else n

private theorem vertices_le (embedding : Embedding (Has S) H.Adj g) : (vertices S).length ≤ H.order := by
  simpa using embedding.length_le (K := List.range H.order) nodup_vertices fun _ mem =>
    ⟨mem_vertices.1 mem, (mem_vertices.1 mem).elim fun _ h => List.mem_range.2 (embedding.edge h).1⟩

private theorem cycleAround_le {odd : Bool} (long : 3 ≤ n) (parity : odd → n % 2 = 1)
    (embedding : Embedding (Has S) (cycle n).Adj g) : cycleAround odd S ≤ n := by
  have few : (vertices S).length ≤ n := vertices_le embedding
  have degree (v) : ((vertices S).filter (Has S v ·)).length ≤ 2 := by
    refine embedding.length_le (K := [if g v + 1 = n then 0 else g v + 1, if g v = 0 then n - 1 else g v - 1])
      (nodup_vertices.filter _) fun a mem => ?_
    have has := of_decide_eq_true (List.mem_filter.1 mem).2
    have := (cycle_adj long).1 (embedding.edge has)
    exact ⟨⟨v, has.symm⟩, by clear mem; grind⟩
  simp only [cycleAround]
  rw [if_neg fun ⟨v, _, lt⟩ => Nat.not_lt.2 (degree v) lt]
  clear degree
  split
  next l found =>
    have ⟨short, _, traces⟩ := findCycle_sound found
    rw [eq_of_cycle_in_cycle short long ((embedding_of_copy traces.copy).trans embedding), if_pos ⟨few, parity⟩]
    exact Nat.le_refl n
  next => cases odd <;> simp at parity ⊢ <;> (try split) <;> omega

/-- The edges of the smallest graph of this kind that has `S` as a subgraph. -/
def Member.around (S : List Edge) : Member → Nat
  | .graph H => let edges := edgesOf H; if (embed S edges).isSome then edges.length else far
  | .cycles => cycleAround false S
  | .oddCycles => cycleAround true S
  | .trees n => if (vertices S).length ≤ n ∧ (findCycle false S).isNone then n - 1 else far

private theorem Member.hasEdges_around {m : Member} (includes : m.Includes H) (embedding : Embedding (Has S) H.Adj g) :
    HasEdges H (m.around S) := by
  have ring {odd : Bool} {n} (long : 3 ≤ n) (parity : odd → n % 2 = 1) (embedding : Embedding (Has S) (cycle n).Adj g) :
      HasEdges (cycle n) (cycleAround odd S) :=
    (cycle_hasEdges long).imp fun _ => .imp_left (Nat.le_trans (cycleAround_le long parity embedding))
  cases m with
  | graph K =>
    cases includes
    have := (has_edgesOf ▸ embedding : Embedding (Has S) (Has (edgesOf H)) g).found
    exact ⟨edgesOf H, by simp [around, this], distinct_pairs.filter _,
      fun _ h => of_decide_eq_true (List.mem_filter.1 h).2⟩
  | cycles => obtain ⟨n, long, rfl⟩ := includes; exact ring long nofun embedding
  | oddCycles => obtain ⟨n, long, odd, rfl⟩ := includes; exact ring long (fun _ => odd) embedding
  | trees n =>
    obtain ⟨parent, lower, rfl⟩ := includes
    have acyclic : (findCycle false S).isNone := by
      cases found : findCycle false S with
      | none => rfl
      | some l =>
        have ⟨long, _, traces⟩ := findCycle_sound found
        exact absurd ((embedding_of_copy traces.copy).trans embedding) ((tree_ranked lower).no_cycle long)
    rw [around, if_pos ⟨vertices_le embedding, acyclic⟩]
    exact tree_hasEdges lower

/-- The edges of the target's smallest graph that has `S` as a subgraph, or `far`. -/
def around (T : List Member) (S : List Edge) : Nat := T.foldr (fun m => min (m.around S)) far

theorem around_le (near : Near T E S j) : around T S ≤ j + E.length := by
  obtain ⟨m, mem, H, g, includes, embedding, le⟩ := near.around
  refine Nat.le_trans ?_ (le _ (m.hasEdges_around includes embedding))
  clear near
  induction mem with
  | head => exact Nat.min_le_left ..
  | tail _ _ ih => exact Nat.le_trans (Nat.min_le_right ..) ih

end Ramsey.Online
