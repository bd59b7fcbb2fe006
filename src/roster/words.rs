//! Telling whether two names are for the same thing.

use std::collections::BTreeSet;

use crate::text::wording::key_of;

/// The words of a name, made singular, so that `Spear Boyz` and `Spear boy` are the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Words(BTreeSet<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let singular = |word: &str| word.trim_end_matches(['s', 'z']).replace("men", "man");
        Self(key_of(name).split('_').map(singular).filter(|word| !word.is_empty()).collect())
    }

    pub fn shared_with(&self, other: &Words) -> usize {
        self.0.intersection(&other.0).count()
    }

    pub fn missing_from(&self, other: &Words) -> usize {
        self.0.len() - self.shared_with(other)
    }

    pub fn are_all_in(&self, other: &Words) -> bool {
        !self.0.is_empty() && self.0.is_subset(&other.0)
    }
}
