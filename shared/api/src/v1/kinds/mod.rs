//! Each game on the wire: a file that implements [`wire::Wire`]. The handlers use them through
//! [`any`], and nothing here uses a handler.

pub mod any;
mod wire;

mod fifteen;
#[cfg(feature = "lights-out")]
mod lights_out;
pub mod mastermind;
mod minesweeper;
