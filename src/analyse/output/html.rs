//! Annotated games as a page to print.

use std::io::{self, Write};

use super::text::prospect;
use super::{Analysis, Output, Subject};
use crate::analyse::batch::Ply;
use crate::diagram::Diagram;
use crate::record::{Note, mark, move_number, numbered_line};
use crate::review::Judgement;
use crate::rules::{Color, Move};
use crate::text::escape_markup;

const STYLE: &str = "@page { margin: 14mm }
body { font: 10.5pt/1.45 Georgia, serif; max-width: 182mm; margin: auto; overflow-wrap: anywhere }
h1, h2, th { font-family: Helvetica, Arial, sans-serif; break-after: avoid }
h1 { font-size: 15pt; margin: 5mm 0 1mm } h2 { font-size: 11pt; margin: 4mm 0 1mm }
section + section { break-before: page }
p { margin: 0 0 2mm } b { white-space: nowrap } small { color: #555 }
figure { display: flex; gap: 5mm; align-items: center; margin: 3mm 0; break-inside: avoid }
svg { flex: none; width: 54mm; height: auto } div > svg { margin: 1mm 3mm; vertical-align: top }
table { border-collapse: collapse } th, td { padding: 0.5mm 3mm 0.5mm 0; text-align: right }
th { font-size: 9pt } :is(th, td):first-child { text-align: left }";
/// Of the best line.
const PLIES_SHOWN: usize = 6;

pub(super) fn begin_page(out: &mut dyn Write, title: &str) -> io::Result<()> {
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width\">")?;
    writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}\n</style>")
}

#[derive(Default)]
pub(super) struct Html {
    has_begun: bool,
    /// Whether the next move follows White's with nothing between them.
    follows_white: bool,
}

impl Output for Html {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_begun, true) {
            begin_page(out, "Annotated games")?;
        }
        let Subject::InGame(ply) = subject else { return write_position(out, analysis) };
        if ply.index == 0 {
            self.follows_white = false;
            write_heading(out, ply, analysis)?;
        }
        if let Some(played) = analysis.played {
            self.write_move(
                out,
                played.mv,
                ply.record.notes.get(ply.index).unwrap_or(&Note::default()),
                analysis,
            )?;
        }
        if ply.is_last {
            let ending = ply.record.game.outcome().map(|outcome| format!("{outcome}."));
            let result = ply.record.result.map(|result| result.to_string());
            writeln!(out, "<b>{}</b> {}</section>", result.unwrap_or_default(), ending.unwrap_or_default())?;
        }
        Ok(())
    }
}

impl Html {
    fn write_move(
        &mut self,
        out: &mut dyn Write,
        mv: Move,
        note: &Note,
        analysis: &Analysis,
    ) -> io::Result<()> {
        let (rules, position, judgement) = (&analysis.rules, &analysis.position, analysis.judgement());
        let marks = note
            .glyphs
            .iter()
            .copied()
            .find_map(mark)
            .into_iter()
            .chain(judgement.and_then(|one| mark(one.glyph())));
        let text = format!("{}{}", rules.move_text(mv), marks.collect::<Vec<_>>().join(" "));
        let numbered = format!("{} {text}", move_number(position));
        let is_bare = self.follows_white && note.intro.is_empty();
        write!(
            out,
            "{}<b>{}</b> {}",
            comment(&note.intro),
            if is_bare { &text } else { &numbered },
            comment(&note.comment)
        )?;
        for variation in &note.variations {
            let moves: Vec<_> = variation.iter().map(|&(mv, _)| mv).collect();
            write!(out, "({}) ", numbered_line(rules, position, &moves))?;
        }
        self.follows_white = position.side() == Color::White
            && judgement.is_none()
            && note.comment.is_empty()
            && note.variations.is_empty();
        let Some((remark, why)) = analysis.remark().zip(analysis.explanation.as_ref()) else { return Ok(()) };
        let (remark, reason) = (escape_markup(&remark), escape_markup(&why.text));
        if judgement == Some(Judgement::Inaccuracy) {
            return write!(out, "<small>{remark} {reason}</small> ");
        }
        let diagram = Diagram::new(*rules, *position).caption(format!("Before {numbered}"));
        write!(
            out,
            "</p>\n<figure>{}<figcaption>",
            analysis.best().into_iter().fold(diagram, Diagram::arrow)
        )?;
        writeln!(out, "<p><b>{numbered}</b> {remark}</p>\n<p>{reason}</p>")?;
        let lines = [
            ("It may go on", &[&[mv], &why.refutation[..]].concat()[..]),
            ("Better was", &analysis.pv[..analysis.pv.len().min(PLIES_SHOWN)]),
        ];
        for (label, moves) in lines {
            writeln!(
                out,
                "<p><small>{label}</small> {}</p>",
                unbroken(&numbered_line(rules, position, moves))
            )?;
        }
        write!(out, "</figcaption></figure>\n<p>")
    }
}

fn write_heading(out: &mut dyn Write, ply: &Ply, first: &Analysis) -> io::Result<()> {
    let (record, rules) = (&ply.record, &first.rules);
    let [white, black] = Color::ALL.map(|side| record.player(side).map_or(side.to_string(), escape_markup));
    let facts = ["Event", "Site", "Date"]
        .into_iter()
        .filter_map(|tag| record.known_tag(tag))
        .chain([rules.variant().title()]);
    writeln!(out, "<section>\n<h1>{white} – {black}</h1>")?;
    writeln!(out, "<p><small>{}</small></p>", escape_markup(&facts.collect::<Vec<_>>().join(" · ")))?;
    if first.position != rules.start() {
        writeln!(out, "<div>{}</div>", Diagram::new(*rules, first.position))?;
    }
    write!(out, "<p>{}", comment(&record.intro))
}

fn write_position(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let diagram =
        analysis.best().into_iter().fold(Diagram::new(analysis.rules, analysis.position), Diagram::arrow);
    writeln!(out, "<figure>{diagram}<figcaption>{}</figcaption></figure>", escape_markup(&prospect(analysis)))
}

/// An author's words, without the commands such as `[%clk 0:05]` that are for programs.
fn comment(text: &str) -> String {
    let mut parts = text.split("[%");
    let first = parts.next();
    let words: String = first
        .into_iter()
        .chain(parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest)))
        .collect();
    if words.trim().is_empty() { String::new() } else { format!("<i>{}</i> ", escape_markup(words.trim())) }
}

/// Moves that no line breaks at their hyphens, or after their numbers.
pub(super) fn unbroken(line: &str) -> String {
    line.replace('-', "-\u{2060}").replace(". ", ".\u{a0}")
}
