//! Calls, and matching their arguments to parameters.

use super::compiler::{Compiler, unknown};
use super::context::Context;
use super::generic;
use super::reference::Referent;
use super::routine::sort_name;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::{Expr, ExprKind, Meaning, Parameter, RoutineId, RoutineSort, Slot, Type};
use crate::syntax::ast;
use crate::text::wording;

impl Compiler<'_> {
    pub fn call(&mut self, cx: &mut Context, call: &ast::Call, span: Span) -> Expr {
        let (name, arguments) = (&call.name, &call.arguments);
        let declared =
            self.scope(cx.file).names.get(&name.key).and_then(|&meaning| self.routine_of(meaning));
        match declared {
            None if name.key == "usual" => self.usual(cx, name, Some(arguments)),
            None if generic::NAMES.contains(&name.key.as_str()) => self.generic(cx, call, span),
            _ => match self.routine_named(cx, name) {
                Some(routine) => self.call_routine(cx, routine, None, arguments, span),
                None => self.pass_over(cx, arguments, span),
            },
        }
    }

    pub fn routine_named(&mut self, cx: &Context, name: &ast::Name) -> Option<RoutineId> {
        let scope = self.scope(cx.file);
        if let Some(routine) =
            scope.names.get(&name.key).and_then(|&meaning| self.routine_of(meaning))
        {
            self.refer(name, Some(Referent::Name(Meaning::Routine(routine))));
            return Some(routine);
        }
        let text = &name.text;
        if let Some(fields) = scope.fields.get(&name.key) {
            let owner = self.program.type_name(&self.program.field_owner(fields[0]));
            self.mistake(
                Code::UnknownName,
                name.span,
                format!("`{text}` is written after a dot"),
                format!("write it like `{owner}.{text}`"),
            );
        } else if self.is_in_sight(cx, &name.key) {
            let help = "a variable takes no brackets, and is changed with `=` or `set`";
            self.mistake(
                Code::WrongType,
                name.span,
                format!("`{text}` is a value, not a procedure or a definition"),
                help,
            );
        } else {
            let known = |compiler: &Self| {
                let routines = compiler
                    .scope(cx.file)
                    .names
                    .iter()
                    .filter(|(_, meaning)| compiler.routine_of(**meaning).is_some());
                routines
                    .map(|(key, _)| key.clone())
                    .chain(generic::NAMES.map(String::from))
                    .collect()
            };
            let message = format!("there is no procedure or definition called `{text}`");
            let mistake = Diagnostic::new(Code::UnknownName, name.span, message).help(format!(
                "declare it with `procedure {text}(…) {{ … }}`, or `use` the ruleset that has it"
            ));
            self.misspelt(name, mistake.guess(text, generic::meant_by(&name.key)), None, known);
        }
        None
    }

    /// Looks for mistakes in the arguments of a call that cannot be made.
    pub fn pass_over(&mut self, cx: &mut Context, arguments: &[ast::Argument], span: Span) -> Expr {
        for argument in arguments.iter().filter(|argument| argument.each.is_none()) {
            if !matches!(argument.value.kind, ast::ExprKind::Name(_)) {
                self.expr(cx, &argument.value, &Type::Unknown);
            }
        }
        unknown(span)
    }

    pub fn call_routine(
        &mut self,
        cx: &mut Context,
        id: RoutineId,
        owner: Option<Expr>,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Expr {
        let (name, sort) = (self.program.routines[id].name.clone(), self.program.routines[id].sort);
        if sort == RoutineSort::DiceTable {
            return self.mistake(
                Code::WrongType,
                span,
                format!("`{name}` is a table to roll on"),
                format!("write `roll on {name}`"),
            );
        }
        if !sort.is_pure() {
            self.acts(cx, span, &format!("call `{name}`, which is {}", sort_name(sort)));
        }
        match self.arguments(cx, id, owner, arguments, span) {
            Some(arguments) => Expr::new(
                ExprKind::Call(id, arguments),
                self.program.routines[id].returns.clone(),
                span,
            ),
            None => unknown(span),
        }
    }

    pub fn may(&mut self, cx: &mut Context, call: &ast::Call, span: Span) -> Expr {
        let Some(id) = self.routine_named(cx, &call.name) else {
            return self.pass_over(cx, &call.arguments, span);
        };
        let arguments =
            cx.purely("a `may`", |cx| self.arguments(cx, id, None, &call.arguments, span));
        arguments.map_or(unknown(span), |arguments| {
            Expr::new(ExprKind::May(id, arguments), Type::Truth, span)
        })
    }

    /// Whatever `usual(…)` leaves out stays as the hook was given it.
    pub fn usual(
        &mut self,
        cx: &mut Context,
        name: &ast::Name,
        arguments: Option<&[ast::Argument]>,
    ) -> Expr {
        let span = name.span;
        let Some(id) = cx.replaces else {
            let help =
                "it runs what an `instead of` replaces; a `replace` has no way back to the old one";
            return self.mistake(
                Code::Misplaced,
                span,
                "`usual` has a meaning only inside `instead of`",
                help,
            );
        };
        let routine = &self.program.routines[id];
        let (all, returns, pure) =
            (routine.parameters.clone(), routine.returns.clone(), routine.sort.is_pure());
        let written = routine.written_parameters().iter().skip(usize::from(routine.field));
        let written: Vec<Parameter> =
            written.map(|each| Parameter { optional: true, ..each.clone() }).collect();
        let mut given: Vec<Option<Expr>> = vec![None; usize::from(routine.field)];
        if !pure {
            self.acts(cx, span, "run `usual`");
        }
        let Some(changed) =
            self.match_arguments(cx, id, &written, arguments.unwrap_or_default(), span)
        else {
            return unknown(span);
        };
        given.extend(changed);
        given.resize(all.len(), None);
        let unchanged = |index: usize| {
            Expr::new(ExprKind::Local(Slot::new(index)), all[index].ty.clone(), span)
        };
        let arguments = given
            .into_iter()
            .enumerate()
            .map(|(index, given)| given.unwrap_or_else(|| unchanged(index)));
        Expr::new(ExprKind::Usual(id, arguments.collect()), returns, span)
    }

    /// An argument or a gap for each written parameter.
    pub fn arguments(
        &mut self,
        cx: &mut Context,
        id: RoutineId,
        owner: Option<Expr>,
        written: &[ast::Argument],
        span: Span,
    ) -> Option<Vec<Option<Expr>>> {
        if !self.sign(id, span) {
            return None;
        }
        let parameters =
            self.program.routines[id].written_parameters()[usize::from(owner.is_some())..].iter();
        let parameters: Vec<Parameter> = parameters
            .map(|each| Parameter {
                default: None,
                name: each.name.clone(),
                ty: each.ty.clone(),
                ..*each
            })
            .collect();
        // The items of a routine's one list may be given one by one: `polygon(a, b, c)`.
        let matched = match &parameters[..] {
            [Parameter { ty: list @ Type::List(_), .. }]
                if written.len() > 1
                    && written.iter().all(|each| each.name.is_none() && each.each.is_none()) =>
            {
                let items =
                    self.list_literal(cx, written.iter().map(|each| &each.value), list, span);
                vec![Some(self.coerce(items, list))]
            }
            _ => self.match_arguments(cx, id, &parameters, written, span)?,
        };
        Some(owner.map(Some).into_iter().chain(matched).collect())
    }

    fn match_arguments(
        &mut self,
        cx: &mut Context,
        id: RoutineId,
        parameters: &[Parameter],
        written: &[ast::Argument],
        span: Span,
    ) -> Option<Vec<Option<Expr>>> {
        let mut matched: Vec<Option<Expr>> = vec![None; parameters.len()];
        let name = self.program.routines[id].name.clone();
        let wrong = |compiler: &mut Self, span: Span, message: String| {
            compiler.mistake(
                Code::Arguments,
                span,
                message,
                format!("it is written `{}`", compiler.signature(id)),
            );
            None
        };
        let mut next = 0;
        for argument in written {
            let index = match &argument.name {
                None => next,
                Some(label) => {
                    match parameters.iter().position(|parameter| parameter.name == label.key) {
                        Some(index) => index,
                        None => {
                            let (message, help) = (
                                format!("`{name}` has no parameter `{}`", label.text),
                                format!("it is written `{}`", self.signature(id)),
                            );
                            self.unknown_name(
                                label,
                                message,
                                None,
                                |_| parameters.iter().map(|each| each.name.clone()).collect(),
                                &help,
                            );
                            return None;
                        }
                    }
                }
            };
            let Some(parameter) = parameters.get(index) else {
                let message = format!(
                    "`{name}` takes {}, and this is one too many",
                    wording::counted(parameters.len(), "value")
                );
                return wrong(self, argument.value.span, message);
            };
            let value = self.argument(cx, argument, &parameter.ty);
            // A value passes over optional parameters that it cannot be: `reveal(red)`.
            let mut skippable = parameters[index..]
                .iter()
                .take_while(|each| each.optional && argument.name.is_none());
            let index = index
                + skippable
                    .position(|each| self.convert(value.clone(), &each.ty).is_ok())
                    .unwrap_or(0);
            if matched[index].is_some() {
                return wrong(
                    self,
                    argument.value.span,
                    format!("`{}` is given twice", parameters[index].name),
                );
            }
            matched[index] = Some(self.coerce(value, &parameters[index].ty));
            next = index + 1;
        }
        let missing = parameters
            .iter()
            .zip(&matched)
            .filter(|(parameter, given)| !parameter.optional && given.is_none());
        let missing: Vec<String> =
            missing.map(|(parameter, _)| format!("`{}`", parameter.name)).collect();
        if missing.is_empty() {
            Some(matched)
        } else {
            wrong(self, span, format!("`{name}` also needs {}", wording::joined(missing, "and")))
        }
    }
}
