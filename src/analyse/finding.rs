//! What the engine finds in one position, and what it makes of the move played there.

use super::judgement::Judgement;
use crate::engine::{Engine, Limits, Report, Score, SearchResult, Signals};
use crate::rules::{Game, Move, Outcome, Position, RuleOption, Rules};

#[derive(Clone, Debug)]
pub struct Finding {
    pub rules: Rules,
    pub position: Position,
    /// If the game is over, in which case there is no score and no line.
    pub outcome: Option<Outcome>,
    /// The mover's. `None` if the limits allowed no search.
    pub score: Option<Score>,
    pub depth: u32,
    pub nodes: u64,
    /// Begins with the best move.
    pub pv: Vec<Move>,
    pub played: Option<Played>,
    /// What the engine had to tell the user.
    pub notices: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub mv: Move,
    /// The mover's, as if this were the only move.
    pub score: Option<Score>,
    pub judgement: Option<Judgement>,
}

impl Finding {
    pub fn best(&self) -> Option<Move> {
        self.pv.first().copied()
    }

    pub fn judgement(&self) -> Option<Judgement> {
        self.played?.judgement
    }

    /// A sentence or two on a move that was judged bad.
    pub fn remark(&self) -> Option<String> {
        let (judgement, best) = (self.judgement()?, self.rules.move_text(self.best()?));
        Some(format!("{}. {best} was best.", judgement.name()))
    }

    pub fn pv_text(&self) -> Vec<String> {
        self.pv.iter().map(|&mv| self.rules.move_text(mv)).collect()
    }
}

/// An engine at work under fixed limits.
pub struct Analyst<'a> {
    pub engine: &'a mut Engine,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
}

impl Analyst<'_> {
    /// Examines a game's last position, and the move that was played next, if any.
    ///
    /// The engine starts afresh, so that no finding depends on which were made before it.
    pub fn examine(&mut self, game: &Game, played: Option<Move>) -> Finding {
        let resumed = (played.is_some() && game.outcome().is_some()).then(|| without_draw_rules(game));
        let searched = resumed.as_ref().unwrap_or(game);
        let mut notices = Vec::new();
        self.engine.new_game();
        let result = self.engine.search(searched, self.limits, self.signals, |report| {
            if let Report::Notice(notice) | Report::Error(notice) = report {
                notices.push(notice);
            }
        });
        let line = result.lines.iter().find(|line| line.pv.first() == result.best.as_ref());
        Finding {
            rules: *game.rules(),
            position: *game.position(),
            outcome: searched.outcome(),
            score: line.map(|line| line.score),
            depth: line.map_or(0, |line| line.depth),
            nodes: result.stats.nodes,
            pv: line.map_or_else(|| result.best.into_iter().collect(), |line| line.pv.clone()),
            played: played.map(|mv| self.judge(searched, mv, &result)),
            notices,
        }
    }

    fn judge(&mut self, game: &Game, mv: Move, best: &SearchResult) -> Played {
        let score = match best.lines.first() {
            // Scores of different depths differ by more than many mistakes do.
            Some(line) if best.best != Some(mv) => {
                let limits = Limits { depth: Some(line.depth), searchmoves: vec![mv], ..self.limits.clone() };
                self.engine.search(game, &limits, self.signals, drop).score()
            }
            _ => best.score(),
        };
        let judgement = best.score().zip(score).and_then(|(best, played)| Judgement::of(best, played));
        Played { mv, score, judgement }
    }
}

/// The position of a game whose players went on past a draw, as they saw it.
fn without_draw_rules(game: &Game) -> Game {
    let mut rules = *game.rules();
    for option in [RuleOption::Repetitions, RuleOption::NoProgressPlies] {
        rules.set(option, "0").expect("0 means never");
    }
    Game::from_position(rules, *game.position())
}
