//! An account's keys: one for each device.

use jiff::Timestamp;
use uuid::Uuid;

use crate::failure::Failure;
use crate::model::{Account, Identity, KeyRecord, Label, UserKey};
use crate::retry::commit_noting_silence;
use crate::service::Service;
use crate::store::{Lookup, StoreError, Write};

pub(super) const MOST_KEYS: usize = 20;
const UNGUESSABLE_CHARS: usize = 32;

/// The ways into an account, oldest first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Access {
    /// At most 20.
    pub keys: Vec<ListedKey>,
    /// Those that can sign in to it.
    pub identities: Vec<LinkedIdentity>,
}

/// A key, without its secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedKey {
    /// What [`revoke_key`] takes.
    pub id: String,
    /// If the user gave it one.
    pub label: Option<Label>,
    /// When it was made.
    pub created_at: Timestamp,
    /// It is the key that asked.
    pub current: bool,
    /// A sign-in made it, and a later one may retire it.
    pub from_sign_in: bool,
}

/// An identity that can sign in to an account.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinkedIdentity {
    /// Who they are to their provider.
    pub identity: Identity,
    /// When they first signed in.
    pub linked_at: Timestamp,
}

/// A key that has just been made.
#[derive(Debug)]
#[non_exhaustive]
pub struct NewKey {
    /// What [`revoke_key`] takes.
    pub id: String,
    /// It is stored only as a digest, so this is the one chance to keep it.
    pub key: UserKey,
}

impl From<UserKey> for NewKey {
    fn from(key: UserKey) -> Self {
        Self { id: key.digest().key_id(), key }
    }
}

/// What a new key is derived from, so that a repeat or a further attempt finds it again.
pub(crate) fn secret_or_random(idempotency_key: Option<&str>) -> String {
    let given = idempotency_key.filter(|key| key.len() >= UNGUESSABLE_CHARS);
    given.map_or_else(|| Uuid::new_v4().to_string(), str::to_owned)
}

/// The records of an account's keys, oldest first.
pub(crate) async fn keys_of(
    service: &Service,
    account: &Account,
) -> Result<Vec<KeyRecord>, StoreError> {
    let lookup = Lookup { keys: &account.keys, ..Lookup::default() };
    let mut keys = service.store.read(lookup).await?.keys;
    keys.sort_by_key(|key| account.keys.iter().position(|digest| *digest == key.digest));
    Ok(keys)
}

/// The caller's keys and identities. [`add_key`] has an example.
///
/// # Errors
///
/// [`Failure::UnknownKey`].
pub async fn access(service: &Service, key: &UserKey) -> Result<Access, Failure> {
    let account = retrying!(service.caller(key))?;
    retrying!(access_to(service, &account, Some(key)))
}

pub(crate) async fn access_to(
    service: &Service,
    account: &Account,
    current: Option<&UserKey>,
) -> Result<Access, StoreError> {
    let current = current.map(UserKey::digest);
    let keys = keys_of(service, account).await?.into_iter().map(|key| ListedKey {
        id: key.digest.key_id(),
        label: key.label,
        created_at: key.created_at,
        current: current.as_ref() == Some(&key.digest),
        from_sign_in: key.from_sign_in,
    });
    let lookup = Lookup { identities: &account.identities, ..Lookup::default() };
    let mut linked = service.store.read(lookup).await?.identities;
    linked.sort_by_key(|it| account.identities.iter().position(|&id| id == it.identity.id()));
    let identities = linked
        .into_iter()
        .map(|it| LinkedIdentity { identity: it.identity, linked_at: it.linked_at });
    Ok(Access { keys: keys.collect(), identities: identities.collect() })
}

/// Gives the account a further key, for another device.
///
/// A repeat with the same `idempotency_key`, of 32 characters or more, gets the same key. It never
/// brings back one that has been revoked.
///
/// ```
/// # use puzzlebox_service::{accounts, model::{Label, Name}};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let laptop = accounts::sign_up(&service, Name::read("Ada")?, None).await?.key;
/// let phone = accounts::add_key(&service, &laptop, Some(Label::read("Phone")?), None).await?;
/// assert_eq!(accounts::access(&service, &phone.key).await?.keys.len(), 2);
///
/// accounts::revoke_key(&service, &laptop, &phone.id).await?;
/// assert!(accounts::profile(&service, &phone.key).await.is_err());
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::TooManyKeys`].
pub async fn add_key(
    service: &Service,
    key: &UserKey,
    label: Option<Label>,
    idempotency_key: Option<&str>,
) -> Result<NewKey, Failure> {
    let secret = secret_or_random(idempotency_key);
    Ok(retrying!(try_add_key(service, key, &label, &secret))?.into())
}

async fn try_add_key(
    service: &Service,
    key: &UserKey,
    label: &Option<Label>,
    secret: &str,
) -> Result<UserKey, Failure> {
    let account = service.caller(key).await?;
    let held = keys_of(service, &account).await?;
    if let Some(earlier) = made_earlier(&held, secret) {
        return Ok(earlier);
    }
    if is_full(&account, &held) {
        return Err(Failure::TooManyKeys { limit: MOST_KEYS });
    }
    let (new, writes) = added(account, label.clone(), secret, service.now());
    service.store.commit(&writes).await?;
    Ok(new)
}

/// The key among `held` that was [`added`] with this secret.
pub(crate) fn made_earlier(held: &[KeyRecord], secret: &str) -> Option<UserKey> {
    // Number 0 is the key of a sign-up, which a client may have sent the same secret with.
    held.iter().filter(|held| held.number > 0).find_map(|held| {
        Some(UserKey::derive(held.user, held.number, secret))
            .filter(|it| it.digest() == held.digest)
    })
}

/// A sign-in retires only keys that sign-ins made, so one place is kept for it.
pub(crate) fn is_full(account: &Account, held: &[KeyRecord]) -> bool {
    let lacks_sign_in_key =
        !account.identities.is_empty() && !held.iter().any(|it| it.from_sign_in);
    account.keys.len() + usize::from(lacks_sign_in_key) >= MOST_KEYS
}

/// A further key, and the writes that give it to the account.
pub(crate) fn added(
    mut account: Account,
    label: Option<Label>,
    secret: &str,
    now: Timestamp,
) -> (UserKey, Vec<Write>) {
    let number = account.version + 1;
    let new = UserKey::derive(account.id, number, secret);
    let key = KeyRecord { label, number, ..KeyRecord::new(new.digest(), &account, now) };
    account.keys.push(new.digest());
    (new, vec![Write::PutKey { key, replaces: None }, Write::account_changed(account)])
}

/// Ends one of the caller's keys at once, which may be the one that asks. [`add_key`] has an
/// example.
///
/// # Errors
///
/// [`Failure::KeyNotFound`], and [`Failure::LastKey`] if nothing else would open the account.
pub async fn revoke_key(service: &Service, key: &UserKey, key_id: &str) -> Result<(), Failure> {
    let mut may_be_done = false;
    match retrying!(try_revoke_key(service, key, key_id, &mut may_be_done)) {
        Err(Failure::KeyNotFound) if may_be_done => Ok(()),
        Err(Failure::UnknownKey) if may_be_done && key.digest().key_id() == key_id => Ok(()),
        settled => settled,
    }
}

async fn try_revoke_key(
    service: &Service,
    key: &UserKey,
    key_id: &str,
    may_be_done: &mut bool,
) -> Result<(), Failure> {
    let mut account = service.caller(key).await?;
    let place = account.keys.iter().position(|digest| digest.key_id() == key_id);
    let revoked = account.keys.remove(place.ok_or(Failure::KeyNotFound)?);
    if account.keys.is_empty() && !can_sign_in(service, &account).await? {
        return Err(Failure::LastKey);
    }
    let writes = [Write::DeleteKey(revoked), Write::account_changed(account)];
    Ok(commit_noting_silence(service, &writes, may_be_done).await?)
}

/// An identity from an issuer that the site has since dropped opens nothing.
async fn can_sign_in(service: &Service, account: &Account) -> Result<bool, StoreError> {
    let lookup = Lookup { identities: &account.identities, ..Lookup::default() };
    let linked = service.store.read(lookup).await?.identities;
    Ok(linked.iter().any(|it| {
        it.identity.is_of_site() || service.issuer.as_deref() == Some(&it.identity.issuer)
    }))
}

/// Puts a new key in place of `old`, which ends in the same transaction. The account's other keys
/// stay.
///
/// A repeat with the same `idempotency_key` gets the same new key, so a lost answer need not
/// lose the account.
///
/// ```
/// # use puzzlebox_service::{accounts, model::Name};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let old = accounts::sign_up(&service, Name::read("Ada")?, None).await?.key;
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
    let new = old.successor(&secret_or_random(idempotency_key));
    match retrying!(try_replace_key(service, old, &new)) {
        // An earlier request or attempt may have replaced it.
        Err(Failure::UnknownKey) => retrying!(service.identify(&new)).map(drop)?,
        settled => settled?,
    }
    Ok(new)
}

async fn try_replace_key(service: &Service, old: &UserKey, new: &UserKey) -> Result<(), Failure> {
    let old = service.identify(old).await?;
    let mut account = service.account_of(&old).await?;
    account.keys.retain(|digest| *digest != old.digest);
    account.keys.push(new.digest());
    let removal = Write::DeleteKey(old.digest.clone());
    let key = KeyRecord { digest: new.digest(), created_at: service.now(), ..old };
    let writes = [removal, Write::PutKey { key, replaces: None }, Write::account_changed(account)];
    Ok(service.store.commit(&writes).await?)
}
