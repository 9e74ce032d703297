//! What the service needs from a database.
//!
//! An item that a build cannot read harms only itself: a read reports such a game beside the
//! others, and a query leaves such a row out.

use std::ops::RangeInclusive;

use async_trait::async_trait;
use thiserror::Error;

use crate::model::{
    Account, FoldedName, GameId, KeyDigest, Listing, ListingKey, NameRecord, Order, Score, Seats,
    Segment, StoredGame, Table, Unreadable, UserId,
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

/// The items of one consistent read.
#[derive(Clone, Copy, Default)]
pub struct Lookup<'a> {
    pub account: Option<&'a KeyDigest>,
    pub name: Option<&'a FoldedName>,
    /// No two alike.
    pub games: &'a [GameId],
}

impl<'a> Lookup<'a> {
    pub fn account(digest: &'a KeyDigest) -> Self {
        Self { account: Some(digest), ..Self::default() }
    }

    pub fn name(name: &'a FoldedName) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    pub fn games(games: &'a [GameId]) -> Self {
        Self { games, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Found {
    pub account: Option<Account>,
    pub name: Option<NameRecord>,
    /// In no order. Expired games stay readable for days, so they may be here.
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
        digest: KeyDigest,
        version: u64,
    },
    /// A record is replaced only while the same user holds the name, and is not leaving.
    PutName {
        name: NameRecord,
        replaces: Option<u64>,
    },
    /// Marks its holder as leaving.
    CloseName(FoldedName),
    DeleteName(FoldedName),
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
    PutScore(Score),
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

/// One of a user's rows, of any type and version, with as much of it as deleting it needs.
#[derive(Clone, Debug)]
pub struct OwnedRow {
    pub key: String,
    /// The game that it lists.
    pub game: Option<GameId>,
    /// The place in a ranking that it holds.
    pub score: Option<Score>,
}

#[async_trait]
pub trait Store: Send + Sync {
    /// One round trip.
    async fn read(&self, lookup: Lookup<'_>) -> Result<Found, StoreError>;

    /// All of the writes or none, in one round trip.
    async fn commit(&self, writes: &[Write]) -> Result<(), StoreError>;

    /// Who is in a game, whatever its kind and version.
    async fn seats(&self, game: &GameId) -> Result<Option<Result<Seats, Unreadable>>, StoreError>;

    /// Some of a user's rows, their scores first.
    async fn rows_of(&self, owner: UserId, limit: usize) -> Result<Vec<OwnedRow>, StoreError>;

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
    ) -> Result<Vec<Score>, StoreError>;

    /// Rows of a ranking, from one end of `range`. They may lag behind recent writes.
    async fn scores(
        &self,
        table: &Table,
        range: RangeInclusive<Order>,
        sort: Sort,
        limit: usize,
    ) -> Result<Vec<Score>, StoreError>;

    /// Counts rows of a ranking, best first. They may lag behind recent writes.
    async fn count(
        &self,
        table: &Table,
        range: RangeInclusive<Order>,
        limit: u32,
    ) -> Result<Counted, StoreError>;

    /// The segments that start at or before `order`, nearest first.
    async fn segments(
        &self,
        table: &Table,
        order: Order,
        limit: usize,
    ) -> Result<Vec<Segment>, StoreError>;
}
