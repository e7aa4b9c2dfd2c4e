//! A position as numbers, which is how a network takes it.

use crate::rules::{Bitboard, Blocked, Color, PlacingMill, Position, Rules};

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
    /// 1 on the marked points.
    Marks,
    /// 1 on the points that have been in the mover's mills, where each counts once.
    MoverSpent,
    /// The same for the opponent.
    OpponentSpent,
    /// Everywhere, the removals that the mover owes as a share of its men at the start.
    MoverRemovals,
    /// The same for the opponent.
    OpponentRemovals,
    /// 1 everywhere if the removals are of each side's own men.
    RemovesOwn,
    /// 1 everywhere if the mover has closed the first mill, and that has yet to be rewarded.
    MoverFirstMill,
    /// The same for the opponent.
    OpponentFirstMill,
    /// 1 everywhere if the mover has to pass.
    MustPass,
    /// 1 everywhere if the mover has to free the opponent.
    MustFree,
    /// 1 everywhere if the mover is Black, where that bears on who acts first after placing.
    BlackToMove,
}

impl Plane {
    /// The planes that all rules have, in a fixed order. Under the usual ones there are no more.
    pub const ALL: &[Self] = &[
        Self::MoverMen,
        Self::OpponentMen,
        Self::MoverHand,
        Self::OpponentHand,
        Self::MoverBan,
        Self::OpponentBan,
        Self::IdlePlies,
    ];

    /// The planes of these rules: [`Plane::ALL`], and then those of their local rules.
    pub fn of(rules: &Rules) -> Vec<Self> {
        let earns = |reward| rules.placing_mill() == reward;
        let local: [(bool, &[Self]); _] = [
            (earns(PlacingMill::Mark), &[Self::Marks]),
            (rules.mills_count_once(), &[Self::MoverSpent, Self::OpponentSpent]),
            (rules.has_removal_turns(), &[Self::MoverRemovals, Self::OpponentRemovals]),
            (earns(PlacingMill::Count), &[Self::RemovesOwn]),
            (earns(PlacingMill::First), &[Self::MoverFirstMill, Self::OpponentFirstMill]),
            (rules.has_interludes(), &[Self::MustPass]),
            (rules.blocked() == Blocked::Freed, &[Self::MustFree]),
            (rules.black_moves_first() || earns(PlacingMill::First), &[Self::BlackToMove]),
        ];
        let local = local.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, planes)| planes);
        Self::ALL.iter().chain(local).copied().collect()
    }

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
            Self::Marks => "marks",
            Self::MoverSpent => "mover_spent",
            Self::OpponentSpent => "opponent_spent",
            Self::MoverRemovals => "mover_removals",
            Self::OpponentRemovals => "opponent_removals",
            Self::RemovesOwn => "removes_own",
            Self::MoverFirstMill => "mover_first_mill",
            Self::OpponentFirstMill => "opponent_first_mill",
            Self::MustPass => "must_pass",
            Self::MustFree => "must_free",
            Self::BlackToMove => "black_to_move",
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
        let (us, them) = (position.side(), !position.side());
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
            Self::Marks => mark(position.marks(), values),
            Self::MoverSpent => mark(position.spent(us), values),
            Self::OpponentSpent => mark(position.spent(them), values),
            Self::MoverRemovals => values.fill(share(position.removals_owed(us), rules.men())),
            Self::OpponentRemovals => values.fill(share(position.removals_owed(them), rules.men())),
            Self::RemovesOwn => values.fill(position.removes_own().into()),
            Self::MoverFirstMill => values.fill((position.first_mill() == Some(us)).into()),
            Self::OpponentFirstMill => values.fill((position.first_mill() == Some(them)).into()),
            Self::MustPass => values.fill(rules.must_pass(position).into()),
            Self::MustFree => values.fill(position.must_free().into()),
            Self::BlackToMove => values.fill((us == Color::Black).into()),
        }
    }
}

#[inline]
fn mark(points: Bitboard, values: &mut [f32]) {
    values.fill(0.0);
    points.into_iter().for_each(|point| values[point.index()] = 1.0);
}
