//! The moves of a position: what each is worth, how hard it is to answer, and how often it was played.

use std::cmp::Reverse;

use serde::Serialize;

use super::played::Played;
use crate::engine::{Engine, Signals, Wdl};
use crate::rules::{Game, Move};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Branch {
    #[serde(skip)]
    pub mv: Move,
    pub r#move: String,
    /// For the side that plays it, if that is proven.
    pub value: Option<Wdl>,
    /// The opponent's legal replies, and how many of them lose, if all are proven.
    pub replies: usize,
    pub losing_replies: Option<usize>,
    /// The user's games in which it was played.
    pub played: u32,
}

impl Branch {
    /// Less for the better move. Among moves of one value, the better leaves more ways to go wrong.
    pub fn rank(&self) -> impl Ord + use<> {
        let per_mille = self.losing_replies.map(|losing| 1000 * losing / self.replies.max(1));
        Reverse((self.value, per_mille, self.played))
    }

    /// `19 of 20 replies lose`
    pub fn danger(&self) -> Option<String> {
        let (losing, all) = (self.losing_replies?, self.replies);
        (all > 0).then(|| format!("{losing} of {all} replies {}", if losing == 1 { "loses" } else { "lose" }))
    }
}

pub(crate) struct Explorer<'a> {
    pub engine: &'a mut Engine,
    pub signals: &'a Signals,
    pub played: &'a Played,
}

impl Explorer<'_> {
    /// One for each legal move, made when it is asked for. A stop ends them.
    pub fn branches(&mut self, game: &Game) -> impl Iterator<Item = Branch> {
        let moves = self.engine.move_values(game, self.signals);
        moves.into_iter().map_while(move |(mv, value)| {
            let replies = self.engine.move_values(&game.after(mv), self.signals);
            let losing =
                replies.iter().map(|&(_, value)| value.map(|value| usize::from(value == Wdl::Loss))).sum();
            (!self.engine.must_stop(self.signals)).then(|| Branch {
                mv,
                r#move: game.move_text(mv),
                value,
                replies: replies.len(),
                losing_replies: losing,
                played: self.played.count(game.position(), mv),
            })
        })
    }

    /// All of them, the best first.
    pub fn ranked(&mut self, game: &Game) -> Vec<Branch> {
        let mut branches: Vec<_> = self.branches(game).collect();
        crate::sort::by_key(&mut branches, Branch::rank);
        branches
    }
}
