//! The game at a real table, where the miniatures are the truth.
//!
//! The same closures run as in a simulation, less the `simulated` blocks. Whatever needs something
//! that only the players can see unwinds with a [`Gap`], as far as the nearest place that can be put
//! as one question. If there is none, that statement is left to the players.

mod action;
mod adapt;
mod builtin;
mod clock;
mod command;
mod doubt;
mod lower;
mod placing;
mod query;
mod seam;
mod stake;

use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::game::Game;
use crate::game::code::Code;
use crate::game::node::Chunk;
use crate::game::word::Word;
use crate::geometry::Point;
use crate::program::{
    Expr, KindId, Local, PhaseId, PlayerId, Refereeing, RuleId, Slot, VariableId,
};
use crate::protocol::{Event, Notice, PieceId};
pub use adapt::program;
use doubt::{Gap, LOST, Licence, Topic};
use lower::lowerer;
use placing::Spot;
use query::is_answerable;
use stake::Stake;

/// An expression to be put into English.
pub struct Quotation<'a> {
    pub locals: &'a [Local],
    pub expr: &'a Expr,
    /// What to call those locals that have a value just now.
    pub names: &'a [(Slot, String)],
    /// Whether it is wanted as a question.
    pub asked: bool,
}

/// English is the business of reports, which come after the engine, so it is lent from there.
pub type Phrasebook = Box<dyn Fn(&Quotation<'_>) -> String>;

/// The code that only a table needs.
struct Extras {
    phrasebook: Phrasebook,
    /// By rule.
    prose: Vec<Vec<Chunk>>,
    /// By hook: the clauses of its `when` that are not about its arguments.
    hook_clauses: Vec<Vec<Chunk>>,
    /// By action: the clauses of its `when`.
    action_clauses: Vec<Vec<Chunk>>,
    /// By variable.
    asking: Vec<Option<Chunk>>,
    /// Each victory condition, as it is before it can be declared.
    conditions: Vec<Chunk>,
}

/// What the referee keeps in mind.
#[derive(Default)]
struct Book {
    /// Why the game is unwinding, if it is for want of knowledge.
    gap: Option<Gap>,
    pub licence: Licence,
    /// Whether the pieces that the referee knows of will do for a whole army.
    pub makes_do: bool,
    /// Whether the running body owes a result, so that none of it can be left to the players.
    pub owes_result: bool,
    /// What is being worked out, unless that is a score.
    stake: Option<Rc<Stake>>,
    answers: Vec<(Topic, Word)>,
    /// The variables that were last given a value which the referee could not know.
    lost: Vec<(VariableId, Word, Gap)>,
    /// The kinds that may have changed sides, unseen.
    turncoats: BTreeSet<KindId>,
    /// The pieces whose exact places are known.
    located: BTreeSet<PieceId>,
    corner: Option<Point>,
    /// The rules of which the players have been told that they must follow them themselves.
    handed_over: BTreeSet<RuleId>,

    /// If the players have something to do, how many prompts there had been when they were told.
    unfinished: Option<usize>,
    /// How many prompts there had been when this step of the set-up began.
    step_began: usize,
    /// The actions whose phases have come in this turn, each with whose phase it was.
    open: Vec<(usize, PhaseId, Option<PlayerId>)>,
    /// Whether a command is still asking whom it is about.
    unsettled: bool,
    /// The kinds that the players have been left to place in the set-up.
    deployed: BTreeSet<KindId>,
    declared: Vec<(usize, PlayerId)>,
    /// From the start of the set-up until the end of the game is scored.
    in_progress: bool,
}

impl Game {
    fn book(&mut self) -> &mut Book {
        let book = self.book.get_or_insert_with(|| Box::new(Book::default()));
        book.downcast_mut().expect("only the umpire keeps a book")
    }

    /// The corner that players last chose, from which they would sooner measure.
    fn corner(&self) -> Option<Point> {
        self.book.as_ref()?.downcast_ref::<Book>()?.corner
    }

    fn tabletop(&self) -> &Refereeing {
        self.program().refereeing.as_ref().expect("only a program for a table has this code")
    }

    fn notify(&mut self, notice: Notice) {
        self.emit(Event::Notice(notice));
    }

    fn english(
        &self,
        expr: &Expr,
        locals: &[Local],
        names: &[(Slot, String)],
        asked: bool,
    ) -> String {
        (self.code.extras().phrasebook)(&Quotation { locals, expr, names, asked })
    }

    fn side_name(&self, side: PlayerId) -> String {
        self.program().sides[side].name.clone()
    }

    fn is_unlisted(&self, side: PlayerId) -> bool {
        self.tabletop().stand_ins[side.index()].is_some()
    }

    /// Whether a piece stands for a unit that is on no list.
    fn is_stand_in(&self, piece: Word) -> bool {
        let blueprint = piece.piece().map(|piece| self.blueprint_id(piece));
        blueprint.is_some() && self.tabletop().stand_ins.contains(&blueprint)
    }
}

impl Code {
    fn extras(&self) -> &Extras {
        let umpire = self.umpire.as_deref().and_then(|umpire| (umpire as &dyn Any).downcast_ref());
        umpire.expect("only an engine with an umpire has this code")
    }
}
