//! The one owner of exact values: which tables to ask, and what they prove in a given game.
//!
//! The [`Oracle`] holds the `sources`: the user's sets of tables, the `built_in` ones, and the
//! opening book. An `inquiry` has a `reader` for each set, which knows the game's past. What they leave
//! in doubt it tries to `settle` by a search. Every answer is a `verdict`.

mod built_in;
mod inquiry;
mod reader;
mod settle;
mod source;
mod sources;
mod verdict;

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use built_in::BuiltIn;
pub(crate) use inquiry::{Effort, Inquiry, proven_best};
use reader::Readers;
use source::Source;
use sources::Sources;
pub(crate) use verdict::{Bounds, Verdict};

use super::book::Book;
use super::budget::{Budget, GivesUp};
use super::entry::ENDLESS;
use super::error::TableError;
use super::set::Search;
#[cfg(feature = "cli")]
use super::set::TableSet;
use super::stamp::solve_command;
use super::storage::Storage;
use super::{Distance, Wdl};
use crate::assets;
use crate::rules::{Game, Position, Rules};
use crate::sync::lock;

/// All that is known of the true values under one set of rules. Threads may share it.
#[derive(Debug)]
pub(crate) struct Oracle {
    rules: Rules,
    sources: Sources,
    /// What went wrong in opening the sets that are not in use.
    errors: Mutex<Vec<TableError>>,
    has_advised: AtomicBool,
}

impl Oracle {
    /// Opens every set that `storage` has for the variant. What cannot be used is named by
    /// [`Oracle::take_errors`].
    pub fn new(rules: Rules, storage: Option<&Arc<dyn Storage>>) -> Self {
        let (given, errors) = storage.map(|storage| sources::open(storage, rules)).unwrap_or_default();
        let built_in = BuiltIn::new(rules, &|name| assets::built_in(name).map(Cow::from));
        Self {
            rules,
            sources: Sources { given, built_in, book: None },
            errors: errors.into(),
            has_advised: false.into(),
        }
    }

    /// Asks for the built-in tables, if this build leaves them to its host.
    pub fn fetch_built_in(&mut self, asset: &dyn Fn(&str) -> Option<Cow<'static, [u8]>>) {
        if self.sources.built_in.is_none() {
            self.sources.built_in = BuiltIn::new(self.rules, asset);
        }
    }

    /// The book has to be that of its rules.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.sources.book = book;
    }

    pub fn has_book(&self) -> bool {
        self.sources.book.is_some()
    }

    /// Whether a position is early enough for the book.
    pub fn is_in_book(&self, position: &Position) -> bool {
        self.sources.book.as_ref().is_some_and(|book| book.bears_on(position))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn has_given(&self) -> bool {
        !self.sources.given.is_empty()
    }

    pub fn has_built_in(&self) -> bool {
        self.sources.built_in.is_some()
    }

    /// Whether one of the user's sets was solved for just the limits in force.
    pub fn has_exact_set(&self) -> bool {
        self.sources.given.first().is_some_and(Source::is_exact)
    }

    /// Whether the position is in a table, or its placing can end in one without a capture.
    pub fn reaches(&self, position: &Position) -> bool {
        self.sources.all_for(position).any(|source| source.set.reaches(position))
    }

    /// Whether a position is worth asking about. The built-in tables alone say too little of
    /// those beyond them.
    pub fn bears_on(&self, position: &Position) -> bool {
        self.has_given() || self.reaches(position) || self.is_in_book(position)
    }

    /// Begins some questions about a game under these rules, whose answers share their work.
    pub fn inquire<'a>(&'a self, game: &'a Game, effort: Effort, gives_up: GivesUp<'a>) -> Inquiry<'a> {
        Inquiry::new(game, Readers::new(game, &self.sources, effort.nodes(), Budget::new(gives_up)), effort)
    }

    /// What the user's tables say at once of an unfinished position with no past.
    #[inline(always)]
    pub fn glance_at_given(&self, position: &Position) -> Verdict {
        first_proof(self.sources.given.iter(), position, |source, stored| source.glance(position, stored))
    }

    /// The same of the built-in ones.
    #[inline(always)]
    pub fn glance_at_built_in(&self, position: &Position) -> Verdict {
        let Some(built_in) = self.sources.built_in_for(position) else { return Verdict::Unknown };
        first_proof(built_in.sources(), position, |source, stored| source.glance(position, stored))
    }

    /// What all tables say of such a position, with no search.
    pub fn look_up(&self, position: &Position) -> Verdict {
        first_proof(self.sources.all_for(position), position, |source, stored| {
            source.judge(position, stored, ENDLESS, &mut Search::measuring(&source.set, 0, Budget::default()))
        })
    }

    /// The plies to the end of such a position, if it is won or lost and the built-in tables have them.
    pub fn plies_to_end(&self, position: &Position) -> Option<u32> {
        let source = self.sources.built_in_for(position)?.sources().next()?;
        match source.set.length(position)?.exact()? {
            end @ Distance::End(plies) => source.is_in_time(position, end, ENDLESS).then_some(plies),
            Distance::Progress(_) => None,
        }
    }

    /// The set to train a network on: the one with the lengths to the end if that is whole, and
    /// else the truest.
    #[cfg(feature = "cli")]
    pub fn teacher(&mut self) -> Option<&mut TableSet> {
        let is_whole_and_plain = |set: &TableSet| !set.table_rules().draw_rules && set.is_whole();
        self.sources.given.iter_mut().map(|source| &mut source.set).min_by_key(|set| !is_whole_and_plain(set))
    }

    /// The faults that have turned up in the user's tables since the last call.
    pub fn take_errors(&self) -> Vec<TableError> {
        let mut errors = std::mem::take(&mut *lock(&self.errors));
        errors.extend(self.sources.given.iter().flat_map(|source| source.set.take_errors()));
        errors
    }

    /// Whether the user's tables leave values unproven that a solve would prove.
    pub fn is_incomplete(&self) -> bool {
        self.has_given() && !self.sources.all_for(&self.rules.start()).any(Source::proves_all)
    }

    /// How to complete the user's tables, the first time that it is asked.
    pub fn take_advice(&self) -> Option<String> {
        let is_due = !self.has_advised.swap(true, Relaxed) && self.is_incomplete();
        is_due.then(|| {
            let command = solve_command(&self.rules);
            format!("these tables do not prove every value under the rules in force: `{command}`, with their folder as --dir, completes them")
        })
    }
}

/// Asks one source after another until one has a proof.
#[inline(always)]
fn first_proof<'a>(
    sources: impl Iterator<Item = &'a Source>,
    position: &Position,
    judge: impl Fn(&Source, Wdl) -> Verdict,
) -> Verdict {
    let mut verdict = Verdict::Unknown;
    for source in sources {
        verdict =
            verdict.or(source.set.wdl(position).map_or(Verdict::Unknown, |stored| judge(source, stored)));
        if verdict.proven().is_some() {
            break;
        }
    }
    verdict
}
