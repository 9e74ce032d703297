//! Minesweeper squares as the console names them: `A1`, and after row `Z` come `AA`, `AB`.

use puzzlebox_games::minesweeper::{Cell, Size};

const LETTERS: usize = 26;

pub fn row_name(row: usize) -> String {
    let before = (row / LETTERS).checked_sub(1).map(row_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (row % LETTERS) as u8))
}

pub fn name(cell: Cell) -> String {
    format!("{}{}", row_name(cell.row), cell.col + 1)
}

/// Reads a name in either case, with or without a space in it.
pub fn parse(text: &str, size: Size) -> Result<Cell, String> {
    let (last_row, cols) = (row_name(size.rows() - 1), size.cols());
    let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let letters = letters.trim().to_ascii_uppercase();
    let is_all = |text: &str, test: fn(&u8) -> bool| text.as_bytes().iter().all(test);
    if letters.is_empty()
        || !is_all(&letters, u8::is_ascii_alphabetic)
        || !is_all(digits, u8::is_ascii_digit)
    {
        return Err(format!(
            "A square is a row letter and a column number, from A1 to {last_row}{cols}. \
             Type help for the commands."
        ));
    }
    let row = (0..size.rows()).find(|&row| row_name(row) == letters);
    match (row, digits.parse().ok().filter(|number| (1..=cols).contains(number))) {
        (Some(row), Some(number)) => Ok(Cell::new(row, number - 1)),
        (None, _) => Err(format!("There is no such row: the rows are A to {last_row}.")),
        (_, None) => Err(format!("There is no such column: the columns are 1 to {cols}.")),
    }
}

/// Puts the solver's words into the console's: "(0, 2)" is "A3", and a cell is a square.
pub fn translate(reason: &str) -> String {
    let named = |rest: &str| {
        let (inside, after) = rest.split_once(')')?;
        let (row, col) = inside.split_once(", ")?;
        Some(name(Cell::new(row.parse().ok()?, col.parse().ok()?)) + after)
    };
    let reason = reason.replace("cell", "square");
    let mut pieces = reason.split('(');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, rest| text + &named(rest).unwrap_or_else(|| format!("({rest}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_of_the_largest_board_is_read_back_from_its_name() {
        let size = Size::new(100, 100).unwrap();
        assert_eq!([0, 25, 26, 51, 52, 99].map(row_name), ["A", "Z", "AA", "AZ", "BA", "CV"]);
        for cell in size.cells() {
            assert_eq!(parse(&name(cell), size), Ok(cell));
        }
    }

    #[test]
    fn only_coordinates_are_translated() {
        assert_eq!(
            translate("The 1 at (0, 9) fills (26, 0), so this cell (at 5% (or so)) is safe."),
            "The 1 at A10 fills AA1, so this square (at 5% (or so)) is safe."
        );
    }
}
