//! Users table, `blocked-words`: the words that no new name may hold.

use puzzlebox_service::model::{BlockedWords, Skeleton};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};

use super::format::{Format, with_unknown};
use super::values::{Item, key_of};
use crate::tables::USER_KEY;

const FORMAT: Format = Format { item: "the list of blocked words", written: 1, newest_read: 1 };
pub(crate) const KEY: &str = "blocked-words";

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "v")]
    version: u64,
    /// Each with its skeleton.
    #[serde(rename = "w")]
    words: Vec<(String, String)>,
}

pub(crate) fn key() -> Item {
    key_of(USER_KEY, KEY.to_owned())
}

pub(crate) fn write(list: &BlockedWords) -> Result<Item, StoreError> {
    let words = list.words.iter().map(|(word, skeleton)| (word.clone(), skeleton.0.clone()));
    let stored = Stored { version: list.version, words: words.collect() };
    Ok(with_unknown(FORMAT.encode(key(), stored, None)?, &list.unknown))
}

pub(crate) fn read(item: Item) -> Result<BlockedWords, StoreError> {
    let (Stored { version, words }, unknown) = FORMAT.decode(item)?;
    let words = words.into_iter().map(|(word, skeleton)| (word, Skeleton(skeleton)));
    Ok(BlockedWords { version, words: words.collect(), unknown })
}
