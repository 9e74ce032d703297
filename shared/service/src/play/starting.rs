//! New games and dailies.

use jiff::civil::Date;
use puzzlebox_games::{AnyGame, AnyLayout, AnySettings, Chosen, Kind, Preset};
use uuid::Uuid;

use super::dailies::{self, FIRST_DAILY};
use super::outcomes;
use super::snapshot::Snapshot;
use crate::failure::Failure;
use crate::model::{GameId, GameKey, GameRecord, Idempotency, Receipt, UserId, UserKey};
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

impl Start<'_> {
    /// The user's attempts at dailies that could still be ranked, and that this puzzle may show
    /// the answer to.
    fn attempts_it_may_copy(&self, user: UserId) -> Vec<GameId> {
        let (kind, days) = match self.puzzle {
            Puzzle::Daily { kind, date: Some(date) } if date != self.today => (kind, vec![date]),
            Puzzle::Layout(ref layout) => {
                (layout.kind(), self.today.yesterday().into_iter().chain([self.today]).collect())
            }
            _ => return Vec::new(),
        };
        let attempt = |day| GameKey::derive(user, &GameId::daily(kind, day).0).into();
        days.into_iter().map(attempt).collect()
    }
}

/// Starts a game. The [crate's page](crate) has an example.
///
/// A repeat with the same `idempotency` gets the same game, and so does a second request for
/// today's daily. Opening a copy of a daily, by its date or its layout, unranks the caller's own
/// unfinished attempt at it.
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
    if let Puzzle::Daily { kind, date } = start.puzzle {
        games.push(GameId::daily(kind, date.unwrap_or(start.today)));
    }
    let attempts = start.attempts_it_may_copy(caller.user);
    games.extend(attempts.iter().cloned());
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
    for attempt in attempts.iter().filter_map(|id| found.game(id).ok()??.open().ok()) {
        writes.extend(outcomes::copied(attempt, &game, now));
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
