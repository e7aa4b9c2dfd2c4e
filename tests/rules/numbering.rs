//! The numbers of moves, the symmetries and batches, in seeded random games under every mix of options.

use std::collections::HashSet;

use merels::learning::{Batch, MoveNumbering};
use merels::rules::{Ending, Game};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn legal_numbers(numbering: &MoveNumbering, game: &Game) -> Vec<u32> {
    let mut numbers = vec![0];
    numbering.list_legal(game.position(), &mut numbers);
    numbers
}

fn assert_numbers_are_the_legal_moves(numbering: &MoveNumbering, game: &Game) {
    let mut found = legal_numbers(numbering, game);
    let mut expected: Vec<_> = game.legal_moves().iter().map(|&mv| numbering.number(mv).unwrap()).collect();
    found.sort_unstable();
    expected.sort_unstable();
    assert_eq!(found, expected, "{} under {:?}", game.fen(), game.rules());
}

#[test]
fn every_number_reads_back_and_the_counts_stay() {
    for (variant, options, count) in [
        ("three", "CapturePerMill=true", 900),
        ("six", "", 4_624),
        ("nine", "", 15_000),
        // Each point is on two lines, and a placement there can take any 2 of the 23 others.
        ("nine", "CapturePerMill=true", 15_000 + 24 * 253),
        // The 12 corners are on three lines, and 40 slides end on one.
        ("twelve", "CapturePerMill=true", 15_000 + 24 * 253 + 12 * 1_771 + 40 * 231),
    ] {
        let numbering = MoveNumbering::new(crate::rules(variant, options));
        assert_eq!((numbering.count(), numbering.get(count)), (count, None), "{variant}");
        assert!((0..count).all(|number| numbering.number(numbering.get(number).unwrap()) == Some(number)));
    }
}

#[test]
fn legal_numbers_play_the_legal_moves_and_a_game_has_the_image_of_its_moves() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for rules in crate::every_mix() {
        let (board, numbering) = (rules.board(), MoveNumbering::new(rules));
        let symmetry = *board.symmetries().collect::<Vec<_>>().choose(&mut rng).unwrap();
        let (mut game, mut image) = (Game::new(rules), Game::new(rules));
        while game.outcome().is_none() {
            assert_numbers_are_the_legal_moves(&numbering, &game);

            let chosen = *legal_numbers(&numbering, &game).choose(&mut rng).unwrap();
            game.try_play(numbering.get(chosen).unwrap()).unwrap();
            let played = *game.moves().last().unwrap();
            assert_eq!(numbering.number(played), Some(chosen));

            image.play(board.move_image(symmetry, played));
            assert_eq!(*image.position(), board.position_image(symmetry, game.position()));
            assert_eq!(
                (image.legal_moves().len(), image.outcome()),
                (game.legal_moves().len(), game.outcome())
            );
        }
    }
}

#[test]
fn set_ups_that_no_game_reaches_have_their_numbers_too() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for rules in crate::every_mix() {
        let numbering = MoveNumbering::new(rules);
        let start = rules.fen(&rules.start());
        for _ in 0..200 {
            let letters = *["W..", "B..", "WB.", "WB....", "WWB.."].choose(&mut rng).unwrap();
            let fill =
                |c| if c == '.' { char::from(*letters.as_bytes().choose(&mut rng).unwrap()) } else { c };
            let rows: String = start.chars().take_while(|&c| c != ' ').map(fill).collect();
            let [white, black] = [(); 2].map(|()| *[0, 0, 1, 3].choose(&mut rng).unwrap());
            if let Ok(game) = Game::from_fen(rules, &format!("{rows} w {white} {black}")) {
                assert_numbers_are_the_legal_moves(&numbering, &game);
            }
        }
    }
}

#[test]
fn a_batch_plays_and_ends_as_its_games_do() {
    let (mut rng, mut endings) = (ChaCha8Rng::seed_from_u64(3), HashSet::new());
    for (rules, repetitions) in crate::every_mix().into_iter().zip([0, 2, 3, 4, 3].into_iter().cycle()) {
        let rules = rules.with_repetitions(repetitions).unwrap();
        let (numbering, mut game) = (MoveNumbering::new(rules), Game::new(rules));
        let mut batch = Batch::new(rules, vec![game.clone()]);
        while game.outcome().is_none() {
            assert_eq!(batch.legal_moves().0, legal_numbers(&numbering, &game));
            // Moves that are made again lead to repetitions.
            let (moves, earlier) = (game.legal_moves(), game.moves().iter().rev().nth(3));
            let again = earlier.filter(|mv| moves.contains(mv) && rng.random_bool(0.8));
            let mv = *again.or_else(|| moves.choose(&mut rng)).unwrap();
            batch.play(&[Some(mv)]).unwrap();
            game.play(mv);
            assert!(batch.outcomes().eq([game.outcome()]), "{}", game.fen());
            // A batch takes over the past of its games.
            if rng.random_bool(0.1) {
                batch = Batch::new(rules, vec![batch.game(0)]);
            }
        }
        assert_eq!((batch.game(0), batch.legal_moves().1), (game.clone(), vec![0]));
        endings.extend(game.outcome().map(|outcome| outcome.ending));
    }
    assert!(endings.contains(&Ending::Repetition) && endings.contains(&Ending::NoProgress));
}
