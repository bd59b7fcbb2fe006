//! A language and interpreter for tabletop wargame scenarios.

pub mod diagnostic;
pub mod dice;
pub mod geometry;

pub mod syntax;
