"""Finds the blunders in a folder of games.

python blunders.py FOLDER [--depth N] [--tables DIR]

It reads each .pgn and .txt file in the folder and below it. A record that cannot be read is named on
standard error, the others are still reviewed, and the exit status is 1.
"""

import argparse
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import merels

SUFFIXES = {".pgn", ".txt"}


def blunders(engine: merels.Engine, record: merels.Record, depth: int) -> Iterator[str]:
    for analysis in engine.review(record, depth=depth):
        if analysis.judgement == "blunder":
            side = analysis.turn.title()
            player = record.tags.get(side, "?")
            number = f"{analysis.move_number}{'.' if analysis.turn == 'white' else '...'}"
            yield f"{side if player == '?' else player}: {number} {analysis.played}?? {analysis.remark}"


def main() -> int:
    parser = argparse.ArgumentParser(description="Finds the blunders in a folder of games.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--depth", type=int, default=10, help="the plies to search [default: 10]")
    parser.add_argument("--variant", help="the variant of games whose tags name none [default: nine]")
    parser.add_argument("--tables", type=Path, help="a folder of tables, which prove the blunders")
    args = parser.parse_args()

    files = sorted(
        path for path in args.folder.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file()
    )
    if not files:
        parser.error(f"{args.folder} is no folder with .pgn or .txt files")

    errors: list[Exception] = []

    def report(error: Exception) -> None:
        errors.append(error)
        print(f"error: {error}", file=sys.stderr)

    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    engine = merels.Engine(tables_path=args.tables)
    games = found = 0
    for path in files:
        try:
            for record in merels.read_records(path, args.variant, on_error=report):
                games += 1
                for blunder in blunders(engine, record, args.depth):
                    found += 1
                    print(f"{path}:{record.line}: {blunder}", flush=True)
        except OSError as error:
            report(error)
    print(f"games: {games}, blunders: {found}")
    return 1 if errors else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except merels.MerelsError as error:
        sys.exit(f"error: {error}")
