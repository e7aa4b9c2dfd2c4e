//! Making a block's ribbons, by Gaussian elimination.

use crate::tables::pack::ribbon::{Corrections, Equation, WIDTH};

const BYTE: usize = u8::BITS as usize;
/// An equation whose unknown lies further in than this is too likely to cancel out.
const MOST_WAITING: usize = WIDTH * BYTE - 2 * BYTE;

/// One guess of a block.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub key: u32,
    pub bits: u8,
    pub is_wrong: bool,
}

/// The bytes of a block with these guesses, which it uses up.
#[inline(always)]
pub(super) fn corrections(marks: &mut Vec<Mark>) -> Vec<u8> {
    let wrong = marks.iter().filter(|mark| mark.is_wrong);
    let equations = wrong.flat_map(|mark| (0..mark.bits).map(|bit| Equation::of_filter(mark.key, bit)));
    let filter = solve(&equations.map(|equation| (equation, equation.fingerprint())).collect::<Vec<_>>());
    let (mut passed, mut bit) = (Vec::new(), 0);
    // Half drop out with each bit. Going bit by bit leaves no branch to mispredict.
    while !marks.is_empty() {
        let mut kept = 0;
        for index in 0..marks.len() {
            let mark = marks[index];
            if mark.bits == bit {
                passed.push((Equation::of_verdict(mark.key), mark.is_wrong));
                continue;
            }
            let equation = Equation::of_filter(mark.key, bit);
            marks[kept] = mark;
            kept += usize::from(equation.parity(&filter) == equation.fingerprint());
        }
        marks.truncate(kept);
        bit += 1;
    }
    Corrections { filter: &filter, verdicts: &solve(&passed) }.to_bytes()
}

/// A short ribbon in which each equation has the parity beside it.
#[inline(always)]
fn solve(equations: &[(Equation, bool)]) -> Vec<u8> {
    let mut len = if equations.iter().any(|&(_, parity)| parity) { equations.len() / BYTE + 1 } else { 0 };
    while len > 0 {
        if has_room(equations, len)
            && let Some(ribbon) = eliminate(equations, len)
        {
            return ribbon;
        }
        len += len / 512 + 1;
    }
    Vec::new()
}

/// Whether each equation can have an unknown of its own, which is far quicker to tell than to solve.
#[inline(always)]
fn has_room(equations: &[(Equation, bool)], len: usize) -> bool {
    let mut starting = vec![0; len + WIDTH / 2];
    equations.iter().for_each(|(equation, _)| starting[equation.middle(len)] += 1);
    let mut waiting = 0;
    for (byte, starting) in starting.into_iter().enumerate() {
        waiting += starting;
        if waiting > MOST_WAITING {
            return false;
        }
        waiting = waiting.saturating_sub(if byte < WIDTH / 2 { 0 } else { BYTE });
    }
    waiting == 0
}

/// The unknowns are counted from half a width before the ribbon.
#[inline(always)]
fn eliminate(equations: &[(Equation, bool)], len: usize) -> Option<Vec<u8>> {
    let unknowns = WIDTH / 2 * BYTE..(WIDTH / 2 + len) * BYTE;
    // For each unknown: the equation that starts with it.
    let (mut choices, mut parities) = (vec![0_u128; unknowns.end], vec![false; unknowns.end]);
    for &(equation, mut parity) in equations {
        let mut first = equation.middle(len) * BYTE;
        let below = |unknown: usize| !u128::MAX.unbounded_shl(unknown.saturating_sub(first) as u32);
        let mut choice = equation.choice() & below(unknowns.end) & !below(unknowns.start);
        while choice != 0 {
            let zeros = choice.trailing_zeros();
            (first, choice) = (first + zeros as usize, choice >> zeros);
            if choices[first] == 0 {
                (choices[first], parities[first]) = (choice, parity);
            }
            (choice, parity) = (choice ^ choices[first], parity ^ parities[first]);
        }
        if parity {
            return None;
        }
    }
    let (mut ribbon, mut later) = (vec![0; len], 0_u128);
    for unknown in unknowns.rev() {
        later <<= 1;
        later |= u128::from(parities[unknown] ^ ((later & choices[unknown]).count_ones() % 2 == 1));
        ribbon[unknown / BYTE - WIDTH / 2] = later as u8;
    }
    Some(ribbon)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_block_tells_each_wrong_guess_in_little_more_than_their_entropy() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for count in [0, 1, 2, 30, 300, 3_000, 100_000] {
            let (mut marks, mut entropy) = (Vec::new(), 0.0);
            for key in 0..count {
                let doublings = rng.random_range(0.0..12.0_f64);
                let chance = 1.0 / (1.0 + doublings.exp2());
                let is_wrong = rng.random_bool(chance);
                entropy -= if is_wrong { chance } else { 1.0 - chance }.log2();
                marks.push(Mark { key, bits: doublings as u8, is_wrong });
            }
            let block = corrections(&mut marks.clone());
            let corrections = Corrections::of(&block).unwrap();
            assert!(marks.iter().all(|mark| corrections.has(mark.key, mark.bits) == mark.is_wrong));
            assert!(block.len() as f64 <= 16.0 + 1.12 * entropy / 8.0, "{} for {entropy}", block.len());
        }
    }
}
