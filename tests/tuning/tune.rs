use merels::engine::Engine;
use merels::rules::Rules;

use crate::{Folder, rows};

/// A folder with some self-play in `data.csv`.
fn desk_with_data(positions: u32) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("datagen --nodes 100 --positions {positions} --out data.csv")).success();
    folder
}

#[test]
fn the_weights_behind_the_scores_are_found_again() {
    let folder = desk_with_data(8_000);
    let (rules, data) = (Rules::default(), folder.read("data.csv"));
    folder.run("tune data.csv --men-only --freeze '*' --out planted.toml").success();
    let mut planted = folder.engine("planted.toml");
    let secrets = [("moving_men", 140), ("moving_mobility", 12), ("placing_crossings", -9)];
    for (name, value) in secrets {
        planted.set_option(name, &value.to_string()).unwrap();
    }
    let label = |engine: &Engine, fen: &str| {
        let score = engine.evaluate(&rules, &rules.parse_position(fen).unwrap()).total;
        format!("{fen};{}\n", if fen.contains(" w ") { score } else { -score })
    };
    let table: String = rows(&data).iter().map(|row| label(&planted, row[0])).collect();
    folder.write("scores.csv", format!("FEN;Score\n{table}"));

    folder.run("tune scores.csv --men-only --scale 100 --out found.toml").success();
    for (name, value) in secrets {
        assert!((folder.value("found.toml", name) - value).abs() <= 5, "{}", folder.read("found.toml"));
    }
}

#[test]
fn a_fit_is_shown_and_spares_what_is_frozen() {
    let folder = desk_with_data(8_000);
    folder.write("start.toml", "version = 1\nmoving_men = 77\nmoving_mobility = -40\ncontempt = 3\n");
    let command = "tune data.csv --weights start.toml --freeze 'MOVING_MEN,flying_*' --out new.toml";
    let table = folder.run(&format!("{command} --threads 1")).success();
    let row = |name| {
        table
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>())
            .find(|row| row[0] == name)
            .unwrap()
    };
    let mobility = folder.value("new.toml", "moving_mobility");
    assert!(mobility > -20, "{table}");
    assert_eq!(row("moving_mobility")[1..3], ["-40", &mobility.to_string()]);
    assert_eq!(row("moving_men")[1..], ["77", "77", "frozen"]);
    assert_eq!(row("flying_men")[3], "frozen");
    assert_eq!(folder.value("new.toml", "contempt"), 3);
    assert!(folder.read("new.svg").contains("held out"));
    assert_eq!(folder.run(&format!("{command} --threads 3")).success(), table);
}

#[test]
fn the_fit_stops_when_only_the_training_part_gains() {
    let folder = Folder::new();
    let man_up = "W../.../.../....../.../.../... b 8 8";
    folder.write("rows.csv", format!("{man_up},1-0\n{man_up},0-1\n").repeat(50));
    folder.run("tune rows.csv --men-only --scale 200 --holdout 0.5 --out held.toml").success();
    folder.run("tune rows.csv --men-only --scale 200 --holdout 0 --out all.toml").success();
    let rules = Rules::default();
    let score = |file| folder.engine(file).evaluate(&rules, &rules.parse_position(man_up).unwrap()).total;
    assert_eq!(score("held.toml"), -100);
    assert!(score("all.toml").abs() < 20);
}

#[test]
fn an_exact_value_overrules_the_other_labels() {
    let folder = Folder::new();
    let row = "W../.../.../....../.../.../... b 8 8";
    folder.write(
        "both.csv",
        "fen,result,score,exact\n".to_owned() + &format!("{row},1-0,500,0-1\n").repeat(30),
    );
    folder.write("plain.csv", format!("{row},0-1\n").repeat(30));
    assert_eq!(
        folder.run("tune both.csv --out a.toml").success(),
        folder.run("tune plain.csv --out b.toml").success()
    );
}

#[test]
fn games_give_the_same_fit_as_their_positions() {
    let folder = Folder::new();
    let moves = ["d6", "f4", "d2", "b4", "d5"];
    let fens =
        (0..=moves.len()).map(|plies| format!("position startpos moves {}\nfen\n", moves[..plies].join(" ")));
    let fens = crate::common::script(format!("setoption variant six\n{}", fens.collect::<String>()));
    folder.write("rows.csv", fens.replace("fen ", "").replace('\n', ",0-1\n"));
    let game = |result| {
        format!(
            "[Variant \"Six Men's Morris\"]\n[Result \"{result}\"]\n\n1. d6 {{1/2}} f4 2. d2 b4 3. d5 {result}\n\n"
        )
    };
    folder.write("games.pgn", game("0-1") + &game("*"));

    let from_games = folder.run("tune games.pgn --out a.toml");
    assert!(from_games.stderr.contains("want of a result: 1"), "{from_games:?}");
    assert_eq!(from_games.success(), folder.run("tune rows.csv --variant six --out b.toml").success());
    assert_eq!(folder.read("a.toml"), folder.read("b.toml"));
}

#[test]
fn a_data_file_of_version_1_is_read_however_a_spreadsheet_saves_it() {
    let folder = Folder::new();
    folder.fetch("training-v1.csv");
    let table = folder.run("tune training-v1.csv --out a.toml").success();
    assert!(folder.read("a.toml").contains("variant = \"six\""));
    let resaved =
        format!("\u{feff}{}", folder.read("training-v1.csv").replace(',', "\t").replace('\n', "\t\t\r\n"));
    folder.write("resaved.txt", resaved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.run("tune resaved.txt --out b.toml").success(), table);
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let folder = Folder::new();
    folder.fetch("training-v1.csv");
    let start = ".../.../.../....../.../.../... w 9 9";
    folder.write("bad.csv", format!("fen,result\n{start},0-1\n\n{start}\n{start},maybe 1/2\n"));
    folder.write("nine.csv", format!("# rules Variant=nine\n{start},0-1\n"));
    folder.write("empty.csv", "fen,result\n");
    for (arguments, code, causes) in [
        (
            "bad.csv --out a.toml",
            1,
            &["bad.csv: line 4: the position has no label", "line 5: 'maybe 1/2'"][..],
        ),
        ("empty.csv --out a.toml", 1, &["no position"]),
        ("missing.csv --out a.toml", 1, &["missing.csv"]),
        ("training-v1.csv --variant nine --out a.toml", 1, &["line 5", "six", "nine"]),
        ("training-v1.csv --flying on --out a.toml", 1, &["line 5", "Flying default", "Flying on"]),
        ("training-v1.csv --rule-set wmd --variant six --out a.toml", 1, &["NoProgressPlies 40"]),
        ("training-v1.csv nine.csv --out a.toml", 1, &["nine.csv: line 2", "Variant nine", "Variant six"]),
        ("training-v1.csv --out ./training-v1.csv", 1, &["needs that file"]),
        ("training-v1.csv --out nowhere/a.toml", 1, &["nowhere"]),
        ("training-v1.csv --freeze movng_men --out a.toml", 2, &["moving_men?"]),
        ("training-v1.csv --holdout 1 --out a.toml", 2, &["0.9"]),
    ] {
        let error = folder.run(&format!("tune {arguments}")).failure(code);
        assert!(causes.iter().all(|cause| error.contains(cause)), "{error}");
    }
    assert!(
        !folder.path("a.toml").exists() && folder.read("training-v1.csv").starts_with("# merels data 1\n")
    );
}

#[test]
fn rows_that_look_like_comments_are_counted_or_named() {
    let folder = Folder::new();
    let row = "W../.../.../....../.../.../... b 8 8";
    folder.write("first.csv", format!("fen,score\n# a remark\n{row},5\n#{row},5\n# {row},5\n"));
    folder.write("second.csv", format!("id,fen,score\n1,{row},5\n#2,{row},5\n"));
    let finished = folder.run("tune first.csv second.csv --out a.toml");
    for (file, count) in [("first", 2), ("second", 1)] {
        let notice = format!("{file}.csv: rows left out because they begin with #: {count}\n");
        assert!(finished.stderr.contains(&notice), "{finished:?}");
    }
    folder.write("bad.csv", format!("fen,result,score\n{row},1-0,(140)\n"));
    assert!(folder.run("tune bad.csv --out a.toml").failure(1).contains("line 2: '(140)' is no score"));
}

#[test]
fn a_fit_without_a_gain_writes_no_match() {
    let folder = Folder::new();
    let man_up = "W../.../.../....../.../.../... b 8 8";
    folder.write("rows.csv", format!("{man_up},1-0\n{man_up},0-1\n").repeat(50));
    let finished =
        folder.run("tune rows.csv --men-only --scale 200 --holdout 0.5 --out a.toml --match m.toml");
    assert!(finished.stderr.contains("no improvement") && !folder.path("m.toml").exists(), "{finished:?}");
    finished.success();
}

#[test]
fn three_commands_lead_from_counting_men_to_a_confirmed_gain() {
    let folder = Folder::new();
    folder.run("datagen --men-only --nodes 200 --positions 20000 --out data.csv").success();
    folder.run("tune data.csv --men-only --out 'my \u{e9}.toml' --match sprt.toml").success();
    // Shorter games and a coarser test than the file has, to keep this quick.
    folder.write(
        "sprt.toml",
        folder.read("sprt.toml").replace("nodes 10000", "nodes 300").replace("elo1 = 10", "elo1 = 50"),
    );
    let report = folder.run("match sprt.toml --out sprt").success();
    assert!(report.contains("H1 accepted"), "{report}");
}
