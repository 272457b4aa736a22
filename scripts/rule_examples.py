#!/usr/bin/env python3
"""The example of each rule in docs/soundness*.md, as a picture and as a certificate that uses the rule just there.

It fails unless the checker accepts each certificate, and docs/pictures has each picture.
"""

import argparse
import hashlib
import subprocess
from dataclasses import dataclass
from pathlib import Path

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
TRIANGLE, TWO_THAT_MEET = "3 111", "3 110"
# Pixels between neighbors on the grid, and around a board.
UNIT, MARGIN = 44, 22
STROKES = {
    "marked": 'stroke="#ffe28a" stroke-width="11"',
    "free": 'stroke="#747c86" stroke-width="1"',
    "red": 'stroke="#e0442e" stroke-width="3.5"',
    "blue": 'stroke="#2563eb" stroke-width="3.5" stroke-dasharray="7 4"',
}


def pair(edge: str) -> int:
    low, high = sorted(ord(end) - ord("A") for end in edge)
    return high * (high - 1) // 2 + low


def pairs(edges: str) -> list[int]:
    return [pair(edge) for edge in edges.split()]


@dataclass(frozen=True)
class Board:
    """A position. `places` has a column and a row for each vertex, and `marked` edges get a halo."""

    places: str
    free: str
    red: str = ""
    blue: str = ""
    marked: str = ""
    caption: str = ""

    def vertices(self) -> int:
        return len(self.places.split())

    def cells(self) -> list[int | None]:
        """For each pair: 0 if it is uncolored, its color plus 1, or `None` if it is not on the board."""
        known = {number: cell for cell, edges in enumerate([self.free, self.red, self.blue]) for number in pairs(edges)}
        return [known.get(number) for number in range(self.vertices() * (self.vertices() - 1) // 2)]

    def lemma(self, mover: int) -> list[int]:
        cells = [cell or 0 for cell in self.cells()]
        packed = [sum(cell << 2 * i for i, cell in enumerate(cells[at : at + 4])) for at in range(0, len(cells), 4)]
        return [1, mover, 0, *packed]


@dataclass(frozen=True)
class Example:
    """The claim is of the first board. Each number of the body is below 128, and so is one byte."""

    boards: list[Board]
    rules: str
    claim: str
    body: list[int]
    target: str = TRIANGLE
    goal: str = "avoid"
    ending: str = "draw"
    colors: str = "own"
    turn: str = "1 1"
    score: str = ""
    mover: int = 0

    def certificate(self) -> bytes:
        start = self.boards[0]
        lines = [
            f"ramsey certificate {2 if self.score else 1}",
            f"vertices {start.vertices()}",
            "board " + "".join("0" if cell is None else "1" for cell in start.cells()),
            "players 2",
            f"colors {self.colors}",
            f"goal {self.goal}",
            f"ending {self.ending}",
            *([f"score {self.score}"] if self.score else []),
            *[f"turn {self.turn}"] * 2,
            *[f"target {'none' if self.score else self.target}"] * (2 if self.colors == "own" else int(self.colors)),
            "start " + "".join(".rb"[cell or 0] for cell in start.cells()) + f" {self.mover} 0",
            f"claim {self.claim}",
            f"rules core {self.rules}".strip(),
        ]
        content = "\n".join([*lines, "", ""]).encode() + bytes(self.body)
        return content + hashlib.sha256(content).digest()

    def picture(self) -> str:
        shapes, left, bottom = [], 0, 0
        for board in self.boards:
            points = {
                chr(ord("A") + vertex): (left + MARGIN + UNIT * int(place[:-1]), MARGIN + UNIT * int(place[-1]))
                for vertex, place in enumerate(board.places.split())
            }
            for kind, stroke in STROKES.items():
                ends = [(*points[u], *points[v]) for u, v in getattr(board, kind).split()]
                shapes += ['<path d="M{} {}L{} {}" '.format(*line) + f"{stroke}/>" for line in ends]
            for name, (x, y) in points.items():
                shapes.append(f'<circle cx="{x}" cy="{y}" r="10" fill="#fff" stroke="#24292f"/>')
                shapes.append(f'<text x="{x}" y="{y + 4}">{name}</text>')
            right, low = (max(point[axis] for point in points.values()) + MARGIN for axis in (0, 1))
            if board.caption:
                shapes.append(f'<text x="{(left + right) // 2}" y="{low + 10}">{board.caption}</text>')
            left, bottom = right + MARGIN, max(bottom, low + (20 if board.caption else 0))
        size = f'width="{left - MARGIN}" height="{bottom}"'
        style = 'font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle"'
        head = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', f'<rect {size} fill="#fff"/>']
        return "\n".join([*head, *shapes, "</svg>", ""])


def played_out(edges: str, prover_moves: bool) -> list[int]:
    """A proof in which the prover takes the first of these edges that is left, and no target is ever complete."""
    left = edges.split()
    if not left:
        return []
    if prover_moves:
        return [16 + pair(left[0]), *played_out(" ".join(left[1:]), False)]
    return [0, *(step for edge in sorted(left, key=pair) for step in played_out(edges.replace(edge, ""), True))]


def examples() -> dict[str, Example]:
    corner, bow_tie, kite = "02 10 22", "00 02 11 20 22", "01 11 20 22 32"
    cited = Board(corner, "AC BC", red="AB", caption="The lemma")
    remembered = Board(bow_tie, "CE DE", red="AB AC", blue="BC CD", caption="Remembered")
    scored = Board(kite, "AB CD", red="BC BD", blue="DE", marked="AB", caption="Remembered")
    k4, wheel = "AB AC AD BC BD CD", "AB BC AC CD AD DE AE EF AF FG AG BG"
    return {
        "lemma": Example(
            [Board(corner, "AB BC", red="AC", caption="This position"), cited],
            rules="",
            target=TWO_THAT_MEET,
            mover=1,
            claim="second",
            body=[*cited.lemma(1), 16 + pair("AC"), 0, 0, 1, 0, 0, 2, 1],
        ),
        "forgetting": Example(
            [
                Board(bow_tie, "CE DE", red="AC BC", blue="AB CD", caption="This position"),
                remembered,
                Board(bow_tie, "CE DE", blue="CD", caption="The sketch of both"),
            ],
            rules="forgetting",
            ending="stuck",
            claim="second",
            body=[*remembered.lemma(0), 3, 0, *played_out("CE DE", False), 0, 3, 1, *range(5)],
        ),
        "dominance": Example(
            [Board("00 02 11 31", "AB AC BC CD", marked="CD")],
            rules="dominance",
            ending="stuck",
            claim="second",
            body=[0, 4, 1, *pairs("AB CD")]
            + [step for rest in ["AB BC CD", "AB AC CD", "AB AC BC"] for step in played_out(rest, True)],
        ),
        "counting": Example(
            [Board("00 10 20 01 11 21 40 41 50 51", "BC DE GH IJ", red="AB", blue="EF", marked="BC GH IJ")],
            rules="counting",
            target=TWO_THAT_MEET,
            ending="stuck",
            claim="second",
            body=[0, 5, 3, *pairs("BC GH IJ"), 0],
        ),
        "lasting": Example(
            [Board("00 20 22 02", "AB BC CD AD AC", marked="AB BC CD AD")],
            rules="lasting",
            claim="draw",
            body=[0, *played_out("AB AD CD BC AC", True), 0, 7, 4, *pairs("AB BC CD AD"), 0],
        ),
        "nimbers": Example(
            [Board("00 02 11 20 22 31 40 42", "AC BC DE DF EF GH", red="AB")],
            rules="nimbers",
            colors="1",
            ending="stuck",
            claim="second",
            # After DE, DF or EF, the second component cites the first, with that edge taken to AB.
            body=[0, 6, 0, 1, 0, 0, 0, 0]
            + [step for ends in [(0, 1, 2), (0, 2, 1), (2, 0, 1)] for step in [0, 1, 3, 4, 5, *ends, 6, 7, 0]],
        ),
        "outlasting": Example(
            [Board("00 01 10 11 30 40 50 31 41 51", "AB CD EF HI", red="IJ", blue="FG", marked="AB CD EF")],
            rules="outlasting",
            target=TWO_THAT_MEET,
            ending="stuck",
            turn="1 any",
            claim="first",
            body=[0, 10, 1, 2, 0, 2, *pairs("AB CD"), 2, 1, pair("EF")],
        ),
        "avoiding": Example(
            [Board("01 10 12 20 22 31 51", "BC DF EF FG", red="AB AC DE", marked="DF EF")],
            rules="avoiding",
            goal="avoider-enforcer",
            claim="first",
            body=[0, 11],
        ),
        "zones": Example(
            [Board("00 10 20 30 01 11 21 31", "AB BC CD EF FG GH", marked="AB BC CD")],
            rules="zones",
            target=TWO_THAT_MEET,
            goal="maker-breaker",
            mover=1,
            claim="first",
            body=[0, 8, 0, 0, pair("BC"), 2, *pairs("AB CD"), 1, 4, 5, 6, 7, 0, 1, 2, 3],
        ),
        "blocking": Example(
            [Board("00 20 22 02 30 32 41", f"{k4} EG FG", red="EF", marked="EG FG")],
            rules="blocking",
            goal="maker-breaker",
            claim="second",
            body=[0, 9],
        ),
        "pairing": Example(
            [Board("22 10 30 42 34 14 02", wheel, marked="AB BC AD DE AF FG")],
            rules="blocking pairing",
            goal="maker-breaker",
            claim="second",
            body=[0, 9, 6, *pairs(wheel)],
        ),
        "filling": Example(
            [Board("01 10 12 21 41", "BC CD DE", red="AB AC", blue="BD", marked="BC")],
            rules="filling",
            colors="2",
            claim="draw",
            body=[0, 12, 1, pair("BC"), 0, 12, 0],
        ),
        "foregone": Example(
            [Board("00 20 22 02 42", "AD BC", red="AB CD", blue="CE")],
            rules="foregone",
            score="untouched 1",
            claim="score 1",
            body=[0, 14] * 2,
        ),
        "forgetting-score": Example(
            [Board(kite, "AB BD", red="BC CD", blue="DE", marked="AB", caption="This position"), scored],
            rules="forgetting",
            score="untouched 1",
            claim="score 1",
            body=[
                step
                for red_proves in [True, False]
                for step in [*scored.lemma(0), 3, 0, *played_out("AB CD", red_proves), 0, 3, 1, *range(5)]
            ],
        ),
        "potential": Example(
            [Board("00 20 22 02", k4)], rules="potential", score="clique 0", claim="score 0", body=[0, 15, 3] * 2
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker")
    parser.add_argument("--write", action="store_true", help="renew the pictures")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the certificates there")
    args = parser.parse_args()
    for name, example in examples().items():
        picture, certificate = PICTURES / f"rule-{name}.svg", example.certificate()
        checked = subprocess.run([args.checker, "-"], input=certificate, capture_output=True)
        if checked.returncode != 0:
            raise SystemExit(f"{name}: {checked.stderr.decode()}")
        if args.keep:
            args.keep.mkdir(parents=True, exist_ok=True)
            (args.keep / f"{name}.cert").write_bytes(certificate)
        if args.write:
            picture.write_text(example.picture())
        if picture.read_text() != example.picture():
            raise SystemExit(f"{picture} is not the picture of its example; --write renews it")


if __name__ == "__main__":
    main()
