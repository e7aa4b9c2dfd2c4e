//! Playing from the tables: find each move's true value, then choose among the best.

mod endgame;
mod traps;

use std::cell::RefCell;
use std::cmp::Reverse;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::options::TableChoice;
use super::searcher::Searcher;
use crate::rules::{Game, Move};
use crate::search::{Job, Limits, Line, Report, Score, SearchResult, Stats, TABLE_WIN, Tablebase, Timer};
use crate::tables::{Distance, MAX_PROOF_NODES, Oracle, Tables, Value, Wdl};

/// The most nodes spent on choosing among moves of equal value, unless the limit is in nodes.
const CHOOSING_NODES: u64 = 1_000_000;

/// A move, and what it is worth to the side that plays it.
#[derive(Clone, Copy, Debug)]
struct ProvenMove {
    mv: Move,
    value: Value,
    /// The plies to the end, this one included and the draw rules aside, where the tables know them.
    plies_to_end: Option<u32>,
}

impl ProvenMove {
    /// Greater for the better move. Where distances to the next capture tie, the end decides.
    fn merit(&self) -> ((Wdl, i64), (Wdl, i64)) {
        (self.value.merit(), Value { distance: self.plies_to_end.map(Distance::End), ..self.value }.merit())
    }
}

/// One move's deliberation.
pub(super) struct PerfectPlayer<'a, 's> {
    job: &'a Job<'a>,
    tables: &'a Tables,
    searcher: Searcher<'s>,
    report: &'a mut dyn FnMut(Report),
    timer: Timer<'a>,
    stats: Stats,
}

impl<'a, 's> PerfectPlayer<'a, 's> {
    pub fn new(
        job: &'a Job,
        tables: &'a Tables,
        searcher: Searcher<'s>,
        report: &'a mut dyn FnMut(Report),
    ) -> Self {
        let timer = job.timer(job.limits);
        Self { job, tables, searcher, report, timer, stats: Stats::default() }
    }

    /// Without a `choice` it takes the first of the best moves, and searches only what is unproven.
    pub fn play(mut self, choice: Option<TableChoice>) -> SearchResult {
        let (mut proven, mut unproven) = self.judge_moves();
        proven.sort_by_key(|proven| Reverse(proven.merit()));
        let wins = proven.first().is_some_and(|best| best.value.wdl == Wdl::Win);
        if !unproven.is_empty() && (!wins || self.job.multi_pv > proven.len()) {
            let position = self.job.game.position();
            let cause = if self.tables.set_for(position).reaches(position) {
                "a limit or a missing table cut the proof short"
            } else {
                "the tables do not reach this position"
            };
            (self.report)(Report::Notice(format!("unproven: {cause}, so this is the search's move")));
            let is_playable = |proven: &&ProvenMove| proven.value.wdl != Wdl::Loss || self.job.multi_pv > 1;
            unproven.extend(proven.iter().filter(is_playable).map(|proven| proven.mv));
            return self.search_unproven(&unproven);
        }
        let best = self.choose(&proven, choice);
        proven.sort_by_key(|proven| proven.mv != best.pv[0]);
        let others = proven[1..].iter().take(self.job.multi_pv - 1).map(|proven| self.line(proven));
        let lines = std::iter::once(best).chain(others.collect::<Vec<_>>()).collect();
        self.answer(lines)
    }

    /// The ordinary search, among the moves that the tables do not show to be worse than another.
    pub fn guide_search(mut self) -> SearchResult {
        let (proven, mut moves) = self.judge_moves();
        self.stats.tbhits = 0;
        let best = proven.iter().map(ProvenMove::merit).max();
        let equals = proven.iter().filter(|proven| Some(proven.merit()) == best);
        match equals.clone().next().map(|best| best.value.wdl) {
            Some(Wdl::Loss) if !moves.is_empty() => {}
            Some(Wdl::Win) => moves = equals.map(|proven| proven.mv).collect(),
            _ => moves.extend(equals.map(|proven| proven.mv)),
        }
        self.search_unproven(&moves)
    }

    /// The moves whose value can be proved in half the time, and the others.
    fn judge_moves(&mut self) -> (Vec<ProvenMove>, Vec<Move>) {
        let (job, mut game) = (self.job, self.job.game.clone());
        let mut moves = game.legal_moves();
        job.narrow(&mut moves);
        let half = job.limits.halved();
        let timer = RefCell::new(job.timer(&half));
        let is_timed = job.limits.movetime.is_some() || job.limits.clock.is_some();
        let most_nodes = half.nodes.unwrap_or(if is_timed { u64::MAX } else { MAX_PROOF_NODES });
        let mut oracle = self.tables.oracle(|nodes| {
            nodes > most_nodes || job.signals.is_stopped() || timer.borrow_mut().is_up(job.signals)
        });
        let (mut proven, mut unproven) = (Vec::new(), Vec::new());
        for mv in moves {
            match self.prove(&mut oracle, &mut game, mv) {
                Some(known) => proven.push(known),
                None => unproven.push(mv),
            }
        }
        let (nodes, hits) = oracle.work();
        self.stats.nodes += nodes + proven.len() as u64;
        self.stats.tbhits += hits;
        (proven, unproven)
    }

    fn prove(
        &self,
        oracle: &mut Oracle<impl FnMut(u64) -> bool>,
        game: &mut Game,
        mv: Move,
    ) -> Option<ProvenMove> {
        let position = *game.position();
        let value = oracle.value_of(&position, mv);
        game.play(mv);
        let wdl = with_draws_by_rule(game, value.map(|value| value.wdl));
        game.undo();
        Some(match value.filter(|value| Some(value.wdl) == wdl) {
            Some(value) if value.wdl == Wdl::Draw => ProvenMove { mv, value, plies_to_end: None },
            Some(value) => ProvenMove {
                mv,
                value,
                plies_to_end: self.plies_to_end(&position.play(mv)).map(|plies| plies + 1),
            },
            None => wdl.map(|_| ProvenMove { mv, value: Value::DRAW, plies_to_end: None })?,
        })
    }

    /// The line of the move to play. `proven` are sorted, best first.
    fn choose(&mut self, proven: &[ProvenMove], choice: Option<TableChoice>) -> Line {
        let best = proven[0];
        let equals =
            |same: &dyn Fn(&ProvenMove) -> bool| proven.iter().copied().take_while(same).collect::<Vec<_>>();
        let same_value = equals(&|proven| proven.value.wdl == best.value.wdl);
        if best.value.wdl == Wdl::Win && best.value.distance.is_some() {
            return self.convert(&same_value, choice.is_some());
        }
        let equals = equals(&|proven| proven.merit() == best.merit());
        match choice {
            None => self.line(&best),
            Some(TableChoice::Random) => {
                let mut rng = ChaCha8Rng::seed_from_u64(self.job.skill.seed ^ self.job.game.position().key());
                self.line(equals.choose(&mut rng).unwrap_or(&best))
            }
            Some(TableChoice::Traps) if best.value.wdl == Wdl::Win => self.search_among(&equals, None).0,
            Some(TableChoice::Traps) => {
                let trap = self.best_trap(&equals);
                self.line(&trap)
            }
        }
    }

    /// Lets a short search pick one of `proven`, which all win. Returns its line, and whether
    /// the search has seen the win for itself.
    fn search_among(&mut self, proven: &[ProvenMove], tables: Option<&dyn Tablebase>) -> (Line, bool) {
        let moves: Vec<_> = proven.iter().map(|proven| proven.mv).collect();
        let mut limits = Limits { infinite: false, ponder: false, ..self.remaining() };
        if limits.depth.is_none() && limits.mate.is_none() {
            limits.nodes.get_or_insert(CHOOSING_NODES);
        }
        let job = Job { limits: &limits, root_moves: &moves, multi_pv: 1, tables, ..*self.job };
        let result = self.searcher.run(&job, &mut |_| {});
        self.count(result.stats);
        let chosen = proven.iter().find(|proven| Some(proven.mv) == result.best).unwrap_or(&proven[0]);
        match result.lines.into_iter().next() {
            Some(line) if matches!(line.score, Score::Mate(1..)) => (line, true),
            Some(line) => (self.line(chosen), matches!(line.score, Score::Cp(cp) if cp > TABLE_WIN / 2)),
            None => (self.line(chosen), false),
        }
    }

    /// The ordinary search, with what the proofs have left of the limits.
    fn search_unproven(mut self, moves: &[Move]) -> SearchResult {
        let (limits, spent) = (self.remaining(), self.stats());
        let job = Job { limits: &limits, root_moves: moves, ..*self.job };
        let mut result = self.searcher.run(&job, &mut |mut news| {
            if let Report::Line(line) = &mut news {
                line.stats = line.stats.after(spent);
            }
            (self.report)(news);
        });
        result.stats = result.stats.after(spent);
        result
    }

    fn answer(self, mut lines: Vec<Line>) -> SearchResult {
        // GUIs show only the lines of one depth together.
        let (stats, depth) = (self.stats(), lines[0].depth);
        for (index, line) in lines.iter_mut().enumerate() {
            (line.rank, line.depth, line.stats) = (index + 1, depth, stats);
            line.seldepth = line.seldepth.max(depth);
            (self.report)(Report::Line(line.clone()));
        }
        self.job.finish(self.report);
        SearchResult { best: Some(lines[0].pv[0]), ponder: lines[0].pv.get(1).copied(), lines, stats }
    }

    fn stats(&self) -> Stats {
        Stats { time: self.timer.elapsed(), ..self.stats }
    }

    fn count(&mut self, stats: Stats) {
        self.stats = stats.after(self.stats);
    }

    fn remaining(&self) -> Limits {
        self.job.limits.less(self.stats())
    }

    fn must_stop(&mut self) -> bool {
        self.job.signals.is_stopped() || self.timer.is_up(self.job.signals) || self.timer.has_spent(100)
    }
}

/// What the last move of `game` is worth to the side that played it, if the tables say `wdl`. A
/// draw by rule counts if it stands now, or if the loser can bring it about at once.
fn with_draws_by_rule(game: &mut Game, wdl: Option<Wdl>) -> Option<Wdl> {
    let is_drawn = |game: &Game| game.outcome().is_some_and(|outcome| outcome.winner.is_none());
    let can_escape = |game: &mut Game| {
        game.legal_moves().into_iter().any(|reply| {
            game.play(reply);
            let drawn = is_drawn(game);
            game.undo();
            drawn
        })
    };
    if is_drawn(game) || wdl == Some(Wdl::Win) && can_escape(game) { Some(Wdl::Draw) } else { wdl }
}
