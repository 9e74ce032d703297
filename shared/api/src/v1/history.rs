//! A user's games, and the export of all their data.

use axum::extract::State;
use puzzlebox_service::model::Score;
use puzzlebox_service::{History, Progress, Service, accounts};
use serde::{Deserialize, Serialize};
use utoipa::openapi::schema::AnyOfBuilder;
use utoipa::openapi::{Object, RefOr, Schema, SchemaFormat, Type};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::fair_play::{Ban, LogEntry};
use super::game::{Game, GameSummary};
use super::groups::Group;
use super::keys::Access;
use super::kinds::any::{Layout, Move};
use super::paging::{self, CursorQuery, LimitQuery};
use super::profiles::Profile;
use super::race::ExportedRace;
use crate::error::ApiError;
use crate::input::extract::{Caller, Query};
use crate::input::values::one_of;
use crate::output::{Json, rfc3339};
use crate::words::{self, closed_set};

const PROGRESS: [(&str, Progress); 2] =
    [("unfinished", Progress::Unfinished), ("finished", Progress::Finished)];

closed_set! {
    /// `unfinished` for the games that can be resumed, or `finished`.
    GameProgress = PROGRESS.map(|(name, _)| name)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StatusQuery {
    #[param(value_type = Option<GameProgress>, nullable = false)]
    status: Option<String>,
}

/// A game of yours that is damaged, or that only another version of the server can read.
#[derive(Serialize, ToSchema)]
struct UnreadableGame {
    #[schema(format = "uuid")]
    game_key: String,
}

#[derive(Serialize, ToSchema)]
pub struct GameList {
    games: Vec<GameSummary>,
    /// Games that belong on this page too.
    unreadable: Vec<UnreadableGame>,
    /// A page may be short, or even empty, and still have a next.
    #[schema(required)]
    next_cursor: Option<String>,
}

impl From<History> for GameList {
    fn from(page: History) -> Self {
        Self {
            games: page.games.into_iter().map(GameSummary::from).collect(),
            unreadable: page
                .unreadable
                .into_iter()
                .map(|id| UnreadableGame { game_key: id.0 })
                .collect(),
            next_cursor: page.next.map(paging::wrap),
        }
    }
}

/// List your games, newest first.
#[utoipa::path(get, path = "/v1/me/games", tag = "Users", security(("user_key" = [])),
    params(StatusQuery, LimitQuery, CursorQuery),
    responses((status = 200, description = "The page.", body = GameList)),
)]
pub async fn list_games(
    State(service): State<Service>,
    Caller(key): Caller,
    Query(StatusQuery { status }): Query<StatusQuery>,
    Query(limit): Query<LimitQuery>,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<GameList>, ApiError> {
    let named = status.map(|text| one_of("status", &text, &PROGRESS, |(name, _)| name));
    let progress = named.transpose()?.map(|(_, progress)| progress);
    let (cursor, limit) = (cursor.text()?, limit.entries()?);
    let page = accounts::history(&service, &key, progress, cursor.as_deref(), limit).await?;
    Ok(Json(page.into()))
}

#[derive(Serialize, ToSchema)]
pub struct Export {
    #[serde(flatten)]
    profile: Profile,
    #[serde(flatten)]
    access: Access,
    #[schema(required, format = DateTime)]
    renamed_at: Option<String>,
    quota: QuotaUse,
    #[schema(required)]
    ban: Option<Ban>,
    /// What the operator has done to the account and its games, on the first page.
    operator_log: Vec<LogEntry>,
    /// The user's rows in the open rankings, on the first page.
    rankings: Vec<ExportedScore>,
    /// The same for the fair rankings.
    fair_rankings: Vec<ExportedScore>,
    /// The groups that the user is in, on the first page.
    groups: Vec<Group>,
    games: Vec<ExportedGame>,
    /// The user's races of the last 30 days, newest first, from the page with the last game on.
    races: Vec<ExportedRace>,
    /// Games that belong on this page too.
    unreadable: Vec<ExportedUnreadableGame>,
    #[schema(required)]
    next_cursor: Option<String>,
}

#[derive(Serialize)]
struct ExportedKey(String);

impl PartialSchema for ExportedKey {
    fn schema() -> RefOr<Schema> {
        let text = || Object::builder().schema_type(Type::String);
        AnyOfBuilder::new()
            .description(Some("A game's key, or a practice game's id, which no route takes."))
            .item(text().format(Some(SchemaFormat::Custom("uuid".into()))))
            .item(text().pattern(Some("^practice#")))
            .into()
    }
}

impl ToSchema for ExportedKey {}

/// As an `UnreadableGame`, but it may be a practice game.
#[derive(Serialize, ToSchema)]
struct ExportedUnreadableGame {
    game_key: ExportedKey,
}

/// What the user spent in the last hour that they spent anything in.
#[derive(Serialize, ToSchema)]
struct QuotaUse {
    games: u32,
    hints: u32,
}

#[derive(Serialize, ToSchema)]
struct ExportedScore {
    #[schema(value_type = words::RankingName)]
    ranking: String,
    period: String,
    value: u64,
    #[schema(format = DateTime)]
    reached_at: String,
    /// The game in which a time was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = "uuid")]
    game_key: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ExportedGame {
    #[serde(flatten)]
    game: Game,
    /// The name of a practice game from the classic routes.
    #[serde(skip_serializing_if = "Option::is_none")]
    practice_name: Option<String>,
    /// True for a practice game: anyone may have started it, named it and moved in it.
    made_without_key: bool,
    /// Null until the game is over, and its race if it has one.
    #[schema(required)]
    layout: Option<Layout>,
    /// The user's own.
    moves: Vec<ExportedMove>,
}

#[derive(Serialize, ToSchema)]
struct ExportedMove {
    at_ms: u64,
    r#move: Move,
}

/// Export everything stored about you.
///
/// Follow `next_cursor` for the rest of the games and races. The secrets of unfinished ones are
/// left out.
#[utoipa::path(get, path = "/v1/me/export", tag = "Users", security(("user_key" = [])),
    params(CursorQuery),
    responses((status = 200, description = "A page of the export.", body = Export)),
)]
pub async fn export_account(
    State(service): State<Service>,
    Caller(key): Caller,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<Export>, ApiError> {
    let export = accounts::export(&service, &key, cursor.text()?.as_deref()).await?;
    let exported = |score: &Score| ExportedScore {
        ranking: score.table.ranking.name().to_owned(),
        period: score.table.period.to_string(),
        value: score.value(),
        reached_at: rfc3339(score.since()),
        game_key: export.best_games.get(&score.table).map(ToString::to_string),
    };
    let games = export.games.into_iter().map(|game| ExportedGame {
        game: game.snapshot.into(),
        made_without_key: game.label.is_some(),
        practice_name: game.label.map(String::from),
        layout: game.layout.as_ref().map(Layout::of),
        moves: game
            .moves
            .iter()
            .map(|it| ExportedMove { at_ms: it.at_ms, r#move: Move::of(it.mv) })
            .collect(),
    });
    let unreadable = export
        .unreadable
        .into_iter()
        .map(|id| ExportedUnreadableGame { game_key: ExportedKey(id.0) });
    Ok(Json(Export {
        profile: export.profile.into(),
        access: export.access.into(),
        renamed_at: export.renamed_at.map(rfc3339),
        quota: QuotaUse { games: export.usage.games, hints: export.usage.hints },
        ban: export.ban.map(Ban::from),
        operator_log: export.log.into_iter().map(LogEntry::from).collect(),
        rankings: export.scores.iter().map(exported).collect(),
        fair_rankings: export.fair_scores.iter().map(exported).collect(),
        groups: export.groups.into_iter().map(Group::from).collect(),
        games: games.collect(),
        races: export.races.into_iter().map(ExportedRace::from).collect(),
        unreadable: unreadable.collect(),
        next_cursor: export.next.map(paging::wrap),
    }))
}
