//! Scores table, `stats#X` with a row `DATE#Y`: one of the 256 parts of a day's statistics.
//!
//! Each write adds to a part that it picks at random. So players seldom meet at one item, their
//! writes spread over 16 partitions, and 16 queries read any number of days.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use puzzlebox_service::model::DayCounts;
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};

use super::format::Format;
use super::values::{Item, is_default, row_key};
use crate::errors::unusable;

const FORMAT: Format = Format { item: "a day's counts", written: 1, newest_read: 1 };
const OWNERS: u8 = 16;
const ROWS_A_DAY: u8 = 16;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    #[serde(rename = "Row", skip_serializing)]
    row: String,
    #[serde(rename = "s", skip_serializing_if = "is_default")]
    sign_ups: u64,
    #[serde(rename = "p", skip_serializing_if = "is_default")]
    players: u64,
    #[serde(rename = "n", skip_serializing_if = "is_default")]
    games: u64,
    #[serde(rename = "w", skip_serializing_if = "is_default")]
    wins: u64,
}

fn owner(number: u8) -> String {
    format!("stats#{number:x}")
}

pub(crate) fn owners() -> impl Iterator<Item = String> {
    (0..OWNERS).map(owner)
}

pub(crate) fn rows(days: &RangeInclusive<Date>) -> RangeInclusive<String> {
    format!("{}#", days.start())..=format!("{}#~", days.end())
}

/// An empty part, and the numbers to add to it.
pub(crate) fn write(day: Date, counts: DayCounts) -> Result<(Item, Item), StoreError> {
    let row = format!("{day}#{:x}", rand::random_range(0..ROWS_A_DAY));
    let key = row_key(owner(rand::random_range(0..OWNERS)), row);
    let DayCounts { sign_ups, players, games, wins } = counts;
    let more = Stored { row: String::new(), sign_ups, players, games, wins };
    Ok((
        FORMAT.encode(key, Stored::default(), None)?,
        serde_dynamo::to_item(more).map_err(unusable)?,
    ))
}

pub(crate) fn read(item: Item) -> Result<(Date, DayCounts), StoreError> {
    let (Stored { row, sign_ups, players, games, wins }, _) = FORMAT.decode(item)?;
    let day = row.split('#').next().unwrap_or_default().parse().map_err(unusable)?;
    Ok((day, DayCounts { sign_ups, players, games, wins }))
}
