import Ramsey.Checker.Core
import Ramsey.Checker.Pairing

/-! The rule `blocking`: Breaker keeps Maker from every copy. `Sets/Block.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {M : Player} {Copy : Bits → Prop} {copies : List Bits} {own : Bits}
  {Kind : Type} [DecidableEq Kind] {Copies : Kind → Bits → Prop} {kind : Kind}

/-- The format's limit on Maker's alive copies, which bounds the memory. -/
def mostBlockedCopies : Nat := 65536

/-- The list has all the copies within its own edges, so those edges tell which list it is. -/
def Closed (Copy : Bits → Prop) (copies : List Bits) : Prop :=
  ∀ m, m ∈ copies ↔ Copy m ∧ m ⊆ Bits.unionAll copies

theorem Closed.avoiding (closed : Closed Copy copies) (edges) :
    Closed Copy (avoiding copies edges) := fun m => by
  refine ⟨fun mem => ⟨((closed m).1 (mem_avoiding.1 mem).1).1, fun x h => Bits.mem_unionAll.2 ⟨m, mem, h⟩⟩,
    fun ⟨copy, inside⟩ => mem_avoiding.2 ⟨(closed m).2 ⟨copy, fun x h => ?_⟩, fun ⟨x, h, met⟩ => ?_⟩⟩
  all_goals obtain ⟨other, mem, h⟩ := Bits.mem_unionAll.1 (inside x h)
  · exact Bits.mem_unionAll.2 ⟨other, (mem_avoiding.1 mem).1, h⟩
  · exact (mem_avoiding.1 mem).2 ⟨x, h, met⟩

/-- One part may block copies of several kinds: those of either player, or cliques of any order. -/
structure KnownBlock (Copies : Kind → Bits → Prop) where
  kind : Kind
  (edges own : Bits)
  stops : ∀ n, Stops n fun S => ∃ m, Copies kind m ∧ m ⊆ edges ∧ m ⊆ own ∪ S

/-- Those of the `candidates` that are in each copy that holds `e`. -/
def companions (e : Nat) (candidates : Bits) : List Bits → Bits
  | [] => candidates
  | m :: rest =>
    if e ∈ m then if candidates ∩ m = ∅ then ∅ else companions e (candidates ∩ m) rest
    else companions e candidates rest

theorem of_companions {e f candidates} (h : f ∈ companions e candidates copies) :
    f ∈ candidates ∧ ∀ m ∈ copies, e ∈ m → f ∈ m := by
  fun_induction companions e candidates copies <;> simp_all

abbrev ReadBlock (σ : Type) (Copy : Bits → Prop) :=
  ∀ copies own, Closed Copy copies → Read σ (Shown (∀ n, Stops n (Makes copies own)))

def readBreak (block : ReadBlock σ Copy) (copies : List Bits) (own : Bits)
    (closed : Closed Copy copies) : Read σ (Shown (∀ n, Breaks n (Makes copies own))) := do
  let e ← readNumber
  let ⟨new⟩ ← require (e < 128 ∧ ¬e ∈ own) "Breaker cannot take this pair"
  let ⟨stops⟩ ← block _ own (closed.avoiding (.single e))
  return ⟨fun n => (stops n).breaks new.2⟩

/-- Every vertex map takes copies to copies. -/
abbrev KeptByMaps (K : Context) (Copies : Kind → Bits → Prop) : Prop :=
  ∀ maps : Maps K, ∃ ρ : Renaming, maps.image = ρ.image ∧ ∀ kind m, Copies kind (ρ.image m) ↔ Copies kind m

private def readKnownBlock (known : ST.Ref σ (Array (KnownBlock Copies))) (kept : KeptByMaps K Copies) (back : Nat) :
    ReadBlock σ (Copies kind) := fun copies own closed => do
  let cited ← recall (← known.get) back "the cited block does not exist"
  let maps ← readMaps K
  let edges := Bits.unionAll copies
  let ⟨same⟩ ← require (cited.kind = kind ∧ maps.image edges = cited.edges ∧ maps.image (edges ∩ own) = cited.own)
    "the vertex map does not take these copies to the cited ones"
  return ⟨fun n => by
    obtain ⟨ρ, image, keeps⟩ := kept maps
    refine (cited.stops n).rename ρ fun S ⟨m, mem, inside⟩ => ⟨ρ.image m, ?_⟩
    have ⟨copy, within⟩ := (closed m).1 mem
    rw [same.1, ← same.2.1, ← same.2.2, image, keeps, ρ.image_subset]
    refine ⟨copy, within, fun x => ?_⟩
    simp only [Bits.mem_union, ρ.mem_image, Bits.mem_inter]
    exact fun h => (Bits.mem_union.1 (inside _ h)).imp_left (⟨within _ h, ·⟩)⟩

def readBlock (known : ST.Ref σ (Array (KnownBlock Copies))) (kept : KeptByMaps K Copies) (depth : Nat)
    (copies : List Bits) (own : Bits) (closed : Closed (Copies kind) copies) :
    Read σ (Shown (∀ n, Stops n (Makes copies own))) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
  let edges := Bits.unionAll copies
  let lacked := edges \ own
  let table := Table.of (fun e => if e ∈ lacked then companions e (lacked.erase e) copies else ∅) K.pairCount
  have companion {e f} (h : f ∈ table.get e) : e ≠ f ∧ ¬f ∈ own ∧ ∀ m ∈ copies, e ∈ m → f ∈ m := by
    rw [Table.get_eq] at h; split at h
    · have ⟨mem, all⟩ := of_companions h
      exact ⟨(Bits.mem_erase.1 mem).2.symm, (Bits.mem_sdiff.1 (Bits.mem_erase.1 mem).1).2, all⟩
    · exact absurd h Bits.not_mem_empty
  let paired := lacked.filter fun e => e ∈ (table.get e).unionOf table.get
  if paired ≠ ∅ then
    let ⟨stops⟩ ← readBlock known kept depth _ own (closed.avoiding paired)
    return ⟨fun n => (stops n).pairing fun e mem =>
      (Bits.mem_unionOf.1 (of_decide_eq_true (Bits.mem_filter.1 mem).2)).imp fun _ h =>
        have there := companion h.1
        have back := companion h.2
        ⟨there.1, back.2.1, there.2.1, fun m mem => ⟨there.2.2 m mem, back.2.2 m mem⟩⟩⟩
  let total := potential own copies
  if low : total < weight ∅ ∧ lacked.filter (fun e => weight ∅ ≤ total + potentialAt own e copies) = ∅ then
    return ⟨fun _ => .potential fun e => by
      by_cases mem : e ∈ lacked
      · exact Nat.lt_of_not_le fun h => Bits.eq_empty.1 low.2 e (Bits.mem_filter.2 ⟨mem, decide_eq_true h⟩)
      · rw [potentialAt_eq_zero mem]; exact low.1⟩
  if let count + 1 ← readCoupleCount K.steps then
    let ⟨couples⟩ ← readPairing copies own true (count + 1)
    return ⟨fun _ => .couples couples⟩
  if let back + 1 ← readNumber then return ← readKnownBlock known kept back copies own closed
  let ⟨lacking⟩ ← require (∀ m ∈ copies, ¬m ⊆ own) "Maker completes a target"
  let best := lacked.filter (table.get · = ∅)
  let ⟨covered⟩ ← require ((lacked \ best).filter (fun e => !(table.get e).Meets best) = ∅)
    "a chain of companions does not end"
  let ⟨_, answered⟩ ← readEach (P := fun e => ∀ n, Breaks n (Makes copies (own.insert e))) best (a := ())
    (done := ⟨fun _ => id, fun _ mem out => absurd mem out⟩) fun e _ _ =>
    return ⟨(), (← readBreak (readBlock known kept depth) copies (own.insert e) closed).down⟩
  have stops (n) : Stops n (Makes copies own) := .everyMove lacking fun e mem n => by
    by_cases h : e ∈ best
    · exact answered e h n
    obtain ⟨f, follows, h⟩ : (table.get e).Meets best := Classical.not_not.1 fun no =>
      Bits.eq_empty.1 covered e (Bits.mem_filter.2 ⟨Bits.mem_sdiff.2 ⟨mem, h⟩, by rw [decide_eq_false no]; rfl⟩)
    exact (answered f h n).companion (companion follows).2.1 (companion follows).2.2
  known.modify (·.push ⟨kind, edges, edges ∩ own, fun n => (stops n).mono fun _ ⟨m, copy, within, inside⟩ =>
    ⟨m, (closed m).2 ⟨copy, within⟩, fun x h =>
      Bits.mem_union.2 ((Bits.mem_union.1 (inside x h)).imp_left fun h => (Bits.mem_inter.1 h).2)⟩⟩)
  return ⟨stops⟩

/-- The copies that hold no edge of the other player. -/
def unblocked {A : Arena} (x : Colored A) (M : Player) : List Bits := A.allWithin M (x.edges M ∪ x.free)

/-- Those copies are all that Maker could complete. -/
theorem blocking_sound {A : Arena} {x : Colored A} {turn} (used : M ∈ A.rules.colors) :
    Covers (Makes (unblocked x M) (x.edges M)) M (x.node turn) := fun S (free : S ⊆ x.free) no =>
  Classical.not_not.1 fun none => no ⟨fun e h => x.mem_available.2 ⟨used, free e h⟩, fun m copy inside _ =>
    none ⟨m, A.mem_allWithin.2 ⟨x.listed copy inside free, by clear no none; grind⟩, by clear no none; grind⟩⟩

theorem Closed.of_within {edges} (all : ∀ m, m ∈ copies ↔ Copy m ∧ m ⊆ edges) : Closed Copy copies := fun m =>
  ⟨fun mem => ⟨((all m).1 mem).1, fun _ h => Bits.mem_unionAll.2 ⟨m, mem, h⟩⟩, fun ⟨copy, inside⟩ =>
    (all m).2 ⟨copy, fun x h => (Bits.mem_unionAll.1 (inside x h)).elim fun _ h => ((all _).1 h.1).2 x h.2⟩⟩

theorem closed_unblocked {A : Arena} {x : Colored A} : Closed (A.Copy M) (unblocked x M) :=
  .of_within (edges := A.board ∩ (x.edges M ∪ x.free)) fun m => by rw [unblocked, A.mem_allWithin, Arena.Has]; grind

/-- Step 9. -/
def readBlocking (known : ST.Ref σ (Array (KnownBlock K.arena.Copy))) (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.Wins x turn)) := withAmpleRoom x turn do
  let B : Player := if K.part.isProver .red then .red else .blue
  let M : Player := if K.part.isProver .red then .blue else .red
  let ⟨race⟩ ← requireRace K B M
  let ⟨full⟩ ← require (K.part.endless.allows K.arena.rules.loserOnFullBoard ∧ M ∈ K.arena.rules.colors)
    "the rule `blocking` shows only that Maker completes no target"
  let _ ← require (x.safe M = x.free)
    "the rule `blocking` needs a position in which no one edge completes Maker's target"
  requireFew K.arena M (x.edges M ∪ x.free) (x.edges M ∪ x.free)
  let copies := unblocked x M
  let _ ← require (copies.length ≤ mostBlockedCopies) "over 65536 copies of a target can still be completed"
  -- Each round of twins and each move of Maker uses up an edge.
  let block := readBlock (K := K) (kind := M) known (·.keepsCopies race.own) (K.pairCount + 2)
  if mover : turn = ⟨M, 0⟩ then
    let ⟨stops⟩ ← block copies (x.edges M) closed_unblocked
    return ⟨(stops _).wins race full.1 (blocking_sound full.2) mover (Nat.le_refl _)⟩
  let ⟨mover⟩ ← require (turn = ⟨B, 0⟩) "this rule needs two players"
  let ⟨breaks⟩ ← readBreak block copies (x.edges M) closed_unblocked
  return ⟨(breaks _).wins race full.1 (blocking_sound full.2) mover⟩

end Ramsey.Checker
