//! Making an account.

use jiff::{SignedDuration, Timestamp};

use super::keys::secret_or_random;
use super::names;
use crate::failure::Failure;
use crate::model::{Account, DayCounts, KeyRecord, Name, NameRecord, PlayerId, UserKey};
use crate::service::Service;
use crate::store::Write;

/// Whoever knows the idempotency key can get the user key, so once an account is in use, and its
/// key has evidently arrived, repeats end after this long.
const REPEATS_ONCE_USED: SignedDuration = SignedDuration::from_hours(24);

/// A new user.
#[derive(Debug)]
#[non_exhaustive]
pub struct SignedUp {
    /// As they wrote it.
    pub name: Name,
    /// Their public id.
    pub player_id: PlayerId,
    /// It is stored only as a digest, so this is the one chance to keep it.
    pub key: UserKey,
    /// When the account was made.
    pub created_at: Timestamp,
}

/// Makes an account with that name.
///
/// A repeat with the same name and `idempotency_key` gets the same user key while that key works,
/// until the account is a day old and has been used. One of under 32 characters could be guessed,
/// and is ignored.
///
/// ```
/// # use puzzlebox_service::{Failure, accounts, model::Name};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let ada = accounts::sign_up(&service, Name::read("Ada")?, None).await?;
/// assert_eq!(accounts::profile(&service, &ada.key).await?.points, 0);
///
/// let namesake = accounts::sign_up(&service, Name::read("ADA")?, None).await;
/// assert!(matches!(namesake, Err(Failure::NameTaken)));
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::SignUpClosed`], [`Failure::BadName`], [`Failure::NameTaken`] and
/// [`Failure::NameBlocked`].
pub async fn sign_up(
    service: &Service,
    name: Name,
    idempotency_key: Option<&str>,
) -> Result<SignedUp, Failure> {
    if !service.open_sign_up {
        return Err(Failure::SignUpClosed);
    }
    let secret = secret_or_random(idempotency_key);
    let Account { id, name, created_at, .. } = retrying!(try_sign_up(service, &name, &secret))?;
    Ok(SignedUp { name, player_id: id.into(), key: UserKey::derive(id, 0, &secret), created_at })
}

async fn try_sign_up(service: &Service, name: &Name, secret: &str) -> Result<Account, Failure> {
    let account = Account::new(name.clone(), service.now());
    let digest = UserKey::derive(account.id, 0, secret).digest();
    let key = KeyRecord::new(digest, &account, account.created_at);
    let writes = match created(service, account.clone(), key).await {
        Err(Failure::NameTaken) => return made_earlier(service, name, secret).await,
        writes => writes?,
    };
    names::refuse_if_blocked(service, name).await?;
    service.store.commit(&writes).await?;
    Ok(account)
}

/// The writes that make an account, with its name and its first key.
pub(super) async fn created(
    service: &Service,
    mut account: Account,
    key: KeyRecord,
) -> Result<Vec<Write>, Failure> {
    let mut writes =
        names::claim(service, NameRecord::new(account.name.clone(), account.id)).await?;
    account.keys.push(key.digest.clone());
    writes.push(Write::PutKey { key, replaces: None });
    let counts = DayCounts { sign_ups: 1, ..DayCounts::default() };
    writes.push(Write::Count { day: service.calendar.day_of(account.created_at), counts });
    writes.push(Write::PutAccount { account, replaces: None });
    Ok(writes)
}

/// The name's account, if an earlier request or attempt with this secret made it.
async fn made_earlier(service: &Service, name: &Name, secret: &str) -> Result<Account, Failure> {
    let holder = names::holder(service, name).await?.ok_or(Failure::NameTaken)?;
    match service.caller(&UserKey::derive(holder.user, 0, secret)).await {
        Err(Failure::UnknownKey | Failure::Banned { .. }) => Err(Failure::NameTaken),
        Ok(account) if is_settled(&account, service.now()) => Err(Failure::NameTaken),
        found => found,
    }
}

fn is_settled(account: &Account, now: Timestamp) -> bool {
    account.version > 0 && now.duration_since(account.created_at) >= REPEATS_ONCE_USED
}
