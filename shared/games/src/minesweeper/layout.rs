//! Where the mines are.

use super::cells::CellSet;
use super::{Cell, Size};
use crate::BadSetup;

/// A board's mines, and the cell that is revealed before the first move, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) mines: CellSet,
    pub(super) start: Option<Cell>,
}

impl Layout {
    /// Reads a string for each row: `*` is a mine and `.` is none.
    ///
    /// ```
    /// use puzzlebox_games::minesweeper::{Cell, Layout};
    ///
    /// let layout = Layout::parse(&["..*", "..."], None)?;
    /// assert!(layout.is_mine(Cell::new(0, 2)));
    /// assert_eq!(layout.bbbv(), 2);
    /// # Ok::<(), puzzlebox_games::BadSetup>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the rows make a board with a mine and a safe cell, and `start` is safe.
    pub fn parse(board: &[impl AsRef<str>], start: Option<Cell>) -> Result<Self, BadSetup> {
        let width = |row: &str| row.trim().chars().count();
        let cols = board.first().map_or(0, |row| width(row.as_ref()));
        let size = Size::new(board.len(), cols)?;
        let mut mines = CellSet::empty(size);
        for (row, text) in board.iter().map(AsRef::as_ref).enumerate() {
            let found = width(text);
            if found != cols {
                return Err(BadSetup::Ragged { field: "board", row, expected: cols, found });
            }
            for (col, found) in text.trim().chars().enumerate() {
                match found {
                    '*' => mines.insert(Cell::new(row, col)),
                    '.' => {}
                    _ => {
                        return Err(BadSetup::Character {
                            field: "board",
                            accepted: ". and *",
                            found,
                        });
                    }
                }
            }
        }
        Self::new(mines, start)
    }

    pub(super) fn new(mines: CellSet, start: Option<Cell>) -> Result<Self, BadSetup> {
        BadSetup::unless_within("the number of mines", mines.len(), 1..=mines.size.area() - 1)?;
        match start {
            Some(cell) if !mines.size.contains(cell) || mines.contains(cell) => {
                Err(BadSetup::Start { row: cell.row, col: cell.col })
            }
            _ => Ok(Self { mines, start }),
        }
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.mines.size
    }

    /// The cell that is revealed before the first move.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// False for a cell off the board.
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.mines.contains(cell)
    }

    /// The rows as [`Layout::parse`] reads them.
    pub fn board(&self) -> Vec<String> {
        let size = self.size();
        let letter = |row, col| if self.is_mine(Cell::new(row, col)) { '*' } else { '.' };
        (0..size.rows()).map(|row| (0..size.cols()).map(|col| letter(row, col)).collect()).collect()
    }

    /// 3BV, the fewest reveals that clear the board: one for each region of blanks, and one for
    /// each safe cell that no such region opens.
    pub fn bbbv(&self) -> usize {
        let (blanks, no_walls) = (self.mines.untouched(), CellSet::empty(self.size()));
        let mut open = no_walls.clone();
        let mut regions = 0;
        for row in 0..self.size().rows() {
            while let left @ 1.. = blanks.rows[row] & !open.rows[row] {
                open.flood(Cell::new(row, left.trailing_zeros() as usize), &blanks, &no_walls);
                regions += 1;
            }
        }
        regions + self.size().area() - self.mines.len() - open.len()
    }
}
