//! Making an opening book from a solved game.

use std::path::Path;

use rayon::prelude::*;

use super::error::PackError;
use super::grades::Solved;
use super::ribbon::{self, Mark};
use super::slots::Slots;
use crate::cpu::dispatch;
use crate::eval::network::Network;
use crate::patterns::BoardMasks;
use crate::rules::Rules;
use crate::system::tables::Folder;
use crate::tables::book::{self, Guesses, RANGES, Ranges};
use crate::tables::file::checksum;
use crate::tables::pack::BLOCK_SLOTS;
use crate::tables::pack::grade::Grade;
use crate::tables::pack::predictor::MOST_BITS;
use crate::tables::stamp::{TableRules, solve_command};

/// A position that the book holds.
struct Entry {
    slot: usize,
    ranges: Ranges,
    grade: Grade,
}

/// The bytes of the book of these rules, for use with that network.
pub(crate) fn make(dir: &Path, rules: Rules, network: &Network) -> Result<Vec<u8>, PackError> {
    let solved = Solved::open(&Folder::to_read(dir), TableRules::in_force(rules));
    if !solved.set.is_whole() {
        return Err(PackError::Unsolved { dir: dir.display().to_string(), command: solve_command(&rules) });
    }
    let mut body = Vec::new();
    for material in book::materials(&rules) {
        let slots = Slots::new(rules, material);
        let grades = solved.results(&slots)?;
        let blocks = grades.par_chunks(BLOCK_SLOTS).enumerate();
        let blocks: Vec<_> = blocks.map(|(block, grades)| entries(&slots, block, grades, network)).collect();
        let guesses = best_guesses(blocks.iter().flatten());
        body.extend(guesses.as_flattened());
        for block in blocks.par_iter().map(|entries| corrections(entries, &guesses)).collect::<Vec<_>>() {
            body.extend((block.len() as u32).to_le_bytes().into_iter().chain(block));
        }
    }
    Ok([&checksum(network.checksum as usize, &body).to_le_bytes(), &body[..]].concat())
}

fn entries(slots: &Slots, block: usize, grades: &[Grade], network: &Network) -> Vec<Entry> {
    let masks = BoardMasks::new(&slots.rules);
    let entry = |(slot, &grade)| {
        let position = slots.packed_position(block * BLOCK_SLOTS + slot)?;
        let is_held = slots.rules.board().least_image(&position) == [position.mover(), position.opponent()];
        is_held.then(|| Entry {
            slot,
            grade,
            ranges: dispatch!(cpu => book::ranges_of(cpu, network, &masks, &position)),
        })
    };
    grades.iter().enumerate().filter_map(entry).collect()
}

/// The likelier answers, each with the bits that make its ribbons shortest.
fn best_guesses<'a>(entries: impl Iterator<Item = &'a Entry>) -> Guesses {
    let mut counts = [[[0_u64; 2]; 2]; RANGES];
    for &Entry { ranges, grade, .. } in entries {
        Grade::by_asking(0, |question| {
            counts[ranges[question.kind()]][question.kind()][usize::from(grade.answers(question))] += 1;
            grade.answers(question)
        });
    }
    let guess = |[noes, yeses]: [u64; 2]| {
        let (wrong, right) = (noes.min(yeses), noes.max(yeses));
        let bits = (0..=MOST_BITS).min_by_key(|&bits| wrong * u64::from(bits) + (right >> bits));
        2 * bits.expect("there is a choice") as u8 + u8::from(yeses > noes)
    };
    counts.map(|questions| questions.map(guess))
}

fn corrections(entries: &[Entry], guesses: &Guesses) -> Vec<u8> {
    let mut marks = Vec::new();
    for &Entry { slot, ranges, grade } in entries {
        Grade::by_asking(0, |question| {
            let (guess, answer) = (book::guess(guesses, ranges, question), grade.answers(question));
            marks.push(Mark { key: question.key(slot), bits: guess.bits, is_wrong: guess.answer != answer });
            answer
        });
    }
    ribbon::corrections(&mut marks)
}
