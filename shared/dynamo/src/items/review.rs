//! Scores table, a user's `review#GAME` rows, which the index sorts into the review queue.

use jiff::Timestamp;
use puzzlebox_service::model::ReviewRow;
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;

use super::format::Format;
use super::values::{Item, game_key_bytes, game_key_in, owner_key, row_key, sorted_into, user_in};
use crate::errors::unusable;

const FORMAT: Format = Format { item: "a review", written: 1, newest_read: 1 };
pub(crate) const PREFIX: &str = "review#";
pub(crate) const LIST: &str = "review";

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "Owner", skip_serializing)]
    owner: String,
    #[serde(rename = "k")]
    game: ByteArray<16>,
    #[serde(rename = "a")]
    won_micros: i64,
    #[serde(rename = "q")]
    top_ten: Option<String>,
}

pub(crate) fn write(row: &ReviewRow) -> Result<Item, StoreError> {
    let stored = Stored {
        owner: String::new(),
        game: game_key_bytes(row.game),
        won_micros: row.won_at.as_microsecond(),
        top_ten: row.top_ten.as_ref().map(ToString::to_string),
    };
    let key = row_key(owner_key(row.owner), format!("{PREFIX}{}", row.game));
    Ok(sorted_into(LIST, row.order(), FORMAT.encode(key, stored, row.expires_at())?))
}

pub(crate) fn read(item: Item) -> Result<ReviewRow, StoreError> {
    let (Stored { owner, game, won_micros, top_ten }, _) = FORMAT.decode(item)?;
    Ok(ReviewRow {
        owner: user_in(&owner)?,
        game: game_key_in(game),
        won_at: Timestamp::from_microsecond(won_micros).map_err(unusable)?,
        top_ten: top_ten.map(|table| table.parse()).transpose().map_err(unusable)?,
    })
}
