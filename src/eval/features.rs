//! The features of a position, by phase. The evaluation and the tuner both read them from here.

use super::{Pair, Phase, Survey, Terrain};
use crate::params::Param;
use crate::rules::{Bitboard, Position, Rules};

/// Calls `term` with each weight of the position's phase and the number of times that it counts
/// for the mover.
pub fn features(rules: &Rules, position: &Position, term: impl FnMut(Param, i32)) {
    surveyed(&Survey::new(&Terrain::new(rules), position), term);
}

/// [`features`] of a position that has been surveyed already.
#[inline(always)]
pub(super) fn surveyed(survey: &Survey, mut term: impl FnMut(Param, i32)) {
    match survey.phase {
        Phase::Placing => placing(survey, &mut term),
        Phase::Moving => moving(survey, &mut term),
        Phase::Flying => flying(survey, &mut term),
    }
}

#[inline(always)]
fn any(set: Bitboard) -> i32 {
    (!set.is_empty()).into()
}

/// The gaps that a man can close by coming out of another mill.
#[inline(always)]
fn running_mills(survey: &Survey) -> Pair {
    survey.mill_points & survey.terrain.neighbours(survey.mills())
}

#[inline(always)]
fn placing(survey: &Survey, term: &mut impl FnMut(Param, i32)) {
    let &Survey { terrain, position, men, empty, .. } = survey;
    let (our_hand, their_hand) = (position.mover_hand() as i32, position.opponent_hand() as i32);
    term(Param::PlacingTempo, 1);
    term(Param::PlacingMen, men.lead() + our_hand - their_hand);
    term(Param::PlacingHand, our_hand - their_hand);

    let (mobility, [along, across]) = ((survey.near() & empty).lead(), survey.open_ones());
    term(Param::PlacingMobility, mobility);
    term(Param::PlacingLateMobility, mobility * ((8 - their_hand).max(0) / 2));
    term(Param::PlacingCrossings, (men & terrain.crossings).lead());
    term(Param::PlacingJunctions, (men & terrain.junctions).lead());
    term(Param::PlacingMills, survey.mills().lead());
    term(Param::PlacingOnes, along.lead() + across.lead());
    if terrain.moves_while_placing {
        term(Param::PlacingSlideTwos, survey.slide_twos().lead());
    }

    // A fork takes two men: one to make it and one to close a mill.
    let (threats, forks) = (survey.threats(), survey.forks());
    let free_to_fork = (our_hand > 1) & threats.is_empty();
    term(Param::PlacingMillReady, any(survey.mill_points.ours()));
    term(Param::PlacingThreat, any(threats));
    term(Param::PlacingDoubleThreat, (threats.len() > 1).into());
    term(Param::PlacingFork, i32::from(free_to_fork) & any(forks.ours()));
    term(Param::PlacingForkThreat, i32::from(their_hand > 1) & any(forks.theirs()));
}

#[inline(always)]
fn moving(survey: &Survey, term: &mut impl FnMut(Param, i32)) {
    let &Survey { terrain, men, empty, .. } = survey;
    term(Param::MovingTempo, 1);
    term(Param::MovingMen, men.lead());
    term(Param::MovingLastSpare, i32::from(men.ours().len() == 4) - i32::from(men.theirs().len() == 4));

    let (room, free) = (survey.near() & empty, men & terrain.neighbours(empty));
    term(Param::MovingMobility, room.lead());
    term(Param::MovingCramp, (3 - room.ours().len() as i32).max(0));
    term(Param::MovingBlocked, (men ^ free).lead());
    term(Param::MovingCrossings, (men & terrain.crossings).lead());

    let (mills, unguarded) = (survey.mills(), !survey.near().swap());
    term(Param::MovingMills, mills.lead());
    term(Param::MovingFreeMill, (mills & free & unguarded).edge());
    term(Param::MovingRunningMill, running_mills(survey).edge());
    term(Param::MovingSafeTwos, (survey.twos() & unguarded).lead());

    let threats = survey.threats();
    term(Param::MovingMillReady, any(survey.mill_points.ours()));
    term(Param::MovingThreat, any(threats));
    term(Param::MovingSureThreat, ((threats.len() > 1) | threats.meets(unguarded.theirs())).into());
}

#[inline(always)]
fn flying(survey: &Survey, term: &mut impl FnMut(Param, i32)) {
    let &Survey { terrain, men, .. } = survey;
    let (we_fly, they_fly) = (terrain.flies(men.ours()), terrain.flies(men.theirs()));
    term(Param::FlyingTempo, 1);
    term(Param::FlyingMen, men.lead());

    let walker = Pair::all_if(!we_fly, !they_fly);
    term(Param::FlyingFlier, -walker.edge());
    term(Param::FlyingSurplus, men.lead() - men.lead().clamp(-3, 3));
    term(Param::FlyingTwos, (survey.twos() & walker).lead());
    term(Param::FlyingMills, (survey.mills() & walker).lead());
    term(Param::FlyingRunningMill, (running_mills(survey) & walker).edge());

    let threats = survey.threats();
    let blockable = we_fly | survey.near().ours().covers(threats);
    term(Param::FlyingMillReady, any(survey.mill_points.ours()));
    term(Param::FlyingThreat, i32::from(we_fly) & any(threats));
    term(Param::FlyingDanger, i32::from(!we_fly) & any(threats));
    term(Param::FlyingSureThreat, ((threats.len() > 1) | !blockable).into());
}
