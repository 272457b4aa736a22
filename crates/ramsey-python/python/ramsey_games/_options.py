"""The keywords' types, for type checkers only. A test holds them to the command's flags."""

from __future__ import annotations

import datetime
import os
from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias, TypedDict

File: TypeAlias = str | os.PathLike[str]
# Text as the command takes it, a file, a NetworkX graph, or pairs of vertices.
Graph: TypeAlias = File | bytes | Iterable[Any]
Edges: TypeAlias = Graph
Boards: TypeAlias = list[Any] | tuple[Any, ...]
Move: TypeAlias = str | tuple[Hashable, ...]
Count: TypeAlias = int | float | str


class Limits(TypedDict, total=False):
    quiet: bool
    threads: int | None
    memory: Count | None
    time_limit: Count | datetime.timedelta | None
    seed: int | None


class Board(Limits, total=False):
    n: int | None
    vertices: int | None
    board: Graph | None
    target: Graph | None


class Game(Board, total=False):
    game: str | None
    goal: str | None
    edges: int | str | None
    players: int | None
    colors: int | str | None
    colours: int | str | None
    ending: str | None
    score: str | None
    maximizer: str | None


class Coloring(TypedDict, total=False):
    red: Edges | None
    blue: Edges | None
    green: Edges | None


class Position(Coloring, total=False):
    moves: Edges | None
    to_move: str | None
    taken: int | None


class Out(TypedDict, total=False):
    out: File | None


class SolveOptions(Game, Position, Out, total=False):
    no_certificate: bool
    table_layers: int | None
    core_rules: bool
    engine: str | None
    estimate: bool


class ProveOptions(Game, Position, Out, total=False):
    no_certificate: bool
    no_checkpoint: bool
    each_move: bool
    length: bool


class OnlineOptions(Board, Coloring, Out, total=False):
    no_certificate: bool
    no_checkpoint: bool


class VerifyOptions(Game, Position, total=False):
    deep: bool


class ProbeOptions(Limits, Position, total=False):
    pass


class ExportOptions(Limits, Position, total=False):
    csv: File | None
    jsonl: File | None
    summary: File | None
    html: File | None
    lean: File | None
    layer: int | None
    text: File | None
    dot: File | None
    depth: int | None


class ValueOptions(Game, Position, total=False):
    domineering: File | Iterable[str] | None
    explain: bool
    census: bool
    svg: File | None


class PictureOptions(Limits, Out, total=False):
    svg: File | None
    tikz: File | None
    values: bool
    line: bool
    columns: int | None
    highlight: Edges | None
    title: str | None
    size: int | str | None
    layout: str | None
    style: str | None


class DrawOptions(PictureOptions, Game, Position, total=False):
    history: bool
    builder: bool
    table: File | None


class SizeOptions(Game, Out, total=False):
    batches: Count | None
    walks: Count | None


class PlayoutsOptions(Game, Position, Out, total=False):
    bots: Iterable[str] | None
    match: Iterable[Iterable[str]] | None
    games: Count | None


class EndgamesOptions(Game, Out, total=False):
    open: int | str | Iterable[int] | None
    samples: Count | None
    nodes: Count | None
    timings: bool


class SweepOptions(Limits, Out, total=False):
    restart: bool
    timings: bool


class CheckOptions(Game, total=False):
    pass


class ExplainOptions(Game, Position, total=False):
    pass


class CardOptions(Game, total=False):
    html: File | None


class SearchOptions(Game, Out, total=False):
    max_rules: int | None
    features: Iterable[str] | None
    tries: int | None


class MinimizeOptions(Game, Out, total=False):
    rules: File | None
    complete: bool
    conflicts: int | None
    wcnf: bool
