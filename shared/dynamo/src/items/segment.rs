//! Scores table, `census#RANKING#PERIOD`: a row for each counted segment of a ranking.

use hex::FromHex;
use puzzlebox_service::model::{Order, Segment, Table};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};

use super::format::Format;
use super::values::{Item, row_key};
use crate::errors::unusable;

const FORMAT: Format = Format { item: "a segment", written: 1, newest_read: 1 };

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "Row", skip_serializing)]
    start: String,
    #[serde(rename = "e")]
    end: String,
    #[serde(rename = "c")]
    rows: u32,
}

pub(crate) fn owner(table: &Table) -> String {
    format!("census#{table}")
}

pub(crate) fn row(order: Order) -> String {
    hex::encode(order.0.to_be_bytes())
}

pub(crate) fn key(table: &Table, segment: &Segment) -> Item {
    row_key(owner(table), row(segment.start))
}

pub(crate) fn write(table: &Table, segment: &Segment) -> Result<Item, StoreError> {
    let stored = Stored { start: String::new(), end: row(segment.end), rows: segment.rows };
    FORMAT.encode(key(table, segment), stored, table.expires_at())
}

pub(crate) fn read(item: Item) -> Result<Segment, StoreError> {
    let (Stored { start, end, rows }, _) = FORMAT.decode(item)?;
    let order =
        |row: &str| FromHex::from_hex(row).map(u128::from_be_bytes).map(Order).map_err(unusable);
    Ok(Segment { start: order(&start)?, end: order(&end)?, rows })
}
