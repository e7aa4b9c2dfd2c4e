//! Each word ends up in a record or in an error: what becomes of prose, wherever it stands.

use merels::record::{Entry, GameResult, Reader, Record};
use merels::rules::{Color, Rules, Variant};

use super::{MOVES, NUMBERED, describe, entries, fen, moves_of, record};

const WHITE_WINS: Option<GameResult> = Some(GameResult::Win(Color::White));

/// The games and the errors of a text, without its warnings.
fn read(text: &str) -> (Vec<Record>, Vec<String>) {
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    for entry in Reader::new(text.as_bytes(), Rules::default()).without_set_ups() {
        match entry.map(Entry::into_record) {
            Ok(entry) => records.extend(entry.ok().map(|(_, record)| record)),
            Err(error) => errors.push(error.to_string()),
        }
    }
    (records, errors)
}

/// The move text of each game of a text that has no error.
#[track_caller]
fn written(text: &str) -> Vec<String> {
    let (records, errors) = read(text);
    assert_eq!(errors, [""; 0], "{text}");
    records.iter().map(|record| record.to_string().split_once("\n\n").unwrap().1.trim().to_owned()).collect()
}

#[test]
fn moves_are_not_taken_for_prose() {
    for text in [
        "1. d2 d6; 2. f2 a7; 3. b2xd6 resign",
        "1. d2 d6 ; 2. f2 a7 ; 3. b2xd6 Black resigns",
        "d2; d6; f2; a7; b2xd6 White wins on time",
        "[Event \"Club\"]\n1. d2 d6; 2. f2 a7; 3. b2xd6 1-0",
        "1. d2 d6 2. f2 a7 3. b2xd6 1 - 0",
        "1. d2 d6 2. f2 a7 3. b2!xd6 (Black lost on time)",
        "1. d2 d6 2. f2 a7 3. b2 $14xd6\nResult: 1-0",
        "Result: 1-0\n1. d2 d6 2. f2 a7 3. b2xd6",
        "Ada - Bob 1 - 0\n\n1. 20 5 2. 21 1 3. 19x5",
        "Game moves: d2 d6 f2 a7 b2xd6 1–0",
        "Club final: 1. d2 d6 2. f2 a7 3. b2xd6 well played 1-0",
        "[\"d2\", \"d6\", \"f2\", \"a7\", \"b2xd6\"]\n1-0",
        "[\n  \"d2\",\n  \"d6\",\n  \"f2\",\n  \"a7\",\n  \"b2xd6\"\n]\n\nWhite won",
    ] {
        let (records, errors) = read(text);
        assert!(errors.is_empty() && records.len() == 1, "{text}: {errors:?} {records:?}");
        let game = (moves_of(&records[0].game), records[0].result);
        assert_eq!(game, ("d2 d6 f2 a7 b2xd6".into(), WHITE_WINS), "{text}");
    }
}

#[test]
fn titles_and_remarks_are_kept_as_comments() {
    for title in [
        "My game",
        "9 Men's Morris, 2026",
        "26.12.2026",
        "https://example.org/a/b",
        "Round 3, w/o clock",
        "White: Ada\nBlack: Bob",
        "== Game 1/2 ==",
        "[from the club's book]",
        "Variant: nine",
        "Rules: Nine Men's Morris",
        "Round 1: 12 players",
    ] {
        let record = record(&format!("{title}\n\n{NUMBERED}"));
        assert_eq!((record.intro.as_str(), moves_of(&record.game).as_str()), (title, MOVES));
        assert_eq!(record.result, None, "{title}");
    }
    for (text, games) in [
        ("1. d2 d6\n; White plans f2\n2. f2", &["1. d2 d6 {White plans f2} 2. f2 *"][..]),
        ("[Event \"\"]\n1. d2 d6\n% note\nA pause.\n2. f2", &["1. d2 d6 {note\nA pause.} 2. f2 *"]),
        (
            "1. d2 1-0\n{Black lost on time}\n[Event \"\"]\n1. d6",
            &["1. d2 {Black lost on time} 1-0", "1. d6 *"],
        ),
        ("1. d2 1-0 on time\n\n{Bob was late}\n\n1. d6", &["1. d2 {on time Bob was late} 1-0", "1. d6 *"]),
        ("One\n1. d6 f4\nTwo\n1. a1", &["{One} 1. d6 f4 *", "{Two} 1. a1 *"]),
        ("d6 f4\nQuiet.\n\nA1 league\n\na1 a4", &["1. d6 f4 {Quiet.} *", "{A1 league} 1. a1 a4 *"]),
        ("1. d2 d6\n\nbetter d6", &["1. d2 d6 {better d6} *"]),
        ("1. d2 d6\n\nd7 was better\n\n1. a1", &["1. d2 d6 *", "{d7 was better} 1. a1 *"]),
        ("1. d2 d6\nA fine game\n---\n1. a1", &["1. d2 d6 {A fine game} *", "1. a1 *"]),
        ("1. d2 d6 better f4 2. f2", &["1. d2 d6 {better f4} 2. f2 *"]),
        ("1. d2 d6; f4 was better", &["1. d2 d6 {f4 was better} *"]),
        ("d2 d6 # the main line", &["1. d2 d6 {the main line} *"]),
        ("Puzzle\nstartpos; easy\n# the end", &["{Puzzle\nthe end\neasy} *"]),
    ] {
        assert_eq!(written(text), games, "{text}");
    }
}

#[test]
fn comments_stay_as_they_were_written() {
    for text in [
        "1. d2 d6 2. f2 ({Also possible is} 2. b4 {fine}) {Back to the game.} 2... a7 *",
        "{Two\n\n  paragraphs} 1. d2 {and\n1. d6 is no game here} 1... {at last} d6 *",
        "1. d2 {see\n.../.W./.../....B./.../.../... w 8 8\nabove} *",
        "1. d2 d6 (1... d6 2. f2) *",
    ] {
        assert_eq!(written(text), [text]);
    }
}

#[test]
fn prose_that_would_make_it_another_game_costs_the_game_and_is_quoted_once() {
    let settings = "PiecesCount = 12\n".repeat(20);
    for (line, cause) in [
        ("Variant: twelve", "rules"),
        ("flying no", "rules"),
        ("Full board = loss", "rules"),
        ("mayFly: false", "rules"),
        ("Twelve Men's Morris, 2026", "rules"),
        ("Played without flying", "rules"),
        ("Flying is off", "rules"),
        ("> # rules Variant=six", "rules"),
        ("Game: Lasker", "rules"),
        ("setoption name Variant value twelve", "rules"),
        ("White men on a1, d1", "a set-up"),
        (settings.trim(), "rules"),
        ("position W...B...", "a set-up"),
        ("White: a1 d1\nBlack: a7 d7", "a set-up"),
        ("Black to move", "a set-up"),
    ] {
        let read = entries(format!("{line}\n{NUMBERED}\n[Event \"next\"]\n1. g7"));
        let quoted = format!("line 1: '{}' may give {cause}", line.lines().next().unwrap());
        assert!(read.len() == 2 && read[0].starts_with(&quoted) && read[1] == "g7", "{read:?}");
    }
    assert_eq!(entries(settings).len(), 1);
    let twelve = record::read("Variant: twelve\nMorabaraba\n1. d6", Rules::new(Variant::Twelve)).unwrap();
    assert_eq!(twelve.0[0].intro, "Variant: twelve\nMorabaraba");
}

#[test]
fn prose_that_may_hold_more_of_a_game_is_an_error_beside_the_game() {
    let settings = "PiecesCount = 12\n".repeat(20);
    for (line, cause) in [
        ("then f2", "may hold moves"),
        ("\nand so on with f2 a7", "may hold moves"),
        ("Black gives up", "may give the result"),
        ("Ada won", "may give the result"),
        (settings.trim(), "may give rules"),
    ] {
        let (records, errors) = read(&format!("1. d2 d6\n{line}"));
        assert_eq!(records, [record("1. d2 d6")], "{line}");
        let quoted = format!("'{}' {cause}", line.trim().lines().next().unwrap());
        assert!(errors.len() == 1 && errors[0].contains(&quoted), "{errors:?}");
    }
    assert_eq!(written("1. d2 d6 1-0\nAda won"), ["1. d2 d6 {Ada won} 1-0"]);
    assert_eq!(entries("\n\noops"), ["line 3: 'oops' is no position, move or tag"]);
    assert_eq!(entries("0-1\n1. d6"), ["line 1: '0-1' stands without a move", "d6"]);
    assert!(
        entries("[Result \"1-9\"] 1. d6")[1].starts_with("line 1: the Result tag '1-9' is not understood")
    );
}

#[test]
fn moves_below_a_position_are_played_from_it() {
    let position = ".W./.../..B/.W..B./.../.W./B.. w 6 6 0 4";
    let tagged = record(&format!("[FEN \"{position}\"]\n1. d1 d3 2. g1"));
    for moves in ["\n1. d1 d3 2. g1", "\n\n4. d1 d3 5. g1", "\n\nd1 d3 g1", " moves d1; d3; g1"] {
        assert_eq!(read(&format!("{position}{moves}")), (vec![tagged.clone()], vec![]), "{moves}");
        assert_eq!(entries(format!("{position}{moves}")).last().unwrap(), "d1 d3 g1");
    }
    // An empty line sets off the game that led there.
    let (records, warnings) = record::read(&format!("{position}\n\n1. d7"), Rules::default()).unwrap();
    assert_eq!((fen(&records[0].game).as_str(), &records[1]), (position, &record("1. d7")));
    assert!(warnings[0].to_string().starts_with("line 3: these moves begin at 1"));
    let (records, errors) = read("WWW/... w 9 9\n1. d6");
    assert!(records.is_empty() && errors[0].starts_with("line 1: the moves from this position cannot"));
}

#[test]
fn an_empty_line_parts_a_list_from_a_numbered_game() {
    assert_eq!(entries("1. b4 f4 2. d2 d6\n\nf2 a7 e3 c5"), ["b4 f4 d2 d6", "f2 a7 e3 c5"]);
    assert_eq!(entries("1. b4 f4 2. d2\n\nf2 a7"), ["b4 f4 d2", "f2 a7"]);
    assert_eq!(entries("1. b4\n\nf4 2.\n\nd2 d6\n\n3. f2\n\na7"), ["b4 f4 d2 d6 f2 a7"]);
}

#[test]
fn a_numbered_game_may_take_several_lines_in_a_list_of_openings() {
    let book = Reader::new("1. d6 f4\n2. b4 g4\n1. a1\n1. a4 a7\nd2 d3\n".as_bytes(), Rules::default());
    assert_eq!(describe(book.game_per_line()), ["d6 f4 b4 g4", "a1", "a4 a7", "d2 d3"]);
}

#[test]
fn a_forgotten_brace_costs_no_other_game() {
    let read = entries("1. d6 {never closed\n\n1. f4 {fine} b4");
    assert_eq!(read, ["line 1: this '{' is never closed", "f4 b4"]);
    assert_eq!(entries("1. d6 1-0 {never closed"), ["d6", "line 1: this '{' is never closed"]);
}

#[test]
fn a_files_rules_hold_unless_the_callers_choice_contradicts_them() {
    let read = |header: &str, rules| {
        let (records, _) = record::read(&format!("{header}\nd2 d6\n\nstartpos"), rules)
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(records.iter().map(|record| *record.game.rules()).collect::<Vec<_>>())
    };
    let (noflying, nine) = (Rules::new(Variant::NoFlying), Rules::new(Variant::Nine));
    let stored_exam = "# noflying: position; its value for the mover, with the plies of a win where known";
    for header in [
        "# rules Variant=noflying",
        "\"# RULES VARIANT=NOFLYING\",,",
        stored_exam,
        "# noflying: openings that are exact draws",
    ] {
        assert_eq!(read(header, Rules::default()), Ok(vec![noflying; 2]), "{header}");
        assert_eq!(read(header, noflying), Ok(vec![noflying; 2]));
        assert_eq!(
            read(header, nine).unwrap_err(),
            "line 1: this file is for Variant noflying, not for Variant nine"
        );
    }
    let per_mill = Rules::default().with_capture_per_mill(true);
    assert!(read("# rules Variant=nine", per_mill).unwrap_err().contains("not for CapturePerMill true"));
    // The stored header names no rule but the variant.
    assert_eq!(read(stored_exam, per_mill), Ok(vec![noflying.with_capture_per_mill(true); 2]));
    assert_eq!(read("# six: the sixth game", Rules::default()), Ok(vec![nine; 2]));
}
