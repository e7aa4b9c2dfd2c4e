//! One game between two players, whatever they are: legality, clocks and the ending.

mod adjudication;
mod judge;
mod player;
mod termination;

use std::fmt;
use std::time::Duration;

pub use adjudication::{DrawRule, ResignRule};
use judge::Hearing;
pub use judge::{Findings, Judge, Mistake, TablesRule};
pub use player::{Bound, Failure, Player, Request, Turn};
pub use termination::Termination;

use crate::arena::limit::Limit;
use crate::arena::stats::Points;
use crate::engine::Clock;
use crate::record;
use crate::rules::{Color, Game};
use crate::tables::Wdl;

/// Far beyond any game under the default draw rules.
const MAX_PLIES: usize = 5_000;

/// How a game ended.
#[derive(Clone, Debug)]
pub struct GameResult {
    /// White's points; none in a void game.
    pub white: Option<Points>,
    pub termination: Termination,
    /// The ending in a sentence.
    pub reason: String,
}

impl GameResult {
    fn new(winner: Option<Color>, termination: Termination, reason: String) -> Self {
        let white = match winner {
            Some(Color::White) => Points::Win,
            Some(Color::Black) => Points::Loss,
            None => Points::Draw,
        };
        Self { white: (termination != Termination::Void).then_some(white), termination, reason }
    }

    pub fn for_record(&self) -> Option<record::GameResult> {
        self.white.map(|points| match points {
            Points::Win => record::GameResult::Win(Color::White),
            Points::Draw => record::GameResult::Draw,
            Points::Loss => record::GameResult::Win(Color::Black),
        })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(result) = self.for_record() {
            write!(f, "{result}, ")?;
        }
        write!(f, "{}: {}", self.termination, self.reason)
    }
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub game: Game,
    /// The players' moves, which follow those of the opening.
    pub turns: Vec<Turn>,
    pub ruling: GameResult,
    /// `None` without a judge.
    pub findings: Option<Findings>,
}

impl PlayedGame {
    pub fn opening_plies(&self) -> usize {
        self.game.moves().len() - self.turns.len()
    }
}

/// The terms of play, apart from the rules of the game.
#[derive(Clone, Copy, Debug)]
pub struct Referee {
    /// How far a clock may run below zero, and a move beyond its `movetime`.
    pub margin: Duration,
    /// The time for a move under a limit of nodes or depth.
    pub timeout: Duration,
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
}

impl Default for Referee {
    fn default() -> Self {
        Self { margin: Duration::from_secs(1), timeout: Duration::from_secs(30), draw: None, resign: None }
    }
}

impl Referee {
    /// Plays on from `game` to its end, unless a player is interrupted. Both arrays have White first.
    pub fn play<P: Player>(
        &self,
        game: Game,
        players: &mut [P; 2],
        limits: [Limit; 2],
    ) -> Option<PlayedGame> {
        self.play_judged(game, players, limits, None)
    }

    /// The same, with every position shown to `judge`.
    pub fn play_judged<P: Player>(
        &self,
        mut game: Game,
        players: &mut [P; 2],
        limits: [Limit; 2],
        judge: Option<&Judge>,
    ) -> Option<PlayedGame> {
        let mut timers = limits.map(|limit| PlayerClock::new(limit, self));
        let (mut turns, mut hearing) = (Vec::new(), judge.map(Hearing::new));
        let ruling = loop {
            if let Some(hearing) = &mut hearing {
                hearing.observe(&game);
            }
            if let Some(ruling) = self.ruling(&game, &turns, hearing.as_ref()) {
                break ruling;
            }
            let side = game.position().side();
            match self.take_turn(&game, &mut players[side as usize], &mut timers) {
                Ok(turn) => {
                    game.play(turn.mv);
                    turns.push(turn);
                }
                Err(Failure::Fault(termination, what)) => {
                    break GameResult::new(
                        Some(!side),
                        termination,
                        format!("{side} {what}").replace(char::is_control, " "),
                    );
                }
                Err(Failure::Interrupted) => return None,
            }
        };
        Some(PlayedGame { game, turns, ruling, findings: hearing.map(|hearing| hearing.findings) })
    }

    /// One move in `game`, on the terms of a game's first.
    pub fn ask(&self, game: &Game, player: &mut impl Player, limit: Limit) -> Result<Turn, Failure> {
        self.take_turn(game, player, &mut [limit; 2].map(|limit| PlayerClock::new(limit, self)))
    }

    fn take_turn(
        &self,
        game: &Game,
        player: &mut impl Player,
        timers: &mut [PlayerClock; 2],
    ) -> Result<Turn, Failure> {
        let clocks = timers.each_ref().map(|timer| timer.clock(self.margin));
        let timer = &mut timers[game.position().side() as usize];
        let deadline = match timer.limit {
            Limit::Clock { .. } => timer.time_left,
            Limit::MoveTime(time) => player.turn_time(time) + self.margin,
            Limit::Nodes(_) | Limit::Depth(_) => self.timeout,
        };
        let turn = player.think(game, &Request { limit: timer.limit, clocks, deadline })?;
        if turn.time > deadline {
            let (took, had) = (turn.time.as_secs_f64(), deadline.as_secs_f64());
            return Err(Failure::Fault(Termination::Time, format!("took {took:.3} s, and had {had:.3} s")));
        }
        if game.rules().check_move(game.position(), turn.mv) != Ok(turn.mv) {
            return Err(Failure::Fault(Termination::IllegalMove, "made an illegal move".to_owned()));
        }
        timer.charge(turn.time);
        Ok(turn)
    }

    /// The end of the game, if it has come. The rules go before the tables, and the engines' opinions
    /// count only where neither speaks.
    fn ruling(&self, game: &Game, turns: &[Turn], hearing: Option<&Hearing>) -> Option<GameResult> {
        let (side, plies) = (game.position().side(), game.moves().len());
        let value = hearing.and_then(Hearing::value);
        let (winner, termination, reason) = if let Some(outcome) = game.outcome() {
            (outcome.winner, outcome.ending.into(), outcome.to_string())
        } else if let Some(wdl @ (Wdl::Win | Wdl::Loss)) = value {
            let winner = if wdl == Wdl::Win { Color::White } else { Color::Black };
            (Some(winner), Termination::Adjudication, format!("{winner} wins: the tables prove it"))
        } else if value.is_some() && hearing.is_some_and(|hearing| hearing.ends_draw_after(plies)) {
            (None, Termination::Adjudication, "Draw: the tables prove it".to_owned())
        } else if value.is_none() && self.resign.is_some_and(|rule| rule.applies(turns)) {
            (Some(side), Termination::Resignation, format!("{} resigns", !side))
        } else if value.is_none() && self.draw.is_some_and(|rule| rule.applies(turns, plies)) {
            (None, Termination::AgreedDraw, "Draw: both scores are level".to_owned())
        } else if turns.len() >= MAX_PLIES {
            (None, Termination::MoveLimit, format!("Draw: {MAX_PLIES} plies have been played"))
        } else {
            return None;
        };
        Some(GameResult::new(winner, termination, reason))
    }
}

/// One side's time.
struct PlayerClock {
    limit: Limit,
    /// The time on the clock plus the margin. An overdraft is carried on as a debt, so the margin
    /// cannot be spent once a move.
    time_left: Duration,
}

impl PlayerClock {
    fn new(limit: Limit, referee: &Referee) -> Self {
        let time_left = match limit {
            Limit::Clock { base, .. } => base + referee.margin,
            _ => Duration::ZERO,
        };
        Self { limit, time_left }
    }

    fn clock(&self, margin: Duration) -> Option<Clock> {
        let Limit::Clock { increment, .. } = self.limit else { return None };
        // Some engines take a clock of zero for no clock at all.
        let remaining = self.time_left.saturating_sub(margin).max(Duration::from_millis(1));
        Some(Clock { remaining, increment, moves_to_go: None })
    }

    fn charge(&mut self, time: Duration) {
        if let Limit::Clock { increment, .. } = self.limit {
            self.time_left = self.time_left.saturating_sub(time) + increment;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Score;
    use crate::rules::Rules;

    /// Plays its first legal move, and claims a fixed score and time.
    struct Steady {
        score: i32,
        millis: u64,
    }

    impl Player for Steady {
        fn think(&mut self, game: &Game, _: &Request) -> Result<Turn, Failure> {
            let (mv, time) = (game.rules().moves(game.position())[0], Duration::from_millis(self.millis));
            Ok(Turn { mv, score: Some(Score::Cp(self.score)), bound: None, depth: None, time })
        }
    }

    fn play(referee: Referee, limit: &str, players: [(i32, u64); 2]) -> (Termination, Option<Points>, usize) {
        let mut players = players.map(|(score, millis)| Steady { score, millis });
        let limits = [limit.parse().unwrap(); 2];
        let played = referee.play(Game::new(Rules::default()), &mut players, limits).unwrap();
        (played.ruling.termination, played.ruling.white, played.turns.len())
    }

    #[test]
    fn a_clock_has_its_margin_once_a_game() {
        // 1 s and the margin of 1 s pay for three moves that each cost 0.5 s beyond the increment.
        let ending = play(Referee::default(), "1+0.1", [(0, 0), (0, 600)]);
        assert_eq!(ending, (Termination::Time, Some(Points::Win), 7));
    }

    #[test]
    fn a_move_time_has_its_margin_on_every_move() {
        assert!(!play(Referee::default(), "movetime 100", [(0, 1100); 2]).0.is_forfeit());
        let ending = play(Referee::default(), "movetime 100", [(0, 1101); 2]);
        assert_eq!(ending, (Termination::Time, Some(Points::Loss), 0));
    }

    #[test]
    fn a_resignation_needs_both_engines_to_agree() {
        let referee = Referee { resign: Some(ResignRule::default()), ..Referee::default() };
        let ending = play(referee, "depth 1", [(-400, 0), (400, 0)]);
        assert_eq!(ending, (Termination::Resignation, Some(Points::Loss), 9));
        assert_ne!(play(referee, "depth 1", [(-400, 0), (399, 0)]).0, Termination::Resignation);
    }

    #[test]
    fn a_draw_needs_both_engines_to_agree() {
        let rule = DrawRule { after: 10, plies: 4.try_into().unwrap(), score: 5 };
        let referee = Referee { draw: Some(rule), ..Referee::default() };
        let ending = play(referee, "depth 1", [(5, 0), (-5, 0)]);
        assert_eq!(ending, (Termination::AgreedDraw, Some(Points::Draw), 10));
        assert_ne!(play(referee, "depth 1", [(5, 0), (6, 0)]).0, Termination::AgreedDraw);
    }
}
