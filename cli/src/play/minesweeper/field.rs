//! The Minesweeper field as text.

use console::Style;
use puzzlebox_games::minesweeper::{Square, View};

use super::squares::row_name;
use crate::play::prompt::screen_width;

/// Every column is as wide as the last one's number. On a terminal too narrow for that, the
/// numbers are written downwards instead.
pub fn draw(view: &View) -> String {
    let (cols, margin) = (view.size.cols(), row_name(view.size.rows() - 1).len());
    let digits = cols.to_string().len();
    let width = if margin + cols * (digits + 1) <= screen_width() { digits } else { 1 };

    let numbers: Vec<_> = (1..=cols).map(|number| format!("{number:>digits$}")).collect();
    let heading = |from: usize| {
        let parts: Vec<_> = numbers.iter().map(|number| &number[from..from + width]).collect();
        format!("{:margin$} {}", "", parts.join(" "))
    };
    let row = |(row, squares): (usize, &[Square])| {
        let marks: Vec<_> = squares.iter().map(|&square| mark(square, width)).collect();
        format!("{:margin$} {}", row_name(row), marks.join(" "))
    };
    let headings = (0..digits).step_by(width).map(heading);
    headings.chain(view.squares.chunks(cols).enumerate().map(row)).collect::<Vec<_>>().join("\n")
}

fn mark(square: Square, width: usize) -> String {
    let plain = Style::new();
    let style = match square {
        Square::Hidden => plain,
        Square::Open(0) => plain.dim(),
        Square::Open(1) => plain.blue().bright(),
        Square::Open(2) => plain.green(),
        Square::Open(3) => plain.red(),
        Square::Open(4) => plain.magenta(),
        Square::Open(_) => plain.cyan(),
        Square::Flag | Square::WrongFlag => plain.yellow().bold(),
        Square::Mine => plain.red().bold(),
        Square::Exploded => plain.red().bold().reverse(),
    };
    let letter = if square == Square::Hidden { '_' } else { square.letter() };
    format!("{}{}", " ".repeat(width - 1), style.apply_to(letter))
}
