//! The variants, as data.

use std::fmt;
use std::str::FromStr;

use super::Board;

/// As a variant it is `twelve`. As the value of the option it brings the rule set `gar` too.
pub(super) const SPORT_NAME: &str = "morabaraba";

/// A game of the Morris family.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Nine men's morris.
    #[default]
    Nine,
    /// Nine men's morris in which three men do not fly.
    NoFlying,
    /// Three men's morris: no captures, and a line of three wins.
    Three,
    /// Six men's morris, on two rings.
    Six,
    /// Twelve men's morris, with diagonals. Under [`RuleSet::Gar`](super::RuleSet::Gar) it is morabaraba.
    Twelve,
    /// Lasker morris: ten men, and any turn may place or move.
    Lasker,
}

/// What sets a variant apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub board: Board,
    pub men: u8,
    pub flying: bool,
    pub moves_while_placing: bool,
    pub line_wins: bool,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] =
        &[Self::Nine, Self::NoFlying, Self::Three, Self::Six, Self::Twelve, Self::Lasker];

    pub(super) const fn traits(self) -> Traits {
        let nine =
            Traits { board: Board::NINE, men: 9, flying: true, moves_while_placing: false, line_wins: false };
        match self {
            Self::Nine => nine,
            Self::NoFlying => Traits { flying: false, ..nine },
            Self::Three => Traits { board: Board::THREE, men: 3, flying: false, line_wins: true, ..nine },
            Self::Six => Traits { board: Board::SIX, men: 6, flying: false, ..nine },
            Self::Twelve => Traits { board: Board::TWELVE, men: 12, ..nine },
            Self::Lasker => Traits { men: 10, moves_while_placing: true, ..nine },
        }
    }

    /// The short name, such as `nine`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nine => "nine",
            Self::NoFlying => "noflying",
            Self::Three => "three",
            Self::Six => "six",
            Self::Twelve => "twelve",
            Self::Lasker => "lasker",
        }
    }

    /// The name spelt out, as in a game record.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Nine => "Nine Men's Morris",
            Self::NoFlying => "Nine Men's Morris (no flying)",
            Self::Three => "Three Men's Morris",
            Self::Six => "Six Men's Morris",
            Self::Twelve => "Twelve Men's Morris",
            Self::Lasker => "Lasker Morris",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no variant's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant '{0}': choose nine, noflying, three, six, twelve, morabaraba or lasker")]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a short name or a title. Letter case, blanks and punctuation do not matter.
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let names =
            Self::ALL.iter().flat_map(|&variant| [(variant.name(), variant), (variant.title(), variant)]);
        names
            .chain([(SPORT_NAME, Self::Twelve)])
            .find_map(|(name, variant)| is_same_name(name, text).then_some(variant))
            .ok_or_else(|| UnknownVariant(crate::text::excerpt(text)))
    }
}

/// Whether two names differ only in letter case, blanks and punctuation.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
