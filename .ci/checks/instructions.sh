#!/usr/bin/env bash
# Each choice of processor instructions that this machine has gives the same table, and a proof that is accepted.
set -euo pipefail
ramsey=target/release/ramsey
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

for most in portable avx2 avx512; do
  if [ "$most" != portable ] && ! grep -qE "\b${most}f?\b" /proc/cpuinfo; then
    echo "SKIPPED: this processor has no $most." >&2
    continue
  fi
  export RAMSEY_INSTRUCTIONS=$most
  "$ramsey" solve -n 8 --no-certificate --out "$out/$most"
  cmp "$out"/{portable,"$most"}/sim-k8.table
  "$ramsey" prove -n 8 --out "$out/$most" | grep "^Checked: *The second player wins"
  "$ramsey" prove -n 10 --colors 1 --out "$out/$most" | grep "^Checked: *The first player wins"
done

status=0
RAMSEY_INSTRUCTIONS=sse "$ramsey" solve --out "$out" || status=$?
[ "$status" = 2 ]
