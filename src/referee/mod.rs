//! The referee of a game on a real table. It does no I/O: it is given each line that is typed,
//! and says what to save and what to show.
//!
//! Its only state is the list of answers. After each one the game is played again from the start,
//! which takes no time without the `simulated` blocks, and so undo and resume need no code of their own.

mod asking;
mod commands;
mod json;
mod prompt;
mod rules;
mod screen;
mod sitting;
#[cfg(test)]
mod tests;
mod typed;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::save::{Entry, Misfit, Said};
use crate::diagnostic::Diagnostic;
use crate::engine::{Engine, Quotation};
use crate::english::{Gist, Wording};
use crate::program::Program;
use crate::protocol::{Event, Form, Notice, Query};
pub use screen::Echo;
use sitting::{Item, Sitting};
pub use typed::Typist;

pub struct Referee {
    engine: Engine,
    /// The game as it is simulated, from which its rules are worded.
    rulebook: Rc<Engine>,
    seed: u64,
    sitting: Sitting,
    unsaved: Vec<Entry>,
}

/// What comes of a typed line.
pub enum Response {
    /// The game has gone on. There may be something to add about the rest of the line.
    Accepted(Option<String>),
    /// The game has gone back, past this.
    Undone(String),
    /// What was asked for, in lines.
    Told(String),
    /// Why nothing was done.
    Refused(String),
    Quit,
}

impl Referee {
    /// `listed` names the players whose army lists are followed. The answers are taken as far as they fit.
    pub fn new(
        program: Program,
        listed: &[String],
        seed: u64,
        answers: Vec<Entry>,
    ) -> (Self, Option<Misfit>) {
        let rulebook = Rc::new(Engine::new(Arc::new(program.clone())));
        let for_table =
            program.for_table(|program, player| listed.contains(&program.sides[player].name));
        // The game is played many times over, and says the same things each time.
        let (source, said) = (Rc::clone(&rulebook), RefCell::new(BTreeMap::new()));
        let phrasebook = move |it: &Quotation<'_>| {
            let mut said = said.borrow_mut();
            let known = said.entry((it.expr.span, it.names.to_vec(), it.asked));
            String::clone(known.or_insert_with(|| Wording::new(&source).quotation(it)))
        };
        let engine = Engine::for_table(Arc::new(for_table), Box::new(phrasebook));
        let mut given = answers.len();
        let mut sitting = Sitting::of(&engine, seed, answers);
        let misfit = sitting.misfit.take();
        if let Some(misfit) = &misfit {
            given = misfit.index;
            sitting = Sitting::of(&engine, seed, sitting.entries[..given].to_vec());
        }
        let unsaved = sitting.entries[given..].to_vec();
        (Referee { engine, rulebook, seed, sitting, unsaved }, misfit)
    }

    pub fn program(&self) -> &Program {
        self.engine.program()
    }

    /// The question that is waiting. There is none once the game has ended or met a fault.
    pub fn question(&self) -> Option<&Query> {
        self.sitting.prompt.as_ref().map(|prompt| &prompt.query)
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.sitting.fault.as_ref()
    }

    /// How much has been said so far: a place to show the game from.
    pub fn position(&self) -> usize {
        self.sitting.items.len()
    }

    /// The lines that the save lacks. They must be on disk before anything more is shown.
    pub fn take_unsaved(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.unsaved)
    }

    pub fn events(&self) -> Vec<Event> {
        let event =
            |item: &Item| if let Item::Event(event) = item { Some(event.clone()) } else { None };
        self.sitting.items.iter().filter_map(event).collect()
    }

    pub fn gist(&self) -> Gist {
        Gist::of(&self.rulebook)
    }

    pub fn respond(&mut self, typed: &str, typist: Typist) -> Response {
        let typed = typed.trim();
        let is_option = matches!(self.question(), Some(Query { form: Form::Choice(menu), .. }) if typed::exactly(&menu.options, typed).is_some());
        if !is_option && let Some(response) = self.obey(typed) {
            return response;
        }
        let Some(prompt) = &self.sitting.prompt else { return Self::is_over() };
        match typed::answer(self.program(), prompt, typed, typist) {
            Ok(said) => self
                .accept(said, false)
                .map_or_else(Response::Refused, |()| Response::Accepted(None)),
            // Why not might give away what was meant.
            Err(_) if prompt.query.secret => {
                Response::Refused("That is not a possible choice.".to_owned())
            }
            Err(why) => Response::Refused(self.likely_command(typed).unwrap_or(why)),
        }
    }

    fn is_over() -> Response {
        Response::Refused(
            "The game is over. `undo` goes back a question, and any command works there."
                .to_owned(),
        )
    }

    /// Plays on with one more answer, unless the game will not have it.
    fn accept(&mut self, said: Said, follows: bool) -> Result<(), String> {
        let (before, shown) = (self.sitting.entries.len(), self.position());
        let entry = self
            .sitting
            .prompt
            .iter()
            .map(|prompt| Entry { follows, ..prompt.entry(said.clone()) });
        let entries = self.sitting.entries.iter().cloned().chain(entry).collect();
        let next = Sitting::of(&self.engine, self.seed, entries);
        for item in &next.items[shown..] {
            if let Item::Event(Event::Table(Notice::Refused(why))) = item {
                return Err(why.clone());
            }
        }
        if let Some(misfit) = &next.misfit {
            return Err(format!("That cannot be used: {}.", misfit.why));
        }
        self.unsaved.extend_from_slice(&next.entries[before..]);
        self.sitting = next;
        Ok(())
    }

    fn undo(&mut self) -> Response {
        let entries = &self.sitting.entries;
        let Some(last) = entries.iter().rposition(|entry| !entry.follows) else {
            return Response::Refused("There is nothing to undo.".to_owned());
        };
        let said = entries[last].answer.clone();
        self.sitting = Sitting::of(&self.engine, self.seed, entries[..last].to_vec());
        self.unsaved.push(Entry::new(String::new(), Said::Undo));
        let query = self.question().into_iter();
        Response::Undone(query.map(|query| asking::undone(self.program(), query, &said)).collect())
    }
}
