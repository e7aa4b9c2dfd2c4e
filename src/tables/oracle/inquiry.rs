//! The value of a game's last position, and its moves ranked.

use std::cmp::Reverse;

use super::reader::{Detail, Readers};
use super::settle::Settler;
use super::verdict::Verdict;
use crate::rules::{Game, Move, Position};
use crate::sort;
use crate::tables::entry::Length;
use crate::tables::{Distance, Value, Wdl};

/// Each doubtful move first gets this share of the nodes, so that a hard one does not starve the rest.
const FIRST_SHARE: u64 = 32;

/// How hard an inquiry tries to settle the wins that a draw rule may prevent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// For answers that are needed by the thousand, or only illustrate.
    Light,
    /// Some tenths of a second.
    Full,
}

impl Effort {
    pub(super) const fn nodes(self) -> u64 {
        match self {
            Self::Light => 2_000,
            Self::Full => 200_000,
        }
    }
}

/// Questions about one position of one game.
pub(crate) struct Inquiry<'a> {
    game: &'a Game,
    readers: Readers<'a>,
    settler: Settler<'a>,
    /// What is left for settling.
    spare_nodes: u64,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(game: &'a Game, readers: Readers<'a>, effort: Effort) -> Self {
        Self { game, readers, settler: Settler::new(game.rules()), spare_nodes: effort.nodes() }
    }

    /// The positions entered so far.
    pub fn nodes(&self) -> u64 {
        self.readers.nodes() + self.settler.nodes
    }

    /// The positions found in the user's tables.
    pub fn hits(&self) -> u64 {
        self.readers.hits()
    }

    /// The position's verdict without its length, which is quicker to find.
    pub fn result(&mut self) -> Verdict {
        self.root(Detail::Result)
    }

    pub fn value(&mut self) -> Verdict {
        let (verdict, position) = (self.root(Detail::Spoiled), self.game.position());
        match verdict.proven().filter(|value| value.wdl != Wdl::Draw) {
            Some(value) => Verdict::Proven(measured(value, self.length(position, value.wdl, true))),
            None => verdict,
        }
    }

    /// The verdict of each of some legal moves, without its length.
    pub fn results(&mut self, moves: &[Move]) -> Vec<(Move, Verdict)> {
        self.judge(moves, usize::MAX, Detail::Result)
    }

    /// Some legal moves with their verdicts, best first, and among equals as they were given. Only
    /// those that may be among the `wanted` best are settled and measured.
    pub fn ranked(&mut self, moves: &[Move], wanted: usize) -> Vec<(Move, Verdict)> {
        let mut ranked = self.judge(moves, wanted, Detail::Spoiled);
        let worst_wanted = ranked.iter().take(wanted).next_back().map(|(_, verdict)| verdict.bounds().least);
        // Lengths to the end and to progress cannot be compared, so the moves follow their position.
        let to_end = !matches!(self.stored_length(), Some(Length { most: Distance::Progress(_), .. }));
        for (mv, verdict) in &mut ranked {
            if let Verdict::Proven(value) = verdict
                && value.wdl != Wdl::Draw
                && Some(value.wdl) >= worst_wanted
            {
                let child = self.game.position().play(*mv);
                let length = self.length(&child, -value.wdl, to_end);
                *value = measured(*value, self.lengthen(&child, length));
            }
        }
        sort(&mut ranked);
        ranked
    }

    /// Where the tables do not prove the position, its moves may.
    fn root(&mut self, detail: Detail) -> Verdict {
        let verdict = self.readers.look_up(self.game.position(), self.game.outcome(), detail);
        if verdict.proven().is_some() {
            return verdict;
        }
        let ranked = self.judge(&self.game.legal_moves(), 1, detail);
        proven_best(&ranked).map_or(verdict, |(_, value)| Verdict::Proven(value))
    }

    fn stored_length(&mut self) -> Option<Length> {
        let position = self.game.position();
        let wdl =
            self.is_in_tables().then(|| self.readers.look_up(position, None, Detail::Result).wdl())??;
        self.length(position, wdl, true)
    }

    fn judge(&mut self, moves: &[Move], wanted: usize, detail: Detail) -> Vec<(Move, Verdict)> {
        let position = self.game.position();
        let mut judged = Vec::with_capacity(moves.len());
        for &mv in moves {
            let child = position.play(mv);
            let verdict = self.readers.look_up(&child, self.readers.outcome(&child), detail);
            let lengthen = |distance: Option<_>| Some(self.lengthen(&child, distance.map(Length::of))?.most);
            judged.push((mv, verdict.before(lengthen)));
        }
        sort(&mut judged);
        for most_nodes in [self.spare_nodes / FIRST_SHARE, u64::MAX] {
            for index in 0..judged.len() {
                let (mv, verdict @ Verdict::Guide(_)) = judged[index] else { continue };
                let as_good =
                    judged.iter().filter(|(_, other)| other.bounds().least >= verdict.bounds().most);
                if as_good.count() < wanted {
                    judged[index].1 = verdict.or(self.settle(&position.play(mv), verdict, most_nodes));
                }
            }
        }
        sort(&mut judged);
        judged
    }

    /// Searches on after a move that has got `verdict`.
    fn settle(&mut self, child: &Position, verdict: Verdict, most_nodes: u64) -> Verdict {
        let (before, nodes) = (self.nodes(), most_nodes.min(self.spare_nodes));
        let settled = self.settler.settle(&mut self.readers, child, verdict.before(|_| None), nodes);
        self.spare_nodes = self.spare_nodes.saturating_sub(self.nodes() - before);
        settled.before(|_| None)
    }

    fn length(&mut self, position: &Position, wdl: Wdl, to_end: bool) -> Option<Length> {
        match self.game.rules().outcome(position) {
            Some(_) => Some(Length::of(Distance::End(0))),
            None => self.readers.length(position, wdl, to_end),
        }
    }

    /// The length of a move, from that of the position after it.
    fn lengthen(&self, child: &Position, length: Option<Length>) -> Option<Length> {
        match length.map(|length| length.most) {
            Some(Distance::End(_)) => length.map(Length::one_more),
            _ if !self.is_in_tables() => None,
            _ if child.idle_plies() == 0 => Some(Length::of(Distance::Progress(1))),
            _ => length.map(Length::one_more),
        }
    }

    /// Whether it is of a kind that tables hold, and not one to be proved from them.
    fn is_in_tables(&self) -> bool {
        let position = self.game.position();
        (self.game.rules().moves_while_placing() || !position.is_placing()) && !position.has_customs()
    }
}

/// The first of some ranked moves with its value, if it is proven that none of them is better.
pub(crate) fn proven_best(ranked: &[(Move, Verdict)]) -> Option<(Move, Value)> {
    let &(mv, verdict) = ranked.first()?;
    let value = verdict.proven()?;
    ranked.iter().all(|(_, other)| other.bounds().most <= value.wdl).then_some((mv, value))
}

fn measured(value: Value, length: Option<Length>) -> Value {
    let distance = length.and_then(Length::exact);
    Value {
        distance,
        at_most: length.filter(|_| distance.is_none()).map(|length| length.most.plies()),
        ..value
    }
}

fn sort(moves: &mut [(Move, Verdict)]) {
    sort::by_key(moves, |(_, verdict)| Reverse(verdict.merit()));
}
