use crate::support::*;

/// Gives Ada one of everything, and returns Bob's side of the game that they share.
async fn furnish(app: &TestApp, ada: &User) -> Game {
    ada.win(mastermind(), 1000).await;
    ada.start(daily("fifteen")).await;
    app.put("/games", json!({"name": "drill", "username": "Ada"})).await.expect(201);
    let shared = app.user("Bob").await.start(secret("RBGY")).await;
    ada.join(&shared).await.guess("RBGY").await.ok();
    shared
}

fn leave(user: &User) -> puzzlebox_testkit::Request {
    user.request("DELETE", "/v1/me")
}

/// How many items Users, Games and Scores hold, none of which may name Ada.
fn items_left(app: &TestApp) -> [usize; 3] {
    ["Users", "Games", "Scores"].map(|table| {
        let items = app.all_items(table);
        assert!(!json!(items).to_string().contains("\"Ada\""), "{items:?}");
        app.items(table).len()
    })
}

/// Bob's account, key, name and its lookalikes; his game and the daily's original; his listing.
const BOBS_ITEMS: [usize; 3] = [4, 2, 1];

#[tokio::test(start_paused = true)]
async fn deletion_leaves_only_what_belongs_to_others() {
    let (app, ada) = app_and_ada().await;
    let shared = furnish(&app, &ada).await;
    leave(&ada).await.expect(204);

    assert_eq!(items_left(&app), BOBS_ITEMS);
    leave(&ada).await.refused(401, "unknown_key");
    assert_eq!(standings(&app, "points").await, json!([]));
    assert_has(
        &shared.get().await.ok(),
        json!({"players": ["Bob", "[deleted]"], "state": {"winner": "[deleted]"}}),
    );
    assert_eq!(column(&shared.replay().await.ok()["moves"], "player"), json!(["[deleted]"]));
    app.post("/v1/users", json!({"name": "[Deleted]"})).await.refused(409, "name_taken");

    let namesake = app.user("Ada").await;
    assert_has(
        &namesake.get("/v1/me/export").await.ok(),
        json!({"points": 0, "games": [], "rankings": []}),
    );
    app.get("/games/drill/Ada/board").await.refused(404, "game_not_found");
    leave(&namesake).await.expect(204);
    leave(&shared.user).await.expect(204);
    assert_eq!(items_left(&app), [0, 1, 0]);
}

#[tokio::test(start_paused = true)]
async fn deletion_cut_off_at_any_write_can_be_finished() {
    for allowed in 1.. {
        let (app, ada) = app_and_ada().await;
        furnish(&app, &ada).await;
        let phone = ada.with_key_in(&ada.request("POST", "/v1/me/keys").await.expect(201));
        app.proxy.cut_off_after(allowed, Fault::Unreachable);
        let first = leave(&ada).await;
        app.proxy.heal();
        if first.status == 204 {
            return assert!(allowed > 10);
        }
        first.refused(503, "unavailable");
        ada.post("/v1/games", mastermind()).await.refused(401, "unknown_key");
        app.post("/v1/users", json!({"name": "Ada"})).await.refused(409, "name_taken");
        phone.get("/v1/me/games").await.refused(401, "unknown_key");
        app.get("/v1/users/Ada").await.refused(404, "user_not_found");
        leave(&phone).await.expect(204);
        assert_eq!(items_left(&app), BOBS_ITEMS);
    }
}

#[tokio::test(start_paused = true)]
async fn a_request_in_flight_brings_nothing_back() {
    for case in 0..6 {
        let (app, ada) = app_and_ada().await;
        let game = ada.start(mastermind()).await;
        let (request, status) = match case {
            0 => (game.play(game.begin().await), 401),
            1 => (game.guess("RRRRRRRR"), 401),
            2 => (game.hint(), 401),
            3 => (ada.post("/v1/games", mastermind()), 401),
            4 => (ada.request("POST", "/v1/me/key"), 401),
            _ => (app.put("/games", json!({"username": "Ada"})), 400),
        };
        let gate = app.proxy.hold_next_write();
        let in_flight = tokio::spawn(request.into_future());
        gate.reached().await;
        leave(&ada).await.expect(204);
        gate.open();
        in_flight.await.unwrap().expect(status);
        assert_eq!(items_left(&app), [0, 0, 0]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_rivals_win_in_flight_counts_but_brings_nothing_back() {
    let (app, ada) = app_and_ada().await;
    let his = app.user("Bob").await.join(&ada.start(mastermind()).await).await;
    let winning = his.begin().await;
    let gate = app.proxy.hold_next_write();
    let win = tokio::spawn(his.play(winning).into_future());
    gate.reached().await;
    leave(&ada).await.expect(204);
    gate.open();
    assert_has(&win.await.unwrap().ok(), json!({"points": 657, "players": ["[deleted]", "Bob"]}));
    assert_eq!(items_left(&app), [4, 1, 11], "Bob's listing, his nine ranking rows and his review");
}

#[tokio::test(start_paused = true)]
async fn a_long_deletion_asks_to_be_repeated_before_the_gateway_gives_up() {
    let (app, ada) = app_and_ada().await;
    for _ in 0..120 {
        ada.start(secret("RB")).await;
    }
    app.proxy.inject(|_| Fault::Slow(std::time::Duration::from_millis(900)));
    leave(&ada).await.refused(503, "deletion_unfinished");
    leave(&ada).await.expect(204);
    assert_eq!(items_left(&app), [0, 0, 0]);
}

#[tokio::test(start_paused = true)]
async fn leaving_a_lobby_frees_the_seat() {
    let (app, ada) = app_and_ada().await;
    let his = app.user("Bob").await.join(&ada.start(mastermind()).await).await;
    leave(&ada).await.expect(204);
    assert_has(&his.win_in(0).await, json!({"players": ["Bob"], "points": 657}));
}
