//! The outline of a file: its declarations, with their steps and actions.

use serde::Serialize;

use super::Bytes;
use crate::diagnostic::{FileId, Span};
use crate::syntax::{self, ast, ast::DeclarationKind as Declared};

/// A line of the outline.
#[derive(Serialize)]
#[expect(missing_docs)]
pub struct Entry {
    pub name: String,
    /// The words before the name.
    pub opening: String,
    pub part: Part,
    pub whole: Bytes,
    pub named_at: Bytes,
    pub children: Vec<Entry>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs)]
pub enum Part {
    Heading,
    Option,
    Variable,
    Routine,
    Table,
    Piece,
    Section,
    Step,
    Rule,
    Test,
}

/// What something is called, and where that is written.
type Called<'a> = (&'a str, Span);

/// A file's declarations, with their steps and actions.
pub fn outline(text: &str) -> Vec<Entry> {
    let (tree, _) = syntax::parse(FileId::default(), text);
    tree.declarations.iter().filter_map(|each| declaration(text, each)).collect()
}

fn declaration(text: &str, declaration: &ast::Declaration) -> Option<Entry> {
    let span = declaration.span;
    let untitled = |word: &'static str| (word, Span { end: span.start, ..span });
    let (called, part, children) = match &declaration.kind {
        Declared::Heading(_, title) => (titled(title), Part::Heading, Vec::new()),
        Declared::Option { name, .. } | Declared::Words { name, .. } => {
            (named(name), Part::Option, Vec::new())
        }
        Declared::Var(var) => (named(&var.name), Part::Variable, Vec::new()),
        Declared::Routine(routine) => (named(&routine.name), Part::Routine, Vec::new()),
        Declared::Table(table) => (named(&table.name), Part::Table, Vec::new()),
        Declared::Piece(piece) => {
            let called = piece.name.as_ref().map(named).or(piece.title.as_ref().map(titled))?;
            (called, Part::Piece, Vec::new())
        }
        Declared::Setup(steps) => {
            let steps = steps.iter().map(step).collect();
            (untitled("setup"), Part::Section, steps)
        }
        Declared::Step(step) => (titled(&step.title), Part::Step, Vec::new()),
        Declared::Rule(rule) | Declared::Objective(rule) => {
            (titled(&rule.title), Part::Rule, actions(&rule.clauses))
        }
        Declared::Tactics { title, clauses } => {
            (title.as_ref().map_or(untitled("tactics"), titled), Part::Rule, actions(clauses))
        }
        Declared::Victory(_) => (untitled("victory"), Part::Section, Vec::new()),
        Declared::Test(test) => (titled(&test.title), Part::Test, Vec::new()),
        _ => return None,
    };
    let opening = text.get(span.start as usize..called.1.start as usize).unwrap_or_default();
    Some(Entry { children, ..entry(called, opening.trim(), part, span) })
}

fn step(step: &ast::Step) -> Entry {
    let end = match &step.body {
        ast::Body::Block(block) => block.span,
        ast::Body::Rhai(script) => *script,
        _ => step.title.span,
    };
    entry(titled(&step.title), "step", Part::Step, end)
}

fn actions(clauses: &[ast::Clause]) -> Vec<Entry> {
    let action = |clause: &ast::Clause| match &clause.kind {
        ast::ClauseKind::Action(action) => {
            Some(entry(named(&action.name), "action", Part::Routine, clause.span))
        }
        _ => None,
    };
    clauses.iter().filter_map(action).collect()
}

fn named(name: &ast::Name) -> Called<'_> {
    (&name.text, name.span)
}

/// A blank name could not be picked from a list.
fn titled(title: &ast::Title) -> Called<'_> {
    (if title.text.trim().is_empty() { "\"\"" } else { &title.text }, title.span)
}

fn entry((name, at): Called, opening: &str, part: Part, whole: Span) -> Entry {
    let (name, opening, children) = (name.to_owned(), opening.to_owned(), Vec::new());
    Entry { name, opening, part, whole: whole.to(at).range(), named_at: at.range(), children }
}
