//! Bringing the accounts of an earlier release up to date, while everyone plays on.
//!
//! Each account records how far it has come, and each write is conditional on what was read. So a
//! migration can stop anywhere, start again from the top, or run twice at once.

pub(crate) mod old_wins;

use futures_util::{StreamExt, stream};
use tokio::time::Instant;

use crate::accounts::names;
use crate::failure::Failure;
use crate::model::{Account, KeyDigest, UserId};
use crate::rankings::rebuilding::rebuild;
use crate::service::Service;
use crate::store::{Lookup, Outdated, StoreError, Write};

const ITEMS_A_STEP: usize = 250;
const ACCOUNTS_AT_ONCE: usize = 8;

/// How far a migration has come.
///
/// ```
/// # use puzzlebox_service::Migration;
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let mut migration = Migration::default();
/// while !migration.finished {
///     migration.step(&service).await?;
/// }
/// assert_eq!(migration.migrated, 0);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Migration {
    /// Every account that this build can read is up to date.
    pub finished: bool,
    /// Accounts that it has brought up to date.
    pub migrated: u64,
    /// Accounts that it has had to leave, because they are damaged or of a newer format.
    pub unreadable: u64,
    /// An account that its player converts during the first pass may move to a place that the pass
    /// has left behind. Afterwards none moves, so a second pass finds them all.
    pub is_second_pass: bool,
    /// Where the pass goes on.
    pub cursor: Option<String>,
}

impl Migration {
    /// Goes through the next part of the Users table.
    ///
    /// # Errors
    ///
    /// [`Failure::Store`]. Call it again.
    pub async fn step(&mut self, service: &Service) -> Result<(), Failure> {
        let page = retrying!(service.store.outdated(self.cursor.as_deref(), ITEMS_A_STEP))?;
        let each = stream::iter(page.accounts).map(|account| migrate(service, account));
        let mut unreadable = page.unreadable;
        for outcome in each.buffer_unordered(ACCOUNTS_AT_ONCE).collect::<Vec<_>>().await {
            match outcome {
                Ok(changed) => self.migrated += u64::from(changed),
                Err(Failure::Store(StoreError::Unusable(cause))) => {
                    tracing::warn!(cause, "an account cannot be migrated");
                    unreadable += 1;
                }
                Err(failure) => return Err(failure),
            }
        }
        self.unreadable += if self.is_second_pass { unreadable } else { 0 };
        self.cursor = page.next;
        if self.cursor.is_none() {
            self.finished = std::mem::replace(&mut self.is_second_pass, true);
        }
        Ok(())
    }
}

/// Says whether there was anything left to do.
async fn migrate(service: &Service, Outdated { user, key }: Outdated) -> Result<bool, Failure> {
    if let Some(key) = key {
        retrying!(try_convert(service, &key))?;
    }
    bring_up_to_date(service, user, None).await
}

/// Judges an account's old wins, and gives it its fair rankings. It also finishes a rebuild that
/// was cut short. Says whether there was anything to do.
pub(crate) async fn bring_up_to_date(
    service: &Service,
    user: UserId,
    deadline: Option<Instant>,
) -> Result<bool, Failure> {
    let Some(account) = retrying!(service.open_account(user))? else { return Ok(false) };
    if account.is_migrated() {
        rebuild(service, user, deadline).await?;
        return Ok(account.needs_rebuild);
    }
    old_wins::judge_all(service, user, deadline).await?;
    rebuild(service, user, deadline).await?;
    retrying!(try_complete(service, user))?;
    Ok(true)
}

async fn try_convert(service: &Service, digest: &KeyDigest) -> Result<(), StoreError> {
    match service.store.read(Lookup::key(digest)).await?.keys.pop() {
        Some(key) => service.convert(&key).await,
        None => Ok(()),
    }
}

/// Lists the name among its lookalikes, and marks the account as done.
async fn try_complete(service: &Service, user: UserId) -> Result<(), StoreError> {
    let account = service.open_account(user).await?;
    let Some(mut account) = account.filter(|it| !it.is_migrated()) else { return Ok(()) };
    account.migrated_to = Account::UP_TO_DATE;
    let writes = [names::list(service, &account.name).await?, Write::account_changed(account)];
    service.store.commit(&writes).await
}
