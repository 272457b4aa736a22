"""Every long command under real caps on memory, file size and time, and under the signals that ask it to end."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

RAMSEY = os.environ["RAMSEY"]
ROOT = Path(__file__).resolve().parents[2]
NEVER_HANGS = 30
# How long after its limit, or a signal, a command may go on.
GRACE = 2
MEBIBYTE = 1 << 20

# None of these ends by itself within some seconds. GIVEN is the folder of their inputs.
LONG = [
    "solve -n 9",
    "solve -n 8 --edges 2:1 --engine general",
    "prove -n 12",
    "verify GIVEN/sim-k8-edges-1-2.table --deep",
    "probe GIVEN/sim-k8-edges-1-2.table --positions -",
    "export GIVEN/sim-k8-edges-1-2.table --csv rows.csv",
    "bench general-k8 blocks-k9",
    "experiment size -n 20 --target K4 --walks 1000000",
    "experiment playouts -n 17 --game three-color --games 1000000",
    "experiment endgames -n 17 --game three-color --open 60 --samples 10000",
    "experiment sweep GIVEN/grid.toml",
    "value --domineering 8x8",
    "value -n 10 --ending stuck",
    "value -n 9 --ending stuck --census",
    "strategy search",
    "strategy minimize -n 7 --conflicts 1000000000",
    "draw -n 9 --values --svg k9.svg",
]
# These spend their time on one match of a large target.
SLOW_TO_STOP = [
    "prove -n 26 --target C26",
    "value -n 26 --target C20 --ending stuck",
    "experiment playouts -n 26 --target P20 --games 1000000",
]
# Each writes a file of over 1 KiB, soon.
WRITERS = [
    "solve -n 7",
    "prove -n 8",
    "bench general-k7",
    "export ROOT/data/sim-k6.table --csv rows.csv",
    "export ROOT/data/sim-k6.table --html sim.html",
    "export ROOT/proofs/sim-k6.cert.zst --lean Sim.lean",
    "experiment size -n 6 --batches 10 --walks 100",
    "experiment playouts --bots random --games 10",
    "experiment endgames -n 9 --open 8 --samples 2",
    "experiment sweep GIVEN/small.toml",
    "value --domineering 3x3 --svg shape.svg",
    "strategy card ROOT/data/strategies/sim-k6-5-rules.strategy --html card.html",
    "draw --svg board.svg",
]


def is_timed_by_design(words):
    """An experiment may take its time limit as the size of its sample, and so end with an answer."""
    return words.startswith(("experiment", "strategy"))


class Limits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.given = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.given / "grid.toml").write_text("nodes = 1e12\n[[grid]]\nvertices = [5, 12]\n")
        (cls.given / "small.toml").write_text('[[grid]]\nvertices = "4-5"\n')
        table = [RAMSEY, "solve", "-n", "8", "--edges", "1-2", "--no-certificate", "--out", cls.given]
        subprocess.run(table, check=True, capture_output=True)

    def run_one(self, words, flags="", wrapper=(), ulimit=None, stop=None):
        """Runs it on two threads, in a new folder, with an input that stays open and empty."""
        words = shlex.split(f"{words} {flags} --json --threads 2")
        words = [word.replace("GIVEN", str(self.given)).replace("ROOT", str(ROOT)) for word in words]
        if ulimit:
            wrapper = ["bash", "-c", f'ulimit -c 0 {ulimit} && exec "$@"', "bash"]
        pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
        with tempfile.TemporaryDirectory() as folder:
            options = {"cwd": folder, "env": {**os.environ, "XDG_DATA_HOME": folder}, "text": True, **pipes}
            with subprocess.Popen([*wrapper, RAMSEY, *words], **options) as run:
                began, watchdog = time.monotonic(), threading.Timer(NEVER_HANGS, run.kill)
                watchdog.start()
                if stop:
                    time.sleep(0.7)
                    began = time.monotonic()
                    os.kill(run.pid, stop)
                out, err = run.stdout.read(), run.stderr.read()
                _, status, usage = os.wait4(run.pid, 0)
                watchdog.cancel()
                run.returncode, seconds = os.waitstatus_to_exitcode(status), time.monotonic() - began
            left = [str(path.relative_to(folder)) for path in Path(folder).rglob("*")]
        peak = usage.ru_maxrss * 1024
        return SimpleNamespace(code=run.returncode, out=out, err=err, seconds=seconds, peak=peak, left=left)

    def hold(self, commands, check, at_once=4, **how):
        with ThreadPoolExecutor(at_once) as pool:
            for words, ran in zip(commands, pool.map(lambda words: self.run_one(words, **how), commands), strict=True):
                with self.subTest(words, **how):
                    check(words, ran)

    def assert_failed(self, ran, code, kinds):
        self.assertEqual(ran.code, code, ran.err)
        self.assertIn(json.loads(ran.out)["error"]["kind"], kinds, ran.err)

    def assert_cut_short(self, words, ran):
        if ran.code != 0 or not is_timed_by_design(words):
            self.assert_failed(ran, 3, ["memory", "time"])

    def test_address_space_and_data(self):
        for ulimit in ("-v 60000", "-v 150000", "-v 300000", "-d 40000", "-d 100000"):
            self.hold(LONG, self.assert_cut_short, flags="--time-limit 1", ulimit=ulimit)

    def test_file_size(self):
        def check(words, ran):
            self.assert_failed(ran, 1, ["io"])
            self.assertIn("File too large", ran.err)
            self.assertEqual([name for name in ran.left if ".ramsey-" in name], [])
            if words.startswith(("solve", "prove")):
                self.assertTrue(any(name.endswith(".checkpoint") for name in ran.left), ran.left)

        self.hold(WRITERS, check, ulimit="-f 1")

    def test_a_nested_control_group(self):
        # Only a group that the system hands out for the purpose is used.
        scope = ["systemd-run", "--user", "--scope", "--quiet", "--property", "MemoryMax=100M"]
        read_limit = "cat /sys/fs/cgroup$(sed -n s/^0:://p /proc/self/cgroup)/memory.max"
        made = subprocess.run(["env", *scope, "sh", "-c", read_limit], capture_output=True, text=True)
        if made.stdout.strip() != str(100 * MEBIBYTE):
            print("SKIPPED: the nested control group, since systemd-run makes none here")
            self.skipTest("no control group")
        self.hold(LONG, self.assert_cut_short, flags="--time-limit 2", wrapper=scope)
        self.assert_failed(self.run_one("solve -n 10", wrapper=scope), 3, ["memory"])

    def test_peak_memory(self):
        def check(allowed, words, ran):
            if ran.code != 0:
                self.assert_cut_short(words, ran)
            self.assertLessEqual(ran.peak, allowed * MEBIBYTE)

        self.hold(LONG, lambda *case: check(64, *case), flags="--memory 64M --time-limit 2")
        for allowed in (20, 36):
            small = ["solve -n 8", "prove -n 9", "prove -n 12 --colors 1"]
            self.hold(small, lambda *case, allowed=allowed: check(allowed, *case), flags=f"--memory {allowed}M")

    def test_signals(self):
        def check(_, ran):
            self.assert_failed(ran, 3, ["interrupted"])
            self.assertLess(ran.seconds, GRACE)

        waiting = ["verify -", "export /dev/stdin --lean Sim.lean"]
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGUSR1):
            self.hold(LONG + SLOW_TO_STOP + waiting, check, stop=stop)

    def test_time_limits(self):
        def check(limit, words, ran):
            self.assert_cut_short(words, ran)
            self.assertLess(ran.seconds, limit + GRACE)

        self.hold(LONG + SLOW_TO_STOP, lambda *case: check(1, *case), flags="--time-limit 1")

    def test_the_last_checkpoint_is_within_the_time_limit(self):
        ran = self.run_one("prove -n 9 --target K4 --time-limit 0:00:20")
        self.assert_failed(ran, 3, ["time"])
        self.assertLess(ran.seconds, 20 + GRACE)
