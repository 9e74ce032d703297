//! What the operator sets for everyone: the dailies, and the words that no name may hold.

use puzzlebox_games::Kind;
use puzzlebox_service::moderation;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::code::Code;
use crate::error::ApiError;
use crate::input::body::Body;
use crate::input::extract::{Admitted, Segments};
use crate::input::unset::unless_blank;
use crate::input::values::{self, one_of};
use crate::output::Json;
use crate::v1::kinds::any::Layout;
use crate::words;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct DailyPath {
    #[param(value_type = words::Kind, example = "mastermind")]
    kind: String,
    /// Up to 366 days ahead.
    #[param(format = Date, example = "2027-01-01")]
    date: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"layout": {"secret": "RBGYOPCM"}})))]
struct NewDaily {
    /// Of any size. It earns the points of the game's usual daily.
    #[schema(value_type = Layout)]
    layout: Value,
    /// The same as in the path. With it, a line of `puzzlebox generate` is a whole body.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<words::Kind>)]
    kind: Option<String>,
    /// For the log.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 300)]
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct SetDaily {
    #[schema(value_type = words::Kind)]
    kind: &'static str,
    #[schema(format = Date)]
    date: String,
    layout: Layout,
}

/// Set a daily's puzzle.
///
/// It can be set, and set again, until somebody starts it.
#[utoipa::path(put, path = "/v1/admin/dailies/{kind}/{date}", tag = "Operator", security(("operator_key" = [])),
    params(DailyPath), request_body = NewDaily,
    responses((status = 200, description = "The daily.", body = SetDaily)),
    extensions(("x-errors" = json!([Code::DailyStarted]))),
)]
pub async fn admin_set_daily(
    Admitted(operator): Admitted,
    Segments(path): Segments<DailyPath>,
    body: Body,
) -> Result<Json<SetDaily>, ApiError> {
    let kind = one_of("kind", &path.kind, Kind::ALL, Kind::name)?;
    let date = values::date(&path.date)?;
    let sent: NewDaily = body.parse()?;
    if let Some(other) = sent.kind.filter(|it| !it.trim().eq_ignore_ascii_case(kind.name())) {
        let kind = kind.name();
        return Err(ApiError::field(format!(
            "kind is {other:?} in the body, but {kind} in the path"
        )));
    }
    let (layout, reason) = (Layout::read(kind, &sent.layout)?, values::reason(sent.reason)?);
    moderation::set_daily(&operator, date, &layout, reason.as_ref()).await?;
    Ok(Json(SetDaily { kind: kind.name(), date: date.to_string(), layout: Layout::of(&layout) }))
}

#[derive(Serialize, ToSchema)]
pub struct BlockedNames {
    words: Vec<String>,
}

/// Get the words that no new name may hold.
#[utoipa::path(get, path = "/v1/admin/blocked-names", tag = "Operator", security(("operator_key" = [])),
    responses((status = 200, description = "The list, which is empty until it is set.", body = BlockedNames)),
)]
pub async fn admin_get_blocked_names(
    Admitted(operator): Admitted,
) -> Result<Json<BlockedNames>, ApiError> {
    Ok(Json(BlockedNames { words: moderation::blocked_words(&operator).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"words": ["admin", "moderator"]})))]
struct NewBlockedNames {
    /// Each is written as a name would be. Blank ones, and repeats, are dropped.
    #[schema(max_items = 1000)]
    words: Vec<String>,
    /// For the log.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(max_length = 300)]
    reason: Option<String>,
}

/// Replace the words that no new name may hold.
///
/// A word is found anywhere in a name, in any case, and in letters that look alike. Names that
/// players already have stay.
#[utoipa::path(put, path = "/v1/admin/blocked-names", tag = "Operator", security(("operator_key" = [])),
    request_body = NewBlockedNames,
    responses((status = 200, description = "The list.", body = BlockedNames)),
)]
pub async fn admin_set_blocked_names(
    Admitted(operator): Admitted,
    body: Body,
) -> Result<Json<BlockedNames>, ApiError> {
    let NewBlockedNames { words, reason } = body.parse()?;
    let given = words.iter().enumerate().filter(|(_, word)| !word.trim().is_empty());
    let words = given.map(|(at, word)| values::name(&format!("words[{at}]"), word));
    let (words, reason) = (words.collect::<Result<Vec<_>, _>>()?, values::reason(reason)?);
    let words = moderation::set_blocked_words(&operator, &words, reason.as_ref()).await?;
    Ok(Json(BlockedNames { words }))
}
