//! A variant together with its rule options.

use std::hash::{Hash, Hasher};

use super::options::Values;
use super::values::Flying;
use super::variant::{SPORT_NAME, Traits, is_same_name};
use super::{Board, FullBoard, MillReturn, RuleError, RuleOption, RuleSet, TakeFromMills, Variant};

/// The rules of one game: a variant and the rule options.
///
/// Everything that depends on them is a method here: moves, outcomes and notation. The order in
/// which options are set does not matter: an option that is set beats the [`RuleSet`]'s value.
///
/// ```
/// # use merels::rules::*;
/// let rules = Rules::default().with_endgame_plies(30)?.with_rule_set(RuleSet::Gar);
/// assert_eq!((rules.variant(), rules.endgame_plies()), (Variant::Twelve, 30));
/// # Ok::<(), RuleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    values: Values,
    /// The variant's, kept at hand for move generation.
    traits: Traits,
    /// A bit for each option that was set, which a rule set leaves alone.
    chosen: u32,
}

/// Rules are equal if their options are, however each got its value.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

/// Nine men's morris with no option set, so that a rule set chooses the variant too.
impl Default for Rules {
    fn default() -> Self {
        Self::new(Values::DEFAULT.variant).inherited()
    }
}

/// Among the chosen options: the variant was given as the sport, whose rule set holds unless another is set.
const SPORT: u32 = 1 << 31;

const fn bit(option: RuleOption) -> u32 {
    1 << option as u32
}

/// The options as text.
impl Rules {
    /// Sets one option from its text. The variant `morabaraba` is `twelve` under the rule set `gar`.
    ///
    /// # Errors
    ///
    /// If the option does not take that value; the old value stays.
    ///
    /// # Examples
    ///
    /// ```
    /// # use merels::rules::*;
    /// let mut rules = Rules::default();
    /// rules.set(RuleOption::Variant, "Lasker Morris")?;
    /// assert_eq!(rules, Rules::new(Variant::Lasker));
    /// # Ok::<(), RuleError>(())
    /// ```
    pub fn set(&mut self, option: RuleOption, value: &str) -> Result<(), RuleError> {
        let mut values = self.values;
        values.set(option, value.trim())?;
        *self = self.choose(option, values);
        if option == RuleOption::Variant && is_same_name(value, SPORT_NAME) {
            *self = Self { chosen: self.chosen | SPORT, ..*self }.with_sports_rule_set();
        }
        Ok(())
    }

    /// One option's value, as [`Rules::set`] reads it.
    pub fn get(&self, option: RuleOption) -> String {
        self.values.get(option)
    }

    /// The options that a file must give beside the variant to read back as these rules. What a
    /// rule set presets is spelt out too, for readers that do not know the rule set.
    pub(crate) fn changed_options(&self) -> impl Iterator<Item = (RuleOption, String)> + use<> {
        let rules = *self;
        let is_preset = move |option| rules.rule_set().presets().iter().any(|preset| preset.0 == option);
        let options = RuleOption::ALL.iter().filter(|&&option| option != RuleOption::Variant);
        let values = options.map(move |&option| (option, rules.get(option)));
        values.filter(move |(option, value)| is_preset(*option) || *value != option.default_value())
    }

    /// Whether the board, the men and the ways to move are the same.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        let game = |rules: &Self| (rules.board(), rules.men(), rules.flying(), rules.moves_while_placing());
        game(self) == game(other)
    }

    /// The same rules as mere defaults: a rule set that is named later overrides them.
    pub(crate) const fn inherited(self) -> Self {
        Self { chosen: self.chosen & SPORT, ..self }
    }

    /// Whether an option has been set, by itself or through a rule set.
    pub(crate) fn is_chosen(&self, option: RuleOption) -> bool {
        let is_preset = self.rule_set().presets().iter().any(|preset| preset.0 == option);
        self.chosen & bit(option) != 0 || is_preset && self.chosen & (bit(RuleOption::RuleSet) | SPORT) != 0
    }

    /// These rules with `values`, in which `option` has just been set.
    fn choose(self, option: RuleOption, values: Values) -> Self {
        let mut rules = Self { values, traits: values.variant.traits(), chosen: self.chosen | bit(option) };
        match option {
            RuleOption::RuleSet => {
                rules.values.rule_set = self.rule_set();
                rules.preset(values.rule_set).with_sports_rule_set()
            }
            RuleOption::Variant if self.chosen & SPORT != 0 => {
                rules.chosen ^= SPORT;
                let is_implied =
                    self.rule_set() == RuleSet::Gar && self.chosen & bit(RuleOption::RuleSet) == 0;
                if is_implied { rules.preset(RuleSet::None) } else { rules }
            }
            _ => rules,
        }
    }

    fn with_sports_rule_set(self) -> Self {
        if self.chosen & SPORT == 0 || self.rule_set() != RuleSet::None {
            return self;
        }
        Self { chosen: self.chosen & !bit(RuleOption::RuleSet), ..self }.preset(RuleSet::Gar)
    }

    /// Takes another rule set's values for the options that have not been set.
    fn preset(self, rule_set: RuleSet) -> Self {
        let mut values = Values { rule_set, ..self.values };
        let undone = self.rule_set().presets().iter().map(|&(option, _)| (option, option.default_value()));
        let preset = rule_set.presets().iter().map(|&(option, value)| (option, value.to_owned()));
        for (option, value) in undone.chain(preset).filter(|&(option, _)| self.chosen & bit(option) == 0) {
            values.set(option, &value).expect("defaults and presets are valid values");
        }
        Self { values, traits: values.variant.traits(), ..self }
    }
}

/// The options by type.
impl Rules {
    /// A variant with every other option at its default.
    pub const fn new(variant: Variant) -> Self {
        let values = Values { variant, ..Values::DEFAULT };
        Self { values, traits: variant.traits(), chosen: bit(RuleOption::Variant) }
    }

    /// These options with another variant.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        self.choose(RuleOption::Variant, Values { variant, ..self.values })
    }

    /// Says whether three men fly, whatever the variant has.
    #[must_use]
    pub fn with_flying(self, flying: bool) -> Self {
        let flying = if flying { Flying::On } else { Flying::Off };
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
        self.traits.board
    }

    /// The men that each side starts with.
    #[inline(always)]
    pub const fn men(&self) -> u32 {
        self.traits.men as u32
    }

    /// A game that is small enough to solve in a test, on a large board.
    #[cfg(all(test, feature = "native"))]
    pub(crate) const fn with_men(self, men: u8) -> Self {
        Self { traits: Traits { men, ..self.traits }, ..self }
    }

    /// Whether a side with three men may move to any empty point.
    #[inline(always)]
    pub const fn flying(&self) -> bool {
        match self.values.flying {
            Flying::AsVariant => self.traits.flying,
            Flying::On => true,
            Flying::Off => false,
        }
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
    pub(crate) const fn moves_while_placing(&self) -> bool {
        self.traits.moves_while_placing
    }

    /// Whether a mill wins the game instead of taking a man.
    #[inline(always)]
    pub(crate) const fn line_wins(&self) -> bool {
        self.traits.line_wins
    }

    #[inline(always)]
    pub(crate) const fn full_board_loses(&self) -> bool {
        matches!(self.full_board(), FullBoard::Loss)
    }
}
