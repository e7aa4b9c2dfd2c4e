//! The variants, each a row of values.

use std::fmt;
use std::str::FromStr;

use super::{Blocked, BoardShape, FullBoard, PlacingMill, TakeFromMills};

/// As a variant these are `twelve`. As the value of the option they bring the rule set `gar` too.
const SPORT_NAMES: [&str; 2] = ["morabaraba", "Umlabalaba"];

/// What sets a variant apart. An option of the same name overrides each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub board_shape: BoardShape,
    pub men: u8,
    pub flying: bool,
    pub move_while_placing: bool,
    pub placing_mill: PlacingMill,
    pub black_moves_first: bool,
    pub mills_count_once: bool,
    pub intervention: bool,
    pub blocked: Blocked,
    pub capture_per_mill: bool,
    pub full_board: FullBoard,
    pub take_from_mills: TakeFromMills,
}

const NINE: Traits = Traits {
    board_shape: BoardShape::Nine,
    men: 9,
    flying: true,
    move_while_placing: false,
    placing_mill: PlacingMill::Take,
    black_moves_first: false,
    mills_count_once: false,
    intervention: false,
    blocked: Blocked::Loses,
    capture_per_mill: false,
    full_board: FullBoard::Draw,
    take_from_mills: TakeFromMills::Last,
};
const NO_FLYING: Traits = Traits { flying: false, ..NINE };
const THREE: Traits = Traits { board_shape: BoardShape::Three, men: 3, ..NO_FLYING };
const SIX: Traits = Traits { board_shape: BoardShape::Six, men: 6, ..NO_FLYING };
const TWELVE: Traits = Traits { board_shape: BoardShape::Twelve, men: 12, ..NINE };
/// Twelve men's morris in which mills protect nobody.
const OPEN: Traits = Traits { take_from_mills: TakeFromMills::Always, ..TWELVE };
const GONU: Traits =
    Traits { flying: false, placing_mill: PlacingMill::Mark, full_board: FullBoard::Loss, ..OPEN };
/// Twelve men fill the board of nine.
const CROWDED: Traits = Traits { board_shape: BoardShape::Nine, flying: false, ..OPEN };

/// Makes [`Variant`] from rows of `Name = "name", "Title", ["other name"], traits;`.
macro_rules! variants {
    ($($(#[$meta:meta])* $variant:ident = $name:literal, $title:literal, $others:expr, $traits:expr;)+) => {
        /// A game of the Morris family.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$meta])* $variant,)+
        }

        impl Variant {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The short name, such as `nine`.
            pub const fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            /// The name spelt out, as in a game record.
            pub const fn title(self) -> &'static str {
                [$($title),+][self as usize]
            }

            fn other_names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &$others,)+
                }
            }

            pub(super) const fn traits(self) -> Traits {
                match self {
                    $(Self::$variant => $traits,)+
                }
            }
        }
    };
}

variants! {
    /// Nine men's morris.
    #[default]
    Nine = "nine", "Nine Men's Morris",
        ["Mühle", "Muehle", "Muhle", "Malom", "Daadi", "Navakankari", "Dokuz taş", "Dokuz tas", "Țintar", "Ţintar",
            "Tintar", "standard_9mm"],
        NINE;
    /// Nine men's morris in which three men do not fly.
    NoFlying = "noflying", "Nine Men's Morris (no flying)", [], NO_FLYING;
    /// Three men's morris: no captures, and a line of three wins.
    Three = "three", "Three Men's Morris", ["Tapatan"], THREE;
    /// Six men's morris, on two rings.
    Six = "six", "Six Men's Morris", [], SIX;
    /// Twelve men's morris, with diagonals. Under [`RuleSet::Gar`](super::RuleSet::Gar) it is morabaraba.
    Twelve = "twelve", "Twelve Men's Morris", SPORT_NAMES, TWELVE;
    /// Lasker morris: ten men, and any turn may place or move.
    Lasker = "lasker", "Lasker Morris", [], Traits { men: 10, move_while_placing: true, ..NINE };
    /// Five men on the board of six.
    Five = "five", "Five Men's Morris", [], Traits { men: 5, ..SIX };
    /// Eleven men on the board of twelve.
    Eleven = "eleven", "Eleven Men's Morris", [], Traits { men: 11, ..TWELVE };
    /// From Ghana: four men on the board of three.
    Achi = "achi", "Achi", [], Traits { men: 4, ..THREE };
    /// Three men that move anywhere, on a grid without diagonals.
    NineHoles = "nineholes", "Nine Holes", [], Traits { board_shape: BoardShape::NineHoles, flying: true, ..THREE };
    /// From Iran: a mill that is placed takes a man from the hand.
    Dooz = "dooz", "Dooz", [], Traits { placing_mill: PlacingMill::Hand, full_board: FullBoard::OneRemoves, ..OPEN };
    /// From Russia: each mill takes a man only once.
    Russian = "russian", "Russian Mill", ["One-Time Mill"],
        Traits { mills_count_once: true, take_from_mills: TakeFromMills::Always, ..NINE };
    /// From Korea: a man that is taken while placing leaves a mark.
    ChamGonu = "chamgonu", "Cham Gonu", [], GONU;
    /// From China: with marks, and both sides remove a man from a full board.
    ZhiQi = "zhiqi", "Zhi Qi", [], Traits { full_board: FullBoard::BothRemove, ..GONU };
    /// From China: nine men, with marks.
    ChengSanQi = "chengsanqi", "Cheng San Qi", [], Traits { placing_mill: PlacingMill::Mark, ..NO_FLYING };
    /// From China: with marks and a man for each mill, and Black is the first to slide.
    DaSanQi = "dasanqi", "Da San Qi", [], Traits { black_moves_first: true, capture_per_mill: true, ..GONU };
    /// From Indonesia: a man that steps between two enemies takes them.
    MulMulan = "mulmulan", "Mul-Mulan", [], Traits { men: 9, flying: false, intervention: true, ..OPEN };
    /// From Sri Lanka: Black is the first to slide.
    Nerenchi = "nerenchi", "Nerenchi", [], Traits { black_moves_first: true, full_board: FullBoard::Loss, ..OPEN };
    /// From North Africa: the mills are counted once all men are placed.
    ElFilja = "elfilja", "El Filja", [], Traits { placing_mill: PlacingMill::Count, ..CROWDED };
    /// From Somalia: the first mill earns the first removal, and a blocked side must be freed.
    Shax = "shax", "Shax", ["Jar"], Traits { placing_mill: PlacingMill::First, blocked: Blocked::Freed, ..CROWDED };
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no variant's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant '{0}': choose {names} or {sport}", names = names(), sport = SPORT_NAMES[0])]
pub struct UnknownVariant(String);

fn names() -> String {
    Variant::ALL.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a short name, a title or a local name. Letter case, blanks and punctuation do not matter.
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let is_named = |variant: &Self| {
            [variant.name(), variant.title()]
                .iter()
                .chain(variant.other_names())
                .any(|name| is_same_name(name, text))
        };
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| UnknownVariant(crate::text::excerpt(text)))
    }
}

pub(super) fn names_sport(text: &str) -> bool {
    SPORT_NAMES.iter().any(|name| is_same_name(name, text))
}

/// Whether two names differ only in letter case, blanks and punctuation.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
