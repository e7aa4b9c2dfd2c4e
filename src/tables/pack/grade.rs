//! A result with the band of its length, as the answers to a few questions.

use crate::tables::Wdl;
use crate::tables::entry::Entry;

/// 0 for a draw. Then come a win and a loss of each band in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Grade(u8);

/// 0 asks whether it is a win, and 1 whether it is a loss. Then come, for a win and a loss of each
/// band in turn, whether it is longer still.
#[derive(Clone, Copy)]
pub(crate) struct Question(u8);

impl Grade {
    pub const DRAW: Self = Self(0);

    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn new(wdl: Wdl, band: usize) -> Self {
        match wdl {
            Wdl::Draw => Self::DRAW,
            _ => Self(2 * band as u8 + 1 + u8::from(wdl == Wdl::Loss)),
        }
    }

    #[inline(always)]
    pub fn wdl(self) -> Wdl {
        if self == Self::DRAW { Wdl::Draw } else { [Wdl::Loss, Wdl::Win][usize::from(self.0 % 2)] }
    }

    #[inline(always)]
    fn band(self) -> usize {
        usize::from(self.0.saturating_sub(1) / 2)
    }

    /// Finds a grade in a part whose bands have so many edges.
    #[inline(always)]
    pub fn by_asking(edges: usize, mut ask: impl FnMut(Question) -> bool) -> Self {
        let (mut grade, mut question) = (Self::DRAW, Question(0));
        while grade.band() < edges || grade == Self::DRAW {
            match ask(question) {
                true => (grade, question) = (Self(question.0 + 1), Question(question.0 + 2)),
                false if question.0 == 0 => question = Question(1),
                false => break,
            }
        }
        grade
    }

    /// The answer to one of the questions that [`Grade::by_asking`] puts on its way to this grade.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn answers(self, question: Question) -> bool {
        (self.0 > question.0) & (self.0 % 2 != question.0 % 2)
    }

    #[inline(always)]
    pub fn entry(self, edges: &[u32], longest: u32) -> Entry {
        let least = self.band().checked_sub(1).map_or(0, |before| edges[before]) + 1;
        Entry { wdl: self.wdl(), least, most: edges.get(self.band()).copied().unwrap_or(longest) }
    }
}

impl Question {
    /// The kinds that a predictor tells apart. The rare long bands share the last two.
    pub const KINDS: usize = 8;

    #[inline(always)]
    pub fn kind(self) -> usize {
        usize::from(self.0.min(Self::KINDS as u8 - 2 + self.0 % 2))
    }

    /// Tells it from all others in a block.
    #[inline(always)]
    pub fn key(self, slot: usize) -> u32 {
        (slot as u32) << u8::BITS | u32::from(self.0)
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn its_own_answers_lead_to_each_grade_and_fewer_edges_to_its_result() {
        for (wdl, band) in Wdl::ALL.into_iter().flat_map(|wdl| (0..6).map(move |band| (wdl, band))) {
            let grade = Grade::new(wdl, band);
            assert_eq!(Grade::by_asking(5, |question| grade.answers(question)), grade);
            assert_eq!(Grade::by_asking(0, |question| grade.answers(question)), Grade::new(wdl, 0));
            assert_eq!(grade.wdl(), wdl);
        }
        let entry = |band| Grade::new(Wdl::Win, band).entry(&[16, 24], 30);
        assert_eq!(
            [0, 1, 2].map(entry).map(|entry| (entry.least, entry.most)),
            [(1, 16), (17, 24), (25, 30)]
        );
    }
}
