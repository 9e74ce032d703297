//! Joins modules into scripts.
//!
//! Every top-level name gets its module's number, so `h` of the third module is `h$2` there and
//! wherever it is imported. Modules can then simply follow each other in one file.
//!
//! The first script holds all that `main.js` imports. Each target of an `import()` becomes a lazy
//! script with everything else that it needs, so a screen is one request. Two lazy scripts may
//! thus hold the same module, and the first script keeps a list so that it still runs only once.

use std::collections::{BTreeMap, BTreeSet};

use crate::module::{Export, Module};
use crate::sources::{CLIENT, Sources, served_name};
use crate::{Result, print};

pub const ENTRY: &str = "files/main.js";
/// The list of what each lazy module that has run exports, by the module's number.
const HAS_RUN: &str = "hasRun$";

pub struct Scripts {
    /// Each script, by the path of the module that it was made for.
    pub by_entry: BTreeMap<String, String>,
    /// The other files that they name, which must be served too.
    pub linked: Vec<String>,
}

pub fn page_scripts(sources: &Sources) -> Result<Scripts> {
    let mut graph = Graph::new(sources);
    graph.add(ENTRY)?;
    let first_count = graph.modules.len();
    let entries = graph.add_lazy_modules()?;

    let mut by_entry = BTreeMap::new();
    let mut shared = vec![HAS_RUN.to_owned()];
    for entry in entries {
        let code = graph.lazy_script(entry, first_count, &mut shared)?;
        let path = &graph.modules[entry].path;
        by_entry.insert(path.clone(), print::minified(path, &code)?);
    }
    let code: String = graph.modules[..first_count].iter().map(|it| it.code.as_str()).collect();
    let exports = listed(shared.iter().enumerate().map(|(at, name)| format!("{name} as _{at}")));
    let code = format!("const {HAS_RUN} = [];\n{code}export {{ {exports} }};");
    by_entry.insert(ENTRY.to_owned(), print::minified(ENTRY, &code)?);
    let linked = graph.modules.into_iter().flat_map(|it| it.linked).collect();
    Ok(Scripts { by_entry, linked })
}

/// The API client as one module that needs no other file.
pub fn client(sources: &Sources) -> Result<String> {
    let mut graph = Graph::new(sources);
    let entry = graph.add(CLIENT)?;
    if let Some(it) = graph.modules.iter().find(|it| it.lazy.len() + it.linked.len() > 0) {
        Err(format!("{} may not load a file, since api.js must stand alone", it.path))?;
    }
    let code: String = graph.modules.iter().map(|it| it.code.as_str()).collect();
    let code = print::readable(CLIENT, &(code + &graph.modules[entry].export_statement()))?;
    Ok(format!(
        "// Puzzlebox's client. The puzzlebox-client package has its comments and types.\n{code}"
    ))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// A top-level name, as the scripts have it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    /// The number of the module that declares it.
    module: usize,
    text: String,
}

/// A module whose imports have been found.
struct Linked {
    path: String,
    code: String,
    /// The numbers of this module and of all that it needs, directly or not.
    closure: BTreeSet<usize>,
    imports: BTreeMap<String, Name>,
    exports: BTreeMap<String, Name>,
    lazy: Vec<String>,
    linked: Vec<String>,
}

impl Linked {
    fn export_statement(&self) -> String {
        let exports = self.exports.iter().map(|(name, it)| format!("{} as {name}", it.text));
        format!("export {{ {} }};", listed(exports))
    }
}

struct Graph<'a> {
    sources: &'a Sources,
    /// Each comes after all that it needs, and its place is its number.
    modules: Vec<Linked>,
    /// The chain of imports that is being followed.
    trail: Vec<String>,
}

impl<'a> Graph<'a> {
    fn new(sources: &'a Sources) -> Self {
        Self { sources, modules: Vec::new(), trail: Vec::new() }
    }

    /// Adds a module after those that it needs, and gives its number.
    fn add(&mut self, path: &str) -> Result<usize> {
        if let Some(number) = self.modules.iter().position(|it| it.path == path) {
            return Ok(number);
        }
        if let Some(start) = self.trail.iter().position(|it| it == path) {
            Err(format!("imports go in a circle: {} → {path}", self.trail[start..].join(" → ")))?;
        }
        let module = Module::read(path, self.sources)?;
        self.trail.push(path.to_owned());
        let mut needed = BTreeMap::new();
        for need in &module.needs {
            needed.insert(need.clone(), self.add(need)?);
        }
        self.trail.pop();
        self.modules.push(self.link(path, module, &needed)?);
        Ok(self.modules.len() - 1)
    }

    /// `needed` has the number of each module that this one names.
    fn link(&self, path: &str, module: Module, needed: &BTreeMap<String, usize>) -> Result<Linked> {
        let number = self.modules.len();
        let exports_of = |from: &str| &self.modules[needed[from]].exports;
        let find = |from: &str, name: &str| {
            let found = exports_of(from).get(name).cloned();
            found.ok_or_else(|| format!("{path} imports `{name}`, which {from} does not export"))
        };
        let mut imports = BTreeMap::new();
        for import in module.imports {
            imports.insert(import.local, find(&import.from, &import.name)?);
        }
        let name_of = |local: &str| {
            let own = || Name { module: number, text: format!("{local}${number}") };
            imports.get(local).cloned().unwrap_or_else(own)
        };
        let mut exports = BTreeMap::new();
        for export in module.exports {
            match export {
                Export::Local { local, name } => drop(exports.insert(name, name_of(&local))),
                Export::Passed { from, theirs, name } => {
                    exports.insert(name, find(&from, &theirs)?);
                }
                Export::All { from } => {
                    for (name, theirs) in exports_of(&from).iter().filter(|it| it.0 != "default") {
                        exports.entry(name.clone()).or_insert_with(|| theirs.clone());
                    }
                }
            }
        }
        let code = print::renamed(path, &module.code, |local| name_of(local).text)?;
        let closures = needed.values().flat_map(|&it| &self.modules[it].closure);
        let closure = closures.copied().chain([number]).collect();
        let Module { lazy, linked, .. } = module;
        Ok(Linked { path: path.to_owned(), code, closure, imports, exports, lazy, linked })
    }

    /// Follows every `import()`, and gives the numbers of their targets.
    fn add_lazy_modules(&mut self) -> Result<BTreeSet<usize>> {
        let first_count = self.modules.len();
        let (mut entries, mut next) = (BTreeSet::new(), 0);
        while let Some(module) = self.modules.get(next) {
            let path = module.path.clone();
            for target in module.lazy.clone() {
                let number = self.add(&target)?;
                if number < first_count {
                    Err(format!("{path} needs no `import()` for {target}, which is always there"))?;
                }
                entries.insert(number);
            }
            next += 1;
        }
        Ok(entries)
    }

    /// Modules below `first_count` are in the first script. `shared` gains the names that this
    /// script takes from there, and each is known by its place in that list.
    fn lazy_script(
        &self,
        entry: usize,
        first_count: usize,
        shared: &mut Vec<String>,
    ) -> Result<String> {
        let mut taken = BTreeSet::from([HAS_RUN]);
        let mut code = String::new();
        for &number in self.modules[entry].closure.range(first_count..) {
            let module = &self.modules[number];
            let used = module.imports.values().chain(module.exports.values());
            taken.extend(used.filter(|it| it.module < first_count).map(|it| it.text.as_str()));
            let own: BTreeSet<_> =
                module.exports.values().filter(|it| it.module == number).collect();
            let (own, body) = (listed(own.iter().map(|it| it.text.clone())), &module.code);
            code += &format!(
                "const [{own}] = {HAS_RUN}[{number}] ??= (() => {{\n{body}return [{own}];\n}})();\n"
            );
        }
        let imports = listed(taken.into_iter().map(|name| {
            let place = shared.iter().position(|it| it == name).unwrap_or_else(|| {
                shared.push(name.to_owned());
                shared.len() - 1
            });
            format!("_{place} as {name}")
        }));
        let (first, exports) = (served_name(ENTRY)?, self.modules[entry].export_statement());
        Ok(format!("import {{ {imports} }} from \"./{first}\";\n{code}{exports}"))
    }
}
