//! Moves in stages, straight from the [`Patterns`], which hold most of the work. `rules` generates
//! what is rare or irregular: mills that do not take exactly one man, local rules and the 3x3 grid.

use super::pair::Pair;
use super::sets::{Patterns, Phase};
use crate::rules::{Bitboard, Move, Point, Position, Rules, TakeFromMills};

/// The slide that ends on each point, for each of [`Patterns::steps`] in turn.
static SLIDES: [[Move; 32]; 4] = {
    let mut slides = [[Move::new(None, Point::new(0)); 32]; 4];
    let mut to = 0;
    while to < Point::COUNT {
        let ring = to / 8 * 8;
        let origins = [ring + (to + 7) % 8, ring + (to + 1) % 8, (to + 8) % 24, (to + 16) % 24];
        let mut direction = 0;
        while direction < origins.len() {
            slides[direction][to] = Move::new(Some(Point::new(origins[direction])), Point::new(to));
            direction += 1;
        }
        to += 1;
    }
    slides
};

/// Visits the slides that end on the mover's points of `targets`, a set for each direction.
#[inline(always)]
fn for_each_slide(targets: [Pair; 4], mut visit: impl FnMut(Move)) {
    // Two directions share a loop, because the end of each loop is a mispredicted branch.
    for (directions, slides) in targets.as_chunks::<2>().0.iter().zip(SLIDES.as_chunks::<2>().0) {
        let mut ends = u64::from(directions[0].ours().0) | u64::from(directions[1].ours().0) << 32;
        while ends != 0 {
            visit(slides.as_flattened()[ends.trailing_zeros() as usize]);
            ends &= ends - 1;
        }
    }
}

/// Visits the moves to `targets` that close a mill, without their captures, or those that do not.
#[inline(always)]
fn for_each_move_to<const CLOSING: bool>(
    rules: &Rules,
    patterns: &Patterns,
    targets: Bitboard,
    mut visit: impl FnMut(Move),
) {
    let (position, open) = (patterns.position, patterns.empty & Pair::both(targets));
    let wanted = |closers: Pair| open & if CLOSING { closers } else { !closers };
    if position.mover_hand() > 0 {
        for to in wanted(patterns.twos()).ours() {
            visit(Move::new(None, to));
        }
    }
    if !rules.may_move(position) {
        return;
    }
    if patterns.phase != Phase::Moving && rules.flies_with(position.mover_total()) {
        for from in position.mover() {
            for to in wanted(patterns.masks.closers(patterns.men ^ Pair::both(from.bit()))).ours() {
                visit(Move::new(Some(from), to));
            }
        }
    } else {
        let (steps, closing) = (patterns.steps, patterns.closing());
        let ends = |direction: usize| steps[direction] & wanted(closing[direction]);
        for_each_slide([ends(0), ends(1), ends(2), ends(3)], visit);
    }
}

/// The moves that close a mill, or those that do not, as the rules generate them.
#[cold]
fn from_the_rules(rules: &Rules, position: &Position, closing: bool) -> Vec<Move> {
    if rules.is_local(position) {
        return rules.local_moves(position, closing);
    }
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
pub fn for_each_quiet(rules: &Rules, patterns: &Patterns, targets: Bitboard, mut visit: impl FnMut(Move)) {
    if !patterns.is_irregular(rules) {
        return for_each_move_to::<false>(rules, patterns, targets, visit);
    }
    for mv in from_the_rules(rules, patterns.position, false) {
        if targets.contains(mv.to()) {
            visit(mv);
        }
    }
}

/// The moves that close a mill and are not banned, without their captures.
#[inline(always)]
fn for_each_closing(rules: &Rules, patterns: &Patterns, mut visit: impl FnMut(Move)) {
    for_each_move_to::<true>(
        rules,
        patterns,
        !Bitboard::EMPTY,
        #[inline(always)]
        |step| {
            if let Some(mill) = rules.admit_mill(patterns.position, step) {
                visit(mill);
            }
        },
    );
}

/// Whether the mover's mills may take no man, or several.
#[inline(always)]
fn has_irregular_mills(rules: &Rules, patterns: &Patterns, victims: Bitboard) -> bool {
    patterns.is_irregular(rules) | rules.capture_per_mill() | victims.is_empty()
}

/// The enemy men that are most worth taking after a mill on `to`: those of an open two that is
/// about to be closed, and those that stand in the way of another mill.
#[inline(always)]
fn best_victims(rules: &Rules, patterns: &Patterns, to: Point) -> [Bitboard; 2] {
    let filled = patterns.men | Pair::new(to.bit(), patterns.threats() & !to.bit());
    let closers = patterns.masks.closers(filled);
    // The men of a closed mill are among the closers too, but threaten nothing. That matters only
    // where they compete with loose men to be taken.
    let harmless = if rules.take_from_mills() == TakeFromMills::Always {
        patterns.mills().theirs()
    } else {
        Bitboard::EMPTY
    };
    [closers.theirs() & !harmless, closers.ours()]
}

/// The moves that close a mill, each with its captures and with a rank from 0 to 3.
#[inline(always)]
pub fn for_each_mill(rules: &Rules, patterns: &Patterns, mut visit: impl FnMut(Move, i32)) {
    let rank = |[threatening, blocking]: [Bitboard; 2], taken: Bitboard| {
        2 * i32::from(threatening.meets(taken)) + i32::from(blocking.meets(taken))
    };
    let victims = patterns.victims(rules);
    if has_irregular_mills(rules, patterns, victims) {
        for mv in from_the_rules(rules, patterns.position, true) {
            visit(mv, rank(best_victims(rules, patterns, mv.to()), mv.captured()));
        }
        return;
    }
    for_each_closing(
        rules,
        patterns,
        #[inline(always)]
        |mill| {
            let best_victims = best_victims(rules, patterns, mill.to());
            for victim in victims {
                visit(mill.taking(0, victim), rank(best_victims, victim.bit()));
            }
        },
    );
}

/// One move that closes a mill and takes a man of the highest rank, if there is any.
#[inline(always)]
pub fn best_mill(rules: &Rules, patterns: &Patterns) -> Option<Move> {
    let victims = patterns.victims(rules);
    if has_irregular_mills(rules, patterns, victims) {
        let mut best = None;
        for mv in from_the_rules(rules, patterns.position, true) {
            let breaks_threat = best_victims(rules, patterns, mv.to())[0].meets(mv.captured());
            best = best.max(Some((mv.captured().len(), breaks_threat, mv.to_bits())));
        }
        return Move::from_bits(best?.2);
    }
    let mut last = None;
    for_each_closing(rules, patterns, |mill| last = Some(mill));
    let mill = last?;
    let [threatening, blocking] = best_victims(rules, patterns, mill.to());
    let preferences =
        [threatening, blocking, patterns.masks.crossings.ours(), patterns.masks.junctions.ours()];
    let narrow = |men: Bitboard, preferred| if men.meets(preferred) { men & preferred } else { men };
    let victim = preferences.into_iter().fold(victims, narrow).into_iter().next()?;
    Some(mill.taking(0, victim))
}
