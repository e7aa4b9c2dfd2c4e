//! Help with names that are misspelt.

use std::iter;

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{self, DeserializeOwned};

/// The name that a misspelt one most likely stands for.
pub fn nearest<'a>(wrong: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro_winkler(&wrong.to_lowercase(), &name.to_lowercase());
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// The keys of a struct that denies unknown ones, or the values of an enum. Serde lists them to the
/// error of a name that it does not know.
pub fn names_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let unknown = MapAccessDeserializer::new(MapDeserializer::new(iter::once(("", ""))));
    T::deserialize(unknown).err().map_or(&[], |Expected(names)| names)
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Expected(&'static [&'static str]);

impl de::Error for Expected {
    fn custom<T>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_field(_: &str, keys: &'static [&'static str]) -> Self {
        Self(keys)
    }

    fn unknown_variant(_: &str, values: &'static [&'static str]) -> Self {
        Self(values)
    }
}
