//! `puzzlebox judge`, through the real binary.

#[expect(dead_code, reason = "the other commands' tests use the rest")]
mod command;

use serde_json::{Value, json};

use self::command::{assert_refused, json_lines, printed, run};

/// As short as a replay can be: three reveals, of which the last is at `elapsed_ms`.
fn minesweeper(elapsed_ms: u64) -> Value {
    let reveal = |at_ms, row, col| json!({"at_ms": at_ms, "move": {"action": "reveal", "row": row, "col": col}});
    json!({
        "kind": "minesweeper",
        "layout": {"board": ["...*.", "...*.", "...**"]},
        "moves": [reveal(0, 0, 0), reveal(elapsed_ms / 2, 0, 4), reveal(elapsed_ms, 1, 4)],
    })
}

/// As the API gives it. Bo wins with his first guess.
fn mastermind() -> Value {
    let guess =
        |player, at_ms, code| json!({"player": player, "at_ms": at_ms, "move": {"guess": code}});
    json!({
        "kind": "mastermind",
        "layout": {"secret": "RBGYOPCM", "colors": 8},
        "players": ["Bo", "Ada"],
        "winner": "Bo",
        "elapsed_ms": 9,
        "moves": [guess("Ada", 0, "RRRRRRRR"), guess("Ada", 0, "BBBBBBBB"), guess("Bo", 9, "RBGYOPCM")],
        "stats": {"guesses": 3},
        "next_cursor": null,
    })
}

fn with(mut replay: Value, pointer: &str, value: Value) -> String {
    *replay.pointer_mut(pointer).unwrap() = value;
    replay.to_string()
}

#[test]
fn each_replay_gets_a_line_in_order() {
    let mut alone = mastermind();
    alone["moves"].as_array_mut().unwrap().drain(..2);
    let mut daily = alone.clone();
    daily["daily"] = json!(true);
    let replays = [minesweeper(2000), minesweeper(40), alone, daily, mastermind()];
    let input = replays.map(|replay| replay.to_string()).join("\n");
    let output = printed("judge", input);
    assert!(output.starts_with("{\"verdict\":\"fair\",\"reasons\":[]}\n"), "{output}");
    let lines = json_lines(&output);
    let verdicts: Vec<_> = lines.iter().map(|line| &line["verdict"]).collect();
    assert_eq!(verdicts, ["fair", "unfair", "fair", "unfair", "unfair"]);
    assert!(lines[1]["reasons"][0].as_str().unwrap().contains("0.040 s"));
    let lucky: Vec<_> = lines.iter().map(|line| line.get("no_best_time")).collect();
    assert_eq!(lucky, [None, None, Some(&json!(true)), None, None]);
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let (folder, replay) = (tempfile::tempdir().unwrap(), minesweeper(2000));
    let path = folder.path().join("wins.jsonl");
    std::fs::write(&path, format!("\u{FEFF}{replay}\r\n\r\n{replay}\r\n")).unwrap();
    let expected = printed("judge", format!("{replay}\n{replay}"));
    assert_eq!(printed(&format!("judge {}", path.display()), ""), expected);
    assert_refused(&run("judge no-such-file", ""), "cannot read no-such-file");
}

#[test]
fn the_longest_game_fits_a_line() {
    let mut replay = minesweeper(2000);
    let moves = replay["moves"].as_array_mut().unwrap();
    moves.splice(0..0, vec![moves[0].clone(); puzzlebox_games::MAX_MOVES - 3]);
    assert_eq!(json_lines(&printed("judge", replay.to_string()))[0]["verdict"], "fair");
}

#[test]
fn a_bad_line_is_named_with_its_cause_after_the_results_before_it() {
    let sweep = |pointer, value| with(minesweeper(2000), pointer, value);
    let mut two_players = minesweeper(2000);
    two_players["moves"][1]["player"] = json!("Bo");
    for (line, cause) in [
        ("{".to_owned(), "each replay goes on a line of its own"),
        ("[]".to_owned(), "must be a JSON object"),
        (r#"{"kind": "fifteen", "layout": {}}"#.to_owned(), "missing field `moves`"),
        (sweep("/kind", json!("chess")), "kind must be one of"),
        (sweep("/layout/board/0", json!("..")), "layout.board"),
        (sweep("/moves/2/at_ms", json!(999)), "moves[2].at_ms runs backwards, from 1000 to 999"),
        (sweep("/moves/0/at_ms", json!(-1)), "moves[0].at_ms: must be 0 or more"),
        (sweep("/moves/1/move/action", json!("dig")), "moves[1].move.action must be one of"),
        (sweep("/moves/1/move/row", json!(7)), "moves[1] is illegal"),
        (sweep("/moves/1/move/col", json!(3)), "moves[1] loses the game"),
        (sweep("/moves", json!([])), "leave the game unfinished"),
        (two_players.to_string(), "moves[1].player is one too many"),
        (with(mastermind(), "/next_cursor", json!("abc")), "cut short"),
    ] {
        let output = run("judge", format!("{}\n\n{line}\n{}\n", minesweeper(2000), mastermind()));
        assert_refused(&output, "standard input, line 3: ");
        assert_refused(&output, cause);
        assert_eq!(json_lines(&String::from_utf8_lossy(&output.stdout)).len(), 1);
    }
}
