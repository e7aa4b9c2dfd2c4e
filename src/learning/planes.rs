//! A position as numbers, which is how a network takes it.

use crate::rules::{Bitboard, Position, Rules};

/// One fact about a position, as a number from 0 to 1 for each point. All are from the side of the
/// mover, and together they hold all that the rules need but the game's past.
///
/// ```
/// # use merels::{learning::Plane, rules::*};
/// let mut game = Game::new(Rules::default());
/// let mv = game.play_text("d6")?;
///
/// let mut values = [0.0; 24];
/// Plane::OpponentMen.write(game.rules(), game.position(), &mut values);
/// assert_eq!((values[mv.to().index()], values.iter().sum()), (1.0, 1.0));
/// assert_eq!(Plane::ALL[1].name(), "opponent_men");
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plane {
    /// 1 where the mover has a man.
    MoverMen,
    /// 1 where the opponent has one.
    OpponentMen,
    /// Everywhere, the share of its men that the mover has in hand.
    MoverHand,
    /// The same for the opponent.
    OpponentHand,
    /// 1 on both ends of the move that the mover is banned from.
    MoverBan,
    /// The same for the opponent.
    OpponentBan,
    /// Everywhere, the idle plies as a share of those that draw; 0 if none do.
    IdlePlies,
}

impl Plane {
    /// Every plane, in a fixed order.
    pub const ALL: &[Self] = &[
        Self::MoverMen,
        Self::OpponentMen,
        Self::MoverHand,
        Self::OpponentHand,
        Self::MoverBan,
        Self::OpponentBan,
        Self::IdlePlies,
    ];

    /// The name for programs, such as `mover_men`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::MoverMen => "mover_men",
            Self::OpponentMen => "opponent_men",
            Self::MoverHand => "mover_hand",
            Self::OpponentHand => "opponent_hand",
            Self::MoverBan => "mover_ban",
            Self::OpponentBan => "opponent_ban",
            Self::IdlePlies => "idle_plies",
        }
    }

    /// Fills `values`, which has a place for each [`Point::index`](crate::rules::Point::index) of the board.
    ///
    /// # Panics
    ///
    /// May panic if it has fewer.
    #[inline]
    pub fn write(self, rules: &Rules, position: &Position, values: &mut [f32]) {
        let share = |part: u32, whole: u32| part.min(whole) as f32 / whole as f32;
        match self {
            Self::MoverMen => mark(position.mover(), values),
            Self::OpponentMen => mark(position.opponent(), values),
            Self::MoverHand => values.fill(share(position.mover_hand(), rules.men())),
            Self::OpponentHand => values.fill(share(position.opponent_hand(), rules.men())),
            Self::MoverBan => mark(position.ban_ends()[0], values),
            Self::OpponentBan => mark(position.ban_ends()[1], values),
            Self::IdlePlies => {
                let limit = rules.idle_limit(position.totals());
                values.fill(limit.map_or(0.0, |limit| share(position.idle_plies(), limit)));
            }
        }
    }
}

#[inline]
fn mark(points: Bitboard, values: &mut [f32]) {
    values.fill(0.0);
    points.into_iter().for_each(|point| values[point.index()] = 1.0);
}
