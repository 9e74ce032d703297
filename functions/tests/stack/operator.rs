//! The `admin` binary, and the settings that came with it.

use std::time::Duration;

use puzzlebox_service::{Clock, SystemClock};
use serde_json::{Value, json};

use crate::gateway::Gateway;

const NO_BODY: Value = Value::Null;

/// The UTC date, that many hours from now.
pub fn date_in(hours: u64) -> String {
    (SystemClock.now() + Duration::from_secs(hours * 3600)).strftime("%F").to_string()
}

async fn is_in_fair_ranking(api: &mut Gateway, name: &str) -> bool {
    let page = api.get("/v1/rankings/points?fair=true").await;
    page["entries"].as_array().unwrap().iter().any(|entry| entry["name"] == name)
}

/// Uses each of the operator's routes successfully, and leaves no user behind.
pub async fn tour(api: &mut Gateway) {
    let member = json!({"external_id": "member 1", "name": "Joan"});
    let session = api.call("POST", "/v1/admin/sessions", member, 201).await;
    api.key = session["user_key"].as_str().unwrap().to_owned();
    let game = api.win().await.replace("/v1/", "/v1/admin/");
    assert_eq!(api.get(&format!("{game}/replay")).await["winner"], "Joan");
    for (verdict, is_counted) in [("void", false), ("suspect", true)] {
        api.call("PUT", &format!("{game}/verdict"), json!({"verdict": verdict}), 200).await;
        assert_eq!(is_in_fair_ranking(api, "Joan").await, is_counted);
    }
    assert_eq!(api.get("/v1/admin/review?limit=1").await["games"][0]["name"], "Joan");

    for (banned, status) in [(true, 403), (false, 200)] {
        api.call("PATCH", "/v1/admin/users/joan", json!({"banned": banned}), 200).await;
        api.call("GET", "/v1/me", NO_BODY, status).await;
        assert_eq!(is_in_fair_ranking(api, "Joan").await, !banned);
    }
    api.call("PATCH", "/v1/admin/users/joan", json!({"name": "Jo"}), 200).await;
    api.call("POST", "/v1/admin/users/jo/keys", NO_BODY, 201).await;
    assert_eq!(api.get("/v1/admin/users/jo").await["keys"].as_array().unwrap().len(), 2);

    let daily = format!("/v1/admin/dailies/mastermind/{}", date_in(48));
    api.call("PUT", &daily, json!({"layout": {"secret": "RGBY"}}), 200).await;
    let words = json!({"words": ["moderator"]});
    api.call("PUT", "/v1/admin/blocked-names", words.clone(), 200).await;
    assert_eq!(api.get("/v1/admin/blocked-names").await, words);
    api.call("POST", "/v1/users", json!({"name": "A Moderator"}), 400).await;
    let days = api.get("/v1/admin/stats?days=2").await["days"].take();
    assert!(days.as_array().unwrap().iter().any(|day| day["wins"].as_u64() > Some(0)), "{days}");

    api.call("PUT", "/games", json!({"name": "a", "username": "Jo"}), 201).await;
    api.call("DELETE", "/v1/admin/users/jo", json!({"reason": "asked"}), 204).await;
    assert_eq!(api.get("/v1/admin/log?limit=1").await["entries"][0]["reason"], "asked");
}

#[tokio::test]
async fn the_routes_are_off_without_a_digest_and_a_players_key_never_opens_them() {
    let mut api = Gateway::new().await;
    api.become_user("Ada").await;
    let real = std::mem::replace(&mut api.operator_key, api.key.clone());
    assert_eq!(api.call("GET", "/v1/admin/log", NO_BODY, 401).await["code"], "unknown_key");
    assert!(!api.log_of("admin").contains(&api.key));

    api.operator_key = real;
    api.environment.push(("OPERATOR_KEY_DIGEST", String::new()));
    assert_eq!(api.call("GET", "/v1/admin/log", NO_BODY, 404).await["code"], "route_not_found");
}

#[tokio::test]
async fn a_wrong_digest_stops_the_admin_function_alone_and_is_not_logged() {
    let mut api = Gateway::new().await;
    let mistaken = "the-key-itself-pasted-where-its-digest-belongs";
    api.environment.push(("OPERATOR_KEY_DIGEST", mistaken.into()));
    let error = api.invoke("admin", &json!({})).await.unwrap_err().to_string();
    assert!(error.contains("OPERATOR_KEY_DIGEST must be") && !error.contains(mistaken), "{error}");
    api.become_user("Ada").await;
    api.win().await;
}

#[tokio::test]
async fn the_days_hour_comes_from_the_environment() {
    let mut api = Gateway::new().await;
    api.environment.push(("DAY_START_HOUR", "15".into()));
    api.become_user("Ada").await;
    let daily = api.call("POST", "/v1/games", json!({"kind": "fifteen", "daily": true}), 201).await;
    assert!(daily["next_daily_at"].as_str().unwrap().contains("T15:00:00"), "{daily}");

    api.environment.push(("DAY_START_HOUR", "24".into()));
    let error = api.invoke("board", &json!({})).await.unwrap_err();
    assert!(error.to_string().contains("DAY_START_HOUR must be an hour from 0 to 23"), "{error}");
}
