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

/// What the fuzz target in `fuzz/` drives.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::compile::{Loader, Origin, Settings, compile};
    pub use crate::engine::{Agenda, Engine};
    pub use crate::play::{Bot, Terms};
    pub use crate::report::{Battle, Detail};
    pub use crate::syntax::{decode, format};
}
