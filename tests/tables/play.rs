//! The engine with `TablesPath`.

use merels::engine::{Engine, Limits, Score, Signals, Wdl};
use merels::rules::{Color, Game, Move, RuleOption, Rules, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::{ask, engine, six, solved};

fn think(engine: &mut Engine, game: &Game, limits: &Limits) -> (Move, Score) {
    let result = engine.search(game, limits, &Signals::new(), |_| {});
    (result.best.unwrap(), result.score().unwrap())
}

/// The end of a random game's first plies, in which the mover wins in at least `moves` moves.
fn long_win(engine: &mut Engine, rules: Rules, moves: i32) -> (Game, i32) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    loop {
        let mut game = Game::new(rules);
        while game.outcome().is_none() && game.moves().len() < 12 {
            game.play(*rules.moves(game.position()).choose(&mut rng).unwrap());
        }
        if game.outcome().is_none()
            && let (_, Score::Mate(found)) = think(engine, &game, &Limits::depth(0))
            && found >= moves
        {
            return (game, found);
        }
    }
}

#[test]
fn a_won_position_is_won_in_the_moves_announced() {
    let (mut engine, rules) = (engine(six()), Rules::new(Variant::Six));
    let (mut game, moves) = long_win(&mut engine, rules, 15);
    while game.outcome().is_none() {
        game.play(think(&mut engine, &game, &Limits::depth(1)).0);
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Color::White));
    assert_eq!(game.moves().len() as i32, 12 + 2 * moves - 1);
}

#[test]
fn no_mate_is_announced_that_the_rule_of_no_progress_may_forbid() {
    let (mut engine, mut rules) = (engine(six()), Rules::new(Variant::Six));
    let (game, moves) = long_win(&mut engine, rules, 15);
    rules.set(RuleOption::NoProgressPlies, "4").unwrap();
    let (_, score) = think(&mut engine, &Game::from_position(rules, *game.position()), &Limits::depth(6));
    assert!(score == Score::Cp(0), "{score:?} for a win in {moves}");
}

#[test]
fn the_winner_steers_clear_of_a_repetition() {
    let (mut engine, mut rules) = (engine(six()), Rules::new(Variant::Six));
    let start = *long_win(&mut engine, rules, 15).0.position();
    rules.set(RuleOption::Repetitions, "2").unwrap();
    // Play the best move, then shuffle back to the start: now that move would draw.
    let mut game = Game::from_position(rules, start);
    let best = think(&mut engine, &game, &Limits::depth(1)).0;
    game.play(best);
    let reply = rules.moves(game.position()).into_iter().find(|mv| !mv.is_capture()).unwrap();
    game.play(reply);
    let back =
        |mv: Move| format!("{}-{}", rules.board().name(mv.to()), rules.board().name(mv.from().unwrap()));
    game.play_all([back(best).as_str()]).unwrap();
    // The loser, to move, takes the draw that is on offer.
    let (escape, score) = think(&mut engine, &game, &Limits::depth(1));
    assert_eq!(score, Score::Cp(0));
    game.play(escape);
    assert!(game.outcome().is_some() || think(&mut engine, &game, &Limits::depth(1)).1 == Score::Cp(0));
    // So the winner does not offer it.
    game.undo();
    let offer = game.undo().unwrap();
    let offered = Limits { searchmoves: vec![offer], ..Limits::depth(1) };
    assert!(matches!(think(&mut engine, &game, &offered).1, Score::Cp(0) | Score::Mate(..0)));
}

#[test]
fn every_move_keeps_the_value_and_traps_win_more_than_chance() {
    let wins_with = |choice: &str| {
        let (mut perfect, mut fallible, rules) = (engine(six()), Engine::new(), Rules::new(Variant::Six));
        perfect.set_option("TableChoice", choice).unwrap();
        fallible.set_option("Evaluation", "handwritten").unwrap();
        let (mut wins, mut rng) = (0, ChaCha8Rng::seed_from_u64(1));
        for _ in 0..40 {
            let mut game = Game::new(rules);
            while game.moves().len() < 3 {
                game.play(*rules.moves(game.position()).choose(&mut rng).unwrap());
                if perfect.exact_value(&rules, game.position(), &Signals::new()) != Some(Wdl::Draw) {
                    game.undo();
                }
            }
            while game.outcome().is_none() && game.moves().len() < 24 {
                let value = perfect.exact_value(&rules, game.position(), &Signals::new()).unwrap();
                if game.position().side() == Color::White {
                    fallible.new_game();
                    game.play(think(&mut fallible, &game, &Limits::depth(6)).0);
                } else if value == Wdl::Win {
                    wins += 1;
                    break;
                } else {
                    assert_eq!(value, Wdl::Draw);
                    game.play(think(&mut perfect, &game, &Limits::depth(12)).0);
                }
            }
            assert_ne!(game.outcome().and_then(|outcome| outcome.winner), Some(Color::White));
        }
        wins
    };
    let (traps, random) = (wins_with("traps"), wins_with("random"));
    assert!(traps > random, "{traps} wins with traps, {random} at random");
}

#[test]
fn with_multipv_every_move_gets_its_exact_value() {
    let dir = solved("--variant three");
    let replies = ask(dir.path(), "three", "setoption MultiPV 9\ngo depth 9");
    let lines: Vec<_> = replies.lines().filter(|line| line.contains(" multipv ")).collect();
    assert_eq!(lines.len(), 9, "{replies}");
    assert!(lines[0].contains("score mate 5") && lines[0].contains(" pv b2"), "{replies}");
    let (corners, edges) = lines[1..].split_at(4);
    assert!(
        corners.iter().all(|line| line.contains("score cp 0") && !line.contains("tbhits 0")),
        "{replies}"
    );
    assert!(edges.iter().all(|line| line.contains("score mate -")), "{replies}");
}

#[test]
fn a_partial_set_helps_as_far_as_it_goes() {
    let dir = solved("--variant six --flying on --max-men 7");
    let replies =
        ask(dir.path(), "six", "setoption Flying on\nposition fen W.W/B.B/W..B/.W./B.. w 0 0\ngo depth 8");
    assert!(replies.contains("info string unproven"), "{replies}");
    let last = replies.lines().rfind(|line| line.contains(" pv ")).unwrap();
    assert!(last.contains("info depth 8") && !last.contains("tbhits 0"), "{replies}");
}

#[test]
fn a_proof_that_a_limit_cuts_short_is_called_unproven() {
    let dir = solved("--variant six --take-from-mills always");
    std::fs::remove_file(dir.path().join("draw-rules-100/six.opening")).unwrap();
    let cut = ask(dir.path(), "six", "setoption TakeFromMills always\ngo nodes 2000");
    assert!(cut.contains("info string unproven") && !cut.contains("bestmove none"), "{cut}");
    let whole = ask(dir.path(), "six", "setoption TakeFromMills always\ngo depth 1");
    assert!(whole.contains("score cp 0") && !whole.contains("unproven"), "{whole}");
}
