//! Looking at a game from outside it: values before play, and areas once some of it is played.

use super::{Engine, Orders, Played};
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::heap::run;
use crate::game::word::{Place, Word};
use crate::geometry::{Area, Edge};
use crate::lower::Lowerer;
use crate::program::{
    Body, Builtin, DiceExpr, Expr, ExprKind, Formula, Local, RoutineId, Statement, StatementKind,
    TextPart, Type,
};
use crate::protocol::{Answerer, Listener};

/// A longer list is of no use to a reader, and slow to hand round as a literal.
const LONGEST_LIST: usize = 1_000;
/// The steps that any value may take, however many those before it took.
const ENOUGH: i64 = 10_000;

impl Engine {
    /// Works something out before set-up. It gets half the steps that are left for that.
    fn foresee<T>(&self, work: impl FnOnce(&mut Game) -> Option<T>) -> Option<T> {
        let mut game = Game::vacant(&self.code);
        let begun = game.begin(&Orders::default(), ENOUGH + self.foresight.get() / 2);
        let result = begun.ok().and_then(|()| work(&mut game));
        let is_sound = game.settle(Span::default()).is_ok();
        let beyond = game.steps_taken() - ENOUGH;
        self.foresight.set((self.foresight.get() - beyond.max(0)).max(0));
        result.filter(|_| is_sound)
    }

    /// Prose with its insertions filled in, if they can all be known before play.
    pub fn words(&self, prose: &Formula) -> Option<String> {
        let chunk = Lowerer::new(&self.code, None, &prose.locals).formula(prose);
        self.foresee(|game| game.run(&chunk, &[]).ok().map(|text| game.heap.text(text).to_owned()))
    }

    /// A value as it stands before set-up, once `given` has run, written as a literal.
    /// Pieces and areas have no literals.
    pub fn literal(&self, locals: &[Local], given: &[Statement], value: &Expr) -> Option<Expr> {
        let statement = |kind| Statement { kind, span: value.span };
        let result = statement(StatementKind::Return(Some(value.clone())));
        let block = given.iter().cloned().chain([result]).collect();
        let chunk = Lowerer::new(&self.code, None, locals)
            .line(&statement(StatementKind::Simulated(block)));
        self.foresee(|game| {
            game.run(&chunk, &[]).ok()?;
            game.literal(game.returned, &value.ty, value.span)
        })
    }

    /// Plays as far as the orders say, and gives what each formula then covers: one area for a
    /// place, one for each item of a list of places, and none if it cannot be worked out.
    pub fn survey<A, L>(
        &self,
        orders: &Orders,
        (answerer, listener): (A, L),
        places: &[Formula],
    ) -> (Played<A, L>, Vec<Vec<Area>>)
    where
        A: Answerer + 'static,
        L: Listener + 'static,
    {
        let mut game = Game::between(&self.code, answerer, listener);
        let ending = self.play_out(&mut game, orders);
        let covered = places.iter().map(|formula| {
            let chunk = Lowerer::new(&self.code, None, &formula.locals).formula(formula);
            let Ok(value) = game.run(&chunk, &[]) else { return Vec::new() };
            let items = match formula.value.ty {
                Type::List(_) => game.heap.items_of(value).to_vec(),
                _ => vec![value],
            };
            let regions = items.into_iter().map(|item| game.region(item, formula.value.span));
            regions.flatten().map(|region| region.area).collect()
        });
        let covered = covered.collect();
        (game.into_played(ending), covered)
    }
}

impl Game {
    fn literal(&self, value: Word, of: &Type, span: Span) -> Option<Expr> {
        let amount = |amount: f64, ty| Expr::new(ExprKind::Amount(amount), ty, span);
        let kind = match of {
            Type::Number | Type::Length => ExprKind::Amount(value.amount()),
            Type::Truth => ExprKind::Truth(value.truth()),
            Type::Text => ExprKind::Text(vec![TextPart::Words(self.heap.text(value).to_owned())]),
            Type::Dice | Type::DistanceDice => {
                ExprKind::Dice(Box::new(DiceExpr::of(self.heap.dice(value), span)))
            }
            Type::List(item) if item.item().is_none() && run(value).len() <= LONGEST_LIST => {
                let items = self.heap.items_of(value).iter();
                let items = items.map(|&each| self.literal(each, item, span));
                ExprKind::List(items.collect::<Option<_>>()?)
            }
            Type::List(_) | Type::Unknown | Type::Void => return None,
            _ if value == Word::NOTHING => ExprKind::Nothing,
            Type::Player | Type::Phase | Type::Word(_) => ExprKind::Member(value.index() as u32),
            _ => match value.place() {
                Place::Point(point) => {
                    let [x, y] = [point.x, point.y].map(|it| Box::new(amount(it, Type::Length)));
                    ExprKind::Point(x, y)
                }
                Place::Edge(edge) => ExprKind::Call(self.routine_for(edge)?, Vec::new()),
                _ => return None,
            },
        };
        Some(Expr::new(kind, of.clone(), span))
    }

    fn routine_for(&self, edge: Edge) -> Option<RoutineId> {
        let wanted = Builtin::named(edge.name())?;
        let mut bodies = self.program().routines.iter().map(|routine| &routine.body);
        bodies
            .position(|body| matches!(body, Body::Builtin(it) if *it == wanted))
            .map(RoutineId::new)
    }
}
