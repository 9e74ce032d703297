//! What every operation works with.

use std::sync::Arc;

use jiff::Timestamp;

use crate::clock::Clock;
use crate::failure::Failure;
use crate::lines::Lines;
use crate::model::quota::Quotas;
use crate::model::{Account, UserKey};
use crate::store::{Lookup, Store};

/// A store, a clock and the quotas. It is cheap to clone, and the clones share them.
#[derive(Clone)]
pub struct Service {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) quotas: Quotas,
    pub(crate) lines: Arc<Lines>,
    clock: Arc<dyn Clock>,
}

impl Service {
    /// The one `store` is `puzzlebox_dynamo::DynamoStore`. The [crate's page](crate) has an example.
    pub fn new(store: Arc<dyn Store>, clock: Arc<dyn Clock>, quotas: Quotas) -> Self {
        Self { store, clock, quotas, lines: Arc::default() }
    }

    /// The time on the service's clock.
    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// The account that `key` opens.
    pub(crate) async fn caller(&self, key: &UserKey) -> Result<Account, Failure> {
        admit(self.store.read(Lookup::account(&key.digest())).await?.account)
    }
}

/// Decides whether the account that a key led to may act.
pub(crate) fn admit(found: Option<Account>) -> Result<Account, Failure> {
    found.filter(|account| !account.closing).ok_or(Failure::UnknownKey)
}
