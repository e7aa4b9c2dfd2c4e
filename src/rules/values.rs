//! The kinds of value that a rule option takes, and their spelling.

use std::fmt;

use super::{UnknownVariant, Variant};

/// The values that an option takes, for those who list or offer them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    /// `false` or `true`.
    Switch,
    /// A whole number from 0 to `max`.
    Count { max: u32 },
    /// One of a few words.
    Choice(Vec<Choice>),
}

/// A word that an option takes, and what a form shows for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub name: &'static str,
    pub label: &'static str,
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch => f.write_str("false or true"),
            Self::Count { max } => write!(f, "a whole number from 0 to {max}"),
            Self::Choice(choices) => {
                f.write_str(&choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(" or "))
            }
        }
    }
}

/// Why a text is not a value.
pub(super) enum BadValue {
    OutsideDomain,
    Variant(UnknownVariant),
}

/// The type of an option. `parse` reads what `Display` writes, in any letter case.
pub(super) trait Value: Copy + fmt::Display {
    fn domain() -> Domain;
    fn parse(text: &str) -> Result<Self, BadValue>;
}

impl Value for bool {
    fn domain() -> Domain {
        Domain::Switch
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.to_ascii_lowercase().parse().map_err(|_| BadValue::OutsideDomain)
    }
}

impl Value for Variant {
    fn domain() -> Domain {
        let choice = |variant: &Self| Choice { name: variant.name(), label: variant.title() };
        Domain::Choice(Self::ALL.iter().map(choice).collect())
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.parse().map_err(BadValue::Variant)
    }
}

/// A whole number from 0 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Count<const MAX: u32>(pub u32);

impl<const MAX: u32> fmt::Display for Count<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const MAX: u32> Value for Count<MAX> {
    fn domain() -> Domain {
        Domain::Count { max: MAX }
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.parse().ok().filter(|&count| count <= MAX).map(Self).ok_or(BadValue::OutsideDomain)
    }
}

/// An option that the variant decides, unless it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OrVariant<T>(pub Option<T>);

const AS_VARIANT: Choice = Choice { name: "default", label: "As in the variant" };

impl<T: fmt::Display> fmt::Display for OrVariant<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.pad(AS_VARIANT.name),
        }
    }
}

impl<T: Value> Value for OrVariant<T> {
    fn domain() -> Domain {
        match T::domain() {
            Domain::Choice(choices) => Domain::Choice([AS_VARIANT].into_iter().chain(choices).collect()),
            Domain::Switch | Domain::Count { .. } => unreachable!("only words can stand beside `default`"),
        }
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        (!text.eq_ignore_ascii_case(AS_VARIANT.name)).then(|| T::parse(text)).transpose().map(Self)
    }
}

/// A `bool` that is spelt as a word, so that it can be an [`OrVariant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OnOff(pub bool);

impl fmt::Display for OnOff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.0 { "on" } else { "off" })
    }
}

impl Value for OnOff {
    fn domain() -> Domain {
        Domain::Choice(vec![Choice { name: "on", label: "Yes" }, Choice { name: "off", label: "No" }])
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        match text.to_ascii_lowercase().as_str() {
            "on" | "true" => Ok(Self(true)),
            "off" | "false" => Ok(Self(false)),
            _ => Err(BadValue::OutsideDomain),
        }
    }
}

/// The men of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Men(pub u8);

const MEN: [&str; 10] = ["3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

impl fmt::Display for Men {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Value for Men {
    fn domain() -> Domain {
        Domain::Choice(MEN.map(|name| Choice { name, label: name }).into())
    }

    fn parse(text: &str) -> Result<Self, BadValue> {
        text.parse().ok().filter(|_| MEN.contains(&text)).map(Self).ok_or(BadValue::OutsideDomain)
    }
}
