//! Each subcommand, against the real server.

use serde_json::{Value, json};

use crate::operator::{Operator, answer};
use crate::server::{Server, puzzlebox};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Tries the codes in order, and starts again if the guesses run out. Returns the game's key.
fn win_a_ranked_game(server: &Server) -> String {
    let code =
        |at: usize| [1, 6, 36, 216].map(|step| ['R', 'B', 'G', 'Y', 'O', 'P'][at / step % 6]);
    let moves: Vec<_> = (0..500).map(|at| json!({"guess": String::from_iter(code(at))})).collect();
    let (start, moves) = (r#"{"kind": "mastermind", "preset": "easy"}"#, json!({"moves": moves}));
    let games = (0..100).map(|_| server.call("POST /v1/games", start, 201));
    let mut keys = games.map(|game| text(&game["game_key"]).to_owned());
    let play =
        |key: &str| server.call(&format!("POST /v1/games/{key}/moves"), &moves.to_string(), 200);
    keys.find(|key| play(key)["status"] == "won").unwrap()
}

#[test]
fn a_made_key_opens_a_server_that_has_only_its_digest() {
    let make =
        || String::from_utf8(puzzlebox(&["admin", "keygen"]).output().unwrap().stdout).unwrap();
    let printed = make();
    assert_ne!(printed, make());
    let value = |name| printed.split_whitespace().find_map(|it| it.strip_prefix(name)).unwrap();
    let (key, digest) = (value("PUZZLEBOX_OPERATOR_KEY="), value("OperatorKeyDigest="));

    let serve = |flags: &[&str]| {
        let mut command = puzzlebox(&["--memory", "--port", "0"]);
        Server::spawn(command.args(flags).env_remove("PUZZLEBOX_OPERATOR_KEY"))
    };
    let server = serve(&["--operator-key-digest", digest]);
    let operator = Operator::of(&server);
    assert_eq!(operator.ask(&["--operator-key", key, "log"])["entries"], json!([]));
    operator.is_refused(&["log"], "401 unknown_key");
    operator.is_refused(&["log", "--operator-key", digest], "401 unknown_key");
    Operator::of(&serve(&[])).is_refused(&["log"], "404 route_not_found");
}

#[test]
fn a_player_is_renamed_banned_and_let_back_in_and_the_log_says_why() {
    let (operator, mut server) = Operator::with_server();
    server.sign_up();
    let awkward = "-Zoë %41+?#&";
    operator.ask(&["rename", "--reason", "asked", "--", "ada", awkward]);
    assert_eq!(operator.ask(&["show", "--", awkward])["name"], awkward);
    operator.is_refused(&["show", "Ada"], "404 user_not_found");

    assert_eq!(operator.ask(&["ban", "--reason", "spam", "--", awkward])["banned"], true);
    assert!(text(&server.call("GET /v1/me", "", 403)["message"]).contains("spam"));
    assert_eq!(operator.ask(&["lift", "--", awkward])["banned"], false);
    server.key = text(&operator.ask(&["new-key", "--", awkward])["user_key"]).to_owned();
    assert_eq!(server.call("GET /v1/me", "", 200)["name"], awkward);

    let first = operator.ask(&["log", "--limit", "3"]);
    let second = operator.ask(&["log", "--cursor", text(&first["next_cursor"])]);
    let entries = [&first, &second].map(|page| page["entries"].as_array().unwrap());
    assert_eq!(
        entries
            .into_iter()
            .flatten()
            .map(|it| json!([it["action"], it["reason"]]))
            .collect::<Value>(),
        json!([["add_key", null], ["lift_ban", null], ["ban", "spam"], ["rename", "asked"]])
    );
}

#[test]
fn a_script_deletes_only_with_yes() {
    let (operator, mut server) = Operator::with_server();
    server.sign_up();
    operator.is_refused(&["delete", "Ada"], "--yes");
    server.call("GET /v1/me", "", 200);
    assert_eq!(operator.ask(&["delete", "Ada", "--yes", "--reason", "asked"]), Value::Null);
    server.call("GET /v1/me", "", 401);
    assert_eq!(operator.ask(&["log"])["entries"][0]["reason"], "asked");
}

#[test]
fn a_session_makes_an_account_or_links_a_guests() {
    let (operator, mut server) = Operator::with_server();
    server.sign_up();
    operator.ask(&["session", "member 1", "--user-key", &server.key]);
    assert_eq!(operator.ask(&["session", "member 1"])["name"], "Ada");
    operator.ask(&["session", "member 2", "--name", "Bob", "--label", "Laptop"]);
    assert_eq!(operator.ask(&["show", "Bob"])["keys"][0]["label"], "Laptop");
}

#[test]
fn a_win_is_reviewed_replayed_voided_and_counted() {
    let (operator, mut server) = Operator::with_server();
    server.sign_up();
    let game = win_a_ranked_game(&server);
    operator.ask(&["verdict", &game, "Suspect"]);
    assert_eq!(operator.ask(&["review"])["games"][0]["game_key"], game);
    assert_eq!(operator.ask(&["replay", &game])["winner"], "Ada");
    operator.is_refused(&["replay", &game, "--cursor", "nonsense"], "cursor");

    let ruling = operator.ask(&["verdict", &game, "void", "--reason", "a script"]);
    assert!(text(&ruling["fair_play"]["reasons"][0]).contains("a script"), "{ruling}");
    assert_eq!(operator.ask(&["review"])["games"], json!([]));
    assert_eq!(operator.ask(&["show", "Ada"])["points"], 0);

    // Two days, in case the day has turned meanwhile.
    let days = operator.ask(&["stats", "--days", "2"])["days"].take();
    assert_eq!(days[0]["wins"].as_u64().unwrap() + days[1]["wins"].as_u64().unwrap(), 1);
    assert_eq!(operator.ask(&["stats", "--date", text(&days[0]["date"])])["date"], days[0]["date"]);
}

#[test]
fn a_blocked_word_holds_until_the_list_is_cleared() {
    let (operator, mut server) = Operator::with_server();
    answer(operator.pipe("ada", &["blocked-names", "set", "-"]));
    assert_eq!(server.call("POST /v1/users", r#"{"name": "Ada"}"#, 400)["code"], "name_blocked");
    assert_eq!(operator.ask(&["blocked-names", "clear"]), json!({"words": []}));
    server.sign_up();
}
