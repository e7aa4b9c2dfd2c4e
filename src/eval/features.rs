//! The features of a position, by phase. The evaluation and the tuner both read them from here.

use crate::params::Param;
use crate::patterns::{BoardMasks, Pair, Patterns, Phase};
use crate::rules::{Bitboard, Position, Rules};

/// Calls `term` with each weight of the position's phase and the number of times that it counts
/// for the mover.
pub fn features(rules: &Rules, position: &Position, term: impl FnMut(Param, i32)) {
    pattern_features(&Patterns::new(&BoardMasks::new(rules), position), term);
}

/// [`features`] of a position whose patterns are at hand.
#[inline(always)]
pub(super) fn pattern_features(patterns: &Patterns, mut term: impl FnMut(Param, i32)) {
    match patterns.phase {
        Phase::Placing => placing(patterns, &mut term),
        Phase::Moving => moving(patterns, &mut term),
        Phase::Flying => flying(patterns, &mut term),
    }
}

#[inline(always)]
fn any(set: Bitboard) -> i32 {
    (!set.is_empty()).into()
}

/// The gaps that a man can close by coming out of another mill.
#[inline(always)]
fn running_mills(patterns: &Patterns) -> Pair {
    patterns.mill_points & patterns.masks.neighbours(patterns.mills())
}

#[inline(always)]
fn placing(patterns: &Patterns, term: &mut impl FnMut(Param, i32)) {
    let &Patterns { masks, position, men, empty, .. } = patterns;
    let (our_hand, their_hand) = (position.mover_hand() as i32, position.opponent_hand() as i32);
    term(Param::PlacingTempo, 1);
    term(Param::PlacingMen, men.balance() + our_hand - their_hand);
    term(Param::PlacingHand, our_hand - their_hand);

    let (mobility, [along, across]) = ((patterns.near() & empty).balance(), patterns.open_ones());
    term(Param::PlacingMobility, mobility);
    term(Param::PlacingLateMobility, mobility * ((8 - their_hand).max(0) / 2));
    term(Param::PlacingCrossings, (men & masks.crossings).balance());
    term(Param::PlacingJunctions, (men & masks.junctions).balance());
    term(Param::PlacingMills, patterns.mills().balance());
    term(Param::PlacingOnes, along.balance() + across.balance());
    if masks.moves_while_placing {
        term(Param::PlacingSlideTwos, patterns.slide_twos().balance());
    }

    if position.has_customs()
        && let Some(rules) = &masks.unusual_rules
    {
        term(Param::PlacingLead, rules.placing_lead(position));
    }

    // A fork takes two men: one to make it and one to close a mill.
    let (threats, forks) = (patterns.threats(), patterns.forks());
    let free_to_fork = (our_hand > 1) & threats.is_empty();
    term(Param::PlacingMillReady, any(patterns.mill_points.ours()));
    term(Param::PlacingThreat, any(threats));
    term(Param::PlacingDoubleThreat, (threats.len() > 1).into());
    term(Param::PlacingFork, i32::from(free_to_fork) & any(forks.ours()));
    term(Param::PlacingForkThreat, i32::from(their_hand > 1) & any(forks.theirs()));
}

#[inline(always)]
fn moving(patterns: &Patterns, term: &mut impl FnMut(Param, i32)) {
    let &Patterns { masks, men, empty, .. } = patterns;
    term(Param::MovingTempo, 1);
    term(Param::MovingMen, men.balance());
    term(Param::MovingLastSpare, i32::from(men.ours().len() == 4) - i32::from(men.theirs().len() == 4));

    let (room, free) = (patterns.near() & empty, men & masks.neighbours(empty));
    term(Param::MovingMobility, room.balance());
    term(Param::MovingCramp, (3 - room.ours().len() as i32).max(0));
    term(Param::MovingBlocked, (men ^ free).balance());
    term(Param::MovingCrossings, (men & masks.crossings).balance());

    let (mills, unguarded) = (patterns.mills(), !patterns.near().swap());
    term(Param::MovingMills, mills.balance());
    term(Param::MovingFreeMill, (mills & free & unguarded).any_balance());
    term(Param::MovingRunningMill, running_mills(patterns).any_balance());
    term(Param::MovingSafeTwos, (patterns.twos() & unguarded).balance());

    let threats = patterns.threats();
    term(Param::MovingMillReady, any(patterns.mill_points.ours()));
    term(Param::MovingThreat, any(threats));
    term(Param::MovingSureThreat, ((threats.len() > 1) | threats.meets(unguarded.theirs())).into());
}

#[inline(always)]
fn flying(patterns: &Patterns, term: &mut impl FnMut(Param, i32)) {
    let &Patterns { masks, men, .. } = patterns;
    let (we_fly, they_fly) = (masks.flies(men.ours()), masks.flies(men.theirs()));
    term(Param::FlyingTempo, 1);
    term(Param::FlyingMen, men.balance());

    let walker = Pair::all_if(!we_fly, !they_fly);
    term(Param::FlyingFlier, -walker.any_balance());
    term(Param::FlyingSurplus, men.balance() - men.balance().clamp(-3, 3));
    term(Param::FlyingTwos, (patterns.twos() & walker).balance());
    term(Param::FlyingMills, (patterns.mills() & walker).balance());
    term(Param::FlyingRunningMill, (running_mills(patterns) & walker).any_balance());

    let threats = patterns.threats();
    let blockable = we_fly | patterns.near().ours().covers(threats);
    term(Param::FlyingMillReady, any(patterns.mill_points.ours()));
    term(Param::FlyingThreat, i32::from(we_fly) & any(threats));
    term(Param::FlyingDanger, i32::from(!we_fly) & any(threats));
    term(Param::FlyingSureThreat, ((threats.len() > 1) | !blockable).into());
}
