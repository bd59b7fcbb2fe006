//! Those who answer the engine's questions, and the games that they play.

mod album;
mod autoplay;
mod bot;
mod record;
pub mod referee;
pub mod save;
mod scripted;
mod seeded;
mod simulate;
mod test_runner;
mod trial;

pub use album::{Album, Snapshot};
pub use autoplay::Autoplay;
pub use bot::Bot;
pub use record::{Recording, Terms};
pub use simulate::{Simulation, Trial};
pub use test_runner::TestRunner;
pub use trial::try_out;
