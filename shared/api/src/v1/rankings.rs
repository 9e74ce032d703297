//! Rankings.

use axum::extract::State;
use puzzlebox_service::model::{GroupKey, Ranking};
use puzzlebox_service::{Failure, Position, Service, rankings};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::paging::{self, CursorQuery, LimitQuery};
use crate::code::Code;
use crate::error::ApiError;
use crate::input::extract::{Query, Segments};
use crate::input::values::{self, Flag};
use crate::output::Json;
use crate::words;

#[derive(Serialize, ToSchema)]
pub struct RankingPage {
    #[schema(value_type = words::RankingName)]
    ranking: String,
    period: String,
    /// Whether it is the fair ranking.
    fair: bool,
    entries: Vec<RankingEntry>,
    #[schema(required)]
    next_cursor: Option<String>,
    /// In a daily's ranking: when the next daily begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = DateTime)]
    next_daily_at: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct RankingEntry {
    /// From 1. Ties go to whoever got there first.
    rank: u64,
    name: String,
    /// Unlike the name, it never changes.
    player_id: String,
    /// Points, or a time in milliseconds.
    value: u64,
    /// The game in which a time was set, which has a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = "uuid")]
    game_key: Option<String>,
    /// Present, and true, when the rank is an estimate. The top 1,000 are always exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    approximate: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RankingPath {
    #[param(value_type = words::RankingName, example = "points")]
    ranking: String,
}

impl RankingPath {
    fn find(&self) -> Result<Ranking, ApiError> {
        let known = Ranking::all();
        let found = known.iter().find(|it| it.name().eq_ignore_ascii_case(self.ranking.trim()));
        found.cloned().ok_or_else(|| {
            let names = known.iter().map(Ranking::name).collect::<Vec<_>>().join(", ");
            ApiError::new(Code::RankingNotFound, format!("ranking must be one of {names}"))
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RankingQuery {
    /// `all`, an ISO week such as `2026-W52`, or a day such as `2026-12-25`. The default is
    /// `all`, and today for a daily.
    #[param(nullable = false, example = "all")]
    period: Option<String>,
    /// Centre the page on this player.
    #[param(nullable = false)]
    around: Option<String>,
    /// Count only the wins that a person could have made. Without it, programs are ranked too.
    #[param(value_type = Option<bool>, nullable = false, default = false)]
    fair: Option<Flag>,
    /// A group's key: rank only its members.
    #[param(nullable = false, format = "uuid")]
    group: Option<String>,
}

/// Get a page of a ranking.
#[utoipa::path(get, path = "/v1/rankings/{ranking}", tag = "Rankings",
    params(RankingPath, RankingQuery, LimitQuery, CursorQuery),
    responses((status = 200, description = "The page.", body = RankingPage)),
    extensions(("x-errors" = json!([
        Code::RankingNotFound, Code::UserNotFound, Code::NotRanked, Code::GroupNotFound,
    ]))),
)]
pub async fn get_ranking(
    State(service): State<Service>,
    Segments(path): Segments<RankingPath>,
    Query(RankingQuery { period, around, fair, group }): Query<RankingQuery>,
    Query(limit): Query<LimitQuery>,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<RankingPage>, ApiError> {
    let open = path.find()?;
    let ranking = if fair.is_some_and(|flag| flag.0) { open.fair() } else { open };
    let period = period.as_deref().map(str::parse).transpose().map_err(ApiError::field)?;
    // A cursor goes on from the page that gave it, even if the query still says `around`.
    let position = match (cursor.ranking()?, around) {
        (Some(cursor), _) => Position::After(cursor),
        (None, Some(name)) => Position::Around(values::name("around", &name)?),
        (None, None) => Position::Top,
    };
    let limit = limit.entries()?;
    let page = match group {
        Some(group) => {
            let group = GroupKey::parse(&group).ok_or(Failure::GroupNotFound)?;
            rankings::page_of_group(&service, group, ranking, period, &position, limit).await?
        }
        None => rankings::page(&service, ranking, period, &position, limit).await?,
    };
    let entries = page.entries.into_iter().map(|entry| RankingEntry {
        rank: entry.rank,
        name: entry.name.into(),
        player_id: entry.player_id.to_string(),
        value: entry.value,
        game_key: entry.game.map(|key| key.to_string()),
        approximate: entry.approximate.then_some(true),
    });
    Ok(Json(RankingPage {
        ranking: page.table.ranking.name().to_owned(),
        period: page.table.period.to_string(),
        fair: page.table.ranking.is_fair(),
        entries: entries.collect(),
        next_cursor: page.next.map(paging::of_ranking),
        next_daily_at: page.next_daily_at.map(|time| time.to_string()),
    }))
}
