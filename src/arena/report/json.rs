//! `result.json`. It holds no times, so equal games give an equal file.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ranking::{Place, Ranking};
use crate::arena::matches::config::Config;
use crate::arena::matches::scoreboard::{Scoreboard, Tally};
use crate::arena::referee::Termination;
use crate::arena::stats::{Points, Sprt, Verdict};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct ResultJson<'a> {
    version: u32,
    variant: &'a str,
    games: usize,
    scheduled: usize,
    complete: bool,
    repeats: usize,
    doubts: &'a [String],
    terminations: &'a BTreeMap<Termination, u64>,
    standings: Vec<StandingJson<'a>>,
    pairings: Vec<PairingJson<'a>>,
    sprt: Option<SprtJson>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: TallyJson,
    forfeits: u64,
    group: Option<usize>,
    los_next: Option<f64>,
    mistakes: Option<u64>,
    moves_judged: Option<u64>,
}

#[derive(Serialize)]
struct PairingJson<'a> {
    name: &'a str,
    opponent: &'a str,
    #[serde(flatten)]
    figures: TallyJson,
}

/// One side's results and what they say of its strength.
#[derive(Serialize)]
pub struct TallyJson {
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    elo: Option<f64>,
    elo_interval: Option<(f64, f64)>,
    normalised_elo: Option<f64>,
    los: Option<f64>,
    too_few_games: bool,
}

#[derive(Serialize)]
struct SprtJson {
    #[serde(flatten)]
    sprt: Sprt,
    llr: f64,
    bounds: (f64, f64),
    accepted: Option<Verdict>,
}

impl TallyJson {
    pub(in crate::arena) fn of(tally: &Tally) -> Self {
        let estimate = tally.estimate();
        Self {
            wins: tally.games.of(Points::Win),
            draws: tally.games.of(Points::Draw),
            losses: tally.games.of(Points::Loss),
            pairs: tally.pairs.0,
            elo: estimate.elo,
            elo_interval: estimate.interval,
            normalised_elo: estimate.normalised_elo,
            los: estimate.los,
            too_few_games: tally.pairs.is_small(),
        }
    }
}

impl<'a> StandingJson<'a> {
    fn of(Place { name, standing, elo, interval, group, los_next }: Place<'a>) -> Self {
        Self {
            name,
            figures: TallyJson { elo, elo_interval: interval, ..TallyJson::of(&standing.tally) },
            forfeits: standing.forfeits,
            group,
            los_next,
            mistakes: standing.accuracy.map(|accuracy| accuracy.mistakes),
            moves_judged: standing.accuracy.map(|accuracy| accuracy.moves_judged),
        }
    }
}

pub fn json(config: &Config, scoreboard: &Scoreboard) -> String {
    let name = |engine: usize| config.engines[engine].name.as_str();
    let standings = Ranking::of(config, scoreboard).places.into_iter().map(StandingJson::of);
    let pairings =
        scoreboard.schedule().pairings().iter().zip(&scoreboard.pairings).map(|(&[one, other], tally)| {
            PairingJson { name: name(one), opponent: name(other), figures: TallyJson::of(tally) }
        });
    let document = ResultJson {
        version: VERSION,
        variant: config.rules.variant().name(),
        games: scoreboard.games,
        scheduled: scoreboard.schedule().games(),
        complete: scoreboard.is_complete(),
        repeats: scoreboard.repeats,
        doubts: &scoreboard.doubts,
        terminations: &scoreboard.terminations,
        standings: standings.collect(),
        pairings: pairings.collect(),
        sprt: scoreboard.sprt().map(|(sprt, llr)| SprtJson {
            sprt,
            llr,
            bounds: sprt.bounds(),
            accepted: scoreboard.verdict(),
        }),
    };
    serde_json::to_string_pretty(&document).expect("the document is plain data") + "\n"
}
