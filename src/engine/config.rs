//! Engine options, kept so that any number of like engines can be made.

use super::{Engine, OptionError, OptionSpec};

/// Names and values, in the order in which they are set.
#[derive(Clone, Debug, Default)]
pub(crate) struct EngineConfig(pub Vec<(String, String)>);

impl EngineConfig {
    /// The value last given to an option, however its name was spelt.
    pub fn get(&self, option: &str) -> Option<&str> {
        let names_it = |name: &str| OptionSpec::find(name.trim()).is_some_and(|spec| spec.name == option);
        self.0.iter().rfind(|(name, _)| names_it(name)).map(|(_, value)| value.trim())
    }

    pub fn has_tables(&self) -> bool {
        self.get("TablesPath").is_some()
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
