//! Writes PGN.
//!
//! Sanmill's app joins all lines before it reads them and takes a stray letter for a move, so
//! every word that is no move stands in braces, and no comment uses a semicolon. That goes for a
//! pass too, which is left out where the next move shows it.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::game_record::{Note, Record};
use super::notation::{Notation, PASS};
use super::tags::{self, ROSTER, tag_name};
use super::token::MARKS;
use super::{comment, sanmill, stamp};
use crate::rules::{Color, Move, Position, RuleOption, Rules};

const WIDTH: usize = 79;
/// Ends each piece of the move text after which a line may break.
const BREAK: char = '\0';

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
        self.write_tags(f, &result, notation)?;

        let mut text = MoveText { rules: self.game.rules(), notation, words: String::new() };
        let no_note = Note::default();
        let notes = self.notes.iter().chain(std::iter::repeat(&no_note));
        text.comment(&self.intro);
        text.moves(self.game.positions()[0], &mut self.game.moves().iter().copied().zip(notes));
        if !self.outlook.trim().is_empty() {
            text.stamped(&self.outlook, &stamp::on_outlook(&self.outlook));
        }
        text.word(&[&result]);
        writeln!(f)?;
        write_wrapped(f, &text.words)?;
        writeln!(f)
    }

    fn write_tags(&self, f: &mut fmt::Formatter<'_>, result: &str, notation: Notation) -> fmt::Result {
        let (rules, start) = (self.game.rules(), &self.game.positions()[0]);
        for (name, unknown) in ROSTER {
            let value = self.tag(name).unwrap_or(unknown);
            if (name, value, notation) == ("Site", "PlayOK", Notation::Algebraic) {
                // Sanmill expects numbers in a text that has this tag, unless it has a second blank.
                write_tag(f, "Site ", value)?;
            } else {
                write_tag(f, name, value)?;
            }
        }
        write_tag(f, "Result", result)?;
        write_tag(f, "Variant", sanmill::title(rules, self.tag("Site")))?;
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
        let site = self.tag("Site");
        for &(option, _) in sanmill::implied_options(sanmill::title(rules, site), site) {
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
#[cfg(feature = "cli")]
pub(crate) fn numbered_line(rules: &Rules, start: &Position, moves: &[Move]) -> String {
    let (mut text, no_note) =
        (MoveText { rules, notation: Notation::Algebraic, words: String::new() }, Note::default());
    text.moves(*start, &mut moves.iter().map(|&mv| (mv, &no_note)));
    text.words.trim_end_matches(BREAK).replace(BREAK, " ")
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

/// Breaks no comment, whose lines are its author's.
fn write_wrapped(f: &mut fmt::Formatter<'_>, words: &str) -> fmt::Result {
    let mut column = 0;
    for word in words.split_terminator(BREAK) {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= WIDTH;
            f.write_char(if fits { ' ' } else { '\n' })?;
            column = if fits { column + 1 } else { 0 };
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
        let (mut needs_number, mut moves) = (true, moves.peekable());
        while let Some((mv, note)) = moves.next() {
            if mv.is_pass() && *note == Note::default() && moves.peek().is_some() {
                (position, needs_number) = (position.play(mv), true);
                continue;
            }
            let has_intro = !note.intro.trim().is_empty();
            // Anywhere else, a comment before the number would belong to what comes before it.
            let intro_leads = self.words.ends_with('(') || self.words.trim_end_matches(BREAK).ends_with(')');
            self.comment(if intro_leads { &note.intro } else { "" });
            if needs_number || has_intro || position.side() == Color::White {
                write!(self.words, "{} ", move_number(&position)).expect("a string takes any text");
            }
            self.comment(if intro_leads { "" } else { &note.intro });
            needs_number = self.move_with_note(position, mv, note);
            position = position.play(mv);
        }
    }

    /// Says whether it has written more than a move and its marks.
    fn move_with_note(&mut self, position: Position, mv: Move, note: &Note) -> bool {
        let mut glyphs =
            note.glyphs.iter().chain(note.review.iter().flat_map(|review| &review.glyphs)).peekable();
        let mark = glyphs.next_if(|&&glyph| mark(glyph).is_some()).and_then(|&glyph| mark(glyph));
        let text = if mv.is_pass() { format!("{{{PASS}}}") } else { self.notation.move_text(self.rules, mv) };
        self.word(&[&text, mark.unwrap_or_default()]);
        glyphs.for_each(|glyph| self.word(&["$", &glyph.to_string()]));

        let before_notes = self.words.len();
        self.comment(&note.comment);
        note.review
            .iter()
            .for_each(|review| self.stamped(&review.comment, &stamp::on_review(self.rules, review)));
        let variations =
            note.variations.iter().chain(note.review.iter().flat_map(|review| &review.variations));
        for variation in variations.filter(|variation| !variation.is_empty()) {
            self.words.push('(');
            self.moves(position, &mut variation.iter().map(|(mv, note)| (*mv, note)));
            self.words.pop();
            self.word(&[")"]);
        }
        self.words.len() > before_notes
    }

    fn stamped(&mut self, text: &str, stamp: &str) {
        self.word(&["{", format!("{} {stamp}", comment::escape(text.trim())).trim_start(), "}"]);
    }

    fn comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.word(&["{", &comment::escape(text.trim()), "}"]);
        }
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
