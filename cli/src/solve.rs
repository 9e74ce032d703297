//! `puzzlebox solve`: plays puzzles by following the hints, seeing only what a player would.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use indicatif::ProgressBar;
use puzzlebox_api::{MAX_BODY_BYTES, read_puzzle_line};
use puzzlebox_games::{AnyGame, Effort, Outcome};

use crate::pipeline::{self, Threads};
use crate::play::any::moves_counted;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// JSON Lines, as `generate` prints them [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(Options { file, threads }: Options) -> Result<()> {
    let file = file.filter(|path| path.as_os_str() != "-");
    let is_typed = file.is_none() && io::stdin().is_terminal();
    let (source, input): (String, Box<dyn Read + Send>) = match file {
        Some(path) => {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            (name, Box::new(file))
        }
        None => ("standard input".to_owned(), Box::new(io::stdin())),
    };
    let progress = if is_typed {
        eprintln!("Reading puzzles from the keyboard, one a line. Ctrl-D ends the input.");
        ProgressBar::hidden()
    } else {
        pipeline::progress(None, "played")
    };
    let work = move |(number, line): (u64, Result<Vec<u8>>)| {
        line.and_then(|line| answer(&line)).with_context(|| format!("{source}, line {number}"))
    };
    pipeline::print_in_order((1..).zip(lines(input)), work, &threads, progress)
}

/// Stops at a line longer than any request body, so a file without line ends fills no memory.
fn lines(input: impl Read) -> impl Iterator<Item = Result<Vec<u8>>> {
    let mut input = Some(BufReader::new(input));
    std::iter::from_fn(move || {
        let line = read_line(input.as_mut()?).transpose()?;
        if line.is_err() {
            input = None;
        }
        Some(line)
    })
}

fn read_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let limit = MAX_BODY_BYTES + "\r\n".len();
    if input.take(limit as u64 + 1).read_until(b'\n', &mut line)? > limit {
        bail!("it is longer than {MAX_BODY_BYTES} bytes; each puzzle goes on a line of its own");
    }
    Ok((!line.is_empty()).then_some(line))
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
