#!/usr/bin/env bash
# Holds the Python checker to the verdicts of ramsey-check, and runs both on every committed certificate.
set -euo pipefail

if ! command -v zstd >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq zstd
fi

source .ci/corpus
python3 scripts/test_check_certificate.py
scripts/rule_examples.py target/release/ramsey-check

shopt -s failglob
for certificate in proofs/*.cert.zst; do
    target/release/ramsey-check "$certificate"
    python3 scripts/check_certificate.py "$certificate" >/dev/null
done
