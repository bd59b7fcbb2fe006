//! Bytes to the protocol's positions and back. Its columns count UTF-16 units.

use lsp_types::{Position, Range};

pub fn position(text: &str, offset: usize) -> Position {
    let before = &text[..text.floor_char_boundary(offset)];
    let line = before.rsplit('\n').next().unwrap_or_default();
    Position::new(before.matches('\n').count() as u32, line.encode_utf16().count() as u32)
}

pub fn range(text: &str, bytes: std::ops::Range<usize>) -> Range {
    Range::new(position(text, bytes.start), position(text, bytes.end))
}

/// A position past the end of its line, or of the text, is at that end.
pub fn offset(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let before = text[start..].chars().take_while(|&letter| {
        units += letter.len_utf16();
        letter != '\n' && units <= position.character as usize
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "é💀x\nab";

    #[test]
    fn an_emoji_is_two_columns() {
        assert_eq!(position(TEXT, TEXT.find('x').unwrap()), Position::new(0, 3));
        for (at, _) in TEXT.char_indices() {
            assert_eq!(offset(TEXT, position(TEXT, at)), at);
        }
    }

    #[test]
    fn a_position_that_is_not_there_is_the_nearest_before_it() {
        assert_eq!(offset(TEXT, Position::new(0, 2)), "é".len());
        assert_eq!(offset(TEXT, Position::new(0, 99)), TEXT.find('\n').unwrap());
        assert_eq!(offset(TEXT, Position::new(9, 9)), TEXT.len());
    }
}
