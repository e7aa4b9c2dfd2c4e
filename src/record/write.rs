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
/// Ends each piece of the move text after which a line may break.
const BREAK: char = '\n';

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

        let mut text = MoveText { rules: self.game.rules(), notation, words: String::new() };
        let no_note = Note::default();
        let notes = self.notes.iter().chain(std::iter::repeat(&no_note));
        text.comment(&self.intro);
        text.moves(self.game.positions()[0], &mut self.game.moves().iter().copied().zip(notes));
        text.word(&[&result]);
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

/// A position with its rules, as one line of PGN.
pub(crate) fn tagged_fen(rules: &Rules, position: &Position) -> String {
    let variant = (RuleOption::Variant, rules.variant().title().to_owned());
    let options = std::iter::once(variant).chain(rules.changed_options());
    let tags: String = options.map(|(option, value)| format!("[{} \"{value}\"] ", option.name())).collect();
    format!("{tags}[FEN \"{}\"] *", rules.fen(position))
}

/// Moves from `start` with their numbers, on one line.
pub(crate) fn numbered_line(rules: &Rules, start: &Position, moves: &[Move]) -> String {
    let (mut text, no_note) =
        (MoveText { rules, notation: Notation::Algebraic, words: String::new() }, Note::default());
    text.moves(*start, &mut moves.iter().map(|&mv| (mv, &no_note)));
    text.words.trim_end().replace(BREAK, " ")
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

fn write_wrapped(f: &mut fmt::Formatter<'_>, words: &str) -> fmt::Result {
    let mut column = 0;
    for word in words.split_terminator(BREAK) {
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

struct MoveText<'a> {
    rules: &'a Rules,
    notation: Notation,
    /// Each with a [`BREAK`] after it.
    words: String,
}

impl MoveText<'_> {
    fn word(&mut self, parts: &[&str]) {
        self.words.extend(parts.iter().copied());
        self.words.push(BREAK);
    }

    fn moves(&mut self, mut position: Position, moves: &mut dyn Iterator<Item = (Move, &Note)>) {
        let mut needs_number = true;
        for (mv, note) in moves {
            needs_number |= position.side() == Color::White;
            if needs_number {
                write!(self.words, "{} ", move_number(&position)).expect("a string takes any text");
            }
            let mark = note.glyphs.first().and_then(|&glyph| mark(glyph));
            self.word(&[&self.notation.move_text(self.rules, mv), mark.unwrap_or_default()]);
            let others = note.glyphs.iter().skip(usize::from(mark.is_some()));
            others.for_each(|glyph| self.word(&["$", &glyph.to_string()]));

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
        let words =
            comment.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        self.enclose(['{', '}'], |text| {
            let mut is_in_command = false;
            for word in words {
                // Readers of a command such as `[%eval 0.12]` expect it on one line.
                is_in_command = (is_in_command || word.starts_with("[%")) && !word.contains(']');
                text.words.extend(word.chars().map(without_brace));
                text.words.push(if is_in_command { ' ' } else { BREAK });
            }
        });
    }

    /// Puts brackets round what `write` adds, if it adds anything.
    fn enclose(&mut self, [open, close]: [char; 2], write: impl FnOnce(&mut Self)) {
        let before = self.words.len();
        self.words.push(open);
        write(self);
        // This takes back the last break, or else the bracket.
        self.words.pop();
        if self.words.len() > before {
            self.words.extend([close, BREAK]);
        }
    }
}

/// PGN cannot escape a brace.
fn without_brace(c: char) -> char {
    match c {
        '{' => '(',
        '}' => ')',
        _ => c,
    }
}

/// `7.` before White's move, `7...` before Black's.
pub(crate) fn move_number(position: &Position) -> impl fmt::Display + use<> {
    let (number, dots) = (position.move_number(), if position.side() == Color::White { "." } else { "..." });
    fmt::from_fn(move |f| write!(f, "{number}{dots}"))
}

/// The mark, such as `?!`, that stands for a glyph.
pub(crate) fn mark(glyph: u16) -> Option<&'static str> {
    MARKS.get(usize::from(glyph).checked_sub(1)?).copied()
}
