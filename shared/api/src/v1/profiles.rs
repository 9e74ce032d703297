//! Profiles, and the name on them.

use axum::extract::State;
use puzzlebox_service::model::Name;
use puzzlebox_service::{Failure, KindStreak, Service, accounts};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::users::NewUser;
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{Caller, Segments};
use crate::input::values;
use crate::output::{Json, rfc3339};
use crate::words::{self, closed_set};

#[derive(Serialize, ToSchema)]
pub struct Profile {
    name: String,
    /// Public, and never changes.
    player_id: String,
    #[schema(format = DateTime)]
    created_at: String,
    /// Null if the name can be changed now.
    #[schema(required, format = DateTime)]
    next_rename_at: Option<String>,
    points: u64,
    /// One for each game and preset that the user has played.
    stats: Vec<PresetStats>,
    /// One for each game.
    streaks: Vec<DailyStreak>,
}

#[derive(Serialize, ToSchema)]
pub struct PublicProfile {
    name: String,
    /// Never changes.
    player_id: String,
    points: u64,
    /// One for each game and preset that the user has played.
    stats: Vec<PresetStats>,
    /// One for each game.
    streaks: Vec<DailyStreak>,
    /// Present, and true, for an old account that has not been migrated. Its `stats` and `streaks`
    /// are then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<bool>,
}

closed_set! {
    /// A preset's name, `daily`, or `custom` for custom settings and layouts.
    StatsPreset = words::presets().chain(["daily", "custom"])
}

#[derive(Serialize, ToSchema)]
struct PresetStats {
    #[schema(value_type = words::Kind)]
    kind: &'static str,
    #[schema(value_type = StatsPreset)]
    preset: String,
    /// Games started or joined.
    played: u64,
    won: u64,
    /// Of ranked wins.
    #[schema(required)]
    best_time_ms: Option<u64>,
    /// The game of the best time, which has a replay.
    #[schema(required, format = "uuid")]
    game_key: Option<String>,
}

impl From<puzzlebox_service::PresetStats> for PresetStats {
    fn from(stats: puzzlebox_service::PresetStats) -> Self {
        Self {
            kind: stats.kind.name(),
            preset: stats.preset,
            played: stats.tally.played,
            won: stats.tally.won,
            best_time_ms: stats.tally.best_ms,
            game_key: stats.best_game.map(|key| key.to_string()),
        }
    }
}

/// Days in a row with a ranked win of the game's daily.
#[derive(Serialize, ToSchema)]
struct DailyStreak {
    #[schema(value_type = words::Kind)]
    kind: &'static str,
    /// Ending today or yesterday.
    current: u32,
    longest: u32,
}

impl From<KindStreak> for DailyStreak {
    fn from(streak: KindStreak) -> Self {
        Self { kind: streak.kind.name(), current: streak.current, longest: streak.longest }
    }
}

impl From<puzzlebox_service::Profile> for Profile {
    fn from(profile: puzzlebox_service::Profile) -> Self {
        Self {
            name: profile.name.into(),
            player_id: profile.player_id.to_string(),
            created_at: rfc3339(profile.created_at),
            next_rename_at: profile.next_rename_at.map(rfc3339),
            points: profile.points,
            stats: profile.stats.into_iter().map(PresetStats::from).collect(),
            streaks: profile.streaks.into_iter().map(DailyStreak::from).collect(),
        }
    }
}

/// Get your points, statistics and streaks.
#[utoipa::path(get, path = "/v1/me", tag = "Users", security(("user_key" = [])), responses(
    (status = 200, description = "The profile.", body = Profile),
))]
pub async fn get_profile(
    State(service): State<Service>,
    Caller(key): Caller,
) -> Result<Json<Profile>, ApiError> {
    Ok(Json(accounts::profile(&service, &key).await?.into()))
}

/// Change your name.
///
/// At most once in 24 hours. Rankings and games then show the new name, and the old one is free.
/// Asking for the name that you have changes nothing, so after a 503, repeat the request.
#[utoipa::path(patch, path = "/v1/me", tag = "Users", security(("user_key" = [])), request_body = NewUser,
    responses((status = 200, description = "The profile.", body = Profile)),
    extensions(("x-errors" = json!([Code::NameTaken, Code::NameBlocked, Code::OverQuota, Code::RenameUnfinished]))),
)]
pub async fn rename(
    State(service): State<Service>,
    Caller(key): Caller,
    body: Body,
) -> Result<Json<Profile>, ApiError> {
    let name = values::name("name", &body.parse::<NewUser>()?.name)?;
    Ok(Json(accounts::rename(&service, &key, name).await?.into()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct UserPath {
    /// In any letter case.
    #[param(example = "Ada")]
    name: String,
}

impl UserPath {
    /// What is no name is nobody's.
    pub fn name(&self) -> Result<Name, Failure> {
        Name::read(&self.name).map_err(|_| Failure::UserNotFound)
    }
}

/// Get a player's public profile.
///
/// A banned player has none.
#[utoipa::path(get, path = "/v1/users/{name}", tag = "Users", params(UserPath),
    responses((status = 200, description = "The profile.", body = PublicProfile)),
    extensions(("x-errors" = json!([Code::UserNotFound]))),
)]
pub async fn get_public_profile(
    State(service): State<Service>,
    Segments(user): Segments<UserPath>,
) -> Result<Json<PublicProfile>, ApiError> {
    let profile = accounts::public_profile(&service, &user.name()?).await?;
    Ok(Json(PublicProfile {
        name: profile.name.into(),
        player_id: profile.player_id.to_string(),
        points: profile.points,
        stats: profile.stats.into_iter().map(PresetStats::from).collect(),
        streaks: profile.streaks.into_iter().map(DailyStreak::from).collect(),
        partial: profile.partial.then_some(true),
    }))
}
