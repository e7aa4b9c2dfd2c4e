"""Game records: PGN, PlayOK's and GoldToken's lists and typed moves in; PGN out."""

import io
import json
import operator
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

from merels._native import MAX_NESTING, Board, Move, RecordReader, write_record
from merels.errors import MerelsWarning, RecordError


class Readable(Protocol):
    """An open file, binary or text."""

    def read(self, size: int, /) -> bytes | str: ...


Variation: TypeAlias = list[tuple[Move | str, "Note"]]


@dataclass
class Review:
    """What a review adds to a move. The next one replaces it whole."""

    comment: str = ""
    """White's score after the move, as `[%eval 0.12]`, and then any sentences."""
    glyphs: list[int] = field(default_factory=list)
    """None, or one of 6 for `?!`, 2 for `?` and 4 for `??`."""
    variations: list[Variation] = field(default_factory=list)
    """The better line, the refutation, which begins with the move played, and any further lines."""


@dataclass
class Note:
    """What a record says about one move. All but its `review` is the author's."""

    comment: str = ""
    glyphs: list[int] = field(default_factory=list)
    """PGN's numeric annotation glyphs: 2 is `?`."""
    variations: list[Variation] = field(default_factory=list)
    """Lines that might have been played instead, each move with its own note."""
    intro: str = ""
    """A comment before the move."""
    review: Review | None = None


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
    outlook: str = ""
    """What a review says of the last position."""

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

    @classmethod
    def _from_json(cls, text: str, board: Board, line: int | None) -> "Record":
        tree = json.loads(text)
        notes = [_note(step, board.variant) for step in tree["steps"]]
        tags, outlook = dict(tree["tags"]), tree.get("outlook", "")
        return cls(board, tags, tree["result"], tree["intro"], notes, line, outlook)

    def _to_json(self) -> str:
        moves = self.board.move_stack
        if any(note != Note() for note in self.notes[len(moves) :]):
            raise RecordError(f"a note follows the last of the {len(moves)} moves")
        steps = _steps(zip(moves, chain(self.notes, repeat(Note())), strict=False), 0)
        game = {"rules": self.board.rules, "start": self.board.root().fen(), "steps": steps}
        said = {"tags": self.tags, "result": self.result, "intro": self.intro, "outlook": self.outlook}
        return json.dumps(game | said, default=operator.index)


def _note(step: dict[str, Any], variant: str) -> Note:
    def said(data: dict[str, Any]) -> tuple[str, list[int], list[Variation]]:
        lines = data["variations"]
        return (
            data["comment"],
            data["glyphs"],
            [[(Move(each["move"], variant), _note(each, variant)) for each in line] for line in lines],
        )

    review = Review(*said(step["review"])) if "review" in step else None
    return Note(*said(step), step.get("intro", ""), review)


def _steps(line: Iterable[tuple[Move | str, Note]], depth: int) -> list[dict[str, Any]]:
    def said(note: Note | Review) -> dict[str, Any]:
        variations = [_steps(each, depth + 1) for each in note.variations]
        return {"comment": note.comment, "glyphs": list(note.glyphs), "variations": variations}

    def step(move: Move | str, note: Note) -> dict[str, Any]:
        if not isinstance(note, Note) or not isinstance(note.review, Review | None):
            raise TypeError("notes must be of the class Note, and their reviews of Review")
        review = note.review and said(note.review)
        return {"move": str(move), "intro": note.intro, "review": review, **said(note)}

    # A note may hold itself.
    if depth > MAX_NESTING:
        raise RecordError(f"the game is over the limit of {MAX_NESTING} variations within each other")
    return [step(move, note) for move, note in line]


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
