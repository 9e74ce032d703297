//! Queries on the Scores table and its index, followed across short pages.

use std::ops::RangeInclusive;

use aws_sdk_dynamodb::operation::query::builders::QueryFluentBuilder as Query;
use aws_sdk_dynamodb::types::{AttributeValue, Select};
use puzzlebox_service::model::Order;
use puzzlebox_service::store::{Counted, StoreError};

use crate::errors::classify;
use crate::items::values::{Item, order_in, place};
use crate::tables::{BY_PLACE, OWNER, PLACE, RANKING, ROW};

/// Narrows a query on the table to some of one owner's rows.
pub(crate) fn rows(query: Query, owner: String, rows: RangeInclusive<String>) -> Query {
    let ends = <[_; 2]>::from(rows.into_inner()).map(AttributeValue::S);
    between(query, (OWNER, owner), (ROW, ends)).consistent_read(true)
}

/// Narrows a query on the table to some places of one sorted list, such as a ranking.
pub(crate) fn places(query: Query, list: impl ToString, places: RangeInclusive<Order>) -> Query {
    let ends = <[_; 2]>::from(places.into_inner()).map(place);
    between(query, (RANKING, list.to_string()), (PLACE, ends)).index_name(BY_PLACE)
}

fn between(
    query: Query,
    partition: (&str, String),
    (sort, [low, high]): (&str, [AttributeValue; 2]),
) -> Query {
    query
        .key_condition_expression("#partition = :partition AND #sort BETWEEN :low AND :high")
        .expression_attribute_names("#partition", partition.0)
        .expression_attribute_names("#sort", sort)
        .expression_attribute_values(":partition", AttributeValue::S(partition.1))
        .expression_attribute_values(":low", low)
        .expression_attribute_values(":high", high)
}

/// Passes each page's items to `take`, which says whether the row counts, until `limit` rows have.
/// Returns how many did, and the last one's key if the limit ended the query.
async fn follow(
    query: Query,
    limit: usize,
    mut take: impl FnMut(Item) -> bool,
) -> Result<(usize, Option<Item>), StoreError> {
    let (mut rows, mut start) = (0, None);
    while rows < limit {
        let page = query
            .clone()
            .set_limit(i32::try_from(limit - rows).ok())
            .set_exclusive_start_key(start);
        let page = page.send().await.map_err(|error| classify(&error))?;
        let skipped = page.items.into_iter().flatten().map(&mut take).filter(|counts| !counts);
        rows += (page.count.unsigned_abs() as usize).saturating_sub(skipped.count());
        start = page.last_evaluated_key;
        if start.is_none() {
            break;
        }
    }
    Ok((rows, start))
}

/// Up to `limit` rows, without those that `read` refuses.
pub(crate) async fn collect<T>(
    query: Query,
    limit: usize,
    read: fn(Item) -> Result<T, StoreError>,
) -> Result<Vec<T>, StoreError> {
    let mut rows = Vec::new();
    let warn = |cause: &StoreError| tracing::warn!(%cause, "an unreadable row was left out");
    follow(query, limit, |item| read(item).inspect_err(warn).map(|row| rows.push(row)).is_ok())
        .await?;
    Ok(rows)
}

pub(crate) async fn count(query: Query, limit: u32) -> Result<Counted, StoreError> {
    let (rows, last) = follow(query.select(Select::Count), limit as usize, |_| true).await?;
    Ok(Counted { rows: rows as u32, last: last.as_ref().map(order_in).transpose()? })
}
