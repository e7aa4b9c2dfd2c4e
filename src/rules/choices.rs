//! The rule options whose values are words.

use std::fmt;

use super::Board;
use super::values::{BadValue, Choice, Domain, Value};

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
    /// A [`Board`], by the name of a variant that is played on it.
    pub enum BoardShape {
        /// Three squares, joined at the middles of their sides.
        Nine = "nine", "Three squares";
        /// Three squares, joined at their corners too.
        Twelve = "twelve", "Three squares with diagonals";
        /// Two squares.
        Six = "six", "Two squares";
        /// A 3x3 grid with its diagonals, on which a mill wins.
        Three = "three", "3x3 with diagonals";
        /// The same without the diagonals.
        NineHoles = "nineholes", "3x3";
    }
}

impl BoardShape {
    pub(super) const fn board(self) -> Board {
        match self {
            Self::Nine => Board::NINE,
            Self::Twelve => Board::TWELVE,
            Self::Six => Board::SIX,
            Self::Three => Board::THREE,
            Self::NineHoles => Board::NINE_HOLES,
        }
    }
}

choices! {
    /// What a mill earns that a placement closes. One that a move closes always takes a man.
    pub enum PlacingMill {
        /// A man from the board.
        Take = "take", "Takes a man";
        /// A man from the board, whose point stays marked until all men are placed.
        Mark = "mark", "Takes a man and marks the point";
        /// A man from the opponent's hand, or from the board if that is empty.
        Hand = "hand", "Takes from the hand";
        /// Nothing at once. When all men are placed both sides remove some, by the count of their mills.
        Count = "count", "Is counted at the end";
        /// Nothing at once. When all men are placed each side removes one, and the side that closed
        /// the first mill, or else Black, is the first to remove and to move.
        First = "first", "Earns the first removal";
    }
}

choices! {
    /// What becomes of a side that cannot move.
    pub enum Blocked {
        /// It has lost.
        Loses = "loses", "Loses";
        /// It passes. The opponent has to make room for it, and takes nothing with that move.
        Freed = "freed", "Must be freed";
    }
}

choices! {
    /// What a full board is for the side to move.
    pub enum FullBoard {
        /// The game is drawn.
        Draw = "draw", "Draws";
        /// The side to move has lost, like any side with no move.
        Loss = "loss", "Loses for the mover";
        /// The side to move removes an enemy man, and the other side moves.
        OneRemoves = "one-removes", "The mover removes a man";
        /// The side to move removes an enemy man, the other side does too, and the first moves.
        BothRemove = "both-remove", "Both sides remove a man";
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
        /// It may only if the opponent has broken the new mill.
        IfBroken = "if-broken", "Only if the new mill is broken";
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
