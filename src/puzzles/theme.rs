//! What a puzzle is about.

use serde::{Deserialize, Serialize};

use crate::review::Sequel;
use crate::rules::{Ending, Game, Move};
use crate::tables::Wdl;

/// What comes later than this is not the point of the first move.
const IDEA_PLIES: usize = 4;
/// A side with no more moves than this is squeezed.
const FEW_MOVES: usize = 2;

/// The first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    /// A mill has several men to take, and one is right
    WhichMan,
    /// The move lets the opponent close a mill
    Sacrifice,
    /// A double mill follows within three moves
    DoubleMill,
    /// Two mills are threatened at once within three moves
    DoubleThreat,
    /// The winner leaves the opponent two moves or fewer
    Squeeze,
    /// The move lands in the gap of two enemy men
    Block,
    /// A mill follows within three moves
    Mill,
    /// None of these
    Quiet,
}

impl Theme {
    /// `line` begins with the right move in the game's last position, which keeps `value`.
    pub(super) fn of(game: &Game, value: Wdl, line: &[Move]) -> Self {
        let (rules, first, sequel) = (game.rules(), line[0], Sequel::new(game, line[0], &line[1..]));
        let soon = |happens: fn(&Sequel, usize) -> bool| {
            sequel.own_plies(IDEA_PLIES).any(|ply| happens(&sequel, ply))
        };
        let step = |mv: &Move| mv.is_step().then(|| (mv.from(), mv.to()));
        let is_short =
            |ply| sequel.is_free_turn_after(ply) && rules.moves(sequel.after(ply)).len() <= FEW_MOVES;
        let is_blocked = sequel.outcome.is_some_and(|outcome| outcome.ending == Ending::Blocked);
        let themes = [
            (
                Self::WhichMan,
                first.is_capture()
                    && game.legal_moves().iter().filter(|mv| step(mv) == step(&first)).count() > 1,
            ),
            (Self::Sacrifice, !sequel.open_mills().is_empty()),
            (Self::DoubleMill, soon(Sequel::makes_double_mill)),
            (Self::DoubleThreat, soon(Sequel::makes_double_threat)),
            (
                Self::Squeeze,
                value == Wdl::Win && (is_blocked || sequel.own_plies(2 * IDEA_PLIES).any(is_short)),
            ),
            (
                Self::Block,
                first.is_step() && rules.board().closers(game.position().opponent()).contains(first.to()),
            ),
            (Self::Mill, soon(Sequel::closes_mill)),
        ];
        themes.into_iter().find_map(|(theme, applies)| applies.then_some(theme)).unwrap_or(Self::Quiet)
    }
}
