//! The engine's two doors: the questions that it asks, and the events that it emits.

pub mod battlefield;
mod cast;
mod event;
mod question;
mod table;

pub use cast::{Cast, Member, PieceId};
pub use event::{Event, Listener, Outcome, Ranking, Reason};
pub use question::{
    Answer, Answerer, Ask, Choice, Move, Placement, Purpose, Refusal, Roll, Wording,
};
pub use table::{Command, Form, Menu, Notice, Query, Reply, WHICH_IS_NEXT};
