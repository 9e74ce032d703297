//! Additive pattern databases: a lower bound on the moves that a 15-puzzle position needs.
//!
//! The tiles are split into three patterns. A table gives the fewest slides of one pattern's
//! tiles that bring them home, when other tiles slide for free. No slide counts in two tables,
//! so their sum is a lower bound, and every slide changes it by exactly one.
//!
//! That is why one bit a state is enough: `d - 1` and `d + 1` differ in their twos bit.
//!
//! The build computes the tables. This is a crate of its own so that no other edit repeats the
//! work, and a program that never makes an [`Estimate`] does not carry them.

#![warn(missing_docs)]

mod layout;
mod placement;

use crate::layout::{CELLS, PATTERNS};
use crate::placement::{Placement, Role};

/// The lower bound for a position, kept up as its tiles slide.
///
/// Cells count from 0 in reading order. The goal is 1 to 15, then the blank, which is 0.
///
/// ```
/// use puzzlebox_patterns::Estimate;
///
/// let mut estimate = Estimate::new(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 13, 14, 15, 12]);
/// assert_eq!(estimate.moves(), 1);
/// estimate.apply(estimate.slide(12, 15, 11).fetch());
/// assert_eq!(estimate.moves(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    placements: [Placement; PATTERNS.len()],
    moves: u32,
}

impl Estimate {
    /// `cells` must hold each number from 0 to 15 once.
    pub fn new(cells: &[u8; CELLS]) -> Self {
        let place = |tile: &u8| cells.iter().take_while(|&other| other != tile).count();
        let placements = PATTERNS
            .map(|tiles| Placement::new(tiles, tiles.iter().map(place).collect(), place(&0)));
        Self { placements, moves: placements.iter().map(|it| it.distance()).sum() }
    }

    /// No solution is shorter. It is 0 at the goal only.
    #[inline]
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// Prepares a slide of `tile` from its cell to the blank's, which must be beside it.
    #[inline(always)]
    pub fn slide(&self, tile: u8, from: usize, to: usize) -> Lookup {
        let role = Role::of(tile);
        let before = self.placements[role.pattern as usize];
        let (placement, address) = before.slid(role, from % CELLS, to % CELLS);
        let further = Change { placement, pattern: role.pattern, moves: self.moves + 1 };
        Lookup { further, address }
    }

    /// `change` must come from an equal estimate.
    #[inline]
    pub fn apply(&mut self, change: Change) {
        self.placements[change.pattern as usize] = change.placement;
        self.moves = change.moves();
    }
}

/// A slide that has not been read from the tables yet.
///
/// The read mostly misses the cache. Many in a tight loop wait for memory together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lookup {
    further: Change,
    address: u32,
}

impl Lookup {
    /// Reads the table.
    #[inline(always)]
    pub fn fetch(self) -> Change {
        let mut change = self.further;
        change.moves -= 2 * u32::from(change.placement.correct(self.address));
        change
    }
}

/// What a slide does to an [`Estimate`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    placement: Placement,
    pattern: u32,
    moves: u32,
}

impl Change {
    /// The bound after the slide.
    #[inline]
    pub fn moves(&self) -> u32 {
        self.moves
    }
}
