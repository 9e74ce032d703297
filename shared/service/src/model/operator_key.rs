//! The operator's secret, and the digest of it that a server is given.

use std::fmt;
use std::str::FromStr;

use hex::FromHex;
use sha2::{Digest, Sha256};
use thiserror::Error;

const LEAST_CHARS: usize = 32;

/// It has no `Display`, and its `Debug` shows nothing, so it cannot be logged.
#[derive(Clone)]
pub struct OperatorKey(String);

/// Some text is no [`OperatorKey`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error(
    "an operator key must be {LEAST_CHARS} or more ASCII characters; \
     `puzzlebox admin` can make one"
)]
#[non_exhaustive]
pub struct BadOperatorKey;

impl OperatorKey {
    /// A new key of 256 random bits. Its prefix tells it from its digest.
    pub fn random() -> Self {
        Self(format!("operator-{}", hex::encode(rand::random::<[u8; 32]>())))
    }

    /// Reads a key as it was pasted.
    ///
    /// # Errors
    ///
    /// If it is short enough to guess, or could not be sent in a header.
    pub fn read(text: &str) -> Result<Self, BadOperatorKey> {
        let key = text.trim();
        let is_plain = key.chars().all(|letter| letter.is_ascii_graphic() || letter == ' ');
        (is_plain && key.len() >= LEAST_CHARS).then(|| Self(key.to_owned())).ok_or(BadOperatorKey)
    }

    /// The key in the clear, for the operator alone.
    pub fn expose(&self) -> String {
        self.0.clone()
    }

    /// The form in which a server holds it.
    pub fn digest(&self) -> OperatorDigest {
        OperatorDigest(Sha256::digest(&self.0).into())
    }
}

impl fmt::Debug for OperatorKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("OperatorKey(..)")
    }
}

/// The SHA-256 of an [`OperatorKey`]'s text. It is written as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperatorDigest([u8; 32]);

/// Some text is no [`OperatorDigest`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the digest of an operator key must be 64 hex digits, and not the key itself")]
#[non_exhaustive]
pub struct BadDigest;

impl FromStr for OperatorDigest {
    type Err = BadDigest;

    fn from_str(text: &str) -> Result<Self, BadDigest> {
        FromHex::from_hex(text.trim()).map(Self).map_err(|_| BadDigest)
    }
}

impl fmt::Display for OperatorDigest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
