//! How an engine is started and set up, as a match file or a command line says.

use std::io;
use std::process::Command;

use thiserror::Error;

use super::protocol::Protocol;
use crate::engine::Engine;
use crate::rules::{RuleOption, Rules};
use crate::system::own_program;

#[derive(Clone, Debug)]
pub struct Program {
    /// The program and its arguments; empty for this binary.
    pub words: Vec<String>,
    pub protocol: Protocol,
    pub options: Vec<OptionSetting>,
    /// The files among its arguments and options that it writes itself.
    pub writes: Vec<String>,
}

impl Program {
    /// A program whose options come from no file.
    pub fn new(
        words: Vec<String>,
        protocol: Protocol,
        options: &[(String, String)],
    ) -> Result<Self, SettingError> {
        let options = options.iter().map(|(name, value)| OptionSetting::new(name, value, None));
        Ok(Self { words, protocol, options: options.collect::<Result<_, _>>()?, writes: Vec::new() })
    }

    /// Whether it plays the first moves by its book, if it is this binary and has a book for these rules.
    pub fn uses_book(&self, rules: &Rules) -> Option<bool> {
        let mut engine = self.words.is_empty().then(Engine::new)?;
        for OptionSetting { name, value, .. } in &self.options {
            // The engine itself reports a bad option, and memory has no bearing on the book.
            if !name.trim().eq_ignore_ascii_case("Hash") {
                engine.set_option(name, value).ok()?;
            }
        }
        engine.uses_book(rules)
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let Some((program, arguments)) = self.words.split_first() else {
            return own_program::command();
        };
        let mut command = Command::new(program);
        command.args(arguments);
        Ok(command)
    }
}

#[derive(Clone, Debug)]
pub struct OptionSetting {
    pub name: String,
    pub value: String,
    /// Its line in the match file, if it comes from one.
    pub line: Option<usize>,
}

#[derive(Debug, Error)]
pub enum SettingError {
    #[error("an option's name and value must each be one line of text")]
    Lines,
    #[error("`{0}` is a rule, which is set for the referee too: use its own key or flag")]
    Rule(String),
}

impl OptionSetting {
    pub fn new(name: &str, value: &str, line: Option<usize>) -> Result<Self, SettingError> {
        if [name, value].iter().any(|text| text.contains(char::is_control)) {
            return Err(SettingError::Lines);
        }
        if RuleOption::find(name.trim()).is_some() {
            return Err(SettingError::Rule(name.to_owned()));
        }
        Ok(Self { name: name.to_owned(), value: value.to_owned(), line })
    }
}

/// Completes a sentence that starts with where the command was given.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum CommandError {
    #[error("has a quote that is never closed")]
    OpenQuote,
    #[error("has a NUL character")]
    Nul,
    #[error("is empty")]
    Empty,
}

/// The words of a command, as a shell would split it, but with the backslashes of Windows paths kept.
pub fn split_command(command: &str) -> Result<Vec<String>, CommandError> {
    /// Stands for a kept backslash while the words are split. No argument can hold it.
    const KEPT: char = '\0';
    if command.contains(KEPT) {
        return Err(CommandError::Nul);
    }
    let needs_escape = |c: &char| cfg!(unix) && (c.is_whitespace() || r#"\"'`$&;|<>()*?#"#.contains(*c));
    let (mut masked, mut chars) = (String::new(), command.chars().peekable());
    while let Some(c) = chars.next() {
        match c {
            '\\' => masked.extend(chars.next_if(needs_escape).map_or(vec![KEPT], |next| vec![c, next])),
            _ => masked.push(c),
        }
    }
    let words = shlex::split(&masked).ok_or(CommandError::OpenQuote)?;
    if words.is_empty() {
        return Err(CommandError::Empty);
    }
    Ok(words.iter().map(|word| word.replace(KEPT, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        assert_eq!(split_command(r"C:\engines\a.exe ..\_book").unwrap(), [r"C:\engines\a.exe", r"..\_book"]);
        for quote in ['"', '\''] {
            let words = split_command(&format!(r"{quote}C:\my engines\a.exe{quote} uci")).unwrap();
            assert_eq!(words, [r"C:\my engines\a.exe", "uci"]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        #[cfg(unix)]
        fn words_that_were_quoted_for_a_shell_come_back(
            words in prop::collection::vec("[a\\\\ \"'$`#é]{0,6}", 1..4)
        ) {
            let command = shlex::try_join(words.iter().map(String::as_str)).unwrap();
            prop_assert_eq!(split_command(&command), Ok(words));
        }
    }
}
