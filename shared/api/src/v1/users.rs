//! Signing up, and leaving.

use axum::extract::State;
use axum::http::StatusCode;
use puzzlebox_service::{Service, accounts};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::{Body, NoFields};
use crate::input::extract::{Caller, RepeatSecret};
use crate::input::values;
use crate::output::{Json, rfc3339};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
pub(super) struct NewUser {
    /// Of any script, without `/`, control or invisible characters. One that differs from another
    /// player's only in case or spacing, or in letters that look alike, is taken.
    #[schema(min_length = 1, max_length = 40)]
    pub(super) name: String,
}

#[derive(Serialize, ToSchema)]
pub struct User {
    name: String,
    /// Public, and never changes.
    player_id: String,
    /// A secret that is shown only here. Send it as `Authorization: Bearer KEY`.
    #[schema(format = "uuid")]
    user_key: String,
    #[schema(format = DateTime)]
    created_at: String,
}

/// Sign up.
///
/// With a random `Idempotency-Key` of 32 characters or more, a repeat gets the same user key, so
/// that a lost answer does not strand the name.
#[utoipa::path(post, path = "/v1/users", tag = "Users", params(RepeatSecret), request_body = NewUser,
    responses((status = 201, description = "The user and their key.", body = User)),
    extensions(("x-errors" = json!([Code::SignUpClosed, Code::NameTaken, Code::NameBlocked]))),
)]
pub async fn create_user(
    State(service): State<Service>,
    repeat: RepeatSecret,
    body: Body,
) -> Result<(StatusCode, Json<User>), ApiError> {
    let name = values::player_name("name", &body.parse::<NewUser>()?.name)?;
    let user = accounts::sign_up(&service, name, repeat.key.as_deref()).await?;
    let user = User {
        name: user.name.into(),
        player_id: user.player_id.to_string(),
        user_key: user.key.expose(),
        created_at: rfc3339(user.created_at),
    };
    Ok((StatusCode::CREATED, Json(user)))
}

/// Delete your account.
///
/// Removes the user, their keys, identities, games and ranking rows, takes their name out of shared
/// games and frees it. After a 503, repeat the request: the keys are good for nothing else until it
/// is done.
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
