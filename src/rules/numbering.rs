//! A fixed number for every move, as a policy network needs.

use std::sync::OnceLock;

use super::{Bitboard, Board, Move, Point, Position, Rules};

/// A number for each move that any position of some rules can have. The numbers never change.
///
/// On a board of `n` points, a move that takes at most one man has the number
/// `(from * n + to) * (n + 1) + victim`, of [`Point::index`]es, with `n` for the hand and for no victim.
/// Under [`Rules::capture_per_mill`] the moves that take more come after those. Some numbers are of
/// moves that are never legal.
///
/// ```
/// # use merels::rules::*;
/// let (mut game, numbering) = (Game::new(Rules::default()), MoveNumbering::new(Rules::default()));
/// assert_eq!(numbering.count(), 25 * 24 * 25);
///
/// let d6 = numbering.number(game.parse_move("d6")?).unwrap();
/// assert_eq!(d6, (24 * 24 + 9) * 25 + 24);
///
/// let mut legal = Vec::new();
/// numbering.for_each_legal(game.position(), |number| legal.push(number));
/// assert!(legal.contains(&d6));
///
/// game.try_play(numbering.get(d6).unwrap())?;
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MoveNumbering {
    rules: Rules,
    points: u32,
    /// The moves that take several men, in the order of [`sort_key`].
    multiple: &'static [Move],
}

impl MoveNumbering {
    /// The numbering for these rules. Only the board and [`Rules::capture_per_mill`] matter to it.
    pub fn new(rules: Rules) -> Self {
        let takes_several = rules.capture_per_mill() && !rules.line_wins();
        let multiple = if takes_several { multiple_captures(rules.board()) } else { &[] };
        Self { rules, points: rules.board().points().len(), multiple }
    }

    /// How many numbers there are. They start at 0.
    pub const fn count(&self) -> u32 {
        self.first_multiple() + self.multiple.len() as u32
    }

    /// The number of a move of this board, or `None` if it takes more men than it ever may.
    #[inline]
    pub fn number(&self, mv: Move) -> Option<u32> {
        let mut captures = mv.captures();
        let victim = captures.next();
        if captures.next().is_some() {
            let place = self.multiple.binary_search_by_key(&sort_key(mv), |&other| sort_key(other)).ok()?;
            return Some(self.first_multiple() + place as u32);
        }
        let digit = |point: Option<Point>| point.map_or(self.points, |point| point.index() as u32);
        Some((digit(mv.from()) * self.points + mv.to().index() as u32) * (self.points + 1) + digit(victim))
    }

    /// The move of a number, unchecked: [`Game::try_play`](super::Game::try_play) checks it.
    #[inline]
    pub fn get(&self, number: u32) -> Option<Move> {
        if let Some(place) = number.checked_sub(self.first_multiple()) {
            return self.multiple.get(place as usize).copied();
        }
        let point = |digit| (digit < self.points).then(|| Point::new(digit as usize));
        let (step, victim) = (number / (self.points + 1), number % (self.points + 1));
        let step = Move::new(point(step / self.points), point(step % self.points)?);
        Some(point(victim).map_or(step, |victim| step.taking(0, victim)))
    }

    /// Calls `visit` with the number of each of [`Rules::moves`], in that order.
    #[inline]
    pub fn for_each_legal(&self, position: &Position, mut visit: impl FnMut(u32)) {
        if self.rules.outcome(position).is_none() {
            self.rules.for_each_move(
                position,
                #[inline(always)]
                |mv| visit(self.number(mv).expect("every legal move has a number")),
            );
        }
    }

    const fn first_multiple(&self) -> u32 {
        (self.points + 1) * self.points * (self.points + 1)
    }
}

fn sort_key(mv: Move) -> (Option<Point>, Point, Bitboard) {
    (mv.from(), mv.to(), mv.captured())
}

/// Made once for each board.
fn multiple_captures(board: Board) -> &'static [Move] {
    static LISTS: [(Board, OnceLock<Vec<Move>>); 3] =
        [(Board::SIX, OnceLock::new()), (Board::NINE, OnceLock::new()), (Board::TWELVE, OnceLock::new())];
    let (_, list) = LISTS.iter().find(|(known, _)| *known == board).expect("the board has captures");
    list.get_or_init(|| list_multiple_captures(board))
}

/// Each placement and slide, with each set of as many other points as it can close mills. A side
/// that flies has too few men for two mills.
fn list_multiple_captures(board: Board) -> Vec<Move> {
    let (lines, mut list) = (board.lines(), Vec::new());
    for to in board.points() {
        for from in board.neighbours(to.bit()).into_iter().map(Some).chain([None]) {
            let left = from.map_or(Bitboard::EMPTY, Point::bit);
            let mills = lines.iter().filter(|line| line.contains(to) && !line.meets(left)).count();
            let mut moves = vec![Move::new(from, to)];
            for nth in 0..mills {
                moves = with_later_victim(&moves, nth, board.points() ^ left ^ to.bit());
                list.extend(moves.iter().filter(|_| nth > 0));
            }
        }
    }
    list.sort_unstable_by_key(|&mv| sort_key(mv));
    list
}

/// Each of `moves` with one more victim, which comes after those that it has.
fn with_later_victim(moves: &[Move], nth: usize, victims: Bitboard) -> Vec<Move> {
    let extend = |&mv: &Move| {
        let later = victims.into_iter().filter(move |victim| victim.bit() > mv.captured());
        later.map(move |victim| mv.taking(nth, victim))
    };
    moves.iter().flat_map(extend).collect()
}
