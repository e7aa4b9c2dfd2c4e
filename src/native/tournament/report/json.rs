//! `result.json`. It holds no times, so equal games give an equal file.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::native::stats::{Points, Sprt, Verdict};
use crate::native::tournament::referee::Termination;
use crate::native::tournament::scoreboard::Tally;
use crate::native::tournament::{Config, Scoreboard};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    variant: &'a str,
    games: usize,
    scheduled: usize,
    complete: bool,
    repeats: usize,
    terminations: &'a BTreeMap<Termination, u64>,
    standings: Vec<Standing<'a>>,
    pairings: Vec<Pairing<'a>>,
    sprt: Option<Test>,
}

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: Figures,
    forfeits: u64,
}

#[derive(Serialize)]
struct Pairing<'a> {
    name: &'a str,
    opponent: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct Figures {
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    elo: Option<f64>,
    elo_interval: Option<(f64, f64)>,
    normalised_elo: Option<f64>,
    los: Option<f64>,
}

#[derive(Serialize)]
struct Test {
    #[serde(flatten)]
    sprt: Sprt,
    llr: f64,
    bounds: (f64, f64),
    accepted: Option<Verdict>,
}

impl Figures {
    fn of(tally: &Tally) -> Self {
        let estimate = tally.estimate();
        Self {
            wins: tally.games.of(Points::Win),
            draws: tally.games.of(Points::Draw),
            losses: tally.games.of(Points::Loss),
            pairs: tally.pairs.0,
            elo: estimate.elo,
            elo_interval: estimate.interval(),
            normalised_elo: estimate.normalised_elo,
            los: estimate.los,
        }
    }
}

pub fn json(config: &Config, board: &Scoreboard) -> String {
    let name = |engine: usize| config.engines[engine].name.as_str();
    let standings = board.standings().into_iter().map(|standing| Standing {
        name: name(standing.engine),
        figures: Figures::of(&standing.tally),
        forfeits: standing.forfeits,
    });
    let pairings = board.schedule().pairings().iter().zip(&board.pairings).map(|(&[one, other], tally)| {
        Pairing { name: name(one), opponent: name(other), figures: Figures::of(tally) }
    });
    let document = Document {
        version: VERSION,
        variant: config.rules.variant().name(),
        games: board.games,
        scheduled: board.schedule().games(),
        complete: board.is_complete(),
        repeats: board.repeats,
        terminations: &board.terminations,
        standings: standings.collect(),
        pairings: pairings.collect(),
        sprt: board.sprt().map(|(sprt, llr)| Test {
            sprt,
            llr,
            bounds: sprt.bounds(),
            accepted: board.verdict(),
        }),
    };
    serde_json::to_string_pretty(&document).expect("the document is plain data") + "\n"
}
