//! The positions that the search evaluates in games of its own, with their exact values.
//!
//! A label costs far more than a node, and most positions are clear at a glance. So the nearer the
//! network puts a position to the border between two results, the likelier it is kept.

use std::sync::Mutex;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::plan::Plan;
use super::sample::Sample;
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::eval::network::layers::OUTPUT_ONE;
use crate::eval::network::{Network, Scoring};
use crate::host::Bare;
use crate::params::Params;
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::{Bitboard, Color, FEWEST_MEN, Game, Move, Position, Rules};
use crate::search::{HashMemory, Job, Limits, Score, SearchResult, Signals, Skill, Workspace};
use crate::sync::lock;
use crate::tables::opening::Span;
use crate::tables::{Prover, TableSet, Wdl};
use crate::tune::players::play_at_random;

const NODES: u64 = 400;
const MOST_RANDOM_PLIES: usize = 8;
/// The chance of a move at random, and at each ply of a clearly decided game that of ending it.
const MISTAKE_CHANCE: f64 = 0.08;
const RESIGN_CHANCE: f64 = 0.2;
const CLEAR_SCORE: i32 = 220;
/// The plies without progress after which a game has no more to show.
const IDLE_PLIES: u32 = 14;
/// The share of games that start from men strewn at random, since play seldom reaches the endings.
const STREWN_GAMES: f64 = 0.15;
/// The chance that a doubtful position is kept: once all men are placed, and before that by the
/// plies of its proof. A clear one has a part of that chance.
const MOVING_SHARE: f32 = 0.25;
const PLACING_SHARES: [f32; 6] = [0.45, 0.45, 0.35, 0.2, 0.09, 0.04];
const CLEAR_PART: f32 = 0.06;
/// The share of won and lost positions whose length is looked up, which is slow.
const MEASURED_SHARE: f64 = 0.02;
const QUICK_PROOF_PLIES: u32 = 3;
/// A game that the search has lost is played on with more nodes, for at most so many plies, until it sees that.
const STUDY_NODES: u64 = 1_000;
const STUDY_PLIES: usize = 16;
const SEEN_SCORE: i32 = 130;

/// An evaluator that notes some of the positions that it is asked about.
#[derive(Clone)]
struct Recorder<'a> {
    network: &'a Network,
    scoring: Scoring,
    salt: u64,
    kept: &'a Mutex<Vec<Position>>,
}

impl Evaluator for Recorder<'_> {
    const IS_NETWORK: bool = true;

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, patterns: &Patterns) -> i32 {
        let position = patterns.position;
        let odds = self.network.odds(cpu, patterns);
        let from_border = odds.win.max(odds.loss) as f32 / OUTPUT_ONE as f32;
        let doubt = CLEAR_PART + (1.0 - CLEAR_PART) / (1.0 + (from_border / 2.5).powi(4));
        let by_cost = || PLACING_SHARES[Span::plies_to_stored(&self.network.rules, position).min(5) as usize];
        let share = doubt * if position.is_placing() { by_cost() } else { MOVING_SHARE };
        if f32::from(((position.key() ^ self.salt) >> 32) as u16) < share * f32::from(u16::MAX) {
            lock(self.kept).push(*position);
        }
        self.scoring.score(odds, position.side())
    }
}

pub struct Harvester<'a> {
    tables: &'a TableSet,
    network: &'a Network,
    plan: &'a Plan,
    params: Params,
    hash: HashMemory,
    space: Box<[Workspace; 1]>,
}

impl<'a> Harvester<'a> {
    /// The workspace is large, and must stay out of the frames of rayon's recursion.
    #[inline(never)]
    pub fn new(tables: &'a TableSet, network: &'a Network, plan: &'a Plan) -> Self {
        Self {
            tables,
            network,
            plan,
            params: Params::defaults(tables.rules().variant()),
            hash: HashMemory::new(&Bare(None), 1).expect("out of memory"),
            space: Box::new([Workspace::new()]),
        }
    }

    /// The samples of one game. `None` if a table is missing.
    pub fn harvest(&mut self, rng: &mut impl Rng) -> Option<Vec<Sample>> {
        let (board, tables) = (self.tables.rules().board(), self.tables);
        let (mut prover, mut samples) = (Prover::new(tables, Default::default()), Vec::new());
        for position in self.play(rng) {
            let class = board.class(&position);
            if self.plan.excluded.contains(&class) {
                continue;
            }
            let wdl = prover.value(&position)?;
            let is_measured = wdl != Wdl::Draw && !position.is_placing() && rng.random_bool(MEASURED_SHARE);
            let plies =
                is_measured.then(|| tables.length(&position)).flatten().map(|length| length.most.plies());
            samples.push(Sample::new(class, wdl, plies));
        }
        Some(samples)
    }

    /// Plays a game, and returns the positions that were kept.
    fn play(&mut self, rng: &mut impl Rng) -> Vec<Position> {
        let kept = Mutex::default();
        let recorder = Recorder {
            network: self.network,
            scoring: Scoring::new(&self.params, None),
            salt: rng.random(),
            kept: &kept,
        };
        let stays_drawn = rng.random_ratio(self.plan.drawn_percent, 100);
        let mut game = self.start(stays_drawn, rng);
        self.hash.clear();
        self.space[0].forget_history();
        self.hash.forget_evaluations();
        while game.outcome().is_none() && game.position().idle_plies() < IDLE_PLIES {
            let found = self.search(&game, NODES, recorder.clone());
            let is_open = matches!(found.score(), Some(Score::Cp(cp)) if cp.abs() < CLEAR_SCORE);
            if !is_open && rng.random_bool(RESIGN_CHANCE) {
                break;
            }
            let own_move = found.best.filter(|_| !rng.random_bool(MISTAKE_CHANCE));
            match own_move {
                Some(mv) => game.play(mv),
                None => play_at_random(&mut game, rng),
            }
            if stays_drawn
                && let Some(lost) = self.restore_draw(&mut game, rng)
                && own_move.is_some()
            {
                self.study(lost, &recorder, rng);
            }
        }
        std::mem::take(&mut lock(&kept))
    }

    /// A game after a few random plies, or with all men placed at random.
    fn start(&self, stays_drawn: bool, rng: &mut impl Rng) -> Game {
        let rules = self.tables.rules();
        if rng.random_bool(STREWN_GAMES) {
            return Game::from_position(*rules, strewn(rules, rng));
        }
        let mut game = Game::new(*rules);
        for _ in 0..rng.random_range(1..=MOST_RANDOM_PLIES) {
            play_at_random(&mut game, rng);
            if stays_drawn {
                self.restore_draw(&mut game, rng);
            }
        }
        game
    }

    /// Replaces a move that decides the game by one that draws, where that is quick to prove.
    /// Returns the game as it was.
    fn restore_draw(&self, game: &mut Game, rng: &mut impl Rng) -> Option<Game> {
        let is_quick = Span::plies_to_stored(game.rules(), game.position()) <= QUICK_PROOF_PLIES;
        if !is_quick || Prover::new(self.tables, Default::default()).value(game.position())? != Wdl::Win {
            return None;
        }
        let (lost, mistake) = (game.clone(), game.undo()?);
        let drawing = self.move_that_gets(game, Wdl::Draw, None, rng);
        game.play(drawing.unwrap_or(mistake));
        drawing.map(|_| lost)
    }

    /// Shows the network how perfect play wins a game that it took for a draw.
    fn study(&mut self, mut game: Game, recorder: &Recorder, rng: &mut impl Rng) {
        let winner = game.position().side();
        for _ in 0..STUDY_PLIES {
            let found = game.outcome().is_none().then(|| self.search(&game, STUDY_NODES, recorder.clone()));
            lock(recorder.kept).extend(found.is_some().then_some(*game.position()));
            let is_unaware =
                |found: &SearchResult| matches!(found.score(), Some(Score::Cp(cp)) if cp.abs() < SEEN_SCORE);
            let best = found.filter(is_unaware).and_then(|found| found.best);
            let is_corrected = best.is_some() && game.position().side() == winner;
            let Some(mv) =
                (if is_corrected { self.move_that_gets(&game, Wdl::Win, best, rng) } else { best })
            else {
                return;
            };
            game.play(mv);
        }
    }

    /// `preferred` if it does, and else one at random.
    fn move_that_gets(
        &self,
        game: &Game,
        value: Wdl,
        preferred: Option<Move>,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let (mut moves, mut prover) = (game.legal_moves(), Prover::new(self.tables, Default::default()));
        moves.shuffle(rng);
        preferred.into_iter().chain(moves).find(|&mv| prover.value(&game.position().play(mv)) == Some(-value))
    }

    fn search(&mut self, game: &Game, nodes: u64, recorder: Recorder) -> SearchResult {
        let job = Job {
            platform: &Bare(None),
            game,
            masks: BoardMasks::new(game.rules()),
            limits: &Limits::nodes(nodes),
            signals: &Signals::new(),
            params: &self.params,
            tiers: &[],
            tables: None,
            multi_pv: 1,
            skill: Skill { level: Skill::MAX, seed: 0 },
            overhead: Duration::ZERO,
        };
        job.run(recorder, &mut self.hash, &mut *self.space, &mut |_| {})
    }
}

/// Mostly few men, and not many more for one side than for the other.
fn strewn(rules: &Rules, rng: &mut impl Rng) -> Position {
    let most = rng.random_range(FEWEST_MEN + 2..=rules.men().max(FEWEST_MEN + 2)).min(rules.men());
    let counts = [(); 2].map(|()| rng.random_range(FEWEST_MEN.max(most.saturating_sub(4))..=most) as usize);
    let mut points: Vec<_> = rules.board().points().into_iter().collect();
    points.shuffle(rng);
    let mut points = points.into_iter();
    let men =
        counts.map(|men| points.by_ref().take(men).fold(Bitboard::EMPTY, |set, point| set | point.bit()));
    Position::new(Color::White, men, [0, 0])
}
