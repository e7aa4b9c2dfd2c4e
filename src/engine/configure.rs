//! Setting the engine's options, by type and by name.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Engine;
use super::options::{EngineOption, Evaluation, OptionError, OptionSpec, OptionValue, TableChoice};
use super::table_cache::TableCache;
use crate::eval::network::{Network, NetworkError};
use crate::params::Param;
use crate::search::{HashMemory, Workspace};
use crate::tables::Tables;
use crate::tables::storage::Storage;
use crate::text::excerpt;

impl Engine {
    /// Sets an option, and returns a notice if there is something to tell the user.
    ///
    /// # Errors
    ///
    /// If the value is out of range, or what it asks for cannot be had. Nothing changes.
    pub fn set(&mut self, option: EngineOption) -> Result<Option<String>, OptionError> {
        match option {
            EngineOption::Hash(megabytes) => self.resize_hash(megabytes)?,
            EngineOption::Threads(threads) => self.set_threads(threads)?,
            EngineOption::MultiPv(lines) => {
                OptionSpec::check("MultiPV", lines)?;
                self.options.multi_pv = lines;
            }
            EngineOption::MoveOverhead(time) => {
                OptionSpec::check("MoveOverhead", time.as_millis())?;
                self.options.overhead = time;
            }
            EngineOption::Skill(level) => {
                OptionSpec::check("Skill", level)?;
                self.options.skill.level = level;
            }
            EngineOption::LimitStrength(is_limited) => self.options.limits_strength = is_limited,
            EngineOption::Elo(elo) => {
                OptionSpec::check("UCI_Elo", elo)?;
                self.options.elo = elo;
            }
            EngineOption::Seed(seed) => self.options.skill.seed = seed,
            EngineOption::OwnBook(is_used) => self.options.own_book = is_used,
            EngineOption::Evaluation(evaluation) => self.options.evaluation = evaluation,
            EngineOption::TableChoice(choice) => self.options.table_choice = choice,
            EngineOption::WeightsFile(path) => self.read_weights(path.as_deref())?,
            EngineOption::NetworkFile(path) => self.read_network(path)?,
            EngineOption::TablesPath(dir) => self.open_tables(dir.as_deref())?,
        }
        Ok(None)
    }

    /// Sets an option or a tunable, and returns a notice if there is something to tell the user.
    /// Names and choices may be in any letter case.
    ///
    /// # Errors
    ///
    /// If the name or the value is wrong, or what the value asks for cannot be had. Nothing changes.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Option<String>, OptionError> {
        use OptionValue::{Number, Word};

        let (name, value) = (name.trim(), value.trim());
        let Some(spec) = OptionSpec::find(name) else { return self.parse_tunable(name, value) };
        let path = |text: &str| (!text.is_empty()).then(|| text.into());
        let option = match (spec.name, spec.parse(value)?) {
            ("Clear Hash", _) => {
                self.new_game();
                return Ok(None);
            }
            // It only tells a GUI that the engine can ponder.
            ("Ponder", _) => return Ok(None),
            // It only changes the protocol's `info` lines.
            ("UCI_ShowWDL", Word(switch)) => {
                self.options.shows_chances = switch == "true";
                return Ok(None);
            }
            ("Hash", Number(megabytes)) => EngineOption::Hash(megabytes as usize),
            ("Threads", Number(threads)) => EngineOption::Threads(threads as usize),
            ("MultiPV", Number(lines)) => EngineOption::MultiPv(lines as usize),
            ("MoveOverhead", Number(millis)) => {
                EngineOption::MoveOverhead(Duration::from_millis(millis as u64))
            }
            ("Skill", Number(level)) => EngineOption::Skill(level as u8),
            ("UCI_LimitStrength", Word(switch)) => EngineOption::LimitStrength(switch == "true"),
            ("UCI_Elo", Number(elo)) => EngineOption::Elo(elo as u32),
            ("Seed", Number(seed)) => EngineOption::Seed(seed as u64),
            ("OwnBook", Word(switch)) => EngineOption::OwnBook(switch == "true"),
            ("Evaluation", Word("handwritten")) => EngineOption::Evaluation(Evaluation::Handwritten),
            ("Evaluation", _) => EngineOption::Evaluation(Evaluation::Default),
            ("WeightsFile", Word(file)) => EngineOption::WeightsFile(path(file)),
            ("NetworkFile", Word(file)) => EngineOption::NetworkFile(path(file)),
            ("TablesPath", Word(dir)) => EngineOption::TablesPath(path(dir)),
            ("TableChoice", Word("random")) => EngineOption::TableChoice(TableChoice::Random),
            ("TableChoice", _) => EngineOption::TableChoice(TableChoice::Traps),
            _ => unreachable!("every option has an arm for its kind"),
        };
        self.set(option)
    }

    /// Sets a weight or a search parameter; [`Engine::tunables`] lists them. Any weight selects the
    /// hand-written evaluation.
    ///
    /// # Errors
    ///
    /// If the name is unknown or the value out of range.
    pub fn set_tunable(&mut self, name: &str, value: i32) -> Result<Option<String>, OptionError> {
        self.parse_tunable(name, &value.to_string())
    }

    /// Takes the bytes of a network file, in place of the network that is built in or was read.
    /// A search in another game than the network's reports an error and does without.
    ///
    /// # Errors
    ///
    /// If they are not a sound network. Nothing changes.
    pub fn set_network(&mut self, bytes: &[u8]) -> Result<(), NetworkError> {
        let network = Network::from_bytes(bytes).map_err(NetworkError::in_bytes)?;
        self.replace_network(Some(network), None);
        Ok(())
    }

    /// Takes open tables, in place of `TablesPath`. A search in a game that they do not hold reports
    /// an error and does without.
    pub fn set_tables(&mut self, tables: Tables) {
        self.tables = TableCache::new(Some(tables.storage), Some(tables.oracle));
        self.new_game();
    }

    fn parse_tunable(&mut self, name: &str, value: &str) -> Result<Option<String>, OptionError> {
        let param = Param::from_name(name).ok_or_else(|| OptionError::Unknown { name: excerpt(name) })?;
        let value = param.parse(value).map_err(|expected| OptionError::Value {
            name: param.name(),
            expected,
            value: excerpt(value),
        })?;
        self.options.by_name.set(param, value);
        Ok(None)
    }

    fn resize_hash(&mut self, megabytes: usize) -> Result<(), OptionError> {
        OptionSpec::check("Hash", megabytes)?;
        if megabytes == self.hash.megabytes() {
            return Ok(());
        }
        let refusal = |cause| OptionError::Memory { megabytes, cause };
        // The system would promise any size, and kill the process when the table fills.
        let spare = self.platform.spare_bytes().map(|spare| (spare >> 20) + self.hash.megabytes() as u64);
        if let Some(spare) = spare.filter(|&spare| megabytes as u64 > spare) {
            return Err(refusal(format!("the machine has only {spare} MB of memory to spare")));
        }
        self.hash =
            HashMemory::new(&*self.platform, megabytes).map_err(|error| refusal(error.to_string()))?;
        self.hash.wipe();
        Ok(())
    }

    fn set_threads(&mut self, threads: usize) -> Result<(), OptionError> {
        OptionSpec::check("Threads", threads)?;
        if threads > 1 && !self.platform.has_threads() {
            return Err(OptionError::NoThreads);
        }
        self.spaces.resize_with(threads, Workspace::new);
        Ok(())
    }

    fn read_weights(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        let file = path.map(|path| self.platform.read_weights(path)).transpose()?;
        self.options.weights_file = file.unwrap_or_default();
        Ok(())
    }

    fn read_network(&mut self, path: Option<PathBuf>) -> Result<(), NetworkError> {
        let is_in_use = path == self.networks.own_file && path.is_some() == self.networks.own.is_some();
        if !is_in_use {
            let network = path.as_ref().map(|path| self.platform.read_network(path)).transpose()?;
            self.replace_network(network, path);
        }
        Ok(())
    }

    fn replace_network(&mut self, network: Option<Network>, file: Option<PathBuf>) {
        (self.networks.own, self.networks.own_file) = (network, file);
        self.forget_values();
    }

    /// The files that `TablesPath` would stand for with this value.
    pub(crate) fn storage_at(&self, path: &Path) -> Result<Arc<dyn Storage>, OptionError> {
        let storage = self.platform.open_tables(path);
        storage.map_err(|cause| OptionError::Tables { dir: path.display().to_string(), cause })
    }

    fn open_tables(&mut self, dir: Option<&Path>) -> Result<(), OptionError> {
        if self.tables.is_at(dir) {
            return Ok(());
        }
        self.tables = TableCache::new(dir.map(|dir| self.storage_at(dir)).transpose()?, None);
        self.new_game();
        Ok(())
    }
}
