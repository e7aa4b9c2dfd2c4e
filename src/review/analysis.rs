//! What the engine finds in one position, and what it makes of the move played there.

use super::explanation::Explanation;
use super::judgement::{Effect, Judgement};
use crate::engine::{Line, Score, Wdl};
use crate::rules::{Move, Outcome, Position, Rules};

/// The engine's view of one position. Scores and values are the mover's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The game's rules.
    pub rules: Rules,
    /// The position that was searched.
    pub position: Position,
    /// Set if the game is over, in which case there is no score and no line.
    pub outcome: Option<Outcome>,
    /// The best move's score. `None` if the limits allowed no search.
    pub score: Option<Score>,
    /// What tables prove, under all the rules in force.
    pub value: Option<Wdl>,
    /// If `value` is a draw by those rules alone: what it would be without them.
    pub spoiled: Option<Wdl>,
    /// The depth of the search for the best move, in plies.
    pub depth: u32,
    /// The nodes of that search.
    pub nodes: u64,
    /// The best move and the play expected after it.
    pub pv: Vec<Move>,
    /// As many lines as the engine's `MultiPV` asks for, best first.
    pub lines: Vec<Line>,
    /// The move that the game went on with.
    pub played: Option<PlayedMove>,
    /// What the engine had to tell the user.
    pub notices: Vec<String>,
    /// What went wrong, such as a damaged table. The analysis was made without it.
    pub errors: Vec<String>,
    /// Of the move played, if both it and the best one have a score.
    pub(crate) effect: Option<Effect>,
    /// For a move that was judged bad.
    pub(crate) explanation: Option<Explanation>,
}

/// The move played in a position, as [`Analysis`] shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The move.
    pub mv: Move,
    /// The mover's score, as if this were the only move.
    pub score: Option<Score>,
    /// What tables prove for the mover after it.
    pub value: Option<Wdl>,
    /// If that is a draw by the draw rules alone: what it would be without them.
    pub spoiled: Option<Wdl>,
}

fn describe(value: Wdl, spoiled: Option<Wdl>) -> String {
    match spoiled {
        Some(Wdl::Win) => "a win that the draw rules spoil".into(),
        Some(_) => "a loss that the draw rules prevent".into(),
        None => format!("a {value}"),
    }
}

impl Analysis {
    /// The engine's move, unless the game is over.
    pub fn best(&self) -> Option<Move> {
        self.pv.first().copied()
    }

    /// How bad the move played was, if it was bad.
    pub fn judgement(&self) -> Option<Judgement> {
        self.effect?.judgement()
    }

    /// The mover's value before and after the move played: what is proven, or else what is likeliest.
    pub fn expected(&self) -> Option<(Wdl, Wdl)> {
        self.effect.map(|effect| (effect.before, effect.after))
    }

    /// A sentence or two on a move that was judged bad.
    pub fn remark(&self) -> Option<String> {
        let (judgement, best, (before, after)) =
            (self.judgement()?, self.rules.move_text(self.best()?), self.expected()?);
        let played = self.played?;
        let probably = if self.value.and(played.value).is_some() { "" } else { "probably " };
        let effect = match judgement {
            Judgement::Inaccuracy => format!("keeps the {after}, but makes it harder to hold"),
            _ => {
                format!("turned {} into {}", describe(before, self.spoiled), describe(after, played.spoiled))
            }
        };
        Some(format!("{}: this {probably}{effect}. {best} was best.", judgement.name()))
    }

    /// A sentence on a position that only the draw rules make a draw.
    pub(crate) fn spoiled_remark(&self) -> Option<String> {
        let winner = if self.spoiled? == Wdl::Win { self.position.side() } else { !self.position.side() };
        Some(format!("{winner} would win, but the draw rules come first."))
    }

    pub(crate) fn move_texts(&self, moves: &[Move]) -> Vec<String> {
        self.rules.move_texts(moves)
    }
}
