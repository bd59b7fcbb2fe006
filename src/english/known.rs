//! What can be known before play: the options, the board, and whatever follows from them alone.

use super::Wording;
use super::frame::{Frame, Meaning};
use crate::program::{
    Body, Builtin, Expr, ExprKind, Program, RuleSort, Slot, Statement, StatementKind, Target,
    TextPart, Trigger, Type, VariableId, VariableSort,
};

/// By routine: whether its result follows from its arguments and the options alone.
pub(super) fn settled(program: &Program) -> Vec<bool> {
    let mut settled: Vec<bool> = program.routines.iter().map(|it| it.sort.is_pure()).collect();
    loop {
        let before = settled.clone();
        let in_play = |expr: &Expr| expr.any(&|part| needs_play(program, &before, part));
        let sound = |body: &Body| match body {
            Body::Builtin(builtin) => is_fixed(*builtin),
            Body::Rhai(_) => false,
            _ => !body.expressions().into_iter().any(in_play),
        };
        for (routine, settled) in program.routines.iter().zip(&mut settled) {
            let mut defaults = routine.parameters.iter().filter_map(|it| it.default.as_ref());
            *settled = *settled && sound(&routine.body) && !defaults.any(in_play);
        }
        for hook in &program.hooks {
            if let Trigger::Call { routine, .. } = hook.trigger {
                let rule = &program.rules[hook.rule];
                settled[routine.index()] &= rule.when.is_none()
                    && !matches!(rule.sort, RuleSort::Tactics(_))
                    && sound(&hook.body)
                    && !hook.when.as_ref().is_some_and(in_play);
            }
        }
        if settled == before {
            return settled;
        }
    }
}

fn is_fixed(builtin: Builtin) -> bool {
    use Builtin as B;
    let fixed = [
        &[B::Players, B::Enemy, B::Shared, B::Sides, B::Board, B::Nowhere, B::Corners][..],
        &[B::North, B::South, B::East, B::West, B::Sections, B::OppositeEdge, B::OppositePoint],
        &[B::Middle, B::Width, B::Depth, B::X, B::Y, B::Distance],
        &[B::Rectangle, B::Polygon, B::Line, B::Along, B::Bearing],
    ];
    fixed.iter().any(|group| group.contains(&builtin))
}

/// Of the expression itself, whatever its parts are.
fn needs_play(program: &Program, settled: &[bool], expr: &Expr) -> bool {
    use ExprKind as E;
    match &expr.kind {
        E::Variable(id, _) => !matches!(program.variables[*id].sort, VariableSort::Option(_)),
        E::Call(routine, _) => !settled[routine.index()],
        E::May(..) | E::Usual(_) | E::Sees(..) | E::All(_) | E::Score(..) | E::New(..) => true,
        E::Chance(..) | E::Choose(_) | E::Ask { .. } => true,
        _ => false,
    }
}

fn assignment(target: Target, value: Expr) -> Statement {
    Statement { span: value.span, kind: StatementKind::Assign(target, value) }
}

impl<'a> Wording<'a> {
    pub(super) fn learn_lets(&mut self) {
        let steps = || self.program.steps.iter();
        let statements =
            steps().flat_map(|step| step.body.statements().into_iter().map(move |it| (step, it)));
        let assignments: Vec<_> = statements
            .filter_map(|(step, statement)| match &statement.kind {
                StatementKind::Assign(Target::Variable(id, None), value) => {
                    Some((step, *id, value))
                }
                _ => None,
            })
            .filter(|(_, id, _)| self.program.variables[*id].sort == VariableSort::Let)
            .collect();
        for &(step, id, value) in &assignments {
            if assignments.iter().filter(|(_, other, _)| *other == id).count() == 1
                && let Some(value) = self.known(value, &Frame::new(&step.locals, None))
            {
                self.lets.push(assignment(Target::Variable(id, None), value));
            }
        }
    }

    pub(super) fn is_known_let(&self, variable: VariableId) -> bool {
        self.lets.iter().any(|it| {
            matches!(it.kind, StatementKind::Assign(Target::Variable(id, _), _) if id == variable)
        })
    }

    /// The value as a literal, if play cannot change it.
    pub(super) fn known(&self, expr: &Expr, frame: &Frame<'a>) -> Option<Expr> {
        if matches!(expr.kind, ExprKind::Amount(_) | ExprKind::Truth(_) | ExprKind::Member(_)) {
            return Some(expr.clone());
        }
        if !self.is_settled(expr, frame, &[]) {
            return None;
        }
        let locals = frame.meanings.iter().enumerate().filter_map(|(slot, meaning)| {
            let Some(Meaning::Known(value)) = meaning else { return None };
            Some(assignment(Target::Local(Slot::new(slot)), value.clone()))
        });
        let given: Vec<Statement> = self.lets.iter().cloned().chain(locals).collect();
        self.engine.literal(frame.locals, &given, expr)
    }

    /// `items` are the slots that the lists round it fill.
    fn is_settled(&self, expr: &Expr, frame: &Frame<'a>, items: &[Slot]) -> bool {
        let all = |items: &[Slot]| {
            expr.parts().into_iter().all(|part| self.is_settled(part, frame, items))
        };
        match &expr.kind {
            ExprKind::Local(slot) => {
                items.contains(slot)
                    || matches!(frame.meanings[slot.index()], Some(Meaning::Known(_)))
            }
            ExprKind::Variable(id, None) if self.is_known_let(*id) => true,
            ExprKind::Where(over) | ExprKind::Sorted(over) | ExprKind::Fold(_, over, _) => {
                all(&[items, &[over.item]].concat())
            }
            _ => !needs_play(self.program, &self.settled, expr) && all(items),
        }
    }

    pub(super) fn known_amount(&self, expr: &Expr, frame: &Frame<'a>) -> Option<f64> {
        self.program.constant(&self.known(expr, frame)?)
    }

    /// Also where one half of an `and` or an `or` is enough to tell.
    pub(super) fn known_truth(&self, expr: &Expr, frame: &Frame<'a>) -> Option<bool> {
        match &expr.kind {
            ExprKind::Not(inner) => self.known_truth(inner, frame).map(|holds| !holds),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let decisive = Some(matches!(expr.kind, ExprKind::Or(..)));
                let (a, b) = (self.known_truth(a, frame), self.known_truth(b, frame));
                if a == decisive || b == decisive { decisive } else { a.and(b) }
            }
            _ => self.known_amount(expr, frame).map(|truth| truth != 0.0),
        }
    }

    /// A known value, as it is shown in play.
    pub(super) fn shown(&self, expr: &Expr, frame: &Frame<'a>) -> Option<String> {
        let text = ExprKind::Text(vec![TextPart::Value(expr.clone())]);
        match self.known(&Expr::new(text, Type::Text, expr.span), frame)?.kind {
            ExprKind::Text(mut parts) => match parts.pop()? {
                TextPart::Words(words) => Some(words),
                TextPart::Value(_) => None,
            },
            _ => None,
        }
    }

    /// Without the `if`s that the options settle.
    pub(super) fn bare<'e>(&self, expr: &'e Expr, frame: &Frame<'a>) -> &'e Expr {
        match &expr.kind {
            ExprKind::If(condition, then, otherwise) => match self.known_truth(condition, frame) {
                Some(holds) => self.bare(if holds { then } else { otherwise }, frame),
                None => expr,
            },
            _ => expr,
        }
    }
}
