//! A diagnostic that has left its files behind: plain data, for people and for programs.

use serde::{Serialize, Serializer};

use super::render::Excerpt;
use super::{Diagnostic, Label, Severity, Sources, Span};

/// A mistake, a warning or a note. It serialises as in `scenario check --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs)]
pub struct Message {
    pub severity: Severity,
    /// The kind of mistake, such as `unknown-name`. A remark on the work itself has none.
    pub code: Option<&'static str>,
    pub message: String,
    pub help: Option<String>,
    /// There is none when no file is at fault.
    #[serde(flatten, serialize_with = "or_nulls")]
    pub location: Option<Location>,
    pub related: Vec<Related>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    #[serde(skip)]
    pub(super) excerpts: Vec<Excerpt>,
}

/// Part of a file, up to but without its end. Lines and columns count characters, from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[expect(missing_docs)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// Another place that a message is about.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[expect(missing_docs)]
pub struct Related {
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
}

/// What was probably meant, and the text to put it in place of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[expect(missing_docs)]
pub struct Fix {
    pub text: String,
    #[serde(flatten)]
    pub location: Location,
}

impl Diagnostic {
    pub fn told(&self, sources: &Sources) -> Message {
        let locate = |span: Span| {
            let source = sources.get(span.file);
            #[cfg(fuzzing)]
            assert!(source.text.get(span.range()).is_some(), "{self:?} points at no real text");
            let [(line, column), (end_line, end_column)] =
                [span.start, span.end].map(|at| source.line_and_column(at));
            Location { file: source.path.clone(), line, column, end_line, end_column }
        };
        let related = |it: &Label| Related { message: it.text.clone(), location: locate(it.span) };
        let fix = |(span, text): (Span, &str)| Fix { text: text.into(), location: locate(span) };
        Message {
            code: Some(self.code.name()),
            help: self.help.clone(),
            location: self.span().map(locate),
            related: self.labels.iter().skip(1).map(related).collect(),
            fix: self.edit(sources).map(fix),
            excerpts: self.labels.iter().map(|label| Excerpt::new(sources, label)).collect(),
            ..Message::remark(self.code.severity(), &self.message)
        }
    }
}

impl Message {
    /// A remark that is about no place in a file.
    pub fn remark(severity: Severity, message: impl Into<String>) -> Self {
        let (message, related, excerpts) = (message.into(), Vec::new(), Vec::new());
        let (code, help, location, fix) = (None, None, None, None);
        Self { severity, code, message, help, location, related, fix, excerpts }
    }

    pub(crate) fn note(message: impl Into<String>) -> Self {
        Self::remark(Severity::Note, message)
    }

    /// Whether it stops the work.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

fn or_nulls<S: Serializer>(location: &Option<Location>, out: S) -> Result<S::Ok, S::Error> {
    let fields = ["file", "line", "column", "end_line", "end_column"];
    match location {
        Some(location) => location.serialize(out),
        None => out.collect_map(fields.map(|field| (field, ()))),
    }
}
