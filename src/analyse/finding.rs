//! What the engine finds in one position, and what it makes of the move played there.

use super::judgement::Judgement;
use crate::engine::{Engine, Limits, Report, Score, SearchResult, Signals, Wdl};
use crate::rules::{Game, Move, Outcome, Position, RuleOption, Rules};

#[derive(Clone, Debug)]
pub struct Finding {
    pub rules: Rules,
    pub position: Position,
    /// If the game is over, in which case there is no score and no line.
    pub outcome: Option<Outcome>,
    /// The mover's. `None` if the limits allowed no search.
    pub score: Option<Score>,
    /// What tables prove for the mover.
    pub value: Option<Wdl>,
    pub depth: u32,
    pub nodes: u64,
    /// Begins with the best move.
    pub pv: Vec<Move>,
    pub played: Option<Played>,
    /// What the engine had to tell the user.
    pub notices: Vec<String>,
    /// What went wrong, such as a damaged table. The finding was made without it.
    pub errors: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub mv: Move,
    /// The mover's, as if this were the only move.
    pub score: Option<Score>,
    /// What tables prove for the mover after it.
    pub value: Option<Wdl>,
}

impl Finding {
    pub fn best(&self) -> Option<Move> {
        self.pv.first().copied()
    }

    pub fn judgement(&self) -> Option<Judgement> {
        match self.values() {
            Some((before, after)) => Judgement::proven(before, after),
            None => Judgement::of(self.score?, self.played?.score?),
        }
    }

    /// Before and after the move played, if tables prove both.
    fn values(&self) -> Option<(Wdl, Wdl)> {
        self.value.zip(self.played?.value)
    }

    /// A sentence or two on a move that was judged bad.
    pub fn remark(&self) -> Option<String> {
        let (judgement, best) = (self.judgement()?, self.rules.move_text(self.best()?));
        let proof = self.values().map(|(before, after)| format!(": this turned a {before} into a {after}"));
        Some(format!("{}{}. {best} was best.", judgement.name(), proof.unwrap_or_default()))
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
        let (mut notices, mut errors) = (Vec::new(), Vec::new());
        self.engine.new_game();
        let result = self.engine.search(searched, self.limits, self.signals, |report| match report {
            Report::Notice(notice) => notices.push(notice),
            Report::Error(error) => errors.push(error),
            Report::Line(_) => {}
        });
        let value = self.engine.exact_value(game.rules(), game.position(), self.signals);
        let played = played.map(|mv| Played {
            mv,
            score: self.score_of(mv, searched, &result, &mut errors),
            value: self.value_of(mv, game),
        });
        errors.extend(self.engine.take_table_errors());
        let line = result.lines.iter().find(|line| line.pv.first() == result.best.as_ref());
        Finding {
            rules: *game.rules(),
            position: *game.position(),
            outcome: searched.outcome(),
            score: line.map(|line| line.score),
            value,
            depth: line.map_or(0, |line| line.depth),
            nodes: result.stats.nodes,
            pv: line.map_or_else(|| result.best.into_iter().collect(), |line| line.pv.clone()),
            played,
            notices,
            errors,
        }
    }

    /// What tables prove for the side that plays a move.
    pub fn value_of(&mut self, mv: Move, game: &Game) -> Option<Wdl> {
        self.engine.exact_value(game.rules(), &game.position().play(mv), self.signals).map(|value| -value)
    }

    fn score_of(
        &mut self,
        mv: Move,
        game: &Game,
        best: &SearchResult,
        errors: &mut Vec<String>,
    ) -> Option<Score> {
        match best.lines.first() {
            // Scores of different depths differ by more than many mistakes do.
            Some(line) if best.best != Some(mv) => {
                let limits = Limits { depth: Some(line.depth), searchmoves: vec![mv], ..self.limits.clone() };
                self.engine
                    .search(game, &limits, self.signals, |report| {
                        if let Report::Error(error) = report {
                            errors.push(error);
                        }
                    })
                    .score()
            }
            _ => best.score(),
        }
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
