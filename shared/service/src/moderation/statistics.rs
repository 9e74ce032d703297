//! Reading the days' statistics.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::Operator;
use crate::failure::Failure;
use crate::model::DayCounts;

const MOST_DAYS: usize = 90;

/// The counts of each of so many `days`, which end with `last` or else today.
///
/// # Errors
///
/// [`Failure::OutOfRange`].
pub async fn statistics(
    Operator { service }: &Operator,
    last: Option<Date>,
    days: usize,
) -> Result<BTreeMap<Date, DayCounts>, Failure> {
    if !(1..=MOST_DAYS).contains(&days) {
        return Err(Failure::OutOfRange(format!("days must be from 1 to {MOST_DAYS}, not {days}")));
    }
    let last = last.unwrap_or_else(|| service.today());
    let dates = last.series((-1).day()).take(days).take_while(|date| date.year() >= 0);
    let mut totals: BTreeMap<_, _> = dates.map(|date| (date, DayCounts::default())).collect();
    let first = totals.keys().next().copied().unwrap_or(last);
    for (date, part) in retrying!(service.store.day_counts(first..=last))? {
        *totals.entry(date).or_default() += part;
    }
    Ok(totals)
}
