import Ramsey.Rules
import Ramsey.Sets.Bits

/-!
The game on sets, with no graphs. All that is left of a position is its uncolored edges, its turn, and which sets of
those edges are *safe* for each color: can all get that color with no target completed. Every inference rule is proved
here, and `Graphs/Bridge.lean` connects this game to the statement once.
-/
namespace Ramsey

instance {P : Color → Prop} [DecidablePred P] : Decidable (∀ c, P c) :=
  decidable_of_iff (P .red ∧ P .blue ∧ P .green) ⟨fun h c => by cases c <;> simp [h], fun h => ⟨h _, h _, h _⟩⟩

def Color.isIn (c : Color) : List Color → Bool
  | [] => false
  | d :: rest => c.ctorIdx == d.ctorIdx || c.isIn rest

/-- Lean's own test calls a closure for each member, which shows in the checker's time. -/
@[inline] instance {c : Color} {colors : List Color} : Decidable (c ∈ colors) := decidable_of_iff (c.isIn colors) <| by
  have same : ∀ c d : Color, c.ctorIdx = d.ctorIdx ↔ c = d := by decide
  induction colors <;> simp [Color.isIn, *]

@[inline] instance {R : Rules} {p c} : Decidable (R.MayUse p c) := by unfold Rules.MayUse; infer_instance

instance {R : Rules} {c} : Decidable (R.Counts c) := by unfold Rules.Counts; infer_instance

/-- The safe sets of each color. -/
@[ext] structure Family where
  Safe : Color → Bits → Prop
  mono : ∀ {c S T}, Safe c T → S ⊆ T → Safe c S

/-- The safe sets once `e` has the color `c`. -/
def Family.after (F : Family) (e : Nat) (c : Color) : Family where
  Safe d S := ¬e ∈ S ∧ F.Safe d (if d = c then S.insert e else S)
  mono h sub := ⟨by grind, F.mono h.2 (by grind)⟩

theorem Family.of_after {F : Family} {e c d S} (h : (F.after e c).Safe d S) : F.Safe d S := F.mono h.2 (by grind)

/-- One part of a claim: `player` loses, or else escapes. -/
structure Part where
  player : Player
  loses : Bool
  /-- The horizon, as the edges that are uncolored when it comes. With 0 it makes no difference. -/
  reserve : Nat := 0

@[inline] def Part.allows (part : Part) (loser : Option Player) : Bool := (loser == some part.player) == part.loses

/-- The provers are those whom the part does not allow to lose. -/
@[inline] def Part.isProver (part : Part) (p : Player) : Bool := (p == part.player) != part.loses

theorem Part.allows_some {part : Part} {p : Player} : part.allows (some p) = !part.isProver p := by
  simp [allows, isProver, bne]

structure Node where
  free : Bits
  family : Family
  turn : Turn

namespace Node
variable (R : Rules) (s : Node)

abbrev IsSafe (e : Nat) (c : Color) : Prop := s.family.Safe c (.single e)

def play (e : Nat) (c : Color) : Node := ⟨s.free.erase e, s.family.after e c, R.afterEdge s.turn⟩

def pass : Node := ⟨s.free, s.family, R.pass s.turn⟩

def Full : Prop := R.ending = .draw ∧ ∀ e, ¬e ∈ s.free

abbrev MayStop : Prop := R.least s.turn.mover ≤ s.turn.taken

def MayColor : Prop := ∃ e c, e ∈ s.free ∧ R.MayUse s.turn.mover c ∧ (s.IsSafe e c ∨ R.ending = .draw)

theorem card_play {e} (free : e ∈ s.free) (c) : (s.play R e c).free.card + 1 = s.free.card := Bits.card_erase free

end Node

/-- The next edge is within the horizon. -/
abbrev Part.HasRoom (part : Part) (s : Node) : Prop := part.reserve = 0 ∨ part.reserve < s.free.card

/-- The part holds from a node. A mover who is stuck needs no case: no prover then has a move, and for anyone else
every move is answered. An edge past the horizon ends the game with no loser. -/
inductive Wins (R : Rules) (part : Part) : Node → Prop
  | full {s} : s.Full R → part.allows R.loserOnFullBoard → Wins R part s
  | stop {s} : ¬s.Full R → part.isProver s.turn.mover → s.MayStop R → Wins R part (s.pass R) → Wins R part s
  | color {s e c} : part.HasRoom s → part.isProver s.turn.mover → e ∈ s.free → R.MayUse s.turn.mover c → s.IsSafe e c →
      Wins R part (s.play R e c) → Wins R part s
  | complete {s e c} : part.HasRoom s → part.isProver s.turn.mover → e ∈ s.free → R.MayUse s.turn.mover c →
      ¬s.IsSafe e c → R.ending = .draw → part.allows (R.loserByTarget s.turn.mover) → Wins R part s
  | every {s} : part.HasRoom s → ¬s.Full R → ¬part.isProver s.turn.mover → (s.MayStop R → Wins R part (s.pass R)) →
      (∀ e c, e ∈ s.free → R.MayUse s.turn.mover c → s.IsSafe e c → Wins R part (s.play R e c)) →
      (∀ e c, e ∈ s.free → R.MayUse s.turn.mover c → ¬s.IsSafe e c → R.ending = .draw →
        part.allows (R.loserByTarget s.turn.mover)) → Wins R part s
  | someLate {s} : ¬part.HasRoom s → part.isProver s.turn.mover → s.MayColor R → part.allows none → Wins R part s
  | everyLate {s} : ¬part.HasRoom s → ¬s.Full R → ¬part.isProver s.turn.mover →
      (s.MayStop R → Wins R part (s.pass R)) → (s.MayColor R → part.allows none) → Wins R part s

variable {R : Rules} {part : Part} {s : Node}

/-- The part holds after the mover colors `e` with `c`, if that is a move. -/
structure Answered (R : Rules) (part : Part) (s : Node) (e : Nat) (c : Color) : Prop where
  safe : s.IsSafe e c → Wins R part (s.play R e c)
  completes : ¬s.IsSafe e c → R.ending = .draw → part.allows (R.loserByTarget s.turn.mover)

theorem Wins.everyMove (room : part.HasRoom s) (live : ¬s.Full R) (opponent : ¬part.isProver s.turn.mover)
    (stop : s.MayStop R → Wins R part (s.pass R))
    (all : ∀ e, e ∈ s.free → ∀ c, R.MayUse s.turn.mover c → Answered R part s e c) : Wins R part s :=
  .every room live opponent stop (fun e c free may => (all e free c may).safe)
    fun e c free may => (all e free c may).completes

theorem Wins.someMove {e c} (room : part.HasRoom s) (prover : part.isProver s.turn.mover) (free : e ∈ s.free)
    (may : R.MayUse s.turn.mover c) (legal : s.IsSafe e c ∨ R.ending = .draw) (h : Answered R part s e c) :
    Wins R part s := by
  by_cases safe : s.IsSafe e c
  · exact .color room prover free may safe (h.safe safe)
  · have draw := legal.resolve_left safe
    exact .complete room prover free may safe draw (h.completes safe draw)

/-- A prover `P` and an opponent `O` take turns to color one edge, and `O` loses by completing a target. -/
structure Alternate (R : Rules) (part : Part) (P O : Player) : Prop where
  prover : part.isProver P
  opponent : ¬part.isProver O
  afterProver : R.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩
  afterOpponent : R.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩
  owes : 0 < R.least O
  avoids : R.goal = .avoid

instance {P O} : Decidable (Alternate R part P O) :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _ ∧ _ ∧ _)
    ⟨fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩, fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩⟩

/-- Only the opponent's safe moves need an answer. -/
theorem Alternate.everyMove {P O} (h : Alternate R part P O) (room : part.HasRoom s) (turn : s.turn = ⟨O, 0⟩)
    (live : ¬s.Full R) (all : ∀ e c, e ∈ s.free → R.MayUse O c → s.IsSafe e c → Wins R part (s.play R e c)) :
    Wins R part s := by
  refine .every room live (turn ▸ h.opponent) (fun may => ?_) (turn ▸ all) fun _ _ _ _ _ _ => ?_
  · have := h.owes; simp [Node.MayStop, turn] at may; omega
  · simpa [Rules.loserByTarget, h.avoids, Part.allows_some, turn] using h.opponent

/-- A prover `P` and an opponent `O` take turns to color one edge in their own colors, with no horizon, and `P` gains by
completing a target. -/
structure Race (R : Rules) (part : Part) (P O : Player) : Prop where
  prover : part.isProver P
  opponent : ¬part.isProver O
  afterProver : R.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩
  afterOpponent : R.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩
  owes : 0 < R.least O
  own : ¬R.shared
  used : P ∈ R.colors
  draw : R.ending = .draw
  gains : part.allows (R.loserByTarget P)
  endless : part.reserve = 0

theorem Race.someMove {P O e} (h : Race R part P O) (turn : s.turn = ⟨P, 0⟩) (free : e ∈ s.free)
    (next : s.IsSafe e P → Wins R part (s.play R e P)) : Wins R part s :=
  .someMove (.inl h.endless) (turn ▸ h.prover) free ⟨h.used, by simp [turn]⟩ (.inr h.draw)
    ⟨next, fun _ _ => turn ▸ h.gains⟩

theorem Race.everyMove {P O} (h : Race R part P O) (turn : s.turn = ⟨O, 0⟩) (live : ¬s.Full R)
    (all : ∀ e, e ∈ s.free → O ∈ R.colors → s.IsSafe e O ∧ Wins R part (s.play R e O)) : Wins R part s := by
  refine .everyMove (.inl h.endless) live (turn ▸ h.opponent) (fun may => ?_) fun e free c may => ?_
  · have := h.owes; simp [Node.MayStop, turn] at may; omega
  · obtain rfl : c = O := (turn ▸ may).2.resolve_left h.own
    exact ⟨fun _ => (all e free may.1).2, fun no => absurd (all e free may.1).1 no⟩

/-- The same part with no horizon. -/
abbrev Part.endless (part : Part) : Part := ⟨part.player, part.loses, 0⟩

theorem Alternate.endless {P O} (h : Alternate R part P O) : Alternate R part.endless P O :=
  ⟨h.prover, h.opponent, h.afterProver, h.afterOpponent, h.owes, h.avoids⟩

/-- The game ends within the horizon, because the room is more than the edges `live` that are safe for some color. -/
def Node.Ample (s : Node) (reserve : Nat) : Prop :=
  reserve = 0 ∨ ∃ live : Bits, (∀ e c, e ∈ s.free → s.IsSafe e c → e ∈ live) ∧ reserve + live.card < s.free.card

theorem Node.Ample.play {reserve e c} (h : s.Ample reserve) (free : e ∈ s.free) (safe : s.IsSafe e c) :
    (s.play R e c).Ample reserve := h.imp_right fun ⟨live, all, few⟩ =>
  ⟨live.erase e, fun x d mem h => Bits.mem_erase.2 ⟨all x d (Bits.mem_erase.1 mem).1 (Family.of_after h),
    (Bits.mem_erase.1 mem).2⟩, by have := Bits.card_erase (all e c free safe); have := s.card_play R free c; omega⟩

/-- With ample room the horizon makes no difference. -/
theorem Wins.ample {reserve} (wins : Wins R part s) (old : s.Ample part.reserve) (new : s.Ample reserve) :
    Wins R ⟨part.player, part.loses, reserve⟩ s := by
  have room {s : Node} {r} (h : s.Ample r) : r = 0 ∨ r < s.free.card := h.imp_right fun ⟨_, _, _⟩ => by omega
  induction wins with
  | full full allowed => exact .full full allowed
  | stop live prover may _ ih => exact .stop live prover may (ih old new)
  | color _ prover free may safe _ ih =>
    exact .color (room new) prover free may safe (ih (old.play free safe) (new.play free safe))
  | complete _ prover free may no draw allowed => exact .complete (room new) prover free may no draw allowed
  | every _ live opponent _ _ completes stop ih =>
    exact .every (room new) live opponent (fun may => stop may old new)
      (fun e c free may safe => ih e c free may safe (old.play free safe) (new.play free safe)) completes
  | someLate late | everyLate late => exact absurd (room old) late

end Ramsey
