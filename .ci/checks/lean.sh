#!/usr/bin/env bash
# Checks every Lean theorem, runs the proved checker on quick certificates, and holds it to the Rust checker's verdicts.
set -euo pipefail

source .ci/corpus
export RAMSEY=${RAMSEY:-target/release/ramsey}
scripts/check-proofs --test

# The quick rows that record the proved checker's verdict must get it again.
out=$(mktemp -d)
with_lean=(--ramsey "$RAMSEY" --lean proofs/.lake/build/bin/sim-check)
scripts/atlas.py "${with_lean[@]}" --out "$out" --check 20
scripts/online.py "${with_lean[@]}" --check
rm -r "$out"
