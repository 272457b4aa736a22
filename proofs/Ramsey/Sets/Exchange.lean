import Ramsey.Sets.Simulation
import Ramsey.Sets.Sizes

/-! Two sets that have equally many members in each of some groups can be matched group by group. -/
namespace Ramsey.Renaming
variable {X Y P Q : Bits}

def trans (σ ρ : Renaming) : Renaming :=
  ⟨ρ.edge ∘ σ.edge, σ.edgeBack ∘ ρ.edgeBack, ρ.color ∘ σ.color,
    σ.colorBack ∘ ρ.colorBack, by simp, by simp, by simp, by simp⟩

theorem image_trans (σ ρ : Renaming) : (σ.trans ρ).image X = ρ.image (σ.image X) := image_eq _ (by simp [trans])

theorem card_inter (ρ : Renaming) (same : ∀ e, ρ.edge e ∈ Q ↔ e ∈ P) (S : Bits) :
    (ρ.image S ∩ Q).card = (S ∩ P).card := by
  rw [← ρ.card_image (S := S ∩ P), ρ.image_eq (S := S ∩ P) (T := ρ.image S ∩ Q) (by simp [same])]

variable {Fixed Counted : Nat → Prop} {group : Nat → Bits}

private theorem exists_exchange (size : X.card = Y.card) (fixed : ∀ e, Fixed e → (e ∈ X ↔ e ∈ Y))
    (counts : ∀ i, Counted i → (X ∩ group i).card = (Y ∩ group i).card)
    (apart : ∀ e i j, ¬Fixed e → Counted i → Counted j → e ∈ group i → e ∈ group j → i = j) :
    ∃ σ : Renaming, σ.image X = Y ∧ (∀ e, Fixed e → σ.edge e = e) ∧ ∀ i, Counted i →
    ∀ e, σ.edge e ∈ group i ↔ e ∈ group i := by
  induction wrong : (X \ Y).card using Nat.strongRecOn generalizing X with | _ _ ih
  by_cases sub : X ⊆ Y
  · exact ⟨identity, by simpa using Bits.eq_of_card_le sub (by omega), fun _ _ => rfl, fun _ _ _ => .rfl⟩
  -- Swap a member that only `X` has with one that only `Y` has, in the same group or in none.
  obtain ⟨e, f, he, hf, alike⟩ : ∃ e f, (e ∈ X ∧ ¬e ∈ Y) ∧ (f ∈ Y ∧ ¬f ∈ X) ∧ ∀ i, Counted i →
      (e ∈ group i ↔ f ∈ group i) := by
    clear ih
    by_cases grouped : ∃ i e, Counted i ∧ e ∈ group i ∧ e ∈ X ∧ ¬e ∈ Y
    · obtain ⟨i, e, counted, mem, he⟩ := grouped
      obtain ⟨f, hf⟩ := Bits.exists_other (e := e) (Nat.le_of_eq (counts i counted)) (by simp [mem, he]) (by simp [he])
      have := apart e i; have := apart f i; have := fixed e; have := fixed f
      clear apart fixed counts sub
      exact ⟨e, f, he, by grind, by grind⟩
    · obtain ⟨e, he⟩ : ∃ e, e ∈ X ∧ ¬e ∈ Y := by simpa [Bits.subset_iff] using sub
      obtain ⟨f, hf⟩ := Bits.exists_other (Nat.le_of_eq size) he.1 he.2
      refine ⟨e, f, he, hf, fun i counted => iff_of_false (fun mem => grouped ⟨i, e, counted, mem, he⟩) fun mem => ?_⟩
      obtain ⟨g, hg⟩ := Bits.exists_other
        (e := f) (Nat.le_of_eq (counts i counted).symm) (by simp [mem, hf]) (by simp [hf])
      exact grouped ⟨i, g, counted, by clear apart fixed counts sub grouped; grind⟩
  have keeps (i) (counted : Counted i) (x) : (swap e f).edge x ∈ group i ↔ x ∈ group i := by
    have := alike i counted; clear ih apart fixed counts alike sub; simp only [swap]; grind
  have stays (x) (h : Fixed x) : (swap e f).edge x = x := by
    have := fixed x h; clear ih apart fixed counts alike sub keeps; simp only [swap]; grind
  obtain ⟨σ, onto, still, same⟩ := ih _ (wrong ▸ Bits.card_erase_lt (e := e) (by simp [he])) (X := (swap e f).image X)
    ((card_image _).trans size) (fun x h => by rw [← fixed x h, ← (swap e f).edge_mem_image (S := X), stays x h])
    (fun i counted => (card_inter _ (keeps i counted) X).trans (counts i counted))
    (congrArg _ (Bits.ext fun x => by
      clear ih apart fixed counts alike sub keeps stays; rw [Bits.mem_sdiff, mem_swap]; grind))
  exact ⟨(swap e f).trans σ, (image_trans ..).trans onto, fun x h => by simp [trans, stays x h, still x h],
    fun i counted x => (same i counted _).trans (keeps i counted x)⟩

/-- `ρ` is right on the `Fixed` members, and no other is in two groups. It can be mended on the others. -/
theorem exists_matching (ρ : Renaming) (size : X.card = Y.card) (fixed : ∀ e, Fixed e → (e ∈ X ↔ ρ.edge e ∈ Y))
    (counts : ∀ i, Counted i → (X ∩ group i).card = (Y ∩ ρ.image (group i)).card)
    (apart : ∀ e i j, ¬Fixed e → Counted i → Counted j → e ∈ group i → e ∈ group j → i = j) :
    ∃ σ : Renaming, σ.image X = Y ∧ (∀ e, Fixed e → σ.edge e = ρ.edge e) ∧
      ∀ i, Counted i → ∀ e, σ.edge e ∈ ρ.image (group i) ↔ e ∈ group i := by
  have back : ρ.image (ρ.symm.image Y) = Y := ρ.symm.symm_image
  rw [← back] at size fixed counts
  obtain ⟨σ, onto, still, same⟩ := exists_exchange
    (Y := ρ.symm.image Y) (size.trans ρ.card_image) (by simpa using fixed)
    (fun i counted => (counts i counted).trans (ρ.card_inter (by simp) _)) apart
  exact ⟨σ.trans ρ, by rw [image_trans, onto, back], fun e h => congrArg ρ.edge (still e h),
    fun i counted e => ρ.edge_mem_image.trans (same i counted e)⟩

end Ramsey.Renaming
