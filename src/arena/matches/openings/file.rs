//! Openings from a file: move lists or positions, one a line, or PGN.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::Path;

use thiserror::Error;

use super::opening::Opening;
use crate::record::{ReadError, Reader, Warning};
use crate::rules::{Game, Outcome, RuleOption, Rules, Variant};

const MAX_OPENINGS: usize = 1_000_000;

#[derive(Debug, Error)]
pub enum OpeningsError {
    #[error(transparent)]
    Open(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("line {0}: this is a game of {1}, which the match does not play")]
    Variant(usize, Variant),
    #[error("line {0}: the match's rule options do not allow this game's move {1}")]
    Illegal(usize, String),
    #[error("line {0}: the game is already over ({1}); `plies` cuts games short")]
    Over(usize, Outcome),
    #[error("it holds no opening")]
    Empty,
    #[error("it holds more than {MAX_OPENINGS} openings")]
    TooMany,
}

/// The openings of a file, each cut off after `plies`, and the number that were left out because
/// they reach an earlier one's position under symmetry.
pub fn read_file(
    path: &Path,
    rules: Rules,
    plies: Option<usize>,
    mut warn: impl FnMut(Warning),
) -> Result<(Vec<Opening>, usize), OpeningsError> {
    let (mut openings, mut classes, mut duplicates) = (Vec::new(), HashSet::new(), 0);
    for entry in
        Reader::new(io::BufReader::new(File::open(path)?), binding(rules)).game_per_line().without_set_ups()
    {
        let Ok((line, written)) = entry?.into_game().map_err(&mut warn) else { continue };
        let game = replay(line, &written, rules, plies)?;
        if !classes.insert(rules.board().class(game.position())) {
            duplicates += 1;
        } else if openings.len() < MAX_OPENINGS {
            openings.push(Opening::of(&game));
        } else {
            return Err(OpeningsError::TooMany);
        }
    }
    if openings.is_empty() { Err(OpeningsError::Empty) } else { Ok((openings, duplicates)) }
}

/// These rules as those that a file's header must agree with. Its draw rules are free, since they
/// bear on no position's moves.
pub fn binding(rules: Rules) -> Rules {
    use RuleOption::{EndgamePlies, NoProgressPlies, Repetitions, RuleSet};
    let mut binding = rules.inherited();
    for &option in RuleOption::ALL {
        if ![Repetitions, NoProgressPlies, EndgamePlies, RuleSet].contains(&option) {
            binding.set(option, &rules.get(option)).expect("an option takes its own value");
        }
    }
    binding
}

/// The start of `written` under the match's rules, since a record's tags may name others.
fn replay(line: usize, written: &Game, rules: Rules, plies: Option<usize>) -> Result<Game, OpeningsError> {
    let theirs = written.rules();
    if theirs.men() != rules.men() || theirs.board() != rules.board() {
        return Err(OpeningsError::Variant(line, theirs.variant()));
    }
    let start = written.positions()[0];
    let fen = theirs.fen(&if rules.has_bans() { start } else { start.without_bans() });
    let mut game = Game::from_fen(rules, &fen).map_err(|_| OpeningsError::Variant(line, theirs.variant()))?;
    for &mv in written.moves().iter().take(plies.unwrap_or(usize::MAX)) {
        game.try_play(mv).map_err(|_| OpeningsError::Illegal(line, rules.move_text(mv)))?;
    }
    game.outcome().map_or(Ok(game), |outcome| Err(OpeningsError::Over(line, outcome)))
}
