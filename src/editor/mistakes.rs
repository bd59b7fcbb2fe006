//! Diagnostics as an editor shows them, and the fixes that their help proposes.

use serde::Serialize;

use super::mending::is_letter;
use super::{Analysis, Bytes, Edit, Place};
use crate::diagnostic::{Diagnostic, Label, Severity, Span};
use crate::text::wording::closest;

#[derive(Serialize)]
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
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> {
        self.compiled.diagnostics.iter().map(|found| self.mistake(found))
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
        let span = found.span().filter(|span| Some(span.file) == self.file)?;
        let written = self.compiled.program.sources.text(span);
        let (slip, meant) = correction(written, found.help.as_deref()?)?;
        let start = span.start as usize;
        Some(Edit { bytes: start + slip.start..start + slip.end, text: meant.to_owned() })
    }
}

/// The part of what is written that a "did you mean" is about, and what it proposes.
fn correction<'a>(written: &str, help: &'a str) -> Option<(Bytes, &'a str)> {
    let guess = help.strip_prefix("did you mean ")?;
    if guess.starts_with('"') {
        return Some((0..written.len(), &guess[..=guess.find("\"?")?]));
    }
    let meant = guess.strip_prefix('`')?.split_once("`?")?.0;
    // What is pointed at may hold more than the slip: the quotes and the ending of "levi.scn".
    let mut words = written.split(|letter| !is_letter(letter));
    let slip = words.find(|word| *word != meant && closest(word, [meant]).is_some())?;
    let start = written.find(slip)?;
    Some((start..start + slip.len(), meant))
}

#[cfg(test)]
mod tests {
    use super::correction;

    #[test]
    fn only_a_plain_guess_is_a_fix() {
        assert_eq!(correction("gapp", "did you mean `gap`? The options are…"), Some((0..4, "gap")));
        assert_eq!(correction("\"levi.scn\"", "did you mean `levy`?"), Some((1..5, "levy")));
        assert_eq!(correction("\"Kils\"", "did you mean \"Kills\"?"), Some((0..6, "\"Kills\"")));
        assert_eq!(correction("red", "did you mean `red.edge` or `red.deployment`?"), None);
        assert_eq!(correction("gapp", "declare it first"), None);
    }
}
