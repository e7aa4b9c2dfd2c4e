//! What a search tells its caller, while it runs and when it ends.

use std::time::Duration;

use super::Score;
use super::score::is_decisive;
use crate::rules::Move;
use crate::tables::{Verdict, Wdl};

/// News from a running search.
///
/// ```
/// # use merels::engine::{Engine, Limits, Report, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// Engine::new().search(&game, &Limits::depth(3), &Signals::new(), |report| match report {
///     Report::Line(line) => assert!(line.depth <= 3),
///     other => eprintln!("{other:?}"),
/// });
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// A line has been searched to a new depth, or the search has been cut short.
    Line(Line),
    /// In a long search, a move of the position is about to be searched.
    #[non_exhaustive]
    CurrentMove {
        /// The iteration, in plies.
        depth: u32,
        /// The move.
        mv: Move,
        /// Its place in the order of search, from 1.
        number: usize,
    },
    /// Something that the user should know, as one line of text.
    Notice(String),
    /// A table file that cannot be used, as one line of text. The search goes on without it.
    Error(String),
}

/// A move, the play that is expected to follow it, and its score.
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let result = Engine::new().search(&game, &Limits::depth(3), &Signals::new(), drop);
/// let line = &result.lines[0];
/// assert_eq!((line.rank, line.depth, Some(line.pv[0])), (1, 3, result.best));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The place among the `MultiPV` lines, from 1.
    pub rank: usize,
    /// The last iteration that was completed, in plies.
    pub depth: u32,
    /// The longest path that the search has followed, in plies.
    pub seldepth: u32,
    /// The score for the mover.
    pub score: Score,
    /// The move and the expected play after it; never empty.
    pub pv: Vec<Move>,
    /// The work done so far.
    pub stats: Stats,
    /// A score of 0 may be a proven draw or an estimate.
    pub(crate) is_proven_draw: bool,
}

impl Line {
    /// The value of its move, if that is proven.
    pub(crate) fn value(&self) -> Option<Wdl> {
        match self.score {
            Score::Cp(cp) if !is_decisive(cp) => self.is_proven_draw.then_some(Wdl::Draw),
            Score::Cp(lead) | Score::Mate(lead) => Some(if lead > 0 { Wdl::Win } else { Wdl::Loss }),
        }
    }

    /// Makes the score say what the oracle's `verdict` on its move says.
    pub(crate) fn correct(&mut self, verdict: Verdict) {
        self.score = self.score.corrected(verdict);
        self.is_proven_draw |= verdict.wdl() == Some(Wdl::Draw);
    }
}

/// The work that a search has done, on all of its threads.
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let result = Engine::new().search(&game, &Limits::nodes(1_000), &Signals::new(), drop);
/// assert_eq!((result.stats.nodes, result.stats.tbhits), (1_000, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The positions entered.
    pub nodes: u64,
    /// The positions found in endgame tables.
    pub tbhits: u64,
    /// The thousandths of the hash that this search has filled.
    pub hashfull: u32,
    /// The time since the search began.
    pub time: Duration,
}

impl Stats {
    /// This work together with what was done before it.
    pub(crate) fn after(self, earlier: Self) -> Self {
        let (nodes, tbhits) = (earlier.nodes + self.nodes, earlier.tbhits + self.tbhits);
        Self { nodes, tbhits, time: earlier.time + self.time, ..self }
    }

    /// Nodes a second.
    ///
    /// ```
    /// # use merels::engine::Stats;
    /// let mut stats = Stats::default();
    /// (stats.nodes, stats.time) = (3_000, std::time::Duration::from_secs(2));
    /// assert_eq!(stats.nps(), 1_500);
    /// ```
    pub fn nps(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// The answer of a search.
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let result = Engine::new().search(&game, &Limits::depth(3), &Signals::new(), drop);
/// assert!(game.rules().moves(game.position()).contains(&result.best.unwrap()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The move to play, or `None` if the game is over.
    pub best: Option<Move>,
    /// The reply that is expected.
    pub ponder: Option<Move>,
    /// The `MultiPV` lines, best first. Empty if the limits did not allow for one iteration.
    pub lines: Vec<Line>,
    /// The work done.
    pub stats: Stats,
}

impl SearchResult {
    /// The score of the best line, if there is one.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// let result = Engine::new().search(&game, &Limits::depth(3), &Signals::new(), drop);
    /// assert_eq!(result.score(), Some(result.lines[0].score));
    /// ```
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }
}
