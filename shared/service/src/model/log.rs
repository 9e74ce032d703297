//! The record of what the operator did.

use jiff::Timestamp;

use super::account::Account;
use super::keys::{GameKey, PlayerId, UserId};
use super::name::Name;
use super::ranking::Order;
use super::text::Reason;

/// One action. It is written in the transaction that does it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct LogEntry {
    /// Its place in the log, which holds its time.
    pub order: Order,
    /// Such as `ban`. It is text, so that a build can show what a newer one did.
    pub action: String,
    pub reason: Option<Reason>,
    pub player_id: Option<PlayerId>,
    pub game: Option<GameKey>,
    pub detail: Option<String>,
    /// Whom it concerns, for as long as they have an account.
    pub subject: Option<Subject>,
}

/// The part of an entry that goes when its player is deleted.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Subject {
    pub user: UserId,
    /// As it was once the action was done.
    pub name: Name,
    /// Of a rename.
    pub former_name: Option<Name>,
}

impl LogEntry {
    pub(crate) fn new(action: &str, reason: Option<&Reason>, now: Timestamp) -> Self {
        Self {
            order: Order::in_time(now, rand::random()),
            action: action.to_owned(),
            reason: reason.cloned(),
            player_id: None,
            game: None,
            detail: None,
            subject: None,
        }
    }

    pub(crate) fn about(self, account: &Account) -> Self {
        let subject = Subject { user: account.id, name: account.name.clone(), former_name: None };
        Self { player_id: Some(account.id.into()), subject: Some(subject), ..self }
    }

    pub(crate) fn formerly(self, name: Name) -> Self {
        let subject = self.subject.map(|it| Subject { former_name: Some(name), ..it });
        Self { subject, ..self }
    }

    pub(crate) fn without_names(self) -> Self {
        Self { subject: None, ..self }
    }

    pub fn at(&self) -> Timestamp {
        self.order.time()
    }
}
