//! The tokens of quoted text and prose, and of the insertions in them.

use super::{Kind, Scanner};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::punctuation::straight;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// With the quote that opened it.
    Text(char),
    Prose,
    Insertion,
}

impl Scanner<'_> {
    pub(super) fn open(&mut self, mode: Mode, kind: Kind, width: usize) {
        self.modes.push((mode, self.tokens.len()));
        self.push(kind, width);
    }

    pub(super) fn close(&mut self, kind: Kind, width: usize) {
        self.modes.pop();
        self.push(kind, width);
    }

    /// Reads words up to the next insertion, closing quote or end of line.
    pub(super) fn words(&mut self, mode: Mode) {
        let rest = self.rest();
        let mut characters = rest.char_indices().peekable();
        let mut stop = (rest.len(), '\n');
        while let Some((at, character)) = characters.next() {
            if character == '\\' {
                characters.next_if(|&(_, escaped)| escaped != '\n');
            } else if matches!(character, '\n' | '{') || self.closes(mode, character, self.at + at)
            {
                stop = (at, character);
                break;
            } else if character == '“' && mode != Mode::Prose {
                // A quotation inside the text keeps its own closing quote.
                while characters.next_if(|&(_, next)| !"”\"\n{\\".contains(next)).is_some() {}
                characters.next_if(|&(_, next)| next == '”');
            }
        }
        if stop.0 > 0 {
            self.push(Kind::Words, stop.0);
        }
        match stop.1 {
            '\n' => {}
            '{' => self.open(Mode::Insertion, Kind::OpenInsertion, 1),
            quote => self.close(Kind::CloseQuote, quote.len_utf8()),
        }
    }

    /// Ends prose, and reports a text or an insertion that is still open.
    pub(super) fn finish_line(&mut self) {
        let modes = std::mem::take(&mut self.modes);
        let (first, mistake) = match modes[..] {
            [] | [(Mode::Prose, _)] => return,
            [(Mode::Text(_), first)] => (first, self.unclosed_text(first)),
            [(Mode::Text(_), first), ..] if self.text[..self.at].trim_end().ends_with('{') => {
                (first, self.unclosed_text(first))
            }
            [(_, first), ..] => (first, self.unclosed_insertion(modes[1].1)),
        };
        self.mistakes.report(mistake);
        let start = self.tokens[first].start as usize;
        let (lost, end) = (self.text[start..self.at].trim_end(), self.at);
        self.tokens.truncate(first);
        self.at = start;
        // A brace at the end of the line was most likely meant as one.
        let brace = match lost.chars().next_back() {
            _ if modes[0].0 == Mode::Prose => None,
            Some('{') => Some(Kind::Open('{')),
            Some('}') if lost.matches('}').count() > lost.matches('{').count() => {
                Some(Kind::Close('}'))
            }
            _ => None,
        };
        self.push(Kind::Faulty, lost.len() - usize::from(brace.is_some()));
        if let Some(brace) = brace {
            self.push(brace, 1);
        }
        self.brackets.clear();
        self.at = end;
    }

    fn unclosed_insertion(&self, index: usize) -> Diagnostic {
        Diagnostic::new(
            Code::Unclosed,
            self.tokens[index].span(self.file),
            "this `{` is never closed",
        )
        .help("in text and prose, `{name}` inserts a value; write `\\{` for the brace itself")
    }

    fn unclosed_text(&self, index: usize) -> Diagnostic {
        let quote = self.tokens[index];
        let line =
            self.tokens[..index].iter().rev().take_while(|token| token.kind != Kind::Newline);
        let after_digit =
            |at: u32| self.text[..at as usize].ends_with(|c: char| c.is_ascii_digit());
        let inch_mark =
            line.clone().find(|token| token.kind == Kind::CloseQuote && after_digit(token.start));
        let number =
            line.take(1).find(|token| token.kind == Kind::Number && after_digit(token.end));
        if let Some(mark) = inch_mark {
            Diagnostic::new(
                Code::Syntax,
                mark.span(self.file),
                "this inch mark ends the text early",
            )
            .help("inside quotes, write an inch mark as `\\\"`")
        } else if let Some(number) = number {
            let span = number.span(self.file).to(quote.span(self.file));
            Diagnostic::new(Code::Syntax, span, "an inch mark must touch its number")
                .help(format!("write `{}\"`", &self.text[number.range()]))
        } else {
            let span = Span::new(self.file, quote.start as usize, quote.end as usize);
            Diagnostic::new(Code::Unclosed, span, "this text is never closed")
                .help("end it with `\"` on the same line")
        }
    }

    /// Whether the character at `at` ends the text.
    fn closes(&mut self, mode: Mode, quote: char, at: usize) -> bool {
        let Mode::Text(opener) = mode else { return false };
        match (opener, quote) {
            _ if straight(quote) != '"' => false,
            (_, '"') | ('„', '“') | ('«', '»') | ('»', '«') => true,
            ('"', _) => quote != '“' && !self.straight_quote_follows(at),
            (_, '“') => !self.text[at + quote.len_utf8()..].starts_with(char::is_alphanumeric),
            (_, '”') => true,
            _ => quote == opener,
        }
    }

    fn straight_quote_follows(&mut self, at: usize) -> bool {
        if self.searched_to < at {
            let rest = &self.text[at..];
            self.searched_to = at + rest.find(['"', '\n']).unwrap_or(rest.len());
        }
        self.text[self.searched_to..].starts_with('"')
    }
}
