//! Records, `merels analyse`, `merels convert`, `merels diagram` and the server of `merels serve`.

mod analyse;
mod board;
mod careless;
mod coach;
#[path = "../common/mod.rs"]
mod common;
mod diagram;
mod explanations;
mod puzzles;
mod record;
mod serve;
mod shipped;
mod tables;

use serde_json::Value;

const START: &str = ".../.../.../....../.../.../... w 9 9 0 1";
/// By `f6-g7` and any capture.
const WIN_IN_ONE: &str = "WW./..W/.../....../.../B../B.B w 0 0 0 30";
/// 27 plies, with captures and a flight; White wins.
const GAME: &str = include_str!("../data/game.pgn");

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
