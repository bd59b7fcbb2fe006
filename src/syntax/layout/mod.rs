//! Makes the plain text that the grammar reads, and remembers where each byte of it came from.

mod brackets;
mod lines;
mod nesting;

use super::mistakes::Mistakes;
use super::punctuation::{comparison, straight};
use super::token::{self, Kind, Token};
use crate::diagnostic::{Diagnostic, FileId, Span};
use std::ops::Range;

/// Stands in the plain text for something already reported. No rule of the grammar accepts it.
pub(super) const FAULTY: char = '\0';

pub(super) struct Layout<'a> {
    pub file: FileId,
    pub text: &'a str,
    /// Without comments, and with a newline only where a statement ends.
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub plain: String,
    /// For each byte of `plain`, and for its end, the place in `text`.
    origins: Vec<u32>,
}

impl<'a> Layout<'a> {
    /// Fails only on a file that is past a limit.
    pub fn of(file: FileId, text: &'a str, mistakes: &Mistakes) -> Result<Self, Diagnostic> {
        let mut tokens = token::tokens(file, text, mistakes)?;
        let comments = tokens.iter().filter(|token| token.kind == Kind::Comment);
        let comments = comments.map(|comment| comment.span(file)).collect();
        tokens.retain(|token| token.kind != Kind::Comment);
        brackets::pair_round(file, text, &mut tokens, mistakes)?;
        let tokens = lines::join(text, &tokens);
        let tokens = brackets::pair_braces(file, text, &tokens, mistakes);
        nesting::check(file, text, &tokens)?;
        let (plain, origins) = plain_text(text, &tokens);
        Ok(Self { file, text, tokens, comments, plain, origins })
    }

    pub fn origin(&self, at: usize) -> u32 {
        self.origins[at]
    }

    /// Where a run of the plain text is in the file, less any spaces at its end.
    pub fn span(&self, range: Range<usize>) -> Span {
        let end = range.start + self.plain[range.clone()].trim_end_matches(' ').len();
        Span { file: self.file, start: self.origins[range.start], end: self.origins[end] }
    }
}

fn plain_text(text: &str, tokens: &[Token]) -> (String, Vec<u32>) {
    let mut plain = String::with_capacity(text.len());
    let mut origins = Vec::with_capacity(text.len());
    let mut write = |character: char, origin: u32| {
        plain.push(character);
        origins.resize(plain.len(), origin);
    };
    let mut reached = 0;
    for token in tokens {
        if token.start > reached {
            write(' ', reached);
        }
        reached = token.end;
        match token.kind {
            Kind::Words | Kind::Script => write('~', token.start),
            Kind::Faulty => write(FAULTY, token.start),
            Kind::Newline => write('\n', token.start),
            Kind::Open(bracket) | Kind::Close(bracket) => write(bracket, token.start),
            _ => {
                let mut characters = text[token.range()].char_indices();
                while let Some((offset, character)) = characters.next() {
                    let origin = token.start + offset as u32;
                    match (straight(character), comparison(character)) {
                        (_, Some(keys)) => keys.chars().for_each(|key| write(key, origin)),
                        ('\'', _) if characters.next().is_some() => write('"', origin),
                        (key, _) => write(key.to_ascii_lowercase(), origin),
                    }
                }
            }
        }
    }
    origins.push(reached);
    (plain, origins)
}
