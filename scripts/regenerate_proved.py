#!/usr/bin/env python3
"""Proves the results of data/proved.csv again, and writes that table to standard output.

Each certificate is checked by `ramsey prove` before it is reported, and then deleted. Sim on K10 takes a minute or two.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

GAMES = [
    *(f"-n {vertices}" for vertices in range(6, 11)),
    *(f"-n {vertices} --colors 1" for vertices in range(3, 15)),
    "-n 9 --target K4 --goal maker-breaker",
    "-n 10 --target K4 --goal maker-breaker",
    "-n 9 --target C9 --goal maker-breaker",
    "-n 9 --target K4 --goal achieve",
]
COLUMNS = ["command", "claim", "version", "nodes", "certificate_bytes", "certificate_digest", "checker_output"]


def prove(program: Path, flags: str) -> list[str | int]:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program), "prove", *flags.split(), "--out", folder, "--json"]
        answer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        size = Path(answer["certificate"]).stat().st_size
    found = [answer["winner"], answer["version"], answer["nodes"], size, answer["certificate_digest"], answer["claim"]]
    return [f"ramsey prove {flags}", *found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("target/release/ramsey"), help="the ramsey to run")
    program = parser.parse_args().program.resolve()
    if not program.is_file():
        parser.error(f"{program} is missing: run `cargo build --release`")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    table.writerows(prove(program, flags) for flags in GAMES)


if __name__ == "__main__":
    main()
