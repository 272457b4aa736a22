#!/usr/bin/env bash
# Holds proof search to larger tables and to the recorded results.
set -euo pipefail

ramsey=target/release/ramsey
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

field() {
    python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"
}

for flags in "-n 8" "-n 7 --edges any" "-n 7 --goal achieve --target C4" "-n 10 --colors 1" "-n 6 --colors 2" \
    "-n 6 --players 3"; do
    read -ra game <<<"$flags"
    table=$("$ramsey" solve "${game[@]}" --no-certificate --out "$out" --json | field table)
    # With --workspace, cargo reuses the test build instead of resolving features anew.
    RAMSEY_TABLE=$table cargo test --quiet --workspace --test search_tables
done

# The winners for one color are those that Gordinowicz and Prałat published.
published="3 second,4 second,5 second,6 first,7 second,8 second,9 second,10 first,11 second,12 first,13 first,14 first"
recorded=$(sed -n 's/^ramsey prove -n \([0-9]*\) --colors 1,\([a-z]*\),.*/\1 \2/p' data/proved.csv | paste -sd,)
[ "$recorded" = "$published" ]

# Rows with a certificate of over 30 MB take too long.
awk -F, 'NR > 1 && $5 <= 30000000' data/proved.csv | while IFS=, read -r command claim _; do
    read -ra words <<<"${command#ramsey }"
    "$ramsey" "${words[@]}" --out "$out" --json >"$out/answer"
    [ "$(field winner <"$out/answer")" = "$claim" ]
    if [ "$command" = "ramsey prove -n 9" ]; then
        [ "$(wc -c <"$(field certificate <"$out/answer")")" -le 20000000 ]
    fi
done
