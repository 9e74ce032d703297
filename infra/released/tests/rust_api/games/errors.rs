//! Why a puzzle, a move or stored bytes are refused.

use std::error::Error;

use puzzlebox_games::{BadSetup, Corrupt, IllegalMove};

implements!(BadSetup, IllegalMove => Clone + Eq + Error);
implements!(Corrupt => Copy + Eq + Error + From<BadSetup> + From<IllegalMove>);

#[test]
fn a_bad_setup_keeps_its_words() {
    for (error, words) in [
        (
            BadSetup::OutOfRange { field: "rows", min: 2_usize, max: 100_usize, found: 1_usize },
            "rows must be from 2 to 100, not 1",
        ),
        (
            BadSetup::NoGuessOutOfReach,
            "no_guess needs at least 5 rows and 5 cols, and mines in at most 25% of the cells",
        ),
        (
            BadSetup::Ragged { field: "board", row: 1_usize, expected: 3_usize, found: 2_usize },
            "every row of board must have 3 cells, but row 1 has 2",
        ),
        (
            BadSetup::Character { field: "secret", accepted: "RB", found: 'x' },
            "secret may hold only the characters RB, not 'x'",
        ),
        (
            BadSetup::Start { row: 1_usize, col: 2_usize },
            "start must be a cell of the board that holds no mine, and [1, 2] is not",
        ),
        (
            BadSetup::Tile { max: 8_usize, found: 9_usize },
            "tiles must hold each number from 0 to 8 once, but 9 is repeated or too large",
        ),
        (
            BadSetup::Unsolvable,
            "these tiles are unsolvable; swapping any two numbered tiles makes them solvable",
        ),
        (
            BadSetup::AlreadySolved,
            "these tiles are already solved; send tiles that are out of order",
        ),
    ] {
        assert_eq!(error.to_string(), words);
    }
}

#[test]
fn an_illegal_move_keeps_its_words() {
    for (error, words) in [
        (IllegalMove::GameOver, "the game is over and takes no more moves"),
        (
            IllegalMove::OtherGame { expected: "fifteen", found: "mastermind" },
            "this is a fifteen game, and that is a mastermind move",
        ),
        (
            IllegalMove::TooMany { limit: 9_usize, left: 1_usize },
            "a player may make 9 moves in this game, and has 1 left",
        ),
        (
            IllegalMove::OffBoard { row: 5_usize, col: 6_usize, rows: 2_usize, cols: 3_usize },
            "(5, 6) is off the board: row must be 0 to 1 and col 0 to 2",
        ),
        (
            IllegalMove::NoBoardFound,
            "no board without guesses was found from that cell; reveal it again, or another",
        ),
        (
            IllegalMove::BadGuess { pegs: 4_usize, colors: "RB" },
            "a guess must be 4 letters, each one of RB",
        ),
        (
            IllegalMove::OffEdge { direction: "up", accepted: vec!["down", "left"] },
            "the blank cannot go up, off the edge; it can go down or left",
        ),
    ] {
        assert_eq!(error.to_string(), words);
    }
}

#[test]
fn damage_keeps_its_words() {
    assert_eq!(Corrupt.to_string(), "the stored game is damaged");
}
