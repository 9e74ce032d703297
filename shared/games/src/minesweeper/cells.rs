//! Cells, board sizes, and sets of cells with one bit for each.

use crate::BadSetup;

/// A place on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub col: usize,
}

impl Cell {
    /// The cell at that row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// A board's rows and columns.
///
/// ```
/// use puzzlebox_games::minesweeper::{Cell, Size};
///
/// let size = Size::new(16, 30)?;
/// assert_eq!(size.cell_at(31), Cell::new(1, 1));
/// assert_eq!(size.neighbours(Cell::new(0, 0)).count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 100;

    /// A board of that size.
    ///
    /// # Errors
    ///
    /// Unless each is from 2 to [`Self::MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, BadSetup> {
        Ok(Self {
            rows: BadSetup::unless_within("rows", rows, 2..=Self::MAX_SIDE)?,
            cols: BadSetup::unless_within("cols", cols, 2..=Self::MAX_SIDE)?,
        })
    }

    pub(super) const fn of_preset(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// Its height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// Its width.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// How many cells it has.
    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `cell` is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell's place in reading order.
    pub fn index_of(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell at that place in reading order.
    pub fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The up to eight cells that touch `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let cols = cell.col.saturating_sub(1)..(cell.col + 2).min(self.cols);
        self.rows_around(cell.row)
            .flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
            .filter(move |&other| other != cell)
    }

    pub(super) fn rows_around(self, row: usize) -> std::ops::Range<usize> {
        row.saturating_sub(1)..(row + 2).min(self.rows)
    }

    pub(super) fn row_mask(self) -> u128 {
        (1 << self.cols) - 1
    }
}

/// A set of cells: one word for each row, one bit for each column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CellSet {
    pub(super) size: Size,
    pub(super) rows: Vec<u128>,
}

/// A row's bits and those beside them.
pub(super) fn widen(row: u128) -> u128 {
    row | row << 1 | row >> 1
}

/// Every run of `within` that holds a bit of `seeds`, by doubling strides.
fn fill_runs(seeds: u128, within: u128) -> u128 {
    let mut filled = seeds & within;
    let (mut leftward, mut rightward) = (within, within);
    for stride in [1, 2, 4, 8, 16, 32, 64] {
        filled |= leftward & (filled << stride) | rightward & (filled >> stride);
        leftward &= leftward << stride;
        rightward &= rightward >> stride;
    }
    filled
}

impl CellSet {
    pub(super) fn empty(size: Size) -> Self {
        Self { size, rows: vec![0; size.rows] }
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.rows[cell.row] >> cell.col & 1 == 1
    }

    pub(super) fn insert(&mut self, cell: Cell) {
        self.rows[cell.row] |= 1 << cell.col;
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.rows[cell.row] &= !(1 << cell.col);
    }

    pub(super) fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// How many members are at `cell` or touch it.
    pub(super) fn count_around(&self, cell: Cell) -> u8 {
        // A table, as the plain x86-64 target has no instruction that counts bits.
        const ONES: [u8; 8] = [0, 1, 1, 2, 1, 2, 2, 3];
        let in_row = |row: &u128| ONES[(row << 1 >> cell.col) as usize & 0b111];
        self.rows[self.size.rows_around(cell.row)].iter().map(in_row).sum()
    }

    /// The cells that are neither members nor touch one.
    pub(super) fn untouched(&self) -> Self {
        let size = self.size;
        let near = |row| size.rows_around(row).fold(0, |all, other| all | self.rows[other]);
        Self { size, rows: (0..size.rows).map(|row| !widen(near(row)) & size.row_mask()).collect() }
    }

    /// Adds `cell`, and from each newly added member of `blanks` its neighbours, and so on,
    /// leaving out `walls`. Returns how many cells it added.
    pub(super) fn flood(&mut self, cell: Cell, blanks: &Self, walls: &Self) -> usize {
        if !blanks.contains(cell) {
            let is_new = !self.contains(cell) && !walls.contains(cell);
            self.rows[cell.row] |= u128::from(is_new) << cell.col;
            return usize::from(is_new);
        }
        let mut added = 0;
        let mut pending = vec![(cell.row, 1u128 << cell.col)];
        while let Some((row, reached)) = pending.pop() {
            let free = !self.rows[row] & !walls.rows[row] & self.size.row_mask();
            if reached & free == 0 {
                continue;
            }
            let spread = widen(fill_runs(reached, blanks.rows[row] & free));
            let opened = (reached | spread) & free;
            self.rows[row] |= opened;
            added += opened.count_ones() as usize;
            if spread != 0 {
                let others = self.size.rows_around(row).filter(|&other| other != row);
                pending.extend(others.map(|other| (other, spread)));
            }
        }
        added
    }
}
