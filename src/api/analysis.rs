//! An analysis as the fields that programs read.

use serde::Serialize;

use super::game::OutcomeData;
use super::search::{JsonScore, LineData};
use crate::engine::Line;
use crate::record::GameResult;
use crate::review::{Analysis, Judgement, Motif};

#[derive(Debug, Serialize)]
pub struct LineFields {
    pub score: JsonScore,
    pub depth: u32,
    pub pv: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Fields {
    pub fen: String,
    pub bestmove: Option<String>,
    pub score: Option<JsonScore>,
    pub depth: u32,
    pub nodes: u64,
    pub pv: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_score: Option<JsonScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spoiled: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_spoiled: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judgement: Option<Judgement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correct: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multipv: Option<Vec<LineFields>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motifs: Option<Vec<Motif>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_expected: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub white: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub black: Option<String>,
}

impl Fields {
    /// Without the fields that tell where the position comes from.
    pub fn new(analysis: &Analysis) -> Self {
        let (rules, played, why) = (&analysis.rules, analysis.played, analysis.explanation.as_ref());
        Self {
            fen: rules.fen(&analysis.position),
            bestmove: analysis.best().map(|mv| rules.move_text(mv)),
            score: analysis.score.map(JsonScore::from),
            depth: analysis.depth,
            nodes: analysis.nodes,
            pv: analysis.move_texts(&analysis.pv),
            ply: None,
            played: played.map(|played| rules.move_text(played.mv)),
            played_score: played.and_then(|played| played.score).map(JsonScore::from),
            value: analysis.value.map(|value| value.to_string()),
            played_value: played.and_then(|played| played.value).map(|value| value.to_string()),
            spoiled: analysis.spoiled.map(|value| value.to_string()),
            played_spoiled: played.and_then(|played| played.spoiled).map(|value| value.to_string()),
            judgement: analysis.judgement(),
            remark: analysis.remark(),
            result: analysis.outcome.map(|outcome| GameResult::from(outcome).to_string()),
            correct: None,
            game: None,
            line: None,
            multipv: None,
            refutation: why.map(|why| rules.move_texts(&why.refutation)),
            motifs: why.map(|why| why.motifs.clone()),
            explanation: why.map(|why| why.text.clone()),
            expected: analysis.expected().map(|(before, _)| before.name()),
            played_expected: analysis.expected().map(|(_, after)| after.name()),
            white: None,
            black: None,
        }
    }

    /// Of a game's position after `index` moves.
    pub fn at(analysis: &Analysis, index: usize) -> Self {
        Self { ply: Some(index + 1), ..Self::new(analysis) }
    }

    /// With all the lines that were searched, best first.
    pub fn with_lines(self, analysis: &Analysis) -> Self {
        let fields = |line: &Line| LineFields {
            score: line.score.into(),
            depth: line.depth,
            pv: analysis.move_texts(&line.pv),
        };
        Self { multipv: Some(analysis.lines.iter().map(fields).collect()), ..self }
    }
}

/// The fields, with the rest of what an analysis knows.
#[derive(Debug, Serialize)]
pub struct AnalysisData {
    #[serde(flatten)]
    fields: Fields,
    turn: &'static str,
    move_number: u32,
    outcome: Option<OutcomeData>,
    lines: Vec<LineData>,
}

impl AnalysisData {
    /// Of the position after `index` moves.
    pub fn new(analysis: &Analysis, index: usize) -> Self {
        Self {
            fields: Fields::at(analysis, index),
            turn: analysis.position.side().name(),
            move_number: analysis.position.move_number(),
            outcome: analysis.outcome.map(OutcomeData::from),
            lines: LineData::all(&analysis.rules, &analysis.lines),
        }
    }
}
