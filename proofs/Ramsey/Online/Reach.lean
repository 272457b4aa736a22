import Ramsey.Online.Targets
import Std.Data.DHashMap.Basic

/-!
The need and the reach of a color. They are proved to be never too high, which is all that the rules ask.

The edges that a color has of a copy are a *part* of its graph, and lack as many as the smallest graph of the target
around them has more. Graphs and parts are relabeled, and each is worked out once.
-/
namespace Ramsey.Online
variable {σ α : Type} {T : List Member} {E E' S : List Edge} {all : Bool} {N N' : List Edge → Nat → Prop}

/-- Lower bounds for `N`, which says that a copy with the given edges costs so much. -/
structure Reach (N : List Edge → Nat → Prop) where
  need : Nat
  cost : Nat → Nat → Nat
  need_le : ∀ {j}, N [] j → need ≤ j
  cost_le : ∀ {u v j}, N [(u, v)] j → cost u v ≤ j

/-- With `all`, only copies that use all of `E` count. -/
def Using (T : List Member) (E : List Edge) (all : Bool) (S : List Edge) : Nat → Prop :=
  Near T E (if all then S ++ E else S)

private theorem Using.map {ρ : Nat → Nat} {j} (near : Using T E all S j) (injective : ρ.Injective)
    (more : ∀ e ∈ E, Has E' (ρ e.1) (ρ e.2)) (fewer : ∀ e' ∈ E', ∃ e ∈ E, Has [e'] (ρ e.1) (ρ e.2)) :
    Using T E' all (S.map fun e => (ρ e.1, ρ e.2)) j := by
  have own : ∀ e' ∈ S.map fun e => (ρ e.1, ρ e.2), ∃ e ∈ S, Has [e'] (ρ e.1) (ρ e.2) :=
    List.forall_mem_map.2 fun e mem => ⟨e, mem, .inl (.head _)⟩
  cases all
  · exact Near.map near injective more own
  · exact Near.map near injective more fun e' mem => (List.mem_append.1 mem).elim
      (fun h => (own e' h).imp fun _ => .imp_left (List.mem_append_left _))
      fun h => (fewer e' h).imp fun _ => .imp_left (List.mem_append_right _)

namespace Reach

def constant (n : Nat) (le : ∀ S j, N S j → n ≤ j) : Reach N := ⟨n, fun _ _ => n, le _ _, le _ _⟩

@[inline] def weaken (r : Reach N) (h : ∀ S j, N' S j → N S j) : Reach N' :=
  ⟨r.need, r.cost, (r.need_le <| h _ _ ·), (r.cost_le <| h _ _ ·)⟩

def least (r : Reach N) (s : Reach N') : Reach fun S j => N S j ∨ N' S j where
  need := min r.need s.need
  cost u v := min (r.cost u v) (s.cost u v)
  need_le h := by have := h.imp r.need_le s.need_le; omega
  cost_le h := by have := h.imp r.cost_le s.cost_le; omega

/-- Works out the cost of each pair once. All vertices above those of `E` are alike. -/
private def tabulated (r : Reach (Using T E all)) : Reach (Using T E all) :=
  let n := order E
  let rows := Array.ofFn (n := n + 1) fun v => Array.ofFn (n := v + 1) fun u =>
    if u.val < v then r.cost u v else if v = n then r.cost n (n + 1) else 0
  let get u v := (rows.getD (min v n) #[]).getD (min u n) 0
  have sorted {u v j} (lt : u < v) (near : Using T E all [(u, v)] j) : get u v ≤ j := by
    obtain ⟨ρ, injective, fixed, clamped⟩ := exists_clamping n lt
    have same (e) (mem : e ∈ E) : (ρ e.1, ρ e.2) = e := by
      have := Has.lt (.inl mem : Has E e.1 e.2); rw [fixed _ this.1, fixed _ this.2]
    have moved := near.map (E' := E) injective (fun e mem => .inl (by rwa [same e mem]))
      fun e mem => ⟨e, mem, .inl (by simp [same e mem])⟩
    simp only [List.map, clamped] at moved
    refine Nat.le_trans (Nat.le_of_eq ?_) (r.cost_le (u := (clamp n u v).1) (v := (clamp n u v).2) moved)
    have row : min v n < n + 1 := by omega
    have column : min u n < min v n + 1 := by omega
    simp only [get, rows, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, row, column, dite_true, Option.getD_some]
    clear moved same fixed clamped near; grind [clamp]
  { r with
    cost u v := if u < v then get u v else get v u
    cost_le {u v j} near := by
      have ne : u ≠ v := by cases all <;> exact Near.ne near
      split
      · exact sorted ‹_› near
      · exact sorted (by omega) (by cases all <;> exact Near.swap near) }

end Reach

/-- What is worked out so far for one target, by a graph's edges. -/
abbrev Known (σ : Type) (T : List Member) :=
  ST.Ref σ (Std.DHashMap (Bool × List Edge) fun key => Reach (Using T key.2 key.1))

/-- Past this many graphs, of one or two kilobytes each, all are forgotten. -/
def mostKnown : Nat := 250000

@[inline] private def sorted (u v : Nat) : Edge := if u < v then (u, v) else (v, u)

private def relabeled (labels : List Nat) (E : List Edge) : List Edge :=
  (E.map fun e => sorted (place labels e.1) (place labels e.2)).mergeSort fun e f => 64 * e.1 + e.2 ≤ 64 * f.1 + f.2

private def once (known : Known σ T) (all : Bool) (E : List Edge) (compute : ∀ E, ST σ (Reach (Using T E all))) :
    ST σ (Reach (Using T E all)) := do
  let labels := labeling E
  let key := relabeled labels E
  let r : Reach (Using T key all) ← match (← known.get).get? (all, key) with
    | some r => pure r
    | none => do
      let r := (← compute key).tabulated
      known.modify fun known => (if known.size < mostKnown then known else ∅).insert (all, key) r
      pure r
  have moved {S j} (near : Using T E all S j) := by
    have same (u v) : Has [sorted u v] u v := by unfold sorted; split <;> simp [Has]
    refine near.map (E' := key) (place_injective (l := labels)) (fun e mem => ?_) fun e' mem => ?_
    · have listed : _ ∈ key := List.mem_mergeSort.2 (List.mem_map.2 ⟨e, mem, rfl⟩)
      unfold sorted at listed; split at listed
      · exact .inl listed
      · exact .inr listed
    · obtain ⟨e, own, rfl⟩ := List.mem_map.1 (List.mem_mergeSort.1 mem)
      exact ⟨e, own, same _ _⟩
  return ⟨r.need, fun u v => r.cost (place labels u) (place labels v), (r.need_le <| moved ·), (r.cost_le <| moved ·)⟩

/-- The copies that use all of the graph. -/
private def whole (known : Known σ T) (E : List Edge) : ST σ (Reach (Using T E true)) := once known true E fun E =>
  let edges := around T E
  have any {S j} (near : Using T E true S j) : edges - E.length ≤ j :=
    Nat.sub_le_of_le_add (around_le (Near.mono near (fun _ => id) (by simp)))
  pure <| if far ≤ edges then .constant _ fun _ _ => any else
    ⟨edges - E.length, fun u v => around T ((u, v) :: E) - E.length, any, (Nat.sub_le_of_le_add <| around_le ·)⟩

/-- As in the Rust checker, no cost counts for more. -/
def mostCost : Nat := 255

/-- The copies that use all of `part` and some of `rest`. -/
private def parts (known : Known σ T) (part : List Edge) (own : Reach (Using T part true)) :
    (rest : List Edge) → ST σ (Reach fun S j => j < mostCost ∧ Near T (rest ++ part) (S ++ part) j)
  | [] => pure (own.weaken fun _ _ h => h.2)
  | e :: rest => do
    let without ← parts known part own rest
    if unfit : mostCost + rest.length < own.cost e.1 e.2 then
      return without.weaken fun S j ⟨low, near⟩ => ⟨low, (Near.cases near).resolve_left fun near => by
        have := own.cost_le (u := e.1) (v := e.2)
          ((Near.without (E' := e :: rest) near).mono (fun _ => id) (by simp +contextual [List.subset_def, or_imp]))
        simp at this; omega⟩
    else
      let including ← parts known (e :: part) (← whole known (e :: part)) rest
      return (including.least without).weaken fun S j ⟨low, near⟩ => (Near.cases near).imp
        (fun near => ⟨low, near.mono List.perm_middle.symm.subset List.perm_middle.subset⟩) (⟨low, ·⟩)

private def leastOf {N : α → List Edge → Nat → Prop} (each : ∀ a, ST σ (Reach (N a))) :
    (l : List α) → ST σ (Reach fun S j => ∃ a ∈ l, N a S j)
  | [] => pure (.constant far (by simp))
  | a :: l => return ((← each a).least (← leastOf each l)).weaken (by simp)

/-- Up to six edges a target has few parts in a graph, and they are listed. Else edges are deleted one by one. -/
private def Member.isSmall : Member → Bool
  | .graph H => H.edges.length ≤ 6
  | .trees n => n ≤ 6
  | .cycles | .oddCycles => false

def reachOf (known : Known σ T) (E : List Edge) (depth := E.length + 1) : ST σ (Reach (Near T E)) :=
  match depth with
  | 0 => pure (.constant 0 fun _ _ _ => Nat.zero_le _)
  | depth + 1 => once known false E fun E => do
    let low : Reach fun S j => j < mostCost ∧ Near T E S j ←
      if T.all (·.isSmall) then do
        pure ((← parts known [] (← whole known []) E).weaken (by simp))
      else do
        let fewer ← leastOf (fun e => reachOf known (E.erase e) depth) E
        pure (((← whole known E).least fewer).weaken fun _ _ h => h.2.all_or_fewer)
    return (low.least (.constant (N := fun _ j => mostCost ≤ j) mostCost fun _ _ => id)).weaken
      fun _ j near => (Nat.lt_or_ge j mostCost).imp_left (⟨·, near⟩)

end Ramsey.Online
