use crate::support::*;

#[tokio::test(start_paused = true)]
async fn an_account_is_shown_with_its_games_and_verdicts_and_no_secret() {
    let (app, ada) = app_and_ada().await;
    fair_win(&ada, 9000).await;
    ada.win(daily("mastermind"), 0).await;
    let account = admin_get(&app, "/users/%EF%BC%A1da?limit=1").await;
    assert_has(&account, ada.get("/v1/me").await.ok());
    assert_has(&account, json!({"banned": false, "games": [{"fair_play": {"verdict": "unfair"}}]}));
    let rest =
        admin_get(&app, &format!("/users/Ada?cursor={}", text(&account["next_cursor"]))).await;
    assert_eq!(rest["games"][0]["fair_play"]["verdict"], "fair");
    assert!(!account.to_string().contains(&ada.key));
}

#[tokio::test(start_paused = true)]
async fn a_rename_needs_no_wait_and_a_taken_name_stops_the_whole_request() {
    let (app, ada) = app_and_ada().await;
    app.user("Bob").await;
    fair_win(&ada, 9000).await;
    ada.rename("Rude").await.ok();
    let change = |name| app.admin("PATCH", "/users/Rude", json!({"name": name, "banned": true}));
    change("BOB").await.refused(409, "name_taken");
    ada.get("/v1/me").await.ok();

    let asked = json!({"name": "Player 1", "reason": "Obscene"});
    assert_eq!(app.admin("PATCH", "/users/Rude", asked).await.ok()["name"], "Player 1");
    assert_eq!(standings(&app, "fifteen-easy?fair=true").await, json!([["Player 1", 9000]]));
    assert_eq!(queue(&app).await[0]["name"], "Player 1");
    ada.rename("Rude").await.refused(429, "over_quota");
    let logged =
        json!({"action": "rename", "name": "Player 1", "detail": "Rude", "reason": "Obscene"});
    assert_has(&admin_get(&app, "/log").await["entries"], json!([logged]));
}

#[tokio::test(start_paused = true)]
async fn deletion_leaves_a_log_that_names_nobody() {
    for allowed in [3, usize::MAX] {
        let (app, ada) = app_and_ada().await;
        fair_win(&ada, 9000).await;
        let player_id =
            app.admin("PATCH", "/users/Ada", json!({"name": "Bea"})).await.ok()["player_id"].take();
        app.advance_ms(1000);
        let delete = || app.admin("DELETE", "/users/Bea", json!({"reason": "She asked"}));
        app.proxy.cut_off_after(allowed, Fault::ReplyLost);
        let first = delete().await;
        app.proxy.heal();
        delete().await.expect(if first.status == 204 { 404 } else { 204 });

        ada.get("/v1/me").await.refused(401, "unknown_key");
        assert_eq!(["Users", "Games", "Scores"].map(|table| app.items(table).len()), [0, 0, 2]);
        let stored = json!(app.all_items("Scores")).to_string();
        assert!(!stored.contains("\"Ada\"") && !stored.contains("\"Bea\""));
        let latest = admin_get(&app, "/log?limit=1").await;
        let deleted = json!({"action": "delete", "at": "2026-12-25T12:00:10.000Z", "reason": "She asked", "player_id": player_id});
        assert_has(&latest["entries"], json!([deleted]));
        let older = admin_get(&app, &format!("/log?cursor={}", text(&latest["next_cursor"]))).await;
        assert_has(&older["entries"], json!([{"action": "rename", "name": null, "detail": null}]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_new_key_opens_even_a_full_account_and_a_repeat_gets_the_same() {
    let (app, ada) = app_and_ada().await;
    for _ in 1..20 {
        ada.request("POST", "/v1/me/keys").await.expect(201);
    }
    let issue = || {
        app.admin("POST", "/users/Ada/keys", Value::Null).header("idempotency-key", &"k".repeat(32))
    };
    let issued = issue().await.expect(201);
    assert_eq!(issue().await.expect(201), issued);
    let keys = ada.with_key_in(&issued).get("/v1/me/keys").await.ok();
    assert_eq!(
        (list(&keys["keys"]).len(), text(&keys["keys"][19]["label"])),
        (20, "From the operator")
    );
    ada.get("/v1/me").await.refused(401, "unknown_key");
    assert_eq!(column(&admin_get(&app, "/log").await["entries"], "action"), json!(["add_key"]));
    assert!(
        !json!([app.items("Users"), app.items("Scores")])
            .to_string()
            .contains(text(&issued["user_key"]))
    );
}

#[tokio::test(start_paused = true)]
async fn a_site_signs_its_own_members_in_even_with_sign_up_closed() {
    let (app, guest) = app_and_ada().await;
    let app = app.redeployed(Setup { open_sign_up: false, ..Setup::default() });
    let sign_in = |body| app.admin("POST", "/sessions", body);
    let first = sign_in(json!({"external_id": 42, "name": "Bob"})).await.expect(201);
    let again = sign_in(json!({"external_id": "42", "name": "Other"})).await.ok();
    assert_has(&again, json!({"name": "Bob", "player_id": first["player_id"]}));
    assert_ne!(again["user_key"], first["user_key"]);
    sign_in(json!({"external_id": "43", "name": "Bob"})).await.refused(409, "name_taken");
    sign_in(json!({"external_id": "42", "user_key": guest.key}))
        .await
        .refused(409, "identity_taken");
    assert_eq!(
        sign_in(json!({"external_id": "43", "user_key": guest.key})).await.ok()["name"],
        "Ada"
    );

    // The site is a way back in, so a member may sign out of their last device.
    let member = guest.with_key_in(&sign_in(json!({"external_id": "44"})).await.expect(201));
    member.revoke(&member.key_id().await).await.expect(204);
}
