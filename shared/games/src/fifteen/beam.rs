//! A short way to the goal, found without the solver's tables, which only the hint function holds.
//!
//! A beam search: after each slide it keeps only the positions that look nearest the goal. Its
//! work is fixed, and its way is a real one, so it is never shorter than the shortest.

use super::Tiles;

/// The positions that are kept after each slide.
const WIDTH: usize = 400;
const MOST_SLIDES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    /// At least this many slides are left. It comes first, so that it decides the order.
    estimate: u32,
    /// Four bits a cell.
    tiles: u64,
    blank: u8,
    /// Where the blank was, and so must not go next.
    came_from: u8,
}

/// The length of a short solution, or `None` if the search lost its way.
pub(super) fn short_way(tiles: Tiles) -> Option<usize> {
    match tiles.side() {
        3 => search::<3>(tiles),
        _ => search::<4>(tiles),
    }
}

fn search<const SIDE: usize>(start: Tiles) -> Option<usize> {
    let tiles = start.cells().iter().rev().fold(0, |bits, &tile| bits << 4 | u64::from(tile));
    let lines = (0..SIDE).flat_map(|line| [(line, true), (line, false)]);
    let estimate = lines.map(|(line, is_row)| line_cost::<SIDE>(tiles, line, is_row)).sum();
    let blank = start.blank() as u8;
    let mut beam = vec![Position { estimate, tiles, blank, came_from: blank }];
    for slides in 0..=MOST_SLIDES {
        if beam.first()?.estimate == 0 {
            return Some(slides);
        }
        beam = beam.iter().flat_map(|position| position.successors::<SIDE>()).collect();
        beam.sort_unstable();
        beam.dedup_by_key(|position| position.tiles);
        beam.truncate(WIDTH);
    }
    None
}

impl Position {
    fn successors<const SIDE: usize>(self) -> impl Iterator<Item = Self> {
        let blank = usize::from(self.blank);
        let (row, col) = (blank / SIDE, blank % SIDE);
        [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
            .into_iter()
            .filter(|&(row, col)| row < SIDE && col < SIDE)
            .map(|(row, col)| row * SIDE + col)
            .filter(move |&cell| cell != usize::from(self.came_from))
            .map(move |cell| self.blank_moved::<SIDE>(cell))
    }

    /// Only the line that the tile leaves, and the one that it enters, change their cost.
    fn blank_moved<const SIDE: usize>(self, cell: usize) -> Self {
        let blank = usize::from(self.blank);
        let tile = self.tiles >> (4 * cell) & 15;
        let tiles = self.tiles ^ tile << (4 * cell) ^ tile << (4 * blank);
        let is_row = cell % SIDE == blank % SIDE;
        let lines = [cell, blank].map(|at| if is_row { at / SIDE } else { at % SIDE });
        let cost =
            |tiles| lines.iter().map(|&it| line_cost::<SIDE>(tiles, it, is_row)).sum::<u32>();
        let estimate = self.estimate + cost(tiles) - cost(self.tiles);
        Self { estimate, tiles, blank: cell as u8, came_from: self.blank }
    }
}

/// The slides that the tiles of a row or column must make across it. Each goes to its own line.
/// Of those already there, all but the longest run in order must step out and back.
fn line_cost<const SIDE: usize>(tiles: u64, line: usize, is_row: bool) -> u32 {
    let (mut cost, mut at_home) = (0, 0);
    // By the place where each belongs, the longest run in order that ends with that tile.
    let mut runs = [0; SIDE];
    for place in 0..SIDE {
        let cell = if is_row { line * SIDE + place } else { place * SIDE + line };
        let Some(home) = ((tiles >> (4 * cell) & 15) as usize).checked_sub(1) else { continue };
        let (row, col) = (home / SIDE, home % SIDE);
        let (own_line, own_place) = if is_row { (row, col) } else { (col, row) };
        cost += own_line.abs_diff(line) as u32;
        if own_line == line {
            at_home += 1;
            runs[own_place] = 1 + runs[..own_place].iter().max().unwrap_or(&0);
        }
    }
    cost + 2 * (at_home - runs.iter().max().unwrap_or(&0))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::Effort;
    use crate::fifteen::{Side, solver};

    #[test]
    fn its_way_is_never_shorter_than_the_shortest_and_seldom_much_longer() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for (side, mean_excess) in [(Side::Three, 0), (Side::Four, 6)] {
            let excess = |_| {
                let tiles = Tiles::shuffled(side, rng);
                let shortest = solver::hint(tiles, Effort::Unbounded).solution.len();
                short_way(tiles).unwrap().checked_sub(shortest).unwrap()
            };
            assert!((0..20).map(excess).sum::<usize>() <= 20 * mean_excess);
        }
    }
}
