//! Cuts a stream of positions and games into jobs of one position each, and works them off.

use std::io::{self, BufRead};
use std::sync::Arc;

use crate::api::Fields;
use crate::engine::{Engine, Limits, Signals};
use crate::record::{Entry, ReadError, Reader, Record, Warning};
use crate::review::exam::{Answer, AnswerError};
use crate::review::{Analysis, Reviewer, last_to_review};
use crate::rules::Color;
use crate::system::ordered;

/// News of a batch, in the order of its input. `Work` is what has been done on a position.
#[derive(Debug)]
pub enum BatchEvent<Work = Analysis> {
    Position(Subject, Work),
    Warning(Warning),
    Error(InputError),
}

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error("line {0}: {1}")]
    Exam(usize, AnswerError),
}

/// Where a position comes from.
#[derive(Debug)]
pub enum Subject {
    Alone { line: usize, record: Box<Record>, answer: Option<Answer> },
    InGame(Ply),
}

impl Subject {
    /// Whether the best move found is right, if this is a position of an exam.
    pub fn is_solved_by(&self, analysis: &Analysis) -> Option<bool> {
        match self {
            Self::Alone { answer, .. } => answer.as_ref().map(|answer| answer.accepts(analysis.best())),
            Self::InGame(_) => None,
        }
    }

    /// The fields of an analysis, with those that tell where its position comes from.
    pub fn fields(&self, analysis: &Analysis) -> Fields {
        let fields = Fields::new(analysis);
        match self {
            Self::Alone { line, .. } => {
                Fields { correct: self.is_solved_by(analysis), line: Some(*line), ..fields }
            }
            Self::InGame(ply) => {
                let [white, black] = Color::ALL.map(|side| ply.record.player(side).map(str::to_owned));
                Fields {
                    ply: Some(ply.index + 1),
                    game: Some(ply.number),
                    line: Some(ply.line),
                    white,
                    black,
                    ..fields
                }
            }
        }
    }
}

/// The position of a game after `index` moves.
#[derive(Debug)]
pub struct Ply {
    /// On which the game begins.
    pub line: usize,
    /// The game's place among the games, from 1.
    pub number: usize,
    pub record: Arc<Record>,
    pub index: usize,
    pub is_last: bool,
}

/// Analyses all that `reader` yields, with a thread for each engine, until `deliver` fails.
pub fn analyse(
    reader: Reader<impl BufRead + Send>,
    engines: &mut [Engine],
    limits: &Limits,
    mut deliver: impl FnMut(BatchEvent) -> io::Result<()> + Send,
) -> io::Result<()> {
    let signals = &Signals::new();
    let mut games = 0;
    let jobs = reader.flat_map(move |entry| jobs(entry, &mut games));
    let workers = engines.iter_mut().map(|engine| {
        let mut reviewer = Reviewer::new(engine, limits, signals);
        move |job| work(&mut reviewer, job)
    });
    ordered::map(jobs, workers, |event| deliver(event).inspect_err(|_| signals.stop()))
}

fn jobs(entry: Result<Entry, ReadError>, games: &mut usize) -> Vec<BatchEvent<()>> {
    match entry {
        Err(error) => vec![BatchEvent::Error(error.into())],
        Ok(Entry::Warning(warning)) => vec![BatchEvent::Warning(warning)],
        Ok(Entry::Position { line, game, remark, intro }) => vec![match Answer::parse(&game, &remark) {
            Ok(answer) => {
                let record = Box::new(Record::of_position(game, intro, &remark));
                BatchEvent::Position(Subject::Alone { line, record, answer }, ())
            }
            Err(error) => BatchEvent::Error(InputError::Exam(line, error)),
        }],
        Ok(Entry::Game { line, record }) => {
            *games += 1;
            let last = last_to_review(&record.game);
            let record = Arc::new(record);
            let ply =
                |index| Ply { line, number: *games, record: record.clone(), index, is_last: index == last };
            (0..=last).map(|index| BatchEvent::Position(Subject::InGame(ply(index)), ())).collect()
        }
    }
}

fn work(reviewer: &mut Reviewer, job: BatchEvent<()>) -> BatchEvent {
    match job {
        BatchEvent::Position(subject, ()) => {
            let analysis = match &subject {
                Subject::Alone { record, .. } => reviewer.position(&record.game),
                Subject::InGame(ply) => reviewer.ply(&ply.record.game, ply.index),
            };
            BatchEvent::Position(subject, analysis)
        }
        BatchEvent::Warning(warning) => BatchEvent::Warning(warning),
        BatchEvent::Error(error) => BatchEvent::Error(error),
    }
}
