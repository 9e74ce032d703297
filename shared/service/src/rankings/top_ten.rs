//! Noticing a new entry in a fair top ten, which the operator should look at.

use futures_util::future::try_join_all;

use super::census::Change;
use crate::model::{Order, Score, Table};
use crate::service::Service;
use crate::store::{Sort, StoreError};

const TOP: usize = 10;

/// The longest-lasting fair table whose top ten `changes` will enter. Each new time there is an
/// entry, but more points for a player who is there already are not.
pub(crate) async fn entered(
    service: &Service,
    changes: &[Change],
) -> Result<Option<Table>, StoreError> {
    let fair = changes.iter().map(|it| &it.row.score).filter(|it| it.table.ranking.is_fair());
    let answers = try_join_all(fair.map(|score| table_if_entered(service, score))).await?;
    let tables = answers.into_iter().flatten();
    Ok(tables.min_by_key(|table| (table.period, table.ranking.is_points())).cloned())
}

async fn table_if_entered<'a>(
    service: &Service,
    Score { owner, table, order, .. }: &'a Score,
) -> Result<Option<&'a Table>, StoreError> {
    let top = service.store.scores(table, Order::FIRST..=Order::LAST, Sort::BestFirst, TOP).await?;
    let is_within = top.get(TOP - 1).is_none_or(|last| *order <= last.score.order);
    let only_adds = table.ranking.is_points() && top.iter().any(|row| row.score.owner == *owner);
    Ok((is_within && !only_adds).then_some(table))
}
