//! A game that several play: its invitation, joining it, and its rematch.

use axum::extract::State;
use axum::response::Response;
use puzzlebox_service::{Seating, Service, play};
use serde::Serialize;
use utoipa::ToSchema;

use super::game::{self, Game};
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::NoFields;
use crate::input::extract::{Caller, GamePath};
use crate::output::Json;
use crate::words;

#[derive(Serialize, ToSchema)]
pub struct Invitation {
    #[schema(value_type = words::Kind)]
    kind: &'static str,
    /// Null for custom settings and layouts.
    #[schema(required, value_type = Option<words::Preset>)]
    preset: Option<String>,
    /// The first of `players`.
    #[schema(required)]
    host: Option<String>,
    /// Their names, in order of joining.
    players: Vec<String>,
    status: InvitationStatus,
}

/// Only an `open` game can be joined.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum InvitationStatus {
    Open,
    Full,
    Started,
    Finished,
}

/// See who is in a game that takes several players, before joining it.
#[utoipa::path(get, path = "/v1/games/{game_key}/players", tag = "Games",
    params(GamePath),
    responses((status = 200, description = "The invitation.", body = Invitation)),
    extensions(("x-errors" = json!([Code::GameNotFound]))),
)]
pub async fn get_invitation(
    State(service): State<Service>,
    GamePath { game_key }: GamePath,
) -> Result<Json<Invitation>, ApiError> {
    let invitation = play::invitation(&service, game_key).await?;
    let players: Vec<_> = invitation.players.into_iter().map(String::from).collect();
    Ok(Json(Invitation {
        kind: invitation.kind.name(),
        preset: invitation.preset,
        host: players.first().cloned(),
        players,
        status: match invitation.seating {
            Seating::Open => InvitationStatus::Open,
            Seating::Full => InvitationStatus::Full,
            Seating::Started => InvitationStatus::Started,
            _ => InvitationStatus::Finished,
        },
    }))
}

/// Join a game that takes several players.
///
/// Players can join until its clock starts. Joining again changes nothing.
#[utoipa::path(post, path = "/v1/games/{game_key}/players", tag = "Games", security(("user_key" = [])),
    params(GamePath),
    responses((status = 200, description = "The game.", body = Game)),
    extensions(("x-errors" = json!([
        Code::GameNotFound, Code::LateJoin, Code::GameFull, Code::NotJoinable,
    ]))),
)]
pub async fn join_game(
    State(service): State<Service>,
    Caller(key): Caller,
    GamePath { game_key }: GamePath,
    _: NoFields,
) -> Result<Response, ApiError> {
    Ok(game::respond(play::join(&service, &key, game_key).await?.game))
}

/// Play a finished game for several players again, on a new puzzle.
///
/// The first to ask starts the next game, and the others join that same one.
#[utoipa::path(post, path = "/v1/games/{game_key}/rematch", tag = "Games", security(("user_key" = [])),
    params(GamePath),
    responses((status = 200, description = "The next game.", body = Game)),
    extensions(("x-errors" = json!([
        Code::GameNotFound, Code::GameUnfinished, Code::NotJoinable, Code::LateJoin, Code::GameFull,
        Code::OverQuota,
    ]))),
)]
pub async fn rematch_game(
    State(service): State<Service>,
    Caller(key): Caller,
    GamePath { game_key }: GamePath,
    _: NoFields,
) -> Result<Response, ApiError> {
    Ok(game::respond(play::rematch(&service, &key, game_key).await?))
}
