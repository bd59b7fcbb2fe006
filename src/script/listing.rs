//! A script's text as rhai is given it, and the way back from rhai's positions to the file.

use rhai::Position;

use crate::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::program::limits;
use crate::syntax::mend_rhai;

pub struct Listing {
    pub text: String,
    /// The script in its file.
    pub whole: Span,
    written: String,
    /// For each character of `text`, its byte in `written`.
    origins: Vec<u32>,
    /// The character that starts each line of `text`.
    lines: Vec<usize>,
}

impl Listing {
    pub fn of(sources: &Sources, whole: Span) -> Result<Listing, Diagnostic> {
        let written = sources.text(whole);
        if written.len() > limits::RHAI_BYTES {
            return Err(too_long(whole));
        }
        let (text, origins) = mend_rhai(written);
        Listing::new(text, origins, written.to_owned(), whole)
    }

    fn new(
        text: String,
        origins: Vec<u32>,
        written: String,
        whole: Span,
    ) -> Result<Listing, Diagnostic> {
        let breaks = text.chars().enumerate().filter(|&(_, character)| character == '\n');
        let lines: Vec<usize> = std::iter::once(0).chain(breaks.map(|(at, _)| at + 1)).collect();
        // Rhai counts lines and columns in 16 bits.
        if text
            .lines()
            .map(str::len)
            .chain([lines.len()])
            .any(|count| count >= usize::from(u16::MAX))
        {
            return Err(too_long(whole));
        }
        Ok(Listing { text, whole, written, origins, lines })
    }

    /// The same script with more words in it, each put before a byte of the file.
    pub fn with(self, mut insertions: Vec<(u32, &str)>) -> Result<Listing, Diagnostic> {
        let (mut text, mut origins) = (String::new(), Vec::new());
        insertions.sort_unstable();
        let mut insertions = insertions.iter().peekable();
        for (character, origin) in self.text.chars().zip(self.origins) {
            if let Some((_, words)) = insertions.next_if(|(at, _)| *at <= self.whole.start + origin)
            {
                text.push_str(words);
                origins.extend(words.chars().map(|_| origin));
            }
            text.push(character);
            origins.push(origin);
        }
        Listing::new(text, origins, self.written, self.whole)
    }

    /// The word, string or symbol at a position. Past the end, it is the script's last character.
    pub fn span(&self, position: Position) -> Span {
        let Some(line) = position.line() else { return self.whole };
        let column = position.position().unwrap_or(1);
        let origin =
            self.lines.get(line - 1).and_then(|start| self.origins.get(start + column - 1));
        let last = || self.written.trim_end().char_indices().last().map_or(0, |(at, _)| at);
        let start = origin.map_or_else(last, |&origin| origin as usize);
        let rest = &self.written[start..];
        let length =
            match rest.find(|character: char| !character.is_alphanumeric() && character != '_') {
                Some(0) if rest.starts_with('"') => {
                    rest[1..].find(['"', '\n']).map_or(1, |end| end + 2)
                }
                Some(0) => rest.chars().next().map_or(0, char::len_utf8),
                word => word.unwrap_or(rest.len()),
            };
        let start = self.whole.start as usize + start;
        Span::new(self.whole.file, start, start + length)
    }

    /// What is written before a span of the script, and at it.
    pub fn around(&self, span: Span) -> (&str, &str) {
        let (start, end) =
            ((span.start - self.whole.start) as usize, (span.end - self.whole.start) as usize);
        (&self.written[..start], &self.written[start..end])
    }
}

fn too_long(script: Span) -> Diagnostic {
    let start = Span { end: script.start, ..script };
    Diagnostic::new(Code::Limit, start, "this script, or one of its lines, is too long").help(
        format!(
            "a script has at most {} bytes: split it among several procedures",
            limits::RHAI_BYTES
        ),
    )
}
