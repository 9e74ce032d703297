//! Classic Mastermind: the same ranked games as on `/v1`, with the user key in the body.

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LINK;
use axum::response::{AppendHeaders, IntoResponse, Response};
use puzzlebox_games::mastermind::{self, Settings};
use puzzlebox_games::{AnyMove, AnyView, IllegalMove, Kind};
use puzzlebox_service::model::{GameKey, Ranking, UserKey};
use puzzlebox_service::{
    Failure, Position, Puzzle, Safeguards, Service, Status, accounts, play, rankings,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::required;
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{Query, RepeatSecret};
use crate::input::values;
use crate::output::Json;
use crate::v1::kinds::mastermind::ScoredGuess;
use crate::v1::paging::{self, CursorQuery};

const RANKING_PAGE: usize = 100;

/// An error whose message also stands under `errorMessage`.
pub struct ClassicError(ApiError);

impl From<ApiError> for ClassicError {
    fn from(error: ApiError) -> Self {
        Self(error)
    }
}

impl From<Failure> for ClassicError {
    fn from(error: Failure) -> Self {
        let status = match error {
            Failure::IllegalMove(IllegalMove::OtherGame { .. }) => {
                return Failure::GameNotFound.into();
            }
            Failure::NameTaken | Failure::GameFull { .. } => StatusCode::BAD_REQUEST,
            Failure::UnknownKey | Failure::LateJoin | Failure::DailyNotJoinable => {
                StatusCode::NOT_FOUND
            }
            other => return Self(other.into()),
        };
        Self(ApiError::from(error).with_status(status))
    }
}

impl IntoResponse for ClassicError {
    fn into_response(self) -> Response {
        self.0.respond(|body| body.error_message = Some(body.message.clone()))
    }
}

type MaybeBody = Result<Body, ApiError>;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"userName": "Ada"})))]
struct ClassicNewPlayer {
    #[schema(value_type = String)]
    user_name: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClassicPlayer {
    user_name: String,
    #[schema(format = "uuid")]
    user_key: String,
}

/// Sign up.
#[utoipa::path(post, path = "/user", tag = "Classic Mastermind", operation_id = "classic_mastermind_user",
    params(RepeatSecret), request_body = ClassicNewPlayer,
    responses((status = 200, description = "The user and their key.", body = ClassicPlayer)),
    extensions(("x-errors" = json!([(400, Code::NameTaken), Code::NameBlocked, Code::SignUpClosed]))),
)]
pub async fn create_user(
    State(service): State<Service>,
    repeat: RepeatSecret,
    body: MaybeBody,
) -> Result<Json<ClassicPlayer>, ClassicError> {
    let ClassicNewPlayer { user_name } = body?.parse_loosely(&["userName"])?;
    let name = values::player_name("userName", &required("userName", user_name)?)
        .map_err(ApiError::from)?;
    let user = accounts::sign_up(&service, name, repeat.key.as_deref()).await?;
    Ok(Json(ClassicPlayer { user_key: user.key.expose(), user_name: user.name.into() }))
}

/// `/new-game` needs `userKey`, `/join-game` also `gameKey`, and `/guess` all three.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({
    "userKey": "7f1c9c0e-3b1a-4c55-9d0e-2f6a8b4c1d23",
    "gameKey": "5b0e7c52-9a41-4f0b-8c3d-6e2f1a7d9b40",
    "code": "RRGGBBYY",
})))]
struct ClassicRequest {
    #[schema(value_type = String, format = "uuid")]
    user_key: Option<String>,
    #[schema(format = "uuid")]
    game_key: Option<String>,
    /// 8 letters of `RBGYOPCM`.
    code: Option<String>,
}

impl ClassicRequest {
    fn read(body: MaybeBody) -> Result<Self, ApiError> {
        body?.parse_loosely(&["userKey", "gameKey", "code"])
    }

    fn user(&self) -> Result<UserKey, ClassicError> {
        Ok(UserKey::parse(&required("userKey", self.user_key.clone())?)
            .ok_or(Failure::UnknownKey)?)
    }

    fn user_and_game(&self) -> Result<(UserKey, GameKey), ClassicError> {
        let game = required("gameKey", self.game_key.clone())?;
        Ok((self.user()?, GameKey::parse(&game).ok_or(Failure::GameNotFound)?))
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClassicKeys {
    #[schema(format = "uuid")]
    game_key: String,
    #[schema(format = "uuid")]
    user_key: String,
}

#[derive(Serialize, ToSchema)]
pub struct ClassicNewCode {
    #[serde(flatten)]
    keys: ClassicKeys,
    possible_colors: &'static str,
    code_length: usize,
}

/// Start a ranked standard game.
#[utoipa::path(post, path = "/new-game", tag = "Classic Mastermind", operation_id = "classic_mastermind_start",
    request_body = ClassicRequest,
    responses((status = 200, description = "The game's key and size.", body = ClassicNewCode)),
    extensions(("x-errors" = json!([
        (404, Code::UnknownKey), Code::Banned, Code::OverQuota, Code::TooManyAtOnce,
    ]))),
)]
pub async fn new_game(
    State(service): State<Service>,
    body: MaybeBody,
) -> Result<Json<ClassicNewCode>, ClassicError> {
    let key = ClassicRequest::read(body)?.user()?;
    let standard = Puzzle::Preset(Kind::Mastermind.presets()[0]);
    let game = play::start(&service, &key, standard, None).await?;
    Ok(Json(ClassicNewCode {
        keys: ClassicKeys { game_key: game.summary.id.0, user_key: key.expose() },
        possible_colors: Settings::STANDARD.letters(),
        code_length: Settings::STANDARD.pegs(),
    }))
}

/// Join a game before its first guess.
#[utoipa::path(post, path = "/join-game", tag = "Classic Mastermind", operation_id = "classic_mastermind_join",
    request_body = ClassicRequest,
    responses((status = 200, description = "Joined.", body = ClassicKeys)),
    extensions(("x-errors" = json!([
        Code::AlreadyJoined, (400, Code::GameFull), (404, Code::UnknownKey), Code::GameNotFound,
        Code::Banned, (404, Code::LateJoin), (404, Code::NotJoinable),
    ]))),
)]
pub async fn join_game(
    State(service): State<Service>,
    body: MaybeBody,
) -> Result<Json<ClassicKeys>, ClassicError> {
    let (key, game) = ClassicRequest::read(body)?.user_and_game()?;
    let joined = play::join(&service, &key, game).await?;
    if !joined.is_new {
        return Err(ApiError::new(Code::AlreadyJoined, "you are already in this game").into());
    }
    Ok(Json(ClassicKeys { game_key: joined.game.summary.id.0, user_key: key.expose() }))
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum ClassicGuess {
    Scored {
        #[serde(rename = "gameKey")]
        #[schema(format = "uuid")]
        game_key: String,
        #[serde(rename = "userKey")]
        #[schema(format = "uuid")]
        user_key: String,
        /// The caller's own, oldest first.
        past_guesses: Vec<ScoredGuess>,
        num_guesses: usize,
        solved: bool,
        /// With a win: such as `59 secs`.
        #[serde(skip_serializing_if = "Option::is_none")]
        time: Option<String>,
        /// With a win: the game's points.
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<u64>,
    },
    /// The game had expired or been solved.
    TooLate { message: &'static str },
}

/// Guess the code.
#[utoipa::path(post, path = "/guess", tag = "Classic Mastermind", operation_id = "classic_mastermind_guess",
    request_body = ClassicRequest,
    responses((status = 200, description = "The caller's guesses, or only a message if the game was over.", body = ClassicGuess)),
    extensions(("x-errors" = json!([
        Code::IllegalMove, Code::TooManyMoves, (404, Code::UnknownKey), Code::GameNotFound,
        Code::Banned, Code::OutcomeUnknown,
    ]))),
)]
pub async fn guess(
    State(service): State<Service>,
    body: MaybeBody,
) -> Result<Json<ClassicGuess>, ClassicError> {
    let mut request = ClassicRequest::read(body)?;
    let code = mastermind::Code::from_guess(&required("code", request.code.take())?);
    let (key, game) = request.user_and_game()?;
    let moves = |_| Ok(vec![AnyMove::Mastermind(code)]);
    let too_late = |message| Ok(Json(ClassicGuess::TooLate { message }));
    let game = match play::make_moves(&service, &key, game, &Safeguards::default(), moves).await {
        Err(Failure::GameExpired) => return too_late("The game has expired."),
        Err(Failure::GameFinished) => return too_late("The game has already been solved."),
        played => played?,
    };
    let AnyView::Mastermind(view) = game.view else { return Err(Failure::GameNotFound.into()) };
    let solved = game.summary.status == Status::Won;
    Ok(Json(ClassicGuess::Scored {
        game_key: game.summary.id.0,
        user_key: key.expose(),
        past_guesses: view.guesses.iter().map(ScoredGuess::from).collect(),
        num_guesses: view.guesses.len(),
        solved,
        time: solved.then(|| format!("{} secs", game.summary.elapsed_ms / 1000)),
        score: solved.then_some(game.summary.points),
    }))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "PascalCase")]
struct ClassicScore {
    user_name: String,
    score: u64,
}

/// Get the all-time points ranking, 100 at a time.
#[utoipa::path(get, path = "/ranking", tag = "Classic Mastermind", operation_id = "classic_mastermind_ranking",
    params(CursorQuery),
    responses((status = 200, description = "Highest first. A `Link` header with `rel=\"next\"` leads to the rest.", body = Vec<ClassicScore>)),
)]
pub async fn ranking(
    State(service): State<Service>,
    Query(cursor): Query<CursorQuery>,
) -> Result<Response, ClassicError> {
    let position = cursor.ranking()?.map_or(Position::Top, Position::After);
    let page = rankings::page(&service, Ranking::points(), None, &position, RANKING_PAGE).await?;
    let link = page.next.map(|next| {
        (LINK, format!("</ranking?cursor={}>; rel=\"next\"", paging::of_ranking(next)))
    });
    let scores = page
        .entries
        .into_iter()
        .map(|it| ClassicScore { user_name: it.name.into(), score: it.value });
    Ok((AppendHeaders(link), Json(scores.collect::<Vec<_>>())).into_response())
}
