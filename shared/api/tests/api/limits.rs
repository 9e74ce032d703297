//! The largest legal games.

use puzzlebox_games::AnyMove;
use puzzlebox_games::fifteen::Direction;
use puzzlebox_games::mastermind::Code;
use puzzlebox_games::minesweeper::{Action, Cell};
use puzzlebox_service::model::{Receipt, Receipts};
use puzzlebox_service::store::{Store, Write};

use crate::support::*;

const LAMBDA_RESPONSE_BYTES: usize = 6 * 1024 * 1024;
const MONTH_MS: u64 = 29 * 86_400_000;

fn longest_name(number: u32) -> String {
    char::from_u32(0x1F600 + number).unwrap().to_string().repeat(40)
}

/// Stores `moves` with the most receipts, without the thousands of requests that it would take.
async fn fill(
    app: &TestApp,
    game: &Game,
    pause_ms: u64,
    moves: impl Iterator<Item = (usize, AnyMove)>,
) {
    let mut record = app.peek(&game.key).await;
    let moves: Vec<_> = moves.collect();
    for batch in moves.chunks(100) {
        let at_ms = record.play.latest_ms() + pause_ms;
        let seat = batch[0].0;
        let batch: Vec<_> = batch.iter().map(|&(_, mv)| mv).collect();
        record.play.play(seat, &batch, at_ms, &mut rand::rng()).unwrap();
    }
    let receipts: Vec<u8> = (0..=255).flat_map(|byte| [byte; Receipt::BYTES]).collect();
    record.receipts = Receipts::unpack(&receipts, true);
    app.direct_store()
        .commit(&[Write::PutGame { game: record.pack(), replaces: Some(record.version) }])
        .await
        .unwrap();
}

/// Follows the pages of `path`, each of which must fit a Lambda response, and counts their `field`.
async fn count_in_pages(user: &User, path: &str, field: &str) -> (usize, usize) {
    let (mut rows, mut pages, mut cursor) = (0, 0, Some(String::new()));
    while let Some(next) = cursor {
        let page = user.get(&format!("{path}?cursor={next}")).await.ok();
        assert!(json!(page.to_string()).to_string().len() < LAMBDA_RESPONSE_BYTES - 1000);
        (rows, pages) = (rows + list(&page[field]).len(), pages + 1);
        cursor = page["next_cursor"].as_str().map(str::to_owned);
    }
    (rows, pages)
}

#[tokio::test(start_paused = true)]
async fn solo_games_take_50000_moves_and_their_replays_and_exports_fit_a_response() {
    let app = TestApp::new().await;
    let user = app.user(&longest_name(0)).await;
    let mut rows = vec![".".repeat(100); 100];
    rows[0].replace_range(..1, "*");
    let mines = user.start(json!({"kind": "minesweeper", "layout": {"board": rows}})).await;
    let unflag = AnyMove::Minesweeper(Action::Unflag.at(Cell::new(99, 99)));
    fill(&app, &mines, MONTH_MS, std::iter::repeat_n((0, unflag), 49_999)).await;
    let slides = user.start(one_slide_away()).await;
    let back_and_forth = [Direction::Left, Direction::Right].map(|way| (0, AnyMove::Fifteen(way)));
    fill(&app, &slides, MONTH_MS, back_and_forth.into_iter().cycle().take(49_998)).await;

    let message =
        mines.play(vec![mine_move("reveal", 0, 0); 2]).await.refused(400, "too_many_moves");
    assert_mentions(&message, &["50000", "1 left"]);
    assert_eq!(mines.act("reveal", 50, 50).await.ok()["status"], "won");
    slides.play(["up", "down"].map(|way| json!({"slide": way}))).await.ok();
    slides.slide("down").await.refused(400, "too_many_moves");
    assert_eq!(slides.get().await.ok()["state"]["moves"], 50_000);

    assert_eq!(count_in_pages(&user, &mines.path("/replay"), "moves").await, (50_000, 3));
    assert_eq!(count_in_pages(&user, "/v1/me/export", "games").await, (2, 2));
}

#[tokio::test(start_paused = true)]
async fn a_game_that_has_used_all_its_moves_is_lost_and_says_why() {
    let (app, ada) = app_and_ada().await;
    let game = ada.start(one_slide_away()).await;
    let back_and_forth = [Direction::Left, Direction::Right].map(|way| (0, AnyMove::Fifteen(way)));
    fill(&app, &game, 0, back_and_forth.into_iter().cycle().take(49_999)).await;
    assert_eq!(game.get().await.ok().get("out_of_moves"), None);
    app.advance_ms(5000);
    let last = || game.play_after(49_999, [json!({"slide": "right"})]);
    let over = json!({"status": "lost", "out_of_moves": true, "elapsed_ms": 5000});
    assert_has(&last().await.ok(), over.clone());

    app.advance_days(40);
    assert_has(&last().await.ok(), over);
    game.hint().await.refused(409, "game_finished");
    assert_has(&game.replay().await.ok(), json!({"winner": null, "elapsed_ms": 5000}));
    assert_eq!(ada.get("/v1/me/games?status=unfinished").await.ok()["games"], json!([]));
}

#[tokio::test(start_paused = true)]
async fn a_player_out_of_guesses_has_lost_but_learns_the_secret_only_when_all_have() {
    let (app, ada) = app_and_ada().await;
    let hers = ada.start(secret("RBGY")).await;
    let his = app.user("Bob").await.join(&hers).await;
    let use_all = async |game: &Game| {
        game.play(vec![json!({"guess": "GGGG"}); 500]).await.ok();
        game.play(vec![json!({"guess": "GGGG"}); 500]).await.ok()
    };
    let lost = use_all(&hers).await;
    assert_has(&lost, json!({"status": "lost", "out_of_moves": true}));
    hers.hint().await.refused(409, "game_finished");
    hers.replay().await.refused(409, "game_unfinished");
    assert!(!format!("{lost}{}", ada.get("/v1/me/export").await.ok()).contains("\"RBGY\""));
    assert_eq!(his.get().await.ok()["status"], "playing");

    assert_has(&use_all(&his).await, json!({"status": "lost", "state": {"secret": "RBGY"}}));
    assert_eq!(hers.replay().await.ok()["layout"]["secret"], "RBGY");
}

#[tokio::test(start_paused = true)]
async fn mastermind_takes_16_players_with_1000_guesses_each() {
    let app = TestApp::new().await;
    let host = app.user(&longest_name(0)).await.start(secret("RRRRRRRR")).await;
    let mut last = host.clone();
    for number in 1..16 {
        last = app.user(&longest_name(number)).await.join(&host).await;
    }
    assert_mentions(
        &app.user("Late").await.game(&host.key).join().await.refused(409, "game_full"),
        &["16"],
    );
    let wrong = AnyMove::Mastermind(Code::parse("guess", "BGYOPCMB").unwrap());
    fill(&app, &host, 1000, (0..15_999).map(|number| (number / 1000, wrong))).await;

    assert_mentions(&host.guess("RRRRRRRR").await.refused(400, "too_many_moves"), &["1000"]);
    assert_eq!(list(&last.guess("RRRRRRRR").await.ok()["state"]["guesses"]).len(), 1000);
    assert_eq!(count_in_pages(&last.user, &host.path("/replay"), "moves").await, (16_000, 1));
}
