//! Users table, `key#DIGEST`: an account.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use puzzlebox_service::model::{Account, KeyDigest, Name, Run, Standing, Streak, Tally, Usage};
use puzzlebox_service::store::StoreError;
use serde::{Deserialize, Serialize};

use super::format::{Format, with_unknown};
use super::values::{Item, is_default, key_of, owner_key, user_in};
use crate::errors::unusable;
use crate::tables::USER_KEY;

const FORMAT: Format = Format { item: "an account", written: 1, newest_read: 1 };
const PREFIX: &str = "key#";

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "UserKey", skip_serializing)]
    key: String,
    #[serde(rename = "i")]
    id: String,
    #[serde(rename = "n")]
    name: String,
    #[serde(rename = "c")]
    created_ms: i64,
    #[serde(rename = "v")]
    version: u64,
    #[serde(rename = "x", default, skip_serializing_if = "is_default")]
    closing: bool,
    /// The hour, and its new games and hints.
    #[serde(rename = "q")]
    usage: (i64, u32, u32),
    /// Played, won, and the best time.
    #[serde(rename = "t")]
    tallies: BTreeMap<String, (u64, u64, Option<u64>)>,
    /// The longest, and the latest runs' first and last days.
    #[serde(rename = "d")]
    streaks: BTreeMap<String, (u32, Vec<(Date, Date)>)>,
    /// The value, and the microsecond that it was reached.
    #[serde(rename = "s")]
    standings: BTreeMap<String, (u64, i64)>,
}

pub(crate) fn key(digest: &KeyDigest) -> Item {
    key_of(USER_KEY, format!("{PREFIX}{}", digest.0))
}

pub(crate) fn write(account: &Account) -> Result<Item, StoreError> {
    let tallies =
        account.tallies.iter().map(|(label, it)| (label.clone(), (it.played, it.won, it.best_ms)));
    let streaks = account.streaks.iter().map(|(kind, it)| {
        (kind.clone(), (it.longest, it.runs.iter().map(|run| (run.first, run.last)).collect()))
    });
    let standings = account
        .standings
        .iter()
        .map(|(table, it)| (table.to_string(), (it.value, it.since.as_microsecond())));
    let stored = Stored {
        key: String::new(),
        id: owner_key(account.id),
        name: account.name.clone().into(),
        created_ms: account.created_at.as_millisecond(),
        version: account.version,
        closing: account.closing,
        usage: (account.usage.hour, account.usage.games, account.usage.hints),
        tallies: tallies.collect(),
        streaks: streaks.collect(),
        standings: standings.collect(),
    };
    Ok(with_unknown(FORMAT.encode(key(&account.digest), stored, None)?, &account.unknown))
}

pub(crate) fn read(item: Item) -> Result<Account, StoreError> {
    let (stored, unknown): (Stored, _) = FORMAT.decode(item)?;
    let (hour, games, hints) = stored.usage;
    let tallies = stored
        .tallies
        .into_iter()
        .map(|(label, (played, won, best_ms))| (label, Tally { played, won, best_ms }));
    let streaks = stored.streaks.into_iter().map(|(kind, (longest, runs))| {
        (
            kind,
            Streak {
                longest,
                runs: runs.into_iter().map(|(first, last)| Run { first, last }).collect(),
            },
        )
    });
    let standings = stored.standings.into_iter().map(|(table, (value, micros))| {
        let since = Timestamp::from_microsecond(micros).map_err(unusable)?;
        Ok((table.parse().map_err(unusable)?, Standing { value, since }))
    });
    Ok(Account {
        digest: KeyDigest(stored.key.trim_start_matches(PREFIX).to_owned()),
        id: user_in(&stored.id)?,
        name: Name::from_stored(stored.name),
        created_at: Timestamp::from_millisecond(stored.created_ms).map_err(unusable)?,
        version: stored.version,
        closing: stored.closing,
        usage: Usage { hour, games, hints },
        tallies: tallies.collect(),
        streaks: streaks.collect(),
        standings: standings.collect::<Result<_, StoreError>>()?,
        unknown,
    })
}
