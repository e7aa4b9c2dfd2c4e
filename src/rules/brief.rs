//! The rules of a game as a few clauses, which a sheet or a page puts into words.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::{Blocked, FullBoard, MillReturn, PlacingMill, Rules, TakeFromMills};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Clause {
    Turn {
        men: u32,
        moves_while_placing: bool,
    },
    LineWins {
        by_blocking: bool,
    },
    Capture {
        per_mill: bool,
        #[serde(serialize_with = "by_name")]
        take_from_mills: TakeFromMills,
    },
    /// Other than [`PlacingMill::Take`].
    PlacingMill {
        #[serde(serialize_with = "by_name")]
        earns: PlacingMill,
    },
    MillsCountOnce,
    Intervention,
    /// The return is forbidden.
    MillReturn {
        unless_broken: bool,
    },
    BlackMovesFirst,
    /// By leaving the opponent two men, or no move if that wins.
    Win {
        by_blocking: bool,
    },
    Freed,
    FullBoard {
        #[serde(serialize_with = "by_name")]
        rule: FullBoard,
    },
    Flying,
    NoFlying,
    Repetitions {
        times: u32,
    },
    NoProgress {
        plies: u32,
    },
    Endgame {
        plies: u32,
    },
}

fn by_name<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Rules {
    /// The clauses that apply, in reading order.
    pub(crate) fn brief(&self) -> impl Iterator<Item = Clause> + use<> {
        let (men, captures) = (self.men(), !self.line_wins());
        let (per_mill, take_from_mills) = (self.capture_per_mill(), self.take_from_mills());
        let (times, idle, endgame) = (self.repetitions(), self.no_progress_plies(), self.endgame_plies());
        let (earns, by_blocking) = (self.placing_mill(), self.blocked() == Blocked::Loses);
        let unless_broken = self.mill_return() == MillReturn::IfBroken;
        let may_fill = 2 * men >= self.board().points().len()
            && !matches!(earns, PlacingMill::Count | PlacingMill::First);
        let clauses = [
            (true, Clause::Turn { men, moves_while_placing: self.moves_while_placing() }),
            (self.line_wins(), Clause::LineWins { by_blocking }),
            (captures, Clause::Capture { per_mill, take_from_mills }),
            (earns != PlacingMill::Take, Clause::PlacingMill { earns }),
            (self.mills_count_once(), Clause::MillsCountOnce),
            (self.intervention(), Clause::Intervention),
            (captures && self.has_bans(), Clause::MillReturn { unless_broken }),
            (self.black_moves_first(), Clause::BlackMovesFirst),
            (captures, Clause::Win { by_blocking }),
            (!by_blocking, Clause::Freed),
            (may_fill, Clause::FullBoard { rule: self.full_board() }),
            (self.flying(), Clause::Flying),
            (captures && !self.flying(), Clause::NoFlying),
            (times > 0, Clause::Repetitions { times }),
            (idle > 0, Clause::NoProgress { plies: idle }),
            (endgame > 0, Clause::Endgame { plies: endgame }),
        ];
        clauses.into_iter().filter_map(|(applies, clause)| applies.then_some(clause))
    }
}
