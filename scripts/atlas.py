#!/usr/bin/env python3
"""Extends data/atlas.csv with every row that fits a time budget, and makes docs/atlas.md from it.

Rows are solved cheapest first and saved one by one, so the script can be stopped and run again at any time.
Delete a row, or the whole file, to have it solved anew. With --lean no row is added: those that the proved checker has
not accepted are solved again for it, or with --check those that it has.
"""

import argparse
import heapq
import json
import subprocess
import sys
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

import checkers

ROOT = Path(__file__).resolve().parent.parent
ATLAS = ROOT / "data" / "atlas.csv"
PROVED = ROOT / "data" / "proved.csv"
PAGE = ROOT / "docs" / "atlas.md"
SMALLEST_BOARD = 4
OUT_OF_BUDGET = 3

CERTIFIED, AGREED, ONCE = "certified", "agreed by two engines", "computed once"
TARGETS = ["K3", "K4", "C4", "C5", "P4", "S3", "K3,K4"]
GOALS = ["avoid", "achieve", "maker-breaker", "avoider-enforcer"]
FAMILIES = ["cycle", "odd-cycle", "spanning-tree", "hamiltonian-path", "hamiltonian-cycle", "perfect-matching"]
PLAYED_FOR = ["", " --maximizer second", " --edges 1:2", " --edges 2:1"]

# The sections in which a target is a family, or the game is scored. A series that names no board is played on Kn.
FAMILIES_AND_SCORES = {
    **{
        f"The family {family}": [f"--target {family} --goal {goal}" for goal in GOALS]
        + [f"--target {family} --colors 1"]
        for family in ["K3/C4", "2K2", *FAMILIES]
    },
    **{
        f"The score {score}": [f"--score {score}{its}" for its in PLAYED_FOR]
        for score in ("clique", "degree", "capture")
    },
    "The score untouched": [f"--board {board}{{n}} --game toucher-isolator" for board in "KCP"],
    "The score length": [
        f"--game saturation --target {target}{its}"
        for target in ["K3", "C4", "P4", "S3", "odd-cycle", "spanning-tree"]
        for its in PLAYED_FOR[:2]
    ],
}
# Each section of the page, with the flags of each of its series of games.
SECTIONS = {
    "Sim, with several edges a turn": [""] + [f"--edges {edges}" for edges in ["any", "2", "3", "1-2", "1:2", "2:1"]],
    **{
        f"Other targets: {goal}": [
            f"--target {target} --goal {goal}" for target in TARGETS if (target, goal) != ("K3", "avoid")
        ]
        for goal in GOALS
    },
    "Shared colors": [f"--colors {colors}" for colors in (1, 2, 3)],
    "Three players": ["--players 3"],
    **FAMILIES_AND_SCORES,
}

ONE_COLOR_SOURCE = "winner: Gordinowicz and Prałat 2012"
ERDOS_SOURCE = "score: Cambie and Provoost, arXiv 2505.03497"
HAMILTON_SOURCE = "winner: arXiv 1708.07579"
TRIANGLE_FREE_GRAPHS = [1, 2, 3, 7, 14, 38, 107, 410, 1897, 12172, 105071, 1262180, 20797002]

# Published figures, only ever compared with computed ones: flags, column, value, source.
PUBLISHED = [
    ("-n 6", "winner", "second", "winner: Mead, Rosa and Huang 1974"),
    ("-n 6", "classes", "2250", "classes: sen-ltd/game-of-sim"),
    *((f"-n {n} --colors 1", "winner", "second", ONE_COLOR_SOURCE) for n in (4, 5, 7, 8, 9, 11)),
    *((f"-n {n} --colors 1", "winner", "first", ONE_COLOR_SOURCE) for n in (6, 10, 12, 13, 14, 15, 16)),
    *(
        (f"-n {n} --colors 1", "classes", str(count), "classes: OEIS A006785")
        for n, count in enumerate(TRIANGLE_FREE_GRAPHS, 1)
    ),
    *((f"-n {n} --score degree", "score", "0", ERDOS_SOURCE) for n in range(4, 9)),
    ("-n 7 --score capture", "score", "1", ERDOS_SOURCE),
    ("-n 9 --game saturation --target S3", "score", "8", "score: arXiv 1405.2834"),
    *(
        (
            f"-n {n} --target {family} --goal maker-breaker",
            "winner",
            "first" if n >= least else "second",
            HAMILTON_SOURCE,
        )
        for family, least in (("hamiltonian-path", 5), ("hamiltonian-cycle", 8))
        for n in range(4, 10)
    ),
]


@dataclass
class Row:
    flags: str
    winner: str
    can_be_forced_to_lose: str
    length: str
    classes: str
    winner_is: str
    length_is: str
    classes_are: str
    certificate_digest: str
    confirmed_by: str
    score: str = ""
    # `ramsey solve` gives no digest until this checker has accepted the certificate.
    checked_by: str = checkers.RUST

    def result(self) -> str:
        return self.winner or self.can_be_forced_to_lose or self.score


def forced_players(answer: dict[str, Any]) -> str:
    """Those of three who can be forced to lose."""
    forced = zip(("red", "blue", "green"), answer["can_be_forced_to_lose"], strict=True)
    return " ".join(who for who, can in forced if can) or "nobody"


def flags_of(family: str, vertices: int) -> str:
    return family.format(n=vertices) if "{n}" in family else f"-n {vertices} {family}".strip()


class Solver:
    def __init__(self, program: str, out: Path, seconds: float, lean: str | None) -> None:
        self.program, self.out, self.seconds, self.lean = program, out, seconds, lean

    def run(self, flags: str, *extra: str) -> dict[str, Any] | None:
        """The answer of `ramsey solve`, or None if it ran out of time or memory."""
        command = [self.program, "solve", *flags.split(), *extra, "--json", "--quiet", "--out", str(self.out)]
        done = subprocess.run([*command, "--time-limit", f"{self.seconds}"], capture_output=True, text=True)
        if done.returncode == OUT_OF_BUDGET:
            return None
        if done.returncode != 0:
            sys.exit(f"{flags}: exit {done.returncode}: {done.stderr}")
        answer: dict[str, Any] = json.loads(done.stdout)
        answer[checkers.COLUMN] = checkers.checked_by(answer, self.lean)
        for name in filter(None, (answer.get("table"), answer.get("certificate"))):
            Path(name).unlink()
        return answer

    def cost(self, flags: str, engine: str = "auto") -> float:
        """The estimated seconds for the table."""
        answer = self.run(flags, "--estimate", "--engine", engine)
        return float(answer["estimate"]["seconds"]) if answer and answer["estimate"]["fits"] else float("inf")

    def row(self, flags: str, second_opinion_seconds: float) -> Row | None:
        answer = self.run(flags)
        if answer is None:
            return None
        known, game, length = ONCE, answer["game"], answer.get("length")
        has_one_graph = "score" not in answer and game["target"] in TARGETS
        if has_one_graph and game["players"] == 2 and game["colors"] == "own" and game["vertices"] <= 11:
            engine = "general" if answer["engine"] == "blocks" else "blocks"
            if self.cost(flags, engine) <= second_opinion_seconds and (
                other := self.run(flags, "--engine", engine, "--no-certificate")
            ):
                if any(other[figure] != answer[figure] for figure in ("winner", "length", "layers")):
                    sys.exit(f"{flags}: the engines disagree")
                known = AGREED
        row = Row(
            flags=flags,
            winner=answer.get("winner", ""),
            can_be_forced_to_lose="" if game["players"] == 2 else forced_players(answer),
            length=str(length or ""),
            classes=str(answer["classes"]),
            winner_is=CERTIFIED,
            length_is=known if length else "",
            classes_are=known,
            certificate_digest=answer["certificate_digest"],
            confirmed_by="",
            score=str(answer.get("score", "")),
            checked_by=answer[checkers.COLUMN],
        )
        published = [entry for entry in PUBLISHED if entry[0] == flags]
        for _, column, value, source in published:
            if getattr(row, column) != value:
                sys.exit(f"{flags}: {column} is {getattr(row, column)}, against {value} ({source})")
        row.confirmed_by = "; ".join(source for *_, source in published)
        return row


def family_rows(rows: dict[str, Row], family: str) -> list[Row]:
    return [rows[flags] for n in range(SMALLEST_BOARD, 27) if (flags := flags_of(family, n)) in rows]


def section_rows(rows: dict[str, Row], only: str = "") -> list[Row]:
    """The rows of the sections that have `only` in their title."""
    families = [family for title, families in SECTIONS.items() if only in title for family in families]
    return [row for family in families for row in family_rows(rows, family)]


def csv_text(rows: dict[str, Row]) -> str:
    return checkers.table_text([column.name for column in fields(Row)], map(asdict, section_rows(rows)))


def rust_only_mark(checked_by: str) -> str:
    return "" if checkers.has_lean(checked_by) else "‡"


def cell(row: Row | None) -> str:
    if row is None:
        return ""
    result = f"{row.result()}{rust_only_mark(row.checked_by)} {row.length}".strip()
    marks = ("*" if row.classes_are == ONCE else "") + ("†" if row.confirmed_by else "")
    return f"{result}<br>{int(row.classes):,}{marks}".replace("*", r"\*")


def searched_lines(rows: dict[str, Row]) -> list[str]:
    """The section of the results that only proof search has."""
    lines = [
        "",
        "## Past the tables",
        "",
        "These come from [proof search](results.md), which counts no classes. Each is **certified**,",
        "by both checkers unless marked ‡. [`data/proved.csv`](../data/proved.csv) has the digests.",
        "",
        "| `ramsey prove` | Result |",
        "| --- | --- |",
    ]
    for record in checkers.read_table(PROVED):
        flags = record["command"].removeprefix("ramsey prove ")
        if flags not in rows and int(flags.split()[1]) >= SMALLEST_BOARD:
            lines.append(f"| `{flags}` | {record['claim']}{rust_only_mark(record[checkers.COLUMN])} |")
    return lines


def page_text(rows: dict[str, Row]) -> str:
    by_both = sum(checkers.has_lean(row.checked_by) for row in rows.values())
    lines = [
        "# Atlas",
        "",
        "<!-- Made by scripts/atlas.py from data/atlas.csv and data/proved.csv. -->",
        "",
        f"{len(rows)} tables, on complete boards unless the flags name another. [`data/atlas.csv`](../data/atlas.csv)",
        "has a row for each, with the flags for `ramsey solve`, the digest of its certificate, and in the column",
        "`checked_by` the checkers that accepted it: `rust` is [`ramsey-check`](checkers.md), and `lean` the",
        f"[proved checker](lean.md). Both accepted {by_both} of them. A result marked ‡ has only the first.",
        "",
        "A cell gives the winner and the length, then the number of classes. With three players it lists who can be",
        "forced to lose, and in a [scored game](scores.md) it gives the score.",
        "Every winner and score is **certified**: a checker accepted its certificate. The length",
        "and the classes are **agreed by two engines**, or where marked \\* **computed once**. A published value",
        "confirms each cell marked †; the column `confirmed_by` names the figure and its source. We know of no",
        "published result for the others, though theorems on families and scores cover some of their cells. An empty",
        "cell has no certified result.",
        "",
        "Where blue copies do not count, `K3,K4` is the same game as `K3`. Sim+ on K9 has been computed once, with no",
        "certificate: the second player wins with length 30, and it has 2,935,849,298 classes. So has the avoidance",
        "of K4 on K9: it is a draw, and has 58,113,560,496 classes.",
        "",
        "`scripts/atlas.py --seconds 300` adds each missing row that takes at most that long, the cheapest first. It",
        "can be stopped and run again. [The last section](#past-the-tables) has winners on larger boards.",
        "With `--lean proofs/.lake/build/bin/sim-check` it adds no row, but solves those marked ‡ again and records",
        "the proved checker's verdict. `scripts/regenerate_proved.py` and `scripts/online.py` take the same flag.",
    ]
    for title, families in SECTIONS.items():
        boards = range(SMALLEST_BOARD, SMALLEST_BOARD + max(len(family_rows(rows, family)) for family in families))
        name = "n = " if "{n}" in families[0] else "K"
        lines += ["", f"## {title}", "", "| Flags |" + "".join(f" {name}{n} |" for n in boards)]
        lines.append("| --- |" + " --- |" * len(boards))
        for family in families:
            cells = "".join(f" {cell(rows.get(flags_of(family, n)))} |" for n in boards)
            lines.append(f"| {f'`{family}`' if family else 'Sim'} |{cells}")
    return "\n".join(lines + searched_lines(rows)) + "\n"


def load() -> dict[str, Row]:
    return {record["flags"]: Row(**record) for record in checkers.read_table(ATLAS)}


def save(rows: dict[str, Row]) -> None:
    checkers.replace_file(ATLAS, csv_text(rows))
    checkers.replace_file(PAGE, page_text(rows))


def extend(rows: dict[str, Row], solver: Solver, second_opinion_seconds: float, only: str) -> None:
    queue: list[tuple[float, str, int]] = []

    def enqueue(family: str) -> None:
        vertices = next(n for n in range(SMALLEST_BOARD, 28) if flags_of(family, n) not in rows)
        if vertices <= 26 and (cost := solver.cost(flags_of(family, vertices))) <= solver.seconds:
            heapq.heappush(queue, (cost, family, vertices))

    for title, families in SECTIONS.items():
        for family in families if only in title else []:
            enqueue(family)
    while queue:
        _, family, vertices = heapq.heappop(queue)
        flags = flags_of(family, vertices)
        row = solver.row(flags, second_opinion_seconds)
        print(f"{flags}: {row.result() if row else 'out of budget'}", flush=True)
        if row:
            rows[flags] = row
            save(rows)
            enqueue(family)


def run_lean(rows: dict[str, Row], solver: Solver, only: str) -> None:
    waiting = [row for row in section_rows(rows, only) if not checkers.has_lean(row.checked_by)]
    for row in sorted(waiting, key=lambda row: int(row.classes)):
        found = solver.row(row.flags, -1) if solver.cost(row.flags) <= solver.seconds else None
        print(f"{row.flags}: {found.checked_by if found else 'out of budget'}", flush=True)
        if found:
            if (found.result(), found.length, found.classes) != (row.result(), row.length, row.classes):
                sys.exit(f"the atlas has {row}, and solving gives {found}")
            rows[row.flags] = replace(row, certificate_digest=found.certificate_digest, checked_by=found.checked_by)
            save(rows)


def check(rows: dict[str, Row], solver: Solver, most_classes: int) -> None:
    if not rows or PAGE.read_text(encoding="utf-8") != page_text(rows):
        sys.exit(f"{PAGE} is not the page of {ATLAS}")
    small = [row for row in rows.values() if int(row.classes) <= most_classes]
    if solver.lean:
        small = [row for row in small if checkers.has_lean(row.checked_by)]
        if not small:
            sys.exit(f"the proved checker has accepted no row with up to {most_classes} classes")
    for row in small:
        found = solver.row(row.flags, solver.seconds if row.classes_are == AGREED else -1)
        if found != (row if solver.lean else replace(row, checked_by=checkers.RUST)):
            sys.exit(f"the atlas has {row}, and solving gives {found}")
    print(f"{len(small)} of the atlas's {len(rows)} rows were solved again, with the same results")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ramsey", default=str(ROOT / "target/release/ramsey"), help="the built program")
    parser.add_argument("--seconds", type=float, default=300, help="the budget of a row (default 300)")
    parser.add_argument("--second-opinion", type=float, default=2, help="seconds for the other engine (default 2)")
    parser.add_argument("--only", default="", metavar="TEXT", help="take only the sections with this in their title")
    parser.add_argument("--out", type=Path, default=ROOT / "out/atlas", help="the folder for checkpoints")
    parser.add_argument("--check", type=int, metavar="CLASSES", help="change nothing; redo rows up to this size")
    checkers.add_lean_flag(parser)
    args = parser.parse_args()
    if not Path(args.ramsey).is_file():
        sys.exit(f"{args.ramsey} is missing: run `cargo build --release`")
    rows, solver = load(), Solver(args.ramsey, args.out, args.seconds, args.lean)
    if args.check is not None:
        check(rows, solver, args.check)
    elif args.lean:
        run_lean(rows, solver, args.only)
    else:
        extend(rows, solver, args.second_opinion, args.only)
        save(rows)


if __name__ == "__main__":
    main()
