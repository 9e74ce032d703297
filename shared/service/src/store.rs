//! What the service needs from a database.
//!
//! An item that a build cannot read harms only itself: a read reports such a game beside the
//! others, and a query leaves such a row out.

use std::ops::RangeInclusive;

use async_trait::async_trait;
use jiff::civil::Date;
use thiserror::Error;

use crate::model::{
    Account, Ban, BlockedWords, DayCounts, FoldedName, GameId, IdentityId, IdentityRecord,
    KeyDigest, KeyRecord, Listing, ListingKey, LogEntry, Lookalikes, NameRecord, Order, ReviewRow,
    ScoreRow, Seats, Segment, Skeleton, StoredGame, Table, Unreadable, UserId, Win,
};

#[derive(Clone, Debug, Error)]
pub enum StoreError {
    /// Nothing was written: a condition failed, or another write was in the way.
    #[error("too many requests are changing the same data")]
    Conflict,
    /// A write may or may not have happened.
    #[error("the store is unavailable: {0}")]
    Unavailable(String),
    /// Trying again will not help: damaged or newer data, a missing table, a denied permission.
    #[error("the store cannot serve this: {0}")]
    Unusable(String),
}

/// The items of one consistent read. No list may hold two alike.
#[derive(Clone, Copy, Default)]
pub struct Lookup<'a> {
    pub keys: &'a [KeyDigest],
    pub account: Option<&'a UserId>,
    pub identities: &'a [IdentityId],
    pub names: &'a [FoldedName],
    pub lookalikes: Option<&'a Skeleton>,
    pub blocked_words: bool,
    pub games: &'a [GameId],
}

impl<'a> Lookup<'a> {
    pub fn key(digest: &'a KeyDigest) -> Self {
        Self { keys: std::slice::from_ref(digest), ..Self::default() }
    }

    pub fn account(user: &'a UserId) -> Self {
        Self { account: Some(user), ..Self::default() }
    }

    pub fn name(name: &'a FoldedName) -> Self {
        Self { names: std::slice::from_ref(name), ..Self::default() }
    }

    pub fn blocked_words() -> Self {
        Self { blocked_words: true, ..Self::default() }
    }

    pub fn games(games: &'a [GameId]) -> Self {
        Self { games, ..Self::default() }
    }
}

/// The items that exist. No list is in any order.
#[derive(Default)]
pub struct Found {
    pub keys: Vec<KeyRecord>,
    pub account: Option<Account>,
    pub identities: Vec<IdentityRecord>,
    pub names: Vec<NameRecord>,
    pub lookalikes: Option<Lookalikes>,
    pub blocked_words: Option<BlockedWords>,
    /// Expired games stay readable for days, so they may be here.
    pub games: Vec<Result<StoredGame, Unreadable>>,
}

impl Found {
    /// The game at `id`, if one is stored.
    pub fn game(&self, id: &GameId) -> Result<Option<&StoredGame>, Unreadable> {
        let is_it = |game: &&Result<StoredGame, Unreadable>| match game {
            Ok(game) => game.id == *id,
            Err(game) => game.id == *id,
        };
        self.games.iter().find(is_it).map(Result::as_ref).transpose().map_err(Clone::clone)
    }
}

/// One change. `replaces` is the version that must be stored, or `None` if nothing may be.
#[derive(Debug)]
pub enum Write {
    PutAccount {
        account: Account,
        replaces: Option<u64>,
    },
    DeleteAccount {
        user: UserId,
        version: u64,
    },
    /// `replaces` is the version of the old account that lies in the key's place.
    PutKey {
        key: KeyRecord,
        replaces: Option<u64>,
    },
    /// Marks its account as being deleted.
    CloseKey(KeyDigest),
    /// Copies its account's ban to a key, or takes it off.
    MarkKey {
        digest: KeyDigest,
        ban: Option<Ban>,
    },
    DeleteKey(KeyDigest),
    /// Only if the identity is linked to no account.
    PutIdentity(IdentityRecord),
    DeleteIdentity(IdentityId),
    /// A record is replaced only while the same user holds the name, and is not leaving.
    PutName {
        name: NameRecord,
        replaces: Option<u64>,
    },
    /// Marks its holder as leaving.
    CloseName(FoldedName),
    DeleteName(FoldedName),
    PutLookalikes {
        list: Lookalikes,
        replaces: Option<u64>,
    },
    DeleteLookalikes {
        skeleton: Skeleton,
        version: u64,
    },
    PutBlockedWords {
        list: BlockedWords,
        replaces: Option<u64>,
    },
    PutGame {
        game: StoredGame,
        replaces: Option<u64>,
    },
    /// Changes who is in a game, and nothing else of it.
    PutSeats {
        seats: Seats,
        replaces: u64,
    },
    /// Only at `version`, if that is known.
    DeleteGame {
        id: GameId,
        version: Option<u64>,
    },
    PutListing(Listing),
    PutScore(ScoreRow),
    PutReview(ReviewRow),
    PutLogEntry(LogEntry),
    /// Adds to a day's statistics. A transaction may hold one.
    Count {
        day: Date,
        counts: DayCounts,
    },
    /// Deletes a listing, a score or any other of a user's rows.
    DeleteRow {
        owner: UserId,
        key: String,
    },
    /// `replaces` is the end of the segment that must be stored at the same start.
    PutSegment {
        table: Table,
        segment: Segment,
        replaces: Option<Order>,
    },
    /// Only if it still has the same end.
    DeleteSegment {
        table: Table,
        segment: Segment,
    },
}

impl Write {
    /// Stores an account's changes, unless another write came first.
    pub(crate) fn account_changed(mut account: Account) -> Self {
        let replaces = Some(account.version);
        account.version += 1;
        Self::PutAccount { account, replaces }
    }

    /// The same for a name.
    pub(crate) fn name_changed(mut name: NameRecord) -> Self {
        let replaces = Some(name.version);
        name.version += 1;
        Self::PutName { name, replaces }
    }

    /// The same for a game.
    pub(crate) fn game_changed(mut game: StoredGame) -> Self {
        let replaces = Some(game.version);
        game.version += 1;
        Self::PutGame { game, replaces }
    }

    /// The same for who is in a game.
    pub(crate) fn seats_changed(mut seats: Seats) -> Self {
        let replaces = seats.version;
        seats.version += 1;
        Self::PutSeats { seats, replaces }
    }
}

/// Which end of a ranking's range comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    BestFirst,
    WorstFirst,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counted {
    pub rows: u32,
    /// The last row counted, if the limit was reached.
    pub last: Option<Order>,
}

/// One of a user's rows, of any type and format.
#[derive(Clone, Debug)]
pub struct OwnedRow {
    pub key: String,
    pub content: Content,
}

/// As much of a row as deleting, renaming and rebuilding need.
#[derive(Clone, Debug)]
pub enum Content {
    Listing {
        game: GameId,
        win: Option<Win>,
    },
    Score(ScoreRow),
    Review(ReviewRow),
    LogEntry(LogEntry),
    /// It is damaged, or of a newer build.
    Unreadable,
}

impl OwnedRow {
    /// The game that it lists.
    pub(crate) fn game(&self) -> Option<&GameId> {
        if let Content::Listing { game, .. } = &self.content { Some(game) } else { None }
    }
}

/// An account that the migration has work for: an old one, or one with a rebuild left unfinished.
#[derive(Clone, Debug)]
pub struct Outdated {
    pub user: UserId,
    /// The key that it still lies under.
    pub key: Option<KeyDigest>,
}

#[derive(Debug, Default)]
pub struct OutdatedPage {
    pub accounts: Vec<Outdated>,
    pub unreadable: u64,
    pub next: Option<String>,
}

#[async_trait]
pub trait Store: Send + Sync {
    /// One round trip.
    async fn read(&self, lookup: Lookup<'_>) -> Result<Found, StoreError>;

    /// All of the writes or none, in one round trip.
    async fn commit(&self, writes: &[Write]) -> Result<(), StoreError>;

    /// Who is in a game, whatever its kind and version.
    async fn seats(&self, game: &GameId) -> Result<Option<Result<Seats, Unreadable>>, StoreError>;

    /// The outdated accounts among the next `limit` items of all users. It is the only scan, and
    /// no player's request makes it.
    async fn outdated(&self, after: Option<&str>, limit: usize)
    -> Result<OutdatedPage, StoreError>;

    /// A user's rows from the one with the key `from`: scores, reviews, practice games, games
    /// from the newest, and log entries.
    async fn rows_of(
        &self,
        owner: UserId,
        from: Option<&str>,
        limit: usize,
    ) -> Result<Vec<OwnedRow>, StoreError>;

    /// A user's listings within `keys`, highest first.
    async fn listings(
        &self,
        owner: UserId,
        keys: RangeInclusive<&ListingKey>,
        limit: usize,
    ) -> Result<Vec<Listing>, StoreError>;

    /// A user's row in `table`, or with `None` their rows in every table.
    async fn scores_of(
        &self,
        owner: UserId,
        table: Option<&Table>,
    ) -> Result<Vec<ScoreRow>, StoreError>;

    /// Rows of a ranking, from one end of `range`. They may lag behind recent writes.
    async fn scores(
        &self,
        table: &Table,
        range: RangeInclusive<Order>,
        sort: Sort,
        limit: usize,
    ) -> Result<Vec<ScoreRow>, StoreError>;

    /// Counts rows of a ranking, best first. They may lag behind recent writes.
    async fn count(
        &self,
        table: &Table,
        range: RangeInclusive<Order>,
        limit: u32,
    ) -> Result<Counted, StoreError>;

    /// The review queue from `first` on. It may lag behind recent writes.
    async fn review_queue(&self, first: Order, limit: usize) -> Result<Vec<ReviewRow>, StoreError>;

    /// The operator's log from `latest` back. It may lag behind recent writes.
    async fn log(&self, latest: Order, limit: usize) -> Result<Vec<LogEntry>, StoreError>;

    /// The entries of that log which concern one user, oldest first.
    async fn log_about(&self, user: UserId) -> Result<Vec<LogEntry>, StoreError>;

    /// The parts of some days' statistics, in any order. A day has up to 256.
    async fn day_counts(
        &self,
        days: RangeInclusive<Date>,
    ) -> Result<Vec<(Date, DayCounts)>, StoreError>;

    /// The segments that start at or before `order`, nearest first.
    async fn segments(
        &self,
        table: &Table,
        order: Order,
        limit: usize,
    ) -> Result<Vec<Segment>, StoreError>;
}
