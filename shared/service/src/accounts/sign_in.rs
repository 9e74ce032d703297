//! Signing in with an identity that a provider vouches for.

use super::keys::{MOST_KEYS, NewKey, keys_of};
use super::{names, sign_up};
use crate::failure::Failure;
use crate::model::{
    Account, Identity, IdentityRecord, KeyRecord, Label, Name, PlayerId, UserId, UserKey,
};
use crate::retry::commit_noting_silence;
use crate::service::Service;
use crate::store::{Lookup, StoreError, Write};

const MOST_IDENTITIES: usize = 10;

/// What may come with a sign-in.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SignIn {
    /// The key of an account to link the identity to, such as a guest's.
    pub key: Option<UserKey>,
    /// As the player typed it. It is read only if a new account is made, which without it gets a
    /// name such as `Player 4821937`.
    pub name: Option<String>,
    /// For the new key.
    pub label: Option<Label>,
}

/// Someone who has signed in.
#[derive(Debug)]
#[non_exhaustive]
pub struct SignedIn {
    /// The account's.
    pub name: Name,
    /// The account's public id.
    pub player_id: PlayerId,
    /// A key of this sign-in's own.
    pub key: NewKey,
    /// This sign-in made the account.
    pub is_new: bool,
}

/// Gives a new key to the account that `identity` is linked to. An identity that is linked to none
/// is linked to the account of the request's key, or else to a new one.
///
/// An account that has 20 keys loses the oldest that a sign-in made.
///
/// ```
/// # use puzzlebox_service::{SignIn, accounts, model::{Identity, Name}};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let guest = accounts::sign_up(&service, Name::read("Ada")?, None).await?;
/// let identity = Identity::new("https://id.example", "user-1");
/// let mut as_guest = SignIn::default();
/// as_guest.key = Some(guest.key);
/// accounts::sign_in(&service, &identity, &as_guest).await?;
///
/// let elsewhere = accounts::sign_in(&service, &identity, &SignIn::default()).await?;
/// assert_eq!((elsewhere.player_id, elsewhere.is_new), (guest.player_id, false));
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// - For a new account: [`Failure::BadName`], [`Failure::NameTaken`] and [`Failure::NameBlocked`].
/// - With a key: [`Failure::IdentityTaken`], [`Failure::TooManyIdentities`] and
///   [`Failure::TooManyKeys`].
pub async fn sign_in(
    service: &Service,
    identity: &Identity,
    request: &SignIn,
) -> Result<SignedIn, Failure> {
    let mut attempts =
        Attempts { service, identity, request, key: UserKey::random(), made: vec![] };
    let Account { id, name, .. } = retrying!(attempts.try_sign_in())?;
    let is_new = attempts.made.contains(&id);
    Ok(SignedIn { name, player_id: id.into(), key: attempts.key.into(), is_new })
}

/// What stays the same over the attempts at one sign-in.
struct Attempts<'a> {
    service: &'a Service,
    identity: &'a Identity,
    request: &'a SignIn,
    key: UserKey,
    /// The accounts that they have tried to make.
    made: Vec<UserId>,
}

impl Attempts<'_> {
    async fn try_sign_in(&mut self) -> Result<Account, Failure> {
        let (service, digest, ids) = (self.service, self.key.digest(), [self.identity.id()]);
        let mut found =
            service.store.read(Lookup { identities: &ids, ..Lookup::key(&digest) }).await?;
        // An earlier attempt stored the key, and lost its reply.
        if let Some(stored) = found.keys.pop() {
            return service.account_of(&stored).await;
        }
        let owner = found.identities.pop().map(|linked| linked.user);
        let mut account = match (&self.request.key, owner) {
            (None, None) => return self.make_account().await,
            (Some(key), _) => service.caller(key).await?,
            (None, Some(owner)) => {
                service.open_account(owner).await?.ok_or(StoreError::Conflict)?
            }
        };
        service.let_act(&account)?;
        // It may also have landed between the two reads.
        if account.keys.contains(&digest) {
            return Ok(account);
        }
        let mut writes = match owner {
            Some(owner) if owner != account.id => return Err(Failure::IdentityTaken),
            // It was linked or unlinked between the two reads.
            _ if owner.is_some() != account.identities.contains(&ids[0]) => {
                return Err(StoreError::Conflict.into());
            }
            Some(_) => Vec::new(),
            None => vec![self.link(&mut account)?],
        };
        writes.extend(make_room(service, &mut account).await?);
        account.keys.push(digest);
        writes.push(Write::PutKey { key: self.key_record(&account), replaces: None });
        writes.push(Write::account_changed(account.clone()));
        service.store.commit(&writes).await?;
        Ok(account)
    }

    async fn make_account(&mut self) -> Result<Account, Failure> {
        let chosen = self.request.name.as_deref().map(Name::read).transpose()?;
        let mut account = Account::new(chosen.unwrap_or_else(Name::made_up), self.service.now());
        let link = self.link(&mut account)?;
        let created = sign_up::created(self.service, account.clone(), self.key_record(&account));
        let mut writes = match created.await {
            Err(Failure::NameTaken) if self.can_go_on_without_the_name().await? => {
                return Err(StoreError::Conflict.into());
            }
            writes => writes?,
        };
        if self.request.name.is_some() {
            names::refuse_if_blocked(self.service, &account.name).await?;
        }
        writes.push(link);
        self.made.push(account.id);
        self.service.store.commit(&writes).await?;
        Ok(account)
    }

    /// Another name can be made up, or a sign-in at the same moment has made the account.
    async fn can_go_on_without_the_name(&self) -> Result<bool, StoreError> {
        let lookup = Lookup { identities: &[self.identity.id()], ..Lookup::default() };
        Ok(self.request.name.is_none()
            || !self.service.store.read(lookup).await?.identities.is_empty())
    }

    fn link(&self, account: &mut Account) -> Result<Write, Failure> {
        if account.identities.len() >= MOST_IDENTITIES {
            return Err(Failure::TooManyIdentities { limit: MOST_IDENTITIES });
        }
        account.identities.push(self.identity.id());
        let (identity, linked_at) = (self.identity.clone(), self.service.now());
        Ok(Write::PutIdentity(IdentityRecord { identity, user: account.id, linked_at }))
    }

    fn key_record(&self, account: &Account) -> KeyRecord {
        let record = KeyRecord::new(self.key.digest(), account, self.service.now());
        KeyRecord { label: self.request.label.clone(), from_sign_in: true, ..record }
    }
}

/// Retires the oldest key that a sign-in made, if the account has no room for another.
async fn make_room(service: &Service, account: &mut Account) -> Result<Option<Write>, Failure> {
    if account.keys.len() < MOST_KEYS {
        return Ok(None);
    }
    let keys = keys_of(service, account).await?;
    // Some have been retired since the account was read.
    if keys.len() < account.keys.len() {
        return Err(StoreError::Conflict.into());
    }
    let oldest = keys.into_iter().find(|key| key.from_sign_in);
    let oldest = oldest.ok_or(Failure::TooManyKeys { limit: MOST_KEYS })?.digest;
    account.keys.retain(|digest| *digest != oldest);
    Ok(Some(Write::DeleteKey(oldest)))
}

/// Stops an identity from signing in to the caller's account. The keys that it has had stay, until
/// they are revoked.
///
/// # Errors
///
/// [`Failure::IdentityNotFound`].
pub async fn unlink(service: &Service, key: &UserKey, identity_id: &str) -> Result<(), Failure> {
    let mut may_be_done = false;
    retrying!(async {
        let mut account = service.caller(key).await?;
        match account.identities.iter().position(|id| id.to_string() == identity_id) {
            Some(place) => {
                let removal = Write::DeleteIdentity(account.identities.remove(place));
                let writes = [removal, Write::account_changed(account)];
                Ok(commit_noting_silence(service, &writes, &mut may_be_done).await?)
            }
            None if may_be_done => Ok(()),
            None => Err(Failure::IdentityNotFound),
        }
    })
}
