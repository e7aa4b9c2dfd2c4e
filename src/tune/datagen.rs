//! Training data from self-play.
//!
//! A game depends only on the seed and its number, and games are written in order. So the file is
//! the same for any number of threads, and however often the run was broken off.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use rand::RngExt;

use super::data::{Sample, Store, StoreError};
use super::players::{self, WorkerPool, job_rng, play_at_random};
use crate::engine::{Engine, Limits, OptionError, Score, Signals, Wdl};
use crate::params::Overrides;
use crate::record::GameResult;
use crate::rules::{Color, Game, Position, Rules};

/// A game counts as drawn after this many idle plies. More shuffling would teach little.
const IDLE_PLIES_TO_DRAW: u32 = 40;
/// The score that stands for a forced win.
const WIN_SCORE: i32 = 30_000;
/// After this many games with nothing new, the variant has no more to give.
const MAX_UNUSED_GAMES: u64 = 2_000;
/// The games that each thread plays between two writes.
const GAMES_A_BATCH: u64 = 24;

/// All that decides what the games are, and which of their positions are kept.
pub struct Settings {
    pub rules: Rules,
    pub seed: u64,
    pub nodes: u64,
    /// A game begins with up to this many random plies.
    pub random_plies: u32,
    /// The chance, in percent, that a later move is random.
    pub noise: u32,
    pub tunables: Overrides,
    /// The symmetry classes to leave out.
    pub excluded: BTreeSet<u64>,
    /// The folder of tables that gives exact labels.
    pub tables: Option<String>,
    /// Whether to drop the other labels, and the positions that have no exact one.
    pub exact_only: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum DatagenError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{0}")]
    Tables(String),
}

impl Settings {
    /// The settings in one line, to tell whether a file was begun with them.
    fn origin(&self) -> String {
        let Self { seed, nodes, random_plies, noise, .. } = self;
        let tunables: String =
            self.tunables.iter().map(|(param, value)| format!("{}={value} ", param.name())).collect();
        let excluded: Vec<u8> = self.excluded.iter().flat_map(|class| class.to_le_bytes()).collect();
        let [weights, exclude] = [tunables.as_bytes(), &excluded].map(crc32fast::hash);
        let tables = match &self.tables {
            Some(_) if self.exact_only => " tables=only",
            Some(_) => " tables=yes",
            None => "",
        };
        format!(
            "seed={seed} nodes={nodes} random-plies={random_plies} noise={noise} \
             weights={weights:x} exclude={exclude:x}{tables}"
        )
    }

    /// Every position of one game that the engine searched.
    fn play(&self, engine: &mut Engine, number: u64) -> Vec<Sample> {
        let mut rng = job_rng(self.seed, number);
        let mut game = Game::new(self.rules);
        // The longer of two draws, as there are few short openings.
        let mut draw = || rng.random_range(0..=self.random_plies);
        for _ in 0..draw().max(draw()) {
            play_at_random(&mut game, &mut rng);
        }
        engine.new_game();
        let (mut samples, mut first_with_result) = (Vec::new(), 0);
        while game.position().idle_plies() < IDLE_PLIES_TO_DRAW {
            let found = engine.search(&game, &Limits::nodes(self.nodes), &Signals::new(), drop);
            let Some(best) = found.best else { break };
            let position = *game.position();
            let score = found.score().map(|score| for_white(score, position.side()));
            samples.push(Sample {
                rules: self.rules,
                position,
                game: number,
                result: None,
                score,
                exact: None,
            });
            if rng.random_ratio(self.noise, 100) {
                play_at_random(&mut game, &mut rng);
                // What follows a random move says nothing of the positions before it.
                first_with_result = samples.len();
            } else {
                game.play(best);
            }
        }
        let result = game.outcome().map_or(GameResult::Draw, GameResult::from);
        samples[first_with_result..].iter_mut().for_each(|sample| sample.result = Some(result));
        samples.retain(|sample| sample.result.is_some() || sample.score.is_some());
        samples
    }
}

fn for_white(score: Score, mover: Color) -> i32 {
    let value = match score {
        Score::Cp(cp) => cp,
        Score::Mate(moves) => moves.signum() * WIN_SCORE,
    };
    if mover == Color::White { value } else { -value }
}

/// One thread's engines. The player has no tables: perfect play would draw every game, and never
/// reach the positions that follow a mistake.
struct Worker {
    player: Engine,
    labeller: Option<Engine>,
}

impl Worker {
    fn new(settings: &Settings) -> Result<Self, DatagenError> {
        let mut worker = Self { player: players::player(&Overrides::default())?, labeller: None };
        // A score that favours neither side is the better label.
        worker.player.set_option("network_safety", "16")?;
        players::set_all(&mut worker.player, &settings.tunables)?;
        if let Some(folder) = &settings.tables {
            worker.labeller.insert(Engine::new()).set_option("TablesPath", folder)?;
            // A folder without the right tables shows at the first question.
            worker.exact(&settings.rules, &settings.rules.start())?;
        }
        Ok(worker)
    }

    /// The positions of one game. Where only those with an exact label count, they get it now.
    fn play(&mut self, settings: &Settings, number: u64) -> Result<Vec<Sample>, DatagenError> {
        let mut samples = settings.play(&mut self.player, number);
        if settings.exact_only {
            for sample in &mut samples {
                let exact = self.exact(&settings.rules, &sample.position)?;
                *sample = Sample { result: None, score: None, exact, ..*sample };
            }
            samples.retain(|sample| sample.exact.is_some());
        }
        Ok(samples)
    }

    fn exact(&mut self, rules: &Rules, position: &Position) -> Result<Option<GameResult>, DatagenError> {
        let Some(labeller) = &mut self.labeller else { return Ok(None) };
        let value = labeller.exact_value(rules, position, &Signals::new());
        if let Some(error) = labeller.take_table_errors().into_iter().next() {
            return Err(DatagenError::Tables(error));
        }
        Ok(value.map(|value| match value {
            Wdl::Win => GameResult::Win(position.side()),
            Wdl::Draw => GameResult::Draw,
            Wdl::Loss => GameResult::Win(!position.side()),
        }))
    }
}

/// A data file that is being filled.
pub struct Generator {
    settings: Settings,
    pool: WorkerPool<Worker>,
    store: Store,
    /// The classes that are in the file or must stay out of it.
    taken: HashSet<u64>,
    positions: u64,
    next_game: u64,
    last_used_game: u64,
}

impl Generator {
    /// Begins the file at `path`, or picks up where an earlier run of the same settings ended.
    pub fn open(path: &Path, settings: Settings, threads: usize) -> Result<Self, DatagenError> {
        let pool = WorkerPool::new((0..threads).map(|_| Worker::new(&settings)).collect::<Result<_, _>>()?)?;
        let mut taken: HashSet<u64> = settings.excluded.iter().copied().collect();
        let (mut positions, mut last_game) = (0, 1);
        let store = Store::open(path, settings.rules, &settings.origin(), |sample| {
            taken.insert(settings.rules.board().class(&sample.position));
            positions += 1;
            last_game = sample.game;
        })?;
        // The last game may be incomplete. Played again, it adds just the rows that are missing.
        Ok(Self { settings, pool, store, taken, positions, next_game: last_game, last_used_game: last_game })
    }

    /// The positions in the file.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The games that those came from.
    pub fn games(&self) -> u64 {
        self.last_used_game
    }

    /// Whether the games have stopped bringing new positions.
    pub fn is_exhausted(&self) -> bool {
        self.next_game - self.last_used_game > MAX_UNUSED_GAMES
    }

    /// Why the games have given no position at all.
    pub fn why_empty(&self) -> String {
        let Settings { rules, exact_only, excluded, .. } = &self.settings;
        let cause = match Game::new(*rules).outcome() {
            Some(outcome) => format!("under these rules a game is over before its first move ({outcome})"),
            None if *exact_only => {
                "the tables prove none of theirs, and --exact-only keeps no other".to_owned()
            }
            None if !excluded.is_empty() => "--exclude keeps all of theirs out".to_owned(),
            None => "each is over within its random plies; lower --random-plies".to_owned(),
        };
        format!("the games give no position: {cause}")
    }

    /// Plays some more games, and adds their new positions until the file has `target`.
    pub fn advance(&mut self, target: u64) -> Result<(), DatagenError> {
        let batch = self.next_game..self.next_game + GAMES_A_BATCH * self.pool.threads() as u64;
        let mut fresh = Vec::new();
        for game in self.pool.map(batch, |worker, number| worker.play(&self.settings, number)) {
            if self.positions >= target || self.is_exhausted() {
                break;
            }
            for sample in game? {
                if self.positions < target && self.taken.insert(sample.rules.board().class(&sample.position))
                {
                    self.positions += 1;
                    self.last_used_game = sample.game;
                    fresh.push(sample);
                }
            }
            self.next_game += 1;
        }
        if self.settings.tables.is_some() && !self.settings.exact_only {
            self.add_exact_values(&mut fresh)?;
        }
        Ok(self.store.append(&fresh)?)
    }

    fn add_exact_values(&self, samples: &mut [Sample]) -> Result<(), DatagenError> {
        let ask = |worker: &mut Worker, index| {
            worker.exact(&self.settings.rules, &samples[index as usize].position)
        };
        let values = self.pool.map(0..samples.len() as u64, ask);
        samples.iter_mut().zip(values).try_for_each(|(sample, value)| value.map(|exact| sample.exact = exact))
    }
}
