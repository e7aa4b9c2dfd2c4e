//! The things that a bad move can bring about, and their words.

use serde::{Serialize, Serializer};

use crate::rules::{Color, Ending, Outcome};

/// A `ply` counts from 1 within the refutation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Motif {
    Loss {
        ply: usize,
        #[serde(serialize_with = "by_name")]
        reason: Ending,
    },
    /// A proven loss whose end the refutation does not reach.
    ForcedLoss {
        moves: u32,
    },
    Repetition,
    Counter,
    DoubleMill {
        ply: usize,
        r#move: String,
    },
    DoubleThreat {
        ply: usize,
        r#move: String,
    },
    Mill {
        ply: usize,
        r#move: String,
    },
    Intervention {
        ply: usize,
        r#move: String,
    },
    MissedMill {
        r#move: String,
        /// Within the best line, whose first move is 0.
        #[serde(skip)]
        ply: usize,
    },
    ShutIn {
        ply: usize,
        points: Vec<&'static str>,
    },
}

fn by_name<S: Serializer>(ending: &Ending, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(ending.name())
}

impl Motif {
    /// Greater for what happens later.
    pub(super) fn moment(&self) -> usize {
        match *self {
            Self::MissedMill { .. } => 0,
            Self::DoubleMill { ply, .. }
            | Self::DoubleThreat { ply, .. }
            | Self::Mill { ply, .. }
            | Self::Intervention { ply, .. }
            | Self::ShutIn { ply, .. } => ply,
            Self::Loss { .. } | Self::ForcedLoss { .. } | Self::Repetition | Self::Counter => usize::MAX,
        }
    }

    /// The plies of the refutation that show it; `None` if it needs none in particular.
    pub(super) fn plies_to_show(&self) -> Option<usize> {
        match *self {
            Self::Loss { ply, .. }
            | Self::Mill { ply, .. }
            | Self::Intervention { ply, .. }
            | Self::ShutIn { ply, .. } => Some(ply),
            // The mill follows a move later.
            Self::DoubleMill { ply, .. } | Self::DoubleThreat { ply, .. } => Some(ply + 2),
            Self::Repetition | Self::Counter => Some(usize::MAX),
            Self::ForcedLoss { .. } | Self::MissedMill { .. } => None,
        }
    }

    /// `mover` is the side that made the mistake.
    pub(super) fn sentence(&self, mover: Color) -> String {
        let opponent = !mover;
        match self {
            Self::Loss { reason, .. } => {
                format!("In the end {}.", Outcome { winner: Some(opponent), ending: *reason })
            }
            Self::ForcedLoss { moves: 1 } => format!("{opponent} then wins by force in 1 move."),
            Self::ForcedLoss { moves } => format!("{opponent} then wins by force in {moves} moves."),
            Self::Repetition => format!("{mover} lets the win go by repetition."),
            Self::Counter => format!("{mover} lets the win go: the count of idle moves runs out first."),
            Self::DoubleMill { r#move, .. } => format!("{opponent} gets a double mill with {move}."),
            Self::DoubleThreat { r#move, .. } => {
                format!("{opponent} threatens two mills at once with {move}.")
            }
            Self::Mill { r#move, .. } => format!("{opponent} closes a mill with {move}."),
            Self::Intervention { r#move, .. } => format!("{opponent} steps between two men with {move}."),
            Self::MissedMill { r#move, ply: 0 } => format!("{mover} could have closed a mill with {move}."),
            Self::MissedMill { r#move, .. } => {
                format!("{mover} misses a line that closes a mill with {move}.")
            }
            Self::ShutIn { points, .. } => match points[..] {
                [point] => format!("{mover}'s man on {point} is shut in."),
                _ => format!("{mover}'s men on {} are shut in.", points.join(", ")),
            },
        }
    }
}
