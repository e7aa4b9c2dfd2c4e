//! `merels puzzles` and the board's request for them.

use std::collections::{HashMap, HashSet};

use merels::engine::{Engine, Signals};
use merels::rules::{Color, Game, Position, Rules, Variant};
use merels::tables::{Tables, Wdl};
use merels::web::Backend;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::json;
use tempfile::TempDir;

use crate::board::{Board, rule_keys, rules_of, texts};
use crate::careless::{careless_game, pgn};
use crate::common::{Finished, finish, merels, run};
use crate::json_lines;
use crate::serve::Server;

/// As many as any proof by search may take.
const MOST_PLIES: u32 = 15;

fn puzzles(flags: &str, input: &str) -> Finished {
    finish(merels(["puzzles"]).args(flags.split_whitespace()), input)
}

/// Flags from `option=value` words.
fn flags(options: &str) -> String {
    options.split_whitespace().map(|option| format!("--{} ", option.replace('_', "-"))).collect()
}

fn solved(flags: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    finish(merels(["solve", "--dir"]).arg(folder.path()).args(flags.split_whitespace()), "").success();
    folder
}

/// Plain minimax, down to the end of the game or to a solver's tables.
struct Judge {
    rules: Rules,
    tables: Option<Tables>,
    known: HashMap<(Position, Color, Wdl, u32), bool>,
}

impl Judge {
    fn new(rules: Rules, tables: Option<Tables>) -> Self {
        Self { rules, tables, known: HashMap::new() }
    }

    fn settled(&self, position: &Position) -> Option<Wdl> {
        if let Some(outcome) = self.rules.outcome(position) {
            let for_mover = |winner| if winner == position.side() { Wdl::Win } else { Wdl::Loss };
            return Some(outcome.winner.map_or(Wdl::Draw, for_mover));
        }
        let tables = self.tables.as_ref().filter(|_| !self.rules.fen(position).contains("ban"))?;
        Some(tables.value(position).unwrap()?.wdl)
    }

    fn gets(&mut self, position: Position, side: Color, at_least: Wdl, plies: u32) -> bool {
        let (key, is_own_turn) = ((position, side, at_least, plies), position.side() == side);
        if let Some(wdl) = self.settled(&position) {
            return if is_own_turn { wdl } else { -wdl } >= at_least;
        }
        if plies == 0 || self.known.contains_key(&key) {
            return plies > 0 && self.known[&key];
        }
        let moves = self.rules.moves(&position).into_iter();
        let mut results = moves.map(|mv| self.gets(position.play(mv), side, at_least, plies - 1));
        let gets = if is_own_turn { results.any(|gets| gets) } else { results.all(|gets| gets) };
        self.known.insert(key, gets);
        gets
    }

    /// Proves every line of an exam, and returns their positions.
    fn confirm(&mut self, exam: &str) -> Vec<Position> {
        let lines = exam.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| self.confirm_line(line)).collect()
    }

    fn confirm_line(&mut self, line: &str) -> Position {
        let [fen, value, solution] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (rules, position) = (self.rules, self.rules.parse_position(fen).unwrap());
        let (mover, moves) = (position.side(), rules.moves(&position));
        assert!(moves.len() > 1 && moves.iter().any(|&mv| rules.move_text(mv) == solution), "{line}");
        for mv in moves {
            let claims = match (value, rules.move_text(mv) == solution) {
                ("win", true) => &[(mover, Wdl::Win)][..],
                ("win", false) => &[(!mover, Wdl::Draw)],
                ("draw", true) => &[(mover, Wdl::Draw), (!mover, Wdl::Draw)],
                ("draw", false) => &[(!mover, Wdl::Win)],
                _ => panic!("{line}"),
            };
            for &(side, at_least) in claims {
                let holds = (0..=MOST_PLIES).any(|plies| self.gets(position.play(mv), side, at_least, plies));
                assert!(holds, "{line}: {}", rules.move_text(mv));
            }
        }
        position
    }
}

#[test]
fn a_plain_minimax_confirms_the_proofs_by_search() {
    for options in [
        "variant=noflying no_progress_plies=90",
        "variant=six take_from_mills=always",
        "variant=six mill_return=forbidden",
    ] {
        let exam = puzzles(&(flags(options) + "--count 4"), "").success();
        assert_eq!(Judge::new(rules_of(options), None).confirm(&exam).len(), 4);
    }
}

#[test]
fn a_solvers_tables_confirm_the_endings() {
    for (variant, families) in [("nine", &[""][..]), ("twelve", &["", "mill_return=forbidden"])] {
        let folder = solved(&format!("--variant {variant} --max-men 7"));
        for options in families.iter().map(|options| format!("variant={variant} {options}")) {
            let tables = Tables::open(folder.path(), &rules_of(&format!("variant={variant}"))).unwrap();
            let with_tables = format!("--count 6 --phase flying --tables {}", folder.path().display());
            let exam = puzzles(&(flags(&options) + &with_tables), "").success();
            assert_eq!(Judge::new(rules_of(&options), Some(tables)).confirm(&exam).len(), 6);
        }
    }
}

#[test]
fn with_tables_it_finds_wins_and_draws_in_both_phases_and_in_given_games() {
    // The built-in tables do not hold under this option.
    let options = "variant=six take_from_mills=always no_progress_plies=0";
    let (rules, folder) = (rules_of(options), solved(&flags(options)));
    let mut judge = Judge::new(rules, Some(Tables::open(folder.path(), &rules).unwrap()));
    let with_tables = |flags: &str, input: &str| {
        finish(merels(["puzzles", "--tables"]).arg(folder.path()).args(flags.split_whitespace()), input)
            .success()
    };

    let exam = with_tables(&(flags(options) + "--count 40"), "");
    let positions = judge.confirm(&exam);
    let placing = positions.iter().filter(|position| position.hand(Color::Black) > 0).count();
    assert!(exam.contains("; win; ") && exam.contains("; draw; ") && (10..=30).contains(&placing), "{exam}");
    assert_eq!(HashSet::<_>::from_iter(positions).len(), 40);

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let games: Vec<_> = (0..10).map(|_| careless_game(rules, 40, &mut rng)).collect();
    let pgn = pgn(&games);
    let exam = with_tables("-", &pgn);
    let men = |position: &Position| Color::ALL.map(|color| position.men(color));
    let played: Vec<_> = games.iter().flat_map(Game::positions).map(men).collect();
    let found = judge.confirm(&exam);
    assert!(found.len() > 5 && found.iter().all(|position| played.contains(&men(position))), "{exam}");
    assert_eq!(with_tables("-", &pgn.repeat(2)), exam);
    assert!(exam.starts_with(&with_tables("- --count 2", &pgn)));
}

#[test]
fn the_exam_reads_them_with_their_rules() {
    let exam = puzzles("--variant six --seed 7", "").success();
    assert_eq!(puzzles("--variant six --seed 7", "").success(), exam);
    assert_ne!(puzzles("--variant six", "").success(), exam);
    let marks = finish(&mut merels(["exam", "-", "--depth", "1", "--format", "json"]), &exam).success();
    let all = &json_lines(&marks)[0]["all"];
    assert_eq!((&all["positions"], &all["errors"]), (&json!(12), &json!(0)));
    let listed = Board::new().ask("collection", json!({"text": exam}));
    assert_eq!(listed["setups"][0]["rules"]["variant"], "six");
    assert!(exam.ends_with(&format!("; {}\n", texts(&listed["games"][11]["answer"]["moves"])[0])));
}

#[test]
fn the_sheet_has_a_diagram_for_each_and_the_answers_apart() {
    let [exam, sheet] = ["exam", "sheet"]
        .map(|format| puzzles(&format!("--variant six --count 3 --format {format}"), "").success());
    let (questions, answers) = sheet.split_once("<h1>Answers</h1>").unwrap();
    let diagrams: Vec<_> = questions.split("<svg").skip(1).collect();
    let answers: Vec<_> = answers.split("<li>").skip(1).collect();
    assert_eq!((diagrams.len(), answers.len()), (3, 3));
    for ((line, diagram), answer) in
        exam.lines().filter(|line| !line.starts_with('#')).zip(diagrams).zip(answers)
    {
        let fields: Vec<_> = line.split("; ").collect();
        assert!(diagram.contains(fields[0]) && diagram.contains(&format!("to move and {}", fields[1])));
        assert!(answer.starts_with(&format!("<b>{}</b> {}s: 1.", fields[2], fields[1])), "{answer}");
    }
}

#[test]
fn what_goes_wrong_is_named() {
    let finished = puzzles("- --variant three", "1. b2 b2\n\n1. a1 b3");
    assert!(finished.stdout.contains(".../.../... w 3 3 0 1; win; b2\n"), "{finished:?}");
    let errors = finished.failure(1);
    assert!(
        errors.contains("line 1: Black's move 1, 'b2'") && errors.contains("1 record could not be read"),
        "{errors}"
    );

    let few = puzzles("--variant three --count 10000", "");
    assert!(few.stderr.contains(" of 10000 puzzles") && few.code == Some(0), "{few:?}");
    assert!(puzzles("-", "1. d6 f4").failure(1).contains("no puzzle that it can prove; --tables"));
    assert!(puzzles("-", "").failure(1).contains("no position and no game"));
    assert!(puzzles("- --seed 2", "").failure(2).contains("--seed"));
    assert!(puzzles("--count 0", "").failure(2).contains("--count"));
    assert!(puzzles("--tables no-such-folder", "").failure(1).contains("no-such-folder"));
    assert!(run(["puzzles", "no-such-file"]).failure(1).contains("cannot read no-such-file"));
}

#[test]
fn the_board_gets_puzzles_with_their_lines_in_every_variant() {
    let mut board = Board::new();
    // Russian mill has no tables, and its men fly, so that no short line is forced.
    let variants = Variant::ALL.iter().copied().filter(|&variant| variant != Variant::Russian);
    for rules in variants.map(Rules::new).chain([rules_of("rule_set=gar")]) {
        let events = board.stream("puzzles", json!({"rules": rule_keys(&rules), "seed": 3, "count": 2}));
        assert_eq!(events.len(), 2, "{rules:?}");
        for puzzle in events.iter().map(|event| &event["puzzle"]) {
            let mut game = Game::from_fen(rules, puzzle["start"].as_str().unwrap()).unwrap();
            let (mover, line) = (game.position().side(), texts(&puzzle["line"]));
            assert_eq!(texts(&puzzle["moves"]), line[..1]);
            // A win while placing may be longer than any line.
            let is_whole = line.len() < 21 && puzzle["phase"] != "placing";
            game.play_all(line).unwrap();
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            assert!(winner == (puzzle["value"] == "win").then_some(mover) || !is_whole, "{puzzle}");
        }
    }
    assert!(
        board.stream("puzzles", json!({"rules": {"repetitions": "1"}, "seed": 1, "count": 1})).is_empty()
    );
    assert!(board.refusal("puzzles", json!({"count": 1})).contains("seed"));

    let many = json!({"rules": {"variant": "six"}, "seed": 1, "count": 99});
    assert_eq!(Server::start(&[]).post("puzzles", many).lines().count(), 20);
}

#[test]
fn the_main_games_come_with_puzzles_from_every_phase() {
    let mut engine = Engine::new();
    for options in ["variant=nine", "variant=noflying", "variant=twelve", "rule_set=gar"] {
        let (rules, all) = (rules_of(options), puzzles(&(flags(options) + "--count 9999 --format json"), ""));
        let all = json_lines(&all.stdout);
        let count = |field: &str, value: &str| all.iter().filter(|puzzle| puzzle[field] == value).count();
        assert!(
            all.len() >= 500 && count("phase", "placing") >= 150 && count("phase", "moving") >= 150,
            "{options}"
        );
        // The book and the built-in endings reach some of them.
        let mut proven = 0;
        for puzzle in &all {
            let start = rules.parse_position(puzzle["start"].as_str().unwrap()).unwrap();
            let value = engine.exact_value(&rules, &start, &Signals::new());
            assert!(value.is_none_or(|value| puzzle["value"] == value.to_string()), "{puzzle}");
            proven += usize::from(value.is_some());
        }
        assert!(proven > 0, "{options}");
    }
}

#[test]
fn filters_keep_what_they_name() {
    for source in ["", "--variant six"] {
        let kept = puzzles(
            &format!("{source} --count 3 --format json --phase moving --theme squeeze --difficulty 500-1900"),
            "",
        );
        for puzzle in json_lines(&kept.success()) {
            assert!(puzzle["phase"] == "moving" && puzzle["theme"] == "squeeze", "{puzzle}");
            assert!((500..=1900).contains(&puzzle["difficulty"].as_u64().unwrap()), "{puzzle}");
        }
    }
    assert!(puzzles("--difficulty 900-100", "").failure(2).contains("800-1400"));
    assert!(puzzles("--variant noflying --phase flying", "").failure(1).contains("no puzzle of that kind"));
}

#[test]
fn a_puzzle_names_its_game() {
    let games = "1. b2 *\n\n[White \"Ada\"]\n[Black \"Bert\"]\n\n1. a1 b3 *\n";
    let exam = puzzles("- --variant three --mistakes-of ada", games).success();
    assert!(
        exam.contains(", from ply 1 of game 2 on line 3, Ada against Bert\n.../.../... w 3 3 0 1; win; b2"),
        "{exam}"
    );
    let source = &json_lines(&puzzles("- --variant three --format json", games).success())[0]["source"];
    assert_eq!((&source["game"], &source["played"]), (&json!(1), &json!("b2")));
    assert!(puzzles("- --variant three --mistakes-of Eve", games).failure(1).contains("no game of 'Eve'"));
}

#[test]
fn a_check_says_what_the_tables_do_not_prove() {
    let folder = solved("--max-men 6");
    let check =
        |flags| puzzles(&format!("--check --tables {} {flags}", folder.path().display()), "").failure(1);
    assert!(check("").contains("the tables do not prove"));
    assert!(check("--no-progress-plies 60").contains("no built-in puzzles"));
}

#[test]
fn the_board_picks_by_a_rating_that_follows_the_results() {
    let mut board = Board::new();
    let mut picks = |rating: u32, seen: &[String]| {
        let events = board
            .stream("puzzles", json!({"seed": 1, "count": 5, "rating": {"rating": rating}, "seen": seen}));
        events.into_iter().map(|mut event| event["puzzle"].take()).collect::<Vec<_>>()
    };
    for rating in [900, 1900] {
        let first = picks(rating, &[]);
        assert!(
            first.iter().all(|puzzle| puzzle["difficulty"].as_u64().unwrap().abs_diff(rating.into()) < 300),
            "{first:?}"
        );
        let seen: Vec<_> = first.iter().map(|puzzle| puzzle["start"].as_str().unwrap().to_owned()).collect();
        assert!(picks(rating, &seen).iter().all(|puzzle| !first.contains(puzzle)));
    }
    let rated = [true, false].map(|solved| board.ask("rate", json!({"difficulty": 1000, "solved": solved})));
    assert_eq!(rated, [json!({"rating": 1100, "count": 1}), json!({"rating": 900, "count": 1})]);
}

#[test]
fn a_stop_ends_the_stream() {
    let (mut board, signals, mut puzzles) =
        (Backend::new(Engine::new(), Rules::default(), 1), Signals::new(), 0);
    let stop = |_| {
        puzzles += 1;
        signals.stop();
    };
    board.answer("puzzles", r#"{"seed": 1, "count": 20}"#, &signals, stop).unwrap();
    assert_eq!(puzzles, 1);
}
