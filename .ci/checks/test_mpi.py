"""Real MPI jobs on this machine."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

RAMSEY, PLAIN = os.environ["RAMSEY"], os.environ["RAMSEY_PLAIN"]
ROOT = Path(__file__).resolve().parents[2]
NEVER_HANGS = 300

LOOPBACK = ["--mca", "oob_tcp_if_include", "lo", "--mca", "btl_tcp_if_include", "lo", "--mca", "pml", "ob1"]
AS_ROOT = ["--allow-run-as-root"] if os.geteuid() == 0 else []


def mpirun(transport="vader"):
    return ["mpirun", *AS_ROOT, "--oversubscribe", "--bind-to", "none", *LOOPBACK, "--mca", "btl", f"self,{transport}"]


def wait_until(condition):
    deadline = time.monotonic() + NEVER_HANGS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Jobs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, command, **variables):
        pipe = subprocess.PIPE
        environment = {**os.environ, **variables}
        job = subprocess.Popen(
            command, cwd=self.folder, env=environment, text=True, stdin=pipe, stdout=pipe, stderr=pipe
        )
        self.addCleanup(job.terminate)
        return job

    def launch(self, ranks, words, transport="vader", **variables):
        return self.start([*mpirun(transport), "-n", str(ranks), RAMSEY, *words.split(), "--json"], **variables)

    def finish(self, job, code=0, text=None):
        """The one JSON object that the job printed, and its standard error."""
        out, err = job.communicate(text, timeout=NEVER_HANGS)
        self.assertEqual(job.returncode, code, out + err)
        return json.loads(out), err

    def table_of(self, job):
        return (self.folder / self.finish(job)[0]["table"]).read_bytes()

    def plain_table(self, words):
        return self.table_of(self.start([PLAIN, *words.split(), "--json", "--out", "plain"]))

    def await_checkpoint(self, size):
        def is_large(file):
            # The run removes the journals that it is done with.
            try:
                return file.stat().st_size > size
            except FileNotFoundError:
                return False

        wait_until(lambda: any(map(is_large, self.folder.glob("out/*.checkpoint/*"))))

    def test_any_ranks_write_the_bytes_of_one_process(self):
        # K3 has three blocks, so five ranks leave some with none.
        for game in ("-n 7", "-n 3", "--edges any --engine general"):
            expected = self.plain_table(f"solve {game}")
            for ranks, transport in ((1, "vader"), (2, "vader"), (3, "tcp"), (5, "vader")):
                self.assertEqual(self.table_of(self.launch(ranks, f"solve {game}", transport)), expected)

    def test_the_manual(self):
        manual = "".join(page.read_text() for page in sorted(ROOT.glob("docs/*.md")))
        commands = re.findall(r"^mpirun -n 2 --bind-to none ramsey ([^#\n]*)", manual, re.M)
        self.assertGreater(len(commands), 1)
        for words in commands:
            self.finish(self.launch(2, words.replace("--json", "")))

    def test_too_little_memory_is_refused_at_once(self):
        answer, _ = self.finish(self.launch(2, "prove -n 7 --threads 1 --memory 4M"), code=3)
        self.assertIn("Nothing was written", answer["error"]["message"])

    def test_long_messages_go_in_rounds(self):
        for engine, transport in (("blocks", "vader"), ("general", "tcp")):
            words = f"solve -n 7 --no-certificate --engine {engine}"
            job = self.launch(3, words, transport, RAMSEY_MPI_ROUND_BYTES="1001")
            self.assertEqual(self.table_of(job), self.plain_table(words))

    def test_ranks_write_one_certificate(self):
        for ranks, transport, game, field, expected in (
            (2, "tcp", "-n 9 --threads 1", "winner", "second"),
            (3, "vader", "-n 5", "winner", "draw"),
            (5, "vader", "-n 5 --players 3", "can_be_forced_to_lose", [True, False, False]),
        ):
            proved, _ = self.finish(self.launch(ranks, f"prove {game}", transport))
            verdict, _ = self.finish(self.start([PLAIN, "verify", proved["certificate"], *game.split(), "--json"]))
            self.assertEqual((proved[field], verdict[field]), (expected, expected))

    def test_a_killed_rank_ends_the_job_and_other_ranks_go_on(self):
        for words in ("solve -n 8 --edges 1-2 --no-certificate", "solve -n 8 --edges 2:1 --engine general"):
            job = self.launch(2, words)
            self.await_checkpoint(200_000)
            ranks = subprocess.check_output(["pgrep", "-P", str(job.pid)]).split()
            os.kill(int(ranks[1]), signal.SIGKILL)
            job.communicate(timeout=NEVER_HANGS)
            self.assertNotEqual(job.returncode, 0)
            answer, progress = self.finish(self.launch(3, words))
            self.assertIn("Going on from the checkpoint", progress)
            self.assertEqual((self.folder / answer["table"]).read_bytes(), self.plain_table(words))

    def test_one_rank_out_of_disk_ends_the_job(self):
        words = ["solve", "-n", "7", "--json"]
        limited = ["sh", "-c", 'ulimit -f 40; exec "$@"', "sh", RAMSEY, *words]
        job = self.start([*mpirun("tcp"), "-n", "1", RAMSEY, *words, ":", "-n", "1", *limited])
        self.assertRegex(self.finish(job, 1)[0]["error"]["message"], "rank 1: .*File too large")
        self.assertEqual(self.table_of(self.launch(2, "solve -n 7")), self.plain_table("solve -n 7"))

    def saved_nodes(self):
        parts = self.folder.glob("out/*.checkpoint/*.facts")
        return sum(int.from_bytes(subprocess.check_output(["zstd", "-dc", part])[:8], "little") for part in parts)

    def stop_at(self, job, pattern):
        """Sends the warning signal once the checkpoint has a new file of that name."""
        before = set(self.folder.glob(f"out/*.checkpoint/{pattern}"))
        wait_until(lambda: set(self.folder.glob(f"out/*.checkpoint/{pattern}")) - before)
        job.send_signal(signal.SIGUSR1)
        stopped, progress = self.finish(job, 3)
        self.assertEqual((stopped["error"]["kind"], stopped["certificate"]), ("interrupted", None))
        return stopped, progress

    def test_a_proof_outlives_a_killed_rank_a_full_disk_and_signals_on_changing_ranks(self):
        words = "prove -n 13 --colors 1 --threads 1 --memory 400M"
        job = self.launch(3, words)
        wait_until(lambda: list(self.folder.glob("out/*.checkpoint/1.*.facts")))
        os.kill(int(subprocess.check_output(["pgrep", "-P", str(job.pid)]).split()[1]), signal.SIGKILL)
        job.communicate(timeout=NEVER_HANGS)
        self.assertNotEqual(job.returncode, 0)
        after_kill = self.saved_nodes()

        command = [RAMSEY, *words.split(), "--json"]
        limited = ["sh", "-c", 'ulimit -f 40; exec "$@"', "sh", *command]
        job = self.start([*mpirun("tcp"), "-n", "1", *limited, ":", "-n", "1", *command])
        self.assertIn("File too large", self.finish(job, 1)[0]["error"]["message"])
        after_full_disk = self.saved_nodes()
        self.assertTrue(0 < after_kill <= after_full_disk)

        stopped, progress = self.stop_at(self.start([PLAIN, *command[1:]]), "*.facts")
        self.assertIn("Going on from the checkpoint", progress)
        self.assertTrue(after_full_disk < stopped["nodes"] == self.saved_nodes())

        stopped, _ = self.stop_at(self.launch(3, words, RAMSEY_MPI_DELAY_MICROSECONDS="100"), "bookmark")
        self.assertEqual(stopped["winner"], "first")
        proved, progress = self.finish(self.start([PLAIN, *words.replace("--threads 1", "").split(), "--json"]))
        self.assertIn("Going on with the certificate", progress)
        self.assertEqual((proved["winner"], proved["certified"]), ("first", True))
        self.assertLess(proved["nodes"] - stopped["nodes"], 100_000)

    def test_a_search_of_one_process_ends_on_three_ranks(self):
        words = "prove -n 9 --threads 1"
        while True:
            stopped, _ = self.finish(self.start([PLAIN, *words.split(), "--json", "--time-limit", "0.3"]), 3)
            if stopped.get("nodes"):
                break
        proved, progress = self.finish(self.launch(3, words))
        self.assertIn("Going on from the checkpoint", progress)
        self.assertTrue(proved["certified"] and proved["nodes"] >= stopped["nodes"])

    def test_a_delay_must_be_a_number(self):
        job = self.launch(2, "prove", RAMSEY_MPI_DELAY_MICROSECONDS="1ms")
        self.assertIn("must be a whole number", "".join(job.communicate(timeout=NEVER_HANGS)))
        self.assertEqual(job.returncode, 2)

    def test_bad_input_is_told_once(self):
        self.assertIn("already red", self.finish(self.launch(3, "solve --moves AB,AB"), 2)[0]["error"]["message"])
        refusal, _ = self.finish(self.launch(2, "solve --moves @-"), 2, "AB CD")
        self.assertIn("standard input", refusal["error"]["message"])

    def test_a_build_without_mpi_refuses_several_ranks(self):
        job = self.start([*mpirun(), "-n", "2", PLAIN, "solve"])
        self.assertIn("--features mpi", job.communicate(timeout=NEVER_HANGS)[1])
        self.assertEqual((job.returncode, list(self.folder.iterdir())), (2, []))

    def test_bench_and_its_sweep(self):
        answer, _ = self.finish(self.launch(2, "bench"))
        self.assertEqual((answer["ranks"], len(answer["hardware"]), len(answer["workloads"])), (2, 2, 3))
        for workload in answer["workloads"]:
            self.assertTrue(workload["positions"] > 0 and workload["bytes_sent"] > 0 and workload["imbalance"] >= 1)
            self.assertTrue(all(rank["peak_memory_bytes"] > 0 for rank in workload["by_rank"]))
        search = self.finish(self.launch(2, "bench search-k9 --record record.json"))[0]["workloads"][0]
        self.assertEqual(search["nodes_of_one_thread"] + search["nodes_repeated"], search["positions"])
        self.assertEqual(sum(rank["nodes"] for rank in search["by_rank"]), search["positions"])
        self.assertTrue(all(rank["table_hits"] > 0 and rank["messages_sent"] > 0 for rank in search["by_rank"]))
        replay = [sys.executable, ROOT / "scripts/project.py", "record.json", "--ranks=1,4"]
        alone, shared = csv.DictReader(subprocess.check_output(replay, cwd=self.folder, text=True).splitlines())
        self.assertTrue(float(alone["speed_up"]) == 1 < float(shared["speed_up"]) < 4)
        launcher = " ".join([*mpirun(), "-n", "{ranks}"])
        sweep = [sys.executable, ROOT / "scripts/scaling.py", "blocks-k8", "--ranks=1,2", "--cores=2"]
        subprocess.run([*sweep, "--ramsey", RAMSEY, "--launcher", launcher], cwd=self.folder, check=True)
        self.assertEqual(len((self.folder / "out/scaling/scaling.csv").read_text().splitlines()), 4)
        self.assertIn("<svg", (self.folder / "out/scaling/scaling.svg").read_text())

    def test_the_sweep_s_help_needs_no_matplotlib(self):
        job = self.start([sys.executable, "-S", ROOT / "scripts/scaling.py", "--help"])
        self.assertIn("--launcher", job.communicate(timeout=NEVER_HANGS)[0])
        self.assertEqual(job.returncode, 0)

    def test_the_batch_scripts_need_no_count_of_tasks_and_yield_to_the_user_s_threads(self):
        wrapper = self.folder / "mpirun"
        launcher = " ".join([shutil.which("mpirun"), *AS_ROOT, "--oversubscribe", *LOOPBACK])
        wrapper.write_text(f'#!/bin/sh\nexec {launcher} "$@"\n')
        wrapper.chmod(0o755)
        (self.folder / "scripts").symlink_to(ROOT / "scripts")
        slurm = {"SLURM_JOB_NUM_NODES": "2", "SLURM_CPUS_PER_TASK": "3", "PATH": f"{self.folder}:{os.environ['PATH']}"}
        for flags, threads in (([], 3), (["--threads", "1"], 1), (["--threads=2"], 2)):
            job = self.start(["bash", "scripts/solve.sbatch", "bench", "general-k7", "--json", *flags], **slurm)
            answer, _ = self.finish(job)
            self.assertEqual((answer["ranks"], answer["threads"]), (2, threads))
        job = self.start(["bash", "scripts/scaling.sbatch", "general-k7", "--threads", "1"], **slurm)
        self.assertEqual(job.communicate(timeout=NEVER_HANGS)[0].count("--threads=1"), 2)
        self.assertEqual(job.returncode, 0)
