//! Bounds how deep the tree can be, before anything recurses over it.

use crate::diagnostic::{Code, Diagnostic, FileId, Span};
use crate::syntax::token::{Kind, Token};

/// A bracket counts 4 toward this, a phrase that holds a value 2, and an operator 1.
const MAX_DEPTH: u32 = 256;
const BRACKET: u32 = 4;
pub(super) const MAX_BRACKETS: u32 = MAX_DEPTH / BRACKET;

const PHRASES: &[&str] =
    &["if", "within", "roll", "random", "draw", "new", "ask", "chooses", "choose", "keep"];
const OPERATORS: &[&str] =
    &["and", "or", "not", "in", "is", "to", "except", "sees", "where", "sorted", "list"];

/// The statement or item being read inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// What the brackets around it count.
    outside: u32,
    operators: u32,
    /// The deepest brackets that it holds.
    inside: u32,
    /// The deepest of the items before it.
    earlier: u32,
}

impl Level {
    fn depth(&self) -> u32 {
        self.earlier.max(self.operators + self.inside)
    }
}

pub(super) fn check(file: FileId, text: &str, tokens: &[Token]) -> Result<(), Diagnostic> {
    let mut level = Level::default();
    let mut outer: Vec<Level> = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let before_asking =
            || tokens.get(index + 1).is_some_and(|next| next.is_one_of(&["asking"], text));
        match token.kind {
            Kind::Open(_) | Kind::OpenInsertion => {
                let outside = level.outside + level.operators + BRACKET;
                outer.push(std::mem::replace(&mut level, Level { outside, ..Level::default() }));
            }
            Kind::Close(_) | Kind::CloseInsertion => {
                let inner = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                level.inside = level.inside.max(inner.depth() + BRACKET);
            }
            Kind::Mark(',') if before_asking() => {}
            Kind::Newline | Kind::Mark(',' | ';') => {
                level =
                    Level { outside: level.outside, earlier: level.depth(), ..Level::default() };
            }
            Kind::Mark(mark) if "+-*×/<>=!.".contains(mark) => level.operators += 1,
            Kind::Word if token.is_one_of(PHRASES, text) => level.operators += 2,
            Kind::Word if token.is_one_of(OPERATORS, text) => level.operators += 1,
            _ => {}
        }
        if level.outside + level.operators + level.inside > MAX_DEPTH {
            return Err(too_deep(token.span(file)));
        }
    }
    Ok(())
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, span, "this is nested too deeply, or goes on for too long").help(format!(
        "the limit is {MAX_BRACKETS} brackets inside one another, or {MAX_DEPTH} operators in a row; \
         name some of the parts with `let` or `define`"
    ))
}
