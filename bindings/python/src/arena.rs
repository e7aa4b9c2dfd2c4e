//! Exams and matches for Python's functions. `arena.py` makes the results of what these return.

use std::cell::Cell;
use std::fs::File;
use std::path::{Path, PathBuf};

use merels::api::to_json;
use merels::functions::{Abandoned, Duel, Function, Paper};
use merels::rules::Game;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, count};
use crate::board::Board;
use crate::errors::{OptionError, RecordError, RuleError, raise, warn, wrong_type};
use crate::results::Object;
use crate::{moves, record};

/// All are kept in memory.
const MAX_GAMES: u64 = 1_000_000;

/// The marks as JSON, and as text.
#[pyfunction]
pub fn give_exam(
    player: &Bound<PyAny>,
    file: Option<PathBuf>,
    variant: Option<&str>,
    rules: &Bound<PyDict>,
) -> PyResult<(String, String)> {
    let (py, rules, failure) = (player.py(), arguments::rules(variant, Some(rules))?, Failure::default());
    let choose = failure.guard("player", player)?;
    let lack = "no exam ships whose answers hold under these rules: make one with `merels tables exam`";
    let paper = match file {
        Some(path) => read(py, &path, |file, warn| Paper::read(file, rules, warn))?,
        None => Paper::shipped(rules).ok_or_else(|| raise::<RuleError>(lack))?,
    };
    let marks = paper.give(Function { name: "", choose: &choose }).map_err(|_| failure.take())?;
    Ok((to_json(&marks), marks.to_string()))
}

/// The first player's totals as JSON, and the games.
#[pyfunction]
pub fn play_match<'py>(
    players: [(String, Bound<'py, PyAny>); 2],
    games: &Bound<PyAny>,
    seed: &Bound<PyAny>,
    book: Option<PathBuf>,
    variant: Option<&str>,
    rules: &Bound<'py, PyDict>,
) -> PyResult<(String, Vec<Object<'py>>)> {
    let (py, rules, failure) = (rules.py(), arguments::rules(variant, Some(rules))?, Failure::default());
    let [(name, player), (other_name, opponent)] = &players;
    let (player, opponent) = (failure.guard("player", player)?, failure.guard("opponent", opponent)?);
    let (games, seed) = (count("games", games, 2..=MAX_GAMES)?, count("seed", seed, 0..=u64::MAX)?);
    if games % 2 == 1 {
        return Err(raise::<OptionError>(
            "games must be even, since each opening is played with both colours",
        ));
    }
    let duel = match book {
        Some(path) => read(py, &path, |_, warn| Duel::from_book(rules, &path, warn))?,
        None => Duel::from_seed(rules, seed)
            .ok_or_else(|| raise::<RuleError>("these rules leave no undecided opening: give a book"))?,
    };
    let players = [Function { name, choose: &player }, Function { name: other_name, choose: &opponent }];
    let (totals, games) = duel.play(players, games as usize).map_err(|_| failure.take())?;
    let games = games.into_iter().map(|game| record::to_python(py, game, None));
    Ok((to_json(&totals), games.collect::<PyResult<_>>()?))
}

/// What `parse` makes of a file, with its errors and warnings as Python's.
fn read<T, E: std::fmt::Display>(
    py: Python,
    path: &Path,
    parse: impl FnOnce(File, &mut dyn FnMut(merels::record::Warning)) -> Result<T, E>,
) -> PyResult<T> {
    let (name, mut warnings) = (path.display(), Vec::new());
    let file =
        File::open(path).map_err(|error| std::io::Error::new(error.kind(), format!("{name}: {error}")))?;
    let parsed = parse(file, &mut |warning| warnings.push(warning));
    warnings.iter().try_for_each(|warning| warn(py, format_args!("{name}: {warning}")))?;
    parsed.map_err(|error| raise::<RecordError>(format_args!("{name}: {error}")))
}

/// A player's exception, on its way past the referee.
#[derive(Default)]
struct Failure(Cell<Option<PyErr>>);

impl Failure {
    /// `player` as the referee calls it.
    fn guard(
        &self,
        argument: &str,
        player: &Bound<PyAny>,
    ) -> PyResult<impl Fn(&Game) -> Result<Option<String>, Abandoned>> {
        if !player.is_callable() {
            return Err(wrong_type(argument, "a function", player));
        }
        Ok(move |game: &Game| {
            ask(player, game).map_err(|error| {
                self.0.set(Some(error));
                Abandoned
            })
        })
    }

    fn take(&self) -> PyErr {
        self.0.take().expect("a player has failed")
    }
}

/// The player gets a copy of the game, and may do with it what it likes.
fn ask(player: &Bound<PyAny>, game: &Game) -> PyResult<Option<String>> {
    player.py().check_signals()?;
    let answer = player.call1((Board::from(game.clone()),))?;
    (!answer.is_none()).then(|| moves::text(&answer).map(str::to_owned)).transpose()
}
