//! One move's deliberation: what it has spent, and the oracle and the search that it can ask.

use std::cell::RefCell;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::engine::searcher::Searcher;
use crate::rules::{Game, Move};
use crate::search::{Job, Limits, Line, Report, SearchResult, Stats, Tablebase, Timer};
use crate::tables::{Effort, Inquiry, MAX_PROOF_NODES, Oracle, Value, Verdict, Wdl, proven_best};

/// A move, and what it is worth to the side that plays it.
pub(super) type Judged = (Move, Verdict);

pub(crate) struct PerfectPlayer<'a, 's> {
    pub(super) job: &'a Job<'a>,
    pub(super) oracle: &'a Oracle,
    pub(super) searcher: Searcher<'s>,
    pub(super) report: &'a mut dyn FnMut(Report),
    timer: Timer<'a>,
    pub(super) stats: Stats,
}

impl<'a, 's> PerfectPlayer<'a, 's> {
    pub fn new(
        job: &'a Job,
        oracle: &'a Oracle,
        searcher: Searcher<'s>,
        report: &'a mut dyn FnMut(Report),
    ) -> Self {
        Self { job, oracle, searcher, report, timer: job.timer(job.limits), stats: Stats::default() }
    }

    /// The ordinary search, in which no move comes before one that the oracle holds better.
    pub fn guide_search(mut self) -> SearchResult {
        let mut ranked = self.rank_moves();
        self.vary(&mut ranked);
        self.search_in_order(&ranked)
    }

    /// In the book, a seed leaves the search a random half of the best moves to choose from. A lost
    /// game has no sound move, and needs the best defence.
    fn vary(&self, ranked: &mut Vec<Judged>) {
        let (position, seed) = (self.job.game.position(), self.job.skill.seed);
        let is_sound = |(_, value): (Move, Value)| value.wdl != Wdl::Loss;
        if seed != 0
            && self.job.multi_pv == 1
            && self.oracle.is_in_book(position)
            && proven_best(ranked).is_some_and(is_sound)
        {
            let best = ranked[0].1;
            ranked.retain(|&(_, verdict)| verdict == best);
            ranked.shuffle(&mut ChaCha8Rng::seed_from_u64(seed ^ position.key()));
            ranked.truncate(ranked.len().div_ceil(2));
        }
    }

    /// The moves, best first, as far as half of the limits can prove.
    pub(super) fn rank_moves(&mut self) -> Vec<Judged> {
        let (job, half) = (self.job, self.job.limits.halved());
        let mut moves = job.game.legal_moves();
        job.narrow(&mut moves);
        let is_timed = job.limits.movetime.is_some() || job.limits.clock.is_some();
        let most_nodes = half.nodes.unwrap_or(if is_timed { u64::MAX } else { MAX_PROOF_NODES });
        let timer = RefCell::new(job.timer(&half));
        let gives_up =
            |nodes| nodes > most_nodes || job.signals.is_stopped() || timer.borrow_mut().is_up(job.signals);
        let mut inquiry = self.oracle.inquire(job.game, Effort::Full, &gives_up);
        let ranked = inquiry.ranked(&moves, job.multi_pv);
        self.count_inquiry(&inquiry);
        self.stats.nodes += ranked.len() as u64;
        ranked
    }

    /// A quick question about a later position, while the limits last.
    pub(super) fn inquire<T>(&mut self, game: &Game, ask: impl FnOnce(&mut Inquiry) -> T) -> Option<T> {
        if self.must_stop() {
            return None;
        }
        let (oracle, player) = (self.oracle, RefCell::new(self));
        let gives_up = |nodes| nodes > MAX_PROOF_NODES || player.borrow_mut().must_stop();
        let mut inquiry = oracle.inquire(game, Effort::Light, &gives_up);
        let answer = ask(&mut inquiry);
        player.borrow_mut().count_inquiry(&inquiry);
        Some(answer)
    }

    /// Searches with what the proofs have left of the limits, and gives each line its true score.
    pub(super) fn search_in_order(mut self, ranked: &[Judged]) -> SearchResult {
        let (limits, spent, tiers) = (self.remaining(), self.stats(), tiers(ranked));
        // Where every move is proven, more tables would only cut the lines short.
        let with_given = ranked.iter().any(|(_, verdict)| verdict.proven().is_none());
        let tables = Some(Tablebase { oracle: self.oracle, with_given });
        let job = Job { limits: &limits, tiers: &tiers, tables, ..*self.job };
        let correct = |line: &mut Line| {
            let verdict = ranked.iter().find(|(mv, _)| *mv == line.pv[0]).map(|&(_, verdict)| verdict);
            line.correct(verdict.unwrap_or(Verdict::Unknown));
            line.stats = line.stats.after(spent);
        };
        let mut result = self.searcher.run(&job, &mut |mut news| {
            if let Report::Line(line) = &mut news {
                correct(line);
            }
            (self.report)(news);
        });
        result.lines.iter_mut().for_each(correct);
        result.stats = result.stats.after(spent);
        result
    }

    pub(super) fn stats(&self) -> Stats {
        Stats { time: self.timer.elapsed(), ..self.stats }
    }

    pub(super) fn count(&mut self, stats: Stats) {
        self.stats = stats.after(self.stats);
    }

    pub(super) fn remaining(&self) -> Limits {
        self.job.limits.less(self.stats())
    }

    pub(super) fn must_stop(&mut self) -> bool {
        self.job.signals.is_stopped() || self.timer.is_up(self.job.signals) || self.timer.has_spent(100)
    }

    fn count_inquiry(&mut self, inquiry: &Inquiry) {
        self.stats.nodes += inquiry.nodes();
        self.stats.tbhits += inquiry.hits();
    }
}

/// The moves in groups of equal merit. An unknown move may be better than a draw, so the search
/// has to choose between those.
fn tiers(ranked: &[Judged]) -> Vec<Vec<Move>> {
    let has_unknown = ranked.iter().any(|&(_, verdict)| verdict == Verdict::Unknown);
    let is_level = |verdict: Verdict| verdict.bounds() == -verdict.bounds();
    let are_equal = |&(_, a): &Judged, &(_, b): &Judged| {
        a.merit() == b.merit() || has_unknown && is_level(a) && is_level(b)
    };
    ranked.chunk_by(are_equal).map(|tier| tier.iter().map(|&(mv, _)| mv).collect()).collect()
}
