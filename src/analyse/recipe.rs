//! Engine options, kept so that any number of like engines can be made.

use crate::engine::{Engine, OptionError};

/// Names and values, in the order in which they are set.
#[derive(Clone, Debug, Default)]
pub struct Recipe(pub Vec<(String, String)>);

impl Recipe {
    pub fn has_tables(&self) -> bool {
        self.0.iter().any(|(name, _)| name.replace([' ', '_'], "").eq_ignore_ascii_case("TablesPath"))
    }

    /// An engine with these options, and what it had to say about them.
    pub fn build(&self) -> Result<(Engine, Vec<String>), OptionError> {
        let mut engine = Engine::new();
        let mut notices = Vec::new();
        for (name, value) in &self.0 {
            notices.extend(engine.set_option(name, value)?);
        }
        Ok((engine, notices))
    }
}
