//! The classic routes: three older servers' wire formats, translated onto the same service.

pub mod fifteen;
pub mod mastermind;
pub mod minesweeper;

use crate::error::ApiError;

/// A field that may not be absent, null or blank.
fn required(field: &str, value: Option<String>) -> Result<String, ApiError> {
    value
        .filter(|text| !text.trim().is_empty())
        .ok_or_else(|| ApiError::field(format!("{field} is required")))
}
