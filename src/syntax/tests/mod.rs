//! Tests of reading as a whole: tree shapes, messages, and properties of any input.

mod formatting;
mod messages;
mod properties;
mod shape;
mod trees;

use super::ast::File;
use crate::diagnostic::FileId;

const TOUR: &str = include_str!("tour.scn");

fn clean(text: &str) -> File {
    let (tree, mistakes) = super::parse(FileId(0), text);
    assert_eq!(mistakes, [], "in:\n{text}");
    tree
}
