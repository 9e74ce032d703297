//! The rows that say which games a user is in.

use jiff::Timestamp;

use super::keys::{GameId, UserId};
use super::win::Win;

/// A listing's place among its owner's. Later games sort higher, and practice games highest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListingKey(pub String);

impl ListingKey {
    pub(crate) fn game(number: u64) -> Self {
        Self(format!("game#{number:016x}"))
    }

    pub(crate) fn practice(game: &GameId) -> Self {
        Self(game.0.clone())
    }

    /// Above every key.
    pub(crate) fn top() -> Self {
        Self("practice#~".to_owned())
    }

    /// Reads a key that a client sent back as a cursor.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (space, digits) = text.split_once('#')?;
        let bytes = hex::decode(digits).ok()?;
        matches!((space, bytes.len()), ("game", 8) | ("practice", 16))
            .then(|| Self(format!("{space}#{}", hex::encode(bytes))))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Listing {
    pub owner: UserId,
    pub key: ListingKey,
    pub game: GameId,
    /// Never before the game's own expiry. `None` once the game has ended and is kept for good.
    pub expires_at: Option<Timestamp>,
    /// If the owner won the game ranked. A write without it leaves the stored one.
    pub win: Option<Win>,
}
