use crate::support::*;

fn day(date: &str, [sign_ups, players, games, wins]: [u64; 4]) -> Value {
    json!({"date": date, "sign_ups": sign_ups, "players": players, "games": games, "wins": wins})
}

#[tokio::test(start_paused = true)]
async fn each_day_counts_its_sign_ups_players_games_and_wins() {
    let (app, ada) = app_and_ada().await;
    let (bob, _) = (app.user("Bob").await, app.user("Idle").await);
    app.post("/v1/users", json!({"name": "Ada"})).await.expect(409);
    ada.win(mastermind(), 1000).await;
    ada.win(secret("RB"), 1000).await;
    let overnight = bob.join(&ada.start(preset("mastermind", "easy")).await).await;
    app.put("/games", json!({"username": "Ada"})).await.expect(201);

    app.advance_days(2);
    overnight.win_in(1000).await;
    app.admin("POST", "/sessions", json!({"external_id": "1"})).await.expect(201);
    ada.request("DELETE", "/v1/me").await.expect(204);

    let days = [
        day("2026-12-25", [3, 2, 3, 2]),
        day("2026-12-26", [0; 4]),
        day("2026-12-27", [1, 1, 0, 1]),
    ];
    let today = admin_get(&app, "/stats?days=3").await;
    assert_eq!(today["days"], json!(days));
    assert_has(&today, days[2].clone());
    assert_has(&admin_get(&app, "/stats?date=2026-12-25").await, days[0].clone());
}

#[tokio::test(start_paused = true)]
async fn a_write_whose_reply_is_lost_counts_once() {
    let app = TestApp::new().await;
    app.proxy.on_next_write(Fault::ReplyLost);
    let ada = app.user("Ada").await;
    app.proxy.on_next_write(Fault::ReplyLost);
    let game = ada.start(mastermind()).await;
    let winning = game.begin().await;
    app.proxy.on_next_write(Fault::ReplyLost);
    game.play(winning).await.ok();
    assert_has(&admin_get(&app, "/stats").await, day("2026-12-25", [1; 4]));
}
