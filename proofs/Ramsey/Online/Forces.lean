import Ramsey.Online.Copies

/-!
The game with Builder free to draw a colored edge again, which then has several colors. Extra edges plainly never hurt
him there, and `forces_iff` shows that it is the same game.
-/
namespace Ramsey.Online

/-- The edges of one color. -/
def graph (c : Color) : Position → List Edge
  | [] => []
  | (u, v, d) :: rest => if d = c then (u, v) :: graph c rest else graph c rest

variable {G : Game} {P Q : Position} {c : Color} {k k' u v : Nat}

theorem mem_graph {e : Edge} : e ∈ graph c P ↔ (e.1, e.2, c) ∈ P := by
  fun_induction graph c P <;> grind

def Painted (P : Position) (u v : Nat) (c : Color) : Prop := (u, v, c) ∈ P ∨ (v, u, c) ∈ P

theorem has_graph : Has (graph c P) u v ↔ Painted P u v c := by simp [Has, Painted, mem_graph]

def isPainted (u v : Nat) (c : Color) : Position → Bool
  | [] => false
  | (a, b, d) :: rest => (u == a && v == b || v == a && u == b) && c == d || isPainted u v c rest

instance : Decidable (Painted P u v c) := decidable_of_iff (isPainted u v c P) <| by
  unfold Painted; fun_induction isPainted u v c P <;> grind

instance : Decidable (G.Joins u v) := by unfold Game.Joins; infer_instance

def Game.Ended (G : Game) (P : Position) : Prop := ∃ c ∈ G.colors, Near (G.target c) (graph c P) [] 0

def Game.Forces (G : Game) : Nat → Position → Prop
  | 0, P => G.Ended P
  | k + 1, P => G.Ended P ∨ ∃ u v, G.Joins u v ∧ ∀ c ∈ G.colors, G.Forces k ((u, v, c) :: P)

theorem Game.Ended.forces (ended : G.Ended P) : G.Forces k P := by cases k; exact ended; exact .inl ended

theorem Game.Forces.later (forces : G.Forces k P) (le : k ≤ k') : G.Forces k' P := by
  induction k generalizing k' P with
  | zero => exact Game.Ended.forces forces
  | succ k ih =>
    obtain ⟨k', rfl⟩ : ∃ j, k' = j + 1 := ⟨k' - 1, by omega⟩
    exact forces.imp_right fun ⟨u, v, joins, all⟩ => ⟨u, v, joins, fun c mem => ih (all c mem) (by omega)⟩

/-- Maps of the vertices and of the colors that keep the board and the targets. -/
structure Game.Symmetry (G : Game) (ρ : Nat → Nat) (σ : Color → Color) : Prop where
  injective : ρ.Injective
  board : ∀ B ∈ G.board, ∀ u v, B.Adj u v → B.Adj (ρ u) (ρ v)
  colors : ∀ c ∈ G.colors, σ c ∈ G.colors ∧ G.target (σ c) = G.target c ∧ ∃ d ∈ G.colors, σ d = c

theorem Game.Symmetry.of_injective {ρ : Nat → Nat} (injective : ρ.Injective) (endless : G.board = none) :
    G.Symmetry ρ id := ⟨injective, by simp [endless], fun c mem => ⟨mem, rfl, c, mem, rfl⟩⟩

theorem Game.symmetry_id : G.Symmetry id id := ⟨fun _ _ => id, fun _ _ _ _ => id, fun c mem => ⟨mem, rfl, c, mem, rfl⟩⟩

/-- Extra edges never hurt Builder: he wins from any position that holds an image of one from which he wins. -/
theorem Game.Forces.map {ρ σ} (forces : G.Forces k P) (symmetry : G.Symmetry ρ σ)
    (into : ∀ e ∈ P, Painted Q (ρ e.1) (ρ e.2.1) (σ e.2.2)) : G.Forces k Q := by
  have ended {P Q : Position} (into : ∀ e ∈ P, Painted Q (ρ e.1) (ρ e.2.1) (σ e.2.2)) : G.Ended P → G.Ended Q :=
    fun ⟨c, mem, near⟩ => ⟨σ c, (symmetry.colors c mem).1, (symmetry.colors c mem).2.1 ▸
      near.map symmetry.injective (fun e h => has_graph.2 (into _ (mem_graph.1 h))) (by simp)⟩
  induction k generalizing P Q with
  | zero => exact ended into forces
  | succ k ih =>
    refine forces.imp (ended into) fun ⟨u, v, joins, all⟩ => ⟨ρ u, ρ v,
      ⟨fun eq => joins.1 (symmetry.injective eq), fun B mem => symmetry.board B mem u v (joins.2 B mem)⟩,
      fun c mem => ?_⟩
    obtain ⟨d, used, rfl⟩ := (symmetry.colors c mem).2.2
    exact ih (all d used) (List.forall_mem_cons.2 ⟨.inl (.head _), fun e h => (into e h).imp (.tail _) (.tail _)⟩)

/-- Drawing a colored edge again only loses a round. -/
theorem Game.Forces.redraw (forces : G.Forces k ((u, v, c) :: P)) (painted : Painted P u v c) : G.Forces k P :=
  forces.map G.symmetry_id (List.forall_mem_cons.2 ⟨painted, fun _ => .inl⟩)

/-- A full coloring: Painter follows it, and never completes a target. -/
theorem not_forces_of_full {B} (sub : P ⊆ Q) (board : G.board = some B)
    (full : ∀ e ∈ B.edges, ∃ c ∈ G.colors, Painted Q e.1 e.2 c) (safe : ¬G.Ended Q) : ¬G.Forces k P := by
  refine mt (·.map G.symmetry_id (Q := Q) fun _ h => .inl (sub h)) ?_
  induction k with
  | zero => exact safe
  | succ k ih =>
    rintro (ended | ⟨u, v, joins, all⟩)
    · exact safe ended
    · obtain ⟨c, mem, painted⟩ : ∃ c ∈ G.colors, Painted Q u v c :=
        (joins.2 B board).2.2.2.elim (full _) fun h => (full _ h).imp fun _ => .imp_right .symm
      exact ih ((all c mem).redraw painted)

theorem Game.Wins.succ {χ} (wins : G.Wins k χ) : G.Wins (k + 1) χ := by
  induction k generalizing χ with
  | zero => exact .inl wins
  | succ k ih => exact wins.imp_right fun ⟨u, v, joins, free, all⟩ => ⟨u, v, joins, free, fun c mem => ih (all c mem)⟩

/-- Each edge has one of the game's colors, and no other. -/
def Game.Proper (G : Game) (P : Position) : Prop := ∀ e ∈ P, e.2.2 ∈ G.colors ∧ coloring P e.1 e.2.1 = some e.2.2

instance : Decidable (G.Proper P) := by unfold Game.Proper; infer_instance

theorem coloring_symm : coloring P u v = coloring P v u := by fun_induction coloring P <;> grind [paint]

theorem painted_of_coloring (eq : coloring P u v = some c) : Painted P u v c := by
  unfold Painted; fun_induction coloring P <;> grind [paint]

theorem Game.Proper.painted_iff (proper : G.Proper P) : Painted P u v c ↔ coloring P u v = some c :=
  ⟨fun h => h.elim (proper _ · |>.2) (coloring_symm.trans <| proper _ · |>.2), painted_of_coloring⟩

theorem Game.Proper.cons (proper : G.Proper P) (free : coloring P u v = none) (mem : c ∈ G.colors) :
    G.Proper ((u, v, c) :: P) := by
  refine List.forall_mem_cons.2 ⟨⟨mem, by simp [coloring, paint]⟩, fun e h => ⟨(proper e h).1, ?_⟩⟩
  have := (proper e h).2; have := @coloring_symm P u v
  clear proper; simp only [coloring, paint]; grind

theorem Game.Proper.forces_iff (proper : G.Proper P) : G.Forces k P ↔ G.Wins k (coloring P) := by
  have ended {P} (proper : G.Proper P) : G.Ended P ↔ G.Over (coloring P) := by
    simp only [Game.Ended, Game.Over, near_zero, has_graph, proper.painted_iff]
  induction k generalizing P with
  | zero => exact ended proper
  | succ k ih =>
    constructor
    · rintro (h | ⟨u, v, joins, all⟩)
      · exact .inl ((ended proper).1 h)
      cases color : coloring P u v with
      | none => exact .inr ⟨u, v, joins, color, fun c mem => (ih (proper.cons color mem)).1 (all c mem)⟩
      | some c =>
        have painted := painted_of_coloring color
        exact ((ih proper).1 ((all c (painted.elim (proper _ · |>.1) (proper _ · |>.1))).redraw painted)).succ
    · exact Or.imp (ended proper).2 fun ⟨u, v, joins, free, all⟩ =>
        ⟨u, v, joins, fun c mem => (ih (proper.cons free mem)).2 (all c mem)⟩

end Ramsey.Online
