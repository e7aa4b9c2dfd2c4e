//! Reading the sources for one game, whose past may cut a win short.
//!
//! The quickest win never repeats a position of its own, and only gets shorter. So it is safe
//! unless the game's past has a shorter win that would draw by standing once more.

use super::source::Source;
use super::sources::Sources;
use super::verdict::{Verdict, winner};
use crate::rules::{Color, Game, Outcome, Position};
use crate::tables::budget::Budget;
use crate::tables::entry::{ENDLESS, Length};
use crate::tables::proof::Prover;
use crate::tables::set::Search;
use crate::tables::{Distance, Material, Value, Wdl};

/// How much of a value is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Result,
    /// Also whether a draw is a spoiled win or loss, which may take another source.
    Spoiled,
}

pub(super) struct Readers<'a> {
    game: &'a Game,
    /// The positions that draw if they stand once more, in the order of their keys.
    drawing: Vec<Position>,
    sources: &'a Sources,
    /// One for each source that has been asked.
    readers: Vec<Reader<'a>>,
    /// The nodes that each may spend on finding exact lengths.
    measuring_nodes: u64,
    pub budget: Budget<'a>,
}

struct Reader<'a> {
    source: &'a Source,
    prover: Prover<'a>,
    search: Search<'a>,
    /// For each side: its shortest win among the positions that draw.
    safe_plies: [u32; 2],
}

impl<'a> Readers<'a> {
    pub fn new(game: &'a Game, sources: &'a Sources, measuring_nodes: u64, budget: Budget<'a>) -> Self {
        let must_place = game.position().is_placing() && !game.rules().moves_while_placing();
        let drawing = if must_place { Vec::new() } else { game.drawing_positions() };
        Self { game, drawing, sources, readers: Vec::new(), measuring_nodes, budget }
    }

    /// The nodes of all proofs so far.
    pub fn nodes(&self) -> u64 {
        self.readers.iter().map(|reader| reader.prover.nodes + reader.search.nodes).sum()
    }

    /// The positions found in the user's tables.
    pub fn hits(&self) -> u64 {
        self.readers.iter().take(self.sources.given.len()).map(|reader| reader.prover.hits).sum()
    }

    /// How the game ends, if it does, on getting to a position.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        let is_repeated = || self.drawing.binary_search_by_key(&position.key(), Position::key).is_ok();
        self.game.rules().outcome_in_game(position, || if is_repeated() { usize::MAX } else { 0 })
    }

    /// What the sources say of the game's position or of a later one, which ends it by `outcome`.
    pub fn look_up(&mut self, position: &Position, outcome: Option<Outcome>, detail: Detail) -> Verdict {
        let mut verdict =
            outcome.map_or(Verdict::Unknown, |outcome| Verdict::of(Wdl::of(outcome, position.side())));
        let (has_past, mut without_draw_rules) = (self.has_past(position), None);
        for index in 0.. {
            let may_be_spoiled = detail == Detail::Spoiled && without_draw_rules.is_none();
            if verdict.wdl().is_some_and(|wdl| wdl != Wdl::Draw || !may_be_spoiled) {
                break;
            }
            let Some(reader) = self.reader(position, index) else { break };
            let Some(stored) = reader.prover.value(position) else { continue };
            if stored != Wdl::Draw || !reader.source.set.table_rules().draw_rules {
                without_draw_rules = Some(stored);
            }
            let safe_plies = reader.safe_plies(position, stored, has_past);
            verdict = verdict.or(reader.source.judge(position, stored, safe_plies, &mut reader.search));
        }
        if verdict.proven().is_none()
            && let Some(wdl) = self.sources.book.as_ref().and_then(|book| book.wdl(position))
        {
            verdict = Verdict::of(wdl);
        }
        match without_draw_rules.filter(|&wdl| wdl != Wdl::Draw) {
            Some(wdl) if verdict.proven() == Some(Value::DRAW) => Verdict::spoiled(wdl),
            _ => verdict,
        }
    }

    /// The length of a proven win or loss: to the end if a source shows that to come in time and
    /// `to_end` allows it, and else to the next progress.
    pub fn length(&mut self, position: &Position, wdl: Wdl, to_end: bool) -> Option<Length> {
        let (has_past, side, mut to_progress) = (self.has_past(position), winner(position, wdl)?, None);
        for index in 0.. {
            let Some(reader) = self.reader(position, index) else { break };
            let (source, safe_plies) = (reader.source, reader.safe_plies(position, wdl, has_past));
            let Some(length) = source.length(position, side, safe_plies, &mut reader.search) else {
                continue;
            };
            if to_end && matches!(length.exact(), Some(Distance::End(_))) {
                return Some(length);
            } else if source.set.counts_to_progress(Material::of(position))
                && to_progress.and_then(Length::exact).is_none()
            {
                to_progress = Some(Length { most: Distance::Progress(length.most.plies()), ..length });
            }
        }
        to_progress
    }

    /// Whether no placement or capture has come between the game's past and a position.
    fn has_past(&self, position: &Position) -> bool {
        Material::of(position).level() == Material::of(self.game.position()).level()
    }

    fn reader(&mut self, position: &Position, index: usize) -> Option<&mut Reader<'a>> {
        let source = self.sources.all_for(position).nth(index)?;
        if index == self.readers.len() {
            self.readers.push(Reader::new(source, &self.drawing, self.measuring_nodes, &self.budget));
        }
        Some(&mut self.readers[index])
    }
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, drawing: &[Position], measuring_nodes: u64, budget: &Budget<'a>) -> Self {
        let (set, mut search) =
            (&source.set, Search::measuring(&source.set, measuring_nodes, budget.clone()));
        let mut plies_to_win = |earlier: &Position, side| match set.wdl(earlier) {
            Some(wdl) if winner(earlier, wdl) != Some(side) => ENDLESS,
            _ => set.length(earlier).map_or(0, |length| search.narrow(earlier, side, length, ENDLESS).least),
        };
        let shortest =
            |side| drawing.iter().map(|earlier| plies_to_win(earlier, side)).min().unwrap_or(ENDLESS);
        let safe_plies = Color::ALL.map(shortest);
        Self { source, prover: Prover::new(set, budget.clone()), search, safe_plies }
    }

    fn safe_plies(&self, position: &Position, wdl: Wdl, has_past: bool) -> u32 {
        winner(position, wdl).filter(|_| has_past).map_or(ENDLESS, |winner| self.safe_plies[winner as usize])
    }
}
