//! Engine options, kept so that any number of like engines can be made.

use super::{Engine, OptionError, OptionKind, OptionSpec};

/// Names and values, in the order in which they are set.
#[derive(Clone, Debug, Default)]
pub(crate) struct EngineConfig(pub Vec<(String, String)>);

impl EngineConfig {
    /// The value last given to an option, however its name was spelt.
    pub fn get(&self, option: &str) -> Option<&str> {
        let names_it = |name: &str| OptionSpec::find(name.trim()).is_some_and(|spec| spec.name == option);
        self.0.iter().rfind(|(name, _)| names_it(name)).map(|(_, value)| value.trim())
    }

    /// The value that a numeric option will have. One that it does not take is refused by `build`.
    pub fn number(&self, option: &str) -> usize {
        let Some(OptionKind::Spin { default, min, max }) = OptionSpec::find(option).map(|spec| spec.kind)
        else {
            unreachable!("{option} is a numeric option");
        };
        let given = self.get(option).and_then(|value| value.parse().ok());
        given.filter(|value| (min..=max).contains(value)).unwrap_or(default) as usize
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
