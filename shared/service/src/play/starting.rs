//! New games and dailies.

use jiff::civil::Date;
use puzzlebox_games::{AnyGame, AnyLayout, AnySettings, Chosen, Kind, Preset};
use uuid::Uuid;

use super::dailies::{self, FIRST_DAILY};
use super::outcomes;
use super::snapshot::Snapshot;
use crate::failure::Failure;
use crate::model::{GameId, GameKey, GameRecord, Idempotency, Receipt, UserKey};
use crate::retry::{Patience, Retry};
use crate::service::Service;
use crate::store::Found;

/// What to play. Presets and today's dailies are ranked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzle {
    /// A random puzzle of one of [`Kind::presets`].
    Preset(Preset<AnySettings>),
    /// A random puzzle with the player's own settings.
    Custom(AnySettings),
    /// Exactly this puzzle.
    Layout(AnyLayout),
    /// The puzzle that everyone gets on one day.
    Daily {
        /// Which game's.
        kind: Kind,
        /// Today, unless this names an earlier day.
        date: Option<Date>,
    },
}

impl From<Chosen> for Puzzle {
    fn from(chosen: Chosen) -> Self {
        chosen.preset.map_or(Self::Custom(chosen.settings), Self::Preset)
    }
}

/// What stays the same over the attempts at one request.
struct Start<'a> {
    key: &'a UserKey,
    puzzle: Puzzle,
    today: Date,
    /// With the user's id, this decides the game's key.
    purpose: String,
    idempotency: Option<Idempotency>,
    /// An earlier request or attempt could have made this game.
    may_exist: bool,
}

/// Starts a game. The [crate's page](crate) has an example.
///
/// A repeat with the same `idempotency` gets the same game, and so does a second request for
/// today's daily. Opening an earlier day's unranks the caller's own unfinished attempt at it.
///
/// # Errors
///
/// [`Failure::NoSuchDaily`], [`Failure::IdempotencyKeyReused`], [`Failure::OverQuota`] and
/// [`Failure::TooManyAtOnce`].
pub async fn start(
    service: &Service,
    key: &UserKey,
    puzzle: Puzzle,
    idempotency: Option<Idempotency>,
) -> Result<Snapshot, Failure> {
    let today = service.today();
    let (purpose, idempotency, may_exist) = match (&puzzle, idempotency) {
        (Puzzle::Daily { date: Some(date), .. }, _) if !(FIRST_DAILY..=today).contains(date) => {
            return Err(Failure::NoSuchDaily { first: FIRST_DAILY, today });
        }
        (Puzzle::Daily { kind, date }, _) if date.is_none_or(|date| date == today) => {
            (GameId::daily(*kind, today).0, None, true)
        }
        (_, Some(given)) => (format!("key#{}", given.key), Some(given), true),
        (_, None) => (format!("new#{}", Uuid::new_v4()), None, false),
    };
    let mut start = Start { key, puzzle, today, purpose, idempotency, may_exist };
    let retry = Retry::in_line(&service.lines, key.digest().0, Patience::Brief);
    retrying!(retry, try_start(service, &mut start))
}

async fn try_start(service: &Service, start: &mut Start<'_>) -> Result<Snapshot, Failure> {
    let caller = service.identify(start.key).await?;
    let id = GameId::from(GameKey::derive(caller.user, &start.purpose));
    let origin = start.idempotency.as_ref().map(|given| Receipt::of(caller.user, given));

    let mut games = Vec::from_iter(start.may_exist.then(|| id.clone()));
    let mut own_attempt = None;
    if let Puzzle::Daily { kind, date } = start.puzzle {
        let original = GameId::daily(kind, date.unwrap_or(start.today));
        let attempt = GameId::from(GameKey::derive(caller.user, &original.0));
        own_attempt = (attempt != id).then_some(attempt);
        games.extend([original].into_iter().chain(own_attempt.clone()));
    }
    let (mut account, found) = service.account_and_games(&caller, &games).await?;
    let now = service.now();
    let replaces = match found.game(&id)? {
        Some(game) if !game.is_kept(now) => Some(game.version),
        Some(game) if game.origin != origin => return Err(Failure::IdempotencyKeyReused),
        Some(game) => return Ok(Snapshot::of(&game.open()?, 0, now, service.calendar)),
        None => None,
    };

    account.usage.spend_game(service.quotas, now)?;
    let mut game = GameRecord { origin, ..deal(service, id, start, &found).await? };
    start.may_exist = true;
    let mut writes = outcomes::started(&mut game, account, replaces, now, service.calendar);
    if let Some(attempt) = own_attempt.and_then(|id| found.game(&id).ok()??.open().ok()) {
        writes.extend(outcomes::copied(attempt, now));
    }
    service.store.commit(&writes).await?;
    Ok(Snapshot::of(&game, 0, game.created_at, service.calendar))
}

async fn deal(
    service: &Service,
    id: GameId,
    start: &Start<'_>,
    found: &Found,
) -> Result<GameRecord, Failure> {
    let record = |game| GameRecord::new(id, game, service.now());
    Ok(match &start.puzzle {
        Puzzle::Preset(preset) => GameRecord {
            preset: Some(preset.name.to_owned()),
            ranked: true,
            ..record(AnyGame::deal(preset.settings, &mut rand::rng()))
        },
        Puzzle::Custom(settings) => record(AnyGame::deal(*settings, &mut rand::rng())),
        Puzzle::Layout(layout) => record(AnyGame::from_layout(layout)),
        &Puzzle::Daily { kind, date } => {
            let date = date.unwrap_or(start.today);
            let original = dailies::original(service, kind, date, found).await?;
            GameRecord {
                preset: Some(kind.daily_preset().to_owned()),
                daily: Some(date),
                // The day may have turned since the request began, and a copy been opened.
                ranked: date == start.today && date == service.today(),
                ..record(original.play.game().clone())
            }
        }
    })
}
