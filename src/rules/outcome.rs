//! How a game ends.

use std::fmt;

use super::{Color, FEWEST_MEN, Position, Rules};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The loser is down to two men.
    TwoMen,
    /// The loser has no move.
    Blocked,
    /// The winner has a line of three, on the 3x3 grid.
    Line,
    /// A draw: no point is empty.
    FullBoard,
    /// A draw: the position has stood too often.
    Repetition,
    /// A draw: too many plies without a placement or capture.
    NoProgress,
}

impl Ending {
    /// The name for programs, such as `two_men`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TwoMen => "two_men",
            Self::Blocked => "blocked",
            Self::Line => "line",
            Self::FullBoard => "full_board",
            Self::Repetition => "repetition",
            Self::NoProgress => "no_progress",
        }
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// Why the game is over.
    pub ending: Ending,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins: ")?,
            None => f.write_str("Draw: ")?,
        }
        match (self.ending, self.winner.map(|winner| !winner)) {
            (Ending::TwoMen, Some(loser)) => write!(f, "{loser} is down to two men"),
            (Ending::Blocked, Some(loser)) => write!(f, "{loser} has no move"),
            (Ending::TwoMen | Ending::Blocked, None) => f.write_str("neither side can play on"),
            (Ending::Line, _) => f.write_str("three in a line"),
            (Ending::FullBoard, _) => f.write_str("the board is full"),
            (Ending::Repetition, _) => f.write_str("the position has repeated"),
            (Ending::NoProgress, _) => f.write_str("too long without a placement or capture"),
        }
    }
}

impl Rules {
    /// The result that the position alone shows, or `None` if it has a move.
    /// [`Game::outcome`](super::Game::outcome) adds the draws that depend on the past.
    #[inline(always)]
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        let (us, them) = (position.side(), !position.side());
        let has_line = |men| self.line_wins() && !self.board().mills(men).is_empty();
        // Only a set-up can show the mover as the winner.
        let (winner, ending) = if position.mover_total() < FEWEST_MEN {
            (Some(them), Ending::TwoMen)
        } else if position.opponent_total() < FEWEST_MEN {
            (Some(us), Ending::TwoMen)
        } else if has_line(position.opponent()) {
            (Some(them), Ending::Line)
        } else if has_line(position.mover()) {
            (Some(us), Ending::Line)
        } else if self.has_step(position) || position.has_customs() && self.is_interlude(position) {
            return None;
        } else if self.empty(position).is_empty() && !self.full_board_loses() {
            (None, Ending::FullBoard)
        } else {
            (Some(them), Ending::Blocked)
        };
        Some(Outcome { winner, ending })
    }

    /// The result under all rules, given how often the position has stood. A loss goes before a draw.
    #[inline(always)]
    pub(crate) fn outcome_in_game(
        &self,
        position: &Position,
        occurrences: impl FnOnce() -> usize,
    ) -> Option<Outcome> {
        let draw = |ending| Some(Outcome { winner: None, ending });
        if let Some(outcome) = self.outcome(position) {
            Some(outcome)
        } else if self.repetitions() != 0 && occurrences() >= self.repetitions() as usize {
            draw(Ending::Repetition)
        } else if self.is_stalled(position) {
            draw(Ending::NoProgress)
        } else {
            None
        }
    }

    /// The plies without a placement or capture that draw, if any do, while the two sides have
    /// `totals` men on the board and in hand.
    #[inline(always)]
    pub(crate) fn idle_limit(&self, totals: [u32; 2]) -> Option<u32> {
        let limit = Some(self.no_progress_plies()).filter(|&plies| plies != 0);
        let endgame = self.endgame_plies();
        if endgame != 0 && (totals[0] == FEWEST_MEN || totals[1] == FEWEST_MEN) {
            return Some(limit.map_or(endgame, |plies| plies.min(endgame)));
        }
        limit
    }

    /// The least [`Rules::idle_limit`] that any position has.
    pub(crate) fn least_idle_limit(&self) -> Option<u32> {
        self.idle_limit([FEWEST_MEN; 2])
    }

    /// Whether too many plies without progress draw the position, unless it is lost.
    #[inline(always)]
    pub(crate) fn is_stalled(&self, position: &Position) -> bool {
        self.idle_limit(position.totals()).is_some_and(|limit| position.idle_plies() >= limit)
    }

    /// The further plies without progress that draw the position, if any do.
    pub(crate) fn plies_to_stall(&self, position: &Position) -> Option<u32> {
        Some(self.idle_limit(position.totals())?.saturating_sub(position.idle_plies()))
    }
}
