//! The values that the service keeps in its store. Nothing here knows of the store or of a request.

mod account;
mod game;
mod keys;
mod listing;
mod name;
mod period;
pub(crate) mod quota;
mod ranking;
pub(crate) mod receipts;
mod streak;
mod unknown;

pub use self::account::Tally;
pub use self::keys::{GameId, GameKey, UserKey};
pub use self::name::{BadName, Name};
pub use self::period::{BadPeriod, Period};
pub(crate) use self::period::{day_of, end_of};
pub use self::quota::Usage;
pub use self::ranking::{Order, Ranking, Score, Table};
pub use self::receipts::Idempotency;
#[doc(hidden)]
pub use self::{
    account::{Account, NameRecord},
    game::{GameRecord, Player, Seats, StoredGame, Unreadable},
    keys::{KeyDigest, PracticeId, UserId},
    listing::{Listing, ListingKey},
    name::FoldedName,
    ranking::{Segment, Standing},
    receipts::{Receipt, Receipts},
    streak::{Run, Streak},
    unknown::Unknown,
};
