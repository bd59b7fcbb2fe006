//! The children of a pair, taken out one by one.

use crate::syntax::grammar::{Pair, Rule};

pub(super) struct Parts<'a>(Vec<Pair<'a>>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().collect())
    }

    /// What the first part is.
    pub fn lead(&self) -> Rule {
        self.0[0].as_rule()
    }

    pub fn first(&mut self) -> Pair<'a> {
        self.0.remove(0)
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.position(rule).is_some()
    }

    pub fn take(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.position(rule).map(|at| self.0.remove(at))
    }

    /// The next part of a kind that the grammar does not let a writer leave out.
    pub fn the(&mut self, rule: Rule) -> Pair<'a> {
        self.take(rule).unwrap_or_else(|| unreachable!("the grammar requires {rule:?}"))
    }

    pub fn all(&mut self, rule: Rule) -> impl Iterator<Item = Pair<'a>> {
        self.0.extract_if(.., move |pair| pair.as_rule() == rule)
    }

    /// Takes a keyword out, and gives the part that follows it.
    pub fn after(&mut self, keyword: Rule) -> Option<Pair<'a>> {
        let at = self.position(keyword)?;
        self.0.drain(at..at + 2).next_back()
    }

    fn position(&self, rule: Rule) -> Option<usize> {
        self.0.iter().position(|pair| pair.as_rule() == rule)
    }
}
