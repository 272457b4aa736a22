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

end Node

/-- The part holds from a node. A mover who is stuck needs no case: no prover then has a move, and for anyone else
every move is answered. -/
inductive Wins (R : Rules) (part : Part) : Node → Prop
  | full {s} : s.Full R → part.allows R.loserOnFullBoard → Wins R part s
  | stop {s} : ¬s.Full R → part.isProver s.turn.mover → s.MayStop R → Wins R part (s.pass R) → Wins R part s
  | color {s e c} : part.isProver s.turn.mover → e ∈ s.free → R.MayUse s.turn.mover c → s.IsSafe e c →
      Wins R part (s.play R e c) → Wins R part s
  | complete {s e c} : part.isProver s.turn.mover → e ∈ s.free → R.MayUse s.turn.mover c → ¬s.IsSafe e c →
      R.ending = .draw → part.allows (R.loserByTarget s.turn.mover) → Wins R part s
  | every {s} : ¬s.Full R → ¬part.isProver s.turn.mover → (s.MayStop R → Wins R part (s.pass R)) →
      (∀ e c, e ∈ s.free → R.MayUse s.turn.mover c → s.IsSafe e c → Wins R part (s.play R e c)) →
      (∀ e c, e ∈ s.free → R.MayUse s.turn.mover c → ¬s.IsSafe e c → R.ending = .draw →
        part.allows (R.loserByTarget s.turn.mover)) → Wins R part s

variable {R : Rules} {part : Part} {s : Node}

/-- The part holds after the mover colors `e` with `c`, if that is a move. -/
structure Answered (R : Rules) (part : Part) (s : Node) (e : Nat) (c : Color) : Prop where
  safe : s.IsSafe e c → Wins R part (s.play R e c)
  completes : ¬s.IsSafe e c → R.ending = .draw → part.allows (R.loserByTarget s.turn.mover)

theorem Wins.everyMove (live : ¬s.Full R) (opponent : ¬part.isProver s.turn.mover)
    (stop : s.MayStop R → Wins R part (s.pass R))
    (all : ∀ e, e ∈ s.free → ∀ c, R.MayUse s.turn.mover c → Answered R part s e c) : Wins R part s :=
  .every live opponent stop (fun e c free may => (all e free c may).safe)
    fun e c free may => (all e free c may).completes

theorem Wins.someMove {e c} (prover : part.isProver s.turn.mover) (free : e ∈ s.free) (may : R.MayUse s.turn.mover c)
    (legal : s.IsSafe e c ∨ R.ending = .draw) (h : Answered R part s e c) : Wins R part s := by
  by_cases safe : s.IsSafe e c
  · exact .color prover free may safe (h.safe safe)
  · have draw := legal.resolve_left safe
    exact .complete prover free may safe draw (h.completes safe draw)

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
theorem Alternate.everyMove {P O} (h : Alternate R part P O) (turn : s.turn = ⟨O, 0⟩) (live : ¬s.Full R)
    (all : ∀ e c, e ∈ s.free → R.MayUse O c → s.IsSafe e c → Wins R part (s.play R e c)) : Wins R part s := by
  refine .every live (turn ▸ h.opponent) (fun may => ?_) (turn ▸ all) fun _ _ _ _ _ _ => ?_
  · have := h.owes; simp [Node.MayStop, turn] at may; omega
  · simpa [Rules.loserByTarget, h.avoids, Part.allows_some, turn] using h.opponent

end Ramsey
