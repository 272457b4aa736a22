import Ramsey.Scores.Scoring
import Ramsey.Sets.Exchange

/-! What the scores of a full board have in common. To add one, give its `Measure`. -/
namespace Ramsey.Checker
variable {K : Context} {A : Arena} {n : Nat} {π : Nat → Nat} {ρ : Renaming}

/-- `ρ` is what the permutation `π` of the vertices does to the pairs. -/
structure Relabels (n : Nat) (π : Nat → Nat) (ρ : Renaming) : Prop where
  permutes : Permutes n π
  edge : ∀ {u v}, u ≠ v → ρ.edge (pair u v) = pair (π u) (π v)

theorem Permutes.inj (h : Permutes n π) {u v} : π u = π v ↔ u = v :=
  h.elim fun back h => ⟨fun eq => by rw [← h.1 u, eq, h.1], congrArg π⟩

theorem Permutes.lt (h : Permutes n π) {v} : π v < n ↔ v < n := h.elim fun _ h => h.2.2 v

theorem Permutes.onto (h : Permutes n π) (w) : ∃ v, w = π v := h.elim fun back h => ⟨back w, (h.2.1 w).symm⟩

theorem Relabels.symm (h : Relabels n π ρ) : ∃ back, Relabels n back ρ.symm := by
  obtain ⟨back, left, right, inside⟩ := h.permutes
  refine ⟨back, ⟨π, right, left, fun v => by rw [← inside, right]⟩, fun {u v} uv => ρ.edge_inj.1 ?_⟩
  rw [h.edge (u := back u) fun eq => uv (by rw [← right u, eq, right]), right, right]
  exact ρ.edge_back _

theorem Maps.relabels (maps : Maps K) (image : maps.image = ρ.image) :
    Relabels K.game.board.order (vertexMap maps.vertices) ρ :=
  ⟨maps.permutes, fun {u v} uv => by
    have : ρ.edge (pair u v) ∈ maps.image (.single (pair u v)) := by simp [image]
    simpa [Maps.image, edgeMap_pair uv] using this⟩

/-- Red and blue color the whole board, each in their own color. -/
structure Fills (A : Arena) : Prop where
  draw : A.rules.ending = .draw
  own : ¬A.rules.shared
  two : ¬A.rules.threePlayers
  colors : A.rules.colors = [.red, .blue]
  none : ∀ c, A.isListed c ∧ A.copies c = []

instance : Decidable (Fills A) :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _ ∧ _) ⟨fun ⟨a, b, c, d, e⟩ => ⟨a, b, c, d, e⟩, fun ⟨a, b, c, d, e⟩ => ⟨a, b, c, d, e⟩⟩

namespace Fills
variable {x y : Colored A} {turn next : Turn}

theorem harmless (h : Fills A) : A.Harmless := fun _ c m has => by
  simpa [(h.none c).2] using (A.mem_listed (h.none c).1).2 has

theorem safe (h : Fills A) {e c} : x.family.Safe c (.single e) ↔ c ≠ .green ∧ e ∈ x.free := by
  simp only [x.safe_iff, x.mem_available, h.colors, Arena.completes_iff, h.harmless h.draw]; cases c <;> simp

theorem ended (h : Fills A) : x.Ended turn ↔ x.free = ∅ := by rw [Colored.Ended, if_pos h.draw]

theorem color (h : Fills A) {e} (plays : turn.mover ≠ .green) (free : e ∈ x.free) :
    x.Next turn (x.paint e turn.mover free) (A.rules.afterEdge turn) :=
  .color free ⟨by rw [h.colors]; revert plays; cases turn.mover <;> simp, .inr rfl⟩ (h.safe.2 ⟨plays, free⟩)

/-- `y` has the edges of `x`, and more in red or blue. -/
def Extends (y x : Colored A) : Prop :=
  y.edges .green = x.edges .green ∧ ∀ c, x.edges c ⊆ y.edges c ∧ y.edges c ⊆ x.edges c ∪ x.free

/-- The board fills in a way that extends the present coloring. -/
theorem extending {prover good good'} (h : Fills A) (secures : Secures prover good x turn)
    (better : ∀ y, Extends y x → y.free = ∅ → good y → good' y) : Secures prover good' x turn := by
  refine secures.keeping (fun y _ => Extends y x) ⟨rfl, by grind⟩ (fun y _ z _ ⟨green, more⟩ move => ?_)
    fun y _ more ended => better y more (h.ended.1 ended)
  cases move with
  | stop => exact ⟨green, more⟩
  | @color e c free _ safe =>
    have : e ∈ x.free := x.mem_free.2 ((y.mem_free.1 free).imp_right fun out c => mt ((more c).1 e) (out c))
    simp only [Extends, Colored.paint, ByColor.get_of, if_neg (h.safe.1 safe).1.symm]
    exact ⟨green, fun d => by have := more d; clear more better; grind⟩

/-- The game comes to an end. -/
theorem secures {prover} (h : Fills A) (plays : A.rules.Plays turn.mover) : Secures prover (fun _ => True) x turn := by
  refine ⟨fun _ turn => A.rules.Plays turn.mover, plays, fun y turn plays => ⟨fun _ => trivial, fun live _ => ?_, ?_⟩⟩
  · obtain ⟨e, free⟩ := Bits.ne_empty.1 (mt h.ended.2 live)
    exact ⟨_, _, h.color (plays.resolve_right h.two) free, plays.afterEdge⟩
  · exact fun _ _ _ _ move => by cases move; exact plays.afterEdge; exact Rules.plays_pass

end Fills

/-- The red, the blue and the uncolored edges. -/
structure Graphs where
  (red blue free : Bits)

def Graphs.Proper (x : Graphs) (n : Nat) : Prop :=
  ¬x.free.Meets (x.red ∪ x.blue) ∧ x.red ∪ x.blue ∪ x.free ⊆ .range (pairCount n)

/-- The score if red gets the uncolored edges `S`, and blue the others. -/
def Graphs.final (x : Graphs) (value : Bits → Bits → Int) (S : Bits) : Int := value (x.red ∪ S) (x.blue ∪ x.free \ S)

/-- The uncolored edges can be matched so that each way to color them gives scores on one side of the threshold. -/
def Graphs.Alike (x y : Graphs) (value : Bits → Bits → Int) (threshold : Int) (ρ : Renaming) : Prop :=
  ρ.image x.free = y.free ∧ ∀ S, S ⊆ x.free → (x.final value S ≤ threshold ↔ y.final value (ρ.image S) ≤ threshold)

/-- A score of the red and the blue edges on `n` vertices. -/
structure Measure (n : Nat) (Sketch : Type) where
  value : (red blue : Bits) → Int
  monotone : ∃ sign : Int, (sign = 1 ∨ sign = -1) ∧
    ∀ {red blue red' blue'}, red ⊆ red' → blue' ⊆ blue → sign * value red blue ≤ sign * value red' blue'
  symmetric : ∀ {π ρ}, Relabels n π ρ → ∀ red blue, value (ρ.image red) (ρ.image blue) = value red blue
  sketch : (threshold : Int) → Graphs → Sketch
  /-- It has the vertex map, and what that does to a set of pairs. -/
  isMatch : (Nat → Nat) → (Bits → Bits) → Sketch → Sketch → Bool
  forgetting : ∀ {π ρ threshold x y}, Relabels n π ρ → x.Proper n → y.Proper n → x.free.card = y.free.card →
    isMatch π ρ.image (sketch threshold x) (sketch threshold y) → ∃ σ, x.Alike y value threshold σ

/-- The *levels* of a score that is red's number less blue's, where neither can fall. -/
@[inline] def levels (red blue : Nat) (threshold : Int) : Nat × Nat :=
  (max red (blue + threshold).toNat, max blue (red - threshold - 1).toNat)

/-- To raise each number to its level leaves the score on its side of the threshold, now and later. -/
theorem levels_decide {a b red blue : Nat} {threshold : Int} (ha : a ≤ red) (hb : b ≤ blue) :
    (red - blue : Int) ≤ threshold ↔
      ((max red (levels a b threshold).1 : Nat) - (max blue (levels a b threshold).2 : Nat) : Int) ≤ threshold := by
  simp only [levels]; omega

@[inline] def graphs (x : Colored A) : Graphs := ⟨x.edges .red, x.edges .blue, x.free⟩

theorem graphs_proper (x : Colored K.arena) : (graphs x).Proper K.game.board.order := by
  have := board_subset K; have := x.onBoard .red; have := x.onBoard .blue
  have free (e) (h : e ∈ x.free) := x.mem_free.1 h
  exact ⟨fun ⟨e, mem, h⟩ => (Bits.mem_union.1 h).elim ((free e mem).2 _)
    ((free e mem).2 _), by simp only [graphs]; grind⟩

theorem alike_sound {x y : Colored K.arena} {value threshold turn} (fills : Fills K.arena)
    (alike : (graphs x).Alike (graphs y) value threshold ρ)
    (h : K.Secures threshold (fun x => value (x.edges .red) (x.edges .blue)) y turn) :
    K.Secures threshold (fun x => value (x.edges .red) (x.edges .blue)) x turn := by
  have free {x y : Colored K.arena} (h : ρ.image x.free = y.free) (e) :
    ρ.edge e ∈ y.free ↔ e ∈ x.free := h ▸ ρ.edge_mem_image
  refine h.simulate ⟨ρ.edge, ρ.edgeBack, id, id, ρ.back_edge, ρ.edge_back, fun _ => rfl, fun _ => rfl⟩
    (fun x y => (graphs x).Alike (graphs y) value threshold ρ) alike (fun _ _ => .rfl)
    (fun _ _ h => ρ.card_image.symm.trans (congrArg _ h.1)) (fun _ _ h e c => ?_) (fun x y h e c safe here there => ?_)
    fun x y h full => ?_
  · exact fills.safe.trans (.trans (and_congr_right fun _ => free h.1 e) fills.safe.symm)
  · have paint {x : Colored K.arena} {e S} (mem : e ∈ x.free) (out : ¬e ∈ S) :
        (graphs (x.paint e c mem)).final value S = (graphs x).final value (if c = .red then S.insert e else S) := by
      have := (fills.safe.1 safe).1
      clear h alike free safe
      simp only [Graphs.final, graphs, x.free_paint]
      simp only [Colored.paint, ByColor.get_of]
      congr 1 <;> ext <;> cases c <;> grind
    refine ⟨ρ.image_eq (by simp [graphs, Colored.free_paint, free h.1]),
      fun S (sub : S ⊆ (x.paint e c here).free) => ?_⟩
    rw [x.free_paint] at sub
    have out : ¬e ∈ S := fun mem => (Bits.mem_erase.1 (sub e mem)).2 rfl
    show _ ↔ (graphs (y.paint (ρ.edge e) c there)).final value _ ≤ _
    rw [paint here out, paint there (mt ρ.edge_mem_image.1 out), ← ρ.image_insert, ← apply_ite]
    exact h.2 _ (show _ ⊆ x.free by clear paint free; grind)
  · have none : ρ.image ∅ = ∅ := ρ.image_eq (by simp)
    have same := h.2 ∅ (by simp [Bits.subset_iff])
    have there : y.free = ∅ := h.1.symm.trans ((congrArg _ (full fills.draw)).trans none)
    have nothing (s : Bits) : s ∪ ∅ = s ∧ ∅ \ s = ∅ := by simp [Bits.ext_iff]
    simp only [Graphs.final, graphs, none, there, full fills.draw, nothing] at same
    exact same.trans

@[inline] def Measure.scoring {Sketch score} (M : Measure K.game.board.order Sketch) (threshold : Int)
    (fills : Fills K.arena)
    (agrees : ∀ {x : Colored K.arena} {χ}, x.Shows K.game χ →
      K.game.score χ score = M.value (x.edges .red) (x.edges .blue)) :
    Scoring K score threshold Sketch where
  value x := M.value (x.edges .red) (x.edges .blue)
  agrees := agrees
  harmless := fills.harmless
  safe x c := if c = .green then ∅ else x.free
  safe_eq x := by ext c; rw [x.mem_safe, fills.safe]; split <;> simp [*]
  symmetric {maps ρ x y _} image h := alike_sound (ρ := ρ) fills ⟨ρ.image_eq fun e => (h.free e).symm, fun S _ => by
    have same (c) : y.edges c = ρ.image (x.edges c) := by rw [h.same, h.keeps.own.resolve_left fills.own]
    rw [Graphs.final, ← M.symmetric (maps.relabels image), Graphs.final]
    refine iff_of_eq (congrArg (· ≤ threshold) ?_)
    congr 1 <;> exact ρ.image_eq (by simp [graphs, same, h.free])⟩
  bounds x := (M.value (x.edges .red ∪ x.free) (x.edges .blue), M.value (x.edges .red) (x.edges .blue ∪ x.free))
  foregone {x _} plays one other := fills.extending (fills.secures plays) fun y ⟨_, more⟩ _ _ => by
    obtain ⟨sign, unit, monotone⟩ := M.monotone
    have := monotone (more .red).2 (more .blue).1
    have := monotone (more .red).1 (more .blue).2
    simp only [Context.Allows] at one other ⊢
    rcases unit with rfl | rfl <;> cases loses : K.part.loses <;> simp [loses] at one other ⊢ <;> omega
  sketch x := M.sketch threshold (graphs x)
  isMatch maps := M.isMatch (vertexMap maps.vertices) maps.image
  forgetting {maps x y _} same size := by
    obtain ⟨ρ, image, _⟩ := maps.renaming
    obtain ⟨σ, alike⟩ := M.forgetting (maps.relabels image) (graphs_proper x) (graphs_proper y) size (image ▸ same)
    exact alike_sound fills alike

end Ramsey.Checker
