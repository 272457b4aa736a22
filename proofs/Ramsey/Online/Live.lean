import Ramsey.Online.Forces

/-! Painter's arguments: only live edges matter, and targets that are out of reach. -/
namespace Ramsey.Online
variable {G : Game} {P Q : Position} {c : Color} {d : Color → Nat} {k u v : Nat}

@[inline] def total (d : Color → Nat) : Nat := d .red + d .blue + d .green

private theorem total_update (d : Color → Nat) (c n) :
    total (fun e => if e = c then n else d e) + d c = total d + n := by
  cases c <;> simp [total] <;> omega

/-- Each color can take `d c` more edges and still not hold its target. The most is its need, less one. -/
def Game.Slack (G : Game) (P : Position) (d : Color → Nat) : Prop :=
  ∀ c, (c ∈ G.colors → ¬Near (G.target c) (graph c P) [] (d c)) ∧ (¬c ∈ G.colors → d c = 0)

/-- A copy through `uv` leaves Builder the rounds in which Painter uses up the slack of the other colors. -/
def Game.Live (G : Game) (P : Position) (d : Color → Nat) (k u v : Nat) (c : Color) : Prop :=
  ∃ j, Near (G.target c) (graph c P) [(u, v)] j ∧ j + total d ≤ k + d c

theorem Game.Slack.not_ended (slack : G.Slack P d) : ¬G.Ended P :=
  fun ⟨c, mem, near⟩ => (slack c).1 mem (near.later (Nat.zero_le _))

private theorem near_before {T S j e} (near : Near T (graph e ((u, v, c) :: P)) S j) :
    Near T (graph e P) S (j + if e = c then 1 else 0) := by
  by_cases same : e = c
  · subst same; simpa using Near.without (E' := [(u, v)]) (by simpa [graph] using near)
  · simpa [graph, same, Ne.symm same] using near

private theorem Game.Slack.spend (slack : G.Slack P d) (goes : d c = 0 → ¬G.Ended ((u, v, c) :: P)) :
    G.Slack ((u, v, c) :: P) fun e => if e = c then d c - 1 else d e := by
  refine fun e => ⟨fun mem near => ?_, by have := (slack e).2; grind⟩
  by_cases last : e = c ∧ d c = 0
  · exact goes last.2 ⟨e, mem, near.later (by simp [last])⟩
  · exact (slack e).1 mem ((near_before near).later (by grind))

/-- Painter uses up all the slack before a game can end. -/
private theorem Game.Slack.lt (slack : G.Slack P d) (forces : G.Forces k P) : total d < k := by
  induction k generalizing P d with
  | zero => exact absurd forces slack.not_ended
  | succ k ih =>
    obtain ⟨u, v, _, all⟩ := forces.resolve_left slack.not_ended
    by_cases spent : ∀ c, d c = 0
    · simp [total, spent]
    obtain ⟨c, left⟩ := Classical.not_forall.1 spent
    have := ih (slack.spend (absurd · left)) (all c (Classical.not_not.1 (mt (slack c).2 left)))
    have := total_update d c (d c - 1)
    omega

private def KeepsLive (G : Game) (k : Nat) : Prop := ∀ {P Q : Position} {d}, G.Slack P d → G.Forces k P →
  (∀ u v c, (u, v, c) ∈ P → G.Live P d k u v c → Painted Q u v c) → G.Forces k Q

/-- What is live after a round was live before it. -/
private theorem KeepsLive.round (keeps : KeepsLive G k) (slack : G.Slack P d) (time : total d ≤ k)
    (forces : G.Forces k ((u, v, c) :: P))
    (kept : ∀ x y e, (x, y, e) ∈ (u, v, c) :: P → G.Live P d (k + 1) x y e → Painted Q x y e) : G.Forces k Q := by
  by_cases ended : G.Ended ((u, v, c) :: P)
  · obtain ⟨e, mem, near⟩ := ended
    exact Game.Ended.forces ⟨e, mem, near.restrict fun _ h near =>
      has_graph.2 (kept _ _ e (mem_graph.1 h) ⟨_, near_before near, by split <;> omega⟩)⟩
  · refine keeps (slack.spend fun _ => ended) forces fun x y e mem ⟨j, near, le⟩ =>
      kept x y e mem ⟨_, near_before near, ?_⟩
    have := total_update d c (d c - 1)
    clear kept keeps; grind

private theorem keepsLive : KeepsLive G k := by
  induction k with
  | zero => exact fun slack forces => absurd forces slack.not_ended
  | succ k ih =>
    intro P Q d slack forces kept
    obtain ⟨u, v, joins, all⟩ := forces.resolve_left slack.not_ended
    refine .inr ⟨u, v, joins, fun c mem =>
      KeepsLive.round ih slack (Nat.le_of_lt_succ (slack.lt forces)) (all c mem) ?_⟩
    exact fun x y e mem live => (List.mem_cons.1 mem).elim (fun eq => .inl (eq ▸ .head _))
      fun h => (kept x y e h live).imp (.tail _) (.tail _)

/-- Only live edges matter: Builder wins from any position that holds an image of those. -/
theorem Game.Forces.of_live {ρ σ} (forces : G.Forces k P) (slack : G.Slack P d) (symmetry : G.Symmetry ρ σ)
    (into : ∀ e ∈ P, G.Live P d k e.1 e.2.1 e.2.2 → Painted Q (ρ e.1) (ρ e.2.1) (σ e.2.2)) : G.Forces k Q := by
  refine (keepsLive (Q := P.filter fun e => Painted Q (ρ e.1) (ρ e.2.1) (σ e.2.2)) slack forces ?_).map symmetry
    fun _ mem => of_decide_eq_true (List.mem_filter.1 mem).2
  exact fun u v c mem live => .inl (List.mem_filter.2 ⟨mem, decide_eq_true (into _ mem live)⟩)

/-- The board's vertices, or else one more than the highest that has an edge. -/
def Game.order (G : Game) (P : Position) : Nat := G.board.elim (Online.order (P.map fun e => (e.1, e.2.1))) (·.order)

/-- Builder's choices. New vertices are all alike, so one stands for any, and two for any two. -/
def Game.freePairs (G : Game) (P : Position) : List Edge :=
  let all := match G.board with
    | some B => B.edges
    | none => let n := G.order P; pairsOf (n + 1) ++ [(n, n + 1)]
  all.filter fun e => G.colors.all fun c => ¬Painted P e.1 e.2 c

/-- Every edge that Builder may draw is like one of the free pairs. -/
theorem Game.Joins.like_free (joins : G.Joins u v) (free : ∀ c ∈ G.colors, ¬Painted P u v c) :
    ∃ ρ, G.Symmetry ρ id ∧ (∀ e ∈ P, ρ e.1 = e.1 ∧ ρ e.2.1 = e.2.1) ∧ Has (G.freePairs P) (ρ u) (ρ v) := by
  have mem {x y} (free : ∀ c ∈ G.colors, ¬Painted P x y c) {all} (h : Has all x y) :
      Has (all.filter fun e => G.colors.all fun c => ¬Painted P e.1 e.2 c) x y :=
    h.imp (List.mem_filter.2 ⟨·, by simpa using free⟩)
      (List.mem_filter.2 ⟨·, by simpa using fun c h (p : Painted P y x c) => free c h p.symm⟩)
  cases board : G.board with
  | some B =>
    exact ⟨id, G.symmetry_id, by simp, by simpa only [Game.freePairs, board, id] using mem free (joins.2 B board).2.2.2⟩
  | none =>
    have ne := joins.1
    obtain ⟨ρ, injective, fixed, clamped⟩ := exists_clamping (G.order P) (u := min u v) (v := max u v) (by omega)
    have fixes (e) (h : e ∈ P) : ρ e.1 = e.1 ∧ ρ e.2.1 = e.2.1 := by
      have := Has.lt (E := P.map fun e => (e.1, e.2.1)) (.inl (List.mem_map.2 ⟨e, h, rfl⟩))
      simp only [Game.order, board, Option.elim] at fixed
      exact ⟨fixed _ this.1, fixed _ this.2⟩
    have back {x y c} (h : (ρ x, ρ y, c) ∈ P) : (x, y, c) ∈ P := by
      have : ρ x = x ∧ ρ y = y := (fixes _ h).imp (injective ·) (injective ·)
      rwa [this.1, this.2] at h
    refine ⟨ρ, .of_injective injective board, fixes, ?_⟩
    simp only [Game.freePairs, board]
    refine mem (fun c h painted => free c h (painted.imp back back)) ?_
    simp only [Has, List.mem_append, mem_pairsOf, List.mem_singleton]
    clear mem fixes back fixed free injective; grind [clamp]

/-- Painter need answer only the free pairs that are live in every color. -/
theorem not_forces_of_replies (slack : G.Slack P d) (replies : ∀ e ∈ G.freePairs P, ∃ c ∈ G.colors,
    ¬G.Live P d k e.1 e.2 c ∨ ¬G.Forces (k - 1) ((e.1, e.2, c) :: P)) : ¬G.Forces k P := by
  suffices ∀ j ≤ k, ¬G.Forces j P from this k (Nat.le_refl k)
  intro j
  induction j with
  | zero => exact fun _ => slack.not_ended
  | succ j ih =>
    intro le forces
    have ih := ih (by omega)
    obtain ⟨u, v, joins, all⟩ := forces.resolve_left slack.not_ended
    obtain ⟨ρ, symmetry, fixes, listed⟩ := joins.like_free (P := P) fun c mem painted => ih ((all c mem).redraw painted)
    obtain ⟨x, y, listed, same⟩ : ∃ x y, (x, y) ∈ G.freePairs P ∧ ∀ c, Painted ((x, y, c) :: P) (ρ u) (ρ v) c :=
      listed.elim (⟨_, _, ·, fun _ => .inl (.head _)⟩) (⟨_, _, ·, fun _ => .inr (.head _)⟩)
    obtain ⟨c, mem, reply⟩ := replies _ listed
    have after : G.Forces j ((x, y, c) :: P) := (all c mem).map symmetry <| List.forall_mem_cons.2
      ⟨same c, fun e h => by rw [(fixes e h).1, (fixes e h).2]; exact .inl (.tail _ h)⟩
    refine reply.elim (fun dead => ih ?_) (· (after.later (by omega)))
    refine KeepsLive.round keepsLive slack (Nat.le_of_lt_succ (slack.lt forces)) after fun a b e mem ⟨i, near, _⟩ => ?_
    rcases List.mem_cons.1 mem with ⟨⟨⟩⟩ | h
    · exact absurd ⟨i, near, by omega⟩ dead
    · exact .inl h

/-- With `j c` more edges in each color, `uv` would complete every color. -/
def Game.CanBeLast (G : Game) (P : Position) (k u v : Nat) : Prop :=
  ∃ j, total j < k ∧ ∀ c ∈ G.colors, Near (G.target c) (graph c P) [(u, v)] (j c + 1)

/-- If Painter completes no target while she has a choice, the last edge completes one in every color. -/
private theorem exists_last (safe : ¬G.Ended P) (forces : G.Forces k P) :
    ∃ u v, G.Joins u v ∧ (∀ c ∈ G.colors, ¬Painted P u v c) ∧ G.CanBeLast P k u v := by
  induction k generalizing P with
  | zero => exact absurd forces safe
  | succ k ih =>
    obtain ⟨u, v, joins, all⟩ := forces.resolve_left safe
    by_cases last : ∀ c ∈ G.colors, G.Ended ((u, v, c) :: P)
    · refine ⟨u, v, joins, fun c mem painted => safe (Game.Forces.redraw (k := 0) (last c mem) painted),
        fun _ => 0, by simp [total], fun c mem => ?_⟩
      obtain ⟨e, used, near⟩ := last c mem
      rw [graph] at near
      split at near
      · subst e; exact Near.without (E' := [(u, v)]) (near.cases.resolve_right fun h => safe ⟨c, mem, h⟩)
      · exact absurd ⟨e, used, near⟩ safe
    · obtain ⟨c, mem, goes⟩ : ∃ c, c ∈ G.colors ∧ ¬G.Ended ((u, v, c) :: P) := by simpa using last
      obtain ⟨x, y, joins, free, j, soon, near⟩ := ih goes (all c mem)
      refine ⟨x, y, joins, fun e mem painted => free e mem (painted.imp (.tail _) (.tail _)),
        fun e => if e = c then j c + 1 else j e, by have := total_update j c (j c + 1); omega,
        fun e mem => (near_before (near e mem)).later (by dsimp only; split <;> simp [*])⟩

/-- Out of reach: no free pair can come to complete every color in time. -/
theorem not_forces_of_out_of_reach (safe : ¬G.Ended P) (far : ∀ e ∈ G.freePairs P, ¬G.CanBeLast P k e.1 e.2) :
    ¬G.Forces k P := by
  intro forces
  obtain ⟨u, v, joins, free, j, soon, near⟩ := exists_last safe forces
  obtain ⟨ρ, symmetry, fixes, listed⟩ := joins.like_free free
  have moved (c) (mem : c ∈ G.colors) : Near (G.target c) (graph c P) [(ρ u, ρ v)] (j c + 1) :=
    (near c mem).map symmetry.injective
      (fun e h => by have := fixes _ (mem_graph.1 h); rw [this.1, this.2]; exact .inl h) (by simp [Has])
  exact listed.elim (far _ · ⟨j, soon, moved⟩) (far _ · ⟨j, soon, fun c mem => (moved c mem).swap⟩)

end Ramsey.Online
