//! Scores table, `audit#PLACE` rows, which the index sorts into the operator's log.
//!
//! An entry that names a player is one of their rows, so that their export and deletion find it.
//! The others have the owner `log`.

use puzzlebox_service::model::{LogEntry, Name, Order, PlayerId, Reason, Subject};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;
use uuid::Uuid;

use super::format::Format;
use super::values::{
    Item, game_key_bytes, game_key_in, is_default, order_in, owner_key, row_key, sorted_into,
    user_in,
};

const FORMAT: Format = Format { item: "a log entry", written: 1, newest_read: 1 };
/// It sorts below `game#`, out of the range that a user's listings are read from.
pub(crate) const PREFIX: &str = "audit#";
pub(crate) const LIST: &str = "log";

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "Owner", skip_serializing)]
    owner: String,
    #[serde(rename = "a")]
    action: String,
    #[serde(rename = "r", default, skip_serializing_if = "is_default")]
    reason: Option<String>,
    #[serde(rename = "p", default, skip_serializing_if = "is_default")]
    player_id: Option<ByteArray<16>>,
    #[serde(rename = "k", default, skip_serializing_if = "is_default")]
    game: Option<ByteArray<16>>,
    #[serde(rename = "d", default, skip_serializing_if = "is_default")]
    detail: Option<String>,
    /// The player's name, and their former one.
    #[serde(rename = "n", default, skip_serializing_if = "is_default")]
    names: Option<(String, Option<String>)>,
}

pub(crate) fn row(order: Order) -> String {
    format!("{PREFIX}{:032x}", order.0)
}

pub(crate) fn write(entry: &LogEntry) -> Result<Item, StoreError> {
    let subject = entry.subject.clone();
    let owner = subject.as_ref().map_or_else(|| LIST.to_owned(), |it| owner_key(it.user));
    let stored = Stored {
        owner: String::new(),
        action: entry.action.clone(),
        reason: entry.reason.as_ref().map(Reason::to_string),
        player_id: entry.player_id.map(|id| ByteArray::new(id.0.into_bytes())),
        game: entry.game.map(game_key_bytes),
        detail: entry.detail.clone(),
        names: subject.map(|it| (it.name.into(), it.former_name.map(String::from))),
    };
    let item = FORMAT.encode(row_key(owner, row(entry.order)), stored, None)?;
    Ok(sorted_into(LIST, entry.order, item))
}

pub(crate) fn read(item: Item) -> Result<LogEntry, StoreError> {
    let order = order_in(&item)?;
    let (stored, _): (Stored, _) = FORMAT.decode(item)?;
    let subject = stored.names.map(|(name, former)| {
        let (name, former_name) = (Name::from_stored(name), former.map(Name::from_stored));
        user_in(&stored.owner).map(|user| Subject { user, name, former_name })
    });
    Ok(LogEntry {
        order,
        action: stored.action,
        reason: stored.reason.map(Reason::from_stored),
        player_id: stored.player_id.map(|id| PlayerId(Uuid::from_bytes(id.into_array()))),
        game: stored.game.map(game_key_in),
        detail: stored.detail,
        subject: subject.transpose()?,
    })
}
