import Ramsey.Checker.Blocking
import Ramsey.Checker.Sketch
import Ramsey.Sets.Avoid

/-! The rule `avoiding`: Avoider completes no copy, whatever the other player takes. `Sets/Avoid.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {P : Player}

/-- The format's limit on Avoider's alive copies, which bounds the memory. -/
def mostAvoidedCopies : Nat := 8192

structure KnownAvoidance (K : Context) where
  avoider : Player
  (edges own : Bits)
  last : Bool
  avoids : ∀ F, edges \ own ⊆ F →
    Avoids (avoiderMoves last F) F fun S => ∃ m, K.arena.Copy avoider m ∧ m ⊆ edges ∧ m ⊆ own ∪ S

private def readKnownAvoidance (known : ST.Ref σ (Array (KnownAvoidance K))) (shared : ¬K.arena.rules.shared) (back : Nat)
    (copies : List Bits) (own : Bits) (last : Bool) (closed : Closed (K.arena.Copy P) copies) :
    Read σ (Shown (Shuns copies own last)) := do
  let cited ← recall (← known.get) back "the cited record does not exist"
  let maps ← readMaps K
  let edges := Bits.unionAll copies
  let ⟨same⟩ ← require (cited.avoider = P ∧ cited.last = last ∧ maps.image edges = cited.edges ∧
    maps.image (edges ∩ own) = cited.own) "the vertex map does not take these copies to the cited ones"
  return ⟨fun F sub => by
    obtain ⟨ρ, image, keeps⟩ := maps.keepsCopies shared
    have avoids := cited.avoids (ρ.image F)
    rw [same.1, same.2.1, ← same.2.2.1, ← same.2.2.2, image,
      show avoiderMoves last (ρ.image F) = avoiderMoves last F by simp [avoiderMoves, ρ.card_image]] at avoids
    refine (avoids fun x => ?_).rename ρ (by simp) fun S _ ⟨m, mem, inside⟩ => ⟨ρ.image m, ?_⟩
    · simp only [Bits.mem_sdiff, ρ.mem_image, Bits.mem_inter]
      exact fun h => sub _ (Bits.mem_sdiff.2 ⟨h.1, fun owned => h.2 ⟨h.1, owned⟩⟩)
    have ⟨copy, within⟩ := (closed m).1 mem
    rw [keeps, ρ.image_subset]
    refine ⟨copy, within, fun x => ?_⟩
    simp only [Bits.mem_union, ρ.mem_image, Bits.mem_inter]
    exact fun h => (Bits.mem_union.1 (inside _ h)).imp_left (⟨within _ h, ·⟩)⟩

private def readAvoid (known : ST.Ref σ (Array (KnownAvoidance K))) (shared : ¬K.arena.rules.shared) (depth : Nat)
    (copies : List Bits) (own : Bits) (last : Bool) (closed : Closed (K.arena.Copy P) copies) :
    Read σ (Shown (Shuns copies own last)) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
  let avoid := readAvoid known shared depth
  if let some m := copies.find? fun m => (m \ own).quickCount = 1 then
    let e := (m \ own).first
    let ⟨h⟩ ← require (last = false ∧ e ∈ lacked copies own) "Avoider is left an edge that completes a target"
    return ⟨h.1 ▸ (← avoid _ own true (closed.avoiding (.single e))).down.leave h.2⟩
  if low : potential own copies * (if last then 2 else 1) < weight ∅ then return ⟨.potential low⟩ else
  let lacks := lacked copies own
  let table := Table.of (fun e => if e ∈ lacks then companions e (lacks.erase e) copies else ∅) K.pairCount
  have companion {e f} (h : f ∈ table.get e) : e ≠ f ∧ e ∈ lacks ∧ ∀ m ∈ copies, e ∈ m → f ∈ m := by
    rw [Table.get_eq] at h; split at h
    · have ⟨mem, all⟩ := of_companions h
      exact ⟨(Bits.mem_erase.1 mem).2.symm, ‹_›, all⟩
    · exact absurd h Bits.not_mem_empty
  let e := (lacks.filter fun e => e ∈ (table.get e).unionOf table.get).first
  if paired : e ∈ (table.get e).unionOf table.get then
    let ⟨shuns⟩ ← avoid _ own last (closed.avoiding (.single e))
    return ⟨(Bits.mem_unionOf.1 paired).elim fun _ h =>
      have there := companion h.1
      have back := companion h.2
      shuns.pair there.1 ⟨there.2.1, back.2.1⟩ fun m mem => ⟨there.2.2 m mem, back.2.2 m mem⟩⟩
  else
  if let count + 1 ← readCoupleCount K.steps then
    return ⟨Avoids.couples (← readPairing copies own last (count + 1)).down⟩
  if moves : avoiderMoves last lacks then
    let e ← readNumber
    let ⟨mem⟩ ← require (e < 128 ∧ e ∈ lacks) "Avoider takes a pair that no copy lacks"
    return ⟨(← avoid copies (own.insert e) last closed).down.take moves mem.2⟩
  else
  if let back + 1 ← readNumber then return ← readKnownAvoidance known shared back copies own last closed
  let best := lacks \ lacks.unionOf table.get
  let ⟨covered⟩ ← require (lacks ≠ ∅ ∧ lacks ⊆ best ∪ best.unionOf table.get) "Avoider completes a target"
  let ⟨_, answered⟩ ← readEach (P := fun e => Shuns (avoiding copies (.single e)) own last) best (a := ())
    (done := ⟨fun _ => id, fun _ mem out => absurd mem out⟩) fun e _ _ =>
    return ⟨(), (← avoid _ own last (closed.avoiding (.single e))).down⟩
  have shuns : Shuns copies own last := .every moves (Bits.ne_empty.1 covered.1) fun f mem =>
    (Bits.mem_union.1 (covered.2 f mem)).elim (fun h => ⟨f, mem, fun _ _ => id, answered f h⟩) fun h =>
      (Bits.mem_unionOf.1 h).imp fun e h => ⟨(companion h.2).2.1, (companion h.2).2.2, answered e h.1⟩
  let edges := Bits.unionAll copies
  known.modify (·.push ⟨P, edges, edges ∩ own, last, fun F sub =>
    (shuns F fun x h => sub x (Bits.mem_sdiff.2 ((Bits.mem_sdiff.1 h).imp_right (mt (Bits.mem_inter.1 · |>.2))))).mono
      fun _ _ ⟨m, copy, within, inside⟩ => ⟨m, (closed m).2 ⟨copy, within⟩, fun x h =>
        Bits.mem_union.2 ((Bits.mem_union.1 (inside x h)).imp_left fun h => (Bits.mem_inter.1 h).2)⟩⟩)
  return ⟨shuns⟩

/-- A player who completes none of the copies that are left does not lose. -/
theorem avoiding_sound {A : Arena} {x : Colored A} {part O} {moves : Bool} (game : Avoidance A.rules part P O)
    (shuns : Shuns (unblocked x P) (x.edges P) (avoiderMoves moves x.free)) :
    Wins A.rules part (x.node ⟨if moves then P else O, 0⟩) := by
  refine (shuns x.free fun e mem => ?_).wins game rfl (blocking_sound game.used) ?_
  · obtain ⟨⟨m, listed, holds⟩, new⟩ := mem_lacked.1 mem
    exact (Bits.mem_union.1 ((A.mem_allWithin.1 listed).2 e holds)).resolve_left new
  · rw [show avoiderMoves (avoiderMoves moves x.free) x.free = moves by
      unfold avoiderMoves; cases moves <;> cases x.free.count % 2 == 1 <;> rfl]
    rfl

/-- Step 11. -/
def readAvoiding (known : ST.Ref σ (Array (KnownAvoidance K))) (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.Wins x turn)) := withAmpleRoom x turn do
  let R := K.arena.rules
  let P : Player := if K.part.isProver .red then .red else .blue
  let O : Player := if K.part.isProver .red then .blue else .red
  let moves : Bool := turn.mover = P
  let _ ← require (K.game.board.order ≤ 16) "this rule needs at most 16 vertices"
  let ⟨⟨prover, opponent, first, second, owes, own, used, draw, completes, mover⟩⟩ ← require (K.part.isProver P ∧
      ¬K.part.isProver O ∧ R.afterEdge ⟨P, 0⟩ = ⟨O, 0⟩ ∧ R.afterEdge ⟨O, 0⟩ = ⟨P, 0⟩ ∧ 0 < R.least O ∧ ¬R.shared ∧
      P ∈ R.colors ∧ R.ending = .draw ∧ K.part.allows (R.loserByTarget O) ∧ turn = ⟨if moves then P else O, 0⟩)
    "the rule `avoiding` needs avoidance with own colors, one edge a turn and the ending `draw`"
  let ⟨full⟩ ← require (K.part.allows R.loserOnFullBoard) "the rule `avoiding` needs a prover whom a full board suits"
  requireFew K.arena P (x.edges P ∪ x.free) (x.edges P ∪ x.free)
  let _ ← require ((aliveCopies x P (x.safe P)).length ≤ mostAvoidedCopies)
    "over 8192 copies of a target can still be completed"
  -- Each move, and each round of dropping copies, uses up an edge.
  let ⟨shuns⟩ ← readAvoid (P := P) known own (K.pairCount + 2) (unblocked x P) (x.edges P) (avoiderMoves moves x.free)
    closed_unblocked
  have wins := avoiding_sound (part := K.part.endless)
    ⟨prover, opponent, first, second, owes, own, used, draw, full, completes, rfl⟩ shuns
  return ⟨by rwa [← mover] at wins⟩

end Ramsey.Checker
