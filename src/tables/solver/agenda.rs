//! What a bucket has to do in each ply, beside reading the other side's letters.

use std::mem;

use super::post::Letter;
use super::word::Word;
use crate::tables::value::Value;

pub(super) struct Agenda {
    /// The positions that are lost as they stand.
    lost: Vec<Word>,
    /// The moving side's sets that have just closed a mill, by the plies to the end from before.
    mills: Vec<Box<[Letter]>>,
}

/// An agenda in the making. It keeps its room from one bucket to the next.
pub(super) struct Notes {
    pub lost: Vec<Word>,
    mills: Vec<Vec<Letter>>,
}

impl Default for Notes {
    fn default() -> Self {
        Self { lost: Vec::new(), mills: vec![Vec::new(); Value::MAX_PLIES as usize + 2] }
    }
}

impl Notes {
    /// Notes a mill whose best capture leads to `value`, which is no draw.
    #[inline(always)]
    pub(super) fn add_mill(&mut self, mill: Letter, value: Value) {
        self.mills[value.plies_before() as usize].push(mill);
    }

    pub(super) fn finish(&mut self) -> Agenda {
        let plies = self.mills.iter().rposition(|mills| !mills.is_empty()).map_or(0, |last| last + 1);
        let mills = self.mills[..plies].iter_mut().map(|mills| mills.drain(..).as_slice().into()).collect();
        Agenda { lost: mem::take(&mut self.lost), mills }
    }
}

impl Agenda {
    /// The number of plies after which nothing is due.
    pub(super) fn plies(&self) -> u32 {
        self.mills.len() as u32
    }

    /// Hands over the lost positions, which are due at once, and the mills that are due after `plies`.
    pub(super) fn take_due(&mut self, plies: u32) -> (Vec<Word>, Box<[Letter]>) {
        (mem::take(&mut self.lost), self.mills.get_mut(plies as usize).map(mem::take).unwrap_or_default())
    }
}
