//! How bad a move was.

use serde::Serialize;

use crate::engine::{Score, Wdl};

/// How bad a move was, from the mildest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Judgement {
    /// `?!`: from a level game, it loses about a third of a man.
    Inaccuracy,
    /// `?`: it loses three fifths of a man, or turns a proven win into a draw.
    Mistake,
    /// `??`: it loses nearly a man, or walks into a proven loss.
    Blunder,
}

impl Judgement {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges by the chances lost and not by the score, since a man more or less hardly matters
    /// in a game that is decided.
    pub(super) fn of(best: Score, played: Score) -> Option<Self> {
        let lost = chances(best) - chances(played);
        Self::ALL.into_iter().rfind(|judgement| lost >= judgement.chances_lost())
    }

    /// Judges by what tables prove, which leaves no room for an inaccuracy.
    pub(super) fn proven(before: Wdl, after: Wdl) -> Option<Self> {
        (after < before).then_some(if after == Wdl::Loss { Self::Blunder } else { Self::Mistake })
    }

    fn chances_lost(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.08,
            Self::Mistake => 0.14,
            Self::Blunder => 0.21,
        }
    }

    /// PGN's glyph for `?!`, `?` or `??`.
    pub fn glyph(self) -> u16 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }

    /// The word, with a capital.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        }
    }
}

/// A score on a scale from 0 to 1, on which a man up is 0.73.
fn chances(score: Score) -> f64 {
    match score {
        Score::Cp(cp) => 1.0 / (1.0 + (-f64::from(cp) / 100.0).exp()),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}

#[cfg(test)]
mod tests {
    use super::Judgement::*;
    use super::Score::*;
    use super::*;

    #[test]
    fn a_loss_of_score_counts_while_the_game_is_open() {
        let cases = [
            (Cp(0), Cp(-20), None),
            (Cp(0), Cp(-40), Some(Inaccuracy)),
            (Cp(0), Cp(-70), Some(Mistake)),
            (Cp(0), Cp(-100), Some(Blunder)),
            (Cp(0), Cp(100), None),
            (Cp(500), Cp(400), None),
            (Mate(1), Mate(9), None),
            (Mate(3), Cp(0), Some(Blunder)),
            (Cp(0), Mate(-2), Some(Blunder)),
        ];
        for (best, played, judgement) in cases {
            assert_eq!(Judgement::of(best, played), judgement, "{best:?} {played:?}");
        }
    }
}
