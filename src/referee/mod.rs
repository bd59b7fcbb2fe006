//! The referee of a game on a real table. It does no I/O: it is given each line that is typed,
//! and says what to save and what to show.
//!
//! Its only state is the list of answers. After each one the game is played again from the start,
//! which takes no time without the `simulated` blocks, and so undo and resume need no code of their own.

mod amend;
mod asking;
mod commands;
mod dialogue;
mod prompt;
mod record;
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

use crate::diagnostic::{Code, Diagnostic, Message};
use crate::engine::{Engine, Quotation};
use crate::english::{Gist, Wording};
use crate::geometry::{Point, inches};
use crate::program::Program;
use crate::protocol::{Event, Form, Notice, Query};
use crate::save::{Entry, Header, Misfit, Players, Said, Seal};
pub use amend::Given;
pub use commands::Command;
pub use record::{Question, QuestionKind, Record, Remark};
pub use rules::{Rule, ScoreLine, Scorecard};
use sitting::{Item, Sitting};

const NOT_UTF_8: &str = "That line is not UTF-8, and was not taken. If it comes from a file, save \
    that as UTF-8: in Notepad, choose Save As, and UTF-8 under Encoding.";

/// The referee of one game on a real table. It belongs to one thread.
pub struct Referee {
    engine: Engine,
    /// The game as it is simulated, from which its rules are worded.
    rulebook: Rc<Engine>,
    seed: u64,
    sitting: Sitting,
    unsaved: Vec<Entry>,
    /// What the save lacks before those, and the seal that follows it.
    save: (String, Seal),
    pub(crate) is_resumed: bool,
    later: Vec<amend::Later>,
    /// An unlikely answer that has been queried, and is taken if it is typed again.
    queried: Option<Said>,
}

/// What comes of a typed line, to be shown by [`Referee::text`] or [`Referee::records`].
#[derive(Debug)]
pub struct Reply {
    /// What the referee made of it.
    pub response: Response,
    /// How much had been said before the line, and where its screen began.
    position: usize,
    screen: usize,
}

/// What a referee makes of a typed line.
#[derive(Debug)]
#[non_exhaustive]
pub enum Response {
    /// The game has gone on. There may be something to add about the rest of the line.
    Accepted(Option<String>),
    /// The game has gone back, past this.
    Undone(String),
    /// An earlier answer has been changed, and the game has gone on again from there.
    #[expect(missing_docs)]
    Amended { text: String, position: usize },
    /// The answer to `amend` by itself.
    Answers(Vec<Given>),
    /// The answer to `score`.
    Score(Scorecard),
    /// The answer to `rules`.
    Rules(Vec<Rule>),
    /// The answer to `help`.
    Help(Vec<Command>),
    /// Why nothing was done.
    Refused(String),
    /// The players are stopping for now.
    Quit,
}

impl Referee {
    /// The program is the header's. The answers are taken as far as they fit.
    pub(crate) fn new(
        program: Program,
        header: &Header,
        answers: Vec<Entry>,
    ) -> (Self, Option<Misfit>) {
        let (rulebook, seed) = (Rc::new(Engine::new(Arc::new(program.clone()))), header.seed);
        let mut for_referee = program.for_referee(|program, player| {
            matches!(&header.players, Players::People { listed } if listed.contains(&program.sides[player].name))
        });
        // Its saves have no answers about what the miniatures changed: it took that to be nothing.
        if let Some(refereeing) =
            for_referee.refereeing.as_mut().filter(|_| header.version == "0.1.0")
        {
            refereeing.unseen.clear();
        }
        // The game is played many times over, and says the same things each time.
        let (source, said) = (Rc::clone(&rulebook), RefCell::new(BTreeMap::new()));
        let phrasebook = move |it: &Quotation<'_>| {
            let mut said = said.borrow_mut();
            let known = said.entry((it.expr.span, it.names.to_vec(), it.asked));
            String::clone(known.or_insert_with(|| Wording::new(&source).quotation(it)))
        };
        let engine = Engine::for_referee(Arc::new(for_referee), Box::new(phrasebook));
        let mut given = answers.len();
        let mut sitting = Sitting::of(&engine, seed, answers);
        let misfit = sitting.misfit.take();
        if let Some(misfit) = &misfit {
            given = misfit.index;
            sitting = Sitting::of(&engine, seed, sitting.entries[..given].to_vec());
        }
        let unsaved = sitting.entries[given..].to_vec();
        let (save, is_resumed, later, queried) = Default::default();
        (
            Referee { engine, rulebook, seed, sitting, unsaved, save, is_resumed, later, queried },
            misfit,
        )
    }

    pub(crate) fn save_after(&mut self, text: String, seal: Seal) {
        self.save = (text, seal);
    }

    fn program(&self) -> &Program {
        self.engine.program()
    }

    /// Their names, in order.
    pub fn players(&self) -> Vec<String> {
        let program = self.program();
        program.players().map(|player| program.sides[player].name.clone()).collect()
    }

    pub(crate) fn query(&self) -> Option<&Query> {
        self.sitting.prompt.as_ref().map(|prompt| &prompt.query)
    }

    pub(crate) fn diagnostic(&self) -> Option<&Diagnostic> {
        self.sitting.fault.as_ref()
    }

    /// What has stopped the game. `undo` goes back to before it.
    pub fn fault(&self) -> Option<Message> {
        self.diagnostic().map(|fault| fault.told(&self.program().sources))
    }

    /// What the save lacks at its end. It must be stored before anything more is shown.
    pub fn take_unsaved(&mut self) -> String {
        let (text, seal) = &mut self.save;
        text.extend(self.unsaved.drain(..).map(|entry| seal.close(&entry)));
        std::mem::take(text)
    }

    pub(crate) fn events(&self) -> Vec<Event> {
        let event =
            |item: &Item| if let Item::Event(event) = item { Some(event.clone()) } else { None };
        self.sitting.items.iter().filter_map(event).collect()
    }

    pub(crate) fn gist(&self) -> Gist {
        // Only the referee's own program has the stand-ins that its events speak of.
        let mut gist = Gist::of(&self.rulebook);
        gist.program = Arc::clone(self.engine.program());
        gist
    }

    /// Takes an answer to the waiting question, or a command.
    pub fn respond(&mut self, typed: &str) -> Reply {
        let (position, screen) = (self.sitting.items.len(), self.screen_start());
        let response = match self.response(typed.trim()) {
            Response::Accepted(None) => Response::Accepted(self.catch_up()),
            response => response,
        };
        Reply { response, position, screen }
    }

    fn response(&mut self, typed: &str) -> Response {
        if typed.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Response::Refused(NOT_UTF_8.to_owned());
        }
        let is_option = matches!(self.query(), Some(Query { form: Form::Choice(menu), .. }) if typed::exactly(&menu.options, typed).is_some());
        if !is_option && let Some(response) = self.obey(typed) {
            return response;
        }
        if self.query().is_none() {
            return Self::is_over();
        }
        self.take_answer(typed).map_or_else(Response::Refused, |()| Response::Accepted(None))
    }

    fn take_answer(&mut self, typed: &str) -> Result<(), String> {
        let Some(prompt) = &self.sitting.prompt else { return Ok(()) };
        let said = typed::answer(self.program(), prompt, typed).map_err(|why| {
            match prompt.query.secret {
                // Why not might give away what was meant.
                true => "That is not a possible choice.".to_owned(),
                false => self.likely_command(typed).unwrap_or(why),
            }
        })?;
        // It may be a total of several, so it is not refused outright.
        let [corner, opposite] = [Point::default(), self.program().board.centre() * 2.0];
        if let (Form::Length, &Said::Amount(length)) = (&prompt.query.form, &said)
            && length > corner.distance(opposite)
            && self.queried.replace(said.clone()).as_ref() != Some(&said)
        {
            let length = inches(length);
            return Err(format!(
                "{length} is more than the board from corner to corner. If it is right, type it again."
            ));
        }
        self.queried = None;
        self.accept(said, false)
    }

    fn is_over() -> Response {
        Response::Refused(
            "The game is over. `amend` changes an answer, and `undo` goes back a question."
                .to_owned(),
        )
    }

    /// Plays on with one more answer, unless the game will not have it.
    fn accept(&mut self, said: Said, follows: bool) -> Result<(), String> {
        let (before, shown) = (self.sitting.entries.len(), self.sitting.items.len());
        let entry = self
            .sitting
            .prompt
            .iter()
            .map(|prompt| Entry { follows, ..prompt.entry(said.clone()) });
        let entries = self.sitting.entries.iter().cloned().chain(entry).collect();
        let next = Sitting::of(&self.engine, self.seed, entries);
        for item in &next.items[shown..] {
            if let Item::Event(Event::Notice(Notice::Refused(why))) = item {
                return Err(why.clone());
            }
        }
        if let Some(misfit) = &next.misfit {
            return Err(format!("That cannot be used: {}.", misfit.why));
        }
        // What players say of the board cannot be so, if the rules make no sense of it.
        let is_a_fact =
            self.query().is_some_and(|query| !query.subject.is_empty()) && !said.is_command();
        if let Some(fault) = next.fault.as_ref().filter(|it| is_a_fact && it.code == Code::Fault) {
            return Err(format!("The rules cannot go on from that answer: {}.", fault.message));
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
        self.later.clear();
        self.sitting = Sitting::of(&self.engine, self.seed, entries[..last].to_vec());
        self.unsaved.push(Entry::new(String::new(), Said::Undo));
        let query = self.query().into_iter();
        Response::Undone(query.map(|query| asking::undone(self.program(), query, &said)).collect())
    }
}
