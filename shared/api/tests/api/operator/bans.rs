use std::time::Duration;

use crate::support::*;

fn ranking_rows(app: &TestApp) -> Vec<Value> {
    app.items("Scores")
        .into_iter()
        .filter(|row| text(&row["Row"]["S"]).starts_with("score#"))
        .collect()
}

#[tokio::test(start_paused = true)]
async fn a_ban_ends_every_key_at_once_and_leaves_export_and_deletion() {
    let (app, ada) = app_and_ada().await;
    let phone = ada.with_key_in(&ada.request("POST", "/v1/me/keys").await.expect(201));
    let member = json!({"external_id": "1", "user_key": ada.key});
    app.admin("POST", "/sessions", member).await.ok();
    let game = ada.start(mastermind()).await;
    let asked = json!({"banned": true, "reason": " Used a script "});
    let account = app.admin("PATCH", "/users/ADA", asked).await.ok();
    assert_has(&account, json!({"banned": true, "ban": {"reason": "Used a script"}}));
    let issued =
        ada.with_key_in(&app.admin("POST", "/users/Ada/keys", Value::Null).await.expect(201));

    for user in [&ada, &phone, &issued] {
        let hers = user.game(&game.key);
        for request in [
            hers.guess("RRRRRRRR"),
            hers.get(),
            hers.hint(),
            user.get("/v1/me"),
            user.get("/v1/me/games"),
            user.rename("Bea"),
            user.post("/v1/games", mastermind()),
            user.request("POST", "/v1/me/key"),
            user.request("POST", "/v1/me/keys"),
            app.post("/new-game", json!({"userKey": user.key})),
            app.admin("POST", "/sessions", json!({"external_id": "1"})),
        ] {
            assert_mentions(&request.await.refused(403, "banned"), &["Used a script"]);
        }
    }
    app.get("/v1/users/Ada").await.refused(404, "user_not_found");
    let export = phone.get("/v1/me/export").await.ok();
    assert_has(&export, json!({"ban": account["ban"], "games": [{"game_key": game.key}]}));
    assert_eq!(list(&export["operator_log"]).len(), 2);
    phone.request("DELETE", "/v1/me").await.expect(204);
    assert!(app.items("Users").is_empty());
}

#[tokio::test(start_paused = true)]
async fn it_takes_the_player_out_of_every_ranking_and_lifting_it_puts_them_back() {
    let (app, ada) = app_and_ada().await;
    for _ in 0..30 {
        fair_win(&ada, 9000).await;
        app.advance_days(1);
    }
    ada.win(preset("fifteen", "standard"), 60_000).await;
    let before = (ranking_rows(&app), queue(&app).await, ada.get("/v1/me").await.ok());
    assert!(before.0.len() > 120 && list(&before.1).len() > 5);

    for _ in 0..2 {
        ban(&ada, true).await.ok();
        assert_eq!((ranking_rows(&app), queue(&app).await), (vec![], json!([])));
        app.advance_ms(1);
    }
    for _ in 0..2 {
        ban(&ada, false).await.ok();
        assert_eq!((ranking_rows(&app), queue(&app).await, ada.get("/v1/me").await.ok()), before);
    }
    assert_eq!(
        column(&admin_get(&app, "/log").await["entries"], "action"),
        json!(["lift_ban", "ban"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_win_in_flight_does_not_outlive_the_ban() {
    let (app, ada) = app_and_ada().await;
    let game = ada.start(mastermind()).await;
    let winning = game.begin().await;
    let gate = app.proxy.hold_next_write();
    let win = tokio::spawn(game.play(winning).into_future());
    gate.reached().await;
    ban(&ada, true).await.ok();
    gate.open();
    win.await.unwrap().refused(403, "banned");
    assert_eq!(ranking_rows(&app), [] as [Value; 0]);
}

#[tokio::test(start_paused = true)]
async fn one_that_is_cut_off_is_finished_by_a_repeat_or_by_the_migration() {
    for is_repeated in [true, false] {
        let (app, ada) = app_and_ada().await;
        fair_win(&ada, 9000).await;
        app.proxy.cut_off_after(0, Fault::ReplyLost);
        ban(&ada, true).await.refused(503, "unavailable");
        app.proxy.heal();
        ada.get("/v1/me").await.refused(403, "banned");
        assert_eq!(ranking_rows(&app).len(), 12);
        match is_repeated {
            true => drop(ban(&ada, true).await.ok()),
            false => assert_eq!(app.migrate().await.migrated, 1),
        }
        assert_eq!(ranking_rows(&app).len(), 0);
        assert_eq!(list(&admin_get(&app, "/log").await["entries"]).len(), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_one_asks_to_be_repeated_before_the_gateway_gives_up() {
    let (app, ada) = app_and_ada().await;
    for _ in 0..30 {
        ada.win(mastermind(), 1000).await;
        app.advance_days(1);
    }
    let gate = app.proxy.hold_write(1);
    let first = tokio::spawn(ban(&ada, true).into_future());
    gate.reached().await;
    gate.open();
    // The clock jumps while the write is on its way, so its answer comes after the time is up.
    tokio::time::advance(Duration::from_secs(21)).await;
    first.await.unwrap().refused(503, "action_unfinished");
    assert_eq!(standings(&app, "points").await, json!([]), "all-time rankings go first");
    ban(&ada, true).await.ok();
    assert_eq!(ranking_rows(&app).len(), 0);
}
