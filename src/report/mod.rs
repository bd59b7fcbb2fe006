//! Events and programs, turned into text and JSON.

pub mod army;
pub mod balance;
mod battlefield;
mod command;
mod figures;
mod json;
mod legend;
mod log;
mod losses;
mod map;
mod names;
pub mod odds;
mod phrase;
pub mod sheet;
mod snapshot;
mod story;
mod svg;
pub mod tables;
mod text;
mod verdict;
pub mod wording;

pub use command::CommandLine;
pub use snapshot::snapshot;

use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::protocol::{Event, Outcome};

/// The columns that a text report fills.
const WIDTH: usize = 80;

/// One game, as far as it went.
pub struct Battle<'a> {
    pub engine: &'a Engine,
    /// With the events marked "detail".
    pub events: &'a [Event],
    pub seed: u64,
    /// What to type to have the same game again.
    pub command: &'a str,
    /// What cut the game short.
    pub fault: Option<&'a Diagnostic>,
}

/// How much a text report tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Result,
    Notable,
    Everything,
}

impl Battle<'_> {
    fn outcome(&self) -> Option<&Outcome> {
        self.events.iter().rev().find_map(|event| match event {
            Event::Result(outcome) => Some(outcome),
            _ => None,
        })
    }
}
