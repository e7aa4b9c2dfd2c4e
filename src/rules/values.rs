//! The kinds of value that a rule option takes, and their spelling.

use std::fmt;

use super::{UnknownVariant, Variant};

/// The values that an option takes, for those who list or offer them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    /// `false` or `true`.
    Switch,
    /// A whole number from 0 to `max`.
    Count { max: u32 },
    /// One of a few words.
    Choice(Vec<Choice>),
}

/// A word that an option takes, and what a form shows for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub name: &'static str,
    pub label: &'static str,
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch => f.write_str("false or true"),
            Self::Count { max } => write!(f, "a whole number from 0 to {max}"),
            Self::Choice(choices) => {
                f.write_str(&choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(" or "))
            }
        }
    }
}

/// Why a text is not a value.
pub(super) enum BadValue {
    OutsideDomain,
    Variant(UnknownVariant),
}

/// The type of an option. `parse` reads what `Display` writes, in any letter case.
pub(super) trait Value: Copy + fmt::Display {
    fn domain() -> Domain;
    fn parse(text: &str) -> Result<Self, BadValue>;
}

impl Value for bool {
    fn domain() -> Domain {
        Domain::Switch
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.to_ascii_lowercase().parse().map_err(|_| BadValue::OutsideDomain)
    }
}

impl Value for Variant {
    fn domain() -> Domain {
        let choice = |variant: &Self| Choice { name: variant.name(), label: variant.title() };
        Domain::Choice(Self::ALL.iter().map(choice).collect())
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.parse().map_err(BadValue::Variant)
    }
}

/// A whole number from 0 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Count<const MAX: u32>(pub u32);

impl<const MAX: u32> fmt::Display for Count<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const MAX: u32> Value for Count<MAX> {
    fn domain() -> Domain {
        Domain::Count { max: MAX }
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.parse().ok().filter(|&count| count <= MAX).map(Self).ok_or(BadValue::OutsideDomain)
    }
}

/// Declares an enum whose variants are an option's words: `Variant = "name", "label";`.
macro_rules! choices {
    ($(#[$meta:meta])* $vis:vis enum $type:ident {
        $($(#[$doc:meta])* $variant:ident = $name:literal, $label:literal;)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $vis enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name,)+
                })
            }
        }

        impl Value for $type {
            fn domain() -> Domain {
                Domain::Choice(vec![$(Choice { name: $name, label: $label }),+])
            }

            fn parse(text: &str) -> Result<Self, BadValue> {
                match text.to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(BadValue::OutsideDomain),
                }
            }
        }
    };
}

choices! {
    pub(super) enum Flying {
        AsVariant = "default", "As in the variant";
        On = "on", "Yes";
        Off = "off", "No";
    }
}

choices! {
    /// What a full board is for the side to move.
    pub enum FullBoard {
        /// The game is drawn.
        Draw = "draw", "Draws";
        /// The side to move has lost, like any side with no move.
        Loss = "loss", "Loses for the mover";
    }
}

choices! {
    /// Whether a man that left a mill and closed another may, on its side's next turn, go straight
    /// back if that closes a mill.
    ///
    /// ```
    /// # use merels::rules::*;
    /// let rules = Rules::default().with_mill_return(MillReturn::Forbidden);
    /// let mut game = Game::from_fen(rules, "WWW/W.W/BB./B....B/.../.../B.B w 0 0")?;
    /// game.play_all(["d7-d6xa1", "g1-d1"])?;
    /// assert!(game.play_text("d6-d7xd1").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum MillReturn {
        /// It may, and so take a man on every turn.
        Allowed = "allowed", "Allowed";
        /// It may not.
        Forbidden = "forbidden", "Forbidden";
    }
}

choices! {
    /// Whether a man that stands in a mill may be taken.
    ///
    /// ```
    /// # use merels::rules::*;
    /// let rules = Rules::default().with_take_from_mills(TakeFromMills::Never);
    /// let mut game = Game::from_fen(rules, "WW./.../.../....../.../.../BBB w 6 6")?;
    /// assert!(!game.play_text("g7")?.is_capture());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum TakeFromMills {
        /// Only when all of its side's men stand in mills.
        Last = "last", "Only when all are in mills";
        /// Never: a mill that finds no other man takes nothing.
        Never = "never", "Never";
        /// Always.
        Always = "always", "Always";
    }
}

choices! {
    /// The rules of a federation, as a preset of the other options.
    pub enum RuleSet {
        /// No preset.
        None = "none", "None";
        /// Morabaraba by the Generally Accepted Rules of Mind Sports South Africa.
        Gar = "gar", "Morabaraba as a sport (GAR)";
        /// German tournament play, after the Weltmühlespiel Dachverband.
        Wmd = "wmd", "German tournaments (WMD)";
    }
}
