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

mod analysis;
mod api;
mod balance;
mod battle;
mod bots;
#[cfg(feature = "cli")]
mod cli;
mod command;
mod compile;
mod diagnostic;
mod dice;
mod drawing;
mod editor;
mod effort;
mod encoding;
mod engine;
mod english;
mod game;
mod geometry;
mod lower;
#[cfg(feature = "lsp")]
mod lsp;
mod muster;
mod odds;
mod program;
mod protocol;
mod referee;
mod roster;
mod save;
mod script;
mod scripting;
mod sheet;
mod simulation;
mod syntax;
mod testing;
mod text;
mod umpire;

pub use api::{Battle, Builder, Error, Scenario};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;

/// What the fuzz targets in `fuzz/` drive.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::battle::{Battle, Detail};
    pub use crate::bots::{Bot, Terms};
    pub use crate::compile::{Loader, Origin, Settings, compile};
    pub use crate::diagnostic::{Diagnostic, FileId, Sources, terminal::Ink};
    pub use crate::engine::{Agenda, Engine};
    pub use crate::english::Gist;
    pub use crate::syntax::{decode, format};
}
