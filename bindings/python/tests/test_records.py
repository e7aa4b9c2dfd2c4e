import gzip
import io
import pickle

import pytest
from conftest import ROOT, board_after, program, random_game

import merels
from merels import Note, Record, parse_records, read_records

GAME = ROOT / "tests/data/game.pgn"
NOTED = '[Event "Zoë\'s \\"cup\\""]\n\n{first} 1. d6!? $14 {a} (1. a7 d7 (1... g7 {b})) f4 0-1'


@pytest.mark.parametrize("text", [GAME.read_text(), NOTED, "1. 20 5 2. 21 1 3. 19x5\n1. Place to d6"])
def test_records_are_written_as_the_program_writes_them(text):
    records = list(parse_records(text))
    assert "".join(map(str, records)) == program("convert", "-", stdin=text)
    assert "".join(each.pgn("playok") for each in records) == program(
        "convert", "-", "--to=playok", stdin=text
    )


def test_the_fields():
    [record] = parse_records(f"\n{NOTED}")
    assert (record.tags, record.result, record.intro, record.line) == (
        {"Event": 'Zoë\'s "cup"'},
        "0-1",
        "first",
        2,
    )
    inner = Note(variations=[[("g7", Note("b"))]])
    assert record.notes == [Note("a", [5, 14], [[("a7", Note()), ("d7", inner)]]), Note()]


def test_any_game_reads_back(rules):
    boards = random_game(7, **rules)
    record = Record(boards[-1], {"White": 'a "b" ]\\'})
    record.notes[0].comment = "1-0 ; [Event"
    [read] = parse_records(str(record))
    assert (read, read.board.move_stack, read.result) == (record, boards[-1].move_stack, boards[-1].result())
    assert (read.tags["White"], read.notes[0]) == (record.tags["White"], record.notes[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    path = tmp_path / "games.pgn"
    path.write_text(NOTED, encoding, newline=newline)
    clean = list(parse_records(NOTED))
    assert list(read_records(path)) == list(read_records(str(path))) == clean
    assert list(parse_records(path.read_bytes())) == clean
    with (
        path.open(encoding=encoding) as text,
        gzip.open(io.BytesIO(gzip.compress(path.read_bytes()))) as packed,
    ):
        assert list(read_records(text)) == list(read_records(packed)) == clean


def test_a_long_file_is_read_as_it_is_needed():
    file = io.StringIO(f"{NOTED}\n\n" * 3000)
    records = read_records(file)
    first = next(records)
    assert file.tell() < len(file.getvalue()) / 2
    assert [record.tags for record in records] == [first.tags] * 2999


def test_rules_positions_and_lines_of_moves():
    position, *games = parse_records(
        'W../.../... b 2 3; a corner\n\n[Variant "six"] 1. d6', "three", repetitions=2
    )
    assert (position.board.men("white"), position.intro, position.board.rules["repetitions"]) == (
        ["a3"],
        "a corner",
        2,
    )
    assert [game.board.variant for game in games] == ["six"]
    assert [len(list(parse_records("d6 f4\nd2 b4", game_per_line=flag))) for flag in (False, True)] == [1, 2]


def test_a_bad_record_names_its_place_and_reading_can_go_on(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("1. d6 f4\n\n1. d6 d6\n\n1. a1")
    with pytest.raises(merels.RecordError, match=r"games\.txt: line 3: Black's move 1, 'd6'") as raised:
        list(read_records(path))
    assert pickle.loads(pickle.dumps(raised.value)).line == 3
    errors = []
    assert [record.line for record in read_records(path, on_error=errors.append)] == [1, 5]
    assert [error.line for error in errors] == [3]


def test_a_title_is_kept_and_a_doubt_is_a_warning():
    with pytest.warns(merels.MerelsWarning, match="line 2: .*0-1"):
        [record] = parse_records('Club night\n[Result "0-1"] 1. d6 1-0')
    assert record.intro == "Club night"


def test_the_files_own_exceptions_come_through(tmp_path):
    with pytest.raises(FileNotFoundError):
        next(read_records(tmp_path / "missing"))
    with pytest.raises(gzip.BadGzipFile), gzip.open(GAME) as file:
        next(read_records(file, on_error=print))
    with pytest.raises(TypeError, match="a path or an open file"):
        next(read_records(3))


def endless_note():
    note = Note()
    note.variations.append([("a1", note)])
    return note


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"tags": {"Result": "1-0"}}, merels.RecordError, "'Result' follows from"),
        ({"tags": {"full board": "loss"}}, merels.RecordError, "follows from"),
        ({"tags": {"White": "a", "white": "b"}}, merels.RecordError, "twice"),
        ({"tags": {"Round": None}}, TypeError, "tags.Round: invalid type"),
        ({"result": "won"}, merels.RecordError, "not 'won'"),
        ({"notes": [Note(), Note("lost")]}, merels.RecordError, "follows the last"),
        (
            {"notes": [Note(variations=[[("a1", Note()), ("a1", Note())]])]},
            merels.IllegalMoveError,
            "occupied",
        ),
        ({"notes": [endless_note()]}, merels.RecordError, "limit of 32 variations"),
        ({"notes": ["text"]}, TypeError, "notes"),
    ],
)
def test_what_cannot_be_written_is_refused(fields, error, message):
    with pytest.raises(error, match=message):
        Record(board_after("d6"), **fields).pgn()
