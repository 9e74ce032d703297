//! Games table: a game, a practice game, or a daily's original.

use aws_sdk_dynamodb::primitives::Blob;
use aws_sdk_dynamodb::types::AttributeValue;
use jiff::Timestamp;
use jiff::civil::Date;
use puzzlebox_games::fair_play::FairPlay;
use puzzlebox_service::model::{
    GameId, Judgement, Name, Player, Reason, Receipt, Receipts, Ruling, Seats, StoredGame,
    Unreadable, UserId,
};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteArray, ByteBuf};
use uuid::Uuid;

use super::format::{Format, split, with_unknown};
use super::values::{Item, expiry, is_default, key_of, size_of_item, text_in, verdict_in};
use crate::errors::unusable;
use crate::tables::GAME_KEY;

const FORMAT: Format = Format { item: "a game", written: 1, newest_read: 1 };
const RECEIPTS: &str = "k";

/// A player's id, name and history number.
type StoredPlayer = (ByteArray<16>, String, u64);

/// The rule's verdict, its reasons and whether it sets no best time, and the operator's verdict and
/// reason.
type StoredJudgement = (String, Vec<String>, bool, Option<(String, Option<String>)>);

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default, skip_serializing)]
    ttl: Option<i64>,
    #[serde(rename = "v")]
    version: u64,
    #[serde(rename = "q", default, skip_serializing_if = "is_default")]
    quiet_changes: u64,
    #[serde(rename = "c")]
    created_ms: i64,
    #[serde(rename = "p", default, skip_serializing_if = "is_default")]
    preset: Option<String>,
    #[serde(rename = "d", default, skip_serializing_if = "is_default")]
    daily: Option<Date>,
    #[serde(rename = "n", default, skip_serializing_if = "is_default")]
    label: Option<String>,
    #[serde(rename = "r", default, skip_serializing_if = "is_default")]
    ranked: bool,
    #[serde(rename = "w", default, skip_serializing_if = "is_default")]
    points: u64,
    #[serde(rename = "j", default, skip_serializing_if = "is_default")]
    judgement: Option<StoredJudgement>,
    #[serde(rename = "h", default, skip_serializing_if = "is_default")]
    hints: u32,
    #[serde(rename = "e", default, skip_serializing_if = "is_default")]
    is_draft: bool,
    #[serde(rename = "u")]
    players: Vec<Option<StoredPlayer>>,
    #[serde(rename = "g")]
    play: ByteBuf,
    #[serde(rename = "o", default, skip_serializing_if = "is_default")]
    origin: Option<ByteArray<{ Receipt::BYTES }>>,
    #[serde(rename = "k", default, skip_serializing)]
    receipts: ByteBuf,
    #[serde(rename = "b", default, skip_serializing_if = "is_default")]
    has_raced: bool,
}

/// These two mean the same in every format, so that any build can take a player out of any game.
#[derive(Serialize, Deserialize)]
struct StoredSeats {
    #[serde(rename = "v")]
    version: u64,
    #[serde(rename = "u")]
    players: Vec<Option<StoredPlayer>>,
}

pub(crate) fn key(id: &GameId) -> Item {
    key_of(GAME_KEY, id.0.clone())
}

pub(crate) fn write(game: &StoredGame) -> Result<Item, StoreError> {
    let stored = Stored {
        ttl: None,
        version: game.version,
        quiet_changes: game.quiet_changes,
        created_ms: game.created_at.as_millisecond(),
        preset: game.preset.clone(),
        daily: game.daily,
        label: game.label.clone().map(String::from),
        ranked: game.ranked,
        points: game.points,
        judgement: game.judgement.as_ref().map(write_judgement),
        hints: game.hints,
        is_draft: game.is_draft,
        players: write_players(&game.players),
        play: game.play.clone().into(),
        origin: game.origin.map(|receipt| ByteArray::new(receipt.0)),
        receipts: ByteBuf::new(),
        has_raced: game.receipts.has_raced,
    };
    let item = FORMAT.encode(key(&game.id), stored, game.expires_at)?;
    let mut item = with_unknown(item, &game.unknown);
    let receipts = game.receipts.pack(game.players.len(), size_of_item(&item) + RECEIPTS.len());
    if !receipts.is_empty() {
        item.insert(RECEIPTS.to_owned(), AttributeValue::B(Blob::new(receipts)));
    }
    Ok(item)
}

pub(crate) fn read(item: Item) -> Result<StoredGame, Unreadable> {
    read_as(item, |id, item| {
        let (stored, unknown): (Stored, _) = FORMAT.decode(item)?;
        Ok(StoredGame {
            id,
            version: stored.version,
            quiet_changes: stored.quiet_changes,
            created_at: Timestamp::from_millisecond(stored.created_ms).map_err(unusable)?,
            expires_at: expiry(stored.ttl)?,
            preset: stored.preset,
            daily: stored.daily,
            label: stored.label.map(Name::from_stored),
            ranked: stored.ranked,
            points: stored.points,
            judgement: stored.judgement.map(read_judgement).transpose()?,
            hints: stored.hints,
            is_draft: stored.is_draft,
            players: read_players(stored.players),
            play: stored.play.into_vec(),
            origin: stored.origin.map(|bytes| Receipt(bytes.into_array())),
            receipts: Receipts::unpack(&stored.receipts, stored.has_raced),
            unknown,
        })
    })
}

pub(crate) fn write_seats(seats: &Seats) -> Result<Item, StoreError> {
    let stored = StoredSeats { version: seats.version, players: write_players(&seats.players) };
    let mut item: Item = serde_dynamo::to_item(stored).map_err(unusable)?;
    item.extend(key(&seats.id));
    Ok(with_unknown(item, &seats.rest))
}

pub(crate) fn read_seats(item: Item) -> Result<Seats, Unreadable> {
    read_as(item, |id, item| {
        let (StoredSeats { version, players }, rest) = split(item)?;
        Ok(Seats { id, version, players: read_players(players), rest })
    })
}

/// Says which game it was that `read` could not make sense of.
fn read_as<T>(
    mut item: Item,
    read: impl FnOnce(GameId, Item) -> Result<T, StoreError>,
) -> Result<T, Unreadable> {
    let id = GameId(text_in(&item, GAME_KEY).unwrap_or_default().to_owned());
    item.remove(GAME_KEY);
    read(id.clone(), item).map_err(|cause| Unreadable { id, cause: cause.to_string() })
}

fn write_judgement(Judgement { by_rule, ruling }: &Judgement) -> StoredJudgement {
    let ruling = ruling
        .as_ref()
        .map(|it| (it.verdict.name().to_owned(), it.reason.as_ref().map(Reason::to_string)));
    (by_rule.verdict.name().to_owned(), by_rule.reasons.clone(), by_rule.no_best_time, ruling)
}

fn read_judgement(stored: StoredJudgement) -> Result<Judgement, StoreError> {
    let ((verdict, reasons, no_best_time, ruling), mut by_rule) = (stored, FairPlay::default());
    (by_rule.verdict, by_rule.reasons) = (verdict_in(&verdict)?, reasons);
    by_rule.no_best_time = no_best_time;
    let ruling = ruling.map(|(verdict, reason)| {
        verdict_in(&verdict)
            .map(|verdict| Ruling { verdict, reason: reason.map(Reason::from_stored) })
    });
    Ok(Judgement { by_rule, ruling: ruling.transpose()? })
}

fn write_players(players: &[Option<Player>]) -> Vec<Option<StoredPlayer>> {
    let player =
        |it: &Player| (ByteArray::new(it.id.0.into_bytes()), it.name.clone().into(), it.number);
    players.iter().map(|seat| seat.as_ref().map(player)).collect()
}

fn read_players(players: Vec<Option<StoredPlayer>>) -> Vec<Option<Player>> {
    let player = |(id, name, number): StoredPlayer| Player {
        id: UserId(Uuid::from_bytes(id.into_array())),
        name: Name::from_stored(name),
        number,
    };
    players.into_iter().map(|seat| seat.map(player)).collect()
}
