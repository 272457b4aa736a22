import Ramsey.Checker.Costs
import Ramsey.Checker.Counting

/-! The rule `outlasting`: the provers keep to plans in priced lots. `Sets/Lots.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context} {R : Rules} {part : Part}

private structure Lot where
  owner : Player := .red
  price : Nat := 0
  edges : Bits := ∅

private def lot (lots : List Lot) (i : Nat) : Lot := lots[i]?.getD {}

private theorem listed {lots i e} (mem : e ∈ (lot lots i).edges) : i < lots.length :=
  Nat.lt_of_not_le fun le => by simp [lot, List.getElem?_eq_none le] at mem

/-- The edges of the lots of one kind. -/
@[irreducible] private def edgesOf (lots : List Lot) (p : Lot → Bool) : Bits :=
  (Bits.range lots.length).unionOf fun i => if p (lot lots i) then (lot lots i).edges else ∅

private theorem mem_edgesOf {lots p e} : e ∈ edgesOf lots p ↔ ∃ i, p (lot lots i) ∧ e ∈ (lot lots i).edges := by
  simp only [edgesOf, Bits.mem_unionOf, Bits.mem_range]
  exact exists_congr fun i => ⟨fun h => by grind, fun h => ⟨listed h.2, by simp [h]⟩⟩

private abbrev Fit (R : Rules) (lots : List Lot) : Prop := ∀ i < lots.length, (lot lots i).price ≤ 2 ∧
  (lot lots i).owner ∈ R.colors ∧ ∀ j < lots.length, (lot lots i).edges.Meets (lot lots j).edges → i = j

private theorem mem_priced {lots i e price} (fit : Fit R lots) (mem : e ∈ (lot lots i).edges) :
    e ∈ edgesOf lots (·.price = price) ↔ (lot lots i).price = price := by
  simp only [mem_edgesOf, decide_eq_true_eq]
  exact ⟨fun ⟨j, h⟩ => by rw [(fit i (listed mem)).2.2 j (listed h.2) ⟨e, mem, h.2⟩, h.1], fun h => ⟨i, h, mem⟩⟩

private def lotsOf (lots : List Lot) (safe : ByColor Bits) (fit : Fit R lots) (opponent : Player)
    (opposes : ¬part.isProver opponent) (own : ¬R.shared) (avoids : R.goal = .avoid ∨ R.goal = .avoiderEnforcer)
    (endless : part.reserve = 0) : Lots R part where
  edges i := (lot lots i).edges
  owner i := (lot lots i).owner
  price i := (lot lots i).price
  isOpen p i := (lot lots i).edges.Meets (safe p)
  plan p := edgesOf lots (·.owner = p)
  planned := edgesOf lots fun _ => true
  cheap := edgesOf lots (·.price = 0)
  dear := edgesOf lots (·.price = 2)
  disjoint a b := (fit _ (listed a)).2.2 _ (listed b) ⟨_, a, b⟩
  mem_planned := mem_edgesOf.trans (by simp)
  mem_plan mem := ⟨mem_edgesOf.2 ⟨_, decide_eq_true rfl, mem⟩, (fit _ (listed mem)).2.1⟩
  priced mem := by
    have := (fit _ (listed mem)).1
    simp only [mem_priced fit mem]; split <;> split <;> omega
  outside _ mem := mem_edgesOf.2 ((mem_edgesOf.1 mem).imp fun _ h => ⟨rfl, h.2⟩)
  opponent := opponent
  opposes := opposes
  own := own
  avoids := avoids
  endless := endless

private def tariffOf (lots : List Lot) (safe : ByColor Bits) (opponent : Player) : Tariff :=
  ⟨opponent, lots.map fun lot => ⟨lot.owner, lot.price, .of fun p => lot.edges.Meets (safe p)⟩⟩

private theorem tariffOf_fits {lots safe opponent fit opposes own avoids endless} : (tariffOf lots safe opponent).Fits
    (lotsOf (R := R) (part := part) lots safe fit opponent opposes own avoids endless) := by
  have entry (i) : (tariffOf lots safe opponent).entry i =
      ⟨(lot lots i).owner, (lot lots i).price, .of fun p => (lot lots i).edges.Meets (safe p)⟩ := by
    have none (s : Bits) : ¬Bits.Meets ∅ s := by grind
    by_cases i < lots.length <;> simp [tariffOf, Tariff.entry, lot, ByColor.of, *]
  exact ⟨rfl, by simp [lotsOf, Tariff.owner, entry], by simp [lotsOf, Tariff.price, entry],
    by simp [lotsOf, Tariff.isOpen, entry]⟩

private theorem sizes_eq {lots : List Lot} {free : Bits} (i) :
    (lots.map fun lot => (lot.edges ∩ free).count)[i]?.getD 0 = ((lot lots i).edges ∩ free).card := by
  simp only [lot, List.getElem?_map]
  cases lots[i]? <;> simp [eq_comm (a := 0), Bits.card_eq_zero]

private def readLot (x : Colored K.arena) : Read σ Lot := do
  let kind ← readNumber
  let owner := numberedColor (kind / 3)
  let _ ← require (kind < 9 ∧ owner ∈ K.arena.rules.colors ∧ K.part.isProver owner) "a lot must be a prover's"
  let mut edges : Bits := ∅
  for _ in [0:← readNumber] do
    let ⟨e, _⟩ ← readUncolored x
    if e ∈ edges then reject "the lots have an edge twice"
    edges := edges.insert e
  return ⟨owner, kind % 3, edges⟩

/-- A game is won if its lots cost more than any safe set of the opponent is worth. -/
theorem outlasting_sound {A : Arena} {x : Colored A} {L : Lots A.rules part} {turn sizes c size steals depth}
    (cost : L.Cost turn sizes c) (counted : ∀ i, sizes[i]?.getD 0 = (L.edges i ∩ x.free).card)
    (safe : ∀ p, x.isSafeSet p (L.plan p)) (isOpen : ∀ p i, (L.edges i).Meets (x.safe p) → L.isOpen p i)
    (blocked : A.rules.ending = .draw → part.allows A.rules.loserOnFullBoard ∨
      part.loses ∧ ¬x.isSafeSet L.opponent (x.free \ L.planned))
    (apart : ¬L.dear.Meets L.cheap) (few : (L.dear ∩ x.safe L.opponent).card ≤ steals)
    (no : ¬(conflicts x L.opponent (x.safe L.opponent) (aliveCopies x L.opponent (x.safe L.opponent)) size).mayUseUp
      L.dear (x.safe L.opponent \ L.cheap) steals c depth) : Wins A.rules part (x.node turn) := cost _ rfl {
  sizes := counted
  safe := fun p _ => x.family.mono (Colored.isSafeSet_iff.1 (safe p)) fun _ h => (Bits.mem_inter.1 h).1
  isOpen := fun p i e mem safe => isOpen p i ⟨e, mem, x.mem_safe.2 safe⟩
  nothing := Family.of_empty
  cheaper := fun I safe => Nat.lt_of_not_le fun le => by
    have ⟨sub, allow⟩ := takeable (size := size) safe
    have same : I \ L.cheap ∩ L.dear = I ∩ L.dear := by
      ext e; have : ¬(e ∈ L.dear ∧ e ∈ L.cheap) := fun h => apart ⟨e, h⟩
      simp only [Bits.mem_inter, Bits.mem_sdiff]
      exact ⟨fun h => ⟨h.1.1, h.2⟩, fun h => ⟨⟨h.1, fun cheap => this ⟨h.2, cheap⟩⟩, h.2⟩⟩
    exact no <| (allow.mono (J := I \ L.cheap) fun _ h => (Bits.mem_sdiff.1 h).1).mayUseUp
      (fun e h => Bits.mem_sdiff.2 ((Bits.mem_sdiff.1 h).imp_left (sub e)))
      (same ▸ Nat.le_trans (Bits.card_le fun e h => Bits.mem_inter.2 ((Bits.mem_inter.1 h).imp_left (sub e)).symm) few)
      (same ▸ le)
  blocked := fun draw => (blocked draw).imp_right fun ⟨loses, no⟩ => ⟨fun p opposes => by
    have := L.opposes
    simp [Part.isProver, loses] at this opposes
    rw [this, opposes], mt Colored.isSafeSet_iff.2 no⟩ }

/-- Step 10. -/
def readOutlasting (known : ST.Ref σ (Costs K.arena.rules K.part.endless)) (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.Wins x turn)) := withAmpleRoom x turn do
  let R := K.arena.rules
  let ⟨⟨own, avoids⟩⟩ ← require (¬R.shared ∧ (R.goal = .avoid ∨ R.goal = .avoiderEnforcer))
    "the rule `outlasting` needs avoidance with own colors"
  let _ ← require (∀ p ∈ R.colors, (R.most p).getD (R.least p) ≤ longestTurn)
    "the rule `outlasting` needs turns of at most 8 edges, or with no most"
  let number ← readNumber
  let O := numberedColor number
  let ⟨⟨opposes, _⟩⟩ ← require (¬K.part.isProver O ∧ number < 3 ∧ O ∈ R.colors)
    "the opponent must be a player who is no prover"
  let count ← readNumber
  if count > mostLots then reject "there are over 6 lots"
  let lots ← (List.range count).mapM fun _ => readLot x
  let ⟨fit⟩ ← require (Fit R lots) "the lots have an edge twice"
  let safe := ByColor.of x.safe
  let L : Lots R K.part.endless := lotsOf lots safe fit O opposes own avoids rfl
  let ⟨plans⟩ ← require (∀ p, x.isSafeSet p (L.plan p)) "the plan completes a target"
  let ⟨blocked⟩ ← require (R.ending = .draw → K.part.allows R.loserOnFullBoard ∨
    K.part.loses ∧ ¬x.isSafeSet O (x.free \ L.planned)) "the plans allow a full board"
  let «open» := x.safe O
  requireFew K.arena O (x.edges O ∪ «open») «open»
  let alive := aliveCopies x O «open»
  if L.planned.quickCount > mostPlanned then reject "the lots have over 64 edges"
  if «open».quickCount > mostOpenEdges then reject "the opponent has over 64 safe edges to count"
  if exceeds mostConflicts alive «open» then reject "over 8192 sets of edges can still complete a target"
  let sizes := lots.map fun lot => (lot.edges ∩ x.free).count
  let ⟨c, costs⟩ ← costOf known (tariffOf lots safe O) turn sizes
  let ⟨no⟩ ← require (¬L.dear.Meets L.cheap ∧ ¬(conflicts x O «open» alive K.pairCount).mayUseUp L.dear
    («open» \ L.cheap) (L.dear ∩ «open»).count c (2 * mostOpenEdges)) "the opponent can outlast the plans"
  return ⟨outlasting_sound (L := L) (costs L tariffOf_fits) sizes_eq plans
    (fun p _ meets => decide_eq_true (by simp only [safe]; rwa [ByColor.get_of])) blocked no.1 (Nat.le_of_eq Bits.count_eq.symm) no.2⟩

end Ramsey.Checker
