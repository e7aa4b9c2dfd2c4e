//! Picks the puzzles out of games.

use std::collections::{HashMap, HashSet};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::proof::{Claim, Memory, Search};
use super::{Filter, Puzzle, Theme, casual, difficulty};
use crate::engine::{Engine, Limits, Signals};
use crate::patterns::Phase;
use crate::review::LineFinder;
use crate::rules::{Game, Move, Position, Rules};
use crate::tables::{Distance, Effort, Wdl, proven_best};

/// The nodes for each claim about a move. Most positions are given up after two.
const OWN_GAME_NODES: u32 = 1_500;
/// For the moves of a line, which have been proven once.
const LINE_NODES: u32 = 1_000_000;
/// In its own games it passes over what takes more plies to decide, where it knows their number.
const LONGEST_PUZZLE: u32 = 15;
const LINE_PLIES: usize = 21;
const PLACING_LINE_PLIES: usize = 9;
/// A drawn line has no end to show.
const DRAWN_LINE_PLIES: usize = 3;
/// The tables have no lengths while men are placed, so a search with so many nodes shows the way.
const PLACING_LINE_NODES: u64 = 20_000;
/// After so many of its own games in a row without a puzzle it gives up. Where it can prove any,
/// about ten games make one.
const MOST_FRUITLESS_GAMES: u32 = 150;
/// The games for which it insists on the phase whose turn it is.
const GAMES_FOR_A_PHASE: u32 = 8;

/// How hard to look, and for what.
#[derive(Clone, Copy)]
struct Standard {
    nodes: u32,
    longest: u32,
}

/// Finds no puzzle twice, nor its mirror image, nor a later position of its line.
pub(crate) struct Finder<'a> {
    engine: &'a mut Engine,
    signals: &'a Signals,
    filter: Filter,
    /// The classes of the positions that have been looked at.
    seen: HashMap<Rules, HashSet<u64>>,
    memory: Option<(Rules, Memory)>,
}

impl<'a> Finder<'a> {
    /// The engine's tables prove the puzzles, and its levels rate them. A stop through `signals` ends the puzzles.
    pub fn new(engine: &'a mut Engine, signals: &'a Signals, filter: Filter) -> Self {
        Self { engine, signals, filter, seen: HashMap::new(), memory: None }
    }

    /// The position of a game after `index` moves, if it is one.
    #[cfg(feature = "cli")]
    pub fn in_game(&mut self, game: &Game, index: usize) -> Option<Puzzle> {
        /// A user's games are few, and worth more effort.
        const GIVEN_GAME_NODES: u32 = 100_000;
        let standard = Standard { nodes: GIVEN_GAME_NODES, longest: u32::MAX };
        self.puzzle(game.rules(), &game.positions()[index], standard)
    }

    /// One from each of its own games that has any. Where tables reach the placing, they come by
    /// turns with and without men in hand.
    pub fn in_own_games(&mut self, rules: Rules, seed: u64) -> impl Iterator<Item = Puzzle> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let knows_placing = self.engine.oracle(&rules).reaches(&rules.start());
        let phases = [false, knows_placing].into_iter().cycle().skip(usize::from(seed.is_multiple_of(2)));
        phases.map_while(move |wants_placing| self.next_of_own(&rules, wants_placing, &mut rng))
    }

    fn next_of_own(&mut self, rules: &Rules, wants_placing: bool, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
        let standard = Standard { nodes: OWN_GAME_NODES, longest: LONGEST_PUZZLE };
        let has_phase = self.filter.phase.is_some();
        for games in 0..MOST_FRUITLESS_GAMES {
            let game = casual::game(*rules, rng);
            let is_wanted = |position: &&Position| {
                has_phase || games >= GAMES_FOR_A_PHASE || position.is_placing() == wants_placing
            };
            let puzzle = game
                .positions()
                .iter()
                .filter(is_wanted)
                .find_map(|position| self.puzzle(rules, position, standard));
            if puzzle.is_some() || self.engine.must_stop(self.signals) {
                return puzzle;
            }
        }
        None
    }

    fn puzzle(&mut self, rules: &Rules, position: &Position, standard: Standard) -> Option<Puzzle> {
        let (start, board) = (position.with_counters(0, position.move_number()), rules.board());
        let game = Game::from_position(*rules, start);
        if self.filter.phase.is_some_and(|phase| phase != Phase::of(rules, &start))
            || rules.moves(&start).len() < 2
        {
            return None;
        }
        let is_new = self.seen.entry(*rules).or_default().insert(board.class(&start));
        if !is_new || game.outcome().is_some() || self.engine.must_stop(self.signals) {
            return None;
        }
        let (solution, value) = match self.engine.oracle(rules).reaches(&start) {
            true => self.by_tables(&game, standard.longest)?,
            false => by_search(&mut self.search(rules), &game, standard.nodes)?,
        };
        if rules.most_appealing(&start) == [solution] {
            return None;
        }
        let played = self.play_on(game.after(solution), value);
        self.seen
            .entry(*rules)
            .or_default()
            .extend(played.positions().iter().map(|later| board.class(later)));
        let (line, difficulty) =
            (played.moves().to_vec(), difficulty::measure(self.engine, &game, solution, self.signals));
        let puzzle =
            Puzzle { rules: *rules, start, value, theme: Theme::of(&game, value, &line), line, difficulty };
        (self.filter.admits(&puzzle) && !self.engine.must_stop(self.signals)).then_some(puzzle)
    }

    /// Whether the tables bear out a puzzle's only move, and the value at the end of its line. `None`
    /// if they do not prove all of its moves.
    #[cfg(feature = "cli")]
    pub fn confirms(&mut self, puzzle: &Puzzle) -> Option<bool> {
        let mut game = Game::from_position(puzzle.rules, puzzle.start);
        let values =
            self.engine.move_values(&game, self.signals).into_iter().map(|(mv, value)| Some((mv, value?)));
        let is_as_said = |&(mv, value): &(Move, Wdl)| {
            if mv == puzzle.solution() { value == puzzle.value } else { value < puzzle.value }
        };
        let is_only = values.collect::<Option<Vec<_>>>()?.iter().all(is_as_said);
        puzzle.line.iter().for_each(|&mv| game.play(mv));
        let at_end = match game.outcome() {
            Some(outcome) => Wdl::of(outcome, game.position().side()),
            None => self.engine.verdicts(&game, None, self.signals)[0].wdl()?,
        };
        Some(
            is_only
                && at_end == if puzzle.line.len().is_multiple_of(2) { puzzle.value } else { -puzzle.value },
        )
    }

    /// The only right move and its value.
    fn by_tables(&mut self, game: &Game, longest: u32) -> Option<(Move, Wdl)> {
        let ranked = self.engine.ranked_moves(game, 2, Effort::Full, self.signals);
        let ((solution, best), (_, second)) = (proven_best(&ranked)?, ranked.get(1)?);
        let is_only = ranked[1..].iter().all(|(_, other)| other.bounds().most < best.wdl);
        let deciding = if best.wdl == Wdl::Win { best } else { second.proven()? };
        (is_only && deciding.distance.map_or(0, Distance::plies) <= longest).then_some((solution, best.wdl))
    }

    fn search<'s>(&'s mut self, rules: &'s Rules) -> Search<'s> {
        self.memory.take_if(|(known, _)| known != rules);
        let (_, memory) = self.memory.get_or_insert_with(|| (*rules, Memory::new()));
        Search::new(self.engine.oracle(rules), memory)
    }

    /// Adds best play to a game whose first move has `value`, as far as it is proven.
    fn play_on(&mut self, mut game: Game, value: Wdl) -> Game {
        if game.position().is_placing() && self.engine.oracle(game.rules()).has_given() {
            let (limits, errors) = (Limits::nodes(PLACING_LINE_NODES), &mut Vec::new());
            self.engine.new_game();
            let mut lines = LineFinder {
                engine: self.engine,
                limits,
                signals: self.signals,
                effort: Effort::Light,
                errors,
            };
            let line = lines.sound_line(game.clone(), &[]);
            line.into_iter()
                .take(if value == Wdl::Win { PLACING_LINE_PLIES } else { DRAWN_LINE_PLIES } - 1)
                .for_each(|mv| game.play(mv));
            return game;
        }
        let most_plies = if value == Wdl::Win { LINE_PLIES } else { DRAWN_LINE_PLIES };
        while game.outcome().is_none() && game.moves().len() < most_plies {
            let ranked = self.engine.ranked_moves(&game, 1, Effort::Full, self.signals);
            let by_tables = proven_best(&ranked).map(|(mv, _)| mv);
            let by_search = || (value == Wdl::Win).then(|| self.winning_play(&game))?;
            let Some(mv) = by_tables.or_else(by_search) else { break };
            game.play(mv);
        }
        game
    }

    /// The quickest move for the side that began the game and wins it, the slowest for the other.
    fn winning_play(&mut self, game: &Game) -> Option<Move> {
        let (position, claim) =
            (game.position(), Claim { side: game.positions()[0].side(), at_least: Wdl::Win });
        let mut search = self.search(game.rules());
        let plies = search.prove(position, claim, LINE_NODES)?.checked_sub(1)?;
        game.rules()
            .moves_by_appeal(position)
            .into_iter()
            .find(|&mv| search.prove_within(&position.play(mv), claim, plies, LINE_NODES) == Some(plies))
    }
}

/// The only right move and its value.
fn by_search(search: &mut Search, game: &Game, nodes: u32) -> Option<(Move, Wdl)> {
    let (position, mover) = (game.position(), game.position().side());
    let mut gets =
        |side, at_least, mv| search.prove(&position.play(mv), Claim { side, at_least }, nodes).is_some();
    // The moves that look best are the likeliest to be a second right one.
    let moves = game.rules().moves_by_appeal(position);

    let may_win: Vec<_> = moves.iter().copied().filter(|&mv| !gets(!mover, Wdl::Draw, mv)).take(2).collect();
    match may_win[..] {
        [only] => gets(mover, Wdl::Win, only).then_some((only, Wdl::Win)),
        [] => {
            match moves.into_iter().filter(|&mv| !gets(!mover, Wdl::Win, mv)).take(2).collect::<Vec<_>>()[..]
            {
                [only] => gets(mover, Wdl::Draw, only).then_some((only, Wdl::Draw)),
                _ => None,
            }
        }
        _ => None,
    }
}
