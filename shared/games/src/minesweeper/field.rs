//! A board whose mines are placed, and what revealing does to it.

use super::cells::CellSet;
use super::{Cell, Layout, Square};
use crate::Outcome;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub(super) layout: Layout,
    blanks: CellSet,
    open: CellSet,
    safe_left: usize,
    exploded: bool,
}

impl Field {
    /// A field with every cell hidden.
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            blanks: layout.mines.untouched(),
            open: CellSet::empty(layout.size()),
            safe_left: layout.size().area() - layout.mines.len(),
            exploded: false,
            layout,
        }
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.open.contains(cell)
    }

    pub(super) fn safe_left(&self) -> usize {
        self.safe_left
    }

    pub(super) fn reveal(&mut self, cell: Cell, flags: &CellSet) {
        let opened = self.open.flood(cell, &self.blanks, flags);
        if self.layout.mines.contains(cell) {
            self.exploded |= opened > 0;
        } else {
            self.safe_left -= opened;
        }
    }

    pub(super) fn chord(&mut self, cell: Cell, flags: &CellSet) {
        if self.is_open(cell) && flags.count_around(cell) == self.layout.mines.count_around(cell) {
            for neighbour in self.layout.size().neighbours(cell) {
                self.reveal(neighbour, flags);
            }
        }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        if self.exploded {
            Some(Outcome::Lost)
        } else {
            (self.safe_left == 0).then_some(Outcome::Won(0))
        }
    }

    pub(super) fn square(&self, cell: Cell, flagged: bool) -> Square {
        let mines = &self.layout.mines;
        self.look(self.is_open(cell), flagged, mines.contains(cell), mines.count_around(cell))
    }

    /// Every cell's [`Self::square`] in reading order, by shifting whole rows along.
    pub(super) fn squares(&self, flags: &CellSet) -> Vec<Square> {
        let (size, mines) = (self.layout.size(), &self.layout.mines.rows);
        let mut squares = Vec::with_capacity(size.area());
        for row in 0..size.rows() {
            let mines_in = |row: usize| mines.get(row).copied().unwrap_or(0);
            let (above, below) = (mines_in(row.wrapping_sub(1)), mines_in(row + 1));
            let mut rows = [self.open.rows[row], flags.rows[row], above, mines[row], below];
            let column = |rows: &[u128; 5]| rows[2..].iter().map(|&it| it as u8 & 1).sum::<u8>();
            let (mut left, mut middle) = (0, column(&rows));
            squares.extend((0..size.cols()).map(|_| {
                let [open, flagged, _, mine, _] = rows.map(|it| it & 1 == 1);
                rows = rows.map(|it| it >> 1);
                let right = column(&rows);
                let number = left + middle + right;
                (left, middle) = (middle, right);
                self.look(open, flagged, mine, number)
            }));
        }
        squares
    }

    fn look(&self, open: bool, flagged: bool, mine: bool, number: u8) -> Square {
        let over = self.outcome().is_some();
        match (open, flagged) {
            (true, _) if mine => Square::Exploded,
            (true, _) => Square::Open(number),
            (false, true) if over && !mine => Square::WrongFlag,
            (false, true) => Square::Flag,
            (false, false) if over && mine => Square::Mine,
            (false, false) => Square::Hidden,
        }
    }
}
