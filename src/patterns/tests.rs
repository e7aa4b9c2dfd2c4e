//! The patterns and their moves against `rules`.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::movegen::{best_mill, for_each_mill, for_each_quiet};
use super::{BoardMasks, Pair, Patterns};
use crate::rules::{Bitboard, Board, Move, Position, RuleOption, Rules, Variant};

/// Each variant under every mix of the options that change its moves.
fn all_rules() -> Vec<Rules> {
    let choices: [(_, &[_]); _] = [
        (RuleOption::Flying, &["on", "off"]),
        (RuleOption::CapturePerMill, &["false", "true"]),
        (RuleOption::MillReturn, &["allowed", "forbidden"]),
        (RuleOption::TakeFromMills, &["last", "never", "always"]),
    ];
    let mut all: Vec<_> = Variant::ALL.iter().map(|&variant| Rules::new(variant)).collect();
    for (option, values) in choices {
        let with = |mut rules: Rules, value| rules.set(option, value).map(|()| rules).unwrap();
        all = all.into_iter().flat_map(|rules| values.iter().map(move |value| with(rules, value))).collect();
    }
    all
}

/// Every position of some random games under [`all_rules`]. The players like mills, and like
/// moving from one into another best, or bans would be too rare.
fn for_random_positions(mut check: impl FnMut(&Rules, &Patterns)) {
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    let (mut bans, mut empty_mills) = (0, 0);
    for rules in all_rules().repeat(4) {
        let (masks, mut position) = (BoardMasks::new(&rules), rules.start());
        for _ in 0..120 {
            let liking = |&mv: &Move| {
                let bans = position.play(mv).has_ban();
                1 + 5 * u32::from(rules.closes_mill(&position, mv)) + 50 * u32::from(bans)
            };
            let Ok(&mv) = rules.moves(&position).choose_weighted(&mut rng, liking) else { break };
            check(&rules, &Patterns::new(&masks, &position));
            bans += u32::from(position.has_ban());
            empty_mills +=
                u32::from(!rules.line_wins() && rules.closes_mill(&position, mv) && !mv.is_capture());
            position = position.play(mv);
        }
    }
    assert!(bans > 100 && empty_mills > 50, "{bans} bans, {empty_mills} mills that take nothing");
}

#[test]
fn the_sets_agree_with_the_rules() {
    for_random_positions(|rules, patterns| {
        let (board, position) = (rules.board(), patterns.position);
        if patterns.is_irregular(rules) {
            return;
        }
        let each = |set: fn(Board, Bitboard) -> Bitboard| {
            Pair::new(set(board, position.mover()), set(board, position.opponent()))
        };
        assert_eq!(patterns.near(), each(Board::neighbours));
        assert_eq!(patterns.mills(), each(Board::mills));
        assert_eq!(patterns.victims(rules), rules.victims(position.opponent()));

        let mill_points = |position: &Position| {
            let mut points = Bitboard::EMPTY;
            rules.for_each_mill_move(position, |mv| points |= mv.to().bit());
            points
        };
        assert_eq!(patterns.threats(), mill_points(&position.passed()), "{}", rules.fen(position));
        // Where a mill takes nothing, it need not count.
        if !patterns.victims(rules).is_empty() {
            assert_eq!(patterns.mill_points.ours(), mill_points(position), "{}", rules.fen(position));
        } else if !position.opponent().is_empty() {
            assert_eq!(patterns.mill_points.ours(), Bitboard::EMPTY, "{}", rules.fen(position));
        }
    });
}

#[test]
fn forks_lie_on_two_lines_with_one_man_and_no_enemy() {
    for_random_positions(|rules, patterns| {
        let (men, empty) = (patterns.men.ours(), patterns.empty.ours());
        if !patterns.is_irregular(rules) && patterns.position.move_number() % 16 == 5 {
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
        assert!(patterns.may_close_mill(rules) || mills.is_empty());
        if let Some(to) = patterns.forced_block().filter(|_| patterns.mill_points.ours().is_empty()) {
            assert!(rules.line_wins() || rules.moves(patterns.position).contains(&Move::new(None, to)));
        }
        assert!(best_mill(rules, patterns).map_or(mills.is_empty(), |mv| mills.contains(&mv)));

        let (mut ours, mut legal) = ([mills, quiets].concat(), rules.moves(patterns.position));
        ours.sort_by_key(|mv| mv.to_bits());
        legal.sort_by_key(|mv| mv.to_bits());
        assert_eq!(ours, legal, "{}", rules.fen(patterns.position));
    });
}
