//! Classic Minesweeper: practice games, found by name, with the mines on show.

use axum::extract::State;
use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use puzzlebox_games::minesweeper::{Action, Cell, Layout, Minesweeper, Settings, Square, View};
use puzzlebox_games::{AnyGame, AnyMove, Game, Kind, Outcome};
use puzzlebox_service::model::Name;
use puzzlebox_service::{Failure, Practice, PracticeGame, Service, accounts, play};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::required;
use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{RepeatSecret, Segments};
use crate::input::unset::unless_blank;
use crate::input::values::{self, Integer};
use crate::output::{Json, rfc3339};
use crate::words::closed_set;

const USUAL_SIDE: i64 = 10;
const USUAL_MINES: i64 = 15;
const MAX_SIDE: i64 = 30;
const NEVER: &str = "0001-01-01T00:00:00Z";

/// An error whose message is its code, which these clients match on.
fn quoted(code: Code) -> ApiError {
    ApiError::new(code, code)
}

fn translate(error: Failure) -> ApiError {
    match error {
        Failure::NameTaken => quoted(Code::UserAlreadyExist),
        Failure::UserNotFound => quoted(Code::UserNotFound),
        Failure::GameNotFound => quoted(Code::GameNotFound),
        other => other.into(),
    }
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"username": "Ada"})))]
struct ClassicNewUser {
    #[schema(value_type = String)]
    username: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClassicUser {
    username: String,
    #[schema(format = DateTime)]
    created_at: String,
    /// For `/v1` and the classic Mastermind routes.
    #[schema(format = "uuid")]
    user_key: String,
}

/// Sign up.
#[utoipa::path(post, path = "/users", tag = "Classic Minesweeper", operation_id = "classic_minesweeper_user",
    params(RepeatSecret), request_body = ClassicNewUser,
    responses((status = 201, description = "The user.", body = ClassicUser)),
    extensions(("x-errors" = json!([Code::SignUpClosed, Code::NameBlocked, Code::UserAlreadyExist]))),
)]
pub async fn create_user(
    State(service): State<Service>,
    repeat: RepeatSecret,
    body: Body,
) -> Result<(StatusCode, Json<ClassicUser>), ApiError> {
    let ClassicNewUser { username } = body.parse_loosely(&["username"])?;
    let name = values::player_name("username", &required("username", username)?)?;
    let user = accounts::sign_up(&service, name, repeat.key.as_deref()).await.map_err(translate)?;
    let (user_key, created_at) = (user.key.expose(), rfc3339(user.created_at));
    Ok((
        StatusCode::CREATED,
        Json(ClassicUser { username: user.name.into(), created_at, user_key }),
    ))
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"name": "first", "username": "Ada", "rows": 4, "cols": 4, "mines": 3})))]
struct ClassicNewBoard {
    /// Generated if absent.
    name: Option<String>,
    #[schema(value_type = String)]
    username: Option<String>,
    /// Clamped to 2-30; absent or 0 means 10.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<i64>)]
    rows: Option<Integer>,
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<i64>)]
    cols: Option<Integer>,
    /// Clamped to one less than the cells; absent or 0 means 15.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<u64>)]
    mines: Option<Integer>,
}

impl ClassicNewBoard {
    fn settings(&self) -> Result<Settings, ApiError> {
        let or_usual = |given: Option<Integer>, usual| {
            given.map(|it| it.0).filter(|&it| it != 0).unwrap_or(usual)
        };
        let [rows, cols] = [self.rows, self.cols]
            .map(|side| or_usual(side, USUAL_SIDE).clamp(2, MAX_SIDE) as usize);
        let mines = usize::try_from(or_usual(self.mines, USUAL_MINES));
        let mines = mines.map_err(|_| ApiError::field("mines must be 0 or more"))?;
        Ok(Settings::new(rows, cols, mines.min(rows * cols - 1))?)
    }
}

closed_set! {
    /// A game that is `over` was lost.
    ClassicStatus = ["ready", "in_progress", "won", "over"]
}

#[derive(Serialize, ToSchema)]
pub struct ClassicBoard {
    name: String,
    username: String,
    rows: usize,
    cols: usize,
    mines: usize,
    #[schema(value_type = ClassicStatus)]
    status: &'static str,
    /// Each row's letters in base64: `E` hidden, `M` hidden mine, `e` and `m` the same under a
    /// flag, `B` blank, `1`-`8`, `X` the mine that was hit.
    board: Vec<String>,
    /// Clicks on hidden cells.
    clicks: usize,
    #[schema(format = DateTime)]
    created_at: String,
    /// `0001-01-01T00:00:00Z` until the first click or flag.
    #[schema(format = DateTime)]
    started_at: String,
    /// Nanoseconds from `started_at` to the latest move.
    time_spent: u64,
}

fn minesweeper_in(game: &AnyGame) -> Result<&Minesweeper, ApiError> {
    match game {
        AnyGame::Minesweeper(game) => Ok(game),
        _ => Err(translate(Failure::GameNotFound)),
    }
}

fn letters(view: &View, layout: Option<Layout>) -> Vec<Vec<char>> {
    let letter = |cell| match (view.at(cell), layout.as_ref().is_some_and(|it| it.is_mine(cell))) {
        (Square::Open(0), _) => 'B',
        (square @ (Square::Open(_) | Square::Exploded), _) => square.letter(),
        (Square::Flag | Square::WrongFlag, true) => 'm',
        (Square::Flag | Square::WrongFlag, false) => 'e',
        (Square::Hidden | Square::Mine, true) => 'M',
        (Square::Hidden | Square::Mine, false) => 'E',
    };
    let row = |row| (0..view.size.cols()).map(|col| letter(Cell::new(row, col))).collect();
    (0..view.size.rows()).map(row).collect()
}

fn render(practice: PracticeGame) -> Result<Json<ClassicBoard>, ApiError> {
    let game = minesweeper_in(practice.play.game())?;
    let view = game.view(0, false);
    let first_ms = practice.play.log().first().map(|logged| logged.at_ms);
    let started_at = first_ms
        .and_then(|ms| practice.created_at.checked_add(std::time::Duration::from_millis(ms)).ok());
    Ok(Json(ClassicBoard {
        name: practice.name.into(),
        username: practice.owner.map(String::from).unwrap_or_default(),
        rows: view.size.rows(),
        cols: view.size.cols(),
        mines: view.mines,
        status: match (game.outcome(), first_ms) {
            (Some(Outcome::Won(_)), _) => "won",
            (Some(Outcome::Lost), _) => "over",
            _ if practice.play.moves_left(0) == 0 => "over",
            (None, Some(_)) => "in_progress",
            (None, None) => "ready",
        },
        board: letters(&view, game.layout())
            .iter()
            .map(|row| STANDARD.encode(String::from_iter(row)))
            .collect(),
        clicks: game.reveals(),
        created_at: rfc3339(practice.created_at),
        started_at: started_at.map_or_else(|| NEVER.to_owned(), rfc3339),
        time_spent: (practice.play.latest_ms() - first_ms.unwrap_or(0)).saturating_mul(1_000_000),
    }))
}

/// Start or restart a practice game.
#[utoipa::path(put, path = "/games", tag = "Classic Minesweeper", operation_id = "classic_minesweeper_start",
    request_body = ClassicNewBoard,
    responses((status = 201, description = "The game.", body = ClassicBoard)),
    extensions(("x-errors" = json!([
        (400, Code::UserNotFound), Code::OverQuota, Code::TooManyAtOnce,
    ]))),
)]
pub async fn new_game(
    State(service): State<Service>,
    body: Body,
) -> Result<(StatusCode, Json<ClassicBoard>), ApiError> {
    let request: ClassicNewBoard =
        body.parse_loosely(&["name", "username", "rows", "cols", "mines"])?;
    let settings = request.settings()?;
    let name = required("name", request.name).unwrap_or_else(|_| Uuid::new_v4().to_string());
    let practice = Practice {
        kind: Kind::Minesweeper,
        owner: Some(values::name("username", &required("username", request.username)?)?),
        name: values::name("name", &name)?,
    };
    let game = Minesweeper::from_layout(&Layout::scatter(settings, &mut rand::rng()));
    match play::start_practice(&service, &practice, AnyGame::Minesweeper(game)).await {
        Err(error @ Failure::UserNotFound) => {
            Err(ApiError::from(error).with_status(StatusCode::BAD_REQUEST))
        }
        started => Ok((StatusCode::CREATED, render(started?)?)),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct BoardPath {
    /// The game's name.
    #[param(example = "first")]
    name: String,
    #[param(example = "Ada")]
    username: String,
}

impl BoardPath {
    /// A name that nobody could have is simply not found.
    fn practice(&self) -> Result<Practice, ApiError> {
        let owner = Name::read(&self.username).map_err(|_| translate(Failure::UserNotFound))?;
        let name = Name::read(&self.name).map_err(|_| translate(Failure::GameNotFound))?;
        Ok(Practice { kind: Kind::Minesweeper, owner: Some(owner), name })
    }
}

closed_set! {
    /// `flag` toggles.
    ClassicClickKind = ["click", "flag"]
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"row": 0, "col": 0, "kind": "click"})))]
struct ClassicClick {
    /// Absent means 0.
    #[schema(value_type = Option<i64>)]
    row: Option<Integer>,
    #[schema(value_type = Option<i64>)]
    col: Option<Integer>,
    #[schema(value_type = ClassicClickKind)]
    kind: Option<Value>,
}

impl ClassicClick {
    fn to_move(&self, game: &AnyGame) -> Result<AnyMove, ApiError> {
        let kind =
            self.kind.as_ref().and_then(Value::as_str).unwrap_or_default().trim().to_lowercase();
        if kind != "click" && kind != "flag" {
            return Err(quoted(Code::BadClickKind));
        }
        match game.outcome() {
            Some(Outcome::Lost) => return Err(quoted(Code::GameOver)),
            Some(Outcome::Won(_)) => return Err(quoted(Code::GameWon)),
            None => {}
        }
        let view = minesweeper_in(game)?.view(0, false);
        let [row, col] = [self.row, self.col]
            .map(|it| it.unwrap_or_default().0.try_into().unwrap_or(usize::MAX));
        let cell = Cell::new(row, col);
        if !view.size.contains(cell) {
            let (last_row, last_col) = (view.size.rows() - 1, view.size.cols() - 1);
            let message = format!("row must be 0 to {last_row} and col 0 to {last_col}");
            return Err(ApiError::new(Code::OffBoard, message));
        }
        let action = match (kind == "flag", view.at(cell) == Square::Flag) {
            (true, true) => Action::Unflag,
            (true, false) => Action::Flag,
            (false, false) => Action::Reveal,
            (false, true) => {
                let message = "that cell has a flag; flag it again to take the flag away";
                return Err(ApiError::new(Code::CellFlagged, message));
            }
        };
        Ok(AnyMove::Minesweeper(action.at(cell)))
    }
}

/// Click or flag a cell.
#[utoipa::path(post, path = "/games/{name}/{username}/click", tag = "Classic Minesweeper",
    operation_id = "classic_minesweeper_click", params(BoardPath), request_body = ClassicClick,
    responses((status = 200, description = "The game.", body = ClassicBoard)),
    extensions(("x-errors" = json!([
        Code::BadClickKind, Code::GameOver, Code::GameWon, Code::TooManyMoves, Code::UserNotFound,
        Code::GameNotFound, Code::OffBoard, Code::CellFlagged, Code::OutcomeUnknown,
    ]))),
)]
pub async fn click(
    State(service): State<Service>,
    Segments(path): Segments<BoardPath>,
    body: Body,
) -> Result<Json<ClassicBoard>, ApiError> {
    let click: ClassicClick = body.parse_loosely(&["row", "col", "kind"])?;
    let practice = path.practice()?;
    let played = play::move_in_practice(&service, &practice, |game| click.to_move(game)).await;
    render(played.map_err(translate)??)
}

/// Get the board's letters.
#[utoipa::path(get, path = "/games/{name}/{username}/board", tag = "Classic Minesweeper",
    operation_id = "classic_minesweeper_board", params(BoardPath),
    responses((status = 200, description = "Rows of letters.", body = Vec<Vec<String>>)),
    extensions(("x-errors" = json!([Code::UserNotFound, Code::GameNotFound]))),
)]
pub async fn board(
    State(service): State<Service>,
    Segments(path): Segments<BoardPath>,
) -> Result<Json<Vec<Vec<char>>>, ApiError> {
    let practice = play::look_at_practice(&service, &path.practice()?).await.map_err(translate)?;
    let game = minesweeper_in(practice.play.game())?;
    Ok(Json(letters(&game.view(0, false), game.layout())))
}
