//! `puzzlebox-dynamo`.

use std::fmt::Debug;
use std::sync::Arc;

use aws_sdk_dynamodb::config::Builder;
use puzzlebox_dynamo::{DynamoStore, Tables};
use puzzlebox_embedded::Embedded;
use puzzlebox_service::{Error, Quotas, Service, SystemClock};

use crate::embedded::items_in;
use crate::service::name;

implements!(DynamoStore => 'static);
implements!(Tables => Clone + Debug + Default + Eq);
signatures! {
    DynamoStore::new: fn(Builder, Tables) -> DynamoStore;
}

fn tables([users, games, scores]: [&str; 3]) -> Tables {
    Tables { users: users.to_owned(), games: games.to_owned(), scores: scores.to_owned() }
}

/// The error's type is hidden, so a program can only pass it on.
fn create(
    store: &DynamoStore,
) -> impl Future<Output = Result<(), impl std::error::Error + Into<Error> + Send + Sync + use<>>> + Send
{
    store.create_tables()
}

#[test]
fn the_default_tables_keep_their_names() {
    assert_eq!(Tables::default(), tables(["Users", "Games", "Scores"]));
}

#[tokio::test]
async fn a_store_keeps_its_data_in_the_tables_that_it_is_given() {
    let database = Embedded::in_memory().unwrap();
    let store = Arc::new(DynamoStore::new(database.config(), tables(["Who", "What", "Best"])));
    let service = Service::new(store.clone(), Arc::new(SystemClock), Quotas::default());
    assert!(matches!(service.sign_up(name("Ada")).await, Err(Error::Store(_))));

    create(&store).await.unwrap();
    service.sign_up(name("Ada")).await.unwrap();
    create(&store).await.expect("tables that exist are left alone");
    assert!(items_in(&database, "Who") > 0);
}
