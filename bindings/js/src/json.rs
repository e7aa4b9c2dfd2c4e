//! Values on their way from and to JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::JsError;

use crate::Result;

pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    convert(serde_json::from_str(json)?)
}

/// An error names the field at fault, and no column: the caller never saw the JSON.
pub fn convert<T: DeserializeOwned>(value: Value) -> Result<T> {
    Ok(serde_path_to_error::deserialize(value)?)
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// The value of an option, as the protocol would write it.
pub fn option_text(name: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
        _ => Err(JsError::new(&format!("{name} takes a string, a number or a boolean"))),
    }
}

/// The reverse of [`option_text`].
pub fn option_value(text: String) -> Value {
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}
