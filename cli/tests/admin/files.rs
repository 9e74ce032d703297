//! Word lists and layouts, as people save them.

use serde_json::{Value, json};

use crate::operator::{Operator, answer, assert_refused};
use crate::server::puzzlebox;

const SET_WORDS: [&str; 3] = ["blocked-names", "set", "-"];

fn as_saved(text: &str) -> [Vec<u8>; 4] {
    let untidy = format!("\u{feff}\r\n{}\r\n", text.replace('\n', " \r\n\r\n"));
    let utf_16 = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.trim().into(), text.replace('\n', "\r").into(), untidy.into(), utf_16]
}

fn generated(arguments: &[&str]) -> String {
    String::from_utf8(puzzlebox(&["generate"]).args(arguments).output().unwrap().stdout).unwrap()
}

fn tomorrow() -> String {
    let now = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(24);
    now.strftime("%F").to_string()
}

#[test]
fn a_word_list_is_read_however_it_was_saved() {
    let (operator, _server) = Operator::with_server();
    let file = tempfile::NamedTempFile::new().unwrap();
    let words = json!({"words": ["admin", "modérateur", "site staff"]});
    for bytes in as_saved("admin\nmodérateur\nsite staff\n") {
        assert_eq!(answer(operator.pipe(&bytes, &SET_WORDS)), words);
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(operator.ask(&["blocked-names", "set", file.path().to_str().unwrap()]), words);
    }
}

#[test]
fn a_list_that_cannot_be_read_changes_nothing() {
    let (operator, _server) = Operator::with_server();
    let words = answer(operator.pipe("admin", &SET_WORDS));
    assert_refused(operator.pipe(b"mod\xE9rateur", &SET_WORDS), "save it as UTF-8");
    assert_refused(operator.pipe(b"m\0o\0d\0", &SET_WORDS), "save it as UTF-8");
    assert_refused(operator.pipe("\n \n", &SET_WORDS), "standard input: it holds no word");
    assert_refused(operator.pipe("word\n".repeat(300_000), &SET_WORDS), "larger than");
    operator.is_refused(&["blocked-names", "set", "no such list.txt"], "no such list.txt");
    assert_eq!(operator.ask(&["blocked-names", "get"]), words);
}

#[test]
fn a_generated_line_of_any_game_becomes_a_daily() {
    let (operator, _server) = Operator::with_server();
    let date = tomorrow();
    for kind in ["minesweeper", "mastermind", "fifteen"] {
        let line = generated(&[kind]);
        let puzzle: Value = serde_json::from_str(&line).unwrap();
        let expected = json!({"kind": kind, "date": date, "layout": puzzle["layout"]});
        for bytes in as_saved(&line).into_iter().chain(as_saved(&format!("{puzzle:#}"))) {
            assert_eq!(answer(operator.pipe(bytes, &["daily", &date, "-"])), expected);
        }
    }
}

#[test]
fn a_file_that_is_not_one_puzzle_sets_no_daily() {
    let (operator, _server) = Operator::with_server();
    for (text, cause) in [
        (generated(&["fifteen", "--count", "2"]).as_str(), "holds 2 puzzles"),
        ("", "holds 0 puzzles"),
        ("\n{\"kind\": ", "line 2"),
        (r#"{"layout": {"secret": "RRGG"}}"#, "`kind`"),
        (r#"{"kind": "chess", "layout": {}}"#, "chess"),
    ] {
        assert_refused(operator.pipe(text, &["daily", &tomorrow(), "-"]), cause);
    }
    assert_eq!(operator.ask(&["log"])["entries"], json!([]));
}
