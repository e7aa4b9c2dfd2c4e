//! A fixed number for every move, as a policy network needs.

use std::sync::OnceLock;

use crate::cpu::{Cpu, dispatch};
use crate::patterns::{BoardMasks, Patterns, movegen};
use crate::rules::{Bitboard, Board, BoardShape, Move, Point, Position, Rules};

/// 24 placements, and 4 slides of each of 12 men.
const MAX_QUIET_MOVES: usize = 72;

/// A number for each move that any position of some rules can have. The numbers never change.
///
/// On a board of `n` points, a move that takes at most one man has the number
/// `(from * n + to) * (n + 1) + victim`, of [`Point::index`]es, with `n` for the hand and for no victim.
/// After those come, under rules that have them, the moves that take more, then the removal of each
/// point's man, and last the pass. Some numbers are of moves that are never legal.
///
/// ```
/// # use merels::{learning::MoveNumbering, rules::*};
/// let (mut game, numbering) = (Game::new(Rules::default()), MoveNumbering::new(Rules::default()));
/// assert_eq!(numbering.count(), 25 * 24 * 25);
///
/// let d6 = numbering.number(game.parse_move("d6")?).unwrap();
/// assert_eq!(d6, (24 * 24 + 9) * 25 + 24);
///
/// let mut legal = Vec::new();
/// numbering.list_legal(game.position(), &mut legal);
/// assert!(legal.contains(&d6));
///
/// game.try_play(numbering.get(d6).unwrap())?;
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MoveNumbering {
    rules: Rules,
    masks: BoardMasks,
    points: u32,
    /// The moves that take several men or are no step, in the order of [`sort_key`].
    rare: &'static [Move],
}

impl MoveNumbering {
    /// The numbering for these rules. Only the board and the kinds of move that they have matter to it.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            masks: BoardMasks::new(&rules),
            points: rules.board().points().len(),
            rare: rare_moves(&rules),
        }
    }

    /// How many numbers there are. They start at 0.
    pub const fn count(&self) -> u32 {
        self.first_rare() + self.rare.len() as u32
    }

    /// The number of a move of this board, or `None` if these rules have no move of its kind.
    #[inline(always)]
    pub fn number(&self, mv: Move) -> Option<u32> {
        if mv.takes_several() || !mv.is_step() {
            return self.number_of_rare(mv);
        }
        Some(self.number_of_single(mv.to_bits()))
    }

    #[cold]
    fn number_of_rare(&self, mv: Move) -> Option<u32> {
        let place = self.rare.binary_search_by_key(&sort_key(mv), |&other| sort_key(other)).ok()?;
        Some(self.first_rare() + place as u32)
    }

    /// The move of a number, unchecked: [`Game::try_play`](crate::rules::Game::try_play) checks it.
    #[inline]
    pub fn get(&self, number: u32) -> Option<Move> {
        if let Some(place) = number.checked_sub(self.first_rare()) {
            return self.rare.get(place as usize).copied();
        }
        let point = |digit| (digit < self.points).then(|| Point::new(digit as usize));
        let (step, victim) = (number / (self.points + 1), number % (self.points + 1));
        let step = Move::new(point(step / self.points), point(step % self.points)?);
        Some(point(victim).map_or(step, |victim| step.taking(0, victim)))
    }

    /// Replaces `moves` with the numbers of [`Rules::moves`], mills first.
    pub fn list_legal(&self, position: &Position, moves: &mut Vec<u32>) {
        moves.clear();
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            if self.rules.outcome(position).is_none() {
                self.append_bits(position, moves);
                self.bits_to_numbers(moves);
            }
        }));
    }

    /// Adds the moves of an unfinished game, as [`Move::to_bits`].
    #[inline(always)]
    pub(super) fn append_bits(&self, position: &Position, moves: &mut Vec<u32>) {
        let patterns = Patterns::new(&self.masks, position);
        if patterns.may_close_mill(&self.rules) {
            movegen::for_each_mill(
                &self.rules,
                &patterns,
                #[inline(always)]
                |mv, _| moves.push(mv.to_bits()),
            );
        }
        // Room that is made beforehand keeps the count in a register.
        let (start, mut count) = (moves.len(), 0);
        moves.extend([0; MAX_QUIET_MOVES]);
        let room = &mut moves[start..];
        movegen::for_each_quiet(
            &self.rules,
            &patterns,
            !Bitboard::EMPTY,
            #[inline(always)]
            |mv| {
                room[count] = mv.to_bits();
                count += 1;
            },
        );
        moves.truncate(start + count);
    }

    /// Numbers legal moves in a pass of its own, which becomes vector code.
    #[inline(always)]
    pub(super) fn bits_to_numbers(&self, moves: &mut [u32]) {
        if self.rare.is_empty() {
            for bits in moves {
                *bits = self.number_of_single(*bits);
            }
        } else {
            for bits in moves {
                *bits =
                    Move::from_bits(*bits).and_then(|mv| self.number(mv)).expect("a legal move has a number");
            }
        }
    }

    #[inline(always)]
    fn number_of_single(&self, bits: u32) -> u32 {
        let [from, to, victim] = Move::point_numbers(bits, self.points);
        (from * self.points + to) * (self.points + 1) + victim
    }

    const fn first_rare(&self) -> u32 {
        (self.points + 1) * self.points * (self.points + 1)
    }
}

fn sort_key(mv: Move) -> impl Ord {
    (mv.is_pass(), mv.is_removal(), mv.from(), mv.to(), mv.captured())
}

/// Made once for each board and each mix of their kinds.
fn rare_moves(rules: &Rules) -> &'static [Move] {
    const BOARDS: usize = BoardShape::NineHoles as usize + 1;
    static LISTS: [[OnceLock<Vec<Move>>; 8]; BOARDS] = [const { [const { OnceLock::new() }; _] }; _];
    type List = fn(Board) -> Vec<Move>;
    let kinds: [(bool, List); 3] = [
        (rules.capture_per_mill() && !rules.line_wins(), list_multiple_captures),
        (rules.intervention(), list_interventions),
        (rules.has_interludes(), list_interludes),
    ];
    let mix = kinds.iter().fold(0, |mix, &(applies, _)| 2 * mix + usize::from(applies));
    LISTS[rules.board_shape() as usize][mix].get_or_init(|| {
        let lists = kinds.iter().filter(|(applies, _)| *applies).map(|(_, list)| list(rules.board()));
        let mut moves: Vec<_> = lists.flatten().collect();
        moves.sort_unstable_by_key(|&mv| sort_key(mv));
        moves.dedup_by_key(|mv| sort_key(*mv));
        moves
    })
}

fn list_interludes(board: Board) -> Vec<Move> {
    board.points().into_iter().map(Move::removal).chain([Move::PASS]).collect()
}

/// Each step from anywhere to the middle of a line, with the men on its ends.
fn list_interventions(board: Board) -> Vec<Move> {
    let mut list = Vec::new();
    for line in board.lines() {
        for to in line & board.middles(line) {
            for from in (board.points() ^ line).into_iter().map(Some).chain([None]) {
                let ends = (line ^ to.bit()).into_iter().enumerate();
                list.push(ends.fold(Move::new(from, to), |mv, (nth, man)| mv.taking(nth, man)));
            }
        }
    }
    list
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
