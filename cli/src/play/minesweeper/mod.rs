//! Minesweeper at the prompt, and whole boards for `generate`.

mod board_setup;
mod field;
mod generator;
mod squares;
mod turns;

use anyhow::Result;
use clap::{Arg, ArgMatches};
use puzzlebox_games::Choices;
use puzzlebox_games::minesweeper::{Layout, Minesweeper, Settings};
use rand::Rng;

use super::interface::{Console, Generator};
use super::prompt::Stop;

impl Console for Minesweeper {
    const TITLE: &'static str = "Minesweeper";

    fn play_at_prompt(board: Settings, choices: &Choices, rng: &mut dyn Rng) -> Result<(), Stop> {
        let board =
            if choices.has_size() { board } else { board_setup::ask_settings(board.no_guess())? };
        turns::play(board, rng)
    }

    fn generate_flags() -> Vec<Arg> {
        vec![generator::start_flag()]
    }

    fn generator(settings: Settings, flags: &ArgMatches) -> Result<Generator<Layout>> {
        generator::of_boards(settings, flags)
    }

    /// A flood may have opened a cell before its turn came.
    fn moves_counted(&self, _: usize) -> usize {
        self.reveals()
    }
}
