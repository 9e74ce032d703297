//! Why a puzzle or a move is refused. Each message says what would be accepted.
//!
//! The variants that name one game are released, so they stay. A new reason that only one game has
//! is an `Other`, so that no game needs to add to these enums.

use std::ops::RangeInclusive;

use thiserror::Error;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadSetup {
    #[error("{field} must be from {min} to {max}, not {found}")]
    OutOfRange { field: &'static str, min: usize, max: usize, found: usize },
    #[error("no_guess needs at least 5 rows and 5 cols, and mines in at most 25% of the cells")]
    NoGuessOutOfReach,
    #[error("every row of {field} must have {expected} cells, but row {row} has {found}")]
    Ragged { field: &'static str, row: usize, expected: usize, found: usize },
    #[error("{field} may hold only the characters {accepted}, not {found:?}")]
    Character { field: &'static str, accepted: &'static str, found: char },
    #[error("start must be a cell of the board that holds no mine, and [{row}, {col}] is not")]
    Start { row: usize, col: usize },
    #[error(
        "tiles must hold each number from 0 to {max} once, but {found} is repeated or too large"
    )]
    Tile { max: usize, found: usize },
    #[error("these tiles are unsolvable; swapping any two numbered tiles makes them solvable")]
    Unsolvable,
    #[error("these tiles are already solved; send tiles that are out of order")]
    AlreadySolved,
    /// A reason that belongs to one game, in its own words.
    #[error("{0}")]
    Other(String),
}

impl BadSetup {
    pub(crate) fn unless_within(
        field: &'static str,
        found: usize,
        range: RangeInclusive<usize>,
    ) -> Result<usize, Self> {
        if range.contains(&found) {
            return Ok(found);
        }
        Err(Self::OutOfRange { field, min: *range.start(), max: *range.end(), found })
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("the game is over and takes no more moves")]
    GameOver,
    #[error("this is a {expected} game, and that is a {found} move")]
    OtherGame { expected: &'static str, found: &'static str },
    #[error("a player may make {limit} moves in this game, and has {left} left")]
    TooMany { limit: usize, left: usize },
    #[error("({row}, {col}) is off the board: row must be 0 to {} and col 0 to {}", rows - 1, cols - 1)]
    OffBoard { row: usize, col: usize, rows: usize, cols: usize },
    #[error("no board without guesses was found from that cell; reveal it again, or another")]
    NoBoardFound,
    #[error("a guess must be {pegs} letters, each one of {colors}")]
    BadGuess { pegs: usize, colors: &'static str },
    #[error("the blank cannot go {direction}, off the edge; it can go {}", accepted.join(" or "))]
    OffEdge { direction: &'static str, accepted: Vec<&'static str> },
    /// A reason that belongs to one game, in its own words.
    #[error("{0}")]
    Other(String),
}
