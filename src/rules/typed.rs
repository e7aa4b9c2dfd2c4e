//! The rule options by type.

use super::options::Values;
use super::values::{OnOff, OrVariant};
use super::{
    Blocked, Board, BoardShape, FullBoard, MillReturn, PlacingMill, RuleError, RuleOption, RuleSet, Rules,
    TakeFromMills, Variant,
};

/// The options by type.
impl Rules {
    /// These options with another variant, whose values hold for those that have not been set.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        self.choose(RuleOption::Variant, Values { variant, ..self.values })
    }

    /// Says whether three men fly, whatever the variant has.
    #[must_use]
    pub fn with_flying(self, flying: bool) -> Self {
        let flying = OrVariant(Some(OnOff(flying)));
        self.choose(RuleOption::Flying, Values { flying, ..self.values })
    }

    /// Sets [`Rules::capture_per_mill`].
    #[must_use]
    pub fn with_capture_per_mill(self, capture_per_mill: bool) -> Self {
        self.choose(RuleOption::CapturePerMill, Values { capture_per_mill, ..self.values })
    }

    /// Sets [`Rules::full_board`].
    #[must_use]
    pub fn with_full_board(self, full_board: FullBoard) -> Self {
        self.choose(RuleOption::FullBoard, Values { full_board, ..self.values })
    }

    /// Sets [`Rules::repetitions`].
    ///
    /// # Errors
    ///
    /// If `occurrences` is above a million.
    pub fn with_repetitions(mut self, occurrences: u32) -> Result<Self, RuleError> {
        self.set(RuleOption::Repetitions, &occurrences.to_string()).map(|()| self)
    }

    /// Sets [`Rules::no_progress_plies`].
    ///
    /// # Errors
    ///
    /// If `plies` is above a million.
    pub fn with_no_progress_plies(mut self, plies: u32) -> Result<Self, RuleError> {
        self.set(RuleOption::NoProgressPlies, &plies.to_string()).map(|()| self)
    }

    /// Sets [`Rules::mill_return`].
    #[must_use]
    pub fn with_mill_return(self, mill_return: MillReturn) -> Self {
        self.choose(RuleOption::MillReturn, Values { mill_return, ..self.values })
    }

    /// Sets [`Rules::endgame_plies`].
    ///
    /// # Errors
    ///
    /// If `plies` is above 1000.
    pub fn with_endgame_plies(mut self, plies: u32) -> Result<Self, RuleError> {
        self.set(RuleOption::EndgamePlies, &plies.to_string()).map(|()| self)
    }

    /// Sets [`Rules::take_from_mills`].
    #[must_use]
    pub fn with_take_from_mills(self, take_from_mills: TakeFromMills) -> Self {
        self.choose(RuleOption::TakeFromMills, Values { take_from_mills, ..self.values })
    }

    /// Presets the options that have not been set. [`Rules::new`] sets the variant, and
    /// [`Rules::default`] does not.
    ///
    /// ```
    /// # use merels::rules::*;
    /// assert_eq!(Rules::default().with_rule_set(RuleSet::Wmd).no_progress_plies(), 40);
    /// assert_eq!(Rules::new(Variant::Six).with_rule_set(RuleSet::Wmd).variant(), Variant::Six);
    /// ```
    #[must_use]
    pub fn with_rule_set(self, rule_set: RuleSet) -> Self {
        self.choose(RuleOption::RuleSet, Values { rule_set, ..self.values })
    }

    /// The variant.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.values.variant
    }

    /// The board.
    #[inline(always)]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The board, as the option names it.
    pub const fn board_shape(&self) -> BoardShape {
        self.traits.board_shape
    }

    /// The men that each side starts with.
    #[inline(always)]
    pub const fn men(&self) -> u32 {
        self.traits.men as u32
    }

    /// Whether a side with three men may move to any empty point.
    #[inline(always)]
    pub const fn flying(&self) -> bool {
        self.traits.flying
    }

    /// Whether a move that closes several mills takes a man for each.
    #[inline(always)]
    pub const fn capture_per_mill(&self) -> bool {
        self.values.capture_per_mill
    }

    /// What a full board is for the side to move.
    #[inline(always)]
    pub const fn full_board(&self) -> FullBoard {
        self.values.full_board
    }

    /// The occurrences of a position that draw; 0 for never.
    #[inline(always)]
    pub const fn repetitions(&self) -> u32 {
        self.values.repetitions.0
    }

    /// The plies without a placement or capture that draw; 0 for never.
    #[inline(always)]
    pub const fn no_progress_plies(&self) -> u32 {
        self.values.no_progress_plies.0
    }

    /// Whether a man that left a mill and closed another may go straight back.
    #[inline(always)]
    pub const fn mill_return(&self) -> MillReturn {
        self.values.mill_return
    }

    /// The plies without a placement or capture that draw if either side has just three men, board
    /// and hand together; 0 for never.
    #[inline(always)]
    pub const fn endgame_plies(&self) -> u32 {
        self.values.endgame_plies.0
    }

    /// Whether a man in a mill may be taken.
    #[inline(always)]
    pub const fn take_from_mills(&self) -> TakeFromMills {
        self.values.take_from_mills
    }

    /// The preset behind the options that have not been set.
    #[inline(always)]
    pub const fn rule_set(&self) -> RuleSet {
        self.values.rule_set
    }

    /// Whether a side with men in hand may move instead of placing.
    #[inline(always)]
    pub const fn moves_while_placing(&self) -> bool {
        self.traits.move_while_placing
    }

    /// What a mill earns that a placement closes.
    #[inline(always)]
    pub const fn placing_mill(&self) -> PlacingMill {
        self.traits.placing_mill
    }

    /// Whether Black acts first once all men are placed.
    pub const fn black_moves_first(&self) -> bool {
        self.traits.black_moves_first
    }

    /// Whether a line takes no man if all its points have been in mills of the same side.
    #[inline(always)]
    pub const fn mills_count_once(&self) -> bool {
        self.traits.mills_count_once
    }

    /// Whether a man that arrives in the middle of a line takes the enemies on its two ends.
    #[inline(always)]
    pub const fn intervention(&self) -> bool {
        self.traits.intervention
    }

    /// What becomes of a side that cannot move.
    #[inline(always)]
    pub const fn blocked(&self) -> Blocked {
        self.traits.blocked
    }

    /// Whether a return to a mill can be banned.
    #[inline(always)]
    pub(crate) const fn has_bans(&self) -> bool {
        !matches!(self.mill_return(), MillReturn::Allowed)
    }

    /// Whether a mill wins the game instead of taking a man.
    #[inline(always)]
    pub(crate) const fn line_wins(&self) -> bool {
        self.board.has_hub()
    }

    #[inline(always)]
    pub(crate) const fn full_board_loses(&self) -> bool {
        matches!(self.full_board(), FullBoard::Loss)
    }
}
