//! Tickets for sockets.

use axum::extract::State;
use axum::http::HeaderMap;
use headers::{HeaderMapExt, Host};
use puzzlebox_service::model::{GameKey, RaceKey, Topic};
use puzzlebox_service::{Failure, Service, live};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{CallerIfAny, missing};
use crate::input::unset::unless_blank;
use crate::output::Json;

/// Where a server that has no socket URL of its own opens sockets.
pub const SOCKET_PATH: &str = "/v1/live/socket";

/// One of the two.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"race_key": "5b0e7c52-9a41-4f0b-8c3d-6e2f1a7d9b40"})))]
struct NewTicket {
    /// Any race. With a racer's key, the messages name their own game.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(format = "uuid")]
    race_key: Option<String>,
    /// A game that you are in.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(format = "uuid")]
    game_key: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Ticket {
    /// Opens one WebSocket, within 30 seconds.
    url: String,
}

/// Get the URL of a WebSocket that tells of a race's or a game's changes.
///
/// Each message is a `Push`: `{race}` or `{game_key, version}`. The socket takes none. It says
/// nothing when it opens, and a message can be lost, so get the race or game once it is open, and
/// now and then.
#[utoipa::path(post, path = "/v1/live", tag = "Races", security((), ("user_key" = [])),
    request_body = NewTicket,
    responses((status = 200, description = "The URL.", body = Ticket)),
    extensions(("x-errors" = json!([Code::RaceNotFound, Code::GameNotFound, Code::OverQuota]))),
)]
pub async fn new_ticket(
    State(service): State<Service>,
    CallerIfAny(key): CallerIfAny,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Ticket>, ApiError> {
    let NewTicket { race_key, game_key } = body.parse()?;
    let topic = match (race_key, game_key) {
        (Some(race), None) => Topic::Race(RaceKey::parse(&race).ok_or(Failure::RaceNotFound)?),
        (None, Some(_)) if key.is_none() => return Err(missing("your user key")),
        (None, Some(game)) => Topic::Game(GameKey::parse(&game).ok_or(Failure::GameNotFound)?),
        _ => return Err(ApiError::field("send one of race_key and game_key")),
    };
    let base = service.socket_url().map_or_else(|| on_same_host(&headers), str::to_owned);
    let ticket = live::ticket(&service, key.as_ref(), topic).await?;
    Ok(Json(Ticket { url: format!("{base}?ticket={ticket}") }))
}

fn on_same_host(headers: &HeaderMap) -> String {
    let is_behind_tls = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let host = headers.typed_get::<Host>().map_or("localhost".to_owned(), |host| host.to_string());
    format!("{}://{host}{SOCKET_PATH}", if is_behind_tls { "wss" } else { "ws" })
}
