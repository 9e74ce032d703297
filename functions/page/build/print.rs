//! Parses JavaScript and prints it again: with other names, or minified.

use std::collections::BTreeSet;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Program, Statement};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_mangler::{MangleOptions, Mangler};
use oxc_parser::{Parser, ParserReturn};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{SourceType, Span};

use crate::Result;

pub fn parse<'a>(path: &str, text: &'a str, allocator: &'a Allocator) -> Result<ParserReturn<'a>> {
    let parsed = Parser::new(allocator, text, SourceType::mjs()).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        let span = error.labels.first().map(|label| label.span());
        Err(format!("{path}:{}: {error}", line_at(text, span.unwrap_or_default())))?;
    }
    Ok(parsed)
}

pub fn line_at(text: &str, span: Span) -> usize {
    text.bytes().take(span.start as usize).filter(|&byte| byte == b'\n').count() + 1
}

/// A module without its `import` statements, and with each top-level name as `rename` gives it.
pub fn renamed(path: &str, code: &str, rename: impl Fn(&str) -> String) -> Result<String> {
    let allocator = Allocator::new();
    let mut program = parse(path, code, &allocator)?.program;
    let scoping = scoping_of(&program);
    program.body.retain(|statement| {
        !matches!(statement, Statement::ImportDeclaration(_) | Statement::EmptyStatement(_))
    });
    Ok(print_renamed(&program, scoping, rename))
}

/// A bundle for people to read, in which `ApiError$1` is `ApiError` again if that is unambiguous.
pub fn readable(path: &str, code: &str) -> Result<String> {
    let allocator = Allocator::new();
    let program = parse(path, code, &allocator)?.program;
    let scoping = scoping_of(&program);
    let plain = |name: &str| name.rsplit_once('$').map_or(name, |(plain, _)| plain).to_owned();
    let globals = scoping.root_unresolved_references().keys().map(|name| name.as_str());
    let names = scoping.symbol_names().chain(globals).map(plain);
    let mut seen = BTreeSet::new();
    let ambiguous: BTreeSet<_> = names.filter(|name| !seen.insert(name.clone())).collect();
    let rename = |name: &str| {
        Some(plain(name)).filter(|it| !ambiguous.contains(it)).unwrap_or_else(|| name.to_owned())
    };
    Ok(print_renamed(&program, scoping, rename))
}

/// With short names and no spaces. oxc_minifier would add much to a build, and save little more.
pub fn minified(path: &str, code: &str) -> Result<String> {
    let allocator = Allocator::new();
    let program = parse(path, code, &allocator)?.program;
    let options = MangleOptions { top_level: Some(true), ..MangleOptions::default() };
    let names = Mangler::new().with_options(options).build(&program);
    let printer = Codegen::new()
        .with_options(CodegenOptions::minify())
        .with_scoping(Some(names.scoping))
        .with_private_member_mappings(Some(names.class_private_mappings));
    Ok(printer.build(&program).code)
}

fn scoping_of(program: &Program) -> Scoping {
    SemanticBuilder::new().build(program).semantic.into_scoping()
}

fn print_renamed(
    program: &Program,
    mut scoping: Scoping,
    rename: impl Fn(&str) -> String,
) -> String {
    for symbol in scoping.iter_bindings_in(scoping.root_scope_id()).collect::<Vec<_>>() {
        let name = rename(scoping.symbol_name(symbol));
        scoping.set_symbol_name(symbol, name.as_str().into());
    }
    let options = CodegenOptions { comments: CommentOptions::disabled(), ..Default::default() };
    Codegen::new().with_options(options).with_scoping(Some(scoping)).build(program).code
}
