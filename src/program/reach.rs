//! What a part of a program can lead to: the code that it runs, and what that reads and changes.

use std::collections::BTreeSet;

use super::{
    Body, Builtin, Chance, Expr, ExprKind, Heading, Holding, KindId, Meaning, Placed, Program,
    RoutineId, RuleSort, Script, Statement, StatementKind, Target, Trigger, Type, VariableId,
};
use crate::diagnostic::Span;
use crate::script;
use crate::script::{Listing, Survey, Usage};

/// Which code counts. What only steers bots never does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Simulation,
    /// Without `simulated` blocks, or the insides of definitions that the referee asks for.
    Table,
}

pub struct Reach<'a> {
    program: &'a Program,
    view: View,
    waiting: Vec<RoutineId>,
    pub routines: BTreeSet<RoutineId>,
    /// By their places in the program's list.
    pub hooks: BTreeSet<usize>,
    pub read: BTreeSet<(Span, VariableId)>,
    pub written: BTreeSet<(VariableId, Span)>,
    pub made: BTreeSet<(KindId, Span)>,
    pub moved: BTreeSet<(KindId, Span)>,
    pub scores: bool,
    /// The prose that its procedures always give, whatever their arguments.
    pub prose: Vec<Expr>,
}

impl<'a> Reach<'a> {
    fn from(program: &'a Program, view: View, start: impl FnOnce(&mut Self)) -> Self {
        let mut reach = Reach {
            program,
            view,
            waiting: Vec::new(),
            routines: BTreeSet::new(),
            hooks: BTreeSet::new(),
            read: BTreeSet::new(),
            written: BTreeSet::new(),
            made: BTreeSet::new(),
            moved: BTreeSet::new(),
            scores: false,
            prose: Vec::new(),
        };
        start(&mut reach);
        while let Some(routine) = reach.waiting.pop() {
            reach.routine(routine);
        }
        reach
    }

    pub fn of_game(program: &'a Program, view: View) -> Self {
        Self::from(program, view, |reach| {
            let roots = program.roots;
            let phases = program.phases.iter().map(|phase| phase.routine);
            let actions = program.actions.iter().map(|action| action.routine);
            // Players may report either at any time.
            let reported = [Some(roots.destroy), program.builtin(Builtin::Withdraw)];
            for routine in phases.chain(actions).chain(reported.into_iter().flatten()) {
                reach.call(routine);
            }
            reach.call(roots.take_turn);
            reach.call(roots.play_phase);
            for step in &program.steps {
                reach.exprs(&step.when);
                reach.body(&step.body);
            }
            reach.hooks_where(|trigger| matches!(trigger, Trigger::At(_)));
            let firsts = program.variables.iter().filter_map(|variable| variable.initial.as_ref());
            let in_force = program.rules.iter().filter_map(|rule| rule.when.as_ref());
            reach.exprs(firsts.chain(in_force).map(|formula| &formula.value));
            reach.score();
            // At a table the players answer for these, and nobody need be asked.
            if view == View::Simulation {
                reach.exprs(program.actions.iter().flat_map(|action| &action.when));
                reach.exprs(program.victory.conditions.iter().flat_map(|line| &line.when));
                program.kinds.iter().for_each(|kind| reach.holding(&kind.holding));
            }
        })
    }

    /// What a referee needs in order to count the score.
    pub fn of_score(program: &'a Program) -> Self {
        Self::from(program, View::Table, Self::score)
    }

    /// What the miniatures do in place of a `simulated` block.
    pub fn of_block(program: &'a Program, block: &[Statement]) -> Self {
        Self::from(program, View::Simulation, |reach| reach.block(block))
    }

    /// What a referee does for a statement or a hook.
    pub fn of_body(program: &'a Program, body: &Body) -> Self {
        Self::from(program, View::Table, |reach| reach.body(body))
    }

    fn score(&mut self) {
        let program = self.program;
        for scoring in &program.scorings {
            self.exprs(&scoring.when);
            for (amount, when) in &scoring.tiers {
                self.exprs([amount].into_iter().chain(when));
            }
        }
        self.exprs(program.victory.ranking.iter().map(|(measure, _)| &measure.value));
        let last = program.victory.conditions.iter().filter(|line| line.is_tested_once());
        self.exprs(last.flat_map(|line| &line.when));
    }

    fn call(&mut self, routine: RoutineId) {
        if self.routines.insert(routine) {
            self.waiting.push(routine);
        }
    }

    fn routine(&mut self, id: RoutineId) {
        let (routine, roots) = (&self.program.routines[id], self.program.roots);
        self.exprs(routine.parameters.iter().flat_map(|parameter| &parameter.default));
        if matches!(routine.body, Body::Builtin(Builtin::Wound)) {
            self.call(roots.wounds_each);
            self.call(roots.destroy);
        }
        if let Body::Block(block) = &routine.body {
            let has_local = |part: &Expr| matches!(part.kind, ExprKind::Local(_));
            self.prose.extend(block.iter().filter_map(|statement| match &statement.kind {
                StatementKind::Prose(text) if !text.any(&has_local) => Some(text.clone()),
                _ => None,
            }));
        }
        if self.view == View::Simulation {
            self.holding(&routine.holding);
        }
        if self.view == View::Simulation || routine.asking.is_none() {
            self.body(&routine.body);
        }
        self.hooks_where(|on| matches!(on, Trigger::Call { routine, .. } if *routine == id));
    }

    fn hooks_where(&mut self, wanted: impl Fn(&Trigger) -> bool) {
        let program = self.program;
        for (index, hook) in program.hooks.iter().enumerate() {
            let tactics = matches!(program.rules[hook.rule].sort, RuleSort::Tactics(_));
            if !tactics && wanted(&hook.trigger) {
                self.hooks.insert(index);
                if self.view == View::Simulation || !hook.body.is_all_simulated() {
                    self.exprs(&hook.when);
                    self.body(&hook.body);
                }
            }
        }
    }

    fn holding(&mut self, holding: &Option<Holding>) {
        if let Some(Holding { within, most, filter, .. }) = holding {
            self.exprs([within, most, filter].into_iter().flatten());
        }
    }

    fn body(&mut self, body: &Body) {
        match body {
            Body::Value(value) => self.expr(value),
            Body::Block(block) => self.block(block),
            Body::Table { dice, rows, .. } => {
                self.exprs(dice);
                rows.iter().for_each(|row| self.body(&row.body));
            }
            Body::Rhai(script) => drop(self.script(script)),
            Body::Builtin(_) => {}
        }
    }

    fn block(&mut self, block: &[Statement]) {
        for statement in block {
            match &statement.kind {
                StatementKind::Simulated(_) if self.view == View::Table => continue,
                StatementKind::Assign(target, _) => self.write(target, statement.span),
                StatementKind::Moves { piece, .. } | StatementKind::Push { piece, .. } => {
                    self.shift(piece)
                }
                StatementKind::Scores { .. } => self.scores = true,
                StatementKind::Put(put) => self.shift(&put.piece),
                StatementKind::Places(places) => match &places.placed {
                    Placed::Existing(pieces) => self.shift(pieces),
                    Placed::New { kind, .. } => drop(self.made.insert((*kind, statement.span))),
                },
                _ => {}
            }
            self.exprs(without(statement.expressions(), &hints(statement)));
            statement.blocks().into_iter().for_each(|block| self.block(block));
        }
    }

    fn write(&mut self, target: &Target, span: Span) {
        if let Target::Variable(variable, _) = target {
            self.written.insert((*variable, span));
        }
    }

    fn shift(&mut self, pieces: &Expr) {
        if let Type::Piece(kind) = pieces.ty.item().unwrap_or(&pieces.ty) {
            self.moved.insert((*kind, pieces.span));
        }
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Variable(variable, _) => drop(self.read.insert((expr.span, *variable))),
            ExprKind::New(kind, _) => drop(self.made.insert((*kind, expr.span))),
            ExprKind::Call(routine, arguments) => {
                if let Body::Builtin(Builtin::Attach) = self.program.routines[*routine].body {
                    arguments.iter().take(1).flatten().for_each(|piece| self.shift(piece));
                }
                self.call(*routine);
            }
            ExprKind::May(routine, _) if self.view == View::Simulation => self.call(*routine),
            ExprKind::Chance(chance, ..) if let Chance::Draw(deck) = &**chance => {
                self.write(deck, expr.span)
            }
            _ => {}
        }
        let hint = match &expr.kind {
            ExprKind::Choose(choose) => choose.prefer.as_ref(),
            ExprKind::Ask { prefer, .. } => prefer.as_deref(),
            _ => None,
        };
        self.exprs(without(expr.parts(), &[hint]));
    }

    /// Rhai has no types, so each name counts for everything that it could mean.
    fn script(&mut self, script: &Script) -> Option<()> {
        let listing = Listing::of(&self.program.sources, script.span).ok()?;
        let tree = script::parse(&script::raw_engine(), &listing).ok()?;
        let fields = &script.names(self.program).fields;
        for mention in Survey::of(&tree, &listing, script).mentions {
            self.scores |= mention.name == "scores";
            let bare = script.meaning(self.program, &mention.name);
            let dotted = fields.get(&mention.name).into_iter().flatten().copied();
            let meanings: Vec<Meaning> = match mention.usage {
                Usage::Parameter => continue,
                Usage::Name { .. } => bare.into_iter().collect(),
                Usage::Property { .. } => dotted.collect(),
                Usage::Call { .. } => bare.into_iter().chain(dotted).collect(),
            };
            for meaning in meanings {
                match meaning {
                    Meaning::Routine(routine) => self.call(routine),
                    Meaning::Variable(variable) if mention.change.is_some() => {
                        self.written.insert((variable, mention.span));
                    }
                    Meaning::Variable(variable) => drop(self.read.insert((mention.span, variable))),
                    Meaning::Player(_) | Meaning::Phase(_) => {}
                }
            }
        }
        Some(())
    }

    /// Where a variable is first written, if anywhere.
    pub fn writer(&self, variable: VariableId) -> Option<Span> {
        let (first, span) = self.written.range((variable, Span::default())..).next()?;
        (*first == variable).then_some(*span)
    }
}

/// A statement's `prefer`s and its `toward`.
fn hints(statement: &Statement) -> Vec<Option<&Expr>> {
    match &statement.kind {
        StatementKind::Alternate(it) => {
            it.picks.iter().map(|picks| picks.prefer.as_ref()).collect()
        }
        StatementKind::Chooses { arms, .. } => arms.iter().map(|arm| arm.prefer.as_ref()).collect(),
        StatementKind::Places(places) => vec![places.toward.as_ref()],
        StatementKind::Moves { heading, .. } => heading.iter().map(Heading::place).collect(),
        _ => Vec::new(),
    }
}

fn without<'e>(mut parts: Vec<&'e Expr>, hints: &[Option<&Expr>]) -> Vec<&'e Expr> {
    parts.retain(|part| !hints.iter().flatten().any(|hint| std::ptr::eq(*hint, *part)));
    parts
}

impl Body {
    /// Whether the miniatures do all of it.
    pub fn is_all_simulated(&self) -> bool {
        let simulated =
            |statement: &Statement| matches!(statement.kind, StatementKind::Simulated(_));
        matches!(self, Body::Block(block) if !block.is_empty() && block.iter().all(simulated))
    }
}
