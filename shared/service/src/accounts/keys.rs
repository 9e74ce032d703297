//! Replacing a user key.

use crate::failure::Failure;
use crate::model::{Account, UserKey};
use crate::service::Service;
use crate::store::Write;

const UNGUESSABLE_CHARS: usize = 32;

/// Gives the account a new key. The old one ends in the same transaction.
///
/// A repeat with the same `idempotency_key` gets the same new key, so a lost answer need not
/// lose the account.
///
/// ```
/// # use puzzlebox_service::{accounts, model::Name};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let old = accounts::sign_up(&service, Name::parse("Ada")?).await?.key;
/// let random = uuid::Uuid::new_v4().to_string();
/// let new = accounts::replace_key(&service, &old, Some(&random)).await?;
/// assert_eq!(accounts::replace_key(&service, &old, Some(&random)).await?, new);
/// assert!(accounts::profile(&service, &old).await.is_err());
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::GuessableIdempotencyKey`] if it has fewer than 32 characters.
pub async fn replace_key(
    service: &Service,
    old: &UserKey,
    idempotency_key: Option<&str>,
) -> Result<UserKey, Failure> {
    if idempotency_key.is_some_and(|key| key.len() < UNGUESSABLE_CHARS) {
        return Err(Failure::GuessableIdempotencyKey { least_chars: UNGUESSABLE_CHARS });
    }
    let new = idempotency_key.map_or_else(UserKey::random, |secret| old.successor(secret));
    retrying!(try_replace_key(service, old, &new))?;
    Ok(new)
}

async fn try_replace_key(service: &Service, old: &UserKey, new: &UserKey) -> Result<(), Failure> {
    let before = match service.caller(old).await {
        // An earlier attempt may have moved the account and lost its reply.
        Err(Failure::UnknownKey) => return service.caller(new).await.map(drop),
        found => found?,
    };
    let removal = Write::DeleteAccount { digest: before.digest.clone(), version: before.version };
    let account = Account { digest: new.digest(), version: before.version + 1, ..before };
    Ok(service.store.commit(&[removal, Write::PutAccount { account, replaces: None }]).await?)
}
