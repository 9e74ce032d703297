//! A user's points, statistics and streaks.

use jiff::Timestamp;
use puzzlebox_games::Kind;

use crate::failure::Failure;
use crate::model::{Account, Name, Period, Ranking, Table, Tally, UserKey, day_of};
use crate::service::Service;

/// How a user has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// As they wrote it.
    pub name: Name,
    /// When they signed up.
    pub created_at: Timestamp,
    /// Of all their ranked wins.
    pub points: u64,
    /// One for each game and preset that they have played.
    pub stats: Vec<PresetStats>,
    /// One for each game.
    pub streaks: Vec<KindStreak>,
}

/// How a user has done at one game and preset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PresetStats {
    /// The game.
    pub kind: Kind,
    /// A preset's name, `daily` or `custom`.
    pub preset: String,
    /// The counts and the best time.
    pub tally: Tally,
}

/// Days in a row with a ranked win of one game's daily.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KindStreak {
    /// The game.
    pub kind: Kind,
    /// Ending today or yesterday.
    pub current: u32,
    /// The most that there have ever been.
    pub longest: u32,
}

impl Profile {
    pub(super) fn of(account: &Account, now: Timestamp) -> Self {
        let all_points = Table { ranking: Ranking::points(), period: Period::All };
        let stats = |(kind, preset, tally): (_, &str, _)| PresetStats {
            kind,
            preset: preset.into(),
            tally,
        };
        let streak = |&kind: &Kind| {
            let streak = account.streaks.get(kind.name()).cloned().unwrap_or_default();
            KindStreak { kind, current: streak.current(day_of(now)), longest: streak.longest }
        };
        Self {
            name: account.name.clone(),
            created_at: account.created_at,
            points: account.standings.get(&all_points).map_or(0, |standing| standing.value),
            stats: account.tallies().map(stats).collect(),
            streaks: Kind::ALL.iter().map(streak).collect(),
        }
    }
}

/// The caller's own profile. [`sign_up`](super::sign_up) has an example.
///
/// # Errors
///
/// [`Failure::UnknownKey`].
pub async fn profile(service: &Service, key: &UserKey) -> Result<Profile, Failure> {
    let account = retrying!(service.caller(key))?;
    Ok(Profile::of(&account, service.now()))
}
