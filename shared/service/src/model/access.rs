//! The ways into an account: its keys, and the identities that can sign in to it.

use jiff::Timestamp;

use super::account::{Account, Ban};
use super::keys::{IdentityId, KeyDigest, UserId};
use super::text::Label;
use super::unknown::Unknown;

/// No provider has this name, since theirs are URLs.
const SITE_ISSUER: &str = "site";

/// One of an account's keys. It holds all that an ordinary move needs to know of its caller.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct KeyRecord {
    pub digest: KeyDigest,
    pub user: UserId,
    pub label: Option<Label>,
    pub created_at: Timestamp,
    /// The account's version when the key was added. A key that a repeat can find again is derived
    /// from it, so a repeat never makes a revoked key a second time.
    pub number: u64,
    pub from_sign_in: bool,
    /// The account's deletion has begun, and the key is good for nothing but finishing it.
    pub closing: bool,
    /// A copy of the account's, so that a move need not read that.
    pub ban: Option<Ban>,
    /// The first release stored the whole account under its one key.
    pub old_account: Option<Box<Account>>,
    pub unknown: Unknown,
}

impl KeyRecord {
    pub fn new(digest: KeyDigest, account: &Account, created_at: Timestamp) -> Self {
        Self {
            digest,
            user: account.id,
            label: None,
            created_at,
            number: account.version,
            from_sign_in: false,
            closing: account.closing,
            ban: account.ban.clone(),
            old_account: None,
            unknown: Unknown::default(),
        }
    }
}

/// Someone as a sign-in provider knows them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// The provider.
    pub issuer: String,
    /// The provider's id for them, which never changes.
    pub subject: String,
}

impl Identity {
    /// The caller vouches for it, having checked the provider's token.
    pub fn new(issuer: impl Into<String>, subject: impl Into<String>) -> Self {
        Self { issuer: issuer.into(), subject: subject.into() }
    }

    /// Someone whom the site's own server has signed in, and knows as `external_id`.
    pub fn of_site(external_id: impl Into<String>) -> Self {
        Self::new(SITE_ISSUER, external_id)
    }

    pub(crate) fn is_of_site(&self) -> bool {
        self.issuer == SITE_ISSUER
    }

    /// What it is stored and unlinked by.
    pub fn id(&self) -> IdentityId {
        IdentityId::new(&self.issuer, &self.subject)
    }
}

/// The account that an identity signs in to.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct IdentityRecord {
    pub identity: Identity,
    pub user: UserId,
    pub linked_at: Timestamp,
}
