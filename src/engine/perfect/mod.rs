//! Playing from the tables: find each move's true value, then choose among the best.

mod endgame;
mod traps;

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::options::TableChoice;
use super::searcher::Searcher;
use crate::rules::{Game, Move};
use crate::search::{Job, Limits, Line, Report, Score, SearchResult, Stats, TABLE_WIN, Tablebase, Timer};
use crate::tables::{PATIENCE, Prover, Tables, Wdl};

/// The most nodes spent on choosing among moves of equal value, unless the limit is in nodes.
const CHOOSING_NODES: u64 = 1_000_000;

/// What a move is worth to the side that plays it.
#[derive(Clone, Copy, Debug)]
struct Verdict {
    mv: Move,
    wdl: Wdl,
    /// The plies to the end, this one included, where the tables know them.
    plies: Option<u32>,
}

impl Verdict {
    /// Greater for the better move: quick wins, and slow losses.
    fn merit(&self) -> (Wdl, i64) {
        let plies = i64::from(self.plies.unwrap_or(u32::MAX));
        (self.wdl, if self.wdl == Wdl::Win { -plies } else { plies })
    }
}

/// One move's deliberation.
pub(super) struct Perfect<'a, 's> {
    job: &'a Job<'a>,
    tables: &'a Tables,
    searcher: Searcher<'s>,
    report: &'a mut dyn FnMut(Report),
    timer: Timer<'a>,
    stats: Stats,
}

impl<'a, 's> Perfect<'a, 's> {
    pub fn new(
        job: &'a Job,
        tables: &'a Tables,
        searcher: Searcher<'s>,
        report: &'a mut dyn FnMut(Report),
    ) -> Self {
        let timer = job.timer(job.limits);
        Self { job, tables, searcher, report, timer, stats: Stats::default() }
    }

    pub fn play(mut self, choice: TableChoice) -> SearchResult {
        let (mut verdicts, mut unproven) = self.judge_moves();
        verdicts.sort_by_key(|verdict| Reverse(verdict.merit()));
        let wins = verdicts.first().is_some_and(|best| best.wdl == Wdl::Win);
        if !unproven.is_empty() && (!wins || self.job.multi_pv > verdicts.len()) {
            let cause = if self.tables.reach(self.job.game.position()) {
                "a limit or a missing table cut the proof short"
            } else {
                "the tables do not reach this position"
            };
            (self.report)(Report::Notice(format!("unproven: {cause}, so this is the search's move")));
            let is_playable = |verdict: &&Verdict| verdict.wdl != Wdl::Loss || self.job.multi_pv > 1;
            unproven.extend(verdicts.iter().filter(is_playable).map(|verdict| verdict.mv));
            return self.search_in_earnest(&unproven);
        }
        let best = self.choose(&verdicts, choice);
        verdicts.sort_by_key(|verdict| verdict.mv != best.pv[0]);
        let others = verdicts[1..].iter().take(self.job.multi_pv - 1).map(|verdict| self.line(verdict));
        let lines = std::iter::once(best).chain(others.collect::<Vec<_>>()).collect();
        self.answer(lines)
    }

    /// The moves whose value can be proved in half the time, and the others.
    fn judge_moves(&mut self) -> (Vec<Verdict>, Vec<Move>) {
        let (job, mut game) = (self.job, self.job.game.clone());
        let mut moves = game.rules().moves(game.position());
        job.narrow(&mut moves);
        let half = job.limits.halved();
        let mut timer = job.timer(&half);
        let is_timed = job.limits.movetime.is_some() || job.limits.clock.is_some();
        let most_nodes = half.nodes.unwrap_or(if is_timed { u64::MAX } else { PATIENCE });
        let mut prover = Prover::new(self.tables, |nodes| {
            nodes > most_nodes || job.signals.is_stopped() || timer.is_up(job.signals)
        });
        let (mut verdicts, mut unproven) = (Vec::new(), Vec::new());
        for mv in moves {
            game.play(mv);
            match worth(&mut prover, &mut game) {
                Some(Wdl::Draw) => verdicts.push(Verdict { mv, wdl: Wdl::Draw, plies: None }),
                Some(wdl) => verdicts.push(Verdict {
                    mv,
                    wdl,
                    plies: self.tables.plies(game.position()).map(|plies| plies + 1),
                }),
                None => unproven.push(mv),
            }
            game.undo();
        }
        self.stats.nodes += prover.nodes + verdicts.len() as u64;
        self.stats.tbhits += prover.hits;
        (verdicts, unproven)
    }

    /// The line of the move to play. `verdicts` are sorted, best first.
    fn choose(&mut self, verdicts: &[Verdict], choice: TableChoice) -> Line {
        let best = verdicts[0];
        let equals =
            |same: &dyn Fn(&Verdict) -> bool| verdicts.iter().copied().take_while(same).collect::<Vec<_>>();
        let same_value = equals(&|verdict| verdict.wdl == best.wdl);
        if best.wdl == Wdl::Win && best.plies.is_some() {
            return self.convert(&same_value);
        }
        let equals = equals(&|verdict| verdict.merit() == best.merit());
        match choice {
            TableChoice::Random => {
                let mut rng = ChaCha8Rng::seed_from_u64(self.job.skill.seed ^ self.job.game.position().key());
                self.line(equals.choose(&mut rng).unwrap_or(&best))
            }
            TableChoice::Traps if best.wdl == Wdl::Win => self.search_among(&equals, None).0,
            TableChoice::Traps => {
                let trap = self.best_trap(&equals);
                self.line(&trap)
            }
        }
    }

    /// Lets a short search pick one of `verdicts`, which all win. Returns its line, and whether
    /// the search has seen the win for itself.
    fn search_among(&mut self, verdicts: &[Verdict], tables: Option<&dyn Tablebase>) -> (Line, bool) {
        let moves: Vec<_> = verdicts.iter().map(|verdict| verdict.mv).collect();
        let mut limits = Limits { infinite: false, ponder: false, ..self.remaining() };
        if limits.depth.is_none() && limits.mate.is_none() {
            limits.nodes.get_or_insert(CHOOSING_NODES);
        }
        let job = Job { limits: &limits, root_moves: &moves, multi_pv: 1, tables, ..*self.job };
        let result = self.searcher.run(&job, &mut |_| {});
        self.count(result.stats);
        let chosen = verdicts.iter().find(|verdict| Some(verdict.mv) == result.best).unwrap_or(&verdicts[0]);
        match result.lines.into_iter().next() {
            Some(line) if matches!(line.score, Score::Mate(1..)) => (line, true),
            Some(line) => (self.line(chosen), matches!(line.score, Score::Cp(cp) if cp > TABLE_WIN / 2)),
            None => (self.line(chosen), false),
        }
    }

    /// The ordinary search, with what the proofs have left of the limits.
    fn search_in_earnest(mut self, moves: &[Move]) -> SearchResult {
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

/// What the last move of `game` is worth to the side that played it. A draw by rule counts if it
/// stands now, or if the loser can bring it about at once.
fn worth<F: FnMut(u64) -> bool>(prover: &mut Prover<F>, game: &mut Game) -> Option<Wdl> {
    let is_drawn = |game: &Game| game.outcome().is_some_and(|outcome| outcome.winner.is_none());
    if is_drawn(game) {
        return Some(Wdl::Draw);
    }
    let wdl = -prover.value(game.position())?;
    let escapes = wdl == Wdl::Win
        && game.rules().moves(game.position()).into_iter().any(|reply| {
            game.play(reply);
            let drawn = is_drawn(game);
            game.undo();
            drawn
        });
    Some(if escapes { Wdl::Draw } else { wdl })
}
