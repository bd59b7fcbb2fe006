//! Expressions at a table: each finds out whether it can be known, and some can be asked.

use crate::game::Game;
use crate::game::fault::Step;
use crate::game::heap::{Thing, run};
use crate::game::node::Node;
use crate::game::show::Voice;
use crate::game::word::Word;
use crate::lower::Lowerer;
use crate::program::{Chance, Expr, ExprKind, Fold, KindId, Over, TagSort, Target, TextPart, Type};
use crate::protocol::Menu;
use crate::umpire::{Gap, LOST, Licence, is_answerable};

/// Whether a list of this type may be a whole army, which is too long to ask about piece by piece.
fn may_be_an_army(list: &Type) -> bool {
    matches!(list.item(), Some(&Type::UNIT | &Type::PIECE))
}

impl Lowerer<'_> {
    pub(in crate::umpire) fn refereed_expr(&mut self, expr: &Expr) -> Node {
        let node = self.guarded_expr(expr);
        // What the parts may ask, before the whole is asked in their place.
        let parts = match &expr.kind {
            ExprKind::Fold(_, over, _) if may_be_an_army(&over.list.ty) => Licence::None,
            ExprKind::Fold(..) | ExprKind::Nearest { .. } => Licence::Worded,
            ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Not(_) | ExprKind::If(..) => {
                return node;
            }
            _ if expr.ty == Type::Truth => Licence::Any,
            _ => return node,
        };
        if !is_answerable(&expr.ty) {
            return node;
        }
        let (quote, span) = (self.quote(expr), expr.span);
        let is_search = matches!(
            expr.kind,
            ExprKind::Fold(Fold::First | Fold::Last | Fold::Best, ..) | ExprKind::Nearest { .. }
        );
        Node::new(move |game| match game.attempt(parts, |game| node.get(game))? {
            Ok(value) => Ok(value),
            Err(Gap::Lost) => Err(game.cannot_know(Gap::Lost, span)),
            // With no list to pick it from, it is better to ask what was wanted of it.
            Err(Gap::List) if is_search && quote.expr.ty.is_place() => {
                Err(game.cannot_know(Gap::List, span))
            }
            Err(gap) => game.fill_plainly(gap, quote.english(game, true), &quote.expr.ty, span),
        })
    }

    fn guarded_expr(&mut self, expr: &Expr) -> Node {
        let (program, span) = (self.program, expr.span);
        match &expr.kind {
            ExprKind::Local(slot) => {
                let slot = self.slot(*slot);
                Node::new(move |game| match game.slot(slot) {
                    LOST => Err(game.cannot_know(Gap::Lost, span)),
                    value => Ok(value),
                })
            }
            ExprKind::Variable(id, owner)
                if !matches!(
                    program.variables[*id].sort,
                    crate::program::VariableSort::Stat(_)
                ) =>
            {
                let (id, span) = (*id, owner.as_ref().map_or(span, |owner| owner.span));
                let owner = self.or_else(owner.as_deref(), Word::NOTHING);
                Node::new(move |game| owner.get(game).and_then(|owner| game.read(id, owner, span)))
            }
            ExprKind::Text(parts) => {
                let parts = parts.iter().map(|part| match part {
                    TextPart::Words(words) => Ok(words.clone()),
                    TextPart::Value(value) => Err(Box::new(self.mention(value))),
                });
                let parts: Vec<_> = parts.collect();
                Node::new(move |game| {
                    let words = parts.iter().map(|part| {
                        part.as_ref()
                            .map_or_else(|value| value.words(game), |words| Ok(words.clone()))
                    });
                    let text = words.collect::<Step<String>>()?;
                    game.keep(Thing::Text(text), span)
                })
            }
            ExprKind::Is(piece, tag)
                if matches!(program.tags[*tag].sort, TagSort::Role | TagSort::Keyword) =>
            {
                let (piece, tag) = (self.expr(piece), *tag);
                Node::new(move |game| match piece.get(game)? {
                    piece if game.is_stand_in(piece) => Err(game.cannot_know(Gap::Sight, span)),
                    piece => Ok(game.is(piece, tag).into()),
                })
            }
            ExprKind::All(kind) => {
                let (kind, all) = (*kind, self.plain_expr(expr));
                Node::new(move |game| {
                    let (program, table) = (game.program(), game.tabletop());
                    let unlisted = program.is_a(KindId::UNIT, kind)
                        && table.stand_ins.iter().any(Option::is_some);
                    let uncounted = table.uncounted.iter().any(|&made| program.is_a(made, kind));
                    if (unlisted || uncounted) && !game.book().makes_do {
                        return Err(game.cannot_know(Gap::List, span));
                    }
                    all.get(game)
                })
            }
            ExprKind::Choose(_) if expr.ty == Type::Point => {
                let choice = self.plain_expr(expr);
                Node::new(move |game| {
                    let chosen = choice.get(game)?;
                    let corner =
                        game.program().board.corners().into_iter().find(|&at| chosen == at.into());
                    game.book().corner = corner.or(game.book().corner);
                    Ok(chosen)
                })
            }
            ExprKind::Where(over) => self.sifted(over, expr),
            ExprKind::Chance(chance, ..) if let Chance::Draw(deck) = &**chance => {
                let read = match deck {
                    Target::Local(slot) => ExprKind::Local(*slot),
                    Target::Variable(id, owner) => ExprKind::Variable(*id, owner.clone()),
                };
                let deck = self.expr(&Expr::new(read, expr.ty.clone().list(), span));
                let draw = self.plain_expr(expr);
                Node::new(move |game| deck.get(game).and_then(|_| draw.get(game)))
            }
            ExprKind::In { .. }
            | ExprKind::Within { .. }
            | ExprKind::Sees(..)
            | ExprKind::Around { .. }
            | ExprKind::Combine(..)
            | ExprKind::Union(_)
            | ExprKind::Nearest { .. } => self.measured(expr),
            // These are known if their parts are.
            ExprKind::Amount(_)
            | ExprKind::Truth(_)
            | ExprKind::Nothing
            | ExprKind::Member(_)
            | ExprKind::Dice(_)
            | ExprKind::List(_)
            | ExprKind::Point(..)
            | ExprKind::Variable(..)
            | ExprKind::Call(..)
            | ExprKind::May(..)
            | ExprKind::Usual(..)
            | ExprKind::Arithmetic(..)
            | ExprKind::Round(..)
            | ExprKind::Compare(..)
            | ExprKind::Same(..)
            | ExprKind::Not(_)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Is(..)
            | ExprKind::Between(..)
            | ExprKind::Range(..)
            | ExprKind::Join(..)
            | ExprKind::Without(..)
            | ExprKind::Take(..)
            | ExprKind::Contains { .. }
            | ExprKind::Sorted(_)
            | ExprKind::Fold(..)
            | ExprKind::Score(..)
            | ExprKind::New(..)
            | ExprKind::Chance(..)
            | ExprKind::Choose(_)
            | ExprKind::Ask { .. } => self.plain_expr(expr),
        }
    }

    /// Geometry, once each place in it has been worked out and found to be known.
    fn measured(&mut self, expr: &Expr) -> Node {
        let (mut rest, span) = (expr.clone(), expr.span);
        let (is_sight, to_any) = (
            matches!(expr.kind, ExprKind::Sees(..)),
            matches!(expr.kind, ExprKind::Nearest { .. }),
        );
        let is_test = expr.ty == Type::Truth;
        let places: Vec<&mut Expr> = match &mut rest.kind {
            ExprKind::In { place: a, area: b, .. }
            | ExprKind::Within { place: a, other: b, .. }
            | ExprKind::Sees(a, b)
            | ExprKind::Combine(_, a, b)
            | ExprKind::Nearest { list: a, place: b } => vec![a, b],
            ExprKind::Around { place: a, .. } | ExprKind::Union(a) => vec![a],
            _ => Vec::new(),
        };
        let mut operands: Vec<(Node, usize, Type)> = Vec::new();
        for place in places {
            let (value, slot) = self.set_aside(place);
            operands.push((value, slot, place.ty.clone()));
        }
        let rest = self.plain_expr(&rest);
        Node::new(move |game| {
            for (value, slot, _) in &operands {
                let value = value.get(game)?;
                if is_test && !game.is_present(value) {
                    return Ok(false.into());
                }
                game.set_slot(*slot, value);
            }
            for (_, slot, of) in &operands {
                game.must_be_located(game.slot(*slot), of, to_any, span)?;
            }
            if is_sight { Err(game.cannot_know(Gap::Sight, span)) } else { rest.get(game) }
        })
    }

    /// A `where`. One question settles all the items that the referee is unsure of.
    fn sifted(&mut self, over: &Over, whole: &Expr) -> Node {
        let (list, slot, test) =
            (self.expr(&over.list), self.slot(over.item), self.expr(&over.value));
        let (quote, span, of) =
            (self.quote(whole), whole.span, whole.ty.item().cloned().unwrap_or_default());
        // No army list holds a kind that the scenario declares, so none is needed to find them all.
        let own_kind = matches!(of, Type::Piece(kind) if kind != KindId::UNIT && kind != KindId::PIECE)
            && may_be_an_army(&over.list.ty);
        let each = if may_be_an_army(&whole.ty) { Licence::None } else { Licence::Worded };
        Node::new(move |game| {
            let items =
                if own_kind { game.making_do(|game| list.get(game))? } else { list.get(game)? };
            let mut verdicts: Vec<(Word, Result<bool, Gap>)> = Vec::new();
            for at in run(items) {
                let item = game.heap.items[at];
                game.spend(1, span)?;
                game.set_slot(slot, item);
                verdicts.push((item, game.attempt(each, |game| test.truth(game))?));
            }
            let unsure: Vec<Word> = verdicts
                .iter()
                .filter(|(_, passed)| passed.is_err())
                .map(|&(item, _)| item)
                .collect();
            let mut said = Vec::new();
            if let Some(gap) = verdicts.iter().find_map(|(_, passed)| passed.err()) {
                if gap == Gap::Lost
                    || game.book().licence != Licence::Any
                    || !game.is_worth_asking(gap)
                {
                    return Err(game.cannot_know(gap, span));
                }
                said = which(game, quote.english(game, true), &unsure, &of, span)?;
            }
            let passed = verdicts
                .into_iter()
                .filter(|(item, passed)| passed.unwrap_or_else(|_| said.contains(item)));
            let list = game.heap.list(passed.map(|(item, _)| item));
            game.made(list, span)
        })
    }
}

fn which(
    game: &mut Game,
    question: String,
    among: &[Word],
    of: &Type,
    span: crate::diagnostic::Span,
) -> Step<Vec<Word>> {
    let label = |&item: &Word| {
        of.is_place()
            .then(|| game.spot_name(item))
            .flatten()
            .unwrap_or_else(|| game.show(item, of, Voice::Prose))
    };
    let options: Vec<String> = among.iter().map(label).collect();
    let menu = Menu { least: 0, most: among.len(), ..Menu::one(options) };
    Ok(game.pick_from(question, menu, span)?.into_iter().map(|at| among[at]).collect())
}
