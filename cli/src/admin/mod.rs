//! `puzzlebox admin`: the operator's routes, on any running Puzzlebox.

mod client;
mod files;
mod request;
mod site;
mod tasks;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use puzzlebox_service::model::OperatorKey;
use serde_json::Value;

use self::client::Client;
use self::site::Site;
use self::tasks::Task;

const KEY_VARIABLE: &str = "PUZZLEBOX_OPERATOR_KEY";

// The URL and the key are checked here, because clap repeats a value that it refuses.
#[derive(Args)]
#[command(next_help_heading = "Server")]
pub struct Options {
    /// The stack's ApiUrl, or a local server
    #[arg(long, global = true, env = "PUZZLEBOX_URL", default_value = "http://127.0.0.1:8080")]
    url: String,
    /// The operator's key; prefer the variable, since other users can see a command's flags
    #[arg(long, global = true, value_name = "KEY", allow_hyphen_values = true)]
    #[arg(env = KEY_VARIABLE, hide_env_values = true)]
    operator_key: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make an operator's key, and the digest that turns it on; this calls no server
    Keygen,
    #[command(flatten)]
    Task(Task),
}

pub fn run(Options { url, operator_key, command }: Options) -> Result<()> {
    let Command::Task(task) = command else { return print(&new_key_with_advice()) };
    let site = Site::read(&url).context("--url or PUZZLEBOX_URL is wrong")?;
    let key = read_key(operator_key)?;
    if let Task::Delete { player, yes: false, .. } = &task {
        confirm_deletion(&player.name, &site)?;
    }
    let request = task.into_request()?;
    match Client::new(site, key)?.send(&request)? {
        Some(answer) => print(&as_text(&answer)),
        None => Ok(()),
    }
}

fn new_key_with_advice() -> String {
    let key = OperatorKey::random();
    format!(
        "# The key. Keep it secret: it is saved nowhere, and cannot be shown again.\n\
         # `puzzlebox admin` and `puzzlebox serve` read it from this variable.\n\
         export {KEY_VARIABLE}={key}\n\
         \n\
         # Its digest, which is all that a stack needs. To turn the key on:\n\
         # sam deploy --parameter-overrides OperatorKeyDigest={digest}",
        key = key.expose(),
        digest = key.digest(),
    )
}

fn read_key(given: Option<String>) -> Result<OperatorKey> {
    let text = given.filter(|text| !text.trim().is_empty()).with_context(|| {
        format!("set {KEY_VARIABLE} or give --operator-key; `puzzlebox admin keygen` makes a key")
    })?;
    OperatorKey::read(&text).with_context(|| format!("{KEY_VARIABLE} or --operator-key is wrong"))
}

fn confirm_deletion(name: &str, site: &Site) -> Result<()> {
    // In a script, standard input may be the list of names that it is working through.
    ensure!(io::stdin().is_terminal(), "a deletion cannot be undone; add --yes to confirm it");
    eprint!("Delete {name:?} and all their games from {site}, for good? Type yes: ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).context("cannot read the answer")?;
    ensure!(answer.trim().eq_ignore_ascii_case("yes"), "nothing was deleted");
    Ok(())
}

/// Indented for a person, and on one line for a program such as `puzzlebox judge`.
fn as_text(answer: &Value) -> String {
    if io::stdout().is_terminal() { format!("{answer:#}") } else { answer.to_string() }
}

fn print(text: &str) -> Result<()> {
    writeln!(io::stdout(), "{text}").context("cannot write the output")
}
