//! Exams and books of openings, drawn at random and judged by the tables.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::engine::{Engine, EngineOption, Evaluation, Limits, Signals};
use crate::rules::{Game, Position};
use crate::tables::{Distance, TableError, Tables, Wdl};
use crate::tune::players::{job_rng, play_at_random};

/// The depth of the players whose games an exam is taken from, and how often they move at random.
const PLAYER_DEPTH: u32 = 4;
const RANDOM_SHARE: f64 = 0.1;
/// The games start with so many random plies, and end after so many without progress.
const RANDOM_PLIES: usize = 4;
const MAX_IDLE_PLIES: u32 = 30;
/// After so many tries in a row that bring nothing new, there is taken to be no more.
const MAX_MISSES: usize = 2_000;
const TRIES_AT_ONCE: u64 = 64;

/// A position's class under symmetry, and its line of the file.
type Sample = Option<(u64, String)>;

/// Up to `count` samples of distinct classes, in the order of their tries' numbers.
fn collect(
    count: usize,
    try_one: impl Fn(u64) -> Result<Sample, TableError> + Sync,
) -> Result<Vec<String>, TableError> {
    let (mut lines, mut classes, mut misses) = (Vec::new(), HashSet::new(), 0);
    for first in (0..).step_by(TRIES_AT_ONCE as usize) {
        let samples: Vec<_> = (first..first + TRIES_AT_ONCE).into_par_iter().map(&try_one).collect();
        for sample in samples {
            if lines.len() == count || misses == MAX_MISSES {
                return Ok(lines);
            }
            let line = sample?.filter(|(class, _)| classes.insert(*class));
            misses = if line.is_some() { 0 } else { misses + 1 };
            lines.extend(line.map(|(_, line)| line));
        }
    }
    Ok(lines)
}

/// Lists of random moves that end in a draw.
pub(crate) fn drawn_openings(
    tables: &Tables,
    count: usize,
    plies: usize,
    seed: u64,
) -> Result<Vec<String>, TableError> {
    let rules = tables.rules();
    collect(count, |number| {
        let (mut game, mut rng) = (Game::new(*rules), job_rng(seed, number));
        (0..plies).for_each(|_| play_at_random(&mut game, &mut rng));
        let is_drawn = tables.wdl_in(&game)? == Some(Wdl::Draw);
        let moves: Vec<_> = game.moves().iter().map(|&mv| rules.move_text(mv)).collect();
        Ok((is_drawn && game.outcome().is_none())
            .then(|| (rules.board().class(game.position()), moves.join(" "))))
    })
}

/// Positions that are not lost, and in which at most a third of the moves keep the value. Each
/// comes from a game of its own, and every other one has men in hand.
pub(crate) fn exam(tables: &Tables, count: usize, seed: u64) -> Result<Vec<String>, TableError> {
    let of_phase = |is_placing: bool, count| {
        collect(count, |number| exam_position(tables, is_placing, seed, 2 * number + u64::from(is_placing)))
    };
    let (placing, mut moving) = (of_phase(true, count.div_ceil(2))?, of_phase(false, count / 2)?.into_iter());
    let mut lines: Vec<_> =
        placing.into_iter().flat_map(|line| [Some(line), moving.next()]).flatten().collect();
    lines.extend(moving);
    Ok(lines)
}

fn exam_position(tables: &Tables, is_placing: bool, seed: u64, number: u64) -> Result<Sample, TableError> {
    let (mut game, mut rng, mut player) = (Game::new(*tables.rules()), job_rng(seed, number), Engine::new());
    // A network is trained later, and must not change the exam.
    for option in [EngineOption::Hash(1), EngineOption::Evaluation(Evaluation::Handwritten)] {
        player.set(option).expect("every engine takes these");
    }
    while game.outcome().is_none() && game.position().idle_plies() < MAX_IDLE_PLIES {
        if game.moves().len() < RANDOM_PLIES || rng.random_bool(RANDOM_SHARE) {
            play_at_random(&mut game, &mut rng);
        } else if let Some(best) =
            player.search(&game, &Limits::depth(PLAYER_DEPTH), &Signals::new(), drop).best
        {
            game.play(best);
        }
    }
    let positions = game.positions().iter().skip(RANDOM_PLIES);
    let mut positions: Vec<_> = positions.filter(|position| position.is_placing() == is_placing).collect();
    positions.shuffle(&mut rng);
    positions.into_iter().find_map(|position| exam_line(tables, position).transpose()).transpose()
}

fn exam_line(tables: &Tables, position: &Position) -> Result<Sample, TableError> {
    let (rules, probe) = (tables.rules(), tables.probe(position)?);
    let Some(value) = probe.value.filter(|value| value.wdl != Wdl::Loss) else { return Ok(None) };
    let keeping = probe.moves.iter().filter(|(_, after)| after.is_some_and(|after| after.wdl == value.wdl));
    let keeping: Vec<_> = keeping.map(|&(mv, _)| rules.move_text(mv)).collect();
    let is_known = probe.moves.iter().all(|(_, after)| after.is_some());
    if !is_known || keeping.is_empty() || 3 * keeping.len() > probe.moves.len() {
        return Ok(None);
    }
    let plies =
        if let Some(Distance::End(plies)) = value.distance { format!(" {plies}") } else { String::new() };
    let line = format!("{}; {}{plies}; {}", rules.fen(position), value.wdl, keeping.join(" "));
    Ok(Some((rules.board().class(position), line)))
}
