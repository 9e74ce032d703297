//! Embeds `files/` so that browsers can keep it for good. Each asset is served under a flat name
//! with a fingerprint of the whole page: `ui/dom.js` becomes `ui-dom.FINGERPRINT.js`. On the way,
//! the listed games are put into the catalog, the styles are joined into one file, and the page is
//! made to preload its modules, which it would otherwise discover one level of imports at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

const PAGE: &str = "index.html";
const ENTRY: &str = "main.js";
const STYLES: &str = "styles/page.css";
const GAME_LIST: &str = "games/list.txt";
const CATALOG: &str = "games/catalog.js";
/// Also served as plain `api.js`, for other pages to import.
const CLIENT: &str = "client/api.js";
const GAMES_MARK: &str = "/* the listed games */";
const PRELOAD_MARK: &str = "<!-- module preloads -->";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each file's text, by its path under `files/`.
type Sources = BTreeMap<String, String>;

/// A file as the server has it.
struct Served {
    name: String,
    text: String,
    /// Whether the name changes whenever the text does.
    is_fingerprinted: bool,
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=files");
    let mut sources = Sources::new();
    read_folder("", &mut sources)?;
    println!("cargo::rerun-if-changed=client/src");
    sources.insert(CLIENT.to_owned(), fs::read_to_string("client/src/index.js")?);
    let games = listed_games(&take(&mut sources, GAME_LIST)?)?;
    sources.retain(|path, _| game_of(path).is_none_or(|game| games.iter().any(|it| it == game)));
    fill_catalog(&games, &mut sources)?;
    join_styles(&games, &mut sources)?;
    add_preloads(&mut sources)?;
    write_tables(&served_files(&sources)?)
}

fn write_tables(files: &[Served]) -> Result<()> {
    let write = |table: &str, opening: fn(&Served) -> &'static str| {
        let row =
            |it: &Served| format!("{}({:?}, {:?}.as_bytes()),\n", opening(it), it.name, it.text);
        let rows: String = files.iter().map(row).collect();
        Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(table), format!("&[{rows}]"))?)
    };
    write(
        "assets.rs",
        |it| if it.is_fingerprinted { "Asset::fingerprinted" } else { "Asset::plain" },
    )
    .and(write("files.rs", |_| ""))
}

/// `folder` is empty, or ends in a slash.
fn read_folder(folder: &str, sources: &mut Sources) -> Result<()> {
    for entry in fs::read_dir(Path::new("files").join(folder))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}{name}");
        // Editors and file managers leave hidden files about, and only `tsc` reads the types.
        if name.starts_with('.') || name.ends_with(".d.ts") {
            continue;
        }
        if entry.path().is_dir() {
            read_folder(&format!("{path}/"), sources)?;
        } else {
            let text = fs::read_to_string(entry.path())
                .map_err(|error| format!("files/{path} must be UTF-8 text: {error}"))?;
            sources.insert(path, text);
        }
    }
    Ok(())
}

fn take(sources: &mut Sources, path: &str) -> Result<String> {
    Ok(sources.remove(path).ok_or_else(|| format!("files/{path} is missing"))?)
}

/// The folders that the list names, less those whose feature is off.
fn listed_games(list: &str) -> Result<Vec<String>> {
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let mut games = Vec::new();
    for line in list.lines().filter(|line| !line.starts_with('#')) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "if", feature] if !features.split(',').any(|it| it == feature) => {}
            [game] | [game, "if", _] => games.push(game.to_owned()),
            [] => {}
            _ => Err(format!("files/{GAME_LIST}: `{line}` is not FOLDER or FOLDER if FEATURE"))?,
        }
    }
    Ok(games)
}

/// The game whose folder holds `path`.
fn game_of(path: &str) -> Option<&str> {
    Some(path.strip_prefix("games/")?.split_once('/')?.0)
}

fn fill_catalog(games: &[String], sources: &mut Sources) -> Result<()> {
    let (mut imports, mut names) = (String::new(), String::new());
    for (place, game) in games.iter().enumerate() {
        imports += &format!("import game{place} from \"./{game}/kind.js\";\n");
        names += &format!("game{place},");
    }
    let catalog = take(sources, CATALOG)?.replace(GAMES_MARK, &names);
    sources.insert(CATALOG.to_owned(), imports + &catalog);
    Ok(())
}

/// Makes one stylesheet of those that `STYLES` imports and the games' own, to spare requests.
fn join_styles(games: &[String], sources: &mut Sources) -> Result<()> {
    let index = take(sources, STYLES)?;
    let shared = index.split('"').filter_map(|quoted| resolve(STYLES, quoted));
    let paths = shared.chain(games.iter().map(|game| format!("games/{game}/style.css")));
    let joined = paths.map(|path| take(sources, &path)).collect::<Result<String>>()?;
    // Indentation means nothing in CSS, and every first visit would pay for it.
    let lines: Vec<_> = joined.lines().map(str::trim_start).collect();
    sources.insert(STYLES.to_owned(), lines.join("\n"));
    Ok(())
}

/// Names every module that the entry needs before it can run. A dynamic `import()` is not followed.
fn add_preloads(sources: &mut Sources) -> Result<()> {
    let mut found = BTreeSet::new();
    let mut unread = vec![ENTRY.to_owned()];
    while let Some(module) = unread.pop() {
        let text = sources.get(&module).ok_or_else(|| format!("files/{module} is missing"))?;
        let quoted = text.split(" from \"").skip(1).filter_map(|rest| rest.split('"').next());
        let imported = quoted.filter_map(|reference| resolve(&module, reference));
        unread.extend(imported.filter(|path| found.insert(path.clone())));
    }
    let links: String = found
        .iter()
        .map(|path| format!("<link rel=\"modulepreload\" href=\"./{path}\">\n"))
        .collect();
    let page = take(sources, PAGE)?.replace(PRELOAD_MARK, &links);
    sources.insert(PAGE.to_owned(), page);
    Ok(())
}

/// The path that `reference` leads to from the file `from`, if it starts with `./` or `../`.
fn resolve(from: &str, reference: &str) -> Option<String> {
    if reference == "puzzlebox-client" {
        return Some(CLIENT.to_owned());
    }
    if !reference.starts_with("./") && !reference.starts_with("../") {
        return None;
    }
    let mut path: Vec<_> = from.split('/').collect();
    path.pop();
    for step in reference.split('/') {
        match step {
            "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    Some(path.join("/"))
}

fn served_files(sources: &Sources) -> Result<Vec<Served>> {
    let mut hasher = DefaultHasher::new();
    (sources, include_str!("build.rs")).hash(&mut hasher);
    let fingerprint = format!(".{:012x}.", hasher.finish() >> 16);
    let flat_name = |path: &str| path.replace('/', "-").replacen('.', &fingerprint, 1);

    let client = sources[CLIENT].clone();
    let mut files = vec![Served { name: "api.js".into(), text: client, is_fingerprinted: false }];
    for (path, text) in sources {
        let is_asset = path != PAGE;
        let name = if is_asset { flat_name(path) } else { path.clone() };
        if path.matches('.').count() != 1 || files.iter().any(|file| file.name == name) {
            Err(format!("files/{path} needs one dot, and a name that is its own with - for /"))?;
        }
        let assets = if is_asset { "." } else { "assets" };
        let pieces = text.split('"').map(|piece| match resolve(path, piece) {
            None => Ok(piece.to_owned()),
            Some(to) if sources.contains_key(&to) => Ok(format!("{assets}/{}", flat_name(&to))),
            Some(to) => Err(format!("files/{path} refers to {to}, which is not part of the page")),
        });
        let text = pieces.collect::<std::result::Result<Vec<_>, _>>()?.join("\"");
        files.push(Served { name, text, is_fingerprinted: is_asset });
    }
    Ok(files)
}
