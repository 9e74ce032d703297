//! `puzzlebox solve`: plays puzzles by following the hints, seeing only what a player would.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlebox_api::{MAX_BODY_BYTES, read_puzzle_line};
use puzzlebox_games::{AnyGame, Effort, Outcome};

use crate::lines::Lines;
use crate::pipeline::Threads;
use crate::play::any::moves_counted;

/// Each is a request's body.
const PUZZLES: Lines = Lines { noun: "puzzle", verb: "played", most_bytes: MAX_BODY_BYTES };

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// JSON Lines, as `generate` prints them [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(Options { file, threads }: Options) -> Result<()> {
    PUZZLES.answer_each(file, &threads, answer)
}

/// One line of output, or none for a blank line.
fn answer(line: &[u8]) -> Result<Vec<String>> {
    let Some(layout) = read_puzzle_line(line)? else { return Ok(Vec::new()) };
    let mut game = AnyGame::from_layout(&layout);
    let (rng, mut made, mut guesses) = (&mut rand::rng(), 0, 0);
    while let Some(advice) = game.view(0, false).advice(Effort::Unbounded) {
        guesses += usize::from(!advice.certain);
        for mv in advice.moves {
            if game.outcome().is_none() {
                game.play(0, mv, rng)?;
                made += 1;
            }
        }
    }
    let (won, moves) =
        (matches!(game.outcome(), Some(Outcome::Won(_))), moves_counted(&game, made));
    Ok(vec![format!(r#"{{"won":{won},"moves":{moves},"guesses":{guesses}}}"#)])
}
