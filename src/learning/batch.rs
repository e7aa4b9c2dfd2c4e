//! Many games that move in step.

use super::MoveNumbering;
use crate::cpu::{Cpu, dispatch};
use crate::rules::{Game, Move, MoveError, Outcome, Position, Rules};

/// Games with the same rules, which each make a move at a time. It is several times as quick as so
/// many [`Game`]s, whose pasts crowd each other out of the cache.
///
/// A game that is over has no moves, even if it is only drawn by repetition or without progress.
///
/// ```
/// use merels::learning::Batch;
/// use merels::rules::{Game, Rules};
///
/// let game = Game::new(Rules::default());
/// let mut batch = Batch::new(*game.rules(), vec![game.clone(), game.clone()]);
/// batch.play(&[Some(game.parse_move("d6")?), None])?;
///
/// let (numbers, counts) = batch.legal_moves();
/// assert_eq!((numbers.len(), &counts[..]), (47, &[23, 24][..]));
/// assert!(batch.outcomes().all(|outcome| outcome.is_none()));
/// assert!(batch.positions().eq([batch.game(0).position(), game.position()]));
///
/// batch.reset(0);
/// assert_eq!(batch.game(0), batch.starts()[0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    rules: Rules,
    numbering: MoveNumbering,
    starts: Vec<Game>,
    rows: Vec<Row>,
}

/// A move that one game of a [`Batch`] cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}: {cause}")]
#[non_exhaustive]
pub struct BatchError {
    /// The game's place, from 0.
    pub game: usize,
    /// Why the move cannot be played.
    pub cause: MoveError,
}

/// As much of a game as it takes to go on with it.
#[derive(Clone, Debug)]
struct Row {
    position: Position,
    outcome: Option<Outcome>,
    /// The keys of the positions that can still count toward a repetition, the present one's last.
    keys: Vec<u64>,
    /// For each side, a bit for each of those with it to move. Without its bit, a position is new.
    filters: [u128; 2],
    /// The moves since the start.
    moves: Vec<Move>,
}

impl Batch {
    /// A batch that goes on from these games.
    ///
    /// # Panics
    ///
    /// If one of them has other rules.
    pub fn new(rules: Rules, starts: Vec<Game>) -> Self {
        assert!(starts.iter().all(|game| *game.rules() == rules), "a game has other rules");
        Self {
            rules,
            numbering: MoveNumbering::new(rules),
            rows: starts.iter().map(Row::new).collect(),
            starts,
        }
    }

    /// The games as they were given.
    pub fn starts(&self) -> &[Game] {
        &self.starts
    }

    /// One game as it stands.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn game(&self, index: usize) -> Game {
        let mut game = self.starts[index].clone();
        self.rows[index].moves.iter().for_each(|&mv| game.play(mv));
        game
    }

    /// Each game's position.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.rows.iter().map(|row| &row.position)
    }

    /// Each game's [`Game::outcome`].
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        self.rows.iter().map(|row| row.outcome)
    }

    /// The [numbers](MoveNumbering) of all games' legal moves, end to end, and how many each game has.
    pub fn legal_moves(&self) -> (Vec<u32>, Vec<u32>) {
        let (mut moves, mut counts) = (Vec::with_capacity(32 * self.rows.len()), vec![0; self.rows.len()]);
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            for (row, count) in self.rows.iter().zip(&mut counts).filter(|(row, _)| row.outcome.is_none()) {
                let before = moves.len();
                self.numbering.append_bits(&row.position, &mut moves);
                *count = (moves.len() - before) as u32;
            }
            self.numbering.bits_to_numbers(&mut moves);
        }));
        (moves, counts)
    }

    /// Checks a move for each game, and plays them. `None` leaves a game as it is.
    ///
    /// # Errors
    ///
    /// If any is not legal. None is played.
    ///
    /// # Panics
    ///
    /// If there are more or fewer moves than games.
    pub fn play(&mut self, moves: &[Option<Move>]) -> Result<(), BatchError> {
        assert_eq!(moves.len(), self.rows.len(), "each game needs a move or none");
        let (rules, mut checked) = (self.rules, moves.to_vec());
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            for (game, (row, mv)) in self.rows.iter().zip(&mut checked).enumerate() {
                if let Some(mv) = mv {
                    *mv = row.check(&rules, *mv).map_err(|cause| BatchError { game, cause })?;
                }
            }
            for (row, mv) in self.rows.iter_mut().zip(checked) {
                if let Some(mv) = mv {
                    row.play(&rules, mv);
                }
            }
            Ok(())
        }))
    }

    /// Puts one game back as it was given.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn reset(&mut self, index: usize) {
        self.rows[index].restart(&self.starts[index]);
    }
}

impl Row {
    fn new(game: &Game) -> Self {
        let (position, keys, moves) = (*game.position(), Vec::new(), Vec::new());
        let mut row = Self { position, outcome: None, keys, filters: [0; 2], moves };
        row.restart(game);
        row
    }

    fn restart(&mut self, game: &Game) {
        (self.position, self.outcome, self.filters) = (*game.position(), game.outcome(), [0; 2]);
        self.moves.clear();
        self.keys.clear();
        game.repeatable().iter().chain([game.position()]).for_each(|position| _ = self.remember(position));
    }

    #[inline(always)]
    fn check(&self, rules: &Rules, mv: Move) -> Result<Move, MoveError> {
        if self.outcome.is_some() {
            Err(MoveError::GameOver)
        } else {
            rules.check_unfinished(&self.position, mv)
        }
    }

    #[inline(always)]
    fn play(&mut self, rules: &Rules, mv: Move) {
        let position = self.position.play(mv);
        // Progress leaves the past behind. It cannot be foreseen, so this does not branch on it.
        let keeps_past = position.idle_plies() > 0;
        self.keys.truncate(self.keys.len() * usize::from(keeps_past));
        self.filters = self.filters.map(|filter| filter & u128::from(keeps_past).wrapping_neg());
        let may_be_old = self.remember(&position);
        let count = || self.keys.iter().filter(|&&key| key == position.key()).count();
        self.outcome = rules.outcome_in_game(&position, || if may_be_old { count() } else { 1 });
        self.position = position;
        self.moves.push(mv);
    }

    /// Tells whether the position may have stood before.
    #[inline(always)]
    fn remember(&mut self, position: &Position) -> bool {
        let (filter, bit) = (&mut self.filters[position.side() as usize], 1 << (position.key() % 128));
        let may_be_old = *filter & bit != 0;
        *filter |= bit;
        self.keys.push(position.key());
        may_be_old
    }
}
