//! The page's source files, how they refer to each other, and the names that they are served under.

use std::collections::BTreeMap;
use std::fs;

use crate::Result;

/// What a bare `puzzlebox-client` leads to.
pub const CLIENT: &str = "client/src/index.js";
/// Stands in every served name until the files are finished and can be hashed.
pub const FINGERPRINT_MARK: &str = ".FINGERPRINT.";

/// Each file's text, by its path from this crate, such as `files/ui/dom.js`.
pub struct Sources(BTreeMap<String, String>);

impl Sources {
    pub fn read() -> Result<Self> {
        let mut sources = Self(BTreeMap::new());
        for folder in ["files", "client/src"] {
            println!("cargo::rerun-if-changed={folder}");
            sources.read_folder(folder)?;
        }
        Ok(sources)
    }

    fn read_folder(&mut self, folder: &str) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{folder}/{name}");
            // Editors and file managers leave hidden files about, and only `tsc` reads the types.
            if name.starts_with('.') || name.ends_with(".d.ts") {
                continue;
            }
            if entry.path().is_dir() {
                self.read_folder(&path)?;
            } else {
                let text = fs::read_to_string(entry.path())
                    .map_err(|error| format!("{path} must be UTF-8 text: {error}"))?;
                self.set(&path, text);
            }
        }
        Ok(())
    }

    pub fn get(&self, path: &str) -> Result<&str> {
        Ok(self.0.get(path).ok_or_else(|| format!("{path} is missing"))?)
    }

    pub fn set(&mut self, path: &str, text: String) {
        self.0.insert(path.to_owned(), text);
    }

    /// The file that `reference` leads to from the file `from`.
    pub fn resolve(&self, from: &str, reference: &str) -> Result<String> {
        if reference == "puzzlebox-client" {
            return Ok(CLIENT.to_owned());
        }
        let mut steps: Vec<_> = from.split('/').collect();
        steps.pop();
        for step in reference.split('/') {
            match step {
                "." => {}
                ".." => drop(steps.pop()),
                name => steps.push(name),
            }
        }
        let path = steps.join("/");
        if !is_relative(reference) || !self.0.contains_key(&path) {
            Err(format!("{from} refers to \"{reference}\", which is not a file of the page"))?;
        }
        Ok(path)
    }
}

pub fn is_relative(reference: &str) -> bool {
    reference.starts_with("./") || reference.starts_with("../")
}

/// `files/screens/daily.js` is served as `screens-daily.FINGERPRINT.js`.
pub fn served_name(path: &str) -> Result<String> {
    // The released `routes::site` knows a fingerprinted name by its two dots.
    if path.matches('.').count() != 1 {
        Err(format!("{path} needs a name with one dot"))?;
    }
    Ok(path.trim_start_matches("files/").replace('/', "-").replace('.', FINGERPRINT_MARK))
}
