import Ramsey.Checker.Sha256
import Ramsey.Sets.Bits

/-!
Reads a certificate piece by piece, and hashes it on the way.

A reader that succeeds returns a proof of what it was asked to show, so its type is its soundness theorem. The
compiler erases these proofs. How bytes are decoded needs no proof: a misreading could only reject a good file.
-/
namespace Ramsey.Checker

inductive Fault
  | invalid (reason : String)
  | tooLarge (reason : String)

/-- Gives the next bytes of a file each time that it runs, and none at the end. -/
abbrev Source (σ : Type) := ST σ ByteArray

/-- What has come from the source. The last 32 bytes are held back, since they may be the digest. -/
structure Intake where
  held : ByteArray := .empty
  hash : Array UInt32 := Sha256.initialState
  released : Nat := 0
  /-- At the end of the file, whether its digest is right. -/
  intact : Option Bool := none

structure Input (σ : Type) where
  source : Source σ
  intake : ST.Ref σ Intake
  buffer : ST.Ref σ ByteArray
  cursor : ST.Ref σ Nat

abbrev Read (σ : Type) := ReaderT (Input σ) (EST Fault σ)

/-- What a reader returns if it has only shown `P`. -/
abbrev Shown (P : Prop) := PLift P

variable {σ α : Type}

def Input.open (source : Source σ) : ST σ (Input σ) :=
  return ⟨source, ← ST.mkRef {}, ← ST.mkRef .empty, ← ST.mkRef 0⟩

def digestSize : Nat := 32

/-- More rounds than any loop over a file can have. -/
def endless : Nat := 1 <<< 62

/-- Adds what the source gives next to the buffer. False once the file has ended. -/
def refill : Read σ Bool := fun input => do
  let intake ← input.intake.get
  if intake.intact.isSome then return false
  let chunk ← input.source
  let all := intake.held ++ chunk
  let size := if chunk.isEmpty then all.size - digestSize else (all.size - digestSize) / 64 * 64
  let (content, held, released) := (all.extract 0 size, all.extract size all.size, intake.released + size)
  input.intake.set <|
    if chunk.isEmpty then { held, released, intact := (Sha256.finish intake.hash content released).data == held.data }
    else { held, released, hash := Sha256.update intake.hash content }
  let cursor ← input.cursor.swap 0
  input.buffer.modify fun buffer => buffer.extract cursor buffer.size ++ content
  return true

/-- Whether `count` more bytes come before the digest. If so, they are then in the buffer. -/
def has (count : Nat) : Read σ Bool := do
  let input ← read
  for _ in [0:endless] do
    if (← input.cursor.get) + count ≤ (← input.buffer.get).size then return true
    unless ← refill do break
  return false

/-- Reads to the end of the file, and gives its digest if that is right. -/
def digest : Read σ (Option ByteArray) := do
  let input ← read
  for _ in [0:endless] do
    input.buffer.set .empty
    unless ← refill do break
  let intake ← input.intake.get
  return if intake.intact == some true then intake.held else none

@[noinline] def reject (reason : String) : Read σ α := fun input => do
  let offset := (← input.intake.get).released + (← input.cursor.get) - (← input.buffer.get).size
  throw (.invalid s!"byte {offset}: {reason}")

@[inline] def require (P : Prop) [Decidable P] (reason : String) : Read σ (Shown P) :=
  if h : P then pure ⟨h⟩ else reject reason

def readBytes (count : Nat) : Read σ ByteArray := do
  let input ← read
  if (← input.buffer.get).size < (← input.cursor.get) + count then
    unless ← has count do reject "the body ends too soon"
  let cursor ← input.cursor.get
  input.cursor.set (cursor + count)
  return (← input.buffer.get).extract cursor (cursor + count)

@[inline] private def readByte : Read σ Nat := do
  let input ← read
  let cursor ← input.cursor.get
  let buffer ← input.buffer.get
  if h : cursor < buffer.size then input.cursor.set (cursor + 1); return buffer[cursor].toNat
  else return (← readBytes 1)[0]!.toNat

private def readDigits (value weight : Nat) : (most : Nat) → Read σ Nat
  | 0 => reject "a number has more than 5 bytes"
  | most + 1 => do
    let byte ← readByte
    if byte < 128 then return value + weight * byte else readDigits (value + weight * (byte - 128)) (weight * 128) most

/-- Unsigned LEB128. -/
@[inline] def readNumber : Read σ Nat := do
  let byte ← readByte
  if byte < 128 then return byte else readDigits (byte - 128) 128 4

/-- Reads evidence for each member of a set, by rising number, and passes a value along. -/
@[specialize] def readEach {P : Nat → Prop} (s : Bits) (read : ∀ e, e ∈ s → α → Read σ { _a : α // P e }) (a : α)
    (rest := s) (done : rest ⊆ s ∧ ∀ e, e ∈ s → ¬e ∈ rest → P e := by grind) :
    Read σ { _a : α // ∀ e, e ∈ s → P e } := do
  if h : rest = ∅ then return ⟨a, by grind⟩ else
    let e := rest.first
    let ⟨a, _⟩ ← read e (done.1 e (Bits.first_mem h)) a
    readEach s read a (rest.erase e) (by grind)
termination_by rest.card
decreasing_by exact Bits.card_erase_lt (Bits.first_mem h)

/-- The entry that is `back` before the latest. -/
@[inline] def recall (list : Array α) (back : Nat) (missing : String) : Read σ α :=
  if _ : back < list.size then pure list[list.size - 1 - back] else reject missing

end Ramsey.Checker
