//! The files that are open in the editor, laid over those on the disk.

use std::collections::BTreeMap;

use lsp_types::Uri;

use super::uri;
use crate::compile::{Loader, Origin};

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
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        // The compiler would drop a byte order mark, and the first line's columns would be out.
        if let Some(rest) = text.strip_prefix('\u{FEFF}') {
            text = format!(" {rest}");
        }
        Self { path: uri::path_of(&uri), uri, version, text, line_end }
    }
}

pub struct Documents<'a> {
    disk: &'a dyn Loader,
    open: BTreeMap<String, Document>,
}

impl<'a> Documents<'a> {
    pub fn over(disk: &'a dyn Loader) -> Self {
        Self { disk, open: BTreeMap::new() }
    }

    pub fn open(&mut self, document: Document) {
        self.open.insert(document.path.clone(), document);
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(&uri::path_of(uri));
    }

    /// An open `.rhai` file is only checked as a part of the scenario that names it.
    pub fn scenarios(&self) -> impl Iterator<Item = &Document> {
        self.open.values().filter(|document| !document.path.to_lowercase().ends_with(".rhai"))
    }

    /// An open file keeps the editor's own spelling of its address.
    pub fn address(&self, origin: &Origin) -> Option<Uri> {
        match origin {
            Origin::Bundled(name) => uri::of_bundled(name, self.bundled(name)?),
            Origin::File(path) => Some(
                self.open.get(path).map_or_else(|| uri::of_path(path), |open| open.uri.clone()),
            ),
        }
    }
}

impl Loader for Documents<'_> {
    fn load(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        match self.open.get(path) {
            Some(document) => Ok(Some(document.text.clone().into_bytes())),
            None => self.disk.load(path),
        }
    }
}
