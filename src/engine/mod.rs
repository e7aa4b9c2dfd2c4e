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

mod chances;
#[cfg(feature = "cli")]
mod config;
mod configure;
mod look_up;
mod networks;
mod options;
mod perfect;
mod searcher;
mod table_cache;
mod values;

pub use chances::Chances;
#[cfg(feature = "cli")]
pub(crate) use config::EngineConfig;
use networks::Networks;
use options::DEFAULT_HASH;
pub use options::{EngineOption, Evaluation, OptionError, OptionKind, OptionSpec, Setting, TableChoice};
use perfect::PerfectPlayer;
use searcher::Searcher;
use table_cache::TableCache;
use values::Options;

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
use crate::search::{HashMemory, Job, Tablebase, Workspace};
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
    plays_by_built_in: bool,
}

/// All that a position's value depends on.
#[derive(Debug, PartialEq, Eq)]
struct HashContext {
    rules: Rules,
    params: Params,
    has_network: bool,
    has_tables: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TableUse {
    /// The user's tables choose the move, where they can.
    Play(TableChoice),
    /// They only put the moves in order for the search.
    Guide,
    None,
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
        Self::on(Box::new(Bare(Some(std::sync::Arc::new(host)))))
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
            plays_by_built_in: true,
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
        self.run(game, limits, signals, TableUse::Play(self.options.table_choice), &mut on_report)
    }

    /// [`Engine::search`] that searches even what the tables answer, for a line worth showing.
    pub(crate) fn search_anyway(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: impl FnMut(Report),
    ) -> SearchResult {
        self.run(game, limits, signals, TableUse::Guide, &mut on_report)
    }

    /// The score of a search that knows no tables, no book and no earlier search.
    pub(crate) fn estimate(&mut self, game: &Game, limits: &Limits, signals: &Signals) -> Option<Score> {
        self.new_game();
        let score = self.run(game, limits, signals, TableUse::None, &mut drop).score();
        self.new_game();
        score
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
            NetworkEvaluator::new(network, &params, None)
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

    /// Why the network that the engine was given does not serve these rules, if it does not.
    pub(crate) fn network_error(&self, rules: &Rules) -> Option<String> {
        let misfit = self.networks.misfit(rules).map(|error| error.to_string());
        misfit.or_else(|| self.networks.fault(rules).map(str::to_owned))
    }

    /// Whether `UCI_ShowWDL` is on.
    pub(crate) fn shows_chances(&self) -> bool {
        self.options.shows_chances
    }

    /// Whether it plays the first moves by its opening book, if there is one for these rules.
    #[cfg(feature = "cli")]
    pub(crate) fn uses_book(&self, rules: &Rules) -> Option<bool> {
        crate::tables::book::solved_game(rules).map(|_| self.options.own_book && self.wants_built_in())
    }

    /// Leaves the built-in tables and the book aside, for games that should show the search and the evaluation.
    #[cfg(feature = "cli")]
    pub(crate) fn forgo_small_tables(&mut self) {
        self.plays_by_built_in = false;
    }

    fn wants_built_in(&self) -> bool {
        self.plays_by_built_in && self.options.evaluation() == Evaluation::Default
    }

    fn network(&self, rules: &Rules) -> Option<&Network> {
        let is_wanted = self.options.evaluation() == Evaluation::Default;
        is_wanted.then(|| self.networks.get(&*self.platform, rules)).flatten()
    }

    /// Not generic, so that the search is compiled once.
    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        table_use: TableUse,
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
        let has_network = self.context.as_ref().is_some_and(|context| context.has_network);
        let has_tables =
            table_use != TableUse::None && self.context.as_ref().is_some_and(|context| context.has_tables);
        let oracle = self.tables.oracle().filter(|_| has_tables);
        let job = Job {
            platform: &*self.platform,
            tables: oracle.map(|oracle| Tablebase { oracle, with_given: false }),
            game,
            masks: BoardMasks::new(rules),
            limits,
            signals,
            params: &params,
            tiers: std::slice::from_ref(&limits.searchmoves),
            multi_pv: self.options.multi_pv,
            skill: self.options.skill_in(game.position()),
            overhead: self.options.overhead,
        };
        let network = has_network.then(|| self.networks.get(&*self.platform, rules)).flatten();
        let mut searcher = Searcher { network, hash: &mut self.hash, spaces: &mut self.spaces };
        let Some(oracle) = oracle.filter(|oracle| oracle.bears_on(game.position())) else {
            return searcher.run(&job, report);
        };
        let player = PerfectPlayer::new(&job, oracle, searcher, report);
        match table_use {
            TableUse::Play(choice) if oracle.has_given() => player.play(choice),
            _ => player.guide_search(),
        }
    }

    /// Gets the network and the tables of these rules ready, and says what is wrong with them.
    fn prepare(&mut self, rules: &Rules, params: &Params, report: &mut dyn FnMut(Report)) {
        let wants_built_in = self.wants_built_in();
        // A limited skill is there to make mistakes.
        let has_tables = self.options.is_full_strength() && {
            let oracle = self.open_oracle(rules, wants_built_in);
            oracle.has_given() || wants_built_in && (oracle.has_built_in() || oracle.has_book())
        };
        let has_network = self.network(rules).is_some();
        self.enter_context(
            HashContext { rules: *rules, params: params.clone(), has_network, has_tables },
            report,
        );
        let errors = self.network_error(rules).into_iter().chain(self.tables.take_errors());
        errors.for_each(|error| report(Report::Error(error)));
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
        self.hash.forget_evaluations();
        self.new_game();
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
