#!/usr/bin/env python3
"""Proves the results of data/proved.csv again, and writes that table to standard output.

Each certificate is checked by `ramsey prove` before it is reported, and then deleted. All rows take about half an
hour, and 5 GB.

With --lean it proves only the rows that are missing or that the proved checker has not accepted, the smallest first.
It then saves each in data/proved.csv and docs/atlas.md, so it can be stopped and run again.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import atlas
import checkers

GAMES = [
    *(f"-n {vertices}" for vertices in range(6, 11)),
    *(f"-n {vertices} --colors 1" for vertices in range(3, 15)),
    "-n 9 --target K4 --goal maker-breaker",
    "-n 10 --target K4 --goal maker-breaker",
    "-n 9 --target C9 --goal maker-breaker",
    "-n 9 --target K4 --goal achieve",
    "-n 10 --target K4 --goal achieve --red AB --blue CD",
    "-n 11 --target K4 --goal achieve",
    "-n 9 --players 3",
    "-n 10 --edges 2",
]
# Which proof is found depends on both, and their defaults on the machine.
REPRODUCIBLY = ["--threads", "1", "--memory", "5G"]
COLUMNS = [
    "command",
    "claim",
    "version",
    "nodes",
    "certificate_bytes",
    "certificate_digest",
    "checker_output",
    checkers.COLUMN,
]


def prove(program: Path, flags: str, lean: str | None) -> checkers.Record:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program), "prove", *flags.split(), *REPRODUCIBLY, "--out", folder, "--json"]
        answer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        size = Path(answer["certificate"]).stat().st_size
        checked_by = checkers.checked_by(answer, lean)
    result = answer.get("winner") or atlas.forced_players(answer)
    found = [result, answer["version"], answer["nodes"], size, answer["certificate_digest"], answer["claim"]]
    return dict(zip(COLUMNS, map(str, [f"ramsey prove {flags}", *found, checked_by]), strict=True))


def run_lean(program: Path, lean: str) -> None:
    rows = {row["command"].removeprefix("ramsey prove "): row for row in checkers.read_table(atlas.PROVED)}
    waiting = [flags for flags in GAMES if flags not in rows or not checkers.has_lean(rows[flags][checkers.COLUMN])]
    for flags in sorted(waiting, key=lambda flags: int(rows[flags]["certificate_bytes"]) if flags in rows else 0):
        found = prove(program, flags, lean)
        if flags in rows and found["claim"] != rows[flags]["claim"]:
            sys.exit(f"{flags}: the table has {rows[flags]['claim']}, and the search gives {found['claim']}")
        rows[flags] = found
        checkers.replace_file(atlas.PROVED, checkers.table_text(COLUMNS, (rows[its] for its in GAMES if its in rows)))
        atlas.save(atlas.load())
        print(f"{flags}: {found[checkers.COLUMN]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("target/release/ramsey"), help="the ramsey to run")
    checkers.add_lean_flag(parser)
    args = parser.parse_args()
    program = args.program.resolve()
    if not program.is_file():
        parser.error(f"{program} is missing: run `cargo build --release`")
    if args.lean:
        run_lean(program, args.lean)
    else:
        print(checkers.table_text(COLUMNS, (prove(program, flags, None) for flags in GAMES)), end="")


if __name__ == "__main__":
    main()
