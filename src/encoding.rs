//! From bytes to text: UTF-8, or what a byte order mark says. Nothing is guessed.

use encoding_rs::UTF_8;

use crate::diagnostic::{Code, Diagnostic, Source, Sources, Span};

pub const IN_NOTEPAD: &str = "In Notepad, choose Save As, and UTF-8 under Encoding";
const IN_EXCEL: &str = "In Excel, choose Save As, and \"CSV UTF-8\" as the type";

/// Why a file cannot be read as text.
#[derive(Debug, PartialEq, Eq)]
pub struct NotText {
    /// It finishes the sentence "the file cannot be read: …".
    pub why: String,
    /// All that could be read of a file in another encoding, and where it first goes wrong.
    garbled: Option<(String, usize)>,
}

/// Ends every line with `\n` alone.
pub fn text_of(bytes: &[u8]) -> Result<String, NotText> {
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Letters in UTF-16 never give so many zeros in a row, so no way of saving this would help.
    if text.contains("\0\0\0") {
        return Err("it is not text".to_owned().into());
    }
    let malformed = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed);
    let (at, cause) = match (text.find('\0'), malformed) {
        (None, None) => return Ok(text),
        (Some(at), _) => (at, "has zero bytes, as UTF-16 with no byte order mark does"),
        (None, Some(at)) if encoding == UTF_8 => (at, "has a character in some other encoding"),
        (None, Some(at)) => (at, "is damaged UTF-16"),
    };
    let line = text[..at].matches('\n').count() + 1;
    Err(NotText { why: format!("it is not UTF-8: line {line} {cause}"), garbled: Some((text, at)) })
}

impl From<String> for NotText {
    fn from(why: String) -> Self {
        Self { why, garbled: None }
    }
}

impl NotText {
    pub fn help(&self) -> Option<String> {
        self.garbled.as_ref().map(|_| format!("save it as UTF-8. {IN_NOTEPAD}.\n{IN_EXCEL}"))
    }

    pub fn unlocated(&self, path: &str) -> Diagnostic {
        let message = format!("`{path}` cannot be read: {}", self.why);
        Diagnostic { help: self.help(), ..Diagnostic::unlocated(Code::Unreadable, message) }
    }

    /// The file joins the sources, for the message to point into.
    pub fn located(self, path: &str, sources: &mut Sources) -> Diagnostic {
        let refusal = self.unlocated(path);
        let Some((text, at)) = self.garbled else { return refusal };
        let end = text.ceil_char_boundary(at + 1);
        refusal.also(Span::new(sources.add(Source::new(path, text, false)), at, end), "")
    }
}
