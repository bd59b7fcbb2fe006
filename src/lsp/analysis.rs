//! One open file, compiled.

use lsp_types::{Location, Position, Range};

use super::documents::{Document, Documents};
use super::position;
use crate::compile::{Compiled, Loader, Origin, Reference, Referent, Settings, compile};
use crate::diagnostic::{FileId, Span};

pub struct Analysis {
    pub compiled: Compiled,
    /// The open file among the sources, unless it could not be read at all.
    pub file: Option<FileId>,
}

impl Analysis {
    pub fn of(document: &Document, loader: &dyn Loader) -> Self {
        let compiled = compile(&Origin::File(document.path.clone()), loader, &Settings::default());
        let sources = &compiled.program.sources;
        let files = || (0..sources.count() as u32).map(FileId);
        // A copy of the core or the prelude is not read again, so it is found by its text.
        let file = files()
            .find(|&file| sources.get(file).name == document.path)
            .or_else(|| files().find(|&file| sources.get(file).text == document.text));
        Self { compiled, file }
    }

    /// The narrowest reference that the position is in or just after.
    pub fn reference(&self, at: Position) -> Option<&Reference> {
        let file = self.file?;
        let at = position::offset(&self.compiled.program.sources.get(file).text, at) as u32;
        let around = |span: Span| span.file == file && (span.start..=span.end).contains(&at);
        let references = self.compiled.references.iter().filter(|each| around(each.span));
        references.min_by_key(|each| (each.span.end == at, each.span.range().len()))
    }

    pub fn range(&self, span: Span) -> Range {
        position::range(&self.compiled.program.sources.get(span.file).text, span.range())
    }

    pub fn location(&self, span: Span, documents: &Documents) -> Option<Location> {
        Some(Location::new(documents.address(&self.origin(span.file))?, self.range(span)))
    }

    /// The place in the open file that leads to a span: the `use` of the file that it is in.
    pub fn way_to(&self, span: Span) -> Option<Span> {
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
