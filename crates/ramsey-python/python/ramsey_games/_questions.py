"""Who wins: `solve`, `prove` and `online`, and what is done with their files."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from . import _flags, _jobs, _lines, _pictures
from ._errors import UnknownKeyword
from ._pictures import Picture, Situated
from ._records import Answer, Record

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import (
        Boards,
        ExportOptions,
        File,
        Move,
        OnlineOptions,
        PictureOptions,
        ProbeOptions,
        ProveOptions,
        SolveOptions,
        VerifyOptions,
    )


class Solved(Situated):
    """What `solve` found. Only the winner is certified; the length and the counts are computed."""

    __slots__ = ()
    winner: str
    length: int | None
    classes: int
    layers: list[int]
    table: str
    certified: bool
    certificate: str


class Proved(Situated):
    """What `prove` found."""

    __slots__ = ()
    winner: str
    length: int | None
    move: Move | None
    moves: list[Record]
    nodes: int
    certified: bool
    certificate: str


class Verified(Situated):
    """What a valid file shows."""

    __slots__ = ()
    valid: bool
    claim: str
    certified: bool
    digest: str


class Replied(Situated):
    """What a certificate's strategy does in a position."""

    __slots__ = ()
    strategy: str
    rule: str
    finished: bool
    move: Move | None
    answers: list[Record]
    ending_moves: list[Move]


class Online(Answer):
    """What `online` found. In a notebook it draws Builder's strategy, if that takes only a moment."""

    __slots__ = ()
    rounds: int | None
    lower: int | None
    upper: int | None
    move: Move | None
    nodes: int
    certified: bool
    certificate: str

    def draw(self, **options: Unpack[PictureOptions]) -> Picture:
        """Draw Builder's strategy as a tree of cases, which searches again.

        >>> rg.online(target="P4").draw(style="print").rounds
        5
        """
        return _pictures.drawn(shlex.split(self.game.flags), {"builder": True, **options}, self._vertices)

    def _repr_svg_(self) -> str | None:
        return _pictures.svg_to_display(self, title=str(self._text).partition("\n")[0])


@overload
def solve(*, boards: None = None, **options: Unpack[SolveOptions]) -> Solved: ...
@overload
def solve(*, boards: Boards, **options: Unpack[SolveOptions]) -> list[Solved]: ...  # type: ignore[overload-overlap]
@overload
def solve(*, boards: File | Iterable[Any], **options: Unpack[SolveOptions]) -> Iterator[Solved]: ...
@_flags.documented("solve")
def solve(*, boards: Any = None, **options: Unpack[SolveOptions]) -> Any:
    """Value every position of a game, write its table and its certificate, and check the certificate.

    >>> solved = rg.solve(n=6)
    >>> solved.winner, solved.length, solved.classes, solved.certified
    ('second', 15, 2250, True)

    `boards` is as in `prove`.
    """
    return _lines.ask(Solved, "solve", boards, options)


@overload
def prove(*, boards: None = None, **options: Unpack[ProveOptions]) -> Proved: ...
@overload
def prove(*, boards: Boards, **options: Unpack[ProveOptions]) -> list[Proved]: ...  # type: ignore[overload-overlap]
@overload
def prove(*, boards: File | Iterable[Any], **options: Unpack[ProveOptions]) -> Iterator[Proved]: ...
@_flags.documented("prove")
def prove(*, boards: Any = None, **options: Unpack[ProveOptions]) -> Any:
    """Find the winner by search, with no table, and write and check a certificate.

    >>> rg.prove(n=7).winner
    'second'

    A board that is a graph or a list of pairs keeps its own names for vertices.

    >>> path = [("ann", "bob"), ("bob", "cy"), ("cy", "di")]
    >>> rg.prove(board=path, target="P3", goal="achieve").move
    ('bob', 'cy')

    `boards` takes many graphs, which all cores share. A list gives a list, and a generator or a file of graph6 gives
    each answer as it comes. A board that is bad or runs out of time has the field `error`, and draws a warning.

    >>> [proved.winner for proved in rg.prove(boards=["D~{", nx.complete_graph(6)])]
    ['draw', 'second']
    """
    return _lines.ask(Proved, "prove", boards, options)


@_flags.documented("online")
def online(**options: Unpack[OnlineOptions]) -> Online:
    """Find an online Ramsey number: the rounds in which Builder forces Painter to color a target.

    >>> rg.online(target=["K3", "K3"]).rounds
    8
    """
    return _jobs.ask(Online, "online", options)


@_flags.documented("verify")
def verify(file: File, **options: Unpack[VerifyOptions]) -> Verified:
    """Check a certificate or a table, and say what it proves. One that fails raises `InvalidFile`.

    >>> certificate = rg.prove(n=6).certificate
    >>> rg.verify(certificate, n=6).winner
    'second'
    """
    return _jobs.ask(Verified, "verify", {"file": file, **options})


def probe(file: File, **options: Unpack[ProbeOptions]) -> Replied:
    """The move of a certificate's strategy in a position, or its answer to each move of the opponent.

    >>> replied = rg.probe(rg.prove(n=6).certificate, moves="AB")
    >>> replied.strategy, len(replied.move)
    ('blue wins', 2)

    Each call checks the certificate. For a table it gives what `Table.probe` does, which is the quicker in a loop.
    """
    if "positions" in options:
        raise UnknownKeyword("probe() has no keyword 'positions'; call it for each position")
    return _jobs.ask(Replied, "probe", {"file": file, **options})


@_flags.documented("export")
def export(file: File, **options: Unpack[ExportOptions]) -> Answer:
    """Write a table or a certificate in a form for other programs.

    >>> rg.export(rg.solve(n=6).table, csv="k6.csv").rows
    2250
    >>> rg.export(rg.prove(n=6).certificate, text="k6.txt", depth=1).cases
    2
    """
    return _jobs.ask(Answer, "export", {"file": file, **options})
