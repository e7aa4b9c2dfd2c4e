//! Positions with exactly one right move, each proven by tables or by a search to the end.

mod casual;
mod difficulty;
mod finder;
mod proof;
mod shipped;
mod theme;

use std::ops::RangeInclusive;

pub(crate) use difficulty::Rating;
pub(crate) use finder::Finder;
use serde::{Deserialize, Serialize};
pub(crate) use shipped::shipped;
pub(crate) use theme::Theme;

use crate::patterns::Phase;
use crate::rules::{Game, Move, Position, Rules};
use crate::tables::Wdl;

/// A position with no past, in which one move alone wins, or one alone does not lose.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub rules: Rules,
    pub start: Position,
    /// A win or a draw.
    pub value: Wdl,
    /// The right move, and best play after it.
    pub line: Vec<Move>,
    pub theme: Theme,
    /// The rating of a player who would solve it half of the time.
    pub difficulty: u32,
}

/// A puzzle as JSON, for programs and in the sets that come with the engine.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PuzzleData {
    start: String,
    value: Wdl,
    moves: [String; 1],
    line: Vec<String>,
    phase: Phase,
    theme: Theme,
    difficulty: u32,
}

impl Puzzle {
    pub fn solution(&self) -> Move {
        self.line[0]
    }

    pub fn phase(&self) -> Phase {
        Phase::of(&self.rules, &self.start)
    }

    /// `position; value; move`
    #[cfg(feature = "cli")]
    pub fn exam_line(&self) -> String {
        format!("{}; {}; {}", self.rules.fen(&self.start), self.value, self.rules.move_text(self.solution()))
    }

    pub fn data(&self) -> PuzzleData {
        let Self { rules, start, value, theme, difficulty, .. } = *self;
        let (moves, line) = ([rules.move_text(self.solution())], rules.move_texts(&self.line));
        PuzzleData { start: rules.fen(&start), value, moves, line, phase: self.phase(), theme, difficulty }
    }

    /// `None` if its line cannot be played under these rules.
    fn of(
        rules: Rules,
        PuzzleData { start, value, line, theme, difficulty, .. }: PuzzleData,
    ) -> Option<Self> {
        let mut game = Game::from_fen(rules, &start).ok()?;
        line.iter()
            .try_for_each(|text| game.outcome().is_none().then(|| game.play_text(text).ok())?.map(drop))?;
        Some(Self {
            rules,
            start: game.positions()[0],
            value,
            line: game.moves().to_vec(),
            theme,
            difficulty,
        })
    }
}

/// The puzzles that are wanted; by default all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub phase: Option<Phase>,
    pub theme: Option<Theme>,
    pub difficulty: Option<RangeInclusive<u32>>,
}

impl Filter {
    pub fn admits(&self, puzzle: &Puzzle) -> bool {
        self.phase.is_none_or(|phase| phase == puzzle.phase())
            && self.theme.is_none_or(|theme| theme == puzzle.theme)
            && self.difficulty.as_ref().is_none_or(|range| range.contains(&puzzle.difficulty))
    }
}
