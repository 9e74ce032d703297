use puzzlebox_api::routes;

use crate::support::*;

/// Each route, with a path that names Ada and her game, and no body.
fn requests(game: &Value) -> Vec<(String, String)> {
    let fill = |path: &str| {
        let path = path.replace("{name}", "Ada").replace("{game_key}", text(&game["game_key"]));
        path.replace("{kind}", "fifteen").replace("{date}", "2027-01-01")
    };
    routes::admin().routes.iter().map(|it| (it.method.to_string(), fill(it.path))).collect()
}

#[tokio::test(start_paused = true)]
async fn nothing_but_the_operators_key_opens_any_route_or_reaches_the_store() {
    let (app, ada) = app_and_ada().await;
    let requests = requests(&ada.win(mastermind(), 1000).await);
    let key = puzzlebox_service::model::OperatorKey::read(TestApp::OPERATOR_KEY).unwrap();
    let near_misses = [&ada.key, &key.digest().to_string(), &key.expose().to_uppercase(), "x"];
    app.proxy.take_calls();
    for (method, path) in &requests {
        app.request(method, path).await.refused(401, "missing_key");
        for wrong in near_misses {
            app.user_with_key("", wrong).request(method, path).await.refused(401, "unknown_key");
        }
    }
    assert_eq!((requests.len(), app.proxy.take_calls().len()), (13, 0));
    app.user_with_key("", TestApp::OPERATOR_KEY).get("/v1/me").await.refused(401, "unknown_key");
}

#[tokio::test(start_paused = true)]
async fn without_a_digest_every_route_is_a_404() {
    let app = TestApp::with(Setup { has_operator: false, ..Setup::default() }).await;
    for (method, path) in requests(&app.user("Ada").await.win(mastermind(), 1000).await) {
        app.request(&method, &path).await.refused(404, "route_not_found");
        let keyed = app.user_with_key("", TestApp::OPERATOR_KEY).request(&method, &path);
        assert_mentions(&keyed.await.refused(404, "route_not_found"), &["OperatorKeyDigest"]);
    }
}

#[tokio::test(start_paused = true)]
async fn bad_input_is_refused_with_its_cause_and_changes_nothing() {
    let (app, ada) = app_and_ada().await;
    let verdict = format!("/games/{}/verdict", text(&fair_win(&ada, 9000).await["game_key"]));
    let (long, none, daily) = ("x".repeat(301), Value::Null, "/dailies/mastermind/2027-01-01");
    let solved = tiles(json!([[1, 2, 3], [4, 5, 6], [7, 8, 0]]));
    let too_many = Vec::from_iter((0..1001).map(|number| format!("w{number}")));
    for (method, path, body, cause) in [
        ("PATCH", "/users/Ada", json!({}), "name, banned"),
        ("PATCH", "/users/Ada", json!({"banned": "perhaps"}), "banned"),
        ("PATCH", "/users/Ada", json!({"ban": true}), "`ban`"),
        ("PATCH", "/users/Ada", json!({"banned": true, "reason": long}), "300"),
        ("PATCH", "/users/Ada", json!({"banned": true, "reason": "a\nb"}), "one line"),
        ("PATCH", "/users/Ada", json!({"banned": true, "name": "a/b"}), "name"),
        ("PATCH", "/users/Ada", json!({"banned": true, "name": ".."}), "name"),
        ("DELETE", "/users/Ada", json!({"reason": 4}), "reason"),
        ("POST", "/sessions", json!({"name": "Bob"}), "external_id"),
        ("POST", "/sessions", json!({"external_id": " "}), "external_id"),
        ("POST", "/sessions", json!({"external_id": 1.5}), "external_id"),
        ("POST", "/sessions", json!({"external_id": long}), "255"),
        ("POST", "/sessions", json!({"external_id": 7, "user_key": "lost"}), "user_key"),
        ("PUT", &verdict, json!({"verdict": "cheat"}), "fair, suspect, unfair, void"),
        ("PUT", "/dailies/chess/2027-01-01", secret("RBGY"), "kind"),
        ("PUT", "/dailies/mastermind/tomorrow", secret("RBGY"), "date"),
        ("PUT", "/dailies/mastermind/2028-01-01", secret("RBGY"), "2027-12-26"),
        ("PUT", "/dailies/fifteen/2027-01-01", solved, "solved"),
        ("PUT", daily, secret("R?"), "layout.secret"),
        ("PUT", daily, one_slide_away(), "in the path"),
        ("PUT", "/blocked-names", json!({"words": "admin"}), "words"),
        ("PUT", "/blocked-names", json!({"words": ["a", long]}), "words[1]"),
        ("PUT", "/blocked-names", json!({"words": too_many}), "1000"),
        ("GET", "/stats?date=2026-02-30", none.clone(), "date"),
        ("GET", "/stats?days=91", none.clone(), "90"),
        ("GET", "/review?limit=0", none.clone(), "limit"),
    ] {
        let message = app.admin(method, path, body.clone()).await.refused(400, "bad_field");
        assert!(message.contains(cause), "{method} {path} {body}: {message}");
    }
    for list in ["/log", "/review", "/users/Ada"] {
        app.admin("GET", &format!("{list}?cursor=bm8"), none.clone())
            .await
            .refused(400, "bad_cursor");
    }
    app.admin("DELETE", "/users/Nobody", none).await.refused(404, "user_not_found");
    assert_eq!(admin_get(&app, "/log").await["entries"], json!([]));
    assert_eq!(admin_get(&app, "/stats?date=0000-01-01&days=90").await["days"][0]["wins"], 0);
}
