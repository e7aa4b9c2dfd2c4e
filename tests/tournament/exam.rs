//! `merels exam`

use serde_json::{Value, json};

use crate::common::{Finished, finish, merels};
use crate::{Arena, mock};

/// A question of each phase, and last one whose answer is false: it shuns a mill that wins at once.
const EXAM: &str = "\
WW./.../.../....../.../.../BB. w 7 7 0 3; draw; g7xa1 g7xd1 g1 b2
WW./B../.../.....W/.../B.B/BW. w 0 0 0 20; draw; g4-g7xb6 g4-g7xb2 g4-g7xf2 g4-g7xa1
WW./B../.../....../.../B.B/.W. w 0 0 0 20; win 1; d1-g7xb6 d1-g7xb2 d1-g7xf2
WW./B../.../....../.../B.B/.W. w 0 0 0 20; win 1; d1-a1
";

fn exam(text: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    let arena = Arena::new("");
    arena.write("exam.txt", text);
    finish(merels(["exam", "exam.txt"]).args(flags).current_dir(arena.path("")), "")
}

fn marks(text: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    serde_json::from_str(&exam(text, &[&["--format", "json"], flags].concat()).success()).unwrap()
}

#[test]
fn errors_are_listed_and_counted_by_phase() {
    let marks = marks(EXAM, &["--depth", "1"]);
    let counts = ["placing", "moving", "flying", "all"]
        .map(|phase| [&marks[phase]["positions"], &marks[phase]["errors"]]);
    assert_eq!(json!(counts), json!([[1, 0], [1, 0], [2, 1], [4, 1]]));
    assert_eq!((&marks["errors"][0]["line"], &marks["errors"][0]["right"]), (&json!(4), &json!(["d1-a1"])));

    let text = exam(EXAM, &["--depth", "1", "--concurrency", "2"]).success();
    assert!(text.starts_with("line 4: WW./B../.../....../.../B.B/.W. w 0 0 0 20: played d1-g7x"), "{text}");
    assert!(
        text.ends_with("all              4       1   25.0%  4.6% to 69.9%\nThe opening book was on.\n"),
        "{text}"
    );
}

#[test]
fn a_file_saved_on_windows_gives_the_same_marks() {
    let text = format!("\u{feff}{}", EXAM.replace('\n', "\r\n"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(marks(utf16, &["--depth", "1"]), marks(EXAM, &["--depth", "1"]));
}

#[test]
fn each_large_variant_ships_its_exam() {
    for variant in ["nine", "noflying", "twelve", "lasker"] {
        let report = finish(&mut merels(["exam", "--variant", variant, "--depth", "1"]), "").success();
        assert!(report.contains("\nall           1000 "), "{variant}");
    }
}

#[test]
fn a_shipped_exam_is_given_only_where_its_answers_hold() {
    let shipped = |flags: &str| finish(merels(["exam", "--depth", "1"]).args(flags.split(' ')), "");
    for flags in [
        "--variant six",
        "--take-from-mills always",
        "--flying off",
        "--no-progress-plies 99",
        "--endgame-plies 20",
        "--repetitions 2",
        "--rule-set wmd",
        "--no-progress-plies 0",
        "--variant lasker --no-progress-plies 100",
        "--variant twelve --mill-return forbidden --endgame-plies 0",
    ] {
        assert!(shipped(flags).failure(1).contains("no exam ships"), "{flags}");
    }
    for flags in ["--no-progress-plies 100", "--variant lasker", "--variant morabaraba"] {
        assert!(shipped(flags).success().contains("\nall           1000 "), "{flags}");
    }
}

#[test]
fn an_exam_is_given_under_the_rules_that_it_names() {
    // With flying, White would win at once, and the answer would be false.
    let question = "WW./B../.../....../.../B.B/.W. w 0 0 0 20; draw; a7-a4 d7-g7 d7-d6 d1-a1 d1-g1 d1-d2\n";
    assert_eq!(marks(question, &["--depth", "1"])["all"]["errors"], 1);
    for header in ["# rules Variant=noflying", "# noflying: position; its value for the mover"] {
        let text = format!("{header}\n{question}");
        for flags in [&["--depth", "1"][..], &["--depth", "1", "--variant", "noflying"]] {
            assert_eq!(marks(&text, flags)["all"]["errors"], 0, "{header}");
        }
        let error = exam(&text, &["--variant", "nine"]).failure(1);
        assert!(error.contains("exam.txt: line 1") && error.contains("noflying"), "{error}");
    }
}

#[test]
fn the_shipped_files_name_their_rules() {
    for (text, flag) in [
        (include_str!("../../exams/nine.txt"), "--variant=noflying"),
        (include_str!("../../exams/noflying.txt"), "--variant=nine"),
        (include_str!("../../exams/twelve.txt"), "--rule-set=gar"),
        (include_str!("../../exams/lasker.txt"), "--take-from-mills=always"),
    ] {
        assert!(exam(text, &[flag, "--depth=1"]).failure(1).contains("this file is for"), "{flag}");
    }
}

#[test]
fn an_engine_that_dies_errs_and_is_started_again() {
    let marks = marks(EXAM, &["--engine", &mock::command("exit")]);
    assert_eq!(marks["all"]["errors"], 4);
    assert!(marks["errors"][3]["failure"].as_str().unwrap().contains("out of cheese"));
}

#[test]
fn other_dialects_are_asked_too() {
    let errors = |protocol| marks(EXAM, &["--depth", "1", "--protocol", protocol])["errors"].clone();
    assert_eq!([errors("ugi"), errors("gbgp")], [errors("uci"), errors("uci")]);
}

#[test]
fn a_bad_exam_or_engine_is_refused() {
    for (text, flags, cause) in [
        ("", &[][..], "exam.txt: it holds no position"),
        ("startpos; draw; d2\nstartpos\n", &[], "line 2: an exam's line is"),
        ("startpos; draw; d4\n", &[], "line 1: the exam's move 'd4'"),
        ("1. d2 d6\n", &[], "line 1: an exam's line is"),
        (EXAM, &["--option", "Hsah=1"], "the nearest is `Hash`"),
        (EXAM, &["--option", "Variant=six"], "`Variant` is a rule"),
        (EXAM, &["--engine", "./absent"], "cannot start `./absent`"),
    ] {
        let error = exam(text, flags).failure(1);
        assert!(error.contains(cause), "{error}");
    }
    exam(EXAM, &["--depth", "1", "--nodes", "1"]).failure(2);
}
