//! Starting a game.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use puzzlebox_service::{Service, play};

use super::game::{self, Game};
use super::puzzle::{self, NewGame};
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{Caller, IdempotencyKey};

/// Start a game.
///
/// Presets and today's dailies are ranked; custom settings, layouts and past dailies are not.
#[utoipa::path(post, path = "/v1/games", tag = "Games", security(("user_key" = [])),
    params(IdempotencyKey),
    request_body = NewGame,
    responses((status = 201, description = "The game.", body = Game)),
    extensions(("x-errors" = json!([
        Code::IdempotencyKeyReused, Code::OverQuota, Code::TooManyAtOnce,
    ]))),
)]
pub async fn new_game(
    State(service): State<Service>,
    Caller(key): Caller,
    idempotency: IdempotencyKey,
    body: Body,
) -> Result<(StatusCode, Response), ApiError> {
    let puzzle = puzzle::asked_for(&body)?;
    let started = play::start(&service, &key, puzzle, idempotency.of(&body)).await?;
    Ok((StatusCode::CREATED, game::respond(started)))
}
