//! The rows and sentences that the terminal and the page both show, and their form as plain text.

use std::iter;

use crate::native::stats::{Points, Verdict};
use crate::native::tournament::referee::Termination;
use crate::native::tournament::scoreboard::Tally;
use crate::native::tournament::{Config, Scoreboard};

/// Rows of cells under a row of headings. The first column holds names, the others figures.
pub(super) type Table = Vec<Vec<String>>;

const TALLY_HEADINGS: [&str; 7] = ["Elo", "LOS", "Score", "Games", "Wins", "Draws", "Losses"];

pub(super) fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn tally_cells(tally: &Tally) -> impl Iterator<Item = String> + use<> {
    let (estimate, games) = (tally.estimate(), tally.games);
    let counts = [games.count(), games.of(Points::Win), games.of(Points::Draw), games.of(Points::Loss)];
    let figures = [estimate.to_string(), percent(estimate.los), percent(games.score())];
    figures.into_iter().chain(counts.map(|count| count.to_string()))
}

fn table(first: &str, last: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
    let headings = [&[first], &TALLY_HEADINGS[..], last].concat();
    iter::once(headings.into_iter().map(str::to_owned).collect()).chain(rows).collect()
}

pub(super) fn standings(config: &Config, scoreboard: &Scoreboard) -> Table {
    let rows = scoreboard.standings().into_iter().map(|standing| {
        let millis =
            standing.effort.millis_per_move().map_or("-".to_owned(), |millis| format!("{millis:.2}"));
        let name = config.engines[standing.engine].name.clone();
        iter::once(name)
            .chain(tally_cells(&standing.tally))
            .chain([standing.forfeits.to_string(), millis])
            .collect()
    });
    table("Engine", &["Forfeits", "ms/move"], rows)
}

pub(super) fn pairing_name(config: &Config, engines: [usize; 2]) -> String {
    engines.map(|engine| config.engines[engine].name.as_str()).join(" against ")
}

pub(super) fn pairings(config: &Config, scoreboard: &Scoreboard) -> Table {
    let rows = scoreboard.schedule().pairings().iter().zip(&scoreboard.pairings).map(|(&engines, tally)| {
        let pairs = format!("{:?}", tally.pairs.0);
        iter::once(pairing_name(config, engines)).chain(tally_cells(tally)).chain([pairs]).collect()
    });
    table("Pairing", &["Pairs"], rows)
}

/// How the SPRT stands, if there is one.
pub(super) fn sprt(scoreboard: &Scoreboard) -> Option<String> {
    let (sprt, llr) = scoreboard.sprt()?;
    let (lower, upper) = sprt.bounds();
    let state = match scoreboard.verdict() {
        Some(Verdict::H0) => "H0 accepted",
        Some(Verdict::H1) => "H1 accepted",
        None => "undecided",
    };
    Some(format!("{sprt}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {state}"))
}

/// Whatever makes the figures less than they seem.
pub(super) fn caveats(scoreboard: &Scoreboard) -> Vec<String> {
    let mut caveats = Vec::new();
    if scoreboard.repeats > 0 {
        caveats.push(format!(
            "Games that repeat an earlier one move for move: {}. They are no new evidence, so the \
             intervals are too narrow: use more openings.",
            scoreboard.repeats
        ));
    }
    if let Some(void) = scoreboard.terminations.get(&Termination::Void) {
        caveats.push(format!("Void games, whose pairs are left out of the Elo: {void}."));
    }
    caveats
}

/// The standings and all that goes with them, for a terminal.
pub fn text(config: &Config, scoreboard: &Scoreboard) -> String {
    let mut lines = aligned(&standings(config, scoreboard));
    if let [only] = &scoreboard.pairings[..] {
        let (name, pairs) = (&config.engines[0].name, only.pairs.0);
        let normalised = only.estimate().normalised_elo.map_or("-".to_owned(), |elo| format!("{elo:+.1}"));
        lines.push(format!(
            "Pairs in which {name} took 0, ½, 1, 1½, 2: {pairs:?}; normalised Elo {normalised}"
        ));
    } else {
        lines.push(String::new());
        lines.extend(aligned(&pairings(config, scoreboard)));
    }
    lines.extend(sprt(scoreboard));
    lines.extend(caveats(scoreboard));
    lines.join("\n")
}

/// The state of the match in brief, for a log.
pub fn one_line(config: &Config, scoreboard: &Scoreboard) -> String {
    let leader = scoreboard.standings()[0];
    let (games, name, elo) = (scoreboard.games, &config.engines[leader.engine].name, leader.tally.estimate());
    let sprt = sprt(scoreboard).map(|sprt| format!("; {sprt}")).unwrap_or_default();
    format!("{games} games: {name} has Elo {elo}{sprt}")
}

fn aligned(table: &Table) -> Vec<String> {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
        0 => format!("{text:width$}"),
        _ => format!("  {text:>width$}"),
    };
    table.iter().map(|row| row.iter().zip(&widths).enumerate().map(cell).collect()).collect()
}
