//! `after`: moves that say where they go.

use crate::support::*;

fn guesses(codes: &[&str]) -> Value {
    codes.iter().map(|code| json!({"guess": code})).collect()
}

fn codes_in(game: &Value) -> Value {
    column(&game["state"]["guesses"], "code")
}

#[tokio::test(start_paused = true)]
async fn a_repeat_is_applied_once_however_late_and_leaves_no_receipt() {
    let (app, ada) = app_and_ada().await;
    let game = ada.start(secret("RBGY")).await;
    assert_eq!(game.first["moves_made"], 0);
    let first = || game.play_after(0, guesses(&["RRRR"])).header("idempotency-key", "first");
    first().await.ok();
    for after in 1..=300 {
        game.play_after(after, guesses(&["BBBB"])).await.ok();
    }
    app.proxy.take_calls();
    assert_has(&first().await.ok(), json!({"moves_made": 301, "version": 301}));
    assert_eq!(app.proxy.take_calls().len(), 1, "a repeat only reads");
    assert_eq!(app.items("Games")[0].get("k"), None);
}

#[tokio::test(start_paused = true)]
async fn moves_that_are_held_are_skipped_and_the_rest_applied() {
    let (_, ada) = app_and_ada().await;
    let game = ada.start(secret("RBGY")).await;
    game.play_after(0, guesses(&["RRRR", "BBBB"])).await.ok();
    let longer = game.play_after(1, guesses(&[" bbbb ", "GGGG", "GGGG"])).await.ok();
    assert_eq!(codes_in(&longer), json!(["RRRR", "BBBB", "GGGG", "GGGG"]));
    assert_eq!(game.play_after(1, guesses(&["BBBB"])).await.ok(), longer);
}

#[tokio::test(start_paused = true)]
async fn a_gap_or_another_move_at_a_place_is_out_of_step_and_changes_nothing() {
    let (_, ada) = app_and_ada().await;
    let game = ada.start(secret("RBGY")).await;
    let held = game.play(guesses(&["RRRR", "BBBB"])).await.ok();
    for (after, codes) in [
        (3, &["RBGY"][..]),
        (usize::MAX, &["RBGY"]),
        (0, &["RBGY"]),
        (0, &["RRRR", "GGGG", "RBGY"]),
    ] {
        let refusal = game.play_after(after, guesses(codes)).await;
        assert_mentions(&refusal.refused(409, "moves_out_of_step"), &["holds 2", "moves_made"]);
    }
    game.play_after(1, guesses(&["BBBB", "RBGY", "RB"])).await.refused(400, "illegal_move");
    assert_eq!(game.get().await.ok(), held);
}

#[tokio::test(start_paused = true)]
async fn only_the_callers_own_moves_are_counted_or_compared() {
    let (app, ada) = app_and_ada().await;
    let hers = ada.start(secret("RBGY")).await;
    let his = app.user("Bob").await.join(&hers).await;
    his.play_after(0, guesses(&["BBBB", "GGGG"])).await.ok();
    assert_eq!(hers.play_after(0, guesses(&["RRRR"])).await.ok()["moves_made"], 1);
    assert_eq!(ada.get("/v1/me/games").await.ok()["games"][0]["moves_made"], 1);

    his.play_after(2, guesses(&["RBGY"])).await.ok();
    assert_eq!(hers.play_after(0, guesses(&["RRRR"])).await.ok()["status"], "lost");
    hers.play_after(0, guesses(&["RRRR", "YYYY"])).await.refused(409, "game_finished");
}

#[tokio::test(start_paused = true)]
async fn a_batch_that_ended_the_game_can_be_repeated_with_its_dropped_moves() {
    let (_, ada) = app_and_ada().await;
    let game = ada.start(mastermind()).await;
    let mut batch = game.begin().await;
    batch.push(json!({"guess": "CCCCCCCC"}));
    let request = json!({"after": 1, "version": 1, "moves": batch});
    for answer in at_once((0..4).map(|_| ada.post(&game.path("/moves"), request.clone()))).await {
        assert_has(&answer.ok(), json!({"status": "won", "moves_made": 2, "version": 2}));
    }
    assert_eq!(ada.points().await, 657);
    game.play_after(2, guesses(&["CCCCCCCC"])).await.refused(409, "game_finished");
}

#[tokio::test(start_paused = true)]
async fn a_version_is_asked_only_of_new_moves() {
    let (_, ada) = app_and_ada().await;
    let game = ada.start(secret("RBGY")).await;
    let send = |codes| {
        ada.post(&game.path("/moves"), json!({"after": 0, "version": 0, "moves": guesses(codes)}))
    };
    send(&["RRRR"]).await.ok();
    send(&["RRRR"]).await.ok();
    send(&["RRRR", "BBBB"]).await.refused(409, "stale_version");
}

#[tokio::test(start_paused = true)]
async fn unconfirmed_moves_can_all_be_sent_again_without_waiting_in_any_order() {
    let (_, ada) = app_and_ada().await;
    let game = ada.start(secret("RBGY")).await;
    let all = ["RRRR", "BBBB", "RRRR", "GGGG", "YYYY", "YYYY"];
    let answers =
        at_once([2, 6, 1, 4, 5, 3].map(|count| game.play_after(0, guesses(&all[..count]))));
    assert_eq!(statuses(&answers.await), [200; 6]);
    assert_eq!(codes_in(&game.get().await.ok()), json!(all));
}

#[tokio::test(start_paused = true)]
async fn a_lost_reply_is_a_success_behind_any_number_of_later_moves() {
    let (app, ada) = app_and_ada().await;
    let game = ada.start(secret("RBGY")).await;
    app.proxy.on_next_write(Fault::TimeoutAfterCommit);
    let in_doubt = tokio::spawn(game.play_after(0, guesses(&["BBBB"])).into_future());
    while game.get().await.ok()["version"] == 0 {}
    for _ in 0..70 {
        game.guess("RRRR").await.ok();
    }
    assert_eq!(in_doubt.await.unwrap().ok()["moves_made"], 71);
}
