//! The size of a page, and cursors, which clients treat as opaque.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use puzzlebox_service::model::Order;
use puzzlebox_service::{Cursor, Failure};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::error::ApiError;
use crate::input::values::Whole;

const MAX_PAGE: usize = 100;
pub const USUAL_PAGE: usize = 25;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LimitQuery {
    /// The most entries to return.
    #[param(value_type = Option<u32>, nullable = false, minimum = 1, maximum = 100, default = 25)]
    limit: Option<String>,
}

impl LimitQuery {
    pub fn entries(self) -> Result<usize, ApiError> {
        let Some(text) = self.limit else { return Ok(USUAL_PAGE) };
        match serde_json::from_value(text.as_str().into()) {
            Ok(Whole(limit @ 1..=MAX_PAGE)) => Ok(limit),
            _ => Err(ApiError::field(format!("limit must be from 1 to {MAX_PAGE}, not {text:?}"))),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CursorQuery {
    /// The page before's `next_cursor`.
    #[param(nullable = false)]
    cursor: Option<String>,
}

impl CursorQuery {
    /// The text that [`wrap`] was given.
    pub fn text(self) -> Result<Option<String>, Failure> {
        let unwrap = |cursor| String::from_utf8(URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        self.cursor.map(|cursor| unwrap(cursor).ok_or(Failure::BadCursor)).transpose()
    }

    /// What [`of_place_in`] was given, for the same list.
    pub fn place_in(self, list: &str) -> Result<Option<Order>, Failure> {
        let parse = |text: String| {
            u128::from_str_radix(text.strip_prefix(list)?.strip_prefix('#')?, 16).ok().map(Order)
        };
        self.text()?.map(|text| parse(text).ok_or(Failure::BadCursor)).transpose()
    }

    /// What [`of_ranking`] was given.
    pub fn ranking(self) -> Result<Option<Cursor>, Failure> {
        let parse = |text: String| {
            let mut parts = text.splitn(3, ' ');
            Some(Cursor {
                rank: parts.next()?.parse::<u32>().ok()?.into(),
                order: Order(u128::from_str_radix(parts.next()?, 16).ok()?),
                table: parts.next()?.parse().ok()?,
            })
        };
        self.text()?.map(|text| parse(text).ok_or(Failure::BadCursor)).transpose()
    }
}

pub fn wrap(text: String) -> String {
    URL_SAFE_NO_PAD.encode(text)
}

pub fn of_place_in(list: &str, place: Order) -> String {
    wrap(format!("{list}#{:x}", place.0))
}

pub fn of_ranking(Cursor { table, order, rank }: Cursor) -> String {
    wrap(format!("{rank} {:x} {table}", order.0))
}
