//! When the referee speaks, and when it waits for the miniatures.

use std::rc::Rc;

use super::{Gap, Licence};
use crate::analysis::{Aspect, Effects, Fact};
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::Step;
use crate::game::node::{Chunk, Node};
use crate::game::word::Word;
use crate::program::{KindId, Period, PhaseId, RuleId, RuleSort, Trigger};
use crate::protocol::{Form, Notice, Query};
use crate::text::wording::spoken;

impl Game {
    /// What the referee does at a moment, before its hooks and scores.
    pub(super) fn refereed_moment(&mut self, end: bool, period: Period) -> Step {
        match (end, period) {
            (false, _) => self.open_period(period),
            (true, Period::Game) => {
                self.book().in_progress = false;
                let code = Rc::clone(&self.code);
                let last =
                    code.program.scorings.iter().filter(|line| line.moment.period == Period::Game);
                last.into_iter().try_for_each(|line| self.recall(line.rule))
            }
            (true, Period::Phase(phase)) if self.closes_the_turn(phase) => self.wait_for_turn(),
            (true, Period::Phase(phase)) if self.needs_actions_first(phase) => {
                let name = spoken(&self.program().phases[phase].name);
                self.wait(format!("Is the {name} phase over?"), self.program().turns.span)
            }
            (true, Period::PlayerTurn | Period::Turn) => self.wait_for_turn(),
            (true, Period::Setup) => {
                self.take_deployment_as_done();
                self.wait("Is the set-up done?".to_owned(), self.program().turns.span)
            }
            (true, Period::Phase(_) | Period::AnyPhase) => Ok(()),
        }
    }

    fn open_period(&mut self, period: Period) -> Step {
        let code = Rc::clone(&self.code);
        let book = self.book();
        book.in_progress = true;
        if matches!(period, Period::Turn | Period::PlayerTurn) {
            book.open.clear();
        }
        if !matches!(period, Period::Setup | Period::Game) {
            self.give_work();
        }
        self.forget();
        for (index, rule) in code.program.rules.iter().enumerate() {
            if rule.during.iter().any(|during| during.covers(period)) {
                self.recall_if(RuleId::new(index), &[])?;
            }
        }
        if let Period::Phase(phase) = period {
            self.open_actions(phase)?;
        }
        Ok(())
    }

    fn closes_the_turn(&self, phase: PhaseId) -> bool {
        let order = self.heap.items_of(self.own(self.program().roots.phases));
        order.last().is_some_and(|last| last.index() == phase.index())
    }

    /// Whether something at the end of a phase may depend on the actions taken in it.
    fn needs_actions_first(&self, phase: PhaseId) -> bool {
        let (program, period) = (self.program(), Period::Phase(phase));
        let timed = program.hooks.iter().filter_map(|hook| match &hook.trigger {
            Trigger::At(moment) => Some(moment),
            Trigger::Call { .. } => None,
        });
        let mut moments = timed.chain(program.scorings.iter().map(|scoring| &scoring.moment));
        program.actions.iter().any(|action| action.during.covers(period))
            && moments.any(|moment| moment.is(true, period, self.turn()))
    }

    fn wait_for_turn(&mut self) -> Step {
        if self.book().unfinished.is_some() {
            self.remind_of_victory()?;
        }
        let question = match self.active() {
            Some(player) => format!("Is {}'s turn over?", self.side_name(player)),
            None => format!("Is turn {} over?", self.turn()),
        };
        self.wait(question, self.program().turns.span)
    }

    pub(super) fn give_work(&mut self) {
        self.book().unfinished = Some(self.prompts());
    }

    fn give_work_in_setup(&mut self) {
        if self.turn() == 0 {
            self.give_work();
        }
    }

    /// Gives the players time, if they have been given anything to do. In the set-up, any question
    /// since then has done so.
    fn wait(&mut self, question: String, span: Span) -> Step {
        let Some(prompts) = self.book().unfinished else { return Ok(()) };
        if self.turn() > 0 || prompts == self.prompts() {
            self.forget();
            self.query(&Query::open(question, Form::Next), span)?;
        }
        self.book().unfinished = None;
        Ok(())
    }

    pub(super) fn walk_through(&mut self, step: &Node, span: Span) -> Step<Word> {
        self.book().step_began = self.prompts();
        step.get(self)?;
        self.wait("Is that done?".to_owned(), span).map(|()| Word::ZERO)
    }

    /// Prose that follows a step's questions only explains them.
    pub(super) fn read_out(&mut self, prose: String) {
        if self.book().step_began == self.prompts() {
            self.give_work_in_setup();
        }
        self.notify(Notice::Prose(prose));
    }

    /// In place of a `simulated` block, recalls the rules of the hooks that it would have met.
    pub(super) fn leave_to_miniatures(&mut self, skipped: &Effects) -> Step {
        // A script's `push` may be an array's, so it does not show that every piece is deployed.
        let sets_down = skipped.changes.has(Fact::Piece(Aspect::State, KindId::PIECE));
        let moved = skipped.changes.kinds(Aspect::Place).into_iter();
        self.book().deployed.extend(moved.filter(|&kind| sets_down || kind != KindId::PIECE));
        let code = Rc::clone(&self.code);
        self.doubt(skipped);
        self.give_work_in_setup();
        let mut recalled = Vec::new();
        for hook in skipped.hooks() {
            let rule = code.program.hooks[hook].rule;
            if !recalled.contains(&rule)
                && self.recall_if(rule, &code.extras().hook_clauses[hook])?
            {
                recalled.push(rule);
            }
        }
        Ok(())
    }

    /// Something could not be followed. The players are told so once for each rule.
    pub(super) fn hand_over(&mut self, gap: Gap) {
        self.give_work_in_setup();
        let Some(rule) = self.running_rule() else {
            return;
        };
        if self.book().handed_over.insert(rule) {
            let why = if gap == Gap::List { "Without army lists" } else { "From here" };
            let title = &self.program().rules[rule].title;
            self.notify(Notice::Reminder(format!(
                "{why} the referee cannot follow all of {title}: see to it yourselves."
            )));
        }
    }

    /// Whether none of some clauses is known to be false. Nobody is asked.
    pub(super) fn may_hold(&mut self, clauses: &[Chunk], arguments: &[Word]) -> Step<bool> {
        let mut certain = true;
        for clause in clauses {
            match self.attempt(Licence::None, |game| game.run(clause, arguments)) {
                Ok(Ok(holds)) if !holds.truth() => return Ok(false),
                Ok(known) => certain &= known.is_ok(),
                Err(halt) if certain && !arguments.is_empty() => return Err(halt),
                // The clause that would have guarded this one was not tested.
                Err(_) => self.recover(),
            }
        }
        Ok(true)
    }

    pub(super) fn may_be_in_force(&mut self, rule: RuleId) -> Step<bool> {
        let code = Rc::clone(&self.code);
        self.may_hold(code.rules[rule.index()].as_slice(), &[])
    }

    pub(super) fn recall_if(&mut self, rule: RuleId, clauses: &[Chunk]) -> Step<bool> {
        let bears = self.may_be_in_force(rule)? && self.may_hold(clauses, &[])?;
        if bears { self.recall(rule).map(|()| true) } else { Ok(false) }
    }

    pub(super) fn recall(&mut self, rule: RuleId) -> Step {
        let code = Rc::clone(&self.code);
        if matches!(code.program.rules[rule].sort, RuleSort::Tactics(_)) {
            return Ok(());
        }
        let mut lines = Vec::new();
        for line in &code.extras().prose[rule.index()] {
            let text = self.attempt(Licence::None, |game| game.run(line, &[]))?;
            lines.extend(text.ok().map(|text| self.heap.text(text).to_owned()));
        }
        self.notify(Notice::Rule { rule, prose: lines.join(" ") });
        Ok(())
    }
}
