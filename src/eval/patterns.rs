//! Shapes on the board that the evaluation counts and the search orders its moves by.

use crate::rules::{Bitboard, Board, Position, Rules};

const CORNERS: Bitboard = Bitboard(0x55_5555);

/// The points that are in at least two of the sets.
#[inline(always)]
pub fn twice([a, b, c]: [Bitboard; 3]) -> Bitboard {
    a & b | (a | b) & c
}

#[inline(always)]
pub fn any([a, b, c]: [Bitboard; 3]) -> Bitboard {
    a | b | c
}

/// Whether a set has two points or more.
#[inline(always)]
pub fn several(set: Bitboard) -> bool {
    set.len() > 1
}

/// The points with three neighbours, and those with more.
#[inline(always)]
pub fn junctions_and_crossings(board: Board) -> (Bitboard, Bitboard) {
    let [ring, _, inward, outward] = board.steps(board.points());
    ((inward ^ outward) & ring, inward & (outward | !ring))
}

/// The points, empty or not, on which one of `men` would close a mill by sliding there.
#[inline(always)]
pub fn slide_closers(board: Board, men: Bitboard) -> Bitboard {
    let [forward, backward, across] = board.closers_by_line(men);
    let [clockwise, anticlockwise, inward, outward] = board.steps(men);
    // The man must come from outside the line: round the corner, or from the other direction.
    let along_ring = (forward | backward) & (clockwise & anticlockwise & CORNERS | inward | outward);
    // Every point is next to a hub, and a side that slides has a third man.
    let to_hub = if board.has_hub() { inward } else { Bitboard::EMPTY };
    along_ring | across & (clockwise | anticlockwise | to_hub)
}

/// For each kind of line, the empty points on which one more man would make an open two.
#[inline(always)]
pub fn two_makers(board: Board, men: Bitboard, empty: Bitboard) -> [Bitboard; 3] {
    let [open, full, bare] =
        [board.closers_by_line(men | empty), board.closers_by_line(men), board.closers_by_line(empty)];
    let half_full = |line: usize| (open[line] ^ (full[line] | bare[line])) & empty;
    [half_full(0), half_full(1), half_full(2)]
}

/// The points on which the mover can close a mill.
#[inline(always)]
pub fn mill_points(rules: &Rules, position: &Position) -> Bitboard {
    let (board, men) = (rules.board(), position.mover());
    let lands_anywhere = position.mover_hand() > 0 || rules.flies_with(men.len());
    rules.empty(position) & if lands_anywhere { board.closers(men) } else { slide_closers(board, men) }
}

/// The points on which the opponent could close a mill if the mover passed.
#[inline(always)]
pub fn threats(rules: &Rules, position: &Position) -> Bitboard {
    mill_points(rules, &position.pass())
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::rules::Variant;

    fn for_random_positions(mut check: impl FnMut(&Rules, &Position)) {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for rules in Variant::ALL.iter().map(|&variant| Rules::new(variant)) {
            for _ in 0..40 {
                let mut position = rules.start();
                for _ in 0..150 {
                    let Some(&mv) = rules.moves(&position).choose(&mut rng) else { break };
                    check(&rules, &position);
                    position = position.play(mv);
                }
            }
        }
    }

    #[test]
    fn mill_points_agree_with_the_move_generator() {
        for_random_positions(|rules, position| {
            let mut expected = Bitboard::EMPTY;
            rules.for_each_mill_move(position, |mv| expected |= mv.to().bit());
            assert_eq!(mill_points(rules, position), expected, "{}", rules.fen(position));
        });
    }

    #[test]
    fn two_makers_lie_on_lines_with_one_man_and_no_enemy() {
        for_random_positions(|rules, position| {
            let (men, empty) = (position.mover(), rules.empty(position));
            if !rules.board().has_hub() && position.move_number() % 8 == 4 {
                let lines = rules.board().lines().into_iter();
                let open = lines.filter(|&line| (line & men).len() == 1 && (line & empty).len() == 2);
                let expected = open.fold(Bitboard::EMPTY, |points, line| points | line & empty);
                assert_eq!(any(two_makers(rules.board(), men, empty)), expected);
            }
        });
    }

    #[test]
    fn points_are_classed_by_their_neighbours() {
        for board in Variant::ALL.iter().map(|&variant| Rules::new(variant).board()) {
            let (junctions, crossings) = junctions_and_crossings(board);
            for point in board.points() {
                let neighbours = board.neighbours(point.bit()).len();
                assert_eq!(junctions.contains(point), neighbours == 3);
                assert_eq!(crossings.contains(point), neighbours > 3);
            }
        }
    }
}
