//! The protocols that a match's engines may speak.

use std::fmt;

use serde::Deserialize;

use crate::protocol::Dialect;

/// What an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

impl Protocol {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Uci | Self::Sanmill => Dialect::Uci,
            Self::Ugi => Dialect::Ugi,
            Self::Gbgp => Dialect::Gbgp,
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Sanmill { "sanmill" } else { self.dialect().handshake() })
    }
}
