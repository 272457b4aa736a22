import Ramsey.Sets.Game

/-! One position stands for another. Citing a lemma, `forgetting` and `dominance` are all cases of this. -/
namespace Ramsey

/-- A permutation of the edges and one of the colors, with their inverses. -/
structure Renaming where
  edge : Nat → Nat
  edgeBack : Nat → Nat
  color : Color → Color
  colorBack : Color → Color
  back_edge : ∀ e, edgeBack (edge e) = e
  edge_back : ∀ e, edge (edgeBack e) = e
  back_color : ∀ c, colorBack (color c) = c
  color_back : ∀ c, color (colorBack c) = c

namespace Renaming
variable (ρ : Renaming) {S T : Bits} {e x : Nat}

def identity : Renaming := ⟨id, id, id, id, fun _ => rfl, fun _ => rfl, fun _ => rfl, fun _ => rfl⟩

def symm : Renaming :=
  ⟨ρ.edgeBack, ρ.edge, ρ.colorBack, ρ.color, ρ.edge_back, ρ.back_edge, ρ.color_back, ρ.back_color⟩

def image (S : Bits) : Bits := S.map ρ.edge

attribute [simp] back_edge edge_back back_color color_back

theorem mem_image : x ∈ ρ.image S ↔ ρ.edgeBack x ∈ S := by
  simp only [image, Bits.mem_map]
  exact ⟨fun ⟨e, h, eq⟩ => by simpa [eq], fun h => ⟨_, h, by simp⟩⟩

@[simp] theorem edge_mem_image : ρ.edge x ∈ ρ.image S ↔ x ∈ S := by simp [mem_image]

@[simp] theorem edge_inj : ρ.edge x = ρ.edge e ↔ x = e :=
  ⟨fun h => by simpa using congrArg ρ.edgeBack h, congrArg _⟩

@[simp] theorem color_inj {c d} : ρ.color c = ρ.color d ↔ c = d :=
  ⟨fun h => by simpa using congrArg ρ.colorBack h, congrArg _⟩

theorem forall_edge {P : Nat → Prop} : (∀ e, P e) ↔ ∀ e, P (ρ.edge e) :=
  ⟨fun h _ => h _, fun h e => by simpa using h (ρ.edgeBack e)⟩

theorem image_eq (h : ∀ x, x ∈ S ↔ ρ.edge x ∈ T) : ρ.image S = T :=
  Bits.ext (ρ.forall_edge.2 (by simpa using h))

@[simp] theorem image_single : ρ.image (.single e) = .single (ρ.edge e) := ρ.image_eq (by simp)

@[simp] theorem image_insert : ρ.image (S.insert e) = (ρ.image S).insert (ρ.edge e) := ρ.image_eq (by simp)

@[simp] theorem image_subset : ρ.image S ⊆ ρ.image T ↔ S ⊆ T := by
  rw [Bits.subset_iff, ρ.forall_edge]; simp [Bits.subset_iff]

def swap (e f : Nat) : Renaming :=
  let swap x := if x = e then f else if x = f then e else x
  ⟨swap, swap, id, id, by grind, by grind, fun _ => rfl, fun _ => rfl⟩

theorem mem_swap {f} : x ∈ (swap e f).image S ↔ (if x = e then f else if x = f then e else x) ∈ S := mem_image _

theorem symm_image : ρ.symm.image (ρ.image S) = S := ρ.symm.image_eq fun _ => ρ.mem_image

theorem card_image : (ρ.image S).card = S.card :=
  Nat.le_antisymm (Bits.card_map_le S) (Nat.le_trans (Nat.le_of_eq (congrArg _ ρ.symm_image.symm)) (Bits.card_map_le _))

@[simp] theorem identity_image : identity.image S = S := identity.image_eq fun _ => Iff.rfl

theorem after_iff {F : Family} {c d} : (F.after (ρ.edge e) (ρ.color c)).Safe (ρ.color d) (ρ.image S) ↔
    ¬e ∈ S ∧ F.Safe (ρ.color d) (ρ.image (if d = c then S.insert e else S)) := by
  by_cases h : d = c <;> simp [Family.after, h]

end Renaming

variable {R : Rules} {part : Part}

/-- Whether the provers gain if `p` has fewer safe sets. -/
def Part.hinders (part : Part) (R : Rules) (p : Player) : Bool :=
  if R.ending = .draw then part.allows (R.loserByTarget p) else !part.isProver p

/-- `s` is at least as good for the provers as `t`. `ρ` matches the edges `K` of `s` with edges of `t`. The other
uncolored edges of both are safe for no color, and matter only in that they keep the board from filling. -/
structure Simulates (R : Rules) (part : Part) (ρ : Renaming) (K : Bits) (s t : Node) : Prop where
  turn : s.turn = t.turn
  room : part.reserve = 0 ∨ s.free.card - part.reserve = t.free.card - part.reserve
  colors : ∀ p c, R.MayUse p (ρ.color c) ↔ R.MayUse p c
  free : ∀ e, e ∈ K → e ∈ s.free ∧ ρ.edge e ∈ t.free
  deadHere : ∀ e c, e ∈ s.free → ¬e ∈ K → ¬s.IsSafe e c
  deadThere : ∀ e c, ρ.edge e ∈ t.free → ¬e ∈ K → ¬t.IsSafe (ρ.edge e) c
  blocked : R.ending = .draw → ((∃ e, e ∈ s.free ∧ ¬e ∈ K) ↔ ∃ e, ρ.edge e ∈ t.free ∧ ¬e ∈ K)
  fewer : ∀ p c S, R.MayUse p c → part.hinders R p → S ⊆ K → s.family.Safe c S → t.family.Safe (ρ.color c) (ρ.image S)
  more : ∀ p c S, R.MayUse p c → ¬part.hinders R p → S ⊆ K → t.family.Safe (ρ.color c) (ρ.image S) → s.family.Safe c S

namespace Simulates
variable {ρ : Renaming} {K : Bits} {s t : Node} {e : Nat} {c : Color}

theorem full (h : Simulates R part ρ K s t) : s.Full R ↔ t.Full R := by
  have := h.free; have := h.blocked
  simp only [Node.Full]; rw [ρ.forall_edge (P := fun e => ¬e ∈ t.free)]; grind

theorem pass (h : Simulates R part ρ K s t) : Simulates R part ρ K (s.pass R) (t.pass R) :=
  ⟨congrArg R.pass h.turn, h.room, h.colors, h.free, h.deadHere, h.deadThere, h.blocked, h.fewer, h.more⟩

theorem play (h : Simulates R part ρ K s t) (mem : e ∈ K) (c : Color) :
    Simulates R part ρ (K.erase e) (s.play R e c) (t.play R (ρ.edge e) (ρ.color c)) where
  turn := congrArg R.afterEdge h.turn
  room := by
    have := s.card_play R (h.free e mem).1 c; have := t.card_play R (h.free e mem).2 (ρ.color c); have := h.room; omega
  colors := h.colors
  free := by have := h.free; simp [Node.play]; grind
  deadHere x d free out safe :=
    h.deadHere x d (by simp_all [Node.play]) (by simp_all [Node.play]) (Family.of_after safe)
  deadThere x d free out safe :=
    h.deadThere x d (by simp_all [Node.play]) (by simp_all [Node.play]) (Family.of_after safe)
  blocked draw := by have := h.blocked draw; simp only [Node.play, Bits.mem_erase, ne_eq, ρ.edge_inj]; grind
  fewer p d S may way sub safe := ρ.after_iff.2 ⟨safe.1, h.fewer p d _ may way (by grind) safe.2⟩
  more p d S may way sub safe := ⟨(ρ.after_iff.1 safe).1, h.more p d _ may way (by grind) (ρ.after_iff.1 safe).2⟩

theorem safeThere (h : Simulates R part ρ K s t) {p} (may : R.MayUse p c) (way : part.hinders R p) (mem : e ∈ K)
    (safe : s.IsSafe e c) : t.IsSafe (ρ.edge e) (ρ.color c) := by
  simpa using h.fewer p c _ may way (by grind) safe

theorem safeHere (h : Simulates R part ρ K s t) {p} (may : R.MayUse p c) (way : ¬part.hinders R p) (mem : e ∈ K)
    (safe : t.IsSafe (ρ.edge e) (ρ.color c)) : s.IsSafe e c :=
  h.more p c _ may way (by grind) (by simpa using safe)

theorem hasRoom (h : Simulates R part ρ K s t) : part.HasRoom s ↔ part.HasRoom t := by
  have := h.room; unfold Part.HasRoom; omega

theorem mayColorHere (h : Simulates R part ρ K s t) (prover : part.isProver s.turn.mover) (may : t.MayColor R) :
    s.MayColor R := by
  obtain ⟨e, c, free, may, legal⟩ := may
  obtain ⟨e, c, rfl, rfl⟩ : ∃ x d, e = ρ.edge x ∧ c = ρ.color d := ⟨ρ.edgeBack e, ρ.colorBack c, by simp⟩
  rw [← h.turn, h.colors] at may
  by_cases draw : R.ending = .draw
  · obtain ⟨x, free⟩ := Classical.not_forall_not.1 fun none => (h.full.1 ⟨draw, none⟩).2 _ free
    exact ⟨x, c, free, may, .inr draw⟩
  have safe := legal.resolve_right draw
  have mem : e ∈ K := Classical.not_not.1 fun out => h.deadThere e _ free out safe
  exact ⟨e, c, (h.free e mem).1, may, .inl (h.safeHere may (by simpa [Part.hinders, draw]) mem safe)⟩

theorem mayColorThere (h : Simulates R part ρ K s t) (opponent : ¬part.isProver s.turn.mover) (may : s.MayColor R) :
    t.MayColor R := by
  obtain ⟨e, c, free, may, legal⟩ := may
  have may' := h.turn ▸ (h.colors _ c).2 may
  by_cases draw : R.ending = .draw
  · obtain ⟨x, free⟩ := Classical.not_forall_not.1 fun none => (h.full.2 ⟨draw, none⟩).2 _ free
    exact ⟨x, _, free, may', .inr draw⟩
  have safe := legal.resolve_right draw
  have mem : e ∈ K := Classical.not_not.1 fun out => h.deadHere e c free out safe
  exact ⟨_, _, (h.free e mem).2, may', .inl (h.safeThere may (by simpa [Part.hinders, draw] using opponent) mem safe)⟩

end Simulates

/-- The provers copy their strategy from `t` to `s`. -/
theorem Wins.simulate {ρ : Renaming} {K : Bits} {s t : Node} (wins : Wins R part t) (h : Simulates R part ρ K s t) :
    Wins R part s := by
  have onto (e c) : ∃ x d, e = ρ.edge x ∧ c = ρ.color d := ⟨ρ.edgeBack e, ρ.colorBack c, by simp⟩
  induction wins generalizing K s with
  | full full allowed => exact .full (h.full.2 full) allowed
  | stop live prover may _ ih =>
    exact .stop (mt h.full.1 live) (h.turn ▸ prover) (by rwa [Node.MayStop, h.turn]) (ih h.pass)
  | @color t e c room prover free may safe _ ih =>
    obtain ⟨e, c, rfl, rfl⟩ := onto e c
    rw [← h.turn] at prover may
    rw [h.colors] at may
    have mem : e ∈ K := Classical.not_not.1 fun out => h.deadThere e _ free out safe
    have way (completes : ¬s.IsSafe e c) : part.hinders R s.turn.mover :=
      Classical.not_not.1 fun way => completes (h.safeHere may way mem safe)
    refine .someMove (h.hasRoom.2 room) prover (h.free e mem).1 may ?_ ⟨fun _ => ih (h.play mem c), ?_⟩ <;>
      grind [Part.hinders]
  | @complete t e c room prover free may completes draw allowed =>
    obtain ⟨e, c, rfl, rfl⟩ := onto e c
    rw [← h.turn] at prover may allowed
    rw [h.colors] at may
    by_cases mem : e ∈ K
    · exact .complete (h.hasRoom.2 room) prover (h.free e mem).1 may
        (mt (h.safeThere may (by simpa [Part.hinders, draw]) mem) completes) draw allowed
    · obtain ⟨x, free, out⟩ := (h.blocked draw).2 ⟨e, free, mem⟩
      exact .complete (h.hasRoom.2 room) prover free may (h.deadHere x c free out) draw allowed
  | someLate late prover may allowed =>
    exact .someLate (mt h.hasRoom.1 late) (h.turn ▸ prover) (h.mayColorHere (h.turn ▸ prover) may) allowed
  | everyLate late live opponent _ allowed stop =>
    exact .everyLate (mt h.hasRoom.1 late) (mt h.full.1 live) (h.turn ▸ opponent)
      (fun may => stop (by rwa [Node.MayStop, ← h.turn]) h.pass)
      fun may => allowed (h.mayColorThere (h.turn ▸ opponent) may)
  | @every t room live opponent _ _ completes stop ih =>
    rw [← h.turn] at opponent completes ih
    refine .every (h.hasRoom.2 room) (mt h.full.1 live) opponent
      (fun may => stop (by rwa [Node.MayStop, ← h.turn]) h.pass) ?_ ?_
    · intro e c free may safe
      have mem : e ∈ K := Classical.not_not.1 fun out => h.deadHere e c free out safe
      have may' := (h.colors _ c).2 may
      refine ih _ _ (h.free e mem).2 may' (Classical.not_not.1 fun no => no (h.safeThere may ?_ mem safe))
        (h.play mem c)
      have := completes _ _ (h.free e mem).2 may' no
      grind [Part.hinders]
    · intro e c free may no draw
      have may' := (h.colors _ c).2 may
      by_cases mem : e ∈ K
      · by_cases way : part.hinders R s.turn.mover
        · simpa [Part.hinders, draw] using way
        · exact completes _ _ (h.free e mem).2 may' (mt (h.safeHere may way mem) no) draw
      · obtain ⟨x, free, out⟩ := (h.blocked draw).1 ⟨e, free, mem⟩
        exact completes _ _ free may' (h.deadThere x _ free out) draw

end Ramsey
