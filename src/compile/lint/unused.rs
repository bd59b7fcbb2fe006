//! Options, variables and `let`s that nothing uses.

use super::Linter;
use crate::analysis::{Effects, Fact, View};
use crate::diagnostic::{Code, Diagnostic};
use crate::program::{
    Body, Expr, Local, Meaning, Stage, Statement, StatementKind, Target, VariableId, VariableSort,
    limits,
};
use crate::syntax::ast::FileKind;
use crate::text::wording;

impl Linter<'_> {
    /// Only in a file that calls itself a scenario: any other may be there for others to use.
    pub(super) fn unused(&self) -> Vec<Diagnostic> {
        let program = self.program;
        if !self.compiler.root().is(FileKind::Scenario) {
            return Vec::new();
        }
        let variables = (0..program.variables.len()).map(VariableId::new);
        let mut found: Vec<Diagnostic> = variables.filter_map(|id| self.variable(id)).collect();
        let routines = program.routines.iter().map(|each| (each.span, &each.locals, &each.body));
        let bodies = routines
            .chain(program.steps.iter().map(|step| (step.span, &step.locals, &step.body)))
            .chain(program.hooks.iter().map(|hook| (hook.span, &hook.locals, &hook.body)));
        for (_, locals, body) in bodies.filter(|(span, ..)| span.file == program.root) {
            found.extend(self.lets(locals, body));
        }
        for stage in program.tests.iter().flat_map(|test| &test.stages) {
            if let Stage::Do { locals, statement } = stage {
                found.extend(self.lets(locals, &Body::Block(vec![(**statement).clone()])));
            }
        }
        found
    }

    fn is_idle(&self, id: VariableId) -> bool {
        let variable = &self.program.variables[id];
        variable.span.file == self.program.root
            && !self.compiler.mentioned.contains(&id)
            && !self.scripted.reads.has(Fact::Variable(id))
            && !self.scripted.changes.has(Fact::Anything)
            && !self.may_come_up(&variable.name)
            && !self.is_misspelt(&variable.name)
    }

    /// Whether an unknown name is likely to be a slip for this one.
    fn is_misspelt(&self, name: &str) -> bool {
        let mistakes = self.compiler.shelf.diagnostics.iter().take(limits::MESSAGES);
        let unknown = mistakes.filter(|mistake| mistake.code == Code::UnknownName);
        let mut slips = unknown.filter_map(|mistake| Some(self.written(mistake.span()?)));
        slips.any(|slip| wording::closest(slip, [name]).is_some())
    }

    fn variable(&self, id: VariableId) -> Option<Diagnostic> {
        let variable = self.is_idle(id).then(|| &self.program.variables[id])?;
        let name = &variable.name;
        let (message, help) = match variable.sort {
            VariableSort::Option(_) => (
                format!("the option `{name}` is never used, so changing it does nothing"),
                format!(
                    "write `{name}` where its value belongs (`{{{name}}}` in prose), or remove it"
                ),
            ),
            VariableSort::Var => (
                format!("the variable `{name}` is never used"),
                "use it in a rule, or remove it".to_owned(),
            ),
            VariableSort::Stat(_) | VariableSort::Let => return None,
        };
        Some(Diagnostic::new(Code::Unused, variable.span, message).help(help))
    }

    fn lets(&self, locals: &[Local], body: &Body) -> Vec<Diagnostic> {
        let mut used = Effects::own(self.program, View::Written, body).locals;
        let unused = body.statements().into_iter().filter_map(|statement| {
            let StatementKind::Assign(target, value) = &statement.kind else { return None };
            let name = match *target {
                Target::Local(slot) if used.insert(slot) => &locals.get(slot.index())?.name,
                Target::Variable(id, _)
                    if self.program.variables[id].sort == VariableSort::Let && self.is_idle(id) =>
                {
                    &self.program.variables[id].name
                }
                _ => return None,
            };
            self.idle_let(name, value, statement)
        });
        unused.collect()
    }

    fn idle_let(&self, name: &str, value: &Expr, statement: &Statement) -> Option<Diagnostic> {
        let hides_a_variable = matches!(
            self.compiler.scope(self.program.root).names.get(name),
            Some(&Meaning::Variable(id)) if self.program.variables[id].sort == VariableSort::Var
        );
        // `score` reads a `player` without naming it.
        if self.is_faulty(statement.span) || name == "player" {
            return None;
        }
        let help = match hides_a_variable {
            true => format!("`let` makes a new `{name}`; to change the variable, leave out `let`"),
            false if self.does_something(value) => return None,
            false => "use it further down, or remove the line".to_owned(),
        };
        let line = self.compiler.first_line(statement.span);
        Some(Diagnostic::new(Code::Unused, line, format!("this `{name}` is never used")).help(help))
    }

    /// A `let` may be there only to name a roll, or to make a piece.
    fn does_something(&self, value: &Expr) -> bool {
        Effects::own(self.program, View::Written, &Body::Value(value.clone())).acts(self.program)
    }
}
