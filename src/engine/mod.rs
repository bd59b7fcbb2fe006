//! The interpreter: it asks typed questions and emits typed events, and knows no game by name.
//!
//! [`lower`] turns a program into closures, once. The other files are the game that those
//! closures work on, a subject to a file.

mod action;
mod agenda;
mod call;
mod chance;
mod choice;
mod clock;
mod code;
mod exposure;
mod fault;
mod foresight;
mod game;
mod heap;
mod holding;
mod lower;
mod measure;
mod movement;
mod piece;
mod placing;
mod score;
mod script;
mod show;
mod stalemate;
mod table;
mod variable;
mod victory;
mod word;

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::program::{Moment, PlayerId, Program, VariableId, limits};
use crate::protocol::{Answerer, Listener, Outcome};
use code::Code;
pub use exposure::Exposure;
use fault::Why;
use game::Game;
pub use game::Nobody;
pub use table::{Phrasebook, Quotation};

/// A program made ready to play. It is cheap to play many games on, but belongs to one thread.
pub struct Engine {
    code: Rc<Code>,
    /// The steps that are left for working values out before play, all of them together.
    foresight: Cell<i64>,
}

/// How one game is to be played.
#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// By side. A side without one follows the standard plan.
    pub plans: Vec<Plan>,
    pub agenda: Agenda,
    pub swap: Swap,
    /// Variables of the game that hold a point or an edge, to be read when set-up is over.
    pub landmarks: Vec<VariableId>,
    /// Whether to look for an [`Exposure`].
    pub exposures: bool,
}

/// What is changed from the scenario as written, to learn what that thing is worth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swap {
    /// Goes first in the first turn, whatever the scenario says.
    pub opener: Option<PlayerId>,
    /// Each player starts at the edge of the player this many places on.
    pub seats: usize,
}

/// Which `tactics` steer a side's bot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Plan {
    /// Those without a name.
    #[default]
    Standard,
    /// None.
    Blind,
    /// Those without a name, and over them those with this one.
    Named(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Agenda {
    #[default]
    Whole,
    Until(Moment),
    /// The test at this place in the program's list.
    Test(usize),
}

pub struct Played<A, L> {
    pub answerer: A,
    pub listener: L,
    pub ending: Ending,
    pub steps: i64,
    /// By rule: how often its hooks, actions and scores applied.
    pub fired: Vec<u32>,
    pub exposures: Vec<Exposure>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Finished(Outcome),
    /// The agenda was done before the game was.
    Stopped,
    Unanswered,
    Fault(Diagnostic),
}

impl Engine {
    pub fn new(program: Arc<Program>) -> Self {
        Self::of(Code::new(program))
    }

    fn of(code: Code) -> Self {
        Self { code: Rc::new(code), foresight: Cell::new(limits::STEPS) }
    }

    /// The program comes from [`Program::for_table`].
    pub fn for_table(program: Arc<Program>, phrasebook: Phrasebook) -> Self {
        let mut code = Code::new(program);
        table::adapt(&mut code, phrasebook);
        Self::of(code)
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.code.program
    }

    pub fn play<A, L>(&self, orders: &Orders, answerer: A, listener: L) -> Played<A, L>
    where
        A: Answerer + 'static,
        L: Listener + 'static,
    {
        Played::of(self.played(orders, answerer, listener))
    }

    fn played<A, L>(&self, orders: &Orders, answerer: A, listener: L) -> Game
    where
        A: Answerer + 'static,
        L: Listener + 'static,
    {
        let mut game = Game::vacant(&self.code);
        game.detail = listener.wants_detail();
        game.answerer = Box::new(answerer);
        game.listener = Box::new(listener);
        let armies = self.program().sides.iter().filter_map(|side| side.army.as_ref());
        let units = armies.map(|army| army.units.len() as i64).sum::<i64>();
        let steps = limits::STEPS + limits::STEPS_A_PAIR * units * (units - 1) / 2;
        let _ = game.begin(orders, steps).and_then(|()| game.play(&orders.landmarks));
        game
    }
}

impl<A: 'static, L: 'static> Played<A, L> {
    fn of(game: Game) -> Self {
        let ending = match (game.halted, game.outcome) {
            (Some(Why::Fault(fault)), _) => Ending::Fault(fault),
            (Some(Why::Unanswered), _) => Ending::Unanswered,
            (_, Some(outcome)) => Ending::Finished(outcome),
            (_, None) => Ending::Stopped,
        };
        Played {
            answerer: returned(game.answerer),
            listener: returned(game.listener),
            ending,
            steps: game.steps - game.steps_left,
            fired: game.fired,
            exposures: game.latitudes.map(|it| it.exposures).unwrap_or_default(),
        }
    }
}

/// The game owns its answerer and listener, so that it can be lent whole to a rhai hook.
fn returned<T: 'static>(lent: Box<dyn Any>) -> T {
    *lent.downcast().expect("the game keeps the doors that it was given")
}
