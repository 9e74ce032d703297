//! Runs `puzzlebox admin` as someone who has set its two variables.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::server::{Server, puzzlebox};

pub const KEY: &str = "an-operators-key-for-these-tests-only";

pub struct Operator {
    pub url: String,
}

impl Operator {
    /// A real server that knows [`KEY`], and its operator.
    pub fn with_server() -> (Self, Server) {
        let server = Server::start(&["--memory", "--operator-key", KEY]);
        (Self::of(&server), server)
    }

    pub fn of(server: &Server) -> Self {
        Self { url: format!("http://{}", server.address) }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = puzzlebox(&["admin"]);
        command.args(arguments).env("PUZZLEBOX_URL", &self.url).env("PUZZLEBOX_OPERATOR_KEY", KEY);
        command
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &[&str]) -> Output {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // The command may rightly stop before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    pub fn ask(&self, arguments: &[&str]) -> Value {
        answer(self.pipe("", arguments))
    }

    #[track_caller]
    pub fn is_refused(&self, arguments: &[&str], cause: &str) {
        assert_refused(self.pipe("", arguments), cause);
    }
}

/// The JSON that a successful run printed, or null if it printed nothing.
#[track_caller]
pub fn answer(output: Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.lines().count() <= 1, "a program is given one line: {text}");
    text.lines().next().map_or(Value::Null, |line| serde_json::from_str(line).unwrap())
}

/// Returns the whole message.
#[track_caller]
pub fn assert_refused(output: Output, cause: &str) -> String {
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(cause), "{cause:?} is not in: {message}");
    assert!(!message.contains(KEY), "{message}");
    message
}
