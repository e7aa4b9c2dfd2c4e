//! The engine's options: what they are called, what they take, and their values.

use std::path::Path;
use std::time::Duration;

use crate::eval::network::{Network, NetworkError};
use crate::params::{self, Overrides, Param, Params, WeightsError, WeightsFile};
use crate::rules::{RuleOption, Rules, Variant};
use crate::search::Skill;
use crate::text::excerpt;

/// An option as a GUI shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The name, which may be given in any letter case.
    pub name: &'static str,
    /// What it takes.
    pub kind: OptionKind,
}

/// The values that an option takes.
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
    /// The folder of tables cannot be read.
    #[error("cannot read the folder of tables {dir}: {cause}")]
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
const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

pub(super) const SPECS: &[OptionSpec] = &[
    spin("Hash", DEFAULT_HASH as i64, 1, 1 << 20),
    OptionSpec { name: "Clear Hash", kind: OptionKind::Button },
    spin("Threads", 1, 1, 256),
    spin("MultiPV", 1, 1, 1024),
    OptionSpec { name: "Ponder", kind: OptionKind::Check { default: false } },
    spin("MoveOverhead", DEFAULT_OVERHEAD.as_millis() as i64, 0, 60_000),
    spin("Skill", Skill::MAX as i64, 0, Skill::MAX as i64),
    // GUIs hold a spin in 32 bits.
    spin("Seed", 0, 0, i32::MAX as i64),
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
        let same =
            |spec: &&Self| spec.name.replace(' ', "").eq_ignore_ascii_case(&name.replace([' ', '_'], ""));
        SPECS.iter().find(same).copied()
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

/// Which evaluation the search uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evaluation {
    /// The strongest that there is for the variant.
    Default,
    Handwritten,
}

/// How to choose among moves that the tables prove equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableChoice {
    Traps,
    Random,
}

/// The values of the options that need no memory of their own.
#[derive(Debug)]
pub(super) struct Options {
    pub multi_pv: usize,
    pub overhead: Duration,
    pub skill: Skill,
    pub evaluation: Evaluation,
    pub table_choice: TableChoice,
    /// The path that `NetworkFile` names, and what it held.
    network_file: Option<(String, Network)>,
    pub file: WeightsFile,
    pub by_name: Overrides,
}

impl Options {
    pub fn new() -> Self {
        Self {
            multi_pv: 1,
            overhead: DEFAULT_OVERHEAD,
            skill: Skill { level: Skill::MAX, seed: 0 },
            evaluation: Evaluation::Default,
            table_choice: TableChoice::Traps,
            network_file: None,
            file: WeightsFile::default(),
            by_name: Overrides::default(),
        }
    }

    /// Reads the weights file, or forgets it if `path` is empty, and returns its notices.
    pub fn load_weights(&mut self, path: &str) -> Result<Option<String>, WeightsError> {
        self.file =
            if path.is_empty() { WeightsFile::default() } else { WeightsFile::read(Path::new(path))? };
        Ok(Some(self.file.notices.join("; ")).filter(|notice| !notice.is_empty()))
    }

    /// Reads the network file, or forgets it if `path` is empty, and returns whether that is a change.
    pub fn load_network(&mut self, path: &str) -> Result<bool, NetworkError> {
        if self.network_file.as_ref().map_or("", |(loaded, _)| loaded) == path {
            return Ok(false);
        }
        let network = (!path.is_empty()).then(|| Network::read(Path::new(path))).transpose()?;
        self.network_file = network.map(|network| (path.to_owned(), network));
        Ok(true)
    }

    /// The network in force, unless the evaluation is the hand-written one.
    pub fn network(&self, rules: &Rules) -> Option<&Network> {
        if self.evaluation() == Evaluation::Handwritten {
            return None;
        }
        let own = self.network_file.as_ref().map(|(_, network)| network);
        own.filter(|network| network.suits(rules)).or_else(|| Network::built_in(rules))
    }

    pub fn params(&self, variant: Variant) -> Params {
        let mut params = Params::defaults(variant);
        self.file.values.apply(&mut params);
        self.by_name.apply(&mut params);
        params
    }

    /// The evaluation in force: whoever sets its weights wants the hand-written one, and the skill
    /// levels below the top are measured on it.
    pub fn evaluation(&self) -> Evaluation {
        let has_weights = self.file.values.has_weights() || self.by_name.has_weights();
        if has_weights || !self.skill.is_full() { Evaluation::Handwritten } else { self.evaluation }
    }
}
