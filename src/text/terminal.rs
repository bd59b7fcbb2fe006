//! Text on its way to a terminal: its colour, and users' words made harmless.

use std::borrow::Cow;
use std::fmt::Display;

/// Whether text is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Ink {
    #[default]
    Plain,
    Colour,
}

/// Each is its ANSI code.
#[derive(Clone, Copy, Debug)]
pub enum Tint {
    Bold = 1,
    Faint = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Blue = 34,
    Magenta = 35,
    Cyan = 36,
}

impl Ink {
    /// A line in bold, which may hold users' words.
    pub(crate) fn heading(self, title: &str) -> String {
        self.paint(Tint::Bold, harmless(title)) + "\n"
    }

    pub(crate) fn paint(self, tint: Tint, text: impl Display) -> String {
        match self {
            Ink::Plain => text.to_string(),
            Ink::Colour => format!("\x1b[{}m{text}\x1b[0m", tint as u8),
        }
    }
}

/// One line of text that cannot move the cursor, change the colour or reorder what is shown.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| harmless_char(c) == c) {
        Cow::Borrowed(text)
    } else {
        text.chars().map(harmless_char).collect()
    }
}

pub fn harmless_char(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// The text, then spaces up to a width on the screen.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(width_of(text))))
}

/// How many columns of the screen the text fills, its colours aside.
pub fn width_of(text: &str) -> usize {
    textwrap::core::display_width(text)
}

/// Lines of at most `width` columns, broken only at spaces, the first after `first` and the rest
/// after `rest`.
pub fn wrapped(text: &str, width: usize, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::fill(text, options) + "\n"
}
