#!/usr/bin/env python3
"""Projects the time of a search on many cores, by replaying a run of one thread from `ramsey bench --record`.

Writes CSV. Nothing in it is measured: docs/scaling.md gives the model, and how it compares with real runs.
"""

import argparse
import csv
import heapq
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

# As in the search: the time between polls, and the time for which news gathers for each rank.
POLL_SECONDS, GATHER_SECONDS = 200e-6, 20e-6
# The most of its time that a rank spends on the others' entries.
SHARING = 0.05
# Nodes outside the recorded questions are cut into pieces of this many, the size of the smallest that is recorded.
PIECE = 32


@dataclass
class Task:
    """Nodes that one core searches, or else stages that follow each other, each of tasks that can run side by side."""

    start: int
    nodes: int = 0
    stages: list[list["Task"]] = field(default_factory=list)
    parent: "Task | None" = None
    stage: int = 0
    unfinished: int = 0


def covering(start: int, end: int, inner: list[Task]) -> list[Task]:
    """The inner tasks, and pieces for the nodes between them."""
    tasks: list[Task] = []
    for task in [*inner, Task(end)]:
        tasks += [Task(at, min(PIECE, task.start - at)) for at in range(start, task.start, PIECE)]
        tasks.append(task)
        start = task.start + task.nodes
    return tasks[:-1]


def tree_of(spans: list[list[int]], nodes: int) -> Task:
    """A question's first option comes before its others. Spans come in the order in which they ended."""
    done: list[Task] = []
    for start, middle, end in spans:
        inner: list[Task] = []
        while done and done[-1].start >= start:
            inner.insert(0, done.pop())
        first = [task for task in inner if task.start < middle]
        stages = [covering(start, middle, first), covering(middle, end, inner[len(first) :])]
        done.append(Task(start, end - start, [stage for stage in stages if stage]))
    return Task(0, nodes, [[task] for task in covering(0, nodes, done)])


def replay(root: Task, cores: int, seconds_a_node: float, delay: float) -> float:
    """A free core takes the ready task that one thread took first. The end of a shared stage is known `delay` later."""
    ready: list[tuple[int, int, Task]] = []
    events: list[tuple[float, int, bool, Task]] = []

    def begin(task: Task, stage: int) -> None:
        stack = [(task, stage)]
        while stack:
            task, stage = stack.pop()
            if not task.stages:
                heapq.heappush(ready, (task.start, id(task), task))
                continue
            task.stage, task.unfinished = stage, len(task.stages[stage])
            for inner in task.stages[stage]:
                inner.parent = task
                stack.append((inner, 0))

    begin(root, 0)
    now, free = 0.0, cores
    while True:
        while ready and free:
            task, free = heapq.heappop(ready)[2], free - 1
            heapq.heappush(events, (now + task.nodes * seconds_a_node, id(task), True, task))
        now, _, frees_a_core, task = heapq.heappop(events)
        free += frees_a_core
        if task.stage + 1 < len(task.stages):
            begin(task, task.stage + 1)
        elif (parent := task.parent) is None:
            return now
        else:
            parent.unfinished -= 1
            if not parent.unfinished:
                is_shared = len(parent.stages[parent.stage]) > 1
                heapq.heappush(events, (now + delay * is_shared, id(parent), False, parent))


def counts(text: str) -> list[int]:
    numbers = [int(word) for word in text.split(",")]
    if min(numbers) < 1:
        raise ValueError(text)
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, help="from `ramsey bench WORKLOAD --record FILE`")
    parser.add_argument("--ranks", type=counts, default=[16, 64, 256, 1024], help="such as 2,16,64")
    parser.add_argument("--threads", type=counts, default=[1], help="for each rank")
    parser.add_argument("--latency", type=float, default=100, help="microseconds for a message (default 100)")
    args = parser.parse_args()
    if not 0 <= args.latency < float("inf"):
        parser.error("--latency must be 0 or more")
    try:
        record = json.loads(args.record.read_bytes())
        if record["format"] != 1:
            sys.exit(f"error: {args.record} has format {record['format']}, and this script reads format 1")
        root, seconds = tree_of(record["spans"], record["nodes"]), record["seconds"]
        seconds_a_node = seconds / record["nodes"]
    except OSError as error:
        sys.exit(f"error: {error}")
    except (ValueError, KeyError, TypeError, ZeroDivisionError):
        sys.exit(f"error: {args.record} is not a record of `ramsey bench`")

    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["status", "ranks", "threads", "latency_microseconds", "seconds", "speed_up", "work_ratio"])
    for ranks in args.ranks:
        for threads in args.threads:
            delay = (args.latency * 1e-6 + POLL_SECONDS + GATHER_SECONDS * ranks) * (ranks > 1)
            searching = replay(root, ranks * threads, seconds_a_node, delay)
            time = searching * (1 + SHARING * (ranks > 1))
            # No thread of the search is ever idle: one with nothing of its own repeats another's work.
            figures = (time, seconds / time, ranks * threads * searching / seconds)
            table.writerow(["projected", ranks, threads, f"{args.latency:g}", *(f"{its:.3g}" for its in figures)])


if __name__ == "__main__":
    main()
