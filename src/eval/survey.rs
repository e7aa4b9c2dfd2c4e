//! The shapes of a position, worked out once and for both sides together.
//!
//! The end of the game, the evaluation, the threats and the moves all follow from these few sets.
//! Asking the rules for each of them in turn made the search less than half as fast.
//!
//! On the 3x3 grid only the ring is surveyed. That will do for an estimate, in a game so small
//! that the search sees its end; whatever must be exact there comes from the rules.

use super::Pair;
use crate::rules::{Bitboard, FEWEST_MEN, Position, Rules};

/// What a survey needs to know of the rules, as masks.
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    points: Pair,
    spokes: Pair,
    /// The middle points of the spokes that make mills.
    mill_spokes: Pair,
    /// The points with three neighbours.
    pub junctions: Pair,
    /// The points with more.
    pub crossings: Pair,
    /// The men with which a side flies; 0 if none does.
    flying_men: u32,
    pub moves_while_placing: bool,
}

impl Terrain {
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let [rings, _, inward, outward] = board.steps(board.points());
        let spokes = if board.has_hub() { Bitboard::EMPTY } else { inward | outward };
        Self {
            points: Pair::both(board.points()),
            spokes: Pair::both(spokes),
            mill_spokes: Pair::both(inward & outward),
            junctions: Pair::both((inward ^ outward) & rings),
            crossings: Pair::both(inward & (outward | !rings)),
            flying_men: if rules.flying() { FEWEST_MEN } else { 0 },
            moves_while_placing: rules.moves_while_placing(),
        }
    }

    /// Whether a side of an unfinished game that has these men, and none in hand, flies.
    #[inline(always)]
    pub fn flies(&self, men: Bitboard) -> bool {
        men.len() == self.flying_men
    }

    /// `Board::steps` for both sides.
    #[inline(always)]
    fn steps(&self, set: Pair) -> [Pair; 4] {
        [set.clockwise(), set.anticlockwise(), set.inward() & self.spokes, set.outward() & self.spokes]
    }

    /// `Board::closers_by_line` for both sides.
    #[inline(always)]
    fn closers_by_line(&self, men: Pair) -> [Pair; 3] {
        let (behind, ahead, mids) = (men.clockwise(), men.anticlockwise(), men & Pair::MIDPOINTS);
        let forward = ahead & behind & Pair::MIDPOINTS | (mids & ahead).anticlockwise();
        let (inner, outer) = (men.outward() & self.mill_spokes, men.inward() & self.mill_spokes);
        [
            forward,
            (mids & behind).clockwise(),
            inner & outer | (men & outer).inward() | (men & inner).outward(),
        ]
    }

    #[inline(always)]
    pub fn neighbours(&self, set: Pair) -> Pair {
        let [a, b, c, d] = self.steps(set);
        a | b | c | d
    }

    #[inline(always)]
    pub fn closers(&self, men: Pair) -> Pair {
        let [forward, backward, across] = self.closers_by_line(men);
        forward | backward | across
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Either side has men in hand.
    Placing,
    /// All men are placed and neither side flies.
    Moving,
    /// All men are placed and one side flies, or both do.
    Flying,
}

#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub terrain: &'a Terrain,
    pub position: &'a Position,
    pub phase: Phase,
    pub men: Pair,
    pub empty: Pair,
    /// The points, empty or not, one step from a man: clockwise, anticlockwise, inward, outward.
    pub steps: [Pair; 4],
    /// The points, empty or not, in a line with two men: forward, backward and across the rings.
    lines: [Pair; 3],
    /// The points on which a side could close a mill, were it its turn.
    pub mill_points: Pair,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(terrain: &'a Terrain, position: &'a Position) -> Self {
        let men = Pair::new(position.mover(), position.opponent());
        let empty = terrain.points ^ men ^ men.swap();
        let (steps, lines) = (terrain.steps(men), terrain.closers_by_line(men));
        let mut survey =
            Self { terrain, position, phase: Phase::Placing, men, empty, steps, lines, mill_points: empty };
        let (we_place, they_place) = (position.mover_hand() > 0, position.opponent_hand() > 0);
        if we_place & they_place {
            survey.mill_points = survey.twos();
            return survey;
        }
        survey.mill_points = survey.slide_twos();
        let (we_land, they_land) =
            (we_place | terrain.flies(men.ours()), they_place | terrain.flies(men.theirs()));
        if we_land | they_land {
            survey.phase = if position.is_placing() { Phase::Placing } else { Phase::Flying };
            survey.mill_points = survey.mill_points | survey.twos() & Pair::all_if(we_land, they_land);
        } else {
            survey.phase = Phase::Moving;
        }
        survey
    }

    /// The points, empty or not, next to a man.
    #[inline(always)]
    pub fn near(&self) -> Pair {
        self.steps[0] | self.steps[1] | self.steps[2] | self.steps[3]
    }

    #[inline(always)]
    fn closers(&self) -> Pair {
        self.lines[0] | self.lines[1] | self.lines[2]
    }

    /// The men in mills.
    #[inline(always)]
    pub fn mills(&self) -> Pair {
        self.closers() & self.men
    }

    /// The gaps of the open twos.
    #[inline(always)]
    pub fn twos(&self) -> Pair {
        self.closers() & self.empty
    }

    /// For each of [`Survey::steps`], the points on which a man that comes that way, and so from
    /// outside the line, closes a mill.
    #[inline(always)]
    pub fn closing(&self) -> [Pair; 4] {
        let [forward, backward, across] = self.lines;
        [across | forward & Pair::CORNERS, across | backward, forward | backward, forward | backward]
    }

    /// The gaps that a slide would close.
    #[inline(always)]
    pub fn slide_twos(&self) -> Pair {
        let ([clockwise, anticlockwise, inward, outward], closing) = (self.steps, self.closing());
        (clockwise & closing[0] | anticlockwise & closing[1] | (inward | outward) & closing[2]) & self.empty
    }

    /// Where the opponent threatens to close a mill.
    #[inline(always)]
    pub fn threats(&self) -> Bitboard {
        self.mill_points.theirs()
    }

    /// The middle points of the lines that hold one man and no enemy: along the rings, and across.
    #[inline(always)]
    pub fn open_ones(&self) -> [Pair; 2] {
        let men = self.men;
        let alone = |a: Pair, b: Pair| (men ^ a ^ b) & !(a & b) & !(men | a | b).swap();
        let [behind, ahead, outer, inner] = self.steps;
        [
            alone(behind, ahead) & Pair::MIDPOINTS,
            alone(outer, inner) & self.terrain.mill_spokes & Pair::MIDDLE_RING,
        ]
    }

    /// The empty points on which one more man would make two open twos.
    #[inline(always)]
    pub fn forks(&self) -> Pair {
        let [along, across] = self.open_ones();
        let (forward, backward) = (along | along.anticlockwise(), along.clockwise());
        let across = across | across.inward() | across.outward();
        (forward & backward | (forward | backward) & across) & self.empty
    }
}

#[cfg(test)]
pub mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::rules::{Board, RuleOption, Variant};

    /// Every position of some random games in each variant, with and without the rule options.
    pub fn for_random_positions(mut check: impl FnMut(&Rules, &Survey)) {
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        for game in 0..40 * Variant::ALL.len() {
            let mut rules = Rules::new(Variant::ALL[game / 40]);
            rules.set(RuleOption::Flying, ["on", "off"][game % 2]).unwrap();
            rules.set(RuleOption::CapturePerMill, ["false", "true"][game / 2 % 2]).unwrap();
            let mut position = rules.start();
            for _ in 0..150 {
                let Some(&mv) = rules.moves(&position).choose(&mut rng) else { break };
                check(&rules, &Survey::new(&Terrain::new(&rules), &position));
                position = position.play(mv);
            }
        }
    }

    #[test]
    fn the_sets_agree_with_the_rules() {
        for_random_positions(|rules, survey| {
            let (board, position) = (rules.board(), survey.position);
            let each = |set: fn(Board, Bitboard) -> Bitboard| {
                Pair::new(set(board, position.mover()), set(board, position.opponent()))
            };
            if !board.has_hub() {
                assert_eq!(survey.near(), each(Board::neighbours));
                assert_eq!(survey.mills(), each(Board::mills));
                let landings = |position: &Position| {
                    let mut points = Bitboard::EMPTY;
                    rules.for_each_mill_move(position, |mv| points |= mv.to().bit());
                    points
                };
                assert_eq!(
                    survey.mill_points,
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
        for_random_positions(|rules, survey| {
            let (men, empty) = (survey.men.ours(), survey.empty.ours());
            if !rules.board().has_hub() && survey.position.move_number() % 16 == 5 {
                let mut open = rules.board().lines();
                open.retain(|&line| (line & men).len() == 1 && (line & empty).len() == 2);
                let is_fork = |&point: &_| open.iter().filter(|line| line.contains(point)).count() > 1;
                assert_eq!(survey.forks().ours(), empty.into_iter().filter(is_fork).collect());
                assert_eq!(
                    survey.open_ones().iter().map(|ones| ones.ours().len()).sum::<u32>(),
                    open.len() as u32
                );
            }
        });
    }

    #[test]
    fn points_are_classed_by_their_neighbours() {
        for rules in Variant::ALL.iter().map(|&variant| Rules::new(variant)) {
            let terrain = Terrain::new(&rules);
            for point in rules.board().points() {
                let neighbours = rules.board().neighbours(point.bit()).len();
                assert_eq!(terrain.junctions.ours().contains(point), neighbours == 3);
                assert_eq!(terrain.crossings.ours().contains(point), neighbours > 3);
            }
        }
    }
}
