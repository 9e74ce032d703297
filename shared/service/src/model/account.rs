//! A user, and the record of who holds a name.

use std::collections::BTreeMap;

use jiff::Timestamp;
use puzzlebox_games::Kind;
use uuid::Uuid;

use super::game::{GameRecord, Player};
use super::keys::{KeyDigest, PracticeId, UserId};
use super::name::Name;
use super::quota::Usage;
use super::ranking::{Standing, Table};
use super::streak::Streak;
use super::unknown::Unknown;

/// Everything that a request needs to know about its caller, so that one read serves even the
/// move that wins.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Account {
    pub digest: KeyDigest,
    pub id: UserId,
    pub name: Name,
    pub created_at: Timestamp,
    pub version: u64,
    /// Deletion has begun, and the key is good for nothing but finishing it.
    pub closing: bool,
    pub usage: Usage,
    /// By `KIND/PRESET`, where the preset may also be `daily` or `custom`.
    pub tallies: BTreeMap<String, Tally>,
    /// By kind.
    pub streaks: BTreeMap<String, Streak>,
    /// The user's rows in the tables that can still change.
    pub standings: BTreeMap<Table, Standing>,
    pub unknown: Unknown,
}

/// Who holds a name, and what has been made under it without a key.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct NameRecord {
    pub name: Name,
    pub user: UserId,
    pub version: u64,
    /// The user's deletion has begun.
    pub closing: bool,
    /// In the order that they were last started.
    pub practice_games: Vec<PracticeId>,
    pub unknown: Unknown,
}

/// How a user has done at one game and preset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games started or joined.
    pub played: u64,
    /// Games won, ranked or not.
    pub won: u64,
    /// The shortest time of a ranked win.
    pub best_ms: Option<u64>,
}

impl Account {
    pub(crate) fn new(digest: KeyDigest, name: Name, created_at: Timestamp) -> Self {
        Self {
            digest,
            id: UserId(Uuid::new_v4()),
            name,
            created_at,
            version: 0,
            closing: false,
            usage: Usage::default(),
            tallies: BTreeMap::new(),
            streaks: BTreeMap::new(),
            standings: BTreeMap::new(),
            unknown: Unknown::default(),
        }
    }

    /// Gives the user the game's next seat, and counts it as one that they played.
    pub(crate) fn take_seat(&mut self, game: &mut GameRecord) {
        self.tally(game).played += 1;
        let player = Player { id: self.id, name: self.name.clone(), number: self.version };
        game.players.push(Some(player));
    }

    pub(crate) fn tally(&mut self, game: &GameRecord) -> &mut Tally {
        let preset = match (game.daily, &game.preset) {
            (Some(_), _) => "daily",
            (None, Some(preset)) => preset,
            (None, None) => "custom",
        };
        self.tallies.entry(format!("{}/{preset}", game.kind().name())).or_default()
    }

    /// Each tally of a game that this build has, with its kind and preset.
    pub(crate) fn tallies(&self) -> impl Iterator<Item = (Kind, &str, Tally)> {
        self.tallies.iter().filter_map(|(label, &tally)| {
            let (kind, preset) = label.split_once('/')?;
            Some((Kind::named(kind)?, preset, tally))
        })
    }
}

impl NameRecord {
    pub(crate) fn of(account: &Account) -> Self {
        Self {
            name: account.name.clone(),
            user: account.id,
            version: 0,
            closing: false,
            practice_games: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}
