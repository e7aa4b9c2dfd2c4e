//! A variant together with its rule options.

use std::hash::{Hash, Hasher};

use super::options::Values;
use super::variant::{Traits, names_sport};
use super::{Board, RuleError, RuleOption, RuleSet, Variant};

/// The rules of one game: a variant and the rule options.
///
/// Everything that depends on them is a method here: moves, outcomes and notation. The order in
/// which options are set does not matter: an option that is set beats the [`RuleSet`]'s value,
/// and both beat the [`Variant`]'s.
///
/// ```
/// # use merels::rules::*;
/// let rules = Rules::default().with_endgame_plies(30)?.with_rule_set(RuleSet::Gar);
/// assert_eq!((rules.variant(), rules.endgame_plies()), (Variant::Twelve, 30));
/// # Ok::<(), RuleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub(super) values: Values,
    /// What the values come to, kept at hand for move generation.
    pub(super) traits: Traits,
    pub(super) board: Board,
    /// A bit for each option that was set, which a rule set and a variant leave alone.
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

impl Rules {
    /// A variant with every other option at its default.
    pub const fn new(variant: Variant) -> Self {
        let (values, traits) = (Values::of(variant), variant.traits());
        Self { values, traits, board: traits.board_shape.board(), chosen: bit(RuleOption::Variant) }
    }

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
        if option == RuleOption::Variant && names_sport(value) {
            *self = Self { chosen: self.chosen | SPORT, ..*self }.with_sports_rule_set();
        }
        Ok(())
    }

    /// One option's value, as [`Rules::set`] reads it.
    pub fn get(&self, option: RuleOption) -> String {
        self.values.get(option)
    }

    /// One option's value with the variant's in place of `default`.
    pub(crate) fn in_force(&self, option: RuleOption) -> String {
        self.values.spelling_out(self.traits).get(option)
    }

    /// Whether an option makes these rules other than their variant's.
    pub(crate) fn departs(&self, option: RuleOption) -> bool {
        self.in_force(option) != Self::new(self.variant()).in_force(option)
    }

    /// Just these rules under the name of another variant.
    pub(crate) fn renamed(self, variant: Variant) -> Self {
        Self { values: Values { variant, ..self.values.spelling_out(self.traits) }, ..self }
    }

    /// The options that a file must give beside the variant to read back as these rules. What a
    /// rule set presets is spelt out too, for readers that do not know the rule set.
    pub(crate) fn changed_options(&self) -> impl Iterator<Item = (RuleOption, String)> + use<> {
        let (rules, usual) = (*self, Values::of(self.variant()));
        let is_preset = move |option| rules.rule_set().presets().iter().any(|preset| preset.0 == option);
        let options = RuleOption::ALL.iter().filter(|&&option| option != RuleOption::Variant);
        let values = options.map(move |&option| (option, rules.get(option)));
        values.filter(move |(option, value)| is_preset(*option) || *value != usual.get(*option))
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
    pub(super) fn choose(self, option: RuleOption, values: Values) -> Self {
        let Values { variant, rule_set, .. } = values;
        let rules = Self { chosen: self.chosen | bit(option), ..self };
        match option {
            RuleOption::RuleSet => rules.preset(variant, rule_set).with_sports_rule_set(),
            RuleOption::Variant => {
                let is_implied = self.chosen & (SPORT | bit(RuleOption::RuleSet)) == SPORT;
                let rule_set = if is_implied && rule_set == RuleSet::Gar { RuleSet::None } else { rule_set };
                Self { chosen: rules.chosen & !SPORT, ..rules }.preset(variant, rule_set)
            }
            _ => rules.with_values(values),
        }
    }

    fn with_sports_rule_set(self) -> Self {
        if self.chosen & SPORT == 0 || self.rule_set() != RuleSet::None {
            return self;
        }
        Self { chosen: self.chosen & !bit(RuleOption::RuleSet), ..self }.preset(self.variant(), RuleSet::Gar)
    }

    /// Takes the values of another variant or rule set for the options that have not been set.
    fn preset(self, variant: Variant, rule_set: RuleSet) -> Self {
        let mut values = Values { variant, rule_set, ..self.values };
        let give = |values: &mut Values, option, value: &str| {
            if self.chosen & bit(option) == 0 {
                values.set(option, value).expect("defaults and presets are valid values");
            }
        };
        if rule_set != self.rule_set() || self.chosen & bit(RuleOption::RuleSet) != 0 {
            self.rule_set()
                .presets()
                .iter()
                .for_each(|&(option, _)| give(&mut values, option, &option.default_value()));
            rule_set.presets().iter().for_each(|&(option, value)| give(&mut values, option, value));
        }
        if values.variant != self.variant() {
            let (old, new) = (Values::of(self.variant()), Values::of(values.variant));
            let options = RuleOption::ALL.iter().filter(|&&option| option != RuleOption::Variant);
            for &option in options.filter(|&&option| old.get(option) != new.get(option)) {
                give(&mut values, option, &new.get(option));
            }
        }
        self.with_values(values)
    }

    fn with_values(self, values: Values) -> Self {
        let traits = values.traits();
        Self { values, traits, board: traits.board_shape.board(), ..self }
    }
}
