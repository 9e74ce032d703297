//! `puzzlebox-embedded`.

use std::fmt::Debug;
use std::io;
use std::path::Path;

use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::config::Builder;
use aws_sdk_dynamodb::types::AttributeValue;
use puzzlebox_dynamo::{DynamoStore, Tables};
use puzzlebox_embedded::{Call, Embedded, Error, Reply, local_config, through};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;

implements!(Embedded => Clone);
implements!(Call, Reply => Clone + Debug);
implements!(Error => std::error::Error + From<io::Error> + From<dynoxide::DynoxideError>);
fields!(Call { operation: String, body: Vec<u8> });
fields!(Reply { status: u16, body: Vec<u8> });
signatures! {
    local_config: fn(&str) -> Builder;
    Call::from_http: fn(&str, Vec<u8>) -> Call;
    Embedded::in_memory: fn() -> Result<Embedded, Error>;
    Embedded::open: fn(&Path) -> Result<Embedded, Error>;
    Embedded::config: fn(&Embedded) -> Builder;
    Embedded::queued_config: fn(&Embedded) -> Builder;
    Embedded::answer: fn(&Embedded, &Call) -> Reply;
    Embedded::sweep: fn(&Embedded) -> Result<usize, Error>;
}

pub fn items_in(database: &Embedded, table: &str) -> u64 {
    let body = json!({"TableName": table}).to_string().into_bytes();
    let Reply { status, body } = database.answer(&Call { operation: "Scan".to_owned(), body });
    assert_eq!(status, 200);
    serde_json::from_slice::<Value>(&body).unwrap()["Count"].as_u64().unwrap()
}

async fn put_expired_game(config: Builder) {
    DynamoStore::new(config.clone(), Tables::default()).create_tables().await.unwrap();
    let yesterday = jiff::Timestamp::now().as_second() - 86_400;
    let put = Client::from_conf(config.build()).put_item().table_name("Games");
    let put = put.item("GameKey", AttributeValue::S("old".to_owned()));
    put.item("ttl", AttributeValue::N(yesterday.to_string())).send().await.unwrap();
}

#[tokio::test]
async fn every_config_reaches_the_database_and_a_sweep_removes_what_has_expired() {
    let database = Embedded::in_memory().unwrap();
    let behind = database.clone();
    let relayed = through(move |call: Call| std::future::ready(Ok(behind.answer(&call))));
    for config in [database.config(), database.queued_config(), relayed] {
        put_expired_game(config).await;
        assert_eq!(items_in(&database, "Games"), 1);
        assert_eq!(database.sweep().unwrap(), 1);
    }
}

#[tokio::test]
async fn a_file_keeps_its_items_and_has_one_user_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("data.db");
    let database = Embedded::open(&path).unwrap();
    put_expired_game(database.config()).await;
    assert!(matches!(Embedded::open(&path), Err(Error::InUse)));
    drop(database);
    assert_eq!(items_in(&Embedded::open(&path).unwrap(), "Games"), 1);
}

#[test]
fn what_is_not_a_data_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(Embedded::open(folder.path()), Err(Error::Io(_))));
    let notes = folder.path().join("notes.txt");
    std::fs::write(&notes, "not a database\n".repeat(100)).unwrap();
    assert!(matches!(Embedded::open(&notes), Err(Error::Database(_))));
}

#[test]
fn errors_keep_their_words() {
    assert_eq!(Error::InUse.to_string(), "another puzzlebox is using it");
    assert_eq!(Error::Path.to_string(), "its path is not valid UTF-8");
    assert_eq!(Error::Io(io::Error::other("full")).to_string(), "full");
    assert_eq!(Error::Database("locked".to_owned()).to_string(), "locked");
}

#[test]
fn a_call_is_named_by_its_target_header() {
    assert_eq!(Call::from_http("DynamoDB_20120810.Query", Vec::new()).operation, "Query");
}

#[test]
fn a_local_config_has_a_region() {
    let config = local_config("http://127.0.0.1:8000").build();
    assert_eq!(config.region().unwrap().as_ref(), "us-east-1");
}

#[tokio::test]
async fn an_exposed_database_answers_until_it_is_stopped() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let (stop, stopped) = oneshot::channel::<()>();
    let database = Embedded::in_memory().unwrap();
    let server = tokio::spawn(database.expose(listener, async { stopped.await.unwrap() }));

    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nHost: local\r\nConnection: close\r\n\r\n").await.unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");

    stop.send(()).unwrap();
    let ended: Result<(), Error> = server.await.unwrap();
    ended.unwrap();
}
