//! The file that is being written, compiled.

use serde::Serialize;

use super::Bytes;
use crate::compile::{
    Compiled, Loader, Origin, Reference, Referent, Settings, compile, normal_path,
};
use crate::diagnostic::{FileId, Span};

/// A file as it stands in an editor, compiled.
pub struct Analysis {
    pub(super) compiled: Compiled,
    /// The file among the sources, unless it could not be read at all.
    pub(super) file: Option<FileId>,
}

/// Some bytes of any file.
#[derive(Serialize)]
#[expect(missing_docs)]
pub struct Place {
    /// Under `scenarios/`, if the file is bundled.
    pub path: String,
    pub bundled: bool,
    pub bytes: Bytes,
}

/// A text in place of whatever is saved at its path.
struct Draft<'a> {
    path: &'a str,
    text: &'a str,
    saved: &'a dyn Loader,
}

impl Loader for Draft<'_> {
    fn load(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        if path == self.path { Ok(Some(self.text.into())) } else { self.saved.load(path) }
    }
}

impl Analysis {
    /// `text` stands in for whatever is saved at `path`.
    pub fn of(path: &str, text: &str, saved: &dyn Loader) -> Self {
        let path = &normal_path(path);
        let draft = Draft { path, text, saved };
        let compiled = compile(&Origin::File(path.clone()), &draft, &Settings::default());
        let sources = &compiled.program.sources;
        let files = || (0..sources.count() as u32).map(FileId);
        // A copy of the core or the prelude is not read again, so it is found by its text.
        let file = files()
            .find(|&file| sources.get(file).name == *path)
            .or_else(|| files().find(|&file| sources.get(file).text == text));
        Self { compiled, file }
    }

    /// The whole of the file that a place is in, or nothing if it was never read.
    pub fn text(&self, place: &Place) -> &str {
        let sources = &self.compiled.program.sources;
        let mut files = (0..sources.count() as u32).map(|file| sources.get(FileId(file)));
        let source = files.find(|each| each.name == place.path && each.bundled == place.bundled);
        source.map_or("", |source| &source.text)
    }

    /// The narrowest reference that the offset is in or just after.
    pub(super) fn reference(&self, at: usize) -> Option<&Reference> {
        let (file, at) = (self.file?, u32::try_from(at).ok()?);
        let around = |span: Span| span.file == file && (span.start..=span.end).contains(&at);
        let references = self.compiled.references.iter().filter(|each| around(each.span));
        references.min_by_key(|each| (each.span.end == at, each.span.range().len()))
    }

    pub(super) fn place(&self, span: Span) -> Place {
        let source = self.compiled.program.sources.get(span.file);
        Place { path: source.name.clone(), bundled: source.bundled, bytes: span.range() }
    }

    /// The place in this file that leads to a span: the `use` of the file that it is in.
    pub(super) fn way_to(&self, span: Span) -> Option<Span> {
        let named_at = |span: &Span| {
            let file = Referent::File(self.origin(span.file));
            let namings = self.compiled.references.iter().filter(|each| each.to == file);
            namings.map(|each| each.span).min_by_key(|span| Some(span.file) != self.file)
        };
        std::iter::successors(Some(span), named_at)
            .take(self.compiled.program.sources.count())
            .find(|span| Some(span.file) == self.file)
    }

    fn origin(&self, file: FileId) -> Origin {
        let source = self.compiled.program.sources.get(file);
        let name = source.name.clone();
        if source.bundled { Origin::Bundled(name) } else { Origin::File(name) }
    }
}
