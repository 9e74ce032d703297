//! The questions that size a Minesweeper board.

use puzzlebox_games::minesweeper::{Settings, Size};

use crate::play::prompt::{Stop, ask, say};

const DEFAULT_SIDE: usize = 4;
const DEFAULT_MINES: usize = 5;

pub fn ask_settings(no_guess: bool) -> Result<Settings, Stop> {
    let (least_side, most_percent) = if no_guess { (5, 25) } else { (2, 35) };
    say("")?;
    let size = ask_size(least_side)?;
    let most = size.area() * most_percent / 100;
    let default = DEFAULT_MINES.min(most);
    let question =
        format!("Number of mines, at most {most} ({most_percent}% of the squares) [{default}]:");
    let help = format!("Type a number from 1 to {most}, or press Enter for {default}.");
    ask(&question, &help, |answer| {
        let mines = if answer.is_empty() { Some(default) } else { answer.parse().ok() };
        let mines = mines.filter(|mines| (1..=most).contains(mines)).ok_or(&help)?;
        let settings = Settings::new(size.rows(), size.cols(), mines);
        let settings =
            if no_guess { settings.and_then(Settings::without_guesses) } else { settings };
        settings.map_err(|error| error.to_string())
    })
}

fn ask_size(least: usize) -> Result<Size, Stop> {
    let (default, most) = (DEFAULT_SIDE.max(least), Size::MAX_SIDE);
    let question = format!("Size of the grid, from {least} to {most} [{default}]:");
    let help = format!(
        "Type a number from {least} to {most} for a square grid, or rows and columns such as \
         9x12, or press Enter for {default}."
    );
    ask(&question, &help, |answer| {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side >= least);
        let (rows, cols) = answer.split_once(['x', '×']).unwrap_or((answer, answer));
        let sides =
            if answer.is_empty() { Some((default, default)) } else { side(rows).zip(side(cols)) };
        sides.and_then(|(rows, cols)| Size::new(rows, cols).ok()).ok_or_else(|| help.clone())
    })
}
