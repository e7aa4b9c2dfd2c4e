//! The page's charts.

use std::iter;

use super::ranking::{Place, Ranking};
use crate::arena::matches::config::Config;
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::stats::{Estimate, Pentanomial};
use crate::plot::{Chart, IntervalChart};

/// The most points of a plotted curve.
const CURVE_POINTS: usize = 400;

/// The share of a match's start that the plot of Elo leaves out, whose swings would dwarf the rest.
const WARM_UP: f64 = 0.05;

/// Each chart as SVG: the ratings of many engines, or the course of a match of two.
pub(super) fn charts(config: &Config, scoreboard: &Scoreboard, ranking: &Ranking) -> Vec<String> {
    if config.engines.len() > 2 {
        return ranking.groups().map(|group| ratings_chart(group).to_string()).collect();
    }
    let course = course(scoreboard);
    let charts = [elo_chart(config, &course), sprt_chart(scoreboard, &course)];
    charts.iter().flatten().map(Chart::to_string).collect()
}

fn ratings_chart(group: &[Place]) -> IntervalChart {
    let rows = group.iter().filter_map(|place| Some((place.name, place.elo?, place.interval?)));
    IntervalChart::new("Ratings, with 95% intervals", rows)
}

/// The first engine's pairs after so many games.
fn course(scoreboard: &Scoreboard) -> Vec<(f64, Pentanomial)> {
    let mut pairs = Pentanomial::default();
    let stretches = scoreboard.history.chunks(scoreboard.history.len().div_ceil(CURVE_POINTS).max(1));
    let totals = stretches.map(|stretch| {
        stretch.iter().for_each(|&[first, second]| pairs.record(first, second));
        (2.0 * pairs.count() as f64, pairs)
    });
    totals.collect()
}

fn elo_chart(config: &Config, course: &[(f64, Pentanomial)]) -> Option<Chart> {
    let settled = &course[(course.len() as f64 * WARM_UP) as usize..];
    let estimates = settled.iter().map(|(games, pairs)| (*games, Estimate::of(pairs)));
    let points: Vec<_> =
        estimates.filter_map(|(games, estimate)| Some((games, estimate.elo?, estimate.interval?))).collect();
    let title = format!("Elo of {}, with its 95% interval", config.engines[0].name);
    let chart = Chart::new(&title, "games", "Elo")
        .level(0.0, "")
        .series("", points.iter().map(|&(games, elo, _)| (games, elo)))
        .band(points.iter().map(|&(games, _, (low, high))| (games, low, high)));
    (points.len() > 1).then_some(chart)
}

fn sprt_chart(scoreboard: &Scoreboard, course: &[(f64, Pentanomial)]) -> Option<Chart> {
    let (sprt, _) = scoreboard.sprt()?;
    let (lower, upper) = sprt.bounds();
    let ratios = course.iter().map(|(games, pairs)| (*games, sprt.llr(pairs)));
    let chart = Chart::new(&sprt.to_string(), "games", "log-likelihood ratio")
        .level(upper, &format!("accept H1: the lead is {}", sprt.elo1))
        .level(lower, &format!("accept H0: the lead is {}", sprt.elo0));
    Some(chart.series("LLR", iter::once((0.0, 0.0)).chain(ratios)))
}
