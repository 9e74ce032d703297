//! The subcommands that call a route, and the request that each makes.
//!
//! Values are passed on as they were typed: the server checks them, and its words are shown.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Subcommand};
use ureq::http::Method;

use super::files;
use super::request::Request;

#[derive(Subcommand)]
pub enum Task {
    /// Show an account, with its keys, games and verdicts
    Show {
        #[command(flatten)]
        player: Player,
        #[command(flatten)]
        page: Page,
    },
    /// Give a player another name
    Rename {
        #[command(flatten)]
        player: Player,
        /// The name that they get
        new_name: String,
        #[command(flatten)]
        why: Why,
    },
    /// Shut a player out, and take them out of every ranking; they are shown the reason
    Ban {
        #[command(flatten)]
        player: Player,
        #[command(flatten)]
        why: Why,
    },
    /// Lift a ban, and put the player back in the rankings
    Lift {
        #[command(flatten)]
        player: Player,
        #[command(flatten)]
        why: Why,
    },
    /// Delete an account and its games, for good
    Delete {
        #[command(flatten)]
        player: Player,
        /// Do not ask first
        #[arg(long)]
        yes: bool,
        #[command(flatten)]
        why: Why,
    },
    /// Make a user key for a player who lost theirs
    NewKey {
        #[command(flatten)]
        player: Player,
        #[command(flatten)]
        why: Why,
    },
    /// Sign a player in by the id that your own site knows them by
    Session {
        /// Your site's id for the player
        external_id: String,
        /// The name, if this makes an account
        #[arg(long)]
        name: Option<String>,
        /// A label for the new user key
        #[arg(long)]
        label: Option<String>,
        /// A guest's key, to link the id to that account
        #[arg(long, value_name = "KEY")]
        user_key: Option<String>,
    },
    /// List the wins that wait for a verdict
    Review(Page),
    /// Print a finished game's replay, even of today's daily
    Replay {
        #[command(flatten)]
        game: Game,
        /// The last answer's next_cursor, for the following moves
        #[arg(long, allow_hyphen_values = true)]
        cursor: Option<String>,
    },
    /// Overrule the verdict on a ranked win
    Verdict {
        #[command(flatten)]
        game: Game,
        /// unfair takes it out of the fair rankings, and void out of all
        #[arg(value_parser = ["fair", "suspect", "unfair", "void"], ignore_case = true)]
        verdict: String,
        #[command(flatten)]
        why: Why,
    },
    /// Set a daily puzzle that nobody has started
    Daily {
        /// The day, as YYYY-MM-DD
        #[arg(value_parser = NonEmptyStringValueParser::new())]
        date: String,
        /// One line of `puzzlebox generate`, which names the game; - for standard input
        file: PathBuf,
        #[command(flatten)]
        why: Why,
    },
    /// Show or change the words that no new name may hold
    #[command(subcommand)]
    BlockedNames(BlockedNames),
    /// Count a day's sign-ups, players, games and wins
    Stats {
        /// The day, as YYYY-MM-DD [default: today]
        #[arg(long)]
        date: Option<String>,
        /// How many days to list, ending with that one [default: 1]
        #[arg(long, value_name = "N")]
        days: Option<u32>,
    },
    /// List what the operator did, newest first
    Log(Page),
}

#[derive(Subcommand)]
pub enum BlockedNames {
    /// Show the list
    Get,
    /// Replace the list
    Set {
        /// A word a line; - for standard input
        file: PathBuf,
        #[command(flatten)]
        why: Why,
    },
    /// Empty the list
    Clear(Why),
}

#[derive(Args)]
pub struct Player {
    /// The player's name; put -- before one that begins with a hyphen
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub name: String,
}

#[derive(Args)]
pub struct Game {
    /// The game, as `review` and `show` list it
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    game_key: String,
}

#[derive(Args)]
pub struct Why {
    /// Why, on one line, for the log
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(Args)]
pub struct Page {
    /// How many to list [default: 25]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// The last answer's next_cursor, for the following page
    #[arg(long, allow_hyphen_values = true)]
    cursor: Option<String>,
}

impl Task {
    /// Reads the task's file, if it has one.
    pub fn into_request(self) -> Result<Request> {
        Ok(match self {
            Self::Show { player, page } => page.of(player.request(Method::GET)),
            Self::Rename { player, new_name, why } => {
                why.of(player.request(Method::PATCH).field("name", new_name))
            }
            Self::Ban { player, why } => {
                why.of(player.request(Method::PATCH).field("banned", true))
            }
            Self::Lift { player, why } => {
                why.of(player.request(Method::PATCH).field("banned", false))
            }
            Self::Delete { player, why, .. } => why.of(player.request(Method::DELETE)),
            Self::NewKey { player, why } => {
                why.of(Request::new(Method::POST, &["users", &player.name, "keys"]))
            }
            Self::Session { external_id, name, label, user_key } => {
                Request::new(Method::POST, &["sessions"])
                    .field("external_id", external_id)
                    .field("name", name)
                    .field("label", label)
                    .field("user_key", user_key)
            }
            Self::Review(page) => page.of(Request::new(Method::GET, &["review"])),
            Self::Replay { game, cursor } => {
                game.request(Method::GET, "replay").query("cursor", cursor)
            }
            Self::Verdict { game, verdict, why } => why
                .of(game.request(Method::PUT, "verdict").field("verdict", verdict.to_lowercase())),
            Self::Daily { date, file, why } => {
                let files::Puzzle { kind, layout } = files::puzzle(&file)?;
                why.of(Request::new(Method::PUT, &["dailies", &kind, &date]).field("layout", layout))
            }
            Self::BlockedNames(task) => task.into_request()?,
            Self::Stats { date, days } => {
                Request::new(Method::GET, &["stats"]).query("date", date).query("days", days)
            }
            Self::Log(page) => page.of(Request::new(Method::GET, &["log"])),
        })
    }
}

impl BlockedNames {
    fn into_request(self) -> Result<Request> {
        let (words, why) = match self {
            Self::Get => return Ok(Request::new(Method::GET, &["blocked-names"])),
            Self::Set { file, why } => (files::words(&file)?, why),
            Self::Clear(why) => (Vec::new(), why),
        };
        Ok(why.of(Request::new(Method::PUT, &["blocked-names"]).field("words", words)))
    }
}

impl Player {
    fn request(&self, method: Method) -> Request {
        Request::new(method, &["users", &self.name])
    }
}

impl Game {
    fn request(&self, method: Method, part: &str) -> Request {
        Request::new(method, &["games", &self.game_key, part])
    }
}

impl Why {
    fn of(self, request: Request) -> Request {
        request.field("reason", self.reason)
    }
}

impl Page {
    fn of(self, request: Request) -> Request {
        request.query("limit", self.limit).query("cursor", self.cursor)
    }
}
