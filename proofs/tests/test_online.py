"""The proved checker on certificates of Builder and Painter: what it says, and that the Rust checker agrees."""

import os
import random
import tempfile
import unittest
from pathlib import Path

from certificates import CHECKER, RAMSEY, run, seal, solved
from test_agreement import rejected

# Each kind of target, board, start and answer, and both ways of working out a reach.
GAMES = [
    "--target K3",
    "--target P4,C4",
    "--target P3,P3,P3",
    "--target P3,K2,K3",
    "--target 2K2,S3",
    "--target K3/C4,P3",
    "--target P8,P3",
    "--target K5,K2",
    "--target cycle",
    "--target odd-cycle,P3",
    "--target odd-cycle,P4 --red AB,BC",
    "--target cycle/S3,K3 --red AB --blue CD",
    "--target spanning-tree -n 4",
    "--target spanning-tree,P3 -n 5",
    "--target hamiltonian-cycle,P3 -n 5",
    "--target K3 -n 6",
    "--target P4 --board K3x3 --blue AD",
    "--target K3 -n 5",
    "--target cycle -n 4",
    "--target odd-cycle -n 4",
    "--target spanning-tree,K4 -n 4",
]
# Headers under which the body of one game is tried for another.
EDITS = [
    (b"3:111", b"3:110"),
    (b"3:111", b"odd-cycle"),
    (b"3:111", b"cycle"),
    (b"3:111", b"4:111000"),
    (b"3:111", b"3:111 3:111"),
    (b"3:111", b"03:111"),
    (b"3:111", b"3:000"),
    (b"3:111", b"none"),
    (b"3:111", b"3:111 none"),
    (b"3:111", b"3:111 spanning-tree"),
    (b"target cycle", b"target odd-cycle"),
    (b"target cycle", b"target odd-cycle cycle"),
    (b"odd-cycle", b"cycle"),
    (b"spanning-tree", b"cycle"),
    (b"online 2", b"online 3"),
    (b"start 2 .", b"start 2 r"),
    (b"start 2 .", b"start 2 g"),
    (b"start 2 .", b"start 3 ..."),
    (b"board none", b"board 2 1"),
    (b"board 6 1", b"board 6 0"),
    (b"\nrounds", b" \nrounds"),
    (b"\n\n", b"\nrules core\n\n"),
]


class Online(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def written(self, contents: list[bytes]) -> list[Path]:
        files = [self.folder / f"{index}.cert" for index in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(seal(content))
        return files

    def assert_agree(self, contents: list[bytes]) -> None:
        """Some of the files must be valid, and some not."""
        files = self.written(contents)
        by_rust = {file for file in files if run(RAMSEY, "verify", "--threads", "1", file)[0] != 0}
        self.assertEqual([file.read_bytes()[:300] for file in rejected(files) ^ by_rust], [])
        self.assertTrue(0 < len(by_rust) < len(files))

    def test_certificates_of_every_kind_of_game(self) -> None:
        self.assertEqual(rejected(self.written([solved(flags, "online") for flags in GAMES])), set())

    def test_the_words_give_the_whole_claim(self) -> None:
        for flags, words in [
            (
                "--target K3",
                "Builder wins the online game (board: none; red: K3; blue: K3) from no edges in 8 rounds and no fewer, "
                "beginning with 0-1",
            ),
            (
                "--target odd-cycle,spanning-tree,K3 -n 4 --green AB",
                "Builder never wins the online game (board: K4; red: any odd cycle; blue: any tree on 4 vertices; "
                "green: K3) from green {0-1}",
            ),
        ]:
            content = seal(solved(flags, "online"))
            self.assertEqual(run(CHECKER, "-", stdin=content), (0, f"valid: {words}\ndigest: {content[-32:].hex()}\n"))

    def test_no_other_number_passes(self) -> None:
        content = solved("--target K3", "online")
        for rounds, cause in [(b"7", "no round left"), (b"9", "has no reply"), (b"none", "for a number")]:
            status, output = run(CHECKER, "-", stdin=seal(content.replace(b"rounds 8", b"rounds " + rounds)))
            self.assertEqual(status, 1)
            self.assertIn(cause, output)

    def test_damaged_files(self) -> None:
        content = solved("--target K3", "online")
        for data, cause in [
            (seal(content)[:-1], "damaged"),
            (seal(content + b"\0"), "data follows the proof"),
            (seal(content[:-1]), "the body ends too soon"),
        ]:
            status, output = run(CHECKER, "-", stdin=data)
            self.assertEqual(status, 1)
            self.assertIn(cause, output)

    def test_changed_headers(self) -> None:
        contents = []
        for content in (solved(flags, "online") for flags in GAMES):
            end = content.index(b"\n\n") + 2
            contents += [content[:end].replace(*edit) + content[end:] for edit in EDITS if edit[0] in content[:end]]
        self.assert_agree(contents)

    def test_mutants(self) -> None:
        choices, contents = random.Random(1), []
        for flags in GAMES * 20:
            content = solved(flags, "online")
            i = choices.randrange(content.index(b"\n\n") + 2, len(content))
            byte = choices.choice([0, content[i] ^ 1, content[i] ^ 32, choices.randrange(8)])
            contents.append(content[:i] + bytes([byte]) + content[i + 1 :])
        self.assert_agree(contents)

    @unittest.skipUnless(os.environ.get("RAMSEY_CHECK_CORPUS"), "no corpus is named")
    def test_the_corpus(self) -> None:
        valid, invalid = (
            sorted(Path(os.environ["RAMSEY_CHECK_CORPUS"]).glob(f"online-{verdict}-*"))
            for verdict in ("valid", "invalid")
        )
        self.assertTrue(valid and invalid)
        self.assertEqual(rejected(valid + invalid), set(invalid))
