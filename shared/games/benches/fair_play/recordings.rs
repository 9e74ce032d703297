//! Reading people's Minesweeper wins.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use lzma_rust2::XzReader;
use puzzlebox_games::fair_play::{Exposure, judge};
use puzzlebox_games::minesweeper::{Action, Cell, Layout};
use puzzlebox_games::{AnyLayout, AnyMove, Logged};
use serde_json::Value;

use crate::win::Win;

pub fn read(path: &Path) -> Result<Vec<Win>, Box<dyn Error>> {
    let file = BufReader::new(File::open(path)?);
    let text: Box<dyn BufRead> = match path.extension() {
        Some(extension) if extension == "xz" => Box::new(BufReader::new(XzReader::new(file, true))),
        _ => Box::new(file),
    };
    let mut wins = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let win = serde_json::from_str(&line?).ok().as_ref().and_then(win_in);
        wins.push(win.ok_or_else(|| format!("line {number} is no Minesweeper win"))?);
    }
    if wins.is_empty() { Err("it is empty".into()) } else { Ok(wins) }
}

fn win_in(line: &Value) -> Option<Win> {
    let rows = line["layout"]["board"].as_array()?.iter().map(Value::as_str);
    let board = Layout::parse(&rows.collect::<Option<Vec<_>>>()?, None).ok()?;
    let moves = line["moves"].as_array()?.iter().map(move_in).collect::<Option<Vec<_>>>()?;
    let (layout, exposure) = (AnyLayout::Minesweeper(board), Exposure::Fresh);
    judge(&layout, &moves, exposure).map(|_| Win { layout, moves, exposure })
}

fn move_in(entry: &Value) -> Option<Logged> {
    let mv = &entry["move"];
    let action = Action::ALL.into_iter().find(|action| mv["action"] == action.name())?;
    let cell = Cell::new(mv["row"].as_u64()? as usize, mv["col"].as_u64()? as usize);
    let mv = AnyMove::Minesweeper(action.at(cell));
    Some(Logged { seat: 0, at_ms: entry["at_ms"].as_u64()?, mv })
}
