"""The checkers agree on `pairing` and `filling`, in the solver's proofs and in some for random positions."""

import random
from itertools import combinations

from certificates import coloring, header, pairs, solved
from test_version_2 import Files, head

PROOFS = [
    ("-n 8 --target K4 --goal maker-breaker", b" pairing"),
    ("-n 8 --target K4", b" pairing"),
    ("-n 8 --score clique", b" pairing"),
    ("-n 6 --colors 3", b" filling"),
    ("-n 5 --colors 3 --target K3/C4", b" filling"),
    # This game is no draw, so only the part with a horizon can use the rule.
    ("-n 5 --colors 3 --target P4 --length", b" filling"),
]


def has_triangle(n: int, cells: list[int]) -> bool:
    """Of one color."""
    color = dict(zip(pairs(n), cells, strict=True))
    return any(color[u, v] == color[u, w] == color[v, w] for u, v, w in combinations(range(n), 3))


def starting(content: bytes, cells: list[int], mover: int) -> bytes:
    start = "".join(".rbg"[cell] for cell in cells)
    return content.replace(f"start {'.' * len(cells)} 0".encode(), f"start {start} {mover}".encode())


def star(n: int, center: int) -> bytes:
    return bytes(b"01"[center in edge] for edge in pairs(n))


def star_game(choices: random.Random, goal: bytes, claim: str, step: int) -> bytes:
    """The board and the target are stars, so every few edges are a copy. The proof is a pairing, which may be false."""
    # These pairs of K12 lie on both sides of a word's end.
    board = choices.sample(range(55, 66), 11)
    uncolored, red = choices.randint(7, 9), choices.randrange(2)
    cells = [0 if e not in board[uncolored:] else 1 if e in board[11 - red :] else 2 for e in range(66)]
    leaves = red + uncolored // 2 + 1
    edges = board[:uncolored] + [board[uncolored - 1]] * (uncolored % 2 * choices.randrange(2))
    if choices.random() < 0.3:
        edges[choices.randrange(len(edges))] = choices.choice([*board, 0, 127])
    text = header(12, claim).replace(b"1" * 66, star(12, 11)).replace(b"avoid", goal)
    text = text.replace(b"3 111", b"%d %b" % (leaves + 1, star(leaves + 1, 0)))
    text = starting(
        text.replace(b"core", b"core blocking avoiding pairing"), cells, int(step == 11) * choices.randrange(2)
    )
    return text + bytes([0, step, len(edges) // 2, *edges[: len(edges) // 2 * 2]])


class Leaves(Files):
    def assert_mixed(self, contents: list[bytes]) -> None:
        self.assertTrue(5 <= self.accepted_by_both(*contents) <= len(contents) - 5)

    def test_a_rule_holds_just_where_it_is_named(self) -> None:
        for flags, rule in PROOFS:
            with self.subTest(flags):
                content = solved(flags, "prove")
                self.assertIn(rule, head(content))
                self.assertEqual(self.accepted_by_both(content), 1)
                self.assertEqual(self.accepted_by_both(content.replace(rule, b"", 1)), 0)

    def test_headers_that_name_a_rule_in_vain(self) -> None:
        for flags, allowed in [
            ("-n 4", ["pairing", "filling"]),
            ("-n 4 --target cycle", ["pairing", "filling"]),
            ("-n 4 --target spanning-tree", []),
            ("-n 4 --score clique", ["pairing"]),
            ("-n 4 --score degree", []),
        ]:
            for rule in ("pairing", "filling"):
                with self.subTest(flags=flags, rule=rule):
                    content = solved(flags).replace(b"\n\n", f" {rule}\n\n".encode(), 1)
                    self.assertEqual(self.accepted_by_both(content), int(rule in allowed))

    def test_mutants(self) -> None:
        choices = random.Random(5)
        mutants = []
        for content in [solved(flags, "prove") for flags, _ in PROOFS] * 20:
            i = choices.randrange(len(head(content)), len(content))
            edit = choices.choice([[content[i - 1]], [content[i] ^ 1], [choices.randrange(28)], [content[i] | 128, 0]])
            mutants.append(content[:i] + bytes(edit) + content[i + 1 :])
        self.assert_mixed(mutants)

    def test_pairings(self) -> None:
        choices = random.Random(3)
        for game in [(b"maker-breaker", "second", 9), (b"avoider-enforcer", "first", 11)]:
            with self.subTest(game):
                self.assert_mixed([star_game(choices, *game) for _ in range(50)])

    def test_queues(self) -> None:
        choices = random.Random(4)
        contents: list[bytes] = []
        while len(contents) < 120:
            n, colors = choices.choice([(4, 2), (5, 2), (6, 3)])
            full = [choices.randint(1, colors) for _ in pairs(n)]
            if has_triangle(n, full):
                continue
            # The start is a full board, so the lemma is all that there is to check.
            text = header(n, "draw").replace(b"own", b"%d" % colors).replace(b"core", b"core filling")
            text = starting(text.replace(b"target 3 111\n" * 2, b"target 3 111\n" * colors), full, 0)
            free = choices.sample(range(len(full)), choices.randint(2, 6))
            queue = free[: choices.randint(0, len(free))] + [choices.randrange(len(full))] * (choices.random() < 0.1)
            cells = coloring([0 if e in free else cell for e, cell in enumerate(full)])
            contents.append(text + bytes([1, choices.randrange(2), 0, *cells, 12, len(queue), *queue, 0, 0]))
        self.assert_mixed(contents)
