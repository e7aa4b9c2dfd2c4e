"""Exams and matches for players that are functions."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, TypeAlias

from merels._native import Board, Move, give_exam, play_match
from merels.errors import OptionError
from merels.records import Record

Player: TypeAlias = Callable[[Board], Move | str | None]
"""Gets a copy of a game that is not over, and returns its move. None, or an illegal move, forfeits."""


@dataclass(frozen=True)
class Tally:
    """The errors in some of an exam's positions."""

    positions: int
    errors: int
    interval: tuple[float, float] | None
    """The 95% interval of their share, from 0 to 1; None without positions."""


@dataclass(frozen=True)
class WrongAnswer:
    """A position in which the player gave up the value."""

    line: int
    position: str
    right: list[str]
    played: str | None
    failure: str | None
    """How it forfeited, if it played no legal move."""


@dataclass(frozen=True)
class ExamResult:
    """It prints as `merels exam` does."""

    all: Tally
    placing: Tally
    moving: Tally
    flying: Tally
    errors: list[WrongAnswer] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class MatchResult:
    """The player's results against the opponent. A figure that the games do not give is None."""

    wins: int
    draws: int
    losses: int
    pairs: list[int]
    """The pairs of games in which it took 0, ½, 1, 1½ and 2 points."""
    elo: float | None
    elo_interval: tuple[float, float] | None
    """The 95% interval of that lead."""
    normalised_elo: float | None
    los: float | None
    """The chance that it is truly the stronger."""
    too_few_games: bool
    games: list[Record] = field(repr=False)


def exam(
    player: Player,
    variant: str | None = None,
    *,
    file: str | PathLike[str] | None = None,
    **rules: str | int | bool,
) -> ExamResult:
    """Asks a player for its move in positions whose right moves are known, as `merels exam` does.

    The exam is the one that ships for the rules, or else that of `file`.
    """
    data, text = give_exam(player, file, variant, rules)
    marks = json.loads(data)
    phases = {
        name: Tally(**_paired(marks[name], "interval")) for name in ("all", "placing", "moving", "flying")
    }
    return ExamResult(**phases, errors=[WrongAnswer(**each) for each in marks["errors"]], _text=text.rstrip())


def match(
    player: Player,
    opponent: Player,
    variant: str | None = None,
    *,
    games: int = 100,
    seed: int | None = None,
    book: str | PathLike[str] | None = None,
    **rules: str | int | bool,
) -> MatchResult:
    """Plays each opening with both colours, as `merels match` does, but with no clocks.

    The openings are the balanced ones of `seed`, which is 1 by default, or else those of the file `book`.
    """
    if seed is not None and book is not None:
        raise OptionError("seed makes openings, and so has no use beside a book")
    players = [(_name(player, "player"), player), (_name(opponent, "opponent"), opponent)]
    totals, records = play_match(players, games, 1 if seed is None else seed, book, variant, rules)
    return MatchResult(**_paired(json.loads(totals), "elo_interval"), games=records)


def _name(player: Player, role: str) -> str:
    name = str(getattr(player, "__name__", ""))
    return name if name.isidentifier() else role


def _paired(figures: dict[str, Any], interval: str) -> dict[str, Any]:
    return figures | {interval: figures[interval] and tuple(figures[interval])}
