//! The data file that each release wrote opens whole, and its games play on.
//!
//! Beside each file are requests, with the answers that the release gave from it. They are sent
//! again here with the clock set back, since by now the file's games would have expired.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use http_body_util::BodyExt;
use jiff::Timestamp;
use puzzlebox_api::{PracticeRoutes, router, routes};
use puzzlebox_dynamo::{DynamoStore, Tables};
use puzzlebox_embedded::Embedded;
use puzzlebox_service::{ManualClock, Quotas, Service};
use serde_json::{Value, json};
use tower::ServiceExt;

/// Where `now` first lacks something of `before`. An object may gain fields, and `streaks` may gain
/// an entry for a further game. Any other list that has grown may hold a move that was made twice.
fn loss(place: &str, before: &Value, now: &Value) -> Option<String> {
    match (before, now) {
        (Value::Object(before), Value::Object(now)) => before.iter().find_map(|(key, before)| {
            let place = format!("{place}.{key}");
            now.get(key).map_or(Some(format!("{place} is gone")), |now| loss(&place, before, now))
        }),
        (Value::Array(before), Value::Array(now))
            if now.len() == before.len()
                || now.len() > before.len() && place.ends_with(".streaks") =>
        {
            let mut pairs = before.iter().zip(now).enumerate();
            pairs.find_map(|(at, (before, now))| loss(&format!("{place}[{at}]"), before, now))
        }
        _ => (before != now).then(|| format!("{place} is {now}, and was {before}")),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

async fn send(api: &Router, recorded: &Value) -> (Value, Value) {
    let (method, path) = text(&recorded["route"]).split_once(' ').unwrap();
    let mut request = Request::builder().method(method).uri(path);
    for (name, value) in recorded["headers"].as_object().unwrap() {
        request = request.header(name, text(value));
    }
    let request = request.body(Body::from(text(&recorded["body"]).to_owned())).unwrap();
    let (head, body) = api.clone().oneshot(request).await.unwrap().into_parts();
    let body = body.collect().await.unwrap().to_bytes();
    (head.status.as_u16().into(), serde_json::from_slice(&body).unwrap_or_default())
}

async fn losses_of(release: &Path) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("data.db");
    fs::copy(release.join("data.db"), &copy).unwrap();
    let store = DynamoStore::new(Embedded::open(&copy).unwrap().config(), Tables::default());
    store.create_tables().await.unwrap();
    let clock = Arc::new(ManualClock::at(Timestamp::UNIX_EPOCH));
    let service = Service::new(Arc::new(store), clock.clone(), Quotas::default());
    let api = router(routes::all(&[]), service, PracticeRoutes::On);

    let requests = fs::read(release.join("requests.json")).unwrap();
    let requests: Vec<Value> = serde_json::from_slice(&requests).unwrap();
    assert!(!requests.is_empty());
    let mut losses = Vec::new();
    for recorded in &requests {
        clock.set(text(&recorded["at"]).parse().unwrap());
        let (status, answer) = send(&api, recorded).await;
        let lost = loss("status", &recorded["status"], &status)
            .or_else(|| loss("answer", &recorded["answer"], &answer));
        losses.extend(lost.map(|lost| format!("{}: {lost}", text(&recorded["route"]))));
    }
    losses
}

#[tokio::test]
async fn each_file_gives_the_answers_that_its_release_gave() {
    let recordings = Path::new(env!("CARGO_MANIFEST_DIR")).join("recordings");
    let entries = fs::read_dir(recordings).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let losses = losses_of(&release).await;
        assert!(losses.is_empty(), "{}:\n{}", release.display(), losses.join("\n"));
    }
}

#[test]
fn an_answer_may_gain_only_fields_and_streaks() {
    let before = json!({"moves": [{"at": 1}], "streaks": [1]});
    for (now, expected) in [
        (json!({"moves": [{"at": 1, "by": 2}], "streaks": [1, 0], "new": 0}), None),
        (json!({"moves": [{"at": 2}], "streaks": [1]}), Some(".moves[0].at is 2, and was 1")),
        (json!({"moves": [{}], "streaks": [1]}), Some(".moves[0].at is gone")),
        (json!({"moves": [1, 1], "streaks": [1]}), Some(r#".moves is [1,1], and was [{"at":1}]"#)),
        (json!({"moves": [{"at": 1}], "streaks": []}), Some(".streaks is [], and was [1]")),
    ] {
        assert_eq!(loss("", &before, &now).as_deref(), expected);
    }
}
