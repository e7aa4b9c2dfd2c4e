import dataclasses
import json
import threading

import pytest
from conftest import board_after, program, random_game

import merels
from merels import Board, Engine, Score


def test_move_score_and_nodes_are_the_programs(rules):
    boards = random_game(4, **rules)
    for board in boards[0], boards[len(boards) // 3], boards[-2]:
        options = "".join(f"setoption {name} {value}\n" for name, value in board.rules.items())
        moves = " ".join(map(str, board.move_stack))
        *_, info, best = program(stdin=f"{options}position startpos moves {moves}\ngo depth 7\n").splitlines()
        for result in Engine().play(board, depth=7), Engine().analyse(board, depth=7):
            assert result.move == best.split()[1]
            assert f" score {result.score} " in info
            assert f" nodes {result.nodes} " in info
            assert info.split(" pv ")[1].split() == list(result.pv)


def test_a_review_and_its_notes_are_the_programs():
    text = '[White "Ada"]\n\n1. d2 d6 {solid} 2. f2 a7 3. g4 g1 4. b2xa7 *'
    [record] = merels.parse_records(text)
    rows = map(json.loads, program("analyse", "-", "--depth=5", "--format=json", stdin=text).splitlines())
    review = Engine().review(record, depth=5)
    assert len(review) == 7
    assert any(analysis.judgement for analysis in review)
    for ours, row in zip(review, rows, strict=False):
        assert (ours.ply, ours.fen, ours.move, ours.nodes) == (
            row["ply"],
            row["fen"],
            row["bestmove"],
            row["nodes"],
        )
        assert (ours.score, ours.played_score) == (Score(**row["score"]), Score(**row["played_score"]))
        assert (ours.played, ours.judgement, ours.remark) == (
            row["played"],
            row.get("judgement"),
            row.get("remark"),
        )
    annotated = Engine().annotate(record, depth=5, multipv=2)
    assert str(annotated) == program("analyse", "-", "--depth=5", "--multipv=2", "--format=pgn", stdin=text)
    assert "%eval" not in str(record)


def test_annotating_leaves_all_that_the_author_wrote():
    [record] = merels.parse_records("1. a1!! {mine [%eval 1.5]} ({or} 1. c3) b2", "three")
    annotated = Engine().annotate(record, depth=5)
    assert dataclasses.replace(annotated.notes[0], review=None) == record.notes[0]
    assert (annotated.notes[0].review.glyphs, record.notes[0].variations[0][0][1].intro) == ([2], "or")
    [read] = merels.parse_records(str(annotated))
    assert (read.notes, read.outlook) == (annotated.notes, annotated.outlook)
    assert Engine().annotate(annotated, depth=5) == annotated


def test_each_limit_is_honoured():
    engine, board = Engine(), Board()
    assert engine.play(board, depth=3).depth == 3
    assert engine.play(board, nodes=777, depth=50).nodes == 777
    assert engine.play(board, time=0.05).time >= 0.03
    assert engine.play(board).nodes == 500_000
    assert board == Board()


def test_lines_stream_and_multipv_lasts_one_search():
    engine, seen = Engine(), []
    result = engine.play(Board(), depth=3, multipv=2, root_moves=["a1", "d1", "d2"], on_line=seen.append)
    assert [(line.depth, line.rank) for line in seen] == [
        (depth, rank) for depth in (1, 2, 3) for rank in (1, 2)
    ]
    assert {line.pv[0] for line in seen} <= {"a1", "d1", "d2"}
    assert [line.pv for line in result.lines] == [line.pv for line in seen[-2:]]
    assert len(engine.analyse(Board(), depth=3).lines) == 1


def test_new_game_forgets():
    engine = Engine()
    first, second = (engine.play(Board(), depth=7).nodes for _ in range(2))
    engine.new_game()
    assert engine.play(Board(), depth=7).nodes == first != second


def test_options_take_effect():
    def moves(**options):
        return [Engine(**options).play(board, depth=4).move for board in random_game(5)[:12]]

    assert moves(skill=0, seed=1) == moves(skill=0, seed=1) != moves(skill=0, seed=2)
    assert Engine(threads=2, hash=1).play(Board(), depth=6).depth == 6


def test_a_finished_game_has_no_move():
    board = Board("three", "WWW/BB./... b 0 1")
    assert (Engine().play(board).move, Engine().play(board).pv) == (None, ())
    assert (Engine().analyse(board).outcome, Engine().review(board)) == (board.outcome(), [])


def test_other_threads_run_during_a_search_and_can_stop_it():
    engine, started, results = Engine(), threading.Event(), []
    search = threading.Thread(
        target=lambda: results.append(engine.play(Board(), time=600, on_line=lambda _: started.set())),
        daemon=True,
    )
    search.start()
    assert started.wait(60)
    with pytest.raises(merels.EngineBusyError):
        engine.play(Board())
    engine.stop()
    search.join(60)
    assert Board().is_legal(results[0].move)
    assert engine.play(Board(), depth=4).depth == 4


def test_an_exception_in_a_callback_ends_the_search():
    engine = Engine()
    with pytest.raises(ZeroDivisionError):
        engine.play(Board(), time=600, on_line=lambda _: 1 / 0)
    assert engine.play(Board(), depth=2).depth == 2


def test_tables_prove_values(six):
    engine = Engine(tables_path=six.dir)
    board = random_game(6, variant="six")[-1]
    review = engine.review(board, depth=2)
    assert [each.value for each in review] == [six.value(Board("six", each.fen)).wdl for each in review]
    with pytest.warns(merels.MerelsWarning, match="no tables for nine"):
        engine.play(Board(), depth=1)
    engine.configure(tables_path=None)
    assert engine.analyse(Board("lasker"), depth=1).value is None


def test_a_win_that_comes_too_late_is_a_draw(six):
    board = Board("six", "BBW/BW./WW.B/BW./..B b 0 0 13 13")
    assert six.value(board).wdl == "draw"
    for engine in Engine(), Engine(tables_path=six.dir):
        assert engine.analyse(board, depth=2).value == "draw"
        game = board_after("b6-d6", "six", "B.B/..W/WBW./WBB/BW. b 0 0 0 20")
        [analysis] = engine.review(game, depth=2)
        assert (analysis.value, analysis.played_value, analysis.judgement) == ("win", "draw", "mistake")


def test_scores_compare_and_negate():
    scores = [
        Score(mate=-1),
        Score(mate=-9),
        Score(cp=-50),
        Score(cp=0),
        Score(cp=20_000),
        Score(mate=9),
        Score(mate=1),
    ]
    assert sorted(scores[1::2] + scores[::2]) == scores
    assert [-score for score in scores] == sorted((-score for score in scores), reverse=True)
    with pytest.raises(ValueError, match="either"):
        Score()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"hsah": 1}, merels.OptionError, "unknown option 'hsah'"),
        ({"variant": "six"}, merels.OptionError, "of the board"),
        ({"skill": 21}, merels.OptionError, "from 0 to 20"),
        ({"hash": 1 << 20}, merels.OptionError, "cannot have a Hash"),
        ({"hash": 1.5}, TypeError, "hash must be"),
        ({"multipv": 2}, merels.OptionError, "each search"),
        ({"ponder": True}, merels.OptionError, "GUIs"),
        ({"tables_path": "missing"}, merels.OptionError, "missing"),
        ({"tables_path": 3}, TypeError, "a path"),
        ({"network_file": __file__}, merels.OptionError, "test_engine.py"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        Engine(**options)


@pytest.mark.parametrize(
    ("limits", "error", "message"),
    [
        ({"depth": 0}, merels.OptionError, "depth takes"),
        ({"depth": 2.0}, TypeError, "depth must be an int"),
        ({"nodes": -1}, merels.OptionError, "nodes takes"),
        ({"time": 0}, merels.OptionError, "time takes"),
        ({"time": float("nan")}, merels.OptionError, "time takes"),
        ({"time": float("inf")}, merels.OptionError, "time takes"),
        ({"multipv": 0}, merels.OptionError, "MultiPV takes"),
        ({"root_moves": []}, merels.OptionError, "empty"),
        ({"root_moves": ["d6"]}, merels.IllegalMoveError, "occupied"),
        ({"movetime": 1}, TypeError, "movetime"),
    ],
)
def test_bad_limits(limits, error, message):
    with pytest.raises(error, match=message):
        Engine().play(board_after("d6"), **limits)
