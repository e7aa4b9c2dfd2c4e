"""What boards, engines and tables answer with. Scores and values are those of the side to move."""

from dataclasses import dataclass
from functools import total_ordering
from typing import Literal, TypeAlias

from merels._native import Move

Color: TypeAlias = Literal["white", "black"]
Ending: TypeAlias = Literal["two_men", "blocked", "line", "full_board", "repetition", "no_progress"]
Judgement: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]
Wdl: TypeAlias = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Outcome:
    """How a game has ended."""

    winner: Color | None
    """None for a draw."""
    ending: Ending
    result: Literal["1-0", "0-1", "1/2-1/2"]
    text: str
    """Such as "White wins: Black has no move"."""

    def __str__(self) -> str:
        return self.text


@total_ordering
@dataclass(frozen=True)
class Score:
    """Either `cp` or `mate`. A better score is greater, and `-score` is the other side's."""

    cp: int | None = None
    """An estimate, in which a man is about 100. From 10000 on it is a win that tables prove."""
    mate: int | None = None
    """A forced end after so many of the winner's moves; negative for a loss."""

    def __post_init__(self) -> None:
        if (self.cp is None) == (self.mate is None) or self.mate == 0:
            raise ValueError("a score is either cp, or a mate other than 0")

    def __str__(self) -> str:
        return f"cp {self.cp}" if self.mate is None else f"mate {self.mate}"

    def __neg__(self) -> "Score":
        return Score(self.cp and -self.cp, self.mate and -self.mate)

    def __lt__(self, other: "Score") -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def _rank(self) -> tuple[int, int]:
        if self.mate is None:
            return 0, self.cp or 0
        return (1 if self.mate > 0 else -1), -self.mate


@dataclass(frozen=True)
class Line:
    """A move, the play that is expected to follow it, and its score."""

    rank: int
    """The place among the `multipv` lines, from 1."""
    score: Score
    pv: tuple[Move, ...]
    depth: int
    nodes: int
    """Those of the whole search so far."""
    time: float
    """Its seconds so far."""


@dataclass(frozen=True)
class PlayResult:
    """The answer of `Engine.play`."""

    move: Move | None
    """None if the game is over."""
    ponder: Move | None
    """The reply that is expected."""
    score: Score | None
    """None if the limits allowed no search."""
    depth: int
    nodes: int
    time: float
    pv: tuple[Move, ...]
    lines: tuple[Line, ...]
    """As many as `multipv` asks for, best first."""
    notices: tuple[str, ...]
    """What the engine had to say, such as that its tables do not reach the position."""


@dataclass(frozen=True)
class Analysis:
    """The engine's view of one position, and of the move that was played there."""

    fen: str
    ply: int
    """The place in the game of the move to be made, from 1."""
    move_number: int
    turn: Color
    outcome: Outcome | None
    """Set if the game is over, in which case there is no move and no score."""
    move: Move | None
    """The best move."""
    score: Score | None
    depth: int
    nodes: int
    pv: tuple[Move, ...]
    lines: tuple[Line, ...]
    value: Wdl | None
    """What the engine's tables prove."""
    spoiled: Wdl | None
    """If `value` is a draw by the draw rules alone: what it would be without them."""
    played: Move | None
    played_score: Score | None
    played_value: Wdl | None
    played_spoiled: Wdl | None
    judgement: Judgement | None
    """How bad the move played was, if it was bad."""
    remark: str | None
    """A sentence or two on such a move."""
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Value:
    """What a position or a move is worth under perfect play."""

    wdl: Wdl
    plies: int | None
    """The length of a win or a loss, where the tables hold it."""
    until: Literal["end", "progress"] | None
    """What `plies` count to: the end of the game, or the next placement or capture."""
    spoiled: Wdl | None
    """For a draw by the draw rules alone: what it would be without them."""


@dataclass(frozen=True)
class Probe:
    """The values of a position and of its moves. None is unknown."""

    value: Value | None
    moves: dict[Move, Value | None]
    """Every legal move, best first. Its `plies` include the move itself."""
