//! Positions of which a false value is easily stated, each with the right one.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use merels::engine::{Engine, Limits, Signals};
use merels::rules::{Game, Rules, Variant};
use merels::web::Backend;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{ask, common, endless_six, engine, json_lines, probe, run_on, six, solved, table};

/// As installed, after a plain solve, and with tables that know no draw rules.
fn folders() -> [Option<&'static Path>; 3] {
    [None, Some(six()), Some(endless_six())]
}

/// The endings of nine, from a plain solve and with no draw rules.
static NINE: LazyLock<[TempDir; 2]> =
    LazyLock::new(|| ["--max-men 10", "--max-men 10 --no-progress-plies 0"].map(solved));

fn analyse(dir: Option<&Path>, flags: &str, input: &str) -> common::Finished {
    let mut command = common::merels(format!("analyse - {flags}").split(' '));
    dir.inspect(|dir| _ = command.arg("--tables").arg(dir));
    common::finish(&mut command, input)
}

fn first_row(dir: Option<&Path>, flags: &str, input: &str) -> Value {
    let output = analyse(dir, &format!("--variant six --depth 6 --format json{flags}"), input).success();
    serde_json::from_str(output.lines().next().unwrap()).unwrap()
}

#[test]
fn near_the_limit_the_engine_keeps_the_value_and_says_it() {
    for (limit, fen, right, is_won) in [
        (100, "WW./BWW/...B/.BW/BBB w 0 0 96 60", "b6-b4", false),
        (100, "W.W/BB./BW.W/BBB/WW. w 0 0 96 60", "x", true),
        (100, "BBB/B../WB.W/WB./WW. w 0 0 97 60", "f4-e4", false),
        (10, "WBW/.BB/WWB./B.W/.B. w 0 0", "c4-c5", false),
        (12, "W../.B./BBW./WBW/BWW w 0 0 6 30", "e4-e5", true),
    ] {
        for dir in folders() {
            let path = dir.map_or("<empty>".into(), |dir| dir.display().to_string());
            let replies = common::script(format!(
                "setoption Variant six\nsetoption NoProgressPlies {limit}\nsetoption TablesPath {path}\n\
                 position fen {fen}\ngo depth 12\n"
            ));
            let [.., info, answer] = replies.lines().collect::<Vec<_>>()[..] else { panic!("{replies}") };
            let best = answer.split(' ').nth(1).unwrap();
            assert!(best.contains(right) && info.contains("score cp 0 ") != is_won, "{replies}");
            let row = first_row(
                dir,
                &format!(" --no-progress-plies {limit}"),
                &format!("position fen {fen} moves {best}"),
            );
            assert!(
                row["judgement"].is_null() && row["value"] == if is_won { "win" } else { "draw" },
                "{row}"
            );
        }
    }
}

#[test]
fn a_win_that_comes_too_late_is_a_draw_with_the_score_of_one() {
    let fen = "BBW/BW./WW.B/BW./..B b 0 0 13 13";
    for dir in folders() {
        let row = first_row(dir, "", fen);
        assert_eq!(
            [&row["value"], &row["spoiled"], &row["score"]],
            [&json!("draw"), &json!("win"), &json!({"cp": 0})]
        );
        let [text, pgn] = ["text", "pgn"]
            .map(|format| analyse(dir, &format!("--variant six --depth 6 --format {format}"), fen).success());
        assert!(text.contains("0.00") && !text.contains("0-1") && pgn.contains("0.00]"), "{text}{pgn}");

        let row = first_row(dir, "", "position fen B.B/..W/WBW./WBB/BW. b 0 0 0 20 moves b6-d6");
        assert_eq!([&row["value"], &row["played_value"], &row["judgement"]], ["win", "draw", "mistake"]);
    }
}

#[test]
fn a_win_that_a_repetition_spoils_has_the_score_of_a_draw() {
    // White can close a line with c2-c3, but goes to and fro instead.
    let game = "position fen WW./B.W/BB. w 0 0 moves c2-b2 b1-c1 b2-c2 c1-b1 c2-b2 b1-c1 b2-c2";
    let rows = json_lines(&analyse(None, "--variant three --depth 4 --format json", game).success());
    assert_eq!([&rows[7]["value"], &rows[7]["score"]], [&json!("draw"), &json!({"cp": 0})]);
}

#[test]
fn probe_heeds_the_counter_in_nine() {
    for dir in NINE.iter() {
        let at = |count| {
            let fen = format!(".../.BB/.../W.BBW./.B./.WB/..B b 0 0 {count} 57");
            probe(dir.path(), "--format text", &fen).success()
        };
        assert!(at(0).contains("\twin ") && at(99).contains("\tdraw (spoiled win)\t"), "{}", at(99));
        assert!(at(100).ends_with("\tdraw (spoiled win)\t\n"), "{}", at(100));
    }
}

/// The win takes 99 plies, and the counter stands at 30.
#[test]
fn the_boards_top_moves_keep_the_value_that_it_states() {
    let (fen, [plain, endless]) = ("..W/..W/..W/B...BW/.../.WB/.BW w 0 0 30 40", &*NINE);
    let mut board = Backend::new(engine(plain.path()), Rules::default(), 1);
    let (mut game, mut stated) = (Game::from_fen(Rules::default(), fen).unwrap(), Vec::new());
    while game.outcome().is_none() {
        let moves: Vec<_> = game.moves().iter().map(|&mv| game.move_text(mv)).collect();
        let (request, mut rows) = (json!({"start": fen, "moves": moves}).to_string(), Vec::new());
        board.answer("values", &request, &Signals::new(), |line| rows.push(line)).unwrap();
        let top = &json_lines(&rows[0])[0];
        stated.push(top["value"].clone());
        game.play_text(top["move"].as_str().unwrap()).unwrap();
    }
    let result = game.outcome().unwrap().winner.map_or("draw", |_| "win");
    assert!(stated.iter().step_by(2).all(|value| value == result), "{stated:?} for a {result}");
    let row = &json_lines(&probe(endless.path(), "--format json", fen).success())[0];
    assert!(row["value"] == result || row["value"] == "unknown", "{row}");
}

#[test]
fn a_missing_table_gives_no_false_win_and_verify_names_it() {
    let dir = solved("--variant six --draw-rules");
    fs::remove_file(table(dir.path(), "six-3-3")).unwrap();
    let row = probe(dir.path(), "--variant six", ".B./.W./...W/..B/W.B w 0 0 95 60").success();
    assert!(row.contains("\tdraw (spoiled win)\t") && !row.contains(" win "), "{row}");
    let error = run_on(dir.path(), "tables verify").failure(1);
    assert!(error.contains("six-3-3.table: it is missing"), "{error}");
}

#[test]
fn a_few_tables_make_no_play_worse() {
    let exam = run_on(six(), "tables exam --count 60").success();
    for dir in [None, Some(solved("--variant six --max-men 7").path())] {
        let run = analyse(dir, "--depth 4", &exam);
        assert!(run.stdout.contains("Exam errors: 0 of 60"), "{run:?}");
    }
}

#[test]
fn the_built_in_tables_give_a_review_its_values() {
    let row = first_row(None, "", "1. d6 c5");
    assert_eq!([&row["value"], &row["played_value"]], ["draw", "draw"]);
    let (mut board, mut rows) = (Backend::new(Engine::new(), Rules::default(), 1), Vec::new());
    let request = json!({"rules": {"variant": "six"}, "moves": ["d6"]}).to_string();
    board.answer("review", &request, &Signals::new(), |line| rows.push(line)).unwrap();
    assert_eq!(json_lines(&rows.join("\n"))[0]["value"], "draw");
}

#[test]
fn with_tables_a_review_names_the_engines_move_and_explains_as_much() {
    // No built-in tables serve these rules, so that the review without a folder is the search's alone.
    let (flags, options) = ("--variant six --take-from-mills always", "TakeFromMills=always");
    let (dir, rules) = (solved(flags), crate::rules_with(Variant::Six, options));
    let games: Vec<_> = (0..30).map(|seed| crate::random_game(rules, 24, seed)).collect();
    let line = |game: &Game| game.moves().iter().map(|&mv| game.move_text(mv) + " ").collect::<String>();
    let input: String =
        games.iter().map(|game| format!("position startpos moves {}\n", line(game))).collect();
    let [with, without] = [Some(dir.path()), None]
        .map(|dir| json_lines(&analyse(dir, &format!("{flags} --depth 6 --format json"), &input).success()));

    let mut engine = engine(dir.path());
    for row in with.iter().filter(|row| row["ply"].as_u64().is_some_and(|ply| ply <= 12)).step_by(7) {
        engine.new_game();
        let game = Game::from_fen(rules, row["fen"].as_str().unwrap()).unwrap();
        let best = engine.search(&game, &Limits::depth(6), &Signals::new(), drop).best.unwrap();
        assert_eq!(row["bestmove"], game.move_text(best));
    }
    let marked = with.iter().zip(&without).filter(|(a, b)| a["motifs"].is_array() && b["motifs"].is_array());
    let has_motif = |row: &Value| usize::from(row["motifs"][0].is_object());
    let (with, without) =
        marked.fold((0, 0), |(with, without), (a, b)| (with + has_motif(a), without + has_motif(b)));
    // A sound line may lack a motif that the search's unsound one shows.
    assert!(100 * with >= 97 * without && without > 30, "{with} motifs with tables, {without} without");
}

#[test]
fn probe_takes_the_variant_of_its_folder() {
    assert!(probe(six(), "--format text", "startpos").success().contains("\tdraw\t"));
    let error = probe(six(), "--variant nine", "startpos").failure(1);
    assert!(error.contains("holds no tables for nine, only for six"), "{error}");
}

#[test]
fn what_an_old_folder_cannot_prove_is_unknown_with_one_notice() {
    let dir = solved("--variant six --flying on --no-progress-plies 0");
    let (flags, input) = ("--flying on --no-progress-plies 6", "startpos moves d6 b6 f4 d2\n".repeat(3));
    let advice = "`merels solve --variant six --flying on --no-progress-plies 6`";
    let run = probe(dir.path(), flags, &input);
    assert!(run.stdout.contains("unknown") && run.stderr.matches(advice).count() == 1, "{run:?}");
    let go = "position startpos moves d6 b6 f4 d2\ngo depth 2\n".repeat(3);
    let replies = ask(
        dir.path(),
        "six",
        &format!("setoption Flying on\nsetoption NoProgressPlies 6\nsetoption MultiPV 16\n{go}"),
    );
    assert_eq!(replies.matches(advice).count(), 1, "{replies}");

    run_on(dir.path(), &format!("solve --variant six {flags}")).success();
    let run = probe(dir.path(), flags, &input);
    assert!(!run.stdout.contains("unknown") && run.stderr.is_empty(), "{run:?}");
}
