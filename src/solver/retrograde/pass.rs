//! The order in which positions are decided.

use crate::solver::dtm::Dtm;
use crate::tables::metric::Metric;

/// The byte of every win in [`Metric::Dtz`].
pub(crate) const DTZ_WIN: u8 = u8::MAX;

/// One pass over a table. It finds either the wins or the losses of one length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub metric: Metric,
    pub plies: u32,
    pub wins: bool,
}

impl Pass {
    /// The passes of one ply. By distance to mate wins are odd and losses even. By distance to
    /// zeroing either may be either, since a loser who has only captures left loses in one.
    pub fn of_ply(metric: Metric, plies: u32) -> impl Iterator<Item = Self> {
        let passes = [true, false].map(|wins| Self { metric, plies, wins }).into_iter();
        passes.filter(move |pass| pass.chain() == 0 || metric == Metric::Dtz && plies > 0)
    }

    /// Wins follow from the losses a ply shorter, and losses from such wins. So the passes form
    /// two chains, each with its own messages: one from the losses in 0, one from those in 1.
    pub fn chain(self) -> usize {
        (self.plies as usize + usize::from(self.wins)) % 2
    }

    /// The byte of the positions that the pass before it in its chain has decided.
    pub fn previous_value(self) -> u8 {
        let plies = self.plies.saturating_sub(1);
        match self.metric {
            Metric::Dtm => bytemuck::cast(Dtm::ending_in(plies)),
            Metric::Dtz if self.wins => plies as u8 + 1,
            Metric::Dtz => DTZ_WIN,
        }
    }

    /// The entry of a schedule that this pass settles. Distance to zeroing knows only a capture's
    /// result, which is scheduled as mate in 1 or in 2, and settles both at once.
    pub fn scheduled_plies(self) -> Option<u32> {
        match self.metric {
            Metric::Dtm => Some(self.plies),
            Metric::Dtz => (self.plies == 1).then_some(if self.wins { 1 } else { 2 }),
        }
    }
}
