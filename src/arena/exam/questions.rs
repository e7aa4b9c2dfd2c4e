//! The positions of an exam, from a file or from those that ship with Merels.

use std::io::BufRead;

use crate::record::{Entry, ReadError, Reader, Warning};
use crate::review::exam::{Answer, AnswerError};
use crate::rules::{Game, Rules};
use crate::tables::stamp::TableRules;

const MAX_QUESTIONS: usize = 1_000_000;

#[derive(Debug)]
pub struct Question {
    pub line: usize,
    pub game: Game,
    pub answer: Answer,
}

#[derive(Debug, thiserror::Error)]
pub enum QuestionError {
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error("line {0}: {1}")]
    Answer(usize, AnswerError),
    #[error("line {0}: an exam's line is 'position; value; moves'")]
    NoAnswer(usize),
    #[error("line {0}: the game is over in this position")]
    Finished(usize),
    #[error("line {0}: the rules are not those of the first position")]
    MixedRules(usize),
    #[error("it holds no position")]
    Empty,
    #[error("an exam may have {MAX_QUESTIONS} positions")]
    TooMany,
}

/// Each begins with the line that names its rules.
const SHIPPED: [&str; 5] = [
    include_str!("../../../exams/nine.txt"),
    include_str!("../../../exams/noflying.txt"),
    include_str!("../../../exams/twelve.txt"),
    include_str!("../../../exams/lasker.txt"),
    include_str!("../../../exams/gar.txt"),
];

/// The exam that ships for this game, unless an option is set against its rules. Even a looser
/// draw rule changes some answers.
pub fn shipped(rules: Rules) -> Option<Vec<Question>> {
    let read = |text: &str| read(Reader::new(text.as_bytes(), rules), drop).ok();
    SHIPPED
        .into_iter()
        .filter_map(read)
        .find(|questions| TableRules::agree(questions[0].game.rules(), &rules))
}

/// All questions, which are at least one and have the same rules. A bad line would change the exam,
/// so it is an error.
pub fn read(
    reader: Reader<impl BufRead>,
    mut warn: impl FnMut(Warning),
) -> Result<Vec<Question>, QuestionError> {
    let mut questions: Vec<Question> = Vec::new();
    for entry in reader.without_set_ups() {
        let question = match entry? {
            Entry::Position { line, game, remark, .. } => Question::new(line, game, &remark)?,
            Entry::Game { line, .. } => return Err(QuestionError::NoAnswer(line)),
            Entry::Warning(warning) => {
                warn(warning);
                continue;
            }
        };
        if questions.first().is_some_and(|first| first.game.rules() != question.game.rules()) {
            return Err(QuestionError::MixedRules(question.line));
        }
        if questions.len() == MAX_QUESTIONS {
            return Err(QuestionError::TooMany);
        }
        questions.push(question);
    }
    if questions.is_empty() { Err(QuestionError::Empty) } else { Ok(questions) }
}

impl Question {
    fn new(line: usize, game: Game, remark: &str) -> Result<Self, QuestionError> {
        if game.outcome().is_some() {
            return Err(QuestionError::Finished(line));
        }
        let answer = Answer::parse(&game, remark).map_err(|cause| QuestionError::Answer(line, cause))?;
        Ok(Self { line, game, answer: answer.ok_or(QuestionError::NoAnswer(line))? })
    }
}
