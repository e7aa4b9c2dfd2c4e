//! The flags that set the engine's options.

use crate::engine::EngineConfig;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineArgs {
    /// Megabytes of hash for each search at work [default: 16]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    hash: Option<u32>,

    /// Tables from `merels solve`, or a pack, which prove wins, draws and mistakes
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,

    /// Weights from `merels tune` or `merels spsa`
    #[arg(long, value_name = "FILE")]
    weights: Option<String>,

    /// Any other option or tunable of the engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option: Vec<(String, String)>,
}

pub(super) fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl EngineArgs {
    pub(super) fn config(&self) -> EngineConfig {
        let flags = [
            ("Hash", self.hash.map(|megabytes| megabytes.to_string())),
            ("TablesPath", self.tables.clone()),
            ("WeightsFile", self.weights.clone()),
        ];
        let given = flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        EngineConfig(given.chain(self.option.iter().cloned()).collect())
    }
}
