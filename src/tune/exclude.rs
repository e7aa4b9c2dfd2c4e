//! Positions that must stay out of training data, such as those of an exam.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::arena::matches::openings::binding;
use crate::record::{ReadError, Reader, Warning};
use crate::rules::Rules;

#[derive(Debug, thiserror::Error)]
pub enum ExcludeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error("it has no position to exclude")]
    Empty,
}

/// The symmetry classes of a file's positions, and of those in its games.
pub fn classes_in(
    path: &Path,
    rules: Rules,
    mut warn: impl FnMut(Warning),
) -> Result<Vec<u64>, ExcludeError> {
    let mut classes = Vec::new();
    for entry in Reader::new(io::BufReader::new(File::open(path)?), binding(rules)) {
        let Ok((_, game)) = entry?.into_game().map_err(&mut warn) else { continue };
        classes.extend(game.positions().iter().map(|position| game.rules().board().class(position)));
    }
    if classes.is_empty() { Err(ExcludeError::Empty) } else { Ok(classes) }
}
