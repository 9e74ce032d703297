//! Joining someone else's game.

use super::loading::caller_and_game;
use super::outcomes;
use super::snapshot::Snapshot;
use crate::failure::Failure;
use crate::model::{GameKey, UserKey};
use crate::retry::{Patience, Retry, commit_noting_silence};
use crate::service::Service;

/// A game that the caller is now in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Joined {
    /// The game as they may know it.
    pub game: Snapshot,
    /// False if they were in the game before this request.
    pub is_new: bool,
}

/// Gives the caller a seat in a game for several players. Joining again changes nothing.
///
/// ```
/// # use puzzlebox_games::Kind;
/// # use puzzlebox_service::{Puzzle, accounts, model::{GameKey, Name}, play};
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let service = puzzlebox_testkit::TestApp::new().await.service;
/// # let ada = accounts::sign_up(&service, Name::read("Ada")?, None).await?.key;
/// # let bob = accounts::sign_up(&service, Name::read("Bob")?, None).await?.key;
/// let puzzle = Puzzle::Preset(Kind::Mastermind.presets()[0]);
/// let game = GameKey::parse(&play::start(&service, &ada, puzzle, None).await?.summary.id.0).unwrap();
/// assert!(play::join(&service, &bob, game).await?.is_new);
/// assert_eq!(play::look(&service, &ada, game).await?.rivals[0].name.as_str(), "Bob");
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Failure::GameNotFound`], also for a game for one player, [`Failure::DailyNotJoinable`],
/// [`Failure::LateJoin`] and [`Failure::GameFull`].
pub async fn join(service: &Service, key: &UserKey, game: GameKey) -> Result<Joined, Failure> {
    let mut may_have_joined = false;
    let retry = Retry::in_line(&service.lines, key.digest().0, Patience::Long);
    retrying!(retry, try_join(service, key, game, &mut may_have_joined))
}

async fn try_join(
    service: &Service,
    key: &UserKey,
    game: GameKey,
    may_have_joined: &mut bool,
) -> Result<Joined, Failure> {
    let (caller, mut game) = caller_and_game(service, key, game).await?;
    let now = service.now();
    if let Some(seat) = game.seat_of(caller.user) {
        return Ok(Joined {
            game: Snapshot::of(&game, seat, now, service.calendar),
            is_new: *may_have_joined,
        });
    }
    let seat = game.players.len();
    match game.kind().limits().players {
        1 => return Err(Failure::GameNotFound),
        _ if game.daily.is_some() => return Err(Failure::DailyNotJoinable),
        _ if game.started_at().is_some() => return Err(Failure::LateJoin),
        limit if seat >= limit => return Err(Failure::GameFull { limit }),
        _ => {}
    }
    let writes =
        outcomes::joined(&mut game, service.account_of(&caller).await?, now, service.calendar);
    commit_noting_silence(service, &writes, may_have_joined).await?;
    Ok(Joined { game: Snapshot::of(&game, seat, now, service.calendar), is_new: true })
}
