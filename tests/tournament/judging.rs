//! Adjudication and mistakes, held against a plain search that knows every draw rule.

use std::collections::HashMap;

use merels::record::{self, GameResult, Record};
use merels::rules::{Game, RuleOption, Rules, Variant};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{Arena, TWO_ENGINES, common, standing};

const WEAK_ENGINES: &str = "limit = 'depth 1'
[[engine]]
name = 'one'
options = { Hash = 1, Skill = 0, Seed = 1 }
[[engine]]
name = 'two'
options = { Hash = 1, Skill = 0, Seed = 2 }
";

/// The true values of three men's morris, for the side to move: 1, 0 or -1.
#[derive(Default)]
struct Truth(HashMap<String, i32>);

impl Truth {
    fn value(&mut self, game: &mut Game) -> i32 {
        if let Some(outcome) = game.outcome() {
            return outcome.winner.map_or(0, |winner| if winner == game.position().side() { 1 } else { -1 });
        }
        // After a placement the past no longer counts.
        let key = (game.position().idle_plies() == 0).then(|| game.fen());
        if let Some(&known) = key.as_ref().and_then(|key| self.0.get(key)) {
            return known;
        }
        let mut best = -1;
        for mv in game.legal_moves() {
            game.play(mv);
            best = best.max(-self.value(game));
            game.undo();
            if best == 1 {
                break;
            }
        }
        self.0.extend(key.map(|key| (key, best)));
        best
    }

    /// For each ply, whether it lowered the value of its side's game.
    fn mistakes(&mut self, played: &Game) -> Vec<bool> {
        let mut game = Game::new(*played.rules());
        let mut is_mistake = |&mv| {
            let before = self.value(&mut game);
            game.play(mv);
            -self.value(&mut game) < before
        };
        played.moves().iter().map(&mut is_mistake).collect()
    }
}

fn solve(arena: &Arena, flags: &str) {
    let mut solve = common::merels(["solve", "--dir", "tables", "--threads", "1"]);
    common::finish(solve.args(flags.split_whitespace()).current_dir(arena.path("")), "").success();
}

/// A match of three men's morris from openings that wander, so that their past matters.
fn judged_match(limit: u32, repetitions: u32, solve_flags: &str, tables: &str) -> Arena {
    let mut rules = Rules::new(Variant::Three);
    rules.set(RuleOption::NoProgressPlies, &limit.to_string()).unwrap();
    rules.set(RuleOption::Repetitions, &repetitions.to_string()).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let opening = |_| {
        let mut game = Game::new(rules);
        for _ in 0..rng.random_range(2..6 + limit) {
            game.play(*game.legal_moves().choose(&mut rng).unwrap());
            if game.outcome().is_some() {
                game.undo();
            }
        }
        game.moves().iter().map(|&mv| game.move_text(mv) + " ").collect::<String>() + "\n"
    };
    let arena = Arena::new(&format!(
        "variant = 'three'\nno_progress_plies = {limit}\nrepetitions = {repetitions}\ngames = 400\n\
         openings.file = 'book'\ntables = {{ path = 'tables', {tables} }}\n{WEAK_ENGINES}"
    ));
    arena.write("book", (0..2000).map(opening).collect::<String>());
    solve(&arena, &format!("--variant three --no-progress-plies {limit} {solve_flags}"));
    arena
}

fn records(arena: &Arena) -> Vec<Record> {
    record::read(&arena.read("out/games.pgn"), Rules::default()).unwrap().0
}

#[test]
fn every_adjudication_is_the_true_value_under_the_draw_rules() {
    for (limit, repetitions, flags) in
        [(3, 3, ""), (3, 3, "--draw-rules"), (8, 2, ""), (8, 2, "--draw-rules")]
    {
        let arena = judged_match(limit, repetitions, flags, "draw_after = 0");
        arena.run("--out out").success();
        let (mut truth, mut verdicts) = (Truth::default(), [0; 3]);
        for mut record in
            records(&arena).into_iter().filter(|record| record.tag("Termination") == Some("adjudication"))
        {
            let awarded = match record.result.unwrap() {
                GameResult::Win(winner) if winner == record.game.position().side() => 1,
                GameResult::Win(_) => -1,
                _ => 0,
            };
            assert_eq!(truth.value(&mut record.game), awarded, "{record}");
            verdicts[(awarded + 1) as usize] += 1;
        }
        assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
    }
}

/// The mistakes that the match has counted, and those that were made.
fn counted_and_true_mistakes(arena: &Arena) -> (u64, u64) {
    let (result, mut truth) = (arena.play(), Truth::default());
    let (mut marked, mut made) = (HashMap::from([("one", 0), ("two", 0)]), 0);
    let records = records(arena);
    for record in &records {
        let mistakes = truth.mistakes(&record.game);
        for (ply, note) in record.notes.iter().enumerate().filter(|(_, note)| note.comment != "book") {
            made += u64::from(mistakes[ply]);
            if !note.glyphs.is_empty() {
                let has_erred = mistakes[..=ply].iter().rev().step_by(2).any(|&is_mistake| is_mistake);
                assert!(mistakes[ply] || note.comment.contains("an earlier move") && has_erred, "{record}");
                *marked.get_mut(record.tag(["White", "Black"][ply % 2]).unwrap()).unwrap() += 1;
            }
        }
    }
    assert!(result["terminations"]["adjudication"].is_null());
    marked.iter().for_each(|(name, count)| assert_eq!(standing(&result, name)["mistakes"], *count));
    (marked.values().sum(), made)
}

#[test]
fn tables_that_heed_the_draw_rules_count_every_mistake() {
    let (counted, made) =
        counted_and_true_mistakes(&judged_match(4, 0, "--draw-rules", "adjudicate = false"));
    assert!(counted == made && made >= 20, "{counted} of {made}");
}

#[test]
fn where_the_value_is_in_doubt_no_sound_move_is_blamed() {
    for (limit, flags) in [(3, ""), (8, "--draw-rules")] {
        let (counted, made) = counted_and_true_mistakes(&judged_match(limit, 2, flags, "adjudicate = false"));
        assert!((10..=made).contains(&counted), "{counted} of {made}");
    }
}

#[test]
fn a_win_is_awarded_only_while_the_counter_leaves_time_for_it() {
    for (idle, result) in [(97, "1-0"), (98, "1/2-1/2")] {
        let terms = "variant = 'three'\ngames = 2\nopenings.file = 'book'\ntables.path = 'tables'";
        let arena = Arena::new(&format!("{terms}\n{TWO_ENGINES}"));
        solve(&arena, "--variant three");
        arena.write("book", format!("WWB/B.W/B.. w 0 0 {idle} 60"));
        arena.play();
        assert_eq!(arena.tags("Result"), [result; 2]);
    }
}

#[test]
fn perfect_play_makes_no_mistake_and_its_draws_last_as_long_as_the_file_says() {
    let arena = Arena::new(
        "variant = 'six'\ngames = 12\nlimit = 'depth 1'\ntables = { path = 'tables', draw_after = 14 }\n\
         resign = { plies = 1, score = 0 }\n\
         [[engine]]\nname = 'perfect'\noptions = { Hash = 1, TablesPath = 'tables', TableChoice = 'random' }\n\
         [[engine]]\nname = 'weak'\noptions = { Hash = 1, Skill = 0 }",
    );
    solve(&arena, "--variant six --draw-rules");
    let run = arena.run("--out out");
    assert!(run.stdout.contains("Mistakes") && !run.stdout.contains("may be more"), "{run:?}");
    let result = arena.result("out");
    let (perfect, weak) = (standing(&result, "perfect"), standing(&result, "weak"));
    assert_eq!((&perfect["mistakes"], &result["terminations"]["adjudication"]), (&0.into(), &12.into()));
    assert!(weak["mistakes"].as_u64() > Some(0) && weak["mistakes"] == weak["losses"], "{result:#}");
    let draws: Vec<_> =
        records(&arena).into_iter().filter(|record| record.result == Some(GameResult::Draw)).collect();
    assert!(!draws.is_empty() && draws.iter().all(|record| record.game.moves().len() == 14));
}

#[test]
fn missing_foreign_and_doubtful_tables_are_named() {
    let arena = Arena::new(&format!("variant = 'three'\ngames = 2\ntables.path = 'tables'\n{TWO_ENGINES}"));
    assert!(arena.run("--out out").failure(1).contains("tables: it holds no tables for three"));
    solve(&arena, "--variant three");
    assert!(arena.run("--out out --mill-return forbidden").failure(1).contains("not for three"));
    assert!(!arena.path("out").exists());
    assert!(
        arena
            .run("--out out --no-progress-plies 3")
            .stderr
            .contains("`merels solve --variant three --no-progress-plies 3`")
    );
}
