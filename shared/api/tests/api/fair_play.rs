//! Verdicts, and the fair rankings that follow from them. The games' own tests hold their rules.

use crate::support::*;

#[tokio::test(start_paused = true)]
async fn a_script_takes_every_open_ranking_and_no_fair_one() {
    let (app, script) = app_and_ada().await;
    let rankings = puzzlebox_service::model::Ranking::all();
    let mut asks = vec![daily("minesweeper"), daily("mastermind"), daily("fifteen")];
    for kind in [puzzlebox_games::Kind::Minesweeper, puzzlebox_games::Kind::Fifteen] {
        asks.extend(kind.presets().iter().map(|it| preset(kind.name(), it.name)));
    }
    let mut wins = Vec::new();
    for ask in asks {
        wins.push(script.win(ask, 40).await);
    }
    for name in ["easy", "standard"] {
        let game = script.start(preset("mastermind", name)).await;
        let code = secret_of(&app, &game.key).await;
        let blind =
            "RBGYOP".chars().map(|it| it.to_string().repeat(code.len())).filter(|it| *it != code);
        let guesses = blind.chain([code.clone()]).map(|guess| json!({"guess": guess}));
        wins.push(game.play(Value::from_iter(guesses)).await.ok());
    }

    for won in &wins {
        assert_eq!(won["fair_play"]["verdict"], "unfair", "{won}");
        assert!(!list(&won["fair_play"]["reasons"]).is_empty() && won["points"].as_u64() > Some(0));
        let replay = script.get(&format!("/v1/games/{}/replay", text(&won["game_key"]))).await.ok();
        assert_has(&replay, json!({"fair_play": won["fair_play"], "daily": won["daily"]}));
    }
    for name in rankings.iter().map(|it| it.name()).filter(|it| !it.contains("lights")) {
        assert_eq!(standings(&app, name).await[0][0], "Ada", "{name}");
        assert_eq!(standings(&app, &format!("{name}?fair=true")).await, json!([]), "{name}");
    }
    assert_eq!(queue(&app).await, json!([]));
}

#[tokio::test(start_paused = true)]
async fn a_fair_ranking_has_the_same_periods_pages_and_around() {
    let app = TestApp::new().await;
    let players = users(&app, 4).await;
    for (player, ms) in players.iter().zip([7000, 5000, 6000]) {
        fair_win(player, ms).await;
    }
    players[0].win(preset("fifteen", "easy"), 10).await;
    players[3].win(preset("fifteen", "easy"), 20).await;

    let fair = json!([["Player 1", 5000], ["Player 2", 6000], ["Player 0", 7000]]);
    for period in ["all", "2026-W52", "2026-12-25"] {
        assert_eq!(standings(&app, &format!("fifteen-easy?fair=true&period={period}")).await, fair);
    }
    let path = "/v1/rankings/fifteen-easy";
    let paged = all_pages(&players[0], &format!("{path}?fair=TRUE&limit=1&"), "entries").await;
    assert_eq!(column(&paged, "value"), json!([5000, 6000, 7000]));
    let around = app.get(&format!("{path}?fair=true&limit=1&around=player+2")).await.ok();
    assert_has(&around, json!({"ranking": "fifteen-easy", "fair": true, "entries": [{"rank": 2}]}));
    app.get(&format!("{path}?fair=true&around=player+3")).await.refused(404, "not_ranked");
    let of_the_fair_one = format!("{path}?cursor={}", text(&around["next_cursor"]));
    app.get(&of_the_fair_one).await.refused(400, "bad_cursor");
    assert_mentions(
        &app.get(&format!("{path}?fair=very")).await.refused(400, "bad_field"),
        &["fair"],
    );

    let open = app.get(&format!("{path}?fair=false")).await.ok();
    assert_eq!(column(&open["entries"], "value"), json!([10, 20, 5000, 6000]));
    assert_eq!(open, app.get(path).await.ok());
}

#[tokio::test(start_paused = true)]
async fn a_lucky_code_keeps_its_points_and_sets_no_fair_best_time() {
    let (app, ada) = app_and_ada().await;
    let hers = ada.start(preset("mastermind", "easy")).await;
    let his = app.user("Bob").await.join(&hers).await;
    let won = hers.guess(&secret_of(&app, &hers.key).await).await.ok();
    assert_has(
        &won,
        json!({"points": 131, "fair_play": {"verdict": "fair", "no_best_time": true}}),
    );
    assert_eq!(standings(&app, "points?fair=true").await, json!([["Ada", 131]]));
    assert_eq!(standings(&app, "mastermind-easy").await, json!([["Ada", 0]]));
    assert_eq!(standings(&app, "mastermind-easy?fair=true").await, json!([]));

    for other in [his.get().await.ok(), ada.win(secret("RB"), 1000).await] {
        assert_eq!(other.get("fair_play"), None);
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_account_cannot_do_the_guessing() {
    let (app, ada) = app_and_ada().await;
    let bob = app.user("Bob").await;
    for (name, pause_ms, verdict) in [
        ("easy", 0, "unfair"),
        ("standard", 0, "unfair"),
        ("standard", 9000, "unfair"),
        ("easy", 9000, "suspect"),
    ] {
        let hers = ada.start(preset("mastermind", name)).await;
        let (his, code) = (bob.join(&hers).await, secret_of(&app, &hers.key).await);
        let guesses = "RBGYOP".chars().map(|it| it.to_string().repeat(code.len()));
        for guess in guesses.filter(|it| *it != code) {
            his.guess(&guess).await.ok();
            app.advance_ms(pause_ms);
        }
        let won = hers.guess(&code).await.ok();
        assert_eq!(won["fair_play"]["verdict"], verdict, "{name}, {pause_ms}: {won}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_copy_of_a_daily_unranks_only_its_openers_own_unfinished_attempt() {
    let app = TestApp::new().await;
    app.set_time("2026-12-25T23:59:59.6Z");
    let mut attempts = Vec::new();
    for player in users(&app, 3).await {
        attempts.push(player.start(daily("minesweeper")).await);
    }
    let [peeker, honest, finished] = &attempts[..] else { unreachable!() };
    finished.win_in(1000).await;
    let copy = |date| json!({"kind": "minesweeper", "daily": true, "date": date});
    honest.user.start(copy("2026-12-24")).await;
    for attempt in [peeker, finished] {
        attempt.user.start(copy("2026-12-25")).await;
    }

    assert_has(&peeker.win_in(1000).await, json!({"ranked": false, "points": 0}));
    assert_eq!(honest.win_in(1000).await["ranked"], true);
    assert_eq!(finished.get().await.ok()["ranked"], true);
    let ranked = standings(&app, "daily-minesweeper?period=2026-12-25").await;
    assert_eq!(ranked, json!([["Player 2", 1000], ["Player 1", 3000]]));
}

#[tokio::test(start_paused = true)]
async fn an_attempt_that_a_copy_overtakes_at_midnight_is_unranked() {
    let (app, ada) = app_and_ada().await;
    app.user("Bob").await.start(daily("fifteen")).await;
    let gate = app.proxy.hold_next_write();
    let attempt = tokio::spawn(ada.post("/v1/games", daily("fifteen")).into_future());
    gate.reached().await;
    app.advance_days(1);
    ada.start(json!({"kind": "fifteen", "daily": true, "date": "2026-12-25"})).await;
    gate.open();
    assert_has(&attempt.await.unwrap().expect(201), json!({"date": "2026-12-25", "ranked": false}));
}

#[tokio::test(start_paused = true)]
async fn every_hint_is_counted_and_only_the_one_that_unranks_is_a_new_version() {
    let (_, ada) = app_and_ada().await;
    let game = ada.start(preset("mastermind", "easy")).await;
    assert_eq!(game.first["hints"], 0);
    assert_eq!(game.hint().await.ok()["version"], 1);
    let tag = game.get().await.header("etag").unwrap().to_owned();
    let hints = at_once([game.hint(), game.hint()]).await;
    assert!(hints.into_iter().all(|hint| hint.ok()["version"] == 1));
    assert_has(
        &game.get().header("if-none-match", &tag).await.ok(),
        json!({"hints": 3, "version": 1}),
    );

    let code = secret_of(&ada.app, &game.key).await;
    let moves = json!({"version": 1, "moves": [{"guess": code}]});
    assert_has(
        &ada.post(&game.path("/moves"), moves).await.ok(),
        json!({"hints": 3, "version": 2}),
    );
    assert_eq!(game.replay().await.ok()["hints"], 3);
}
