//! Exact judging: what tables prove about a game under the rules in force.
//!
//! A win that a draw rule may prevent counts as "a win or a draw", which ends no game and convicts
//! no move.

use std::path::PathBuf;

use serde::Deserialize;

use crate::rules::{Color, Game, Rules};
use crate::tables::{Bounds, Effort, MAX_PROOF_NODES, TableError, Tables, Wdl};

/// The `[tables]` of a match file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table: [tables], then `path`")]
pub struct TablesRule {
    pub path: PathBuf,
    #[serde(default = "TablesRule::adjudicates_by_default")]
    pub adjudicate: bool,
    /// The plies that a drawn game lasts at least.
    pub draw_after: Option<usize>,
}

impl TablesRule {
    const DRAW_AFTER: usize = 40;

    fn adjudicates_by_default() -> bool {
        true
    }

    /// The length from which a drawn game is adjudicated, unless no game is.
    pub fn adjudicates_draws_after(&self) -> Option<usize> {
        self.adjudicate.then(|| self.draw_after.unwrap_or(Self::DRAW_AFTER))
    }
}

pub struct Judge {
    tables: Tables,
    draws_after: Option<usize>,
}

impl Judge {
    pub fn open(rule: &TablesRule, rules: &Rules) -> Result<Self, TableError> {
        Ok(Self { tables: Tables::open(&rule.path, rules)?, draws_after: rule.adjudicates_draws_after() })
    }

    /// How to complete tables that leave values in doubt.
    pub fn take_advice(&self) -> Option<String> {
        self.tables.take_advice()
    }

    /// An error if a file has turned out to be damaged. Its positions were taken for unknown.
    pub fn check(&self) -> Result<(), TableError> {
        self.tables.check()
    }

    /// For the side to move.
    fn bounds(&self, game: &Game) -> Bounds {
        self.tables.oracle.inquire(game, Effort::Light, &|nodes| nodes > MAX_PROOF_NODES).result().bounds()
    }
}

/// A move that lowered the true value of its side's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The move's place in the game, from 0.
    pub ply: usize,
    pub before: Wdl,
    pub after: Wdl,
    /// False if the value was in doubt for a while, so that an earlier move may be to blame.
    pub is_located: bool,
}

/// What the tables have shown of one game. Arrays have White first.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub mistakes: Vec<Mistake>,
    /// The moves whose true value was known both before and after.
    pub moves_judged: [u64; 2],
}

/// A judge at work on one game, which sees each of its positions once.
pub(super) struct Hearing<'a> {
    judge: &'a Judge,
    /// White's and Black's, in each position so far.
    course: Vec<[Bounds; 2]>,
    /// The most that each side has been sure of since its last mistake.
    assured: [Wdl; 2],
    pub findings: Findings,
}

impl<'a> Hearing<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, course: Vec::new(), assured: [Wdl::Loss; 2], findings: Findings::default() }
    }

    pub fn observe(&mut self, game: &Game) {
        let (mover, bounds) = (game.position().side(), self.judge.bounds(game));
        let now = Color::ALL.map(|color| if color == mover { bounds } else { -bounds });
        if self.course.last().is_some_and(|before| before[0].exact().and(now[0].exact()).is_some()) {
            self.findings.moves_judged[!mover as usize] += 1;
        }
        for color in Color::ALL {
            let (side, assured) = (color as usize, self.assured[color as usize]);
            // Only a side's own move can lower its value, and its last one was this many plies ago.
            let ago = if color == mover { 2 } else { 1 };
            if now[side].most < assured
                && let Some(before) = self.course.len().checked_sub(ago).map(|index| self.course[index][side])
            {
                let (ply, is_located) = (game.moves().len() - ago, before.least >= assured);
                self.findings.mistakes.push(Mistake {
                    ply,
                    before: assured,
                    after: now[side].most,
                    is_located,
                });
                self.assured[side] = Wdl::Loss;
            }
            self.assured[side] = self.assured[side].max(now[side].least);
        }
        self.course.push(now);
    }

    /// White's true value in the last position, if it is known and may end games.
    pub fn value(&self) -> Option<Wdl> {
        self.judge.draws_after.and(self.course.last()?[0].exact())
    }

    pub fn ends_draw_after(&self, plies: usize) -> bool {
        self.judge.draws_after.is_some_and(|least| plies >= least)
    }
}
