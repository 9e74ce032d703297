//! `puzzlebox-games`.

mod any;
mod errors;
mod fifteen;
mod mastermind;
mod minesweeper;
mod outside_game;
mod playthrough;
mod values;

use rand::SeedableRng;
use rand::rngs::ChaCha12Rng;

fn rng() -> ChaCha12Rng {
    ChaCha12Rng::seed_from_u64(1)
}
