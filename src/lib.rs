//! A language and interpreter for tabletop wargame scenarios.
//!
//! A scenario is one `.scn` text file. The `scenario` program plays it, checks it, prints it and
//! referees it; this library checks and plays it from Rust, and reads no file, clock or network.
//!
//! ```
//! use scenario::Scenario;
//!
//! let text = r#"
//! scenario "Last Stand"
//! use fantasy
//! victory { red wins at end of turn 2 }
//! "#;
//! let battle = Scenario::new("last_stand.scn", text)?.play(7)?;
//! assert_eq!(battle.winner(), Some("red"));
//! assert!(battle.report().starts_with("Last Stand"));
//! # Ok::<(), scenario::Error>(())
//! ```
//!
//! With `default-features = false` it has no terminal, editor or PDF dependencies.

// Most of what the modules offer is reached only through the commands.
#![cfg_attr(not(feature = "lsp"), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod compile;
mod diagnostic;
mod dice;
mod editor;
mod effort;
mod engine;
mod geometry;
#[cfg(feature = "lsp")]
mod lsp;
mod play;
mod program;
mod protocol;
mod report;
mod roster;
mod syntax;

pub use api::{Battle, Builder, Error, Scenario};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;

/// What the fuzz targets in `fuzz/` drive.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::compile::{Loader, Origin, Settings, compile};
    pub use crate::diagnostic::{Diagnostic, FileId, Sources, terminal::Ink};
    pub use crate::engine::{Agenda, Engine};
    pub use crate::play::{Bot, Terms};
    pub use crate::report::{Battle, Detail};
    pub use crate::syntax::{decode, format};
}
