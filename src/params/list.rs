//! Every tunable, declared once. A row gives the constant, the option, the key in a weights
//! file and the tuner's entry.

use super::Row;
use crate::rules::Variant;

/// Names that are no longer used, each with the reason. They stay accepted, with a notice, so that
/// old files and scripts keep working.
pub(super) const RETIRED: &[(&str, &str)] = &[];

/// A default is one value, or one for each variant.
macro_rules! by_variant {
    ([$($value:expr),+]) => { [$($value),+] };
    ($value:expr) => { [$value; Variant::ALL.len()] };
}

macro_rules! tunables {
    (
        weights in $weights:expr; $(#[doc = $wdoc:literal] $weight:ident $wname:literal = $wdefault:tt;)+
        search; $(#[doc = $doc:literal] $param:ident $name:literal = $default:tt in $range:expr;)+
    ) => {
        /// A weight of the hand-written evaluation or a parameter of the search.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Param {
            $(#[doc = $wdoc] $weight,)+
            $(#[doc = $doc] $param,)+
        }

        impl Param {
            /// The weights, then the search parameters.
            pub const ALL: &[Self] = &[$(Self::$weight,)+ $(Self::$param,)+];
        }

        pub(super) static ROWS: [Row; Param::COUNT] = [
            $(Row { name: $wname, doc: $wdoc, is_weight: true, range: $weights, defaults: by_variant!($wdefault) },)+
            $(Row { name: $name, doc: $doc, is_weight: false, range: $range, defaults: by_variant!($default) },)+
        ];
    };
}

// Defaults in brackets are for nine, noflying, three, six, twelve and lasker. A term that names
// neither the mover nor the opponent counts for the mover and against the opponent.
tunables! {
    weights in -2000..=2000;

    /// Having the move.
    PlacingTempo "placing_tempo" = [5, 5, 5, 5, 5, 5];
    /// A man, on the board or in hand.
    PlacingMen "placing_men" = [100, 100, 100, 100, 100, 100];
    /// A man still in hand.
    PlacingHand "placing_hand" = [0, 0, 0, 0, 0, 0];
    /// An empty point next to a man.
    PlacingMobility "placing_mobility" = [6, 6, 6, 6, 6, 6];
    /// The same again for every two men that the hand is short of eight.
    PlacingLateMobility "placing_late_mobility" = [2, 2, 2, 2, 2, 2];
    /// A man with no empty point next to it.
    PlacingBlocked "placing_blocked" = [-3, -3, -3, -3, -3, -3];
    /// The same again for every two men that the hand is short of eight.
    PlacingLateBlocked "placing_late_blocked" = [0, 0, 0, 0, 0, 0];
    /// A man in a mill.
    PlacingMills "placing_mills" = [0, 0, 0, 0, 0, 0];
    /// A man on a point with four neighbours.
    PlacingCrossings "placing_crossings" = [5, 5, 5, 5, 5, 5];
    /// A man on a point with three neighbours.
    PlacingJunctions "placing_junctions" = [2, 2, 2, 2, 2, 2];
    /// An empty point that would make an open two.
    PlacingTwoMakers "placing_two_makers" = [1, 1, 1, 1, 1, 1];
    /// An open two that a slide could close.
    PlacingSlideTwos "placing_slide_twos" = [5, 5, 5, 5, 5, 5];
    /// The mover can close a mill.
    PlacingMillReady "placing_mill_ready" = [70, 70, 70, 70, 70, 70];
    /// The opponent threatens to close a mill.
    PlacingThreat "placing_threat" = [-10, -10, -10, -10, -10, -10];
    /// The opponent threatens mills on two points.
    PlacingDoubleThreat "placing_double_threat" = [-70, -70, -70, -70, -70, -70];
    /// The mover blocks the only threat and makes an open two with the same man.
    PlacingCounter "placing_counter" = [10, 10, 10, 10, 10, 10];
    /// The mover is free to make two open twos with one man.
    PlacingFork "placing_fork" = [50, 50, 50, 50, 50, 50];
    /// The opponent could make two open twos with one man.
    PlacingForkThreat "placing_fork_threat" = [-10, -10, -10, -10, -10, -10];

    /// Having the move.
    MovingTempo "moving_tempo" = [5, 5, 5, 5, 5, 5];
    /// A man.
    MovingMen "moving_men" = [100, 100, 100, 100, 100, 100];
    /// Having four men, so that the next loss leaves three.
    MovingLastSpare "moving_last_spare" = [0, 0, 0, 0, 0, 0];
    /// A slide.
    MovingMobility "moving_mobility" = [10, 10, 10, 10, 10, 10];
    /// An empty point that only this side's men are next to.
    MovingTerritory "moving_territory" = [3, 3, 3, 3, 3, 3];
    /// A man with no empty point next to it.
    MovingBlocked "moving_blocked" = [-3, -3, -3, -3, -3, -3];
    /// Each slide that the mover is short of four.
    MovingCramp "moving_cramp" = [-10, -10, -10, -10, -10, -10];
    /// Each slide that the opponent is short of four.
    MovingSqueeze "moving_squeeze" = [10, 10, 10, 10, 10, 10];
    /// A man in a mill.
    MovingMills "moving_mills" = [5, 5, 5, 5, 5, 5];
    /// A mill can be opened without an enemy next to the gap.
    MovingFreeMill "moving_free_mill" = [30, 30, 30, 30, 30, 30];
    /// A man can slide out of one mill and close another.
    MovingRunningMill "moving_running_mill" = [80, 80, 80, 80, 80, 80];
    /// A man on a point with four neighbours.
    MovingCrossings "moving_crossings" = [3, 3, 3, 3, 3, 3];
    /// A man on a point with three neighbours.
    MovingJunctions "moving_junctions" = [1, 1, 1, 1, 1, 1];
    /// An open two.
    MovingTwos "moving_twos" = [5, 5, 5, 5, 5, 5];
    /// An open two with no enemy next to the gap.
    MovingSafeTwos "moving_safe_twos" = [10, 10, 10, 10, 10, 10];
    /// The mover can close a mill.
    MovingMillReady "moving_mill_ready" = [70, 70, 70, 70, 70, 70];
    /// The opponent threatens to close a mill.
    MovingThreat "moving_threat" = [-10, -10, -10, -10, -10, -10];
    /// The mover cannot block all that the opponent threatens.
    MovingSureThreat "moving_sure_threat" = [-60, -60, -60, -60, -60, -60];

    /// Having the move.
    FlyingTempo "flying_tempo" = [5, 5, 5, 5, 5, 5];
    /// A man.
    FlyingMen "flying_men" = [100, 100, 100, 100, 100, 100];
    /// Flying against a side that does not.
    FlyingFlier "flying_flier" = [60, 60, 60, 60, 60, 60];
    /// Each man over six that the flier is up against.
    FlyingSurplus "flying_surplus" = [30, 30, 30, 30, 30, 30];
    /// An open two of the side that does not fly.
    FlyingTwos "flying_twos" = [10, 10, 10, 10, 10, 10];
    /// A man in a mill, of the side that does not fly.
    FlyingMills "flying_mills" = [10, 10, 10, 10, 10, 10];
    /// A man can slide out of one mill and close another.
    FlyingRunningMill "flying_running_mill" = [50, 50, 50, 50, 50, 50];
    /// The mover can close a mill.
    FlyingMillReady "flying_mill_ready" = [70, 70, 70, 70, 70, 70];
    /// The mover flies, and has a mill to block.
    FlyingThreat "flying_threat" = [-15, -15, -15, -15, -15, -15];
    /// The mover does not fly, and the flier threatens to close a mill.
    FlyingDanger "flying_danger" = [-30, -30, -30, -30, -30, -30];
    /// The mover cannot block all that the opponent threatens.
    FlyingSureThreat "flying_sure_threat" = [-60, -60, -60, -60, -60, -60];

    search;

    /// Half the width of the first window round the last iteration's score.
    AspirationWindow "aspiration_window" = 20 in 1..=1000;
    /// What a draw costs the side that the engine plays.
    Contempt "contempt" = 0 in -200..=200;
    /// The least reduction of a late quiet move, in sixteenths of a ply.
    ReductionBase "reduction_base" = 8 in 0..=64;
    /// How fast reductions grow with the depth and the move's place.
    ReductionScale "reduction_scale" = 50 in 0..=255;
    /// Sixteenths of a ply that a good history takes off a reduction.
    ReductionHistory "reduction_history" = 8 in 0..=64;
    /// Sixteenths of a ply by which a late capture is reduced.
    ReductionCapture "reduction_capture" = 16 in 0..=64;
    /// Sixteenths of a ply more for a move that leaves a threat unblocked.
    ReductionIgnoredThreat "reduction_ignored_threat" = 16 in 0..=64;
    /// x
    ReductionCut "reduction_cut" = 0 in 0..=64;
    /// x
    ReductionTwo "reduction_two" = 0 in -64..=64;
    /// The greatest depth at which an evaluation well above beta ends the search of a node.
    StandingDepth "standing_depth" = 4 in 0..=32;
    /// How far above beta that is, for each ply of depth.
    StandingMargin "standing_margin" = 40 in 0..=1000;
    /// The greatest depth at which late quiet moves are skipped well below alpha.
    FutilityDepth "futility_depth" = 3 in 0..=32;
    /// How far below alpha that is, for each ply of depth.
    FutilityMargin "futility_margin" = 40 in 0..=1000;
    /// The greatest depth at which only the first quiet moves are searched.
    LateMoveDepth "late_move_depth" = 3 in 0..=32;
    /// How many that is, beyond the square of the depth.
    LateMoveCount "late_move_count" = 4 in 1..=64;
    /// Plies taken off the search that tests whether passing still holds; 0 for no such test.
    PassReduction "pass_reduction" = 0 in 0..=8;
    /// The least depth at which a node without a hash move is searched a ply shallower.
    UnhashedDepth "unhashed_depth" = 4 in 2..=128;
    /// x
    BlockExtension "block_extension" = 0 in 0..=2;
    /// The most captures that the quiescence search tries in a position.
    QuiescenceMoves "quiescence_moves" = 3 in 1..=256;
    /// x
    QuiescenceBlocks "quiescence_blocks" = 0 in 0..=8;
    /// What blocking a mill adds to a quiet move's history.
    OrderBlock "order_block" = 16000 in 0..=30000;
    /// What making an open two adds to a placement's history.
    OrderTwo "order_two" = 2000 in 0..=30000;
    /// What a recent cutoff at the same ply adds to a quiet move's history.
    OrderKiller "order_killer" = 8000 in 0..=30000;
    /// x
    OrderRoom "order_room" = 500 in 0..=30000;
    /// The moves over which the time on the clock is spread.
    TimeHorizon "time_horizon" = 24 in 2..=100;
}
