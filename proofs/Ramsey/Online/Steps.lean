import Ramsey.Checker.Maps
import Ramsey.Online.Live
import Ramsey.Online.Reach

/-! Reads the proof of one position: that Builder wins within some rounds, or that Painter survives them. -/
namespace Ramsey.Online
open Checker
variable {σ α : Type} {G : Game} {P : Position} {k u v : Nat} {c : Color}

/-- Reads evidence for each member of a list. -/
@[specialize] def readAll {goal : α → Prop} :
    (l : List α) → (∀ a ∈ l, Read σ (Shown (goal a))) → Read σ (Shown (∀ a ∈ l, goal a))
  | [], _ => pure ⟨by simp⟩
  | a :: l, read => do
    let ⟨first⟩ ← read a (.head _)
    let ⟨others⟩ ← readAll l fun b mem => read b (.tail _ mem)
    return ⟨List.forall_mem_cons.2 ⟨first, others⟩⟩

/-- A lemma is kept as it is in the file, in two bytes an edge. -/
def decode (bytes : ByteArray) : Position := (List.range (bytes.size / 2)).map fun i =>
  let high := bytes[2 * i + 1]!.toNat
  (bytes[2 * i]!.toNat, high % 32, numberedColor (high / 32))

abbrev Layer := Array ByteArray

def Layer.All (layer : Layer) (goal : Position → Prop) : Prop := ∀ bytes ∈ layer, goal (decode bytes)

/-- A lemma of the next layer, with the images of its colors and vertices. -/
structure Citation (next : Layer) where
  position : Position
  (colors vertices : List Nat)
  listed : ∀ {goal}, next.All goal → goal position
  nodup : vertices.Nodup
  low : ∀ v ∈ vertices, v < 32

private def readCitation (G : Game) (next : Layer) : Read σ (Option (Citation next)) := do
  let index + 1 ← readNumber | return none
  let ⟨there⟩ ← require (index < next.size) "the cited lemma does not exist"
  let position := decode next[index]
  let colors := (← readBytes G.colors.length).toList.map (·.toNat)
  let vertices := (← readBytes (G.order position)).toList.map (·.toNat)
  let _ ← require (colors.Nodup ∧ ∀ c ∈ colors, c < G.colors.length) "a map of colors is no symmetry"
  let ⟨map⟩ ← require (vertices.Nodup ∧ ∀ v ∈ vertices, v < 32) "a map of vertices is no symmetry"
  return some ⟨position, colors, vertices, (· _ (Array.getElem_mem there)), map.1, map.2⟩

private def requireSymmetry (G : Game) (ρ : Nat → Nat) (τ : Color → Color) (injective : ρ.Injective) :
    Read σ (Shown (G.Symmetry ρ τ)) := do
  let ⟨colors⟩ ← require (∀ c ∈ G.colors, τ c ∈ G.colors ∧ G.target (τ c) = G.target c ∧ ∃ d ∈ G.colors, τ d = c)
    "a map of colors is no symmetry"
  let ⟨board⟩ ← require (∀ B ∈ G.board, ∀ e ∈ B.edges, ρ e.1 < B.order ∧ ρ e.2 < B.order ∧ Has B.edges (ρ e.1) (ρ e.2))
    "a map of vertices is no symmetry"
  return ⟨injective, fun B mem _ _ adj => adj.2.2.2.elim
    (fun h => have h := board B mem _ h; ⟨h.1, h.2.1, (adj.ne <| injective ·), h.2.2⟩)
    fun h => have h := board B mem _ h; ⟨h.2.1, h.1, (adj.ne <| injective ·), h.2.2.symm⟩, colors⟩

/-! ### Builder -/

/-- The vertices that the lemma does not have go past all the images. -/
private def Citation.image {next} (cited : Citation next) (v : Nat) : Nat := cited.vertices.getD v (v + 32)

private theorem Citation.injective {next} (cited : Citation next) : cited.image.Injective := by
  intro u v eq
  have low (x) (h : x < cited.vertices.length) := cited.low _ (List.getElem_mem h)
  by_cases hu : u < cited.vertices.length <;> by_cases hv : v < cited.vertices.length <;> simp [image, hu, hv] at eq
  · exact (List.getElem?_inj hu cited.nodup).1 (by simpa [hu, hv] using eq)
  · have := low u hu; omega
  · have := low v hv; omega
  · exact eq

/-- Builder draws `uv`, and wins in `k` more rounds whatever its color. -/
def Game.Opens (G : Game) (k : Nat) (P : Position) (u v : Nat) : Prop :=
  G.Joins u v ∧ ∀ c ∈ G.colors, ¬Painted P u v c ∧ G.Forces k ((u, v, c) :: P)

theorem Game.Opens.forces (opens : G.Opens k P u v) : G.Forces (k + 1) P :=
  .inr ⟨u, v, opens.1, fun c mem => (opens.2 c mem).2⟩

def readOpening (G : Game) (k : Nat) (P : Position) (u v : Nat) (next : Layer) :
    Read σ (Shown (next.All (G.Forces k) → G.Opens k P u v)) := do
  let ⟨⟨_, joins, free⟩⟩ ← require ((u, v) ∈ G.freePairs P ∧ G.Joins u v ∧ ∀ c ∈ G.colors, ¬Painted P u v c)
    "Builder's edge is not free"
  let ⟨all⟩ ← readAll (goal := fun c => next.All (G.Forces k) → G.Forces k ((u, v, c) :: P)) G.colors fun c mem => do
    let after := (u, v, c) :: P
    let some cited ← readCitation G next
      | let ⟨held⟩ ← require ((G.target c).any (·.isHeld (graph c after))) "a color does not hold its target"
        return ⟨fun _ => Game.Ended.forces ⟨c, mem, near_of_isHeld held⟩⟩
    let τ c := numberedColor (cited.colors.getD (colorNumber c) 0)
    let ⟨symmetry⟩ ← requireSymmetry G cited.image τ cited.injective
    let ⟨into⟩ ← require (∀ e ∈ cited.position, Painted after (cited.image e.1) (cited.image e.2.1) (τ e.2.2))
      "Builder's position does not hold the lemma that he cites"
    return ⟨fun all => (cited.listed all).map symmetry into⟩
  return ⟨fun lemmas => ⟨joins, fun c mem => ⟨free c mem, all c mem lemmas⟩⟩⟩

def readBuilder (G : Game) (k : Nat) (P : Position) (next : Layer) :
    Read σ (Shown (next.All (G.Forces (k - 1)) → G.Forces k P)) := do
  let ⟨time⟩ ← require (0 < k) "Builder has no round left"
  let ends ← readBytes 2
  let ⟨opens⟩ ← readOpening G (k - 1) P ends[0]!.toNat ends[1]!.toNat next
  return ⟨fun all => (opens all).forces.later (Nat.le_of_eq (Nat.sub_add_cancel time))⟩

/-! ### Painter -/

/-- The reach of each color. -/
abbrev Reaches (G : Game) (P : Position) := ∀ c, Reach (Near (G.target c) (graph c P))

/-- The reach of each color, in a position where none holds its target. -/
private structure Outlook (G : Game) (P : Position) where
  reach : Reaches G P
  slack : ByColor Nat
  sound : G.Slack P slack

private def outlook (G : Game) (P : Position) (reach : ∀ c, ST σ (Reach (Near (G.target c) (graph c P)))) :
    Read σ (Outlook G P) := do
  let own c : ST σ _ := if c ∈ G.colors then reach c else pure (.constant 0 fun _ _ _ => Nat.zero_le _)
  let (red, blue, green) := (← own .red, ← own .blue, ← own .green)
  let reach : Reaches G P := fun | .red => red | .blue => blue | .green => green
  let ⟨needs⟩ ← require (∀ c ∈ G.colors, 0 < (reach c).need) "a color holds its target in a position of Painter's"
  return ⟨reach, .of fun c => if c ∈ G.colors then (reach c).need - 1 else 0, fun c => ⟨fun mem near => by
    have := (reach c).need_le near; have := needs c mem; simp only [ByColor.get_of, mem, if_true] at *; omega,
    fun out => by simp [out]⟩⟩

private def Outlook.isDead (o : Outlook G P) (k u v : Nat) (c : Color) : Bool :=
  k + o.slack c < (o.reach c).cost u v + total o.slack

private theorem Outlook.not_live {o : Outlook G P} (dead : o.isDead k u v c) : ¬G.Live P o.slack k u v c :=
  fun ⟨_, near, _⟩ => by have := (o.reach c).cost_le near; have := of_decide_eq_true dead; omega

private def Outlook.isFar (o : Outlook G P) (k u v : Nat) : Bool :=
  k ≤ total fun c => if c ∈ G.colors then (o.reach c).cost u v - 1 else 0

private theorem Outlook.not_last {o : Outlook G P} (far : o.isFar k u v) : ¬G.CanBeLast P k u v := by
  intro ⟨j, soon, near⟩
  have le (c) : (if c ∈ G.colors then (o.reach c).cost u v - 1 else 0) ≤ j c := by
    split
    · exact Nat.sub_le_of_le_add ((o.reach c).cost_le (near c ‹_›))
    · exact Nat.zero_le _
  exact Nat.not_le.2 soon <| Nat.le_trans (of_decide_eq_true far) <|
    Nat.add_le_add (Nat.add_le_add (le .red) (le .blue)) (le .green)

/-- Reads the step after Painter's reply, with `k` rounds left. `look` is run only if it is needed. -/
private def readReply (G : Game) (k : Nat) (P : Position) (next : Layer) (look : Read σ (Outlook G P)) :
    Read σ (Shown (next.All (¬G.Forces k ·) → ¬G.Forces k P)) := do
  let some cited ← readCitation G next
    | let o ← look
      let ⟨far⟩ ← require (∀ e ∈ G.freePairs P, o.isFar k e.1 e.2) "the targets are still within reach"
      return ⟨fun _ => not_forces_of_out_of_reach o.sound.not_ended fun e mem => o.not_last (far e mem)⟩
  -- These lead back from the image to the lemma.
  let ρ := place cited.vertices
  let τ c := numberedColor (place cited.colors (colorNumber c))
  let ⟨symmetry⟩ ← requireSymmetry G ρ τ place_injective
  let forgotten := P.filter fun e => ¬Painted cited.position (ρ e.1) (ρ e.2.1) (τ e.2.2)
  have kept (e) (mem : e ∈ P) (out : ¬e ∈ forgotten) : Painted cited.position (ρ e.1) (ρ e.2.1) (τ e.2.2) :=
    Classical.not_not.1 fun no => out (List.mem_filter.2 ⟨mem, decide_eq_true no⟩)
  if nothing : forgotten = [] then
    return ⟨fun all forces => cited.listed all (forces.map symmetry fun e mem => kept e mem (by simp [nothing]))⟩
  let o ← look
  let ⟨dead⟩ ← require (∀ e ∈ forgotten, o.isDead k e.1 e.2.1 e.2.2) "Painter's lemma lacks an edge that is live"
  return ⟨fun all forces => cited.listed all <| forces.of_live o.sound symmetry fun e mem live =>
    kept e mem fun h => o.not_live (dead e h) live⟩

def readPainter (G : Game) (known : ∀ c, Known σ (G.target c)) (k : Nat) (P : Position) (next : Layer) :
    Read σ (Shown (next.All (¬G.Forces (k - 1) ·) → ¬G.Forces k P)) := do
  let o ← outlook G P fun c => reachOf (known c) (graph c P)
  let ⟨all⟩ ← readAll (G.freePairs P) (goal := fun e => next.All (¬G.Forces (k - 1) ·) →
      ∃ c ∈ G.colors, ¬G.Live P o.slack k e.1 e.2 c ∨ ¬G.Forces (k - 1) ((e.1, e.2, c) :: P)) fun e _ => do
    let number + 1 ← readNumber
      | let ⟨dead⟩ ← require (∃ c ∈ G.colors, o.isDead k e.1 e.2 c) "a pair that is live in every color has no reply"
        return ⟨fun _ => dead.imp fun _ h => ⟨h.1, .inl (o.not_live h.2)⟩⟩
    let ⟨⟨color, _⟩⟩ ← require (number < G.colors.length ∧ 0 < k) "a reply has no color or no round"
    let c := G.colors[number]
    let after := (e.1, e.2, c) :: P
    let ⟨survives⟩ ← readReply G (k - 1) after next <| outlook G after fun d =>
      if same : c = d then reachOf (known d) (graph d after)
      else pure ((o.reach d).weaken (by simp [after, graph, same]))
    return ⟨fun lemmas => ⟨c, List.getElem_mem color, .inr (survives lemmas)⟩⟩
  return ⟨fun lemmas => not_forces_of_replies o.sound fun e mem => all e mem lemmas⟩

/-- The body for `rounds none`: a color for each free pair. -/
def readColoring (G : Game) (start : Position) : Read σ (Shown (∀ k, ¬G.Forces k start)) := do
  let added ← (G.freePairs start).mapM fun e => do
    let some c := G.colors[(← readBytes 1)[0]!.toNat]? | reject "Painter's coloring has a color that the game has not"
    return (e.1, e.2, c)
  let full := added ++ start
  let ⟨colored⟩ ← require (∃ B ∈ G.board, ∀ e ∈ B.edges, ∃ c ∈ G.colors, Painted full e.1 e.2 c)
    "only on a board can Painter last"
  let ⟨absent⟩ ← require (∀ c ∈ G.colors, (G.target c).all (·.isAbsent (graph c full)))
    "Painter's coloring of the board holds a target"
  return ⟨fun _ => colored.elim fun _ h => not_forces_of_full (List.subset_append_right ..) h.1 h.2
    fun ⟨c, mem, near⟩ => not_near_of_isAbsent (absent c mem) near⟩

end Ramsey.Online
