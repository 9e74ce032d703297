//! A race on the wire.

use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, ETAG};
use axum::response::{IntoResponse, Response};
use puzzlebox_service::model::{self, RaceRules};
use puzzlebox_service::races::{OwnRace, Place, RaceView, RacerStatus};
use serde::Serialize;
use utoipa::ToSchema;

use crate::output::{Json, rfc3339, unless_unchanged};
use crate::words;

#[derive(Serialize, ToSchema)]
pub struct Race {
    #[serde(flatten)]
    outline: RaceOutline,
    /// Rises with every change, by one or more. Of two answers or messages, keep the higher.
    version: u64,
    /// Their name. Null in a quick match, in an empty lobby, and if their account is deleted.
    #[schema(required)]
    host: Option<String>,
    /// The host knows the puzzle: they supplied it, or no other could be drawn for a rematch.
    from_layout: bool,
    /// In the lobby of a rematch: how long until any racer may start it, and not only its host.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    anyone_starts_in_ms: Option<u64>,
    /// Null in a lobby.
    #[schema(required, format = DateTime)]
    starts_at: Option<String>,
    /// During the countdown: how long it has left, so that no client needs a right clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    starts_in_ms: Option<u64>,
    /// When it ends at the latest. Null in a lobby.
    #[schema(required, format = DateTime)]
    closes_at: Option<String>,
    /// While it runs: how long until then.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    closes_in_ms: Option<u64>,
    /// Best first.
    standings: Vec<Standing>,
    /// The caller is in the race, and has not left it.
    joined: bool,
    /// The caller's own game. Null until their clock runs.
    #[schema(required, format = "uuid")]
    game_key: Option<String>,
    /// The next race's key, once somebody has asked for a rematch.
    #[schema(required, format = "uuid")]
    rematch: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct RaceOutline {
    #[schema(format = "uuid")]
    race_key: String,
    #[schema(value_type = words::Kind)]
    kind: String,
    /// Null for custom settings and layouts.
    #[schema(required, value_type = Option<words::Preset>)]
    preset: Option<String>,
    mode: RaceMode,
    /// It is a quick match.
    quick: bool,
    status: RaceStatus,
    max_players: usize,
    /// For each racer, from the start of their clock. Null if only `closes_at` bounds it.
    #[schema(required)]
    time_limit_secs: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RaceMode {
    Live,
    Open,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum RaceStatus {
    Lobby,
    Countdown,
    Running,
    Finished,
}

#[derive(Serialize, ToSchema)]
struct Standing {
    name: String,
    status: StandingStatus,
    /// From 0 to 1: how far they have come. It tells nothing of a secret.
    progress: f64,
    /// Null until they have won or lost.
    #[schema(required)]
    elapsed_ms: Option<u64>,
    /// From 1, and equals share one. A winner has theirs at once, and the others when the race is
    /// finished. One who has left or forfeited has none.
    #[schema(required)]
    place: Option<usize>,
    /// Present, and true, once they have taken a hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    forfeited: Option<bool>,
    /// Present for a win. Its replay has the reasons.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fair_play: Option<StandingVerdict>,
    /// Present once the race is finished, when the game has a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = "uuid")]
    game_key: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StandingStatus {
    Ready,
    Playing,
    Won,
    Lost,
    Expired,
    Left,
}

#[derive(Serialize, ToSchema)]
struct StandingVerdict {
    /// `fair`, `suspect` or `unfair`. It changes no place.
    #[schema(value_type = words::Verdict)]
    verdict: &'static str,
}

/// The user's own part in a race.
#[derive(Serialize, ToSchema)]
pub struct ExportedRace {
    #[serde(flatten)]
    outline: RaceOutline,
    is_host: bool,
    /// Null for the host of an open race who has not joined it.
    #[schema(required)]
    standing: Option<Standing>,
}

impl RaceOutline {
    fn of(key: model::RaceKey, rules: RaceRules, status: model::RaceStatus) -> Self {
        Self {
            race_key: key.to_string(),
            kind: rules.kind,
            preset: rules.preset,
            mode: if rules.mode == model::RaceMode::Open { RaceMode::Open } else { RaceMode::Live },
            quick: rules.mode == model::RaceMode::Quick,
            status: match status {
                model::RaceStatus::Lobby => RaceStatus::Lobby,
                model::RaceStatus::Countdown => RaceStatus::Countdown,
                model::RaceStatus::Running => RaceStatus::Running,
                model::RaceStatus::Finished => RaceStatus::Finished,
            },
            max_players: rules.max_players,
            time_limit_secs: rules.time_limit.map(|limit| limit.as_secs().unsigned_abs()),
        }
    }
}

impl From<Place> for Standing {
    fn from(line: Place) -> Self {
        Self {
            name: line.name.into(),
            status: match line.status {
                RacerStatus::Ready => StandingStatus::Ready,
                RacerStatus::Playing => StandingStatus::Playing,
                RacerStatus::Won => StandingStatus::Won,
                RacerStatus::Lost => StandingStatus::Lost,
                RacerStatus::Expired => StandingStatus::Expired,
                RacerStatus::Left => StandingStatus::Left,
            },
            progress: line.progress,
            elapsed_ms: line.elapsed_ms,
            place: line.place,
            forfeited: line.forfeited.then_some(true),
            fair_play: line.verdict.map(|verdict| StandingVerdict { verdict: verdict.name() }),
            game_key: line.game.map(|key| key.to_string()),
        }
    }
}

impl From<RaceView> for Race {
    fn from(race: RaceView) -> Self {
        Self {
            outline: RaceOutline::of(race.key, race.rules, race.status),
            version: race.version,
            host: race.host.map(String::from),
            from_layout: race.from_layout,
            anyone_starts_in_ms: race.anyone_starts_in_ms,
            starts_at: race.starts_at.map(rfc3339),
            starts_in_ms: race.starts_in_ms,
            closes_at: race.closes_at.map(rfc3339),
            closes_in_ms: race.closes_in_ms,
            standings: race.standings.into_iter().map(Standing::from).collect(),
            joined: race.joined,
            game_key: race.own_game.map(|key| key.to_string()),
            rematch: race.rematch.map(|key| key.to_string()),
        }
    }
}

impl From<OwnRace> for ExportedRace {
    fn from(race: OwnRace) -> Self {
        Self {
            outline: RaceOutline::of(race.key, race.rules, race.status),
            is_host: race.is_host,
            standing: race.place.map(Standing::from),
        }
    }
}

/// The race, or a 304 if `request` has its tag. No cache may keep it: a browser would then answer a
/// 304 with the old body, in which the times that are left no longer hold.
pub fn respond_to(request: &HeaderMap, race: RaceView) -> Response {
    // Weak, because those times run on. A watcher's differs from a racer's.
    let is_racer = race.joined || race.own_game.is_some();
    let tag = format!("W/\"{}-{}\"", race.version, u8::from(is_racer));
    let response = unless_unchanged(request, &tag, || Json(Race::from(race)));
    ([(ETAG, tag)], [(CACHE_CONTROL, "no-store")], response).into_response()
}

pub fn respond(race: RaceView) -> Response {
    respond_to(&HeaderMap::new(), race)
}
