//! Bytes to the protocol's positions and back. Its columns count UTF-16 units.

use lsp_types::{Position, Range};

use crate::editor::Bytes;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text, starts: std::iter::once(0).chain(breaks).collect() }
    }

    pub fn range(&self, bytes: &Bytes) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let column = self.text[self.starts[line]..offset].encode_utf16().count();
        Position::new(line as u32, column as u32)
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn offset(&self, position: Position) -> usize {
        let start = self.starts.get(position.line as usize).copied().unwrap_or(self.text.len());
        let mut units = 0;
        let before = self.text[start..].chars().take_while(|&letter| {
            units += letter.len_utf16();
            letter != '\n' && units <= position.character as usize
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "é💀x\nab";

    #[test]
    fn an_emoji_is_two_columns() {
        assert_eq!(Lines::of(TEXT).position(TEXT.find('x').unwrap()), Position::new(0, 3));
        for (at, _) in TEXT.char_indices() {
            assert_eq!(Lines::of(TEXT).offset(Lines::of(TEXT).position(at)), at);
        }
    }

    #[test]
    fn a_position_that_is_not_there_is_the_nearest_before_it() {
        assert_eq!(Lines::of(TEXT).offset(Position::new(0, 2)), "é".len());
        assert_eq!(Lines::of(TEXT).offset(Position::new(0, 99)), TEXT.find('\n').unwrap());
        assert_eq!(Lines::of(TEXT).offset(Position::new(9, 9)), TEXT.len());
    }
}
