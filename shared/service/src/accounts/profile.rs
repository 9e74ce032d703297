//! A user's points, statistics and streaks.

use jiff::Timestamp;
use puzzlebox_games::Kind;

use super::names;
use crate::failure::Failure;
use crate::model::{Account, GameKey, Name, Period, PlayerId, Ranking, Table, Tally, UserKey};
use crate::service::Service;

/// How a user has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// As they wrote it.
    pub name: Name,
    /// Their public id.
    pub player_id: PlayerId,
    /// When they signed up.
    pub created_at: Timestamp,
    /// When they may next change their name, or `None` if they may now.
    pub next_rename_at: Option<Timestamp>,
    /// Of all their ranked wins.
    pub points: u64,
    /// One for each game and preset that they have played.
    pub stats: Vec<PresetStats>,
    /// One for each game.
    pub streaks: Vec<KindStreak>,
}

/// What anyone may know of a user.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PublicProfile {
    /// As they wrote it.
    pub name: Name,
    /// Their public id.
    pub player_id: PlayerId,
    /// Of all their ranked wins.
    pub points: u64,
    /// One for each game and preset that they have played.
    pub stats: Vec<PresetStats>,
    /// One for each game.
    pub streaks: Vec<KindStreak>,
    /// The account is an old one that has been neither used nor [migrated](crate::Migration), so
    /// its statistics and streaks cannot be found from its name, and are left empty.
    pub partial: bool,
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
    /// The game of the best time. An old one has none until it is [migrated](crate::Migration).
    pub best_game: Option<GameKey>,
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

fn all_points() -> Table {
    Table { ranking: Ranking::points(), period: Period::All }
}

impl Profile {
    pub(crate) fn of(account: &Account, service: &Service) -> Self {
        let stats = |(kind, preset, tally, best_game): (_, &str, _, _)| PresetStats {
            kind,
            preset: preset.into(),
            tally,
            best_game,
        };
        let streak = |&kind: &Kind| {
            let streak = account.streaks.get(kind.name()).cloned().unwrap_or_default();
            KindStreak { kind, current: streak.current(service.today()), longest: streak.longest }
        };
        Self {
            name: account.name.clone(),
            player_id: account.id.into(),
            created_at: account.created_at,
            next_rename_at: account.next_rename_at(service.now()),
            points: account.standings.get(&all_points()).map_or(0, |standing| standing.value),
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
    Ok(Profile::of(&account, service))
}

/// The profile of whoever holds `name`, or a name that looks like it.
///
/// ```
/// # use puzzlebox_service::{accounts, model::Name};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// let ipek = accounts::sign_up(&service, Name::read("İpek")?, None).await?;
/// let found = accounts::public_profile(&service, &Name::read("ipek")?).await?;
/// assert_eq!(found.player_id, ipek.player_id);
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::UserNotFound`], also for a banned player.
pub async fn public_profile(service: &Service, name: &Name) -> Result<PublicProfile, Failure> {
    let holder = retrying!(names::holder(service, name))?.filter(|holder| !holder.closing);
    let holder = holder.ok_or(Failure::UserNotFound)?;
    if let Some(account) = retrying!(service.open_account(holder.user))? {
        if account.ban.is_some() {
            return Err(Failure::UserNotFound);
        }
        let Profile { name, player_id, points, stats, streaks, .. } =
            Profile::of(&account, service);
        return Ok(PublicProfile { name, player_id, points, stats, streaks, partial: false });
    }
    let points = retrying!(service.store.scores_of(holder.user, Some(&all_points())))?.pop();
    Ok(PublicProfile {
        name: holder.name,
        player_id: holder.user.into(),
        points: points.map_or(0, |row| row.score.value()),
        stats: Vec::new(),
        streaks: Vec::new(),
        partial: true,
    })
}
