//! The tables of a folder, and the values that they give.

use std::cmp::Reverse;
use std::sync::Arc;

use super::error::{Fault, TableError};
use super::proof::{MAX_PROOF_NODES, Prover};
use super::set::TableSet;
use super::stamp::TableRules;
use super::storage::{InMemory, Storage};
use super::{Value, Wdl};
use crate::rules::{Move, Position, Rules};

/// What `merels solve` has made for one set of rules. Threads may share it.
///
/// Values heed the draws without progress if the tables were solved for them, and never those by
/// repetition.
///
/// ```
/// # use merels::{rules::*, tables::*};
/// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
/// # let rules = Rules::new(Variant::Three);
/// # let tables = Tables::from_bytes(files, &rules)?;
/// assert!(tables.value(&rules.start())?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tables {
    plain: TableSet,
    under_draw_rules: Option<TableSet>,
    /// Why there is no set under the draw rules, where files of one were found.
    unusable: std::sync::Mutex<Vec<TableError>>,
}

/// The values of a position and of its moves, all for its side to move. `None` is unknown: the
/// tables do not reach so far.
///
/// ```
/// # use merels::{rules::*, tables::*};
/// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
/// # let rules = Rules::new(Variant::Three);
/// # let tables = Tables::from_bytes(files, &rules)?;
/// let probe = tables.probe(&rules.start())?;
/// assert_eq!((probe.moves.len(), probe.value), (9, probe.moves[0].1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The position's value.
    pub value: Option<Value>,
    /// Every legal move, best first. A distance includes the move itself.
    pub moves: Vec<(Move, Option<Value>)>,
}

impl Tables {
    /// Tables from the names and the bytes of a folder's files, with a `/` after a subfolder.
    ///
    /// ```
    /// # use merels::{rules::*, tables::*};
    /// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
    /// # let rules = Rules::new(Variant::Three);
    /// assert!(Tables::from_bytes(files.clone(), &rules).is_ok());
    /// assert!(Tables::from_bytes(files, &Rules::new(Variant::Six)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If none is for these rules, or one that should be is damaged or is for others.
    pub fn from_bytes(
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
        rules: &Rules,
    ) -> Result<Self, TableError> {
        Self::checked(Arc::new(InMemory::new(files)), rules)
    }

    pub(crate) fn checked(storage: Arc<dyn Storage>, rules: &Rules) -> Result<Self, TableError> {
        let tables = Self::new(&storage, rules);
        tables.check()?;
        if tables.is_empty() {
            return Err(Fault::NoTables(rules.variant().to_string()).at(storage.path("")));
        }
        Ok(tables)
    }

    /// Whatever can be used. The rest is named by [`Tables::take_errors`].
    pub(crate) fn new(storage: &Arc<dyn Storage>, rules: &Rules) -> Self {
        let set = TableRules::with_draw_rules(*rules).map(|rules| TableSet::open(storage, rules));
        let unusable = set.iter().flat_map(TableSet::take_errors).collect::<Vec<_>>().into();
        let plain = TableSet::open(storage, TableRules::plain(*rules));
        Self { plain, under_draw_rules: set.filter(|set| !set.is_empty()), unusable }
    }

    /// The rules that the tables were opened for.
    ///
    /// ```
    /// # use merels::{rules::*, tables::*};
    /// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
    /// # let rules = Rules::new(Variant::Three);
    /// # let tables = Tables::from_bytes(files, &rules)?;
    /// assert_eq!(tables.rules().variant(), Variant::Three);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(&self) -> &Rules {
        self.plain.rules()
    }

    /// Whether the values heed these rules' draws without progress.
    ///
    /// ```
    /// # use merels::{rules::*, tables::*};
    /// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
    /// # let rules = Rules::new(Variant::Three);
    /// # let tables = Tables::from_bytes(files, &rules)?;
    /// assert!(!tables.heed_draw_rules(), "they come from a plain solve");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn heed_draw_rules(&self) -> bool {
        self.under_draw_rules.is_some()
    }

    /// A position's value, or `None` if the tables do not reach it.
    ///
    /// ```
    /// # use merels::{rules::*, tables::*};
    /// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
    /// # let rules = Rules::new(Variant::Three);
    /// # let tables = Tables::from_bytes(files, &rules)?;
    /// assert_eq!(tables.value(&rules.start())?.map(|value| value.wdl), Some(Wdl::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first time that a file turns out to be damaged. Later its positions are unknown.
    pub fn value(&self, position: &Position) -> Result<Option<Value>, TableError> {
        let value = self.oracle(|nodes| nodes > MAX_PROOF_NODES).value(position);
        self.check().map(|()| value)
    }

    /// A position's result alone, which is quicker to find than its whole value.
    ///
    /// ```
    /// # use merels::{rules::*, tables::*};
    /// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
    /// # let rules = Rules::new(Variant::Three);
    /// # let tables = Tables::from_bytes(files, &rules)?;
    /// assert_eq!(tables.wdl(&rules.start())?, Some(Wdl::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn wdl(&self, position: &Position) -> Result<Option<Wdl>, TableError> {
        let wdl = self.oracle(|nodes| nodes > MAX_PROOF_NODES).wdl(position);
        self.check().map(|()| wdl)
    }

    /// The values of a position and of all its moves.
    ///
    /// ```
    /// # use merels::{rules::*, tables::*};
    /// # let files = [("three-3-3.table".to_owned(), std::fs::read("tests/data/tables-v1/three-3-3.table")?)];
    /// # let rules = Rules::new(Variant::Three);
    /// # let tables = Tables::from_bytes(files, &rules)?;
    /// let (best, _) = tables.probe(&rules.start())?.moves[0];
    /// assert_eq!(rules.move_text(best), "b2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn probe(&self, position: &Position) -> Result<Probe, TableError> {
        let probe = self.probe_unchecked(position);
        self.check().map(|()| probe)
    }

    /// The same, but any damage waits in [`Tables::take_errors`].
    pub(crate) fn probe_unchecked(&self, position: &Position) -> Probe {
        let mut oracle = self.oracle(|nodes| nodes > MAX_PROOF_NODES);
        let moves = self.rules().moves(position).into_iter();
        let mut moves: Vec<_> = moves.map(|mv| (mv, oracle.value_of(position, mv))).collect();
        // An unknown move may be better than a loss, and is no better than a known draw.
        moves.sort_by_key(|(_, value)| Reverse(value.map_or((Wdl::Draw, i64::MIN), |value| value.merit())));
        let is_complete = moves.iter().all(|(_, value)| value.is_some());
        let is_stalled = self.heed_draw_rules() && self.rules().is_stalled(position);
        let value = match moves.first() {
            Some(&(_, best)) if is_complete && !is_stalled => best,
            _ => oracle.value(position),
        };
        Probe { value, moves }
    }

    /// Whether these are the tables of `rules` too, the draw rules aside.
    pub(crate) fn hold_for(&self, rules: &Rules) -> bool {
        TableRules::agree(rules, self.rules())
    }

    fn check(&self) -> Result<(), TableError> {
        self.take_errors().into_iter().next().map_or(Ok(()), Err)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.under_draw_rules.is_none()
    }

    /// The faults found since the last call.
    pub(crate) fn take_errors(&self) -> Vec<TableError> {
        let mut errors =
            self.unusable.lock().map(|mut errors| std::mem::take(&mut *errors)).unwrap_or_default();
        errors.extend(self.plain.take_errors());
        errors.extend(self.under_draw_rules.iter().flat_map(TableSet::take_errors));
        errors
    }

    /// The set that leaves the draw rules aside.
    pub(crate) fn plain(&self) -> &TableSet {
        &self.plain
    }

    pub(crate) fn plain_mut(&mut self) -> &mut TableSet {
        &mut self.plain
    }

    /// The set that is truest to the rules for a position.
    #[inline(always)]
    pub(crate) fn set_for(&self, position: &Position) -> &TableSet {
        self.under_draw_rules.as_ref().filter(|set| set.reaches(position)).unwrap_or(&self.plain)
    }

    /// `gives_up` hears the nodes of a set's proofs so far, and says whether to stop.
    pub(crate) fn oracle<F: Fn(u64) -> bool + Clone>(&self, gives_up: F) -> Oracle<'_, F> {
        let under_draw_rules = self.under_draw_rules.as_ref().map(|set| Prover::new(set, gives_up.clone()));
        Oracle { plain: Prover::new(&self.plain, gives_up), under_draw_rules }
    }
}

/// Answers questions about related positions, whose proofs share their work.
pub(crate) struct Oracle<'a, F> {
    plain: Prover<'a, F>,
    under_draw_rules: Option<Prover<'a, F>>,
}

impl<'a, F: FnMut(u64) -> bool> Oracle<'a, F> {
    /// The result alone, which is quicker to find than the whole value.
    pub fn wdl(&mut self, position: &Position) -> Option<Wdl> {
        self.prover_for(position).value(position)
    }

    pub fn value(&mut self, position: &Position) -> Option<Value> {
        let prover = self.prover_for(position);
        let (wdl, set) = (prover.value(position)?, prover.tables);
        Some(match wdl {
            Wdl::Draw => Value { spoiled: self.spoiled(position), ..Value::DRAW },
            _ => Value { wdl, distance: set.distance(position), spoiled: None },
        })
    }

    /// What a move is worth to the side that plays it.
    pub fn value_of(&mut self, position: &Position, mv: Move) -> Option<Value> {
        let (prover, child) = (self.prover_for(position), position.play(mv));
        let (wdl, set) = (-prover.value(&child)?, prover.tables);
        Some(match wdl {
            Wdl::Draw => Value { spoiled: self.spoiled(&child).map(|wdl| -wdl), ..Value::DRAW },
            _ => Value { wdl, distance: set.distance_after(position, mv), spoiled: None },
        })
    }

    /// The nodes of all proofs so far, and the positions found in tables.
    pub fn work(&self) -> (u64, u64) {
        let provers = || std::iter::once(&self.plain).chain(&self.under_draw_rules);
        (provers().map(|prover| prover.nodes).sum(), provers().map(|prover| prover.hits).sum())
    }

    fn prover_for(&mut self, position: &Position) -> &mut Prover<'a, F> {
        self.under_draw_rules
            .as_mut()
            .filter(|prover| prover.tables.reaches(position))
            .unwrap_or(&mut self.plain)
    }

    /// The win or the loss that a drawn position would be without the draw rules.
    fn spoiled(&mut self, position: &Position) -> Option<Wdl> {
        self.under_draw_rules.as_ref()?;
        self.plain.value(position).filter(|&wdl| wdl != Wdl::Draw)
    }
}
