#!/usr/bin/env bash
# Checks every Lean theorem, runs the proved checker on quick certificates, and holds it to the Rust checker's verdicts.
set -euo pipefail

RAMSEY_CHECK_CORPUS=$(mktemp -d)
export RAMSEY_CHECK_CORPUS
trap 'rm -rf "$RAMSEY_CHECK_CORPUS"' EXIT
# With --workspace, cargo reuses the test build instead of resolving features anew.
cargo test --quiet --workspace --test checker
RAMSEY=target/release/ramsey scripts/check-proofs --test
