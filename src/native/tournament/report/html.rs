//! `report.html`: one page that needs no other file and runs no script.

use std::iter;

use super::table::{self, Table, percent};
use crate::native::plot::Chart;
use crate::native::stats::{Estimate, Pentanomial, Points};
use crate::native::tournament::config::MatchSettings;
use crate::native::tournament::schedule::ScheduleKind;
use crate::native::tournament::scoreboard::{PairResult, Tally};
use crate::native::tournament::{Config, Scoreboard};
use crate::text::escape_markup;

const STYLE: &str = include_str!("report.css");

const ELO_NOTE: &str = "Elo is against an engine's opponents, with its 95% interval from pairs of games. \
    LOS is the likelihood of superiority.";
const CROSS_NOTE: &str = "The score of the row against the column, with its wins, draws and losses.";
const PAIRS_NOTE: &str =
    "Pairs counts the openings from which the first engine took 0, ½, 1, 1½ and 2 points.";

/// The most points of a plotted curve.
const CURVE_POINTS: usize = 400;

/// The share of a match's start that the plot of Elo leaves out, whose swings would dwarf the rest.
const WARM_UP: f64 = 0.05;

pub fn html(config: &Config, settings: &MatchSettings, scoreboard: &Scoreboard) -> String {
    let title = escape_markup(&match &config.engines[..] {
        [_, _] => table::pairing_name(config, [0, 1]),
        engines => format!("A {} of {} engines", config.format, engines.len()),
    });
    let curves = curves(config, scoreboard);
    let body = [
        format!("<h1>{title}</h1>\n"),
        paragraph("summary", &summary(config, scoreboard)),
        table::sprt(scoreboard).map(|sprt| paragraph("verdict", &sprt)).unwrap_or_default(),
        table::caveats(scoreboard).iter().map(|caveat| paragraph("caveat", caveat)).collect(),
        section("Standings", &grid(&table::standings(config, scoreboard))),
        paragraph("note", ELO_NOTE),
        section("Cross-table", &cross_table(config, scoreboard)),
        paragraph("note", CROSS_NOTE),
        section("Pairings", &grid(&table::pairings(config, scoreboard))),
        paragraph("note", PAIRS_NOTE),
        figure(elo_chart(&curves)),
        figure(sprt_chart(scoreboard, &curves[0])),
        format!(
            "<div class=\"beside\">\n{}{}</div>\n",
            section("Endings", &grid(&endings(scoreboard))),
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

fn summary(config: &Config, scoreboard: &Scoreboard) -> String {
    let games = if scoreboard.is_complete() {
        scoreboard.games.to_string()
    } else {
        format!("{} of {}", scoreboard.games, scoreboard.schedule().games())
    };
    let variant = config.rules.variant().title();
    match (scoreboard.white.score(), scoreboard.white.count()) {
        (None, _) => format!("{variant}, {games} games."),
        (white, count) => {
            let drawn = percent(Some(scoreboard.white.of(Points::Draw) as f64 / count as f64));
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

fn settings_list(settings: &MatchSettings) -> String {
    table_of("settings", settings.iter().map(|(key, value)| cells("th", [key]) + &cells("td", [value])))
}

fn cross_table(config: &Config, scoreboard: &Scoreboard) -> String {
    let ranked: Vec<_> = scoreboard.standings().iter().map(|standing| standing.engine).collect();
    let name = |&engine: &usize| &config.engines[engine].name;
    let rows = ranked.iter().map(|engine| {
        let results = ranked.iter().map(|&opponent| cross_cell(scoreboard.between(*engine, opponent)));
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

fn endings(scoreboard: &Scoreboard) -> Table {
    let mut endings: Vec<_> = scoreboard.terminations.iter().collect();
    endings.sort_by(|(_, one), (_, other)| other.cmp(one));
    let rows = endings.into_iter().map(|(termination, &count)| {
        vec![
            termination.to_string(),
            count.to_string(),
            percent(Some(count as f64 / scoreboard.games as f64)),
        ]
    });
    iter::once(["Termination", "Games", "Share"].map(str::to_owned).to_vec()).chain(rows).collect()
}

/// One curve of the plots: its name, and its pairs after so many games of the match.
struct Curve {
    name: String,
    course: Vec<(f64, Pentanomial)>,
}

/// A curve for each pairing; in a round robin, which has too many of those, one for each engine.
fn curves(config: &Config, scoreboard: &Scoreboard) -> Vec<Curve> {
    let pairings = scoreboard.schedule().pairings();
    let by_engine = config.format == ScheduleKind::RoundRobin && pairings.len() > 1;
    let names: Vec<_> = if by_engine {
        config.engines.iter().map(|engine| engine.name.clone()).collect()
    } else {
        pairings.iter().map(|&engines| table::pairing_name(config, engines)).collect()
    };
    let mut curves: Vec<_> = names.into_iter().map(|name| Curve { name, course: Vec::new() }).collect();
    let (mut games, mut totals) = (0.0, vec![Pentanomial::default(); curves.len()]);
    for stretch in scoreboard.history.chunks(scoreboard.history.len().div_ceil(CURVE_POINTS).max(1)) {
        for &PairResult { pairing, points: [first, second] } in stretch {
            if by_engine {
                let [one, other] = pairings[pairing];
                totals[one].record(first, second);
                totals[other].record(first.reversed(), second.reversed());
            } else {
                totals[pairing].record(first, second);
            }
            games += 2.0;
        }
        curves.iter_mut().zip(&totals).for_each(|(curve, &pairs)| curve.course.push((games, pairs)));
    }
    curves
}

fn elo_chart(curves: &[Curve]) -> Option<Chart> {
    let title = match curves {
        [only] => format!("Elo of {}, with its 95% interval", only.name),
        _ => "Elo, with 95% intervals".to_owned(),
    };
    let (mut chart, mut is_blank) = (Chart::new(&title, "games", "Elo").level(0.0, ""), true);
    for Curve { name, course } in curves {
        let settled = &course[(course.len() as f64 * WARM_UP) as usize..];
        let estimates: Vec<_> = settled.iter().map(|(games, pairs)| (*games, Estimate::of(pairs))).collect();
        is_blank &= estimates.iter().all(|(_, estimate)| estimate.elo.is_none());
        let line = estimates.iter().filter_map(|&(games, estimate)| Some((games, estimate.elo?)));
        let band = estimates
            .iter()
            .filter_map(|&(games, estimate)| estimate.interval().map(|(low, high)| (games, low, high)));
        chart = chart.series(name, line).band(band);
    }
    (!is_blank).then_some(chart)
}

fn sprt_chart(scoreboard: &Scoreboard, curve: &Curve) -> Option<Chart> {
    let (sprt, _) = scoreboard.sprt()?;
    let (lower, upper) = sprt.bounds();
    let ratios = curve.course.iter().map(|(games, pairs)| (*games, sprt.llr(pairs)));
    let chart = Chart::new(&sprt.to_string(), "games", "log-likelihood ratio")
        .level(upper, &format!("accept H1: the lead is {}", sprt.elo1))
        .level(lower, &format!("accept H0: the lead is {}", sprt.elo0));
    Some(chart.series("LLR", iter::once((0.0, 0.0)).chain(ratios)))
}
