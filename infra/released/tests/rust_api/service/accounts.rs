//! Signing up, profiles, keys, quotas and deletion.

use std::fmt::Debug;

use jiff::Timestamp;
use puzzlebox_games::Kind;
use puzzlebox_service::model::{Name, Tally, UserKey};
use puzzlebox_service::{
    Error, KindStreak, PresetStats, Profile, Puzzle, Quotas, Service, SignedUp,
};

use super::{NOON, World, key_of, known_code, name, solution};

implements!(SignedUp => Debug);
implements!(Profile, PresetStats => Clone + Debug);
implements!(KindStreak => Copy + Debug);
implements!(Quotas, Tally => Copy + Debug + Default + Eq);
fields!(SignedUp { name: Name, key: UserKey, created_at: Timestamp });
fields!(Profile {
    name: Name,
    created_at: Timestamp,
    points: u64,
    stats: Vec<PresetStats>,
    streaks: Vec<KindStreak>,
});
fields!(PresetStats { kind: Kind, preset: String, tally: Tally });
fields!(KindStreak { kind: Kind, current: u32, longest: u32 });
fields!(Tally { played: u64, won: u64, best_ms: Option<u64> });
fields!(Quotas { games: u32, hints: u32 });
async_signatures!(Service {
    sign_up(name: Name) -> Result<SignedUp, Error>;
    profile(key: &UserKey) -> Result<Profile, Error>;
    replace_key(old: &UserKey, idempotency_key: Option<&str>) -> Result<UserKey, Error>;
    delete_account(key: &UserKey) -> Result<(), Error>;
});

#[tokio::test]
async fn a_name_is_held_until_its_account_is_deleted() {
    let service = World::new().await.service;
    let ada = service.sign_up(name("Ada")).await.unwrap();
    assert_eq!((ada.name, ada.created_at), (name("Ada"), NOON));
    assert_refused!(service.sign_up(name("ADA")), Error::NameTaken);
    service.delete_account(&ada.key).await.unwrap();
    assert_refused!(service.profile(&ada.key), Error::UnknownKey);
    service.sign_up(name("ADA")).await.unwrap();
}

#[tokio::test]
async fn a_profile_counts_a_daily_win() {
    let world = World::new().await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let daily = Puzzle::Daily { kind: Kind::Fifteen, date: None };
    let game = service.start(&ada, daily, None).await.unwrap();
    world.wait(60);
    service.play(&ada, key_of(&game), &solution(&game.view)).await.unwrap();

    let profile = service.profile(&ada).await.unwrap();
    assert_eq!((profile.name, profile.created_at, profile.points), (name("Ada"), NOON, 307));
    let [stats] = &profile.stats[..] else { panic!("{:?}", profile.stats) };
    assert_eq!((stats.kind, stats.preset.as_str()), (Kind::Fifteen, "daily"));
    assert_eq!(stats.tally, Tally { played: 1, won: 1, best_ms: Some(60_000) });
    let streak = profile.streaks[2];
    assert_eq!((streak.kind, streak.current, streak.longest), (Kind::Fifteen, 1, 1));
}

#[tokio::test]
async fn a_replaced_key_ends_and_a_repeat_finds_its_successor() {
    let world = World::new().await;
    let (service, old) = (&world.service, world.user("Ada").await);
    assert_refused!(
        service.replace_key(&old, Some("short")),
        Error::GuessableIdempotencyKey { least_chars: 32 }
    );
    let secret = Some("6f1c0d9e-52b7-4a38-9e41-c7d2a85b30f6");
    let new = service.replace_key(&old, secret).await.unwrap();
    assert_eq!(service.replace_key(&old, secret).await.unwrap(), new);
    assert_refused!(service.profile(&old), Error::UnknownKey);
    let newest = service.replace_key(&new, None).await.unwrap();
    assert_eq!(service.profile(&newest).await.unwrap().name, name("Ada"));
}

#[tokio::test]
async fn quotas_hold_until_the_hour_ends() {
    assert_eq!(Quotas::default(), Quotas { games: 600, hints: 3000 });
    let world = World::with_quotas(Quotas { games: 1, hints: 0 }).await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let game = world.start(&ada, known_code()).await;
    world.wait(600);
    assert_refused!(
        service.start(&ada, known_code(), None),
        Error::OverQuota { what: "new games", limit: 1, retry_after_secs: 3000 }
    );
    assert_refused!(service.hint(&ada, game), Error::OverQuota { what: "hints", limit: 0, .. });
    world.wait(3000);
    world.start(&ada, known_code()).await;
}
