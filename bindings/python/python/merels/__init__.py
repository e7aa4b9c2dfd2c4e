"""Nine men's morris and its variants: rules, engine, records, perfect play and batches for learning.

>>> board = Board()
>>> board.push("d6")
>>> board.turn, len(board.legal_moves)
('black', 23)
"""

from typing import TYPE_CHECKING

from merels._native import VERSION as _VERSION
from merels._native import Batch, Board, Engine, Move, Tables, solve
from merels.arena import ExamResult, MatchResult, Player, exam, match
from merels.errors import (
    EngineBusyError,
    IllegalMoveError,
    InvalidMoveError,
    MerelsError,
    MerelsWarning,
    MoveError,
    OptionError,
    PositionError,
    RecordError,
    RuleError,
    SolveError,
    TableError,
)
from merels.records import Note, Record, Review, parse_records, read_records
from merels.results import Analysis, Color, Line, Outcome, PlayResult, Probe, Score, Value

if TYPE_CHECKING:
    from merels.encoding import Encoding
else:

    def __getattr__(name: str) -> object:
        # It needs NumPy, which would cost each start of the program more than all the rest.
        if name != "Encoding":
            raise AttributeError(f"module 'merels' has no attribute {name!r}")
        from merels.encoding import Encoding

        return Encoding


__version__ = _VERSION

__all__ = [
    "Analysis",
    "Batch",
    "Board",
    "Color",
    "Encoding",
    "Engine",
    "EngineBusyError",
    "ExamResult",
    "IllegalMoveError",
    "InvalidMoveError",
    "Line",
    "MatchResult",
    "MerelsError",
    "MerelsWarning",
    "Move",
    "MoveError",
    "Note",
    "OptionError",
    "Outcome",
    "PlayResult",
    "Player",
    "PositionError",
    "Probe",
    "Record",
    "RecordError",
    "Review",
    "RuleError",
    "Score",
    "SolveError",
    "TableError",
    "Tables",
    "Value",
    "exam",
    "match",
    "parse_records",
    "read_records",
    "solve",
]
