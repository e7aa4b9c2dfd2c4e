//! The tunables: every hand-written weight and search parameter, and where their values come from.
//!
//! A value set by name beats the [`WeightsFile`], which beats the variant's default.

mod file;
mod list;

use std::ops::{Index, IndexMut, RangeInclusive};
use std::sync::LazyLock;

pub use file::{WeightsError, WeightsFile};
use list::DECLARATIONS;
pub use list::Param;

use crate::rules::Variant;

/// All that is declared about one tunable.
struct Declaration {
    name: &'static str,
    doc: &'static str,
    is_weight: bool,
    range: RangeInclusive<i32>,
    default: i32,
}

/// By variant. The table has a column for each variant and a row for each tunable that departs from
/// its declaration.
static DEFAULTS: LazyLock<[Params; Variant::ALL.len()]> = LazyLock::new(|| {
    let declared = Params(std::array::from_fn(|index| DECLARATIONS[index].default));
    let mut defaults = std::array::repeat(declared);
    let mut rows = include_str!("../../assets/tunables.txt").lines().map(str::split_whitespace);
    let variants = rows.next().expect("the table has a heading");
    for mut row in rows {
        let param = row.next().and_then(Param::from_name).expect("a row begins with a tunable");
        for (name, value) in variants.clone().zip(row) {
            let variant = Variant::ALL.iter().position(|variant| variant.name() == name);
            defaults[variant.expect("a column is a variant's")][param] =
                param.parse(value).expect("it is in range");
        }
    }
    defaults
});

impl Param {
    pub const COUNT: usize = Self::ALL.len();

    /// The weights of the hand-written evaluation.
    #[cfg(feature = "cli")]
    pub fn weights() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|param| param.is_weight())
    }

    /// The tunable of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|param| param.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        self.declaration().name
    }

    pub fn doc(self) -> &'static str {
        self.declaration().doc.trim()
    }

    /// Whether this weighs a term of the evaluation, as against steering the search.
    pub fn is_weight(self) -> bool {
        self.declaration().is_weight
    }

    pub fn range(self) -> RangeInclusive<i32> {
        self.declaration().range.clone()
    }

    pub fn default(self, variant: Variant) -> i32 {
        DEFAULTS[variant as usize][self]
    }

    /// Reads a value. The error says what the tunable takes.
    pub fn parse(self, text: &str) -> Result<i32, String> {
        let range = self.range();
        let value = text.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
    }

    fn declaration(self) -> &'static Declaration {
        &DECLARATIONS[self as usize]
    }
}

/// The one of `known` that `name` is most likely a misspelling of, as the end of an error message.
#[cfg(feature = "native")]
pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name = crate::text::excerpt(name).to_lowercase();
    let distances = known.map(|known| (strsim::damerau_levenshtein(&name, &known.to_lowercase()), known));
    let closest = distances.min().filter(|&(distance, _)| distance <= 2);
    closest.map(|(_, known)| format!(" (did you mean {known}?)")).unwrap_or_default()
}

/// The core alone does without, which keeps it a crate smaller.
#[cfg(not(feature = "native"))]
pub fn suggestion<'a>(_name: &str, _known: impl Iterator<Item = &'a str>) -> String {
    String::new()
}

/// A value for every tunable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Params([i32; Param::COUNT]);

impl Params {
    pub fn defaults(variant: Variant) -> Self {
        DEFAULTS[variant as usize].clone()
    }
}

impl Index<Param> for Params {
    type Output = i32;

    #[inline(always)]
    fn index(&self, param: Param) -> &i32 {
        &self.0[param as usize]
    }
}

impl IndexMut<Param> for Params {
    fn index_mut(&mut self, param: Param) -> &mut i32 {
        &mut self.0[param as usize]
    }
}

/// Values for some of the tunables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overrides([Option<i32>; Param::COUNT]);

impl Overrides {
    /// Weights that count men and nothing else.
    #[cfg(feature = "cli")]
    pub fn men_only() -> Self {
        let mut values = Self::default();
        for param in Param::weights() {
            let counts_men = matches!(param, Param::PlacingMen | Param::MovingMen | Param::FlyingMen);
            values.set(param, if counts_men { 100 } else { 0 });
        }
        values
    }

    /// Sets a value, and returns the one that it replaces.
    pub fn set(&mut self, param: Param, value: i32) -> Option<i32> {
        self.0[param as usize].replace(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Param, i32)> {
        Param::ALL.iter().zip(&self.0).filter_map(|(&param, &value)| Some((param, value?)))
    }

    /// Whether any weight of the hand-written evaluation is among them.
    pub fn has_weights(&self) -> bool {
        self.iter().any(|(param, _)| param.is_weight())
    }

    /// These values, and the variant's defaults for the rest.
    pub fn over_defaults(&self, variant: Variant) -> Params {
        let mut params = Params::defaults(variant);
        self.apply(&mut params);
        params
    }

    pub fn apply(&self, params: &mut Params) {
        for (param, value) in self.iter() {
            params[param] = value;
        }
    }
}

impl Default for Overrides {
    fn default() -> Self {
        Self([None; Param::COUNT])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_have_their_own_names_and_defaults_in_range() {
        for &param in Param::ALL {
            assert_eq!(Param::from_name(&param.name().to_uppercase()), Some(param));
            for (column, &variant) in Variant::ALL.iter().enumerate() {
                assert_eq!(variant as usize, column);
                assert!(param.range().contains(&param.default(variant)), "{param:?} in {variant}");
            }
        }
    }
}
