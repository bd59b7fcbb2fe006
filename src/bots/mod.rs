//! Games that play themselves: bots for the players, and dice from a seed or given in advance.

mod autoplay;
mod bot;
mod loaded_dice;
mod record;
pub mod seeded_dice;
mod tryout;

pub use autoplay::Autoplay;
pub use bot::Bot;
pub use record::{Recorder, Recording, Terms};
pub use tryout::try_out;
