//! A language and interpreter for tabletop wargame scenarios.

pub mod compile;
pub mod diagnostic;
pub mod dice;
pub mod engine;
pub mod geometry;
pub mod program;
pub mod protocol;
pub mod syntax;
