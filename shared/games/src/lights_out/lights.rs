//! The board, and what a press does to it.

use rand::Rng;
use rand::seq::index::sample;

use super::solver;
use crate::BadSetup;

/// The board has this many rows, and as many columns.
pub const SIDE: usize = 5;
pub(super) const CELLS: usize = SIDE * SIDE;

/// The cell that is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Press {
    /// From 0, at the top.
    pub row: usize,
    /// From 0, at the left.
    pub col: usize,
}

impl Press {
    /// A press at that cell, which may be off the board.
    pub fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    pub(super) fn at(index: usize) -> Self {
        Self::new(index / SIDE, index % SIDE)
    }

    pub(super) fn index(self) -> usize {
        self.row * SIDE + self.col
    }

    /// Every cell, in reading order.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..CELLS).map(Self::at)
    }
}

/// Which lights are on: a bit for each cell, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lights(u32);

impl Lights {
    /// Reads a string for each row: `*` is lit and `.` is dark.
    ///
    /// # Errors
    ///
    /// Unless the board is 5 by 5, has a light on, and can be solved.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, BadSetup> {
        let field = "lights";
        if rows.len() != SIDE {
            return Err(BadSetup::Other(format!("there must be {SIDE} rows, not {}", rows.len())));
        }
        let mut lit = Vec::new();
        for (row, text) in rows.iter().map(|row| row.as_ref().trim()).enumerate() {
            if let Some(found) = text.chars().find(|letter| !matches!(letter, '*' | '.')) {
                return Err(BadSetup::Character { field, accepted: ". and *", found });
            }
            if text.len() != SIDE {
                return Err(BadSetup::Ragged { field, row, expected: SIDE, found: text.len() });
            }
            lit.extend(text.chars().map(|letter| letter == '*'));
        }
        Self::puzzle(&lit)
    }

    pub(super) fn puzzle(lit: &[bool]) -> Result<Self, BadSetup> {
        let lights = Self(lit.iter().rev().fold(0, |bits, &is_lit| bits << 1 | u32::from(is_lit)));
        let refuse = |why: &str| Err(BadSetup::Other(why.to_owned()));
        match solver::shortest(lights) {
            _ if lights.is_dark() => refuse("these lights are all out already; light at least one"),
            None => refuse("no presses put these lights out; only one board in four can be solved"),
            Some(_) => Ok(lights),
        }
    }

    /// Presses undo themselves, so a board that presses made can be solved.
    pub(super) fn scrambled(presses: usize, rng: &mut dyn Rng) -> Self {
        loop {
            let cells = sample(rng, CELLS, presses).into_iter().map(Press::at);
            let lights = cells.fold(Self(0), Self::pressed);
            if !lights.is_dark() {
                return lights;
            }
        }
    }

    /// The rows as [`Lights::parse`] reads them.
    pub fn rows(self) -> Vec<String> {
        let letter = |row, col| if self.is_lit(Press::new(row, col)) { '*' } else { '.' };
        (0..SIDE).map(|row| (0..SIDE).map(|col| letter(row, col)).collect()).collect()
    }

    pub(super) fn is_lit(self, cell: Press) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub(super) fn is_dark(self) -> bool {
        self.0 == 0
    }

    pub(super) fn pressed(self, press: Press) -> Self {
        let steps = |cell: &Press| cell.row.abs_diff(press.row) + cell.col.abs_diff(press.col);
        let toggled = Press::all().filter(|cell| steps(cell) <= 1);
        Self(toggled.fold(self.0, |bits, cell| bits ^ 1 << cell.index()))
    }
}
