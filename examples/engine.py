#!/usr/bin/env python3
"""A small UCI engine for nine men's morris, to start from. Try it: merels check python3 engine.py"""

import math
import sys
import threading
import time
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

ROWS = ["a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4", "e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1"]
COLUMNS = ["a7 a4 a1", "b6 b4 b2", "c5 c4 c3", "d7 d6 d5", "d3 d2 d1", "e5 e4 e3", "f6 f4 f2", "g7 g4 g1"]
POINTS = " ".join(ROWS).split()  # in the order of a FEN
LINES = [line.split() for line in ROWS + COLUMNS]
MILLS = {point: [set(line) for line in LINES if point in line] for point in POINTS}
STEPS = {step for line in LINES for a, b in pairwise(line) for step in [(a, b), (b, a)]}
WIN = 9000


class Position(NamedTuple):
    """Seen from the side to move."""

    white_to_move: bool = True
    ours: frozenset[str] = frozenset()
    theirs: frozenset[str] = frozenset()
    our_hand: int = 9
    their_hand: int = 9

    def moves(self) -> Iterator[str]:
        """Whole turns, such as d6, a1-a4 and a1-a4xb4."""
        if len(self.ours) + self.our_hand < 3:
            return
        flies = len(self.ours) == 3
        for to in (point for point in POINTS if point not in self.ours and point not in self.theirs):
            for start in (
                [""] if self.our_hand else [p for p in sorted(self.ours) if flies or (p, to) in STEPS]
            ):
                move = f"{start}-{to}" if start else to
                if in_mill(to, self.ours - {start} | {to}):
                    loose = [point for point in self.theirs if not in_mill(point, self.theirs)]
                    yield from (f"{move}x{victim}" for victim in sorted(loose or self.theirs))
                else:
                    yield move

    def play(self, move: str) -> "Position":
        step, _, victim = move.partition("x")
        start, _, to = step.rpartition("-")
        ours, hand = self.ours - {start} | {to}, self.our_hand - (not start)
        return Position(not self.white_to_move, self.theirs - {victim}, ours, self.their_hand, hand)

    def evaluate(self) -> int:
        """A man is 100. This is the first thing to improve."""
        return 100 * (len(self.ours) + self.our_hand - len(self.theirs) - self.their_hand)


def in_mill(point: str, men: frozenset[str]) -> bool:
    return any(mill <= men for mill in MILLS[point])


def read_position(words: list[str]) -> Position:
    """From: position (startpos | fen BOARD SIDE WHITE_HAND BLACK_HAND ...) [moves MOVE ...]"""
    position = Position()
    if words[1] == "fen":
        board = dict(zip(POINTS, words[2].replace("/", ""), strict=True))
        white, black = (frozenset(point for point in POINTS if board[point] == man) for man in "WB")
        position = Position(True, white, black, int(words[4]), int(words[5]))
        if words[3] == "b":
            position = Position(False, black, white, position.their_hand, position.our_hand)
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        position = position.play(move)
    return position


class Search(threading.Thread):
    """Deepens until a limit of `go` is reached. It has a thread, so that `stop` is heard."""

    def __init__(self, position: Position, words: list[str]) -> None:
        super().__init__()
        self.position, self.nodes, self.stopped = position, 0, threading.Event()
        self.limits = {name: int(value) for name, value in pairwise(words) if value.isdigit()}
        clock = self.limits.get("wtime" if position.white_to_move else "btime", math.inf)
        self.deadline = time.monotonic() + min(clock / 30, self.limits.get("movetime", math.inf)) / 1000

    def run(self) -> None:
        best = next(self.position.moves(), "none")
        try:
            for depth in range(1, self.limits.get("depth", 99) + 1):
                score, best = self.negamax(self.position, depth, -2 * WIN, 2 * WIN)
                say(f"info depth {depth} score cp {score} nodes {self.nodes}")
        except TimeoutError:
            pass
        if not self.limits:
            self.stopped.wait()
        say(f"bestmove {best}")

    def negamax(self, position: Position, depth: int, alpha: int, beta: int) -> tuple[int, str]:
        self.nodes += 1
        is_spent = time.monotonic() > self.deadline or self.nodes > self.limits.get("nodes", math.inf)
        if is_spent or self.stopped.is_set():
            raise TimeoutError
        if depth == 0:
            return position.evaluate(), "none"
        best = -WIN - depth, "none"  # no move is a loss, and the sooner the worse
        for move in position.moves():
            score = -self.negamax(position.play(move), depth - 1, -beta, -max(alpha, best[0]))[0]
            if score > best[0]:
                best = score, move
            if score >= beta:
                break
        return best


def say(line: str) -> None:
    print(line + "\n", end="", flush=True)  # without the flush, the referee never sees it


def main() -> None:
    position = Position()
    search = Search(position, [])
    for line in sys.stdin:
        match words := line.split():
            case ["uci"]:
                say("id name Sample\nuciok")
            case ["isready"]:
                say("readyok")
            case ["position", *_]:
                position = read_position(words)
            case ["go", *_]:
                search = Search(position, words)
                search.start()
            case ["stop"]:
                search.stopped.set()
            case ["quit"]:
                break
    search.stopped.set()


if __name__ == "__main__":
    main()
