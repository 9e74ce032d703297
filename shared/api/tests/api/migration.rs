//! The first release's accounts, converted when they are used or by the migration.

use puzzlebox_service::Migration;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::first_release::{old_user, turn_back, unconverted};
use crate::support::*;

/// Ada and Bob, with best times of several kinds, two of which tie.
async fn played() -> (TestApp, [User; 2]) {
    let (app, ada) = app_and_ada().await;
    let bob = app.user("Ｂob").await;
    for ms in [5000, 3000, 3000, 4000] {
        ada.win(mastermind(), ms).await;
        app.advance_days(1);
    }
    ada.win(daily("mastermind"), 3000).await;
    fair_win(&bob, 20_000).await;
    bob.win(preset("fifteen", "standard"), 60_000).await;
    let shared = ada.start(mastermind()).await;
    bob.join(&shared).await.win_in(3000).await;
    (app, [ada, bob])
}

/// All that the players and their visitors can see.
async fn everything(players: &[User]) -> Value {
    let mut seen = Vec::new();
    for player in players {
        let public = format!("/v1/users/{}", encoded(&player.name));
        for path in [
            &public,
            "/v1/me/export",
            "/v1/rankings/mastermind-standard",
            "/v1/rankings/points?fair=true",
        ] {
            seen.push(player.get(path).await.ok());
        }
    }
    seen.into()
}

#[tokio::test(start_paused = true)]
async fn it_gives_old_accounts_all_that_new_ones_have() {
    let (app, players) = played().await;
    let expected = everything(&players).await;
    turn_back(&app);
    let dormant = app.get("/v1/users/ada").await.ok();
    assert_has(&dormant, json!({"points": expected[0]["points"], "stats": [], "partial": true}));
    assert_eq!(dormant["player_id"], expected[0]["player_id"]);

    let migration = app.migrate().await;
    assert_eq!((migration.migrated, migration.unreadable, unconverted(&app)), (2, 0, 0));
    assert_eq!(everything(&players).await, expected);
    assert_has(
        &queue(&app).await,
        json!([{"name": "Ｂob", "cause": "suspect"}, {"preset": "easy", "top_ten": {"period": "all"}}]),
    );
    app.post("/v1/users", json!({"name": "Bob"})).await.refused(409, "name_taken");

    app.proxy.take_calls();
    assert_eq!(app.migrate().await.migrated, 0);
    assert!(app.proxy.take_calls().iter().all(|call| call.operation == "Scan"));
}

#[tokio::test(start_paused = true)]
async fn using_an_old_account_converts_it_and_a_move_does_not_need_to() {
    let (app, ada) = app_and_ada().await;
    let game = ada.start(secret("RB")).await;
    turn_back(&app);
    app.proxy.take_calls();
    game.guess("GG").await.ok();
    assert_eq!((app.proxy.take_calls().len(), unconverted(&app)), (2, 1));
    assert_eq!(game.guess("RB").await.ok()["status"], "won");
    assert_eq!(unconverted(&app), 0);
    assert_has(&app.get("/v1/users/Ada").await.ok(), json!({"stats": [{"played": 1, "won": 1}]}));

    for (method, path, status) in [
        ("GET", "/v1/me", 200),
        ("POST", "/v1/me/key", 200),
        ("POST", "/v1/me/keys", 201),
        ("DELETE", "/v1/me", 204),
    ] {
        old_user(&app, &format!("{method} {status} {}", path.len()))
            .request(method, path)
            .await
            .expect(status);
        assert_eq!(unconverted(&app), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn cut_off_before_or_after_any_write_it_loses_nothing_and_can_be_run_again() {
    for last_write in [Fault::Unreachable, Fault::ReplyLost] {
        for allowed in 0.. {
            let (app, players) = played().await;
            let expected = everything(&players).await;
            turn_back(&app);
            if !app.migrate_until(allowed, last_write.clone()).await {
                assert!(allowed >= 4);
                break;
            }
            for (player, at) in players.iter().zip([1, 5]) {
                let export = player.get("/v1/me/export").await.ok();
                assert_has(
                    &expected[at],
                    json!({"games": export["games"], "points": export["points"]}),
                );
            }
            app.migrate().await;
            assert_eq!(everything(&players).await, expected);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn whatever_a_player_does_just_before_any_of_its_writes_stands() {
    for (held, deed) in (0..4).flat_map(|held| (0..5).map(move |deed| (held, deed))) {
        let (app, mut ada) = app_and_ada().await;
        let mut best = ada.win(mastermind(), 5000).await;
        turn_back(&app);
        let gate = app.proxy.hold_write(held);
        let migration = tokio::spawn({
            let app = app.clone();
            async move { app.migrate().await }
        });
        gate.reached().await;
        match deed {
            0 => best = ada.win(mastermind(), 1000).await,
            1 => ada = ada.with_key_in(&ada.request("POST", "/v1/me/key").await.ok()),
            2 => ada.name = text(&ada.rename("Bea").await.ok()["name"]).to_owned(),
            3 => drop(ada.request("DELETE", "/v1/me").await.expect(204)),
            _ => drop(app.migrate().await),
        }
        gate.open();
        assert_eq!(migration.await.unwrap().unreadable, 0);

        if deed == 3 {
            assert_eq!(["Users", "Scores"].map(|table| app.items(table).len()), [0, 0]);
            continue;
        }
        let entry =
            json!({"name": ada.name, "value": best["elapsed_ms"], "game_key": best["game_key"]});
        let page = app.get("/v1/rankings/mastermind-standard").await.ok();
        assert_has(&page["entries"], json!([entry]));
        assert_eq!(ada.get("/v1/me").await.ok()["stats"][0]["game_key"], best["game_key"]);
        assert_eq!(standings(&app, "points?fair=true").await, standings(&app, "points").await);
        assert_eq!(app.items("Users").len(), 4, "an account, a key, a name and its lookalikes");
    }
}

#[tokio::test(start_paused = true)]
async fn two_migrations_race_with_play_through_every_fault() {
    for seed in 0..4 {
        let app = TestApp::new().await;
        let players = users(&app, 6).await;
        let mut games = Vec::new();
        for player in &players {
            player.win(mastermind(), 9000).await;
            let game = player.start(mastermind()).await;
            games.push((game.begin().await, game));
        }
        turn_back(&app);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        app.proxy.inject(move |_| Fault::random(&mut rng));
        let migrate = async || {
            let mut migration = Migration::default();
            while !migration.finished {
                let _ = migration.step(&app.service).await;
            }
        };
        let wins = games.iter().map(|(moves, game)| async move {
            loop {
                match game.play_after(1, moves.clone()).await {
                    busy if busy.status == 503 => {}
                    won => return won.ok(),
                }
            }
        });
        let ((), (), wins) =
            tokio::join!(migrate(), migrate(), futures_util::future::join_all(wins));
        app.proxy.heal();

        for (player, won) in players.iter().zip(wins) {
            let profile = app.get(&format!("/v1/users/{}", encoded(&player.name))).await.ok();
            let points = 648 + won["points"].as_u64().unwrap();
            assert_has(&profile, json!({"points": points, "stats": [{"played": 2, "won": 2}]}));
            let fair = standings(&app, "points?fair=true").await;
            assert!(list(&fair).contains(&json!([player.name, points])), "{fair}");
            let best = player.game(text(&profile["stats"][0]["game_key"])).replay().await.ok();
            assert_eq!(best["elapsed_ms"], profile["stats"][0]["best_time_ms"]);
        }
        assert_eq!((unconverted(&app), app.items("Users").len()), (0, 4 * players.len()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_of_the_first_release_that_is_in_flight_fails_its_condition() {
    let app = TestApp::new().await;
    let ada = old_user(&app, "Ada");
    let account = app.items("Users").into_iter().find(|item| item.get("q").is_some()).unwrap();
    ada.get("/v1/me").await.ok();
    let put = json!({
        "TableName": "Users", "Item": account,
        "ConditionExpression": "v = :v", "ExpressionAttributeValues": {":v": account["v"]},
    });
    assert_eq!(app.proxy.try_direct("PutItem", &put).0, 400);
}

#[tokio::test(start_paused = true)]
async fn it_takes_many_accounts_and_rows_in_parts_and_passes_a_damaged_account() {
    let (app, ada) = app_and_ada().await;
    for preset_name in ["easy", "standard"].repeat(45) {
        ada.win(preset("mastermind", preset_name), 1000).await;
        app.advance_days(1);
    }
    let rows = async || ada.get("/v1/me/export").await.ok()["rankings"].clone();
    let expected = rows().await;
    assert!(list(&expected).iter().filter(|row| row["game_key"].is_string()).count() > 100);
    turn_back(&app);
    old_user(&app, "Damaged");
    let mut damaged = app.items("Users");
    damaged.retain(|item| item["n"]["S"] == "Damaged" && item.get("q").is_some());
    damaged[0]["q"] = json!({"S": "?"});
    app.put_item("Users", &damaged[0]);
    for number in 0..150 {
        old_user(&app, &format!("Player {number}"));
    }

    let migration = app.migrate().await;
    assert_eq!((migration.migrated, migration.unreadable, unconverted(&app)), (151, 1, 1));
    assert!(app.items("Users").contains(&damaged[0]));
    assert_eq!(rows().await, expected);
}

#[tokio::test(start_paused = true)]
async fn an_old_game_that_cannot_be_read_keeps_what_it_earned() {
    let (app, ada) = app_and_ada().await;
    ada.win(mastermind(), 1000).await;
    turn_back(&app);
    let mut game = app.items("Games").remove(0);
    game["g"] = json!({"B": "AQ=="});
    app.put_item("Games", &game);
    assert_eq!(app.migrate().await.migrated, 1);
    assert_eq!(standings(&app, "mastermind-standard").await, json!([["Ada", 1000]]));
    assert_has(
        &ada.get("/v1/me").await.ok(),
        json!({"points": 656, "stats": [{"best_time_ms": 1000}]}),
    );
}

#[tokio::test(start_paused = true)]
async fn the_operator_can_act_on_an_old_account_once_it_has_been_used() {
    let (app, ada) = app_and_ada().await;
    let (best, _) = (ada.win(mastermind(), 1000).await, ada.win(mastermind(), 2000).await);
    turn_back(&app);
    assert_mentions(&ban(&ada, true).await.refused(409, "migration_needed"), &["infra/migrate"]);
    rule(&app, &best, "void").await.refused(409, "migration_needed");

    ada.get("/v1/me").await.ok();
    ban(&ada, true).await.ok();
    assert_eq!(standings(&app, "points").await, json!([]));
    ban(&ada, false).await.ok();
    assert_eq!(standings(&app, "points").await, json!([["Ada", 656 + 655]]));
    rule(&app, &best, "void").await.ok();
    assert_eq!(standings(&app, "mastermind-standard").await, json!([["Ada", 2000]]));
    assert_eq!(app.migrate().await.migrated, 0);
}
