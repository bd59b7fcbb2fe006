//! The formatter's work as edits. Only lines that change are touched, so the cursor stays put.

use similar::DiffTag;

use super::Edit;
use crate::diagnostic::FileId;
use crate::syntax;
use crate::text::changes::changes;

/// None for a file that cannot be read, whose mistakes are already on show.
pub fn layout(text: &str) -> Option<Vec<Edit>> {
    let laid_out = syntax::format(FileId::default(), text).ok()?;
    let old: Vec<&str> = text.split_inclusive('\n').collect();
    let new: Vec<&str> = laid_out.split_inclusive('\n').collect();
    let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
    let starts: Vec<usize> = [0].into_iter().chain(breaks).chain([text.len()]).collect();
    let changes = changes(&old, &new);
    let changes = changes.iter().map(|change| change.as_tag_tuple());
    let edits = changes.filter(|(tag, ..)| *tag != DiffTag::Equal).map(|(_, was, is)| Edit {
        bytes: starts[was.start]..starts[was.end],
        text: new[is].concat(),
    });
    Some(edits.collect())
}
