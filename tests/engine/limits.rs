//! Limits, signals, lines and reproducibility.

use std::thread;
use std::time::Duration;

use merels::engine::{Clock, Engine, Limits, Report, Signals};
use merels::rules::{Game, RuleOption, Rules, Variant};

use crate::{assert_playable, engine, game_after, random_game, search};

fn opening() -> Game {
    game_after(Variant::Nine, "d6 f4 b4")
}

/// Unfinished games of every variant and phase, under a mix of the rule options.
fn assorted_games() -> Vec<Game> {
    let game = |seed: usize| {
        let mut rules = Rules::new(Variant::ALL[seed % Variant::ALL.len()]);
        rules.set(RuleOption::CapturePerMill, ["false", "true"][seed / 6 % 2]).unwrap();
        rules.set(RuleOption::Flying, ["default", "on", "off"][seed / 12 % 3]).unwrap();
        rules.set(RuleOption::FullBoard, ["draw", "loss"][seed / 36 % 2]).unwrap();
        random_game(rules, seed * seed % 97, seed as u64)
    };
    (0..144).map(game).filter(|game| game.outcome().is_none()).collect()
}

#[test]
fn every_report_is_a_legal_line_and_the_last_has_the_best_move() {
    let mut engine = engine(&[("MultiPV", "2")]);
    for game in assorted_games() {
        let mut last = None;
        let result = engine.search(&game, &Limits::nodes(3_000), &Signals::new(), |report| {
            let Report::Line(line) = report else { panic!("{report:?}") };
            assert_playable(&game, &line.pv);
            last = if line.rank == 1 { Some(line.pv[0]) } else { last };
        });
        assert_eq!(result.best, last, "{} in {}", game.fen(), game.rules().variant());
        assert!(result.stats.nodes <= 3_000);
    }
}

#[test]
fn a_new_game_leaves_no_trace_of_earlier_searches() {
    let mut games = assorted_games();
    games.sort_by_key(|game| game.rules().variant().name());
    games.extend((0..20).map(|seed| random_game(Rules::default(), 6, seed)));
    let answer = |engine: &mut Engine, game| {
        engine.new_game();
        let result = search(engine, game, &Limits::depth(6));
        (result.best, result.score(), result.stats.nodes)
    };
    let mut used = engine(&[]);
    let forwards: Vec<_> = games.iter().map(|game| answer(&mut used, game)).collect();
    for (game, expected) in games.iter().zip(&forwards).rev() {
        assert_eq!(answer(&mut used, game), *expected);
    }
    assert_eq!(answer(&mut engine(&[]), &games[games.len() - 1]), forwards[games.len() - 1]);
}

#[test]
fn the_smallest_limits_give_a_legal_move_and_invent_nothing() {
    let no_time = Limits { clock: Some(Clock::default()), ..Limits::default() };
    let no_mate = Limits { mate: Some(0), ..Limits::default() };
    for (limits, has_lines) in [
        (Limits::depth(0), false),
        (Limits::nodes(0), false),
        (Limits::nodes(1), false),
        (no_mate, false),
        (Limits::movetime(Duration::ZERO), true),
        (no_time, true),
    ] {
        let result = search(&mut engine(&[]), &opening(), &limits);
        assert_playable(&opening(), &[result.best.unwrap()]);
        assert_eq!(!result.lines.is_empty(), has_lines, "{limits:?}");
        assert!(result.lines.iter().all(|line| line.depth == 1));
    }
}

#[test]
fn multi_pv_gives_different_moves_in_the_order_of_their_scores() {
    let lines = search(&mut engine(&[("MultiPV", "100")]), &opening(), &Limits::depth(5)).lines;
    let mut moves: Vec<_> = lines.iter().map(|line| opening().rules().move_text(line.pv[0])).collect();
    moves.sort();
    moves.dedup();
    assert_eq!((lines.len(), moves.len()), (21, 21));
    let cp = |index: usize| match lines[index].score {
        merels::engine::Score::Cp(cp) => cp,
        mate => panic!("{mate:?}"),
    };
    assert!((1..21).all(|index| lines[index].rank == index + 1 && cp(index) <= cp(index - 1)));
}

#[test]
fn searchmoves_restricts_the_choice() {
    let game = Game::new(Rules::default());
    let searchmoves =
        ["a1", "g7"].map(|text| game.rules().parse_move(game.position(), text).unwrap()).to_vec();
    let limits = Limits { searchmoves, ..Limits::depth(5) };
    assert!(limits.searchmoves.contains(&search(&mut engine(&[]), &game, &limits).best.unwrap()));
    assert_eq!(search(&mut engine(&[("MultiPV", "5")]), &game, &limits).lines.len(), 2);
}

/// Checks that a search which has run out of work still waits for `release`.
fn assert_held_until(limits: &Limits, release: fn(&Signals)) {
    let (signals, (done, reported)) = (Signals::new(), std::sync::mpsc::channel());
    thread::scope(|scope| {
        let searching =
            scope.spawn(|| engine(&[]).search(&opening(), limits, &signals, |_| done.send(()).unwrap()));
        reported.recv().unwrap();
        thread::sleep(Duration::from_millis(50));
        assert!(!searching.is_finished());
        release(&signals);
        assert_playable(&opening(), &[searching.join().unwrap().best.unwrap()]);
    });
}

#[test]
fn endless_and_ponder_searches_wait_for_their_signal() {
    assert_held_until(&Limits { infinite: true, ..Limits::depth(1) }, Signals::stop);
    assert_held_until(&Limits { ponder: true, ..Limits::depth(1) }, Signals::ponderhit);
    assert_held_until(
        &Limits { ponder: true, ..Limits::movetime(Duration::from_millis(1)) },
        Signals::ponderhit,
    );
    assert_held_until(&Limits::default(), Signals::stop);
}

#[test]
fn a_stop_that_comes_first_still_gets_a_searched_move() {
    let signals = Signals::new();
    signals.stop();
    let game = game_after(Variant::Nine, "a7 b4 d7");
    let result = engine(&[("Threads", "3")]).search(&game, &Limits::default(), &signals, |_| {});
    assert_eq!(game.rules().move_text(result.best.unwrap()), "g7");
}

#[test]
fn threads_share_the_work_and_the_node_limit() {
    let mut engine = engine(&[("Threads", "3")]);
    for game in assorted_games().iter().step_by(8) {
        let result = search(&mut engine, game, &Limits::nodes(20_000));
        assert_playable(game, &[result.best.unwrap()]);
        result.lines.iter().for_each(|line| assert_playable(game, &line.pv));
        assert!(result.stats.nodes < 25_000);
    }
}

#[test]
fn a_turn_with_hundreds_of_moves_is_searched_whole() {
    let mut rules = Rules::new(Variant::Twelve);
    rules.set(RuleOption::CapturePerMill, "true").unwrap();
    let game = crate::game_at(rules, ".WW/WBB/WBB/WBBBBW/BBW/B.W/WW. w 1 1");
    let moves = rules.moves(game.position()).len();
    assert!(moves > 256, "{moves}");
    assert_eq!(search(&mut engine(&[("MultiPV", "1024")]), &game, &Limits::depth(1)).lines.len(), moves);
}
