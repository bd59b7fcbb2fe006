//! Turning a file's bytes into text, and tidying the words and numbers in it.

use std::collections::BTreeSet;

use super::{FORMATS, bad};
use crate::diagnostic::{Code, Diagnostic};
use crate::encoding::text_of;

pub(super) fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(workbook());
    }
    if bytes.starts_with(b"%PDF") {
        return Err(bad("this is a PDF, which cannot be read as an army list").help(FORMATS));
    }
    match text_of(bytes).map_err(|refusal| (refusal.help(), refusal.why)) {
        Ok(text) if !text.contains(|c: char| c < '\x08') => Ok(text),
        Err((Some(help), why)) => Err(Diagnostic::unlocated(Code::Unreadable, why).help(help)),
        _ => Err(bad("this file is not text, nor a list in a known format").help(FORMATS)),
    }
}

pub(super) fn workbook() -> Diagnostic {
    bad("this is a spreadsheet program's own file, or another office document")
        .help("open it, choose Save As or Download, and pick CSV")
}

/// Text on one line, with single spaces and nothing that a terminal would obey.
pub(super) fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The first of each name, without blanks.
pub(super) fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.into_iter().filter(|name| !name.is_empty() && seen.insert(name.to_lowercase())).collect()
}

/// The names in one field, which has commas between them and sometimes inside brackets.
pub(super) fn names(field: &str) -> Vec<String> {
    let mut depth = 0;
    let is_break = |c| {
        depth += i32::from(c == '(' || c == '[') - i32::from(c == ')' || c == ']');
        c == ',' && depth <= 0
    };
    field.split(is_break).map(tidy).collect()
}

/// Adds up points, to a thousandth, so that tenths make the total that a person would get.
pub(super) fn sum(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().sum::<f64>() * 1000.0).round() / 1000.0 + 0.0
}

/// Whether this could be a cost or a count. Infinity and NaN could not.
pub(super) fn is_modest(number: f64) -> bool {
    number.abs() <= 1e9
}

/// Finds the lines of offsets that are asked for in rising order, in one pass over the text.
pub(super) struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.line += self.text[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}
