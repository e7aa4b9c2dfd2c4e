"""Checks the chances of `UCI_ShowWDL` against exact values, and fits the numbers of src/engine/chances.rs.

    python chances.py tables nine [--option Evaluation=handwritten]

The positions come from games between random skill levels. Each gets a search of a random length,
without the book.
"""

import argparse
import random
import re
import subprocess

import numpy as np
from numpy.typing import NDArray

import merels

REPORT = re.compile(r"depth (\d+) .*score (cp|mate) (-?\d+)(?: wdl (\d+) (\d+) (\d+))?.*\nbestmove")
PROVEN = 10_000
DEEPEST = 20
# Without these, a small sample with no error in it would steepen the curves for ever.
BOUNDS = [-600, -600, 0, -100], [600, 600, 2000, 100]


def sample(variant: str, count: int, rng: random.Random) -> list[merels.Board]:
    """One in three of the positions of some games, without their past."""
    boards: list[merels.Board] = []
    players = [merels.Engine(), merels.Engine()]
    while len(boards) < count:
        for player in players:
            player.configure(Skill=rng.randrange(1, 21), Seed=rng.randrange(1, 1 << 30))
        board = merels.Board(variant)
        for ply in range(60):
            if (move := players[ply % 2].play(board, nodes=1000).move) is None:
                break
            if rng.randrange(3) == 0:
                boards.append(merels.Board(variant, fen=board.fen()))
            board.push(move)
    return boards[:count]


def search(args: argparse.Namespace, boards: list[merels.Board], rng: random.Random) -> NDArray[np.int_]:
    """For each position: the depth, the score, and the chances of a win, a draw and a loss."""
    options = [f"Variant={args.variant}", "UCI_ShowWDL=true", "OwnBook=false", *args.option]
    commands = [f"setoption {option.replace('=', ' ')}" for option in options]
    for board in boards:
        commands += [
            "ucinewgame",
            f"position fen {board.fen()}",
            f"go nodes {int(1000 * 100 ** rng.random())}",
        ]
    answers = subprocess.run(
        [args.merels], input="\n".join([*commands, ""]), text=True, capture_output=True
    ).stdout
    reports = REPORT.findall(answers)
    assert len(reports) == len(boards), answers[:1000]
    scale = {"cp": 1, "mate": PROVEN}
    return np.array(
        [[int(d), int(s) * scale[unit], *(int(c or 0) for c in wdl)] for d, unit, s, *wdl in reports]
    )


def fit(depths: NDArray[np.int_], scores: NDArray[np.int_], values: NDArray[np.float32]) -> list[int]:
    """The scores at which a win and a loss are as likely as not, the slope, and its gain a ply."""
    scores, depths = np.clip(scores, -600, 600), np.minimum(depths, DEEPEST)

    def error(win: int, loss: int, slope: int, gain: int) -> float:
        slopes = (slope + gain * depths) / 10_000
        odds = [(slopes * (scores - win), values == 1), (slopes * (loss - scores), values == -1)]
        return float(sum(np.logaddexp(0, np.where(truth, -logit, logit)).sum() for logit, truth in odds))

    best = np.array([75, -75, 300, 10])
    for step in (32, 16, 8, 4, 2, 1):
        steps = step * np.array(np.meshgrid(*[[0, -1, 1]] * 4)).reshape(4, -1).T
        while (
            nearby := min(np.clip(best + steps, *BOUNDS), key=lambda numbers: error(*numbers))
        ).tolist() != best.tolist():
            best = nearby
    return [int(number) for number in best]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables")
    parser.add_argument("variant")
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("--merels", default="merels")
    parser.add_argument("--positions", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    boards = sample(args.variant, args.positions, rng)
    values, reports = merels.Tables(args.tables).wdl(boards), search(args, boards, rng)
    is_placing = np.array([sum(map(int, board.fen().split()[2:4])) > 0 for board in boards])
    is_known = ~np.isnan(values)
    for phase, in_phase in (("placing", is_placing), ("moving", ~is_placing)):
        rows = in_phase & is_known & (abs(reports[:, 1]) < PROVEN)
        print(phase, fit(reports[rows, 0], reports[rows, 1], values[rows]))
    stated = reports[is_known, 2:].ravel() / 10
    true = 100 * (values[is_known, None] == [1, 0, -1]).ravel()
    print("tenth  chances  stated   true")
    for tenth in range(10):
        if (rows := np.minimum(stated // 10, 9) == tenth).any():
            print(f"{tenth:5}  {rows.sum():7}  {stated[rows].mean():5.1f}%  {true[rows].mean():4.1f}%")


if __name__ == "__main__":
    main()
