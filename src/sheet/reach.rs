//! What a game of this scenario can come to, so that the sheet shows that and no more.

use std::collections::BTreeSet;

use crate::program::{
    Body, Expr, ExprKind, KindId, Placed, Program, RoutineId, RuleId, RuleSort, Statement,
    StatementKind, Type, VariableId,
};

/// By slot: the arguments of a library routine that are known to be true or false.
type Switches = Vec<Option<bool>>;

/// It follows the options, and leaves out tactics and tests.
pub(super) struct Reach<'a> {
    program: &'a Program,
    pub routines: BTreeSet<RoutineId>,
    pub variables: BTreeSet<VariableId>,
    /// The kinds of which pieces are made.
    pub kinds: BTreeSet<KindId>,
    /// The calls that give lists of areas, such as `sections(12")`.
    pub divisions: Vec<&'a Expr>,
    /// Whether anything may be scored.
    pub scores: bool,
    /// Bodies that are yet to be looked through. A list, so that no chain of calls is too long.
    waiting: Vec<(&'a Body, Switches)>,
    /// The calls that have been followed.
    followed: BTreeSet<(RoutineId, Switches)>,
    /// Of the body in hand.
    switches: Switches,
}

impl<'a> Reach<'a> {
    fn new(program: &'a Program) -> Self {
        let (routines, variables, kinds, divisions, scores, waiting, followed, switches) =
            Default::default();
        Reach {
            program,
            routines,
            variables,
            kinds,
            divisions,
            scores,
            waiting,
            followed,
            switches,
        }
    }

    pub fn of_body(program: &'a Program, body: &'a Body) -> Self {
        let mut reach = Reach::new(program);
        reach.waiting.push((body, Vec::new()));
        reach.finished()
    }

    pub fn of_game(program: &'a Program) -> Self {
        let mut reach = Reach::new(program);
        let is_rule = |rule: RuleId| !matches!(program.rules[rule].sort, RuleSort::Tactics(_));
        let steps = program.steps.iter().map(|step| (&step.when, &step.body));
        let hooks = program.hooks.iter().filter(|hook| is_rule(hook.rule));
        for (when, body) in steps.chain(hooks.map(|hook| (&hook.when, &hook.body))) {
            if when.as_ref().and_then(|when| program.constant(when)) != Some(0.0) {
                when.iter().for_each(|when| reach.expr(when));
                reach.waiting.push((body, Vec::new()));
            }
        }
        for action in program.actions.iter().filter(|action| is_rule(action.rule)) {
            action.when.iter().for_each(|when| reach.expr(when));
            reach.routine(action.routine);
        }
        let tiers = program.scorings.iter().flat_map(|scoring| &scoring.tiers);
        let holdings = program.kinds.iter().filter_map(|kind| kind.holding.as_ref());
        let victory = &program.victory;
        (tiers.flat_map(|(amount, when)| when.iter().chain([amount])))
            .chain(program.scorings.iter().flat_map(|scoring| &scoring.when))
            .chain(holdings.flat_map(|holding| holding.filter.iter().chain(&holding.most)))
            .chain(victory.conditions.iter().flat_map(|line| &line.when))
            .chain(victory.ranking.iter().map(|(measure, _)| &measure.value))
            .chain(program.rules.iter().flat_map(|rule| &rule.prose).map(|prose| &prose.value))
            .for_each(|expr| reach.expr(expr));
        program.phase_order.iter().for_each(|&phase| reach.routine(program.phases[phase].routine));
        reach.routine(program.roots.take_turn);
        reach.finished()
    }

    /// Whether a table or a zone belongs on the sheet: play comes to it, or it is the scenario's
    /// own and only prose speaks of it.
    pub fn shows(&self, id: RoutineId) -> bool {
        let routine = &self.program.routines[id];
        let lines = self.program.sources.get(routine.span.file).text.lines();
        let code = lines.map(|line| line.split("//").next().unwrap_or_default());
        let code = code.filter(|line| !line.trim_start().starts_with('>'));
        let mut mentions = code.flat_map(names).filter(|name| *name == routine.name);
        self.routines.contains(&id)
            || (!self.program.in_library(routine.span) && mentions.nth(1).is_none())
    }

    fn finished(mut self) -> Self {
        while let Some((body, switches)) = self.waiting.pop() {
            self.switches = switches;
            match body {
                Body::Value(value) => self.expr(value),
                Body::Block(block) => self.block(block),
                Body::Table { dice, rows, .. } => {
                    dice.iter().for_each(|dice| self.expr(dice));
                    self.waiting.extend(rows.iter().map(|row| (&row.body, Vec::new())));
                }
                Body::Rhai(script) => self.script(self.program.sources.text(script.span)),
                Body::Builtin(_) => {}
            }
        }
        self
    }

    /// A script is taken to use whatever of the scenario's own it names.
    fn script(&mut self, text: &str) {
        let (program, named) = (self.program, names(text).collect::<BTreeSet<String>>());
        self.scores |= named.contains("score") || named.contains("scores");
        for (index, routine) in program.routines.iter().enumerate() {
            if !program.in_library(routine.span) && named.contains(&routine.name) {
                self.routine(RoutineId::new(index));
            }
        }
        let kinds = (0..program.kinds.len()).map(KindId::new);
        self.kinds.extend(kinds.filter(|&kind| named.contains(&program.kinds[kind].name)));
    }

    fn routine(&mut self, id: RoutineId) {
        self.call(id, Vec::new());
    }

    fn call(&mut self, id: RoutineId, switches: Switches) {
        self.routines.insert(id);
        if self.followed.insert((id, switches.clone())) {
            self.waiting.push((&self.program.routines[id].body, switches));
        }
    }

    fn truth(&self, condition: &Expr) -> Option<bool> {
        match &condition.kind {
            ExprKind::Local(slot) => *self.switches.get(slot.index())?,
            ExprKind::Not(inner) => self.truth(inner).map(|holds| !holds),
            _ => self
                .program
                .constant(condition)
                .filter(|_| condition.ty == Type::Truth)
                .map(|it| it != 0.0),
        }
    }

    fn block(&mut self, block: &'a [Statement]) {
        for statement in block {
            match &statement.kind {
                StatementKind::If(condition, then, otherwise) => {
                    if let Some(holds) = self.truth(condition) {
                        self.block(if holds { then } else { otherwise });
                        continue;
                    }
                }
                StatementKind::Scores { .. } => self.scores = true,
                StatementKind::Places(places) => {
                    if let Placed::New { kind, .. } = places.placed {
                        self.kinds.insert(kind);
                    }
                }
                _ => {}
            }
            statement.expressions().into_iter().for_each(|expr| self.expr(expr));
            statement.blocks().into_iter().for_each(|block| self.block(block));
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::If(condition, then, otherwise) => {
                if let Some(holds) = self.truth(condition) {
                    return self.expr(if holds { then } else { otherwise });
                }
            }
            ExprKind::Call(id, arguments) => {
                let routine = &self.program.routines[*id];
                let parameters = routine.parameters.iter().enumerate();
                let switches = parameters.clone().map(|(index, parameter)| {
                    let given = arguments.get(index).and_then(Option::as_ref);
                    self.truth(given.or(parameter.default.as_ref())?)
                        .filter(|_| self.program.in_library(routine.span))
                });
                self.call(*id, switches.collect());
                let absent = parameters
                    .filter(|(index, _)| arguments.get(*index).is_none_or(Option::is_none));
                for default in absent.filter_map(|(_, parameter)| parameter.default.as_ref()) {
                    self.default(default);
                }
                if expr.ty == Type::Area.list() {
                    self.divisions.push(expr);
                }
            }
            ExprKind::Variable(id, _) => self.variables.extend([*id]),
            ExprKind::New(kind, _) => self.kinds.extend([*kind]),
            _ => {}
        }
        expr.parts().into_iter().for_each(|part| self.expr(part));
    }

    fn default(&mut self, value: &'a Expr) {
        if let ExprKind::Call(id, _) = value.kind {
            self.routine(id);
        }
        value.parts().into_iter().for_each(|part| self.default(part));
    }
}

fn names(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_lowercase)
}
