//! From a line to a [`Command`]. As UCI asks, unknown words are skipped and reading goes on.

use super::command::{Command, Query, Setup, Show};
use super::dialect::Dialect;
use super::error::{Intent, MAX_PERFT_DEPTH, ParseError, SyntaxError};
use super::go::Go;
use super::reply::Reply;
use super::words::{split_at_keyword, split_word, strip_keyword};
use crate::lines::Line;
use crate::text::excerpt;

const POSITION_USAGE: SyntaxError = SyntaxError::Usage("position (startpos | fen P) [moves M...]");

/// What a line that is not blank says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// Names the unknown words, if any were skipped.
    pub warning: Option<Reply>,
    pub command: Result<Command, ParseError>,
}

type Reading = Result<Command, SyntaxError>;

impl Command {
    /// Reads the spelling of any dialect, in any case. A blank line is `None`.
    pub fn parse(line: &Line) -> Option<Parsed> {
        let mut parser = Parser::default();
        let (first, arguments) = split_word(&line.text);
        let (intent, command) = if line.cut_short {
            let intent = Parser::default().command(first, arguments).map(|(intent, _)| intent);
            (intent.unwrap_or(Intent::Unknown), Err(SyntaxError::TooLong))
        } else if first.is_empty() {
            return None;
        } else {
            let unknown = || (Intent::Unknown, Err(SyntaxError::UnknownCommand(excerpt(first))));
            parser.first_command(&line.text).unwrap_or_else(unknown)
        };
        let warning = (command.is_ok() && !parser.skipped.is_empty()).then(|| {
            Reply::Notice(format!("warning: skipped the unknown '{}'", excerpt(&parser.skipped.join(" "))))
        });
        Some(Parsed { warning, command: command.map_err(|error| ParseError { intent, error }) })
    }
}

#[derive(Default)]
struct Parser<'a> {
    skipped: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn skip(&mut self, words: &'a str) {
        self.skipped.extend(words.split_whitespace());
    }

    /// The command that starts at the first known word of `text`.
    fn first_command(&mut self, mut text: &'a str) -> Option<(Intent, Reading)> {
        while !text.is_empty() {
            let (word, arguments) = split_word(text);
            match self.command(word, arguments) {
                // In `positon fen P` it is the first word that is wrong.
                Some((Intent::Unknown, Err(POSITION_USAGE))) if !self.skipped.is_empty() => return None,
                None => self.skipped.push(word),
                known => return known,
            }
            text = arguments;
        }
        None
    }

    /// `None` if `word` starts no command.
    fn command(&mut self, word: &str, arguments: &'a str) -> Option<(Intent, Reading)> {
        Some(match word.to_ascii_lowercase().as_str() {
            "position" => (Intent::Position, self.position(arguments)),
            "go" => match split_at_keyword(arguments, "perft") {
                Some((before, depth)) => (Intent::Other, self.perft(before, depth)),
                None => (Intent::Search, Go::parse(arguments, &mut self.skipped).map(Command::Go)),
            },
            "query" => (Intent::Query, self.query(arguments)),
            "setoption" => (Intent::Other, self.set_option(arguments)),
            "debug" => (Intent::Unknown, self.debug(arguments)),
            // Whoever types `moves d6` or `fen P` means to change the position, not to see the old one.
            "moves" | "fen" if !arguments.is_empty() => (Intent::Unknown, Err(POSITION_USAGE)),
            word => {
                let command = single_word(word)?;
                self.skip(arguments);
                (Intent::Unknown, Ok(command))
            }
        })
    }

    fn position(&mut self, arguments: &'a str) -> Reading {
        let (head, moves) = split_at_keyword(arguments, "moves").unwrap_or((arguments, ""));
        let set_up = split_at_keyword(head, "fen").or_else(|| split_at_keyword(head, "pos"));
        let (before, start) = set_up.unwrap_or(("", head));
        self.skip_unless_moves(before)?;
        // cutegames pastes an opening such as `startpos moves d6` after `fen`, and adds its own `moves`.
        let start = match split_at_keyword(start, "startpos") {
            Some((before, after)) => {
                self.skip_unless_moves(before)?;
                self.skip_unless_moves(after)?;
                None
            }
            None if set_up.is_none() || start.is_empty() => return Err(POSITION_USAGE),
            None => Some(start.to_owned()),
        };
        let moves: Vec<_> =
            moves.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves")).collect();
        Ok(Command::Position(Setup { start, moves: moves.join(" ") }))
    }

    /// A word with a digit may be a move or a part of a position. To skip it would set up
    /// another position than the sender has.
    fn skip_unless_moves(&mut self, words: &'a str) -> Result<(), SyntaxError> {
        if let Some(word) = words.split_whitespace().find(|word| word.contains(|c: char| c.is_ascii_digit()))
        {
            return Err(SyntaxError::MissingMoves(excerpt(word)));
        }
        self.skip(words);
        Ok(())
    }

    fn perft(&mut self, before: &'a str, arguments: &'a str) -> Reading {
        let (depth, after) = split_word(arguments);
        self.skip(before);
        self.skip(after);
        match depth.parse() {
            Ok(depth @ 0..=MAX_PERFT_DEPTH) => Ok(Command::Perft(depth)),
            _ => Err(SyntaxError::PerftDepth(excerpt(depth))),
        }
    }

    /// The first of `choices` that `arguments` name. All other words are skipped.
    fn one_of<T>(
        &mut self,
        arguments: &'a str,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Option<T> {
        let named = |(word, choice)| Some((split_at_keyword(arguments, word)?, choice));
        let ((before, after), choice) =
            choices.into_iter().filter_map(named).min_by_key(|((before, _), _)| before.len())?;
        self.skip(before);
        self.skip(after);
        Some(choice)
    }

    fn query(&mut self, arguments: &'a str) -> Reading {
        let query = self.one_of(arguments, Query::ALL.map(|query| (query.word(), query)));
        query.map(Command::Query).ok_or(SyntaxError::Usage("query (p1turn | gameover | result)"))
    }

    fn debug(&mut self, arguments: &'a str) -> Reading {
        let switch = self.one_of(arguments, [("on", true), ("off", false)]);
        let switch = switch.or(arguments.is_empty().then_some(true));
        switch.map(Command::Debug).ok_or(SyntaxError::Usage("debug (on | off)"))
    }

    fn set_option(&mut self, mut arguments: &'a str) -> Reading {
        // Without a `value` behind it, a later `name` may be a word of the short form's value.
        if let Some((head, _)) = split_at_keyword(arguments, "value")
            && let Some((before, _)) = split_at_keyword(head, "name")
        {
            self.skip(before);
            arguments = &arguments[before.len()..];
        }
        let (name, value) = match strip_keyword(arguments, "name") {
            Some(rest) => split_at_keyword(rest, "value").unwrap_or((rest, "")),
            None => match split_word(arguments) {
                // `Clear Hash` and `Skill Level` are the names of two words.
                (name, rest) if name.eq_ignore_ascii_case("clear") && !rest.is_empty() => (arguments, ""),
                (name, rest) if name.eq_ignore_ascii_case("skill") => {
                    let rest = strip_keyword(rest, "level").unwrap_or(rest);
                    (name, strip_keyword(rest, "value").unwrap_or(rest))
                }
                (name, rest) => (name, strip_keyword(rest, "value").unwrap_or(rest)),
            },
        };
        if name.is_empty() {
            return Err(SyntaxError::Usage("setoption name N [value V]"));
        }
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Command::SetOption { name, value: value.to_owned() })
    }
}

fn single_word(word: &str) -> Option<Command> {
    let in_dialect = |dialect: Dialect| match word {
        _ if word == dialect.handshake() => Some(Command::Handshake(dialect)),
        _ if word == dialect.new_game() => Some(Command::NewGame),
        _ => None,
    };
    match word {
        "isready" => Some(Command::IsReady),
        "stop" => Some(Command::Stop),
        "ponderhit" => Some(Command::PonderHit),
        "quit" => Some(Command::Quit),
        _ => (Show::ALL.into_iter().find(|show| show.word() == word).map(Command::Show))
            .or_else(|| Dialect::ALL.into_iter().find_map(in_dialect)),
    }
}
