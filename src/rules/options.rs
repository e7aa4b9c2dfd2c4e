//! A variant together with its rule options.

use super::variant::Traits;
use super::{Board, UnknownVariant, Variant};
use crate::text::excerpt;

/// The rules of one game: a variant and the rule options.
///
/// Everything that depends on them is a method here: moves, outcomes and notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    traits: Traits,
    /// `None` follows the variant.
    flying: Option<bool>,
    capture_per_mill: bool,
    full_board_loses: bool,
    repetitions: u32,
    no_progress_plies: u32,
}

/// A setting of [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleOption {
    /// The game: any name that [`Variant`] reads.
    Variant,
    /// Whether three men fly: `default` (as the variant has it), `on` or `off`.
    Flying,
    /// Whether each mill closed takes a man: `false` or `true`.
    CapturePerMill,
    /// What a full board is for the side to move: `draw` or `loss`.
    FullBoard,
    /// The occurrences of a position that draw; 0 for never.
    Repetitions,
    /// The plies without a placement or capture that draw; 0 for never.
    NoProgressPlies,
}

impl RuleOption {
    /// Every option.
    pub const ALL: &[Self] = &[
        Self::Variant,
        Self::Flying,
        Self::CapturePerMill,
        Self::FullBoard,
        Self::Repetitions,
        Self::NoProgressPlies,
    ];

    /// The largest value of the two options that count.
    pub(crate) const MAX_COUNT: u32 = 1_000_000;

    /// The name in the protocol and in game records, such as `CapturePerMill`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Variant => "Variant",
            Self::Flying => "Flying",
            Self::CapturePerMill => "CapturePerMill",
            Self::FullBoard => "FullBoard",
            Self::Repetitions => "Repetitions",
            Self::NoProgressPlies => "NoProgressPlies",
        }
    }

    /// The name as a key of a TOML file, such as `capture_per_mill`.
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Self::Variant => "variant",
            Self::Flying => "flying",
            Self::CapturePerMill => "capture_per_mill",
            Self::FullBoard => "full_board",
            Self::Repetitions => "repetitions",
            Self::NoProgressPlies => "no_progress_plies",
        }
    }

    /// The option of that name. Letter case, dashes and underscores do not matter.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.replace(['-', '_'], "");
        Self::ALL.iter().copied().find(|option| option.name().eq_ignore_ascii_case(&name))
    }
}

/// A value that a rule option does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No variant has that name.
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    /// Any other option's value is none of those that it takes.
    #[error("{} takes {expected}, not '{value}'", option.name())]
    #[non_exhaustive]
    Value {
        /// The option that was set.
        option: RuleOption,
        /// What it takes.
        expected: String,
        /// What it was given.
        value: String,
    },
}

const FLYING: &[(&str, Option<bool>)] = &[("default", None), ("on", Some(true)), ("off", Some(false))];
const CAPTURE_PER_MILL: &[(&str, bool)] = &[("false", false), ("true", true)];
const FULL_BOARD_LOSES: &[(&str, bool)] = &[("draw", false), ("loss", true)];

fn parse_choice<T: Copy>(option: RuleOption, choices: &[(&str, T)], text: &str) -> Result<T, RuleError> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        RuleError::Value { option, expected: names.join(" or "), value: excerpt(text) }
    })
}

fn choice_name<T: PartialEq>(choices: &[(&str, T)], value: &T) -> String {
    choices.iter().filter(|(_, choice)| choice == value).map(|&(name, _)| name).collect()
}

fn parse_count(option: RuleOption, text: &str) -> Result<u32, RuleError> {
    text.parse().ok().filter(|&count| count <= RuleOption::MAX_COUNT).ok_or_else(|| {
        let expected = format!("a whole number from 0 to {}", RuleOption::MAX_COUNT);
        RuleError::Value { option, expected, value: excerpt(text) }
    })
}

impl Rules {
    /// A variant with every rule option at its default.
    pub const fn new(variant: Variant) -> Self {
        Self {
            variant,
            traits: variant.traits(),
            flying: None,
            capture_per_mill: false,
            full_board_loses: false,
            repetitions: 3,
            no_progress_plies: 100,
        }
    }

    /// These rule options with another variant.
    pub(crate) const fn with_variant(self, variant: Variant) -> Self {
        Self { variant, traits: variant.traits(), ..self }
    }

    /// Sets one option from its text. The order in which options are set does not matter.
    ///
    /// # Errors
    ///
    /// If the option does not take that value; the old value stays.
    pub fn set(&mut self, option: RuleOption, value: &str) -> Result<(), RuleError> {
        let value = value.trim();
        match option {
            RuleOption::Variant => *self = self.with_variant(value.parse()?),
            RuleOption::Flying => self.flying = parse_choice(option, FLYING, value)?,
            RuleOption::CapturePerMill => {
                self.capture_per_mill = parse_choice(option, CAPTURE_PER_MILL, value)?
            }
            RuleOption::FullBoard => self.full_board_loses = parse_choice(option, FULL_BOARD_LOSES, value)?,
            RuleOption::Repetitions => self.repetitions = parse_count(option, value)?,
            RuleOption::NoProgressPlies => self.no_progress_plies = parse_count(option, value)?,
        }
        Ok(())
    }

    /// One option's value, as [`Rules::set`] reads it.
    pub fn get(&self, option: RuleOption) -> String {
        match option {
            RuleOption::Variant => self.variant.to_string(),
            RuleOption::Flying => choice_name(FLYING, &self.flying),
            RuleOption::CapturePerMill => choice_name(CAPTURE_PER_MILL, &self.capture_per_mill),
            RuleOption::FullBoard => choice_name(FULL_BOARD_LOSES, &self.full_board_loses),
            RuleOption::Repetitions => self.repetitions.to_string(),
            RuleOption::NoProgressPlies => self.no_progress_plies.to_string(),
        }
    }

    /// The options other than the variant that are not at their default, with their values.
    pub(crate) fn changed_options(&self) -> impl Iterator<Item = (RuleOption, String)> + use<> {
        let (rules, defaults) = (*self, Self::new(self.variant));
        let values = RuleOption::ALL.iter().map(move |&option| (option, rules.get(option)));
        values.filter(move |(option, value)| *value != defaults.get(*option))
    }

    /// The variant.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The board.
    #[inline(always)]
    pub const fn board(&self) -> Board {
        self.traits.board
    }

    /// The men that each side starts with.
    #[inline(always)]
    pub const fn men(&self) -> u32 {
        self.traits.men as u32
    }

    /// Whether a side with three men may move to any empty point.
    #[inline(always)]
    pub(crate) fn flying(&self) -> bool {
        self.flying.unwrap_or(self.traits.flying)
    }

    /// Whether a side with men in hand may move instead of placing.
    #[inline(always)]
    pub(crate) const fn moves_while_placing(&self) -> bool {
        self.traits.moves_while_placing
    }

    /// Whether a mill wins the game instead of taking a man.
    #[inline(always)]
    pub(crate) const fn line_wins(&self) -> bool {
        self.traits.line_wins
    }

    #[inline(always)]
    pub(crate) const fn capture_per_mill(&self) -> bool {
        self.capture_per_mill
    }

    #[inline(always)]
    pub(crate) const fn full_board_loses(&self) -> bool {
        self.full_board_loses
    }

    /// The occurrences of a position that draw; 0 for never.
    #[inline(always)]
    pub(crate) const fn repetitions(&self) -> u32 {
        self.repetitions
    }

    /// The plies without a placement or capture that draw; 0 for never.
    #[inline(always)]
    pub(crate) const fn no_progress_plies(&self) -> u32 {
        self.no_progress_plies
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}
