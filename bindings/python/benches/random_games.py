"""Random games of nine men's morris from Python, beside OpenSpiel's, on one thread.

pip install open_spiel && python benches/random_games.py

Every move is chosen in Python. A turn includes its capture, which in OpenSpiel is an action of its own.
The runners take turns, and the median of the rounds counts. The exit status is 1 if a target is missed.
"""

import argparse
import itertools
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyspiel

import merels

BATCH = 1024
OPEN_SPIEL = pyspiel.load_game("nine_mens_morris")


def open_spiel_by_choice(rng: random.Random) -> Any:
    state, choose = OPEN_SPIEL.new_initial_state(), rng.choice
    while not state.is_terminal():
        state.apply_action(choose(state.legal_actions()))
    return state


def merels_by_choice(rng: random.Random) -> merels.Board:
    board, choose = merels.Board(), rng.choice
    while not board.is_game_over():
        board.push(choose(board.legal_moves))
    return board


# `random.choice` is written in Python, and is a large part of a turn. These two do without it.
def open_spiel_by_index(rng: random.Random) -> Any:
    state, fraction = OPEN_SPIEL.new_initial_state(), rng.random
    while not state.is_terminal():
        actions = state.legal_actions()
        state.apply_action(actions[int(fraction() * len(actions))])
    return state


def merels_by_index(rng: random.Random) -> merels.Board:
    board, fraction = merels.Board(), rng.random
    while not board.is_game_over():
        moves = board.legal_moves
        board.push(moves[int(fraction() * len(moves))])
    return board


def count_turns(game: Any) -> int:
    if isinstance(game, merels.Board):
        return len(game.move_stack)
    return len(list(itertools.groupby(action.player for action in game.full_history())))


def move_by_move(play: Callable[[random.Random], object], seconds: float, seed: int) -> float:
    rng, turns, elapsed = random.Random(seed), 0, 0.0
    while elapsed < seconds:
        started = time.perf_counter()
        game = play(rng)
        elapsed += time.perf_counter() - started
        turns += count_turns(game)
    return turns / elapsed


def in_batches(observe: Callable[[merels.Batch], object], seconds: float, seed: int) -> float:
    batch, rng, rows = merels.Batch([merels.Board()] * BATCH), np.random.default_rng(seed), np.arange(BATCH)
    turns, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        observe(batch)
        moves, counts = batch.legal_moves()
        batch.push(moves[rows, (rng.random(BATCH) * counts).astype(np.intp)])
        batch.reset(batch.is_game_over())
        turns += BATCH
    return turns / elapsed


class Runner(NamedTuple):
    run: Callable[[float, int], float]
    """Plays for so many seconds from a seed, and gives the turns a second."""
    peer: str
    target: float | None = None
    """The least ratio to the peer."""


BY_CHOICE, BY_INDEX = "OpenSpiel, random.choice", "OpenSpiel, random index"
RUNNERS = {
    BY_CHOICE: Runner(partial(move_by_move, open_spiel_by_choice), BY_CHOICE),
    "Board, random.choice": Runner(partial(move_by_move, merels_by_choice), BY_CHOICE, 2),
    f"Batch of {BATCH}": Runner(partial(in_batches, len), BY_CHOICE, 10),
    "  with planes": Runner(partial(in_batches, merels.Batch.planes), BY_CHOICE),
    "  with masks": Runner(partial(in_batches, merels.Batch.masks), BY_CHOICE),
    BY_INDEX: Runner(partial(move_by_move, open_spiel_by_index), BY_INDEX),
    "Board, random index": Runner(partial(move_by_move, merels_by_index), BY_INDEX, 2),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Random games from Python, beside OpenSpiel's.")
    parser.add_argument("--seconds", type=float, default=0.4, help="of a runner in a round [default: 0.4]")
    parser.add_argument("--rounds", type=int, default=7, help="[default: 7]")
    args = parser.parse_args()

    rounds = [
        {name: runner.run(args.seconds, seed) for name, runner in RUNNERS.items()}
        for seed in range(args.rounds)
    ]
    missed = False
    print(f"{'':24} {'turns/s':>10} {'ratio':>6}  {'range':14} target")
    for name, (_, peer, target) in RUNNERS.items():
        speed = statistics.median(speeds[name] for speeds in rounds)
        ratios = [speeds[name] / speeds[peer] for speeds in rounds]
        ratio, spread = statistics.median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{name:24} {speed:10,.0f} {ratio:6.2f}  {spread:14} {target or ''}".rstrip())
        missed |= ratio < (target or 0)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
