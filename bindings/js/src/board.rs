//! A game that is played move by move. `merels.d.ts` describes each method.
//!
//! A list of moves or points has blanks between them, since one string crosses over faster than many.

use merels::api::{GameData, Layout, OutcomeData, RecordData, RulesData, from_json, legal_move, to_json};
use merels::diagram::Diagram;
use merels::record::Record;
use merels::rules::{Bitboard, Color, Game};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Result;

/// As in the protocol: deeper than any count that could finish, and shallow enough for the stack.
const MAX_PERFT_DEPTH: u32 = 64;

#[wasm_bindgen]
pub struct Board(Game);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DiagramOptions {
    #[serde(default)]
    arrows: Vec<String>,
    caption: Option<String>,
    width: Option<u32>,
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str) -> Result<Self> {
        Ok(Self(GameData::read(game)?))
    }

    pub fn game(&self) -> String {
        to_json(&GameData::of(&self.0))
    }

    pub fn record(&self) -> String {
        to_json(&RecordData::of(Record::new(self.0.clone())))
    }

    pub fn rules(&self) -> String {
        to_json(&RulesData::of(self.0.rules()))
    }

    pub fn layout(&self) -> String {
        to_json(&Layout::from(self.0.rules().board()))
    }

    pub fn outcome(&self) -> String {
        to_json(&self.0.outcome().map(OutcomeData::from))
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn turn(&self) -> String {
        self.0.position().side().name().into()
    }

    /// White is 0, and Black 1.
    pub fn men(&self, side: usize) -> String {
        self.names(self.0.position().men(Color::ALL[side]))
    }

    pub fn marks(&self) -> String {
        self.names(self.0.position().marks())
    }

    pub fn spent(&self, side: usize) -> String {
        self.names(self.0.position().spent(Color::ALL[side]))
    }

    #[wasm_bindgen(js_name = removalsOwed)]
    pub fn removals_owed(&self, side: usize) -> u32 {
        self.0.position().removals_owed(Color::ALL[side])
    }

    fn names(&self, points: Bitboard) -> String {
        points.into_iter().map(|point| self.0.rules().board().name(point)).collect::<Vec<_>>().join(" ")
    }

    pub fn hand(&self, side: usize) -> u32 {
        self.0.position().hand(Color::ALL[side])
    }

    pub fn moves(&self) -> String {
        self.0.rules().move_texts(self.0.moves()).join(" ")
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        self.0.rules().move_texts(&self.0.legal_moves()).join(" ")
    }

    pub fn push(&mut self, text: &str) -> Result<String> {
        Ok(self.0.play_turn(text).map(|mv| self.0.move_text(mv))?)
    }

    pub fn pop(&mut self) -> Option<String> {
        self.0.undo().map(|mv| self.0.move_text(mv))
    }

    pub fn perft(&self, depth: &str) -> Result<f64> {
        let refusal =
            || JsError::new(&format!("perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {depth}"));
        let depth = depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH).ok_or_else(refusal)?;
        Ok(self.0.rules().perft(self.0.position(), depth) as f64)
    }

    pub fn svg(&self, options: &str) -> Result<String> {
        let DiagramOptions { arrows, caption, width } = from_json(options)?;
        let mut diagram = Diagram::new(*self.0.rules(), *self.0.position());
        for text in arrows {
            diagram = diagram.arrow(legal_move(&self.0, &text)?);
        }
        diagram = caption.into_iter().fold(diagram, Diagram::caption);
        Ok(width.into_iter().fold(diagram, Diagram::width).to_string())
    }
}
