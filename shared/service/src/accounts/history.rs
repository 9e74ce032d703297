//! A user's games, newest first.

use std::ops::ControlFlow;

use super::listed::{Walk, Walked, resume, walk};
use crate::failure::Failure;
use crate::model::{GameId, GameRecord, ListingKey, UserId, UserKey};
use crate::play::snapshot::Summary;
use crate::service::Service;

/// Listings that one page looks through for unfinished games.
const SEARCHED_LISTINGS: usize = 1000;

/// Which games a history holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Those that the user can go on with.
    Unfinished,
    /// Those that are won, lost or expired.
    Finished,
}

/// A page of a user's games. It may be short, or even empty, and still have a next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct History {
    /// Newest first.
    pub games: Vec<Summary>,
    /// Games that belong on this page, but that this build cannot read.
    pub unreadable: Vec<GameId>,
    /// The next page's cursor.
    pub next: Option<String>,
}

/// Up to `limit` of the caller's games, from `cursor` on. Practice games are left out.
///
/// ```
/// # use puzzlebox_games::Kind;
/// # use puzzlebox_service::{Progress, Puzzle, accounts, model::Name, play};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// # let key = accounts::sign_up(&service, Name::read("Ada")?, None).await?.key;
/// let game = play::start(&service, &key, Puzzle::Preset(Kind::Fifteen.presets()[0]), None).await?;
/// let page = accounts::history(&service, &key, Some(Progress::Unfinished), None, 25).await?;
/// assert_eq!((&page.games[0].id, page.next), (&game.summary.id, None));
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::BadCursor`].
pub async fn history(
    service: &Service,
    key: &UserKey,
    progress: Option<Progress>,
    cursor: Option<&str>,
    limit: usize,
) -> Result<History, Failure> {
    let from = resume(cursor, ListingKey::game(u64::MAX))?;
    games_of(service, retrying!(service.identify(key))?.user, progress, from, limit).await
}

pub(crate) async fn games_of(
    service: &Service,
    owner: UserId,
    progress: Option<Progress>,
    from: ListingKey,
    limit: usize,
) -> Result<History, Failure> {
    let only_unfinished = progress == Some(Progress::Unfinished);
    let listings = if only_unfinished { SEARCHED_LISTINGS } else { limit };
    let (now, mut games) = (service.now(), Vec::new());
    let visit = |game: &GameRecord, seat| {
        let summary = Summary::of(game, seat, now, service.calendar);
        if progress.is_none_or(|asked| summary.status.is_over() == (asked == Progress::Finished)) {
            if games.len() == limit {
                return ControlFlow::Break(());
            }
            games.push(summary);
        }
        ControlFlow::Continue(())
    };
    let Walked { unreadable, next } =
        walk(service, Walk { owner, from, listings, only_unfinished }, visit).await?;
    Ok(History { games, unreadable, next })
}
