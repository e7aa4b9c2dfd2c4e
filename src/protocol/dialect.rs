//! The words in which the three protocols differ.

/// GBGP's only way to choose a variant.
pub const TWELVE_MENS_MORRIS: &str = "TwelveMensMorris";

/// A spelling of the protocol. The meaning of every command is the same in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The Universal Chess Interface, with Morris moves.
    #[default]
    Uci,
    /// The Universal Game Interface of the tournament manager cutegames.
    Ugi,
    /// The Generic Board Game Protocol of Nine-Morris-3D and muhle-intelligence-gui.
    Gbgp,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Uci, Self::Ugi, Self::Gbgp];

    pub const fn handshake(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Ugi => "ugi",
            Self::Gbgp => "gbgp",
        }
    }

    pub const fn handshake_ok(self) -> &'static str {
        match self {
            Self::Uci => "uciok",
            Self::Ugi => "ugiok",
            Self::Gbgp => "gbgpok",
        }
    }

    pub(super) const fn new_game(self) -> &'static str {
        match self {
            Self::Uci => "ucinewgame",
            Self::Ugi => "uginewgame",
            Self::Gbgp => "newgame",
        }
    }
}
