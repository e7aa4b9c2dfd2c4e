//! Every rule option, declared once.
//!
//! The flag, the protocol's option, the PGN tag, the key in match files and requests, and the field
//! in the board's dialog all follow from an option's row.

use super::values::{BadValue, Count, Domain, Flying, Value};
use super::{FullBoard, MillReturn, RuleSet, TakeFromMills, UnknownVariant, Variant};
use crate::text::excerpt;

/// Makes [`RuleOption`] and [`Values`] from rows of `Name, key: Type = default, "label", "help";`.
macro_rules! rule_options {
    ($($name:ident, $key:ident: $type:ty = $default:expr, $label:literal, $help:literal;)+) => {
        /// An option of [`Rules`](super::Rules), for programs that handle options as text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleOption {
            $(#[doc = concat!($help, ".")] $name,)+
        }

        impl RuleOption {
            /// Every option.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// The name in the protocol and in game records.
            pub const fn name(self) -> &'static str {
                [$(stringify!($name)),+][self as usize]
            }

            /// The name in TOML and JSON, such as `capture_per_mill`.
            pub const fn key(self) -> &'static str {
                [$(stringify!($key)),+][self as usize]
            }

            /// A few words that stand beside the option in a form.
            pub(crate) const fn label(self) -> &'static str {
                [$($label),+][self as usize]
            }

            /// What the option means, in one sentence with no full stop.
            pub(crate) const fn help(self) -> &'static str {
                [$($help),+][self as usize]
            }

            pub(crate) fn domain(self) -> Domain {
                match self {
                    $(Self::$name => <$type>::domain(),)+
                }
            }
        }

        /// A value for each option.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(super) struct Values {
            $(pub $key: $type,)+
        }

        impl Values {
            pub const DEFAULT: Self = Self { $($key: $default),+ };

            pub fn get(&self, option: RuleOption) -> String {
                match option {
                    $(RuleOption::$name => self.$key.to_string(),)+
                }
            }

            pub fn set(&mut self, option: RuleOption, text: &str) -> Result<(), RuleError> {
                match option {
                    $(RuleOption::$name => self.$key = option.parse(text)?,)+
                }
                Ok(())
            }
        }
    };
}

rule_options! {
    Variant, variant: Variant = Variant::Nine,
        "Variant", "The game; morabaraba is twelve under the rule set gar";
    Flying, flying: Flying = Flying::AsVariant,
        "Three men fly", "Whether three men fly; by default as the variant has it";
    CapturePerMill, capture_per_mill: bool = false,
        "A man for each mill", "Whether each mill that a move closes takes a man";
    FullBoard, full_board: FullBoard = FullBoard::Draw,
        "A full board", "What a full board is for the side to move";
    Repetitions, repetitions: Count<1_000_000> = Count(3),
        "Repetitions that draw", "The occurrences of a position that draw; 0 for never";
    NoProgressPlies, no_progress_plies: Count<1_000_000> = Count(100),
        "Idle plies that draw", "The plies without a placement or capture that draw; 0 for never";
    MillReturn, mill_return: MillReturn = MillReturn::Allowed,
        "Straight back into a mill",
        "Whether a man that left a mill and closed another may go straight back to close the first";
    EndgamePlies, endgame_plies: Count<1000> = Count(0),
        "Idle plies with three men",
        "The plies without a placement or capture that draw once a side has three men; 0 for never";
    TakeFromMills, take_from_mills: TakeFromMills = TakeFromMills::Last,
        "Men in mills may be taken", "When a man in a mill may be taken; last is when all are in mills";
    RuleSet, rule_set: RuleSet = RuleSet::None,
        "Rule set", "A federation's rules, for the options that are not set: morabaraba's GAR or the German WMD";
}

impl RuleSet {
    /// The options that this rule set presets, with their values.
    pub(crate) const fn presets(self) -> &'static [(RuleOption, &'static str)] {
        use RuleOption as O;
        match self {
            Self::None => &[],
            Self::Gar => &[(O::Variant, "twelve"), (O::MillReturn, "forbidden"), (O::EndgamePlies, "20")],
            Self::Wmd => &[(O::Variant, "nine"), (O::NoProgressPlies, "40")],
        }
    }
}

impl RuleOption {
    /// The option of that name. Letter case, dashes and underscores do not matter.
    pub fn find(name: &str) -> Option<Self> {
        let letters = name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        let is_named =
            |option: &Self| option.name().bytes().map(|byte| byte.to_ascii_lowercase()).eq(letters.clone());
        Self::ALL.iter().copied().find(is_named)
    }

    /// The value that the option has if neither the user nor a rule set gives one.
    pub(crate) fn default_value(self) -> String {
        Values::DEFAULT.get(self)
    }

    fn parse<T: Value>(self, text: &str) -> Result<T, RuleError> {
        T::parse(text).map_err(|cause| match cause {
            BadValue::Variant(unknown) => RuleError::Variant(unknown),
            BadValue::OutsideDomain => {
                RuleError::Value { option: self, expected: T::domain().to_string(), value: excerpt(text) }
            }
        })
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
