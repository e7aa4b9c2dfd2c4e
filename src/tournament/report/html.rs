//! `report.html`: one page that needs no other file and runs no script.

use std::iter;

use super::table::{self, Table, percent};
use crate::plot::Chart;
use crate::stats::{Estimate, Pentanomial, Points};
use crate::text::escape_markup;
use crate::tournament::config::Settings;
use crate::tournament::scoreboard::Tally;
use crate::tournament::{Config, Scoreboard};

const STYLE: &str = include_str!("report.css");

/// The most points of a plotted curve.
const CURVE_POINTS: usize = 400;

/// The share of a match's start that the plot of Elo leaves out, whose swings would dwarf the rest.
const WARM_UP: f64 = 0.03;

pub fn html(config: &Config, settings: &Settings, board: &Scoreboard) -> String {
    let title = escape_markup(&match &config.engines[..] {
        [one, other] => format!("{} against {}", one.name, other.name),
        engines => format!("A {} of {} engines", config.format, engines.len()),
    });
    let snapshots = snapshots(config, board);
    let body = [
        format!("<h1>{title}</h1>\n"),
        paragraph("summary", &summary(config, board)),
        table::sprt(board).map(|sprt| paragraph("verdict", &sprt)).unwrap_or_default(),
        table::caveats(board).iter().map(|caveat| paragraph("caveat", caveat)).collect(),
        section("Standings", &grid(&table::standings(config, board))),
        paragraph("note", "Elo is against an engine's opponents, with its 95% interval from pairs of games. LOS is the likelihood of superiority."),
        section("Cross-table", &cross_table(config, board)),
        paragraph("note", "The score of the engine in the row against the one in the column, with its wins, draws and losses."),
        section("Pairings", &grid(&table::pairings(config, board))),
        figure(elo_chart(config, &snapshots)),
        figure(sprt_chart(board, &snapshots)),
        format!(
            "<div class=\"beside\">\n{}{}</div>\n",
            section("Endings", &grid(&endings(board))),
            section("Settings", &settings_list(settings))
        ),
    ]
    .concat();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )
}

fn summary(config: &Config, board: &Scoreboard) -> String {
    let games = if board.is_complete() {
        board.games.to_string()
    } else {
        format!("{} of {}", board.games, board.schedule().games())
    };
    let variant = config.rules.variant().title();
    match (board.white.score(), board.white.count()) {
        (None, _) => format!("{variant}, {games} games."),
        (white, count) => {
            let drawn = percent(Some(board.white.of(Points::Draw) as f64 / count as f64));
            format!("{variant}, {games} games. {drawn} were drawn, and White scored {}.", percent(white))
        }
    }
}

fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escape_markup(text))
}

fn section(heading: &str, markup: &str) -> String {
    format!("<section>\n<h2>{heading}</h2>\n{markup}</section>\n")
}

fn figure(chart: Option<Chart>) -> String {
    chart.map(|chart| format!("<figure>\n{chart}</figure>\n")).unwrap_or_default()
}

fn cells<'a>(tag: &str, texts: impl IntoIterator<Item = &'a String>) -> String {
    texts.into_iter().map(|text| format!("<{tag}>{}</{tag}>", escape_markup(text))).collect()
}

/// A table whose rows, the headings first, are markup already.
fn table_of(class: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("<tr>{row}</tr>\n")).collect();
    format!("<table class=\"{class}\">\n{rows}</table>\n")
}

fn grid(table: &Table) -> String {
    let rows = table[1..].iter().map(|row| cells("th", &row[..1]) + &cells("td", &row[1..]));
    table_of("figures", iter::once(cells("th", &table[0])).chain(rows))
}

fn settings_list(settings: &Settings) -> String {
    table_of("settings", settings.iter().map(|(key, value)| cells("th", [key]) + &cells("td", [value])))
}

fn cross_table(config: &Config, board: &Scoreboard) -> String {
    let ranked: Vec<_> = board.standings().iter().map(|standing| standing.engine).collect();
    let name = |&engine: &usize| &config.engines[engine].name;
    let rows = ranked.iter().map(|engine| {
        let results = ranked.iter().map(|&opponent| cross_cell(board.between(*engine, opponent)));
        cells("th", [name(engine)]) + &results.collect::<String>()
    });
    table_of("cross", iter::once(format!("<td></td>{}", cells("th", ranked.iter().map(name)))).chain(rows))
}

fn cross_cell(tally: Option<Tally>) -> String {
    let Some((games, score)) = tally.and_then(|tally| Some((tally.games, tally.games.score()?))) else {
        return "<td class=\"unplayed\"></td>".to_owned();
    };
    let [losses, draws, wins] = games.0;
    let colour = if score < 0.5 { "213 94 0" } else { "0 114 178" };
    format!(
        "<td style=\"background: rgb({colour} / {:.2})\"><b>{}</b><small>+{wins} ={draws} −{losses}</small></td>",
        (score - 0.5).abs() * 0.8,
        percent(Some(score)),
    )
}

fn endings(board: &Scoreboard) -> Table {
    let mut endings: Vec<_> = board.terminations.iter().collect();
    endings.sort_by(|(_, one), (_, other)| other.cmp(one));
    let rows = endings.into_iter().map(|(termination, &count)| {
        vec![termination.to_string(), count.to_string(), percent(Some(count as f64 / board.games as f64))]
    });
    iter::once(["Termination", "Games", "Share"].map(str::to_owned).to_vec()).chain(rows).collect()
}

/// Each engine's pairs after so many games of the match.
struct Snapshot {
    games: f64,
    pairs: Vec<Pentanomial>,
}

fn snapshots(config: &Config, board: &Scoreboard) -> Vec<Snapshot> {
    let (mut games, mut pairs) = (0.0, vec![Pentanomial::default(); config.engines.len()]);
    let stretches = board.history.chunks(board.history.len().div_ceil(CURVE_POINTS).max(1));
    let snapshots = stretches.map(|stretch| {
        for result in stretch {
            let ([one, other], [first, second]) =
                (board.schedule().pairings()[result.pairing], result.points);
            pairs[one].record(first, second);
            pairs[other].record(first.reversed(), second.reversed());
            games += 2.0;
        }
        Snapshot { games, pairs: pairs.clone() }
    });
    snapshots.collect()
}

fn elo_chart(config: &Config, snapshots: &[Snapshot]) -> Option<Chart> {
    let settled = &snapshots[(snapshots.len() as f64 * WARM_UP) as usize..];
    let estimates = |engine: usize| settled.iter().map(move |at| (at.games, Estimate::of(&at.pairs[engine])));
    // With two engines the second curve would only mirror the first.
    let (title, shown) = match &config.engines[..] {
        [one, _] => (format!("Elo of {}, with its 95% interval", one.name), &config.engines[..1]),
        all => ("Elo against opponents, with 95% intervals".to_owned(), all),
    };
    (0..shown.len()).flat_map(estimates).find(|(_, estimate)| estimate.elo.is_some())?;
    let chart = Chart::new(&title, "games", "Elo").level(0.0, "");
    Some(shown.iter().enumerate().fold(chart, |chart, (engine, spec)| {
        let line = estimates(engine).filter_map(|(games, estimate)| Some((games, estimate.elo?)));
        let band = estimates(engine)
            .filter_map(|(games, estimate)| estimate.interval.map(|(low, high)| (games, low, high)));
        chart.series(&spec.name, line).band(band)
    }))
}

fn sprt_chart(board: &Scoreboard, snapshots: &[Snapshot]) -> Option<Chart> {
    let (sprt, _) = board.sprt()?;
    let (lower, upper) = sprt.bounds();
    let ratios = snapshots.iter().map(|at| (at.games, sprt.llr(&at.pairs[0])));
    let chart = Chart::new(&sprt.to_string(), "games", "log-likelihood ratio")
        .level(upper, &format!("accept H1: the lead is {}", sprt.elo1))
        .level(lower, &format!("accept H0: the lead is {}", sprt.elo0));
    Some(chart.series("LLR", iter::once((0.0, 0.0)).chain(ratios)))
}
