"""Certificates for the tests: from `ramsey solve` and `prove`, or written here in shapes that they never use."""

import hashlib
import json
import os
import subprocess
import tempfile
from functools import cache
from itertools import combinations
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
RAMSEY = os.environ["RAMSEY"]
CHECKER = PROJECT / ".lake" / "build" / "bin" / "sim-check"
DIGEST_BYTES = 32

Edge = tuple[int, int]


def run(*command: str | Path, stdin: bytes = b"") -> tuple[int, str]:
    """The exit status, and all that the command printed."""
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=PROJECT, check=False)
    return done.returncode, (done.stdout + done.stderr).decode()


def seal(content: bytes) -> bytes:
    return content + hashlib.sha256(content).digest()


@cache
def solved(flags: str, command: str = "solve") -> bytes:
    """The header and body of the solver's certificate."""
    with tempfile.TemporaryDirectory() as folder:
        answer = json.loads(subprocess.check_output([RAMSEY, command, *flags.split(), "--out", folder, "--json"]))
        return subprocess.check_output(["zstd", "-dc", answer["certificate"]])[:-DIGEST_BYTES]


def pairs(n: int) -> list[Edge]:
    return [(u, v) for v in range(n) for u in range(v)]


def header(n: int, claim: str) -> bytes:
    count = len(pairs(n))
    return (
        f"ramsey certificate 1\nvertices {n}\nboard {'1' * count}\nplayers 2\ncolors own\ngoal avoid\nending draw\n"
        f"turn 1 1\nturn 1 1\ntarget 3 111\ntarget 3 111\nstart {'.' * count} 0 0\nclaim {claim}\nrules core\n\n"
    ).encode()


def coloring(cells: list[int]) -> bytes:
    return sum(cell << 2 * i for i, cell in enumerate(cells)).to_bytes(-(-len(cells) // 4), "little")


def draw_without_lemmas(n: int) -> bytes:
    """The header and body of a certificate that Sim on Kn is a draw, as two whole game trees."""
    edges = pairs(n)

    @cache
    def escape(own: frozenset[Edge], other: frozenset[Edge], is_prover: bool) -> bytes | None:
        """A proof for the position in which the owner of `own` moves, if there is one."""
        free = [edge for edge in edges if edge not in own | other]
        if not free:
            return b""
        safe = [e for e in free if not any({e} | own >= set(combinations(t, 2)) for t in combinations(range(n), 3))]
        proofs = {edge: escape(other, own | {edge}, not is_prover) for edge in safe}
        good = {edge: proof for edge, proof in proofs.items() if proof is not None}
        if is_prover:
            return next((bytes([16 + edges.index(edge)]) + proof for edge, proof in good.items()), None)
        return b"\0" + b"".join(good.values()) if len(good) == len(safe) else None

    content = header(n, "draw")
    for first_is_prover in (True, False):
        proof = escape(frozenset(), frozenset(), first_is_prover)
        assert proof is not None
        content += b"\0" + proof
    return content
