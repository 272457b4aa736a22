"""The manual shows the statement that the theorems are about, word for word, and names real theorems."""

import re
import unittest

from certificates import PROJECT, run


class Manual(unittest.TestCase):
    def test_shows_the_whole_statement(self) -> None:
        rules = (PROJECT / "Sim" / "Rules.lean").read_text(encoding="utf-8")
        self.assertIn(f"```lean\n{rules}```", (PROJECT.parent / "docs" / "lean.md").read_text(encoding="utf-8"))

    def test_names_theorems_that_exist(self) -> None:
        pages = "".join(page.read_text(encoding="utf-8") for page in (PROJECT.parent / "docs").glob("*.md"))
        names = set(re.findall(r"`(Ramsey\.[\w.]+)`", pages))
        self.assertGreater(len(names), 10)
        program = "import Ramsey\n" + "".join(f"#check {name}\n" for name in names)
        status, output = run("lean", "--stdin", stdin=program.encode())
        self.assertEqual(status, 0, output)
