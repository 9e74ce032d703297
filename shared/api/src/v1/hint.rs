//! Hints.

use axum::extract::State;
use puzzlebox_service::{Failure, Hinted, Service, play};
use serde::Serialize;
use utoipa::ToSchema;

use super::kinds::any::Hint;
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::NoFields;
use crate::input::extract::{Caller, GamePath};
use crate::output::Json;

/// The best next move, in the form of the game's `kind`.
#[derive(Serialize, ToSchema)]
pub struct GameHint {
    #[serde(flatten)]
    hint: Hint,
    /// The game's version, which goes up when a hint unranks it.
    version: u64,
}

/// Take a hint.
///
/// The game becomes unranked, for all of its players, before the hint is returned. In a race, you
/// forfeit your place, and nobody else is affected.
#[utoipa::path(post, path = "/v1/games/{game_key}/hint", tag = "Games", security(("user_key" = [])),
    params(GamePath),
    responses((status = 200, description = "The hint.", body = GameHint)),
    extensions(("x-errors" = json!([
        Code::GameNotFound, Code::GameFinished, Code::GameExpired, Code::OverQuota,
        Code::TooManyAtOnce,
    ]))),
)]
pub async fn get_hint(
    State(service): State<Service>,
    Caller(key): Caller,
    GamePath { game_key }: GamePath,
    _: NoFields,
) -> Result<Json<GameHint>, ApiError> {
    let Hinted { hint, view, version, .. } = play::hint(&service, &key, game_key).await?;
    Ok(Json(GameHint { hint: Hint::of(&view, hint).ok_or(Failure::SolverFailed)?, version }))
}
