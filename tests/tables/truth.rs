//! No front end states a false value, whatever the limits and the folder.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use merels::engine::{Engine, Limits, Score, Signals};
use merels::rules::{Color, Game, Move, Position, Rules, Variant};
use merels::tables::{Tables, Wdl};
use merels::web::Backend;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::counting::{Graph, Truth, limit};
use crate::{
    common, copy_of, endless_six, flags_of, json_lines, packed, rules_with, run_on, six, six_pack, solved,
    with_counter,
};

/// Unfinished positions of random games, from the last four placements on.
static SAMPLES: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let sample = || {
        let mut game = Game::new(Rules::new(Variant::Six));
        for _ in 0..rng.random_range(8..40) {
            game.play(*game.legal_moves().choose(&mut rng).filter(|_| game.outcome().is_none())?);
        }
        game.outcome().is_none().then(|| *game.position())
    };
    std::iter::repeat_with(sample).flatten().take(280).collect()
});

static GRAPH: LazyLock<Graph> = LazyLock::new(|| Graph::new(&Rules::new(Variant::Six), &SAMPLES));

/// Some positions, put to each front end with one folder.
struct Trial<'a> {
    truth: &'a Truth<'a>,
    rules: Rules,
    dir: Option<&'a Path>,
    /// Whether there are tables for just these rules, so that nothing may be unknown.
    is_complete: bool,
    games: Vec<Game>,
}

fn is_placing(position: &Position) -> bool {
    Color::ALL.iter().any(|&side| position.hand(side) > 0)
}

fn claim(score: Score) -> Option<Wdl> {
    match score {
        Score::Mate(1..) | Score::Cp(10_000..) => Some(Wdl::Win),
        Score::Mate(_) | Score::Cp(..=-10_000) => Some(Wdl::Loss),
        Score::Cp(_) => None,
    }
}

impl Trial<'_> {
    fn run(&self) {
        self.probe();
        self.board();
        self.puzzles();
        let own_moves = self.engine_moves();
        self.review(&own_moves, self.is_complete);
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        self.review(
            &self.games.iter().map(|game| *game.legal_moves().choose(&mut rng).unwrap()).collect::<Vec<_>>(),
            false,
        );
    }

    fn engine(&self) -> Engine {
        self.dir.map_or_else(Engine::new, crate::engine)
    }

    fn after(&self, game: &Game, mv: Move) -> Wdl {
        -self.truth.value(&game.position().play(mv))
    }

    #[track_caller]
    fn check(&self, game: &Game, stated: &Value, truth: Wdl) {
        let is_unknown = stated.is_null() || stated == "unknown";
        assert!(
            *stated == truth.to_string() || is_unknown && !self.is_complete,
            "{stated} for {truth} in {}",
            game.fen()
        );
    }

    /// Runs a subcommand on some lines.
    fn command(&self, words: &str, dir_flag: &str, lines: impl Iterator<Item = String>) -> common::Finished {
        let mut command = common::merels(format!("{words} - {}", flags_of(&self.rules)).split(' '));
        self.dir.inspect(|dir| _ = command.arg(dir_flag).arg(dir));
        common::finish(&mut command, lines.collect::<Vec<_>>().join("\n"))
    }

    fn probe(&self) {
        let Some(dir) = self.dir else { return };
        let rows =
            self.command("tables probe --format json", "--dir", self.games.iter().map(Game::fen)).success();
        let tables = Tables::open(dir, &self.rules).unwrap();
        assert_eq!(rows.lines().count(), self.games.len());
        for (game, row) in self.games.iter().zip(json_lines(&rows)) {
            self.check(game, &row["value"], self.truth.value(game.position()));
            for row in row["moves"].as_array().unwrap() {
                self.check(
                    game,
                    &row["value"],
                    self.after(game, game.parse_move(row["move"].as_str().unwrap()).unwrap()),
                );
            }
            let wdl = tables.wdl(game.position()).unwrap();
            assert_eq!(wdl.map_or("unknown".into(), |wdl| wdl.to_string()), row["value"], "{row}");
        }
    }

    fn board(&self) {
        let mut board = Backend::new(self.engine(), self.rules, 1);
        for game in &self.games {
            let rules = json!({
                "variant": "six",
                "no_progress_plies": self.rules.no_progress_plies().to_string(),
                "endgame_plies": self.rules.endgame_plies().to_string(),
            });
            let (request, mut rows) = (json!({"rules": rules, "start": game.fen()}).to_string(), Vec::new());
            board.answer("values", &request, &Signals::new(), |line| rows.push(line)).unwrap();
            assert!(!self.is_complete || rows.len() == game.legal_moves().len(), "{rows:?}");
            for row in rows.iter().map(|row| serde_json::from_str::<Value>(row).unwrap()) {
                self.check(
                    game,
                    &row["value"],
                    self.after(game, game.parse_move(row["move"].as_str().unwrap()).unwrap()),
                );
            }
        }
    }

    fn puzzles(&self) {
        let found = self.command("puzzles", "--tables", self.games.iter().map(Game::fen)).stdout;
        for line in found.lines().filter(|line| !line.starts_with('#')) {
            let [fen, value, solution] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
            let game = Game::from_fen(self.rules, fen).unwrap();
            let truth = self.truth.value(game.position());
            let right: Vec<_> =
                game.legal_moves().into_iter().filter(|&mv| self.after(&game, mv) == truth).collect();
            assert_eq!(
                (truth.to_string(), right),
                (value.into(), vec![game.parse_move(solution).unwrap()]),
                "{line}"
            );
        }
    }

    fn engine_moves(&self) -> Vec<Move> {
        let mut engine = self.engine();
        let think = |(number, game): (usize, &Game)| {
            engine.set_option("MultiPV", if number % 4 == 0 { "3" } else { "1" }).unwrap();
            let result = engine.search(game, &Limits::depth(3), &Signals::new(), drop);
            for line in &result.lines {
                let (truth, claim) = (self.after(game, line.pv[0]), claim(line.score));
                let is_exact = claim.is_some() || line.score == Score::Cp(0) && truth == Wdl::Draw;
                assert!(
                    claim.is_none_or(|wdl| wdl == truth) && (is_exact || !self.is_complete),
                    "{line:?} in {}",
                    game.fen()
                );
            }
            let keeps = self.after(game, result.best.unwrap()) == self.truth.value(game.position());
            assert!(keeps || !self.is_complete, "{result:?} in {}", game.fen());
            result.best.unwrap()
        };
        self.games.iter().enumerate().map(think).collect()
    }

    fn review(&self, moves: &[Move], are_sound: bool) {
        let record =
            |(game, &mv): (&Game, _)| format!("position fen {} moves {}", game.fen(), game.move_text(mv));
        let output = self.command(
            "analyse --depth 3 --format json",
            "--tables",
            self.games.iter().zip(moves).map(record),
        );
        let mut rows = json_lines(&output.success());
        rows.retain(|row| row["ply"] == 1);
        assert_eq!(rows.len(), moves.len());
        for ((game, &mv), row) in self.games.iter().zip(moves).zip(&rows) {
            let truths = [self.truth.value(game.position()), self.after(game, mv)];
            for ((value, score), truth) in
                [("value", "score"), ("played_value", "played_score")].into_iter().zip(truths)
            {
                self.check(game, &row[value], truth);
                let number = |kind| row[score][kind].as_i64().map(|number| number as i32);
                let score = number("cp").map(Score::Cp).or(number("mate").map(Score::Mate)).unwrap();
                let is_exact = claim(score).is_some() || score == Score::Cp(0) && truth == Wdl::Draw;
                assert!(
                    claim(score).is_none_or(|wdl| wdl == truth) && (is_exact || row[value].is_null()),
                    "{row}"
                );
            }
            let is_kept = row["judgement"].is_null() || row["judgement"] == "inaccuracy";
            assert!(!self.is_complete || is_kept == (truths[0] == truths[1]), "{row}");
            assert!(!are_sound || is_kept, "{row}");
        }
    }
}

fn every_folder_tells_the_truth(options: &str) {
    let (rules, mut rng) = (rules_with(Variant::Six, options), ChaCha8Rng::seed_from_u64(1));
    let (truth, flags) = (GRAPH.solve(&rules), flags_of(&rules));
    let is_default = rules == Rules::new(Variant::Six);
    let (own, partial) = (solved(&flags), solved(&format!("{flags} --max-men 9")));
    let other_limit = solved("--variant six --no-progress-plies 7");
    let mixed = copy_of(endless_six());
    run_on(mixed.path(), &format!("solve {flags}")).success();
    let subfolder =
        fs::read_dir(mixed.path()).unwrap().map(|entry| entry.unwrap().path()).find(|path| path.is_dir());
    for name in ["six-3-3.table", "six-5-4.table"] {
        fs::remove_file(subfolder.as_ref().unwrap().join(name)).unwrap();
    }
    let pack = packed(own.path(), &flags);
    let folders = [
        own.path(),
        &pack,
        endless_six(),
        six(),
        partial.path(),
        other_limit.path(),
        mixed.path(),
        six_pack(),
    ]
    .map(Some);
    let mut late = |position: &Position| {
        let limit = limit(&rules, position);
        let count = if is_placing(position) { 0 } else { limit - rng.random_range(1..=limit.min(14)) };
        Game::from_position(rules, with_counter(&rules, position, count))
    };
    for (dir, samples) in folders.into_iter().chain([None]).zip(SAMPLES.chunks(40).cycle()) {
        let (games, is_complete) =
            (samples.iter().map(&mut late).collect(), is_default || folders[..2].contains(&dir));
        Trial { truth: &truth, rules, dir, is_complete, games }.run();
    }
}

#[test]
fn at_a_limit_of_4() {
    every_folder_tells_the_truth("NoProgressPlies=4");
}

#[test]
fn at_a_limit_of_10() {
    every_folder_tells_the_truth("NoProgressPlies=10");
}

#[test]
fn at_the_default_limit() {
    every_folder_tells_the_truth("");
}

#[test]
fn with_a_limit_for_the_endgame() {
    every_folder_tells_the_truth("NoProgressPlies=20 EndgamePlies=6");
}

/// Some plies without progress, many of which take a side's last move back.
fn wander(game: &mut Game, rng: &mut ChaCha8Rng) {
    for _ in 0..rng.random_range(1..7) {
        let (moves, own_last) = (game.legal_moves(), game.moves().iter().rev().nth(1));
        let undoes = |mv: &&Move| {
            own_last.is_some_and(|last| (Some(mv.to()), mv.from()) == (last.from(), Some(last.to())))
        };
        game.play(*moves.iter().find(undoes).filter(|_| rng.random_bool(0.7)).or(moves.choose(rng)).unwrap());
        if game.outcome().is_some() {
            game.undo();
        }
    }
}

#[test]
fn a_games_past_is_heeded() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let truth = GRAPH.solve(&rules_with(Variant::Six, "NoProgressPlies=14"));
    let (dir, mut spoiled) = (solved("--variant six --no-progress-plies 14"), 0);
    for repetitions in [2, 3] {
        let rules = rules_with(Variant::Six, &format!("NoProgressPlies=14 Repetitions={repetitions}"));
        let (tables, mut engine) = (Tables::open(dir.path(), &rules).unwrap(), crate::engine(dir.path()));
        for sample in SAMPLES.iter().filter(|sample| !is_placing(sample)) {
            let mut game = Game::from_position(rules, with_counter(&rules, sample, 1));
            wander(&mut game, &mut rng);
            let (probe, value) = (tables.probe_in(&game).unwrap(), truth.value_in(&mut game));
            let best = engine.search(&game, &Limits::depth(1), &Signals::new(), drop).best.unwrap();
            assert_eq!(probe.value.map(|value| value.wdl), Some(value), "{game:?}");
            for (mv, stated) in probe.moves {
                game.play(mv);
                let after = -truth.value_in(&mut game);
                assert!(stated.unwrap().wdl == after && (mv != best || after == value), "{game:?}");
                spoiled += usize::from(after != -truth.value(game.position()));
                game.undo();
            }
        }
    }
    assert!(spoiled > 20, "only {spoiled} moves are spoiled by a repetition");
}
