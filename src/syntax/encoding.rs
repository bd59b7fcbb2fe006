//! Which files can be read as `.scn` or `.rhai` text, and why others cannot.

use crate::diagnostic::text_of;

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 2 * 1024 * 1024;

const SAVE_AS_TEXT: &str = "save it as plain text";

/// Reads UTF-8, UTF-16 or Windows-1252, and ends every line with `\n` alone.
///
/// The error finishes the sentence "cannot read the file: …".
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20));
    }
    if let Some(kind) = document_kind(bytes) {
        return Err(format!("it is {kind}, not plain text; {SAVE_AS_TEXT}"));
    }
    text_of(bytes).ok_or_else(|| format!("it is damaged, or is not text; {SAVE_AS_TEXT}"))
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
    use encoding_rs::WINDOWS_1252;

    use super::*;

    const TEXT: &str = "scenario “Café”\noption gap = 12”\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let little: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [
            [b"\xEF\xBB\xBF", TEXT.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            WINDOWS_1252.encode(TEXT).0.into_owned(),
            ["scenario “Café”\n".as_bytes(), b"option gap = 12\x94\n"].concat(),
            TEXT.replace('\n', "\r\n").into_bytes(),
            TEXT.replace('\n', "\r").into_bytes(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT));
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        let refusal = |bytes: &[u8]| decode(bytes).unwrap_err();
        assert!(refusal(b"PK\x03\x04word/").contains("word-processor"));
        assert!(refusal(b"{\\rtf1 scenario}").contains("rich-text"));
        assert!(refusal(b"\x7FELF\x02\x01\0\0\0\0\0\0").contains("not text"));
        assert!(refusal(b"\xFF\xFEa").contains("damaged"));
        assert!(refusal(&vec![b' '; MAX_FILE_BYTES + 1]).contains("2 MB"));
    }
}
