//! What has happened: the days' statistics, and the operator's log.

use jiff::civil::Date;
use puzzlebox_service::model::DayCounts;
use puzzlebox_service::moderation;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::error::ApiError;
use crate::input::extract::{Admitted, Query};
use crate::input::values::{self, Whole};
use crate::output::Json;
use crate::v1::fair_play::LogEntry;
use crate::v1::paging::{self, CursorQuery, LimitQuery};

const LIST: &str = "log";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StatisticsQuery {
    /// The default is today.
    #[param(nullable = false, format = Date)]
    date: Option<String>,
    /// How many days the list holds, ending with `date`.
    #[param(value_type = Option<u32>, nullable = false, minimum = 1, maximum = 90, default = 1)]
    days: Option<Whole>,
}

#[derive(Serialize, ToSchema)]
pub struct Statistics {
    #[serde(flatten)]
    last: DayStatistics,
    /// Oldest first.
    days: Vec<DayStatistics>,
}

#[derive(Clone, Default, Serialize, ToSchema)]
struct DayStatistics {
    #[schema(format = Date)]
    date: String,
    sign_ups: u64,
    /// Those who started, joined or won a game.
    players: u64,
    /// Games started, without practice games.
    games: u64,
    /// Ranked or not, whatever their verdicts.
    wins: u64,
}

impl From<(Date, DayCounts)> for DayStatistics {
    fn from((date, DayCounts { sign_ups, players, games, wins }): (Date, DayCounts)) -> Self {
        Self { date: date.to_string(), sign_ups, players, games, wins }
    }
}

/// Get a day's sign-ups, players, games and wins.
#[utoipa::path(get, path = "/v1/admin/stats", tag = "Operator", security(("operator_key" = [])),
    params(StatisticsQuery),
    responses((status = 200, description = "That day's, and those of the days before.", body = Statistics)),
)]
pub async fn admin_get_stats(
    Admitted(operator): Admitted,
    Query(StatisticsQuery { date, days }): Query<StatisticsQuery>,
) -> Result<Json<Statistics>, ApiError> {
    let date = date.as_deref().map(values::date).transpose()?;
    let counts = moderation::statistics(&operator, date, days.map_or(1, |days| days.0)).await?;
    let days: Vec<_> = counts.into_iter().map(DayStatistics::from).collect();
    Ok(Json(Statistics { last: days.last().cloned().unwrap_or_default(), days }))
}

#[derive(Serialize, ToSchema)]
pub struct Log {
    entries: Vec<LogEntry>,
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List what the operator has done, newest first.
#[utoipa::path(get, path = "/v1/admin/log", tag = "Operator", security(("operator_key" = [])),
    params(LimitQuery, CursorQuery),
    responses((status = 200, description = "The page.", body = Log)),
)]
pub async fn admin_get_log(
    Admitted(operator): Admitted,
    Query(limit): Query<LimitQuery>,
    Query(cursor): Query<CursorQuery>,
) -> Result<Json<Log>, ApiError> {
    let part = moderation::log(&operator, cursor.place_in(LIST)?, limit.entries()?).await?;
    Ok(Json(Log {
        entries: part.entries.into_iter().map(LogEntry::from).collect(),
        next_cursor: part.next.map(|place| paging::of_place_in(LIST, place)),
    }))
}
