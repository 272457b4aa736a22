"""The proved checker and the Rust checker give the same verdicts."""

import os
import random
import re
import tempfile
import unittest
from pathlib import Path

from certificates import CHECKER, PROJECT, RAMSEY, run, seal, solved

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

    def test_certificates_of_every_kind_of_game(self) -> None:
        cases = [(flags, command) for flags in GAMES for command in ("solve", "prove")]
        # The pairs of K12 do not fit in a word.
        for case in [*cases, ("-n 12 --colors 1", "prove"), ("-n 12 --target P3", "prove")]:
            with self.subTest(case):
                self.file.write_bytes(seal(solved(*case)))
                status, output = run(CHECKER, self.file)
                self.assertEqual(status, 0, output)

    def test_kept_certificates(self) -> None:
        kept = sorted((PROJECT.parent / "crates" / "ramsey-check" / "tests" / "kept").glob("version-1-*"))
        self.assertGreater(len(kept), 0)
        self.assertEqual(rejected(kept), set())

    def test_mutants(self) -> None:
        choices = random.Random(1)
        seen = set()
        for flags in GAMES:
            for command in ("solve", "prove") * 25:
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
