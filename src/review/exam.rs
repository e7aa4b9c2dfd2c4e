//! Positions with known answers.

#[cfg(feature = "cli")]
pub use super::exam_score::ExamScore;
use crate::record::value_word;
use crate::rules::{Game, Move, MoveError};
use crate::tables::Wdl;
use crate::text::excerpt;

/// A position's value, and the moves that keep it.
#[derive(Clone, Debug)]
pub struct Answer {
    value: Wdl,
    moves: Vec<Move>,
}

#[derive(Debug, thiserror::Error)]
pub enum AnswerError {
    #[error("the exam gives a value but no right move: write 'position; value; moves'")]
    NoMove,
    #[error("the exam's value is win, draw or loss, not '{0}'")]
    Value(String),
    #[error("the exam's move '{0}': {1}")]
    Move(String, MoveError),
}

impl Answer {
    /// Reads `draw; a1 a4` or `win 21; b2-d2`. Any other remark is no answer.
    pub fn parse(game: &Game, remark: &str) -> Result<Option<Self>, AnswerError> {
        let mut fields = remark.splitn(3, if remark.contains(';') { &[';'][..] } else { &[',', '\t'] });
        let (Some(value), Some(moves)) = (fields.next(), fields.next()) else { return Ok(None) };
        let words = |field| {
            str::split(field, |c: char| c.is_whitespace() || c == ',' || c == '"')
                .filter(|word| !word.is_empty())
        };
        let parse = |text| {
            let mv = game.rules().parse_move(game.position(), text);
            mv.map_err(|cause| AnswerError::Move(excerpt(text), cause))
        };
        let Some(value) = Wdl::ALL.into_iter().find(|wdl| Some(wdl.name()) == value_word(value)) else {
            // Skipping a damaged line would change the exam unseen.
            let mut firsts = [moves].into_iter().chain(fields).filter_map(|field| words(field).next());
            let has_move = firsts.any(|text| parse(text).is_ok());
            return if has_move { Err(AnswerError::Value(excerpt(value.trim()))) } else { Ok(None) };
        };
        let moves = words(moves).map(parse).collect::<Result<Vec<_>, _>>()?;
        if moves.is_empty() { Err(AnswerError::NoMove) } else { Ok(Some(Self { value, moves })) }
    }

    pub fn value(&self) -> Wdl {
        self.value
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    #[cfg(feature = "cli")]
    pub fn accepts(&self, mv: Option<Move>) -> bool {
        mv.is_some_and(|mv| self.moves.contains(&mv))
    }
}
