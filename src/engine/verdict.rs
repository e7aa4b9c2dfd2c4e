//! The tables' values as they hold in one game, whose counter and repetitions may cut a win short.
//!
//! Most wins are plainly in time. For the others a search tries the winning moves, and every
//! defence, until it reaches positions that are.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::rules::{Color, Game, Move, Position, Rules};
use crate::tables::{Distance, Oracle, Tables, Value, Wdl};

/// With more men in the two hands, the wins of known length are too far off to search for.
const MOST_IN_HAND: u32 = 6;
/// More plies than any table's longest win. A game without a counter is searched as if it had this one.
const LONGEST_WIN: u32 = 256;

/// How hard a verdict tries to settle a slow win.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// Enough for the moves of a line that only illustrates.
    Light,
    /// Some hundredths of a second.
    Full,
}

impl Effort {
    /// The positions that one verdict may look at.
    fn nodes(self) -> u64 {
        match self {
            Self::Light => 1_000,
            Self::Full => 100_000,
        }
    }
}

/// What a position or a move is worth to the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    /// What the tables say, knowing nothing of this game's past.
    pub stored: Value,
    /// Whether a win or a loss comes before any draw by rule; `None` if that could not be settled.
    stands: Option<bool>,
}

impl Verdict {
    /// The value in this game. One that is not settled is the tables'.
    pub fn value(&self) -> Value {
        match self.stands {
            Some(false) => Value { spoiled: Some(self.stored.wdl), ..Value::DRAW },
            _ => self.stored,
        }
    }

    pub fn is_settled(&self) -> bool {
        self.stands.is_some()
    }

    /// Greater for the better move. A sure win beats a quicker one that may come too late.
    pub fn merit(&self) -> impl Ord + use<> {
        let Value { wdl, spoiled, .. } = self.value();
        (wdl, spoiled.map_or(0, Wdl::sign), wdl.sign() * i32::from(self.is_settled()), self.stored.merit())
    }
}

/// Gives verdicts from one set of tables.
pub(super) struct Arbiter<'a, F> {
    tables: &'a Tables,
    oracle: Oracle<'a, F>,
    effort: Effort,
}

impl<'a, F: Fn(u64) -> bool + Clone> Arbiter<'a, F> {
    /// `gives_up` is that of [`Tables::oracle`].
    pub fn new(tables: &'a Tables, gives_up: F) -> Self {
        Self { tables, oracle: tables.oracle(gives_up), effort: Effort::Full }
    }

    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    pub fn position(&mut self, game: &Game) -> Option<Verdict> {
        let stored = self.oracle.value(game.position())?;
        Some(Verdict { stored, stands: self.stands(game, stored.wdl) })
    }

    /// For the side that plays it. `game` ends up as it was.
    pub fn mv(&mut self, game: &mut Game, mv: Move) -> Option<Verdict> {
        let stored = self.oracle.value_of(game.position(), mv)?;
        Some(self.move_verdict(game, mv, stored))
    }

    /// The best of all legal `moves`, and the first among equals, if the tables prove which it is.
    /// Slow wins are costly to settle, so it settles none that cannot be the best.
    pub fn best(&mut self, game: &mut Game, moves: &[Move]) -> Option<(Move, Verdict)> {
        let with_value = |&mv: &Move| Some((mv, self.oracle.value_of(game.position(), mv)?));
        let mut known: Vec<_> = moves.iter().filter_map(with_value).collect();
        known.sort_by_key(|(_, stored)| Reverse(stored.merit()));
        let mut best: Option<(Move, Verdict)> = None;
        for &(mv, stored) in &known {
            let at_best = Verdict { stored, stands: Some(stored.wdl != Wdl::Loss) };
            if best.is_some_and(|(_, best)| best.merit() >= at_best.merit()) {
                break;
            }
            let verdict = self.move_verdict(game, mv, stored);
            best = best.filter(|(_, best)| best.merit() >= verdict.merit()).or(Some((mv, verdict)));
        }
        best.filter(|(_, best)| known.len() == moves.len() || best.value().wdl == Wdl::Win)
    }

    fn move_verdict(&mut self, game: &mut Game, mv: Move, stored: Value) -> Verdict {
        game.play(mv);
        let stands = self.stands(game, -stored.wdl);
        game.undo();
        Verdict { stored, stands }
    }

    /// Whether the game's last position is worth `wdl` to its mover under the draw rules too.
    fn stands(&mut self, game: &Game, wdl: Wdl) -> Option<bool> {
        let (rules, position) = (game.rules(), game.position());
        let winner = match wdl {
            Wdl::Draw => return Some(true),
            Wdl::Win => position.side(),
            Wdl::Loss => !position.side(),
        };
        if let Some(outcome) = game.outcome() {
            return Some(outcome.winner.is_some());
        }
        let drawing = game.drawing_positions();
        let mut search = Conversion {
            nearest_drawing: drawing.iter().filter_map(|earlier| self.plies_to_win(earlier, winner)).min(),
            drawing: drawing.iter().map(Position::key).collect(),
            most_nodes: self.oracle.work().0 + self.effort.nodes(),
            nodes: 0,
            known: HashMap::new(),
            arbiter: self,
            rules,
            winner,
        };
        search.converts(position, Leeway::at(rules, position))
    }

    fn plies_to_win(&self, position: &Position, winner: Color) -> Option<u32> {
        let (set, fresh) = (self.tables.set_for(position), position.with_counters(0, 1));
        let wanted = if position.side() == winner { Wdl::Win } else { Wdl::Loss };
        (set.wdl(&fresh)? == wanted).then(|| set.distance(&fresh).map_or(0, Distance::plies))
    }
}

/// What the draw rules leave the winner in one position.
#[derive(Clone, Copy)]
struct Leeway {
    /// Until the counter draws.
    plies: u32,
    /// Whether the game's earlier positions can still come back.
    has_past: bool,
}

impl Leeway {
    fn at(rules: &Rules, position: &Position) -> Self {
        let plies = rules.plies_to_stall(position).map_or(LONGEST_WIN, |plies| plies.min(LONGEST_WIN));
        Self { plies, has_past: position.idle_plies() > 0 }
    }

    fn after(self, rules: &Rules, child: &Position) -> Self {
        if child.idle_plies() == 0 { Self::at(rules, child) } else { Self { plies: self.plies - 1, ..self } }
    }
}

/// The search for a win in time. The quickest one never repeats a position of its own, so only
/// those of the game's past can draw.
struct Conversion<'s, 'a, F> {
    arbiter: &'s mut Arbiter<'a, F>,
    rules: &'s Rules,
    winner: Color,
    /// The sorted keys of the positions that draw if they stand once more.
    drawing: Vec<u64>,
    /// The length of the shortest win among them. No shorter win passes through one.
    nearest_drawing: Option<u32>,
    /// By key: the most plies that are known to be too few, and the fewest known to be enough.
    known: HashMap<u64, (u32, u32)>,
    nodes: u64,
    most_nodes: u64,
}

impl<F: Fn(u64) -> bool + Clone> Conversion<'_, '_, F> {
    /// Whether the winner gets the win that the tables give an unfinished position.
    fn converts(&mut self, position: &Position, leeway: Leeway) -> Option<bool> {
        let (too_few, enough) = self.known.get(&position.key()).copied().unwrap_or((0, u32::MAX));
        if leeway.plies <= too_few || leeway.plies >= enough {
            return Some(leeway.plies >= enough);
        }
        if self.is_plainly_in_time(position, leeway) {
            return Some(true);
        }
        let moves = self.rules.moves(position);
        self.nodes += moves.len() as u64;
        let is_spent = self.nodes + self.arbiter.oracle.work().0 > self.most_nodes;
        if is_spent || position.mover_hand() + position.opponent_hand() > MOST_IN_HAND {
            return None;
        }
        let children = moves.into_iter().map(|mv| position.play(mv));
        let converts = match position.side() == self.winner {
            true => self.any_converts(children, leeway)?,
            false => self.all_convert(children, leeway)?,
        };
        let known = self.known.entry(position.key()).or_insert((too_few, enough));
        *known = if converts { (known.0, known.1.min(leeway.plies)) } else { (leeway.plies, known.1) };
        Some(converts)
    }

    fn is_plainly_in_time(&self, position: &Position, leeway: Leeway) -> bool {
        let (tables, least_limit) = (self.arbiter.tables, self.rules.least_idle_limit());
        let set = tables.set_for(position);
        let distance = set.distance(position);
        let heeds_counter = least_limit.is_none() || !std::ptr::eq(set, tables.plain());
        // A capture restarts the counter, but may bring in the endgame's tighter limit.
        let most_plies = least_limit.map_or(leeway.plies, |limit| leeway.plies.min(limit + 1));
        let ends_in_time = matches!(distance, Some(Distance::End(plies)) if plies <= most_plies);
        let may_repeat = |nearest| leeway.has_past && distance.is_none_or(|left| left.plies() > nearest);
        (heeds_counter || ends_in_time) && !self.nearest_drawing.is_some_and(may_repeat)
    }

    fn any_converts(&mut self, children: impl Iterator<Item = Position>, leeway: Leeway) -> Option<bool> {
        let tables = self.arbiter.tables;
        let may_win = |child: &Position| tables.set_for(child).wdl(child).is_none_or(|wdl| wdl == Wdl::Loss);
        let mut children: Vec<_> = children.filter(may_win).collect();
        children.sort_by_cached_key(|child| {
            (child.idle_plies() > 0, tables.set_for(child).distance(child).map_or(u32::MAX, Distance::plies))
        });
        for child in children {
            if self.arbiter.oracle.wdl(&child)? == Wdl::Loss && self.child_converts(&child, leeway)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn all_convert(&mut self, children: impl Iterator<Item = Position>, leeway: Leeway) -> Option<bool> {
        for child in children {
            if !self.child_converts(&child, leeway)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn child_converts(&mut self, child: &Position, parent: Leeway) -> Option<bool> {
        match self.rules.outcome(child) {
            Some(outcome) => Some(outcome.winner == Some(self.winner)),
            None if self.drawing.binary_search(&child.key()).is_ok() => Some(false),
            None => self.converts(child, parent.after(self.rules, child)),
        }
    }
}
