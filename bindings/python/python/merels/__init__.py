"""Nine men's morris and its variants: rules, engine, records, perfect play and batches for learning.

>>> board = Board()
>>> board.push("d6")
>>> board.turn, len(board.legal_moves)
('black', 23)
"""

from merels._native import VERSION as _VERSION
from merels._native import Batch, Board, Engine, Move, Tables, solve
from merels.encoding import Encoding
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

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Batch",
    "Board",
    "Color",
    "Encoding",
    "Engine",
    "EngineBusyError",
    "IllegalMoveError",
    "InvalidMoveError",
    "Line",
    "MerelsError",
    "MerelsWarning",
    "Move",
    "MoveError",
    "Note",
    "OptionError",
    "Outcome",
    "PlayResult",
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
    "parse_records",
    "read_records",
    "solve",
]
