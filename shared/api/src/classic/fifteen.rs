//! The classic 15-puzzle: one practice game for each player id.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use puzzlebox_games::fifteen::{Direction, Side};
use puzzlebox_games::{AnyGame, AnyMove, AnySettings, AnyView, Kind};
use puzzlebox_service::{Failure, Practice, PracticeGame, Service, play};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::required;
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::Segments;
use crate::input::values::{self, one_of};
use crate::output::Json;
use crate::words::closed_set;

/// An error whose message also stands under `detail`.
pub struct ClassicError(ApiError);

impl<E: Into<ApiError>> From<E> for ClassicError {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for ClassicError {
    fn into_response(self) -> Response {
        self.0.respond(|body| body.detail = Some(body.message.clone()))
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Path)]
pub struct PlayerPath {
    /// Any name; it needs no sign-up.
    #[param(example = "Ada")]
    player_id: String,
}

type MaybePath = Result<Segments<PlayerPath>, ApiError>;

fn practice(path: MaybePath) -> Result<Practice, ApiError> {
    Ok(Practice {
        kind: Kind::Fifteen,
        owner: None,
        name: values::name("playerId", &path?.0.player_id)?,
    })
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClassicTiles {
    /// 4 rows of 4, with 0 as the blank.
    #[schema(value_type = Vec<Vec<u32>>)]
    board: Vec<Vec<u8>>,
    player_won: bool,
}

fn render(practice: &PracticeGame) -> Result<Json<ClassicTiles>, ClassicError> {
    let AnyView::Fifteen(view) = practice.play.game().view(0, false) else {
        return Err(Failure::GameNotFound.into());
    };
    Ok(Json(ClassicTiles { board: view.tiles.rows(), player_won: view.tiles.is_solved() }))
}

/// Start a new shuffle, in place of the player's last.
#[utoipa::path(post, path = "/player/{playerId}/game", tag = "Classic 15-puzzle",
    operation_id = "classic_fifteen_start", params(PlayerPath),
    responses((status = 201, description = "The game.", body = ClassicTiles)),
    extensions(("x-errors" = json!([Code::TooManyAtOnce]))),
)]
pub async fn new_game(
    State(service): State<Service>,
    path: MaybePath,
) -> Result<(StatusCode, Json<ClassicTiles>), ClassicError> {
    let game = AnyGame::deal(AnySettings::Fifteen(Side::Four), &mut rand::rng());
    let started = play::start_practice(&service, &practice(path)?, game).await?;
    Ok((StatusCode::CREATED, render(&started)?))
}

/// Get the player's game.
#[utoipa::path(get, path = "/player/{playerId}/game", tag = "Classic 15-puzzle",
    operation_id = "classic_fifteen_board", params(PlayerPath),
    responses((status = 200, description = "The game.", body = ClassicTiles)),
    extensions(("x-errors" = json!([Code::GameNotFound]))),
)]
pub async fn board(
    State(service): State<Service>,
    path: MaybePath,
) -> Result<Json<ClassicTiles>, ClassicError> {
    render(&play::look_at_practice(&service, &practice(path)?).await?)
}

closed_set! {
    /// The way that the blank goes, in any letter case.
    ClassicDirection = Direction::ALL.map(|direction| direction.name().to_uppercase())
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"move": "UP"})))]
struct ClassicSlide {
    #[schema(value_type = ClassicDirection)]
    r#move: Option<String>,
}

/// Slide a tile.
#[utoipa::path(put, path = "/player/{playerId}/play", tag = "Classic 15-puzzle",
    operation_id = "classic_fifteen_play", params(PlayerPath), request_body = ClassicSlide,
    responses((status = 200, description = "The game.", body = ClassicTiles)),
    extensions(("x-errors" = json!([
        Code::IllegalMove, Code::TooManyMoves, Code::GameNotFound, Code::OutcomeUnknown,
    ]))),
)]
pub async fn slide(
    State(service): State<Service>,
    path: MaybePath,
    body: Result<Body, ApiError>,
) -> Result<Json<ClassicTiles>, ClassicError> {
    let slide: ClassicSlide = body?.parse_loosely(&["move"])?;
    let choose = |_: &AnyGame| {
        let text = required("move", slide.r#move.clone())?;
        Ok::<_, ApiError>(AnyMove::Fifteen(one_of(
            "move",
            &text,
            &Direction::ALL,
            Direction::name,
        )?))
    };
    render(&play::move_in_practice(&service, &practice(path)?, choose).await??)
}
