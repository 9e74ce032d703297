//! `puzzlebox-api`.

use std::fmt::Debug;

use axum::Router;
use axum::body::Body;
use axum::http::{Method, Request};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use puzzlebox_api::routes::{self, Function, Route};
use puzzlebox_api::{
    ApiError, Files, MAX_BODY_BYTES, PracticeRoutes, openapi_json, read_puzzle, router,
    write_puzzle,
};
use puzzlebox_games::{AnyLayout, BadSetup};
use puzzlebox_service::{Error, Service};
use serde_json::Value;
use tower::ServiceExt;

use crate::service::World;

implements!(ApiError => std::error::Error + IntoResponse + From<Error> + From<BadSetup>);
implements!(PracticeRoutes => Copy + Debug + Eq);
implements!(Function, Route => 'static);
fields!(Function { name: &'static str, routes: Vec<Route> });
fields!(Route { method: Method, path: &'static str, is_practice: bool });
signatures! {
    MAX_BODY_BYTES: usize;
    router: fn(Vec<Function>, Service, PracticeRoutes) -> Router;
    openapi_json: fn() -> String;
    read_puzzle: fn(&[u8]) -> Result<AnyLayout, ApiError>;
    write_puzzle: fn(&AnyLayout) -> String;
    routes::site: fn(&'static [(&'static str, &'static [u8])]) -> Function;
    routes::all: fn(Files) -> Vec<Function>;
}

const FILES: Files =
    &[("index.html", b"<p>Mine</p>"), ("plain.js", b"plain"), ("style.1a2b3c.css", b"marked")];

/// Each function with its name and its routes, where a star marks a practice route.
const FUNCTIONS: [(fn() -> Function, &str, &[&str]); 10] = [
    (routes::create_user, "create-user", &["POST /v1/users", "POST /user", "POST /users*"]),
    (
        routes::new_game,
        "new-game",
        &["POST /v1/games", "POST /new-game", "PUT /games*", "POST /player/{playerId}/game*"],
    ),
    (routes::join_game, "join-game", &["POST /v1/games/{game_key}/players", "POST /join-game"]),
    (
        routes::click,
        "click",
        &[
            "POST /v1/games/{game_key}/moves",
            "POST /guess",
            "POST /games/{name}/{username}/click*",
            "PUT /player/{playerId}/play*",
        ],
    ),
    (
        routes::board,
        "board",
        &[
            "GET /v1/games/{game_key}",
            "GET /games/{name}/{username}/board*",
            "GET /player/{playerId}/game*",
        ],
    ),
    (routes::ranking, "ranking", &["GET /v1/rankings/{ranking}", "GET /ranking"]),
    (routes::hint, "hint", &["POST /v1/games/{game_key}/hint"]),
    (routes::replay, "replay", &["GET /v1/games/{game_key}/replay"]),
    (
        routes::account,
        "account",
        &[
            "GET /v1/me",
            "GET /v1/me/games",
            "GET /v1/me/export",
            "POST /v1/me/key",
            "DELETE /v1/me",
        ],
    ),
    (|| routes::site(FILES), "site", &["GET /", "GET /assets/{file}", "GET /openapi.json"]),
];

async fn send(router: &Router, method: Method, path: &str, body: String) -> Response {
    let request = Request::builder().method(method).uri(path).body(Body::from(body));
    router.clone().oneshot(request.unwrap()).await.unwrap()
}

async fn text_of(response: Response) -> String {
    String::from_utf8(response.into_body().collect().await.unwrap().to_bytes().into()).unwrap()
}

/// The status and the code that a client gets for `error`.
pub async fn on_the_wire(error: impl Into<ApiError>) -> (u16, String) {
    let response = error.into().into_response();
    let status = response.status().as_u16();
    let body: Value = serde_json::from_str(&text_of(response).await).unwrap();
    (status, body["code"].as_str().unwrap().to_owned())
}

#[test]
fn each_function_keeps_its_name_and_routes() {
    let label = |route: &Route| {
        format!("{} {}{}", route.method, route.path, if route.is_practice { "*" } else { "" })
    };
    for (build, name, released) in FUNCTIONS {
        let among_all = routes::all(FILES).into_iter().find(|function| function.name == name);
        for function in [build(), among_all.expect(name)] {
            assert_eq!(function.name, name);
            let served: Vec<_> = function.routes.iter().map(label).collect();
            for route in released {
                assert!(served.iter().any(|it| it == route), "{name} has lost {route}");
            }
        }
    }
}

#[tokio::test]
async fn a_site_serves_any_files_and_lets_browsers_keep_the_fingerprinted_ones() {
    let service = World::new().await.service;
    let (ask_again, keep) = ("public, no-cache", "public, max-age=31536000, immutable");
    for functions in [vec![routes::site(FILES)], routes::all(FILES)] {
        let site = router(functions, service.clone(), PracticeRoutes::On);
        for (path, text, content_type, caching) in [
            ("/", "<p>Mine</p>", "text/html; charset=utf-8", ask_again),
            ("/assets/plain.js", "plain", "text/javascript; charset=utf-8", ask_again),
            ("/assets/style.1a2b3c.css", "marked", "text/css; charset=utf-8", keep),
            ("/openapi.json", &openapi_json(), "application/json", ask_again),
        ] {
            let response = send(&site, Method::GET, path, String::new()).await;
            assert_eq!(response.headers()["content-type"], content_type, "{path}");
            assert_eq!(response.headers()["cache-control"], caching, "{path}");
            let again = Request::get(path).header("if-none-match", &response.headers()["etag"]);
            let again = site.clone().oneshot(again.body(Body::empty()).unwrap()).await.unwrap();
            assert_eq!(again.status(), 304, "{path}");
            assert_eq!(text_of(response).await, text);
        }
        assert_eq!(send(&site, Method::GET, "/assets/other.js", String::new()).await.status(), 404);
    }
}

#[tokio::test]
async fn a_router_serves_only_what_it_is_given() {
    let service = World::new().await.service;
    for practice in [PracticeRoutes::On, PracticeRoutes::Off] {
        let api = router(vec![routes::new_game()], service.clone(), practice);
        let expected = match practice {
            PracticeRoutes::On => 201,
            PracticeRoutes::Off => 404,
        };
        let status = async |path, body| send(&api, Method::POST, path, body).await.status();
        assert_eq!(status("/player/sam/game", String::new()).await, expected);
        assert_eq!(status("/v1/users", String::new()).await, 404);
    }
}

#[tokio::test]
async fn a_body_may_be_as_long_as_the_limit_and_no_longer() {
    let api = router(vec![routes::create_user()], World::new().await.service, PracticeRoutes::On);
    assert_eq!(MAX_BODY_BYTES, 65_536);
    for (length, status) in [(MAX_BODY_BYTES + 1, 413), (MAX_BODY_BYTES, 201)] {
        let user = r#"{"name": "Ada"}"#;
        let body = user.to_owned() + &" ".repeat(length - user.len());
        assert_eq!(send(&api, Method::POST, "/v1/users", body).await.status(), status);
    }
}

#[tokio::test]
async fn puzzles_are_written_as_they_are_read() {
    for line in [
        r#"{"kind":"minesweeper","layout":{"board":["*..","..."],"start":[1,2]}}"#,
        r#"{"kind":"mastermind","layout":{"secret":"RBGY","colors":6}}"#,
        r#"{"kind":"fifteen","layout":{"tiles":[[1,2,3],[4,5,6],[7,0,8]]}}"#,
    ] {
        assert_eq!(write_puzzle(&read_puzzle(line.as_bytes()).unwrap()), line);
    }
    let refusal = read_puzzle(br#"{"kind": "fifteen"}"#).unwrap_err();
    assert_eq!(refusal.to_string(), "missing field `layout`");
    assert_eq!(on_the_wire(refusal).await, (400, "bad_field".to_owned()));
    assert_eq!(on_the_wire(BadSetup::Unsolvable).await, (400, "bad_field".to_owned()));
}
