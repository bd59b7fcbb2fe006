//! Diagnostics as an editor shows them,  with their fixes.

use serde::Serialize;

use super::{Analysis, Bytes, Edit, Place};
use crate::bots::try_out;
use crate::diagnostic::{Diagnostic, Label, Severity, Span};

/// What to underline, and what to say of it.
#[derive(Serialize)]
#[expect(missing_docs)]
pub struct Mistake {
    /// For a mistake in another file, the `use` that leads to it.
    pub bytes: Bytes,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    /// The other places that it is about, and what is said of each.
    pub related: Vec<(Place, String)>,
    pub fix: Option<Edit>,
}

impl Analysis {
    /// All that `scenario check` finds, and so it takes a few trial games.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> {
        try_out(&self.compiled).into_iter().map(|found| self.mistake(&found))
    }

    /// Those that have a fix and are found without playing.
    pub fn slips(&self) -> impl Iterator<Item = Mistake> {
        let mistakes = self.compiled.diagnostics.iter().map(|found| self.mistake(found));
        mistakes.filter(|mistake| mistake.fix.is_some())
    }

    fn mistake(&self, found: &Diagnostic) -> Mistake {
        let mut message = found.message.clone();
        let elsewhere = found.span().filter(|span| Some(span.file) != self.file);
        if let Some(span) = elsewhere {
            let source = self.compiled.program.sources.get(span.file);
            let name = source.name.rsplit('/').next().unwrap_or_default();
            message =
                format!("in {name}, line {}: {message}", source.line_and_column(span.start).0);
        }
        let related = |label: &Label| {
            let said = if label.text.is_empty() { &found.message } else { &label.text };
            (self.place(label.span), said.clone())
        };
        let others = found.labels.iter().skip(usize::from(elsewhere.is_none()));
        let here = found.labels.iter().find_map(|label| self.way_to(label.span));
        Mistake {
            bytes: here.map(Span::range).unwrap_or_default(),
            severity: found.code.severity(),
            code: found.code.name(),
            message,
            help: found.help.clone(),
            related: others.map(related).collect(),
            fix: self.fix(found),
        }
    }

    fn fix(&self, found: &Diagnostic) -> Option<Edit> {
        let (span, meant) = found.edit(&self.compiled.program.sources)?;
        (Some(span.file) == self.file).then(|| Edit { bytes: span.range(), text: meant.to_owned() })
    }
}
