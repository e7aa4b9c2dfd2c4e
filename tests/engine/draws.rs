//! The draws that depend on the game's past.

use merels::engine::{Limits, Score};
use merels::rules::{Game, Move, RuleOption, Rules, Variant};

use crate::{engine, game_at, search};

/// White has seven men against four, and no mill for a few moves.
const WON: &str = "W.B/BW./..W/.W.B.W/B../..W/.W. w 0 0";

/// The slide that takes `mv` back, unless it would close a mill.
fn reverse(game: &Game, mv: Move) -> Option<Move> {
    let mut moves = game.rules().moves(game.position()).into_iter();
    moves.find(|back| back.from() == Some(mv.to()) && Some(back.to()) == mv.from() && !back.is_capture())
}

/// The game after both sides have gone there and back twice, starting with `mv`.
fn shuffled(game: &Game, mv: Move) -> Game {
    let replies = game.rules().moves(&game.position().play(mv));
    let shuffle = |reply| {
        // From after the move, so that only the position which it leads to has stood twice over.
        let mut game = Game::from_position(*game.rules(), game.position().play(mv));
        for again in [true, false] {
            game.play(reply);
            game.play(reverse(&game, mv)?);
            game.play(reverse(&game, reply)?);
            again.then(|| game.play(mv));
        }
        Some(game)
    };
    replies.into_iter().find_map(shuffle).unwrap()
}

fn only(mv: Move) -> Limits {
    Limits { searchmoves: vec![mv], ..Limits::depth(8) }
}

fn is_winning(score: Option<Score>) -> bool {
    matches!(score, Some(Score::Cp(100..) | Score::Mate(1..)))
}

#[test]
fn the_winning_side_avoids_the_third_occurrence() {
    let (mut engine, fresh) = (engine(&[("contempt", "0")]), game_at(Rules::new(Variant::NoFlying), WON));
    let favourite = search(&mut engine, &fresh, &Limits::depth(10)).best.unwrap();
    let game = shuffled(&fresh, favourite);
    let result = search(&mut engine, &game, &Limits::depth(10));
    assert_ne!(result.best, Some(favourite));
    assert!(is_winning(result.score()));
    assert_eq!(search(&mut engine, &game, &only(favourite)).score(), Some(Score::Cp(0)));
}

#[test]
fn the_losing_side_takes_the_third_occurrence_if_the_rules_allow() {
    for (repetitions, draws) in [("3", true), ("4", false), ("0", false)] {
        let mut rules = Rules::new(Variant::NoFlying);
        rules.set(RuleOption::Repetitions, repetitions).unwrap();
        let fresh = game_at(rules, &WON.replace(" w ", " b "));
        let escape = rules.parse_move(fresh.position(), "c3-d3").unwrap();
        let result = search(&mut engine(&[("contempt", "0")]), &shuffled(&fresh, escape), &Limits::depth(8));
        assert_eq!(result.score() == Some(Score::Cp(0)), draws);
        assert!(!draws || result.best == Some(escape));
    }
}

#[test]
fn a_win_that_comes_too_late_is_a_draw() {
    let mut engine = engine(&[("contempt", "0")]);
    let mut score = |idle_plies: u32| {
        let game = game_at(Rules::new(Variant::NoFlying), &format!("{WON} {idle_plies} 70"));
        search(&mut engine, &game, &Limits::depth(10)).score()
    };
    assert!(is_winning(score(0)));
    assert_eq!(score(98), Some(Score::Cp(0)));
    assert!(is_winning(score(0)));
    assert_eq!(score(100), None);
}
