//! Trying an engine against the protocol and the rules, before a match finds its faults.

mod fault;
mod list;
mod positions;
mod trial;

use std::sync::atomic::Ordering;

pub use fault::Failure;
pub use list::Check;
use list::Plan;
use positions::Pool;
pub use trial::Candidate;
use trial::Trial;

use crate::arena::limit::Limit;
use crate::rules::{Game, Outcome};

pub enum Verdict {
    /// With warnings of what a match lets pass.
    Passed(Vec<String>),
    Failed(Box<Failure>),
    /// With the reason.
    NotTried(&'static str),
}

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("under these rules a game is over before its first move ({0})")]
    NoGame(Outcome),
    #[error("interrupted")]
    Interrupted,
}

impl Candidate {
    /// Makes the checks that its protocol has, but for `skipped`, each with a new process.
    pub fn check(
        &self,
        skipped: &[Check],
        mut report: impl FnMut(Check, &Verdict),
    ) -> Result<(), CheckError> {
        if let Some(outcome) = Game::new(self.rules).outcome() {
            return Err(CheckError::NoGame(outcome));
        }
        let (pool, mut findings) = (Pool::new(self.rules), Findings::default());
        for (check, ..) in
            Check::ALL.into_iter().filter(|(check, ..)| check.is_part_of(self.program.protocol))
        {
            let verdict = match findings.obstacle(check) {
                _ if skipped.contains(&check) => Verdict::NotTried("skipped as asked"),
                Some(obstacle) => Verdict::NotTried(obstacle),
                None => self.carry_out(check.plan(&pool, self.program.protocol, findings.working_limit)),
            };
            if self.halt.load(Ordering::Relaxed) {
                return Err(CheckError::Interrupted);
            }
            findings.add(check, &verdict);
            report(check, &verdict);
        }
        Ok(())
    }

    fn carry_out(&self, plan: Plan) -> Verdict {
        let mut trial = Trial::new(self);
        let result = match plan {
            Plan::Cases(cases) if cases.is_empty() => {
                return Verdict::NotTried("no such position came up under these rules");
            }
            Plan::Cases(cases) => cases.iter().try_for_each(|case| trial.attempt(case).map(drop)),
            Plan::Games(limit) => trial.play_games(limit),
        };
        result.map_or_else(Verdict::Failed, |()| Verdict::Passed(trial.into_warnings()))
    }
}

/// What the checks so far mean for the rest, so that one fault is not reported many times over.
#[derive(Default)]
struct Findings {
    is_unreachable: bool,
    has_failed_a_limit: bool,
    /// The first limit under which the engine has given its moves.
    working_limit: Option<Limit>,
}

impl Findings {
    fn add(&mut self, check: Check, verdict: &Verdict) {
        match verdict {
            Verdict::Passed(_) => self.working_limit = self.working_limit.or(check.quick_limit()),
            Verdict::Failed(failure) => {
                self.is_unreachable |= check == Check::Handshake || failure.is_unflushed();
                self.has_failed_a_limit |= check.quick_limit().is_some();
            }
            Verdict::NotTried(_) => {}
        }
    }

    fn obstacle(&self, check: Check) -> Option<&'static str> {
        let needs_moves = check.quick_limit().is_none() && check != Check::Quit;
        if self.is_unreachable {
            Some("the fault above is in the way")
        } else {
            let gives_no_moves = self.has_failed_a_limit && self.working_limit.is_none();
            (needs_moves && gives_no_moves).then_some("it gives its moves under none of the limits")
        }
    }
}
