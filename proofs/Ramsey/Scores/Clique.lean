import Ramsey.Graphs.Cliques
import Ramsey.Scores.Measure

/-! The score `clique`. An edge matters while it is in a clique with which some color could rise above its level. -/
namespace Ramsey.Checker
variable {n k level : Nat} {π : Nat → Nat} {ρ : Renaming} {edges V : Bits}

theorem Relabels.clique (h : Relabels n π ρ) (clique : Clique edges (.range n) k V) :
    Clique (ρ.image edges) (.range n) k (V.map π) := by
  refine ⟨fun _ mem => ?_, (Bits.card_map fun _ _ _ _ => h.permutes.inj.1).trans clique.size,
    fun _ _ one other ne => ?_⟩
  · obtain ⟨v, hv, rfl⟩ := Bits.mem_map.1 mem
    simpa [h.permutes.lt] using clique.within v hv
  · obtain ⟨u, hu, rfl⟩ := Bits.mem_map.1 one
    obtain ⟨v, hv, rfl⟩ := Bits.mem_map.1 other
    have uv := mt (congrArg π) ne
    exact h.edge uv ▸ ρ.edge_mem_image.2 (clique.joined u v hu hv uv)

private theorem Relabels.cliqueNumber (h : Relabels n π ρ) (edges) :
    cliqueNumber n (ρ.image edges) = cliqueNumber n edges := by
  have le {π ρ} (h : Relabels n π ρ) (edges) : Ramsey.cliqueNumber n edges ≤ Ramsey.cliqueNumber n (ρ.image edges) :=
    (le_cliqueNumber.1 (Nat.le_refl _)).elim fun _ clique => le_cliqueNumber.2 ⟨_, h.clique clique⟩
  exact h.symm.elim fun _ back => Nat.le_antisymm
    (by simpa only [ρ.symm_image] using le back (ρ.image edges)) (le h edges)

/-- The edges that are in a clique of more vertices than the level. -/
private def rising (n level : Nat) (usable : Bits) : Bits :=
  let (rows, all) := (Rows.of n usable, Bits.range n)
  usable.filter fun e => let (u, v) := endsTable.get e; hasClique rows (level - 1) (all ∩ rows.get u ∩ rows.get v)

/-- Above the level, only those edges count. -/
private theorem rising_decides {usable kept : Bits} (sub : edges ⊆ usable) (fewer : kept ⊆ edges)
    (enough : edges ∩ rising n level usable ⊆ kept) :
    max (cliqueNumber n edges) level = max (cliqueNumber n kept) level := by
  have := cliqueNumber_mono (n := n) fewer
  suffices level < cliqueNumber n edges → cliqueNumber n edges ≤ cliqueNumber n kept by omega
  intro above
  obtain ⟨V, within, size, joined⟩ := le_cliqueNumber.1 (Nat.le_refl (cliqueNumber n edges))
  refine le_cliqueNumber.2 ⟨V, within, size, fun a b ha hb ab => ?_⟩
  have mem := joined a b ha hb ab
  refine enough _ (Bits.mem_inter.2 ⟨mem, Bits.mem_filter.2 ⟨sub _ mem, ?_⟩⟩)
  simp only [Table.get_eq]
  have ⟨lt, eq⟩ := ends_spec (pair a b)
  generalize (ends (pair a b)).1 = u, (ends (pair a b)).2 = v at *
  have ⟨hu, hv⟩ : u ∈ V ∧ v ∈ V := by rcases (pair_inj ab (Nat.ne_of_lt lt)).1 eq with h | h <;> simp [h, ha, hb]
  have near {u w} (hu : u ∈ V) (hw : w ∈ V) (ne : w ≠ u) : w ∈ (Rows.of n usable).get u :=
    (Rows.mem _ (Bits.mem_range.1 (within u hu))).2 ⟨ne.symm, sub _ (joined u w hu hw ne.symm)⟩
  refine (hasClique_iff fun _ h => (Bits.mem_inter.1 (Bits.mem_inter.1 h).1).1).2
    (HasClique.mono (among := (V.erase u).erase v) ⟨_, fun _ => id, rfl, ?_⟩ sub ?_ ?_)
  · simp only [Bits.mem_erase]; exact fun a b ha hb => joined a b ha.1.1 hb.1.1
  · simp only [Bits.subset_iff, Bits.mem_erase, Bits.mem_inter]
    exact fun w h => ⟨⟨within w h.1.1, near hu h.1.1 h.1.2⟩, near hv h.1.1 h.2⟩
  · have := Bits.card_erase hu; have := Bits.card_erase (Bits.mem_erase.2 ⟨hv, Nat.ne_of_gt lt⟩); omega

structure CliqueSketch extends Graphs where
  levels : Nat × Nat

private def cliqueValue (n : Nat) (red blue : Bits) : Int := cliqueNumber n red - cliqueNumber n blue

private def cliqueSketch (n : Nat) (threshold : Int) (x : Graphs) : CliqueSketch :=
  let level := levels (cliqueNumber n x.red) (cliqueNumber n x.blue) threshold
  let (red, blue) := (rising n level.1 (x.red ∪ x.free), rising n level.2 (x.blue ∪ x.free))
  ⟨⟨x.red ∩ red, x.blue ∩ blue, x.free ∩ (red ∪ blue)⟩, level⟩

/-- The sketch decides on which side of the threshold a way to color the edges ends. -/
private theorem sketch_decides {x : Graphs} {threshold S} (sub : S ⊆ x.free) :
    let s := cliqueSketch n threshold x
    x.final (cliqueValue n) S ≤ threshold ↔ ((max (cliqueNumber n (s.red ∪ s.free ∩ S)) s.levels.1 : Nat) -
      (max (cliqueNumber n (s.blue ∪ s.free \ S)) s.levels.2 : Nat) : Int) ≤ threshold := by
  refine (levels_decide (cliqueNumber_mono (n := n) (edges := x.red) (by grind))
    (cliqueNumber_mono (n := n) (edges := x.blue) (by grind))).trans (iff_of_eq ?_)
  simp only [cliqueSketch]
  congr 3
  · exact rising_decides (usable := x.red ∪ x.free) (by grind) (by grind) (by grind)
  · exact rising_decides (usable := x.blue ∪ x.free) (by grind) (by grind) (by grind)

def clique (n : Nat) : Measure n CliqueSketch where
  value := cliqueValue n
  monotone := ⟨1, .inl rfl, fun red blue => by
    have := cliqueNumber_mono (n := n) red; have := cliqueNumber_mono (n := n) blue; simp only [cliqueValue]; omega⟩
  symmetric h _ _ := by simp only [cliqueValue, h.cliqueNumber]
  sketch := cliqueSketch n
  isMatch _ image here there :=
    here.levels = there.levels ∧ image here.red = there.red ∧ image here.blue = there.blue ∧
      image here.free = there.free
  forgetting {_ ρ t x y} h _ _ size same := by
    obtain ⟨levels, red, blue, free⟩ := of_decide_eq_true same
    have within (x e) (mem : e ∈ (cliqueSketch n t x).free) : e ∈ x.free := (Bits.mem_inter.1 mem).1
    obtain ⟨σ, onto, fixed, _⟩ := ρ.exists_matching
      (Fixed := (· ∈ (cliqueSketch n t x).free)) (Counted := fun _ => False)
      (group := fun _ => ∅) size (fun e mem => iff_of_true (within x e mem)
        (within y _ (free ▸ ρ.edge_mem_image.2 mem)))
      nofun nofun
    refine ⟨σ, onto, fun S sub => (sketch_decides sub).trans
      (.trans ?_ (sketch_decides (onto ▸ σ.image_subset.2 sub)).symm)⟩
    have moved (e) (mem : e ∈ (cliqueSketch n t x).free) : ρ.edge e ∈ σ.image S ↔ e ∈ S :=
      fixed e mem ▸ σ.edge_mem_image
    simp only [← levels, ← red, ← blue, ← free]
    refine iff_of_eq ?_
    congr 4 <;> refine (h.cliqueNumber _).symm.trans (congrArg _ (ρ.image_eq fun e => ?_)) <;>
      by_cases mem : e ∈ (cliqueSketch n t x).free <;> simp [mem, moved]

theorem clique_value {red blue} : (clique n).value red blue = cliqueNumber n red - cliqueNumber n blue := rfl

theorem score_clique {K : Context} {x : Colored K.arena} {χ} (shows : x.Shows K.game χ) :
    K.game.score χ .clique = (clique K.game.board.order).value (x.edges .red) (x.edges .blue) := by
  have same (c k) : (∃ l ⊆ K.game.vertices, l.length = k ∧ l.Pairwise (K.game.HasColor χ c)) ↔
      HasClique (x.edges c) (.range K.game.board.order) k := by
    constructor
    · rintro ⟨l, sub, rfl, joined⟩
      replace joined := joined.imp (hasColor_iff shows).1
      have mem (v) : v ∈ (Bits.range K.game.board.order).filter (· ∈ l) ↔ v ∈ l := by
        simpa [Game.vertices] using @sub v
      refine ⟨_, fun v h => (Bits.mem_filter.1 h).1, Bits.card_eq_length (joined.imp (·.1)) mem, fun u v hu hv => ?_⟩
      exact List.Pairwise.forall_of_forall_of_flip (R := fun u v => u ≠ v → pair u v ∈ x.edges c) (by simp)
        (joined.imp fun h _ => h.2) (joined.imp fun h _ => pair_comm .. ▸ h.2) ((mem u).1 hu) ((mem v).1 hv)
    · rintro ⟨V, within, rfl, joined⟩
      obtain ⟨l, distinct, mem⟩ := V.exists_list
      exact ⟨l, fun v h => List.mem_range.2 (Bits.mem_range.1 (within v ((mem v).2 h))),
        (Bits.card_eq_length distinct mem).symm,
        distinct.imp_of_mem fun hu hv ne => (hasColor_iff shows).2 ⟨ne, joined _ _ ((mem _).2 hu) ((mem _).2 hv) ne⟩⟩
  have number (c) : K.game.cliqueNumber χ c = cliqueNumber K.game.board.order (x.edges c) := by
    simp only [Game.cliqueNumber, same, ← le_cliqueNumber]
    have := (le_cliqueNumber.1 (Nat.le_refl (cliqueNumber K.game.board.order (x.edges c)))).le
    exact Nat.le_antisymm (greatest_le.2 (by simp))
      (le_greatest (by simpa [Bits.card_range, Nat.lt_succ_iff] using this))
  rw [Game.score, number, number, clique_value]

end Ramsey.Checker
