import Ramsey.Sets.Game

/-! The argument of the rule `filling`: the prover colors each edge before it can become unsafe in every color. -/
namespace Ramsey
variable {R : Rules} {part : Part} {P O : Player} {s : Node} {queue : List Nat} {risky : Bits} {wait : Nat}

/-- After any `k` safe moves on other edges, `e` is safe for some color. -/
def Node.Survives (R : Rules) (e : Nat) : (k : Nat) → Node → Prop
  | 0, s => ∃ c ∈ R.colors, s.IsSafe e c
  | k + 1, s => ∀ f c, f ∈ s.free → e ≠ f → s.IsSafe f c → Survives R e k (s.play R f c)

/-- Each edge that is not `risky` survives its delay, or for good if it is not in the queue. The prover moves after
`wait` moves, which is 0 or 1. -/
structure Queued (R : Rules) (s : Node) (queue : List Nat) (risky : Bits) (wait : Nat) : Prop where
  survives : ∀ e, e ∈ s.free \ risky → ∀ k, (e ∈ queue → k ≤ 2 * queue.idxOf e + wait) → s.Survives R e k
  /-- One edge may be left to an opponent who is last. -/
  few : risky.card ≤ (s.free.card + wait + 1) % 2

/-- The first of `edges` in the queue, or else any of them. All the others then move up. -/
private theorem exists_next {edges : Bits} (some : ∃ e, e ∈ edges) (queue : List Nat) : ∃ e, e ∈ edges ∧
    ∃ rest : List Nat, ∀ f, f ∈ edges → f ≠ e → f ∈ queue → f ∈ rest ∧ rest.idxOf f < queue.idxOf f := by
  induction queue with
  | nil => exact some.imp fun _ mem => ⟨mem, [], nofun⟩
  | cons a queue ih =>
    have later {f} (ne : f ≠ a) : (a :: queue).idxOf f = queue.idxOf f + 1 := by
      simp [List.idxOf_cons, beq_false_of_ne ne.symm]
    by_cases first : a ∈ edges
    · exact ⟨a, first, queue, fun f _ ne mem => ⟨List.mem_of_ne_of_mem ne mem, by rw [later ne]; omega⟩⟩
    obtain ⟨e, mem, rest, all⟩ := ih
    refine ⟨e, mem, rest, fun f among other queued => ?_⟩
    have ne : f ≠ a := fun eq => first (eq ▸ among)
    exact (all f among other (List.mem_of_ne_of_mem ne queued)).imp_right fun _ => by rw [later ne]; omega

namespace Queued

private theorem opponent_moves {e c} (h : Queued R s queue risky 1) (free : e ∈ s.free) (safe : s.IsSafe e c) :
    Queued R (s.play R e c) queue risky 0 := by
  refine ⟨fun f mem k le => ?_, by have := h.few; have := s.card_play R free c; omega⟩
  have ⟨left, out⟩ := Bits.mem_sdiff.1 mem
  have ⟨old, ne⟩ := Bits.mem_erase.1 left
  exact h.survives f (Bits.mem_sdiff.2 ⟨old, out⟩) (k + 1) (fun mem => Nat.succ_le_succ (le mem)) e c free ne safe

private theorem prover_moves (h : Queued R s queue risky 0) (some : 0 < s.free.card) :
    ∃ e c rest, e ∈ s.free ∧ c ∈ R.colors ∧ s.IsSafe e c ∧ Queued R (s.play R e c) rest risky 1 := by
  have few := h.few
  have split := Bits.card_split s.free risky
  have := Bits.card_le (s := s.free ∩ risky) (t := risky) fun _ mem => (Bits.mem_inter.1 mem).2
  obtain ⟨e, mem, rest, earlier⟩ := exists_next (edges := s.free \ risky) (Bits.exists_mem (by omega)) queue
  have free := (Bits.mem_sdiff.1 mem).1
  obtain ⟨c, used, safe⟩ := h.survives e mem 0 fun _ => Nat.zero_le _
  refine ⟨e, c, rest, free, used, safe, fun f mem k le => ?_, by have := s.card_play R free c; omega⟩
  have ⟨left, out⟩ := Bits.mem_sdiff.1 mem
  have ⟨old, ne⟩ := Bits.mem_erase.1 left
  have among := Bits.mem_sdiff.2 ⟨old, out⟩
  refine h.survives f among (k + 1) (fun queued => ?_) e c free ne safe
  have ⟨stays, _⟩ := earlier f among ne queued
  have := le stays; omega

/-- The prover always has a safe move, so the game ends with no loser, or by a target of the opponent's. -/
theorem wins (players : Alternate R part P O) (shared : R.shared) (draw : R.ending = .draw)
    (full : part.allows R.loserOnFullBoard) (h : Queued R s queue risky wait)
    (turn : wait = 0 ∧ s.turn = ⟨P, 0⟩ ∨ wait = 1 ∧ s.turn = ⟨O, 0⟩) : Wins R part s := by
  have drawn : part.allows none := by simpa only [Rules.loserOnFullBoard, players.avoids] using full
  induction size : s.free.card generalizing s queue wait with
  | zero => exact .full ⟨draw, Bits.card_eq_zero.1 size⟩ full
  | succ n ih =>
    have smaller {e} (free : e ∈ s.free) (c) : (s.play R e c).free.card = n := by have := s.card_play R free c; omega
    obtain ⟨rfl, turn⟩ | ⟨rfl, turn⟩ := turn
    · obtain ⟨e, c, rest, free, used, safe, next⟩ := h.prover_moves (by omega)
      have may : R.MayUse s.turn.mover c := ⟨used, .inl shared⟩
      by_cases room : part.HasRoom s
      · exact .color room (turn ▸ players.prover) free may safe <|
          ih next (.inr ⟨rfl, by simpa [Node.play, turn] using players.afterProver⟩) (smaller free c)
      · exact .someLate room (turn ▸ players.prover) ⟨e, c, free, may, .inl safe⟩ drawn
    have live : ¬s.Full R := fun over => by have := Bits.card_eq_zero.2 over.2; omega
    by_cases room : part.HasRoom s
    · exact players.everyMove room turn live fun e c free _ safe => ih (h.opponent_moves free safe)
        (.inl ⟨rfl, by simpa [Node.play, turn] using players.afterOpponent⟩) (smaller free c)
    refine .everyLate room live (turn ▸ players.opponent) (fun may => ?_) fun _ => drawn
    have := players.owes; simp [Node.MayStop, turn] at may; omega

end Queued
end Ramsey
