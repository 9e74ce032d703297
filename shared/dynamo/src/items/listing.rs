//! Scores table, a user's `game#NUMBER` and `practice#ID` rows: the games that they are in.

use jiff::Timestamp;
use jiff::civil::Date;
use puzzlebox_service::model::{GameId, GameKey, Listing, ListingKey, Ranking, Win};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};

use super::format::Format;
use super::values::{Item, expiry, is_default, owner_key, row_key, text_in, user_in, verdict_in};
use crate::errors::unusable;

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
    #[serde(rename = "w", default, skip_serializing_if = "is_default")]
    win: Option<StoredWin>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredWin {
    #[serde(rename = "t")]
    tally: String,
    #[serde(rename = "r")]
    ranking: String,
    #[serde(rename = "d")]
    day: Date,
    #[serde(rename = "a")]
    at_micros: i64,
    #[serde(rename = "e")]
    elapsed_ms: u64,
    #[serde(rename = "p")]
    points: u64,
    #[serde(rename = "v")]
    verdict: String,
    #[serde(rename = "l", default, skip_serializing_if = "is_default")]
    no_best_time: bool,
    #[serde(rename = "o", default, skip_serializing_if = "is_default")]
    is_overruled: bool,
    #[serde(rename = "q", default, skip_serializing_if = "is_default")]
    top_ten: Option<String>,
}

pub(crate) fn write(listing: &Listing) -> Result<Item, StoreError> {
    let key = row_key(owner_key(listing.owner), listing.key.0.clone());
    let win = listing.win.as_ref().map(|win| StoredWin {
        tally: win.tally.clone(),
        ranking: win.ranking.name().to_owned(),
        day: win.day,
        at_micros: win.at.as_microsecond(),
        elapsed_ms: win.elapsed_ms,
        points: win.points,
        verdict: win.verdict.name().to_owned(),
        no_best_time: win.no_best_time,
        is_overruled: win.is_overruled,
        top_ten: win.top_ten.as_ref().map(ToString::to_string),
    });
    let stored = Stored { game: listing.game.0.clone(), win, ..Stored::default() };
    FORMAT.encode(key, stored, listing.expires_at)
}

pub(crate) fn read(item: Item) -> Result<Listing, StoreError> {
    let (Stored { owner, key, ttl, game, win }, _) = FORMAT.decode(item)?;
    Ok(Listing {
        owner: user_in(&owner)?,
        key: ListingKey(key),
        win: win.map(|win| read_win(win, &game)).transpose()?,
        game: GameId(game),
        expires_at: expiry(ttl)?,
    })
}

fn read_win(win: StoredWin, game: &str) -> Result<Win, StoreError> {
    Ok(Win {
        game: GameKey::parse(game).ok_or_else(|| unusable("a win has no game key"))?,
        tally: win.tally,
        ranking: Ranking::named(win.ranking),
        day: win.day,
        at: Timestamp::from_microsecond(win.at_micros).map_err(unusable)?,
        elapsed_ms: win.elapsed_ms,
        points: win.points,
        verdict: verdict_in(&win.verdict)?,
        no_best_time: win.no_best_time,
        is_overruled: win.is_overruled,
        top_ten: win.top_ten.map(|table| table.parse()).transpose().map_err(unusable)?,
    })
}

/// `g` names the game in every format, so that any build can delete what a listing leads to.
pub(crate) fn game_in(item: &Item) -> Option<GameId> {
    text_in(item, "g").filter(|id| !id.is_empty()).map(|id| GameId(id.to_owned()))
}
