//! Hints and replays.

use std::fmt::Debug;

use puzzlebox_games::{AnyHint, AnyLayout, AnyReview, AnyView, Kind, Logged};
use puzzlebox_service::model::{GameKey, Name, UserKey};
use puzzlebox_service::{Error, Hinted, Puzzle, Replay, Service};

use super::{SECRET, World, guess, known_code, known_layout, name};

implements!(Hinted, Replay => Clone + Debug);
fields!(Hinted { hint: AnyHint, view: AnyView, version: u64 });
fields!(Replay {
    kind: Kind,
    layout: AnyLayout,
    players: Vec<Name>,
    winner: Option<Name>,
    moves: Vec<Logged>,
    elapsed_ms: u64,
    review: AnyReview,
});
async_signatures!(Service {
    hint(key: &UserKey, game: GameKey) -> Result<Hinted, Error>;
    replay(key: Option<&UserKey>, game: GameKey) -> Result<Replay, Error>;
});

#[tokio::test]
async fn a_hint_unranks_its_game() {
    let world = World::new().await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let game = world.start(&ada, Puzzle::Preset(Kind::Mastermind.preset("easy").unwrap())).await;
    let hinted = service.hint(&ada, game).await.unwrap();
    let after = service.game(&ada, game).await.unwrap();
    assert_eq!(
        (hinted.hint.kind(), hinted.view, hinted.version),
        (Kind::Mastermind, after.view, 1)
    );
    assert!(!after.summary.ranked);
}

#[tokio::test]
async fn a_finished_game_has_a_replay_and_no_hint() {
    let world = World::new().await;
    let (service, ada) = (&world.service, world.user("Ada").await);
    let game = world.start(&ada, known_code()).await;
    service.play(&ada, game, &guess("RRBB")).await.unwrap();
    assert_refused!(service.replay(Some(&ada), game), Error::GameUnfinished);
    world.wait(5);
    service.play(&ada, game, &guess(SECRET)).await.unwrap();
    assert_refused!(service.hint(&ada, game), Error::GameFinished);

    let replay = service.replay(None, game).await.unwrap();
    assert_eq!((replay.kind, replay.review.kind()), (Kind::Mastermind, Kind::Mastermind));
    assert_eq!((replay.players, replay.winner), (vec![name("Ada")], Some(name("Ada"))));
    assert_eq!((replay.layout, replay.elapsed_ms), (known_layout(), 5000));
    assert_eq!(replay.moves[1], Logged { seat: 0, at_ms: 5000, mv: guess(SECRET).moves[0] });
}
