import copy
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import ROOT, board_after, program, random_game

import merels
from merels import Board, Move

PERFT = [
    line for line in (ROOT / "tests/data/perft.txt").read_text().splitlines() if not line.startswith("#")
]


@pytest.mark.parametrize("row", PERFT)
def test_every_quick_perft_count(row):
    variant, options, fen, counts, _ = (field.strip() for field in row.split(";"))
    board = Board(variant, fen, **dict(option.split("=") for option in options.split()))
    quick = [count for count in map(int, counts.split()) if count < 10_000_000]
    assert [board.perft(depth) for depth in range(len(quick) + 1)] == [1, *quick]
    assert (board.fen(), len(board.legal_moves)) == (fen, quick[0])


def test_moves_and_text_are_the_programs():
    for board in random_game(1)[::9]:
        position = f"position startpos moves {' '.join(map(str, board.move_stack))}"
        moves, drawing = program(stdin=f"{position}\nmoves\nd\n").split("\n", 1)
        assert (sorted(moves.split()[1:]), drawing) == (sorted(map(str, board.legal_moves)), f"{board}\n")


def test_a_game_pops_back_and_reads_back(rules):
    boards = random_game(2, **rules)
    board = boards[-1].copy()
    assert board.result() == board.outcome().result != "*"
    for earlier, later in zip(boards[-2::-1], boards[:0:-1], strict=True):
        assert board.pop() == later.peek()
        assert board == earlier == Board(fen=board.fen(), **board.rules) != later
        assert (board.outcome(), board.result()) == (None, "*")
    with pytest.raises(IndexError, match="no move"):
        board.pop()


def test_repr_makes_an_equal_board(rules):
    for board in random_game(3, **rules)[7], Board("six", rule_set="gar", endgame_plies=0):
        assert eval(repr(board)) == board
    assert repr(Board("three")) == "Board('three', '.../.../... w 3 3 0 1')"


def test_the_position():
    board = board_after("a7 b6 d7 d6 G7xB6")
    assert (board.turn, board.move_number, board.idle_plies, board.variant) == ("black", 3, 0, "nine")
    assert (board.men("white"), board.men("black"), board.hand("black")) == (["a7", "d7", "g7"], ["d6"], 7)
    assert [board.owner(point) for point in ("A7", "d6", "b6")] == ["white", "black", None]
    assert board.root() == Board()


def test_a_rule_set_chooses_the_variant_unless_one_is_given():
    assert (Board(rule_set="gar").variant, Board("nine", rule_set="gar").variant) == ("twelve", "nine")
    rules = Board("six", flying=np.True_, repetitions=np.int64(2), capture_per_mill=True).rules
    assert (rules["flying"], rules["repetitions"], rules["capture_per_mill"]) == ("on", 2, True)


def test_play_may_go_on_past_a_repetition():
    board = board_after("a7-d7 d2-b2 d7-a7 b2-d2 " * 2, fen="W.W/.W./.../W....B/.../.B./B.B w 0 0")
    assert (board.outcome().winner, board.outcome().ending, board.result()) == (None, "repetition", "1/2-1/2")
    assert "has repeated" in board.svg()
    board.push("d6-b6")
    assert not board.is_game_over()


def test_a_move_is_its_text():
    move = Move("A1A4xb4")
    assert (move.from_point, move.to_point, move.captures, f"{move}") == ("a1", "a4", ("b4",), "a1-a4xb4")
    assert move == "a1-a4xb4" == eval(repr(move)) == Move("a1-a4xb4", "twelve")
    assert move not in (Move("a1-a4"), "a1-a4", None, 7)
    assert ({move: 1}["a1-a4xb4"], f"{move:>9}", str(move)) == (1, " a1-a4xb4", "a1-a4xb4")


def test_a_move_of_another_board_goes_by_its_name():
    board = Board()
    board.push(Move("b2", "three"))
    assert board.men("white") == ["b2"]
    with pytest.raises(merels.InvalidMoveError, match="no point a7"):
        Board("six").push(Move("a7"))


def test_copies_are_independent():
    board = board_after("d6")
    for other in board.copy(), copy.copy(board), copy.deepcopy(board):
        other.push("f4")
        assert (board.move_stack, other.move_stack) == (["d6"], ["d6", "f4"])


def test_the_picture_is_the_programs_and_keeps_text_as_text():
    board = board_after("d6")
    assert board._repr_svg_() == program("diagram", board.fen())
    svg = ElementTree.fromstring(board.svg(arrows=["f4"], caption="<b> & co", width=300))
    assert svg.get("width") == "300"
    assert "<b> & co" in svg.itertext()
    assert [element.get("class") for element in svg].count("arrow") == 1


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ("", merels.InvalidMoveError, "not a move"),
        ("é" * 10_000, merels.InvalidMoveError, r"move 'é{48}\.\.\.': not a move"),
        ("d4", merels.InvalidMoveError, "no point d4"),
        ("a7", merels.IllegalMoveError, "a7 is occupied"),
        ("g7", merels.IllegalMoveError, "capture is missing"),
        ("g7xa7", merels.IllegalMoveError, "Black has no man on a7"),
        ("g7xb6xb6", merels.IllegalMoveError, "twice"),
        ("g7xb6xd6xa1xa4", merels.IllegalMoveError, "so many men"),
        (Move("a7-a4"), merels.IllegalMoveError, "must place"),
        (7, TypeError, "a Move or a str, not int"),
        (None, TypeError, "not NoneType"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_move_changes_nothing(move, error, message):
    board = board_after("a7 b6 d7 d6")
    with pytest.raises(error, match=message):
        board.push(move)
    assert len(board.move_stack) == 4
    if error is merels.IllegalMoveError:
        assert not board.is_legal(move)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Board("ten"), merels.RuleError, "unknown variant 'ten'"),
        (lambda: Board(fliing=True), merels.RuleError, "no rule option 'fliing'; there are .*flying"),
        (lambda: Board(repetitions=-1), merels.RuleError, "Repetitions takes"),
        (lambda: Board(repetitions=2.5), TypeError, "repetitions must be .* not float"),
        (lambda: Board(fen=""), merels.PositionError, "give the rows"),
        (lambda: Board("six", Board().fen()), merels.PositionError, "wrong board"),
        (lambda: Board().perft(-1), merels.OptionError, "from 0 to 64, not -1"),
        (lambda: Board().perft(10**30), merels.OptionError, "from 0 to 64"),
        (lambda: Board("three").transform(8), merels.OptionError, "from 0 to 7"),
        (lambda: Board().men("red"), ValueError, "white or black"),
        (lambda: Board().owner("d4"), ValueError, "no point 'd4'"),
        (lambda: Board().is_legal("resign"), merels.InvalidMoveError, "not a move"),
        (lambda: Board().svg(arrows=["a1-a4"]), merels.IllegalMoveError, "a1-a4"),
        (lambda: Board().svg(arrows="d6"), TypeError, "a list"),
        (lambda: Board().svg(width=0), merels.OptionError, "width"),
        (lambda: hash(Board()), TypeError, "unhashable"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_board_tells_what_local_rules_remember():
    marked = board_after("a7 b6 d7 d6 g7xb6", "Cham Gonu", mills_count_once=True)
    assert (marked.marks(), marked.spent("white"), marked.spent("black")) == (["b6"], ["a7", "d7", "g7"], [])
    counted = board_after("a1 xa1", "elfilja", "WWW/BB./.../W....B/.W./B.B/... b 0 1")
    assert [counted.removals_owed(color) for color in ("white", "black")] == [1, 1]
    (only,), removal = counted.legal_moves, counted.peek()
    assert (only, only.to_point, removal.to_point, removal.captures) == ("pass", None, None, ("a1",))


def test_a_key_is_that_of_all_images_and_of_no_other_position(rules):
    symmetries = range(merels.Encoding(**rules).symmetry_count)
    for board in random_game(3, **rules):
        assert {board.transform(symmetry).key() for symmetry in symmetries} == {board.key()}
        children = {}
        for move in board.legal_moves:
            board.push(move)
            children.setdefault(board.key(), []).append(board.copy())
            board.pop()
        for one, *twins in children.values():
            images = {one.transform(symmetry).fen() for symmetry in symmetries}
            assert all(twin.fen() in images for twin in twins)
