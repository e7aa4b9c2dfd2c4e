//! Every tunable, declared once. A row gives the constant, the option, the key in a weights
//! file and the tuner's entry.

use super::Declaration;

macro_rules! tunables {
    (
        weights in $weights:expr; $(#[doc = $wdoc:literal] $weight:ident $wname:literal = $wdefault:literal;)+
        search; $(#[doc = $doc:literal] $param:ident $name:literal = $default:literal in $range:expr;)+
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

        pub(super) static DECLARATIONS: [Declaration; Param::COUNT] = [
            $(Declaration { name: $wname, doc: $wdoc, is_weight: true, range: $weights, default: $wdefault },)+
            $(Declaration { name: $name, doc: $doc, is_weight: false, range: $range, default: $default },)+
        ];
    };
}

// The defaults are those of nine, and `assets/tunables.txt` has those of the other variants. A term that
// names neither the mover nor the opponent counts for the mover and against the opponent. The
// weights are fitted to self-play, each beside the others, so one alone may look odd.
tunables! {
    weights in -2000..=2000;

    /// Having the move.
    PlacingTempo "placing_tempo" = 6;
    /// A man, on the board or in hand.
    PlacingMen "placing_men" = 117;
    /// A man still in hand.
    PlacingHand "placing_hand" = 66;
    /// An empty point next to a man.
    PlacingMobility "placing_mobility" = 3;
    /// The same again for every two men that the hand is short of eight.
    PlacingLateMobility "placing_late_mobility" = 2;
    /// A man in a mill.
    PlacingMills "placing_mills" = -19;
    /// A man on a point with four neighbours.
    PlacingCrossings "placing_crossings" = 14;
    /// A man on a point with three neighbours.
    PlacingJunctions "placing_junctions" = 8;
    /// A line with one man and no enemy.
    PlacingOnes "placing_ones" = 26;
    /// An open two that a slide could close, in Lasker morris.
    PlacingSlideTwos "placing_slide_twos" = 16;
    /// Leading by the mills that earn something only once all men are placed.
    PlacingLead "placing_lead" = 50;
    /// The mover can close a mill.
    PlacingMillReady "placing_mill_ready" = 70;
    /// The opponent threatens to close a mill.
    PlacingThreat "placing_threat" = -55;
    /// The opponent threatens mills on two points.
    PlacingDoubleThreat "placing_double_threat" = -86;
    /// The mover is free to make two open twos with one man.
    PlacingFork "placing_fork" = 10;
    /// The opponent could make two open twos with one man.
    PlacingForkThreat "placing_fork_threat" = -6;

    /// Having the move.
    MovingTempo "moving_tempo" = 11;
    /// A man.
    MovingMen "moving_men" = 58;
    /// Having four men, so that the next loss leaves three.
    MovingLastSpare "moving_last_spare" = 93;
    /// An empty point next to a man.
    MovingMobility "moving_mobility" = 8;
    /// A man with no empty point next to it.
    MovingBlocked "moving_blocked" = -13;
    /// Each such point that the mover is short of three.
    MovingCramp "moving_cramp" = -23;
    /// A man in a mill.
    MovingMills "moving_mills" = 0;
    /// A mill can be opened without an enemy next to the gap.
    MovingFreeMill "moving_free_mill" = 73;
    /// A man can slide out of one mill and close another.
    MovingRunningMill "moving_running_mill" = -20;
    /// A man on a point with four neighbours.
    MovingCrossings "moving_crossings" = 2;
    /// An open two with no enemy next to the gap.
    MovingSafeTwos "moving_safe_twos" = 19;
    /// The mover can close a mill.
    MovingMillReady "moving_mill_ready" = 70;
    /// The opponent threatens to close a mill.
    MovingThreat "moving_threat" = -25;
    /// The mover cannot block all that the opponent threatens.
    MovingSureThreat "moving_sure_threat" = -46;

    /// Having the move.
    FlyingTempo "flying_tempo" = 14;
    /// A man.
    FlyingMen "flying_men" = 31;
    /// Flying against a side that does not.
    FlyingFlier "flying_flier" = 64;
    /// Each man over six that the flier is up against.
    FlyingSurplus "flying_surplus" = 110;
    /// An open two of the side that does not fly.
    FlyingTwos "flying_twos" = -11;
    /// A man in a mill, of the side that does not fly.
    FlyingMills "flying_mills" = -5;
    /// A man can slide out of one mill and close another.
    FlyingRunningMill "flying_running_mill" = 15;
    /// The mover can close a mill.
    FlyingMillReady "flying_mill_ready" = 70;
    /// The mover flies, and has a mill to block.
    FlyingThreat "flying_threat" = -43;
    /// The mover does not fly, and the flier threatens to close a mill.
    FlyingDanger "flying_danger" = 9;
    /// The mover cannot block all that the opponent threatens.
    FlyingSureThreat "flying_sure_threat" = -41;

    search;

    /// Half the width of the first window round the last iteration's score.
    AspirationWindow "aspiration_window" = 20 in 1..=1000;
    /// The network's score beyond which the hand-written terms are added to it.
    NetworkCertainty "network_certainty" = 200 in 0..=8000;
    /// In sixteenths, how much more the network's risk of a loss weighs than the same chance of a win.
    NetworkSafety "network_safety" = 160 in 16..=512;
    /// How far from the score of a win or a loss the network's odds of it still count.
    NetworkReach "network_reach" = 128 in 1..=1000;
    /// The most men in both hands with which the network judges a position.
    NetworkHands "network_hands" = 24 in 0..=24;
    /// While placing, the 256ths of a node's value that are the network's own, beside its best move's.
    NetworkShare "network_share" = 16 in 0..=128;
    /// Sixteenths of a ply more reduction for each 256 by which the network puts a move below alpha.
    NetworkReduction "network_reduction" = 64 in 0..=1024;
    /// The least depth at which, with the network, a move far better than all others gets a ply more.
    SingularDepth "singular_depth" = 6 in 4..=128;
    /// How far better that is.
    SingularMargin "singular_margin" = 30 in 1..=1000;
    /// What a draw costs the side that the engine plays.
    Contempt "contempt" = 0 in -200..=200;
    /// The least reduction of a late quiet move, in sixteenths of a ply.
    ReductionBase "reduction_base" = 8 in 0..=64;
    /// How fast reductions grow with the depth and the move's place.
    ReductionScale "reduction_scale" = 60 in 0..=255;
    /// Sixteenths of a ply that a good history takes off a reduction.
    ReductionHistory "reduction_history" = 8 in 0..=64;
    /// Sixteenths of a ply more where the evaluation is not above alpha.
    ReductionBehind "reduction_behind" = 16 in 0..=64;
    /// The greatest depth at which an evaluation well above beta ends the search of a node.
    StandingDepth "standing_depth" = 4 in 0..=32;
    /// How far above beta that is, for each ply of depth.
    StandingMargin "standing_margin" = 30 in 0..=1000;
    /// The greatest depth at which quiet moves are skipped well below alpha.
    FutilityDepth "futility_depth" = 3 in 0..=32;
    /// How far below alpha that is, for each ply of depth.
    FutilityMargin "futility_margin" = 30 in 0..=1000;
    /// The moves over which the time on the clock is spread.
    TimeHorizon "time_horizon" = 24 in 2..=100;
}
