//! Making a pack from a folder of tables, and checking one against it.
//!
//! The `plan` lists the parts. Group by group, their `grades` are read, a predictor is taught them
//! in `training`, and each block gets the `ribbon`s that correct its guesses.

pub(crate) mod book;
mod compare;
mod error;
mod grades;
mod plan;
mod ribbon;
mod slots;
mod training;

use std::path::Path;

pub(crate) use compare::Comparison;
pub(crate) use error::PackError;
use grades::Solved;
use ribbon::Mark;
use slots::Slots;
use training::Trainer;

use crate::cpu::{Cpu, dispatch, outlined};
use crate::patterns::BoardMasks;
use crate::rules::Rules;
use crate::system::memory::Zeroed;
use crate::system::tables::Folder;
use crate::system::tables::write::BlockWriter;
use crate::tables::file::Header;
use crate::tables::pack::contents::{Contents, Part};
use crate::tables::pack::grade::Grade;
use crate::tables::pack::predictor::Predictor;
use crate::tables::pack::{About, BLOCK_SLOTS, FORMAT};
use crate::tables::stamp::{TableRules, solve_command};

/// How hard zstd tries with the contents and the predictors.
const EFFORT: i32 = 12;

/// A part in memory.
struct Graded {
    slots: Slots,
    grades: Zeroed<Grade>,
    edges: usize,
}

/// A pack that is ready to be made.
pub(crate) struct Packing {
    solved: Solved,
    contents: Contents,
}

impl Packing {
    /// Of the folder's set for just these rules.
    pub fn new(dir: &Path, rules: Rules) -> Result<Self, PackError> {
        let solved = Solved::open(&Folder::to_read(dir), TableRules::in_force(rules));
        let contents = plan::contents(&solved)?;
        if contents.parts.is_empty() {
            return Err(PackError::Unsolved {
                dir: dir.display().to_string(),
                command: solve_command(&rules),
            });
        }
        Ok(Self { solved, contents })
    }

    /// Whether it will have every position of the game.
    pub fn is_whole(&self) -> bool {
        self.solved.set.is_whole()
    }

    /// The work in all.
    pub fn slots(&self) -> u64 {
        self.contents.parts.iter().map(|part| part.slots(self.solved.rules.rules.board()) as u64).sum()
    }

    /// Writes the file, which appears whole or not at all, and gives its size.
    /// `advance` hears of the slots done.
    pub fn write(&self, path: &Path, advance: impl Fn(u64) + Sync) -> Result<u64, PackError> {
        let (rules, mut trainer) = (self.solved.rules.rules, Trainer::new(self.solved.rules.rules));
        let mut file = BlockWriter::create(path.to_owned(), (FORMAT.magic, FORMAT.latest), &self.header())?;
        file.append(1, |_| zstd::bulk::compress(&serde_json::to_vec(&self.contents)?, EFFORT))?;
        for parts in self.contents.parts.chunk_by(|a, b| a.predictor == b.predictor) {
            let stored = parts.iter().filter(|part| part.slots(rules.board()) > 0);
            let group = stored.map(|part| self.read(part)).collect::<Result<Vec<_>, _>>()?;
            let bytes = trainer.train(&group).into_bytes();
            let predictor = Predictor::from_bytes(&bytes).expect("a predictor reads its own bytes");
            file.append(1, |_| zstd::bulk::compress(&bytes, EFFORT))?;
            for part in &group {
                file.append(part.grades.len().div_ceil(BLOCK_SLOTS), |block| {
                    advance((part.grades.len() - block * BLOCK_SLOTS).min(BLOCK_SLOTS) as u64);
                    Ok(dispatch!(cpu => part.encode(cpu, &predictor, block)))
                })?;
            }
        }
        let bytes = file.len();
        file.finish()?.commit()?;
        Ok(bytes)
    }

    fn header(&self) -> Header<About> {
        let (parts, board) = (&self.contents.parts, self.solved.rules.rules.board());
        let men = parts.iter().map(|part| part.material().men()).max().unwrap_or(0);
        let placing = parts.iter().any(|part| part.material().in_hand() > 0);
        let predictors = parts.last().map_or(0, |part| part.predictor + 1);
        Header {
            rules: self.solved.rules.stamp(men, placing),
            blocks: 1 + predictors + parts.iter().map(|part| part.blocks(board)).sum::<usize>(),
            compressed: false,
            about: About { placing, men },
        }
    }

    fn read(&self, part: &Part) -> Result<Graded, PackError> {
        let slots = Slots::new(self.solved.rules.rules, part.material());
        Ok(Graded { grades: self.solved.grades(part, &slots)?, slots, edges: part.edges.len() })
    }
}

impl Graded {
    /// The bytes of one of its blocks.
    fn encode(&self, cpu: impl Cpu, predictor: &Predictor, block: usize) -> Vec<u8> {
        let (masks, mut marks) = (BoardMasks::new(&self.slots.rules), Vec::with_capacity(3 * BLOCK_SLOTS));
        outlined!(cpu, {
            for (slot, &grade) in self.grades[block * BLOCK_SLOTS..].iter().take(BLOCK_SLOTS).enumerate() {
                let Some(position) = self.slots.packed_position(block * BLOCK_SLOTS + slot) else { continue };
                let forecast = predictor.forecast(cpu, &masks, &position);
                Grade::by_asking(
                    self.edges,
                    #[inline(always)]
                    |question| {
                        let (guess, answer) = (forecast.guess(question), grade.answers(question));
                        marks.push(Mark {
                            key: question.key(slot),
                            bits: guess.bits,
                            is_wrong: guess.answer != answer,
                        });
                        answer
                    },
                );
            }
        });
        outlined!(cpu, ribbon::corrections(&mut marks))
    }
}
