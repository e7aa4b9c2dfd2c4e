//! `report.html`: one page that needs no other file. Only its list of games needs the script.

use std::io::{self, Write};
use std::iter;
use std::path::Path;

use serde_json::json;

use super::caveats::caveats;
use super::charts::charts;
use super::games::{self, GameList, GameRow};
use super::ranking::Ranking;
use super::table::{self, Table, percent};
use crate::arena::matches::config::Config;
use crate::arena::matches::scoreboard::{Scoreboard, Tally};
use crate::arena::matches::settings::MatchSettings;
use crate::arena::stats::Points;
use crate::text::escape_markup;

const STYLE: &str = concat!(
    include_str!("page/report.css"),
    include_str!("page/games.css"),
    include_str!("../../../web/page/picture/picture.css"),
);
const GAMES_MARKUP: &str = include_str!("page/games.html");
const SCRIPT: &str = include_str!("page/games.js");
/// The browser board's picture, and the line of the script whose place it takes.
const PICTURE: &str = include_str!("../../../web/page/picture/picture.js");
const PICTURE_IMPORT: &str = r#"import { Picture } from "../../../../web/page/picture/picture.js";"#;

const LEAD_NOTE: &str = "Elo is the lead over the other engine, and LOS the likelihood of superiority.";
const RATING_NOTE: &str = "Elo comes from one fit over all pairs of games. \
    LOS/next is the likelihood that an engine is stronger than the one below it.";
const ZERO_NOTE: &str = " Zero is the mean of the engines, leaving out any with all or none of the points.";
const MISTAKE_NOTE: &str = " A mistake is a move that gives up a win or a draw, as the tables prove.";
const CROSS_NOTE: &str = "The score of the row against the column, with its wins, draws and losses.";
const PAIRS_NOTE: &str =
    "Pairs counts the openings from which the first engine took 0, ½, 1, 1½ and 2 points.";

/// The page at one moment of a match.
pub struct Page {
    /// All that comes before the games.
    head: String,
    games: Vec<GameRow>,
}

impl Page {
    pub fn new(
        config: &Config,
        settings: &MatchSettings,
        dir: &Path,
        scoreboard: &Scoreboard,
        games: &GameList,
    ) -> Self {
        let title = escape_markup(&match &config.engines[..] {
            [_, _] => table::pairing_name(config, [0, 1]),
            engines => format!("A {} of {} engines", config.format, engines.len()),
        });
        let body = body(config, settings, scoreboard);
        let about = games::script_json(&json!({
            "engines": config.engines.iter().map(|engine| &engine.name).collect::<Vec<_>>(),
            "board": games::board(&config.rules),
            "played": scoreboard.games,
            "command": config.command(dir),
        }));
        let head = format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}\
             <script type=\"application/json\" id=\"match-data\">{about}</script>\n"
        );
        Self { head, games: games.rows() }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}<script type=\"application/json\" id=\"games-data\">[", self.head)?;
        for (index, game) in self.games.iter().enumerate() {
            write!(out, "{}\n{}", if index > 0 { "," } else { "" }, game.as_str())?;
        }
        let script = SCRIPT.replace(PICTURE_IMPORT, PICTURE);
        write!(out, "]</script>\n<script type=\"module\">\n{script}</script>\n</body>\n</html>\n")
    }
}

fn body(config: &Config, settings: &MatchSettings, scoreboard: &Scoreboard) -> String {
    let ranking = Ranking::of(config, scoreboard);
    let elo_note = if ranking.is_one_scale { RATING_NOTE } else { LEAD_NOTE };
    let zero_note = if ranking.is_one_scale && config.anchor.is_none() { ZERO_NOTE } else { "" };
    let mistake_note = if config.tables.is_some() { MISTAKE_NOTE } else { "" };
    [
        paragraph("summary", &summary(config, scoreboard)),
        table::sprt(scoreboard).map(|sprt| paragraph("verdict", &sprt)).unwrap_or_default(),
        caveats(scoreboard, &ranking).iter().map(|caveat| paragraph("caveat", caveat)).collect(),
        section("Standings", &grid(&table::standings(config, &ranking))),
        paragraph("note", &[elo_note, zero_note, mistake_note].concat()),
        charts(config, scoreboard, &ranking)
            .iter()
            .map(|svg| format!("<figure>\n{svg}</figure>\n"))
            .collect(),
        GAMES_MARKUP.to_owned(),
        section("Cross-table", &cross_table(scoreboard, &ranking)),
        paragraph("note", CROSS_NOTE),
        section("Pairings", &grid(&table::pairings(config, scoreboard))),
        paragraph("note", PAIRS_NOTE),
        format!(
            "<div class=\"beside\">\n{}{}</div>\n",
            section("Endings", &grid(&endings(scoreboard))),
            section("Settings", &settings_list(settings))
        ),
    ]
    .concat()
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

fn cells(tag: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    texts.into_iter().map(|text| format!("<{tag}>{}</{tag}>", escape_markup(text.as_ref()))).collect()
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

fn cross_table(scoreboard: &Scoreboard, Ranking { places, .. }: &Ranking) -> String {
    let rows = places.iter().map(|place| {
        let tallies =
            places.iter().map(|other| scoreboard.between(place.standing.engine, other.standing.engine));
        cells("th", [place.name]) + &tallies.map(cross_cell).collect::<String>()
    });
    let headings = cells("th", places.iter().map(|place| place.name));
    table_of("cross", iter::once(format!("<td></td>{headings}")).chain(rows))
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
