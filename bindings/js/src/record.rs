//! Game records, from and to text.

use merels::api::{self, GameData, RecordData, from_json, to_json};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WriteOptions {
    notation: Option<String>,
}

#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(bytes: &[u8], options: &str) -> Result<String> {
    Ok(api::read_records(bytes, options)?)
}

#[wasm_bindgen(js_name = writeRecord)]
pub fn write_record(record: &str, options: &str) -> Result<String> {
    let notation = from_json::<WriteOptions>(options)?.notation.as_deref().map(api::notation).transpose()?;
    Ok(RecordData::read(record)?.to_pgn(notation.unwrap_or_default()))
}

/// Checks a record, and gives the game of its main line.
#[wasm_bindgen(js_name = mainLine)]
pub fn main_line(record: &str) -> Result<String> {
    Ok(to_json(&GameData::of(&RecordData::read(record)?.game)))
}
