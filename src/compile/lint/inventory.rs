//! Every statement and expression of a program, or of a part of one, in flat lists.

use crate::program::{Body, Expr, Program, Statement};

/// Each stands before those that are inside it.
#[derive(Default)]
pub struct Inventory<'a> {
    pub statements: Vec<&'a Statement>,
    pub exprs: Vec<&'a Expr>,
}

impl<'a> Inventory<'a> {
    /// What play can reach: neither the tests nor the prose.
    pub fn of(program: &'a Program) -> Self {
        let mut all = Self::default();
        for routine in &program.routines {
            all.exprs(routine.parameters.iter().flat_map(|parameter| &parameter.default));
            all.body(&routine.body);
        }
        let holdings = program.routines.iter().map(|routine| &routine.holding);
        for held in holdings.chain(program.kinds.iter().map(|kind| &kind.holding)).flatten() {
            all.exprs([&held.within, &held.most, &held.filter].into_iter().flatten());
        }
        for (when, body) in (program.steps.iter().map(|step| (&step.when, &step.body)))
            .chain(program.hooks.iter().map(|hook| (&hook.when, &hook.body)))
        {
            all.exprs(when);
            all.body(body);
        }
        for action in &program.actions {
            all.exprs(action.when.iter().chain(&action.prefer));
        }
        for scoring in &program.scorings {
            all.exprs(&scoring.when);
            all.exprs(scoring.tiers.iter().flat_map(|(amount, when)| when.iter().chain([amount])));
        }
        all.exprs(program.victory.conditions.iter().flat_map(|condition| &condition.when));
        let formulas = (program.variables.iter().flat_map(|variable| &variable.initial))
            .chain(program.rules.iter().flat_map(|rule| &rule.when))
            .chain(program.victory.ranking.iter().map(|(measure, _)| measure));
        all.exprs(formulas.map(|formula| &formula.value));
        all
    }

    pub fn body(&mut self, body: &'a Body) {
        self.statements.extend(body.statements());
        self.exprs(body.expressions());
    }

    pub fn statement(&mut self, statement: &'a Statement) {
        self.statements.push(statement);
        self.exprs(statement.expressions());
        statement.blocks().into_iter().flatten().for_each(|inner| self.statement(inner));
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        let mut next = self.exprs.len();
        self.exprs.extend(exprs);
        while let Some(&expr) = self.exprs.get(next) {
            self.exprs.extend(expr.parts());
            next += 1;
        }
    }
}
