//! What the parameters and `let`s of one body stand for.

use super::Wording;
use super::grammar::{Noun, in_passing};
use crate::diagnostic::Span;
use crate::program::{
    Body, Expr, ExprKind, KindId, Local, PlayerId, RoutineId, Slot, StatementKind, Target, Type,
};
use crate::text::wording::spoken;

/// How many calls deep a rule is followed.
const DEEPEST: u32 = 8;

/// How many calls are followed for one step or rule, so that none can take for ever.
const PATIENCE: u32 = 400;

#[derive(Clone)]
pub(super) enum Meaning {
    /// Known before play, as this literal.
    Known(Expr),
    Called(Noun),
}

#[derive(Clone)]
pub(super) struct Frame<'a> {
    pub locals: &'a [Local],
    /// By slot. One with no meaning goes by its own name.
    pub meanings: Vec<Option<Meaning>>,
    /// By slot: how many statements give it a value.
    pub assignments: Vec<u32>,
    pub depth: u32,
}

impl<'a> Frame<'a> {
    pub fn new(locals: &'a [Local], body: Option<&Body>) -> Self {
        let mut assignments = vec![0; locals.len()];
        for statement in body.map(Body::statements).unwrap_or_default() {
            if let StatementKind::Assign(Target::Local(slot), _) = statement.kind {
                assignments[slot.index()] += 1;
            }
        }
        Frame { locals, meanings: vec![None; locals.len()], assignments, depth: 0 }
    }

    pub fn with(&self, slot: Slot, noun: Noun) -> Self {
        let mut frame = self.clone();
        frame.meanings[slot.index()] = Some(Meaning::Called(noun));
        frame
    }

    /// Says who is in a slot, so that their enemy can be named too.
    pub fn know_player(&mut self, slot: Slot, player: PlayerId, span: Span) {
        let player = Expr::new(ExprKind::Member(player.index() as u32), Type::Player, span);
        self.meanings[slot.index()] = Some(Meaning::Known(player));
    }
}

impl<'a> Wording<'a> {
    /// The frame in which a piece of wording starts.
    pub(super) fn begin(&self, locals: &'a [Local], body: Option<&Body>) -> Frame<'a> {
        self.patience.set(PATIENCE);
        Frame::new(locals, body)
    }

    /// The frame of a routine that is called with these arguments.
    pub(super) fn enter(
        &self,
        id: RoutineId,
        arguments: &[Option<Expr>],
        caller: &Frame<'a>,
    ) -> Option<Frame<'a>> {
        self.patience.set(self.patience.get().checked_sub(1).filter(|_| caller.depth < DEEPEST)?);
        let routine = &self.program.routines[id];
        let mut frame = Frame::new(&routine.locals, Some(&routine.body));
        frame.depth = caller.depth + 1;
        for (slot, parameter) in routine.written_parameters().iter().enumerate() {
            frame.meanings[slot] = match arguments.get(slot).and_then(Option::as_ref) {
                _ if frame.assignments[slot] > 0 => None,
                Some(argument) => self.meaning(argument, caller),
                None => parameter.default.as_ref().and_then(|value| self.meaning(value, &frame)),
            };
        }
        Some(frame)
    }

    fn meaning(&self, value: &Expr, frame: &Frame<'a>) -> Option<Meaning> {
        let known = self.known(value, frame).map(Meaning::Known);
        known.or_else(|| self.noun(value, frame).map(Meaning::Called))
    }

    /// Gives a `let` that never changes its value, if that is known. Says whether it was.
    pub(super) fn learn(&self, target: &Target, value: &Expr, frame: &mut Frame<'a>) -> bool {
        match *target {
            Target::Local(slot) if frame.assignments[slot.index()] == 1 => {
                let known = self.known(value, frame).map(Meaning::Known);
                frame.meanings[slot.index()] = known;
                frame.meanings[slot.index()].is_some()
            }
            Target::Local(_) => false,
            Target::Variable(variable, _) => self.is_known_let(variable),
        }
    }

    pub(super) fn local(&self, slot: Slot, frame: &Frame<'a>) -> Option<Noun> {
        let local = &frame.locals[slot.index()];
        match &frame.meanings[slot.index()] {
            Some(Meaning::Called(noun)) => Some(noun.clone()),
            Some(Meaning::Known(value)) => self.noun(value, frame),
            None => Some(Noun::the(&self.plain_name(&local.name, &local.ty))),
        }
    }

    /// A name such as `f` says less than its type does.
    pub(super) fn plain_name(&self, name: &str, of: &Type) -> String {
        match of {
            Type::Piece(kind) if name.len() < 3 || self.program.kinds[*kind].name == name => {
                self.kind(*kind)
            }
            Type::Player | Type::Point | Type::Edge | Type::Area if name.len() < 3 => {
                self.program.type_name(of)
            }
            _ => spoken(name),
        }
    }

    /// `camp follower`.
    pub(super) fn kind(&self, id: KindId) -> String {
        let kind = &self.program.kinds[id];
        match kind.blueprint {
            _ if id == KindId::TERRAIN => "piece of terrain".to_owned(),
            Some(blueprint) => {
                let title = &self.program.blueprints[blueprint].title;
                let articles = ["The ", "the ", "A ", "An "];
                in_passing(articles.iter().find_map(|it| title.strip_prefix(it)).unwrap_or(title))
            }
            None => spoken(&kind.name),
        }
    }
}

pub(super) fn is_slot(expr: &Expr, slot: Slot) -> bool {
    matches!(expr.kind, ExprKind::Local(it) if it == slot)
}

pub(super) fn mentions(expr: &Expr, slot: Slot) -> bool {
    expr.any(&|part| is_slot(part, slot))
}
