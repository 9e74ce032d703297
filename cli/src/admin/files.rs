//! The files that an operator gives: a word list, and a daily's puzzle.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Deserializer, Value};

/// Far more than any list or layout, so that a wrong file fills no memory.
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Puzzle {
    pub kind: String,
    pub layout: Value,
}

/// A word a line. Blank lines, and spaces around a word, are left out.
pub fn words(path: &Path) -> Result<Vec<String>> {
    read(path, |text| {
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let words: Vec<_> = lines.map(str::to_owned).collect();
        // Otherwise a pipe whose first command failed would unblock every word.
        ensure!(!words.is_empty(), "it holds no word; `blocked-names clear` empties the list");
        Ok(words)
    })
}

/// One `{kind, layout}`, on a line or indented over several.
pub fn puzzle(path: &Path) -> Result<Puzzle> {
    read(path, |text| {
        let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
        let values = values.context("it is not JSON")?;
        let [puzzle] = values.as_slice() else {
            bail!("it holds {} puzzles, and a daily takes one", values.len());
        };
        let kind = puzzle["kind"].as_str().filter(|kind| !kind.is_empty());
        let (kind, layout) = kind
            .zip(puzzle.get("layout"))
            .context("it needs a `kind` and a `layout`, as `puzzlebox generate` prints them")?;
        Ok(Puzzle { kind: kind.to_owned(), layout: layout.clone() })
    })
}

/// Gives `parse` the text of a file, or of standard input for `-`, and names it in any error.
fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let (source, text) = if path.as_os_str() == "-" {
        ("standard input".to_owned(), text_of(io::stdin()))
    } else {
        (path.display().to_string(), File::open(path).map_err(Into::into).and_then(text_of))
    };
    text.and_then(|text| parse(&text)).with_context(|| format!("cannot use {source}"))
}

fn text_of(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= MAX_FILE_BYTES, "it is larger than {MAX_FILE_BYTES} bytes");
    // This follows a byte order mark, so it also reads the UTF-16 that PowerShell writes.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed && !text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
    Ok(text.into_owned())
}
