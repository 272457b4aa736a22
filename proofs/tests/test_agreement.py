"""The proved checker and the Rust checker give the same verdicts."""

import os
import random
import re
import tempfile
import unittest
from pathlib import Path

from certificates import CHECKER, PROJECT, RAMSEY, coloring, pairs, run, seal, solved

# Starting the checker takes longer than a small file does, and a command line has a limit.
FILES_A_RUN = 500
GAMES = [
    "-n 5",
    "-n 6",
    "-n 5 --edges any",
    "-n 5 --edges 2-3 --ending stuck",
    "-n 6 --ending stuck --target K3,C4",
    "-n 6 --goal achieve",
    "-n 5 --goal maker-breaker --edges 1:2",
    "-n 5 --goal avoider-enforcer --target S3",
    "-n 5 --players 3 --target P3",
    "-n 7 --colors 1",
    "-n 6 --colors 1 --target C4",
    "-n 5 --colors 2 --ending stuck",
    "-n 4 --colors 3 --target P3",
    "--board K3x3 --target P4 --moves AD",
]
# What only `prove` writes, each with a word that its header must have.
PROOFS = [
    ("-n 6 --target K4", "lasting"),
    ("-n 6 --goal maker-breaker", "zones"),
    ("-n 7 --goal maker-breaker --target C5", "zones"),
    ("-n 8 --goal maker-breaker --target K4", "blocking"),
    ("-n 7 --goal achieve --target K4", "blocking"),
    ("-n 6 --edges any", "outlasting"),
    ("-n 7 --edges 2", "outlasting"),
    ("-n 5 --players 3", "outlasting"),
    ("-n 6 --goal avoider-enforcer", "outlasting"),
    ("-n 8 --target K4", "avoiding"),
    ("-n 6 --red AB --blue CD --each-move", "move"),
    ("-n 5 --players 3 --target P3 --each-move", "move"),
    ("-n 5 --edges any --moves AB+ --each-move --length", "move 2"),
    ("-n 5 --colors 2 --ending stuck --each-move --length", "length"),
    ("-n 6 --length", "length"),
    ("-n 6 --ending stuck --length", "length"),
    ("-n 4 --target P5 --ending stuck --edges 1-2 --length", "length 6"),
    ("-n 6 --colors 1 --length", "length"),
    ("-n 5 --goal achieve --each-move --length", "length"),
    ("-n 4 --goal maker-breaker --each-move --length", "length"),
    ("-n 5 --goal avoider-enforcer --target K4 --length", "length"),
]


def rejected(files: list[Path]) -> set[Path]:
    """The files that the proved checker rejects. It must accept each of the others."""
    found = set()
    for start in range(0, len(files), FILES_A_RUN):
        batch = files[start : start + FILES_A_RUN]
        status, output = run(CHECKER, *batch)
        errors = {Path(name) for name in re.findall(r"^error: (.*?): ", output, re.M)}
        assert status == (1 if errors else 0), output
        assert len(re.findall(r"^valid: ", output, re.M)) == len(batch) - len(errors), output
        found |= errors
    return found


class Agreement(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name, "game.cert")

    def verdicts(self, content: bytes) -> tuple[int, int]:
        """The exit status of the proved checker, and that of the Rust checker."""
        self.file.write_bytes(seal(content))
        return run(CHECKER, self.file)[0], run(RAMSEY, "verify", self.file)[0]

    def test_certificates_of_every_kind_of_game(self) -> None:
        cases = [(flags, command) for flags in GAMES for command in ("solve", "prove")]
        # The pairs of K12 do not fit in a word.
        for case in [*cases, ("-n 12 --colors 1", "prove"), ("-n 12 --target P3", "prove")]:
            with self.subTest(case):
                self.file.write_bytes(seal(solved(*case)))
                status, output = run(CHECKER, self.file)
                self.assertEqual(status, 0, output)

    def test_further_rules_lengths_and_moves(self) -> None:
        for flags, word in PROOFS:
            with self.subTest(flags):
                content = solved(flags, "prove")
                self.assertIn(word.encode(), content[: content.index(b"\n\n")])
                self.assertEqual(self.verdicts(content), (0, 0))

    def test_a_changed_length_move_or_claim(self) -> None:
        for flags, _ in PROOFS:
            content = solved(flags, "prove")
            lines = list(re.finditer(rb"\n(length|move|claim) (\w+)", content[: content.index(b"\n\n")]))
            for line in lines[:5] + lines[5:][-3:]:
                old = line[2]
                others = [b"%d" % (int(old) + step) for step in (-1, 1)] if old.isdigit() else [b"first", b"second"]
                for new in set(others) - {old}:
                    with self.subTest(flags=flags, line=line[0], new=new):
                        lean, rust = self.verdicts(content[: line.start(2)] + new + content[line.end(2) :])
                        self.assertEqual(lean, rust)
                        # Another move may have the same result, and the same proof.
                        self.assertTrue(lean == 1 or line[1] == b"move")

    def with_lemmas(self, n: int, *lemmas: tuple[str, list[int]]) -> bytes:
        """Maker-Breaker on Kn, with these lemmas put first: the red edges, and a proof with red to move."""
        head, body = solved(f"-n {n} --goal maker-breaker", "prove").split(b"\n\n", 1)
        for red, proof in reversed(lemmas):
            body = b"\1\0\0" + coloring([int(f"{u}{v}" in red.split()) for u, v in pairs(n)]) + bytes(proof) + body
        return re.sub(rb"rules .*", b"rules core forgetting dominance zones blocking", head) + b"\n\n" + body

    def test_they_differ_in_the_copy_that_a_threat_uses(self) -> None:
        # Red colors 45, and threatens 01 and 23, each in two ways. The second lemma cites that with one red edge less.
        attack, cited = ("02 12 03 13", [8, 0, 14, 2, 0, 5]), [8, 1, *range(6)]
        self.assertEqual(self.verdicts(self.with_lemmas(6, attack, ("02 12 03", cited))), (1, 0))
        self.assertEqual(self.verdicts(self.with_lemmas(6, attack, ("12 03 13", cited))), (0, 1))

    def test_they_differ_on_blocking_where_maker_already_has_a_copy(self) -> None:
        # No play reaches such a lemma. The Rust checker leaves out a copy that lacks nothing.
        head, body = self.with_lemmas(4).split(b"\n\n", 1)
        lemma = b"\1\0\0" + coloring([1, 1, 1, 2, 2, 0]) + b"\x09"
        self.assertEqual(self.verdicts(head + b"\n\n" + lemma + body), (1, 0))

    def test_kept_certificates(self) -> None:
        kept = sorted((PROJECT.parent / "crates" / "ramsey-check" / "tests" / "kept").glob("version-1-*"))
        self.assertGreater(len(kept), 0)
        self.assertEqual(rejected(kept), set())

    def test_mutants(self) -> None:
        choices = random.Random(1)
        seen = set()
        cases = [(flags, ("solve", "prove")) for flags in GAMES] + [(flags, ("prove",)) for flags, _ in PROOFS]
        for flags, commands in cases:
            for command in commands * 25:
                content = solved(flags, command)
                i = choices.randrange(content.index(b"\n\n") + 2, len(content))
                byte = content[i]
                edit = choices.choice([[], [byte, byte], [byte ^ 1], [choices.randrange(32)], [byte | 128, 0]])
                self.file.write_bytes(seal(content[:i] + bytes(edit) + content[i + 1 :]))
                status, output = run(CHECKER, self.file)
                # The export runs the Rust checker first, and must then cope with whatever that accepts.
                is_exported = command == "solve" and flags in GAMES[:3]
                rust = ("export", self.file, "--lean", "-") if is_exported else ("verify", self.file)
                self.assertEqual(status, run(RAMSEY, *rust)[0], f"{command} {flags}, byte {i} to {edit}: {output}")
                seen.add(status)
        self.assertEqual(seen, {0, 1})

    @unittest.skipUnless(os.environ.get("RAMSEY_CHECK_CORPUS"), "no corpus is named")
    def test_the_corpus(self) -> None:
        for verdict, is_rejected in [("valid", False), ("invalid", True)]:
            files = sorted(Path(os.environ["RAMSEY_CHECK_CORPUS"]).glob(f"{verdict}-*"))
            self.assertGreater(len(files), 1000)
            self.assertEqual(rejected(files), set(files) if is_rejected else set())
