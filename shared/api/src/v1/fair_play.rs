//! Verdicts, bans and the operator's log on the wire, for players and the operator alike.

use puzzlebox_service::model::{self, Judgement};
use serde::Serialize;
use utoipa::ToSchema;

use crate::output::rfc3339;
use crate::words::{self, closed_set};

/// Where a ranked win counts, and why.
#[derive(Serialize, ToSchema)]
pub struct FairPlay {
    #[schema(value_type = words::Verdict)]
    verdict: &'static str,
    /// Sentences for people.
    reasons: Vec<String>,
    /// Present, and true, when the time was luck, and is no best time in a fair ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_best_time: Option<bool>,
    /// Present, and true, when the verdict is the operator's.
    #[serde(skip_serializing_if = "Option::is_none")]
    overruled: Option<bool>,
}

impl From<Judgement> for FairPlay {
    fn from(judgement: Judgement) -> Self {
        Self {
            verdict: judgement.verdict().name(),
            reasons: judgement.reasons(),
            no_best_time: judgement.no_best_time().then_some(true),
            overruled: judgement.is_overruled().then_some(true),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Ban {
    #[schema(required)]
    reason: Option<String>,
    #[schema(format = DateTime)]
    at: String,
}

impl From<model::Ban> for Ban {
    fn from(ban: model::Ban) -> Self {
        Self { reason: ban.reason.map(|reason| reason.to_string()), at: rfc3339(ban.at) }
    }
}

closed_set! {
    /// What the operator did.
    LogAction = [
        "ban", "lift_ban", "rename", "delete", "add_key", "verdict", "set_daily", "set_blocked_names",
    ]
}

#[derive(Serialize, ToSchema)]
pub struct LogEntry {
    #[schema(format = DateTime)]
    at: String,
    #[schema(value_type = LogAction)]
    action: String,
    #[schema(required)]
    reason: Option<String>,
    /// The player's, once the action was done. Null when their account is deleted.
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    player_id: Option<String>,
    #[schema(required, format = "uuid")]
    game_key: Option<String>,
    /// The former name, the verdict, the daily's kind and date, or the number of words.
    #[schema(required)]
    detail: Option<String>,
}

impl From<model::LogEntry> for LogEntry {
    fn from(entry: model::LogEntry) -> Self {
        let at = rfc3339(entry.at());
        let (name, former_name) = entry.subject.map(|it| (it.name, it.former_name)).unzip();
        Self {
            at,
            action: entry.action,
            reason: entry.reason.map(|reason| reason.to_string()),
            name: name.map(String::from),
            player_id: entry.player_id.map(|id| id.to_string()),
            game_key: entry.game.map(|key| key.to_string()),
            detail: entry.detail.or(former_name.flatten().map(String::from)),
        }
    }
}
