//! The HTML and the styles. The page holds its styles and pictures, so they cost no request.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Result;
use crate::bundle::ENTRY;
use crate::sources::{Sources, is_relative, served_name};

const PAGE: &str = "files/index.html";
const STYLES: &str = "files/styles/page.css";
const STYLES_LINK: &str = r#"<link rel="stylesheet" href="./styles/page.css">"#;

/// A finished file.
#[derive(Default)]
pub struct Markup {
    pub text: String,
    /// The files that it names, which must be served too.
    pub linked: Vec<String>,
}

pub fn page(games: &[String], sources: &Sources) -> Result<Markup> {
    let (head, rest) = (sources.get(PAGE)?.split_once(STYLES_LINK))
        .ok_or_else(|| format!("{PAGE} lacks {STYLES_LINK}"))?;
    let mut sheets = imported_sheets(sources)?;
    sheets.extend(games.iter().map(|game| format!("files/games/{game}/style.css")));

    let mut page = Markup::default();
    page.append(PAGE, head, "assets", sources)?;
    page.text += "<style>";
    for sheet in sheets {
        page.append(&sheet, &compact_styles(sources.get(&sheet)?), "assets", sources)?;
    }
    page.text += "</style>";
    page.append(PAGE, rest, "assets", sources)?;
    Ok(page)
}

fn imported_sheets(sources: &Sources) -> Result<Vec<String>> {
    let sheet_in = |rule: &str| {
        let quoted = rule.strip_prefix("@import \"").and_then(|rest| rest.strip_suffix('"'));
        sources.resolve(STYLES, quoted.ok_or(format!("{STYLES} holds only imports, not {rule}"))?)
    };
    compact_styles(sources.get(STYLES)?).split_terminator(';').map(sheet_in).collect()
}

/// A stylesheet or a picture that is served by itself.
pub fn linked_file(path: &str, sources: &Sources) -> Result<Markup> {
    let mut file = Markup::default();
    match sources.get(path)? {
        styles if path.ends_with(".css") => {
            file.append(path, &compact_styles(styles), ".", sources)?;
        }
        _ if path.ends_with(".js") => Err(format!("{path} is a module, and must be imported"))?,
        text => file.text += text,
    }
    Ok(file)
}

impl Markup {
    /// Adds `text`, from the file at `path`, with each relative path in double quotes made good.
    /// `assets` is the way from the finished file to the served ones.
    fn append(&mut self, path: &str, text: &str, assets: &str, sources: &Sources) -> Result<()> {
        if text.contains("url(.") || text.contains("url('.") {
            Err(format!("{path} needs double quotes around the path in each url()"))?;
        }
        let mut pieces: Vec<_> = text.split('"').map(str::to_owned).collect();
        for reference in pieces.iter_mut().filter(|piece| is_relative(piece)) {
            let target = sources.resolve(path, reference)?;
            if target.ends_with(".svg") {
                let picture = STANDARD.encode(sources.get(&target)?);
                *reference = format!("data:image/svg+xml;base64,{picture}");
            } else {
                *reference = format!("{assets}/{}", served_name(&target)?);
                self.linked.extend((target != ENTRY).then_some(target));
            }
        }
        self.text += &pieces.join("\"");
        Ok(())
    }
}

/// Drops indentation, and the comments that begin a line. gzip leaves little more to gain.
fn compact_styles(mut styles: &str) -> String {
    let mut compact = String::new();
    loop {
        styles = styles.trim_start();
        if let Some((_, after)) = styles.strip_prefix("/*").and_then(|it| it.split_once("*/")) {
            styles = after;
            continue;
        }
        let Some(line) = styles.lines().next() else { return compact };
        compact += line;
        if !line.ends_with(['{', '}', ';', ',']) {
            compact += " ";
        }
        styles = &styles[line.len()..];
    }
}
