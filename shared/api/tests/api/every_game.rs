//! What every game in the list gets from the API, with no test of its own.

use std::iter::repeat;

use puzzlebox_games::Kind;

use crate::support::*;

/// Starts a game, and draws all of its puzzle with a move that is hinted in another.
async fn start_whole(user: &User, request: &Value) -> (Game, Value) {
    loop {
        let game = user.start(request.clone()).await;
        if copy_of(&game).await.is_none() {
            let opening = user.start(request.clone()).await.hint().await.ok()["move"].take();
            game.play([opening]).await.ok();
        }
        if let Some(copy) = copy_of(&game).await {
            return (game, copy);
        }
    }
}

/// Wins in five seconds without a hint, by taking the hints on a copy.
async fn win_ranked(user: &User, request: Value) -> Game {
    for _ in 0..20 {
        let (game, copy) = start_whole(user, &request).await;
        let (moves, ended) = follow_hints(&user.start(copy).await).await;
        if ended["status"] == "won" {
            user.app.advance_ms(5000);
            assert_has(&game.play(moves).await.ok(), json!({"status": "won", "ranked": true}));
            return game;
        }
    }
    panic!("the hints never won {request}");
}

#[tokio::test(start_paused = true)]
async fn a_win_is_ranked_and_its_replay_reproduces_it() {
    for &kind in Kind::ALL {
        let (app, ada) = app_and_ada().await;
        let (name, easiest) = (kind.name(), easiest(kind));
        let game = win_ranked(&ada, preset(name, easiest)).await;
        let won = game.get().await.ok();
        assert!(won["points"].as_u64() > Some(0));
        assert_eq!(standings(&app, "points").await, json!([["Ada", won["points"]]]));
        let best_times = standings(&app, &format!("{name}-{easiest}")).await;
        assert_eq!(best_times, json!([["Ada", won["elapsed_ms"]]]));

        let replay = game.replay().await.ok();
        let again = ada.start(json!({"kind": name, "layout": replay["layout"]})).await;
        assert_eq!(again.play(column(&replay["moves"], "move")).await.ok()["status"], "won");
        let second = again.replay().await.ok();
        assert_eq!(second["layout"], replay["layout"]);
        assert_eq!(column(&second["moves"], "move"), column(&replay["moves"], "move"));
    }
}

#[tokio::test(start_paused = true)]
async fn there_is_one_daily_with_a_ranking_a_streak_and_text_to_share() {
    let (app, ada) = app_and_ada().await;
    let bob = app.user("Bob").await;
    for &kind in Kind::ALL {
        let game = win_ranked(&ada, daily(kind.name())).await;
        assert_eq!(copy_of(&bob.start(daily(kind.name())).await).await, copy_of(&game).await);
        assert_mentions(text(&game.get().await.ok()["share"]), &[kind.name(), "solved in"]);
        assert_eq!(standings(&app, &format!("daily-{}", kind.name())).await[0][0], "Ada");
    }
    let streaks = &ada.get("/v1/me").await.ok()["streaks"];
    assert_eq!(column(streaks, "current"), json!(vec![1; Kind::ALL.len()]));
}

#[tokio::test(start_paused = true)]
async fn no_route_shows_a_secret_before_the_game_is_over() {
    for &kind in Kind::ALL.iter().filter(|kind| kind.has_secrets()) {
        let (_, ada) = app_and_ada().await;
        let (game, copy) = start_whole(&ada, &preset(kind.name(), kind.presets()[0].name)).await;
        let fields = copy["layout"].as_object().unwrap().values().map(Value::to_string);
        let secret = fields.max_by_key(String::len).unwrap();
        let routes = [game.get(), game.join(), game.hint(), game.replay()];
        let lists = ["/v1/me/games", "/v1/me/export"].map(|path| ada.get(path));
        for answer in at_once(routes.into_iter().chain(lists)).await {
            assert!(!answer.json.to_string().contains(&secret), "{secret} is in {}", answer.json);
        }
        follow_hints(&game).await;
        assert!(game.replay().await.ok().to_string().contains(&secret));
    }
}

/// Whether an object, and the objects that it holds, have the fields that a `$ref` asks for.
fn has_fields_of(document: &Value, schema: &Value, value: &Value) -> bool {
    let (Some(name), Some(fields)) = (schema["$ref"].as_str(), value.as_object()) else {
        return schema.get("const").is_none_or(|only| only == value);
    };
    let form = document.pointer(&name[1..]).unwrap();
    let is_allowed = |(name, field)| match form["properties"].get(name) {
        Some(schema) => has_fields_of(document, schema, field),
        None => form["additionalProperties"] != false,
    };
    list(&form["required"]).iter().all(|name| fields.contains_key(text(name)))
        && fields.iter().all(is_allowed)
}

#[tokio::test(start_paused = true)]
async fn each_answer_fits_exactly_one_of_the_documents_forms() {
    let document: Value = serde_json::from_str(&puzzlebox_api::openapi_json()).unwrap();
    let schemas = &document["components"]["schemas"];
    let (_, ada) = app_and_ada().await;
    for (place, &kind) in Kind::ALL.iter().enumerate() {
        let request = preset(kind.name(), easiest(kind));
        let game = ada.start(request.clone()).await;
        let hint = game.hint().await.ok();
        let (moves, ended) = follow_hints(&game).await;
        let replay = game.replay().await.ok();
        for (union, value) in [
            ("Layout", &replay["layout"]),
            ("Move", &moves[0]),
            ("State", &ended["state"]),
            ("GameHint", &hint),
            ("Game", &ended),
            ("Replay", &replay),
            ("NewGame", &request),
            ("NewRace", &request),
            ("NewMatch", &request),
            ("Stats", &replay["stats"]),
        ] {
            let fits = |form| has_fields_of(&document, form, value);
            let fitting: Vec<_> = list(&schemas[union]["oneOf"]).iter().map(fits).collect();
            let only_its_own: Vec<_> = (0..Kind::ALL.len()).map(|at| at == place).collect();
            assert_eq!(fitting, only_its_own, "{union} of {kind:?}: {value}");
        }
    }
}

#[test]
fn the_document_offers_each_game_its_own_presets_and_settings() {
    let document: Value = serde_json::from_str(&puzzlebox_api::openapi_json()).unwrap();
    let target = |reference: &Value| document.pointer(&text(reference)[1..]).unwrap();
    for (union, &kind) in ["NewGame", "NewRace"].iter().flat_map(|it| repeat(it).zip(Kind::ALL)) {
        let members = &document["components"]["schemas"][union]["discriminator"]["mapping"];
        let fields = &target(&members[kind.name()])["properties"];
        let presets: Vec<_> = kind.presets().iter().map(|preset| preset.name).collect();
        assert_eq!(target(&fields["preset"]["oneOf"][0]["$ref"])["enum"], json!(presets));
        assert!(presets.contains(&kind.daily_preset()));
        for setting in Kind::ALL.iter().flat_map(|any| any.settings()) {
            let is_offered = fields.get(setting.name).is_some();
            assert_eq!(is_offered, kind.setting(setting.name).is_some(), "{}", setting.name);
        }
    }
}
