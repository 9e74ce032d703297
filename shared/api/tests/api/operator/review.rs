use crate::support::*;

#[tokio::test(start_paused = true)]
async fn it_holds_new_entries_in_a_fair_top_ten_and_no_others() {
    let app = TestApp::new().await;
    let players = users(&app, 12).await;
    for (player, seconds) in players.iter().zip(10..21) {
        fair_win(player, seconds * 1000).await;
    }
    let names = Value::from_iter(players[..10].iter().map(|player| player.name.as_str()));
    assert_eq!(
        column(&queue(&app).await, "name"),
        names,
        "the eleventh is slower, with fewer points"
    );
    fair_win(&players[0], 50_000).await;
    players[11].win(preset("fifteen", "easy"), 0).await;
    assert_eq!(list(&queue(&app).await).len(), 10, "more points are no entry, nor an unfair time");

    let entries = [
        (fair_win(&players[0], 9000).await, "fifteen-easy", "all"),
        (fair_win(&players[10], 50_000).await, "points", "all"),
        {
            app.advance_days(1);
            (fair_win(&players[1], 50_000).await, "fifteen-easy", "2026-12-26")
        },
    ];
    let queued = queue(&app).await;
    assert_eq!(list(&queued).len(), 13);
    for (found, (win, ranking, period)) in list(&queued)[10..].iter().zip(entries) {
        let top_ten = json!({"ranking": ranking, "period": period});
        assert_has(
            found,
            json!({"game_key": win["game_key"], "cause": "top_ten", "top_ten": top_ten}),
        );
    }
    app.advance_days(8);
    assert_eq!(list(&queue(&app).await).len(), 12, "a day's top ten is old news after a week");
}

#[tokio::test(start_paused = true)]
async fn suspects_come_first_and_a_verdict_takes_a_win_out() {
    let app = TestApp::with(Setup { index_can_lag: true, ..Setup::default() }).await;
    let ada = app.user("Ada").await;
    let fair = fair_win(&ada, 9000).await;
    let suspect = ada.win(daily("fifteen"), 60_000).await;
    let first = admin_get(&app, "/review?limit=1").await;
    let expected = json!({"name": "Ada", "cause": "suspect", "daily": true, "fair_play": suspect["fair_play"]});
    assert_has(&first["games"], json!([expected]));
    let rest = admin_get(&app, &format!("/review?cursor={}", text(&first["next_cursor"]))).await;
    assert_has(&rest, json!({"games": [{"game_key": fair["game_key"]}], "next_cursor": null}));

    let game = ada.game(text(&suspect["game_key"]));
    game.replay().await.refused(401, "missing_key");
    let replay = admin_get(&app, &format!("/games/{}/replay", game.key)).await;
    assert_eq!(replay, ada.get(&game.path("/replay")).await.ok());

    app.proxy.lag_index(10);
    rule(&app, &suspect, "fair").await.ok();
    rule(&app, &fair, "fair").await.ok();
    assert_eq!(queue(&app).await, json!([]));
    app.proxy.lag_index(0);
    rule(&app, &fair, "suspect").await.ok();
    assert_has(&queue(&app).await, json!([{"game_key": fair["game_key"], "cause": "suspect"}]));
    ada.request("DELETE", "/v1/me").await.expect(204);
    assert!(app.items("Scores").iter().all(|row| row["Board"]["S"] == "log"));
}

#[tokio::test(start_paused = true)]
async fn a_time_that_takes_the_place_of_a_void_one_is_a_new_entry_unless_it_was_ruled_on() {
    let (app, ada) = app_and_ada().await;
    let mut wins = Vec::new();
    for ms in [5000, 6000, 7000] {
        wins.push(fair_win(&ada, ms).await);
    }
    assert_eq!(column(&queue(&app).await, "elapsed_ms"), json!([5000]));
    rule(&app, &wins[2], "fair").await.ok();
    rule(&app, &wins[0], "void").await.ok();
    assert_eq!(column(&queue(&app).await, "elapsed_ms"), json!([6000]));
    rule(&app, &wins[1], "void").await.ok();
    assert_eq!(queue(&app).await, json!([]));
}
