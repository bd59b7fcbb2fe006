//! The formatter's work as edits. Only lines that change are touched, so the cursor stays put.

use lsp_types::TextEdit;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::documents::Document;
use super::position;
use crate::diagnostic::FileId;
use crate::syntax;

/// None for a file that cannot be read, whose mistakes are already on show.
pub fn edits(document: &Document) -> Option<Vec<TextEdit>> {
    let laid_out = syntax::format(FileId::default(), &document.text).ok()?;
    let old: Vec<&str> = document.text.split_inclusive('\n').collect();
    let new: Vec<&str> = laid_out.split_inclusive('\n').collect();
    let offset = |line: usize| old[..line].iter().map(|line| line.len()).sum::<usize>();
    let changes = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changes = changes.iter().map(|change| change.as_tag_tuple());
    let edits = changes.filter(|(tag, ..)| *tag != DiffTag::Equal).map(|(_, was, is)| {
        let range = position::range(&document.text, offset(was.start)..offset(was.end));
        TextEdit::new(range, new[is].concat().replace('\n', document.line_end))
    });
    Some(edits.collect())
}
