//! What the reviews of a player's games add up to.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::played::opening;
use crate::engine::Wdl;
use crate::patterns::Phase;
use crate::record::{GameResult, Record};
use crate::review::{Analysis, Judgement};
use crate::rules::Color;
use crate::sort;

const OPENING_PLIES: usize = 4;
/// Of the answer to a puzzle.
const LINE_PLIES: usize = 7;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlayerReport {
    pub player: String,
    pub results: Results,
    pub all: Tally,
    pub placing: Tally,
    pub moving: Tally,
    pub flying: Tally,
    /// Of the mistakes and blunders, the commonest first.
    pub motifs: Vec<MotifCount>,
    /// The moves that gave up a win, and the games that had such a move and were not won.
    pub wins_let_go: u32,
    pub games_let_go: u32,
    /// The commonest first.
    pub openings: Vec<Opening>,
    pub puzzles: Vec<Slip>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// Nobody can go wrong in a lost position, so those do not count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub positions: u32,
    pub inaccuracies: u32,
    pub mistakes: u32,
    pub blunders: u32,
    /// The mistakes and blunders in a hundred positions.
    pub errors_per_100: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MotifCount {
    pub kind: String,
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub variant: String,
    pub color: String,
    pub moves: Vec<String>,
    pub results: Results,
}

/// A mistake or a blunder, to try again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slip {
    /// The game's number among those of its file, and the move's within it, both from 1.
    pub game: usize,
    pub ply: usize,
    pub start: String,
    pub played: String,
    pub judgement: Judgement,
    /// What was to be kept.
    pub value: Wdl,
    pub line: Vec<String>,
}

impl Results {
    fn add(&mut self, result: Option<GameResult>, side: Color) {
        self.games += 1;
        match result {
            Some(GameResult::Win(winner)) if winner == side => self.wins += 1,
            Some(GameResult::Win(_)) => self.losses += 1,
            Some(GameResult::Draw) => self.draws += 1,
            None => {}
        }
    }
}

impl Tally {
    fn add(&mut self, judgement: Option<Judgement>) {
        self.positions += 1;
        match judgement {
            Some(Judgement::Inaccuracy) => self.inaccuracies += 1,
            Some(Judgement::Mistake) => self.mistakes += 1,
            Some(Judgement::Blunder) => self.blunders += 1,
            None => {}
        }
        let per_mille = 1000.0 * f64::from(self.mistakes + self.blunders) / f64::from(self.positions);
        self.errors_per_100 = per_mille.round() / 10.0;
    }
}

impl PlayerReport {
    /// Adds game `number`, which the player had `side` in. `reviews` are of its moves, each with the
    /// number of moves before it; the other side's are passed over.
    pub fn add(&mut self, number: usize, record: &Record, side: Color, reviews: &[(usize, Analysis)]) {
        let let_go_before = self.wins_let_go;
        for (index, analysis) in reviews.iter().filter(|(_, analysis)| analysis.position.side() == side) {
            self.add_move(number, *index, analysis);
        }
        self.games_let_go +=
            u32::from(self.wins_let_go > let_go_before && record.result != Some(GameResult::Win(side)));
        self.results.add(record.result, side);
        if record.game.positions()[0] == record.game.rules().start() {
            self.opening(record, side).results.add(record.result, side);
        }
        sort::by_key(&mut self.motifs, |motif| Reverse(motif.count));
        sort::by_key(&mut self.openings, |opening| Reverse(opening.results.games));
    }

    fn add_move(&mut self, game: usize, index: usize, analysis: &Analysis) {
        let Some((value @ (Wdl::Draw | Wdl::Win), after)) = analysis.expected() else { return };
        let (rules, judgement) = (&analysis.rules, analysis.judgement());
        self.all.add(judgement);
        match Phase::of(rules, &analysis.position) {
            Phase::Placing => self.placing.add(judgement),
            Phase::Moving => self.moving.add(judgement),
            Phase::Flying => self.flying.add(judgement),
        }
        let Some((judgement, played)) = judgement.zip(analysis.played).filter(|_| after < value) else {
            return;
        };
        self.wins_let_go += u32::from(value == Wdl::Win);
        for kind in analysis.explanation.iter().flat_map(|why| &why.motifs).map(|motif| motif.kind()) {
            find_or_add(&mut self.motifs, MotifCount { kind, count: 0 }, |a, b| a.kind == b.kind).count += 1;
        }
        let (start, played) = (rules.fen(&analysis.position), rules.move_text(played.mv));
        let line = rules.move_texts(&analysis.pv[..analysis.pv.len().min(LINE_PLIES)]);
        self.puzzles.push(Slip { game, ply: index + 1, start, played, judgement, value, line });
    }

    fn opening(&mut self, record: &Record, side: Color) -> &mut Opening {
        let rules = record.game.rules();
        let moves = rules.move_texts(&opening(&record.game, OPENING_PLIES));
        let new = Opening {
            variant: rules.variant().to_string(),
            color: side.name().into(),
            moves,
            results: Results::default(),
        };
        find_or_add(&mut self.openings, new, |a, b| {
            (&a.variant, &a.color, &a.moves) == (&b.variant, &b.color, &b.moves)
        })
    }
}

fn find_or_add<T>(list: &mut Vec<T>, new: T, is_same: impl Fn(&T, &T) -> bool) -> &mut T {
    let index = list.iter().position(|known| is_same(known, &new)).unwrap_or_else(|| {
        list.push(new);
        list.len() - 1
    });
    &mut list[index]
}
