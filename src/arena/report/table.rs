//! The rows and sentences that the terminal and the page both show.

use std::iter;

use super::ranking::{Place, Ranking};
use crate::arena::matches::config::Config;
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::stats::{Points, Trinomial, Verdict};

/// Rows of cells under a row of headings. The first column holds names, the others figures.
pub(super) type Table = Vec<Vec<String>>;

/// A row's cells, each with its column's heading.
type Row = Vec<(&'static str, String)>;

pub(super) fn or_dash<T>(figure: Option<T>, show: impl FnOnce(T) -> String) -> String {
    figure.map_or("-".to_owned(), show)
}

pub(super) fn percent(share: Option<f64>) -> String {
    or_dash(share, |share| format!("{:.1}%", 100.0 * share))
}

/// A difference has a sign, and a rating on an anchor's scale has none.
pub(super) fn elo_text(elo: f64, is_anchored: bool) -> String {
    // Adding zero turns -0 into 0.
    let rounded = (elo * 10.0).round() / 10.0 + 0.0;
    if is_anchored { format!("{rounded:.1}") } else { format!("{rounded:+.1}") }
}

pub(super) fn elo_cells(elo: Option<f64>, interval: Option<(f64, f64)>, is_anchored: bool) -> Row {
    let text = |elo| elo_text(elo, is_anchored);
    let ends = |(low, high)| {
        if low == high { "anchor".to_owned() } else { format!("[{}, {}]", text(low), text(high)) }
    };
    vec![("Elo", or_dash(elo, text)), ("95% interval", or_dash(interval, ends))]
}

fn game_cells(games: Trinomial) -> Row {
    let counts = [("Wins", Points::Win), ("Draws", Points::Draw), ("Losses", Points::Loss)];
    let counts = counts.map(|(heading, kind)| (heading, games.of(kind).to_string()));
    [("Score", percent(games.score())), ("Games", games.count().to_string())]
        .into_iter()
        .chain(counts)
        .collect()
}

/// There is at least one row.
fn table(rows: Vec<Row>) -> Table {
    let headings = rows[0].iter().map(|&(heading, _)| heading.to_owned()).collect();
    iter::once(headings)
        .chain(rows.into_iter().map(|row| row.into_iter().map(|(_, cell)| cell).collect()))
        .collect()
}

pub(super) fn standings(config: &Config, ranking: &Ranking) -> Table {
    let row = |&Place { name, standing, elo, interval, los_next, .. }: &Place| {
        let mut row = vec![("Engine", name.to_owned())];
        row.extend(elo_cells(elo, interval, config.anchor.is_some()));
        row.push(match ranking.is_one_scale {
            true => ("LOS/next", percent(los_next)),
            false => ("LOS", percent(standing.tally.estimate().los)),
        });
        row.extend(game_cells(standing.tally.games));
        row.push(("Forfeits", standing.forfeits.to_string()));
        row.extend(standing.accuracy.map(|accuracy| ("Mistakes", accuracy.mistakes.to_string())));
        row.push(("ms/move", or_dash(standing.effort.millis_per_move(), |millis| format!("{millis:.2}"))));
        row
    };
    table(ranking.places.iter().map(row).collect())
}

pub(super) fn pairing_name(config: &Config, engines: [usize; 2]) -> String {
    engines.map(|engine| config.engines[engine].name.as_str()).join(" against ")
}

pub(super) fn pairings(config: &Config, scoreboard: &Scoreboard) -> Table {
    let rows = scoreboard.schedule().pairings().iter().zip(&scoreboard.pairings).map(|(&engines, tally)| {
        let (mut row, estimate) = (vec![("Pairing", pairing_name(config, engines))], tally.estimate());
        row.extend(elo_cells(estimate.elo, estimate.interval, false));
        row.push(("LOS", percent(estimate.los)));
        row.extend(game_cells(tally.games));
        row.push(("Pairs", format!("{:?}", tally.pairs.0)));
        row
    });
    table(rows.collect())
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
