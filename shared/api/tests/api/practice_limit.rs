//! The practice games that anyone can start under a user's name.

use puzzlebox_testkit::Request;

use crate::support::*;

fn start(app: &TestApp, name: usize) -> Request {
    app.put("/games", json!({"name": name.to_string(), "username": "Ada"}))
}

async fn with_100() -> (TestApp, User) {
    let (app, ada) = app_and_ada().await;
    for name in 0..100 {
        start(&app, name).await.expect(201);
    }
    (app, ada)
}

async fn exists(app: &TestApp, name: usize) -> bool {
    app.get(&format!("/games/{name}/Ada/board")).await.status == 200
}

async fn flag(app: &TestApp, name: usize) {
    app.post(&format!("/games/{name}/Ada/click"), json!({"kind": "flag"})).await.ok();
}

#[tokio::test(start_paused = true)]
async fn a_name_holds_the_latest_100_and_the_export_marks_them() {
    let (app, ada) = with_100().await;
    ada.start(mastermind()).await;
    assert_eq!(statuses(&at_once((100..130).map(|name| start(&app, name))).await), [201; 30]);

    let games = all_pages(&ada, "/v1/me/export?", "games").await;
    let (own, practice) = list(&games).split_last().unwrap();
    assert_has(own, json!({"kind": "mastermind", "made_without_key": false}));
    assert!(practice.iter().all(|game| game["made_without_key"] == true));
    let mut names: Vec<usize> =
        practice.iter().map(|game| text(&game["practice_name"]).parse().unwrap()).collect();
    names.sort();
    assert_eq!(names, Vec::from_iter(30..130));
    assert_eq!([app.items("Games").len(), app.items("Scores").len()], [101, 101]);
}

#[tokio::test(start_paused = true)]
async fn a_game_that_was_restarted_or_is_being_played_does_not_make_way() {
    let (app, _) = with_100().await;
    start(&app, 0).await.expect(201);
    flag(&app, 1).await;
    assert!(exists(&app, 2).await, "a restart takes no new place");
    start(&app, 100).await.expect(201);
    assert!(exists(&app, 0).await && exists(&app, 1).await && !exists(&app, 2).await);

    for name in (0..=100).filter(|name| ![2, 57].contains(name)) {
        flag(&app, name).await;
    }
    start(&app, 102).await.expect(201);
    assert!(!exists(&app, 57).await);
    flag(&app, 102).await;
    let refusal = start(&app, 101).await;
    assert_eq!(refusal.header("retry-after"), Some("60"));
    assert_mentions(&refusal.refused(429, "over_quota"), &["100 practice games"]);
    app.advance_ms(3_600_000);
    start(&app, 101).await.expect(201);
    assert!(!exists(&app, 1).await);
}

#[tokio::test(start_paused = true)]
async fn an_unreadable_game_does_not_make_way() {
    let (app, _) = with_100().await;
    let mut oldest = app.items("Games").into_iter().find(|game| game["n"]["S"] == "0").unwrap();
    oldest["f"] = json!({"N": "2"});
    app.put_item("Games", &oldest);
    start(&app, 100).await.expect(201);
    assert!(app.items("Games").contains(&oldest) && !exists(&app, 1).await);
}
