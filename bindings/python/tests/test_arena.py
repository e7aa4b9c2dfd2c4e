"""Players that are functions, beside the program's own exams and matches."""

import json

import pytest
from conftest import ROOT, program

import merels


def first(board):
    return board.legal_moves[0]


def searcher(depth):
    return lambda board: merels.Engine(hash=1).play(board, depth=depth).move


def test_an_exam_is_marked_as_the_program_marks_it():
    result = merels.exam(searcher(1), "twelve")
    marks = json.loads(program("exam", "--variant=twelve", "--depth=1", "--option=Hash=1", "--format=json"))
    assert [vars(error) for error in result.errors] == marks["errors"]
    assert result.placing.interval == tuple(marks["placing"]["interval"])
    assert (result.all.positions, result.all.errors) == (1000, len(marks["errors"]))
    assert str(result).splitlines()[-1].split()[:2] == ["all", "1000"]


def test_a_file_brings_its_rules_and_a_forfeit_is_an_error():
    seen = set()
    result = merels.exam(lambda board: seen.add(board.variant), file=ROOT / "exams/lasker.txt")
    assert (seen, result.all.errors) == ({"lasker"}, 1000)
    assert "no move" in result.errors[0].failure


def test_a_match_has_the_programs_openings(tmp_path):
    file = tmp_path / "match.toml"
    file.write_text(
        "games = 6\nseed = 7\nlimit = 'depth 1'\n[[engine]]\nname = 'a'\n[[engine]]\nname = 'b'\n"
    )
    program("match", file, "--out", tmp_path / "out")
    openings = (tmp_path / "out/generated-openings.txt").read_text().splitlines()[:3]

    result = merels.match(searcher(4), first, games=6, seed=7)
    played = [" ".join(map(str, game.board.move_stack)) for game in result.games]
    assert all(game.startswith(openings[index // 2]) for index, game in enumerate(played))
    assert [game.tags["White"] for game in result.games] == ["player", "first"] * 3
    assert [game.result for game in result.games] == ["1-0", "0-1"] * 3
    assert (result.wins, result.draws, result.losses, result.pairs) == (6, 0, 0, [0, 0, 0, 0, 3])
    assert result.too_few_games


def test_an_illegal_move_forfeits_and_a_player_may_spoil_its_board():
    def careless(board):
        move = first(board)
        board.push(move)
        return move

    result = merels.match(lambda board: board.peek(), careless, games=2, book=ROOT / "books/nine.txt")
    assert result.losses == 2
    assert {game.tags["Termination"] for game in result.games} == {"illegal move"}


@pytest.mark.parametrize("sit", [merels.exam, lambda player: merels.match(first, player)])
def test_a_players_exception_comes_through(sit):
    with pytest.raises(ZeroDivisionError):
        sit(lambda _: 1 / 0)
    with pytest.raises(TypeError, match="a move must be a Move or a str, not int"):
        sit(lambda _: 5)
    with pytest.raises(TypeError, match="must be a function, not Engine"):
        sit(merels.Engine())


def test_bad_arguments_are_refused(tmp_path):
    (tmp_path / "bad.txt").write_text("d6 d6\n")
    for error, words, call in [
        (merels.OptionError, "even", lambda: merels.match(first, first, games=3)),
        (merels.OptionError, "beside a book", lambda: merels.match(first, first, seed=1, book="x")),
        (
            merels.RecordError,
            "bad.txt: line 1",
            lambda: merels.match(first, first, book=tmp_path / "bad.txt"),
        ),
        (merels.RuleError, "no exam ships", lambda: merels.exam(first, "six")),
        (FileNotFoundError, "nowhere", lambda: merels.exam(first, file=tmp_path / "nowhere")),
    ]:
        with pytest.raises(error, match=words):
            call()
