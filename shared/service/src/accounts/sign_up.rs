//! Making an account.

use jiff::Timestamp;

use crate::failure::Failure;
use crate::model::{Account, Name, NameRecord, UserKey};
use crate::service::Service;
use crate::store::{Lookup, Write};

/// A new user.
#[derive(Debug)]
#[non_exhaustive]
pub struct SignedUp {
    /// As they wrote it.
    pub name: Name,
    /// It is stored only as a digest, so this is the one chance to keep it.
    pub key: UserKey,
    /// When the account was made.
    pub created_at: Timestamp,
}

/// Makes an account with that name.
///
/// ```
/// # use puzzlebox_service::{Failure, accounts, model::Name};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let ada = accounts::sign_up(&service, Name::parse("Ada")?).await?;
/// assert_eq!(accounts::profile(&service, &ada.key).await?.points, 0);
///
/// let namesake = accounts::sign_up(&service, Name::parse("ADA")?).await;
/// assert!(matches!(namesake, Err(Failure::NameTaken)));
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::NameTaken`].
pub async fn sign_up(service: &Service, name: Name) -> Result<SignedUp, Failure> {
    if name.folded() == Name::departed().folded() {
        return Err(Failure::NameTaken);
    }
    let key = UserKey::random();
    let account = Account::new(key.digest(), name, service.now());
    retrying!(try_sign_up(service, &account))?;
    Ok(SignedUp { name: account.name, key, created_at: account.created_at })
}

async fn try_sign_up(service: &Service, account: &Account) -> Result<(), Failure> {
    match service.store.read(Lookup::name(&account.name.folded())).await?.name {
        // An earlier attempt made the account and lost its reply.
        Some(name) if name.user == account.id => Ok(()),
        Some(_) => Err(Failure::NameTaken),
        None => {
            let writes = [
                Write::PutName { name: NameRecord::of(account), replaces: None },
                Write::PutAccount { account: account.clone(), replaces: None },
            ];
            Ok(service.store.commit(&writes).await?)
        }
    }
}
