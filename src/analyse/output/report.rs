//! A report on each player of the games, in place of their analyses.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use super::csv::{as_text, write_row};
use super::html::{begin_page, unbroken};
use super::{Analysis, Format, Output, Subject};
use crate::coach::{PlayerReport, Tally};
use crate::diagram::Diagram;
use crate::record::mark;
use crate::rules::{Color, Rules};
use crate::text::{escape_markup, excerpt};

/// Of the motifs and the openings, for people.
const ROWS_SHOWN: usize = 6;

pub(super) struct Reports {
    write: fn(&Self, &mut dyn Write) -> io::Result<()>,
    players: BTreeMap<String, PlayerReport>,
    /// By the numbers of the games.
    rules: HashMap<usize, Rules>,
    /// Of the game being read.
    reviews: Vec<(usize, Analysis)>,
}

/// A title, and rows of which the first has the headings.
type Table = (&'static str, Vec<Vec<String>>);

impl Reports {
    pub fn new(format: Format) -> Option<Self> {
        let write = match format {
            Format::Text => Self::write_text,
            Format::Json => Self::write_json,
            Format::Csv => Self::write_csv,
            Format::Html => Self::write_html,
            Format::Pgn => return None,
        };
        Some(Self { write, players: BTreeMap::new(), rules: HashMap::new(), reviews: Vec::new() })
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.players.values().try_for_each(|report| writeln!(out, "{}", serde_json::to_string(report)?))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        for (row, report) in self.players.values().enumerate() {
            let results = report.results;
            let counts = [
                ("games", results.games),
                ("wins", results.wins),
                ("draws", results.draws),
                ("losses", results.losses),
                ("wins_let_go", report.wins_let_go),
                ("games_let_go", report.games_let_go),
            ];
            let mut columns = vec![("player".to_owned(), as_text(&report.player))];
            columns.extend(counts.map(|(heading, count)| (heading.to_owned(), count.to_string())));
            for (phase, tally) in phases(report) {
                let headings = ["positions", "inaccuracies", "mistakes", "blunders", "errors_per_100"];
                columns.extend(
                    headings.map(|heading| format!("{phase}_{heading}")).into_iter().zip(cells(tally)),
                );
            }
            write_row(out, row == 0, columns)?;
        }
        Ok(())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for report in self.players.values() {
            writeln!(out, "{}\n{}", excerpt(&report.player), summary(report))?;
            for (_, rows) in
                tables(report).into_iter().chain([slips(report)]).filter(|(_, rows)| rows.len() > 1)
            {
                let width =
                    |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
                let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
                writeln!(out)?;
                for row in &rows {
                    let line: String =
                        row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:<width$}")).collect();
                    writeln!(out, "{}", line.trim_end())?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        begin_page(out, "Players")?;
        for report in self.players.values() {
            writeln!(
                out,
                "<section>\n<h1>{}</h1>\n<p>{}</p>",
                escape_markup(&report.player),
                summary(report)
            )?;
            tables(report).iter().try_for_each(|table| write_table(out, table))?;
            self.write_puzzles(out, report)?;
            writeln!(out, "</section>")?;
        }
        Ok(())
    }

    fn write_puzzles(&self, out: &mut dyn Write, report: &PlayerReport) -> io::Result<()> {
        if report.puzzles.is_empty() {
            return Ok(());
        }
        writeln!(out, "<h2>Find a better move</h2>\n<div>")?;
        for (slip, number) in report.puzzles.iter().zip(1..) {
            let rules = self.rules[&slip.game];
            let position = rules.parse_position(&slip.start).map_err(io::Error::other)?;
            let caption = format!("{number}. {} to {}, not {}", position.side(), slip.value, slip.played);
            write!(out, "{}", Diagram::new(rules, position).caption(caption))?;
        }
        writeln!(out, "</div>\n<h2>Answers</h2>\n<ol>")?;
        for slip in &report.puzzles {
            writeln!(
                out,
                "<li>{} <small>game {}, ply {}</small></li>",
                unbroken(&slip.line.join(" ")),
                slip.game,
                slip.ply
            )?;
        }
        writeln!(out, "</ol>")
    }
}

impl Output for Reports {
    fn write(&mut self, _: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        let Subject::InGame(ply) = subject else { return Ok(()) };
        self.reviews.push((ply.index, analysis.clone()));
        if ply.is_last {
            self.rules.insert(ply.number, analysis.rules);
            for side in Color::ALL {
                let player = ply.record.player(side).map_or(side.to_string(), str::to_owned);
                let report = self
                    .players
                    .entry(player.clone())
                    .or_insert_with(|| PlayerReport { player, ..Default::default() });
                report.add(ply.number, &ply.record, side, &self.reviews);
            }
            self.reviews.clear();
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.players.is_empty() {
            return Err(io::Error::other("a report needs games, and the input holds none"));
        }
        (self.write)(self, out)
    }
}

fn summary(PlayerReport { results, wins_let_go, games_let_go, .. }: &PlayerReport) -> String {
    let (games, wins, draws, losses) = (results.games, results.wins, results.draws, results.losses);
    format!(
        "Games: {games}; won {wins}, drawn {draws}, lost {losses}. Wins let go: {wins_let_go}, which cost {games_let_go} of the games."
    )
}

fn phases(report: &PlayerReport) -> [(&'static str, Tally); 4] {
    [("placing", report.placing), ("moving", report.moving), ("flying", report.flying), ("all", report.all)]
}

fn cells(tally: Tally) -> impl Iterator<Item = String> {
    let counts = [tally.positions, tally.inaccuracies, tally.mistakes, tally.blunders];
    counts.into_iter().map(|count| count.to_string()).chain([format!("{:.1}", tally.errors_per_100)])
}

fn table(title: &'static str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
    (title, std::iter::once(headings.iter().map(|&heading| heading.into()).collect()).chain(rows).collect())
}

fn tables(report: &PlayerReport) -> [Table; 3] {
    let phases = phases(report).into_iter().filter(|(_, tally)| tally.positions > 0);
    let phases = phases.map(|(phase, tally)| std::iter::once(phase.to_owned()).chain(cells(tally)).collect());
    let motifs =
        report.motifs.iter().map(|motif| vec![motif.kind.replace('_', " "), motif.count.to_string()]);
    let openings = report.openings.iter().map(|opening| {
        let results =
            [opening.results.games, opening.results.wins, opening.results.draws, opening.results.losses];
        [opening.moves.join(" "), opening.color.clone()]
            .into_iter()
            .chain(results.map(|count| count.to_string()))
            .collect()
    });
    [
        table(
            "By phase",
            &["Phase", "Positions not lost", "Inaccuracies", "Mistakes", "Blunders", "Errors in 100"],
            phases,
        ),
        table("By motif", &["Motif", "Errors"], motifs.take(ROWS_SHOWN)),
        table("Openings", &["Opening", "As", "Games", "Won", "Drawn", "Lost"], openings.take(ROWS_SHOWN)),
    ]
}

fn slips(report: &PlayerReport) -> Table {
    let rows = report.puzzles.iter().map(|slip| {
        let played = slip.played.clone() + mark(slip.judgement.glyph()).unwrap_or_default();
        vec![
            slip.game.to_string(),
            slip.start.clone(),
            played,
            slip.line.first().cloned().unwrap_or_default(),
        ]
    });
    table("Puzzles", &["Game", "Position to try again", "Played", "Better"], rows)
}

fn write_table(out: &mut dyn Write, (title, rows): &Table) -> io::Result<()> {
    if rows.len() < 2 {
        return Ok(());
    }
    writeln!(out, "<h2>{title}</h2>\n<table>")?;
    for (index, row) in rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        writeln!(
            out,
            "<tr>{}</tr>",
            row.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>()
        )?;
    }
    writeln!(out, "</table>")
}
