"""The compiled checker accepts what the format allows, and says why it rejects anything else."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from certificates import CHECKER, coloring, draw_without_lemmas, header, pairs, run, seal, solved


def compressed(data: bytes) -> bytes:
    return subprocess.check_output(["zstd", "-c"], input=data)


class SimCheck(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name, "game.cert")

    def assert_says(self, data: bytes, expected_status: int, words: str, *flags: str) -> None:
        self.file.write_bytes(data)
        status, output = run(CHECKER, *flags, self.file)
        self.assertEqual(status, expected_status, output)
        self.assertIn(words, output)

    def test_valid_files(self) -> None:
        sim = seal(solved("-n 6"))
        self.assert_says(sim, 0, f"valid: the second player wins Sim on K6\ndigest: {sim[-32:].hex()}")
        self.assert_says(compressed(sim[:99]) + compressed(sim[99:]), 0, "wins Sim on K6")
        self.assert_says(bytes.fromhex("502a4d18 00000000") + compressed(sim), 0, "wins Sim on K6")
        self.assert_says(seal(solved("-n 6 --edges any")), 0, "valid: the second player wins Sim+ on K6")
        self.assertEqual(run(CHECKER, "-", stdin=sim)[0], 0)
        for n in range(2, 6):
            self.assert_says(seal(draw_without_lemmas(n)), 0, f"valid: Sim on K{n} is a draw")

    def test_damaged_files(self) -> None:
        sim = seal(solved("-n 6"))
        self.assert_says(b"", 1, "not a certificate")
        self.assert_says(sim[:60], 1, "the header ends too soon")
        self.assert_says(sim[:-1], 1, "damaged")
        self.assert_says(sim + b"\n", 1, "damaged")
        self.assert_says(sim[:500] + bytes([sim[500] ^ 1]) + sim[501:], 1, "damaged")
        self.assert_says(compressed(sim)[:-9], 1, "cannot decompress")
        self.assert_says(bytes.fromhex("502a4d18 00000000") + sim, 1, "cannot decompress")

    def test_a_link_to_a_compressed_file(self) -> None:
        self.file.write_bytes(compressed(seal(solved("-n 4"))))
        link = self.file.with_name("link")
        link.symlink_to(self.file)
        self.assertEqual(run(CHECKER, link)[0], 0)

    def test_the_hash_is_right_for_every_length_of_the_last_block(self) -> None:
        for extra in range(1, 65):
            self.assert_says(seal(solved("-n 4") + bytes(extra)), 1, "data follows the proof")

    def test_forged_claims(self) -> None:
        sim = solved("-n 6")
        self.assert_says(seal(sim.replace(b"claim second", b"claim first")), 1, "is to move")
        self.assert_says(seal(sim[:-1]), 1, "the body ends too soon")
        self.assert_says(seal(header(2, "first") + bytes([0, 16])), 1, "ends in a draw")

    def test_forged_steps(self) -> None:
        identity = list(range(6))
        red_path = list(coloring([1, 1] + [0] * 13))
        for claim, body, cause in [
            ("second", [1, 0, 0, 0, 0, 0, 0, 1, 0, *identity], "the cited lemma does not exist"),
            ("second", [1, 0, 1, 0, 0, 0, 0], "not well formed"),
            ("second", [1, 0, 0, 0, 0, 0, 64], "not well formed"),
            ("second", [0, 0, 16], "not an uncolored edge"),
            ("second", [0, 0, 31], "not an uncolored edge"),
            ("second", [0, 0, 2], "may not stop"),
            ("second", [0, 3], "not one of the core rules"),
            ("second", [128] * 5 + [0], "more than 5 bytes"),
            ("first", [1, 0, 0, *red_path, 18], "a move completes a target"),
        ]:
            with self.subTest(cause):
                self.assert_says(seal(header(6, claim) + bytes(body)), 1, cause)

    def test_citations_on_a_board_too_large_for_a_word(self) -> None:
        n = 12
        red = [1] * (len(pairs(n)) - 1)
        # Red must color the last edge and lose. The second lemma is the first with its vertices reversed.
        lemmas = b"\1\0\0" + coloring([*red, 0]) + b"\0" + b"\1\0\0" + coloring([0, *red]) + b"\1\0"
        for vertex_map, cause in [
            (bytes(reversed(range(n))), "the body ends too soon"),
            (bytes(range(n)), "about another position"),
            (bytes(n), "not a permutation"),
        ]:
            self.assert_says(seal(header(n, "second") + lemmas + vertex_map), 1, cause)

    def test_unknown_headers(self) -> None:
        sim = solved("-n 6")
        for old, new in [("goal avoid", "goal evade"), ("rules core", "rules core x"), ("cate 1", "cate 2")]:
            self.assert_says(seal(sim.replace(old.encode(), new.encode())), 1, new)

    def test_a_further_rule_must_be_named(self) -> None:
        self.assert_says(seal(solved("-n 6", "prove").replace(b" counting", b"")), 1, "that the header names")

    def test_the_words_give_the_whole_claim(self) -> None:
        for flags, words in [
            (
                "-n 6 --colors 1",
                "the first player wins the game (board: K6; goal: avoid; target: K3; shared colors: 1; "
                "edges a turn: 1; ending: draw) from the empty board",
            ),
            (
                "--board K2x2 --goal maker-breaker --target K3 --edges 2:1 --moves AC+",
                "the second player wins the game (board: {0-2 1-2 0-3 1-3} on 4 vertices; goal: maker-breaker; "
                "target: K3; own colors; edges a turn: 2 for red, 1 for blue; ending: draw) "
                "from red {0-2}, with red to move and 1 taken in this turn",
            ),
            (
                "-n 3 --players 3 --ending stuck",
                "red can, blue cannot, green cannot be forced to lose the game (board: K3; goal: avoid; target: K3; "
                "own colors; edges a turn: 1; ending: stuck) from the empty board",
            ),
        ]:
            self.assert_says(seal(solved(flags)), 0, f"valid: {words}\n")

    def test_the_words_give_lengths_and_moves(self) -> None:
        ends = "perfect play ends with"
        sim = seal(solved("-n 6 --length", "prove"))
        self.assert_says(sim, 0, f"Sim on K6\nlength: {ends} 15 edges on the board\n")
        moves = seal(solved("-n 3 --target P3 --edges any --moves AB+ --each-move --length", "prove"))
        self.assert_says(moves, 0, f"after red 0-2: the second player wins the game, and {ends} 2 edges on the board\n")
        self.assert_says(moves, 0, f"after stop: the second player wins the game, and {ends} 3 edges on the board\n")

    def test_forged_lengths_and_moves(self) -> None:
        for lines, body, cause in [
            ("draw\nlength 3", [], "a `length` that its claim cannot have"),
            ("second\nlength 0", [], "a `length` that its claim cannot have"),
            ("second\nlength 4", [], "a `length` that its claim cannot have"),
            ("second\nlength 1", [0, 0], "goes on past the horizon"),
            ("second\nlength 03", [], "length 03"),
            ("second\nmove 7\nclaim first", [], "move 7"),
            ("second\nmove 17\nclaim first\nmove 16\nclaim first", [], "out of order"),
        ]:
            with self.subTest(lines):
                self.assert_says(seal(header(3, lines) + bytes(body)), 1, cause)

    def test_a_target_with_too_many_copies_is_refused(self) -> None:
        path = b"target 9 " + b"".join(b"0" * zeros + b"1" for zeros in range(8))
        self.assert_says(seal(header(26, "draw").replace(b"target 3 111", path)), 3, "too many for this checker")

    def test_the_function_for_bytes_in_memory(self) -> None:
        program = f"""import Sim
            #eval return (Sim.Checker.check (← IO.FS.readBinFile "{self.file}")).map Sim.Claim.describe"""
        for flags, words in [("-n 5", "Sim on K5 is a draw"), ("-n 4 --colors 1", "not Sim or Sim+")]:
            self.file.write_bytes(seal(solved(flags, "prove")))
            self.assertIn(words, run("lean", "--stdin", stdin=program.encode())[1])

    def test_limits_and_arguments(self) -> None:
        self.assert_says(compressed(bytes(3 << 20)), 3, "--max-megabytes", "--max-megabytes", "2")
        self.assert_says(b"", 2, "Usage", "--max-megabytes", "many")
        self.assertEqual(run(CHECKER, self.file.with_name("missing"))[0], 1)
        self.assertIn("zstd -dc", run(CHECKER, "-", stdin=compressed(b"piped"))[1])
