//! A game on the wire.

use axum::http::header::{CACHE_CONTROL, ETAG, VARY};
use axum::response::{IntoResponse, Response};
use puzzlebox_service::{Snapshot, Status, Summary};
use serde::Serialize;
use utoipa::ToSchema;

use super::fair_play::FairPlay;
use super::kinds::any::State;
use crate::output::{Json, rfc3339};
use crate::words;

/// The caller's own: a player whose rival won has `lost`, and so has one who is out of moves.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum GameStatus {
    Ready,
    Playing,
    Won,
    Lost,
    Expired,
}

#[derive(Serialize, ToSchema)]
pub struct GameSummary {
    #[schema(format = "uuid")]
    game_key: String,
    #[schema(value_type = words::Kind)]
    kind: &'static str,
    /// Null for custom settings and layouts.
    #[schema(required, value_type = Option<words::Preset>)]
    preset: Option<String>,
    status: GameStatus,
    /// Goes up by one with each change.
    version: u64,
    /// How many of the caller's moves it holds. Send it as `after` with the next.
    moves_made: usize,
    /// Present, and true, when the caller has lost by making as many moves as the game allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    out_of_moves: Option<bool>,
    /// A win counts for points and rankings.
    ranked: bool,
    /// Their names, in order of joining.
    players: Vec<String>,
    #[schema(format = DateTime)]
    created_at: String,
    /// When the server's clock started.
    #[schema(required, format = DateTime)]
    started_at: Option<String>,
    /// From `started_at` to now, or to the end of the game.
    elapsed_ms: u64,
    /// What the caller was awarded: 0 unless they won it ranked, and 0 once it is void.
    points: u64,
    /// Present if the caller won it ranked, or in a race.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fair_play: Option<FairPlay>,
    /// How many hints its players have taken.
    hints: u32,
    daily: bool,
    /// A daily's day.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = Date)]
    date: Option<String>,
    /// With a daily: when the next one begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = DateTime)]
    next_daily_at: Option<String>,
    /// With a finished daily: text that spoils nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<String>,
    /// The race that it belongs to. Until that is finished, the game shows no secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = "uuid")]
    race_key: Option<String>,
    /// The next game of the same players, once one of them has asked for a rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = "uuid")]
    rematch: Option<String>,
}

impl From<Summary> for GameSummary {
    fn from(game: Summary) -> Self {
        Self {
            game_key: game.id.0,
            kind: game.kind.name(),
            preset: game.preset,
            status: match game.status {
                Status::Ready => GameStatus::Ready,
                Status::Playing => GameStatus::Playing,
                Status::Won => GameStatus::Won,
                Status::Lost => GameStatus::Lost,
                Status::Expired => GameStatus::Expired,
            },
            version: game.version,
            moves_made: game.moves_made,
            out_of_moves: game.out_of_moves.then_some(true),
            ranked: game.ranked,
            players: game.players.into_iter().map(String::from).collect(),
            created_at: rfc3339(game.created_at),
            started_at: game.started_at.map(rfc3339),
            elapsed_ms: game.elapsed_ms,
            points: game.points,
            fair_play: game.fair_play.map(FairPlay::from),
            hints: game.hints,
            daily: game.daily.is_some(),
            date: game.daily.as_ref().map(|daily| daily.date.to_string()),
            next_daily_at: game.daily.as_ref().map(|daily| daily.next_at.to_string()),
            share: game.daily.and_then(|daily| daily.share),
            race_key: game.race.map(|key| key.to_string()),
            rematch: game.rematch.map(|key| key.to_string()),
        }
    }
}

/// A game as the caller may know it. `kind` tells which `state` it has.
#[derive(Serialize, ToSchema)]
pub struct Game {
    #[serde(flatten)]
    summary: GameSummary,
    state: State,
}

impl From<Snapshot> for Game {
    fn from(game: Snapshot) -> Self {
        Self { state: State::of(&game), summary: game.summary.into() }
    }
}

/// Weak, because `elapsed_ms` runs on. The other parts named here can change with no new version.
pub fn entity_tag(game: &Summary) -> String {
    let next_daily = game.daily.as_ref().map_or(0, |daily| daily.next_at.as_second());
    let Summary { version, hints, .. } = game;
    let (status, ranked, judged) =
        (game.status as u8, u8::from(game.ranked), game.fair_play.is_some());
    let raced = if game.is_being_raced { "-raced" } else { "" };
    format!("W/\"{version}-{status}-{ranked}-{next_daily}-{hints}-{}{raced}\"", u8::from(judged))
}

/// Adds the headers that let the caller, and no shared cache, keep a game.
pub fn tagged(tag: String, response: impl IntoResponse) -> Response {
    let caching = [(CACHE_CONTROL, "private, no-cache"), (VARY, "Authorization")];
    (caching, [(ETAG, tag)], response).into_response()
}

pub fn respond(game: Snapshot) -> Response {
    tagged(entity_tag(&game.summary), Json(Game::from(game)))
}
