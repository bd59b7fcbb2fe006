//! `expect`, which says what it found when it fails.

use super::Lowerer;
use super::statement::NEXT;
use crate::diagnostic::{Code, Diagnostic, Label, Span};
use crate::game::Game;
use crate::game::fault::Halt;
use crate::game::node::Node;
use crate::game::show::Voice;
use crate::program::{Comparison, Expr, ExprKind, Type};

/// One side of a comparison. It is worked out once, into a slot, since it may roll dice.
struct Side {
    value: Node,
    slot: usize,
    of: Type,
    span: Span,
}

impl Lowerer<'_> {
    pub(super) fn expect(&mut self, claim: &Expr) -> Node {
        if let ExprKind::And(a, b) = &claim.kind {
            let (a, b) = (self.expect(a), self.expect(b));
            return Node::new(move |game| a.get(game).and_then(|_| b.get(game)));
        }
        let equality =
            matches!(claim.kind, ExprKind::Same(..) | ExprKind::Compare(Comparison::Equal, ..));
        let mut claim = claim.clone();
        let sides: Vec<Side> =
            sides_of(&mut claim).into_iter().map(|side| self.side(side)).collect();
        let (claim, span) = self.located(&claim);
        Node::new(move |game| {
            for side in &sides {
                side.value.get(game).map(|value| game.set_slot(side.slot, value))?;
            }
            if claim.truth(game)? { Ok(NEXT) } else { Err(failure(game, &sides, equality, span)) }
        })
    }

    fn side(&mut self, side: &mut Expr) -> Side {
        let (value, slot) = self.set_aside(side);
        Side { value, slot, of: side.ty.clone(), span: side.span }
    }
}

fn sides_of(claim: &mut Expr) -> Vec<&mut Expr> {
    match &mut claim.kind {
        ExprKind::Not(inner) => sides_of(inner),
        ExprKind::Compare(_, a, b)
        | ExprKind::Same(a, b)
        | ExprKind::Contains { item: a, list: b } => vec![a, b],
        ExprKind::Between(value, ..) | ExprKind::Is(value, _) => vec![value],
        _ => Vec::new(),
    }
}

#[cold]
fn failure(game: &mut Game, sides: &[Side], equality: bool, span: Span) -> Halt {
    let written = |span: Span| game.program().sources.text(span);
    let shown = |voice| -> Vec<String> {
        sides.iter().map(|side| game.show(game.slot(side.slot), &side.of, voice)).collect()
    };
    let values = match shown(Voice::Name) {
        rounded if rounded.len() == 2 && rounded[0] == rounded[1] => shown(Voice::Exact),
        rounded => rounded,
    };
    let message = match &values[..] {
        [actual, expected] if equality => format!("expected {expected}, but it was {actual}"),
        _ => format!("expected `{}`, but that is not so", written(span)),
    };
    let telling = sides.iter().zip(&values).filter(|(side, value)| written(side.span) != *value);
    let labels: Vec<Label> = telling
        .map(|(side, value)| Label { span: side.span, text: format!("this is {value}") })
        .collect();
    let failure = Diagnostic::new(Code::TestFailed, span, message);
    game.fail(if labels.is_empty() { failure } else { Diagnostic { labels, ..failure } })
}
