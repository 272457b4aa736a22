"""The proved checker on families and scores. It accepts what the solver writes, and agrees with the Rust checker."""

import random
import re
import tempfile
import unittest
from pathlib import Path

from certificates import CHECKER, RAMSEY, coloring, header, pairs, run, seal, solved
from test_agreement import rejected

SHAPES = ["cycle", "odd-cycle", "spanning-tree", "hamiltonian-path", "hamiltonian-cycle", "perfect-matching", "K3/C4"]
SCORES = [f"--score {name}" for name in ("clique", "degree", "capture", "untouched")] + ["--game saturation"]
GAMES = [
    *(f"-n {4 if shape == 'perfect-matching' else 5} --target {shape} --goal maker-breaker" for shape in SHAPES),
    *(f"-n 6 --target {shape} --colors 1" for shape in SHAPES),
    *(f"-n 5 {score}" for score in SCORES),
    *(f"-n 4 {score} --maximizer second --edges 1-2" for score in SCORES),
    "-n 5 --target cycle,2K2/K3 --edges any",
    "-n 4 --target cycle --players 3",
    "-n 5 --target odd-cycle --colors 2 --ending stuck --score length",
    "--board C12 --game toucher-isolator",
]
# What only `prove` writes, each with a word that its header must have.
PROOFS = [
    ("-n 6 --target odd-cycle", "counting"),
    ("-n 6 --target hamiltonian-path", "lasting"),
    ("-n 6 --target hamiltonian-path --goal maker-breaker", "zones"),
    ("-n 6 --target hamiltonian-cycle --goal maker-breaker", "blocking"),
    ("-n 6 --target hamiltonian-cycle --goal avoider-enforcer", "avoiding"),
    ("-n 6 --target perfect-matching --goal achieve", "dominance"),
    ("-n 5 --target cycle --edges any", "outlasting"),
    ("-n 7 --target cycle --colors 1", "nimbers"),
    ("-n 5 --target spanning-tree --goal maker-breaker --each-move --length", "foregone"),
    ("-n 5 --target K3/C4 --each-move --length", "length"),
    ("-n 7 --score clique", "blocking"),
    ("-n 6 --score clique --edges 1:2", "potential"),
    *((f"-n 6 {score} --moves AB --each-move", "forgetting") for score in SCORES),
    ("-n 4 --score degree --edges any --moves AB+ --each-move", "move 2"),
]


def head(content: bytes) -> bytes:
    return content[: content.index(b"\n\n") + 2]


def scored(n: int, score: str, claim: int, rules: str) -> bytes:
    """The header of a game on Kn that is scored on the full board."""
    text = header(n, f"score {claim}").decode().replace("certificate 1", "certificate 2").replace("3 111", "none")
    return (
        text.replace("ending draw", f"ending draw\nscore {score}").replace("rules core", f"rules core {rules}").encode()
    )


def lemma(n: int, red: str, blue: str, *proof: int) -> bytes:
    """With red to move."""
    cells = [(f"{u}{v}" in red.split()) + 2 * (f"{u}{v}" in blue.split()) for u, v in pairs(n)]
    return b"\1\0\0" + coloring(cells) + bytes(proof)


class Files(unittest.TestCase):
    """Writes certificates, and runs the checkers on them."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, *contents: bytes) -> list[Path]:
        files = [self.folder / f"{i}.cert" for i in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(seal(content))
        return files

    def assert_says(self, content: bytes, expected_status: int, words: str) -> None:
        status, output = run(CHECKER, *self.write(content))
        self.assertEqual(status, expected_status, output)
        self.assertIn(words, output)

    def accepted_by_both(self, *contents: bytes) -> int:
        """How many of these the checkers accept. They must agree on each."""
        files = self.write(*contents)
        refused = rejected(files)
        for file, content in zip(files, contents, strict=True):
            self.assertEqual(file in refused, run(RAMSEY, "verify", file)[0] != 0, content)
        return len(files) - len(refused)


class Version2(Files):
    def test_each_family_and_score_from_both_commands(self) -> None:
        cases = [(flags, command) for flags in GAMES for command in ("solve", "prove")]
        files = self.write(*(solved(*case) for case in cases))
        self.assertEqual([cases[files.index(file)] for file in rejected(files)], [])

    def test_further_rules_lengths_and_moves(self) -> None:
        for flags, word in PROOFS:
            with self.subTest(flags):
                self.assertIn(word.encode(), head(solved(flags, "prove")))
                self.assert_says(solved(flags, "prove"), 0, "valid: ")

    def test_cycles_that_are_too_many_to_list(self) -> None:
        self.assert_says(solved("-n 12 --target cycle --colors 1"), 0, "the first player wins")
        forged = header(12, "draw").replace(b"cate 1", b"cate 2").replace(b"3 111", b"cycle")
        self.assert_says(forged.replace(b"core", b"core avoiding") + b"\0\x0b", 3, "too many for this checker")

    def test_the_words_give_the_whole_claim(self) -> None:
        self.assert_says(
            solved("-n 4 --score degree --edges 1:2"),
            0,
            "valid: perfect play scores -1 in the game (board: K4; score: the highest red degree less the highest blue "
            "one; maximizer: red; goal: avoid; target: none; own colors; edges a turn: 1 for red, 2 for blue; "
            "ending: draw) from the empty board\n",
        )
        self.assert_says(
            solved("-n 4 --target cycle,K3/odd-cycle"), 0, "any cycle for red, K3 or any odd cycle for blue"
        )
        moves = solved("--board P4 --game saturation --target P3 --each-move", "prove")
        self.assert_says(moves, 0, "after red 1-2: perfect play scores 1 in the game\n")

    def test_a_changed_score_is_refused(self) -> None:
        forged = []
        for content in (solved(flags, "prove") for flags in GAMES + [flags for flags, _ in PROOFS]):
            for line in list(re.finditer(rb"claim score (\S+)", head(content)))[:2]:
                others = (b"%d" % (int(line[1]) + step) for step in (-1, 1))
                forged += [content[: line.start(1)] + other + content[line.end(1) :] for other in others]
        self.assertGreater(len(forged), 40)
        self.assertEqual(self.accepted_by_both(*forged), 0)

    def test_a_proof_for_another_family_or_score(self) -> None:
        forged = []
        for names, flags in [
            (SHAPES[:6], "-n 6 --colors 1 --target"),
            (["clique", "degree", "capture", "untouched"], "-n 5 --score"),
        ]:
            for name in names:
                content = solved(f"{flags} {name}", "prove")
                forged += [content.replace(name.encode(), other.encode(), 1) for other in names if other != name]
        self.assertEqual(self.accepted_by_both(*forged), 0)

    def test_headers_that_the_format_refuses(self) -> None:
        degree, tree = solved("-n 4 --score degree"), solved("-n 4 --target spanning-tree")
        for content, old, new, cause in [
            (degree, "certificate 2", "certificate 1", "line 1"),
            (tree, "certificate 2", "certificate 1", "of the header"),
            (solved("-n 4"), "certificate 1", "certificate 2", "line 1"),
            (solved("-n 4"), "rules core", "rules core foregone", "not for this game"),
            (degree, "score degree 0", "score girth 0", "girth"),
            (degree, "score degree 0", "score degree 2", "degree 2"),
            (degree, "claim score 0", "claim score -0", "-0"),
            (degree, "claim score 0", "claim score 326", "326"),
            (degree, "claim score 0", "claim score 0\nlength 6", "a `length` that its claim cannot have"),
            (degree, "target none", "target cycle", "the target `none`"),
            (degree, "ending draw", "ending stuck", "needs own colors and the ending `draw`"),
            (degree, "goal avoid", "goal achieve", "two players and the goal `avoid`"),
            (degree, "rules core", "rules core potential", "not for this game"),
            (solved("-n 4 --game saturation"), "ending stuck", "ending draw", "needs the ending `stuck`"),
            (tree, "target spanning-tree", "target none", "the target `none`"),
            (tree, "target spanning-tree", "target forest", "forest"),
            (tree, "target spanning-tree", "target 3:000", "no edge"),
            (tree, "target spanning-tree", "target" + " cycle" * 51, "of the header"),
            (tree, "rules core", "rules core dominance", "not for this game"),
            (tree, "start ......", "start rr.r..", "already holds a target"),
        ]:
            with self.subTest(new):
                forged = content.replace(old.encode(), new.encode(), 1)
                self.assert_says(forged, 1, cause)
                self.assertEqual(self.accepted_by_both(forged), 0)

    def test_forged_steps(self) -> None:
        # Each is in the part that the score is at most the claim. Blue's edges at vertex 0 make its lemma foregone.
        remembered = lemma(5, "12 34", "01 02 03 04", 3, 0, 14)
        cycles = header(4, "draw").replace(b"cate 1", b"cate 2").replace(b"3 111", b"cycle")
        for content, cause in [
            (cycles.replace(b"core", b"core foregone") + b"\0\x0e", "can still complete its target"),
            (scored(4, "degree 0", 0, "foregone") + b"\0\x0e", "on either side of the threshold"),
            (scored(4, "degree 0", 0, "forgetting") + b"\0\x0e", "that the header names"),
            (
                scored(5, "degree 0", 0, "forgetting foregone")
                + remembered
                + lemma(5, "12 34 01 02", "03 04", 3, 1, *range(5)),
                "do not take this sketch",
            ),
            (scored(6, "clique 0", 0, "potential") + b"\0\x0f\3", "may come to weigh 1"),
            # K8 can be colored with no blue triangle and no red K4, and K9 cannot.
            (scored(8, "clique 0", 0, "potential") + b"\0\x0f\4", "needs no clique of the ceiling's order"),
            (scored(9, "clique 0", 0, "potential") + b"\0\x0f\4", "may come to weigh 1"),
            (
                scored(6, "clique 0", 1, "blocking") + lemma(6, "01 02 12", "", 9, 3),
                "has a clique of the ceiling's order",
            ),
            (scored(6, "clique 1", 0, "blocking") + b"\0\x09\3", "the first player is the maximizer"),
        ]:
            with self.subTest(cause):
                self.assert_says(content, 1, cause)

    def test_they_differ_where_breaker_names_a_pair_that_no_board_has(self) -> None:
        content = solved("-n 4 --score clique")
        start = re.sub(rb"rules .*", b"rules core blocking foregone", head(content))
        # Blue is to move on the empty board, and can keep red from a triangle even without that move.
        for pair, expected in [(119, (0, 0)), (120, (0, 1))]:
            (file,) = self.write(
                start + b"\1\1\0" + coloring([0] * 6) + bytes([9, 3, pair]) + content[len(head(content)) :]
            )
            self.assertEqual((run(CHECKER, file)[0], run(RAMSEY, "verify", file)[0]), expected)

    def test_mutants(self) -> None:
        choices = random.Random(2)
        mutants = []
        for content in [solved(flags, "prove") for flags in GAMES + [flags for flags, _ in PROOFS]] * 8:
            i = choices.randrange(len(head(content)), len(content))
            edit = choices.choice([[], [content[i] ^ 1], [choices.randrange(32)], [14], [content[i] | 128, 0]])
            mutants.append(content[:i] + bytes(edit) + content[i + 1 :])
        self.assertTrue(0 < self.accepted_by_both(*mutants) < len(mutants))
