//! Diagnostics as an editor shows them, and the fixes that their help proposes.

use lsp_types::{
    CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity, Range, TextEdit,
    Uri, WorkspaceEdit,
};

use super::analysis::Analysis;
use super::documents::Documents;
use super::mending::is_letter;
use crate::diagnostic::wording::closest;
use crate::diagnostic::{Diagnostic, Label, Severity, Span};

pub fn of(analysis: &Analysis, documents: &Documents) -> Vec<lsp_types::Diagnostic> {
    analysis.compiled.diagnostics.iter().map(|each| shown(analysis, documents, each)).collect()
}

fn shown(analysis: &Analysis, documents: &Documents, found: &Diagnostic) -> lsp_types::Diagnostic {
    let mut message = found.message.clone();
    let elsewhere = found.span().filter(|span| Some(span.file) != analysis.file);
    if let Some(span) = elsewhere {
        let source = analysis.compiled.program.sources.get(span.file);
        let name = source.name.rsplit('/').next().unwrap_or_default();
        message = format!("in {name}, line {}: {message}", source.line_and_column(span.start).0);
    }
    if let Some(help) = &found.help {
        message = format!("{message}\nhelp: {help}");
    }
    let related = |label: &Label| {
        let message = if label.text.is_empty() { &found.message } else { &label.text };
        let location = analysis.location(label.span, documents)?;
        Some(DiagnosticRelatedInformation { location, message: message.clone() })
    };
    let others = found.labels.iter().skip(usize::from(elsewhere.is_none()));
    let here = found.labels.iter().find_map(|label| analysis.way_to(label.span));
    lsp_types::Diagnostic {
        range: here.map(|span| analysis.range(span)).unwrap_or_default(),
        severity: Some(match found.code.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(lsp_types::Code::String(found.code.name().to_owned())),
        source: Some("scenario".to_owned()),
        message: lsp_types::Message::String(message),
        related_information: Some(others.filter_map(related).collect()),
        ..lsp_types::Diagnostic::default()
    }
}

/// A fix for each slip on the lines of a range.
pub fn fixes(
    analysis: &Analysis,
    documents: &Documents,
    uri: &Uri,
    asked: Range,
) -> Vec<CodeAction> {
    let fix = |found: &Diagnostic| {
        let span = found.span().filter(|span| Some(span.file) == analysis.file)?;
        let written = analysis.compiled.program.sources.text(span);
        let (slip, meant) = correction(written, found.help.as_deref()?)?;
        let start = span.start as usize;
        let range = analysis.range(Span::new(span.file, start + slip.start, start + slip.end));
        let changes = [(uri.clone(), vec![TextEdit::new(range, meant.to_owned())])];
        (asked.start.line..=asked.end.line).contains(&range.start.line).then(|| CodeAction {
            title: format!("Change to `{meant}`"),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![shown(analysis, documents, found)]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit { changes: Some(changes.into()), ..WorkspaceEdit::default() }),
            ..CodeAction::default()
        })
    };
    analysis.compiled.diagnostics.iter().filter_map(fix).collect()
}

/// The part of what is written that a "did you mean" is about, and what it proposes.
fn correction<'a>(written: &str, help: &'a str) -> Option<(std::ops::Range<usize>, &'a str)> {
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
