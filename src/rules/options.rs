//! Every rule option, declared once.
//!
//! The flag, the protocol's option, the PGN tag, the key in match files and requests, and the field
//! in the board's dialog all follow from an option's row.

use super::values::{BadValue, Count, Domain, Men, OnOff, OrVariant, Value};
use super::variant::Traits;
use super::{
    Blocked, BoardShape, FullBoard, MillReturn, PlacingMill, RuleSet, TakeFromMills, UnknownVariant, Variant,
};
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
    Flying, flying: OrVariant<OnOff> = OrVariant(None),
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
    BoardShape, board_shape: OrVariant<BoardShape> = OrVariant(None),
        "Board", "The board, by the name of a variant that has it; by default the variant's own";
    Men, men: OrVariant<Men> = OrVariant(None),
        "Men", "The men that each side starts with; by default as the variant has it";
    MoveWhilePlacing, move_while_placing: OrVariant<OnOff> = OrVariant(None),
        "Move while placing", "Whether a side with men in hand may move instead; by default as the variant has it";
    PlacingMill, placing_mill: OrVariant<PlacingMill> = OrVariant(None),
        "A mill while placing", "What a mill earns that a placement closes; by default as the variant has it";
    BlackMovesFirst, black_moves_first: OrVariant<OnOff> = OrVariant(None),
        "Black slides first", "Whether Black acts first once all men are placed; by default as the variant has it";
    MillsCountOnce, mills_count_once: OrVariant<OnOff> = OrVariant(None),
        "Each mill counts once", "Whether a mill takes a man only the first time; by default as the variant has it";
    Intervention, intervention: OrVariant<OnOff> = OrVariant(None),
        "Stepping between two takes them",
        "Whether a man that arrives between two enemies in a line takes them; by default as the variant has it";
    Blocked, blocked: OrVariant<Blocked> = OrVariant(None),
        "A side that cannot move", "What becomes of a side that cannot move; by default as the variant has it";
}

impl Values {
    /// Those of a variant with no option set.
    pub const fn of(variant: Variant) -> Self {
        let Traits { capture_per_mill, full_board, take_from_mills, .. } = variant.traits();
        Self { variant, capture_per_mill, full_board, take_from_mills, ..Self::DEFAULT }
    }

    /// The variant's row with the options laid over it.
    pub fn traits(&self) -> Traits {
        let row = self.variant.traits();
        let is_on = |option: OrVariant<OnOff>, usual| option.0.map_or(usual, |OnOff(is_on)| is_on);
        let board_shape = self.board_shape.0.unwrap_or(row.board_shape);
        // Where a mill wins the game, nothing is ever taken.
        let has_captures = !board_shape.board().has_hub();
        Traits {
            board_shape,
            men: self.men.0.map_or(row.men, |Men(men)| men),
            flying: is_on(self.flying, row.flying),
            move_while_placing: is_on(self.move_while_placing, row.move_while_placing),
            placing_mill: match has_captures {
                true => self.placing_mill.0.unwrap_or(row.placing_mill),
                false => PlacingMill::Take,
            },
            black_moves_first: is_on(self.black_moves_first, row.black_moves_first),
            mills_count_once: has_captures && is_on(self.mills_count_once, row.mills_count_once),
            intervention: has_captures && is_on(self.intervention, row.intervention),
            blocked: self.blocked.0.unwrap_or(row.blocked),
            capture_per_mill: self.capture_per_mill,
            full_board: self.full_board,
            take_from_mills: self.take_from_mills,
        }
    }

    /// These values with `traits` in place of every `default`.
    pub fn spelling_out(self, traits: Traits) -> Self {
        let switch = |is_on| OrVariant(Some(OnOff(is_on)));
        Self {
            board_shape: OrVariant(Some(traits.board_shape)),
            men: OrVariant(Some(Men(traits.men))),
            flying: switch(traits.flying),
            move_while_placing: switch(traits.move_while_placing),
            placing_mill: OrVariant(Some(traits.placing_mill)),
            black_moves_first: switch(traits.black_moves_first),
            mills_count_once: switch(traits.mills_count_once),
            intervention: switch(traits.intervention),
            blocked: OrVariant(Some(traits.blocked)),
            ..self
        }
    }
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
        // The name that GUIs of chess variants know.
        let other_name = name.eq_ignore_ascii_case("UCI_Variant").then_some(Self::Variant);
        Self::ALL.iter().copied().find(is_named).or(other_name)
    }

    /// The value that the option has in nine men's morris, if nothing sets it.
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
