import numpy as np
import pytest
from conftest import board_after, random_game

import merels
from merels import Batch, Board, Encoding

BANNED = board_after("d7-d6xa1 g1-d1", fen="WWW/W.W/.../B....B/BB./.../B.B w 0 0", rule_set="gar")


def test_masks_and_lists_are_the_legal_moves(rules):
    boards, encoding = random_game(9, **rules), Encoding(**rules)
    batch = Batch(boards)
    masks, (moves, counts) = batch.masks(), batch.legal_moves()
    assert masks.shape == (len(boards), encoding.move_count)
    for board, mask, row, count in zip(boards, masks, moves, counts, strict=True):
        legal = [] if board.is_game_over() else list(board.legal_moves)
        assert [board.parse_move(encoding.move(number)) for number in row[:count]] == legal
        assert np.flatnonzero(mask).tolist() == sorted(map(encoding.number, legal))
        assert (row[count:] == -1).all()


def test_a_batch_plays_as_its_boards_do(rules):
    boards, encoding, rng = [Board(**rules) for _ in range(12)], Encoding(**rules), np.random.default_rng(1)
    batch = Batch(boards)
    while not batch.is_game_over().all():
        moves, counts = batch.legal_moves()
        chosen = moves[np.arange(len(batch)), rng.integers(counts.clip(min=1))]
        batch.push(chosen)
        for board, number in zip(boards, chosen, strict=True):
            if number >= 0:
                board.push(encoding.move(number))
        assert batch.is_game_over().tolist() == [board.is_game_over() for board in boards]
    signs = {"white": 1, "black": -1, None: 0}
    assert (list(batch), batch[-1].move_stack) == (boards, boards[-1].move_stack)
    assert batch.winners().tolist() == [signs[board.outcome().winner] for board in boards]
    assert batch.turns().tolist() == [signs[board.turn] for board in boards]


def test_the_numbers_are_fixed():
    encoding = Encoding()
    assert (
        " ".join(encoding.points) == "c5 d5 e5 e4 e3 d3 c3 c4 b6 d6 f6 f4 f2 d2 b2 b4 a7 d7 g7 g4 g1 d1 a1 a4"
    )
    assert [encoding.number(move) for move in ("c5", "d6xa1", "a1-a4", "a1-a4xb2")] == [
        14424,
        14647,
        13799,
        13789,
    ]
    assert np.unravel_index(13789, (25, 24, 25)) == tuple(map(encoding.points.index, ["a1", "a4", "b2"]))
    images = encoding.transform_moves(encoding.number("a7-d7"), [1, 2, 4, 5, 8])
    assert list(map(encoding.move, images)) == ["g7-g4", "g1-d1", "a7-a4", "a1-d1", "c5-d5"]
    several = Encoding("twelve", capture_per_mill=True)
    assert (several.move_count, several.move(15000), several.number("c5xe5xd5")) == (51564, "c5xd5xe5", 15000)


def test_the_planes_are_fixed():
    encoding = Encoding(rule_set="gar")

    def planes(board):
        return dict(zip(encoding.planes, Batch([board]).planes()[0], strict=True))

    def marked(plane):
        return [encoding.points[index] for index in np.flatnonzero(plane)]

    assert (
        " ".join(encoding.planes)
        == "mover_men opponent_men mover_hand opponent_hand mover_ban opponent_ban idle_plies"
    )
    placing, banned = planes(board_after("d6 f4 a1", rule_set="gar")), planes(BANNED)
    assert (marked(placing["mover_men"]), marked(placing["opponent_men"])) == (["f4"], ["d6", "a1"])
    assert np.allclose([placing["mover_hand"], placing["opponent_hand"]], [[11 / 12], [10 / 12]])
    assert (marked(banned["mover_ban"]), marked(banned["opponent_ban"])) == (["d6", "d7"], [])
    assert np.allclose(banned["idle_plies"], 0.01)


def test_the_grid_is_the_board_as_it_is_drawn(rules):
    board, encoding = random_game(10, **rules)[4], Encoding(**rules)
    white, black = encoding.to_grid(Batch([board]).planes())[0, :2]
    letters = np.where(white, "W", np.where(black, "B", "."))
    is_point = encoding.to_grid(np.ones(len(encoding.points), bool))
    assert (
        "/".join("".join(row[points]) for row, points in zip(letters, is_point, strict=True) if points.any())
        == (board.fen().split()[0])
    )


def test_the_images_of_arrays_are_the_arrays_of_images(rules):
    boards, encoding = random_game(11, **rules)[::3], Encoding(**rules)
    boards += [BANNED] * (rules == {"rule_set": "gar"})
    batch, every = Batch(boards), np.arange(encoding.symmetry_count)
    images = [Batch(board.transform(symmetry) for board in boards) for symmetry in every]
    planes, masks = np.stack([each.planes() for each in images]), np.stack([each.masks() for each in images])
    assert len({each.tobytes() for each in planes}) == len(every)
    assert np.array_equal(encoding.transform_planes(batch.planes(), every[:, None]), planes)
    assert np.array_equal(encoding.transform_planes(batch.planes(), 5), planes[5])
    assert np.array_equal(encoding.transform_policies(batch.masks(), every[:, None]), masks)

    each, rows = np.arange(len(boards)) % len(every), np.arange(len(boards))
    assert np.array_equal(
        encoding.transform_policies(masks[each, rows], encoding.inverse(each)), batch.masks()
    )
    moves = encoding.transform_moves(batch.legal_moves()[0], every[:, None, None])
    assert np.array_equal(np.sort(moves), np.sort([image.legal_moves()[0] for image in images]))


def test_reset_goes_back_to_the_boards_given():
    board = board_after("d6")
    batch = Batch([board] * 3)
    batch.push([Encoding().number("f4")] * 2 + [-1])
    batch.reset([True, False, True])
    assert ([len(each.move_stack) for each in batch], len(board.move_stack)) == ([1, 2, 1], 1)
    batch.reset()
    assert list(batch) == [board] * 3


def test_a_drawn_game_has_no_moves():
    board = Board(fen="WW./W../.../....../BB./.../B.B w 0 0 100")
    batch = Batch([board])
    assert (batch.masks().any(), batch.legal_moves()[0].tolist()) == (False, [[-1]])
    with pytest.raises(merels.IllegalMoveError, match="the game is over"):
        batch.push([Encoding().number(board.legal_moves[0])])


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ([14424, -1, 0], merels.IllegalMoveError, "game 2: move 0, 'c5-c5xc5'"),
        ([14424, 14424, 15000], merels.InvalidMoveError, "game 2: .* 0 to 14999, not 15000"),
        ([14424, -2, 14424], merels.InvalidMoveError, "game 1: .* not -2"),
        ([14424], ValueError, r"shape \(3,\), not \(1,\)"),
        ([14424.0] * 3, TypeError, "integers, not float64"),
        ([True] * 3, TypeError, "integers, not bool"),
    ],
)
def test_a_bad_push_plays_nothing(moves, error, message):
    batch = Batch([Board()] * 3)
    with pytest.raises(error, match=message):
        batch.push(moves)
    assert list(batch) == [Board()] * 3


def test_arrays_of_any_integers_and_strides_are_taken():
    for moves in np.array([14424, 0, 14449], np.int16)[::2], np.array([14424, 14449], ">u4"), (14424, 14449):
        batch = Batch([Board()] * 2)
        batch.push(moves)
        assert [board.peek() for board in batch] == ["c5", "d5"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Batch([]), ValueError, "needs a board"),
        (lambda: Batch([Board(), Board("six")]), merels.RuleError, "board 1 has other rules"),
        (lambda: Batch([Board()])[1], IndexError, "no game 1"),
        (lambda: Batch([Board()]).reset([0]), TypeError, "bools"),
        (lambda: Encoding().move(15000), merels.InvalidMoveError, "0 to 14999"),
        (lambda: Encoding().move(-1), merels.InvalidMoveError, "not -1"),
        (lambda: Encoding().number("d6xa1xa4"), merels.IllegalMoveError, "no move like"),
        (lambda: Encoding().transform_moves([-2], 0), merels.InvalidMoveError, "not -2"),
        (lambda: Encoding().transform_moves([0], -1), merels.OptionError, "0 to 15, not -1"),
        (lambda: Encoding().transform_moves([0], 1.0), TypeError, "integers"),
        (lambda: Encoding("six").transform_planes(Batch([Board()]).planes(), 0), ValueError, r"n, 16\), not"),
        (lambda: Encoding().transform_policies(np.zeros(600), 0), ValueError, "15000"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("dtype", [np.uint16, np.uint64, np.int16, np.int64, ">u8"])
def test_moves_may_be_of_any_kind_of_integer(dtype):
    batch = merels.Batch([merels.Board()])
    batch.push(np.array([merels.Encoding().number("d6")], dtype))
    assert batch[0].move_stack == ["d6"]


def test_the_greatest_unsigned_number_is_not_taken_for_minus_one():
    with pytest.raises(merels.InvalidMoveError):
        merels.Batch([merels.Board()]).push(np.array([2**64 - 1], np.uint64))
