import Ramsey.Checker.Words
import Ramsey.Online.Check
import Ramsey.Online.Words
import Sim.Checker.Check

/-! `sim-check`: streams a certificate to `Ramsey.Checker.check` or `Ramsey.Online.check`, and prints what it says. -/
open Ramsey.Checker

def usage : String := "\
Usage: sim-check [--max-megabytes N] FILE...

Checks certificates with a checker that is proved sound in Lean, and prints each claim that it proves.
FILE may be compressed, if the zstd command is installed. `-` reads an uncompressed one from standard input.
With --max-megabytes, a certificate is refused if it has more than N megabytes uncompressed.

Exit status: 0 valid, 1 invalid or unreadable, 2 bad arguments, 3 too large. Of several files, the highest."

abbrev Attempt := ExceptT Fault IO

/-- Small enough to stay in the cache while it is hashed and read. -/
def chunkSize : USize := 0x10000

/-- Whether the first four bytes begin a zstd frame, or a skippable one. -/
def isCompressed (head : ByteArray) : Bool :=
  head.data == #[0x28, 0xB5, 0x2F, 0xFD] || head.data.modify 0 (· &&& 0xF0) == #[0x50, 0x2A, 0x4D, 0x18]

def hex (bytes : ByteArray) : String := String.join (bytes.toList.map (·.toBitVec.toHex))

def isOnline (head : ByteArray) : Bool :=
  let start := "ramsey certificate 1\nonline ".toUTF8
  (head.extract 0 start.size).data == start.data

/-- The lines that say what a certificate proves. -/
def report (online : Bool) (source : BaseIO ByteArray) : EIO Fault (List String) := do
  if online then
    let verdict ← Ramsey.Online.check source
    return [s!"valid: {verdict.claim.describe}", s!"digest: {hex verdict.digest}"]
  let verdict ← check source
  let words := (Sim.Checker.restate verdict.claim).elim verdict.claim.describe (·.describe)
  let findings := verdict.findings.filterMap (·.describe verdict.claim.game.toRules)
  return s!"valid: {words}" :: findings ++ [s!"digest: {hex verdict.digest}"]

/-- Checks `head` and then what `next` gives. A fault in reading ends the file, and is reported before any other. -/
def checkStream (head : ByteArray) (next : Attempt ByteArray) (megabytes : Option Nat) : Attempt (List String) := do
  let head := head ++ (← next)
  let (unread, size, failure) := (← IO.mkRef head, ← IO.mkRef 0, ← IO.mkRef (none : Option Fault))
  let read : Attempt ByteArray := do
    let chunk := (← unread.swap .empty) ++ (← next)
    size.modify (· + chunk.size)
    if let some most := megabytes then
      if (← size.get) > most * 0x100000 then
        throw (.tooLarge s!"it has more than {most} megabytes; raise --max-megabytes")
    return chunk
  let source : BaseIO ByteArray := do
    if (← failure.get).isSome then return .empty
    match ← read.run.toBaseIO with
    | .ok (.ok chunk) => return chunk
    | .ok (.error fault) => failure.set fault; return .empty
    | .error error => failure.set (some (.invalid (toString error))); return .empty
  let result ← EIO.toBaseIO (report (isOnline head) source)
  -- A file over the limit is reported as such, even if its header is at fault.
  if megabytes.isSome then repeat if (← source).isEmpty then break
  if let some fault ← failure.get then throw fault
  ofExcept result

def checkPath (path : String) (megabytes : Option Nat) : Attempt (List String) := do
  let stream ← if path == "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk path .read
  let head ← stream.read 4
  unless isCompressed head do return ← checkStream head (stream.read chunkSize) megabytes
  let isFile ← if path == "-" then pure false else (·.type == .file) <$> System.FilePath.metadata path
  unless isFile do
    throw (.invalid "compressed input must be a plain file; name the file, or pipe it through `zstd -dc`")
  -- zstd follows a link only with `-f`, with which it would also pass on bytes that are in no frame.
  let file := (← IO.FS.realPath path).toString
  let zstd ← IO.Process.spawn { cmd := "zstd", args := #["-dcq", "--", file], stdout := .piped, stderr := .null }
  let status ← IO.mkRef (none : Option UInt32)
  checkStream .empty (megabytes := megabytes) do
    let chunk ← zstd.stdout.read chunkSize
    if chunk.isEmpty && (← status.get).isNone then status.set (← zstd.wait)
    if (← status.get).any (· != 0) then
      throw (.invalid "cannot decompress it: the file is damaged, or the zstd command is missing")
    return chunk

def checkFile (path : String) (megabytes : Option Nat) : IO UInt32 := do
  match ← (checkPath path megabytes).run.tryCatch fun error => pure (.error (.invalid (toString error))) with
  | .ok lines => lines.forM IO.println; return 0
  | .error (.invalid reason) => IO.eprintln s!"error: {path}: {reason}"; return 1
  | .error (.tooLarge reason) => IO.eprintln s!"error: {path}: {reason}"; return 3

def main (arguments : List String) : IO UInt32 := do
  let refuse : IO UInt32 := do IO.eprintln usage; return 2
  let checkFiles (paths : List String) (megabytes : Option Nat) : IO UInt32 :=
    if paths.isEmpty || paths.any (·.startsWith "--") then refuse
    else paths.foldlM (fun status path => max status <$> checkFile path megabytes) 0
  match arguments with
  | ["--help"] | ["-h"] => IO.println usage; return 0
  | "--max-megabytes" :: number :: paths => number.toNat?.elim refuse (checkFiles paths ∘ some)
  | paths => checkFiles paths none
