//! Reading a JSON object into a struct, with errors that name the field.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::ApiError;

/// What is wrong with a field. The message begins with the field's name.
#[derive(Debug)]
pub struct BadField(pub String);

impl BadField {
    /// For a `cause` that does not name its field.
    pub fn named(field: &str, cause: impl Display) -> Self {
        Self(format!("{field}: {cause}"))
    }

    /// The same, for a field of the object at `place`.
    pub fn within(self, place: &str) -> Self {
        Self(format!("{place}.{}", self.0))
    }
}

impl From<BadField> for ApiError {
    fn from(BadField(message): BadField) -> Self {
        Self::field(message)
    }
}

/// Reads the object `value`, which stands at `place` in the request.
pub fn parse_at<T: DeserializeOwned>(place: &str, value: &Value) -> Result<T, BadField> {
    if !value.is_object() {
        return Err(BadField(format!("{place} must be a JSON object")));
    }
    serde_path_to_error::deserialize(value).map_err(|error| {
        match format!("{place}.{}", error.path()).trim_matches('.') {
            "" => BadField(error.inner().to_string()),
            path => BadField::named(path, error.inner()),
        }
    })
}
