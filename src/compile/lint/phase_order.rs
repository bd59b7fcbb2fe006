//! Orders of phases that leave one out, or have one twice.

use std::collections::BTreeSet;

use super::Linter;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::{Body, Expr, ExprKind, PhaseId, StatementKind, Target};
use crate::syntax::ast::DeclarationKind as Declared;
use crate::text::wording;

impl<'a> Linter<'a> {
    pub(super) fn phase_orders(&self) -> Vec<Diagnostic> {
        if self.is_spoilt("phases") {
            return Vec::new();
        }
        let declared = self.compiler.files.latest(|kind| match kind {
            Declared::Phases(names) => Some(names),
            _ => None,
        });
        let declared = declared.and_then(|(_, names, span)| {
            let spans = names.iter().map(|name| name.span);
            self.flaw(
                &self.program.phase_order.iter().copied().zip(spans).collect::<Vec<_>>(),
                span,
            )
        });
        let lists = self.lists_behind(self.new_orders().collect());
        let given = lists.into_iter().filter_map(|(items, span)| {
            let phases = items.iter().map(|item| match item.kind {
                ExprKind::Member(phase) if !self.is_garbled(item.span) => {
                    Some((PhaseId(phase), item.span))
                }
                _ => None,
            });
            let phases: Vec<(PhaseId, Span)> = phases.collect::<Option<_>>()?;
            let known = |(phase, _): &(PhaseId, Span)| phase.index() < self.program.phases.len();
            (!phases.is_empty() && phases.iter().all(known)).then(|| self.flaw(&phases, span))?
        });
        declared.into_iter().chain(given).collect()
    }

    /// What is assigned to `phases`.
    pub(super) fn new_orders(&self) -> impl Iterator<Item = &'a Expr> {
        self.inventory.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Assign(Target::Variable(variable, None), order)
                if *variable == self.program.roots.phases =>
            {
                Some(order)
            }
            _ => None,
        })
    }

    /// The lists, written out in full, that these values can turn out to be.
    fn lists_behind(&self, mut values: Vec<&'a Expr>) -> Vec<(&'a [Expr], Span)> {
        let (mut lists, mut followed) = (Vec::new(), BTreeSet::new());
        while let Some(value) = values.pop() {
            match &value.kind {
                ExprKind::List(items) => lists.push((&items[..], value.span)),
                ExprKind::If(_, then, otherwise) => values.extend([&**then, otherwise]),
                ExprKind::Call(routine, _) if followed.insert(*routine) => {
                    let bodies = match &self.program.routines[*routine].body {
                        Body::Table { rows, .. } => rows.iter().map(|row| &row.body).collect(),
                        body => vec![body],
                    };
                    values.extend(bodies.into_iter().filter_map(|body| match body {
                        Body::Value(value) => Some(value),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        lists
    }

    fn flaw(&self, order: &[(PhaseId, Span)], span: Span) -> Option<Diagnostic> {
        let name = |phase: PhaseId| &self.program.phases[phase].name;
        let mut listed = BTreeSet::new();
        let repeats: Vec<_> = order.iter().filter(|(phase, _)| !listed.insert(*phase)).collect();
        let dropped = self.program.phase_order.iter().filter(|&&phase| listed.insert(phase));
        let dropped: Vec<&str> = dropped.map(|&phase| name(phase).as_str()).collect();
        let without = wording::joined(dropped.iter().map(|name| format!("`{name}`")), "and");
        let (span, message, help) = match (repeats.first(), dropped.first()) {
            (None, None) => return None,
            // Nobody leaves out most of the phases by a slip.
            (None, _) if dropped.len() > order.len() => return None,
            (Some(&&(twice, at)), Some(dropped)) => (
                at,
                format!("this order has `{}` twice, and leaves out {without}", name(twice)),
                format!("did you mean `{dropped}` here?"),
            ),
            (Some(&&(twice, at)), None) => (
                at,
                format!("this order has `{}` twice", name(twice)),
                format!(
                    "take one out; to play it again on purpose, write `play_phase({})` in a rule",
                    name(twice)
                ),
            ),
            (None, Some(_)) => (
                span,
                format!("this order leaves out {without}"),
                format!(
                    "add what is missing; to skip it on purpose, write `phases except [{}]`",
                    dropped.join(", ")
                ),
            ),
        };
        let mistake = Diagnostic::new(Code::PhaseOrder, span, message).help(help);
        Some(match repeats.first() {
            Some(&&(twice, _)) => mistake.fix(name(twice), dropped.first().copied()),
            None => mistake,
        })
    }
}
