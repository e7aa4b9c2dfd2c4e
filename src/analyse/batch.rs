//! Cuts a stream of positions and games into jobs of one position each, and works them off.

use std::io::BufRead;
use std::sync::Arc;

use super::exam::{Answer, AnswerError};
use super::finding::{Analyst, Finding};
use super::ordered;
use crate::engine::{Engine, Limits, Signals};
use crate::record::{Entry, ReadError, Reader, Record};
use crate::rules::Game;

/// News of a batch, in the order of its input. `Work` is what has been done on a position.
#[derive(Debug)]
pub enum Event<Work = Finding> {
    Position(Subject, Work),
    Title { line: usize },
    Fault(Fault),
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error("line {0}: {1}")]
    Exam(usize, AnswerError),
}

/// Where a position comes from.
#[derive(Debug)]
pub enum Subject {
    Alone { line: usize, game: Game, answer: Option<Answer> },
    InGame(Ply),
}

impl Subject {
    /// Whether the best move found is right, if this is a position of an exam.
    pub fn is_solved_by(&self, finding: &Finding) -> Option<bool> {
        match self {
            Self::Alone { answer, .. } => answer.as_ref().map(|answer| answer.accepts(finding.best())),
            Self::InGame(_) => None,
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
pub fn analyse<E: Send>(
    reader: Reader<impl BufRead + Send>,
    engines: &mut [Engine],
    limits: &Limits,
    mut deliver: impl FnMut(Event) -> Result<(), E> + Send,
) -> Result<(), E> {
    let signals = &Signals::new();
    let mut games = 0;
    let jobs = reader.flat_map(move |entry| jobs(entry, &mut games));
    let workers = engines.iter_mut().map(|engine| {
        let mut worker = Worker { analyst: Analyst { engine, limits, signals }, replay: None };
        move |job| worker.work(job)
    });
    ordered::map(jobs, workers, |event| deliver(event).inspect_err(|_| signals.stop()))
}

fn jobs(entry: Result<Entry, ReadError>, games: &mut usize) -> Vec<Event<()>> {
    match entry {
        Err(error) => vec![Event::Fault(error.into())],
        Ok(Entry::Title { line }) => vec![Event::Title { line }],
        Ok(Entry::Position { line, game, remark }) => vec![match Answer::parse(&game, &remark) {
            Ok(answer) => Event::Position(Subject::Alone { line, game, answer }, ()),
            Err(error) => Event::Fault(Fault::Exam(line, error)),
        }],
        Ok(Entry::Game { line, record }) => {
            *games += 1;
            // A finished end has nothing to search, unless it is all that there is.
            let moves = record.game.moves().len();
            let last = moves.saturating_sub(usize::from(record.game.outcome().is_some()));
            let record = Arc::new(record);
            let ply =
                |index| Ply { line, number: *games, record: record.clone(), index, is_last: index == last };
            (0..=last).map(|index| Event::Position(Subject::InGame(ply(index)), ())).collect()
        }
    }
}

struct Worker<'a> {
    analyst: Analyst<'a>,
    /// A game's number, and that game as far as this worker has come, so that it is played only once.
    replay: Option<(usize, Game)>,
}

impl Worker<'_> {
    fn work(&mut self, job: Event<()>) -> Event {
        match job {
            Event::Position(subject, ()) => {
                let finding = match &subject {
                    Subject::Alone { game, .. } => self.analyst.examine(game, None),
                    Subject::InGame(ply) => self.examine(ply),
                };
                Event::Position(subject, finding)
            }
            Event::Title { line } => Event::Title { line },
            Event::Fault(fault) => Event::Fault(fault),
        }
    }

    fn examine(&mut self, ply: &Ply) -> Finding {
        let whole = &ply.record.game;
        self.replay.take_if(|(number, _)| *number != ply.number);
        let start = || (ply.number, Game::from_position(*whole.rules(), whole.positions()[0]));
        let (_, game) = self.replay.get_or_insert_with(start);
        for &mv in &whole.moves()[game.moves().len()..ply.index] {
            game.play(mv);
        }
        self.analyst.examine(game, whole.moves().get(ply.index).copied())
    }
}
