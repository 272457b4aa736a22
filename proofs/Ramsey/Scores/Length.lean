import Ramsey.Checker.WideSketch
import Ramsey.Scores.Scoring

/-! The score `length`: the edges that are colored when the mover is stuck. -/
namespace Ramsey.Checker
variable {K : Context} {A : Arena} {x y : Colored K.arena} {turn : Turn} {threshold : Int}

def colored (x : Colored A) : Int := x.edges.union.count

private theorem colored_eq (x : Colored A) : colored x = A.board.card - x.free.card := by
  have := x.onBoard
  rw [colored, Bits.count_eq, Bits.card_split A.board x.edges.union, Colored.free,
    show A.board ∩ x.edges.union = x.edges.union by ext; grind]
  omega

theorem score_length {χ} (shows : x.Shows K.game χ) : K.game.score χ .length = colored x := by
  have rows (n) (le : n ≤ K.game.board.order) :
      ((List.range n).map fun v => K.game.count fun u => u < v ∧ ∃ c, K.game.HasColor χ c u v).sum =
        (List.range (pairCount n)).countP (· ∈ x.edges.union) := by
    induction n with
    | zero => rfl
    | succ n ih =>
      rw [List.range_succ, List.map_append, List.sum_append, ih (by omega), pairCount,
        List.range_add, List.countP_append,
        List.map_singleton, List.sum_singleton, List.countP_map, Game.count, Game.vertices]
      congr 1
      refine (Bits.card_eq_countP (s := (Bits.range n).filter (pair · n ∈ x.edges.union)) fun u => ?_).symm.trans
        (Bits.card_eq_countP fun u => ?_)
      · simp only [decide_eq_true_eq, Bits.mem_filter, Bits.mem_range, ByColor.mem_union, hasColor_iff shows]
        clear ih shows; grind
      · simp only [Bits.mem_filter, Bits.mem_range]
        exact and_congr_right fun lt => by rw [pair, if_pos lt]; rfl
  rw [Game.score, Game.vertices, rows _ (Nat.le_refl _), colored, Bits.count_eq, ← Bits.card_eq_countP fun e => ?_]
  rw [decide_eq_true_eq, and_iff_right_of_imp]
  exact fun mem => (ByColor.mem_union.1 mem).elim fun c mem => Bits.mem_range.1 (board_subset K e (x.onBoard c e mem))

/-- Positions with the same safe sets allow the same plays. -/
theorem length_sound {ρ : Renaming} (keeps : ρ.Keeps K.arena.rules K.arena.Copy) (size : x.free.card = y.free.card)
    (safe : ∀ c S, y.family.Safe (ρ.color c) (ρ.image S) ↔ x.family.Safe c S)
    (h : K.Secures threshold colored y turn) : K.Secures threshold colored x turn := by
  refine h.simulate ρ (fun x y => x.free.card = y.free.card ∧ ∀ c S,
    y.family.Safe (ρ.color c) (ρ.image S) ↔ x.family.Safe c S)
    ⟨size, safe⟩ keeps.mayUse (fun _ _ h => h.1) (fun _ _ h e c => ρ.image_single ▸ h.2 c (.single e))
    (fun x y h e c safe here there => ⟨?_, fun d S => ?_⟩) fun x y h _ => by rw [colored_eq, colored_eq, h.1]; exact id
  · have := x.card_paint (c := c) (free := here); have := y.card_paint (c := ρ.color c) (free := there); omega
  · rw [x.family_paint safe, y.family_paint (ρ.image_single ▸ (h.2 c _).2 safe), ρ.after_iff, h.2]; rfl

/-- The edges that are safe for some color. -/
def live (x : Colored A) : Bits := (ByColor.of x.safe).union

/-- Each edge that is colored from here on is live now. -/
theorem length_foregone (stuck : K.arena.rules.ending ≠ .draw) (least : K.Allows threshold (colored x))
    (most : K.Allows threshold (colored x + (live x).count)) : K.Secures threshold colored x turn := by
  let Within (y : Colored K.arena) :=
    y.free.card ≤ x.free.card ∧ x.free.card + (live y).card ≤ y.free.card + (live x).card
  refine ⟨fun y _ => Within y, ⟨Nat.le_refl _, Nat.le_refl _⟩, fun y turn ⟨fewer, bound⟩ => ?_⟩
  have kept (z next) (move : y.Next turn z next) : Within z := by
    cases move with
    | stop => exact ⟨fewer, bound⟩
    | @color e c free _ safe =>
      have mem (y : Colored K.arena) (e) :
        e ∈ live y ↔ ∃ c, y.family.Safe c (.single e) := by simp [live, Colored.mem_safe]
      have : (live (y.paint e c free)).card < (live y).card := by
        refine Bits.card_lt (e := e) (fun f => ?_) ((mem y e).2 ⟨c, safe⟩) ?_ <;> simp only [mem, y.family_paint safe]
        · exact Exists.imp fun _ => Family.of_after
        · exact fun ⟨_, h⟩ => h.1 (Bits.mem_single.2 rfl)
      have := y.card_paint (c := c) (free := free)
      simp only [Within]; omega
  refine ⟨fun _ => ?_, fun live _ => ?_, fun _ _ => kept⟩
  · simp only [Context.Allows, colored_eq, Bits.count_eq] at least most ⊢
    cases loses : K.part.loses <;> simp [loses] at least most ⊢ <;> omega
  · obtain ⟨z, next, move⟩ : ∃ z next, y.Next turn z next := by simpa [Colored.Ended, stuck] using live
    exact ⟨z, next, move, kept z next move⟩

def Scoring.length (K : Context) (threshold : Int) (stuck : K.arena.rules.ending ≠ .draw)
    (copies : WideCopies K.arena) : Scoring K .length threshold WideSketch where
  value := colored
  agrees := score_length
  harmless draw := absurd draw stuck
  safe x c := (copies.safe x c).bits
  safe_eq _ := funext fun _ => copies.bits_safe
  symmetric _ h := length_sound h.keeps h.size h.safe
  bounds x := let now := colored x; (now, now + (ByColor.of (copies.safe x)).joined.bits.count)
  foregone {x _} _ least most := length_foregone stuck least <| by
    rwa [show live x = (ByColor.of (copies.safe x)).joined.bits by ext; simp [live, copies.bits_safe]]
  sketch := copies.sketch
  isMatch maps here there := takes maps here.safe there.safe && takes maps here.colored there.colored
  forgetting {maps x y _} same size := by
    rw [Bool.and_eq_true] at same
    obtain ⟨_, keeps, safe⟩ := Maps.Match.renaming (here := (copies.sketch x).bits) (there := (copies.sketch y).bits)
      ⟨takes_sound same.1, takes_sound same.2⟩
    exact length_sound keeps size (by simpa only [copies.bits_sketch, sketch_family] using safe)

end Ramsey.Checker
