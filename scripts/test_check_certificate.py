"""Hold check_certificate.py to the verdicts of ramsey-check.

The tests of ramsey-check write the corpus to the folder RAMSEY_CHECK_CORPUS; .ci/checks/certificates.sh runs both.
"""

import os
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import check_certificate


def corpus(verdict: str) -> list[Path]:
    return sorted(Path(os.environ["RAMSEY_CHECK_CORPUS"]).glob(f"{verdict}-*"))


def accepts(path: Path) -> bool:
    try:
        check_certificate.check(path.read_bytes())
    except check_certificate.Rejected:
        return False
    return True


def run(*arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, check_certificate.__file__, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, check=False)


class Verdicts(unittest.TestCase):
    def test_accepts_what_ramsey_check_accepts(self) -> None:
        self.assertGreater(len(corpus("valid")), 1000)
        self.assertEqual([path.name for path in corpus("valid") if not accepts(path)], [])

    def test_rejects_what_ramsey_check_rejects(self) -> None:
        self.assertGreater(len(corpus("invalid")), 1000)
        self.assertEqual([path.name for path in corpus("invalid") if accepts(path)], [])

    def test_the_zstd_command_stands_in_for_the_modules(self) -> None:
        with mock.patch.dict(sys.modules, {"compression.zstd": None, "zstandard": None}):
            for verdict in ("valid", "invalid"):
                compressed = [path for path in corpus(verdict) if check_certificate.ZSTD_FRAME.match(path.read_bytes())]
                self.assertEqual({accepts(path) for path in compressed}, {verdict == "valid"})

    def test_accepts_what_pzstd_writes(self) -> None:
        plain = next(data for path in corpus("valid") if (data := path.read_bytes()).startswith(b"ramsey"))
        compressed = subprocess.run(["pzstd", "-cq"], input=plain, capture_output=True, check=True).stdout
        self.assertEqual(compressed[:4], b"\x50\x2a\x4d\x18")
        self.assertEqual(check_certificate.check(compressed), check_certificate.check(plain))


class Command(unittest.TestCase):
    def test_a_valid_file_or_input_exits_0_with_its_digest(self) -> None:
        path = next(path for path in corpus("valid") if path.read_bytes().startswith(b"ramsey"))
        for result in (run(str(path)), run("-", stdin=path.read_bytes())):
            self.assertEqual(result.returncode, 0)
            self.assertIn(f"digest {path.read_bytes()[-32:].hex()}", result.stdout.decode())

    def test_a_rejected_or_missing_file_exits_1_with_its_name(self) -> None:
        for name in (str(corpus("invalid")[0]), "missing.cert"):
            result = run(name)
            self.assertEqual((result.returncode, result.stdout), (1, b""))
            self.assertTrue(result.stderr.decode().startswith(f"error: {name}: "))

    def test_bad_flags_exit_2(self) -> None:
        self.assertEqual(run().returncode, 2)


if __name__ == "__main__":
    unittest.main()
