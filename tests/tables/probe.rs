//! `merels tables probe`, and what else reads values in bulk.

use merels::rules::{Game, Rules, Variant};
use merels::tables::{Tables, Wdl};
use serde_json::{Value, json};

use crate::{common, folder, probe, run_on, six, solved};

#[test]
fn every_value_is_the_movers_and_the_best_move_comes_first() {
    let dir = solved("--variant three");
    let input = "\u{feff}WW./B.W/BB. w 0 0\r\n\r\nstartpos moves b2\r\nWWW/B../BB. b 0 0\r\n";
    let output = probe(dir.path(), "--variant three --format json", input).success();
    let rows: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (&rows[0]["fen"], &rows[0]["value"], &rows[0]["plies"]),
        (&json!("WW./B.W/BB. w 0 0 0 1"), &json!("win"), &json!(1))
    );
    assert_eq!(rows[0]["moves"][0], json!({ "move": "c2-c3", "value": "win", "plies": 1 }));
    assert!(rows[0]["moves"].as_array().unwrap().iter().skip(1).all(|other| other["plies"] != 1));
    assert_eq!((&rows[1]["value"], rows[1]["moves"].as_array().unwrap().len()), (&json!("loss"), 8));
    assert_eq!(rows[2], json!({ "fen": "WWW/B../BB. b 0 0 0 1", "value": "loss", "plies": 0, "moves": [] }));

    let text = probe(dir.path(), "--variant three", "WW./B.W/BB. w 0 0").success();
    assert!(text.starts_with("WW./B.W/BB. w 0 0 0 1\twin 1\tc2-c3 win 1, "), "{text}");
}

#[test]
fn what_the_tables_lack_is_unknown_and_a_bad_line_spares_the_rest() {
    let dir = solved("--variant six --flying on --max-men 6");
    let run = probe(
        dir.path(),
        "--variant six --flying on --format json",
        "startpos\n../.. w 0 0\nW.W/B../...B/.W./B.. w 0 0\n",
    );
    let values: Vec<_> = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["value"].clone())
        .collect();
    assert!(values.len() == 2 && values[0] == "unknown" && values[1] != "unknown", "{run:?}");
    assert!(run.failure(1).contains("error: line 2: wrong board"));

    assert!(probe(dir.path(), "--variant nine", "startpos").failure(1).contains("holds no tables for nine"));
    assert!(probe(dir.path(), "--variant six", "startpos").failure(1).contains("not for six, Flying off"));
}

#[test]
fn an_exam_is_hard_true_and_passed_from_the_tables() {
    let exam = run_on(six(), "tables exam --variant six --count 20").success();
    assert_eq!(exam, run_on(six(), "tables exam --variant six --count 20").success());
    let rules = Rules::new(Variant::Six);
    for (number, line) in exam.lines().skip(2).enumerate() {
        let [fen, _, right] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let position = rules.parse_position(fen).unwrap();
        assert!(3 * right.split(' ').count() <= rules.moves(&position).len(), "{line}");
        assert_eq!(fen.split(' ').skip(2).take(2).eq(["0", "0"]), number % 2 == 1, "{line}");
    }
    let flags = ["analyse", "-", "--variant", "six", "--depth", "1", "--format", "json", "--tables"];
    let run = common::finish(common::merels(flags).arg(six()), &exam);
    assert!(run.stderr.contains("Exam errors: 0 of 20"), "{run:?}");
}

#[test]
fn a_book_has_only_draws_and_says_when_there_are_too_few() {
    let (rules, book) =
        (Rules::new(Variant::Six), run_on(six(), "tables openings --variant six --count 30").success());
    let tables = Tables::open(six(), &rules).unwrap();
    assert_eq!(book.lines().count(), 32);
    for line in book.lines().skip(2) {
        let mut game = Game::new(rules);
        game.play_all(line.split(' ')).unwrap();
        assert_eq!((game.moves().len(), tables.value(game.position()).unwrap().unwrap().wdl), (4, Wdl::Draw));
    }
    assert!(
        run_on(six(), "tables openings --variant six --plies 1").failure(1).contains("found only 2 of 200")
    );
}

#[test]
fn datagen_can_write_exact_labels_only() {
    let (dir, tables) = (folder(), solved("--variant six --max-men 9"));
    let out = dir.path().join("exact.csv");
    let mut datagen =
        common::merels("datagen --variant six --positions 50 --nodes 50 --exact-only --tables".split(' '));
    common::finish(datagen.arg(tables.path()).arg("--out").arg(&out), "").success();
    let text = std::fs::read_to_string(out).unwrap();
    let mut rows =
        text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let filled =
        |row: &[&str], name| !row[header.iter().position(|&column| column == name).unwrap()].is_empty();
    assert_eq!(
        rows.filter(|row| filled(row, "exact") && !filled(row, "result") && !filled(row, "score")).count(),
        50
    );
}
