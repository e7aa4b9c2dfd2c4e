//! Giving an exam to an engine, on the terms of a match.

mod marks;
pub mod questions;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use marks::Marks;
use questions::Question;

use crate::arena::client::{EnginePool, EngineSpec, ProcessContext, StartError};
use crate::arena::referee::{Failure, Referee};
use crate::rules::Move;
use crate::system::ordered;

#[derive(Debug, thiserror::Error)]
pub enum ExamError {
    #[error("the engine")]
    Start(#[from] StartError),
    #[error("the engine's protocol can set up none of the positions")]
    NoSetup,
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Threads(#[from] io::Error),
}

pub struct Exam<'a> {
    /// At least one, all with the same rules.
    pub questions: &'a [Question],
    pub engine: &'a EngineSpec,
    pub concurrency: usize,
    /// Ends the exam once it is set.
    pub halt: Arc<AtomicBool>,
}

impl Exam<'_> {
    /// Each position is a new game. An engine that forfeits has erred, and is started again.
    pub fn give(&self, warn: impl Fn(&str), tick: impl Fn() + Sync) -> Result<Marks, ExamError> {
        let (rules, referee) = (*self.questions[0].game.rules(), Referee::default());
        let can_ask =
            |question: &&Question| self.engine.program.protocol.can_set_up(&rules, question.game.position());
        let asked: Vec<_> = self.questions.iter().filter(can_ask).collect();
        if asked.is_empty() {
            return Err(ExamError::NoSetup);
        }
        let context = ProcessContext { halt: self.halt.clone(), log: None };
        let pool = EnginePool::new(std::slice::from_ref(self.engine), rules, referee.timeout, context);
        pool.check(0)?.iter().for_each(|warning| warn(warning));

        let uses_book = self.engine.program.uses_book(&rules);
        let (mut marks, mut failure) = (Marks::new(self.questions.len() - asked.len(), uses_book), None);
        let workers =
            (0..self.concurrency).map(|_| |question| (question, self.ask(&pool, &referee, question)));
        let ended = ordered::map(asked.into_iter(), workers, |(question, reply)| {
            let reply = reply.map_err(|error| failure = Some(error)).or(Err(io::ErrorKind::Other))?;
            marks.add(question, reply);
            tick();
            Ok(())
        });
        failure.map_or(ended.map(|()| marks).map_err(ExamError::from), Err)
    }

    /// The engine's move, or how it forfeited.
    fn ask(
        &self,
        pool: &EnginePool,
        referee: &Referee,
        question: &Question,
    ) -> Result<Result<Move, String>, ExamError> {
        let mut client = pool.borrow(0)?;
        match referee.ask(&question.game, &mut client, self.engine.limit) {
            Ok(turn) => {
                pool.give_back(0, client);
                Ok(Ok(turn.mv))
            }
            Err(Failure::Fault(_, what)) => Ok(Err(what)),
            Err(Failure::Interrupted) => Err(ExamError::Interrupted),
        }
    }
}
