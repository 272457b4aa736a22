import Std.Data.DHashMap
import Ramsey.Sets.Copies
import Ramsey.Sets.Lots

/-! For the rule `outlasting`: the game on the sizes of the lots, whose value is what the opponent must pay. -/
namespace Ramsey.Checker
variable {σ : Type} {R : Rules} {part : Part}

/-- The format's limits, which bound the depth of the game on sizes. -/
def mostLots : Nat := 6
def mostPlanned : Nat := 64
def longestTurn : Nat := 8
/-- Bounds the memory for the costs of one step, and for those that are kept. -/
def mostCosts : Nat := 1 <<< 17
/-- More than any set of edges costs. -/
private def priceless : Nat := 255

deriving instance Hashable for Color, Turn

/-- What the game knows of a lot. -/
structure Tariff.Entry where
  owner : Player := .red
  price : Nat := 0
  isOpen : ByColor Bool := ⟨false, false, false⟩

/-- The lots without their edges. Most steps have the tariff and the sizes of an earlier one. -/
structure Tariff where
  opponent : Player
  entries : List Tariff.Entry

deriving instance DecidableEq, Hashable for ByColor, Tariff.Entry, Tariff

namespace Tariff
variable (T : Tariff) {turn : Turn} {sizes : List Nat} {cost i : Nat}

def entry (i : Nat) : Entry := T.entries[i]?.getD {}
@[inline] def owner (i : Nat) : Player := (T.entry i).owner
@[inline] def price (i : Nat) : Nat := (T.entry i).price
@[inline] def isOpen (p : Player) (i : Nat) : Bool := (T.entry i).isOpen p
@[inline] def pays (p : Player) (price : Nat) : Nat := if p = T.opponent then price else 0

structure Fits (L : Lots R part) : Prop where
  opponent : L.opponent = T.opponent
  owner : ∀ i, L.owner i = T.owner i
  price : ∀ i, L.price i = T.price i
  isOpen : ∀ p i, L.isOpen p i = T.isOpen p i

/-- `Lots.Cost`, for all lots with this tariff. -/
def Cost (R : Rules) (part : Part) (turn : Turn) (sizes : List Nat) (cost : Nat) : Prop :=
  ∀ L : Lots R part, T.Fits L → L.Cost turn sizes cost

variable {T}

theorem Cost.zero : T.Cost R part turn sizes 0 := fun _ _ => .zero

theorem Cost.mono {less} (h : T.Cost R part turn sizes cost) (le : less ≤ cost) : T.Cost R part turn sizes less :=
  fun L fits => (h L fits).mono le

theorem Cost.stop (prover : part.isProver turn.mover) (may : R.least turn.mover ≤ turn.taken)
    (next : T.Cost R part (R.pass turn) sizes cost) : T.Cost R part turn sizes cost :=
  fun L fits => .stop prover may (next L fits)

theorem Cost.take (prover : part.isProver turn.mover) (owns : T.owner i = turn.mover) (left : 0 < sizes[i]?.getD 0)
    (next : T.Cost R part (R.afterEdge turn) (sizes.modify i (· - 1)) cost) : T.Cost R part turn sizes cost :=
  fun L fits => .take prover ((fits.owner i).trans owns) left (next L fits)

theorem Cost.every (opposes : ¬part.isProver turn.mover)
    (stop : R.least turn.mover ≤ turn.taken → T.Cost R part (R.pass turn) sizes cost)
    (outside : R.afterEdge turn ≠ turn → T.Cost R part (R.afterEdge turn) sizes (cost - T.pays turn.mover 1))
    (steal : ∀ i, 0 < sizes[i]?.getD 0 → T.isOpen turn.mover i →
      T.Cost R part (R.afterEdge turn) (sizes.modify i (· - 1)) (cost - T.pays turn.mover (T.price i))) :
    T.Cost R part turn sizes cost := fun L fits =>
  have pays (price) : L.pays turn.mover price = T.pays turn.mover price := by rw [Lots.pays, fits.opponent, pays]
  .every opposes (stop · L fits) (fun ne => pays _ ▸ outside ne L fits) fun i left isOpen =>
    pays _ ▸ fits.price i ▸ steal i left (fits.isOpen .. ▸ isOpen) L fits

end Tariff

private abbrev Memo (R : Rules) (part : Part) (T : Tariff) :=
  Std.DHashMap (Turn × List Nat) fun key => { cost // T.Cost R part key.1 key.2 cost }

/-- The least of `bound` and the values for the first `count` numbers. -/
@[specialize] private def least {m} [Monad m] {P : Nat → Nat → Prop} (mono : ∀ {i a b}, P i a → b ≤ a → P i b)
    (value : ∀ i, m { a // P i a }) (bound : Nat) : (count : Nat) → m { a // a ≤ bound ∧ ∀ i < count, P i a }
  | 0 => pure ⟨bound, Nat.le_refl _, nofun⟩
  | count + 1 => do
    let ⟨a, below, earlier⟩ ← least (P := P) mono value bound count
    let ⟨b, latest⟩ ← value count
    pure ⟨min a b, by omega, fun i lt =>
      if eq : i = count then eq ▸ mono latest (Nat.min_le_right ..) else mono (earlier i (by omega)) (Nat.min_le_left ..)⟩

/-- What the opponent must pay before a prover has no edge left. -/
@[irreducible] private def cost (T : Tariff) (depth : Nat) (turn : Turn) (sizes : List Nat) :
    StateM (Memo R part T) { cost // T.Cost R part turn sizes cost } := do
  match depth with
  | 0 => return ⟨0, .zero⟩
  | depth + 1 =>
  if let some known := (← get).get? (turn, sizes) then return known
  -- The cost of a move with this price, if it is allowed. No cost is as high as that of one that is not.
  let after (Allowed : Prop) [Decidable Allowed] (next : Turn) (sizes : List Nat) (price : Nat) :
      StateM (Memo R part T) { c // Allowed → T.Cost R part next sizes (c - price) } :=
    if allowed : Allowed then do
      let ⟨c, h⟩ ← cost T depth next sizes
      pure ⟨c + price, fun _ => by simpa using h⟩
    else pure ⟨priceless, (absurd · allowed)⟩
  let ⟨stopped, stop⟩ ← after (R.least turn.mover ≤ turn.taken) (R.pass turn) sizes 0
  let found : { cost // T.Cost R part turn sizes cost } ←
    if prover : part.isProver turn.mover then do
      let other : { cost // T.Cost R part turn sizes cost } :=
        if may : R.least turn.mover ≤ turn.taken then ⟨stopped, .stop prover may (stop may)⟩ else ⟨0, .zero⟩
      let i := (List.range sizes.length).findIdx fun i => T.owner i = turn.mover ∧ 0 < sizes[i]?.getD 0
      if own : T.owner i = turn.mover ∧ 0 < sizes[i]?.getD 0 then
        let ⟨c, h⟩ ← cost T depth (R.afterEdge turn) (sizes.modify i (· - 1))
        pure (if other.1 < c then ⟨c, .take prover own.1 own.2 h⟩ else other)
      else pure other
    else do
      let ⟨paid, outside⟩ ← after (R.afterEdge turn ≠ turn) (R.afterEdge turn) sizes (T.pays turn.mover 1)
      let ⟨c, below, steal⟩ ← least (fun h le allowed => (h allowed).mono (by omega))
        (fun i => after (0 < sizes[i]?.getD 0 ∧ T.isOpen turn.mover i) (R.afterEdge turn) (sizes.modify i (· - 1))
          (T.pays turn.mover (T.price i))) (min stopped paid) sizes.length
        (P := fun i c => 0 < sizes[i]?.getD 0 ∧ T.isOpen turn.mover i →
          T.Cost R part (R.afterEdge turn) (sizes.modify i (· - 1)) (c - T.pays turn.mover (T.price i)))
      pure ⟨c, .every prover (fun may => (stop may).mono (by omega)) (fun ne => (outside ne).mono (by omega))
        fun i left isOpen => steal i (Nat.lt_of_not_le fun le => by simp [List.getElem?_eq_none le] at left) ⟨left, isOpen⟩⟩
  modify fun costs => (if costs.size < mostCosts then costs else ∅).insert (turn, sizes) found
  return found

/-- The costs that earlier steps have found. -/
abbrev Costs (R : Rules) (part : Part) :=
  Std.DHashMap (Tariff × Turn × List Nat) fun key => { cost // key.1.Cost R part key.2.1 key.2.2 cost }

@[irreducible] def costOf (known : ST.Ref σ (Costs R part)) (T : Tariff) (turn : Turn) (sizes : List Nat) :
    ST σ { cost // T.Cost R part turn sizes cost } := do
  if let some found := (← known.get).get? (T, turn, sizes) then return found
  -- A round uses up an edge of the lots, and has three turns at most.
  let found := (cost T (3 * (longestTurn + 2) * (mostPlanned + 2)) turn sizes ∅).1
  known.modify fun costs => (if costs.size < mostCosts then costs else ∅).insert (T, turn, sizes) found
  return found

end Ramsey.Checker
