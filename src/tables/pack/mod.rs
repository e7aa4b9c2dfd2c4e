//! A pack: the results of a whole set of tables in one small file, read by block.
//!
//! Half of the positions are left out, because one move leads from each to the other half. For the
//! rest a `predictor` guesses the answers to a few questions, which make up a `grade`, and a `ribbon`
//! in each block tells where it is wrong. So a look-up costs one guess, however large the block.
//!
//! The file has the frame of a table. Its first block is the `contents`. Then come the parts in
//! their order, each group of them after its predictor.

pub(crate) mod contents;
pub(crate) mod grade;
pub(crate) mod predictor;
pub(crate) mod ribbon;

use contents::{Contents, Part};
use grade::{Grade, Question};
use once_cell::sync::OnceCell;
use predictor::Predictor;
use ribbon::Corrections;
use serde::{Deserialize, Serialize};

use super::Material;
use super::cache::BlockCache;
use super::entry::Entry;
use super::error::{Fault, Faults, TableError};
use super::file::{BlockFile, Format};
use super::index::Layout;
use super::opening::Span;
use super::stamp::TableRules;
use super::storage::Storage;
use crate::cpu::{Cpu, dispatch};
use crate::patterns::BoardMasks;
use crate::rules::{Bitboard, FEWEST_MEN, Position, Rules};

pub(crate) const FORMAT: Format = Format { magic: *b"MERELSPK", latest: 1 };
pub(crate) const BLOCK_SLOTS: usize = 1 << 16;
/// Far more than the contents or a predictor take once they are decompressed.
const MAX_TEXT_BYTES: usize = 1 << 22;
/// Blocks take about 2 KB. A browser has a cache of its own before this one.
const CACHED_BLOCKS: usize = if cfg!(feature = "native") { 1 << 14 } else { 1 << 12 };

/// What the header says beside the rules.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct About {
    /// Whether any part has men in hand, so that the rules of placing bear on it.
    pub placing: bool,
    /// The most men of any part.
    pub men: u32,
}

#[derive(Debug)]
pub(crate) struct Pack {
    pub file: BlockFile<About>,
    /// Those that it was made for.
    pub rules: TableRules,
    pub contents: Contents,
    masks: BoardMasks,
    parts: Vec<OpenPart>,
    /// By [`Material::index`].
    numbers: Vec<Option<u16>>,
    /// Each with its block.
    predictors: Vec<(usize, OnceCell<Predictor>)>,
    cache: BlockCache,
}

#[derive(Debug)]
struct OpenPart {
    first_block: usize,
    layout: OnceCell<Layout>,
    /// The grades of all its slots, if they have been decoded for a check of the whole pack.
    decoded: Vec<Grade>,
}

/// Whether a pack does without a position that has no ban. It keeps those with the stronger side
/// to move, which are the easier to guess. Between equal sides each slide changes the parity of the
/// men on light points, so it keeps those where that is even. That does not hold on the grid.
#[inline(always)]
pub(crate) fn leaves_out(rules: &Rules, position: &Position) -> bool {
    const LIGHT_POINTS: Bitboard = Bitboard(0x55_AA55);
    let (mover, other) = (position.mover().len(), position.opponent().len());
    let is_odd = ((position.mover() | position.opponent()) & LIGHT_POINTS).len() % 2 == 1;
    !position.is_placing()
        & !rules.line_wins()
        & ((mover < other) | (mover == other) & (mover > FEWEST_MEN) & is_odd)
}

impl Pack {
    /// Reads the header and the contents.
    pub fn open(storage: &dyn Storage, name: &str) -> Result<Self, TableError> {
        let file = BlockFile::<About>::open_as(FORMAT, storage, name)?;
        let rules = TableRules::parse(&[&file.header.rules]).filter(|_| file.header.blocks > 0);
        let rules = rules.ok_or_else(|| file.error(Fault::Header))?;
        let contents = read_whole(&file, 0, |json| serde_json::from_slice::<Contents>(json).ok())?;
        let mut pack = Self {
            file,
            rules,
            contents,
            masks: BoardMasks::new(&rules.rules),
            parts: Vec::new(),
            numbers: Vec::new(),
            predictors: Vec::new(),
            cache: BlockCache::new(CACHED_BLOCKS),
        };
        pack.find_blocks().ok_or_else(|| pack.file.error(Fault::Header))?;
        Ok(pack)
    }

    /// `None` if the contents do not fit the rules or the file.
    fn find_blocks(&mut self) -> Option<()> {
        let (rules, mut block) = (&self.rules.rules, 1);
        for (number, part) in self.contents.parts.iter().enumerate() {
            let index = part.material().index(rules).filter(|_| part.is_possible(rules))?;
            if part.predictor == self.predictors.len() {
                self.predictors.push((block, OnceCell::new()));
                block += 1;
            }
            self.predictors.get(part.predictor)?;
            self.numbers.resize(self.numbers.len().max(index + 1), None);
            self.numbers[index] = Some(number.try_into().ok()?);
            self.parts.push(OpenPart { first_block: block, layout: OnceCell::new(), decoded: Vec::new() });
            block += part.blocks(rules.board());
        }
        (block == self.file.header.blocks).then_some(())
    }

    /// The set that it is under `rules`, whose draw rules may be others than its own.
    pub fn set_under(&self, rules: Rules) -> Result<TableRules, TableError> {
        let (own, About { men, placing }) = (&self.rules.rules, self.file.header.about);
        let limits =
            if self.rules.draw_rules { (own.no_progress_plies(), own.endgame_plies()) } else { (0, 0) };
        let set = TableRules::plain(rules).with_limits(limits.0, limits.1).expect("rules have such limits");
        self.file.require_stamp(set.stamp(men, placing)).map(|()| set)
    }

    pub fn has_opening(&self, span: Span) -> bool {
        self.contents.openings.contains(&span)
    }

    #[inline(always)]
    fn number(&self, material: Material) -> Option<usize> {
        self.numbers.get(material.index(&self.rules.rules)?)?.map(usize::from)
    }

    /// The part of a table. The stored plies of placing have none.
    pub fn table(&self, material: Material) -> Option<&Part> {
        let is_table = material.in_hand() == 0 || self.rules.rules.moves_while_placing();
        Some(&self.contents.parts[self.number(material).filter(|_| is_table)?])
    }

    /// What it has of a position that it does not leave out. The length is decoded only if it may
    /// be more than `plies`.
    #[inline(never)]
    pub fn entry(&self, position: &Position, plies: u32, faults: &Faults) -> Option<Entry> {
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            let number = self.number(Material::of(position))?;
            let (part, open) = (&self.contents.parts[number], &self.parts[number]);
            let layout = open.layout.get_or_init(|| Layout::new(self.rules.rules.board(), part.material()));
            let (slot, men) = layout.locate(position.mover(), position.opponent());
            if cfg!(feature = "cli") && let Some(&grade) = open.decoded.get(slot) {
                return Some(grade.entry(&part.edges, part.longest()));
            }
            let edges = if part.longest() > plies { &part.edges[..] } else { &[] };
            let grade = self.decode(cpu, number, slot, &part.position(men), edges.len());
            Some(faults.or_report(grade)?.entry(edges, part.longest()))
        }))
    }

    /// The grade in one slot of a part, whose `position` that is, as far as so many edges tell it.
    #[inline(always)]
    pub fn decode(
        &self,
        cpu: impl Cpu,
        number: usize,
        slot: usize,
        position: &Position,
        edges: usize,
    ) -> Result<Grade, TableError> {
        let forecast =
            self.predictor(self.contents.parts[number].predictor)?.forecast(cpu, &self.masks, position);
        let block = self.parts[number].first_block + slot / BLOCK_SLOTS;
        let load = |bytes: &mut Vec<u8>| {
            let keep = |_, block: &[u8]| Corrections::of(block).map(|_| bytes.extend_from_slice(block));
            self.file.read_blocks(block..block + 1, keep)
        };
        self.cache.with(
            (&self.file, block),
            load,
            #[inline(always)]
            |bytes| {
                let corrections = Corrections::of(bytes).expect("it was checked when it was read");
                Grade::by_asking(
                    edges,
                    #[inline(always)]
                    |question: Question| {
                        let guess = forecast.guess(question);
                        guess.answer ^ corrections.has(question.key(slot % BLOCK_SLOTS), guess.bits)
                    },
                )
            },
        )
    }

    #[inline(always)]
    pub fn predictor(&self, number: usize) -> Result<&Predictor, TableError> {
        let (block, predictor) = &self.predictors[number];
        predictor.get_or_try_init(|| read_whole(&self.file, *block, Predictor::from_bytes))
    }

    /// Answers for a part from these grades from now on, or by decoding again if there are none.
    #[cfg(feature = "cli")]
    pub fn hold(&mut self, number: usize, decoded: Vec<Grade>) {
        self.parts[number].decoded = decoded;
    }
}

/// Reads a block that is compressed.
#[cold]
fn read_whole<T>(
    file: &BlockFile<About>,
    block: usize,
    parse: impl FnOnce(&[u8]) -> Option<T>,
) -> Result<T, TableError> {
    let mut bytes = Vec::new();
    file.decompress_block(block, MAX_TEXT_BYTES, &mut bytes)?;
    parse(&bytes).ok_or_else(|| file.error(Fault::Block(block)))
}
