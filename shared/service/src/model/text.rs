//! Short texts that people type.

use std::fmt;

use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

const MAX_LABEL_CHARS: usize = 100;
const MAX_REASON_CHARS: usize = 300;
/// Of lines and of paragraphs.
const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

fn one_line(text: &str, max_chars: usize) -> Option<String> {
    let line: String = text.trim().nfc().collect();
    let fits = (1..=max_chars).contains(&line.chars().count());
    (fits && !line.contains(char::is_control) && !line.contains(SEPARATORS)).then_some(line)
}

/// What a user calls one of their keys, such as "Ada's phone".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label(String);

/// Some text is no [`Label`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("label must be one line of 1 to {MAX_LABEL_CHARS} characters")]
#[non_exhaustive]
pub struct BadLabel;

impl Label {
    /// Reads a label as a person typed it.
    ///
    /// # Errors
    ///
    /// If it is empty, has over 100 characters, or holds a line break or a control character.
    pub fn read(text: &str) -> Result<Self, BadLabel> {
        one_line(text, MAX_LABEL_CHARS).map(Self).ok_or(BadLabel)
    }

    #[doc(hidden)]
    pub fn from_stored(label: String) -> Self {
        Self(label)
    }
}

impl From<Label> for String {
    fn from(label: Label) -> Self {
        label.0
    }
}

/// Why the operator did something. The player whom it concerns can read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason(String);

/// Some text is no [`Reason`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("reason must be one line of 1 to {MAX_REASON_CHARS} characters")]
#[non_exhaustive]
pub struct BadReason;

impl Reason {
    /// Reads a reason as a person typed it.
    ///
    /// # Errors
    ///
    /// If it is empty, has over 300 characters, or holds a line break or a control character.
    pub fn read(text: &str) -> Result<Self, BadReason> {
        one_line(text, MAX_REASON_CHARS).map(Self).ok_or(BadReason)
    }

    #[doc(hidden)]
    pub fn from_stored(reason: String) -> Self {
        Self(reason)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
