//! Matches in which all goes well.

use std::fs;
use std::path::Path;

use crate::{Arena, TWO_ENGINES, mock, standing};

#[test]
fn a_match_gives_games_results_and_a_report_that_agree() {
    let arena = Arena::new(&format!("games = 10\nconcurrency = 2\n{TWO_ENGINES}"));
    let table = arena.run("--out out").success();
    let result = arena.result("out");
    assert_eq!((&result["games"], &result["repeats"]), (&10.into(), &0.into()));
    assert_eq!(arena.tags("White"), ["deep", "shallow"].repeat(5));

    let deeps = arena.tags("Result").into_iter().zip([["1-0", "0-1"], ["0-1", "1-0"]].iter().cycle());
    let (wins, losses) = deeps.fold((0, 0), |(wins, losses), (result, [win, loss])| {
        (wins + i32::from(result == *win), losses + i32::from(result == *loss))
    });
    let deep = standing(&result, "deep");
    assert_eq!([&deep["wins"], &deep["draws"], &deep["losses"]], [wins, 10 - wins - losses, losses]);
    let odds = f64::from(10 + wins - losses) / f64::from(10 - wins + losses);
    let elo = Some(400.0 * odds.log10()).filter(|elo| elo.is_finite()).map(|elo| format!("{elo:+.1}"));
    assert_eq!(deep["elo"].as_f64().map(|elo| format!("{elo:+.1}")), elo);
    assert!(table.contains(&elo.unwrap_or_default()));

    let report = arena.read("out/report.html");
    assert!(report.contains(&format!("+{wins} ={} −{losses}", 10 - wins - losses)));
    assert!(!report.contains("src=") && report.split("href=").skip(1).all(|rest| rest.starts_with("\"#")));
    assert!(arena.games("out").iter().any(|word| word.starts_with("{+0.") && word.ends_with("/3")));
}

#[test]
fn every_protocol_gives_the_same_games_from_moves_and_from_set_ups() {
    let play = |protocol: &str| {
        let engines = TWO_ENGINES.replace("options", &format!("protocol = '{protocol}'\noptions"));
        let arena = Arena::new(&format!("variant = 'twelve'\ngames = 4\nopenings.file = 'book'\n{engines}"));
        arena.write("book", "d6 f4\nW../.../.../....../.../B../... w 11 11\n");
        arena.play();
        assert!(arena.read("log").contains(&format!("> {protocol}ok")));
        assert_eq!(arena.tags("FEN").len(), 2);
        // GBGP rounds the scores.
        arena.games("out").into_iter().filter(|word| !word.starts_with('{')).collect::<Vec<_>>()
    };
    let uci = play("uci");
    assert_eq!(play("ugi"), uci);
    assert_eq!(play("gbgp"), uci);
}

#[test]
fn clocks_run_down_and_are_sent_in_the_engines_dialect() {
    let engines = TWO_ENGINES.replace("limit = \"depth 3\"", "protocol = 'ugi'\nlimit = '0.05+0.001'");
    let arena = Arena::new(&format!("variant = 'three'\ngames = 2\nmargin_ms = 5000\n{engines}"));
    assert_eq!(standing(&arena.play(), "deep")["forfeits"], 0);
    assert!(arena.read("log").contains("< go p1time 50 p2time 50 p1inc 1 p2inc 1\n"));
}

#[test]
fn a_game_too_long_for_a_pipe_is_played_on() {
    let terms =
        "variant = 'three'\nrepetitions = 0\nno_progress_plies = 20010\ngames = 2\nopenings.file = 'book'";
    let arena = Arena::new(&format!("{terms}\n{TWO_ENGINES}"));
    arena.write("book", "a1 b1 c1 a2 b3 c2".to_owned() + &" b3-a3 a2-b2 a3-b3 b2-a2".repeat(5000));
    let result = arena.play();
    assert_eq!([&standing(&result, "deep")["forfeits"], &standing(&result, "shallow")["forfeits"]], [0, 0]);
    assert!(arena.read("log").lines().any(|line| line.len() > 100_000));
}

#[test]
fn rule_flags_override_the_file_and_reach_the_engines() {
    let arena = Arena::new(&format!("variant = 'twelve'\nrepetitions = 2\ngames = 2\n{TWO_ENGINES}"));
    arena.run("--out out --log log --variant six").success();
    assert_eq!(arena.tags("Variant"), ["Six Men's Morris"; 2]);
    assert_eq!(arena.tags("Repetitions"), ["2"; 2]);
    assert!(arena.read("log").contains("setoption name Repetitions value 2"));
}

#[test]
fn a_gauntlet_leaves_the_other_engines_apart() {
    let third = "[[engine]]\nname = '<b>\"3\"'\nlimit = 'depth 2'";
    let arena = Arena::new(&format!("games = 2\nschedule = 'gauntlet'\n{TWO_ENGINES}{third}"));
    arena.play();
    assert_eq!(arena.tags("Black"), ["shallow", "deep", "<b>\\\"3\\\"", "deep"]);
    let report = arena.read("out/report.html");
    assert!(report.contains("&lt;b&gt;&quot;3&quot;") && !report.contains("<b>\"3"));
}

#[test]
fn an_sprt_stops_at_the_same_game_whatever_the_concurrency() {
    let arena = Arena::new(&format!("sprt = {{ elo0 = 0, elo1 = 100 }}\n{TWO_ENGINES}"));
    assert!(arena.run("--out out").success().contains("H1 accepted"));
    arena.run("--out wide --concurrency 4").success();
    let result = arena.result("out");
    assert_eq!(arena.result("wide"), result);
    assert_eq!(arena.games("wide"), arena.games("out"));
    assert!(result["sprt"]["llr"].as_f64().unwrap() >= 2.94 && result["games"].as_u64().unwrap() < 200);
    assert!(arena.read("out/report.html").contains("log-likelihood ratio"));
}

#[test]
fn scores_end_games_only_when_the_file_asks() {
    let terminations = |terms: &str| {
        let arena = Arena::new(&format!("games = 4\n{terms}\n{TWO_ENGINES}"));
        arena.play();
        arena.tags("Termination")
    };
    assert!(terminations("").iter().all(|text| text != "resignation" && text != "agreed draw"));
    assert!(terminations("resign = { plies = 2, score = 50 }").contains(&"resignation".to_owned()));
    assert_eq!(terminations("draw = { after = 0, plies = 2, score = 9000 }"), ["agreed draw"; 4]);
}

#[test]
fn a_bound_proves_only_its_own_side() {
    for (first, second, ending) in [
        ("cp,900", "cp,-900", Some("resignation")),
        ("cp,900,lowerbound", "cp,-900,upperbound", Some("resignation")),
        ("cp,900,upperbound", "cp,-900", None),
        ("cp,900", "cp,-900,lowerbound", None),
        ("cp,0", "cp,0,string,lowerbound", Some("agreed draw")),
        ("cp,0", "cp,0,lowerbound", None),
    ] {
        let [first, second] = [first, second].map(|score| mock::table(&format!("score,{score}")));
        let terms = "games = 2\nlimit = 'depth 1'\nresign.plies = 2\ndraw = { after = 0, plies = 2 }";
        let arena = Arena::new(&format!("{terms}\n{first}{}", second.replace("\"mock\"", "'other'")));
        arena.play();
        let found =
            arena.tags("Termination").into_iter().find(|text| text == "resignation" || text == "agreed draw");
        assert_eq!(found.as_deref(), ending, "{first}{second}");
    }
}

#[test]
fn mirrored_openings_are_dropped_and_repeated_games_reported() {
    let arena = Arena::new(&format!("games = 6\nopenings.file = 'book'\n{TWO_ENGINES}"));
    arena.write("book", "\u{feff}My openings\r\n\r\nD6 F4\r\nd2 b4\r\n1. a1 d6\r\n");
    let run = arena.run("--out out");
    assert!(run.stderr.contains("left out 1 ") && run.stdout.contains("move for move: 2"), "{run:?}");
    assert_eq!(arena.result("out")["repeats"], 2);
}

#[test]
fn the_games_of_one_match_are_openings_for_another() {
    let arena = Arena::new(&format!("games = 4\n{TWO_ENGINES}"));
    arena.play();
    arena.write(
        "match.toml",
        format!("games = 4\nopenings = {{ file = 'out/games.pgn', plies = 4 }}\n{TWO_ENGINES}"),
    );
    arena.run("--out again").success();
    assert_eq!(arena.games("again"), arena.games("out"));
}

#[test]
fn every_ready_file_is_a_valid_match() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tournaments")).unwrap();
    let files =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|e| e == "toml"));
    let mut count = 0;
    for file in files {
        // A merge reads the file but starts no engine.
        let arena = Arena::new(&fs::read_to_string(&file).unwrap());
        fs::create_dir(arena.path("books")).unwrap();
        arena.write("books/nine.txt", include_str!("../../books/nine.txt"));
        arena.write("books/gar.txt", include_str!("../../books/gar.txt"));
        let error = arena.run("--out out --merge nowhere").failure(1);
        assert!(error.contains("nowhere holds no match"), "{}: {error}", file.display());
        count += 1;
    }
    assert!(count >= 6);
}
