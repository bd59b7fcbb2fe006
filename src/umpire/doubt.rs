//! Finding that something cannot be known, and remembering what the players said of it.

use std::rc::Rc;
use std::sync::Arc;

use crate::analysis::{Aspect, Effects, Fact};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::game::Game;
use crate::game::fault::{Halt, Step};
use crate::game::show::Voice;
use crate::game::word::Word;
use crate::program::{KindId, Owner, Refereeing, RoutineId, State, Type, VariableId};
use crate::text::wording::spoken;

/// What a `let` holds when its value could not be known. No real value is this word.
pub const LOST: Word = Word(1 << 32);

/// What the referee is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Something that is plain to see on the table.
    Sight,
    /// An army list.
    List,
    /// The result of an earlier statement that was left to the players.
    Lost,
}

/// Which questions may be asked. Inside something that can be asked as a whole, its parts are not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Licence {
    None,
    /// Only those that the scenario words itself, with `asking`.
    Worded,
    #[default]
    Any,
}

/// What an answer is about.
#[derive(Clone, PartialEq)]
pub struct Topic {
    /// Where the question comes from.
    pub origin: Span,
    pub about: Vec<Word>,
    /// The question, where `about` is not enough to tell it from others.
    pub words: String,
    /// Whether the answer holds however the miniatures move.
    pub lasting: bool,
}

impl Topic {
    pub(super) fn of(origin: Span, about: Vec<Word>) -> Self {
        Self { origin, about, words: String::new(), lasting: false }
    }

    pub(super) fn worded(words: &str) -> Self {
        Self { words: words.to_owned(), ..Self::of(Span::default(), Vec::new()) }
    }
}

impl Game {
    /// Unwinds for want of knowledge. The fault is seen only if nothing catches it.
    pub(super) fn cannot_know(&mut self, gap: Gap, span: Span) -> Halt {
        self.book().gap = Some(gap);
        let fault =
            Diagnostic::new(Code::Fault, span, "the referee cannot know this at a real table");
        self.fail(fault.help("put it in a `define` that ends with `, asking \"…?\"`"))
    }

    /// Does some work, asking no more than this allows, and catches a gap in it.
    pub(super) fn attempt<T>(
        &mut self,
        licence: Licence,
        work: impl FnOnce(&mut Game) -> Step<T>,
    ) -> Step<Result<T, Gap>> {
        let book = self.book();
        let outer = (book.licence, std::mem::take(&mut book.makes_do));
        book.licence = book.licence.min(licence);
        let result = work(self);
        let book = self.book();
        (book.licence, book.makes_do) = outer;
        match (result, book.gap.take()) {
            (Err(Halt), Some(gap)) => {
                self.recover();
                Ok(Err(gap))
            }
            (result, _) => result.map(Ok),
        }
    }

    /// Works something out from the pieces that the referee knows of, army lists or no.
    pub(super) fn making_do<T>(&mut self, work: impl FnOnce(&mut Game) -> Step<T>) -> Step<T> {
        let outer = std::mem::replace(&mut self.book().makes_do, true);
        let result = work(self);
        self.book().makes_do = outer;
        result
    }

    pub(super) fn recollect(&mut self, topic: &Topic) -> Option<Word> {
        self.book().answers.iter().find(|(known, _)| known == topic).map(|&(_, answer)| answer)
    }

    pub(super) fn note(&mut self, topic: Topic, answer: Word) {
        self.book().answers.push((topic, answer));
    }

    /// Fills a gap from memory or, if questions of this sort are allowed here, by asking.
    pub(super) fn fill(
        &mut self,
        (gap, span): (Gap, Span),
        sort: Licence,
        topic: Topic,
        answer: &Type,
        question: impl FnOnce(&mut Game) -> Step<String>,
    ) -> Step<Word> {
        if let Some(answer) = self.recollect(&topic) {
            return Ok(answer);
        }
        let allowed = self.book().licence >= sort && super::is_answerable(answer);
        if !allowed || (sort == Licence::Any && !self.is_worth_asking(gap)) {
            return Err(self.cannot_know(gap, span));
        }
        let question = question(self)?;
        self.ask_about(topic, question, answer, span)
    }

    /// The same, with a question that the referee words.
    pub(super) fn fill_plainly(
        &mut self,
        gap: Gap,
        question: String,
        answer: &Type,
        span: Span,
    ) -> Step<Word> {
        self.fill((gap, span), Licence::Any, Topic::worded(&question), answer, |_| Ok(question))
    }

    /// The miniatures may have moved. What was said of a piece that has left the board still holds.
    pub(super) fn forget(&mut self) {
        let mut answers = std::mem::take(&mut self.book().answers);
        let gone = |topic: &Topic| {
            let of_a_piece = |id: &RoutineId| self.program().routines[*id].span == topic.origin;
            self.tabletop().epitaphs.iter().any(of_a_piece)
                && (topic.about.first().and_then(|piece| self.piece_at(*piece)))
                    .is_some_and(|piece| matches!(piece.state, State::Destroyed | State::Withdrawn))
        };
        answers.retain(|(topic, _)| topic.lasting || gone(topic));
        self.book().answers = answers;
    }

    pub(super) fn set_lost(&mut self, variable: VariableId, owner: Word, gap: Option<Gap>) {
        let gap = gap.filter(|_| !self.program().is_kept_by_the_engine(variable));
        let all = &mut self.book().lost;
        all.retain(|&(other, whose, _)| (other, whose) != (variable, owner));
        all.extend(gap.map(|gap| (variable, owner, gap)));
    }

    /// The same, whoever's it is.
    pub(super) fn lose(&mut self, variable: VariableId, gap: Gap) {
        let owners = match self.program().variables[variable].owner {
            Owner::Game => return self.set_lost(variable, Word::NOTHING, Some(gap)),
            Owner::Player => self.program().sides.len(),
            Owner::Piece(_) => self.piece_count(),
        };
        (0..owners).for_each(|owner| self.set_lost(variable, Word::member(owner), Some(gap)));
    }

    /// The miniatures have played some code. Whatever it might have set, moved or given away is unknown.
    pub(super) fn doubt(&mut self, skipped: &Effects) {
        let program = Arc::clone(&self.code.program);
        let Some(Refereeing { unseen, untracked, .. }) = &program.refereeing else { return };
        let is_unseen = |fact| skipped.changes.places(fact).any(|at| unseen.contains(&at));
        for &variable in skipped.changes.variables().difference(untracked) {
            if is_unseen(Fact::Variable(variable)) {
                self.lose(variable, Gap::Sight);
                self.book().answers.retain(|(it, _)| it.origin != program.variables[variable].span);
            }
        }
        // What the library moves, whatever its kind, is what it was given to place.
        let mut moves = skipped.changes.places(Fact::Piece(Aspect::Place, KindId::PIECE));
        if moves.any(|at| unseen.contains(&at) && !program.in_library(at)) {
            self.book().located.clear();
        }
        let given = skipped.changes.kinds(Aspect::Owner).into_iter();
        self.book()
            .turncoats
            .extend(given.filter(|&kind| is_unseen(Fact::Piece(Aspect::Owner, kind))));
    }

    /// A variable's value, from the players if the referee has not kept track of it.
    pub(super) fn refereed_read(&mut self, id: VariableId, owner: Word, span: Span) -> Step<Word> {
        let stored = self.stored(id, owner, span)?;
        let code = Rc::clone(&self.code);
        let (variable, asking) = (&code.program.variables[id], &code.extras().asking[id.index()]);
        let lost = self.book().lost.iter().find(|it| (it.0, it.1) == (id, owner)).map(|it| it.2);
        let untracked = self.tabletop().untracked.contains(&id).then_some(Gap::Sight);
        let Some(gap) = lost.or(untracked) else { return Ok(stored) };
        let is_doubted = lost == Some(Gap::Sight);
        let topic = Topic { lasting: is_doubted, ..Topic::of(variable.span, vec![owner]) };
        let Some(asking) = asking else {
            if !is_doubted {
                return Err(self.cannot_know(gap, span));
            }
            let whose = match variable.owner {
                Owner::Game => String::new(),
                Owner::Player => format!(" for {}", self.show(owner, &Type::Player, Voice::Prose)),
                Owner::Piece(_) => format!(" for {}", self.place_name(owner)),
            };
            let question = format!("As things stand, {}{whose}?", spoken(&variable.name));
            return self.fill((gap, span), Licence::Any, topic, &variable.ty, |_| Ok(question));
        };
        self.fill((gap, span), Licence::Worded, topic, &variable.ty, |game| {
            game.run(asking, &[owner]).map(|text| game.heap.text(text).to_owned())
        })
    }
}
