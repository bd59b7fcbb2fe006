//! From bytes, as editors really save them, to text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let bytes = &bytes[mark..];
    let text = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => text.into_owned(),
        None if encoding == UTF_8 => mixed(bytes),
        None => return Err(format!("it is damaged, or is not text; {SAVE_AS_TEXT}")),
    };
    if text.contains('\0') {
        return Err(format!("it is not text; {SAVE_AS_TEXT}"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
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

/// UTF-16 without a mark shows in the zero half of each space, digit and Latin letter.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let zeros = |from| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let often = bytes.len() / 16;
    if odd > often && odd > 4 * even {
        UTF_16LE
    } else if even > often && even > 4 * odd {
        UTF_16BE
    } else {
        UTF_8
    }
}

/// Chooses line by line, because pasting leaves Windows-1252 in files that are otherwise UTF-8.
fn mixed(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| match std::str::from_utf8(line) {
            Ok(line) => line.into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
        })
        .collect()
}

#[cfg(test)]
mod tests {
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
