//! Python's arguments as the core's values.

use std::ops::RangeInclusive;

use merels::api::{Pairs, RulesData};
use merels::rules::{Color, RuleOption, Rules};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString};

use crate::errors::{OptionError, quote, raise, refused, wrong_type};

/// The rules of a call's `variant` and its other keywords. With no variant, a rule set chooses it.
pub fn rules(variant: Option<&str>, options: Option<&Bound<PyDict>>) -> PyResult<Rules> {
    let mut pairs = Vec::from_iter(variant.map(|variant| ("variant".to_owned(), variant.to_owned())));
    for (name, value) in options.into_iter().flatten() {
        pairs.push((name.extract()?, option_text(name.extract()?, &value)?));
    }
    RulesData(Pairs(pairs)).read().map_err(refused)
}

/// The keywords that [`rules`] reads as these rules.
pub fn rule_keywords<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for &option in RuleOption::ALL {
        let text = rules.get(option);
        match (text.parse::<bool>(), text.parse::<u32>()) {
            (Ok(switch), _) => keywords.set_item(option.key(), switch),
            (_, Ok(count)) => keywords.set_item(option.key(), count),
            _ => keywords.set_item(option.key(), text),
        }?;
    }
    Ok(keywords)
}

/// An option's value as the protocol spells it.
pub fn option_text(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_str()?.to_owned())
    } else if let Ok(switch) = value.extract::<bool>() {
        Ok(switch.to_string())
    } else {
        let number = index(value).map_err(|_| wrong_type(name, "a str, an int or a bool", value))?;
        Ok(number.to_string())
    }
}

/// An `int`, or what stands for one, such as NumPy's integers.
fn index<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyInt>> {
    Ok(value.call_method0("__index__")?.cast_into()?)
}

/// A whole number within `range`.
pub fn count(name: &str, value: &Bound<PyAny>, range: RangeInclusive<u64>) -> PyResult<u64> {
    let number = index(value).ok().filter(|_| !value.is_instance_of::<PyBool>());
    let number = number.ok_or_else(|| wrong_type(name, "an int", value))?;
    number.extract().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (min, max) = range.into_inner();
        raise::<OptionError>(format!("{name} takes a whole number from {min} to {max}, not {number}"))
    })
}

/// The same, for an argument that may be `None`.
pub fn optional_count(
    name: &str,
    value: Option<&Bound<PyAny>>,
    range: RangeInclusive<u64>,
) -> PyResult<Option<u64>> {
    value.map(|value| count(name, value, range)).transpose()
}

/// The items of an iterable. A `str` is refused, since it would stand for its letters.
pub fn items<'py>(name: &str, iterable: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if iterable.is_instance_of::<PyString>() {
        return Err(wrong_type(name, "a list", iterable));
    }
    iterable.try_iter()?.collect()
}

pub fn color(name: &str) -> PyResult<Color> {
    let color = Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name));
    color.ok_or_else(|| raise::<PyValueError>(format!("a color is white or black, not {}", quote(name))))
}
