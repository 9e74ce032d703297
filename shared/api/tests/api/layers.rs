//! The way that imports point, in this crate and in the service.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each module's path, such as `v1::play`, with the modules that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn read_sources(folder: &Path, module: &str, sources: &mut BTreeMap<String, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let own = if ["mod", "lib"].contains(&stem) {
            module.into()
        } else {
            format!("{module}::{stem}")
        };
        if path.is_dir() {
            read_sources(&path, &own, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(own, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// The paths in a `use` line of one level of braces.
fn paths_in(line: &str) -> Vec<String> {
    let (stem, leaves) = line.split_once('{').unwrap_or(("", line));
    leaves
        .split([',', '}'])
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .map(|it| format!("{stem}{it}"))
        .collect()
}

fn imports_of(crate_folder: &str) -> Imports {
    let mut sources = BTreeMap::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(crate_folder).join("src");
    read_sources(&folder, "crate", &mut sources);
    let named_by = |(module, source): (&String, &String)| {
        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        let lines = source.split("\nuse ").skip(1).chain(source.split("\npub use ").skip(1));
        let paths = lines.flat_map(|line| paths_in(line.split(';').next().unwrap()));
        let holder = |path: String| {
            let path =
                path.replacen("super", parent, 1).replacen("self::", &format!("{module}::"), 1);
            sources.keys().rfind(|it| format!("{path}::").starts_with(&format!("{it}::"))).cloned()
        };
        (module.clone(), paths.filter_map(holder).collect())
    };
    sources.iter().map(named_by).collect()
}

#[track_caller]
fn assert_never_imports(imports: &Imports, from: &str, is_forbidden: impl Fn(&str) -> bool) {
    let modules: Vec<_> = imports.iter().filter(|(module, _)| module.starts_with(from)).collect();
    assert!(modules.iter().any(|(_, named)| !named.is_empty()), "nothing was read of {from}");
    for (module, named) in modules {
        assert_eq!(named.iter().find(|it| is_forbidden(it)), None, "in {module}");
    }
}

#[test]
fn no_files_of_the_api_import_each_other_in_a_circle() {
    let mut left = imports_of(".");
    while let Some(leaf) =
        left.keys().find(|&module| left[module].iter().all(|named| !left.contains_key(named)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {left:#?}");
}

#[test]
fn games_use_no_handler_and_handlers_use_no_openapi() {
    let imports = imports_of(".");
    let is_handler = |it: &str| it.starts_with("crate::v1") && !it.starts_with("crate::v1::kinds");
    assert_never_imports(&imports, "crate::v1::kinds", is_handler);
    for handlers in ["crate::v1", "crate::classic", "crate::site"] {
        assert_never_imports(&imports, handlers, |it| {
            it == "crate" || it.starts_with("crate::openapi")
        });
    }
}

#[test]
fn the_services_model_imports_nothing_above_it() {
    let imports = imports_of("../service");
    assert_never_imports(&imports, "crate::model", |it| !it.starts_with("crate::model"));
}
