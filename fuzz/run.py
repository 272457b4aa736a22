#!/usr/bin/env python3
"""Seeds the fuzz targets and runs each for a while under a memory cap.

It needs cargo-fuzz, zstd and a release build of ramsey. Findings go to fuzz/artifacts.
"""

import argparse
import os
import shlex
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
# Small enough to be checked thousands of times a second, and between them of every rule and indexing.
GAMES = [
    "-n 4",
    "-n 5",
    "-n 4 --edges any --engine general",
    "-n 4 --target P3 --players 3",
    "-n 4 --colors 2 --ending stuck",
    "-n 6 --colors 1",
    "-n 5 --goal maker-breaker --moves 'AB CD'",
    "--board K2x3 --target C4 --goal achieve --edges 1-2",
    "-n 6 --moves 'AB CD AC BD EF'",
]


def unpacked(compressed: bytes) -> bytes:
    return subprocess.run(["zstd", "--decompress"], input=compressed, stdout=subprocess.PIPE, check=True).stdout


def made_by(command: str, pattern: str) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        for flags in GAMES:
            words = shlex.split(flags if command == "solve" else flags.split(" --engine")[0])
            subprocess.run(
                [ROOT / "target/release/ramsey", command, *words, "--out", folder], check=True, capture_output=True
            )
        yield from (path.read_bytes() for path in sorted(Path(folder).glob(pattern)))


def unsealed(table: bytes) -> bytes:
    """A table file in the form that targets/table.rs takes."""
    (length,) = struct.unpack_from("<I", table, 20)
    seed, at = struct.pack("<H", length) + table[24 : 24 + length], 24 + length + 32
    while at < len(table):
        layer, classes, count = struct.unpack_from("<HQI", table, at)
        seed += struct.pack("<HQB", layer, classes, count)
        directory, at = table[at + 86 : at + 86 + 56 * count], at + 86 + 56 * count
        for group, first, stored, plain, _ in struct.iter_unpack("<QQII32s", directory):
            seed += struct.pack("<QQH", group, first, plain) + unpacked(table[at : at + stored])
            at += stored
    return seed


def texts(*seeds: str) -> Callable[[], Iterable[bytes]]:
    return lambda: (seed.encode() for seed in seeds)


def files(pattern: str) -> Callable[[], Iterable[bytes]]:
    return lambda: (path.read_bytes() for path in sorted(ROOT.glob(pattern)))


SEEDS: dict[str, Callable[[], Iterable[bytes]]] = {
    "certificate": lambda: (unpacked(file)[:-32] for how in ("solve", "prove") for file in made_by(how, "*.zst")),
    "table": lambda: map(unsealed, made_by("solve", "*.table")),
    "expression": texts("{0,*|-1} + 1/2v*", "{3||2|1} <=> +-(0,*)", "Tiny(2)-Miny(1)+^<2>+^[3]", "Cool(2+-1,1/2)>*4"),
    "game": texts(
        "K3\n1\nK6",
        "K3,C4\n1-3:any\nK3x4",
        "Dhc\n2\n>>graph6<<E~~w",
        "P3\n1:2\nA B\n0-2 # one\nCD, 3 4",
        "K3\n1\n:Dg@_Q_QN",
        "K3\n1\nGraph 1, order 3.\n3 2\n0 1  1 2",
        'K3\n1\nsep=;\nA title\n;from;to\n0;"ann";bob\n1;bob;1.0',
        "K3\n1\n[(0, 1, {'color': '#f00'}), (1, 2, None)]",
        "K3\n1\n0 : 1 2;\n1 : 0;",
        "K3\n1\n,a,b\na,0,1\nb,1,0",
    ),
    "learning": texts(
        '{"format":"ramsey-learning","version":1,"games":{"-n 6":'
        '{"0123456789abcdef":[{"reply":"fedcba9876543210","right":true}]}}}'
    ),
    "position": texts(
        "\x00AB CD 0-2 # a comment",
        "\x01AB+CD AC+",
        "\x03--red 'AB CD' --blue AC --to-move blue --taken 1",
        "\x04AB:g+CD:r AC:b",
        "\x00E_?? EO?? red",
        '\x02{"position":{"red":"AB AC","moves":"DE","to_move":"blue","taken":0}}',
    ),
    "shape": texts("A1-A2\n3x4", "B2-C2\n..#|...|#..", "A1-B1\n  ..\r\n  .#\r\n"),
    "strategy": files("data/strategies/*rule*.strategy"),
    "sweep": files("data/experiments/*.toml"),
}


def survives(target: str, seconds: int) -> bool:
    corpus = FUZZ / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target]()):
        (corpus / f"seed-{number}").write_bytes(seed)
    # No parser has unsafe code, so overflow checks find more than a sanitizer would, and stable Rust has them.
    command = ["cargo", "fuzz", "run", "--sanitizer", "none", "--codegen-units", "16", target, "--"]
    limits = [f"-max_total_time={seconds}", "-rss_limit_mb=1024", "-timeout=10", "-print_final_stats=1"]
    return subprocess.run(command + limits, cwd=ROOT, env=os.environ | {"RAYON_NUM_THREADS": "1"}).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(SEEDS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default: 600)")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(SEEDS):
        parser.error(f"there is no target {min(unknown)}")
    if failed := [target for target in arguments.targets or SEEDS if not survives(target, arguments.seconds)]:
        sys.exit(f"These have findings: {', '.join(failed)}")


if __name__ == "__main__":
    main()
