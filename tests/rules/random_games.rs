//! Properties of seeded random games under every mix of options.

use std::collections::HashSet;

use merels::rules::{Ending, Game};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

#[test]
fn every_position_is_finished_or_has_moves_that_read_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in crate::every_mix() {
        let mut game = Game::new(rules);
        while game.outcome().is_none() {
            let position = *game.position();
            // Equality covers the key, which is kept move by move here and made afresh there.
            assert_eq!(rules.parse_position(&rules.fen(&position)), Ok(position));
            let moves = rules.moves(&position);
            let results: HashSet<_> = moves.iter().map(|&mv| position.play(mv)).collect();
            assert_eq!(results.len(), moves.len(), "a move twice in {}", rules.fen(&position));
            for &mv in &moves {
                assert_eq!(rules.parse_move(&position, &rules.move_text(mv)), Ok(mv));
            }
            // The moves of earlier turns are the nearest misses.
            for &mv in moves.iter().chain(game.moves().iter().rev().take(6)) {
                let mut checked = Game::from_position(rules, position);
                let played = checked.try_play(mv).map(|()| checked.moves()[0]);
                assert_eq!(played, rules.parse_move(&position, &rules.move_text(mv)));
            }
            game.play(*moves.choose(&mut rng).expect("an unfinished game has a move"));
        }
    }
}

#[test]
fn the_draw_rules_judge_the_last_position_and_a_loss_goes_first() {
    let ending = |options: &str, fen: &str, moves: &str| {
        let rules = crate::rules("nine", options);
        let mut game = Game::from_position(rules, rules.parse_position(fen).unwrap());
        game.play_all(moves.split_whitespace()).unwrap();
        game.outcome().map(|outcome| outcome.ending)
    };
    let fen = "W.W/.W./.../W....B/.../.B./B.B w 0 0 0 20";
    let round = "a7-d7 d2-b2 d7-a7 b2-d2 ";
    assert_eq!(ending("", fen, round), None);
    assert_eq!(ending("", fen, &round.repeat(2)), Some(Ending::Repetition));
    assert_eq!(ending("", fen, &(round.repeat(2) + "d6-b6")), None);
    assert_eq!(ending("Repetitions=2", fen, round), Some(Ending::Repetition));
    assert_eq!(ending("Repetitions=0", fen, &round.repeat(24)), None);
    assert_eq!(ending("Repetitions=0", fen, &round.repeat(25)), Some(Ending::NoProgress));
    assert_eq!(ending("Repetitions=0 NoProgressPlies=0", fen, &round.repeat(2000)), None);
    let nearly_blocked = "BWB/.../.../W....W/.../.W./B.B w 0 0 99 70";
    assert_eq!(ending("", nearly_blocked, "d2-d1"), Some(Ending::Blocked));
}
