//! One line of a pasted list, without what a chat app or an email has done to it.

use super::price::Priced;
use crate::roster::text::tidy;
use crate::text::wording::key_of;

/// Marks that stand for a bullet only when a space follows.
const DASHES: [char; 7] = ['-', '*', '.', '–', '—', '?', '\u{fffd}'];
const BULLETS: [char; 12] = ['•', '·', '●', '■', '▪', '‣', '⁃', '∙', '►', '▸', '→', '\u{f0b7}'];
/// Those of an inner level, which show it even when the indents are lost.
const INNER_BULLETS: [char; 4] = ['◦', '○', '▫', '□'];
const INVISIBLE: [char; 6] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}', '\u{ad}'];
/// The narrowest and the widest that mail is wrapped.
const WRAPPED: std::ops::RangeInclusive<usize> = 40..=100;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// Where its words begin.
    pub column: usize,
    pub has_bullet: bool,
    /// Whether `+`, `#` or `=` sets it off, as they do a heading.
    pub is_marked: bool,
    pub text: String,
    pub priced: Option<Priced>,
}

/// The lines that have words in them.
pub(super) fn lines(text: &str) -> Vec<Line> {
    let lines = text.lines().zip(1..).map(|(written, number)| Line::of(&plain(written), number));
    lines.filter(|line| line.text.contains(char::is_alphanumeric)).collect()
}

/// The same, with each line that a mail program may have broken made whole.
pub(super) fn unwrapped(text: &str) -> Option<Vec<Line>> {
    let width_of = |line: &str| line.trim_end().chars().count();
    let width = text.lines().map(width_of).max().filter(|width| WRAPPED.contains(width))?;
    let mut whole: Vec<(String, usize)> = Vec::new();
    let mut room = width;
    for (written, number) in text.lines().zip(1..) {
        let plain = plain(written);
        let line = Line::of(&plain, number);
        let begins = line.has_bullet
            || line.is_marked
            || line.priced.as_ref().is_some_and(|_| plain.contains("]:") || plain.contains("):"));
        match (whole.last_mut(), plain.split_whitespace().next()) {
            (Some((above, _)), Some(word)) if !begins && width_of(word) >= room => {
                *above += &format!(" {}", plain.trim_start());
            }
            _ => whole.push((plain, number)),
        }
        room = width - width_of(written);
    }
    let lines = whole.iter().map(|(written, number)| Line::of(written, *number));
    Some(lines.filter(|line| line.text.contains(char::is_alphanumeric)).collect())
}

/// Without the marks of quoting, code and emphasis.
fn plain(written: &str) -> String {
    let mut rest = written;
    while let Some(quoted) = rest.trim_start().strip_prefix('>') {
        rest = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let is_fence = rest.trim_start().starts_with("```") && !rest.trim().contains(' ');
    let rest = if is_fence && !rest.contains(['(', '[']) { "" } else { rest };
    let plain = rest.replace(INVISIBLE, "").replace(['`', '\\'], "").replace('\t', "    ");
    // The second is a bullet that was sent as UTF-8 and taken for Windows-1252.
    [("&nbsp;", " "), ("â€¢", "•"), ("â—¦", "◦"), ("**", ""), ("__", ""), ("-# ", "- ")]
        .iter()
        .fold(plain, |plain, (from, to)| plain.replace(from, to))
}

impl Line {
    fn of(plain: &str, number: usize) -> Self {
        let (mut rest, mut has_bullet, mut inner) = (plain.trim_start(), false, 0);
        while let Some(mark) = rest.chars().next() {
            let after = &rest[mark.len_utf8()..];
            let is_spaced = after.starts_with(char::is_whitespace);
            if INNER_BULLETS.contains(&mark) || (mark == 'o' && is_spaced) {
                inner = 2;
            } else if !(BULLETS.contains(&mark) || (DASHES.contains(&mark) && is_spaced)) {
                break;
            }
            (rest, has_bullet) = (after.trim_start(), true);
        }
        // Markdown takes the first `+` of `+ Troops +` for a bullet.
        let is_marked = rest.starts_with(['+', '#', '=']) || rest.trim_end().ends_with(" +");
        let text = tidy(rest).trim_matches(['+', '#', '=', '*', '_', ' ']).to_owned();
        Self {
            number,
            column: plain[..plain.len() - rest.len()].chars().count() + inner,
            has_bullet: has_bullet && !is_marked,
            is_marked,
            priced: Priced::of(&text),
            text,
        }
    }

    /// Its words before any price.
    pub fn name(&self) -> &str {
        match &self.priced {
            Some(priced) => &priced.name,
            None => self.text.split(" [").next().unwrap_or_default(),
        }
    }

    /// The key of `Label: value`, and the value.
    pub fn labelled(&self) -> Option<(String, &str)> {
        self.text.split_once(':').map(|(label, value)| (key_of(label), value.trim()))
    }
}

/// The 10 of `10x Name` or `10 x Name`, and the name.
pub(super) fn times(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = rest.trim_start().strip_prefix(['x', '×'])?.strip_prefix(' ')?;
    Some((text[..text.len() - rest.len()].parse().ok()?, name))
}

/// The same, or the 15 of `15 Name`.
pub(super) fn counted(text: &str) -> Option<(u32, &str)> {
    times(text).or_else(|| {
        let (count, name) = text.split_once(' ')?;
        Some((count.parse().ok()?, name))
    })
}
