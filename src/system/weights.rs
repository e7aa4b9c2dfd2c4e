//! The weights file: TOML with a version, perhaps a variant, and a key for each tunable it sets.

use std::collections::BTreeMap;
#[cfg(feature = "cli")]
use std::fmt::Write;
use std::path::Path;

use toml::{Spanned, Value};

use crate::params::{Param, WeightsError, WeightsFile, suggestion};
use crate::rules::Variant;
use crate::system::text;
use crate::text::excerpt;

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// What is wrong with a text, and at which byte.
type Fault = (usize, String);

pub fn read(path: &Path) -> Result<WeightsFile, WeightsError> {
    let text =
        text::read_toml(path, MAX_BYTES).map_err(|cause| WeightsError::Read { path: path.into(), cause })?;
    parse(&text).map_err(|(offset, cause)| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        WeightsError::Content { path: path.into(), line, cause }
    })
}

#[cfg(feature = "cli")]
pub fn to_toml(file: &WeightsFile) -> String {
    let mut text = format!("version = {VERSION}\n");
    if let Some(variant) = file.variant {
        let _ = writeln!(text, "variant = \"{variant}\"");
    }
    text.push('\n');
    for (param, value) in file.values.iter() {
        let _ = writeln!(text, "{:<32}# {}", format!("{} = {value} ", param.name()), param.doc());
    }
    text
}

fn parse(text: &str) -> Result<WeightsFile, Fault> {
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().replace('\n', "; ")))?;
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| (key.span().start, key.get_ref().to_lowercase(), value)).collect();
    // The version first: a later one may have keys that this one does not know.
    entries.sort_by_key(|(offset, key, _)| (key != "version", *offset));
    if entries.first().is_none_or(|(_, key, _)| key != "version") {
        return Err((0, format!("the line 'version = {VERSION}' is missing")));
    }
    let mut file = WeightsFile::default();
    for (offset, key, value) in entries {
        accept(&mut file, &key, value).map_err(|cause| (offset, cause))?;
    }
    Ok(file)
}

fn accept(file: &mut WeightsFile, key: &str, value: &Value) -> Result<(), String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => number.to_string(),
        Value::Table(_) => return Err(format!("the file has no sections: remove [{}]", excerpt(key))),
        other => other.to_string(),
    };
    match (key, Param::from_name(key)) {
        ("version", _) if text == VERSION.to_string() => {}
        ("version", _) => {
            return Err(format!("this program reads version {VERSION}, not '{}'", excerpt(&text)));
        }
        ("variant", _) => file.variant = Some(text.parse::<Variant>().map_err(|error| error.to_string())?),
        (_, Some(param)) => {
            let value = param
                .parse(&text)
                .map_err(|expected| format!("{key} takes {expected}, not '{}'", excerpt(&text)))?;
            if file.values.set(param, value).is_some() {
                return Err(format!("{key} is given twice"));
            }
        }
        (_, None) => {
            let names = Param::ALL.iter().map(|param| param.name());
            return Err(format!("unknown tunable '{}'{}", excerpt(key), suggestion(key, names)));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::params::Params;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_is_written_is_read_back(values in prop::collection::vec((0..Param::COUNT, any::<i16>()), 0..40)) {
            let mut params = Params::defaults(Variant::Six);
            for &(index, value) in &values {
                let range = Param::ALL[index].range();
                params[Param::ALL[index]] = i32::from(value).clamp(*range.start(), *range.end());
            }
            let mut file = WeightsFile { variant: Some(Variant::Six), ..WeightsFile::default() };
            for param in values.iter().map(|&(index, _)| Param::ALL[index]) {
                file.values.set(param, params[param]);
            }
            prop_assert_eq!(parse(&to_toml(&file)), Ok(file));
        }

        #[test]
        fn a_fault_is_one_line_inside_the_text(tail in r#"(moving_men|variant|[ =\n"\[\]{}.#é0-9-]){0,12}"#) {
            let text = format!("version = 1\n{tail}");
            if let Err((offset, cause)) = parse(&text) {
                prop_assert!(offset <= text.len() && !cause.is_empty() && !cause.contains('\n'));
            }
        }
    }
}
