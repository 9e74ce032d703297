//! `puzzlebox admin`, through the real binary.

mod files;
mod operator;
mod scripted;
#[path = "../serve/server.rs"]
#[expect(dead_code, reason = "the tests of `serve` use the rest")]
mod server;
mod tasks;
mod wire;
