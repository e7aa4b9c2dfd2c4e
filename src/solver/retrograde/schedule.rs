//! What is due in a bucket in each ply, beside the messages from the other table.

use std::mem;

use super::key::Key;
use super::mailbox::Message;
use crate::solver::dtm::Dtm;
use crate::tables::Wdl;

pub(super) struct Schedule {
    /// The positions whose mover has no move.
    blocked: Vec<Key>,
    /// The moving side's sets that have just closed a mill, by the plies to mate from before.
    mills: Vec<Box<[Message]>>,
    /// The positions before single captures, once for each that loses and for each that wins.
    captures: [Vec<Key>; 2],
}

/// It keeps its room from one bucket to the next.
pub(super) struct ScheduleBuilder {
    pub blocked: Vec<Key>,
    /// A position, and what one of its captures is worth to its mover.
    pub captures: Vec<(Key, Wdl)>,
    mills: Vec<Vec<Message>>,
}

impl Default for ScheduleBuilder {
    fn default() -> Self {
        Self {
            blocked: Vec::new(),
            captures: Vec::new(),
            mills: vec![Vec::new(); Dtm::MAX_PLIES as usize + 2],
        }
    }
}

impl ScheduleBuilder {
    /// Adds a mill whose best capture leads to `value`, which is no draw.
    #[inline(always)]
    pub fn add_mill(&mut self, mill: Message, value: Dtm) {
        self.mills[value.plies_before() as usize].push(mill);
    }

    pub fn finish(&mut self) -> Schedule {
        let plies = self.mills.iter().rposition(|mills| !mills.is_empty()).map_or(0, |last| last + 1);
        let mills = self.mills[..plies].iter_mut().map(|mills| mills.drain(..).as_slice().into()).collect();
        let captures = mem::take(&mut self.captures);
        let worth =
            |wanted| captures.iter().filter(|&&(_, wdl)| wdl == wanted).map(|&(key, _)| key).collect();
        Schedule { blocked: mem::take(&mut self.blocked), mills, captures: [Wdl::Loss, Wdl::Win].map(worth) }
    }
}

impl Schedule {
    /// The number of plies after which nothing is due.
    pub fn plies(&self) -> u32 {
        self.mills.len() as u32
    }

    pub fn take_blocked(&mut self) -> Vec<Key> {
        mem::take(&mut self.blocked)
    }

    pub fn take_captures(&mut self, wins: bool) -> Vec<Key> {
        mem::take(&mut self.captures[usize::from(wins)])
    }

    pub fn take_mills(&mut self, plies: u32) -> Box<[Message]> {
        self.mills.get_mut(plies as usize).map(mem::take).unwrap_or_default()
    }
}
