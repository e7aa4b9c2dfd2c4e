//! The order in which a node tries its moves. Each kind is generated only when it is needed.

use super::history::{Context, FROM_TO_PAIRS, HISTORY_LIMIT, History, from_to};
use crate::patterns::Patterns;
use crate::patterns::movegen::{for_each_mill, for_each_quiet};
use crate::rules::{Bitboard, Move, Point, Rules};

/// The ranks that are compared at a time: two vector registers' worth.
const LANES: usize = 16;

/// The quiet moves of one node. A move's rank is its priority in the high bits and the move itself
/// in the low ten. The most moves arise when a man in hand and three that fly can go anywhere.
#[derive(Clone, Debug)]
struct Quiets {
    ranks: [u32; 4 * Point::COUNT + 2 * LANES],
    len: usize,
}

impl Quiets {
    #[inline(always)]
    fn fill(&mut self, source: &MoveSource, targets: Bitboard) {
        let (scores, mut len) = (source.history.quiets(source.context), 0);
        for_each_quiet(
            source.rules,
            source.patterns,
            targets,
            #[inline(always)]
            |mv| {
                let priority = (scores.of(mv) + 4 * HISTORY_LIMIT) as u32;
                self.ranks[len % self.ranks.len()] = priority * FROM_TO_PAIRS as u32 + from_to(mv) as u32;
                len += 1;
            },
        );
        self.ranks[len..][..LANES].fill(0);
        self.len = len;
    }

    /// The greatest rank below `limit`, or 0. Most nodes want one or two moves, so they are never
    /// sorted; and this scan has no branch to mispredict.
    #[inline(always)]
    fn best_below(&self, limit: u32) -> u32 {
        // A rank that is not below the limit wraps round to a huge gap.
        let gap = |lanes: &[u32; LANES]| {
            lanes.iter().fold(u32::MAX, |gap, &rank| gap.min((limit - 1).wrapping_sub(rank)))
        };
        let chunks = self.ranks.as_chunks().0;
        let mut least_gap = gap(&chunks[0]).min(limit - 1);
        if self.len > LANES {
            least_gap = chunks[1..self.len.div_ceil(LANES)].iter().map(gap).fold(least_gap, u32::min);
        }
        limit - 1 - least_gap
    }
}

/// Room for the moves of one ply, used again by every node there.
#[derive(Clone, Debug)]
pub struct MoveList {
    /// With their priorities. Captures multiply, so this one grows as needed.
    mills: Vec<(i32, Move)>,
    quiets: Quiets,
}

impl MoveList {
    pub const fn new() -> Self {
        Self { mills: Vec::new(), quiets: Quiets { ranks: [0; _], len: 0 } }
    }

    #[inline(always)]
    fn fill_mills(&mut self, source: &MoveSource) {
        self.mills.clear();
        for_each_mill(
            source.rules,
            source.patterns,
            #[inline(always)]
            |mv, rank| {
                self.mills.push((rank * HISTORY_LIMIT / 2 + source.history.capture(source.context, mv), mv))
            },
        );
    }

    #[inline(always)]
    fn take_best_mill(&mut self) -> Option<Move> {
        let (index, _) = self.mills.iter().enumerate().max_by_key(|(_, (priority, _))| *priority)?;
        Some(self.mills.swap_remove(index).1)
    }
}

/// What the order of a node's moves is made from.
#[derive(Clone, Copy)]
pub struct MoveSource<'a> {
    pub rules: &'a Rules,
    pub patterns: &'a Patterns<'a>,
    pub history: &'a History,
    pub context: Context,
}

/// Where the last move came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Start,
    HashMove,
    Mills,
    /// Blocks of the opponent's threats or, if there are none, placements that make two threats.
    Urgent,
    Rest,
}

/// Hands out one node's moves, in the order of the stages and within each by priority.
#[derive(Debug)]
pub struct MovePicker {
    stage: Stage,
    hash_move: Option<Move>,
    /// Where the quiet moves that are still to be generated may go.
    targets: Bitboard,
    /// The rank of the last quiet move.
    limit: u32,
}

impl MovePicker {
    /// A picker of all moves or, if `forcing_only`, of the hash move, the mills and the urgent ones.
    #[inline(always)]
    pub fn new(hash_move: Option<Move>, forcing_only: bool) -> Self {
        let targets = if forcing_only { Bitboard::EMPTY } else { !Bitboard::EMPTY };
        Self { stage: Stage::Start, hash_move, targets, limit: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, list: &mut MoveList, source: &MoveSource) -> Option<Move> {
        loop {
            let mv = if self.stage >= Stage::Urgent {
                self.limit = list.quiets.best_below(self.limit);
                Move::from_bits(self.limit % FROM_TO_PAIRS as u32)
            } else if self.stage == Stage::Mills {
                list.take_best_mill()
            } else if self.stage == Stage::Start && self.hash_move.is_some() {
                self.stage = Stage::HashMove;
                return self.hash_move;
            } else {
                None
            };
            if mv.is_none() {
                self.advance(list, source)?;
            } else if mv != self.hash_move {
                return mv;
            }
        }
    }

    /// Generates the next stage that may have moves, if one is left.
    #[inline(always)]
    fn advance(&mut self, list: &mut MoveList, source: &MoveSource) -> Option<()> {
        let patterns = source.patterns;
        if self.stage < Stage::Mills && patterns.may_close_mill(source.rules) {
            self.stage = Stage::Mills;
            list.fill_mills(source);
            return Some(());
        }
        let urgent = if self.stage < Stage::Urgent { urgent_points(patterns) } else { Bitboard::EMPTY };
        let (stage, targets) =
            if urgent.is_empty() { (Stage::Rest, self.targets) } else { (Stage::Urgent, urgent) };
        if targets.is_empty() {
            return None;
        }
        (self.stage, self.targets, self.limit) = (stage, self.targets & !targets, i32::MAX as u32);
        list.quiets.fill(source, targets);
        Some(())
    }
}

#[inline(always)]
fn urgent_points(patterns: &Patterns) -> Bitboard {
    let may_fork = patterns.position.mover_hand() > 1 && patterns.threats().is_empty();
    if may_fork { patterns.forks().ours() } else { patterns.threats() }
}
