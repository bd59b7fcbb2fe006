//! How the lines of one text differ from those of another.

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// `similar`'s own short cuts choose an algorithm as they run, so every use of one compiles them
/// all, which adds a tenth to this crate's machine code.
pub fn changes(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut found = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut found, old, 0..old.len(), new, 0..new.len());
    found.into_inner().into_inner().into_ops()
}
