//! Signing up, the profile, the key, and leaving.

use axum::extract::State;
use axum::http::StatusCode;
use puzzlebox_service::{Service, accounts};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::{Body, NoFields};
use crate::input::extract::{Caller, IdempotencyKey};
use crate::input::values;
use crate::output::{Json, rfc3339};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
struct NewUser {
    /// Of any script, without `/`, control or invisible characters. Case makes no difference.
    #[schema(min_length = 1, max_length = 40)]
    name: String,
}

#[derive(Serialize, ToSchema)]
pub struct User {
    name: String,
    /// A secret that is shown only here. Send it as `Authorization: Bearer KEY`.
    #[schema(format = "uuid")]
    user_key: String,
    #[schema(format = DateTime)]
    created_at: String,
}

/// Sign up.
#[utoipa::path(post, path = "/v1/users", tag = "Users", request_body = NewUser,
    responses((status = 201, description = "The user and their key.", body = User)),
    extensions(("x-errors" = json!([Code::NameTaken]))),
)]
pub async fn create_user(
    State(service): State<Service>,
    body: Body,
) -> Result<(StatusCode, Json<User>), ApiError> {
    let name = values::name("name", &body.parse::<NewUser>()?.name)?;
    let user = accounts::sign_up(&service, name).await?;
    let (user_key, created_at) = (user.key.expose(), rfc3339(user.created_at));
    Ok((StatusCode::CREATED, Json(User { name: user.name.into(), user_key, created_at })))
}

#[derive(Serialize, ToSchema)]
pub struct Profile {
    name: String,
    #[schema(format = DateTime)]
    created_at: String,
    points: u64,
    /// One for each game and preset that the user has played.
    stats: Vec<PresetStats>,
    /// One for each game.
    streaks: Vec<DailyStreak>,
}

#[derive(Serialize, ToSchema)]
struct PresetStats {
    kind: &'static str,
    /// A preset's name, `daily`, or `custom` for custom settings and layouts.
    preset: String,
    /// Games started or joined.
    played: u64,
    won: u64,
    /// Of ranked wins.
    #[schema(required)]
    best_time_ms: Option<u64>,
}

/// Days in a row with a ranked win of the game's daily.
#[derive(Serialize, ToSchema)]
struct DailyStreak {
    kind: &'static str,
    /// Ending today or yesterday.
    current: u32,
    longest: u32,
}

impl From<puzzlebox_service::Profile> for Profile {
    fn from(profile: puzzlebox_service::Profile) -> Self {
        let stats = profile.stats.into_iter().map(|it| PresetStats {
            kind: it.kind.name(),
            preset: it.preset,
            played: it.tally.played,
            won: it.tally.won,
            best_time_ms: it.tally.best_ms,
        });
        let streaks = profile.streaks.iter();
        let streaks = streaks.map(|it| DailyStreak {
            kind: it.kind.name(),
            current: it.current,
            longest: it.longest,
        });
        Self {
            name: profile.name.into(),
            created_at: rfc3339(profile.created_at),
            points: profile.points,
            stats: stats.collect(),
            streaks: streaks.collect(),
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

#[derive(Serialize, ToSchema)]
pub struct NewKey {
    #[schema(format = "uuid")]
    user_key: String,
}

/// Replace your key.
///
/// The old one ends at once. With a random `Idempotency-Key` of 32 characters or more, a repeat
/// gets the same new key, so that a lost answer does not lose the account. A shorter one is a 400.
#[utoipa::path(post, path = "/v1/me/key", tag = "Users", params(IdempotencyKey), security(("user_key" = [])), responses(
    (status = 200, description = "The new key, shown only here.", body = NewKey),
))]
pub async fn replace_key(
    State(service): State<Service>,
    Caller(key): Caller,
    idempotency: IdempotencyKey,
    _: NoFields,
) -> Result<Json<NewKey>, ApiError> {
    let new = accounts::replace_key(&service, &key, idempotency.key.as_deref()).await?;
    Ok(Json(NewKey { user_key: new.expose() }))
}

/// Delete your account.
///
/// Removes the user, their key, games and ranking rows, takes their name out of shared games and
/// frees it. After a 503, repeat the request: the key is good for nothing else until it is done.
#[utoipa::path(delete, path = "/v1/me", tag = "Users", security(("user_key" = [])),
    responses((status = 204, description = "Deleted.")),
    extensions(("x-errors" = json!([Code::DeletionUnfinished]))),
)]
pub async fn delete_account(
    State(service): State<Service>,
    Caller(key): Caller,
    _: NoFields,
) -> Result<StatusCode, ApiError> {
    accounts::delete(&service, &key).await?;
    Ok(StatusCode::NO_CONTENT)
}
