//! Reads one ES module: what it imports and exports, and its code without those statements.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    ExportDefaultDeclaration, ExportDefaultDeclarationKind, ImportDeclaration,
    ImportDeclarationSpecifier, Statement,
};
use oxc_parser::ParserReturn;
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::{GetSpan, Span};

use crate::Result;
use crate::print::{line_at, parse};
use crate::sources::{Sources, served_name};

/// What a default export with no name of its own is called.
const DEFAULT: &str = "default_export";

#[derive(Default)]
pub struct Module {
    /// The modules that must run first, in order.
    pub needs: Vec<String>,
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
    /// The modules that it fetches with `import()`.
    pub lazy: Vec<String>,
    /// The files that it names with `new URL("…", import.meta.url)`.
    pub linked: Vec<String>,
    /// It still has its `import` statements, since they declare names.
    pub code: String,
}

/// `import { name as local } from "from"`
pub struct Import {
    pub from: String,
    pub name: String,
    pub local: String,
}

pub enum Export {
    /// `export { local as name }`
    Local { local: String, name: String },
    /// `export { theirs as name } from "from"`
    Passed { from: String, theirs: String, name: String },
    /// `export * from "from"`
    All { from: String },
}

impl Module {
    pub fn read(path: &str, sources: &Sources) -> Result<Self> {
        let (text, allocator) = (sources.get(path)?, Allocator::new());
        let parsed = parse(path, text, &allocator)?;
        let mut reader = Reader { path, text, sources, module: Self::default(), edits: Vec::new() };
        for statement in &parsed.program.body {
            reader.read_statement(statement, &parsed)?;
        }
        for import in &parsed.module_record.dynamic_imports {
            let target = reader.point_at_served_file(import.module_request)?;
            reader.module.lazy.push(target);
        }
        for &meta in &parsed.module_record.import_metas {
            reader.read_url(meta)?;
        }
        let builder = SemanticBuilder::new().with_build_nodes(true).with_check_syntax_error(true);
        let checked = builder.build(&parsed.program);
        if let Some(error) = checked.diagnostics.errors().next() {
            let span = error.labels.last().map(|label| label.span());
            return reader.refuse(span.unwrap_or_default(), &error.message);
        }
        reader.check_it_can_be_wrapped(&checked.semantic)?;
        Ok(reader.finish())
    }
}

struct Reader<'a> {
    path: &'a str,
    text: &'a str,
    sources: &'a Sources,
    module: Module,
    /// Parts of the text, and what takes their place.
    edits: Vec<(Span, String)>,
}

impl Reader<'_> {
    fn refuse<T>(&self, span: Span, why: &str) -> Result<T> {
        Err(format!("{}:{}: {why}", self.path, line_at(self.text, span)).into())
    }

    fn need(&mut self, reference: &str) -> Result<String> {
        let path = self.sources.resolve(self.path, reference)?;
        if !path.ends_with(".js") {
            Err(format!("{} imports {path}, which is not JavaScript", self.path))?;
        }
        self.module.needs.push(path.clone());
        Ok(path)
    }

    fn export(&mut self, local: &str, name: &str) {
        self.module.exports.push(Export::Local { local: local.into(), name: name.into() });
    }

    fn read_statement(&mut self, statement: &Statement, parsed: &ParserReturn) -> Result<()> {
        let mut dropped = statement.span();
        match statement {
            Statement::ImportDeclaration(import) => return self.read_import(import),
            Statement::ExportDefaultDeclaration(export) => {
                self.read_default_export(export);
                return Ok(());
            }
            Statement::ExportDeclaration(export) => {
                dropped.end = export.declaration.span().start;
                for (name, &span) in &parsed.module_record.exported_bindings {
                    if export.span.contains_inclusive(span) {
                        self.export(name, name);
                    }
                }
            }
            Statement::ExportNamedDeclaration(export) => {
                for it in &export.specifiers {
                    self.export(&it.local.name(), &it.exported.name());
                }
            }
            Statement::ExportFromDeclaration(export) => {
                let from = self.need(&export.source.value)?;
                self.module.exports.extend(export.specifiers.iter().map(|it| Export::Passed {
                    from: from.clone(),
                    theirs: it.local.name().to_string(),
                    name: it.exported.name().to_string(),
                }));
            }
            Statement::ExportAllDeclaration(export) if export.exported.is_some() => {
                return self
                    .refuse(export.span, "`export * as` is not supported; name each export");
            }
            Statement::ExportAllDeclaration(export) => {
                let from = self.need(&export.source.value)?;
                self.module.exports.push(Export::All { from });
            }
            _ => return Ok(()),
        }
        // The statement before may have relied on this one to end it.
        self.edits.push((dropped, ";".into()));
        Ok(())
    }

    fn read_import(&mut self, import: &ImportDeclaration) -> Result<()> {
        let from = self.need(&import.source.value)?;
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().to_string(),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default".to_owned(),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(it) => {
                    return self.refuse(it.span, "`import *` is not supported; name each import");
                }
            };
            let local = specifier.local().name.to_string();
            self.module.imports.push(Import { from: from.clone(), name, local });
        }
        Ok(())
    }

    fn read_default_export(&mut self, export: &ExportDefaultDeclaration) {
        let keywords = Span::new(export.span.start, export.declaration.span().start);
        let own_name = match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.id.as_ref(),
            ExportDefaultDeclarationKind::ClassDeclaration(it) => it.id.as_ref(),
            _ => None,
        };
        self.export(own_name.map_or(DEFAULT, |it| &it.name), "default");
        if own_name.is_some() {
            self.edits.push((keywords, String::new()));
        } else {
            self.edits.push((keywords, format!("const {DEFAULT} = ")));
            self.edits.push((Span::empty(export.span.end), ";".into()));
        }
    }

    /// `meta` is an `import.meta`, which may only be the base of a file's URL.
    fn read_url(&mut self, meta: Span) -> Result<()> {
        let (before, after) = (&self.text[..meta.start as usize], &self.text[meta.end as usize..]);
        let literal = before
            .trim_end()
            .strip_suffix("\",")
            .and_then(|before| Some(Span::new(before.rfind('"')? as u32, before.len() as u32 + 1)));
        let Some(literal) = literal.filter(|_| after.starts_with(".url")) else {
            let only_use = r#"new URL("./FILE", import.meta.url)"#;
            return self.refuse(meta, &format!("`import.meta` is supported only as {only_use}"));
        };
        let target = self.point_at_served_file(literal)?;
        self.module.linked.push(target);
        Ok(())
    }

    /// Gives the path of the file that the string at `literal` names.
    fn point_at_served_file(&mut self, literal: Span) -> Result<String> {
        let quoted = literal.source_text(self.text);
        let ["", reference, ""] = quoted.split('"').collect::<Vec<_>>()[..] else {
            return self.refuse(literal, "a file must be named by one string in double quotes");
        };
        let target = self.sources.resolve(self.path, reference)?;
        self.edits.push((literal, format!("\"./{}\"", served_name(&target)?)));
        Ok(target)
    }

    /// A module of a lazy script runs inside a plain function, which returns its exports.
    fn check_it_can_be_wrapped(&self, semantic: &Semantic) -> Result<()> {
        let scoping = semantic.scoping();
        for node in semantic.nodes().iter() {
            let awaits = match node.kind() {
                AstKind::ForOfStatement(it) => it.r#await,
                kind => matches!(kind, AstKind::AwaitExpression(_)),
            };
            let mut scopes = scoping.scope_ancestors(node.scope_id());
            if awaits && !scopes.any(|scope| scoping.scope_flags(scope).is_function()) {
                return self.refuse(node.span(), "`await` is supported only inside a function");
            }
        }
        for export in &self.module.exports {
            if let Export::Local { local, .. } = export
                && let Some(symbol) = scoping.get_root_binding(local.as_str().into())
                && scoping.symbol_is_mutated(symbol)
            {
                let why =
                    format!("`{local}` is exported and reassigned; export a function instead");
                return self.refuse(scoping.symbol_span(symbol), &why);
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Module {
        let mut code = self.text.to_owned();
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        for (span, text) in self.edits.iter().rev() {
            code.replace_range(span.start as usize..span.end as usize, text);
        }
        Module { code, ..self.module }
    }
}
