//! The review queue, and the operator's verdicts.

use puzzlebox_games::fair_play::Verdict;
use puzzlebox_service::Failure;
use puzzlebox_service::moderation::{self, Queued};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{Admitted, GamePath, Query};
use crate::input::unset::unless_blank;
use crate::input::values::{self, one_of};
use crate::output::{Json, rfc3339};
use crate::v1::fair_play::FairPlay;
use crate::v1::paging::{self, CursorQuery, LimitQuery};
use crate::v1::replay::{self, Replay};
use crate::words::{self, closed_set};

const LIST: &str = "review";

#[derive(Serialize, ToSchema)]
pub struct ReviewQueue {
    games: Vec<QueuedGame>,
    /// A page may be short, or even empty, and still have a next.
    #[schema(required)]
    next_cursor: Option<String>,
}

closed_set! {
    /// Why a win waits for review.
    ReviewCause = ["suspect", "top_ten"]
}

#[derive(Serialize, ToSchema)]
struct QueuedGame {
    #[schema(format = "uuid")]
    game_key: String,
    /// The winner's.
    name: String,
    player_id: String,
    #[schema(value_type = words::Kind)]
    kind: &'static str,
    #[schema(value_type = words::Preset)]
    preset: Option<String>,
    daily: bool,
    elapsed_ms: u64,
    points: u64,
    #[schema(format = DateTime)]
    won_at: String,
    #[schema(value_type = FairPlay)]
    fair_play: Option<FairPlay>,
    #[schema(value_type = ReviewCause)]
    cause: &'static str,
    /// The fair ranking whose top ten it entered.
    #[schema(required)]
    top_ten: Option<TopTen>,
}

#[derive(Serialize, ToSchema)]
struct TopTen {
    #[schema(value_type = words::RankingName)]
    ranking: String,
    period: String,
}

impl From<Queued> for QueuedGame {
    fn from(Queued { name, player_id, won_at, top_ten, game }: Queued) -> Self {
        Self {
            game_key: game.id.0,
            name: name.into(),
            player_id: player_id.to_string(),
            kind: game.kind.name(),
            preset: game.preset,
            daily: game.daily.is_some(),
            elapsed_ms: game.elapsed_ms,
            points: game.points,
            won_at: rfc3339(won_at),
            fair_play: game.fair_play.map(FairPlay::from),
            cause: if top_ten.is_some() { "top_ten" } else { "suspect" },
            top_ten: top_ten.map(|table| TopTen {
                ranking: table.ranking.name().to_owned(),
                period: table.period.to_string(),
            }),
        }
    }
}

/// List the wins that wait for review.
///
/// Suspect wins come first. Then come new entries in a fair top ten: of all time, of a week, and of
/// a day. Within each, the oldest is first. Any verdict but `suspect` takes a win off the list.
#[utoipa::path(get, path = "/v1/admin/review", tag = "Operator", security(("operator_key" = [])),
    params(LimitQuery, CursorQuery),
    responses((status = 200, description = "The page.", body = ReviewQueue)),
)]
pub async fn admin_list_review(
    Admitted(operator): Admitted,
    Query(limit): Query<LimitQuery>,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<ReviewQueue>, ApiError> {
    let part =
        moderation::review_queue(&operator, cursor.place_in(LIST)?, limit.entries()?).await?;
    Ok(Json(ReviewQueue {
        games: part.entries.into_iter().map(QueuedGame::from).collect(),
        next_cursor: part.next.map(|place| paging::of_place_in(LIST, place)),
    }))
}

/// A player is told that the game may be someone else's, which is nothing to the operator.
fn refusal(failure: Failure) -> ApiError {
    match failure {
        Failure::GameNotFound => ApiError::new(Code::GameNotFound, "there is no such game"),
        other => other.into(),
    }
}

/// Get any finished game's replay, even that of today's daily.
#[utoipa::path(get, path = "/v1/admin/games/{game_key}/replay", tag = "Operator", security(("operator_key" = [])),
    params(GamePath, CursorQuery),
    responses((status = 200, description = "The replay.", body = Replay)),
    extensions(("x-errors" = json!([Code::GameNotFound, Code::GameUnfinished]))),
)]
pub async fn admin_get_replay(
    Admitted(operator): Admitted,
    GamePath { game_key }: GamePath,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<Replay>, ApiError> {
    let first = replay::first_move(cursor)?;
    replay::respond(moderation::replay(&operator, game_key).await.map_err(refusal)?, first)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"verdict": "void", "reason": "Copied from another player's replay"})))]
struct NewVerdict {
    #[schema(value_type = words::Verdict)]
    verdict: String,
    /// For the log, and for anyone who opens the replay.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 300)]
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct RuledGame {
    #[schema(format = "uuid")]
    game_key: String,
    /// The winner's.
    name: String,
    fair_play: FairPlay,
}

/// Overrule a win's verdict.
///
/// `void` takes back its points, its best time and its day of a streak, and the next best time takes
/// its place. A later verdict gives them back. After a 503, repeat the request.
#[utoipa::path(put, path = "/v1/admin/games/{game_key}/verdict", tag = "Operator", security(("operator_key" = [])),
    params(GamePath), request_body = NewVerdict,
    responses((status = 200, description = "The win's verdict.", body = RuledGame)),
    extensions(("x-errors" = json!([
        Code::GameNotFound, Code::NotRankedWin, Code::MigrationNeeded, Code::ActionUnfinished,
    ]))),
)]
pub async fn admin_set_verdict(
    Admitted(operator): Admitted,
    GamePath { game_key }: GamePath,
    body: Body,
) -> Result<Json<RuledGame>, ApiError> {
    let NewVerdict { verdict, reason } = body.parse()?;
    let verdict = one_of("verdict", &verdict, Verdict::ALL, Verdict::name)?;
    let ruled = moderation::rule(&operator, game_key, verdict, values::reason(reason)?)
        .await
        .map_err(refusal)?;
    let (name, fair_play) = (ruled.name.into(), ruled.fair_play.into());
    Ok(Json(RuledGame { game_key: game_key.to_string(), name, fair_play }))
}
