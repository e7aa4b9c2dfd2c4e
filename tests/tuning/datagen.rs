use std::collections::HashSet;

use merels::engine::{Engine, Limits, Score, Signals};
use merels::rules::{Game, Rules, Variant};

use crate::{Folder, rows};

const QUICK: &str = "datagen --nodes 100";

/// The 16 images of a position of nine men's morris, worked out from the names of the points.
fn images(fen: &str) -> Vec<String> {
    let (board, rest) = fen.split_once(' ').unwrap();
    let names = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
    let points: Vec<_> =
        names.split(' ').map(|name| [name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1']).collect();
    let men: Vec<_> = board.chars().filter(|&letter| letter != '/').collect();
    let image = |symmetry: u8| {
        let mut sources = points.iter().map(|&[mut x, mut y]| {
            if symmetry & 1 != 0 {
                x = 6 - x;
            }
            if symmetry & 2 != 0 {
                y = 6 - y;
            }
            let point = if symmetry & 4 != 0 { [y, x] } else { [x, y] };
            let point = if symmetry & 8 != 0 {
                point.map(|at| [2, 1, 0, 3, 6, 5, 4][usize::from(at)])
            } else {
                point
            };
            men[points.iter().position(|&known| known == point).unwrap()]
        });
        let board: String =
            board.chars().map(|letter| if letter == '/' { '/' } else { sources.next().unwrap() }).collect();
        format!("{board} {}", rest.split(' ').take(3).collect::<Vec<_>>().join(" "))
    };
    (0..16).map(image).collect()
}

fn classes(data: &str) -> HashSet<String> {
    rows(data).iter().map(|row| images(row[0]).into_iter().min().unwrap()).collect()
}

#[test]
fn the_seed_decides_the_file_and_the_threads_do_not() {
    let folder = Folder::new();
    let make = |name: &str, flags: &str| {
        folder.run(&format!("{QUICK} --positions 3000 --out {name} {flags}")).success();
        folder.read(name)
    };
    let data = make("a.csv", "--threads 1");
    assert_eq!(make("b.csv", "--threads 3"), data);
    assert_ne!(rows(&make("c.csv", "--seed 2")), rows(&data));
    assert_eq!((rows(&data).len(), classes(&data).len()), (3000, 3000));
}

#[test]
fn scores_and_results_are_both_whites() {
    let folder = Folder::new();
    folder.run(&format!("{QUICK} --positions 3000 --out a.csv")).success();
    let data = folder.read("a.csv");
    let count = |sign: i32, result: &str| {
        let is_ahead = |row: &Vec<&str>| row[2].parse().is_ok_and(|score: i32| sign * score > 200);
        rows(&data).iter().filter(|row| is_ahead(row) && row[1] == result).count()
    };
    assert!(count(1, "1-0") > 2 * count(1, "0-1"));
    assert!(count(-1, "0-1") > 2 * count(-1, "1-0"));
}

#[test]
fn a_random_move_voids_the_result_of_what_came_before() {
    let folder = Folder::new();
    folder.run(&format!("{QUICK} --positions 200 --noise 100 --out a.csv")).success();
    let data = folder.read("a.csv");
    assert_eq!(rows(&data).iter().filter(|row| row[1].is_empty() && !row[2].is_empty()).count(), 200);
}

#[test]
fn a_file_that_was_cut_off_anywhere_is_continued_to_the_same_end() {
    let folder = Folder::new();
    let command = format!("{QUICK} --positions 300 --threads 1 --out a.csv");
    folder.run(&command).success();
    let whole = folder.read("a.csv");
    let first_row = whole.find("game\n").unwrap() + "game\n".len();
    for length in [0, 20, first_row, first_row + 9, whole.len() / 2, whole.len() - 1, whole.len()] {
        folder.write("a.csv", &whole[..length]);
        folder.run(&command).success();
        assert_eq!(folder.read("a.csv"), whole, "cut at {length}");
    }
    folder.run(&format!("{QUICK} --positions 100 --out b.csv")).success();
    folder.run(&format!("{QUICK} --positions 300 --out b.csv")).success();
    assert_eq!(folder.read("b.csv"), whole);
}

#[test]
fn a_file_of_other_settings_or_of_another_kind_is_left_alone() {
    let folder = Folder::new();
    folder.run(&format!("{QUICK} --positions 50 --out a.csv")).success();
    folder.write("notes.txt", "no line end");
    for (file, flags, cause) in [
        ("a.csv", "--seed 2", "seed=1"),
        ("a.csv", "--men-only", "weights="),
        ("a.csv", "--flying off", "Flying=off"),
        ("notes.txt", "", "not a data file"),
    ] {
        let before = folder.read(file);
        let error = folder.run(&format!("{QUICK} --out {file} {flags}")).failure(1);
        assert!(error.contains(file) && error.contains(cause), "{error}");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn a_data_file_of_version_1_is_continued() {
    let folder = Folder::new();
    folder.fetch("training-v1.csv");
    let old = folder.read("training-v1.csv");
    folder.run(&format!("{QUICK} --variant six --positions 150 --out training-v1.csv")).success();
    let new = folder.read("training-v1.csv");
    assert!(new.starts_with(&old) && rows(&old).len() < 150 && rows(&new).len() == 150);
}

#[test]
fn no_image_of_an_excluded_position_enters_the_data() {
    let folder = Folder::new();
    folder.run(&format!("{QUICK} --positions 400 --out a.csv")).success();
    let data = folder.read("a.csv");
    let exam: String = rows(&data)
        .iter()
        .zip(0..)
        .map(|(row, n)| format!("{}; draw; a1\n", images(row[0])[n % 16]))
        .collect();
    folder.write("exam.txt", format!("# position; value; moves\n{exam}"));
    folder.run(&format!("{QUICK} --positions 400 --exclude exam.txt --out b.csv")).success();
    assert!(classes(&folder.read("b.csv")).is_disjoint(&classes(&data)));

    folder.write("exam.txt", format!("{exam}WWW/B w 0 0\n"));
    assert!(folder.run(&format!("{QUICK} --exclude exam.txt --out c.csv")).failure(1).contains("line 401"));
}

#[test]
fn an_exam_of_other_rules_excludes_nothing_by_mistake() {
    let folder = Folder::new();
    folder.write("exam.txt", "# noflying: position; value; moves\nstartpos; draw; a1\n");
    for command in ["datagen --positions 9", "train --tables ."] {
        let error = folder.run(&format!("{command} --exclude exam.txt --out a")).failure(1);
        assert!(error.contains("exam.txt: line 1: this file is for Variant noflying"), "{error}");
    }
    folder.run(&format!("{QUICK} --variant noflying --positions 9 --exclude exam.txt --out a")).success();
}

#[test]
fn tables_add_the_values_that_a_full_search_finds() {
    let folder = Folder::new();
    folder.run("solve --variant three --dir tables").success();
    folder.run("datagen --variant three --nodes 20 --positions 100 --tables tables --out a.csv").success();
    let (data, rules, mut engine) = (folder.read("a.csv"), Rules::new(Variant::Three), Engine::new());
    assert_eq!(rows(&data).len(), 100);
    for row in rows(&data) {
        let game = Game::from_position(rules, rules.parse_position(row[0]).unwrap());
        let limits = Limits { mate: Some(7), ..Limits::default() };
        let expected = match engine.search(&game, &limits, &Signals::new(), drop).score() {
            Some(Score::Mate(moves)) if (moves > 0) == row[0].contains(" w ") => "1-0",
            Some(Score::Mate(_)) => "0-1",
            _ => "1/2-1/2",
        };
        assert_eq!(row[3], expected, "{row:?}");
    }

    let error = folder.run("datagen --variant six --tables tables --out b.csv").failure(1);
    assert!(error.contains("no tables for six") && !folder.path("b.csv").exists(), "{error}");
}

#[test]
fn a_small_variant_runs_out_of_positions() {
    let folder = Folder::new();
    let finished = folder.run("datagen --variant three --nodes 20 --random-plies 2 --out a.csv");
    assert!(finished.stderr.contains("no new positions"), "{finished:?}");
    let count = rows(&folder.read("a.csv")).len();
    assert!(finished.success().starts_with(&format!("{count} positions")) && count > 10);
}

#[test]
fn every_variant_can_be_tuned() {
    let folder = Folder::new();
    for variant in Variant::ALL {
        folder
            .run(&format!("{QUICK} --variant {variant} --positions 200 --threads 1 --out {variant}.csv"))
            .success();
        let data = folder.read(&format!("{variant}.csv"));
        assert!(rows(&data).iter().all(|row| Rules::new(*variant).parse_position(row[0]).is_ok()));
        folder.run(&format!("tune {variant}.csv --out out.toml")).success();
        assert!(folder.read("out.toml").contains(&format!("variant = \"{variant}\"")));
    }
}

#[test]
fn a_second_run_on_the_same_file_is_refused() {
    let folder = Folder::new();
    let command = format!("{QUICK} --positions 1000000000 --threads 1 --out a.csv");
    let _first = folder.start(&command, "a.csv");
    assert!(folder.run(&command).failure(1).contains("a.csv: another run is writing it"));
}

#[test]
fn games_that_give_no_position_are_an_error_that_says_why() {
    let folder = Folder::new();
    let error = folder.run(&format!("{QUICK} --repetitions 1 --out a.csv")).failure(1);
    assert!(error.contains("over before its first move") && error.contains("repeated"), "{error}");
    // The empty file does not stand in the way of better flags.
    folder.run(&format!("{QUICK} --positions 10 --out a.csv")).success();
}
