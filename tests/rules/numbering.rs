//! The numbers of moves, and the symmetries, in seeded random games under every mix of options.

use merels::rules::{Game, MoveNumbering};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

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
            let (moves, mut numbers) = (game.legal_moves(), Vec::new());
            numbering.for_each_legal(game.position(), |number| numbers.push(number));
            assert!(
                numbers.iter().map(|&number| Some(number)).eq(moves.iter().map(|&mv| numbering.number(mv)))
            );

            let chosen = *numbers.choose(&mut rng).unwrap();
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
