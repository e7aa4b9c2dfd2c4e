//! The engine's options: what they are called, and what they take.

use std::path::PathBuf;
use std::time::Duration;

use crate::eval::network::NetworkError;
use crate::params::{self, Param, WeightsError};
use crate::rules::RuleOption;
use crate::search::Skill;
use crate::text::excerpt;

/// An option with its value, for [`Engine::set`](super::Engine::set). A path of `None` takes back
/// the one that was set.
///
/// ```
/// # use merels::engine::{Engine, EngineOption, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let mut engine = Engine::new();
/// engine.set(EngineOption::MultiPv(3))?;
/// assert_eq!(engine.search(&game, &Limits::depth(3), &Signals::new(), drop).lines.len(), 3);
/// # Ok::<(), merels::engine::OptionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineOption {
    /// The size of the transposition table, in megabytes.
    Hash(usize),
    /// The threads of a search, from 1 to 256.
    Threads(usize),
    /// The lines that a search reports.
    MultiPv(usize),
    /// The time that each move loses on its way to the clock; at most a minute.
    MoveOverhead(Duration),
    /// From 0 to 20, which is full strength.
    Skill(u8),
    /// Whether the engine plays at its `Elo`, whatever its `Skill`.
    LimitStrength(bool),
    /// A rating, on the scale of the skill levels below the top.
    Elo(u32),
    /// Decides the mistakes of a limited skill, and the choice among equal moves of the tables and the book.
    Seed(u64),
    /// Whether the built-in opening book is used.
    OwnBook(bool),
    /// Which evaluation the search uses.
    Evaluation(Evaluation),
    /// How to choose among moves that the tables prove equal.
    TableChoice(TableChoice),
    /// Tunables from `merels tune` or `merels spsa`.
    WeightsFile(Option<PathBuf>),
    /// A network from `merels train`.
    NetworkFile(Option<PathBuf>),
    /// A folder of tables from `merels solve`, or a pack from `merels tables pack`.
    TablesPath(Option<PathBuf>),
}

/// Which evaluation the search uses.
///
/// ```
/// # use merels::engine::{Engine, EngineOption, Evaluation};
/// # let game = merels::rules::Game::new(Default::default());
/// let mut engine = Engine::new();
/// engine.set(EngineOption::Evaluation(Evaluation::Handwritten))?;
/// assert_eq!(engine.evaluate(game.rules(), game.position()).network, None);
/// # Ok::<(), merels::engine::OptionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The strongest that there is for the variant.
    Default,
    /// The weighted terms, even where there is a network.
    Handwritten,
}

/// How to choose among moves that the tables prove equal.
///
/// ```
/// # use merels::engine::{Engine, EngineOption, TableChoice};
/// Engine::new().set(EngineOption::TableChoice(TableChoice::Random))?;
/// # Ok::<(), merels::engine::OptionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableChoice {
    /// The move after which an opponent without tables is likeliest to err.
    Traps,
    /// Any of them, as the seed decides.
    Random,
}

/// An option as a GUI shows it.
///
/// ```
/// # use merels::engine::Engine;
/// let names: Vec<_> = Engine::options().iter().map(|spec| spec.name).collect();
/// assert!(names.contains(&"Threads"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The name, which may be given in any letter case.
    pub name: &'static str,
    /// What it takes.
    pub kind: OptionKind,
}

/// The values that an option takes.
///
/// ```
/// # use merels::engine::{Engine, OptionKind};
/// let skill = Engine::options().iter().find(|spec| spec.name == "Skill").unwrap();
/// assert_eq!(skill.kind, OptionKind::Spin { default: 20, min: 0, max: 20 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// `true` or `false`.
    Check {
        /// The value at the start.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// The value at the start.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// Any text. `<empty>` stands for none.
    Text {
        /// The value at the start.
        default: &'static str,
    },
    /// One of a few words.
    Choice {
        /// The value at the start.
        default: &'static str,
        /// The words.
        choices: &'static [&'static str],
    },
    /// No value: setting it does something.
    Button,
}

/// A tunable with its present value.
///
/// ```
/// # use merels::engine::Engine;
/// for setting in Engine::new().tunables(Default::default()) {
///     assert!((setting.min..=setting.max).contains(&setting.value), "{}", setting.name);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The name by which it is set, which is also its key in a weights file.
    pub name: &'static str,
    /// What it means, in a sentence.
    pub doc: &'static str,
    /// The value in force.
    pub value: i32,
    /// The variant's own value.
    pub default: i32,
    /// The least value.
    pub min: i32,
    /// The greatest value.
    pub max: i32,
}

/// Why an option was not set. Its old value stays.
///
/// ```
/// # use merels::engine::Engine;
/// let error = Engine::new().set_option("Skill", "21").unwrap_err();
/// assert_eq!(error.to_string(), "Skill takes a whole number from 0 to 20, not '21'");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option or tunable has that name.
    #[error("unknown option '{name}'{}", params::suggestion(name, known_names()))]
    #[non_exhaustive]
    Unknown {
        /// The name that was given.
        name: String,
    },
    /// The option does not take that value.
    #[error("{name} takes {expected}, not '{value}'")]
    #[non_exhaustive]
    Value {
        /// The option.
        name: &'static str,
        /// What it takes.
        expected: String,
        /// What it was given.
        value: String,
    },
    /// The machine cannot spare that much memory.
    #[error("cannot have a Hash of {megabytes} MB: {cause}")]
    #[non_exhaustive]
    Memory {
        /// The size that was asked for.
        megabytes: usize,
        /// Why it cannot be had.
        cause: String,
    },
    /// The engine has no operating system to give it threads.
    #[error("this engine has only one thread")]
    #[non_exhaustive]
    NoThreads,
    /// The folder of tables or the pack cannot be read.
    #[error("cannot read the tables in {dir}: {cause}")]
    #[non_exhaustive]
    Tables {
        /// The folder.
        dir: String,
        /// Why it cannot be read.
        cause: std::io::Error,
    },
    /// The network file cannot be used.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The weights file cannot be used.
    #[error(transparent)]
    Weights(#[from] WeightsError),
}

fn known_names() -> impl Iterator<Item = &'static str> {
    let rule_options = RuleOption::ALL.iter().map(|option| option.name());
    SPECS.iter().map(|spec| spec.name).chain(rule_options).chain(Param::ALL.iter().map(|param| param.name()))
}

const fn spin(name: &'static str, default: i64, min: i64, max: i64) -> OptionSpec {
    OptionSpec { name, kind: OptionKind::Spin { default, min, max } }
}

pub(super) const DEFAULT_HASH: usize = 16;
pub(super) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

pub(super) const SPECS: &[OptionSpec] = &[
    spin("Hash", DEFAULT_HASH as i64, 1, 1 << 20),
    OptionSpec { name: "Clear Hash", kind: OptionKind::Button },
    spin("Threads", 1, 1, 256),
    spin("MultiPV", 1, 1, 1024),
    OptionSpec { name: "Ponder", kind: OptionKind::Check { default: false } },
    spin("MoveOverhead", DEFAULT_OVERHEAD.as_millis() as i64, 0, 60_000),
    spin("Skill", Skill::MAX as i64, 0, Skill::MAX as i64),
    OptionSpec { name: "UCI_LimitStrength", kind: OptionKind::Check { default: false } },
    spin("UCI_Elo", Skill::LEAST_ELO as i64, Skill::LEAST_ELO as i64, Skill::MOST_ELO as i64),
    OptionSpec { name: "UCI_ShowWDL", kind: OptionKind::Check { default: false } },
    // GUIs hold a spin in 32 bits.
    spin("Seed", 0, 0, i32::MAX as i64),
    OptionSpec { name: "OwnBook", kind: OptionKind::Check { default: true } },
    OptionSpec {
        name: "Evaluation",
        kind: OptionKind::Choice { default: "default", choices: &["default", "handwritten"] },
    },
    OptionSpec { name: "WeightsFile", kind: OptionKind::Text { default: "" } },
    OptionSpec { name: "NetworkFile", kind: OptionKind::Text { default: "" } },
    OptionSpec { name: "TablesPath", kind: OptionKind::Text { default: "" } },
    OptionSpec {
        name: "TableChoice",
        kind: OptionKind::Choice { default: "traps", choices: &["traps", "random"] },
    },
];

/// A value that suits its option's kind.
#[derive(Clone, Copy, Debug)]
pub(super) enum OptionValue<'a> {
    Number(i64),
    /// A choice as the option spells it, `true` or `false`, or any text.
    Word(&'a str),
}

impl OptionSpec {
    /// The option of that name. Letter case, blanks and underscores do not matter.
    pub(super) fn find(name: &str) -> Option<Self> {
        let letters = |name: &str| name.replace([' ', '_'], "").to_ascii_lowercase();
        // Stockfish's name is the one that GUIs know.
        let wanted = letters(name).replace("skilllevel", "skill");
        SPECS.iter().find(|spec| letters(spec.name) == wanted).copied()
    }

    /// Refuses a number that the option of this name does not take.
    pub(super) fn check(name: &str, number: impl ToString) -> Result<(), OptionError> {
        Self::find(name).expect("the option is declared").parse(&number.to_string()).map(drop)
    }

    pub(super) fn parse(self, text: &str) -> Result<OptionValue<'_>, OptionError> {
        let refusal = |expected| OptionError::Value { name: self.name, expected, value: excerpt(text) };
        let choose = |choices: &[&'static str]| {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text));
            choice.map(|choice| OptionValue::Word(choice)).ok_or_else(|| refusal(choices.join(" or ")))
        };
        match self.kind {
            OptionKind::Spin { min, max, .. } => match text.parse() {
                Ok(number) if (min..=max).contains(&number) => Ok(OptionValue::Number(number)),
                _ => Err(refusal(format!("a whole number from {min} to {max}"))),
            },
            OptionKind::Check { .. } => choose(&["true", "false"]),
            OptionKind::Choice { choices, .. } => choose(choices),
            OptionKind::Text { .. } if text.eq_ignore_ascii_case("<empty>") => Ok(OptionValue::Word("")),
            OptionKind::Text { .. } | OptionKind::Button => Ok(OptionValue::Word(text)),
        }
    }
}
