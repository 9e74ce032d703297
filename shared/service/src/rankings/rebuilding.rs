//! Working out a player's figures and rows afresh from their wins.
//!
//! A ban, a verdict and the migration change only the account or a win, and then call [`rebuild`].
//! It compares the rows that should exist with those that do, and writes the difference. Every
//! write is conditional on the account's version, so a win that lands meanwhile starts it again.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use tokio::time::Instant;

use super::census::{self, Change};
use super::scoring;
use crate::failure::Failure;
use crate::model::{Account, GameKey, ReviewRow, ScoreRow, Standing, Table, UserId, Win};
use crate::service::Service;
use crate::store::{Content, OwnedRow, Write};

/// Leaves room for the account in a transaction of 100 writes.
const ROWS_AT_ONCE: usize = 90;

/// Does nothing unless the account [needs it](Account::needs_rebuild), or is old. Past the
/// `deadline` it stops with [`Failure::ActionUnfinished`], and the next call goes on.
pub(crate) async fn rebuild(
    service: &Service,
    user: UserId,
    deadline: Option<Instant>,
) -> Result<(), Failure> {
    retrying!(try_rebuild(service, user, deadline))
}

async fn try_rebuild(
    service: &Service,
    user: UserId,
    deadline: Option<Instant>,
) -> Result<(), Failure> {
    let account = service.open_account(user).await?;
    let Some(mut account) = account.filter(|it| it.needs_rebuild || !it.is_migrated()) else {
        return Ok(());
    };
    let stored = Stored::sorted_from(service.store.rows_of(user, None, usize::MAX).await?);
    let mut edits = stored.edits(&mut account, service.now()).into_iter().peekable();
    loop {
        let (mut writes, changes): (Vec<_>, Vec<_>) = edits.by_ref().take(ROWS_AT_ONCE).unzip();
        account.needs_rebuild = edits.peek().is_some();
        writes.push(Write::account_changed(account.clone()));
        service.store.commit(&writes).await?;
        account.version += 1;
        census::sometimes_recount(service, &Vec::from_iter(changes.into_iter().flatten())).await;
        if !account.needs_rebuild {
            return Ok(());
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Failure::ActionUnfinished);
        }
    }
}

/// A write, and what it does to a ranking.
type Edit = (Write, Option<Change>);

/// A player's wins, oldest first, and the rows that follow from them, each with its key.
#[derive(Default)]
struct Stored {
    wins: Vec<Win>,
    scores: BTreeMap<Table, (String, ScoreRow)>,
    reviews: HashMap<GameKey, (String, ReviewRow)>,
}

impl Stored {
    fn sorted_from(rows: Vec<OwnedRow>) -> Self {
        let mut stored = Self::default();
        for OwnedRow { key, content } in rows.into_iter().rev() {
            match content {
                Content::Listing { win, .. } => stored.wins.extend(win),
                Content::Score(row) => {
                    drop(stored.scores.insert(row.score.table.clone(), (key, row)))
                }
                Content::Review(row) => drop(stored.reviews.insert(row.game, (key, row))),
                Content::LogEntry(_) | Content::Unreadable => {}
            }
        }
        stored.wins.sort_by_key(|win| win.at);
        stored
    }

    /// Corrects the account's figures, and returns what its rows need, all-time rankings first.
    fn edits(mut self, account: &mut Account, now: Timestamp) -> Vec<Edit> {
        let mut scores = self.recredit(account);
        scoring::forget_past_standings(account, now);
        let is_shown = account.ban.is_none();
        scores.retain(|table, _| is_shown && table.is_kept(now));

        let (owner, mut edits) = (account.id, Vec::<Edit>::new());
        for (table, row) in scores {
            let old = self.scores.remove(&table).map(|(_, old)| old);
            if old.as_ref() != Some(&row) {
                let from = old.map(|old| old.score.order);
                edits.push((Write::PutScore(row.clone()), Some(Change { row, from })));
            }
        }
        for (key, row) in self.scores.into_values().filter(|(_, it)| it.score.table.is_kept(now)) {
            edits.push((Write::DeleteRow { owner, key }, Some(Change { row, from: None })));
        }
        edits.sort_by_key(|(_, change)| change.as_ref().map(|it| it.row.score.table.period));

        let reviews = self.wins.iter().filter_map(|win| win.review(owner));
        for row in reviews.filter(|row| is_shown && row.is_kept(now)) {
            if self.reviews.remove(&row.game).is_none_or(|(_, old)| old != row) {
                edits.push((Write::PutReview(row), None));
            }
        }
        let unwanted = self.reviews.into_values();
        edits.extend(unwanted.map(|(key, _)| (Write::DeleteRow { owner, key }, None)));
        edits
    }

    /// Gives the account the figures that its wins come to, and returns its row in every table.
    fn recredit(&self, account: &mut Account) -> BTreeMap<Table, ScoreRow> {
        let mut fresh = account.clone();
        fresh.tallies.values_mut().for_each(|tally| tally.best_ms = None);
        (fresh.best_games, fresh.streaks, fresh.standings) = Default::default();
        let changes = self.wins.iter().flat_map(|win| scoring::credit(&mut fresh, win));
        let mut rows = BTreeMap::new();
        rows.extend(changes.map(|Change { row, .. }| (row.score.table.clone(), row)));

        if account.is_migrated() {
            *account = fresh;
        } else {
            self.add_only_what_is_new(account, fresh, &mut rows);
        }
        // An old win is known to the millisecond only. A row that agrees that far keeps its ties.
        for (table, (_, old)) in &self.scores {
            let rounded = |it: &ScoreRow| (it.score.value(), it.score.since().as_millisecond());
            if let Some(row) = rows.get_mut(table).filter(|row| rounded(row) == rounded(old)) {
                row.score.order = old.score.order;
                let standing = Standing { value: old.score.value(), since: old.score.since() };
                account.standings.insert(table.clone(), standing);
            }
        }
        rows
    }

    /// The migration takes nothing away, even where an old game can no longer be read. The account
    /// gains its fair standings, and its open best times gain their games.
    fn add_only_what_is_new(
        &self,
        account: &mut Account,
        fresh: Account,
        rows: &mut BTreeMap<Table, ScoreRow>,
    ) {
        account.standings.extend(fresh.standings.into_iter().filter(|it| it.0.ranking.is_fair()));
        for (label, game) in fresh.best_games {
            if account.tallies.get(&label) == fresh.tallies.get(&label) {
                account.best_games.insert(label, game);
            }
        }
        let open: BTreeMap<_, _> = rows.extract_if(.., |it, _| !it.ranking.is_fair()).collect();
        for (table, (_, old)) in self.scores.iter().filter(|it| !it.0.ranking.is_fair()) {
            let same = open.get(table).filter(|row| row.score.value() == old.score.value());
            let game = old.game.or(same.and_then(|row| row.game));
            rows.insert(table.clone(), ScoreRow { game, ..old.clone() });
        }
    }
}
