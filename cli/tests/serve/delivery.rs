//! What a browser is sent: preflights, compressed answers, and the owner's page.

use crate::server::{Server, failure};

const ORIGIN: &str = "Origin: https://a.example\r\n";

/// The values of a header, on however many lines, in lower case.
fn values(head: &str, name: &str) -> Vec<String> {
    let lines = head.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    lines.flat_map(|line| line.split(',')).map(|value| value.trim().to_lowercase()).collect()
}

#[test]
fn a_preflight_for_a_key_may_be_kept_for_a_day() {
    let asks = "Access-Control-Request-Method: POST\r\n\
                Access-Control-Request-Headers: authorization,content-type\r\n";
    for origins in ["*", "https://a.example"] {
        let server = Server::start(&["--memory", "--cors-origins", origins]);
        let (head, _) = server.send("OPTIONS /v1/games/a/moves", &format!("{ORIGIN}{asks}"), "");
        assert_eq!(values(&head, "access-control-max-age"), ["86400"]);
        assert_eq!(values(&head, "access-control-allow-origin"), [origins]);
        // By name, since to a browser `*` does not cover it.
        assert!(values(&head, "access-control-allow-headers").contains(&"authorization".into()));
    }
}

#[test]
fn a_large_game_is_compressed_and_varies_by_key_coding_and_origin() {
    let mut server = Server::start(&["--memory", "--cors-origins", "https://a.example"]);
    server.sign_up();
    let huge = r#"{"kind": "minesweeper", "rows": 100, "cols": 100, "mines": 2000}"#;
    let key = &server.key;
    let headers = format!("{ORIGIN}Authorization: Bearer {key}\r\nAccept-Encoding: gzip\r\n");
    let (head, body) = server.send("POST /v1/games", &headers, huge);
    assert_eq!(values(&head, "content-encoding"), ["gzip"]);
    assert!(body.len() < 2000);
    for name in ["authorization", "accept-encoding", "origin"] {
        assert!(values(&head, "vary").contains(&name.into()), "{head}");
    }
}

#[test]
fn a_wrong_name_or_colour_is_refused_with_its_limit() {
    let said = failure(&["--memory", "--site-name", &"x".repeat(41)]);
    assert!(said.contains("--site-name") && said.contains("at most 40 characters"), "{said}");
    let said = failure(&["--memory", "--accent-color", "teal"]);
    assert!(said.contains("--accent-color") && said.contains("3 or 6 hex digits"), "{said}");
}
