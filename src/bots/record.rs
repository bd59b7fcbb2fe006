//! Playing one game with bots, and keeping everything that happened in it.

use super::Bot;
use super::autoplay::Autoplay;
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Agenda, Ending, Engine, Orders, Played};
use crate::program::{Program, ScriptedDice};
use crate::protocol::{Answerer, Event, Listener};

/// How many are kept of a game that ran into a limit. The rest are more of the same.
const RUNAWAY_EVENTS: usize = 10_000;

/// With a program, all that decides a game.
pub struct Terms {
    pub seed: u64,
    /// By side.
    pub bots: Vec<Bot>,
    pub dice: Vec<ScriptedDice>,
    pub agenda: Agenda,
}

pub struct Recording {
    pub events: Vec<Event>,
    /// What cut the game short.
    pub fault: Option<Diagnostic>,
    /// Dice given in advance that the game had no use for.
    pub misfit: Option<Diagnostic>,
}

impl Terms {
    pub fn record(&self, engine: &Engine) -> Recording {
        let program = engine.program();
        let (autoplay, recording) = self.record_with(engine, self.autoplay(program));
        let cut_short = recording.fault.is_some();
        let misfit = autoplay.script().and_then(|script| {
            let unused = || script.unused_faces().filter(|_| !cut_short);
            script.unknown_name(program, cut_short).or_else(unused)
        });
        Recording { misfit, ..recording }
    }

    pub fn autoplay(&self, program: &Program) -> Autoplay {
        Autoplay::new(program, self.seed, &self.bots, &self.dice)
    }

    pub fn record_with<A: Answerer + 'static>(
        &self,
        engine: &Engine,
        answerer: A,
    ) -> (A, Recording) {
        let orders = Orders {
            plans: self.bots.iter().map(Bot::plan).collect(),
            agenda: self.agenda,
            ..Orders::default()
        };
        let Played { answerer, listener: Recorder(mut events), ending, .. } =
            engine.play(&orders, answerer, Recorder(vec![]));
        let fault = match ending {
            Ending::Fault(fault) => Some(fault),
            Ending::Finished(_) | Ending::Stopped | Ending::Unanswered => None,
        };
        if fault.as_ref().is_some_and(|fault| fault.code == Code::Limit)
            && events.len() > RUNAWAY_EVENTS
        {
            let last_turn = events.drain(RUNAWAY_EVENTS..).rfind(|it| matches!(it, Event::Turn(_)));
            events.extend(last_turn);
        }
        (answerer, Recording { events, fault, misfit: None })
    }
}

/// Keeps every event, with its detail.
pub struct Recorder(pub Vec<Event>);

impl Listener for Recorder {
    fn wants_detail(&self) -> bool {
        true
    }

    fn hear(&mut self, event: Event) {
        self.0.push(event);
    }
}
