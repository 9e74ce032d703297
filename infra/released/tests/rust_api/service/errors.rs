//! Every error, with its words and what the API makes of it.

use axum::response::IntoResponse;
use jiff::civil::date;
use puzzlebox_api::ApiError;
use puzzlebox_games::IllegalMove;
use puzzlebox_service::Error;

use crate::api::on_the_wire;

implements!(Error => std::error::Error + From<IllegalMove> + 'static);

fn released_answer(error: &Error) -> (u16, &'static str) {
    match error {
        Error::NoSuchDaily { first: _, today: _ } => (400, "bad_field"),
        Error::GuessableIdempotencyKey { least_chars: _ } => (400, "bad_field"),
        Error::BadCursor => (400, "bad_cursor"),
        Error::IllegalMove(IllegalMove::TooMany { .. }) => (400, "too_many_moves"),
        Error::IllegalMove(_) => (400, "illegal_move"),
        Error::UnknownKey => (401, "unknown_key"),
        Error::ReplayPrivate => (401, "missing_key"),
        Error::UserNotFound => (404, "user_not_found"),
        Error::GameNotFound => (404, "game_not_found"),
        Error::NotRanked => (404, "not_ranked"),
        Error::NameTaken => (409, "name_taken"),
        Error::GameFinished => (409, "game_finished"),
        Error::GameExpired => (409, "game_expired"),
        Error::GameUnfinished => (409, "game_unfinished"),
        Error::StaleVersion { sent: _, current: _ } => (409, "stale_version"),
        Error::IdempotencyKeyReused => (409, "idempotency_key_reused"),
        Error::LateJoin => (409, "late_join"),
        Error::DailyNotJoinable => (409, "not_joinable"),
        Error::GameFull { limit: _ } => (409, "game_full"),
        Error::OverQuota { what: _, limit: _, retry_after_secs: _ } => (429, "over_quota"),
        Error::DeletionUnfinished => (503, "deletion_unfinished"),
        Error::SolverFailed | Error::Store(_) => (503, "unavailable"),
    }
}

#[tokio::test]
async fn errors_keep_their_words_statuses_and_codes() {
    for (error, words) in [
        (
            Error::UnknownKey,
            "that user key is not known; it may have been replaced, or its account deleted",
        ),
        (Error::UserNotFound, "no user has that name"),
        (Error::NameTaken, "that name is taken; choose another"),
        (Error::GameNotFound, "there is no such game, or you are not in it"),
        (Error::GameFinished, "the game is over; start a new one"),
        (Error::GameExpired, "the game has expired; start a new one"),
        (Error::GameUnfinished, "the game is not over, and only a finished game has a replay"),
        (
            Error::ReplayPrivate,
            "until its day has ended, a daily's replay needs its player's user key",
        ),
        (
            Error::StaleVersion { sent: 1_u64, current: 2_u64 },
            "version 1 is stale: the game is at version 2",
        ),
        (
            Error::IdempotencyKeyReused,
            "that Idempotency-Key was used for a different request; send a new key",
        ),
        (Error::LateJoin, "the game has begun, and players can join only until the first move"),
        (Error::DailyNotJoinable, "a daily is played alone, and cannot be joined"),
        (Error::GameFull { limit: 16_usize }, "the game is full: it holds 16 players"),
        (
            Error::NoSuchDaily { first: date(2020, 1, 1), today: date(2026, 12, 25) },
            "date must be from 2020-01-01 to 2026-12-25",
        ),
        (Error::NotRanked, "that player has no place in this ranking"),
        (Error::BadCursor, "cursor must be a next_cursor from this same list"),
        (
            Error::GuessableIdempotencyKey { least_chars: 32_usize },
            "to replace a key, Idempotency-Key must be 32 or more random characters",
        ),
        (
            Error::OverQuota { what: "hints", limit: 5_u32, retry_after_secs: 9_u64 },
            "a user may have 5 hints an hour; try again in 9 seconds",
        ),
        (Error::DeletionUnfinished, "the deletion is under way; repeat the request to finish it"),
        (Error::IllegalMove(IllegalMove::GameOver), "the game is over and takes no more moves"),
        (
            IllegalMove::TooMany { limit: 9, left: 1 }.into(),
            "a player may make 9 moves in this game, and has 1 left",
        ),
        (Error::SolverFailed, "a solver failed"),
    ] {
        assert_eq!(error.to_string(), words);
        let (status, code) = released_answer(&error);
        assert_eq!(on_the_wire(error).await, (status, code.to_owned()));
    }
}

#[test]
fn an_api_error_keeps_the_words_and_says_when_to_try_again() {
    assert_eq!(ApiError::from(Error::NameTaken).to_string(), Error::NameTaken.to_string());
    let over_quota = Error::OverQuota { what: "hints", limit: 5, retry_after_secs: 9 };
    assert_eq!(ApiError::from(over_quota).into_response().headers()["retry-after"], "9");
}
