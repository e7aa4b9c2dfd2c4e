//! The openings of a user's games, with mirror images counted as one.

use std::collections::{HashMap, HashSet};

use crate::rules::{Game, Move, Point, Position, Rules};

/// Enough for all placements in any variant.
const COUNTED_PLIES: usize = 24;

/// In how many games each move was played, by whatever order of moves and in whatever image.
pub(crate) struct Played {
    rules: Rules,
    games: HashMap<[u64; 2], u32>,
}

impl Played {
    pub fn new(rules: Rules) -> Self {
        Self { rules, games: HashMap::new() }
    }

    /// Returns whether the game is one of these rules; the rule options may differ.
    pub fn add(&mut self, game: &Game) -> bool {
        let is_fit = game.rules().variant() == self.rules.variant() && game.rules().is_same_game(&self.rules);
        let steps = game.positions().windows(2).take(if is_fit { COUNTED_PLIES } else { 0 });
        for step in steps.map(|pair| self.step(&pair[0], &pair[1])).collect::<HashSet<_>>() {
            *self.games.entry(step).or_default() += 1;
        }
        is_fit
    }

    pub(super) fn count(&self, position: &Position, mv: Move) -> u32 {
        self.games.get(&self.step(position, &position.play(mv))).copied().unwrap_or(0)
    }

    fn step(&self, from: &Position, to: &Position) -> [u64; 2] {
        [from, to].map(|position| self.rules.board().class(position))
    }
}

/// The first moves. From the empty board each is the first in reading order among its mirror
/// images that fit the moves before it, so games that mirror each other agree as long as they do.
pub(crate) fn opening(game: &Game, plies: usize) -> Vec<Move> {
    let (rules, board, mut position) = (game.rules(), game.rules().board(), game.positions()[0]);
    let mut symmetries: Vec<_> = board.symmetries().collect();
    if position != rules.start() {
        symmetries.truncate(1);
    }
    let place = |point: Point| {
        let (file, rank) = board.coordinates(point);
        (u8::MAX - rank, file)
    };
    let turn = |&mv: &Move| {
        let order = |&symmetry: &_| {
            let image = board.move_image(symmetry, mv);
            (image.from().map(place), place(image.to()), image.captured())
        };
        let first = symmetries.iter().map(order).min();
        symmetries.retain(|symmetry| Some(order(symmetry)) == first);
        // The rules put several captures into one order.
        let image = rules.check_move(&position, board.move_image(symmetries[0], mv));
        let image = image.expect("a legal game's image is legal");
        position = position.play(image);
        image
    };
    game.moves().iter().take(plies).map(turn).collect()
}
