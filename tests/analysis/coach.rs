//! The explorer, repertoires, reports on players, annotated pages and the first lesson.

use std::collections::HashMap;

use merels::engine::{Engine, Signals, Wdl};
use merels::record::{self, Variation};
use merels::rules::{Color, Game, Rules};
use serde_json::{Value, json};

use crate::analyse::analyse;
use crate::board::{Board, texts};
use crate::common::{Finished, finish, merels};
use crate::json_lines;

/// By the opening book, Bert throws a draw away in the first game, and a win in the second.
const CLUB: &str = r#"[White "=Ada <b>"]
[Black "Bert"]

1. d2 d6 2. f2 {my <idea>} a7 3. g4 g1 1-0

[White "Bert"]
[Black "=Ada <b>"]

1. d6 d2 2. b6 g1 3. a4 a7 4. c3 1/2-1/2
"#;

fn explore(flags: &[&str], input: &str) -> Finished {
    finish(merels(["explore"]).args(flags), input)
}

#[test]
fn the_explorer_tells_draws_apart_by_the_replies_that_lose() {
    let branches = json_lines(&explore(&["--moves", "d6 f4 b4", "--format", "json"], "").success());
    let losing: Vec<_> = branches.iter().map(|branch| branch["losing_replies"].as_u64().unwrap()).collect();
    assert!(branches.len() == 21 && branches.iter().all(|branch| branch["value"] == "draw"));
    assert!(losing.starts_with(&[19, 19]) && losing.iter().filter(|&&count| count == 0).count() == 11);

    let (mut engine, rules) = (Engine::new(), Rules::default());
    for branch in &branches {
        let mut game = Game::new(rules);
        game.play_all(["d6", "f4", "b4", branch["move"].as_str().unwrap()]).unwrap();
        let value = |&mv: &_| engine.exact_value(&rules, &game.position().play(mv), &Signals::new());
        let values: Vec<_> = game.legal_moves().iter().map(value).collect();
        assert_eq!(branch["losing_replies"], values.iter().filter(|&&value| value == Some(Wdl::Win)).count());
    }
    let mut on_board = Board::new().stream("explore", json!({"game": {"moves": ["d6", "f4", "b4"]}}));
    on_board.retain(|branch| !branches.contains(branch));
    assert_eq!(on_board, [] as [Value; 0]);
}

#[test]
fn it_counts_games_through_mirrors_and_transpositions() {
    let games = format!("{CLUB}\n1. f2 d6 2. d2 a7 *\n\n[Variant \"six\"]\n\n1. d6 *\n");
    let played = |flags: &[&str]| {
        let output =
            explore(&[&["--moves", "d2 d6 f2", "--games", "-", "--format", "json"], flags].concat(), &games);
        json_lines(&output.stdout).iter().find(|branch| branch["move"] == "a7").unwrap()["played"].clone()
    };
    assert_eq!([played(&[]), played(&["--player", "bert"])], [3, 2]);
    let output = explore(&["--games", "-"], &games);
    assert!(
        output.stderr.contains("left out 1 game of other") && output.stdout.contains("2 games"),
        "{output:?}"
    );
    assert!(explore(&["--games", "-", "--player", "Eve"], &games).failure(1).contains("no game of 'Eve'"));
    assert!(explore(&["--variant", "lasker"], "").failure(1).contains("no value is known here"));
    assert!(explore(&["--plies", "4"], "").failure(2).contains("--repertoire"));
}

/// Checks a line and its variations, and returns the number of their moves.
fn check_repertoire(engine: &mut Engine, mut game: Game, line: &Variation, side: Color) -> usize {
    let mut moves = line.len();
    for (mv, note) in line {
        assert!(game.position().side() != side || note.variations.is_empty());
        moves += note
            .variations
            .iter()
            .map(|other| check_repertoire(engine, game.clone(), other, side))
            .sum::<usize>();
        game.play(*mv);
        assert_eq!(engine.exact_value(game.rules(), game.position(), &Signals::new()), Some(Wdl::Draw));
        assert!(note.comment.starts_with("draw"), "{note:?}");
    }
    moves
}

#[test]
fn a_repertoire_is_sound_and_follows_the_users_games() {
    let pgn = explore(&["--repertoire", "Black", "--plies", "6", "--games", "-"], "1. a7 b6 *").success();
    let record = record::read(&pgn, Rules::default()).unwrap().0.remove(0);
    let line: Variation = record.game.moves().iter().copied().zip(record.notes).collect();
    assert!(
        line.len() == 6 && line[..2].iter().all(|(_, note)| note.comment.ends_with("played in 1 game")),
        "{pgn}"
    );
    assert!(
        check_repertoire(&mut Engine::new(), Game::new(Rules::default()), &line, Color::Black) > 40,
        "{pgn}"
    );
}

#[test]
fn a_report_adds_up_each_players_reviews() {
    let rows = json_lines(&analyse("--format json", CLUB).success());
    let reports = json_lines(&analyse("--report --format json", CLUB).success());
    assert_eq!([&reports[0]["player"], &reports[1]["player"]], ["=Ada <b>", "Bert"]);
    for report in &reports {
        let is_own = |row: &&Value| {
            row[if row["ply"].as_u64().unwrap() % 2 == 1 { "white" } else { "black" }] == report["player"]
        };
        let open: Vec<_> = rows
            .iter()
            .filter(is_own)
            .filter(|row| row["expected"] == "win" || row["expected"] == "draw")
            .collect();
        let marked = |judgement: &str| open.iter().filter(|row| row["judgement"] == judgement).count();
        assert_eq!(report["placing"], report["all"]);
        let counts = ["positions", "inaccuracies", "mistakes", "blunders"].map(|field| &report["all"][field]);
        assert_eq!(counts, [open.len(), marked("inaccuracy"), marked("mistake"), marked("blunder")]);
        assert_eq!(report["puzzles"].as_array().unwrap().len(), marked("mistake") + marked("blunder"));
    }
    let bert = &reports[1];
    assert_eq!(bert["results"], json!({"games": 2, "wins": 0, "draws": 1, "losses": 1}));
    assert_eq!([&bert["wins_let_go"], &bert["games_let_go"], &bert["puzzles"][0]["ply"]], [1, 1, 6]);
    assert_eq!(bert["openings"][0]["moves"], bert["openings"][1]["moves"]);

    let (mut board, mut on_board) = (Board::new(), json!({"player": "Bert"}));
    let listed = board.ask("collection", json!({"text": CLUB}));
    for (index, side) in ["black", "white"].into_iter().enumerate() {
        let request = json!({"text": listed["games"][index]["pgn"], "side": side, "number": index + 1, "report": on_board});
        on_board = board.stream("report", request).remove(0);
    }
    assert_eq!(&on_board, bert);
    assert!(
        analyse("--report", CLUB)
            .success()
            .contains("Bert\nGames: 2; won 0, drawn 1, lost 1. Wins let go: 1")
    );
    assert!(analyse("--report --format pgn", CLUB).failure(1).contains("not pgn"));
    assert!(
        analyse("--report --depth 1", ".../.../.../....../.../.../... w 9 9")
            .failure(1)
            .contains("needs games")
    );
}

#[test]
fn names_and_comments_stay_text() {
    for (flags, column) in [("", "white"), ("--report", "player")] {
        let csv = analyse(&format!("--depth 2 --format csv {flags}"), CLUB).success();
        let row: HashMap<String, String> =
            csv::Reader::from_reader(csv.as_bytes()).deserialize().next().unwrap().unwrap();
        assert_eq!(row[column], "'=Ada <b>");
        let html = analyse(&format!("--depth 2 --format html {flags}"), CLUB).success();
        assert!(
            html.contains("=Ada &lt;b&gt;") && !html.contains("Ada <b>") && !html.contains("<idea>"),
            "{html}"
        );
    }
}

#[test]
fn the_page_has_a_diagram_at_each_mistake() {
    let [html, json] =
        ["html", "json"].map(|format| analyse(&format!("--depth 6 --format {format}"), CLUB).success());
    let errors: Vec<_> =
        json_lines(&json).into_iter().filter(|row| row["expected"] != row["played_expected"]).collect();
    let figures: Vec<_> = html.split("<figure>").skip(1).collect();
    assert!(
        figures.len() == errors.len() && errors.len() >= 3 && html.contains("<i>my &lt;idea&gt;</i>"),
        "{html}"
    );
    for (figure, row) in figures.into_iter().zip(errors) {
        assert!(
            ["fen", "remark"].iter().all(|field| figure.contains(row[field].as_str().unwrap())),
            "{figure}"
        );
    }
}

#[test]
fn an_attempt_is_judged_with_its_past_and_its_answer() {
    let mut board = Board::new();
    let mut last = |request| board.stream("review", request).pop().unwrap();
    // Black is lost, but for the position that White's last move repeats.
    let (start, round) = ("WW./.../.../.....W/.B./B.B/W.. w 0 0 0 1", ["a1-a4", "d3-c3", "a4-a1", "c3-d3"]);
    let moves = [&round[1..], &round, &round[..1]].concat();
    let start_after =
        Game::from_fen(Rules::default(), start).map(|mut game| game.play_text(round[0]).map(|_| game.fen()));
    let row = last(json!({"start": start_after.unwrap().unwrap(), "moves": moves, "first": 8}));
    assert_eq!([&row["ply"], &row["played_value"]], [&json!(8), &json!("draw")], "{row}");

    let row =
        last(json!({"rules": {"men": 8}, "moves": ["d6"], "answer": {"value": "draw", "moves": ["a1"]}}));
    assert_eq!(
        [&row["bestmove"], &row["judgement"], &row["value"]],
        [&json!("a1"), &json!("blunder"), &Value::Null]
    );
    assert!(board.refusal("review", json!({"moves": ["d6"], "first": 2})).contains("no ply 2"));
}

#[test]
fn the_books_last_value_is_not_lent_to_a_move_beyond_it() {
    let game = |last: &str| format!("[Variant \"twelve\"]\n\n1. b6 g1 2. d3 e5 3. c4 f2 4. a4 d7 {last}");
    let row = |last| json_lines(&analyse("--depth 1 --format json", game(last)).success()).remove(8);
    let best = format!("5. {}", row("")["bestmove"].as_str().unwrap());
    let played = row(&best);
    assert!(
        played["value"] == "win" && played["score"]["cp"] == 20_000 && played["played_value"].is_null(),
        "{played}"
    );
    assert!(
        played["played_score"]["cp"].as_i64() < Some(10_000) && played["judgement"].is_null(),
        "{played}"
    );
}

#[test]
fn each_step_of_the_lesson_has_the_moves_that_show_it() {
    let lesson = Board::new().ask("lesson", json!({}));
    let steps: HashMap<_, _> = lesson["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| (step["topic"].as_str().unwrap(), texts(&step["right"])))
        .collect();
    assert_eq!((steps.len(), steps["placing"].len(), steps["opening"].len()), (10, 24, 3));
    assert_eq!([&steps["blocking"][..], &steps["trapping"]], [["f6"], ["d1-a1"]]);
    assert!(steps["double_threat"].len() == 2 && steps["double_threat"].contains(&"g7"));
    for (topic, step) in [
        ("mill", "g7x"),
        ("sliding", "g4-g7x"),
        ("flying", "d1-g7x"),
        ("double_mill", "d7-d6x"),
        ("two_men", "d6-d7x"),
    ] {
        assert!(
            !steps[topic].is_empty() && steps[topic].iter().all(|text| text.starts_with(step)),
            "{topic}"
        );
    }
}
