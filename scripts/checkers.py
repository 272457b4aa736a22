"""The column `checked_by` of the tables in data/: the checkers that accepted a row's certificate."""

import argparse
import csv
import io
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

COLUMN = "checked_by"
RUST, LEAN = "rust", "lean"
TOO_LARGE = 3

Record = dict[str, str]


def add_lean_flag(parser: argparse.ArgumentParser) -> None:
    def program(name: str) -> str:
        if not (path := shutil.which(name)):
            raise argparse.ArgumentTypeError(f"{name} is no program: run `lake build sim-check` in proofs/")
        return path

    meaning = "the built sim-check: redo each row that it has not accepted, and record its verdict"
    parser.add_argument("--lean", type=program, metavar="PROGRAM", help=meaning)


def checked_by(answer: Mapping[str, Any], lean: str | None) -> str:
    """The cell for an answer of `ramsey`, whose certificate must still exist. The script ends if `lean` rejects it."""
    if not answer.get("certified"):
        return ""
    if lean is None:
        return RUST
    done = subprocess.run([lean, answer["certificate"]], capture_output=True, text=True)
    if done.returncode == TOO_LARGE:
        print(done.stderr, end="", file=sys.stderr)
        return RUST
    # The digest covers the header, so both checkers have then accepted the same claim.
    if done.returncode != 0 or f"digest: {answer['certificate_digest']}" not in done.stdout.splitlines():
        sys.exit(f"{lean} does not confirm: {answer.get('claim', answer['certificate'])}\n{done.stderr}".strip())
    return f"{RUST} {LEAN}"


def has_lean(cell: str) -> bool:
    return LEAN in cell.split()


def read_table(path: Path) -> list[Record]:
    """The rows, if the file exists."""
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines())) if path.exists() else []


def table_text(columns: Sequence[str], rows: Iterable[Record]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def replace_file(path: Path, text: str) -> None:
    """A script that is stopped leaves the old text or the new."""
    unfinished = path.with_suffix(".new")
    unfinished.write_text(text, encoding="utf-8")
    unfinished.replace(path)
