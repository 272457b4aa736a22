#!/usr/bin/env python3
"""Fills data/online.csv with the online Ramsey numbers of small pairs, and makes the table in docs/online.md from it.

A pair that has a row with equal bounds is not searched again. Delete the row, or the file, to have it solved anew.
With --lean a pair is also searched again if the proved checker has not accepted it, or with --check if it has.
"""

import argparse
import itertools
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import checkers

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "data" / "online.csv"
PAGE = ROOT / "docs" / "online.md"
COLUMNS = ["red", "blue", "lower", "upper", "certified", "nodes", "seconds", checkers.COLUMN]
OUT_OF_BUDGET = 3

# The connected graphs with one to four edges, as `--target` takes them. Two have no name there, and are in graph6.
GRAPHS = ["K2", "P3", "P4", "S3", "K3", "P5", "DsC", "S4", "C4", "CN"]
NAMES = {"DsC": "Fork", "CN": "Paw"}

# Only ever compared with computed values.
PUBLISHED = {
    ("K3", "K3"): 8,
    **{("P3", f"P{edges + 1}"): -(-5 * edges // 4) for edges in (2, 3, 4)},
    ("K2", "P3"): 2,
    ("K2", "S3"): 3,
    ("P3", "S3"): 4,
    ("P4", "S3"): 6,
    ("S3", "P5"): 7,
}

Rows = dict[tuple[str, str], dict[str, str]]


def search(ramsey: str, pair: tuple[str, str], seconds: float, lean: str | None) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as out:
        flags = ["--target", ",".join(pair), "--time-limit", f"{seconds}s", "--out", out, "--no-checkpoint"]
        run = subprocess.run([ramsey, "online", "--json", "--quiet", *flags], capture_output=True, text=True)
        if run.returncode not in (0, OUT_OF_BUDGET):
            sys.exit(run.stderr)
        answer = json.loads(run.stdout)
        checked_by = checkers.checked_by(answer, lean)
    fields = [answer["lower"], answer["upper"] or "", "yes" if answer["certified"] else "no", answer["nodes"]]
    return dict(zip(COLUMNS, map(str, [*pair, *fields, round(answer["seconds"], 2), checked_by]), strict=True))


def cell(row: dict[str, str]) -> str:
    lower, upper, published = row["lower"], row["upper"], PUBLISHED.get((row["red"], row["blue"]))
    if published and not int(lower) <= published <= int(upper or published):
        sys.exit(f"{row['red']},{row['blue']} is published as {published}, and found to be {lower} to {upper}")
    if row["certified"] == "no":
        return f"{lower} to {upper or '?'}, after {float(row['seconds']):.0f} s"
    return f"**{lower}**" if published else lower


def table(rows: Rows) -> str:
    lines = [["", *(NAMES.get(blue, blue) for blue in GRAPHS)], ["---", *["---:"] * len(GRAPHS)]]
    for red in GRAPHS:
        lines.append([NAMES.get(red, red), *(cell(rows[red, blue]) if (red, blue) in rows else "" for blue in GRAPHS)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def check_with_lean(rows: Rows, ramsey: str, seconds: float, lean: str) -> None:
    accepted = [pair for pair, row in rows.items() if checkers.has_lean(row[checkers.COLUMN])]
    if not accepted:
        sys.exit("the proved checker has accepted no row")
    for pair in accepted:
        found = search(ramsey, pair, seconds, lean)
        if any(found[column] != rows[pair][column] for column in ("lower", "upper", checkers.COLUMN)):
            sys.exit(f"{DATA} has {rows[pair]}, and the search gives {found}")
    print(f"The proved checker accepted {len(accepted)} of the {len(rows)} online Ramsey numbers again")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ramsey", default="ramsey", help="the program")
    parser.add_argument("--seconds", type=float, default=600, help="the time for each pair")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if the page is not up to date")
    checkers.add_lean_flag(parser)
    args = parser.parse_args()
    rows: Rows = {(row["red"], row["blue"]): row for row in checkers.read_table(DATA)}
    pairs = list(itertools.combinations_with_replacement(GRAPHS, 2))
    for red, blue in [] if args.check else pairs:
        row = rows.get((red, blue), {})
        if row.get("certified") != "yes" or args.lean and not checkers.has_lean(row.get(checkers.COLUMN, "")):
            rows[red, blue] = search(args.ramsey, (red, blue), args.seconds, args.lean)
            checkers.replace_file(DATA, checkers.table_text(COLUMNS, (rows[pair] for pair in pairs if pair in rows)))
    if args.check and args.lean:
        check_with_lean(rows, args.ramsey, args.seconds, args.lean)
    old = PAGE.read_text()
    new = re.sub(r"(?<=<!-- table -->\n).*(?=<!-- end -->)", lambda _: table(rows), old, flags=re.S)
    if args.check and new != old:
        sys.exit(f"{PAGE} is not what {DATA} gives")
    if new != old:
        checkers.replace_file(PAGE, new)


if __name__ == "__main__":
    main()
