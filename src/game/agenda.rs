//! How far a game is to be played, and the lines of a test that run along the way.
//!
//! The game cannot be suspended, so a test does not call the game: the game calls the test,
//! each time that it reaches the moment which the test is waiting for.

use std::rc::Rc;

use super::Game;
use super::fault::{Halt, Step, Why};
use super::orders::Agenda;
use crate::diagnostic::{Code, Diagnostic};
use crate::program::{Moment, Period, Stage};
use crate::protocol::Event;

#[derive(Default)]
pub struct Progress {
    agenda: Agenda,
    next_stage: usize,
    awaited: Option<Moment>,
}

impl Progress {
    pub fn new(agenda: Agenda) -> Self {
        let awaited = if let Agenda::Until(moment) = agenda { Some(moment) } else { None };
        Self { agenda, next_stage: 0, awaited }
    }
}

impl Game {
    pub fn is_a_test(&self) -> bool {
        matches!(self.progress.agenda, Agenda::Test(_))
    }

    pub fn skips_setup(&self) -> bool {
        matches!(self.progress.agenda, Agenda::Test(test) if self.program().tests[test].skips_setup)
    }

    /// Tells the agenda that a moment has come.
    #[inline]
    pub fn reach(&mut self, end: bool, period: Period) -> Step {
        let turn = self.turn;
        match self.progress.awaited.take_if(|awaited| awaited.is(end, period, turn)) {
            Some(_) if matches!(self.progress.agenda, Agenda::Until(_)) => {
                Err(self.halt(Why::Done))
            }
            Some(_) => self.follow_agenda(),
            None => Ok(()),
        }
    }

    /// Runs a test's lines up to its next `play`.
    pub fn follow_agenda(&mut self) -> Step {
        let Agenda::Test(test) = self.progress.agenda else { return Ok(()) };
        let code = Rc::clone(&self.code);
        let stages = code.program.tests[test].stages.iter().zip(&code.tests[test]);
        for stage in stages.skip(self.progress.next_stage) {
            self.progress.next_stage += 1;
            match stage {
                (_, Some(line)) => {
                    self.run(line, &[])?;
                    self.settle(code.program.tests[test].span)?;
                }
                (Stage::Snapshot(part), _) => self.emit(Event::Snapshot(*part)),
                (Stage::Play(moment), _) => {
                    self.progress.awaited = Some(*moment);
                    return Ok(());
                }
                (Stage::Do { .. }, None) => {}
            }
        }
        Err(self.halt(Why::Done))
    }

    /// Runs what is left of a test once the game is over.
    pub fn finish_agenda(&mut self) -> Step {
        while self.is_a_test() {
            match self.progress.awaited.take() {
                Some(moment) if !moment.is(true, Period::Game, self.turn) => {
                    return Err(self.never_came(moment));
                }
                _ => self.follow_agenda()?,
            }
        }
        Ok(())
    }

    fn never_came(&mut self, moment: Moment) -> Halt {
        let message = format!("the game ended in turn {}, and this moment never came", self.turn);
        let help = "a `play` goes on from where the last one stopped; try an earlier turn, or another `seed`";
        self.fail(Diagnostic::new(Code::TestFailed, moment.span, message).help(help))
    }
}
