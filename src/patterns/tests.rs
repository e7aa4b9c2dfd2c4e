//! The patterns and their moves against `rules`.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::movegen::{best_mill, for_each_mill, for_each_quiet};
use super::{BoardMasks, Pair, Patterns};
use crate::rules::{Bitboard, Board, Position, RuleOption, Rules, Variant};

/// Every position of some random games in each variant, with and without the rule options.
pub fn for_random_positions(mut check: impl FnMut(&Rules, &Patterns)) {
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for game in 0..40 * Variant::ALL.len() {
        let mut rules = Rules::new(Variant::ALL[game / 40]);
        rules.set(RuleOption::Flying, ["on", "off"][game % 2]).unwrap();
        rules.set(RuleOption::CapturePerMill, ["false", "true"][game / 2 % 2]).unwrap();
        let mut position = rules.start();
        for _ in 0..150 {
            let Some(&mv) = rules.moves(&position).choose(&mut rng) else { break };
            check(&rules, &Patterns::new(&BoardMasks::new(&rules), &position));
            position = position.play(mv);
        }
    }
}

#[test]
fn the_sets_agree_with_the_rules() {
    for_random_positions(|rules, patterns| {
        let (board, position) = (rules.board(), patterns.position);
        let each = |set: fn(Board, Bitboard) -> Bitboard| {
            Pair::new(set(board, position.mover()), set(board, position.opponent()))
        };
        if !board.has_hub() {
            assert_eq!(patterns.near(), each(Board::neighbours));
            assert_eq!(patterns.mills(), each(Board::mills));
            let landings = |position: &Position| {
                let mut points = Bitboard::EMPTY;
                rules.for_each_mill_move(position, |mv| points |= mv.to().bit());
                points
            };
            assert_eq!(
                patterns.mill_points,
                Pair::new(
                    landings(position),
                    landings(&Position::new(
                        !position.side(),
                        [position.opponent(), position.mover()],
                        [position.opponent_hand(), position.mover_hand()]
                    ))
                )
            );
        }
    });
}

#[test]
fn forks_lie_on_two_lines_with_one_man_and_no_enemy() {
    for_random_positions(|rules, patterns| {
        let (men, empty) = (patterns.men.ours(), patterns.empty.ours());
        if !rules.board().has_hub() && patterns.position.move_number() % 16 == 5 {
            let mut open = rules.board().lines();
            open.retain(|&line| (line & men).len() == 1 && (line & empty).len() == 2);
            let is_fork = |&point: &_| open.iter().filter(|line| line.contains(point)).count() > 1;
            assert_eq!(patterns.forks().ours(), empty.into_iter().filter(is_fork).collect());
            assert_eq!(
                patterns.open_ones().iter().map(|ones| ones.ours().len()).sum::<u32>(),
                open.len() as u32
            );
        }
    });
}

#[test]
fn points_are_classed_by_their_neighbours() {
    for rules in Variant::ALL.iter().map(|&variant| Rules::new(variant)) {
        let masks = BoardMasks::new(&rules);
        for point in rules.board().points() {
            let neighbours = rules.board().neighbours(point.bit()).len();
            assert_eq!(masks.junctions.ours().contains(point), neighbours == 3);
            assert_eq!(masks.crossings.ours().contains(point), neighbours > 3);
        }
    }
}

#[test]
fn the_moves_are_those_of_the_rules() {
    for_random_positions(|rules, patterns| {
        let (mut mills, mut quiets) = (Vec::new(), Vec::new());
        for_each_mill(rules, patterns, |mv, _| mills.push(mv));
        for targets in [patterns.threats(), !patterns.threats()] {
            for_each_quiet(rules, patterns, targets, |mv| quiets.push(mv));
        }
        assert!(best_mill(rules, patterns).map_or(mills.is_empty(), |mv| mills.contains(&mv)));

        let (mut ours, mut legal) = ([mills, quiets].concat(), rules.moves(patterns.position));
        ours.sort_by_key(|mv| mv.to_bits());
        legal.sort_by_key(|mv| mv.to_bits());
        assert_eq!(ours, legal, "{}", rules.fen(patterns.position));
    });
}
