//! Signing in with the site's own provider.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use puzzlebox_oidc::{Refusal, Verifier};
use puzzlebox_service::model::Identity;
use puzzlebox_service::{Service, SignIn, SignedIn, accounts};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::keys::NewKey;
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::CallerIfAny;
use crate::input::unset::unless_blank;
use crate::input::values;
use crate::output::Json;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"id_token": "HEADER.CLAIMS.SIGNATURE", "name": "Ada"})))]
struct NewSession {
    /// An OpenID Connect ID token from the server's issuer.
    id_token: String,
    /// For a new account, and otherwise ignored. The default is such as `Player 4821937`.
    #[serde(default, deserialize_with = "unless_blank")]
    name: Option<String>,
    /// What the list of keys calls the new one.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 100)]
    label: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Session {
    name: String,
    /// Public, and never changes.
    player_id: String,
    #[serde(flatten)]
    key: NewKey,
}

/// Sign in.
///
/// Each sign-in gets a new user key. An account that has 20 loses the oldest that a sign-in made.
/// With a user key, the identity is linked to that account, so a guest keeps their games. It is a
/// 404 on a server that has no issuer.
#[utoipa::path(post, path = "/v1/sessions", tag = "Users", security((), ("user_key" = [])),
    request_body = NewSession,
    responses(
        (status = 200, description = "The identity's account, or the one that it is now linked to.", body = Session),
        (status = 201, description = "A new account.", body = Session),
    ),
    extensions(("x-errors" = json!([
        Code::BadToken, Code::RouteNotFound, Code::NameTaken, Code::NameBlocked, Code::IdentityTaken, Code::TooManyKeys,
        Code::TooManyIdentities, Code::IssuerUnreachable,
    ]))),
)]
pub async fn sign_in(
    verifier: Option<Arc<Verifier>>,
    State(service): State<Service>,
    caller: Result<CallerIfAny, ApiError>,
    body: Result<Body, ApiError>,
) -> Result<(StatusCode, Json<Session>), ApiError> {
    let off =
        "sign-in is off; set OidcIssuer and OidcAudience, or --oidc-issuer and --oidc-audience";
    let verifier = verifier.ok_or_else(|| ApiError::new(Code::RouteNotFound, off))?;
    let NewSession { id_token, name, label } = body?.parse()?;
    let mut request = SignIn::default();
    (request.key, request.name, request.label) = (caller?.0, name, values::label(label)?);

    let verified = verifier.verify(id_token.trim(), service.now()).await.map_err(refused)?;
    let identity = Identity::new(verified.issuer, verified.subject);
    Ok(respond(accounts::sign_in(&service, &identity, &request).await?))
}

pub fn respond(user: SignedIn) -> (StatusCode, Json<Session>) {
    let status = if user.is_new { StatusCode::CREATED } else { StatusCode::OK };
    let (name, player_id) = (user.name.into(), user.player_id.to_string());
    (status, Json(Session { name, player_id, key: user.key.into() }))
}

fn refused(refusal: Refusal) -> ApiError {
    let code = if refusal.is_issuers_fault() { Code::IssuerUnreachable } else { Code::BadToken };
    ApiError::new(code, refusal)
}
