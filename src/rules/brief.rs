//! The rules of a game as a few clauses, which a sheet or a page puts into words.

use serde::{Serialize, Serializer};

use super::{MillReturn, Rules, TakeFromMills};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Clause {
    Turn {
        men: u32,
        moves_while_placing: bool,
    },
    LineWins,
    Capture {
        per_mill: bool,
        #[serde(serialize_with = "by_name")]
        take_from_mills: TakeFromMills,
    },
    /// The return is forbidden.
    MillReturn,
    /// By leaving the opponent two men or no move.
    Win,
    FullBoard {
        loses: bool,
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

fn by_name<S: Serializer>(value: &TakeFromMills, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Rules {
    /// The clauses that apply, in reading order.
    pub(crate) fn brief(&self) -> impl Iterator<Item = Clause> + use<> {
        let (men, captures) = (self.men(), !self.line_wins());
        let (per_mill, take_from_mills) = (self.capture_per_mill(), self.take_from_mills());
        let (times, idle, endgame) = (self.repetitions(), self.no_progress_plies(), self.endgame_plies());
        let clauses = [
            (true, Clause::Turn { men, moves_while_placing: self.moves_while_placing() }),
            (self.line_wins(), Clause::LineWins),
            (captures, Clause::Capture { per_mill, take_from_mills }),
            (captures && self.mill_return() == MillReturn::Forbidden, Clause::MillReturn),
            (captures, Clause::Win),
            (2 * men == self.board().points().len(), Clause::FullBoard { loses: self.full_board_loses() }),
            (self.flying(), Clause::Flying),
            (captures && !self.flying(), Clause::NoFlying),
            (times > 0, Clause::Repetitions { times }),
            (idle > 0, Clause::NoProgress { plies: idle }),
            (endgame > 0, Clause::Endgame { plies: endgame }),
        ];
        clauses.into_iter().filter_map(|(applies, clause)| applies.then_some(clause))
    }
}
