//! From the text of a match file to a checked [`Config`].

mod keys;

use std::io;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::Duration;

use keys::{AnchorTable, EngineTable, MatchFile, OpeningsTable};
use serde::Deserialize;
use thiserror::Error;
use toml::de::{DeTable, Deserializer, ValueDeserializer};
use toml::{Spanned, Value};

use super::config::{Config, OpeningSource};
use crate::arena::client::{EngineSpec, OptionSetting, Program, split_command};
use crate::arena::limit::{Limit, MAX_TIME};
use crate::arena::referee::{Referee, TablesRule};
use crate::arena::spelling::nearest;
use crate::arena::stats::{Anchor, Sprt};
use crate::rules::{RuleOption, Rules};
use crate::system::text;

const MAX_FILE_BYTES: u64 = 256 << 10;
const MAX_GAMES: usize = 10_000_000;
const MAX_ENGINES: usize = 100;
const MAX_OPENING_PLIES: usize = 200;
const MAX_MARGIN_MS: usize = 5_000;
const MAX_ANCHOR_ELO: f64 = 100_000.0;

/// The games after which an SPRT gives up, if the file does not say.
const SPRT_GAMES: usize = 1_000_000;

#[derive(Debug, Error)]
pub enum ConfigError {
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    #[error("{}", .0.display())]
    Parse(PathBuf, #[source] MatchFileError),
}

pub fn read(path: &Path) -> Result<Config, ConfigError> {
    let text =
        text::read_toml(path, MAX_FILE_BYTES).map_err(|error| ConfigError::Read(path.into(), error))?;
    MatchText(&text).config(path).map_err(|error| ConfigError::Parse(path.into(), error))
}

/// What is wrong with a match file.
#[derive(Debug, Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct MatchFileError {
    line: Option<usize>,
    cause: String,
}

impl MatchFileError {
    fn anywhere(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

/// The text of a match file, which turns places into line numbers.
struct MatchText<'a>(&'a str);

impl MatchText<'_> {
    fn config(&self, path: &Path) -> Result<Config, MatchFileError> {
        let mut table = DeTable::parse(self.0).map_err(|error| self.toml_error(&error))?;
        if let Some(message) = keys::misspelling(table.get_ref()) {
            return Err(self.error_at(&message, message.get_ref()));
        }
        let rules = self.take_rules(table.get_mut())?;
        let file =
            MatchFile::deserialize(Deserializer::from(table)).map_err(|error| self.toml_error(&error))?;
        let config = Config {
            path: path.to_owned(),
            rules,
            file_rules: rules,
            games: self.games(&file)?,
            seed: file.seed.unwrap_or(1),
            concurrency: self
                .number("concurrency", &file.concurrency, 1..=Config::MAX_CONCURRENCY)?
                .unwrap_or(1),
            format: file.schedule,
            referee: self.referee(&file)?,
            tables: self.tables(&file)?,
            openings: self.openings(&file.openings)?,
            sprt: self.sprt(&file)?,
            engines: self.engines(&file)?,
            anchor: self.anchor(&file)?,
        };
        match config.schedule().games() {
            ..=MAX_GAMES => Ok(config),
            games => Err(MatchFileError::anywhere(format!(
                "the match has {games} games, and the most is {MAX_GAMES}"
            ))),
        }
    }

    fn line(&self, span: &Range<usize>) -> usize {
        1 + self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn error_at<T>(&self, value: &Spanned<T>, cause: impl ToString) -> MatchFileError {
        MatchFileError { line: Some(self.line(&value.span())), cause: cause.to_string() }
    }

    fn toml_error(&self, error: &toml::de::Error) -> MatchFileError {
        MatchFileError { line: error.span().map(|span| self.line(&span)), cause: error.message().to_owned() }
    }

    fn number(
        &self,
        key: &str,
        value: &Option<Spanned<i64>>,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, MatchFileError> {
        let Some(value) = value else { return Ok(None) };
        match usize::try_from(*value.get_ref()) {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                Err(self
                    .error_at(value, format!("`{key}` must be from {} to {}", range.start(), range.end())))
            }
        }
    }

    /// A value as an engine or the rules would read it.
    fn scalar(&self, key: &str, value: &Spanned<Value>) -> Result<String, MatchFileError> {
        match value.get_ref() {
            Value::String(text) => Ok(text.clone()),
            Value::Integer(number) => Ok(number.to_string()),
            Value::Float(number) => Ok(number.to_string()),
            Value::Boolean(switch) => Ok(switch.to_string()),
            _ => Err(self.error_at(value, format!("`{key}` must be a string, a number, true or false"))),
        }
    }

    /// Reads the rule options and removes them from `table`.
    fn take_rules(&self, table: &mut DeTable<'_>) -> Result<Rules, MatchFileError> {
        let mut rules = Rules::default();
        for &option in RuleOption::ALL {
            let Some(written) = table.remove(option.key()) else { continue };
            let value = Spanned::<Value>::deserialize(ValueDeserializer::from(written));
            let value = value.map_err(|error| self.toml_error(&error))?;
            rules
                .set(option, &self.scalar(option.key(), &value)?)
                .map_err(|error| self.error_at(&value, error))?;
        }
        Ok(rules)
    }

    fn games(&self, file: &MatchFile) -> Result<usize, MatchFileError> {
        if let Some(odd) = file.games.as_ref().filter(|games| games.get_ref() % 2 != 0) {
            return Err(self.error_at(
                odd,
                "`games` is odd, and must be even: each opening is played with both colours",
            ));
        }
        let games = self.number("games", &file.games, 2..=MAX_GAMES)?;
        games
            .or(file.sprt.is_some().then_some(SPRT_GAMES))
            .ok_or_else(|| MatchFileError::anywhere("`games` is missing: say how many each pairing plays"))
    }

    fn referee(&self, file: &MatchFile) -> Result<Referee, MatchFileError> {
        let millis = |key, value, range| -> Result<_, MatchFileError> {
            Ok(self.number(key, value, range)?.map(|millis| Duration::from_millis(millis as u64)))
        };
        let (usual, longest) = (Referee::default(), MAX_TIME.as_millis() as usize);
        Ok(Referee {
            margin: millis("margin_ms", &file.margin_ms, 0..=MAX_MARGIN_MS)?.unwrap_or(usual.margin),
            timeout: millis("timeout_ms", &file.timeout_ms, 1..=longest)?.unwrap_or(usual.timeout),
            draw: file.draw,
            resign: file.resign,
        })
    }

    fn openings(&self, table: &OpeningsTable) -> Result<OpeningSource, MatchFileError> {
        let plies = self.number("plies", &table.plies, 0..=MAX_OPENING_PLIES)?;
        match (&table.file, &table.kind) {
            (Some(_), Some(kind)) => Err(self.error_at(kind, "openings have a `kind` or a `file`, not both")),
            (Some(path), None) => Ok(OpeningSource::File { path: path.clone(), plies }),
            (None, kind) => {
                let balance = kind.as_ref().map(|kind| *kind.get_ref()).unwrap_or_default();
                Ok(OpeningSource::Generated { balance, plies })
            }
        }
    }

    fn sprt(&self, file: &MatchFile) -> Result<Option<Sprt>, MatchFileError> {
        let Some(sprt) = &file.sprt else { return Ok(None) };
        sprt.get_ref().validate().map_err(|error| self.error_at(sprt, error))?;
        if file.engine.len() > 2 {
            return Err(self.error_at(sprt, "an SPRT compares two engines, and the file has more"));
        }
        Ok(Some(*sprt.get_ref()))
    }

    fn tables(&self, file: &MatchFile) -> Result<Option<TablesRule>, MatchFileError> {
        let Some(tables) = &file.tables else { return Ok(None) };
        let rule = tables.get_ref();
        if rule.draw_after.is_some() && !rule.adjudicate {
            return Err(self.error_at(tables, "`draw_after` has no meaning with `adjudicate = false`"));
        }
        Ok(Some(rule.clone()))
    }

    fn anchor(&self, file: &MatchFile) -> Result<Option<Anchor>, MatchFileError> {
        let Some(anchor) = &file.anchor else { return Ok(None) };
        let AnchorTable { engine: name, elo } = anchor.get_ref();
        if !(-MAX_ANCHOR_ELO..=MAX_ANCHOR_ELO).contains(elo) {
            return Err(self.error_at(anchor, format!("the anchor's `elo` must be within ±{MAX_ANCHOR_ELO}")));
        }
        let names = || file.engine.iter().map(|engine| engine.name.get_ref().as_str());
        let Some(engine) = names().position(|known| known == name) else {
            let right = nearest(name, names()).unwrap_or_default();
            return Err(
                self.error_at(anchor, format!("the anchor `{name}` is no engine; did you mean `{right}`?"))
            );
        };
        Ok(Some(Anchor { engine, elo: *elo }))
    }

    fn engines(&self, file: &MatchFile) -> Result<Vec<EngineSpec>, MatchFileError> {
        let count = file.engine.len();
        if !(2..=MAX_ENGINES).contains(&count) {
            let cause = format!("a match has 2 to {MAX_ENGINES} [[engine]] tables, and the file has {count}");
            return Err(MatchFileError::anywhere(cause));
        }
        let mut engines: Vec<EngineSpec> = Vec::new();
        for table in &file.engine {
            let engine = self.engine(table, file.limit)?;
            if engines.iter().any(|other| other.name == engine.name) {
                return Err(
                    self.error_at(&table.name, format!("two engines have the name `{}`", engine.name))
                );
            }
            engines.push(engine);
        }
        Ok(engines)
    }

    fn engine(&self, table: &EngineTable, usual_limit: Option<Limit>) -> Result<EngineSpec, MatchFileError> {
        let name = table.name.get_ref();
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(self.error_at(&table.name, "an engine's name must be one line of text"));
        }
        let no_limit = || self.error_at(&table.name, format!("neither `{name}` nor the match has a `limit`"));
        let options = table.options.iter().map(|(name, value)| self.option(name, value));
        let program = Program {
            words: table.command.as_ref().map_or(Ok(Vec::new()), |command| self.words(command))?,
            protocol: table.protocol,
            options: options.collect::<Result<_, _>>()?,
            writes: table.writes.clone(),
        };
        Ok(EngineSpec {
            name: name.clone(),
            program,
            limit: table.limit.or(usual_limit).ok_or_else(no_limit)?,
        })
    }

    fn words(&self, command: &Spanned<String>) -> Result<Vec<String>, MatchFileError> {
        split_command(command.get_ref()).map_err(|error| self.error_at(command, format!("`command` {error}")))
    }

    fn option(&self, name: &str, written: &Spanned<Value>) -> Result<OptionSetting, MatchFileError> {
        OptionSetting::new(name, &self.scalar(name, written)?, Some(self.line(&written.span())))
            .map_err(|error| self.error_at(written, error))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const FILE: &str = "games = 4\nlimit = \"1+0.1\"\n[sprt]\nelo0 = 0\nelo1 = 5\n[openings]\nplies = 6\n\
        [[engine]]\nname = \"a\"\noptions = { Hash = 1 }\n[[engine]]\nname = \"b\"\ncommand = \"'x y' z\"\n";

    #[test]
    fn a_command_is_split_as_a_shell_would() {
        assert_eq!(MatchText(FILE).config(Path::new("")).unwrap().engines[1].program.words, ["x y", "z"]);
    }

    #[test]
    fn the_american_spelling_is_no_mistake() {
        MatchText(&FILE.replace("elo1", "model = 'normalized'\nelo1")).config(Path::new("")).unwrap();
    }

    #[test]
    fn each_mistake_has_its_line_and_cause() {
        for (right, wrong, message) in [
            ("games", "gmaes", "line 1: unknown key `gmaes`; did you mean `games`?"),
            ("games", "GAMES", "line 1: unknown key `GAMES`; did you mean `games`?"),
            ("elo1", "elo_1", "line 5: unknown key `elo_1`; did you mean `elo1`?"),
            ("command", "comand", "line 13: unknown key `comand`; did you mean `command`?"),
            ("plies = 6", "kind = 'lopside'", "line 7: unknown value `lopside`; did you mean `lopsided`?"),
            (
                "elo1 = 5",
                "elo1 = 5\nmodel = 'normal'",
                "line 6: unknown value `normal`; did you mean `normali",
            ),
            ("4\n", "4\nschedule = 'lader'\n", "line 2: unknown value `lader`; did you mean `ladder`?"),
            ("command", "protocol = 'UCI'\ncommand", "line 13: unknown value `UCI`; did you mean `uci`?"),
            ("4\n", "4\ndraw.aftr = 9\n", "line 2: unknown key `aftr`; did you mean `after`?"),
            ("4\n", "4\nresign.scor = 9\n", "line 2: unknown key `scor`; did you mean `score`?"),
            ("4\n", "4\ntables.pth = ''\n", "line 2: unknown key `pth`; did you mean `path`?"),
            ("4\n", "4\nanchor.ello = 9\n", "line 2: unknown key `ello`; did you mean `elo`?"),
            ("plies", "plys", "line 7: unknown key `plys`; did you mean `plies`?"),
            ("= 4", "= 3", "line 1: `games` is odd"),
            ("= 4", "= -2", "line 1: `games` must be from 2 to"),
            ("games = 4", "variant = 'ten'", "line 1: unknown variant 'ten'"),
            ("games = 4", "ruleset = 'gar'", "line 1: unknown key `ruleset`; did you mean `rule_set`?"),
            ("4\n", "4\nendgame_plies = 1001\n", "line 2: EndgamePlies takes a whole number from 0 to 1000"),
            ("1+0.1", "fast", "line 2: `fast` is no limit"),
            ("limit = \"1+0.1\"", "", "line 9: neither `a` nor the match has a `limit`"),
            ("elo1 = 5", "elo1 = nan", "line 3: elo0 must be less than elo1"),
            ("Hash = 1", "Variant = 'six'", "line 10: `Variant` is a rule"),
            ("Hash = 1", "Hash = \"1\\nquit\"", "line 10: an option's name and value must each be one line"),
            ("\"b\"", "\"a\"", "line 12: two engines have the name `a`"),
            ("4\n", "4\nanchor.engine = 'B'\n", "line 2: the anchor `B` is no engine; did you mean `b`?"),
            ("4\n", "4\nanchor = { engine = 'a', elo = nan }\n", "line 2: the anchor's `elo` must be"),
            ("4\n", "4\ntables = 'here'\n", "line 2: invalid type: string \"here\", expected a table"),
            ("plies = 6", "[tables]\npath = ''\nadjudicate = false\ndraw_after = 9", "line 7: `draw_after`"),
            ("y' z", "y z", "line 13: `command` has a quote that is never closed"),
        ] {
            let found = MatchText(&FILE.replace(right, wrong)).config(Path::new("")).unwrap_err().to_string();
            assert!(found.starts_with(message), "{found}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_file_is_a_playable_match_or_a_mistake_within_it(
            at in 0..FILE.len(),
            cut in 0..6usize,
            patch in "[-0-9a-zé=\"'\\[\\]{}.\n ]{0,4}",
        ) {
            let text = format!("{}{patch}{}", &FILE[..at], &FILE[FILE.len().min(at + cut)..]);
            match MatchText(&text).config(Path::new("")) {
                Ok(config) => prop_assert!(config.schedule().games() >= 2),
                Err(error) => prop_assert!(error.line.unwrap_or(1) <= text.split('\n').count()),
            }
        }
    }
}
