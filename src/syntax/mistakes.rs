//! The messages that reading one file gives.

use crate::diagnostic::Diagnostic;
use std::cell::RefCell;

/// Past this many, more messages help nobody.
pub(super) const MAX_MESSAGES: usize = 50;

#[derive(Default)]
pub(super) struct Mistakes(RefCell<Vec<Diagnostic>>);

impl Mistakes {
    pub fn report(&self, mistake: Diagnostic) {
        if !self.is_full() {
            self.0.borrow_mut().push(mistake);
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.borrow().len() >= MAX_MESSAGES
    }

    pub fn in_order(self) -> Vec<Diagnostic> {
        let mut mistakes = self.0.into_inner();
        mistakes.sort_by_key(Diagnostic::span);
        mistakes.dedup();
        mistakes
    }
}
