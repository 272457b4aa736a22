"""An exhaustive solver and proof tool for Sim and other graph Ramsey games.

Each function is a command of the program `ramsey`. Its keywords are the flags, with `_` for `-`, and the attributes of
its answer are the JSON fields. The examples assume `import ramsey_games as rg` and `import networkx as nx`.

>>> solved = rg.solve(n=6)
>>> solved.winner
'second'
>>> rg.verify(solved.certificate).valid
True
>>> rg.Table(solved.table).probe(moves="AB CD").length
15
"""

from . import _native, experiment, strategy
from ._errors import BudgetExceeded, Error, InputError, InternalError, InvalidFile
from ._pictures import Picture, Position, draw
from ._questions import Online, Proved, Replied, Solved, Verified, export, online, probe, prove, solve, verify
from ._records import Answer, Record
from ._table import Probed, Table
from ._value import Value, value

__version__ = _native.VERSION

__all__ = [
    "Answer",
    "BudgetExceeded",
    "Error",
    "InputError",
    "InternalError",
    "InvalidFile",
    "Online",
    "Picture",
    "Position",
    "Probed",
    "Proved",
    "Record",
    "Replied",
    "Solved",
    "Table",
    "Value",
    "Verified",
    "draw",
    "experiment",
    "export",
    "online",
    "probe",
    "prove",
    "solve",
    "strategy",
    "value",
    "verify",
]
