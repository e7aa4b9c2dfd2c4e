import json
import shutil

import numpy as np
import pytest
from conftest import program, random_game

import merels
from merels import Batch, Board, Tables, solve

SIGNS = {"win": 1, "draw": 0, "loss": -1}


def test_probes_are_the_programs(six):
    boards = [Board("six", board.fen()) for board in random_game(8, variant="six")]
    fens = "\n".join(board.fen() for board in boards)
    rows = program("tables", "probe", "-", "--variant=six", "--format=json", "--dir", six.dir, stdin=fens)
    for board, row in zip(boards, map(json.loads, rows.splitlines()), strict=True):
        probe = six.probe(board)
        assert (probe.value.wdl, probe.value.plies) == (row["value"], row["plies"])
        moves = [(move, value.wdl, value.plies) for move, value in probe.moves.items()]
        assert moves == [(each["move"], each["value"], each["plies"]) for each in row["moves"]]


def test_a_pack_serves_as_its_folder_does(tmp_path):
    tables, pack = solve(tmp_path, "six", flying=True), tmp_path / "six.pack"
    boards = [Board("six", board.fen(), flying=True) for board in random_game(8, variant="six")]
    expected = [value.wdl for value in tables.values(boards)]
    program("tables", "pack", "--dir", tmp_path, "--flying=on", "--out", pack)
    assert [value.wdl for value in Tables(pack).values(boards)] == expected
    assert merels.Engine(tables_path=pack).analyse(boards[0], depth=1).score.cp == 0


def test_bulk_probes_are_the_single_ones(six):
    boards = [board for seed in range(5) for board in random_game(seed, variant="six")]
    values = [six.value(board) for board in boards]
    assert six.values(iter(boards)) == six.values(Batch(boards)) == values
    assert (
        six.wdl(boards).tolist() == six.wdl(Batch(boards)).tolist() == [SIGNS[value.wdl] for value in values]
    )
    assert ({value.wdl for value in values}, six.wdl([]).shape) == (set(SIGNS), (0,))


def test_a_folder_serves_several_variants_as_far_as_it_reaches(tmp_path):
    solve(tmp_path, "three")
    tables = solve(tmp_path, "nine", max_men=6, threads=1)
    boards = [Board("three"), Board(), Board(fen="WW./..W/.../....../.../B../B.B w 0 0")]
    with pytest.warns(merels.MerelsWarning, match="merels solve --variant nine"):
        assert np.isnan(tables.wdl(boards)).tolist() == [False, True, False]
    assert tables.value(boards[1]) is None
    with pytest.raises(merels.TableError, match="no tables for twelve"):
        tables.value(Board("twelve"))


def test_a_plain_solve_heeds_the_draw_rules_and_a_second_set_tells_what_they_spoil(tmp_path):
    fens = [board.fen().rsplit(" ", 2)[0] for board in random_game(1, variant="three")]
    boards = [Board("three", fen, no_progress_plies=1) for fen in fens]
    plain = solve(tmp_path, "three", no_progress_plies=1).values(boards)
    both = solve(tmp_path, "three", draw_rules=True, no_progress_plies=1)
    unlimited = both.values(Board("three", fen, no_progress_plies=0) for fen in fens)
    values = both.values(boards)
    assert [value.wdl for value in values] == [value.wdl for value in plain]
    assert [value.spoiled or value.wdl for value in values] == [value.wdl for value in unlimited]
    assert any(value.spoiled for value in values)


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_stopped_solve_goes_on(tmp_path, six):
    def stop_halfway(done, total):
        if done > total / 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        solve(tmp_path, "six", on_progress=stop_halfway)
    progress = []
    solve(tmp_path, "six", on_progress=lambda *news: progress.append(news))
    assert progress == sorted(progress)
    assert all(done == total for done, total in progress[-1:])
    assert files_in(tmp_path) == files_in(six.dir)


def test_a_damaged_table_is_an_error_every_time(tmp_path, six):
    shutil.copytree(six.dir, tmp_path, dirs_exist_ok=True)
    (tmp_path / "six-4-4.table").write_bytes(b"junk")
    tables, board = Tables(tmp_path), Board("six", "WW./W.W/..../B.B/B.B w 0 0")
    for look_up in tables.value, tables.probe, lambda board: tables.wdl([board]):
        with pytest.raises(merels.TableError, match=r"six-4-4\.table: damaged"):
            look_up(board)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rule_set": "gar", "take_from_mills": "never"}, merels.SolveError, "MillReturn"),
        ({"max_men": 5}, merels.SolveError, "6 men"),
        ({"max_men": 9, "memory": 1}, merels.SolveError, "MB of memory"),
        ({"max_men": 6, "hands": True}, merels.SolveError, "lasker"),
        ({"variant": "lasker", "hands": True}, merels.SolveError, "limit on the men"),
        ({"draw_rules": True, "no_progress_plies": 0}, merels.SolveError, "no second set"),
        ({"threads": 0}, merels.OptionError, "threads"),
        ({"maxmen": 6}, merels.RuleError, "maxmen"),
    ],
)
def test_what_cannot_be_solved_is_refused(tmp_path, arguments, error, message):
    with pytest.raises(error, match=message):
        solve(tmp_path, **arguments)
    assert not list(tmp_path.iterdir())


def test_bad_folders_and_boards(tmp_path, six):
    with pytest.raises(merels.TableError, match="missing"):
        Tables(tmp_path / "missing")
    with pytest.raises(merels.SolveError, match="cannot make the folder"):
        solve(__file__, "three")
    with pytest.raises(TypeError, match="a Board, not str"):
        six.wdl([Board("six").fen()])
