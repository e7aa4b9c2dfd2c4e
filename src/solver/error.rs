//! Why a solve is refused, or fails.

use std::io;
use std::path::PathBuf;

use super::dtm::Dtm;
use super::request::{MEGABYTE, MIN_MEN};
use crate::rules::{RuleOption, Variant};
use crate::tables::{Material, TableError};

/// Why a solve was refused, failed or was stopped. Its text names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SolveError(pub(super) Failure);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("the smallest table has {MIN_MEN} men, so at most {0} men leave nothing to solve")]
    TooFewMen(u32),
    #[error("hands are for lasker: {0} has no tables with men in hand")]
    NoHands(Variant),
    #[error("hands go with a limit on the men: a whole solve has them anyway")]
    HandsUnlimited,
    #[error("there is no second set to make: NoProgressPlies and EndgamePlies are both 0")]
    NoDrawRules,
    #[error("cannot {action} {}: {cause}", dir.display())]
    Folder { action: &'static str, dir: PathBuf, cause: io::Error },
    #[error("another solve of {} is at work in {}", .0, .1.display())]
    Locked(Variant, PathBuf),
    #[error("this needs {} MB of memory, and only {} MB is free", megabytes(*.needed), .spare / MEGABYTE)]
    NoMemory { needed: u64, spare: u64 },
    #[error("this needs {} MB of disk, and only {} MB is free", megabytes(*.needed), .spare / MEGABYTE)]
    NoDisk { needed: u64, spare: u64 },
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("the solve was stopped; the next one goes on from its finished tables")]
    Stopped,
    #[error("cannot solve {variant} with {} {value}: {cause}", option.name())]
    Unsolvable { variant: Variant, option: RuleOption, value: String, cause: &'static str },
    #[error("cannot solve {0} with CapturePerMill true: a slide along a diagonal can then take two men")]
    CapturePerSlide(Variant),
    #[error("cannot solve {0} with men in hand and CapturePerMill true: a placement can then take two men")]
    CapturePerPlacement(Variant),
    #[error(
        "cannot solve with MillReturn forbidden and TakeFromMills never: a ban can then arise without a capture"
    )]
    BanWithoutCapture,
    #[error(
        "a table that {0} is made from was damaged or removed during the solve; the next one makes it again"
    )]
    Unreadable(Material),
    #[error("{0}; solve into another folder, or remove the file")]
    Occupied(TableError),
    #[error("the table of {0} has a result longer than the {max} plies that a table can hold", max = Dtm::MAX_PLIES)]
    TooLong(Material),
    #[error("out of memory: {0}")]
    Memory(#[from] io::Error),
    #[error(transparent)]
    File(#[from] TableError),
}

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(MEGABYTE)
}
