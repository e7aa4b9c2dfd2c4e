//! A finding as the fields that programs read.

use serde::Serialize;

use super::batch::Subject;
use super::finding::Finding;
use super::judgement::Judgement;
use crate::engine::Score;
use crate::record::Verdict;

/// `{"cp":12}` or `{"mate":-3}`.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JsonScore {
    Cp(i32),
    Mate(i32),
}

impl From<Score> for JsonScore {
    fn from(score: Score) -> Self {
        match score {
            Score::Cp(cp) => Self::Cp(cp),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Row {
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
}

impl Row {
    /// Without the fields that tell where the position comes from.
    pub fn new(finding: &Finding) -> Self {
        let (rules, played) = (&finding.rules, finding.played);
        Self {
            fen: rules.fen(&finding.position),
            bestmove: finding.best().map(|mv| rules.move_text(mv)),
            score: finding.score.map(JsonScore::from),
            depth: finding.depth,
            nodes: finding.nodes,
            pv: finding.pv_text(),
            ply: None,
            played: played.map(|played| rules.move_text(played.mv)),
            played_score: played.and_then(|played| played.score).map(JsonScore::from),
            value: finding.value.map(|value| value.to_string()),
            played_value: played.and_then(|played| played.value).map(|value| value.to_string()),
            judgement: finding.judgement(),
            remark: finding.remark(),
            result: finding.outcome.map(|outcome| Verdict::from(outcome).to_string()),
            correct: None,
            game: None,
            line: None,
        }
    }

    pub(super) fn of(subject: &Subject, finding: &Finding) -> Self {
        let row = Self::new(finding);
        match subject {
            Subject::Alone { line, .. } => {
                Self { correct: subject.is_solved_by(finding), line: Some(*line), ..row }
            }
            Subject::InGame(ply) => {
                Self { ply: Some(ply.index + 1), game: Some(ply.number), line: Some(ply.line), ..row }
            }
        }
    }
}
