//! Starting, joining and playing games.

use std::fmt::Debug;

use jiff::civil::{Date, date};
use jiff::{SignedDuration, Timestamp};
use puzzlebox_games::fifteen::Side;
use puzzlebox_games::{AnyLayout, AnyMove, AnySettings, AnyView, IllegalMove, Kind, Preset};
use puzzlebox_service::model::{GameId, GameKey, Idempotency, Name, UserKey};
use puzzlebox_service::{
    Daily, Error, Joined, Moves, Puzzle, Rival, Service, Snapshot, Status, Summary,
};

use super::{NOON, SECRET, World, guess, key_of, known_code, name};

implements!(Daily, Idempotency, Joined, Puzzle, Rival, Snapshot, Summary => Clone + Debug);
implements!(Moves => Clone + Debug + Default);
implements!(Status => Copy + Debug + Eq);
fields!(Idempotency { key: String, request: String });
fields!(Moves { moves: Vec<AnyMove>, version: Option<u64>, idempotency: Option<Idempotency> });
fields!(Joined { game: Snapshot, is_new: bool });
fields!(Daily { date: Date, next_at: Timestamp, share: Option<String> });
fields!(Rival { name: Name, moves: usize });
fields!(Snapshot {
    summary: Summary,
    view: AnyView,
    rivals: Vec<Rival>,
    winner: Option<Name>,
    deadline: Option<Timestamp>,
});
fields!(Summary {
    id: GameId,
    kind: Kind,
    preset: Option<String>,
    status: Status,
    version: u64,
    ranked: bool,
    players: Vec<Name>,
    created_at: Timestamp,
    started_at: Option<Timestamp>,
    elapsed_ms: u64,
    points: u64,
    daily: Option<Daily>,
});
signatures! {
    Puzzle::Preset: fn(Preset<AnySettings>) -> Puzzle;
    Puzzle::Custom: fn(AnySettings) -> Puzzle;
    Puzzle::Layout: fn(AnyLayout) -> Puzzle;
    Status::is_over: fn(Status) -> bool;
}
async_signatures!(Service {
    start(key: &UserKey, puzzle: Puzzle, idempotency: Option<Idempotency>)
        -> Result<Snapshot, Error>;
    join(key: &UserKey, game: GameKey) -> Result<Joined, Error>;
    game(key: &UserKey, game: GameKey) -> Result<Snapshot, Error>;
    play(key: &UserKey, game: GameKey, request: &Moves) -> Result<Snapshot, Error>;
});

fn keyed(request: &str) -> Option<Idempotency> {
    Some(Idempotency { key: "once".to_owned(), request: request.to_owned() })
}

#[test]
fn a_status_says_whether_the_game_is_over() {
    let all = [Status::Ready, Status::Playing, Status::Won, Status::Lost, Status::Expired];
    assert_eq!(all.map(|status| status as usize), [0, 1, 2, 3, 4]);
    for status in all {
        let is_over = match status {
            Status::Ready | Status::Playing => false,
            Status::Won | Status::Lost | Status::Expired => true,
        };
        assert_eq!(status.is_over(), is_over);
    }
}

#[tokio::test]
async fn a_preset_is_ranked_and_custom_settings_are_not() {
    let world = World::new().await;
    let ada = world.user("Ada").await;
    let won = world.win_ranked(&ada, 60).await.summary;
    assert_eq!((won.kind, won.preset.as_deref(), won.ranked), (Kind::Fifteen, Some("easy"), true));
    assert_eq!((won.status, won.version, won.points), (Status::Won, 1, 50));
    assert_eq!((won.created_at, won.started_at, won.elapsed_ms), (NOON, Some(NOON), 60_000));

    let custom = Puzzle::Custom(AnySettings::Fifteen(Side::Three));
    let custom = world.service.start(&ada, custom, None).await.unwrap().summary;
    assert_eq!((custom.preset, custom.ranked, custom.status), (None, false, Status::Playing));
}

#[tokio::test]
async fn two_players_race_for_one_code() {
    let world = World::new().await;
    let (service, ada, bob) = (&world.service, world.user("Ada").await, world.user("Bob").await);
    let game = world.start(&ada, known_code()).await;
    assert_refused!(service.game(&bob, game), Error::GameNotFound);
    let joined = service.join(&bob, game).await.unwrap();
    assert_eq!((joined.is_new, joined.game.summary.status), (true, Status::Ready));
    assert_eq!(joined.game.summary.players, [name("Ada"), name("Bob")]);
    assert!(!service.join(&bob, game).await.unwrap().is_new);

    let begun = service.play(&ada, game, &guess("RRBB")).await.unwrap();
    assert_eq!(begun.deadline, Some(NOON + SignedDuration::from_secs(300)));
    let eve = world.user("Eve").await;
    assert_refused!(service.join(&eve, game), Error::LateJoin);
    service.play(&bob, game, &guess(SECRET)).await.unwrap();
    let lost = service.game(&ada, game).await.unwrap();
    assert_eq!((lost.summary.status, lost.winner), (Status::Lost, Some(name("Bob"))));
    assert_eq!((&lost.rivals[0].name, lost.rivals[0].moves), (&name("Bob"), 1));
    assert_refused!(service.play(&ada, game, &guess(SECRET)), Error::GameFinished);
}

#[tokio::test]
async fn a_game_fills_up() {
    let world = World::new().await;
    let game = world.start(&world.user("Ada").await, known_code()).await;
    for seat in 1..16 {
        world.service.join(&world.user(&format!("Player {seat}")).await, game).await.unwrap();
    }
    let eve = world.user("Eve").await;
    assert_refused!(world.service.join(&eve, game), Error::GameFull { limit: 16 });
}

#[tokio::test]
async fn illegal_stale_and_late_moves_are_refused() {
    let world = World::new().await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let game = world.start(&ada, known_code()).await;
    let (short, first) = (guess("RB"), Moves { version: Some(0), ..guess("RRBB") });
    assert_refused!(
        service.play(&ada, game, &short),
        Error::IllegalMove(IllegalMove::BadGuess { .. })
    );
    service.play(&ada, game, &first).await.unwrap();
    assert_refused!(service.play(&ada, game, &first), Error::StaleVersion { sent: 0, current: 1 });
    world.wait(301);
    assert_refused!(service.play(&ada, game, &guess(SECRET)), Error::GameExpired);
    assert_eq!(service.game(&ada, game).await.unwrap().summary.status, Status::Expired);
}

#[tokio::test]
async fn a_keyed_request_is_applied_once() {
    let world = World::new().await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let start = async |request| service.start(&ada, known_code(), keyed(request)).await;
    let game = key_of(&start("this").await.unwrap());
    assert_eq!(key_of(&start("this").await.unwrap()), game);
    assert_refused!(start("that"), Error::IdempotencyKeyReused);

    let play = async |request| {
        service.play(&ada, game, &Moves { idempotency: keyed(request), ..guess("RRBB") }).await
    };
    for _ in 0..2 {
        assert_eq!(play("this").await.unwrap().summary.version, 1);
    }
    assert_refused!(play("that"), Error::IdempotencyKeyReused);
}

#[tokio::test]
async fn a_daily_is_played_alone_and_never_early() {
    let world = World::new().await;
    let (service, ada, bob) = (&world.service, world.user("Ada").await, world.user("Bob").await);
    let daily = |date: Option<Date>| Puzzle::Daily { kind: Kind::Mastermind, date };
    let game = service.start(&ada, daily(None), None).await.unwrap();
    let today = game.summary.daily.clone().unwrap();
    assert_eq!((today.date, today.share), (date(2026, 12, 25), None));
    assert_eq!(today.next_at, NOON + SignedDuration::from_hours(12));
    assert_refused!(service.join(&bob, key_of(&game)), Error::DailyNotJoinable);
    assert_refused!(service.replay(None, key_of(&game)), Error::ReplayPrivate);
    let tomorrow = daily(Some(date(2026, 12, 26)));
    assert_refused!(service.start(&ada, tomorrow, None), Error::NoSuchDaily { .. });
}
