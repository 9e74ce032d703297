//! Scores table, a user's `game#NUMBER` and `practice#ID` rows: the games that they are in.

use puzzlebox_service::model::{GameId, Listing, ListingKey};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};

use super::format::Format;
use super::values::{Item, expiry, owner_key, row_key, text_in, user_in};

/// `g` and `ttl` mean the same in every format, so any build can write them.
const FORMAT: Format = Format { item: "a listing", written: 1, newest_read: 1 };

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "Owner", skip_serializing)]
    owner: String,
    #[serde(rename = "Row", skip_serializing)]
    key: String,
    #[serde(default, skip_serializing)]
    ttl: Option<i64>,
    #[serde(rename = "g")]
    game: String,
}

pub(crate) fn write(listing: &Listing) -> Result<Item, StoreError> {
    let key = row_key(owner_key(listing.owner), listing.key.0.clone());
    let stored = Stored { game: listing.game.0.clone(), ..Stored::default() };
    FORMAT.encode(key, stored, listing.expires_at)
}

pub(crate) fn read(item: Item) -> Result<Listing, StoreError> {
    let (Stored { owner, key, ttl, game }, _) = FORMAT.decode(item)?;
    Ok(Listing {
        owner: user_in(&owner)?,
        key: ListingKey(key),
        game: GameId(game),
        expires_at: expiry(ttl)?,
    })
}

/// `g` names the game in every format, so that any build can delete what a listing leads to.
pub(crate) fn game_in(item: &Item) -> Option<GameId> {
    text_in(item, "g").filter(|id| !id.is_empty()).map(|id| GameId(id.to_owned()))
}
