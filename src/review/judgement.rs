//! How bad a move was.

use serde::{Deserialize, Serialize};

use crate::engine::{Chances, Score, Wdl};

/// The thousandths by which a move must change a chance in order to be marked.
const TELLING: u32 = 400;
/// A result with so many thousandths is not worth a closer look.
const SURE: u32 = 985;

/// How bad a move was, from the mildest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Judgement {
    /// `?!`: it keeps a draw or a win, and makes that harder to hold.
    Inaccuracy,
    /// `?`: it turns a win into a draw.
    Mistake,
    /// `??`: it turns a win or a draw into a loss.
    Blunder,
}

impl Judgement {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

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

/// What a move does to the value of a game, as far as proofs and chances tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    pub before: Wdl,
    pub after: Wdl,
    /// Whether it keeps the value in a harder way than the best move.
    pub is_harder: bool,
    /// Whether a closer look might find other values.
    pub is_doubtful: bool,
}

impl Effect {
    /// Two scores that lie close together on either side of a border make no mark.
    pub(super) fn of(best: Chances, played: Chances) -> Self {
        let (before, after) = if played.loss >= best.loss + TELLING {
            (likeliest(best).0.max(Wdl::Draw), Wdl::Loss)
        } else if best.win >= played.win + TELLING {
            (Wdl::Win, Wdl::Draw)
        } else {
            (likeliest(played).0, likeliest(played).0)
        };
        let is_doubtful = played.win < SURE && (likeliest(best).1 < SURE || likeliest(played).1 < SURE);
        Self { before, after, is_harder: false, is_doubtful }
    }

    /// The same of a move that is known to give up `value`.
    pub(super) fn given_up(self, value: Wdl) -> Self {
        let after = if value == Wdl::Win { self.after.min(Wdl::Draw) } else { Wdl::Loss };
        Self { before: value, after, ..self }
    }

    pub(super) fn judgement(self) -> Option<Judgement> {
        match self.after {
            kept if kept >= self.before => self.is_harder.then_some(Judgement::Inaccuracy),
            Wdl::Loss => Some(Judgement::Blunder),
            _ => Some(Judgement::Mistake),
        }
    }
}

fn likeliest(Chances { win, draw, loss }: Chances) -> (Wdl, u32) {
    [(Wdl::Win, win), (Wdl::Loss, loss)]
        .into_iter()
        .fold((Wdl::Draw, draw), |most, other| if other.1 > most.1 { other } else { most })
}

/// The score that the best move must have for one that keeps `value` with this score to be an
/// inaccuracy. `None` if that score is too far from the next worse result, which begins near 75.
pub(super) fn easier_score(value: Wdl, played: Score) -> Option<i32> {
    match (value, played) {
        (Wdl::Draw, Score::Cp(cp @ ..=-35)) => Some(cp.max(-75) + 30),
        (Wdl::Win, Score::Cp(cp @ ..=115)) => Some(cp.max(75) + 90),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Judgement::*;
    use super::*;

    #[test]
    fn a_mark_needs_a_result_to_change() {
        let chances = |[win, loss]: [u32; 2]| Chances { win, draw: 1000 - win - loss, loss };
        let cases = [
            ([1000, 0], [0, 0], Some(Mistake), false),
            ([990, 1], [1, 990], Some(Blunder), false),
            ([5, 5], [1, 800], Some(Blunder), true),
            ([1, 450], [1, 550], None, true),
            ([1, 990], [1, 998], None, false),
            ([900, 1], [995, 1], None, false),
        ];
        for (best, played, judgement, is_doubtful) in cases {
            let effect = Effect::of(chances(best), chances(played));
            assert_eq!(
                (effect.judgement(), effect.is_doubtful),
                (judgement, is_doubtful),
                "{best:?} {played:?}"
            );
        }
    }
}
