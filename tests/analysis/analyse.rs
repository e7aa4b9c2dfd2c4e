use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Finished, data, finish, merels, run};
use crate::{GAME, START, WIN_IN_ONE, json_lines};

pub fn analyse(flags: &str, input: impl AsRef<[u8]>) -> Finished {
    finish(merels(["analyse", "-"]).args(flags.split_whitespace()), input)
}

#[track_caller]
fn rows(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    json_lines(&analyse(&format!("--format json {flags}"), input).success())
}

#[test]
fn a_position_in_any_format_gets_a_row() {
    let after_a7 = "W../.../.../....../.../.../... b 8 9 0 1";
    let input = format!(
        "{WIN_IN_ONE}\nb:wa7:b:1\nMFEN/1.0 mill24-state-v1 W......./......../........ b p p 8,9 - 0 1 -\n\
         ********/********/*******O b p p 1 8 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes\n\
         WWW/.../.../....../.../B../B.. b 0 0"
    );
    let rows = rows("--depth 3", input);
    assert_eq!((&rows[0]["fen"], &rows[0]["score"]), (&json!(WIN_IN_ONE), &json!({"mate": 1})));
    assert!(rows[0]["bestmove"].as_str().unwrap().starts_with("f6-g7x"));
    for row in &rows[1..4] {
        assert_eq!((&row["fen"], &row["depth"]), (&json!(after_a7), &json!(3)));
        assert_eq!(row["pv"][0], row["bestmove"]);
        assert!(row["score"]["cp"].is_i64() && row["nodes"].as_u64() > Some(23) && row.get("ply").is_none());
    }
    assert_eq!((&rows[4]["bestmove"], &rows[4]["result"]), (&Value::Null, &json!("1-0")));
}

#[test]
fn a_game_gets_a_row_for_each_move_and_for_an_unfinished_end() {
    let rows = rows("--depth 2", format!("{GAME}\n1. d6 f4"));
    let places: Vec<_> = rows.iter().map(|row| json!([row["game"], row["ply"], row["played"]])).collect();
    assert_eq!((&places[0], &rows[0]["fen"]), (&json!([1, 1, "d2"]), &json!(START)));
    assert_eq!(
        places[26..],
        [json!([1, 27, "a4-b4xd7"]), json!([2, 1, "d6"]), json!([2, 2, "f4"]), json!([2, 3, null])]
    );
}

#[test]
fn moves_past_a_draw_are_analysed() {
    let shuffle = "a7-a4 g1-g4 a4-a7 g4-g1 ".repeat(3);
    let rows = rows("--depth 2", format!("W.W/.W./W../....../..B/.B./B.B w 0 0 moves {shuffle}"));
    assert_eq!(rows.len(), 12);
    assert!(rows.iter().all(|row| row["bestmove"].is_string() && row["played_score"].is_object()));
}

#[test]
fn results_depend_neither_on_threads_nor_on_order() {
    for limit in ["--depth 5", "--nodes 3000"] {
        assert_eq!(rows(&format!("{limit} --threads 1"), GAME), rows(&format!("{limit} --threads 3"), GAME));
    }
    let mut fens: Vec<_> =
        rows("--depth 1", GAME).iter().map(|row| row["fen"].as_str().unwrap().to_owned()).collect();
    let forwards = analyse("--depth 5 --threads 1", fens.join("\n")).success();
    fens.reverse();
    assert!(analyse("--depth 5 --threads 2", fens.join("\n")).success().lines().rev().eq(forwards.lines()));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let text = format!("Partie für Zoë\n{GAME}");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let clean = rows("--depth 1", &text);
    assert_eq!(clean.len(), 27);
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1, marked.clone().into_bytes()] {
        assert_eq!(rows("--depth 1", bytes), clean);
    }
}

#[test]
fn a_bad_record_is_named_and_the_others_are_analysed() {
    let finished =
        analyse("--depth 1 --format json", format!("{START}\nWWW/... w 9 9\n\n1. d6 f4\n2. f4\n\n{GAME}"));
    assert_eq!(json_lines(&finished.stdout).len(), 28);
    let errors = finished.failure(1);
    assert!(errors.contains("line 2: wrong board") && errors.contains("2 records"), "{errors}");
    assert!(errors.contains("line 5: White's move 2, 'f4': illegal: f4 is occupied"), "{errors}");

    assert!(analyse("", "").failure(1).contains("no position and no game"));
    assert!(run(["analyse", "no-such-file"]).failure(1).contains("cannot read no-such-file"));
    assert!(analyse("--option Hsah=4", START).failure(1).contains("Hsah"));
    assert!(analyse("--depth 0", START).failure(2).contains("--depth"));
}

#[test]
fn a_missed_win_is_a_blunder_in_every_format() {
    let game = format!("[FEN \"{WIN_IN_ONE}\"]\n30. a7-c5 {{oops}} *");
    let row = &rows("--depth 4", &game)[0];
    assert_eq!((&row["judgement"], &row["played_score"]), (&json!("blunder"), &json!({"mate": -1})));
    let remark =
        format!("Blunder: this turned a win into a loss. {} was best.", row["bestmove"].as_str().unwrap());

    let text = analyse("--depth 4", &game).success();
    assert!(text.contains(&format!("30.    a7-c5??         #-1  {remark}")), "{text}");
    assert!(text.contains("White: inaccuracies 0, mistakes 0, blunders 1"), "{text}");

    let csv = analyse("--depth 4 --format csv", &game).success();
    let table: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    let cells = ["fen", "mate", "played", "played_mate", "judgement"].map(|name| table[0][name].as_str());
    assert_eq!((table.len(), cells), (2, [WIN_IN_ONE, "1", "a7-c5", "-1", "blunder"]));

    let pgn = analyse("--depth 4 --format pgn", &game).success();
    let why = row["explanation"].as_str().unwrap();
    assert!(why.ends_with("In the end Black wins: White is down to two men."), "{why}");
    let expected = format!("30. a7-c5?? {{oops}} {{[%eval #-1] {remark} {why} [%review 1 2 ");
    assert!(pgn.replace('\n', " ").contains(&expected) && pgn.contains("(30. f6-g7x"), "{pgn}");
}

#[test]
fn annotating_keeps_the_game_and_adds_nothing_the_second_time() {
    let once = finish(merels(["analyse", "--depth=4", "--format=pgn"]).arg(data("game.pgn")), "").success();
    assert!(once.contains("[White \"Ada\"]") && once.replace('\n', " ").contains("Three men fly."), "{once}");
    assert_eq!(rows("--depth 1", &once), rows("--depth 1", GAME));
    assert_eq!(analyse("--depth 4 --format pgn", &once).success(), once);
}

#[test]
fn a_review_stands_beside_the_authors_notes_and_is_no_part_of_the_game() {
    let game = format!("[FEN \"{WIN_IN_ONE}\"]\n30. a7-c5!! {{my novelty [%eval 1.5]}} *");
    let pgn = analyse("--depth 4 --format pgn", &game).success();
    assert!(
        pgn.replace('\n', " ").contains("a7-c5!! $4 {my novelty [%eval 1.5]} {[%eval #-1] Blunder"),
        "{pgn}"
    );

    let record = merels::record::read(&pgn, Default::default()).unwrap().0.remove(0);
    let (moves, note) = (record.game.moves(), &record.notes[0]);
    assert_eq!((moves.len(), &note.glyphs[..], note.variations.len()), (1, &[3][..], 0));
    let refutation = &note.review.as_ref().unwrap().variations[1];
    assert!(refutation.len() > 1 && refutation[0].0 == moves[0]);

    let position = analyse("--depth 1 --format pgn", format!("Puzzle 1\n{WIN_IN_ONE}; easy")).success();
    assert!(position.contains("{Puzzle 1\neasy} {[%eval #1]"), "{position}");
}

#[test]
fn a_files_rules_hold_and_a_flag_that_contradicts_them_is_refused() {
    // White wins at once, but only by flying.
    let position = "WW./.../.../....../.../B.W/B.B w 0 0";
    for header in ["# rules Variant=noflying", "# noflying: position; its value for the mover"] {
        let file = format!("{header}\n{position}");
        assert_eq!(
            rows("--depth 1", &file)[0]["bestmove"],
            rows("--depth 1 --variant noflying", position)[0]["bestmove"]
        );
        assert_ne!(rows("--depth 1", &file)[0]["bestmove"], rows("--depth 1", position)[0]["bestmove"]);
        for command in ["analyse", "convert", "puzzles"] {
            let refused = finish(&mut merels([command, "-", "--variant", "nine"]), &file);
            assert_eq!(refused.stdout, "");
            assert!(refused.failure(1).contains("line 1: this file is for Variant noflying"), "{command}");
        }
    }
}

#[test]
fn no_break_spaces_in_toml_are_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.toml");
    std::fs::write(&path, b"version\xa0=\xa01\n\xa0\xa0variant = \"nine\" # f\xfcr Ada\n").unwrap();
    finish(merels(["analyse", "-", "--depth=1", "--weights"]).arg(&path), START).success();
}

#[test]
fn an_exam_counts_errors_in_all_and_while_placing() {
    let placing = "WW./.../.../....../.../B../B.B w 1 0";
    let exam = format!(
        "# position; value; moves\n{WIN_IN_ONE}; win 1; f6-g7xa1 f6-g7xb2 f6-g7xg1\n{placing}; draw; c3\n"
    );
    for exam in [exam.replace("; ", ","), exam.replace("; ", "\t"), exam.replace(' ', "\u{a0}"), exam.clone()]
    {
        let text = analyse("--depth 3", exam).success();
        assert!(text.ends_with("WRONG, right is c3\nExam errors: 1 of 2; while placing: 1 of 1\n"), "{text}");
    }
    let marks: Vec<_> = rows("--depth 3", exam).iter().map(|row| row["correct"].clone()).collect();
    assert_eq!(marks, [true, false]);
    for (answer, fault) in [
        ("draw; a7", "move 'a7'"),
        ("drawn; c3", "not 'drawn'"),
        ("a; b; c3", "not 'a'"),
        ("win;", "no right move"),
    ] {
        assert!(analyse("--depth 1", format!("{placing}; {answer}")).failure(1).contains(fault), "{answer}");
    }
}

#[test]
fn answers_come_while_the_pipe_is_open_and_end_with_their_reader() {
    let mut command = merels(["analyse", "-", "--depth", "2"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for fen in [START, WIN_IN_ONE] {
        writeln!(input, "{fen}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(fen));
    }
    drop(answers);
    while writeln!(input, "{START}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn several_lines_come_in_every_format() {
    let game = "1. d6 a1";
    let searched = rows("--depth 3 --multipv 3", game);
    assert_eq!(searched, rows("--depth 3 --option multipv=3", game));
    assert!(rows("--depth 3", game)[0].get("multipv").is_none());
    let lines = searched[0]["multipv"].as_array().unwrap();
    let moves: Vec<_> = lines.iter().map(|line| line["pv"][0].as_str().unwrap()).collect();
    assert!(moves.len() == 3 && moves[0] == searched[0]["bestmove"] && moves[1] != moves[2], "{moves:?}");
    assert!(lines.is_sorted_by_key(|line| -line["score"]["cp"].as_i64().unwrap()));

    let output =
        |format, input: &str| analyse(&format!("--depth 3 --multipv 3 --format {format}"), input).success();
    let text = output("text", game);
    assert!(text.lines().any(|line| line.trim().starts_with("3)") && line.contains(moves[2])), "{text}");

    let csv = output("csv", game);
    let first: HashMap<String, String> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().next().unwrap().unwrap();
    assert!(
        first["pv3"].starts_with(moves[2]) && first["cp3"].parse().ok() == lines[2]["score"]["cp"].as_i64(),
        "{csv}"
    );

    let pgn = output("pgn", game);
    let flat = pgn.replace('\n', " ");
    assert!(moves.iter().all(|&mv| mv == "d6" || flat.contains(&format!("(1. {mv} {{[%eval"))), "{pgn}");
    assert_eq!((flat.matches("Or: ").count(), output("pgn", &pgn)), (2, pgn));

    assert!(analyse("--multipv 2 --option MultiPV=3", game).failure(1).contains("either"));
}

#[test]
fn a_data_file_is_read_under_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("six.csv");
    finish(merels(["datagen", "--variant=six", "--positions=10", "--nodes=50", "--out"]).arg(&path), "")
        .success();
    let data = std::fs::read_to_string(&path).unwrap();
    let positions: Vec<_> = data.lines().skip(4).map(|row| row.split(',').next().unwrap()).collect();
    assert!(!positions.is_empty());
    for data in [data.clone(), data.replace(',', ";"), data.replace(',', "\t")] {
        let finished = analyse("--depth 1 --format json", data);
        assert_eq!(finished.stderr, "");
        assert!(json_lines(&finished.success()).iter().map(|row| &row["fen"]).eq(&positions));
    }
    assert!(
        analyse("", data.replace("data 1", "data 9"))
            .failure(1)
            .contains("line 1: the data is of version '9'")
    );
}

#[test]
fn warnings_go_to_standard_error_and_are_no_failure() {
    let finished = analyse("--depth 1", GAME.replace("1-0", "0-1"));
    assert!(finished.stderr.starts_with("warning: line 9: the result is given as 0-1, but the moves say"));
    assert!(finished.success().contains("White wins"));
}

#[test]
fn play_past_the_endgame_limit_is_analysed() {
    let shuffle = "a7-a4 g1-g4 a4-a7 g4-g1";
    let rows =
        rows("--depth 1 --endgame-plies 2", format!("W.W/.W./W../....../.../.B./B.B w 0 0 moves {shuffle}"));
    assert!(rows.len() == 4 && rows.iter().all(|row| row["bestmove"].is_string()));
}

#[test]
fn a_long_game_without_draw_rules_is_analysed_to_its_end() {
    let shuffle = "a7-a4 g1-g4 a4-a7 g4-g1 ".repeat(600);
    let flags = "--depth 1 --repetitions 0 --no-progress-plies 0";
    let rows = rows(flags, format!("W.W/.W./W../....../..B/.B./B.B w 0 0 moves {shuffle}"));
    assert_eq!((rows.len(), &rows[2400]["bestmove"]), (2401, &rows[0]["bestmove"]));
}

#[test]
fn threads_that_cannot_be_had_are_refused() {
    assert!(analyse("--threads 100000", START).failure(2).contains("--threads"));
    assert!(analyse("--threads 1024 --hash 30000", START).failure(1).contains("lower --threads or --hash"));
    #[cfg(target_os = "linux")]
    {
        let mut capped = std::process::Command::new("sh");
        capped.args([
            "-c",
            "ulimit -v 500000; exec \"$0\" analyse - --threads 100",
            env!("CARGO_BIN_EXE_merels"),
        ]);
        assert!(finish(&mut capped, START).failure(1).contains("100 searches at once need"));
    }
}

#[test]
fn convert_writes_playok_and_back() {
    let convert = |to, input: &str| finish(&mut merels(["convert", "-", "--to", to]), input);
    let playok = convert("playok", GAME).success();
    assert!(playok.contains("1. 20 15 2. 14 8") && playok.contains("{Three men"), "{playok}");
    assert_eq!(convert("pgn", &playok).success(), convert("pgn", GAME).success());

    let titled = "{Club final} 1. d2 d6 2. f2 a7 3. b2xd6 1-0";
    assert_eq!(
        convert("pgn", &convert("playok", titled).success()).success(),
        convert("pgn", titled).success()
    );

    let finished = convert("playok", "1. d6 d6\n1. a7");
    assert!(
        finished.stdout.contains("1. 1 *") && finished.failure(1).contains("line 1: Black's move 1, 'd6'")
    );
}
