//! The figures of docs/fair-play.md, each beside its baseline. A missed target is exit status 1.
//!
//! `cargo bench -p puzzlebox-games --bench fair_play -- PATH`
//!
//! PATH holds people's Minesweeper wins as JSON Lines, plain or `.xz`. Cargo runs a benchmark in
//! its crate's folder, so give the whole path. Without one, only the scripts are judged.

mod cpu;
mod network;
mod people;
mod recordings;
mod report;
mod scripts;
mod win;

use std::path::Path;
use std::process::ExitCode;

use self::report::Report;

fn main() -> ExitCode {
    let mut report = Report::default();
    let mut recorded = Vec::new();
    match std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        None => println!("No file of recorded wins was given, so people are not measured."),
        Some(path) => match recordings::read(Path::new(&path)) {
            Ok(wins) => {
                people::run(&wins, &mut report);
                recorded = wins;
            }
            Err(cause) => {
                eprintln!("cannot read {path}: {cause}");
                return ExitCode::from(2);
            }
        },
    }
    scripts::run(&mut report);
    cpu::run(&recorded, &mut report);
    report.finish()
}
