//! From text to a tree that keeps spans and comments.

pub mod ast;
