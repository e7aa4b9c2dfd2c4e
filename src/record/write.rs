//! Writes PGN.
//!
//! Sanmill's app joins all lines before it reads them and takes a stray letter for a move, so
//! every word that is no move stands in braces, and no comment uses a semicolon.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::game_record::{Note, Record};
use super::notation::Notation;
use super::token::MARKS;
use super::{sanmill, tags};
use crate::rules::{Color, Move, Position, RuleOption, Rules};

const WIDTH: usize = 79;

/// The tags that every PGN game has before its `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Notation::Algebraic)
    }
}

impl Record {
    /// The record as PGN, with its points named in that notation.
    pub fn to_pgn(&self, notation: Notation) -> String {
        fmt::from_fn(|f| self.write(f, notation)).to_string()
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, notation: Notation) -> fmt::Result {
        let result = self.result.map_or("*".to_owned(), |result| result.to_string());
        self.write_tags(f, &result)?;

        let mut text = MoveText { rules: self.game.rules(), notation, words: Vec::new() };
        let no_note = Note::default();
        let notes = self.notes.iter().chain(std::iter::repeat(&no_note));
        text.comment(&self.intro);
        text.moves(self.game.positions()[0], &mut self.game.moves().iter().copied().zip(notes));
        text.words.push(result);
        writeln!(f)?;
        write_wrapped(f, &text.words)?;
        writeln!(f)
    }

    fn write_tags(&self, f: &mut fmt::Formatter<'_>, result: &str) -> fmt::Result {
        let (rules, start) = (self.game.rules(), &self.game.positions()[0]);
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tag(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", result)?;
        write_tag(f, "Variant", rules.variant().title())?;
        for (option, value) in self.options_to_state() {
            write_tag(f, option.name(), &value)?;
        }
        if *start != rules.start() {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &rules.fen(start))?;
        }
        // A tag that came twice would begin another game.
        let mut written: HashSet<_> = ROSTER.iter().map(|(name, _)| name.to_lowercase()).collect();
        for (name, value) in &self.tags {
            let name = tag_name(name);
            if !tags::is_interpreted(&name) && written.insert(name.to_lowercase()) {
                write_tag(f, &name, value)?;
            }
        }
        Ok(())
    }

    /// Those that are not at their default, and those that a reader would infer from the other tags.
    fn options_to_state(&self) -> Vec<(RuleOption, String)> {
        let rules = self.game.rules();
        let mut options: Vec<_> = rules.changed_options().collect();
        for &(option, _) in sanmill::implied_options(rules.variant().title(), self.tag("Site")) {
            if options.iter().all(|&(stated, _)| stated != option) {
                options.push((option, rules.get(option)));
            }
        }
        options
    }
}

/// The nearest name that PGN allows: letters, digits and underscores, but no underscore first.
pub(super) fn tag_name(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) { name } else { format!("Tag{name}") }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    for c in value.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            _ => f.write_char(if c.is_control() { ' ' } else { c })?,
        }
    }
    writeln!(f, "\"]")
}

fn write_wrapped(f: &mut fmt::Formatter<'_>, words: &[String]) -> fmt::Result {
    let mut column = 0;
    for word in words {
        let width = word.chars().count();
        // At the start of a line these would make a tag or an escape of a comment's word.
        if column > 0 && column + 1 + width > WIDTH && !word.starts_with(['[', '%']) {
            writeln!(f)?;
            column = 0;
        } else if column > 0 {
            f.write_char(' ')?;
            column += 1;
        }
        f.write_str(word)?;
        column += width;
    }
    writeln!(f)
}

/// The move text, as the pieces between which a line may break.
struct MoveText<'a> {
    rules: &'a Rules,
    notation: Notation,
    words: Vec<String>,
}

impl MoveText<'_> {
    fn moves(&mut self, mut position: Position, moves: &mut dyn Iterator<Item = (Move, &Note)>) {
        let mut needs_number = true;
        for (mv, note) in moves {
            needs_number |= position.side() == Color::White;
            let number = if needs_number { move_number(&position) + " " } else { String::new() };
            let mark = note.glyphs.first().and_then(|&glyph| mark(glyph));
            self.words.push(number + &self.notation.move_text(self.rules, mv) + mark.unwrap_or_default());
            let others = note.glyphs.iter().skip(usize::from(mark.is_some()));
            self.words.extend(others.map(|glyph| format!("${glyph}")));

            let before_notes = self.words.len();
            self.comment(&note.comment);
            for variation in &note.variations {
                let mut moves = variation.iter().map(|(mv, note)| (*mv, note));
                self.enclose(['(', ')'], |text| text.moves(position, &mut moves));
            }
            needs_number = self.words.len() > before_notes;
            position = position.play(mv);
        }
    }

    fn comment(&mut self, comment: &str) {
        // PGN cannot escape a brace.
        let comment = comment.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        let mut words: Vec<String> = Vec::new();
        for word in comment.split_whitespace() {
            match words.last_mut() {
                // Readers of a command such as `[%eval 0.12]` expect it on one line.
                Some(command) if command.starts_with("[%") && !command.contains(']') => {
                    command.extend([" ", word]);
                }
                _ => words.push(word.to_owned()),
            }
        }
        self.enclose(['{', '}'], |text| text.words.extend(words));
    }

    /// Puts brackets round what `write` adds, if it adds anything.
    fn enclose(&mut self, [open, close]: [char; 2], write: impl FnOnce(&mut Self)) {
        let first = self.words.len();
        write(self);
        if let Some(last) = self.words[first..].last_mut() {
            last.push(close);
            self.words[first].insert(0, open);
        }
    }
}

/// `7.` before White's move, `7...` before Black's.
pub(crate) fn move_number(position: &Position) -> String {
    format!("{}{}", position.move_number(), if position.side() == Color::White { "." } else { "..." })
}

/// The mark, such as `?!`, that stands for a glyph.
pub(crate) fn mark(glyph: u16) -> Option<&'static str> {
    MARKS.get(usize::from(glyph).checked_sub(1)?).copied()
}
