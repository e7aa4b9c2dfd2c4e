//! Playing without the ordinary search, where the tables prove which moves are best.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::player::{Judged, PerfectPlayer};
use super::traps::CHOOSING_NODES;
use crate::engine::options::TableChoice;
use crate::search::{Job, Limits, Line, Report, Score, SearchResult, Stats};
use crate::tables::{Distance, Value, Wdl, proven_best};

/// The nodes spent on looking for an end that the tables do not give.
const MATE_NODES: u64 = 30_000;
/// How much of the best play a line shows.
const SHOWN_PLIES: usize = 12;

impl PerfectPlayer<'_, '_> {
    pub fn play(mut self, choice: TableChoice) -> SearchResult {
        let mut ranked = self.rank_moves();
        if !is_decided(&ranked, self.job.multi_pv) {
            self.report_unproven();
            return self.search_in_order(&ranked);
        }
        let best = self.choose(&ranked, choice);
        ranked.retain(|&(mv, _)| mv != best.pv[0]);
        let others: Vec<_> =
            ranked.into_iter().take(self.job.multi_pv - 1).map(|other| self.line(other)).collect();
        self.answer([vec![best], others].concat())
    }

    fn report_unproven(&mut self) {
        let cause = match self.oracle.reaches(self.job.game.position()) {
            true => "the tables and the limits allow no proof",
            false => "the tables do not reach this position",
        };
        (self.report)(Report::Notice(format!("unproven: {cause}, so this is the search's move")));
        self.oracle.take_advice().into_iter().for_each(|advice| (self.report)(Report::Notice(advice)));
    }

    /// The line of the move to play.
    fn choose(&mut self, ranked: &[Judged], choice: TableChoice) -> Line {
        let best @ (_, verdict) = ranked[0];
        let equals = &ranked[..ranked.partition_point(|(_, other)| other.merit() == verdict.merit())];
        let Value { wdl, distance, at_most, .. } = verdict.proven().expect("the best move is proven");
        let chosen = match (wdl, distance, choice) {
            (Wdl::Win, Some(Distance::End(_)), _) => best,
            (Wdl::Win, Some(_), _) => return self.convert(ranked, equals, MATE_NODES),
            (Wdl::Win, None, _) if at_most.is_some() => return self.convert(equals, equals, CHOOSING_NODES),
            (Wdl::Win, None, TableChoice::Traps) => return self.convert(ranked, equals, CHOOSING_NODES),
            (_, _, TableChoice::Traps) => self.best_trap(equals, wdl),
            (_, _, TableChoice::Random) => {
                let mut rng = ChaCha8Rng::seed_from_u64(self.job.skill.seed ^ self.job.game.position().key());
                *equals.choose(&mut rng).unwrap_or(&best)
            }
        };
        self.line(chosen)
    }

    /// Any win whose end a short search sees, or else one of the `quickest` to make progress.
    fn convert(&mut self, ranked: &[Judged], quickest: &[Judged], nodes: u64) -> Line {
        let wins = &ranked[..ranked.partition_point(|(_, verdict)| verdict.wdl() == Some(Wdl::Win))];
        match self.search_among(wins, nodes) {
            Some(line) if matches!(line.score, Score::Mate(1..)) => line,
            line => {
                let favourite =
                    quickest.iter().find(|(mv, _)| line.as_ref().is_some_and(|line| line.pv[0] == *mv));
                self.table_line(*favourite.unwrap_or(&quickest[0]))
            }
        }
    }

    /// A proven move's line, to the end if that is near.
    fn line(&mut self, judged @ (_, verdict): Judged) -> Line {
        let lacks_end =
            |value: Value| value.wdl != Wdl::Draw && !matches!(value.distance, Some(Distance::End(_)));
        let searched =
            verdict.proven().is_some_and(lacks_end).then(|| self.search_among(&[judged], MATE_NODES));
        let is_mate = |line: &Line| matches!(line.score.corrected(verdict), Score::Mate(_));
        searched.flatten().filter(is_mate).unwrap_or_else(|| self.table_line(judged))
    }

    /// A proven move with its score and the start of the best play after it.
    fn table_line(&mut self, (mv, verdict): Judged) -> Line {
        let (mut game, mut pv, mut last) = (self.job.game.after(mv), vec![mv], verdict);
        while last.proven().is_some_and(|value| value.distance.is_some())
            && game.outcome().is_none()
            && pv.len() < SHOWN_PLIES
        {
            let Some(best) = self.inquire(&game, |inquiry| inquiry.ranked(&game.legal_moves(), 1)[0]) else {
                break;
            };
            pv.push(best.0);
            game.play(best.0);
            last = best.1;
        }
        let depth = pv.len() as u32;
        Line {
            rank: 1,
            depth,
            seldepth: depth,
            score: Score::Cp(0).corrected(verdict),
            pv,
            stats: Stats::default(),
            is_proven_draw: verdict.wdl() == Some(Wdl::Draw),
        }
    }

    /// The best line of a search of at most so many nodes among some moves.
    fn search_among(&mut self, moves: &[Judged], nodes: u64) -> Option<Line> {
        let (left, tiers) = (self.remaining(), [moves.iter().map(|&(mv, _)| mv).collect()]);
        let limits = Limits {
            infinite: false,
            ponder: false,
            nodes: Some(nodes.min(left.nodes.unwrap_or(nodes))),
            ..left
        };
        let result =
            self.searcher.run(&Job { limits: &limits, tiers: &tiers, multi_pv: 1, ..*self.job }, &mut |_| {});
        self.count(result.stats);
        result.lines.into_iter().next()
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
}

/// Whether the first so many moves are proven, and no other can be better.
fn is_decided(ranked: &[Judged], lines: usize) -> bool {
    (0..lines.min(ranked.len())).all(|rank| proven_best(&ranked[rank..]).is_some())
}
