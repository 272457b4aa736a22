import Ramsey.Checker.Core
import Ramsey.Sets.Attack

/-! The rule `zones`: Maker has attacks that no one edge spoils. `Sets/Attack.lean` has the argument. -/
namespace Ramsey.Checker
variable {σ : Type} {K : Context}

structure KnownAttack (K : Context) where
  (red zone : Bits)
  attack : Attack (K.arena.Copy .red) red zone

/-- The edges that an attack uses. -/
private abbrev Used (K : Context) (red free : Bits) :=
  { used : Bits // Attack (K.arena.Copy .red) (used ∩ red) (used ∩ free) }

private def readThreat (red free : Bits) : Read σ (Used K red free) := do
  let e ← readNumber
  let ⟨mem⟩ ← require (e ∈ free) "the proof names a pair that is not an uncolored edge of the board"
  requireFew K.arena .red (red.insert e) (.single e)
  match found : K.arena.completed red e .red with
  | [] => reject "an edge that is named as a threat completes no target"
  | m :: _ => return ⟨m, by
    have ⟨has, holds, inside⟩ := K.arena.mem_completed.1 (found ▸ List.mem_cons_self)
    exact .threat (Bits.mem_inter.2 ⟨holds, mem⟩) has.1 holds (by clear found; grind)⟩

/-- Reads `attacks`. Only the edges `common` spoil all of those so far, which use `used`. -/
private def readAttacks (red free : Bits) (attack : Read σ (Used K red free)) : Read σ
    { used : Bits // ∀ f, Attack (K.arena.Copy .red) (used ∩ red) ((used ∩ free).erase f) } := do
  let mut threats ← readNumber
  let ⟨used, first⟩ ← if threats > 0 then readThreat red free else attack
  let mut known : { sets : Bits × Bits //
      ∀ f, ¬f ∈ sets.2 → Attack (K.arena.Copy .red) (sets.1 ∩ red) ((sets.1 ∩ free).erase f) } :=
    ⟨(used, used ∩ free), fun f out =>
      first.mono (fun _ => id) fun x mem => Bits.mem_erase.2 ⟨mem, fun eq => out (eq ▸ mem)⟩⟩
  for _ in [0:endless] do
    threats := threats - 1
    if threats = 0 ∧ known.val.2 = ∅ then break
    let ⟨its, next⟩ ← if threats > 0 then readThreat red free else attack
    let ⟨(used, common), old⟩ := known
    known := ⟨(used ∪ its, common ∩ its ∩ free), fun f out => by
      by_cases h : f ∈ common
      · exact next.mono (fun _ => by simp +contextual) (by clear old; grind)
      · exact (old f h).mono (fun _ => by simp +contextual) fun _ => by simp +contextual⟩
  let ⟨unspoilt⟩ ← require (known.val.2 = ∅) "one edge spoils every attack"
  return ⟨known.val.1, fun f => known.2 f (unspoilt ▸ Bits.not_mem_empty)⟩

private def readAttack (known : ST.Ref σ (Array (KnownAttack K))) (own : ¬K.arena.rules.shared) (depth : Nat)
    (red free : Bits) : Read σ (Used K red free) := do
  match depth with
  | 0 => reject "the proof nests too deep"
  | depth + 1 =>
  match ← readNumber with
  | 0 =>
    let e ← readNumber
    let ⟨mem⟩ ← require (e ∈ free) "the proof names a pair that is not an uncolored edge of the board"
    let ⟨used, attacks⟩ ← readAttacks _ _ (readAttack known own depth (red.insert e) (free.erase e))
    have attack : Attack (K.arena.Copy .red) (used.insert e ∩ red) (used.insert e ∩ free) :=
      .color (e := e) (by simp [mem]) fun f => (attacks f).mono (by clear attacks; grind) (by clear attacks; grind)
    known.modify (·.push ⟨_, _, attack⟩)
    return ⟨used.insert e, attack⟩
  | back + 1 =>
    let cited ← recall (← known.get) back "the cited attack does not exist"
    let maps ← readMaps K
    let there := cited.red ∪ cited.zone
    let used := (red ∪ free).filter (edgeMap (vertexMap maps.vertices) · ∈ there)
    let ⟨fits⟩ ← require (cited.red ⊆ maps.image (used ∩ red) ∧ cited.zone ⊆ maps.image (used ∩ free))
      "the cited attack needs edges that Maker lacks"
    return ⟨used, by
      obtain ⟨ρ, image, keeps⟩ := maps.keepsCopies own
      rw [image] at fits
      exact cited.attack.rename ρ (fun m => (keeps _ m).1) (fun _ h => ρ.edge_mem_image.1 (fits.1 _ h))
        fun _ h => ρ.edge_mem_image.1 (fits.2 _ h)⟩

theorem zones_sound {A : Arena} {part : Part} {x : Colored A} {used : Bits} (race : Race A.rules part .red .blue)
    (harmless : ∀ m, ¬A.Has .blue m) (attack : Attack (A.Copy .red) (used ∩ x.edges .red) (used ∩ x.free)) :
    Wins A.rules part (x.node ⟨.red, 0⟩) := attack.wins race harmless (fun _ => by simp) fun _ => by simp

/-- Step 8. -/
def readZones (known : ST.Ref σ (Array (KnownAttack K))) (x : Colored K.arena) (turn : Turn) :
    Read σ (Shown (K.Wins x turn)) := withAmpleRoom x turn do
  let ⟨race⟩ ← requireRace K .red .blue
  let ⟨goal⟩ ← require (K.arena.rules.goal = .makerBreaker) "the rule `zones` needs the goal `maker-breaker`"
  have harmless (m) (has : K.arena.Has .blue m) : False := by
    have copy : K.game.Copy .blue m := K.models.copy ▸ has.1
    rw [K.models.rules] at goal
    simpa [Rules.Counts, goal] using copy.1
  let attack := readAttack known race.own (K.pairCount + 1) (x.edges .red) x.free
  if mover : turn = ⟨.red, 0⟩ then return ⟨mover ▸ zones_sound race harmless (← attack).2⟩
  let ⟨mover⟩ ← require (turn = ⟨.blue, 0⟩) "this rule needs two players"
  let ⟨_, attacks⟩ ← readAttacks _ _ attack
  return ⟨mover ▸ Attack.wins_second race harmless fun f =>
    (attacks f).mono (fun _ => by simp) fun _ => by simp +contextual⟩

end Ramsey.Checker
