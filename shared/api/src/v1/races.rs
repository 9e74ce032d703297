//! Making, joining, starting and watching races.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use puzzlebox_games::{Choices, Kind};
use puzzlebox_service::{Service, races};
use serde::Deserialize;
use serde_aux::serde_introspection::serde_introspect;
use utoipa::ToSchema;

use super::puzzle;
use super::race::{self, Race, RaceMode};
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::{Body, NoFields};
use crate::input::extract::{Caller, CallerIfAny, IdempotencyKey, RacePath};
use crate::input::unset::unless_blank;
use crate::input::values::{self, Whole, one_of};
use crate::words;

/// Each with whether it is open.
const MODES: [(&str, bool); 2] = [("live", false), ("open", true)];

/// `kind`, at most one of `preset`, custom settings and `layout`, and how the race is run.
// The puzzle's fields are read as a new game's, and `openapi::games` copies their schema from there.
#[derive(Deserialize, ToSchema)]
struct NewRace {
    /// `live`, the default, starts everyone together. In an `open` race, joining starts your clock.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<RaceMode>)]
    mode: Option<String>,
    /// 100 by default.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<u32>, minimum = 2, maximum = 100)]
    max_players: Option<Whole>,
    /// When an open race ends: within 7 days, and after one by default.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(format = DateTime)]
    closes_at: Option<String>,
    /// For each racer. It is at most the game's own limit, and that by default. In a game that has
    /// none, a live race allows 900 by default.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<u32>, minimum = 10, maximum = 3600)]
    time_limit_secs: Option<Whole>,
}

/// Make a race.
///
/// You are its host, and in a live race its first player. It spends one of your hourly new games.
#[utoipa::path(post, path = "/v1/races", tag = "Races", security(("user_key" = [])),
    params(IdempotencyKey),
    request_body = NewRace,
    responses((status = 201, description = "The race.", body = Race)),
    extensions(("x-errors" = json!([
        Code::IdempotencyKeyReused, Code::OverQuota, Code::TooManyAtOnce,
    ]))),
)]
pub async fn new_race(
    State(service): State<Service>,
    Caller(key): Caller,
    idempotency: IdempotencyKey,
    body: Body,
) -> Result<(StatusCode, Response), ApiError> {
    let NewRace { mode, max_players, closes_at, time_limit_secs } = body.parse()?;
    let mode = mode.map(|text| one_of("mode", &text, &MODES, |(name, _)| name)).transpose()?;
    let asked = races::NewRace {
        puzzle: puzzle::asked_for_beside(serde_introspect::<NewRace>(), &body)?,
        is_open: mode.is_some_and(|(_, is_open)| is_open),
        max_players: max_players.map(|most| most.0),
        closes_at: closes_at.map(|text| values::time("closes_at", &text)).transpose()?,
        time_limit_secs: time_limit_secs.map(|limit| limit.0),
    };
    let made = races::create(&service, &key, &asked, idempotency.of(&body)).await?;
    Ok((StatusCode::CREATED, race::respond(made)))
}

/// Get a race.
///
/// Anyone may watch. With a racer's key, the answer names their own game.
#[utoipa::path(get, path = "/v1/races/{race_key}", tag = "Races", security((), ("user_key" = [])),
    params(RacePath, ("If-None-Match" = Option<String>, Header, nullable = false, description = "An earlier answer's `ETag`.")),
    responses(
        (status = 200, description = "The race.", body = Race, headers(("ETag" = String))),
        (status = 304, description = "Unchanged, but for the fields that end in `_in_ms`."),
    ),
    extensions(("x-errors" = json!([Code::RaceNotFound]))),
)]
pub async fn get_race(
    State(service): State<Service>,
    CallerIfAny(key): CallerIfAny,
    RacePath { race_key }: RacePath,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    Ok(race::respond_to(&headers, races::look(&service, key.as_ref(), race_key).await?))
}

/// Join a race.
///
/// A live race can be joined in its lobby. Joining an open one starts your clock. Joining again
/// changes nothing.
#[utoipa::path(post, path = "/v1/races/{race_key}/players", tag = "Races", security(("user_key" = [])),
    params(RacePath),
    responses((status = 200, description = "The race.", body = Race)),
    extensions(("x-errors" = json!([
        Code::RaceNotFound, Code::LateJoin, Code::RaceFull, Code::RaceFinished, Code::NotJoinable,
        Code::OverQuota,
    ]))),
)]
pub async fn join_race(
    State(service): State<Service>,
    Caller(key): Caller,
    RacePath { race_key }: RacePath,
    _: NoFields,
) -> Result<Response, ApiError> {
    Ok(race::respond(races::join(&service, &key, race_key).await?))
}

/// Leave a race.
///
/// Once it has been started, this gives up your game and your place. A result that you have stands.
#[utoipa::path(delete, path = "/v1/races/{race_key}/players", tag = "Races", security(("user_key" = [])),
    params(RacePath),
    responses((status = 204, description = "You are not racing.")),
    extensions(("x-errors" = json!([Code::RaceNotFound]))),
)]
pub async fn leave_race(
    State(service): State<Service>,
    Caller(key): Caller,
    RacePath { race_key }: RacePath,
    _: NoFields,
) -> Result<StatusCode, ApiError> {
    races::leave(&service, &key, race_key).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start a race that you host.
///
/// Everyone's clock runs 3 seconds later. Starting again changes nothing. Any racer may start a
/// rematch that nobody has joined for a minute.
#[utoipa::path(post, path = "/v1/races/{race_key}/start", tag = "Races", security(("user_key" = [])),
    params(RacePath),
    responses((status = 200, description = "The race.", body = Race)),
    extensions(("x-errors" = json!([Code::RaceNotFound, Code::NotHost, Code::TooFewPlayers]))),
)]
pub async fn start_race(
    State(service): State<Service>,
    Caller(key): Caller,
    RacePath { race_key }: RacePath,
    _: NoFields,
) -> Result<Response, ApiError> {
    Ok(race::respond(races::start(&service, &key, race_key).await?))
}

/// Race again, on a new puzzle.
///
/// Everyone who asks gets the same race. The first is its host, and the others join its lobby if
/// they still can.
#[utoipa::path(post, path = "/v1/races/{race_key}/rematch", tag = "Races", security(("user_key" = [])),
    params(RacePath),
    responses((status = 200, description = "The next race.", body = Race)),
    extensions(("x-errors" = json!([
        Code::RaceNotFound, Code::NotInRace, Code::RaceUnfinished, Code::OverQuota,
    ]))),
)]
pub async fn rematch_race(
    State(service): State<Service>,
    Caller(key): Caller,
    RacePath { race_key }: RacePath,
    _: NoFields,
) -> Result<Response, ApiError> {
    Ok(race::respond(races::rematch(&service, &key, race_key).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewMatch {
    #[schema(value_type = words::Kind)]
    kind: String,
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<words::Preset>)]
    preset: Option<String>,
}

/// Find a rival for a quick match.
///
/// The race starts by itself when a second player asks for the same preset. While you wait, repeat
/// this or get the race at least every 15 seconds, or you count as gone.
#[utoipa::path(post, path = "/v1/matches", tag = "Races", security(("user_key" = [])),
    request_body = NewMatch,
    responses((status = 200, description = "The race, which is the same until your game is over.", body = Race)),
    extensions(("x-errors" = json!([Code::OverQuota]))),
)]
pub async fn find_match(
    State(service): State<Service>,
    Caller(key): Caller,
    body: Body,
) -> Result<Response, ApiError> {
    let NewMatch { kind, preset } = body.parse()?;
    let kind = one_of("kind", &kind, Kind::ALL, Kind::name)?;
    let chosen = kind.choose(&Choices::of_preset(preset.as_deref())).map_err(ApiError::field)?;
    let preset = chosen.preset.ok_or_else(|| ApiError::field("missing field `preset`"))?;
    Ok(race::respond(races::find_match(&service, &key, preset).await?))
}
