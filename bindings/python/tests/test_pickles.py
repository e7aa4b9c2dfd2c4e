import pickle
from pathlib import Path

import pytest
from conftest import board_after, random_game

import merels

SAMPLE = Path(__file__).parent / "data/version-1.pickle"


def stored_objects():
    """What the sample holds."""
    board = board_after("d7-d6xa1 g1-d1", fen="WWW/W.W/.../B....B/BB./.../B.B w 0 0", rule_set="gar")
    batch = merels.Batch([board_after("d6")])
    batch.push([merels.Encoding().number("f4")])
    [record] = merels.parse_records('[White "Ada"] 1. d6! {solid} (1. a7) f4 1-0')
    return board, merels.Move("b2", "three"), record, batch, merels.Encoding("six", capture_per_mill=True)


@pytest.mark.parametrize(
    "stored", [SAMPLE.read_bytes(), pickle.dumps(stored_objects())], ids=["sample", "new"]
)
def test_pickles_read_back(stored):
    board, move, record, batch, encoding = pickle.loads(stored)
    assert (board, move, record) == stored_objects()[:3]
    assert (board.move_stack, board.fen().split()[-1]) == (["d7-d6xa1", "g1-d1"], "ban=d6-d7")
    assert encoding.move_count == stored_objects()[4].move_count
    assert batch[0].move_stack == ["d6", "f4"]
    batch.reset()
    assert batch[0].move_stack == ["d6"]


def test_a_board_keeps_its_rules_and_its_past(rules):
    board = random_game(12, **rules)[-1]
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        read = pickle.loads(pickle.dumps(board, protocol))
        assert (read, read.move_stack, read.outcome()) == (board, board.move_stack, board.outcome())


def test_results_and_tables_can_go_to_other_processes(six):
    board = merels.Board("six")
    results = merels.Engine().play(board, depth=2), merels.Engine().analyse(board, depth=2), six.probe(board)
    assert pickle.loads(pickle.dumps(results)) == results
    assert pickle.loads(pickle.dumps(six)).value(board) == six.value(board)


@pytest.mark.parametrize("instance", [merels.Board(), merels.Batch([merels.Board()]), merels.Encoding()])
def test_a_later_version_is_refused(instance):
    with pytest.raises(ValueError, match="version 2"):
        instance.__setstate__((2, "anything"))
