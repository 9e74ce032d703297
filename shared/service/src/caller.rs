//! From a user key to its account.
//!
//! A key's record says whose it is, which is all that an ordinary move needs. Anything more takes a
//! second read, of the account.

use crate::failure::Failure;
use crate::model::{Account, Ban, GameId, KeyRecord, UserId, UserKey};
use crate::service::Service;
use crate::store::{Found, Lookup, StoreError, Write};

/// Decides whether the key that a read found may act.
pub(crate) fn admit(found: &mut Found) -> Result<KeyRecord, Failure> {
    let key = found.keys.pop().filter(|key| !key.closing).ok_or(Failure::UnknownKey)?;
    refuse_if_banned(key.ban.as_ref())?;
    Ok(key)
}

fn refuse_if_banned(ban: Option<&Ban>) -> Result<(), Failure> {
    ban.map_or(Ok(()), |ban| Err(ban.into()))
}

impl Service {
    /// The record of `key`, if it may act.
    pub(crate) async fn identify(&self, key: &UserKey) -> Result<KeyRecord, Failure> {
        admit(&mut self.store.read(Lookup::key(&key.digest())).await?)
    }

    /// The account that `key` opens.
    pub(crate) async fn caller(&self, key: &UserKey) -> Result<Account, Failure> {
        self.account_of(&self.identify(key).await?).await
    }

    pub(crate) async fn account_of(&self, key: &KeyRecord) -> Result<Account, Failure> {
        Ok(self.account_and_games(key, &[]).await?.0)
    }

    /// The account that `key` leads to, and some games, in one round trip.
    pub(crate) async fn account_and_games(
        &self,
        key: &KeyRecord,
        games: &[GameId],
    ) -> Result<(Account, Found), Failure> {
        let (account, found) = self.read_behind(key, games).await?;
        self.let_act(&account)?;
        Ok((account, found))
    }

    /// Refuses a banned user, and has one whose account a rebuild holds try again.
    pub(crate) fn let_act(&self, account: &Account) -> Result<(), Failure> {
        refuse_if_banned(account.ban.as_ref())?;
        let is_held = account.held_until.is_some_and(|end| self.now() < end);
        if is_held { Err(StoreError::Conflict.into()) } else { Ok(()) }
    }

    /// The account that `key` leads to, even if it is banned or being deleted.
    pub(crate) async fn account_behind(&self, key: &UserKey) -> Result<Account, Failure> {
        let found = self.store.read(Lookup::key(&key.digest())).await?.keys.pop();
        Ok(self.read_behind(&found.ok_or(Failure::UnknownKey)?, &[]).await?.0)
    }

    async fn read_behind(
        &self,
        key: &KeyRecord,
        games: &[GameId],
    ) -> Result<(Account, Found), StoreError> {
        self.convert(key).await?;
        let mut found = self.store.read(Lookup { games, ..Lookup::account(&key.user) }).await?;
        // If the key has been revoked or closed since it was read, the next attempt will see that.
        let agrees = |it: &Account| it.keys.contains(&key.digest) && it.closing == key.closing;
        let account = found.account.take().filter(agrees).ok_or(StoreError::Conflict)?;
        Ok((account, found))
    }

    /// Anyone's account, unless it is being deleted or still lies under its key.
    pub(crate) async fn open_account(&self, user: UserId) -> Result<Option<Account>, StoreError> {
        Ok(self.store.read(Lookup::account(&user)).await?.account.filter(|it| !it.closing))
    }

    /// Moves an account of the first release to its own id, and leaves its key pointing there.
    ///
    /// The key's item loses its version, so a write of the first release that is in flight fails.
    pub(crate) async fn convert(&self, key: &KeyRecord) -> Result<(), StoreError> {
        let Some(account) = key.old_account.as_deref() else { return Ok(()) };
        let writes = [
            Write::PutKey { key: key.clone(), replaces: Some(account.version) },
            Write::PutAccount { account: account.clone(), replaces: None },
        ];
        self.store.commit(&writes).await
    }
}
