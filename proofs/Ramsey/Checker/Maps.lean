import Ramsey.Checker.Input
import Ramsey.Graphs.Bridge
import Ramsey.Graphs.Rows

/-! A vertex map and a color map, and the renaming of edges that they give. -/
namespace Ramsey.Checker

/-- What stays the same while one part is read. -/
structure Context where
  game : Game
  arena : Arena
  models : arena.Models game
  part : Part
  /-- Whether the statement has a horizon. -/
  bounded : Bool
  endless : bounded = false → part.reserve = 0
  /-- The steps of the further rules that the header names. -/
  steps : Bits
  vertices : { s : Bits // s = .range game.board.order } := ⟨_, rfl⟩
  pairs : { s : Bits // s = .range (pairCount game.board.order) } := ⟨_, rfl⟩
  pairCount : Nat := pairCount game.board.order

/-- The part holds from this coloring and turn. -/
abbrev Context.Wins (K : Context) (x : Colored K.arena) (turn : Turn) : Prop :=
  Ramsey.Wins K.arena.rules K.part (x.node turn)

/-- The same with no horizon. -/
abbrev Context.WinsEndless (K : Context) (x : Colored K.arena) (turn : Turn) : Prop :=
  Ramsey.Wins K.arena.rules K.part.endless (x.node turn)

/-- The next edge is within the horizon. -/
abbrev Context.HasRoom (K : Context) (x : Colored K.arena) : Prop := K.part.reserve = 0 ∨ K.part.reserve < x.free.card

@[inline] def vertexMap (bytes : ByteArray) (v : Nat) : Nat := if h : v < bytes.size then bytes[v].toNat else v

@[inline] def edgeMap (π : Nat → Nat) (e : Nat) : Nat :=
  let (u, v) := endsTable.get e
  pairOf (π u) (π v)

theorem edgeMap_pair {π u v} (uv : u ≠ v) : edgeMap π (pair u v) = pair (π u) (π v) := by
  have eq (e) : edgeMap π e = pair (π (ends e).1) (π (ends e).2) := by simp [edgeMap]
  have ⟨lt, same⟩ := ends_spec (pair u v)
  rw [eq]
  rcases (pair_inj uv (Nat.ne_of_lt lt)).1 same with h | h <;> rw [h.1, h.2]
  exact pair_comm ..

/-- `π` has an inverse, and keeps the vertices below `n` among themselves. -/
def Permutes (n : Nat) (π : Nat → Nat) : Prop :=
  ∃ back : Nat → Nat, (∀ v, back (π v) = v) ∧ (∀ v, π (back v) = v) ∧ ∀ v, π v < n ↔ v < n

/-- A map of the vertices onto themselves has an inverse. -/
private theorem exists_inverse {π : Nat → Nat} {n} (onto : (Bits.range n).map π = .range n)
    (fixed : ∀ v, n ≤ v → π v = v) : Permutes n π := by
  have hits (w) : (∃ v, v < n ∧ w = π v) ↔ w < n := by simpa using Bits.ext_iff.1 onto w
  have inside (v) : π v < n ↔ v < n := ⟨by have := fixed v; omega, fun h => (hits _).1 ⟨v, h, rfl⟩⟩
  have surjective (w) : ∃ v, w = π v :=
    if h : w < n then ((hits w).2 h).imp fun _ h => h.2 else ⟨w, (fixed w (by omega)).symm⟩
  have injective (u v) (eq : π u = π v) : u = v := Classical.not_not.1 fun ne => by
    have := inside u; have := inside v; have := fixed u; have := fixed v
    have fewer := Bits.card_erase_lt (s := .range n) (e := u) (by simp; omega)
    have := Bits.card_map_le (f := π) ((Bits.range n).erase u)
    have := Bits.card_le (s := .range n) (t := ((Bits.range n).erase u).map π) fun w mem => by
      obtain ⟨a, lt, rfl⟩ := (hits w).2 (by simpa using mem)
      refine Bits.mem_map.2 (if h : a = u then ⟨v, by simp; omega, h ▸ eq⟩ else ⟨a, by simp [*], rfl⟩)
    omega
  exact ⟨fun w => (surjective w).choose, fun v => (injective _ _ (surjective (π v)).choose_spec).symm,
    fun w => (surjective w).choose_spec.symm, inside⟩

private theorem exists_color_inverse {σ : Color → Color} (injective : ∀ c d, σ c = σ d → c = d) :
    ∃ back : Color → Color, ∀ c, back (σ c) = c ∧ σ (back c) = c := by
  have covers : ∀ r b g c : Color, r ≠ b → r ≠ g → b ≠ g → r = c ∨ b = c ∨ g = c := by decide
  have onto (c) : ∃ d, σ d = c := by
    rcases covers (σ .red) (σ .blue) (σ .green) c (mt (injective _ _) nofun) (mt (injective _ _) nofun)
      (mt (injective _ _) nofun) with h | h | h <;> exact ⟨_, h⟩
  exact ⟨fun c => (onto c).choose, fun c => ⟨injective _ _ (onto (σ c)).choose_spec, (onto c).choose_spec⟩⟩

private theorem image_map {H G : Graph} {π f} (injection : Injection H G f) :
    (H.image f).map (edgeMap π) = H.image (π ∘ f) := by
  ext x
  simp only [Bits.mem_map, Graph.mem_image]
  exact ⟨fun ⟨_, ⟨a, b, adj, eq⟩, eq'⟩ => ⟨a, b, adj, by rw [eq', eq, edgeMap_pair (injection.ne adj)]; rfl⟩,
    fun ⟨a, b, adj, eq⟩ => ⟨_, ⟨a, b, adj, rfl⟩, by rw [eq, edgeMap_pair (injection.ne adj)]; rfl⟩⟩

/-- A color map that the game allows. -/
def KeepsColors (G : Game) (σ : Color → Color) : Prop := ∀ c, σ c = c ∨
  G.shared ∧ (σ c ∈ G.colors ↔ c ∈ G.colors) ∧ (G.Counts (σ c) ↔ G.Counts c) ∧ G.target (σ c) = G.target c ∧
    G.family (σ c) = G.family c

instance {G σ} : Decidable (KeepsColors G σ) := by unfold KeepsColors; infer_instance

structure Maps (K : Context) where
  vertices : ByteArray
  color : ByColor Color
  permutes : Permutes K.game.board.order (vertexMap vertices)
  renames : ∃ ρ : Renaming, ρ.edge = edgeMap (vertexMap vertices) ∧ ρ.color = color.get ∧
    ρ.Keeps K.arena.rules K.arena.Copy ∧ ρ.image K.pairs = K.pairs

private theorem exists_renaming (K : Context) {π : Nat → Nat} {σ : Color → Color}
    (permutes : Permutes K.game.board.order π) (injective : ∀ c d, σ c = σ d → c = d)
    (keeps : KeepsColors K.game σ) :
    ∃ ρ : Renaming, ρ.edge = edgeMap π ∧ ρ.color = σ ∧
      ρ.Keeps K.arena.rules K.arena.Copy ∧ ρ.image K.pairs = K.pairs := by
  obtain ⟨back, left, right, inside⟩ := permutes
  have ne {f g : Nat → Nat} (undo : ∀ v, g (f v) = v) {u v} (uv : u ≠ v) : f u ≠ f v :=
    fun eq => uv (by simpa [undo] using congrArg g eq)
  have undo {f g : Nat → Nat} (undo : ∀ v, g (f v) = v) (e) : edgeMap g (edgeMap f e) = e := by
    obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    rw [edgeMap_pair uv, edgeMap_pair (ne undo uv), undo, undo]
  obtain ⟨σback, inverse⟩ := exists_color_inverse injective
  let ρ : Renaming :=
    ⟨edgeMap π, edgeMap back, σ, σback, undo left, undo right, fun c => (inverse c).1, fun c => (inverse c).2⟩
  have same (c) : (σ c ∈ K.game.colors ↔ c ∈ K.game.colors) ∧ (K.game.Counts (σ c) ↔ K.game.Counts c) ∧
      K.game.IsTarget (σ c) = K.game.IsTarget c :=
    (keeps c).elim (by simp [·]) fun h => ⟨h.2.1, h.2.2.1, by unfold Game.IsTarget; rw [h.2.2.2.1, h.2.2.2.2]⟩
  refine ⟨ρ, rfl, rfl, ?_, ρ.image_eq fun e => ?_⟩
  · rw [K.models.rules, K.models.copy]
    refine ⟨fun c => (same c).1, Classical.or_iff_not_imp_left.2 fun own c => (keeps c).resolve_right (own ·.1),
      fun c m => ?_⟩
    show K.game.Copy (σ c) (m.map (edgeMap π)) ↔ _
    rw [Game.Copy, (same c).2.1, (same c).2.2]
    refine and_congr_right fun _ => and_congr (by simp only [Bits.ne_empty, Bits.mem_map]; grind) <|
      exists_congr fun H => and_congr_right fun _ => ⟨fun ⟨f, injection, eq⟩ => ⟨back ∘ f, fun a lt => ?_, ?_⟩,
      fun ⟨f, injection, eq⟩ => ⟨π ∘ f, fun a lt => ?_, eq ▸ image_map injection⟩⟩
    · exact ⟨(inside _).1 (by simpa [right] using (injection a lt).1),
        fun b hb eq => (injection a lt).2 b hb (Classical.not_not.1 fun h => ne right h eq)⟩
    · rw [← image_map injection, ← eq]
      exact (ρ.symm.image_eq (S := ρ.image m) fun _ => ρ.mem_image).symm
    · exact ⟨(inside _).2 (injection a lt).1,
        fun b hb eq => (injection a lt).2 b hb (Classical.not_not.1 fun h => ne left h eq)⟩
  · obtain ⟨u, v, uv, rfl⟩ := exists_pair e
    simp [K.pairs.2, ρ, edgeMap_pair uv, pair_lt uv, pair_lt (ne left uv), inside]

variable {σ : Type} {K : Context}

def colorNumber : Color → Nat | .red => 0 | .blue => 1 | .green => 2

def numberedColor : Nat → Color | 0 => .red | 1 => .blue | _ => .green

private def readColorMap (K : Context) :
    Read σ { map : ByColor Color // (∀ c d, map c = map d → c = d) ∧ KeepsColors K.game map } := do
  if !K.game.shared then return ⟨.of id, by simp [KeepsColors]⟩
  let bytes ← readBytes K.game.colors.length
  let map := ByColor.of fun c => vertexMap bytes (colorNumber c)
  let colors := ByColor.of fun c => numberedColor (map c)
  let _ ← require (∀ c, c ∈ K.game.colors → map c < bytes.size) "the color map is not a permutation"
  let ⟨injective⟩ ← require (∀ c d, colors c = colors d → c = d) "the color map is not a permutation"
  let ⟨keeps⟩ ← require (KeepsColors K.game colors) "the color map swaps unequal targets"
  return ⟨colors, injective, keeps⟩

def readMaps (K : Context) : Read σ (Maps K) := do
  let bytes ← readBytes K.game.board.order
  let ⟨⟨size, onto⟩⟩ ← require (bytes.size = K.game.board.order ∧ K.vertices.val.map (vertexMap bytes) = K.vertices)
    "the vertex map is not a permutation"
  let ⟨colors, injective, keeps⟩ ← readColorMap K
  have permutes := exists_inverse (K.vertices.2 ▸ onto) fun v (le : K.game.board.order ≤ v) => dif_neg (by omega)
  return ⟨bytes, colors, permutes, exists_renaming K permutes injective keeps⟩

def Maps.image (maps : Maps K) (s : Bits) : Bits := s.map (edgeMap (vertexMap maps.vertices))

/-- The maps take each color's set in `here` to a set in `there`. -/
def Maps.Take (maps : Maps K) (here there : ByColor Bits) : Prop := ∀ c, maps.image (here c) = there (maps.color c)

instance {maps : Maps K} {here there} : Decidable (maps.Take here there) := by unfold Maps.Take; infer_instance

theorem Maps.renaming (maps : Maps K) : ∃ ρ : Renaming, maps.image = ρ.image ∧ maps.color.get = ρ.color ∧
    ρ.Keeps K.arena.rules K.arena.Copy ∧ ρ.image K.pairs = K.pairs :=
  maps.renames.imp fun ρ h => ⟨by funext s; rw [Renaming.image, h.1, image], h.2.1.symm, h.2.2⟩

theorem Maps.keepsCopies (maps : Maps K) (own : ¬K.arena.rules.shared) :
    ∃ ρ : Renaming, maps.image = ρ.image ∧ ∀ c m, K.arena.Copy c (ρ.image m) ↔ K.arena.Copy c m :=
  maps.renaming.imp fun _ ⟨image, _, keeps, _⟩ => ⟨image, fun c m => by
    simpa only [keeps.own.resolve_left own c] using keeps.copies c m⟩

end Ramsey.Checker
