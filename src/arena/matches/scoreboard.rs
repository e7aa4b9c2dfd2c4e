//! The running totals of a match.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::config::Config;
use super::schedule::Schedule;
use crate::arena::referee::Termination;
use crate::arena::stats::{Estimate, Pentanomial, Points, Sprt, Trinomial, Verdict};

/// All that the totals need to know of a game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The game's place in the schedule, from 0.
    pub index: usize,
    /// White's points; none in a void game.
    pub white: Option<Points>,
    pub termination: Termination,
    /// Equal for games with the same start and the same moves.
    pub fingerprint: u64,
    /// White's, then Black's.
    pub effort: [TimeUsed; 2],
    /// The same, in a match with tables.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<[Accuracy; 2]>,
}

/// What tables prove about an engine's moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Accuracy {
    pub mistakes: u64,
    pub moves_judged: u64,
}

/// The sums over an engine's moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TimeUsed {
    pub moves: u64,
    pub microseconds: u64,
}

impl TimeUsed {
    pub fn millis_per_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.microseconds as f64 / 1000.0 / self.moves as f64)
    }
}

/// One side's results against one opponent or several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub games: Trinomial,
    /// The pairs of which both games have a result.
    pub pairs: Pentanomial,
}

impl Tally {
    pub fn estimate(&self) -> Estimate {
        Estimate::of(&self.pairs)
    }

    pub fn reversed(self) -> Self {
        Self { games: self.games.reversed(), pairs: self.pairs.reversed() }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.pairs += other.pairs;
    }
}

/// An engine's totals against all its opponents.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub engine: usize,
    pub tally: Tally,
    pub forfeits: u64,
    pub effort: TimeUsed,
    /// `None` in a match without tables.
    pub accuracy: Option<Accuracy>,
}

/// Totals to which games may be added in any order.
pub struct Scoreboard {
    schedule: Schedule,
    /// The first result of each pair whose other game is still to come.
    half_pairs: HashMap<usize, Option<Points>>,
    seen: HashSet<([usize; 2], u64)>,
    test: Option<OrderedTest>,
    /// In the order of the match file.
    pub standings: Vec<Standing>,
    /// For each pairing of the schedule, its first engine's results.
    pub pairings: Vec<Tally>,
    /// The pairs as they were finished, each as the first engine of its pairing saw it.
    pub history: Vec<[Points; 2]>,
    pub terminations: BTreeMap<Termination, u64>,
    /// White's results, whichever engine had White.
    pub white: Trinomial,
    pub games: usize,
    /// The games that were, move for move, an earlier game of the same White and Black.
    pub repeats: usize,
    /// Why the games may not be those of the engines as they are now.
    pub doubts: Vec<String>,
}

impl Scoreboard {
    /// The totals of `games`, which come in the schedule's order. Those after the pair that
    /// decides an SPRT are left out, so the result depends on neither concurrency nor shards.
    pub fn of(config: &Config, games: impl IntoIterator<Item = Summary>) -> Self {
        let schedule = config.schedule();
        let accuracy = config.tables.is_some().then(Accuracy::default);
        let standing = |engine| Standing { engine, accuracy, ..Standing::default() };
        let mut board = Self {
            standings: (0..config.engines.len()).map(standing).collect(),
            half_pairs: HashMap::new(),
            seen: HashSet::new(),
            test: config.sprt.map(OrderedTest::new),
            pairings: vec![Tally::default(); schedule.pairings().len()],
            history: Vec::new(),
            terminations: BTreeMap::new(),
            white: Trinomial::default(),
            games: 0,
            repeats: 0,
            doubts: Vec::new(),
            schedule,
        };
        for game in games {
            if board.verdict().is_some() {
                break;
            }
            board.add(&game);
        }
        board
    }

    pub fn add(&mut self, game: &Summary) {
        let fixture = self.schedule.fixture(game.index);
        self.games += 1;
        self.repeats += usize::from(!self.seen.insert((fixture.engines, game.fingerprint)));
        *self.terminations.entry(game.termination).or_default() += 1;
        let points = [game.white, game.white.map(Points::reversed)];
        for (side, engine) in fixture.engines.into_iter().enumerate() {
            let standing = &mut self.standings[engine];
            standing.effort.moves += game.effort[side].moves;
            standing.effort.microseconds += game.effort[side].microseconds;
            if let Some((total, game)) = standing.accuracy.as_mut().zip(game.accuracy) {
                total.mistakes += game[side].mistakes;
                total.moves_judged += game[side].moves_judged;
            }
            standing.forfeits +=
                u64::from(game.termination.is_forfeit() && points[side] == Some(Points::Loss));
        }

        let first = points[usize::from(fixture.is_return_game())];
        let mut gain = Tally::default();
        if let Some((first, white)) = first.zip(game.white) {
            gain.games.record(first);
            self.white.record(white);
        }
        if let Some(twin) = self.half_pairs.remove(&fixture.pair()) {
            if let Some((one, other)) = twin.zip(first) {
                gain.pairs.record(one, other);
                self.history.push([one, other]);
            }
            if let Some(test) = &mut self.test {
                test.add(fixture.pair(), gain.pairs);
            }
        } else {
            self.half_pairs.insert(fixture.pair(), first);
        }
        let [one, other] = self.schedule.pairings()[fixture.pairing];
        self.pairings[fixture.pairing] += gain;
        self.standings[one].tally += gain;
        self.standings[other].tally += gain.reversed();
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// How `engine` did against `opponent`, if the two meet.
    pub fn between(&self, engine: usize, opponent: usize) -> Option<Tally> {
        let sorted = [engine.min(opponent), engine.max(opponent)];
        let tally = self.pairings[self.schedule.pairings().binary_search(&sorted).ok()?];
        Some(if engine < opponent { tally } else { tally.reversed() })
    }

    /// The match's SPRT, with the log-likelihood ratio of all the pairs so far.
    pub fn sprt(&self) -> Option<(Sprt, f64)> {
        self.test.as_ref().map(|test| (test.sprt, test.sprt.llr(&self.pairings[0].pairs)))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.test.as_ref()?.verdict
    }

    /// Whether no game is left to play.
    pub fn is_complete(&self) -> bool {
        self.games == self.schedule.games() || self.verdict().is_some()
    }
}

/// An SPRT that takes pairs in the schedule's order. In order of arrival, short games would come
/// first, and short games are not a fair sample.
struct OrderedTest {
    sprt: Sprt,
    early: HashMap<usize, Pentanomial>,
    next_pair: usize,
    pairs: Pentanomial,
    verdict: Option<Verdict>,
}

impl OrderedTest {
    fn new(sprt: Sprt) -> Self {
        Self { sprt, early: HashMap::new(), next_pair: 0, pairs: Pentanomial::default(), verdict: None }
    }

    fn add(&mut self, pair: usize, result: Pentanomial) {
        self.early.insert(pair, result);
        while self.verdict.is_none()
            && let Some(result) = self.early.remove(&self.next_pair)
        {
            self.next_pair += 1;
            self.pairs += result;
            self.verdict = self.sprt.verdict(self.sprt.llr(&self.pairs));
        }
    }
}
