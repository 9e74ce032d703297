//! `puzzlebox-service`, run on the embedded database.

mod accounts;
mod clock;
mod errors;
mod history;
mod model;
mod play;
mod practice;
mod rankings;
mod solving;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use puzzlebox_dynamo::{DynamoStore, Tables};
use puzzlebox_embedded::Embedded;
use puzzlebox_games::mastermind::{Code, Layout};
use puzzlebox_games::{AnyHint, AnyLayout, AnyMove, AnyView, Effort, Kind};
use puzzlebox_service::model::{GameKey, Name, UserKey};
use puzzlebox_service::{ManualClock, Moves, Puzzle, Quotas, Service, Snapshot};

const NOON: Timestamp = Timestamp::constant(1_798_200_000, 0); // 2026-12-25T12:00:00Z
const SECRET: &str = "RBGY";

implements!(Service => Clone + 'static);

pub struct World {
    pub service: Service,
    clock: Arc<ManualClock>,
}

impl World {
    pub async fn new() -> Self {
        Self::with_quotas(Quotas::default()).await
    }

    async fn with_quotas(quotas: Quotas) -> Self {
        let clock = Arc::new(ManualClock::at(NOON));
        Self { service: Service::new(store().await, clock.clone(), quotas), clock }
    }

    async fn user(&self, called: &str) -> UserKey {
        self.service.sign_up(name(called)).await.unwrap().key
    }

    async fn start(&self, user: &UserKey, puzzle: Puzzle) -> GameKey {
        key_of(&self.service.start(user, puzzle, None).await.unwrap())
    }

    /// Wins a ranked 3x3 puzzle, which is worth 50 points after a minute.
    async fn win_ranked(&self, user: &UserKey, seconds: i64) -> Snapshot {
        let puzzle = Puzzle::Preset(Kind::Fifteen.preset("easy").unwrap());
        let game = self.service.start(user, puzzle, None).await.unwrap();
        self.wait(seconds);
        self.service.play(user, key_of(&game), &solution(&game.view)).await.unwrap()
    }

    fn wait(&self, seconds: i64) {
        self.clock.advance(SignedDuration::from_secs(seconds));
    }
}

async fn store() -> Arc<DynamoStore> {
    let store = DynamoStore::new(Embedded::in_memory().unwrap().config(), Tables::default());
    store.create_tables().await.unwrap();
    Arc::new(store)
}

pub fn name(text: &str) -> Name {
    Name::parse(text).unwrap()
}

fn key_of(game: &Snapshot) -> GameKey {
    GameKey::parse(&game.summary.id.0).unwrap()
}

fn known_layout() -> AnyLayout {
    AnyLayout::Mastermind(Layout::parse(SECRET, Some(6)).unwrap())
}

/// A Mastermind game whose code is [`SECRET`].
fn known_code() -> Puzzle {
    Puzzle::Layout(known_layout())
}

fn guess(code: &str) -> Moves {
    let moves = vec![AnyMove::Mastermind(Code::from_guess(code))];
    Moves { moves, version: None, idempotency: None }
}

fn solution(tiles: &AnyView) -> Moves {
    let Some(AnyHint::Fifteen(hint)) = tiles.hint(Effort::Request) else {
        panic!("{tiles:?} is not an unsolved 15-puzzle");
    };
    Moves { moves: hint.solution.into_iter().map(AnyMove::Fifteen).collect(), ..Moves::default() }
}
