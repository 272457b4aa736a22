import Ramsey.Checker.Body

/-! The statements that a header's claims stand for, each of which has a part of the body. -/
namespace Ramsey.Checker
variable {σ : Type}

def _root_.Ramsey.Outcome.score? : Outcome → Option (Score × Player × Int)
  | .score kind maximizer value => some (kind, maximizer, value)
  | _ => none

structure Statement where
  player : Player
  loses : Bool
  horizon : Option Nat
  deriving DecidableEq

def statements (R : Rules) (finding : Finding) : List Statement :=
  match finding.outcome.loser, finding.length, finding.outcome with
  | some p, some L, _ => if R.LosesWhenFull p then [⟨p, true, none⟩] else [⟨p, true, some L⟩, ⟨p, false, some (L - 1)⟩]
  | some p, none, _ => [⟨p, true, none⟩]
  | none, _, .three forced => [.red, .blue, .green].map fun p => ⟨p, forced p, none⟩
  | none, _, _ => [⟨.red, false, none⟩, ⟨.blue, false, none⟩]

/-- A game and its start, with their data. -/
structure Start where
  game : Game
  position : Position
  arena : Arena
  models : arena.Models game
  colored : Colored arena
  shows : colored.Shows game position.coloring

namespace Start
variable (S : Start)

/-- The edges of the board. -/
def edges : Nat := S.game.colored S.position + S.colored.free.count

def part (statement : Statement) : Part := ⟨statement.player, statement.loses, statement.horizon.elim 0 (S.edges - ·)⟩

/-- The part holds after the move, or at the start if there is none. Past the horizon there is no loser. -/
structure Proves (part : Part) (move : Option Action) : Prop where
  allowed : ∀ a, move = some a → S.game.Allows S.position a
  fits : move.elim 0 Action.edges ≤ S.colored.free.card
  timely : part.loses → part.reserve + move.elim 0 Action.edges ≤ S.colored.free.card
  forced : part.reserve + move.elim 0 Action.edges ≤ S.colored.free.card → part.Forced S.game
    (S.colored.free.card - move.elim 0 Action.edges) (move.elim (.playing S.position) (S.game.after S.position))

/-- A length needs a winner, and is the whole board if the loser can lose in no other way. -/
def Admits (finding : Finding) : Prop := ∀ L ∈ finding.length, ∃ p ∈ finding.outcome.loser,
  0 < L ∧ L ≤ S.edges ∧ (S.game.LosesWhenFull p → L = S.edges)

instance {finding} : Decidable (S.Admits finding) := by unfold Admits; infer_instance

variable {S} {p : Player} {move : Option Action}

private theorem Proves.escapes (h : S.Proves ⟨p, false, 0⟩ move) :
    S.game.CanForce (· = p) (· ≠ some p) (move.elim (.playing S.position) (S.game.after S.position)) :=
  (Part.forced_escapes ▸ h.forced (by simpa using h.fits)).canForce (· rfl)

private theorem Proves.loses {reserve} (h : S.Proves ⟨p, true, reserve⟩ move) :
    S.game.LosesWithin p (S.colored.free.card - move.elim 0 Action.edges - reserve)
      (move.elim (.playing S.position) (S.game.after S.position)) :=
  (Part.forced_loses ▸ h.forced (h.timely rfl)).losesWithin id

private theorem length_sound {L} (admits : 0 < L ∧ L ≤ S.edges ∧ (S.game.LosesWhenFull p → L = S.edges))
    (all : ∀ statement ∈ if S.game.LosesWhenFull p then [⟨p, true, none⟩]
        else [⟨p, true, some L⟩, ⟨p, false, some (L - 1)⟩],
      S.Proves (S.part statement) move) :
    ∃ k, L = S.game.colored S.position + move.elim 0 Action.edges + k ∧
      S.game.LosesAfter p k (move.elim (.playing S.position) (S.game.after S.position)) := by
  have edges : S.edges = S.game.colored S.position + S.colored.free.card := by simp [edges]
  split at all
  next full =>
    have proves : S.Proves ⟨p, true, 0⟩ move := all _ (.head _)
    have stands : Stands S.arena S.game p S.colored.free.card (.playing S.position) := ⟨_, S.shows, Nat.le_refl _⟩
    refine ⟨_, by have := proves.fits; have := admits.2.2 full; omega, proves.loses,
      fun j lt loses => Nat.not_le.2 lt ?_⟩
    cases move with
    | none => exact stands.le S.models full loses
    | some a => exact (stands.after S.models full (proves.allowed a rfl)).le S.models full loses
  next =>
    have proves : S.Proves ⟨p, true, S.edges - L⟩ move := all _ (.head _)
    have escapes : S.Proves ⟨p, false, S.edges - (L - 1)⟩ move := all _ (.tail _ (.head _))
    have timely : S.edges - L + _ ≤ _ := proves.timely rfl
    exact ⟨_, by omega, proves.loses, fun j lt =>
      (Part.forced_escapes ▸ escapes.forced (by simp only; omega)).not_losesWithin (by omega)⟩

/-- A claim and its length follow from their statements. -/
theorem finding_sound {finding : Finding} (unscored : finding.outcome.score? = none) (admits : S.Admits finding)
    (all : ∀ statement ∈ statements S.game.toRules finding, S.Proves (S.part statement) finding.move) :
    finding.Holds S.game S.position := by
  obtain ⟨move, outcome, length⟩ := finding
  have winner {p t} (eq : outcome.loser = some p) (h : S.game.CanForce (· ≠ p) (· = some p) t) :
      outcome.Holds S.game t := by
    cases outcome <;> cases eq <;> exact h
  cases length with
  | some L =>
    obtain ⟨p, loser, admits⟩ := admits L rfl
    simp only [statements, show outcome.loser = some p from loser] at all
    have ⟨k, eq, exact⟩ := length_sound admits all
    refine ⟨?_, winner loser exact.1.canForce, fun _ same => ⟨p, k, loser, Option.some.inj same ▸ eq, exact⟩⟩
    split at all <;> exact (all _ (.head _)).allowed
  | none =>
    cases outcome
    case score => cases unscored
    all_goals refine ⟨(all _ (.head _)).allowed, ?_, nofun⟩
    case first | second => exact (Proves.loses (all _ (.head _))).canForce
    case draw => exact ⟨Proves.escapes (all _ (.head _)), Proves.escapes (all _ (.tail _ (.head _)))⟩
    case three forced =>
      intro p
      have : S.Proves ⟨p, forced p, 0⟩ move := all ⟨p, forced p, none⟩ (List.mem_map.2 ⟨p, by cases p <;> simp, rfl⟩)
      cases h : forced p <;> rw [h] at this
      · exact this.escapes
      · exact this.loses.canForce

end Start

def readAll {α : Type} {P : α → Prop} (read : ∀ a, Read σ (Shown (P a))) :
    (list : List α) → Read σ (Shown (∀ a ∈ list, P a))
  | [] => return ⟨nofun⟩
  | a :: rest => return ⟨List.forall_mem_cons.2 ⟨(← read a).down, (← readAll read rest).down⟩⟩

def Start.context (S : Start) (steps : Bits) (statement : Statement) : Context where
  game := S.game
  arena := S.arena
  models := S.models
  part := S.part statement
  bounded := statement.horizon.isSome
  endless := by simp +contextual [Start.part]
  steps := steps

def requireMove (S : Start) : (move : Option Action) →
    Read σ (Shown ((∀ a, move = some a → S.game.Allows S.position a) ∧ move.elim 0 Action.edges ≤ S.colored.free.card))
  | none => return ⟨nofun, Nat.zero_le _⟩
  | some .stop => do
    let ⟨may⟩ ← require (S.game.least S.position.turn.mover ≤ S.position.turn.taken ∧
      (S.game.ending = .draw → S.colored.free ≠ ∅)) "the header has a `move` that is no move of the start"
    return ⟨fun _ eq => Option.some.inj eq ▸ may.1, Nat.zero_le _⟩
  | some (.color u v c) => do
    let ⟨may⟩ ← require (u ≠ v ∧ pair u v ∈ S.colored.free ∧ S.game.MayUse S.position.turn.mover c ∧
      (pair u v ∈ S.colored.safe c ∨ S.game.ending = .draw)) "the header has a `move` that is no move of the start"
    return ⟨fun _ eq => Option.some.inj eq ▸ (S.shows.allows S.models).2
      ⟨may.1, may.2.1, may.2.2.1, may.2.2.2.imp_left S.colored.mem_safe.1⟩,
      Nat.zero_lt_of_lt (Bits.card_erase_lt may.2.1)⟩

private def readAfterMove (S : Start) {steps statement} (proof : ReadProof σ (S.context steps statement)) :
    (move : Option Action) → (∀ a, move = some a → S.game.Allows S.position a) →
    Read σ (Shown ((S.part statement).Forced S.game (S.colored.free.card - move.elim 0 Action.edges)
      (move.elim (.playing S.position) (S.game.after S.position))))
  | none, _ => return ⟨(← proof S.colored S.position.turn).down.canForce S.models S.shows⟩
  | some .stop, _ => return ⟨(← proof S.colored (S.game.pass S.position.turn)).down.canForce S.models S.shows⟩
  | some (.color u v c), allowed => do
    have may := (S.shows.allows S.models).1 (allowed _ rfl)
    let ⟨answered⟩ ← readAfter proof S.colored S.position.turn (pair u v) c may.2.1
      (show c ∈ S.arena.rules.colors from S.models.rules ▸ may.2.2.1.1)
    return ⟨answered.forced S.models S.shows (allowed _ rfl)⟩

/-- Reads the proof for one claim that has the statement. -/
private def readClaim (S : Start) {steps statement} (proof : ReadProof σ (S.context steps statement))
    (move : Option Action) : Read σ (Shown (S.Proves (S.part statement) move)) := do
  let ⟨⟨allowed, fits⟩⟩ ← requireMove S move
  if past : S.colored.free.count < (S.part statement).reserve + move.elim 0 Action.edges then
    let ⟨escapes⟩ ← require (¬(S.part statement).loses) "the game goes on past the horizon"
    return ⟨allowed, fits, (absurd · escapes), fun h => absurd h (by simpa using past)⟩
  else
    let ⟨forced⟩ ← readAfterMove S proof move allowed
    return ⟨allowed, fits, fun _ => by simpa using past, fun _ => forced⟩

/-- Reads a part for each statement. -/
def readParts (S : Start) (steps : Bits) (findings : List Finding) :
    Read σ (Shown (∀ finding ∈ findings, finding.Holds S.game S.position)) := do
  let ⟨admits⟩ ← require (∀ finding ∈ findings, S.Admits finding) "the header has a `length` that its claim cannot have"
  let ⟨unscored⟩ ← require (∀ finding ∈ findings, finding.outcome.score? = none) "only some of the claims are scores"
  let R := S.game.toRules
  let ⟨all⟩ ← readAll (list := (findings.flatMap (statements R)).eraseDups) fun statement => do
    let proof ← readLemmas (S.context steps statement)
    readAll (fun finding => readClaim S proof finding.move) (findings.filter (statement ∈ statements R ·))
  return ⟨fun finding mem => Start.finding_sound (unscored finding mem) (admits finding mem) fun statement has =>
    all statement (List.mem_eraseDups.2 (List.mem_flatMap.2 ⟨finding, mem, has⟩)) finding
      (List.mem_filter.2 ⟨mem, decide_eq_true has⟩)⟩

end Ramsey.Checker
