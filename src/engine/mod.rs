//! The engine: set it up, search, stop.
//!
//! ```
//! use merels::engine::{Engine, Limits, Report, Score, Signals};
//! use merels::rules::{Game, Rules, Variant};
//!
//! let game = Game::new(Rules::new(Variant::Three));
//! let mut engine = Engine::new();
//! engine.set_option("Hash", "4")?;
//!
//! // A clone of `signals` lets another thread stop the search.
//! let signals = Signals::new();
//! let result = engine.search(&game, &Limits::depth(9), &signals, |report| {
//!     if let Report::Line(line) = report {
//!         println!("depth {}: {:?}", line.depth, line.score);
//!     }
//! });
//!
//! assert_eq!(result.best.map(|mv| game.rules().move_text(mv)).as_deref(), Some("b2"));
//! assert_eq!(result.score(), Some(Score::Mate(5)));
//! # Ok::<(), merels::engine::OptionError>(())
//! ```

mod config;
mod library;
mod options;
mod perfect;
mod searcher;
mod tablebase;

use std::time::Duration;

pub(crate) use config::EngineConfig;
use library::Library;
use options::{DEFAULT_HASH, Evaluation, OptionValue, Options, TableChoice};
pub use options::{OptionError, OptionKind, OptionSpec, Setting};
use perfect::Perfect;
use searcher::Searcher;

use crate::cpu::Portable;
use crate::eval::network::Learnt;
pub use crate::eval::network::NetworkError;
pub use crate::eval::{Breakdown, Term};
use crate::eval::{Evaluator, Handwritten, Survey, Terrain};
use crate::native::memory::spare_bytes;
pub use crate::params::WeightsError;
use crate::params::{self, Param, Params};
use crate::rules::{Game, Position, Rules, Variant};
pub use crate::search::{Clock, Limits, Line, Report, Score, SearchResult, Signals, Stats};
use crate::search::{HashMemory, Job, Workspace};
pub use crate::tables::Wdl;
use crate::tables::{PATIENCE, Prover};
use crate::text::excerpt;

/// A player of every variant, with its options and its memory of earlier searches.
#[derive(Debug)]
pub struct Engine {
    options: Options,
    hash: HashMemory,
    /// One for each thread.
    spaces: Vec<Workspace>,
    /// What the values in the hash were found under.
    basis: Option<Basis>,
    library: Option<Library>,
}

/// All that a position's value depends on.
#[derive(Debug, PartialEq, Eq)]
struct Basis {
    rules: Rules,
    params: Params,
    evaluation: Evaluation,
}

impl Engine {
    /// An engine with every option at its default. This takes microseconds.
    ///
    /// # Panics
    ///
    /// If the system refuses the 16 MB of the default hash.
    pub fn new() -> Self {
        let hash = HashMemory::new(DEFAULT_HASH).expect("out of memory");
        Self { options: Options::new(), hash, spaces: vec![Workspace::new()], basis: None, library: None }
    }

    /// The options, as a GUI is told of them. The rule options belong to [`Rules`], and the
    /// tunables are listed by [`Engine::tunables`].
    pub fn options() -> &'static [OptionSpec] {
        options::SPECS
    }

    /// Sets an option or a tunable, and returns a notice if there is something to tell the user.
    /// Names and choices may be in any letter case.
    ///
    /// # Errors
    ///
    /// If the name or the value is wrong, or what the value asks for cannot be had. Nothing changes.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Option<String>, OptionError> {
        use OptionValue::{Number, Word};

        let (name, value) = (name.trim(), value.trim());
        let Some(spec) = OptionSpec::find(name) else { return self.set_tunable(name, value) };
        match (spec.name, spec.parse(value)?) {
            ("Hash", Number(megabytes)) => self.resize_hash(megabytes as usize)?,
            ("Clear Hash", _) => self.new_game(),
            ("Threads", Number(threads)) => self.spaces.resize_with(threads as usize, Workspace::new),
            ("MultiPV", Number(lines)) => self.options.multi_pv = lines as usize,
            // It only tells a GUI that the engine can ponder.
            ("Ponder", _) => {}
            ("MoveOverhead", Number(millis)) => self.options.overhead = Duration::from_millis(millis as u64),
            ("Skill", Number(level)) => self.options.skill.level = level as u8,
            ("Seed", Number(seed)) => self.options.skill.seed = seed as u64,
            ("Evaluation", Word("handwritten")) => self.options.evaluation = Evaluation::Handwritten,
            ("Evaluation", _) => self.options.evaluation = Evaluation::Default,
            ("WeightsFile", Word(path)) => return Ok(self.options.load_weights(path)?),
            ("NetworkFile", Word(path)) => {
                if self.options.load_network(path)? {
                    self.forget_values();
                }
            }
            ("TablesPath", Word(dir)) => self.open_library(dir)?,
            ("TableChoice", Word("random")) => self.options.table_choice = TableChoice::Random,
            ("TableChoice", _) => self.options.table_choice = TableChoice::Traps,
            _ => unreachable!("every option has an arm for its kind"),
        }
        Ok(None)
    }

    /// Forgets all earlier searches, so that what follows does not depend on them. This takes
    /// about a microsecond, whatever the size of the hash.
    pub fn new_game(&mut self) {
        self.hash.clear();
        self.spaces.iter_mut().for_each(Workspace::forget_history);
    }

    /// Searches the game's last position, on this thread, and blocks until a limit or a signal
    /// ends the search. `on_report` is called on this thread too.
    ///
    /// An endless search returns only once it is stopped, and a ponder search not before the hit;
    /// but if the game is over either returns at once. With one thread and no limit of time, the
    /// result depends only on the options and on the searches since [`Engine::new_game`].
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: impl FnMut(Report),
    ) -> SearchResult {
        self.run(game, limits, signals, &mut on_report)
    }

    /// A position's value for its mover under perfect play, the draw rules aside, if the tables of
    /// `TablesPath` prove it. The effort is bounded and the same every time; a stop ends it.
    pub fn exact_value(&mut self, rules: &Rules, position: &Position, signals: &Signals) -> Option<Wdl> {
        let tables = self.library.as_mut()?.tables(rules)?;
        Prover::new(tables, |nodes| nodes > PATIENCE || signals.is_stopped()).value(position)
    }

    /// The damaged or foreign table files that [`Engine::exact_value`] has come across, a line for
    /// each. A search reports them by itself.
    pub fn take_table_errors(&mut self) -> Vec<String> {
        self.library.as_mut().map(Library::take_errors).unwrap_or_default()
    }

    /// The evaluation of a position without any search: the hand-written one term by term, and the
    /// network's where that is in use.
    pub fn evaluate(&self, rules: &Rules, position: &Position) -> Breakdown {
        let params = self.options.params(rules.variant());
        let network = self.options.network(rules).filter(|_| rules.outcome(position).is_none());
        let network = network.map(|network| {
            Learnt::new(network, &params).evaluate(Portable, &Survey::new(&Terrain::new(rules), position))
        });
        Breakdown { network, ..Handwritten::new(params).breakdown(rules, position) }
    }

    /// Every weight and search parameter, with the value that it has in that variant.
    pub fn tunables(&self, variant: Variant) -> Vec<Setting> {
        let params = self.options.params(variant);
        let setting = |&param: &Param| {
            let (min, max) = param.range().into_inner();
            let (value, default) = (params[param], param.default(variant));
            Setting { name: param.name(), doc: param.doc(), value, default, min, max }
        };
        Param::ALL.iter().map(setting).collect()
    }

    /// Not generic, so that the search is compiled once and not for each caller.
    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(Report),
    ) -> SearchResult {
        if game.outcome().is_some() {
            return SearchResult::default();
        }
        let params = self.options.params(game.rules().variant());
        let evaluation = self.options.evaluation();
        self.adopt(Basis { rules: *game.rules(), params: params.clone(), evaluation }, report);
        // A limited skill is there to make mistakes.
        let library = self.library.as_mut().filter(|_| self.options.skill.is_full());
        let tables = library.and_then(|library| {
            library.tables(game.rules());
            library.take_errors().into_iter().for_each(|error| report(Report::Error(error)));
            library.tables(game.rules())
        });
        let job = Job {
            tables: tables.map(|tables| tables as _),
            game,
            terrain: Terrain::new(game.rules()),
            limits,
            signals,
            params: &params,
            root_moves: &limits.searchmoves,
            multi_pv: self.options.multi_pv,
            skill: self.options.skill,
            overhead: self.options.overhead,
        };
        let network = self.options.network(game.rules());
        let mut searcher = Searcher { network, hash: &mut self.hash, spaces: &mut self.spaces };
        match tables {
            Some(tables) => Perfect::new(&job, tables, searcher, report).play(self.options.table_choice),
            None => searcher.run(&job, report),
        }
    }

    fn open_library(&mut self, dir: &str) -> Result<(), OptionError> {
        if self.library.as_ref().map_or(dir.is_empty(), |library| library.is_at(dir)) {
            return Ok(());
        }
        let library = (!dir.is_empty()).then(|| Library::new(dir.into())).transpose();
        self.library = library.map_err(|cause| OptionError::Tables { dir: dir.into(), cause })?;
        self.new_game();
        Ok(())
    }

    /// Forgets what was found under other rules or weights.
    fn adopt(&mut self, basis: Basis, report: &mut dyn FnMut(Report)) {
        if self.basis.as_ref() == Some(&basis) {
            return;
        }
        let variant = basis.rules.variant();
        if let Some(other) = self.options.file.variant.filter(|&other| other != variant) {
            report(Report::Notice(format!(
                "the weights file was made for {other}, and is used for {variant}"
            )));
        }
        if self.basis.replace(basis).is_some() {
            self.forget_values();
        }
    }

    fn forget_values(&mut self) {
        self.spaces.iter_mut().for_each(Workspace::forget_evaluations);
        self.new_game();
    }

    fn set_tunable(&mut self, name: &str, value: &str) -> Result<Option<String>, OptionError> {
        let Some(param) = Param::from_name(name) else {
            return params::retirement_notice(name)
                .map(Some)
                .ok_or(OptionError::Unknown { name: excerpt(name) });
        };
        let value = param.parse(value).map_err(|expected| OptionError::Value {
            name: param.name(),
            expected,
            value: excerpt(value),
        })?;
        self.options.by_name.set(param, value);
        Ok(None)
    }

    fn resize_hash(&mut self, megabytes: usize) -> Result<(), OptionError> {
        if megabytes == self.hash.megabytes() {
            return Ok(());
        }
        let refusal = |cause| OptionError::Memory { megabytes, cause };
        // The system would promise any size, and kill the process when the table fills.
        let spare = spare_bytes().map(|spare| (spare >> 20) + self.hash.megabytes() as u64);
        if let Some(spare) = spare.filter(|&spare| megabytes as u64 > spare) {
            return Err(refusal(format!("the machine has only {spare} MB of memory to spare")));
        }
        self.hash = HashMemory::new(megabytes).map_err(|error| refusal(error.to_string()))?;
        self.hash.wipe();
        Ok(())
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
