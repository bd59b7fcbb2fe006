//! A language and interpreter for tabletop wargame scenarios.

#[cfg(feature = "cli")]
pub mod cli;
mod compile;
pub mod diagnostic;
mod dice;
mod engine;
mod geometry;
mod play;
mod program;
mod protocol;
mod report;
mod syntax;

pub use program::script::{HOSTS as RHAI_FUNCTIONS, HostFunction as RhaiFunction};
