//! The tables, as the search sees them.

use crate::rules::Position;
use crate::search::Tablebase;
use crate::tables::{Tables, Wdl};

impl Tablebase for Tables {
    fn probe(&self, position: &Position) -> Option<Wdl> {
        self.set_for(position).wdl(position)
    }

    fn take_errors(&self) -> Vec<String> {
        Tables::take_errors(self).iter().map(ToString::to_string).collect()
    }
}
