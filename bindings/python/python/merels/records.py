"""Game records: PGN, PlayOK's and GoldToken's lists and typed moves in; PGN out."""

import io
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from merels._native import Board, Move, RecordReader, write_record
from merels.errors import MerelsWarning, RecordError


class Readable(Protocol):
    """An open file, binary or text."""

    def read(self, size: int, /) -> bytes | str: ...


@dataclass
class Note:
    """What a record says about one move."""

    comment: str = ""
    glyphs: list[int] = field(default_factory=list)
    """PGN's numeric annotation glyphs: 2 is `?`."""
    variations: list[list[tuple[Move | str, "Note"]]] = field(default_factory=list)
    """Lines that might have been played instead, each move with its own note."""


@dataclass(eq=False)
class Record:
    """A game with what was said about it. `str` gives its PGN, and records are equal if that is."""

    board: Board
    """The rules, the set-up and the main line, played to its end."""
    tags: dict[str, str] = field(default_factory=dict)
    """All tags but the result, the rules and the set-up."""
    result: str | None = None
    """One of "1-0", "0-1", "1/2-1/2" and "*". With None it is the board's."""
    intro: str = ""
    """The comment before the first move."""
    notes: list[Note] = field(default_factory=list)
    """One for each move that the board had when the record was made."""
    line: int | None = None
    """Where it began in the text that it was read from."""

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise TypeError(f"board must be a Board, not {type(self.board).__name__}")
        self.notes = [*self.notes, *(Note() for _ in self.board.move_stack[len(self.notes) :])]

    def pgn(self, notation: Literal["algebraic", "playok"] = "algebraic") -> str:
        """The record as PGN, with its points named as in `d6` or by PlayOK's numbers."""
        return write_record(self, notation)

    def __str__(self) -> str:
        return self.pgn()

    def __eq__(self, other: object) -> bool:
        return self.pgn() == other.pgn() if isinstance(other, Record) else NotImplemented

    def _repr_svg_(self) -> str:
        return self.board.svg()


def read_records(
    file: str | os.PathLike[str] | Readable,
    variant: str | None = None,
    *,
    game_per_line: bool = False,
    on_error: Callable[[RecordError], object] | None = None,
    **rules: str | int | bool,
) -> Iterator[Record]:
    """Reads the games of a path or an open file, one at a time.

    The rules hold wherever tags name no others. A position on a line of its own is a game without
    moves. A bad record raises RecordError, unless `on_error` takes the error; reading then goes on.
    Anything doubtful is a MerelsWarning.
    """
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
    with Path(file).open("rb") if isinstance(file, str | os.PathLike) else nullcontext(file) as opened:
        name = getattr(opened, "name", None)
        # A name that is not valid Unicode is still to be shown.
        prefix = f"{name}: ".encode(errors="replace").decode() if name and isinstance(name, str) else ""
        for entry in RecordReader(opened, prefix, variant, rules, game_per_line):
            if isinstance(entry, Record):
                yield entry
            elif isinstance(entry, MerelsWarning):
                warnings.warn(entry, stacklevel=2)
            elif on_error is None:
                raise entry
            else:
                on_error(entry)


def parse_records(
    text: str | bytes,
    variant: str | None = None,
    *,
    game_per_line: bool = False,
    on_error: Callable[[RecordError], object] | None = None,
    **rules: str | int | bool,
) -> Iterator[Record]:
    """The same as `read_records`, for what a file holds."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be a str or bytes, not {type(text).__name__}")
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    return read_records(file, variant, game_per_line=game_per_line, on_error=on_error, **rules)
