//! The lowering for a real table, where it differs from the usual one.

mod expression;
mod statement;

use super::{Gap, LOST, Licence, Spot};
use crate::game::Game;
use crate::game::code::Code;
use crate::game::fault::Step;
use crate::game::node::Node;
use crate::game::show::Voice;
use crate::lower::{Dialect, Lowerer};
use crate::program::{Expr, Local, Slot, Type};

pub const DIALECT: Dialect = Dialect {
    expr: |lowerer, expr| lowerer.refereed_expr(expr),
    statement: |lowerer, statement| lowerer.refereed_statement(statement),
};

pub fn lowerer<'a>(code: &'a Code, locals: &[Local]) -> Lowerer<'a> {
    Lowerer::new(code, Some(DIALECT), locals)
}

/// An expression, kept so that it can be said in English with the values of the moment.
struct Quote {
    expr: Expr,
    locals: Vec<Local>,
    /// Each local that it takes from outside, with its place in the frame.
    outer: Vec<(Slot, usize, Type)>,
}

impl Quote {
    fn english(&self, game: &Game, asked: bool) -> String {
        let known = self.outer.iter().filter(|(_, at, _)| game.slot(*at) != LOST);
        let name = |(slot, at, of): &(Slot, usize, Type)| {
            let place = of.is_place().then(|| game.spot_name(game.slot(*at))).flatten();
            (*slot, place.unwrap_or_else(|| game.show(game.slot(*at), of, Voice::Prose)))
        };
        game.english(&self.expr, &self.locals, &known.map(name).collect::<Vec<_>>(), asked)
    }
}

/// A value that is only to be spoken of, and so is not worth a question.
struct Mention(Node, Quote);

impl Mention {
    fn try_it(&self, game: &mut Game) -> Step<Result<crate::game::word::Word, Gap>> {
        game.attempt(Licence::None, |game| self.0.get(game))
    }

    fn words(&self, game: &mut Game) -> Step<String> {
        let of = &self.1.expr.ty;
        Ok(match self.try_it(game)? {
            Ok(value) => match of.is_place().then(|| game.spot_name(value)).flatten() {
                Some(name) if !matches!(of, Type::Edge | Type::Point) => name,
                _ => game.show(value, of, Voice::Prose),
            },
            Err(_) => self.1.english(game, false),
        })
    }

    fn spot(&self, game: &mut Game) -> Step<Spot> {
        let place = match self.try_it(game)? {
            Err(Gap::Lost) if self.1.expr.ty == Type::Area => {
                return Ok(Spot { place: None, words: "any spot that the rules allow".to_owned() });
            }
            place => place.ok(),
        };
        let name = place.and_then(|place| game.spot_name(place));
        Ok(Spot { place, words: name.unwrap_or_else(|| self.1.english(game, false)) })
    }
}

impl Lowerer<'_> {
    fn quote(&self, expr: &Expr) -> Quote {
        let outer = expr.outer_locals().into_iter();
        let outer = outer.map(|(slot, local)| (slot, self.slot(slot), local.ty.clone()));
        Quote { expr: expr.clone(), locals: self.locals.clone(), outer: outer.collect() }
    }

    fn mention(&mut self, expr: &Expr) -> Mention {
        Mention(self.expr(expr), self.quote(expr))
    }
}
