//! What `editor` has to say about one file, in the forms that this editor understands.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, Contents, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, DocumentSymbol, Documentation, Hover,
    Location, MarkupContent, MarkupKind, Position, TextEdit, WorkspaceEdit,
};
use serde_json::{Value, json};

use super::client::Client;
use super::documents::{Document, Documents};
use super::position::Lines;
use crate::app::Severity;
use crate::editor::{self, Analysis, Completion, Edit, Entry, Mistake, Place, Said};

pub struct Replies<'a> {
    client: &'a Client,
    documents: &'a Documents<'a>,
    document: &'a Document,
    lines: Lines<'a>,
}

impl<'a> Replies<'a> {
    pub fn new(client: &'a Client, documents: &'a Documents, document: &'a Document) -> Self {
        Self { client, documents, document, lines: Lines::of(&document.text) }
    }

    pub fn completion(&self, at: Position) -> Vec<CompletionItem> {
        let marked = self.client.prefers_markdown("/completion/completionItem/documentationFormat");
        let item = |(place, each): (usize, Completion)| CompletionItem {
            label: each.label,
            kind: Some(self.client.icon(each.icon)),
            detail: each.signature,
            documentation: each.docs.map(|docs| match marked {
                true => Documentation::MarkupContent(markup(marked, docs)),
                false => Documentation::String(docs),
            }),
            sort_text: Some(format!("{place:06}")),
            ..CompletionItem::default()
        };
        let Document { path, text, .. } = self.document;
        let found = editor::completions(path, text, self.documents, self.lines.offset(at));
        found.into_iter().enumerate().map(item).collect()
    }

    pub fn hover(&self, at: Position) -> Option<Hover> {
        let hover = self.analysis().hover(self.lines.offset(at))?;
        let marked = self.client.prefers_markdown("/hover/contentFormat");
        let text = match hover.said {
            Said::Name { signature, docs } if marked => {
                format!("```scenario\n{signature}\n```\n\n{docs}")
            }
            Said::Name { signature, docs } => format!("{signature}\n\n{docs}"),
            Said::Odds { dice, summary, grid } if marked => {
                let mut rows: Vec<String> = grid.iter().map(|row| row.join(" | ")).collect();
                rows.insert(1, "--: | --: | --:".to_owned());
                format!("`{dice}`: {summary}\n\n| {} |", rows.join(" |\n| "))
            }
            Said::Odds { dice, summary, grid } => {
                let rows = grid.iter().map(|[a, b, c]| format!("\n{a:>9} {b:>9} {c:>9}"));
                format!("{dice}: {summary}\n{}", rows.collect::<String>())
            }
        };
        Some(Hover {
            contents: Contents::MarkupContent(markup(marked, text.trim_end().to_owned())),
            range: Some(self.lines.range(&hover.bytes)),
        })
    }

    pub fn definition(&self, at: Position) -> Option<Location> {
        let analysis = self.analysis();
        self.location(&analysis, &analysis.definition(self.lines.offset(at))?)
    }

    /// A tree, or else a list in which each entry names the one that it is in.
    pub fn outline(&self) -> Value {
        let entries = editor::outline(&self.document.text);
        if self.client.has("/documentSymbol/hierarchicalDocumentSymbolSupport") {
            return entries.into_iter().map(|entry| json!(self.branch(entry))).collect();
        }
        let listed = |entry: &Entry, container: &str| {
            let location = Location::new(self.document.uri.clone(), self.lines.range(&entry.whole));
            let (name, kind) = (&entry.name, self.client.symbol(entry.part));
            json!({ "name": name, "kind": kind, "location": location, "containerName": container })
        };
        let family = entries.iter().flat_map(|entry| {
            let children = entry.children.iter().map(|child| listed(child, &entry.name));
            std::iter::once(listed(entry, "")).chain(children)
        });
        family.collect()
    }

    fn branch(&self, entry: Entry) -> DocumentSymbol {
        let [whole, at] = [&entry.whole, &entry.named_at].map(|bytes| self.lines.range(bytes));
        let children = Some(entry.children.into_iter().map(|child| self.branch(child)).collect());
        let kind = self.client.symbol(entry.part);
        DocumentSymbol::new(entry.name, Some(entry.opening), kind, None, None, whole, at, children)
    }

    /// Nothing, if it would write U+FFFD over whatever in the editor's text that stands for.
    pub fn layout(&self) -> Option<Vec<TextEdit>> {
        let edits = editor::layout(&self.document.text)?;
        let is_whole = |edit: &&Edit| !edit.text.contains(char::REPLACEMENT_CHARACTER);
        edits.iter().map(|edit| Some(edit).filter(is_whole).map(|edit| self.edit(edit))).collect()
    }

    pub fn mistakes(&self) -> Vec<Diagnostic> {
        let analysis = self.analysis();
        analysis.mistakes().map(|mistake| self.diagnostic(&analysis, &mistake)).collect()
    }

    /// A fix for each slip on the lines of a range.
    pub fn fixes(&self, asked: &CodeActionParams) -> Vec<CodeAction> {
        let kinds = [CodeActionKind::QuickFix, CodeActionKind::Empty];
        let only = asked.context.only.as_deref().unwrap_or(&kinds);
        if !self.client.takes_fixes() || !kinds.iter().any(|kind| only.contains(kind)) {
            return Vec::new();
        }
        let (analysis, lines) = (self.analysis(), asked.range.start.line..=asked.range.end.line);
        let fix = |mistake: Mistake| {
            let edit = self.edit(mistake.fix.as_ref()?);
            lines.contains(&edit.range.start.line).then(|| CodeAction {
                title: format!("Change to `{}`", edit.new_text),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![self.diagnostic(&analysis, &mistake)]),
                is_preferred: self.client.has("/codeAction/isPreferredSupport").then_some(true),
                edit: Some(WorkspaceEdit {
                    changes: Some([(self.document.uri.clone(), vec![edit])].into()),
                    ..WorkspaceEdit::default()
                }),
                ..CodeAction::default()
            })
        };
        analysis.slips().filter_map(fix).collect()
    }

    fn diagnostic(&self, analysis: &Analysis, mistake: &Mistake) -> Diagnostic {
        let help = mistake.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let related = mistake.related.iter().filter_map(|(place, message)| {
            let location = self.location(analysis, place)?;
            Some(DiagnosticRelatedInformation { location, message: message.clone() })
        });
        let relates = self.client.has("/publishDiagnostics/relatedInformation");
        Diagnostic {
            range: self.lines.range(&mistake.bytes),
            severity: Some(match mistake.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Note => DiagnosticSeverity::Information,
            }),
            code: Some(lsp_types::Code::String(mistake.code.to_owned())),
            source: Some("scenario".to_owned()),
            message: lsp_types::Message::String(mistake.message.clone() + help.as_str()),
            related_information: relates.then(|| related.collect()),
            ..Diagnostic::default()
        }
    }

    fn analysis(&self) -> Analysis {
        Analysis::of(&self.document.path, &self.document.text, self.documents)
    }

    fn location(&self, analysis: &Analysis, place: &Place) -> Option<Location> {
        let range = Lines::of(analysis.text(place)).range(&place.bytes);
        Some(Location::new(self.documents.address(place)?, range))
    }

    fn edit(&self, edit: &Edit) -> TextEdit {
        TextEdit::new(
            self.lines.range(&edit.bytes),
            edit.text.replace('\n', self.document.line_end),
        )
    }
}

fn markup(marked: bool, value: String) -> MarkupContent {
    MarkupContent { kind: if marked { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
}
