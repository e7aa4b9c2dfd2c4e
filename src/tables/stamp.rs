//! The rules of a set of tables, and how its files are named and stamped with them.

use std::collections::BTreeSet;

use super::Material;
use super::metric::Metric;
use super::storage::is_pack;
use crate::rules::{RuleOption, Rules, Variant};

pub(crate) const TABLE_EXTENSION: &str = "table";
pub(crate) const OPENING_EXTENSION: &str = "opening";
/// How the subfolder of a set that is true under the draw rules begins.
pub(crate) const DRAW_RULES_PREFIX: &str = "draw-rules-";

/// The rules that a set of tables is true for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableRules {
    pub rules: Rules,
    /// Whether the draws without progress count. No table knows of repetition.
    pub draw_rules: bool,
}

impl TableRules {
    pub fn plain(rules: Rules) -> Self {
        Self { rules, draw_rules: false }
    }

    /// The set that is true under all of `rules`.
    pub fn in_force(rules: Rules) -> Self {
        Self { rules, draw_rules: rules.least_idle_limit().is_some() }
    }

    /// The same game under other limits on the plies without progress, if those are in range.
    pub fn with_limits(self, no_progress: u32, endgame: u32) -> Option<Self> {
        Some(Self::in_force(
            self.rules.with_no_progress_plies(no_progress).ok()?.with_endgame_plies(endgame).ok()?,
        ))
    }

    /// The rules under which its results are true, as far as its stamp names them.
    pub fn solved_for(self) -> Rules {
        let variant = Rules::new(self.rules.variant());
        let mut rules = if self.draw_rules { self } else { self.with_limits(0, 0).unwrap_or(self) }.rules;
        for &option in RuleOption::ALL {
            if !rules.departs(option) && rules.get(option) != variant.get(option) {
                rules.set(option, &variant.get(option)).expect("it is that option's value");
            }
        }
        rules
    }

    /// The sets of this game that files of these names belong to, the plain one first.
    pub fn among(names: &[String], rules: Rules) -> Vec<Self> {
        let ours = names.iter().filter(|name| variant_of(name) == Some(rules.variant()));
        let limits: BTreeSet<_> = ours.filter_map(|name| limits_of(name)).collect();
        let set = |(no_progress, endgame)| Self::plain(rules).with_limits(no_progress, endgame);
        limits.into_iter().filter_map(set).collect()
    }

    /// The rules as far as they bear on positions of up to `men` men, with some in hand if
    /// `placing`. A file is used only if its header has just this text.
    pub fn stamp(&self, men: u32, placing: bool) -> String {
        let rules = &self.rules;
        let spelt = |option: RuleOption| format!("{} {}", option.name(), rules.in_force(option));
        let if_departs = |option: RuleOption| rules.departs(option).then(|| spelt(option));
        // No wildcard: a new option does not compile until someone decides whether tables depend on it.
        let part = |&option: &RuleOption| match option {
            RuleOption::Variant => Some(rules.variant().to_string()),
            RuleOption::Flying => Some(spelt(option)),
            RuleOption::CapturePerMill => (placing || rules.board().has_diagonals()).then(|| spelt(option)),
            RuleOption::FullBoard => (men >= rules.board().points().len()).then(|| spelt(option)),
            RuleOption::NoProgressPlies | RuleOption::EndgamePlies => self.draw_rules.then(|| spelt(option)),
            // Files of version 1 do not name these, and hold for the variant's own values.
            RuleOption::MillReturn
            | RuleOption::TakeFromMills
            | RuleOption::BoardShape
            | RuleOption::MillsCountOnce
            | RuleOption::Intervention
            | RuleOption::Blocked => if_departs(option),
            RuleOption::MoveWhilePlacing | RuleOption::PlacingMill | RuleOption::BlackMovesFirst => {
                if_departs(option).filter(|_| placing)
            }
            // With fewer men the tables are some of the variant's.
            RuleOption::Men => {
                if_departs(option).filter(|_| placing || rules.men() > Rules::new(rules.variant()).men())
            }
            // A preset only sets other options.
            RuleOption::Repetitions | RuleOption::RuleSet => None,
        };
        RuleOption::ALL.iter().filter_map(part).collect::<Vec<_>>().join(", ")
    }

    /// The rules that some stamps name, the later ones laid over the earlier.
    pub fn parse(stamps: &[&str]) -> Option<Self> {
        let mut set = Self::plain(Rules::default());
        for part in stamps.iter().flat_map(|stamp| stamp.split(", ")) {
            let (name, value) = part.split_once(' ').unwrap_or((RuleOption::Variant.name(), part));
            let option = RuleOption::find(name)?;
            set.rules.set(option, value).ok()?;
            set.draw_rules |= option == RuleOption::NoProgressPlies;
        }
        Some(set)
    }

    pub fn table_stamp(&self, material: Material) -> String {
        self.stamp(material.men(), material.in_hand() > 0)
    }

    pub fn opening_stamp(&self) -> String {
        self.stamp(2 * self.rules.men(), true)
    }

    /// Whether every position has the same value under both rules, the draw rules aside.
    #[cfg(feature = "cli")]
    pub fn agree(first: &Rules, second: &Rules) -> bool {
        let stamp = |rules: &Rules| Self::plain(*rules).opening_stamp();
        stamp(first) == stamp(second)
    }

    pub fn has_bans(&self) -> bool {
        self.rules.has_bans()
    }

    /// The plies after a capture for which a ban may last.
    pub fn banned_plies(&self) -> u32 {
        if self.has_bans() { 2 } else { 0 }
    }

    /// Men in hand make games too long for a byte to count to their end. Under a ban that count
    /// would take a far longer search for each capture.
    pub fn metric(&self, material: Material) -> Metric {
        if self.draw_rules || self.has_bans() || material.in_hand() > 0 { Metric::Dtz } else { Metric::Dtm }
    }

    /// The plies without progress that draw in one table.
    #[inline(always)]
    pub fn idle_limit(&self, material: Material) -> Option<u32> {
        self.rules.idle_limit(material.totals()).filter(|_| self.draw_rules)
    }

    /// The set's subfolder with its `/`, such as `draw-rules-40/`. Plain tables have none.
    pub fn subfolder(&self) -> String {
        let (no_progress, endgame) = (self.rules.no_progress_plies(), self.rules.endgame_plies());
        match endgame {
            _ if !self.draw_rules => String::new(),
            0 => format!("{DRAW_RULES_PREFIX}{no_progress}/"),
            _ => format!("{DRAW_RULES_PREFIX}{no_progress}-{endgame}/"),
        }
    }

    /// Such as `nine-7-8.table`, or `lasker-7+1-8+2.table` with men in hand.
    pub fn table_name(&self, material: Material, extension: &str) -> String {
        let men = material.to_string().replace(" against ", "-");
        format!("{}{}-{men}.{extension}", self.subfolder(), self.rules.variant())
    }

    /// `nine.opening` from the empty board on, or `twelve-9.opening` from nine men placed.
    pub fn opening_name(&self, first_placed: u32) -> String {
        let from = if first_placed == 0 { String::new() } else { format!("-{first_placed}") };
        format!("{}{}{from}.{OPENING_EXTENSION}", self.subfolder(), self.rules.variant())
    }
}

/// The command that makes the set for these rules, but for its folder.
pub(crate) fn solve_command(rules: &Rules) -> String {
    let options = rules.changed_options().filter(|&(option, _)| option != RuleOption::Repetitions);
    let flags = options.map(|(option, value)| format!(" --{} {value}", option.key().replace('_', "-")));
    format!("merels solve --variant {}{}", rules.variant(), flags.collect::<String>())
}

/// The variants that files of these names belong to.
pub(crate) fn variants_among(names: &[String]) -> Vec<Variant> {
    let is_held = |&variant: &Variant| names.iter().any(|name| variant_of(name) == Some(variant));
    Variant::ALL.iter().copied().filter(is_held).collect()
}

/// A pack may have any name.
fn variant_of(name: &str) -> Option<Variant> {
    let word = Some(name).filter(|name| !is_pack(name))?.rsplit('/').next()?.split(['-', '.']).next()?;
    Variant::ALL.iter().copied().find(|variant| variant.name() == word)
}

/// What [`TableRules::subfolder`] was made from.
fn limits_of(name: &str) -> Option<(u32, u32)> {
    let Some((subfolder, _)) = name.split_once('/') else { return Some((0, 0)) };
    let limits = subfolder.strip_prefix(DRAW_RULES_PREFIX)?;
    let (no_progress, endgame) = limits.split_once('-').unwrap_or((limits, "0"));
    Some((no_progress.parse().ok()?, endgame.parse().ok()?))
}
