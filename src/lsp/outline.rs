//! The outline of a file: its declarations, with their steps and actions.

use lsp_types::{DocumentSymbol, SymbolKind as Icon};

use super::position;
use crate::diagnostic::{FileId, Span};
use crate::syntax::{self, ast, ast::DeclarationKind as Declared};

/// What something is called, and where that is written.
type Called<'a> = (&'a str, Span);

pub fn of(text: &str) -> Vec<DocumentSymbol> {
    let (tree, _) = syntax::parse(FileId::default(), text);
    tree.declarations.iter().filter_map(|each| declaration(text, each)).collect()
}

fn declaration(text: &str, declaration: &ast::Declaration) -> Option<DocumentSymbol> {
    let span = declaration.span;
    let untitled = |word: &'static str| (word, Span { end: span.start, ..span });
    let (called, icon, children) = match &declaration.kind {
        Declared::Heading(_, title) => (titled(title), Icon::File, Vec::new()),
        Declared::Option { name, .. } | Declared::Words { name, .. } => {
            (named(name), Icon::Constant, Vec::new())
        }
        Declared::Var(var) => (named(&var.name), Icon::Variable, Vec::new()),
        Declared::Routine(routine) => (named(&routine.name), Icon::Function, Vec::new()),
        Declared::Table(table) => (named(&table.name), Icon::Array, Vec::new()),
        Declared::Piece(piece) => {
            let called = piece.name.as_ref().map(named).or(piece.title.as_ref().map(titled))?;
            (called, Icon::Class, Vec::new())
        }
        Declared::Setup(steps) => {
            let steps = steps.iter().map(|each| step(text, each));
            (untitled("setup"), Icon::Namespace, steps.collect())
        }
        Declared::Step(step) => (titled(&step.title), Icon::Method, Vec::new()),
        Declared::Rule(rule) | Declared::Objective(rule) => {
            (titled(&rule.title), Icon::Event, actions(text, &rule.clauses))
        }
        Declared::Tactics { title, clauses } => (
            title.as_ref().map_or(untitled("tactics"), titled),
            Icon::Event,
            actions(text, clauses),
        ),
        Declared::Victory(_) => (untitled("victory"), Icon::Namespace, Vec::new()),
        Declared::Test(test) => (titled(&test.title), Icon::Boolean, Vec::new()),
        _ => return None,
    };
    let opening = text.get(span.start as usize..called.1.start as usize).unwrap_or_default();
    Some(DocumentSymbol {
        children: Some(children),
        ..symbol(text, called, opening.trim(), icon, span)
    })
}

fn step(text: &str, step: &ast::Step) -> DocumentSymbol {
    let end = match &step.body {
        ast::Body::Block(block) => block.span,
        ast::Body::Rhai(script) => *script,
        _ => step.title.span,
    };
    symbol(text, titled(&step.title), "step", Icon::Method, end)
}

fn actions(text: &str, clauses: &[ast::Clause]) -> Vec<DocumentSymbol> {
    let action = |clause: &ast::Clause| match &clause.kind {
        ast::ClauseKind::Action(action) => {
            Some(symbol(text, named(&action.name), "action", Icon::Function, clause.span))
        }
        _ => None,
    };
    clauses.iter().filter_map(action).collect()
}

fn named(name: &ast::Name) -> Called<'_> {
    (&name.text, name.span)
}

/// The protocol allows no blank name.
fn titled(title: &ast::Title) -> Called<'_> {
    (if title.text.trim().is_empty() { "\"\"" } else { &title.text }, title.span)
}

fn symbol(text: &str, (name, at): Called, detail: &str, icon: Icon, whole: Span) -> DocumentSymbol {
    let [whole, at] = [whole.to(at), at].map(|span| position::range(text, span.range()));
    DocumentSymbol::new(name.to_owned(), Some(detail.to_owned()), icon, None, None, whole, at, None)
}
