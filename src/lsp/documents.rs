//! The files that are open in the editor, laid over those on the disk.

use std::collections::BTreeMap;

use lsp_types::{TextDocumentContentChangeEvent as Change, Uri};

use super::position::Lines;
use super::uri;
use crate::app::Loader;
use crate::editor::Place;

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub path: String,
    pub version: i32,
    /// As the compiler reads it. Each line and column is where the editor has it.
    pub text: String,
    pub line_end: &'static str,
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: &str) -> Self {
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end));
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        // The compiler would drop a byte order mark, and the first line's columns would be out.
        if let Some(rest) = text.strip_prefix('\u{FEFF}') {
            text = format!(" {rest}");
        }
        Self { path: uri::path_of(&uri), uri, version, text, line_end: line_end.unwrap_or("\n") }
    }

    pub fn changed(self, change: Change) -> Self {
        let text = match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                let lines = Lines::of(&self.text);
                let [start, end] = [part.range.start, part.range.end].map(|at| lines.offset(at));
                let kept = [&self.text[..start], &self.text[end.max(start)..]];
                kept.map(|text| text.replace('\n', self.line_end)).join(&part.text)
            }
        };
        Self::new(self.uri, self.version, &text)
    }

    /// A `.rhai` file is only checked as a part of the scenario that names it.
    fn is_scenario(&self) -> bool {
        !self.path.to_lowercase().ends_with(".rhai")
    }
}

pub struct Documents<'a> {
    disk: &'a dyn super::Files,
    open: BTreeMap<String, Document>,
}

impl<'a> Documents<'a> {
    pub fn over(disk: &'a dyn super::Files) -> Self {
        Self { disk, open: BTreeMap::new() }
    }

    pub fn open(&mut self, document: Document) {
        self.open.insert(document.path.clone(), document);
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Document> {
        self.open.remove(&uri::path_of(uri))
    }

    pub fn scenarios(&self) -> impl Iterator<Item = &Document> {
        self.open.values().filter(|document| document.is_scenario())
    }

    /// As it is in the editor, or else on the disk.
    pub fn scenario(&self, uri: Uri) -> Option<Document> {
        let path = uri::path_of(&uri);
        let saved = || {
            let text = String::from_utf8(self.disk.load(&path).ok()??).ok()?;
            Some(Document::new(uri, 0, text.trim_start_matches('\u{FEFF}')))
        };
        self.open.get(&path).cloned().or_else(saved).filter(Document::is_scenario)
    }

    /// An open file keeps the editor's own spelling of its address.
    pub fn address(&self, place: &Place) -> Option<Uri> {
        if place.bundled {
            let copy = self.disk.copy_of_bundled(&place.path, self.bundled(&place.path)?)?;
            return Some(uri::of_path(&uri::one_spelling(copy.to_str()?)));
        }
        let path = uri::one_spelling(&place.path);
        Some(self.open.get(&path).map_or_else(|| uri::of_path(&path), |open| open.uri.clone()))
    }
}

impl Loader for Documents<'_> {
    fn load(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        match self.open.get(&uri::one_spelling(path)) {
            Some(document) => Ok(Some(document.text.clone().into_bytes())),
            None => self.disk.load(path),
        }
    }
}
