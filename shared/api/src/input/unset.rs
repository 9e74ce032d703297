//! Fields that a client sent without meaning to.
//!
//! A typed client often has one struct for every game, and sends all of its fields. Those that it
//! never set arrive as null, `""`, `false`, 0 or something empty.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Null, `""` or `[]`, which no field ever means anything by.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        other => other.is_null(),
    }
}

/// Also `false`, 0, and an object of such fields. These count as absent only where the field has
/// no business: 0 is a row, but not in a guess.
pub fn is_unset(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::Object(fields) => fields.values().all(is_unset),
        other => is_blank(other),
    }
}

/// For an optional field: `#[serde(default, deserialize_with = "unless_blank")]`.
pub fn unless_blank<'de, D, T>(input: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: DeserializeOwned,
{
    let value = Some(Value::deserialize(input)?).filter(|value| !is_blank(value));
    value.map(|value| T::deserialize(value).map_err(D::Error::custom)).transpose()
}
