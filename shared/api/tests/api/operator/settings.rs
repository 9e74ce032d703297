use crate::support::*;

#[tokio::test(start_paused = true)]
async fn a_blocked_word_is_found_under_the_folding_of_names() {
    let (app, ada) = app_and_ada().await;
    let holder = app.user("Admin Amy").await;
    assert_eq!(admin_get(&app, "/blocked-names").await, json!({"words": []}));
    let words = json!({"words": [" Admin ", "", "ADMIN", "bad word", "player"]});
    for _ in 0..2 {
        let kept = app.admin("PUT", "/blocked-names", words.clone()).await.ok();
        assert_eq!(kept, json!({"words": ["Admin", "bad word", "player"]}));
        assert_eq!(admin_get(&app, "/blocked-names").await, kept);
    }
    assert_has(&admin_get(&app, "/log").await["entries"], json!([{"detail": "3"}]));

    for name in ["admin", "xXADMINXx", "Ａｄｍｉｎ", "\u{430}dmin", "ADMİN", "A Bad\u{A0} Word"]
    {
        for request in [
            app.post("/v1/users", json!({"name": name})),
            app.post("/user", json!({"userName": name})),
            app.post("/users", json!({"username": name})),
            app.admin("POST", "/sessions", json!({"external_id": "1", "name": name})),
            ada.rename(name),
        ] {
            request.await.refused(400, "name_blocked");
        }
    }
    holder.rename("Admin Amy").await.ok();
    app.admin("POST", "/sessions", json!({"external_id": "1"})).await.expect(201);
    app.admin("PATCH", "/users/Ada", json!({"name": "Admin"})).await.ok();
    app.admin("PUT", "/blocked-names", json!({"words": []})).await.ok();
    app.user("Bad Word").await;
}

fn set(app: &TestApp, date: &str, code: &str) -> puzzlebox_testkit::Request {
    app.admin("PUT", &format!("/dailies/mastermind/{date}"), secret(code))
}

#[tokio::test(start_paused = true)]
async fn a_daily_can_be_set_ahead_until_somebody_starts_it() {
    let (app, ada) = app_and_ada().await;
    set(&app, "2026-12-26", "RRRR").await.ok();
    assert_has(&set(&app, "2026-12-26", "RBGY").await.ok(), json!({"layout": {"secret": "RBGY"}}));
    let early = json!({"kind": "mastermind", "daily": true, "date": "2026-12-26"});
    ada.post("/v1/games", early).await.refused(400, "bad_field");
    ada.start(daily("mastermind")).await;
    set(&app, "2026-12-25", "RBGY").await.refused(409, "daily_started");

    app.advance_days(1);
    let game = ada.start(daily("mastermind")).await;
    set(&app, "2026-12-26", "BBBB").await.refused(409, "daily_started");
    set(&app, "2026-12-26", "RBGY").await.ok();
    assert_has(&game.guess("RBGY").await.ok(), json!({"status": "won", "ranked": true}));
    let log = admin_get(&app, "/log").await;
    assert_eq!(column(&log["entries"], "detail"), json!(vec!["mastermind 2026-12-26"; 2]));
}

#[tokio::test(start_paused = true)]
async fn everyone_gets_one_puzzle_when_setting_it_races_with_the_first_start() {
    for is_set_held in [true, false] {
        let (app, ada) = app_and_ada().await;
        set(&app, "2026-12-25", "RRRR").await.ok();
        let mut requests =
            [ada.post("/v1/games", daily("mastermind")), set(&app, "2026-12-25", "BBBB")];
        requests.rotate_left(is_set_held.into());
        let ([held, other], gate) = (requests, app.proxy.hold_next_write());
        let held = tokio::spawn(held.into_future());
        gate.reached().await;
        other.await;
        gate.open();
        let (status, code) = if is_set_held { (409, "RRRR") } else { (201, "BBBB") };
        held.await.unwrap().expect(status);
        for player in [ada, app.user("Bob").await] {
            assert_eq!(secret_of(&app, &player.start(daily("mastermind")).await.key).await, code);
        }
    }
}
