import os
import random
import subprocess
from pathlib import Path

import pytest

import merels

ROOT = Path(__file__).resolve().parents[3]

# Between them, every board and every option that bears on the moves.
RULES = [
    {},
    {"variant": "three"},
    {"variant": "six", "flying": True, "capture_per_mill": True},
    {"variant": "noflying", "take_from_mills": "never"},
    {"variant": "lasker", "mill_return": "forbidden", "capture_per_mill": True},
    {"variant": "twelve", "capture_per_mill": True, "full_board": "loss"},
    {"rule_set": "gar"},
    {"variant": "nineholes"},
    {"variant": "elfilja"},
    {"variant": "dasanqi"},
    {"variant": "shax", "board_shape": "six", "men": 8, "intervention": True, "mills_count_once": True},
]


@pytest.fixture(params=RULES, ids=lambda rules: "-".join(map(str, rules.values())) or "nine")
def rules(request):
    return request.param


@pytest.fixture(scope="session")
def six(tmp_path_factory):
    """The tables of six men's morris, which no test changes."""
    return merels.solve(tmp_path_factory.mktemp("six"), "six")


def program(*args, stdin=""):
    """What the native program prints."""
    path = os.environ.get("MERELS", ROOT / "target/debug/merels")
    run = subprocess.run(
        [path, *map(str, args)], input=stdin, capture_output=True, encoding="utf-8", check=True
    )
    return run.stdout


def random_game(seed, **rules):
    """A copy of the board after each move of a game, and before the first. It likes to take many men."""
    board, rng = merels.Board(**rules), random.Random(seed)
    boards = [board.copy()]
    while not board.is_game_over():
        moves = board.legal_moves
        board.push(rng.choice([move for move in moves if len(move.captures) > 1] or moves))
        boards.append(board.copy())
    return boards


def board_after(moves, *args, **rules):
    board = merels.Board(*args, **rules)
    for move in moves.split():
        board.push(move)
    return board
