//! A game that is played move by move. `merels.d.ts` describes each method.

use merels::diagram::Diagram;
use merels::record::{GameResult, Record};
use merels::rules::{Bitboard, Color, Game, Point};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::game::{RuleValues, Setup, move_texts, parse_move};
use crate::record::RecordData;
use crate::{Result, json};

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
    pub fn new(setup: &str) -> Result<Self> {
        json::read::<Setup>(setup)?.play().map(Self)
    }

    pub fn rules(&self) -> String {
        json::write(&RuleValues::of(self.0.rules()))
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn setup(&self) -> String {
        json::write(&Setup::of(&self.0))
    }

    pub fn turn(&self) -> String {
        color_name(self.0.position().side()).into()
    }

    /// With blanks between them, since one string crosses over faster than many.
    pub fn moves(&self) -> String {
        move_texts(self.0.rules(), self.0.moves()).join(" ")
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        move_texts(self.0.rules(), &self.0.legal_moves()).join(" ")
    }

    pub fn push(&mut self, text: &str) -> Result<String> {
        self.0.play_all([text])?;
        Ok(self.0.moves().last().map(|&mv| self.0.move_text(mv)).expect("a move was played"))
    }

    pub fn pop(&mut self) -> Option<String> {
        self.0.undo().map(|mv| self.0.move_text(mv))
    }

    pub fn outcome(&self) -> String {
        json::write(&self.0.outcome().map(|outcome| {
            json!({
                "winner": outcome.winner.map(color_name),
                "ending": outcome.ending.name(),
                "result": GameResult::from(outcome).to_string(),
                "text": outcome.to_string(),
            })
        }))
    }

    pub fn perft(&self, depth: &str) -> Result<f64> {
        let refusal =
            || JsError::new(&format!("perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {depth}"));
        let depth = depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH).ok_or_else(refusal)?;
        Ok(self.0.rules().perft(self.0.position(), depth) as f64)
    }

    pub fn men(&self) -> String {
        let side = |color| self.names(self.0.position().men(color));
        json::write(&json!({ "white": side(Color::White), "black": side(Color::Black) }))
    }

    pub fn hands(&self) -> String {
        let side = |color| self.0.position().hand(color);
        json::write(&json!({ "white": side(Color::White), "black": side(Color::Black) }))
    }

    pub fn layout(&self) -> String {
        let board = self.0.rules().board();
        let edges_from = |from: Point| {
            let later = board.neighbours(from.bit()).into_iter().filter(move |to| to.index() > from.index());
            later.map(move |to| self.names(from.bit() | to.bit()))
        };
        json::write(&json!({
            "points": self.names(board.points()),
            "edges": board.points().into_iter().flat_map(edges_from).collect::<Vec<_>>(),
            "lines": board.lines().into_iter().map(|line| self.names(line)).collect::<Vec<_>>(),
        }))
    }

    pub fn svg(&self, options: &str) -> Result<String> {
        let DiagramOptions { arrows, caption, width } = json::read(options)?;
        let mut diagram = Diagram::new(*self.0.rules(), *self.0.position());
        for text in arrows {
            diagram = diagram.arrow(parse_move(&self.0, &text)?);
        }
        diagram = caption.into_iter().fold(diagram, Diagram::caption);
        Ok(width.into_iter().fold(diagram, Diagram::width).to_string())
    }

    pub fn record(&self) -> String {
        json::write(&RecordData::of(Record::new(self.0.clone())))
    }

    fn names(&self, points: Bitboard) -> Vec<&'static str> {
        let mut names: Vec<_> = points.into_iter().map(|point| self.0.rules().board().name(point)).collect();
        names.sort_unstable();
        names
    }
}

fn color_name(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}
