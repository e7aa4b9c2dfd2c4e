//! A match's totals as plain text.

use super::caveats::caveats;
use super::ranking::{Place, Ranking};
use super::table::{Table, elo_cells, elo_text, or_dash, pairings, sprt, standings};
use crate::arena::matches::config::Config;
use crate::arena::matches::scoreboard::Scoreboard;

/// The standings and all that goes with them, for a terminal.
pub fn text(config: &Config, scoreboard: &Scoreboard) -> String {
    let ranking = Ranking::of(config, scoreboard);
    let mut lines = aligned(&standings(config, &ranking));
    if let [only] = &scoreboard.pairings[..] {
        let (name, pairs) = (&config.engines[0].name, only.pairs.0);
        let normalised = or_dash(only.estimate().normalised_elo, |elo| elo_text(elo, false));
        lines.push(format!(
            "Pairs in which {name} took 0, ½, 1, 1½, 2: {pairs:?}; normalised Elo {normalised}"
        ));
    } else {
        lines.push(String::new());
        lines.extend(aligned(&pairings(config, scoreboard)));
    }
    lines.extend(sprt(scoreboard));
    lines.extend(caveats(scoreboard, &ranking));
    lines.join("\n")
}

/// Which of the engines that are this binary had their opening book. To ask sets each of them up, so
/// this is no part of [`text`], which a terminal shows after every game.
pub fn books(config: &Config) -> Option<String> {
    let uses: Vec<_> = config
        .engines
        .iter()
        .map(|engine| (engine.name.as_str(), engine.program.uses_book(&config.rules)))
        .collect();
    let named = |(word, is_on)| {
        let names: Vec<_> =
            uses.iter().filter(|&&(_, uses)| uses == Some(is_on)).map(|&(name, _)| name).collect();
        (!names.is_empty()).then(|| format!("{word} for {}", names.join(", ")))
    };
    let parts: Vec<_> = [("on", true), ("off", false)].into_iter().filter_map(named).collect();
    (!parts.is_empty()).then(|| format!("The opening book was {}.", parts.join("; ")))
}

/// The state of the match in brief, for a log.
pub fn one_line(config: &Config, scoreboard: &Scoreboard) -> String {
    let Place { name, elo, interval, .. } = Ranking::of(config, scoreboard).places[0];
    let cells = elo_cells(elo, interval, config.anchor.is_some());
    let sprt = sprt(scoreboard).map(|sprt| format!("; {sprt}")).unwrap_or_default();
    format!("{} games: {name} has Elo {} {}{sprt}", scoreboard.games, cells[0].1, cells[1].1)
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
