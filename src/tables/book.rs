//! An opening book: the exact result of every position of a game's first plies.
//!
//! It stores those in which both sides have placed equally many men, each as its least image;
//! one move leads there from the others. As in a [`pack`](super::pack), a ribbon corrects a guess,
//! which here follows from the odds that the engine's own network gives.
//!
//! The bytes are a CRC-32 of the rest, seeded with that of the network. Then each part has its
//! [`Guesses`] and its blocks, each block after its length. Numbers take four bytes, little-endian.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::file::checksum;
use super::index::{Layout, slots};
use super::pack::BLOCK_SLOTS;
use super::pack::grade::{Grade, Question};
use super::pack::predictor::Guess;
use super::pack::ribbon::Corrections;
use super::stamp::TableRules;
use super::{Material, Wdl};
use crate::cpu::{Cpu, dispatch};
use crate::eval::network::Network;
use crate::eval::network::layers::OUTPUT_ONE;
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::{Position, RuleSet, Rules, Variant};

/// The men that each side has placed in the last positions. One more would take ten times the room.
const PLACED: u32 = 4;
/// The network's odds are told apart in so many ranges, of this width.
pub(crate) const RANGES: usize = 96;
const RANGE_WIDTH: i32 = OUTPUT_ONE / 3;

/// A position's range for each question.
pub(crate) type Ranges = [usize; 2];

/// For each range and each question: twice the guess's bits, and its answer.
pub(crate) type Guesses = [[u8; 2]; RANGES];

#[derive(Debug)]
pub(crate) struct Book {
    rules: Rules,
    masks: BoardMasks,
    network: Arc<Network>,
    bytes: Cow<'static, [u8]>,
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    material: Material,
    guesses: Guesses,
    blocks: Vec<Range<usize>>,
}

/// The name by which the assets know the game of just these rules, if they have a book and puzzles of it.
pub(crate) fn solved_game(rules: &Rules) -> Option<&'static str> {
    let shipped = [
        ("nine", Rules::new(Variant::Nine)),
        ("noflying", Rules::new(Variant::NoFlying)),
        ("twelve", Rules::new(Variant::Twelve)),
        ("gar", Rules::default().with_rule_set(RuleSet::Gar)),
    ];
    let stamp = |rules: &Rules| TableRules::in_force(*rules).opening_stamp();
    let is_for = |solved: &Rules| solved.variant() == rules.variant() && stamp(solved) == stamp(rules);
    shipped.iter().find(|(_, solved)| is_for(solved)).map(|&(name, _)| name)
}

impl Book {
    /// `None` if the bytes are damaged, or were made with another network.
    pub fn open(rules: Rules, bytes: Cow<'static, [u8]>, network: Arc<Network>) -> Option<Self> {
        let (&stated, mut rest) = bytes.split_first_chunk()?;
        if u32::from_le_bytes(stated) != checksum(network.checksum as usize, rest) {
            return None;
        }
        let mut read_part = |material| {
            let guesses = bytemuck::pod_read_unaligned(rest.split_off(..size_of::<Guesses>())?);
            let mut read_block = |_| {
                let len = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize;
                let start = bytes.len() - rest.len();
                rest.split_off(..len).map(|_| start..start + len)
            };
            let count = (slots(rules.board(), material) as usize).div_ceil(BLOCK_SLOTS);
            Some(Part { material, guesses, blocks: (0..count).map(&mut read_block).collect::<Option<_>>()? })
        };
        let parts = materials(&rules).map(&mut read_part).collect::<Option<_>>()?;
        Some(Self { masks: BoardMasks::new(&rules), rules, network, bytes, parts })
    }

    /// Whether a position is so early that the book may know its moves.
    pub fn bears_on(&self, position: &Position) -> bool {
        position.mover_hand() + position.opponent_hand() >= 2 * (self.rules.men() - PLACED)
    }

    /// The result of an unfinished position, if the book has it.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        if !self.bears_on(position) || position.has_ban() {
            return None;
        }
        if position.mover_hand() != position.opponent_hand() + 1 {
            return self.stored(position);
        }
        let results = self.rules.moves(position).into_iter().map(|mv| self.stored(&position.play(mv)));
        results.reduce(|best, other| Some(best?.min(other?)))?.map(|wdl| -wdl)
    }

    fn stored(&self, position: &Position) -> Option<Wdl> {
        let (board, material) = (self.rules.board(), Material::of(position));
        let part = self.parts.iter().find(|part| part.material == material)?;
        let men @ [mover, other] = board.least_image(position);
        let image = Position::unkeyed(men, [material.mover_hand, material.other_hand]);
        let ranges = dispatch!(cpu => ranges_of(cpu, &self.network, &self.masks, &image));
        let layout = Layout::new(board, material);
        let slot = layout.slot_in(layout.classes.class(mover).row(), other);
        let corrections = Corrections::of(&self.bytes[part.blocks[slot / BLOCK_SLOTS].clone()])?;
        let answer = |question: Question| {
            let Guess { answer, bits } = guess(&part.guesses, ranges, question);
            answer ^ corrections.has(question.key(slot % BLOCK_SLOTS), bits)
        };
        Some(Grade::by_asking(0, answer).wdl())
    }
}

/// The parts of a book, in order. The third and the fourth placement can each take a man.
pub(crate) fn materials(rules: &Rules) -> impl Iterator<Item = Material> + use<> {
    let men = rules.men();
    (0..=PLACED).flat_map(move |placed| {
        let (on_board, hand) = (placed.min(2)..=placed, men - placed);
        let with_mover = move |mover| {
            (placed.min(2)..=placed).map(move |other| Material {
                mover,
                other,
                mover_hand: hand,
                other_hand: hand,
            })
        };
        // No side gets two men ahead so soon.
        on_board.flat_map(with_mover).filter(move |part| part.mover.abs_diff(part.other) <= 1)
    })
}

/// The ranges that the network's odds of a win and of a loss fall in.
#[inline(always)]
pub(crate) fn ranges_of(cpu: impl Cpu, network: &Network, masks: &BoardMasks, position: &Position) -> Ranges {
    let odds = cpu.run(
        #[inline(always)]
        || network.odds(cpu, &Patterns::new(masks, position)),
    );
    [odds.win, odds.loss]
        .map(|odds| (odds.div_euclid(RANGE_WIDTH) + RANGES as i32 / 2).clamp(0, RANGES as i32 - 1) as usize)
}

pub(crate) fn guess(guesses: &Guesses, ranges: Ranges, question: Question) -> Guess {
    let byte = guesses[ranges[question.kind()]][question.kind()];
    Guess { answer: byte % 2 == 1, bits: byte / 2 }
}
