//! Words a failure of the grammar for someone who has never seen one.

mod english;
mod expected;
pub(super) mod moments;
mod openings;
mod slips;

pub use openings::opening_words;

use super::grammar::Rule;
use super::layout::Layout;
use super::token::{Kind, Token};
use crate::diagnostic::{Code, Diagnostic, Span};
use pest::error::{Error, ErrorVariant, InputLocation};
use std::ops::Range;

/// How far pest got.
pub(super) fn position(error: &Error<Rule>) -> usize {
    match error.location {
        InputLocation::Pos(at) | InputLocation::Span((at, _)) => at,
    }
}

/// Explains why a `range` of the plain text is not a `line`.
pub(super) fn failure(
    layout: &Layout,
    line: Rule,
    range: Range<usize>,
    error: &Error<Rule>,
) -> Diagnostic {
    let span = layout.span(range.clone());
    let tokens = &layout.tokens[layout.tokens.partition_point(|token| token.start < span.start)..];
    let tokens = &tokens[..tokens.partition_point(|token| token.start < span.end)];
    let stuck = layout.origin(range.start + position(error));
    let (before, after) = tokens.split_at(tokens.partition_point(|token| token.end <= stuck));
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => &positives[..],
        ErrorVariant::CustomError { .. } => &[],
    };
    let failure = Failure { layout, line, tokens, before, after, expected };
    openings::prose(&failure)
        .or_else(|| moments::recognise(&failure))
        .or_else(|| english::recognise(&failure))
        .or_else(|| slips::recognise(&failure))
        .or_else(|| openings::unknown(&failure))
        .unwrap_or_else(|| expected::message(&failure))
}

struct Failure<'a> {
    layout: &'a Layout<'a>,
    /// What the line should have been.
    line: Rule,
    tokens: &'a [Token],
    /// The tokens that were read.
    before: &'a [Token],
    /// The token that could not be read, and the rest.
    after: &'a [Token],
    expected: &'a [Rule],
}

impl<'a> Failure<'a> {
    fn found(&self) -> Option<Token> {
        self.after.first().copied().filter(|token| token.kind != Kind::Newline)
    }

    fn previous(&self) -> Option<Token> {
        self.before.last().copied()
    }

    fn written(&self, token: Token) -> &'a str {
        &self.layout.text[token.range()]
    }

    /// A token in lower case, or nothing at all.
    fn key(&self, token: Option<&Token>) -> String {
        token.map_or_else(String::new, |&token| self.written(token).to_lowercase())
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn span(&self, token: Token) -> Span {
        token.span(self.layout.file)
    }

    fn at(&self, token: Token, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::Syntax, self.span(token), message)
    }
}

/// A piece of the user's file, short enough to quote.
fn quoted(written: &str) -> String {
    match written.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}…`", &written[..cut]),
        None => format!("`{written}`"),
    }
}

/// The text of some tokens on one line, to be used in a fix; or `…` if there is none or too much.
fn excerpt(text: &str, tokens: &[Token]) -> String {
    let ends = tokens.first().zip(tokens.last());
    match ends.map(|(first, last)| &text[first.start as usize..last.end as usize]) {
        Some(written) if written.len() <= 120 => {
            written.lines().map(str::trim).collect::<Vec<&str>>().join(" ")
        }
        _ => "…".to_owned(),
    }
}
