#!/usr/bin/env python3
"""Runs `ramsey bench` over a grid of ranks and threads, and plots speed-up, efficiency and repeated work.

Writes scaling.jsonl (each run's whole answer), scaling.csv and scaling.svg. Runs that are in scaling.jsonl are not
repeated, so a sweep that was stopped goes on. Speed-up and repeated work are against the run with the fewest cores.
Needs matplotlib.
"""

import argparse
import csv
import importlib.util
import itertools
import json
import shlex
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

Answer = dict[str, Any]


@dataclass
class Point:
    workload: str
    ranks: int
    threads: int
    seconds: float
    speed_up: float
    efficiency: float
    imbalance: float
    bytes_sent: int
    peak_memory_bytes: int
    work_ratio: float


def counts(text: str) -> list[int]:
    numbers = [int(word) for word in text.split(",")]
    if min(numbers) < 1:
        raise ValueError(text)
    return numbers


def name_of(answer: Answer) -> tuple[str, int, int]:
    return answer["workloads"][0]["workload"], answer["ranks"], answer["threads"]


def points_of(answers: list[Answer]) -> list[Point]:
    points = []
    for workload, group in itertools.groupby(sorted(answers, key=name_of), lambda answer: name_of(answer)[0]):
        runs = [(answer["ranks"], answer["threads"], answer["workloads"][0]) for answer in group]
        base_ranks, base_threads, base = min(runs, key=lambda run: run[0] * run[1])
        for ranks, threads, run in runs:
            speed_up = base["seconds"] / run["seconds"]
            efficiency = speed_up * base_ranks * base_threads / (ranks * threads)
            figures = (round(figure, 3) for figure in (run["seconds"], speed_up, efficiency, run["imbalance"]))
            seconds, speed_up, efficiency, imbalance = figures
            peak = max(rank["peak_memory_bytes"] or 0 for rank in run["by_rank"])
            sent, work = run["bytes_sent"], round(run["positions"] / base["positions"], 3)
            points.append(Point(workload, ranks, threads, seconds, speed_up, efficiency, imbalance, sent, peak, work))
    return points


def plot(points: list[Point], path: Path) -> None:
    # Imported here, so that --help works without it.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(13, 3.8), layout="constrained")
    cores = sorted({point.ranks * point.threads for point in points})
    panels = [
        ("speed_up", "Speed-up", [count / cores[0] for count in cores]),
        ("efficiency", "Efficiency", None),
        ("work_ratio", "Work, with what is repeated", None),
    ]
    for place, (column, title, ideal) in enumerate(panels, 1):
        axes = figure.add_subplot(1, len(panels), place)
        axes.plot(cores, ideal or [1] * len(cores), ":", color="gray", label="ideal")
        for workload, threads in sorted({(point.workload, point.threads) for point in points}):
            line = [point for point in points if (point.workload, point.threads) == (workload, threads)]
            label = f"{workload}, {threads} thread(s) a rank"
            axes.plot([p.ranks * threads for p in line], [getattr(p, column) for p in line], "o-", label=label)
        axes.set_xscale("log", base=2)
        axes.set_xticks(cores, [str(count) for count in cores])
        axes.set(xlabel="Ranks × threads", title=f"{title} (measured)", ylim=(0, None))
    figure.axes[1].legend(fontsize="small")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="+", help="as for `ramsey bench`, such as blocks-k9")
    parser.add_argument("--ranks", type=counts, default=[1], help="such as 1,2,4")
    parser.add_argument("--threads", type=counts, default=[1, 2], help="for each rank, such as 1,2,4")
    parser.add_argument("--cores", type=int, default=sys.maxsize, help="leave out runs that need more")
    parser.add_argument("--launcher", default="mpirun -n {ranks} --bind-to none", help="may use {ranks} and {threads}")
    parser.add_argument("--ramsey", default="ramsey", help="the program")
    parser.add_argument("--out", type=Path, default=Path("out/scaling"), help="a folder that all ranks share")
    args = parser.parse_args()
    if not importlib.util.find_spec("matplotlib"):
        sys.exit("error: the plot needs matplotlib: pip install matplotlib")

    args.out.mkdir(parents=True, exist_ok=True)
    log = args.out / "scaling.jsonl"
    answers = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    for workload, ranks, threads in itertools.product(args.workloads, args.ranks, args.threads):
        if ranks * threads > args.cores or (workload, ranks, threads) in map(name_of, answers):
            continue
        launcher = shlex.split(args.launcher.format(ranks=ranks, threads=threads)) if ranks > 1 else []
        flags = [f"--threads={threads}", f"--out={args.out}", "--no-reference", "--json"]
        command = [*launcher, args.ramsey, "bench", workload, *flags]
        print(shlex.join(command), flush=True)
        try:
            answers.append(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"error: {error}")
        log.with_suffix(".new").write_text("".join(json.dumps(answer) + "\n" for answer in answers))
        log.with_suffix(".new").replace(log)
    if not answers:
        sys.exit("error: every run needs more than --cores")

    points = points_of(answers)
    with (args.out / "scaling.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(asdict(points[0])), lineterminator="\n")
        writer.writeheader()
        writer.writerows(map(asdict, points))
    plot(points, args.out / "scaling.svg")


if __name__ == "__main__":
    main()
