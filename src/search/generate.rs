//! Moves straight from a [`Survey`], which has done most of the work already. The rules generate
//! what is rare or irregular: mills that do not take exactly one man, and the 3x3 grid.

use crate::eval::{Pair, Phase, Survey};
use crate::rules::{Bitboard, Move, Point, Position, Rules};

/// The slide that ends on each point, for each of [`Survey::steps`] in turn.
static SLIDES: [[Move; 32]; 4] = {
    let mut slides = [[Move::new(None, Point::new(0)); 32]; 4];
    let mut to = 0;
    while to < Point::COUNT {
        let ring = to / 8 * 8;
        let origins = [ring + (to + 7) % 8, ring + (to + 1) % 8, (to + 8) % 24, (to + 16) % 24];
        let mut way = 0;
        while way < origins.len() {
            slides[way][to] = Move::new(Some(Point::new(origins[way])), Point::new(to));
            way += 1;
        }
        to += 1;
    }
    slides
};

/// Visits the slides that end on the mover's points of `landings`, which has a set for each way.
#[inline(always)]
fn for_each_slide(landings: [Pair; 4], mut visit: impl FnMut(Move)) {
    // Two ways to a loop, because each loop ends in a wrong guess by the processor.
    for (ways, slides) in landings.as_chunks::<2>().0.iter().zip(SLIDES.as_chunks::<2>().0) {
        let mut ends = u64::from(ways[0].ours().0) | u64::from(ways[1].ours().0) << 32;
        while ends != 0 {
            visit(slides.as_flattened()[ends.trailing_zeros() as usize]);
            ends &= ends - 1;
        }
    }
}

/// Visits the moves to `targets` that close a mill, without their captures, or those that do not.
#[inline(always)]
fn for_each_landing<const CLOSING: bool>(
    rules: &Rules,
    survey: &Survey,
    targets: Bitboard,
    mut visit: impl FnMut(Move),
) {
    let (position, open) = (survey.position, survey.empty & Pair::both(targets));
    let wanted = |closers: Pair| open & if CLOSING { closers } else { !closers };
    if position.mover_hand() > 0 {
        for to in wanted(survey.twos()).ours() {
            visit(Move::new(None, to));
        }
    }
    if !rules.may_move(position) {
        return;
    }
    if survey.phase != Phase::Moving && rules.flies_with(position.mover_total()) {
        for from in position.mover() {
            for to in wanted(survey.terrain.closers(survey.men ^ Pair::both(from.bit()))).ours() {
                visit(Move::new(Some(from), to));
            }
        }
    } else {
        let (steps, closing) = (survey.steps, survey.closing());
        let ends = |way: usize| steps[way] & wanted(closing[way]);
        for_each_slide([ends(0), ends(1), ends(2), ends(3)], visit);
    }
}

/// The moves that close a mill, or those that do not, as the rules generate them.
#[cold]
fn from_the_rules(rules: &Rules, position: &Position, closing: bool) -> Vec<Move> {
    let mut moves = Vec::new();
    if closing {
        rules.for_each_mill_move(position, |mv| moves.push(mv));
    } else {
        rules.for_each_quiet_move(position, |mv| moves.push(mv));
    }
    moves
}

/// The moves to `targets` that close no mill.
#[inline(always)]
pub fn for_each_quiet(rules: &Rules, survey: &Survey, targets: Bitboard, mut visit: impl FnMut(Move)) {
    if !rules.board().has_hub() {
        return for_each_landing::<false>(rules, survey, targets, visit);
    }
    for mv in from_the_rules(rules, survey.position, false) {
        if targets.contains(mv.to()) {
            visit(mv);
        }
    }
}

/// The men that a mill may take.
#[inline(always)]
fn victims(survey: &Survey) -> Bitboard {
    let loose = (survey.men ^ survey.mills()).theirs();
    if loose.is_empty() { survey.men.theirs() } else { loose }
}

/// Whether the mover's mills may take no man, or several.
#[inline(always)]
fn has_irregular_mills(rules: &Rules, survey: &Survey) -> bool {
    rules.board().has_hub() | rules.capture_per_mill() | survey.men.theirs().is_empty()
}

/// The enemy men that are most worth taking after a mill on `to`: those of an open two that is
/// about to be closed, and those that stand in the way of another mill.
#[inline(always)]
fn prizes(survey: &Survey, to: Point) -> [Bitboard; 2] {
    let filled = survey.men | Pair::new(to.bit(), survey.threats() & !to.bit());
    let closers = survey.terrain.closers(filled);
    [closers.theirs(), closers.ours()]
}

/// The moves that close a mill, each with its captures and with a rank from 0 to 3.
#[inline(always)]
pub fn for_each_mill(rules: &Rules, survey: &Survey, mut visit: impl FnMut(Move, i32)) {
    let rank = |[threatening, blocking]: [Bitboard; 2], taken: Bitboard| {
        2 * i32::from(threatening.meets(taken)) + i32::from(blocking.meets(taken))
    };
    if has_irregular_mills(rules, survey) {
        for mv in from_the_rules(rules, survey.position, true) {
            visit(mv, rank(prizes(survey, mv.to()), mv.captured()));
        }
        return;
    }
    for_each_landing::<true>(
        rules,
        survey,
        !Bitboard::EMPTY,
        #[inline(always)]
        |mill| {
            let prizes = prizes(survey, mill.to());
            for victim in victims(survey) {
                visit(mill.taking(0, victim), rank(prizes, victim.bit()));
            }
        },
    );
}

/// One move that closes a mill and takes a man of the highest rank, if there is any.
#[inline(always)]
pub fn likeliest_mill(rules: &Rules, survey: &Survey) -> Option<Move> {
    if has_irregular_mills(rules, survey) {
        let mut best = None;
        for mv in from_the_rules(rules, survey.position, true) {
            let breaks_threat = prizes(survey, mv.to())[0].meets(mv.captured());
            best = best.max(Some((mv.captured().len(), breaks_threat, mv.to_bits())));
        }
        return Move::from_bits(best?.2);
    }
    let mut last = None;
    for_each_landing::<true>(rules, survey, !Bitboard::EMPTY, |mill| last = Some(mill));
    let mill = last?;
    let [threatening, blocking] = prizes(survey, mill.to());
    let wishes = [threatening, blocking, survey.terrain.crossings.ours(), survey.terrain.junctions.ours()];
    let narrow = |men: Bitboard, wish| if men.meets(wish) { men & wish } else { men };
    wishes.into_iter().fold(victims(survey), narrow).into_iter().next().map(|victim| mill.taking(0, victim))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::for_random_positions;

    #[test]
    fn the_moves_are_those_of_the_rules() {
        for_random_positions(|rules, survey| {
            let (mut mills, mut quiets) = (Vec::new(), Vec::new());
            for_each_mill(rules, survey, |mv, _| mills.push(mv));
            for targets in [survey.threats(), !survey.threats()] {
                for_each_quiet(rules, survey, targets, |mv| quiets.push(mv));
            }
            assert!(likeliest_mill(rules, survey).map_or(mills.is_empty(), |mv| mills.contains(&mv)));

            let (mut ours, mut legal) = ([mills, quiets].concat(), rules.moves(survey.position));
            ours.sort_by_key(|mv| mv.to_bits());
            legal.sort_by_key(|mv| mv.to_bits());
            assert_eq!(ours, legal, "{}", rules.fen(survey.position));
        });
    }
}
