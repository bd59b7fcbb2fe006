//! Running a scenario's own `test` blocks, and keeping their snapshots.

mod album;
mod runner;

pub use album::{Album, Snapshot};
pub use runner::TestRunner;
