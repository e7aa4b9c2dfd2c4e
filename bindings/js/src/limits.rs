//! The bounds of a search, as JavaScript writes them.

use std::time::Duration;

use merels::engine::{Clock, Limits};
use merels::rules::Game;
use serde::Deserialize;
use wasm_bindgen::JsError;

use crate::Result;
use crate::game::parse_move;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct LimitValues {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<Milliseconds>,
    clock: Option<ClockValues>,
    mate: Option<u32>,
    searchmoves: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ClockValues {
    remaining: Milliseconds,
    #[serde(default)]
    increment: Milliseconds,
    moves_to_go: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
struct Milliseconds(Duration);

impl TryFrom<f64> for Milliseconds {
    type Error = String;

    fn try_from(number: f64) -> std::result::Result<Self, String> {
        let time = Duration::try_from_secs_f64(number / 1000.0);
        time.map(Self).map_err(|_| format!("{number} is no number of milliseconds"))
    }
}

impl LimitValues {
    pub fn read(&self, game: &Game) -> Result<Limits> {
        if self.searchmoves.as_ref().is_some_and(Vec::is_empty) {
            return Err(JsError::new("searchmoves is empty, which leaves no move to choose"));
        }
        let clock = |clock: &ClockValues| Clock {
            remaining: clock.remaining.0,
            increment: clock.increment.0,
            moves_to_go: clock.moves_to_go,
        };
        let searchmoves = self.searchmoves.iter().flatten().map(|text| parse_move(game, text));
        Ok(Limits {
            depth: self.depth,
            nodes: self.nodes,
            movetime: self.movetime.map(|time| time.0),
            clock: self.clock.as_ref().map(clock),
            mate: self.mate,
            searchmoves: searchmoves.collect::<Result<_>>()?,
            ..Limits::default()
        })
    }
}
