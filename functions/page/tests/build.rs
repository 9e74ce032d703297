//! The build script, run on small pages. The browser tests run what it makes of the real one.

use std::fs;
use std::process::Command;

const SMALLEST_PAGE: [(&str, &str); 6] = [
    ("client/src/index.js", "export const client = 1;"),
    ("files/games/catalog.js", ""),
    ("files/games/list.txt", ""),
    ("files/index.html", r#"<link rel="stylesheet" href="./styles/page.css">"#),
    ("files/main.js", ""),
    ("files/styles/page.css", ""),
];

/// The table of served files, or what the script said when it failed.
fn build(files: &[(&str, &str)]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in SMALLEST_PAGE.iter().chain(files) {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut builder = Command::new(env!("PAGE_BUILDER"));
    let output = builder.current_dir(&folder).env("OUT_DIR", folder.path()).output().unwrap();
    fs::read_to_string(folder.path().join("files.rs"))
        .map_err(|_| String::from_utf8(output.stderr).unwrap())
}

fn served<'a>(table: &'a str, name: &str) -> &'a str {
    table.lines().find(|row| row.contains(&format!("(\"{name}"))).unwrap()
}

#[test]
fn what_cannot_be_bundled_is_refused_with_its_place() {
    for (main, complaint) in [
        ("\nlet = = 1;", "files/main.js:2: "),
        ("let a;\nlet a;", "files/main.js:2: Identifier `a` has already been declared"),
        (r#"import "./gone.js";"#, r#"files/main.js refers to "./gone.js", which is not a file"#),
        (r#"import("./gone.js");"#, r#"refers to "./gone.js""#),
        (r#"new URL("./gone.css", import.meta.url);"#, r#"refers to "./gone.css""#),
        (r#"import "lodash";"#, r#"refers to "lodash""#),
        (r#"import "./styles/page.css";"#, "which is not JavaScript"),
        (r#"import { b } from "./a.js";"#, "imports `b`, which files/a.js does not export"),
        (r#"import * as a from "./a.js";"#, "files/main.js:1: `import *` is not supported"),
        (r#"import "./loop.js";"#, "circle: files/main.js → files/loop.js → files/main.js"),
        (r#"import "./a.js"; import("./a.js");"#, "needs no `import()` for files/a.js"),
        (r#"import("./" + name);"#, "one string in double quotes"),
        ("import.meta.resolve();", "`import.meta` is supported only as"),
        ("{ await 1; }", "`await` is supported only inside a function"),
        ("export let n = 0; n++;", "`n` is exported and reassigned"),
    ] {
        let others =
            [("files/a.js", "export const a = 1;"), ("files/loop.js", r#"import "./main.js";"#)];
        let said = build(&[("files/main.js", main), others[0], others[1]]).unwrap_err();
        assert!(said.contains(complaint), "{main}: {said}");
    }
}

#[test]
fn styles_that_would_be_lost_are_refused() {
    let page_with =
        |index, sheet| build(&[("files/styles/page.css", index), ("files/styles/a.css", sheet)]);
    let import = r#"@import "./a.css";"#;
    assert!(page_with(import, "a { top: 0 }").unwrap().contains("a { top: 0 }"));
    assert!(!page_with(r#"/* @import "./a.css"; */"#, "a { top: 0 }").unwrap().contains("top: 0"));
    assert!(page_with("a { top: 0; }", "").unwrap_err().contains("holds only imports"));
    assert!(page_with(import, "a { mask: url(./a.svg) }").unwrap_err().contains("double quotes"));
}

#[test]
fn the_client_keeps_its_names_unless_two_modules_share_one() {
    let index = r#"/** @import { T } from "./types.js" @type {import("./none.js").T} */
        import made, { size as theirs } from "./a.js";
        export * from "./b.js";
        const size = 2;
        export const sizes = { size, theirs, made };"#;
    let table = build(&[
        ("client/src/index.js", index),
        ("client/src/a.js", "export const size = 1; export default () => size"),
        ("client/src/b.js", "export class Box { #lid; }"),
    ]);
    let client = served(table.as_ref().unwrap(), "api.js").replace("\\n", "").replace("\\t", "");
    assert!(
        client.contains("sizes = {size: size$2,theirs: size$0,made: default_export}"),
        "{client}"
    );
    assert!(client.contains("class Box") && client.contains("export { Box, sizes }"), "{client}");
}

#[test]
fn a_lazy_script_holds_all_that_the_first_lacks() {
    let table = build(&[
        ("files/main.js", r#"import "./early.js"; import("./a.js"); import("./b.js");"#),
        ("files/a.js", r#"import "./early.js"; import "./late.js";"#),
        ("files/b.js", r#"import "./late.js";"#),
        ("files/early.js", r#"alert("EARLY");"#),
        ("files/late.js", r#"alert("LATE");"#),
    ])
    .unwrap();
    let holds = |name| ["EARLY", "LATE"].map(|word| served(&table, name).contains(word));
    assert_eq!(["main.", "a.", "b."].map(holds), [[true, false], [false, true], [false, true]]);
    // Both look in the same place of the first script's list, so the module runs only once.
    assert!(["a.", "b."].iter().all(|name| served(&table, name).contains("[2]??=")), "{table}");
    assert_eq!(table.matches(".as_bytes()").count(), 5);
}

#[test]
fn a_change_to_a_lazy_script_renames_the_first() {
    let first_name = |lazy| {
        let table = build(&[("files/main.js", r#"import("./a.js");"#), ("files/a.js", lazy)]);
        served(&table.unwrap(), "main.").split('"').nth(1).unwrap().to_owned()
    };
    assert_eq!(first_name("alert(1);"), first_name("alert(1); // A comment."));
    assert_ne!(first_name("alert(1);"), first_name("alert(2);"));
}
