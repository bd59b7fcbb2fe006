//! Why something could not be done.

use std::fmt;

use super::{Ink, Message, Severity};
use crate::diagnostic::{Code, Diagnostic, Sources};

/// The mistakes in a scenario, or whatever else stopped the work. It displays as the command line
/// would show it, with the lines of source.
#[derive(Clone)]
pub struct Error {
    messages: Vec<Message>,
    /// Whether the last is about the request itself, and so has no blank line to set it off.
    is_refusal: bool,
}

impl Error {
    /// A file that cannot be had.
    pub fn unreadable(message: String, help: Option<&str>) -> Self {
        let refusal = Diagnostic::unlocated(Code::Unreadable, message);
        Self::refusal(Diagnostic { help: help.map(str::to_owned), ..refusal })
    }

    pub(super) fn refusal(why: Diagnostic) -> Self {
        Self { messages: vec![why.told(&Sources::default())], is_refusal: true }
    }

    pub(super) fn after(mut self, earlier: &[Message]) -> Self {
        self.messages.splice(..0, earlier.iter().cloned());
        self
    }

    /// The errors, among any warnings and notes that came before the work stopped.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Every message, as the command line shows it.
    pub fn text(&self, ink: Ink) -> String {
        let mut text = Message::listed(&self.messages, ink);
        text.truncate(text.len() - usize::from(self.is_refusal));
        text
    }
}

impl From<Vec<Message>> for Error {
    fn from(messages: Vec<Message>) -> Self {
        Self { messages, is_refusal: false }
    }
}

impl From<String> for Error {
    fn from(why: String) -> Self {
        vec![Message::remark(Severity::Error, why)].into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = self.messages.iter().filter(|it| it.is_error() || it.code.is_none());
        formatter.write_str(&reasons.map(|it| it.text(Ink::Plain)).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, so that a failed `unwrap` can be read.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

pub(super) fn told<'a>(
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    sources: &Sources,
) -> Vec<Message> {
    diagnostics.into_iter().map(|diagnostic| diagnostic.told(sources)).collect()
}
