//! Bad input: one error line that names the cause, no answer for another position, and no exit.

use crate::common::script;
use crate::live::Live;
use crate::{best_moves, field, last_infos};

const ERROR: &str = "info string error: ";
const START: &str = "fen .../.../.../....../.../.../... w 9 9 0 1";

#[track_caller]
fn assert_error(line: &str, cause: &str) {
    assert!(line.starts_with(ERROR) && line.contains(cause) && line.len() < 300, "no '{cause}' in: {line}");
}

#[test]
fn a_failed_position_is_never_answered_for() {
    let too_long = format!("position startpos moves{}", " d6".repeat(400_000));
    let cases = [
        ("position startpos moves d6 d6", "'d6' at ply 2"),
        ("position fen startpos moves d6 d6", "'d6' at ply 2"),
        ("position startpos moves d6 d4", "no point d4"),
        ("position startpos moves a7 b6 d7 d6 g7", "capture is missing"),
        ("position startpos d6 f4", "expected 'moves'"),
        ("position fen .../.../.../....../.../.../... w 9 9 0 1 d6", "'d6'"),
        ("position moves d6", "startpos"),
        ("position fen", "startpos"),
        ("position", "startpos"),
        (&too_long, "longer than 1 MiB"),
    ];
    let mut engine = Live::start();
    for (position, cause) in cases {
        assert_error(&engine.ask(&format!("position startpos moves d6\n{position}")), cause);
        for command in ["fen", "moves", "d", "eval", "go perft 1", "go infinite"] {
            assert_error(&engine.ask(command), cause);
        }
        assert_eq!(engine.next().unwrap(), "bestmove none");
        for (query, response) in [("gameover", "true"), ("result", "none"), ("p1turn", "none")] {
            assert_error(&engine.ask(&format!("query {query}")), cause);
            assert_eq!(engine.next().unwrap(), format!("response {response}"));
        }
        assert_eq!(engine.ask("ucinewgame\nfen"), START);
    }
}

#[test]
fn a_position_that_shares_a_beginning_with_the_last_is_read_afresh() {
    let fen = |before: &str, moves: &str| {
        script(format!("position startpos moves {before}\nposition startpos moves {moves}\nfen\n"))
    };
    for (before, moves) in
        [("d6", "d6 f4"), ("d6 f4", "d6"), ("a1", "a1a4"), ("a7 b6 d7 d6 g7 xb6", "a7 b6 d7 d6 g7 xb6 xd6")]
    {
        assert_eq!(fen(before, moves), fen("", moves));
    }
}

#[test]
fn a_bad_limit_gets_an_error_and_no_move() {
    let too_long = format!("go depth 1{}", " ".repeat(1 << 20));
    let cases = [
        ("go depth twelve", "'depth' needs a number, not 'twelve'"),
        ("go wtime nan", "'wtime'"),
        ("go movetime", "'movetime'"),
        ("go depth 2 searchmoves d6 d4", "'d4' at ply 1"),
        (&too_long, "longer than 1 MiB"),
    ];
    let mut engine = Live::start();
    for (go, cause) in cases {
        assert_error(&engine.ask(go), cause);
        assert_eq!(engine.next().unwrap(), "bestmove none");
    }
    assert_error(&engine.ask("go perft x"), "'perft'");
    assert_eq!(engine.ask("isready"), "readyok");
}

#[test]
fn unknown_words_are_skipped_with_a_warning() {
    let without_times = |output: String| -> Vec<String> {
        output.lines().map(|line| line.split(" nps ").next().unwrap().to_owned()).collect()
    };
    for marked in [
        "_ isready",
        "isready _",
        "go _ depth 2",
        "_ go depth 2 _",
        "go _ perft 1 _",
        "position _ startpos _ moves d6\nfen",
        "position _ fen WW./.../.../....../.../.../BB. w 7 7\nfen",
        "setoption _ name Variant value six\nfen",
        "query _ p1turn",
        "debug _ on",
    ] {
        let output = script(marked.replace('_', "Joho") + "\n");
        let (warning, rest) = output.split_once('\n').unwrap();
        assert!(warning.starts_with("info string warning: skipped the unknown 'Joho"), "{output}");
        assert_eq!(without_times(rest.to_owned()), without_times(script(marked.replace('_', "") + "\n")));
    }
}

#[test]
fn no_move_or_position_is_skipped() {
    let mut engine = Live::start();
    assert_error(&engine.ask("positon startpos moves d6"), "unknown command 'positon'");
    for (position, cause) in
        [("joho position startpos move d6", "'d6'"), ("position startpos moves joho d6", "'joho'")]
    {
        assert_error(&engine.ask(position), cause);
        assert_error(&engine.ask("go depth 1"), cause);
        assert_eq!(engine.next().unwrap(), "bestmove none");
    }
}

#[test]
fn a_bad_option_changes_nothing() {
    let cases = [
        ("Variant value ten", "ten"),
        ("Flying value maybe", "maybe"),
        ("Repetitions value -1", "-1"),
        ("TwelveMensMorris value 12", "12"),
        ("MultiPV value 0", "MultiPV"),
        ("Threads value many", "many"),
        ("Colour value red", "Colour"),
    ];
    let mut engine = Live::start();
    let before = engine.ask("setoption variant six\nsetoption multipv 2\nposition startpos moves d6\nfen");
    for (option, cause) in cases {
        assert_error(&engine.ask(&format!("setoption name {option}")), cause);
    }
    assert_eq!(engine.ask("fen"), before);
    assert!(engine.send("go depth 1").until("bestmove").contains("multipv 2"));
}

#[test]
fn a_hash_beyond_the_machine_leaves_the_old_table() {
    let handshake = script("uci\n");
    let hash = handshake.lines().find(|line| line.starts_with("option name Hash ")).unwrap();
    let nodes = |between: &str| -> Vec<String> {
        let output = script(format!("go depth 7\n{between}\ngo depth 7\n"));
        assert_eq!(output.matches(ERROR).count(), between.lines().count(), "{output}");
        last_infos(&output).iter().map(|info| field(info, "nodes").unwrap().to_owned()).collect()
    };
    let undisturbed = nodes("");
    assert_ne!(undisturbed[0], undisturbed[1], "the second search should find the first one's entries");
    assert_eq!(nodes(&format!("setoption hash {}", field(hash, "max").unwrap())), undisturbed);
    assert_eq!(nodes("setoption hash 99999999999999"), undisturbed);
}

#[test]
fn bytes_as_people_send_them_read_like_clean_ones() {
    let clean = "setoption variant six\nposition startpos moves d6 f4\nfen\ngo perft 1\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 8] = [
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\n\u{feff}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.to_uppercase().into(),
        clean.replace(' ', "\t ").replace('\n', " \n\n  ").into(),
        clean.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let expected = script(clean);
    assert!(!expected.contains(ERROR));
    for form in forms {
        assert_eq!(script(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_byte_that_is_not_text_is_an_error_like_any_other() {
    let output = script(b"\xe9t\xe9\nposition startpos moves d\xe9\ngo depth 1\n\0\0\nisready\n");
    assert_eq!(output.matches(ERROR).count(), 4, "{output}");
    assert_eq!((best_moves(&output), output.lines().last()), (vec!["none"], Some("readyok")));
}

#[test]
fn the_shortest_command_is_answered_without_more_input() {
    assert!(Live::start().send("d").until("Position:").contains("White to move"));
}

#[test]
fn a_file_name_keeps_its_blanks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my dir").join("a  value b.toml");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, "version = 1\nmoving_men = 123\n").unwrap();
    for command in ["setoption name WeightsFile value", "setoption weightsfile"] {
        let output = script(format!("{command} {}\nparams\n", path.display()));
        let row = output.lines().find(|row| row.starts_with("moving_men ")).unwrap();
        assert_eq!(row.split_whitespace().nth(1), Some("123"), "{output}");
    }
}
