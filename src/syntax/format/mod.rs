//! The one layout of a file.

mod atoms;
mod page;

use super::grammar::{Grammar, Pair, Rule};
use super::layout::Layout;
use super::mistakes::Mistakes;
use crate::diagnostic::{Code, Diagnostic, FileId, Span};
use pest::Parser;

/// Lays a file out, keeping its comments, prose, names, rhai scripts and line breaks.
///
/// A file with syntax mistakes gives those instead.
pub fn format(file: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    let (_, mistakes) = super::parse(file, text);
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    let laid_out = read(file, text, |layout, tree| {
        (page::print(text, &atoms::of(layout, tree.clone())), outline(tree))
    });
    // A file is about to be overwritten with this, so it must be seen to read the same.
    match laid_out {
        Some((text, before))
            if read(file, &text, |_, tree| outline(tree) == before) == Some(true) =>
        {
            Ok(text)
        }
        _ => {
            let message = "laying this file out would change its meaning, so it is left as it is";
            Err(vec![Diagnostic::new(Code::Syntax, Span::new(file, 0, 0), message)])
        }
    }
}

fn read<T>(file: FileId, text: &str, visit: impl FnOnce(&Layout, Pair) -> T) -> Option<T> {
    let layout = Layout::of(file, text, &Mistakes::default()).ok()?;
    let tree = Grammar::parse(Rule::file, &layout.plain).ok()?.next()?;
    Some(visit(&layout, tree))
}

/// Everything that was read but words, which a space after `>` may add.
fn outline(tree: Pair) -> Vec<Rule> {
    tree.into_inner()
        .flatten()
        .map(|pair| pair.as_rule())
        .filter(|&rule| rule != Rule::words)
        .collect()
}
