//! Which files can be read as `.scn` or `.rhai` text, and why others cannot.

use crate::encoding::{NotText, text_of};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 2 * 1024 * 1024;

/// Ends every line with `\n` alone.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20).into());
    }
    if let Some(kind) = document_kind(bytes) {
        return Err(format!("it is {kind}, not plain text; save it as plain text").into());
    }
    text_of(bytes)
}

fn document_kind(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], &str); 4] = [
        (b"PK\x03\x04", "a word-processor document or a zip archive"),
        (b"\xD0\xCF\x11\xE0", "a word-processor document"),
        (b"{\\rtf", "a rich-text document"),
        (b"%PDF-", "a PDF"),
    ];
    signatures.into_iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, kind)| kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "scenario “Café”\noption gap = 12”\n";

    #[test]
    fn every_marked_encoding_gives_the_same_text() {
        let little: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [
            [b"\xEF\xBB\xBF", TEXT.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            TEXT.replace('\n', "\r\n").into_bytes(),
            TEXT.replace('\n', "\r").into_bytes(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT));
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        let refusal = |bytes: &[u8]| decode(bytes).unwrap_err().why;
        assert!(refusal(b"PK\x03\x04word/").contains("word-processor"));
        assert!(refusal(b"{\\rtf1 scenario}").contains("rich-text"));
        assert!(refusal(b"\x7FELF\x02\x01\0\0\0\0\0\0").contains("not text"));
        assert!(refusal(b"\xFF\xFEa").contains("damaged"));
        assert!(refusal(&vec![b' '; MAX_FILE_BYTES + 1]).contains("2 MB"));
    }
}
