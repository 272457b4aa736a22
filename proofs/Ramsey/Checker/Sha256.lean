/-! SHA-256, as FIPS 180-4 defines it. It only detects damage: nothing is proved about it, and no proof uses it. -/
namespace Ramsey.Checker.Sha256

private def primes (count : Nat) : Array Nat :=
  ((Array.range 312).filter fun p => 2 ≤ p && (List.range p).all fun d => d < 2 || p % d != 0).take count

/-- The first 32 bits of the fraction of the `degree`-th root of `p`. -/
private def rootBits (degree p : Nat) : UInt32 :=
  .ofNat <| (List.range 40).foldr (init := 0) fun i root =>
    if (root + 2 ^ i) ^ degree ≤ p * 2 ^ (32 * degree) then root + 2 ^ i else root

def initialState : Array UInt32 := (primes 8).map (rootBits 2)

private def roundConstants : Array UInt32 := (primes 64).map (rootBits 3)

@[inline] private def rotate (x count : UInt32) : UInt32 := x >>> count ||| x <<< (32 - count)

/-- Overwrites `words`, from index `i` on, with the message schedule of the block at `offset`. -/
private def schedule (data : @& ByteArray) (offset : Nat) (words : Array UInt32) (i : Nat) : Array UInt32 :=
  if i < 16 then
    let k := offset + 4 * i
    let word := data[k]!.toUInt32 <<< 24 ||| data[k + 1]!.toUInt32 <<< 16 |||
      data[k + 2]!.toUInt32 <<< 8 ||| data[k + 3]!.toUInt32
    schedule data offset (words.set! i word) (i + 1)
  else if i < 64 then
    let x := words[i - 15]!
    let y := words[i - 2]!
    let word := words[i - 16]! + (rotate x 7 ^^^ rotate x 18 ^^^ x >>> 3) +
      words[i - 7]! + (rotate y 17 ^^^ rotate y 19 ^^^ y >>> 10)
    schedule data offset (words.set! i word) (i + 1)
  else words
termination_by 64 - i

private def rounds (constants words state : @& Array UInt32) (i : Nat) (a b c d e f g h : UInt32) : Array UInt32 :=
  if i < 64 then
    let t₁ := h + (rotate e 6 ^^^ rotate e 11 ^^^ rotate e 25) + (e &&& f ^^^ ~~~e &&& g) + constants[i]! + words[i]!
    let t₂ := (rotate a 2 ^^^ rotate a 13 ^^^ rotate a 22) + (a &&& b ^^^ a &&& c ^^^ b &&& c)
    rounds constants words state (i + 1) (t₁ + t₂) a b c (d + t₁) e f g
  else #[state[0]! + a, state[1]! + b, state[2]! + c, state[3]! + d,
    state[4]! + e, state[5]! + f, state[6]! + g, state[7]! + h]
termination_by 64 - i

private def absorb (data : @& ByteArray) (offset : Nat) (state words : Array UInt32) : (blocks : Nat) → Array UInt32
  | 0 => state
  | blocks + 1 =>
    let words := schedule data offset words 0
    let state := rounds roundConstants words state 0
      state[0]! state[1]! state[2]! state[3]! state[4]! state[5]! state[6]! state[7]!
    absorb data (offset + 64) state words blocks

private def bigEndian (bytes value : Nat) : ByteArray :=
  ⟨.ofFn (n := bytes) fun i => .ofNat (value >>> (8 * (bytes - 1 - i)))⟩

/-- Takes in the whole blocks of `data`. -/
def update (state : Array UInt32) (data : ByteArray) : Array UInt32 :=
  absorb data 0 state (.replicate 64 0) (data.size / 64)

/-- The hash of `length` bytes, of which `state` has taken in all but `rest`. -/
def finish (state : Array UInt32) (rest : ByteArray) (length : Nat) : ByteArray :=
  let padded := rest.push 0x80 ++ ⟨.replicate ((119 - rest.size % 64) % 64) 0⟩ ++ bigEndian 8 (8 * length)
  (update state padded).foldl (fun bytes word => bytes ++ bigEndian 4 word.toNat) .empty

end Ramsey.Checker.Sha256
