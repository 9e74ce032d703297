//! Judging the wins of an earlier release, and noting each in its winner's listing.

use tokio::time::Instant;

use crate::accounts::listed::GAMES_AT_ONCE;
use crate::failure::Failure;
use crate::model::{Calendar, GameId, GameRecord, Listing, UserId, Win};
use crate::play::winning;
use crate::service::Service;
use crate::store::{Content, Lookup, OwnedRow, StoreError, Write};

/// Goes through the user's games. One that cannot be read is left as it is.
pub(super) async fn judge_all(
    service: &Service,
    user: UserId,
    deadline: Option<Instant>,
) -> Result<(), Failure> {
    let rows = retrying!(service.store.rows_of(user, None, usize::MAX))?;
    let unnoted = |OwnedRow { content, .. }| match content {
        Content::Listing { game, win: None } if !game.is_practice() => Some(game),
        _ => None,
    };
    let mut games: Vec<_> = rows.into_iter().filter_map(unnoted).collect();
    games.sort();
    games.dedup();
    for some in games.chunks(GAMES_AT_ONCE) {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Failure::ActionUnfinished);
        }
        retrying!(try_judge(service, user, some))?;
    }
    Ok(())
}

async fn try_judge(service: &Service, user: UserId, games: &[GameId]) -> Result<(), StoreError> {
    let found = service.store.read(Lookup::games(games)).await?;
    let unjudged = found.games.iter().flatten().filter(|it| it.ranked && it.judgement.is_none());
    let wins = unjudged.filter_map(|game| game.open().ok()).filter(|game| game.is_won_by(user));
    let mut writes = Vec::new();
    for mut game in wins {
        game.judgement = Some(winning::judge(&game));
        game.quiet_changes += 1;
        writes.extend(listing_of(&game, user).map(Write::PutListing));
        writes.push(Write::game_changed(game.pack()));
    }
    if writes.is_empty() { Ok(()) } else { service.store.commit(&writes).await }
}

/// The winner's listing of a judged game. Until wins were noted, every day turned at midnight UTC.
pub(crate) fn listing_of(game: &GameRecord, winner: UserId) -> Option<Listing> {
    let at = game.time_at(game.play.latest_ms());
    let win = Win::of(game, at, Calendar::UTC.day_of(at));
    Some(Listing { win, ..game.listings().find(|listing| listing.owner == winner)? })
}
