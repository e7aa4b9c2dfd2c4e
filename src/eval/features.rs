//! The features of a position, by phase. The evaluation and the tuner both read them from here.

use super::patterns::{
    any, junctions_and_crossings, mill_points, several, slide_closers, threats, twice, two_makers,
};
use crate::params::Param;
use crate::rules::{Bitboard, Board, Position, Rules};

/// Calls `term` with each weight of the position's phase and the number of times that it counts
/// for the mover.
#[inline(always)]
pub fn features(rules: &Rules, position: &Position, mut term: impl FnMut(Param, i32)) {
    if position.is_placing() {
        placing(rules, position, &mut term);
    } else if rules.flies_with(position.mover().len().min(position.opponent().len())) {
        flying(rules, position, &mut term);
    } else {
        moving(rules, position, &mut term);
    }
}

/// One side's men and what surrounds them.
#[derive(Clone, Copy)]
struct Side {
    board: Board,
    men: Bitboard,
    empty: Bitboard,
    /// The points next to a man, empty or not.
    near: Bitboard,
    /// The men in mills.
    mills: Bitboard,
    /// The gaps of the open twos.
    twos: Bitboard,
}

impl Side {
    #[inline(always)]
    fn new(board: Board, men: Bitboard, empty: Bitboard) -> Self {
        let closers = board.closers(men);
        Self { board, men, empty, near: board.neighbours(men), mills: closers & men, twos: closers & empty }
    }

    /// The mover, then the opponent.
    #[inline(always)]
    fn both(rules: &Rules, position: &Position) -> (Self, Self) {
        let (board, empty) = (rules.board(), rules.empty(position));
        (Self::new(board, position.mover(), empty), Self::new(board, position.opponent(), empty))
    }

    #[inline(always)]
    fn slides(self) -> i32 {
        let [a, b, c, d] = self.board.steps(self.men);
        count(a & self.empty) + count(b & self.empty) + count(c & self.empty) + count(d & self.empty)
    }

    /// The gaps that a slide would close.
    #[inline(always)]
    fn slide_twos(self) -> Bitboard {
        slide_closers(self.board, self.men) & self.empty
    }

    #[inline(always)]
    fn has_running_mill(self) -> bool {
        !self.mills.is_empty() && self.board.neighbours(self.mills).meets(self.slide_twos())
    }
}

#[inline(always)]
fn count(set: Bitboard) -> i32 {
    set.len() as i32
}

/// How many more points the first set has.
#[inline(always)]
fn lead(ours: Bitboard, theirs: Bitboard) -> i32 {
    count(ours) - count(theirs)
}

/// 1, 0 or -1: whether the mover has something, less whether the opponent has.
#[inline(always)]
fn edge(ours: bool, theirs: bool) -> i32 {
    i32::from(ours) - i32::from(theirs)
}

/// Either side has men in hand.
#[inline(always)]
fn placing(rules: &Rules, position: &Position, term: &mut impl FnMut(Param, i32)) {
    let (us, them) = Side::both(rules, position);
    let Side { board, empty, .. } = us;
    let (our_hand, their_hand) = (position.mover_hand() as i32, position.opponent_hand() as i32);
    term(Param::PlacingTempo, 1);
    term(Param::PlacingMen, lead(us.men, them.men) + our_hand - their_hand);
    term(Param::PlacingHand, our_hand - their_hand);

    let lateness = (8 - their_hand).max(0) / 2;
    let mobility = lead(us.near & empty, them.near & empty);
    let stuck = !board.neighbours(empty);
    let blocked = lead(us.men & stuck, them.men & stuck);
    let (junctions, crossings) = junctions_and_crossings(board);
    term(Param::PlacingMobility, mobility);
    term(Param::PlacingLateMobility, mobility * lateness);
    term(Param::PlacingBlocked, blocked);
    term(Param::PlacingLateBlocked, blocked * lateness);
    term(Param::PlacingMills, lead(us.mills, them.mills));
    term(Param::PlacingCrossings, lead(us.men & crossings, them.men & crossings));
    term(Param::PlacingJunctions, lead(us.men & junctions, them.men & junctions));
    term(Param::PlacingSlideTwos, lead(us.slide_twos(), them.slide_twos()));

    let (ours, theirs) = (two_makers(board, us.men, empty), two_makers(board, them.men, empty));
    let threats = threats(rules, position);
    let double_threat = several(threats);
    let playable = if threats.is_empty() { empty } else { threats };
    term(Param::PlacingTwoMakers, lead(any(ours), any(theirs)));
    term(Param::PlacingMillReady, (!mill_points(rules, position).is_empty()).into());
    term(Param::PlacingThreat, (!threats.is_empty()).into());
    term(Param::PlacingDoubleThreat, double_threat.into());
    term(Param::PlacingCounter, (!double_threat & any(ours).meets(threats)).into());
    // A fork takes two men: one to make it and one to close a mill.
    term(Param::PlacingFork, (!double_threat & (our_hand > 1) & twice(ours).meets(playable)).into());
    term(Param::PlacingForkThreat, ((their_hand > 1) & !twice(theirs).is_empty()).into());
}

/// All men are placed and neither side flies.
#[inline(always)]
fn moving(rules: &Rules, position: &Position, term: &mut impl FnMut(Param, i32)) {
    let (us, them) = Side::both(rules, position);
    let Side { board, empty, .. } = us;
    term(Param::MovingTempo, 1);
    term(Param::MovingMen, lead(us.men, them.men));
    term(Param::MovingLastSpare, edge(us.men.len() == 4, them.men.len() == 4));

    let (our_slides, their_slides) = (us.slides(), them.slides());
    let free = board.neighbours(empty);
    let (junctions, crossings) = junctions_and_crossings(board);
    term(Param::MovingMobility, our_slides - their_slides);
    term(Param::MovingTerritory, lead(us.near & empty, them.near & empty));
    term(Param::MovingBlocked, lead(us.men & !free, them.men & !free));
    term(Param::MovingCramp, (4 - our_slides).max(0));
    term(Param::MovingSqueeze, (4 - their_slides).max(0));
    term(Param::MovingCrossings, lead(us.men & crossings, them.men & crossings));
    term(Param::MovingJunctions, lead(us.men & junctions, them.men & junctions));

    let threats = them.slide_twos();
    term(Param::MovingMills, lead(us.mills, them.mills));
    term(Param::MovingFreeMill, edge(us.mills.meets(free & !them.near), them.mills.meets(free & !us.near)));
    term(Param::MovingRunningMill, edge(us.has_running_mill(), them.has_running_mill()));
    term(Param::MovingTwos, lead(us.twos, them.twos));
    term(Param::MovingSafeTwos, lead(us.twos & !them.near, them.twos & !us.near));
    term(Param::MovingMillReady, (!us.slide_twos().is_empty()).into());
    term(Param::MovingThreat, (!threats.is_empty()).into());
    term(Param::MovingSureThreat, (several(threats) | !us.near.covers(threats)).into());
}

/// All men are placed and one side flies, or both do.
#[inline(always)]
fn flying(rules: &Rules, position: &Position, term: &mut impl FnMut(Param, i32)) {
    let (us, them) = Side::both(rules, position);
    let (we_fly, they_fly) = (rules.flies_with(us.men.len()), rules.flies_with(them.men.len()));
    term(Param::FlyingTempo, 1);
    term(Param::FlyingMen, lead(us.men, them.men));

    // These terms are the walking side's, and vanish if both fly.
    let (walker, sign) = (if we_fly { them } else { us }, edge(they_fly, we_fly));
    term(Param::FlyingFlier, -sign);
    term(Param::FlyingSurplus, sign * (count(walker.men) - 6).max(0));
    term(Param::FlyingTwos, sign * count(walker.twos));
    term(Param::FlyingMills, sign * count(walker.mills));
    term(Param::FlyingRunningMill, sign * i32::from(walker.has_running_mill()));

    let threats = threats(rules, position);
    term(Param::FlyingMillReady, (!mill_points(rules, position).is_empty()).into());
    term(Param::FlyingThreat, (we_fly & !threats.is_empty()).into());
    term(Param::FlyingDanger, (!we_fly & !threats.is_empty()).into());
    term(Param::FlyingSureThreat, (several(threats) | !(we_fly | us.near.covers(threats))).into());
}
