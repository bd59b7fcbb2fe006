//! From bytes, as editors and spreadsheets really save them, to text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8, UTF-16 or Windows-1252, and ends every line with `\n` alone. `None` if it is not text.
pub fn text_of(bytes: &[u8]) -> Option<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let bytes = &bytes[mark..];
    let text = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => text.into_owned(),
        None => (encoding == UTF_8).then(|| mixed(bytes))?,
    };
    let text =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    (!text.contains('\0')).then_some(text)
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
