//! The built-in functions that work on more than one type: those on lists, and rounding.

use super::compiler::{Compiler, unknown};
use super::context::Context;
use crate::diagnostic::{Code, Span};
use crate::program::{Arithmetic, Expr, ExprKind, Fold, Over, Rounding, Type};
use crate::syntax::ast;

pub const NAMES: [&str; 16] = [
    "count", "sum", "min", "max", "any", "all", "first", "last", "best", "groups", "list",
    "nearest", "round", "floor", "ceiling", "abs",
];

/// The function that goes by this name in a spreadsheet or in another language.
pub fn meant_by(name: &str) -> Option<&'static str> {
    const OTHER_NAMES: [(&str, &[&str]); 7] = [
        ("ceiling", &["ceil", "roundup"]),
        ("floor", &["rounddown", "int", "trunc", "truncate"]),
        ("count", &["len", "length", "size", "numberof", "howmany"]),
        ("sum", &["total"]),
        ("min", &["minimum", "lowest", "least", "smallest"]),
        ("max", &["maximum", "highest", "greatest", "largest"]),
        ("abs", &["absolute"]),
    ];
    let name = name.replace('_', "");
    OTHER_NAMES.iter().find(|(_, others)| others.contains(&name.as_str())).map(|&(meant, _)| meant)
}

impl Compiler<'_> {
    pub fn generic(&mut self, cx: &mut Context, call: &ast::Call, span: Span) -> Expr {
        let name = call.name.key.as_str();
        let is_default = |argument: &&ast::Argument| {
            argument.name.as_ref().is_some_and(|label| label.key == "default")
        };
        let default = call.arguments.iter().find(is_default).map(|argument| &argument.value);
        let given: Vec<&ast::Argument> =
            call.arguments.iter().filter(|argument| !is_default(argument)).collect();
        let rounding = match name {
            "round" => Some(Rounding::Nearest),
            "floor" => Some(Rounding::Down),
            "ceiling" => Some(Rounding::Up),
            "abs" => Some(Rounding::Unsigned),
            _ => None,
        };
        let fold = match name {
            "count" => Fold::Count,
            "sum" => Fold::Sum,
            "min" => Fold::Min,
            "max" => Fold::Max,
            "any" => Fold::Any,
            "all" => Fold::All,
            "first" => Fold::First,
            "last" => Fold::Last,
            "best" => Fold::Best,
            "groups" => Fold::Groups,
            _ => Fold::Collect,
        };
        let takes_default =
            matches!(fold, Fold::Min | Fold::Max | Fold::First | Fold::Last | Fold::Best);
        let plain = given.iter().all(|argument| argument.each.is_none()) && default.is_none();
        match (&given[..], rounding) {
            ([value], Some(rounding)) if plain => {
                let value = self.amount(cx, &value.value);
                let ty = value.ty.clone();
                Expr::new(ExprKind::Round(rounding, Box::new(value)), ty, span)
            }
            ([list, place], None) if name == "nearest" && default.is_none() => {
                self.nearest(cx, list, place, span)
            }
            ([_, _, ..], None) if matches!(fold, Fold::Min | Fold::Max) && plain => {
                self.extreme(cx, fold, &given, span)
            }
            ([list], None) if name != "nearest" && (takes_default || default.is_none()) => {
                let over = self.over(cx, fold, list, None);
                self.fold_over(cx, fold, over, list.each.is_some(), default, span)
            }
            ([list, by], None)
                if matches!(fold, Fold::Best | Fold::Groups | Fold::Sum)
                    && given.iter().all(|each| each.each.is_none()) =>
            {
                let over = self.over(cx, fold, list, Some(&by.value));
                self.fold_over(cx, fold, over, true, default.filter(|_| takes_default), span)
            }
            _ => {
                let example = match name {
                    "nearest" => "nearest(player.enemies, unit)".to_owned(),
                    _ if rounding.is_some() => format!("{name}(unit.models / 2)"),
                    "any" | "all" => format!("{name}(unit is on_board for unit in player.units)"),
                    "count" | "first" | "last" => format!("{name}(player.units)"),
                    _ => format!("{name}(unit.points for unit in player.units)"),
                };
                self.mistake(
                    Code::Arguments,
                    span,
                    format!("`{name}` cannot take these"),
                    format!("write it like `{example}`"),
                )
            }
        }
    }

    /// Any argument. `E for x in LIST` is the list of each `E`.
    pub fn argument(&mut self, cx: &mut Context, argument: &ast::Argument, hint: &Type) -> Expr {
        if argument.each.is_none() {
            return self.hinted(cx, &argument.value, hint);
        }
        let over = self.over(cx, Fold::Collect, argument, None);
        self.fold_over(cx, Fold::Collect, over, true, None, argument.value.span)
    }

    /// A list and a value for each item: `E for x in LIST`, `LIST, by: E`, or else the item itself.
    fn over(
        &mut self,
        cx: &mut Context,
        fold: Fold,
        argument: &ast::Argument,
        by: Option<&ast::Expr>,
    ) -> Over {
        let (name, (list, of), value) = match &argument.each {
            Some((name, list)) => {
                (name.key.as_str(), self.list_for(cx, name, list), Some(&argument.value))
            }
            None => {
                let list = self.value(cx, &argument.value);
                let help = |compiler: &Self, value: &Expr| compiler.list_help(value, Some(fold));
                ("it", self.as_list_or(list, help), by)
            }
        };
        cx.scoped(|cx| {
            let item = cx.bind(name, of.clone());
            argument.each.iter().for_each(|(name, _)| self.declares(cx, name));
            let value = value.map_or(Expr::new(ExprKind::Local(item), of, list.span), |value| {
                self.value(cx, value)
            });
            Over { list, item, value }
        })
    }

    fn fold_over(
        &mut self,
        cx: &mut Context,
        fold: Fold,
        mut over: Over,
        valued: bool,
        default: Option<&ast::Expr>,
        span: Span,
    ) -> Expr {
        let item = over.list.ty.item().cloned().unwrap_or_default();
        let always = Expr::new(ExprKind::Truth(true), Type::Truth, span);
        over.value = match fold {
            Fold::Count | Fold::Any
                if over.value.ty != Type::Truth && (!valued || fold == Fold::Count) =>
            {
                always
            }
            Fold::Count if !valued => always,
            Fold::Count | Fold::Any | Fold::All => self.coerce(over.value, &Type::Truth),
            Fold::Sum | Fold::Min | Fold::Max | Fold::Best
                if !valued && !over.value.ty.is_amount() && item != Type::Unknown =>
            {
                let help = format!(
                    "say what to take from each, as in `x.points for x in {}`",
                    self.written(over.list.span)
                );
                let message = format!(
                    "numbers or lengths are needed here, but this is {}",
                    self.program.a_type(&over.list.ty)
                );
                return self.mistake(Code::WrongType, over.list.span, message, help);
            }
            Fold::Sum | Fold::Min | Fold::Max | Fold::Best => self.as_amount(over.value),
            Fold::First | Fold::Last | Fold::Groups | Fold::Collect => over.value,
        };
        let mut ty = match fold {
            Fold::Count => Type::Number,
            Fold::Any | Fold::All => Type::Truth,
            Fold::Sum | Fold::Min | Fold::Max | Fold::First | Fold::Last => over.value.ty.clone(),
            Fold::Best => item,
            Fold::Groups => item.list().list(),
            Fold::Collect => over.value.ty.clone().list(),
        };
        if ty == Type::Unknown
            && matches!(&over.list.kind, ExprKind::List(items) if items.is_empty())
        {
            ty = if matches!(fold, Fold::First | Fold::Last | Fold::Best) {
                Type::Nothing
            } else {
                Type::Number
            };
        }
        let default = default.map(|default| {
            let default = self.hinted(cx, default, &ty);
            ty = self.program.common(&ty, &default.ty).unwrap_or(ty.clone());
            Box::new(self.coerce(default, &ty))
        });
        Expr::new(ExprKind::Fold(fold, Box::new(over), default), ty, span)
    }

    /// `min(a, b, …)` or `max(a, b, …)`.
    fn extreme(
        &mut self,
        cx: &mut Context,
        fold: Fold,
        given: &[&ast::Argument],
        span: Span,
    ) -> Expr {
        if let [a, b] = given {
            let (a, b) = (self.amount(cx, &a.value), self.amount(cx, &b.value));
            let (a, b, ty) = self.alike(a, b, "things that are compared");
            let operator = if fold == Fold::Min { Arithmetic::Least } else { Arithmetic::Greatest };
            return Expr::new(ExprKind::Arithmetic(operator, Box::new(a), Box::new(b)), ty, span);
        }
        let list = self.list_literal(
            cx,
            given.iter().map(|argument| &argument.value),
            &Type::Unknown,
            span,
        );
        let of = list.ty.item().cloned().unwrap_or_default();
        let item = cx.unnamed("it", of.clone());
        let over = Over { list, item, value: Expr::new(ExprKind::Local(item), of, span) };
        self.fold_over(cx, fold, over, true, None, span)
    }

    /// The list and the place may come in either order.
    fn nearest(
        &mut self,
        cx: &mut Context,
        a: &ast::Argument,
        b: &ast::Argument,
        span: Span,
    ) -> Expr {
        let (a, b) = (self.argument(cx, a, &Type::Unknown), self.argument(cx, b, &Type::Unknown));
        let (list, place) =
            if a.ty.item().is_none() && b.ty.item().is_some() { (b, a) } else { (a, b) };
        let ((list, of), place) = (self.as_list(list), self.coerce(place, &Type::Place));
        let list = self.coerce(list, &Type::Place.list());
        if list.ty == Type::Unknown {
            return unknown(span);
        }
        let of = if of == Type::Unknown { Type::Nothing } else { of };
        Expr::new(ExprKind::Nearest { list: Box::new(list), place: Box::new(place) }, of, span)
    }
}
