//! Interrupted solves, and damaged or foreign files.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use merels::engine::{Engine, Limits, Report, Signals};
use merels::rules::{Game, Rules, Variant};
use merels::tables::{Distance, Tables, Wdl};

use crate::{
    ask, common, copy_of, endless_six, engine, files_in, folder, rules_with, run_on, six, solved, table,
};

/// Each file's checksum, by its name.
pub fn contents(dir: &Path) -> BTreeMap<PathBuf, u32> {
    files_in(dir)
        .into_iter()
        .map(|file| (file.clone(), crc32fast::hash(&fs::read(dir.join(file)).unwrap())))
        .collect()
}

#[test]
fn a_killed_solve_keeps_its_tables_and_goes_on() {
    for (limit, subfolder, whole) in [("100", "draw-rules-100", six()), ("0", "", endless_six())] {
        let (dir, words) = (folder(), format!("solve --variant six --no-progress-plies {limit}"));
        let mut solve = common::merels(words.split(' ').chain(["--threads", "1", "--dir"]));
        let mut child = solve.arg(dir.path()).stderr(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(progress.any(|line| line.contains("5 against 4")));
        child.kill().unwrap();
        child.wait().unwrap();

        let written =
            || fs::metadata(dir.path().join(subfolder).join("six-4-4.table")).unwrap().modified().unwrap();
        let before = written();
        assert!(!run_on(dir.path(), &words).stderr.contains("4 against 4"));
        assert_eq!(written(), before);
        assert_eq!(contents(dir.path()), contents(whole));
    }
}

#[test]
fn a_partial_set_grows_into_the_whole() {
    for (limit, whole) in [(100, six()), (0, endless_six())] {
        let dir = solved(&format!("--variant six --no-progress-plies {limit} --max-men 8"));
        assert_eq!(run_on(dir.path(), "tables verify").success(), "6 files verified\n");
        run_on(dir.path(), &format!("solve --variant six --no-progress-plies {limit}")).success();
        assert_eq!(contents(dir.path()), contents(whole));
    }
}

#[test]
fn any_damage_is_named_played_around_and_mended() {
    let damages: [fn(&mut Vec<u8>); 7] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.push(0),
        |bytes| bytes[0] ^= 1,
        |bytes| bytes[40] ^= 1,
        |bytes| bytes[300] ^= 1,
        |bytes| *bytes = fs::read(table(six(), "six-3-4")).unwrap(),
    ];
    let dir = copy_of(six());
    let path = table(dir.path(), "six-3-3");
    for (number, damage) in damages.into_iter().enumerate() {
        let mut bytes = fs::read(table(six(), "six-3-3")).unwrap();
        damage(&mut bytes);
        fs::write(&path, bytes).unwrap();
        assert!(run_on(dir.path(), "tables verify").failure(1).contains("six-3-3.table"), "damage {number}");

        let replies =
            ask(dir.path(), "six", "position fen W.W/B../...B/.W./B.. w 0 0\ngo depth 4\ngo depth 4");
        let errors: Vec<_> = replies.lines().filter(|line| line.starts_with("info string error:")).collect();
        assert!(errors.len() == 1 && errors[0].contains("six-3-3.table"), "damage {number}: {replies}");
        assert!(!replies.contains("unproven") && !replies.contains("bestmove none"), "{replies}");
    }
    fs::write(&path, "not a table").unwrap();
    run_on(dir.path(), "solve --variant six").success();
    assert_eq!(contents(dir.path()), contents(six()));
}

#[test]
fn verify_notices_a_change_to_any_byte() {
    let dir = solved("--variant three");
    assert_eq!(run_on(dir.path(), "tables verify").success(), "1 file verified\n");
    let path = table(dir.path(), "three-3-3");
    let sound = fs::read(&path).unwrap();
    for at in (0..sound.len()).step_by(3) {
        let mut bytes = sound.clone();
        bytes[at] ^= 0x10;
        fs::write(&path, bytes).unwrap();
        assert!(run_on(dir.path(), "tables verify").failure(1).contains("three-3-3.table"), "byte {at}");
    }
}

#[test]
fn tables_of_other_rules_are_neither_used_nor_replaced() {
    let replies = ask(six(), "six", "setoption Flying on\ngo depth 2");
    assert!(replies.contains("six-3-3.table: it is for six, Flying off, NoProgressPlies 100"), "{replies}");
    assert!(replies.contains("tbhits 0"), "{replies}");
    assert!(ask(six(), "nine", "go depth 2").contains("holds no tables for nine"));
    assert!(run_on(six(), "solve --variant six --flying on").failure(1).contains("another folder"));
    assert!(run_on(endless_six(), "solve --variant six --flying on").failure(1).contains("another folder"));
}

#[test]
fn what_cannot_be_done_is_refused_before_it_starts() {
    let dir = folder();
    let refusal = run_on(dir.path(), "solve --variant twelve --capture-per-mill --max-men 6").failure(1);
    assert!(refusal.contains("CapturePerMill"), "{refusal}");
    for (flags, cause) in [
        ("--variant lasker --capture-per-mill --dry-run", "CapturePerMill"),
        ("--rule-set gar --take-from-mills never --dry-run", "MillReturn"),
        ("--variant six --draw-rules --no-progress-plies 0", "--no-progress-plies"),
        ("--variant six --max-men 6 --hands", "lasker"),
        ("--max-men 9 --memory 1", "--memory"),
    ] {
        let refusal = run_on(dir.path(), &format!("solve {flags}")).failure(1);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(run_on(dir.path(), "solve --max-men 5").failure(2).contains("--max-men"));
    let plan = run_on(dir.path(), "solve --max-men 8 --dry-run").stderr;
    assert!(
        ["6 tables to solve", "Time:", "Memory:", "Disk:"].iter().all(|part| plan.contains(part)),
        "{plan}"
    );
    assert!(run_on(dir.path(), "tables verify").failure(1).contains("holds no such tables"));
    assert!(ask(&dir.path().join("missing"), "six", "isready").contains("error: cannot read the tables"));
}

#[test]
fn a_table_that_changes_while_open_gives_an_error_and_the_next_source_answers() {
    let changes: [fn(&Path); 3] = [
        |path| fs::write(path, "").unwrap(),
        |path| fs::write(path, vec![0; fs::read(path).unwrap().len()]).unwrap(),
        |path| fs::write(path, fs::read(table(six(), "six-5-5")).unwrap()).unwrap(),
    ];
    let rules = Rules::new(Variant::Six);
    let game = Game::from_position(rules, rules.parse_position("W.W/B.B/W..B/.W./B.. w 0 0").unwrap());
    for change in changes {
        let dir = copy_of(six());
        let mut engine = engine(dir.path());
        assert_eq!(engine.exact_value(&rules, &rules.start(), &Signals::new()), Some(Wdl::Draw));
        change(&table(dir.path(), "six-4-4"));
        let mut errors = Vec::new();
        let result = engine.search(&game, &Limits::depth(4), &Signals::new(), |report| {
            if let Report::Error(error) = report {
                errors.push(error);
            }
        });
        assert!(errors.len() == 1 && errors[0].contains("six-4-4.table"), "{errors:?}");
        assert_eq!(
            result.score(),
            Engine::new().search(&game, &Limits::depth(4), &Signals::new(), drop).score()
        );
    }
}

#[test]
fn a_second_solve_is_refused_and_the_next_one_tidies_up() {
    let dir = folder();
    let mut solve = common::merels(["solve", "--max-men", "11", "--threads", "1", "--dir"]);
    let mut child = solve.arg(dir.path()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().contains("to solve"));
    let second = run_on(dir.path(), "solve --max-men 6 --flying off");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second.failure(1).contains("another solve of nine is at work"));

    for name in [".nine-3-4.table.a1B2c3", ".notes.txt"] {
        fs::write(dir.path().join(name), "half").unwrap();
    }
    run_on(dir.path(), "solve --max-men 6").success();
    let hidden: Vec<_> =
        contents(dir.path()).into_keys().filter(|name| name.to_str().unwrap().starts_with('.')).collect();
    assert_eq!(hidden, [Path::new(".notes.txt")]);
}

#[test]
fn verify_names_a_mix_of_rules_and_a_copy_under_a_wrong_name() {
    for other_rules in ["--flying on", "--take-from-mills always"] {
        let (dir, other) = (copy_of(six()), solved(&format!("--variant six --max-men 6 {other_rules}")));
        fs::copy(table(other.path(), "six-3-3"), table(dir.path(), "six-3-3")).unwrap();
        let error = run_on(dir.path(), "tables verify").failure(1);
        assert!(error.contains("mixes rules") && error.contains("six-3-3.table"), "{error}");
    }
    let dir = copy_of(six());
    fs::copy(table(six(), "six-3-4"), table(dir.path(), "six-4-3")).unwrap();
    for command in ["tables verify", "solve --variant six"] {
        let error = run_on(dir.path(), command).failure(1);
        assert!(
            error.contains("six-4-3.table: it is a copy of draw-rules-100/six-3-4.table")
                && !error.contains("again"),
            "{error}"
        );
    }
}

#[test]
fn files_of_version_2_open() {
    let dir = common::data("tables-v2");
    assert_eq!(run_on(&dir, "tables verify").success(), "3 files verified\n");
    let value = |rules: Rules, fen| {
        let value =
            Tables::open(&dir, &rules).unwrap().value(&rules.parse_position(fen).unwrap()).unwrap().unwrap();
        (value.wdl, value.distance)
    };
    let three = rules_with(Variant::Three, "NoProgressPlies=4");
    assert_eq!(value(three, "WW./B.W/BB. w 0 0 3"), (Wdl::Win, Some(Distance::End(1))));
    assert_eq!(value(three, "WW./B.W/BB. w 0 0 4"), (Wdl::Draw, None));
    let two_in_a_line = "WW./.../.../....../.../B../..B w 1 1";
    assert_eq!(value(Rules::new(Variant::Lasker), two_in_a_line).0, Wdl::Win);
}

#[test]
fn files_of_version_1_open() {
    let dir = common::data("tables-v1");
    assert_eq!(run_on(&dir, "tables verify").success(), "3 files verified\n");
    assert!(run_on(&dir, "tables stats --variant three").success().contains("3\t3\t120\t63\t45\t"));
    assert!(ask(&dir, "three", "position fen B.W/.WB/BW. w 0 0\ngo depth 1").contains("score mate"));
    let replies = ask(&dir, "six", "position startpos moves d6\ngo depth 1");
    assert!(replies.contains("score cp 0") && !replies.contains("info string"), "{replies}");
}
