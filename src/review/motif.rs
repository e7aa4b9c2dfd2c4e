//! The things that a bad move can bring about, and their words.

use serde::{Serialize, Serializer};

use crate::rules::{Color, Ending, Outcome};

/// A move that comes later than this is not named, since the reader cannot see it from the board.
pub(super) const NEAR_PLIES: usize = 3;

/// A `ply` counts from 1 within the refutation, so 0 is the move itself.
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
    OutOfMoves {
        ply: usize,
        moves: usize,
    },
    WrongMan {
        r#move: String,
    },
    MissedDoubleThreat {
        r#move: String,
    },
    HastyMill {
        r#move: String,
    },
    Unblocks {
        point: &'static str,
    },
    Frees {
        points: Vec<&'static str>,
    },
    LostPoint {
        ply: usize,
        r#move: String,
    },
    Threat {
        ply: usize,
        r#move: String,
    },
    Blocked {
        ply: usize,
        r#move: String,
    },
    MissedThreat {
        r#move: String,
    },
    /// The slides that the mover's men have room for, and would have in the best line.
    NoRoom {
        ply: usize,
        slides: u32,
        best_slides: u32,
    },
    /// The same of the opponent's.
    GivesRoom {
        ply: usize,
        slides: u32,
        best_slides: u32,
    },
}

fn by_name<S: Serializer>(ending: &Ending, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(ending.name())
}

impl Motif {
    /// As in JSON.
    pub(crate) fn kind(&self) -> String {
        let data = serde_json::to_value(self).expect("a motif is plain data");
        data["kind"].as_str().expect("it is tagged").to_owned()
    }

    /// The ply at which it happens; the greatest for an end that lies beyond the others.
    pub(super) fn moment(&self) -> usize {
        match *self {
            Self::Loss { .. } | Self::ForcedLoss { .. } | Self::Repetition | Self::Counter => usize::MAX,
            Self::DoubleMill { ply, .. }
            | Self::DoubleThreat { ply, .. }
            | Self::Mill { ply, .. }
            | Self::Intervention { ply, .. }
            | Self::ShutIn { ply, .. }
            | Self::OutOfMoves { ply, .. }
            | Self::LostPoint { ply, .. }
            | Self::Threat { ply, .. }
            | Self::Blocked { ply, .. }
            | Self::NoRoom { ply, .. }
            | Self::GivesRoom { ply, .. } => ply,
            _ => 0,
        }
    }

    /// The plies of the refutation that show it; `None` if it needs none in particular.
    pub(super) fn plies_to_show(&self) -> Option<usize> {
        match *self {
            Self::Loss { ply, .. } => Some(ply),
            // The mill follows a move later.
            Self::DoubleMill { ply, .. } | Self::DoubleThreat { ply, .. } => Some(ply + 2),
            Self::ForcedLoss { .. } => None,
            _ => Some(self.moment()).filter(|&ply| ply > 0),
        }
    }

    /// `mover` is the side that made the mistake.
    pub(super) fn sentence(&self, mover: Color) -> String {
        let (opponent, ply) = (!mover, self.moment());
        let when = match ply / 2 {
            0 => String::new(),
            1 => "A move later, ".into(),
            moves => format!("{moves} moves later, "),
        };
        let does = |deed: &str, mv: &str| match ply {
            ..=NEAR_PLIES => format!("{when}{opponent} {deed} with {mv}."),
            _ => format!("{when}{opponent} {deed}."),
        };
        let room = |side, slides, best| {
            format!(
                "{when}{side}'s men have room for {}, against {best} after the best move.",
                counted(slides, "slide")
            )
        };
        match self {
            Self::Loss { reason, .. } => {
                format!("In the end {}.", Outcome { winner: Some(opponent), ending: *reason })
            }
            Self::ForcedLoss { moves } => {
                format!("{opponent} then wins by force in {}.", counted(*moves, "move"))
            }
            Self::Repetition => format!("{mover} lets the win go by repetition."),
            Self::Counter => format!("{mover} lets the win go: the count of idle moves runs out first."),
            Self::DoubleMill { r#move, .. } => does("gets a double mill", r#move),
            Self::DoubleThreat { r#move, .. } => does("threatens two mills at once", r#move),
            Self::Mill { r#move, .. } => does("closes a mill", r#move),
            Self::Intervention { r#move, .. } => does("steps between two men", r#move),
            Self::LostPoint { r#move, .. } => does(&format!("takes the point that {mover} needed"), r#move),
            Self::Threat { r#move, .. } => does("gains time by threatening a mill", r#move),
            Self::Blocked { r#move, .. } => does(&format!("blocks {mover}'s line"), r#move),
            Self::MissedMill { r#move, ply: 0 } => format!("{mover} could have closed a mill with {move}."),
            Self::MissedMill { r#move, .. } => {
                format!("{mover} misses a line that closes a mill with {move}.")
            }
            Self::MissedDoubleThreat { r#move } => {
                format!("{mover} could have threatened two mills at once with {move}.")
            }
            Self::MissedThreat { r#move } => {
                format!("{mover} could have gained time by threatening a mill with {move}.")
            }
            Self::WrongMan { r#move } => {
                format!("{mover} takes the wrong man: {move} takes the one that matters.")
            }
            Self::HastyMill { r#move } => {
                format!("{mover} closes a mill, but the quiet {move} mattered more.")
            }
            Self::Unblocks { point } => {
                format!("{mover} leaves {point}, which blocked a line of {opponent}'s.")
            }
            Self::Frees { points } => {
                format!("{opponent}'s {} shut in, and can now move.", men_on(points, ["was", "were"]))
            }
            Self::ShutIn { points, .. } => {
                format!("{when}{mover}'s {} shut in.", men_on(points, ["is", "are"]))
            }
            Self::OutOfMoves { moves, .. } => {
                format!("{when}{mover} is running out of moves, with only {moves} to choose from.")
            }
            Self::NoRoom { slides, best_slides, .. } => room(mover, *slides, best_slides),
            Self::GivesRoom { slides, best_slides, .. } => room(opponent, *slides, best_slides),
        }
    }
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn men_on(points: &[&str], [singular, plural]: [&str; 2]) -> String {
    match points {
        [point] => format!("man on {point} {singular}"),
        _ => format!("men on {} {plural}", points.join(", ")),
    }
}
