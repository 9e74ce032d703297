//! Games that are found by name.

use std::fmt::Debug;

use jiff::Timestamp;
use puzzlebox_games::{AnyGame, AnyMove, Kind, Outcome, Playthrough};
use puzzlebox_service::model::Name;
use puzzlebox_service::{Error, Practice, PracticeGame, Service};

use super::{NOON, SECRET, World, guess, known_layout, name};

implements!(Practice, PracticeGame => Clone + Debug);
fields!(PracticeGame { name: Name, owner: Option<Name>, created_at: Timestamp, play: Playthrough });
async_signatures!(Service {
    start_practice(practice: &Practice, game: AnyGame) -> Result<PracticeGame, Error>;
    practice(practice: &Practice) -> Result<PracticeGame, Error>;
    play_practice(practice: &Practice, choose: fn(&AnyGame) -> Result<AnyMove, u8>)
        -> Result<Result<PracticeGame, u8>, Error>;
});

#[tokio::test]
async fn a_practice_game_is_started_found_and_played_by_name() {
    let world = World::new().await;
    let service = &world.service;
    let drill = Practice { kind: Kind::Mastermind, owner: Some(name("ada")), name: name("Drill") };
    let game = AnyGame::from_layout(&known_layout());
    assert_refused!(service.start_practice(&drill, game.clone()), Error::UserNotFound);
    world.user("Ada").await;
    assert_refused!(service.practice(&drill), Error::GameNotFound);

    service.start_practice(&drill, game.clone()).await.unwrap();
    let found = service.practice(&drill).await.unwrap();
    assert_eq!((found.name, found.owner), (name("Drill"), Some(name("Ada"))));
    assert_eq!((found.created_at, found.play.game()), (NOON, &game));

    let declined = service.play_practice(&drill, |_| Err("not now")).await.unwrap();
    assert_eq!(declined.unwrap_err(), "not now");
    let winning = guess(SECRET).moves;
    let won = service.play_practice::<()>(&drill, |_| Ok(winning[0])).await.unwrap();
    assert_eq!(won.unwrap().play.game().outcome(), Some(Outcome::Won(0)));
}
