import Ramsey.Checker.Input
import Ramsey.Sets.Couples
import Ramsey.Sets.Wide

/-! The rule `pairing`, which ends a `block` or an `avoid`. `Sets/Couples.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type}

/-- The rule has no step. This number, which is no rule's step, stands for it among those that the header names. -/
def pairingMark : Nat := 16

def mostCouples : Nat := 64

private def readCouples (F : Bits) (strict : Bool) : (count : Nat) → Read σ { couples // Couples F strict couples }
  | 0 => return ⟨[], .nil⟩
  | count + 1 => do
    let e ← readNumber
    let f ← readNumber
    let ⟨mem⟩ ← require (e ∈ F ∧ f ∈ F) "a couple has an edge that no copy lacks, or that is in another couple"
    if same : e = f then
      let ⟨may⟩ ← require (strict = false) "a couple has the same edge twice"
      let ⟨rest, h⟩ ← readCouples (F.erase e) true count
      return ⟨.single e :: rest, may ▸ .one mem.1 h⟩
    else
      let ⟨rest, h⟩ ← readCouples ((F.erase e).erase f) strict count
      return ⟨(Bits.single e).insert f :: rest, .two same mem.1 mem.2 h⟩

/-- In halves, so that a copy meets its many couples with no allocation past K11. -/
private def eachHolds (copies couples : List Bits) : Bool :=
  let couples := couples.map Wide.of
  copies.all fun m => let m := Wide.of m; couples.any (·.isIn m)

/-- The number of couples that begins a `block` or an `avoid`, or 0 if the header does not name the rule. -/
@[inline] def readCoupleCount (steps : Bits) : Read σ Nat := if pairingMark ∈ steps then readNumber else pure 0

def readPairing (copies : List Bits) (own : Bits) (strict : Bool) (count : Nat) :
    Read σ (Shown (Paired copies own strict)) := do
  let _ ← require (count ≤ mostCouples) "a pairing has over 64 couples"
  let ⟨couples, h⟩ ← readCouples (lacked copies own) strict count
  let ⟨held⟩ ← require (eachHolds copies couples) "a copy holds no couple"
  return ⟨couples, h, by simpa [eachHolds] using held⟩

end Ramsey.Checker
