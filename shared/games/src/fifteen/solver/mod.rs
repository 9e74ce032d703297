//! Finding the way to the goal. docs/solvers/fifteen.md shows why hints never go in circles.

mod batch;
mod position;
mod routes;
mod search;
#[cfg(test)]
mod tests;

use self::routes::{PLAIN_3X3, PLAIN_4X4, PRUNED_4X4, Routes};
use self::search::search;
use super::{Direction, Tiles};
use crate::Effort;

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

/// The positions that a request may expand in its search for a shortest solution.
const REQUEST_BUDGET: u64 = 1_000_000;
/// The moves taken from a search that ran out, before searching again.
const FIRST_STRIDE: usize = 6;

/// A whole way to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The moves to the goal: at least one.
    pub solution: Vec<Direction>,
    /// No solution is shorter.
    pub optimal: bool,
}

/// `tiles` is not yet solved.
pub(super) fn hint(tiles: Tiles, effort: Effort) -> Hint {
    match effort {
        _ if tiles.side() < SIDE => solve(tiles, &PLAIN_3X3, u64::MAX),
        Effort::Unbounded => solve(tiles, &PRUNED_4X4, u64::MAX),
        // With pruned routes, a step along a solution can make the next search larger.
        Effort::Request => solve(tiles, &PLAIN_4X4, REQUEST_BUDGET),
    }
}

/// Where a cell of a puzzle of that side lies in the 4x4 one.
///
/// A 3x3 puzzle is the bottom right of a 4x4 one whose top row and left column are in place and
/// never move, so the same tables serve both.
fn place(side: usize, cell: usize) -> u8 {
    let margin = SIDE - side;
    ((cell / side + margin) * SIDE + cell % side + margin) as u8
}

/// A search that runs out still points the way. Each further one starts twice as far along the
/// last one's path with a third of its budget, so together they cost half as much as the first.
fn solve(mut tiles: Tiles, routes: &Routes, mut budget: u64) -> Hint {
    let mut leg = search(tiles, routes, budget);
    let optimal = leg.estimate == 0;
    let (mut solution, mut stride) = (Vec::new(), FIRST_STRIDE);
    loop {
        let taken = if leg.estimate == 0 { usize::MAX } else { stride };
        for &direction in leg.path.iter().take(taken) {
            tiles = tiles.slid(direction).expect("the search stays on the board");
            extend(&mut solution, direction);
        }
        if leg.estimate == 0 {
            return Hint { solution, optimal };
        }
        (budget, stride) = (budget / 3, stride.saturating_mul(2));
        leg = search(tiles, routes, budget);
    }
}

/// Cancels a move that undoes the last, unless that is the first: only the first search's choice
/// of it keeps hints from cycling.
fn extend(solution: &mut Vec<Direction>, direction: Direction) {
    use Direction::{Down, Left, Right, Up};
    match (&solution[..], direction) {
        ([_, .., Up], Down)
        | ([_, .., Down], Up)
        | ([_, .., Left], Right)
        | ([_, .., Right], Left) => {
            solution.pop();
        }
        _ => solution.push(direction),
    }
}
