//! What sockets are sent. The `push` function and the local server each bring their own way to post.

use futures_util::future::join_all;
use puzzlebox_service::live::{self, News};
use puzzlebox_service::model::{Listener, Topic};
use puzzlebox_service::{Failure, Service};
use serde::Serialize;
use utoipa::ToSchema;

pub use crate::v1::live::SOCKET_PATH;
use crate::v1::race::Race;

/// How posting to one socket went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sent,
    /// The socket has closed.
    Gone,
    /// The message is lost, and the next will make up for it.
    Failed,
}

/// A message on a socket that `POST /v1/live` gave the URL of.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum Push {
    Race(RacePush),
    Game(GamePush),
}

/// The race has changed, and is now this.
#[derive(Serialize, ToSchema)]
pub(crate) struct RacePush {
    race: Box<Race>,
}

/// The game has changed. Get it if your copy has a lower version.
#[derive(Serialize, ToSchema)]
pub(crate) struct GamePush {
    #[schema(format = "uuid")]
    game_key: String,
    version: u64,
}

/// Tells everyone who listens to `topic` how it stands now. `post` takes a socket's id and a text.
///
/// # Errors
///
/// If the store cannot be read.
pub async fn announce<F: Future<Output = Delivery>>(
    service: &Service,
    topic: Topic,
    post: impl Fn(String, String) -> F,
) -> Result<(), Failure> {
    let tell = |(listener, news): (Listener, News)| {
        let delivery = post(listener.socket.clone(), text_of(news));
        async move {
            match delivery.await {
                Delivery::Gone => live::forget(service, listener).await,
                Delivery::Sent | Delivery::Failed => Ok(()),
            }
        }
    };
    let told = join_all(live::news(service, topic).await?.into_iter().map(tell));
    told.await.into_iter().collect()
}

fn text_of(news: News) -> String {
    let message = match news {
        News::Race(race) => Push::Race(RacePush { race: Race::from(*race).into() }),
        News::Game { key, version } => Push::Game(GamePush { game_key: key.to_string(), version }),
    };
    serde_json::to_string(&message).expect("strings, numbers and lists are always JSON")
}
