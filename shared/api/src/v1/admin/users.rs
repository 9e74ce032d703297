//! What the operator can do with an account.

use axum::http::StatusCode;
use puzzlebox_service::model::{Reason, UserKey};
use puzzlebox_service::moderation::{self, PlayerChange, PlayerFile};
use puzzlebox_service::{Failure, SignIn};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::{Body, OptionalBody};
use crate::input::extract::{Admitted, Query, RepeatSecret, Segments};
use crate::input::unset::unless_blank;
use crate::input::values::{self, Flag};
use crate::output::Json;
use crate::v1::fair_play::Ban;
use crate::v1::history::GameList;
use crate::v1::keys::{Access, NewKey};
use crate::v1::paging::{CursorQuery, LimitQuery, USUAL_PAGE};
use crate::v1::profiles::{Profile, UserPath};
use crate::v1::sessions::{self, Session};

const MAX_EXTERNAL_ID_CHARS: usize = 255;

#[derive(Serialize, ToSchema)]
pub struct Account {
    #[serde(flatten)]
    profile: Profile,
    banned: bool,
    #[schema(required)]
    ban: Option<Ban>,
    #[serde(flatten)]
    access: Access,
    #[serde(flatten)]
    games: GameList,
}

impl From<PlayerFile> for Account {
    fn from(PlayerFile { profile, ban, access, games }: PlayerFile) -> Self {
        let (profile, access, games) = (profile.into(), access.into(), games.into());
        Self { profile, banned: ban.is_some(), ban: ban.map(Ban::from), access, games }
    }
}

/// Get an account, with its games and their verdicts.
#[utoipa::path(get, path = "/v1/admin/users/{name}", tag = "Operator", security(("operator_key" = [])),
    params(UserPath, LimitQuery, CursorQuery),
    responses((status = 200, description = "The account, and a page of its games.", body = Account)),
    extensions(("x-errors" = json!([Code::UserNotFound, Code::MigrationNeeded]))),
)]
pub async fn admin_get_user(
    Admitted(operator): Admitted,
    Segments(user): Segments<UserPath>,
    Query(limit): Query<LimitQuery>,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<Account>, ApiError> {
    let (name, cursor, limit) = (user.name()?, cursor.text()?, limit.entries()?);
    Ok(Json(moderation::look_up(&operator, &name, cursor.as_deref(), limit).await?.into()))
}

/// At least one of `name` and `banned`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"banned": true, "reason": "Played with a script"})))]
struct AccountChange {
    /// It may hold a blocked word. The player can change it again after a day.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 40)]
    name: Option<String>,
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<bool>)]
    banned: Option<Flag>,
    /// For the log, and for the player.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 300)]
    reason: Option<String>,
}

/// Rename a player, ban them, or lift their ban.
///
/// A ban ends every key at once, and takes the player out of every ranking. Lifting it puts them
/// back. After a 503, repeat the request.
#[utoipa::path(patch, path = "/v1/admin/users/{name}", tag = "Operator", security(("operator_key" = [])),
    params(UserPath), request_body = AccountChange,
    responses((status = 200, description = "The account as it now is.", body = Account)),
    extensions(("x-errors" = json!([
        Code::UserNotFound, Code::MigrationNeeded, Code::NameTaken, Code::ActionUnfinished,
        Code::RenameUnfinished,
    ]))),
)]
pub async fn admin_change_user(
    Admitted(operator): Admitted,
    Segments(user): Segments<UserPath>,
    body: Body,
) -> Result<Json<Account>, ApiError> {
    let AccountChange { name, banned, reason } = body.parse()?;
    if name.is_none() && banned.is_none() {
        return Err(ApiError::field("send name, banned or both"));
    }
    let change = PlayerChange {
        name: name.map(|name| values::name("name", &name)).transpose()?,
        banned: banned.map(|flag| flag.0),
        reason: values::reason(reason)?,
    };
    Ok(Json(moderation::change(&operator, &user.name()?, &change, USUAL_PAGE).await?.into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"reason": "They asked by email"})))]
struct Grounds {
    /// For the log.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 300)]
    reason: Option<String>,
}

fn reason_in(OptionalBody(body): OptionalBody) -> Result<Option<Reason>, ApiError> {
    Ok(values::reason(body.parse::<Grounds>()?.reason)?)
}

/// Delete an account.
///
/// It does what the player's own `DELETE /v1/me` would. After a 503, repeat the request.
#[utoipa::path(delete, path = "/v1/admin/users/{name}", tag = "Operator", security(("operator_key" = [])),
    params(UserPath), request_body = Option<Grounds>,
    responses((status = 204, description = "Deleted.")),
    extensions(("x-errors" = json!([Code::UserNotFound, Code::MigrationNeeded, Code::DeletionUnfinished]))),
)]
pub async fn admin_delete_user(
    Admitted(operator): Admitted,
    Segments(user): Segments<UserPath>,
    body: OptionalBody,
) -> Result<StatusCode, ApiError> {
    moderation::delete(&operator, &user.name()?, reason_in(body)?.as_ref()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Give a key to a player who has lost theirs.
///
/// An account that has no room for it loses its oldest key.
#[utoipa::path(post, path = "/v1/admin/users/{name}/keys", tag = "Operator", security(("operator_key" = [])),
    params(UserPath, RepeatSecret), request_body = Option<Grounds>,
    responses((status = 201, description = "The new key, shown only here.", body = NewKey)),
    extensions(("x-errors" = json!([Code::UserNotFound, Code::MigrationNeeded]))),
)]
pub async fn admin_add_key(
    Admitted(operator): Admitted,
    Segments(user): Segments<UserPath>,
    repeat: RepeatSecret,
    body: OptionalBody,
) -> Result<(StatusCode, Json<NewKey>), ApiError> {
    let (name, reason) = (user.name()?, reason_in(body)?);
    let new = moderation::add_key(&operator, &name, reason.as_ref(), repeat.key.as_deref()).await?;
    Ok((StatusCode::CREATED, Json(new.into())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"external_id": "member-1042", "name": "Ada"})))]
struct SiteSession {
    /// The site's own id for the person, which never changes. A whole number is read as its digits.
    #[schema(value_type = String, min_length = 1, max_length = 255)]
    external_id: Value,
    /// For a new account, and otherwise ignored. The default is such as `Player 4821937`.
    #[serde(default, deserialize_with = "unless_blank")]
    name: Option<String>,
    /// What the list of keys calls the new one.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 100)]
    label: Option<String>,
    /// The key of a guest's account, to link the person to.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(format = "uuid")]
    user_key: Option<String>,
}

fn external_id(sent: Value) -> Result<String, ApiError> {
    let id = match sent {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) if !number.is_f64() => number.to_string(),
        _ => String::new(),
    };
    (1..=MAX_EXTERNAL_ID_CHARS).contains(&id.chars().count()).then_some(id).ok_or_else(|| {
        ApiError::field(format!(
            "external_id must be a whole number, or text of 1 to {MAX_EXTERNAL_ID_CHARS} characters"
        ))
    })
}

/// Sign in someone whom your own server has checked.
///
/// It answers as `POST /v1/sessions` does. Call it from your server, never from a browser.
#[utoipa::path(post, path = "/v1/admin/sessions", tag = "Operator", security(("operator_key" = [])),
    request_body = SiteSession,
    responses(
        (status = 200, description = "The person's account, or the one that they are now linked to.", body = Session),
        (status = 201, description = "A new account.", body = Session),
    ),
    extensions(("x-errors" = json!([
        Code::Banned, Code::NameTaken, Code::NameBlocked, Code::IdentityTaken, Code::TooManyKeys,
        Code::TooManyIdentities,
    ]))),
)]
pub async fn admin_sign_in(
    Admitted(operator): Admitted,
    body: Body,
) -> Result<(StatusCode, Json<Session>), ApiError> {
    let sent: SiteSession = body.parse()?;
    // A 401 here would say that the operator's own key is wrong.
    let unknown = || ApiError::field(format!("user_key: {}", Failure::UnknownKey));
    let key = sent.user_key.map(|key| UserKey::parse(&key).ok_or_else(unknown)).transpose()?;
    let mut request = SignIn::default();
    (request.key, request.name, request.label) = (key, sent.name, values::label(sent.label)?);
    match moderation::sign_in(&operator, &external_id(sent.external_id)?, &request).await {
        Err(Failure::UnknownKey) => Err(unknown()),
        signed_in => Ok(sessions::respond(signed_in?)),
    }
}
