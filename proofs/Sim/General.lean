import Ramsey.Outcomes
import Sim.Checker.Claim
import Sim.Inference
import Sim.Outcomes

/-! The game of `Ramsey/Rules.lean` with Sim's flags is the game of `Sim/Rules.lean`. -/
namespace Sim
open Ramsey (Color Graph)

def Game.general (game : Game) (n : Nat) : Ramsey.Game where
  board := .complete n
  target _ := .complete 3
  threePlayers := false
  colors := [.red, .blue]
  shared := false
  goal := .avoid
  ending := .draw
  least _ := 1
  most _ := match game with | .sim => some 1 | .simPlus => none

def Player.color : Player → Color
  | first => .red
  | second => .blue

def Claim.general (claim : Claim) : Ramsey.Claim :=
  ⟨claim.game.general claim.n, .empty,
    match claim.winner with | some .first => .first | some .second => .second | none => .draw⟩

variable {n : Nat} {game : Game} {c : Coloring n} {χ : Ramsey.Coloring} {p q : Player} {u v : Fin n}
  {turn : Ramsey.Turn}

@[simp] private theorem color_inj : p.color = q.color ↔ p = q := by cases p <;> cases q <;> simp [Player.color]

private def Same (c : Coloring n) (χ : Ramsey.Coloring) : Prop := ∀ u v : Fin n, χ u v = (c u v).map Player.color

private theorem Same.paint (same : Same c χ) : Same (paint c u v p) (Ramsey.paint χ u v p.color) := fun a b => by
  simp only [Sim.paint, Ramsey.paint, Fin.val_inj]; split <;> simp [same a b]

private theorem Same.uncolored (same : Same c χ) {a b} :
    (game.general n).Uncolored ⟨χ, turn⟩ a b ↔ ∃ u v : Fin n, a = u ∧ b = v ∧ u ≠ v ∧ c u v = none := by
  simp only [Ramsey.Game.Uncolored, Game.general, Graph.complete_adj]
  constructor
  · intro ⟨⟨ha, hb, ne⟩, free⟩
    exact ⟨⟨a, ha⟩, ⟨b, hb⟩, rfl, rfl, by simpa, by simpa using (same ⟨a, ha⟩ ⟨b, hb⟩).symm.trans free⟩
  · rintro ⟨u, v, rfl, rfl, ne, free⟩
    simp [Fin.val_inj, ne, same u v, free]

private theorem Same.ends (same : Same c χ) {loser} :
    (game.general n).Ends ⟨χ, turn⟩ loser ↔ Full c ∧ loser = none := by
  refine and_congr ?_ Iff.rfl
  simp only [same.uncolored]
  exact ⟨fun h u v ne free => h u v ⟨u, v, rfl, rfl, ne, free⟩, fun h _ _ ⟨u, v, _, _, ne, free⟩ => h u v ne free⟩

private theorem symm_paint (proper : Proper c) (a b) : paint c u v p a b = paint c u v p b a := by
  have := proper.symm a b; simp only [paint]; grind

private theorem Same.completes (same : Same c χ) (proper : Proper c) :
    (game.general n).Completes χ u v p.color ↔ HasTriangle (Sim.paint c u v p) p := by
  have painted (a b : Fin n) : Ramsey.paint χ u v p.color a b = some p.color ↔ Sim.paint c u v p a b = some p := by
    simp [same.paint a b]
  simp only [Ramsey.Game.Completes, Ramsey.Game.IsTarget, Game.general, List.not_mem_nil, false_and,
    exists_false, or_false,
    exists_eq_left, Ramsey.Injection, Graph.complete_adj]
  constructor
  · intro ⟨_, f, injection, all, _⟩
    let w (a : Fin 3) : Fin n := ⟨f a, (injection a a.isLt).1⟩
    have edge (a b : Fin 3) (ne : a.val ≠ b.val) : w a ≠ w b ∧ Sim.paint c u v p (w a) (w b) = some p :=
      have h := all a b ⟨a.isLt, b.isLt, ne⟩
      ⟨Fin.ne_of_val_ne h.1.2.2, (painted _ _).1 h.2⟩
    have ab := edge 0 1 (by decide); have bd := edge 1 2 (by decide); have ad := edge 0 2 (by decide)
    exact ⟨_, _, _, ab.1, bd.1, ad.1, ab.2, bd.2, ad.2⟩
  · intro ⟨a, b, d, ab, bd, ad, h₁, h₂, h₃⟩
    let w (i : Nat) := if i = 0 then a else if i = 1 then b else d
    have edge (i j) (h : i < 3 ∧ j < 3 ∧ i ≠ j) : w i ≠ w j ∧ Sim.paint c u v p (w i) (w j) = some p := by
      have symm := symm_paint (u := u) (v := v) (p := p) proper
      have := symm a b; have := symm b d; have := symm a d
      simp only [w]; clear painted symm; grind
    refine ⟨.inr (.inl rfl), fun i => w i,
      fun i hi => ⟨(w i).isLt, fun j hj eq => Classical.not_not.1 fun ne => (edge i j ⟨hi, hj, ne⟩).1 (Fin.ext eq)⟩,
      fun i j h => ⟨⟨(w i).isLt, (w j).isLt, Fin.val_ne_of_ne (edge i j h).1⟩, (painted _ _).2 (edge i j h).2⟩, ?_⟩
    refine Classical.not_not.1 fun misses => proper.triangleFree p ⟨a, b, d, ab, bd, ad, ?_⟩
    have old (i j) (h : i < 3 ∧ j < 3 ∧ i ≠ j) : c (w i) (w j) = some p := by
      rw [← (edge i j h).2, Sim.paint, if_neg]
      rintro (⟨hu, hv⟩ | ⟨hv, hu⟩)
      · exact misses ⟨i, j, h, congrArg _ hu, congrArg _ hv⟩
      · exact misses ⟨j, i, by omega, congrArg _ hu, congrArg _ hv⟩
    exact ⟨old 0 1 (by decide), old 1 2 (by decide), old 0 2 (by decide)⟩

private theorem Proper.paint (proper : Proper c) (ne : u ≠ v) (safe : ¬HasTriangle (paint c u v p) p) :
    Proper (paint c u v p) :=
  ⟨symm_paint proper, fun a => by have := proper.loopless a; simp only [Sim.paint]; grind,
    fun q triangle => if h : q = p then safe (h ▸ triangle) else proper.triangleFree q (triangle.of_paint h)⟩

/-- What a strategy in the general game gives in Sim. -/
private def Gives (part : Part) (n : Nat) (want : Option Ramsey.Player → Prop) : Ramsey.State → Prop
  | .over loser => want loser
  | .playing s => ∀ (c : Coloring n) (p : Player) (taken : Bool), Same c s.coloring → Proper c →
      s.turn = ⟨p.color, taken.toNat⟩ → (taken → part.game = .simPlus) → Forced part c p taken

private theorem gives {part : Part} {team want t} (forces : (part.game.general n).CanForce team want t)
    (prover : ∀ p : Player, team p.color ↔ p = part.prover) (draw : want none → part.toWin = false)
    (loser : ∀ p : Player, want p.color → p ≠ part.prover) : Gives part n want t := by
  have over {c : Coloring n} {p taken} (over : Over c) (reached : part.goal c) : Forced part c p taken := by
    have wins (next) : CanForce part.game part.prover part.goal ⟨c, next⟩ := .over over reached
    have : Nonempty Player := ⟨p⟩
    simp [Forced, wins]
  have live {c : Coloring n} {χ turn} (same : Same c χ) (proper : Proper c)
      (h : ∀ loser, ¬(part.game.general n).Ends ⟨χ, turn⟩ loser) : ¬Over c :=
    (·.elim (fun full => h _ (same.ends.2 ⟨full, rfl⟩)) fun ⟨p, triangle⟩ => proper.triangleFree p triangle)
  have lost {c : Coloring n} {u v p} (proper : Proper c) (triangle : HasTriangle (paint c u v p) p)
      (wanted : want p.color) :
      Forced part (paint c u v p) (part.game.nextMover p) part.game.nextTaken := by
    refine over (.inr ⟨_, triangle⟩) ?_
    unfold Part.goal; split
    · exact Player.ne_iff.1 (loser p wanted) ▸ triangle
    · exact fun h => proper.triangleFree _ (h.of_paint (loser p wanted).symm)
  have pass (p : Player) (k) : (part.game.general n).pass ⟨p.color, k⟩ = ⟨p.other.color, false.toNat⟩ := by
    cases p <;> rfl
  have goesOn {c : Coloring n} {χ u v} {p : Player} {taken : Bool} (same : Same c χ) (proper : Proper c) (ne : u ≠ v)
      (plus : taken → part.game = .simPlus) (safe : ¬(part.game.general n).Completes χ (u : Fin n) (v : Fin n) p.color)
      (next : Gives part n want
        (.playing ⟨Ramsey.paint χ u v p.color, (part.game.general n).afterEdge ⟨p.color, taken.toNat⟩⟩)) :
      Forced part (paint c u v p) (part.game.nextMover p) part.game.nextTaken := by
    refine next _ _ _ same.paint (proper.paint ne (mt (same.completes proper).2 safe)) ?_ ?_ <;>
      cases h : part.game <;> cases taken <;> cases p <;> first | rfl | simp [h, Game.nextTaken] at plus ⊢
  induction forces with
  | over wanted => exact wanted
  | ends ends wanted =>
    intro c p taken same proper _ _
    obtain ⟨full, rfl⟩ := same.ends.1 ends
    exact over (.inl full) (by simpa [Part.goal, draw wanted] using proper.triangleFree _)
  | @someMove s _ going own move _ ih =>
    obtain ⟨χ, _⟩ := s
    rintro c p taken same proper rfl plus
    replace own : p = part.prover := (prover p).1 own
    have colors {u v} (ne : u ≠ v) (free : c u v = none)
        (h : Forced part (paint c u v p) (part.game.nextMover p) part.game.nextTaken) : Forced part c p taken := by
      obtain ⟨next, turn, wins⟩ : ∃ next, (next = p.other ∨ part.game = .simPlus) ∧
          CanForce part.game part.prover part.goal ⟨paint c u v p, next⟩ := by
        cases game : part.game <;> simpa [game, own, Forced, Game.nextMover, Game.nextTaken] using h
      have wins := CanForce.someMove (s := ⟨c, p⟩) (live same proper going) own ⟨⟨u, v, ne, free, rfl⟩, turn⟩ wins
      cases taken
      · exact wins
      · rw [Forced, if_pos rfl, if_pos own]; exact ⟨p, wins⟩
    cases move with
    | color un may safe =>
      obtain ⟨u, v, rfl, rfl, ne, free⟩ := same.uncolored.1 un
      obtain rfl := may.2.resolve_left nofun
      exact colors ne free (goesOn same proper ne plus safe ih)
    | complete un may completes =>
      obtain ⟨u, v, rfl, rfl, ne, free⟩ := same.uncolored.1 un
      obtain rfl := may.2.resolve_left nofun
      exact colors ne free (lost proper ((same.completes proper).1 completes) ih)
    | stop may =>
      cases taken
      · nomatch may
      · rw [Forced, if_pos rfl, if_pos own]; exact ⟨_, ih c _ false same proper (pass ..) nofun⟩
  | @everyMove s going theirs _ ih =>
    obtain ⟨χ, _⟩ := s
    rintro c p taken same proper rfl plus
    replace theirs : ¬p = part.prover := mt (prover p).2 theirs
    have wins : CanForce part.game part.prover part.goal ⟨c, p⟩ := by
      refine .everyMove (live same proper going) theirs ?_
      rintro ⟨_, next⟩ ⟨⟨u, v, ne, free, rfl⟩, turn⟩
      have un := (same.uncolored (game := part.game) (turn := ⟨p.color, taken.toNat⟩)).2 ⟨u, v, rfl, rfl, ne, free⟩
      have may : (part.game.general n).MayUse p.color p.color :=
        ⟨by cases p <;> simp [Game.general, Player.color], .inr rfl⟩
      have h : Forced part (paint c u v p) (part.game.nextMover p) part.game.nextTaken := by
        by_cases completes : (part.game.general n).Completes χ u v p.color
        · exact lost proper ((same.completes proper).1 completes) (ih _ (.complete un may completes rfl))
        · exact goesOn same proper ne plus completes (ih _ (.color un may completes))
      cases game : part.game <;> simp [game, theirs, Forced, Game.nextMover, Game.nextTaken] at h turn
      · exact turn ▸ h
      · exact h next
    cases taken
    · exact wins
    rw [Forced, if_pos rfl, if_neg theirs]
    intro next
    by_cases h : next = p
    · exact h ▸ wins
    · exact Player.ne_iff.1 h ▸ ih _ (.stop (Nat.le_refl 1)) c _ false same proper (pass ..) nofun

private theorem Gives.start {part want} (h : Gives part n want (.playing .empty)) :
    CanForce part.game part.prover part.goal (start n) :=
  h _ .first false (fun _ _ => rfl) ⟨fun _ _ => rfl, fun _ => rfl, by simp [HasTriangle]⟩ rfl nofun

private theorem wins_of_loses (h : (game.general n).Loses .empty p.other.color) : Wins game n p :=
  (gives (part := ⟨game, p, true⟩) h (by simp [Player.ne_iff]) nofun (by simp [Player.other_ne])).start

private theorem safe_of_escapes (h : (game.general n).Escapes .empty p.color) :
    CanForce game p (¬HasTriangle · p) (start n) :=
  (gives (part := ⟨game, p, false⟩) h (by simp) (fun _ => rfl) (by simp)).start

private theorem wins_or_safe (p : Player) :
    (game.general n).Loses .empty p.other.color ∨ (game.general n).Escapes .empty p.other.color :=
  Ramsey.Game.loses_or_escapes (fun _ => Nat.one_pos) ..

theorem wins_iff_general : Wins game n p ↔ (game.general n).Loses .empty p.other.color :=
  ⟨fun wins => (wins_or_safe p).resolve_right fun escapes =>
    have ⟨_, _, triangle, safe, _⟩ := CanForce.meet wins (safe_of_escapes escapes) ⟨p, by simp [HasTriangle, start]⟩
    safe triangle, wins_of_loses⟩

theorem draw_iff_general : Draw game n ↔ (game.general n).Escapes .empty .red ∧ (game.general n).Escapes .empty .blue :=
  ⟨fun draw => have escapes (p) := (wins_or_safe p).resolve_left fun loses => (wins_of_loses loses).not_draw draw
    ⟨escapes .second, escapes .first⟩,
    fun h p => safe_of_escapes (match p with | .first => h.1 | .second => h.2)⟩

theorem Claim.holds_iff_general (claim : Claim) : claim.Holds ↔ claim.general.Holds :=
  match claim with
  | ⟨_, _, some .first⟩ | ⟨_, _, some .second⟩ => wins_iff_general
  | ⟨_, _, none⟩ => draw_iff_general

end Sim
