//! The sets of points that the evaluation and the search both read.

use super::local::{self, Obstacles};
use super::masks::{BoardMasks, CORNERS, MIDDLE_RING, MIDPOINTS};
use super::pair::Pair;
use crate::rules::{Bitboard, Point, Position, Rules, TakeFromMills};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Either side has men in hand.
    Placing,
    /// All men are placed and neither side flies.
    Moving,
    /// All men are placed and one side flies, or both do.
    Flying,
}

impl Phase {
    pub fn of(rules: &Rules, position: &Position) -> Self {
        Patterns::new(&BoardMasks::new(rules), position).phase
    }
}

/// An *open two* is a line with two men of one side and an empty point, its *gap*.
#[derive(Clone, Copy)]
pub struct Patterns<'a> {
    pub masks: &'a BoardMasks,
    pub position: &'a Position,
    pub phase: Phase,
    pub men: Pair,
    pub empty: Pair,
    /// The points, empty or not, one step from a man: clockwise, anticlockwise, inward, outward.
    pub steps: [Pair; 4],
    /// The points, empty or not, in a line with two men: forward, backward and across the rings.
    pub(super) lines: [Pair; 3],
    /// The points on which a side could close a mill, were it its turn. The mover has none if the
    /// rules shield all the opponent's men.
    pub mill_points: Pair,
}

impl<'a> Patterns<'a> {
    #[inline(always)]
    pub fn new(masks: &'a BoardMasks, position: &'a Position) -> Self {
        let mut patterns = Self::of_board(masks, position, None);
        if let Some(rules) = &masks.unusual_rules {
            if rules.is_local(position) {
                // Taking over a few sets, and not the whole, keeps the others in registers.
                let [empty, forward, backward, across, mill_points] = local::sets(rules, masks, position);
                return Self { empty, lines: [forward, backward, across], mill_points, ..patterns };
            }
            if position.has_ban() {
                patterns.mill_points =
                    Pair::new(mill_points(rules, position), mill_points(rules, &position.passed()));
            }
            // The opponent's threats stand even so: a move that closes no mill leaves a man loose.
            if patterns.victims(rules).is_empty() {
                patterns.mill_points = Pair::new(Bitboard::EMPTY, patterns.threats());
            }
        }
        patterns
    }

    /// The patterns as if every mill but for the `obstacles` could be closed and took a man.
    #[inline(always)]
    pub(super) fn of_board(
        masks: &'a BoardMasks,
        position: &'a Position,
        obstacles: Option<Obstacles>,
    ) -> Self {
        let men = Pair::new(position.mover(), position.opponent());
        let mut empty = masks.points ^ men ^ men.swap();
        let (steps, mut lines) = (masks.steps(men), masks.closers_by_line(men));
        if let Some(Obstacles { marks, spent }) = obstacles {
            empty = empty ^ marks;
            for (line, spent_line) in lines.iter_mut().zip(masks.closers_by_line(spent)) {
                *line = *line & !(spent_line & spent);
            }
        }
        let mut patterns =
            Self { masks, position, phase: Phase::Placing, men, empty, steps, lines, mill_points: empty };
        let (we_place, they_place) = (position.mover_hand() > 0, position.opponent_hand() > 0);
        if we_place & they_place {
            patterns.mill_points = patterns.twos();
            return patterns;
        }
        patterns.mill_points = patterns.slide_twos();
        let (we_land, they_land) =
            (we_place | masks.flies(men.ours()), they_place | masks.flies(men.theirs()));
        if we_land | they_land {
            patterns.phase = if position.is_placing() { Phase::Placing } else { Phase::Flying };
            patterns.mill_points = patterns.mill_points | patterns.twos() & Pair::all_if(we_land, they_land);
        } else {
            patterns.phase = Phase::Moving;
        }
        patterns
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

    /// The opponent's men that a mill may take.
    #[inline(always)]
    pub fn victims(&self, rules: &Rules) -> Bitboard {
        rules.victims_given(self.men.theirs(), (self.men ^ self.mills()).theirs())
    }

    /// Whether any move can close a mill. It may err toward yes.
    #[inline(always)]
    pub fn may_close_mill(&self, rules: &Rules) -> bool {
        // In a set-up the opponent may have no man on the board.
        let may_take_nothing =
            (rules.take_from_mills() == TakeFromMills::Never) | self.position.opponent().is_empty();
        !self.mill_points.ours().is_empty() | self.is_irregular(rules) | may_take_nothing
    }

    /// Whether all moves have to come from `rules`.
    #[inline(always)]
    pub(super) fn is_irregular(&self, rules: &Rules) -> bool {
        rules.board().has_hub() | rules.is_local(self.position)
    }

    /// The gaps of the open twos.
    #[inline(always)]
    pub fn twos(&self) -> Pair {
        self.closers() & self.empty
    }

    /// For each of [`Patterns::steps`], the points on which a man that comes that way, and so from
    /// outside the line, closes a mill.
    #[inline(always)]
    pub fn closing(&self) -> [Pair; 4] {
        let [forward, backward, across] = self.lines;
        [across | forward & Pair::both(CORNERS), across | backward, forward | backward, forward | backward]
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

    /// The point that stops the opponent's only threat, if the mover can place a man there.
    #[inline(always)]
    pub fn forced_block(&self) -> Option<Point> {
        let threats = self.threats();
        threats.into_iter().next().filter(|_| (threats.len() == 1) & (self.position.mover_hand() > 0))
    }

    /// The middle points of the lines that hold one man and no enemy: along the rings, and across.
    #[inline(always)]
    pub fn open_ones(&self) -> [Pair; 2] {
        let men = self.men;
        let alone = |a: Pair, b: Pair| (men ^ a ^ b) & !(a & b) & !(men | a | b).swap();
        let [behind, ahead, outer, inner] = self.steps;
        [
            alone(behind, ahead) & Pair::both(MIDPOINTS),
            alone(outer, inner) & self.masks.mill_spokes & Pair::both(MIDDLE_RING),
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

/// Where the mover can close a mill, as the rules have it.
#[cold]
fn mill_points(rules: &Rules, position: &Position) -> Bitboard {
    let mut points = Bitboard::EMPTY;
    rules.for_each_mill_move(position, |mv| points |= mv.to().bit());
    points
}
