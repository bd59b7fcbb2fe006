//! What hangs on a statement, and so whether it is worth a question about an army with no list.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Gap, Licence, lowerer};
use crate::analysis::{Effects, View};
use crate::game::Game;
use crate::game::fault::Step;
use crate::program::{Body, Formula, Program, VariableId};

/// A statement or the body of a hook. It is looked into only if the referee cannot follow it.
pub struct Stake {
    body: Body,
    effects: OnceCell<Effects>,
}

impl Stake {
    pub(super) fn new(body: Body) -> Rc<Stake> {
        Rc::new(Stake { body, effects: OnceCell::new() })
    }

    fn effects(&self, program: &Program) -> &Effects {
        self.effects.get_or_init(|| Effects::of(program, View::Referee, &self.body))
    }
}

impl Game {
    pub(super) fn with_stake<T>(
        &mut self,
        stake: Option<&Rc<Stake>>,
        work: impl FnOnce(&mut Game) -> Step<T>,
    ) -> Step<T> {
        let outer = std::mem::replace(&mut self.book().stake, stake.cloned());
        let result = work(self);
        self.book().stake = outer;
        result
    }

    /// Of armies that it does not follow, the referee asks only for the sake of the result.
    pub(super) fn is_worth_asking(&mut self, gap: Gap) -> bool {
        let Some(stake) = self.book().stake.clone().filter(|_| gap != Gap::Sight) else {
            return true;
        };
        let effects = stake.effects(self.program());
        let decides = |variable: &VariableId| {
            self.tabletop().decisive.contains(variable)
                || self.program().is_kept_by_the_engine(*variable)
        };
        effects.may_score() || effects.changes.variables().iter().any(decides)
    }

    /// Leaves something to the players: they hear its prose, and what it would have set is unknown.
    pub(super) fn give_up(&mut self, stake: &Stake) -> Step {
        let code = Rc::clone(&self.code);
        let effects = stake.effects(&code.program);
        effects.changes.variables().into_iter().for_each(|variable| self.lose(variable, Gap::Lost));
        for line in &effects.prose {
            let line =
                lowerer(&code, &[]).formula(&Formula { locals: Vec::new(), value: line.clone() });
            if let Ok(text) = self.attempt(Licence::None, |game| game.run(&line, &[]))? {
                self.read_out(self.heap.text(text).to_owned());
            }
        }
        Ok(())
    }
}
