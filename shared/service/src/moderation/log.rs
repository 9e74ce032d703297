//! Reading the log.

use super::{Operator, Part};
use crate::failure::Failure;
use crate::model::{LogEntry, Order};

/// What the operator has done, newest first.
pub async fn log(
    Operator { service }: &Operator,
    from: Option<Order>,
    limit: usize,
) -> Result<Part<LogEntry>, Failure> {
    let entries = retrying!(service.store.log(from.unwrap_or(Order::LAST), limit + 1))?;
    let mut part = Part::of(entries, limit, |entry| entry.order);
    // While an account is being deleted, the index can hold an entry both with and without its name.
    part.entries.dedup_by_key(|entry| entry.order);
    Ok(part)
}
