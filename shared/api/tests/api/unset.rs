//! Fields that a typed client sends without having set them.

use crate::support::*;

fn with(mut request: Value, more: &Value) -> Value {
    for (field, value) in more.as_object().unwrap() {
        request.as_object_mut().unwrap().entry(field).or_insert(value.clone());
    }
    request
}

#[tokio::test(start_paused = true)]
async fn in_a_new_game_they_are_absent() {
    let (_, ada) = app_and_ada().await;
    let everything = |text: Value, number: Value, flag: Value, layout: Value| {
        json!({"preset": text, "date": text, "daily": flag, "no_guess": flag, "layout": layout,
            "rows": number, "cols": number, "mines": number, "pegs": number, "colors": number})
    };
    let nulls = everything(json!(null), json!(null), json!(null), json!(null));
    let blanks = everything(json!(""), json!(""), json!(""), json!(" "));
    let zeros = everything(json!(""), json!(0), json!(false), json!({"board": null, "secret": ""}));
    for request in [
        preset("fifteen", "easy"),
        preset("minesweeper", "expert"),
        json!({"kind": "minesweeper", "rows": 5, "cols": 6, "mines": 7}),
        json!({"kind": "mastermind", "pegs": 3, "colors": 4}),
        json!({"kind": "minesweeper"}),
        json!({"kind": "minesweeper", "no_guess": true}),
        json!({"kind": "mastermind"}),
        json!({"kind": "mastermind", "pegs": 3}),
        json!({"kind": "fifteen"}),
        daily("mastermind"),
        secret("RBGY"),
    ] {
        let facts = |game: Value| {
            let state = &game["state"];
            json!([game["preset"], game["ranked"], game["daily"], state["mines"], state["pegs"]])
        };
        let clean = facts(ada.start(request.clone()).await.first);
        for unset in [&nulls, &blanks, &zeros] {
            assert_eq!(facts(ada.start(with(request.clone(), unset)).await.first), clean);
        }
    }
    let plain = json!({"kind": "fifteen", "no_guess": false, "date": "", "preset": "", "rows": 0});
    assert_eq!(ada.start(plain).await.first["preset"], "standard");
}

#[tokio::test(start_paused = true)]
async fn in_a_move_or_a_layout_they_are_absent() {
    let (_, ada) = app_and_ada().await;
    let in_layout = json!({"board": [], "start": null, "secret": "", "colors": 0, "tiles": null});
    let in_move = json!({"action": "", "row": 0, "col": 0, "guess": null, "slide": ""});
    for (mut puzzle, winning) in [
        (board(&[".*", "**"]), mine_move("reveal", 0, 0)),
        (secret("RBGY"), json!({"guess": "RBGY"})),
        (one_slide_away(), json!({"slide": "down"})),
    ] {
        puzzle["layout"] = with(puzzle["layout"].take(), &in_layout);
        let request = json!({"moves": [with(winning, &in_move)], "after": null, "version": ""});
        let moves = ada.start(puzzle).await.path("/moves");
        assert_eq!(ada.post(&moves, request).await.ok()["status"], "won");
    }
}

#[tokio::test(start_paused = true)]
async fn a_field_that_is_set_or_that_no_game_has_is_still_refused() {
    let (_, ada) = app_and_ada().await;
    for (request, field) in [
        (json!({"kind": "fifteen", "no_guess": true}), "no_guess"),
        (json!({"kind": "fifteen", "prest": ""}), "prest"),
        (json!({"kind": "mastermind", "pegs": 0}), "pegs"),
        (json!({"kind": "mastermind", "layout": {}}), "secret"),
    ] {
        assert_mentions(&ada.post("/v1/games", request).await.refused(400, "bad_field"), &[field]);
    }
    let game = ada.start(secret("RBGY")).await;
    let mixed = game.play([json!({"guess": "RBGY", "row": 3})]).await;
    assert_mentions(&mixed.refused(400, "bad_field"), &["`row`"]);
    game.guess("").await.refused(400, "illegal_move");
}
