//! `puzzlebox judge`: gives each replay the verdict that the server would.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlebox_api::ReplayLine;
use puzzlebox_games::fair_play::FairPlay;
use serde_json::json;

use crate::lines::Lines;
use crate::pipeline::Threads;

/// A game of 50,000 moves takes about 4 MB, and more with a long name on each.
const REPLAYS: Lines = Lines { noun: "replay", verb: "judged", most_bytes: 32 << 20 };

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// JSON Lines, each the replay of a win [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: Options) -> Result<()> {
    REPLAYS.answer_each(options.file, &options.threads, answer)
}

/// One line of output, or none for a blank line.
fn answer(line: &[u8]) -> Result<Vec<String>> {
    let Some(replay) = ReplayLine::read(line)? else { return Ok(Vec::new()) };
    let FairPlay { verdict, reasons, no_best_time, .. } = replay.judge()?;
    let (verdict, reasons) = (verdict.name(), json!(reasons));
    let luck = if no_best_time { r#","no_best_time":true"# } else { "" };
    Ok(vec![format!(r#"{{"verdict":"{verdict}","reasons":{reasons}{luck}}}"#)])
}
