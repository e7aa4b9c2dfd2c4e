//! The engine: set it up, search, stop.
//!
//! ```
//! use merels::engine::{Engine, EngineOption, Limits, Report, Score, Signals};
//! use merels::rules::{Game, Rules, Variant};
//!
//! let game = Game::new(Rules::new(Variant::Three));
//! let mut engine = Engine::new();
//! engine.set(EngineOption::Hash(4))?;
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
mod configure;
mod look_up;
mod networks;
mod options;
mod perfect;
mod searcher;
mod small_tables;
mod table_cache;
mod tablebase;
mod values;
mod verdict;

use std::panic::{RefUnwindSafe, UnwindSafe};

pub(crate) use config::EngineConfig;
use networks::Networks;
use options::DEFAULT_HASH;
pub use options::{EngineOption, Evaluation, OptionError, OptionKind, OptionSpec, Setting, TableChoice};
use perfect::PerfectPlayer;
use searcher::Searcher;
use small_tables::SmallTables;
use table_cache::TableCache;
use values::Options;
pub(crate) use verdict::{Effort, Verdict};

use crate::DefaultPlatform;
use crate::cpu::Portable;
pub use crate::eval::network::NetworkError;
use crate::eval::network::{Network, NetworkEvaluator};
pub use crate::eval::{Breakdown, Term};
use crate::eval::{Evaluator, Handwritten};
pub use crate::host::Host;
use crate::host::{Bare, Platform};
pub use crate::params::WeightsError;
use crate::params::{Param, Params};
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::{Game, Position, Rules, Variant};
pub use crate::search::{Clock, Limits, Line, Report, Score, SearchResult, Signals, Stats};
use crate::search::{HashMemory, Job, Workspace};
pub use crate::tables::Wdl;

/// A player of every variant, with its options and its memory of earlier searches.
///
/// ```
/// use merels::engine::{Engine, Limits, Signals};
/// use merels::rules::{Color, Game, Rules, Variant};
///
/// let (mut engine, mut game) = (Engine::new(), Game::new(Rules::new(Variant::Three)));
/// while let Some(mv) = engine.search(&game, &Limits::depth(9), &Signals::new(), drop).best {
///     game.play(mv);
/// }
/// assert_eq!(game.outcome().unwrap().winner, Some(Color::White));
/// ```
#[derive(Debug)]
pub struct Engine {
    platform: Box<dyn Platform>,
    options: Options,
    hash: HashMemory,
    /// One for each thread.
    spaces: Vec<Workspace>,
    /// What the values in the hash were found under.
    context: Option<HashContext>,
    networks: Networks,
    tables: TableCache,
    /// For the rules of the last search.
    small_tables: Option<SmallTables>,
    uses_small_tables: bool,
}

/// All that a position's value depends on.
#[derive(Debug, PartialEq, Eq)]
struct HashContext {
    rules: Rules,
    params: Params,
    has_network: bool,
    has_small_tables: bool,
}

impl Engine {
    /// An engine with every option at its default. This takes microseconds.
    ///
    /// Without the feature `native` it has no clock, and ends a search that has a limit of time at
    /// once, with an error: see [`Engine::with_host`].
    ///
    /// # Panics
    ///
    /// If the system refuses the 16 MB of the default hash.
    ///
    /// # Examples
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// let result = Engine::new().search(&game, &Limits::depth(1), &Signals::new(), drop);
    /// assert!(result.best.is_some());
    /// ```
    pub fn new() -> Self {
        Self::on(Box::new(DefaultPlatform::default()))
    }

    /// An engine that asks nothing of the operating system, and takes its time from `host`.
    ///
    /// It has one thread and no files, and refuses the options that need more. An endless search or
    /// a ponder search that runs out of things to do does not wait for a signal.
    ///
    /// # Panics
    ///
    /// If the heap has no room for the 16 MB of the default hash.
    ///
    /// # Examples
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use merels::engine::{Engine, Host, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// struct Impatient;
    ///
    /// impl Host for Impatient {
    ///     fn now(&self) -> Duration {
    ///         Duration::ZERO
    ///     }
    ///
    ///     fn should_stop(&self) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let endless = Limits::default();
    /// assert!(Engine::with_host(Impatient).search(&game, &endless, &Signals::new(), drop).best.is_some());
    /// ```
    pub fn with_host(host: impl Host + 'static) -> Self {
        Self::on(Box::new(Bare(Some(Box::new(host)))))
    }

    fn on(platform: Box<dyn Platform>) -> Self {
        Self {
            hash: HashMemory::new(&*platform, DEFAULT_HASH).expect("out of memory"),
            platform,
            options: Options::new(),
            spaces: vec![Workspace::new()],
            context: None,
            networks: Networks::default(),
            tables: TableCache::default(),
            small_tables: None,
            uses_small_tables: true,
        }
    }

    /// The options, as a GUI is told of them. The rule options belong to [`Rules`], and the
    /// tunables are listed by [`Engine::tunables`].
    ///
    /// ```
    /// # use merels::engine::Engine;
    /// assert!(Engine::options().iter().any(|option| option.name == "Hash"));
    /// ```
    pub fn options() -> &'static [OptionSpec] {
        options::SPECS
    }

    /// Forgets all earlier searches, so that what follows does not depend on them. This takes
    /// about a microsecond, whatever the size of the hash.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// let mut engine = Engine::new();
    /// let first = engine.search(&game, &Limits::depth(5), &Signals::new(), drop);
    /// engine.new_game();
    /// let second = engine.search(&game, &Limits::depth(5), &Signals::new(), drop);
    /// assert_eq!(first.stats.nodes, second.stats.nodes);
    /// ```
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
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// let mut reports = Vec::new();
    /// let result = Engine::new().search(&game, &Limits::depth(4), &Signals::new(), |report| reports.push(report));
    /// assert!(result.best.is_some() && reports.len() >= 4);
    /// ```
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: impl FnMut(Report),
    ) -> SearchResult {
        let choice = self.options.table_choice.unwrap_or(TableChoice::Traps);
        self.run(game, limits, signals, Some(choice), &mut on_report)
    }

    /// [`Engine::search`] for a review, which spends no search on what the tables answer.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: impl FnMut(Report),
    ) -> SearchResult {
        self.run(game, limits, signals, self.options.table_choice, &mut on_report)
    }

    /// The damaged or foreign table files that [`Engine::exact_value`] has come across, a line for
    /// each. A search reports them by itself.
    ///
    /// ```
    /// # use merels::engine::{Engine, Signals};
    /// # let (mut engine, rules) = (Engine::new(), merels::rules::Rules::default());
    /// engine.set_option("TablesPath", "src")?;
    /// assert_eq!(engine.exact_value(&rules, &rules.start(), &Signals::new()), None);
    /// assert_eq!(engine.take_table_errors(), ["src holds no tables for nine"]);
    /// # Ok::<(), merels::engine::OptionError>(())
    /// ```
    pub fn take_table_errors(&mut self) -> Vec<String> {
        self.tables.take_errors()
    }

    /// The evaluation of a position without any search: the hand-written one term by term, and the
    /// network's where that is in use.
    ///
    /// ```
    /// # use merels::engine::Engine;
    /// # let game = merels::rules::Game::new(Default::default());
    /// let breakdown = Engine::new().evaluate(game.rules(), game.position());
    /// assert!(breakdown.total.abs() < 100, "the start is level");
    /// ```
    pub fn evaluate(&self, rules: &Rules, position: &Position) -> Breakdown {
        let params = self.options.params(rules.variant());
        let network = self.network(rules).filter(|_| rules.outcome(position).is_none());
        let network = network.map(|network| {
            NetworkEvaluator::new(network, &params)
                .evaluate(Portable, &Patterns::new(&BoardMasks::new(rules), position))
        });
        Breakdown { network, ..Handwritten::new(params).breakdown(rules, position) }
    }

    /// Every weight and search parameter, with the value that it has in that variant.
    ///
    /// ```
    /// # use merels::engine::Engine;
    /// # use merels::rules::Variant;
    /// let tunables = Engine::new().tunables(Variant::Six);
    /// assert!(tunables.iter().any(|tunable| tunable.name == "moving_men"));
    /// ```
    pub fn tunables(&self, variant: Variant) -> Vec<Setting> {
        let params = self.options.params(variant);
        let setting = |&param: &Param| {
            let (min, max) = param.range().into_inner();
            let (value, default) = (params[param], param.default(variant));
            Setting { name: param.name(), doc: param.doc(), value, default, min, max }
        };
        Param::ALL.iter().map(setting).collect()
    }

    /// Whether it has been given tables, or a folder of them, for any rules.
    pub(crate) fn has_tables(&self) -> bool {
        self.tables.is_set()
    }

    /// Why the network that the engine was given does not serve these rules, if it does not.
    pub(crate) fn network_error(&self, rules: &Rules) -> Option<String> {
        let misfit = self.networks.misfit(rules).map(|error| error.to_string());
        misfit.or_else(|| self.networks.fault(rules).map(str::to_owned))
    }

    /// Leaves the built-in tables aside, for games that should show the search and the evaluation.
    pub(crate) fn forgo_small_tables(&mut self) {
        self.uses_small_tables = false;
    }

    fn network(&self, rules: &Rules) -> Option<&Network> {
        let is_wanted = self.options.evaluation() == Evaluation::Default;
        is_wanted.then(|| self.networks.get(&*self.platform, rules)).flatten()
    }

    /// Not generic, so that the search is compiled once and not for each caller.
    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        table_choice: Option<TableChoice>,
        report: &mut dyn FnMut(Report),
    ) -> SearchResult {
        if game.outcome().is_some() {
            return SearchResult::default();
        }
        let (rules, params) = (game.rules(), self.options.params(game.rules().variant()));
        self.prepare(rules, &params, report);
        if (limits.movetime.is_some() || limits.clock.is_some()) && self.platform.now().is_none() {
            report(Report::Error("this engine has no clock: make it with Engine::with_host".into()));
        }
        let tables = self.tables.get(rules).filter(|_| self.options.skill.is_full());
        let small_tables = self.small_tables.as_ref();
        let job = Job {
            platform: &*self.platform,
            tables: tables.map(|tables| tables as _).or(small_tables.map(|tables| tables as _)),
            game,
            masks: BoardMasks::new(rules),
            limits,
            signals,
            params: &params,
            root_moves: &limits.searchmoves,
            multi_pv: self.options.multi_pv,
            skill: self.options.skill,
            overhead: self.options.overhead,
        };
        let has_network = self.context.as_ref().is_some_and(|context| context.has_network);
        let network = has_network.then(|| self.networks.get(&*self.platform, rules)).flatten();
        let mut searcher = Searcher { network, hash: &mut self.hash, spaces: &mut self.spaces };
        // Further lines need the moves that the tables would rule out.
        let guide = || small_tables.filter(|_| job.multi_pv == 1)?.reaching(game.position());
        if let Some(tables) = tables {
            PerfectPlayer::new(&job, tables, searcher, report).play(table_choice)
        } else if let Some(tables) = guide() {
            PerfectPlayer::new(&job, tables, searcher, report).guide_search()
        } else {
            searcher.run(&job, report)
        }
    }

    /// Gets the network and the tables of these rules ready, and says what is wrong with them.
    fn prepare(&mut self, rules: &Rules, params: &Params, report: &mut dyn FnMut(Report)) {
        if !self.uses_small_tables || self.options.evaluation() == Evaluation::Handwritten {
            self.small_tables = None;
        } else {
            self.open_small_tables(rules);
        }
        let (has_network, has_small_tables) = (self.network(rules).is_some(), self.small_tables.is_some());
        self.enter_context(
            HashContext { rules: *rules, params: params.clone(), has_network, has_small_tables },
            report,
        );
        self.network_error(rules).into_iter().for_each(|error| report(Report::Error(error)));
        // A limited skill is there to make mistakes.
        if self.options.skill.is_full() {
            self.tables.prepare(&*self.platform, rules);
            self.tables.take_errors().into_iter().for_each(|error| report(Report::Error(error)));
            self.tables.take_notice().into_iter().for_each(|notice| report(Report::Notice(notice)));
        }
    }

    /// Forgets what was found under other rules or weights.
    fn enter_context(&mut self, context: HashContext, report: &mut dyn FnMut(Report)) {
        if self.context.as_ref() == Some(&context) {
            return;
        }
        let variant = context.rules.variant();
        if let Some(other) = self.options.weights_file.variant.filter(|&other| other != variant) {
            report(Report::Notice(format!(
                "the weights file was made for {other}, and is used for {variant}"
            )));
        }
        if self.context.replace(context).is_some() {
            self.forget_values();
        }
    }

    fn forget_values(&mut self) {
        self.spaces.iter_mut().for_each(Workspace::forget_evaluations);
        self.new_game();
    }
}

// Only the trait objects keep these from being derived, and a panic leaves none of them half changed.
impl UnwindSafe for Engine {}
impl RefUnwindSafe for Engine {}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
