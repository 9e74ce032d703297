//! What the site's operator can do. Every function takes an [`Operator`], which only the right key
//! can make.
//!
//! An action is logged in the transaction that does it. Asking again for what is already so changes
//! and logs nothing, so each is safe to repeat.

mod blocked_names;
mod dailies;
mod log;
mod players;
mod review;
mod statistics;

pub use self::blocked_names::{blocked_words, set_blocked_words};
pub use self::dailies::set_daily;
pub use self::log::log;
pub use self::players::{PlayerChange, PlayerFile, add_key, change, delete, look_up, sign_in};
pub use self::review::{Queued, Ruled, replay, review_queue, rule};
pub use self::statistics::statistics;
use crate::failure::Failure;
use crate::model::{OperatorKey, Order};
use crate::service::Service;

/// The service, as someone who has shown the operator's key may use it.
pub struct Operator {
    service: Service,
}

impl Operator {
    /// # Errors
    ///
    /// [`Failure::NoOperator`] whatever the key, and otherwise [`Failure::NotOperator`].
    pub fn admit(service: &Service, key: &str) -> Result<Self, Failure> {
        let expected = service.operator.ok_or(Failure::NoOperator)?;
        // Digests are compared, so the time that it takes tells nothing of the key.
        let is_right = OperatorKey::read(key).is_ok_and(|key| key.digest() == expected);
        is_right.then(|| Self { service: service.clone() }).ok_or(Failure::NotOperator)
    }
}

/// Part of a list, and the place from which the rest goes on.
#[derive(Debug)]
pub struct Part<T> {
    pub entries: Vec<T>,
    pub next: Option<Order>,
}

impl<T> Part<T> {
    /// `rows` were read with a limit of one more than `limit`.
    fn of(mut rows: Vec<T>, limit: usize, order: impl Fn(&T) -> Order) -> Self {
        let next = rows.get(limit).map(order);
        rows.truncate(limit);
        Self { entries: rows, next }
    }
}
