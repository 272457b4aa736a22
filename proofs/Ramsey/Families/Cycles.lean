import Ramsey.Families.Paths

/-!
The shapes `cycle`, `oddCycle` and `hamiltonianCycle`. A cycle through `uv` is a path from `u` to `v`, and that edge.
-/
namespace Ramsey
variable {n k a b u v e : Nat} {V m edges rest : Bits} {f : Nat → Nat} {G : Graph}

private theorem image_cycle (long : 2 ≤ k) :
    (Graph.cycle (k + 1)).image f = ((Graph.path (k + 1)).image f).insert (pair (f k) (f 0)) := by
  have adj (a b) : (Graph.cycle (k + 1)).Adj a b ↔ (Graph.path (k + 1)).Adj a b ∨ a = k ∧ b = 0 ∨ a = 0 ∧ b = k := by
    simp only [Graph.Adj, Graph.cycle, show (Graph.path (k + 1)).order = k + 1 from rfl]; grind
  ext x
  have := pair_comm (f k) (f 0)
  simp only [Bits.mem_insert, Graph.mem_image, adj]
  clear adj
  exact ⟨by grind, fun | .inl ⟨a, b, h, eq⟩ => ⟨a, b, .inl h, eq⟩ | .inr eq => ⟨k, 0, by simp, eq⟩⟩

/-- A cycle may be opened at any of its edges. -/
private theorem reopen (h : Path a b V m) (ab : a ≠ b) (uv : u ≠ v) (mem : pair u v ∈ m.insert (pair a b)) :
    ∃ m', Path u v V m' ∧ m.insert (pair a b) = m'.insert (pair u v) := by
  have ⟨c, d, m', path, cd, eq, same⟩ :
      ∃ c d m', Path c d V m' ∧ c ≠ d ∧ pair c d = pair u v ∧ m.insert (pair a b) = m'.insert (pair u v) := by
    rcases Bits.mem_insert.1 mem with mem | eq
    · obtain ⟨c, d, V₁, V₂, m₁, m₂, first, second, apart, eq, rfl, rfl⟩ := h.split mem
      exact ⟨c, d, _, first.reverse.join second.reverse apart, first.ne_of_apart second apart, eq.symm, by ext; grind⟩
    · exact ⟨a, b, m, h, ab, eq.symm, by rw [eq]⟩
  rcases (pair_inj uv cd).1 eq with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩
  · exact ⟨m', path, same⟩
  · exact ⟨m', path.reverse, same⟩

private theorem cycle_through (long : 3 ≤ k) (uv : u ≠ v) : (Graph.cycle k).Copy G m ∧ pair u v ∈ m ↔
    ∃ V m', Path u v V m' ∧ V ⊆ .range G.order ∧ V.card = k ∧ m = m'.insert (pair u v) := by
  constructor
  · obtain ⟨k, rfl⟩ : ∃ j, k = j + 1 := ⟨k - 1, by omega⟩
    rintro ⟨⟨f, injection, rfl⟩, mem⟩
    rw [image_cycle (by omega)] at mem ⊢
    have path := Injection.path (k := k) injection
    have size : ((Bits.range (k + 1)).map f).card = k + 1 := injection.card
    obtain ⟨m', path, same⟩ := reopen path (path.ne (by omega)) uv mem
    exact ⟨_, m', path, injection.within, size, same⟩
  · rintro ⟨V, m', path, inside, rfl, rfl⟩
    obtain ⟨k, f, injection, rfl, rfl, size, _, rfl⟩ := path.injection inside
    rw [size]
    exact ⟨⟨f, injection, (image_cycle (by omega)).symm⟩, by simp⟩

/-- Only a path of one edge holds the pair of its ends. -/
private theorem not_closed (h : Path u v V m) (long : 3 ≤ V.card) : ¬pair u v ∈ m := fun mem => by
  obtain ⟨b, c, V₁, V₂, _, _, first, second, apart, eq, rfl, _⟩ := h.split mem
  rw [Bits.card_union apart] at long
  rcases (pair_inj (first.ne_of_apart second apart) (h.ne (by rw [Bits.card_union apart]; omega))).1 eq with h | h
  · have := mt first.ne (not_not_intro h.1); have := mt second.ne (not_not_intro h.2.symm); omega
  · exact apart ⟨u, first.ends_mem.1, h.1 ▸ second.ends_mem.1⟩

/-- A test that passes if a path from `a` to `v` within `rest` can close a cycle with a `wanted` number of vertices. -/
structure Prospect (n : Nat) (wanted : Nat → Bool) where
  test : ∀ {edges}, Rows n edges → (v a : Nat) → (rest : Bits) → Bool
  passes : ∀ {edges rows v a rest V m}, Path a v V m → V ⊆ rest → rest ⊆ .range n → m ⊆ edges →
    wanted (n - (rest \ V).card) → test (edges := edges) rows v a rest

def findCycles (n : Nat) (wanted : Nat → Bool) (prospect : Prospect n wanted) (most : Nat) (edges : Bits) (e : Nat) :
    List Bits :=
  let (u, v) := endsTable.get e
  let rows := Rows.of n (edges.erase e)
  paths most rows (fun a rest => v ∈ rest && prospect.test rows v a rest)
    (fun z left => if z = v ∧ 3 ≤ n - left.count ∧ wanted (n - left.count) then [.single e] else []) n u (.range n)

private theorem findCycles_finds {wanted prospect most} (on : e ∈ G.image id) :
    Finds most (findCycles G.order wanted prospect most edges e)
      (Through (fun m => ∃ k ≥ 3, wanted k ∧ (Graph.cycle k).Copy G m) edges e) := by
  obtain ⟨uv, hu, _, eq⟩ := Graph.ends_lt on
  simp only [findCycles, Table.get_eq, Bits.count_eq]
  generalize (ends e).1 = u, (ends e).2 = v at *
  subst eq
  have size {V : Bits} (sub : V ⊆ .range G.order) : G.order - (Bits.range G.order \ V).card = V.card := by
    have := Bits.card_split (.range G.order) V
    rw [show Bits.range G.order ∩ V = V by ext; grind, Bits.card_range] at this; omega
  refine (paths_finds (Finish := fun z left m =>
    (z = v ∧ 3 ≤ G.order - left.card ∧ wanted (G.order - left.card)) ∧ m = .single (pair u v))
    (fun _ _ _ => .exact fun _ => by simp only [List.mem_ite_nil_right, List.mem_singleton]) ?_
    (fun _ => id) (by simpa) (Nat.le_of_eq (Bits.card_range _))).congr fun m => ⟨?_, ?_⟩
  · rintro a left _ inside ⟨_, V, m, _, path, sub, on, ⟨⟨rfl, _, fits⟩, _⟩, _⟩
    simpa using ⟨sub _ path.ends_mem.2, prospect.passes path sub inside on fits⟩
  · rintro ⟨_, V, m, _, path, sub, on, ⟨⟨rfl, fits⟩, rfl⟩, rfl⟩
    rw [size sub] at fits
    have := (cycle_through fits.1 uv).2 ⟨V, m, path, sub, rfl, rfl⟩
    exact ⟨⟨_, fits.1, fits.2, this.1⟩, this.2, by clear size this; grind⟩
  · rintro ⟨⟨k, long, fits, copy⟩, mem, inside⟩
    obtain ⟨V, m, path, sub, rfl, rfl⟩ := (cycle_through long uv).1 ⟨copy, mem⟩
    have := not_closed path long
    exact ⟨v, V, m, _, path, sub, fun x _ => by have := inside x; clear size inside; grind,
      ⟨⟨rfl, by rw [size sub]; exact ⟨long, fits⟩⟩, rfl⟩, rfl⟩

private def cycleFinder (G : Graph) (shape : Shape) (wanted : Nat → Bool) (prospect : Prospect G.order wanted)
    (same : ∀ H, shape.Includes G.order H ↔ ∃ k ≥ 3, wanted k ∧ H = .cycle k) : Finder (G.image id) :=
  .of (shape.Copy G) (findCycles G.order wanted prospect) fun on =>
    (findCycles_finds (on _ (by simp))).congr fun _ => and_congr_left fun _ =>
      ⟨fun ⟨k, long, fits, copy⟩ => ⟨_, (same _).2 ⟨k, long, fits, rfl⟩, copy⟩,
        fun ⟨H, has, copy⟩ => have ⟨k, long, fits, eq⟩ := (same H).1 has; ⟨k, long, fits, eq ▸ copy⟩⟩

/-- The path's end must be within reach. -/
def Finder.cycle (G : Graph) : Finder (G.image id) := cycleFinder G .cycle (fun _ => true)
  { test rows v a rest := ¬v ∈ unreached rows.get (.single a) (rest \ .single a)
    passes path sub inside on _ := decide_eq_true fun mem =>
      path.reached sub inside on (seed_reached (by simp)) ⟨_, path.ends_mem.2, mem⟩ }
  (by simp [Shape.Includes])

/-- Every vertex that is left must be within reach. -/
def Finder.hamiltonianCycle (G : Graph) : Finder (G.image id) := cycleFinder G .hamiltonianCycle (· = G.order)
  { test rows _ a rest := unreached rows.get (.single a) (rest \ .single a) = ∅
    passes {_ rows _ a rest V _} path sub inside on all := decide_eq_true <| Bits.eq_empty.2 fun x mem => by
      have free := (Bits.mem_sdiff.1 (unreached_subset x mem)).1
      have : x < G.order := by simpa using inside x free
      have := Bits.card_eq_zero.1 (show (rest \ V).card = 0 by simp at all; omega) x
      exact path.reached sub inside on (seed_reached (todo := .single a) (by simp))
        ⟨x, by simpa [free] using this, mem⟩ }
  (by simp only [Shape.Includes, decide_eq_true_eq]; grind)

/-- A set that is closed under two steps holds every other vertex of a path. -/
private theorem Path.alternate {rows : Rows n edges} {C : Nat → Prop} (h : Path a b V m) (sub : V ⊆ rest)
    (inside : rest ⊆ .range n) (on : m ⊆ edges)
    (closed : ∀ u v, u ∈ rest → C u → v ∈ (rows.get u ∩ rest).unionOf rows.get → C v) :
    (V.card % 2 = 1 → C a → C b) ∧ (V.card % 2 = 0 → (∀ v, v ∈ rows.get a → C v) → C b) := by
  induction h with
  | vertex => simp
  | @cons a c _ V m h new ih =>
    have ⟨odd, even⟩ := ih (fun x h => sub x (by simp [h])) (fun x h => on x (by simp [h]))
    have mem := sub a (by simp)
    have step : c ∈ rows.get a :=
      (rows.mem (by simpa using inside a mem)).2 ⟨fun eq => new (eq ▸ h.ends_mem.1), on _ (by simp)⟩
    rw [Bits.card_insert new]
    exact ⟨fun _ start => even (by omega) fun v next => closed a v mem start
      (Bits.mem_unionOf.2 ⟨c, Bits.mem_inter.2 ⟨step, sub c (by simp [h.ends_mem.1])⟩, next⟩),
      fun _ all => odd (by omega) (all c step)⟩

/-- A walk of the right parity must lead to the path's end. -/
def Finder.oddCycle (G : Graph) : Finder (G.image id) := cycleFinder G .oddCycle (· % 2 = 1)
  { test rows v a rest :=
      let seeds := if (G.order - rest.count) % 2 = 0 then .single a else rows.get a
      ¬v ∈ unreached (fun u => (rows.get u ∩ rest).unionOf rows.get) seeds (rest \ seeds)
    passes {_ rows v a rest V _} path sub inside on odd := decide_eq_true <| by
      have := Bits.card_range G.order ▸ Bits.card_le inside
      have size := Bits.card_split rest V
      rw [show rest ∩ V = V by clear inside on; ext; grind] at size
      replace odd := of_decide_eq_true odd
      have both (seeds) := path.alternate (rows := rows) sub inside on
        (C := (¬· ∈ unreached (fun u => (rows.get u ∩ rest).unionOf rows.get) seeds (rest \ seeds)))
        fun u _ mem reached next => unreached_closed (u := u) (by by_cases u ∈ seeds <;> simp [*]) next
      rw [Bits.count_eq]; split
      · exact (both _).1 (by omega) (seed_reached (by simp))
      · exact (both _).2 (by omega) fun _ => seed_reached }
  (by simp [Shape.Includes])

end Ramsey
