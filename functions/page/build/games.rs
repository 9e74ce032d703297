//! Which games the page has.

use std::env;

use crate::Result;
use crate::sources::Sources;

const LIST: &str = "files/games/list.txt";
const CATALOG: &str = "files/games/catalog.js";
const GAMES_MARK: &str = "/* the listed games */";

/// The folders that the list names, less those whose feature is off.
pub fn listed(sources: &Sources) -> Result<Vec<String>> {
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let mut games = Vec::new();
    for line in sources.get(LIST)?.lines().filter(|line| !line.starts_with('#')) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "if", feature] if !features.split(',').any(|it| it == feature) => {}
            [game] | [game, "if", _] => games.push(game.to_owned()),
            [] => {}
            _ => Err(format!("{LIST}: `{line}` is not FOLDER or FOLDER if FEATURE"))?,
        }
    }
    Ok(games)
}

pub fn fill_catalog(games: &[String], sources: &mut Sources) -> Result<()> {
    let (mut imports, mut names) = (String::new(), String::new());
    for (place, game) in games.iter().enumerate() {
        imports += &format!("import game{place} from \"./{game}/kind.js\";");
        names += &format!("game{place},");
    }
    let catalog = sources.get(CATALOG)?.replace(GAMES_MARK, &names);
    sources.set(CATALOG, imports + &catalog);
    Ok(())
}
