//! What is in sight, and what is allowed, at one place inside a routine, hook or formula.

use std::ops::RangeInclusive;

use super::compiler::Compiler;
use crate::diagnostic::{Code, FileId, Span};
use crate::program::{
    Expr, ExprKind, Formula, Local, RoutineId, RuleId, Slot, TagSort, Target, Type, VariableId,
};
use crate::syntax::ast;
use crate::text::wording;

#[derive(Clone, Default)]
pub struct Context {
    pub file: FileId,
    pub locals: Vec<Local>,
    /// The innermost last.
    pub visible: Vec<Binding>,
    /// What this is inside, if that may not roll, choose or change anything: "a definition".
    pub pure: Option<&'static str>,
    /// What `return` must give, if it is allowed.
    pub returns: Option<Type>,
    /// Whether no type was stated, so that each result widens `returns`.
    pub inferring: bool,
    /// What a roll is called if nothing nearer names it.
    pub roll_name: String,
    pub rule: Option<RuleId>,
    /// The routine that `usual` runs.
    pub replaces: Option<RoutineId>,
    /// Whether `player` means the active player.
    pub active_is_player: bool,
    /// Whether a `let` just here stays in sight for later steps or lines.
    pub lasting: bool,
    /// The undeclared words of the list or table that this is in.
    pub loose_words: Vec<String>,
    pub in_loop: bool,
    pub in_alternate: bool,
}

#[derive(Clone)]
pub struct Binding {
    pub key: String,
    pub home: Home,
    pub ty: Type,
    /// Only a `let` can be given a new value.
    pub changeable: bool,
    /// Where its name is written, if it is anywhere.
    pub declared: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Slot(Slot),
    Lasting(VariableId),
}

impl Binding {
    pub fn read(&self, span: Span) -> Expr {
        let kind = match self.home {
            Home::Slot(slot) => ExprKind::Local(slot),
            Home::Lasting(variable) => ExprKind::Variable(variable, None),
        };
        Expr::new(kind, self.ty.clone(), span)
    }

    pub fn target(&self) -> Target {
        match self.home {
            Home::Slot(slot) => Target::Local(slot),
            Home::Lasting(variable) => Target::Variable(variable, None),
        }
    }
}

impl Context {
    pub fn new(file: FileId, roll_name: &str) -> Self {
        Self { file, roll_name: roll_name.to_owned(), ..Self::default() }
    }

    /// A slot that no name reaches.
    pub fn unnamed(&mut self, name: &str, ty: Type) -> Slot {
        self.locals.push(Local { name: name.to_owned(), ty });
        Slot::new(self.locals.len() - 1)
    }

    pub fn bind(&mut self, key: &str, ty: Type) -> Slot {
        let slot = self.unnamed(key, ty);
        self.alias(key, slot);
        slot
    }

    pub fn alias(&mut self, key: &str, slot: Slot) {
        let ty = self.locals[slot.index()].ty.clone();
        self.visible.push(Binding {
            key: key.to_owned(),
            home: Home::Slot(slot),
            ty,
            changeable: false,
            declared: None,
        });
    }

    pub fn find(&self, key: &str) -> Option<&Binding> {
        self.visible.iter().rev().find(|binding| binding.key == key)
    }

    /// Does something whose new names are out of sight afterwards.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, lasting) = (self.visible.len(), std::mem::take(&mut self.lasting));
        let result = work(self);
        self.visible.truncate(outer);
        self.lasting = lasting;
        result
    }

    /// The same, inside something that may not roll, choose or change anything.
    pub fn purely<T>(&mut self, what: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.pure.replace(what);
        let result = self.scoped(work);
        self.pure = outer;
        result
    }

    pub fn formula(self, value: Expr) -> Formula {
        Formula { locals: self.locals, value }
    }
}

impl Compiler<'_> {
    /// Notes a mistake if this is a place that may not do what `doing` says.
    pub fn acts(&mut self, cx: &Context, span: Span, doing: &str) {
        if let Some(inside) = cx.pure {
            let help = "it may be worked out any number of times; do this first in a step, a hook or a procedure, and keep the result with `let` or `var`";
            self.mistake(Code::Impure, span, format!("{inside} cannot {doing}"), help);
        }
    }

    /// Gives names the narrower kinds that they have where a condition is known to hold, or to fail.
    pub fn narrow(&self, cx: &mut Context, condition: &Expr, holds: bool) {
        match &condition.kind {
            ExprKind::Not(inner) => self.narrow(cx, inner, !holds),
            ExprKind::And(a, b) | ExprKind::Or(a, b)
                if matches!(condition.kind, ExprKind::And(..)) == holds =>
            {
                self.narrow(cx, a, holds);
                self.narrow(cx, b, holds);
            }
            ExprKind::Is(piece, tag) if holds => {
                let (TagSort::Kind(kind), Some(home)) =
                    (self.program.tags[*tag].sort, home_of(piece))
                else {
                    return;
                };
                let in_sight = |binding: &&Binding| {
                    binding.home == home
                        && cx.find(&binding.key).is_some_and(|found| found.home == home)
                };
                let narrower =
                    |binding: &&Binding| self.program.fits(&Type::Piece(kind), &binding.ty);
                let names: Vec<Binding> =
                    cx.visible.iter().filter(in_sight).filter(narrower).cloned().collect();
                cx.visible.extend(
                    names.into_iter().map(|binding| Binding { ty: Type::Piece(kind), ..binding }),
                );
            }
            _ => {}
        }
    }

    /// A `when`, whose narrowing lasts for what follows it.
    pub fn when(&mut self, cx: &mut Context, condition: Option<&ast::Expr>) -> Option<Expr> {
        let condition = cx.purely("a `when`", |cx| {
            condition.map(|condition| self.typed(cx, condition, &Type::Truth))
        })?;
        self.narrow(cx, &condition, true);
        Some(condition)
    }

    pub fn prose(&mut self, file: FileId, text: &ast::Text) -> Formula {
        let mut cx = Context::new(file, "");
        let text = self.text(&mut cx, text);
        cx.formula(text)
    }

    /// A value that must be known before play.
    pub fn settled(
        &mut self,
        file: FileId,
        expr: &ast::Expr,
        wanted: &Type,
        what: &'static str,
    ) -> Option<f64> {
        let value = Context::new(file, "").purely(what, |cx| self.typed(cx, expr, wanted));
        let constant = self.program.constant(&value);
        if constant.is_none() && value.ty != Type::Unknown {
            let is_impossible = |part: &Expr| {
                matches!(part.kind, ExprKind::Arithmetic(..))
                    && self.program.constant(part).is_none()
                    && part.parts().into_iter().all(|it| self.program.constant(it).is_some())
            };
            let (message, help) = match value.any(&is_impossible) {
                true => {
                    (format!("{what} divides by zero, or is too large"), "look at the sum again")
                }
                false => (
                    format!("{what} must be known before the game starts"),
                    "write a plain value, or an `option`",
                ),
            };
            self.mistake(Code::BadValue, expr.span, message, help);
        }
        constant
    }

    /// The same for a whole number within bounds.
    pub fn settled_count(
        &mut self,
        file: FileId,
        expr: &ast::Expr,
        bounds: RangeInclusive<u32>,
        what: &'static str,
    ) -> Option<u32> {
        let value = self.settled(file, expr, &Type::Number, what)?;
        self.whole_number(value, bounds, expr.span, what)
    }

    pub fn whole_number(
        &mut self,
        value: f64,
        bounds: RangeInclusive<u32>,
        span: Span,
        what: &str,
    ) -> Option<u32> {
        let whole = value as u32;
        if f64::from(whole) == value && bounds.contains(&whole) {
            return Some(whole);
        }
        let code = if value > f64::from(*bounds.end()) { Code::Limit } else { Code::BadValue };
        let help = format!("write a whole number from {} to {}", bounds.start(), bounds.end());
        self.mistake(code, span, format!("{what} cannot be {}", wording::number(value)), help);
        None
    }
}

fn home_of(expr: &Expr) -> Option<Home> {
    match expr.kind {
        ExprKind::Local(slot) => Some(Home::Slot(slot)),
        ExprKind::Variable(variable, None) => Some(Home::Lasting(variable)),
        _ => None,
    }
}
