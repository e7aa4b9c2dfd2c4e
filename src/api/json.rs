//! JSON in and out.

use std::fmt;

use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::Refusal;
use crate::record::MAX_NESTING;

/// Reads a request. An error names the field at fault.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(misfit)?;
    reader.end().map_err(|error| Refusal::Json(error.to_string()))?;
    Ok(value)
}

fn misfit(error: serde_path_to_error::Error<serde_json::Error>) -> Refusal {
    let (cause, message) = (error.inner(), error.to_string());
    // The parser has a limit of its own, which lies beyond that of records.
    if message.matches(".variations[").count() > MAX_NESTING {
        return Refusal::Record(format!(
            "the game is over the limit of {MAX_NESTING} variations within each other"
        ));
    }
    // The field says more than a column, and a package's user never saw the JSON.
    let place = format!(" at line {} column {}", cause.line(), cause.column());
    Refusal::Json(message.strip_suffix(&place).filter(|_| cause.is_data()).unwrap_or(&message).to_owned())
}

pub fn to_json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("a reply has only strings for keys")
}

/// Writes pairs as an object. A map would bring its code for sorting or hashing into the WebAssembly.
pub(super) fn as_object<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// A string, a number or a boolean, as the protocol would write it.
#[derive(Debug)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor).map(Self)
    }
}

struct TextVisitor;

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),+) => {
        $(fn $method<E>(self, value: $type) -> Result<String, E> {
            Ok(value.to_string())
        })+
    };
}

impl Visitor<'_> for TextVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, a number or a boolean")
    }

    visit_as_text!(visit_str: &str, visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);
}

/// Names with their [`Text`]s, in order. They are read from an object too, and written as a list.
#[derive(Debug, Default, Serialize)]
pub struct Pairs(pub Vec<(String, String)>);

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Pairs {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object, or a list of pairs")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((name, Text(value))) = object.next_entry()? {
            self.0.push((name, value));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some((name, Text(value))) = list.next_element()? {
            self.0.push((name, value));
        }
        Ok(self)
    }
}
