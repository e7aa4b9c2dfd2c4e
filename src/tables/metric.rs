//! What a table's lengths count, and how a byte holds a result with its length.

/// What the length of a win or a loss counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    /// Distance to mate: the plies to the end of the game. Wins are odd, and losses even.
    ///
    /// Read as signed, a byte is greater the better it is for the side that has just moved: 127
    /// for a lost position, down through slower losses and the draw at 0, to the quickest win.
    Dtm,
    /// Distance to zeroing: the plies up to and including the next placement or capture, which
    /// zeroes the count of plies without progress, or to the end if that comes first.
    ///
    /// A byte is 0 for a draw, a loss's length plus one, or 255 for any win.
    Dtz,
}

impl Metric {
    /// The length of the loss that a byte holds.
    pub fn loss_plies(self, byte: u8) -> u32 {
        match self {
            Self::Dtm => 2 * u32::from((i8::MAX as u8).saturating_sub(byte)),
            Self::Dtz => u32::from(byte.saturating_sub(1)),
        }
    }
}
