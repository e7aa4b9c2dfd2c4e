//! Puzzles to print, with their answers on a page of their own.

use std::fmt::{self, Display, Formatter};

use super::Diagram;
use super::summary::rules_in_brief;
use crate::puzzles::Puzzle;
use crate::record::numbered_line;
use crate::tables::Wdl;
use crate::text::escape_markup;

/// Six to a page, on A4 or Letter.
const STYLE: &str = "@page { margin: 12mm }
body { font: 10pt/1.35 Helvetica, Arial, sans-serif; max-width: 186mm; margin: auto }
h1 { font-size: 15pt; margin: 0 0 1mm }
p { font-size: 8pt; margin: 0 0 2mm }
section + section { break-before: page }
div { text-align: center }
svg { width: 64mm; height: auto; margin: 1mm 9mm; vertical-align: top }
li { margin: 2mm 0 }";

/// Puzzles, each with a remark for its answer. `Display` writes HTML, which unlike SVG has pages.
pub(crate) struct PuzzleSheet<'a>(pub &'a [(Puzzle, String)]);

impl Display for PuzzleSheet<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<title>Puzzles</title>\n<style>\n{STYLE}\n</style>")?;
        let mut numbers = 1..;
        for group in self.0.chunk_by(|(a, _), (b, _)| a.rules == b.rules) {
            let rules = &group[0].0.rules;
            writeln!(f, "<section>\n<h1>{}: find the one right move</h1>", rules.variant().title())?;
            writeln!(f, "<p>{}</p>\n<div>", rules_in_brief(rules).join(" "))?;
            for ((puzzle, _), number) in group.iter().zip(&mut numbers) {
                let goal = if puzzle.value == Wdl::Win { "win" } else { "draw" };
                let caption = format!("{number}. {} to move and {goal}", puzzle.start.side());
                Diagram::new(*rules, puzzle.start).caption(caption).fmt(f)?;
            }
            writeln!(f, "</div>\n</section>")?;
        }
        writeln!(f, "<section>\n<h1>Answers</h1>\n<ol>")?;
        for (puzzle @ Puzzle { rules, start, value, line, .. }, remark) in self.0 {
            let verb = if *value == Wdl::Win { "wins" } else { "draws" };
            let line = numbered_line(rules, &start.with_counters(0, 1), line);
            writeln!(
                f,
                "<li><b>{}</b> {verb}: {line}<br><small>{}</small></li>",
                rules.move_text(puzzle.solution()),
                escape_markup(remark)
            )?;
        }
        writeln!(f, "</ol>\n</section>\n</html>")
    }
}
