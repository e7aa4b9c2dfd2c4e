use merels::engine::Engine;
use merels::rules::Rules;

use crate::{Desk, rows};

/// A folder with some self-play in `data.csv`.
fn desk_with_data(positions: u32) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("datagen --nodes 100 --positions {positions} --out data.csv")).success();
    desk
}

#[test]
fn the_weights_behind_the_scores_are_found_again() {
    let desk = desk_with_data(8_000);
    let (rules, data) = (Rules::default(), desk.read("data.csv"));
    desk.run("tune data.csv --men-only --freeze '*' --out planted.toml").success();
    let mut planted = desk.engine("planted.toml");
    let secrets = [("moving_men", 140), ("moving_mobility", 12), ("placing_crossings", -9)];
    for (name, value) in secrets {
        planted.set_option(name, &value.to_string()).unwrap();
    }
    let label = |engine: &Engine, fen: &str| {
        let score = engine.evaluate(&rules, &rules.parse_position(fen).unwrap()).total;
        format!("{fen};{}\n", if fen.contains(" w ") { score } else { -score })
    };
    let table: String = rows(&data).iter().map(|row| label(&planted, row[0])).collect();
    desk.write("scores.csv", format!("FEN;Score\n{table}"));

    desk.run("tune scores.csv --men-only --scale 100 --out found.toml").success();
    for (name, value) in secrets {
        assert!((desk.value("found.toml", name) - value).abs() <= 5, "{}", desk.read("found.toml"));
    }
}

#[test]
fn a_fit_is_shown_and_spares_what_is_frozen() {
    let desk = desk_with_data(8_000);
    desk.write("start.toml", "version = 1\nmoving_men = 77\nmoving_mobility = -40\ncontempt = 3\n");
    let command = "tune data.csv --weights start.toml --freeze 'MOVING_MEN,flying_*' --out new.toml";
    let table = desk.run(&format!("{command} --threads 1")).success();
    let row = |name| {
        table
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>())
            .find(|row| row[0] == name)
            .unwrap()
    };
    let mobility = desk.value("new.toml", "moving_mobility");
    assert!(mobility > -20, "{table}");
    assert_eq!(row("moving_mobility")[1..3], ["-40", &mobility.to_string()]);
    assert_eq!(row("moving_men")[1..], ["77", "77", "frozen"]);
    assert_eq!(row("flying_men")[3], "frozen");
    assert_eq!(desk.value("new.toml", "contempt"), 3);
    assert!(desk.read("new.svg").contains("held out"));
    assert_eq!(desk.run(&format!("{command} --threads 3")).success(), table);
}

#[test]
fn the_fit_stops_when_only_the_training_part_gains() {
    let desk = Desk::new();
    let man_up = "W../.../.../....../.../.../... b 8 8";
    desk.write("rows.csv", format!("{man_up},1-0\n{man_up},0-1\n").repeat(50));
    desk.run("tune rows.csv --men-only --scale 200 --holdout 0.5 --out held.toml").success();
    desk.run("tune rows.csv --men-only --scale 200 --holdout 0 --out all.toml").success();
    let rules = Rules::default();
    let score = |file| desk.engine(file).evaluate(&rules, &rules.parse_position(man_up).unwrap()).total;
    assert_eq!(score("held.toml"), -100);
    assert!(score("all.toml").abs() < 20);
}

#[test]
fn an_exact_value_overrules_the_other_labels() {
    let desk = Desk::new();
    let row = "W../.../.../....../.../.../... b 8 8";
    desk.write(
        "both.csv",
        "fen,result,score,exact\n".to_owned() + &format!("{row},1-0,500,0-1\n").repeat(30),
    );
    desk.write("plain.csv", format!("{row},0-1\n").repeat(30));
    assert_eq!(
        desk.run("tune both.csv --out a.toml").success(),
        desk.run("tune plain.csv --out b.toml").success()
    );
}

#[test]
fn games_give_the_same_fit_as_their_positions() {
    let desk = Desk::new();
    let moves = ["d6", "f4", "d2", "b4", "d5"];
    let fens =
        (0..=moves.len()).map(|plies| format!("position startpos moves {}\nfen\n", moves[..plies].join(" ")));
    let fens = crate::common::script(format!("setoption variant six\n{}", fens.collect::<String>()));
    desk.write("rows.csv", fens.replace("fen ", "").replace('\n', ",0-1\n"));
    let game = |result| {
        format!(
            "[Variant \"Six Men's Morris\"]\n[Result \"{result}\"]\n\n1. d6 {{1/2}} f4 2. d2 b4 3. d5 {result}\n\n"
        )
    };
    desk.write("games.pgn", game("0-1") + &game("*"));

    let from_games = desk.run("tune games.pgn --out a.toml");
    assert!(from_games.stderr.contains("want of a result: 1"), "{from_games:?}");
    assert_eq!(from_games.success(), desk.run("tune rows.csv --variant six --out b.toml").success());
    assert_eq!(desk.read("a.toml"), desk.read("b.toml"));
}

#[test]
fn a_data_file_of_version_1_is_read_however_a_spreadsheet_saves_it() {
    let desk = Desk::new();
    desk.fetch("training-v1.csv");
    let table = desk.run("tune training-v1.csv --out a.toml").success();
    assert!(desk.read("a.toml").contains("variant = \"six\""));
    let resaved =
        format!("\u{feff}{}", desk.read("training-v1.csv").replace(',', "\t").replace('\n', "\t\t\r\n"));
    desk.write("resaved.txt", resaved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.run("tune resaved.txt --out b.toml").success(), table);
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let desk = Desk::new();
    desk.fetch("training-v1.csv");
    let start = ".../.../.../....../.../.../... w 9 9";
    desk.write("bad.csv", format!("fen,result\n{start},0-1\n\n{start}\n{start},maybe 1/2\n"));
    desk.write("empty.csv", "fen,result\n");
    for (arguments, code, causes) in [
        (
            "bad.csv --out a.toml",
            1,
            &["bad.csv: line 4: the position has no label", "line 5: 'maybe 1/2'"][..],
        ),
        ("empty.csv --out a.toml", 1, &["no position"]),
        ("missing.csv --out a.toml", 1, &["missing.csv"]),
        ("training-v1.csv --variant nine --out a.toml", 1, &["line 5", "six", "nine"]),
        ("training-v1.csv --out ./training-v1.csv", 1, &["needs that file"]),
        ("training-v1.csv --out nowhere/a.toml", 1, &["nowhere"]),
        ("training-v1.csv --freeze movng_men --out a.toml", 2, &["moving_men?"]),
        ("training-v1.csv --holdout 1 --out a.toml", 2, &["0.9"]),
    ] {
        let error = desk.run(&format!("tune {arguments}")).failure(code);
        assert!(causes.iter().all(|cause| error.contains(cause)), "{error}");
    }
    assert!(!desk.path("a.toml").exists() && desk.read("training-v1.csv").starts_with("# merels data 1\n"));
}

#[test]
fn three_commands_lead_from_counting_men_to_a_confirmed_gain() {
    let desk = Desk::new();
    desk.run("datagen --men-only --nodes 200 --positions 20000 --out data.csv").success();
    desk.run("tune data.csv --men-only --out 'my \u{e9}.toml' --match sprt.toml").success();
    // Shorter games and a coarser test than the file has, to keep this quick.
    desk.write(
        "sprt.toml",
        desk.read("sprt.toml").replace("nodes 10000", "nodes 300").replace("elo1 = 10", "elo1 = 50"),
    );
    let report = desk.run("match sprt.toml --out sprt").success();
    assert!(report.contains("H1 accepted"), "{report}");
}
