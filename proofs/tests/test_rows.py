"""The scripts record the proved checker for a row only if it has accepted that row's certificate."""

import sys
import tempfile
import unittest
from pathlib import Path

from certificates import CHECKER, PROJECT, header, seal, solved

sys.path.append(str(PROJECT.parent / "scripts"))
from checkers import checked_by  # noqa: E402


class CheckedBy(unittest.TestCase):
    def cell(self, content: bytes, lean: Path | None = CHECKER, **changes: object) -> str:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "game.cert")
            file.write_bytes(seal(content))
            answer = {"certified": True, "certificate": str(file), "certificate_digest": seal(content)[-32:].hex()}
            return checked_by(answer | changes, lean and str(lean))

    def test_it_names_the_checkers_that_ran(self) -> None:
        self.assertEqual(self.cell(solved("-n 5")), "rust lean")
        self.assertEqual(self.cell(solved("-n 5"), None), "rust")
        self.assertEqual(self.cell(b"", certified=False), "")

    def test_a_rejected_file_ends_the_script(self) -> None:
        with self.assertRaisesRegex(SystemExit, "the body ends too soon"):
            self.cell(header(5, "first"))

    def test_so_does_a_valid_file_with_another_digest(self) -> None:
        with self.assertRaisesRegex(SystemExit, "does not confirm"):
            self.cell(solved("-n 5"), certificate_digest="0" * 64)
