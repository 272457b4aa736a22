"""Runs the commands that the README, docs/ and the help show for the built programs."""

import contextlib
import os
import pty
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RAMSEY = Path(os.environ["RAMSEY"])
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# The files that examples take the reader to have.
GIVEN = {
    "grid.toml": 'nodes = 1e4\n[[grid]]\nvertices = "4-5"\n',
    "games.txt": "AB CD\n",
    "my.strategy": (ROOT / "data/strategies/sim-k6-5-rules.strategy").read_text(),
    "endgame.txt": (ROOT / "crates/ramsey-testkit/cases/endgames.tsv").read_text().split("'")[1],
}
# How each command begins that is not run here.
TOO_SLOW = (
    "benches/compare.py",
    "cargo bench",
    "fuzz/run.py",
    "scripts/scaling.py",
)
# These run for a second, which shows that their flags are right.
LONG_RUN = re.compile(r"sbatch .*scripts/solve.sbatch (.*)|ramsey (solve -n 10 .*)")
RUN_BY_OTHER_CHECKS = (
    "cargo build --release",
    "cargo install ",
    "cargo run --release -- solve",
    "cargo test --workspace",
    "cd proofs && lake build",
    "mpirun ",
    "sbatch --nodes 8 --cpus-per-task 32 scripts/scaling.sbatch",
    "scripts/check-proofs",
    "sudo apt-get install openmpi-bin",
    ".lake/build/bin/sim-check",
    "RAMSEY_CHECK_CORPUS=",
)


def commands_of_page(page):
    """Each command, with the lines that a console block shows after it."""
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.M | re.S):
        entries = re.split(r"^\$ ", block, flags=re.M) if kind == "console" else block.splitlines()
        for command, *shown in (entry.splitlines() for entry in entries if entry):
            if long_run := LONG_RUN.fullmatch(command):
                yield f"ramsey {long_run[1] or long_run[2]} --time-limit 1s --out long || [ $? = 3 ]", []
            elif not command.startswith(TOO_SLOW + RUN_BY_OTHER_CHECKS):
                yield command, shown


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "data", self.folder / "data")
        shutil.copytree(ROOT / "proofs", self.folder / "proofs", ignore=shutil.ignore_patterns(".lake", "Exported"))
        (self.folder / "scripts").symlink_to(ROOT / "scripts")
        for name, text in GIVEN.items():
            (self.folder / name).write_text(text)
        # `play --web` is given an opener that starts no browser.
        (self.folder / "xdg-open").symlink_to(shutil.which("true"))
        path = os.pathsep.join([str(self.folder), str(RAMSEY.parent), os.environ["PATH"]])
        self.environment = {**os.environ, "PATH": path, "XDG_DATA_HOME": str(self.folder)}

    def output_of(self, command):
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=self.folder, env=self.environment, input="", text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stderr}")
        return done.stdout

    def test_the_pages(self):
        commands = [entry for page in PAGES for entry in commands_of_page(page)]
        self.assertGreater(len(commands), 30)
        for command, shown in commands:
            with self.subTest(command):
                printed = self.output_of(command).splitlines()
                self.assertEqual([line for line in shown if line not in printed and line.strip(" .…")], [])
        for picture in self.folder.glob("docs/pictures/*"):
            self.assertEqual(picture.read_bytes(), (ROOT / "docs/pictures" / picture.name).read_bytes())

    def test_the_help(self):
        self.output_of("ramsey solve")
        pages = self.output_of("ramsey man").splitlines()
        helps = "".join(self.output_of(Path(page).stem.replace("-", " ") + " --help") for page in pages)
        examples = re.findall(r"^Examples?:\n((?:  .*\n)+)", helps, re.M)
        self.assertEqual(len(examples), len(pages))
        for command in dict.fromkeys(line.strip() for example in examples for line in example.splitlines()):
            if not command.startswith("mpirun"):
                with self.subTest(command):
                    self.output_of(command)

    def on_a_terminal(self, command, **variables):
        ours, theirs = pty.openpty()
        environment = {**self.environment, "TERM": "xterm", "NO_COLOR": "", **variables}
        run = subprocess.Popen(
            command.split(), cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs
        )
        os.close(theirs)
        printed = b""
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                printed += chunk
        run.wait()
        return printed

    def test_no_color(self):
        style = re.compile(rb"\x1b\[[0-9;]*m")
        for command in ["ramsey play --moves AB", "ramsey --help", "ramsey solve --wrong", "ramsey-check --help"]:
            with self.subTest(command):
                self.assertRegex(self.on_a_terminal(command), style)
                self.assertNotRegex(self.on_a_terminal(command, NO_COLOR="1"), style)
        self.assertNotRegex(self.on_a_terminal("ramsey solve -n 8", NO_COLOR="1"), style)
