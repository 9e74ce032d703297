//! Every error code, and its status.

use std::fmt;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Programs match on these, so none is ever renamed. A later release may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    BadJson,
    BadEncoding,
    BadField,
    BadCursor,
    NameBlocked,
    IllegalMove,
    TooManyMoves,
    MissingKey,
    UnknownKey,
    BadToken,
    BadTicket,
    SignUpClosed,
    Banned,
    NotHost,
    NotInRace,
    NotOwner,
    GameNotFound,
    RaceNotFound,
    GroupNotFound,
    UserNotFound,
    KeyNotFound,
    IdentityNotFound,
    RankingNotFound,
    NotRanked,
    RouteNotFound,
    MethodNotAllowed,
    NameTaken,
    IdentityTaken,
    TooManyKeys,
    TooManyIdentities,
    LastKey,
    StaleVersion,
    MovesOutOfStep,
    OutcomeUnknown,
    GameFinished,
    GameExpired,
    GameUnfinished,
    LateJoin,
    GameFull,
    NotJoinable,
    RaceFull,
    RaceFinished,
    RaceUnfinished,
    TooFewPlayers,
    GroupFull,
    TooManyGroups,
    IdempotencyKeyReused,
    MigrationNeeded,
    NotRankedWin,
    DailyStarted,
    BodyTooLarge,
    OverQuota,
    TooManyAtOnce,
    Unavailable,
    IssuerUnreachable,
    DeletionUnfinished,
    RenameUnfinished,
    ActionUnfinished,

    // Only the classic routes have these.
    AlreadyJoined,
    BadClickKind,
    GameOver,
    GameWon,
    OffBoard,
    CellFlagged,
    UserAlreadyExist,
}

impl Code {
    /// A few classic routes use another.
    pub fn usual_status(self) -> StatusCode {
        use Code::*;
        match self {
            BadJson | BadEncoding | BadField | BadCursor | NameBlocked | IllegalMove
            | TooManyMoves | AlreadyJoined | BadClickKind | GameOver | GameWon => {
                StatusCode::BAD_REQUEST
            }
            MissingKey | UnknownKey | BadToken | BadTicket => StatusCode::UNAUTHORIZED,
            SignUpClosed | Banned | NotHost | NotInRace | NotOwner => StatusCode::FORBIDDEN,
            GameNotFound | RaceNotFound | GroupNotFound | UserNotFound | KeyNotFound
            | IdentityNotFound | RankingNotFound | NotRanked | RouteNotFound | OffBoard
            | CellFlagged => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            NameTaken | IdentityTaken | TooManyKeys | TooManyIdentities | LastKey
            | StaleVersion | MovesOutOfStep | OutcomeUnknown | GameFinished | GameExpired
            | GameUnfinished | LateJoin | GameFull | NotJoinable | RaceFull | RaceFinished
            | RaceUnfinished | TooFewPlayers | GroupFull | TooManyGroups | IdempotencyKeyReused
            | MigrationNeeded | NotRankedWin | DailyStarted | UserAlreadyExist => {
                StatusCode::CONFLICT
            }
            BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            OverQuota | TooManyAtOnce => StatusCode::TOO_MANY_REQUESTS,
            Unavailable | IssuerUnreachable | DeletionUnfinished | RenameUnfinished
            | ActionUnfinished => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
