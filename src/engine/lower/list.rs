//! Lists. A `where` is fused into whatever reads it, so that nothing is built in between.

use std::ops::ControlFlow;

use super::{Lowerer, Node};
use crate::diagnostic::Span;
use crate::engine::fault::Step;
use crate::engine::game::Game;
use crate::engine::heap::{self, run};
use crate::engine::word::{Word, whole};
use crate::program::{
    Body, Builtin, Expr, ExprKind, Fold, KindId, Over, Slot, TagId, Type, limits,
};

/// A list and the tests of its `where`s.
pub struct Items {
    list: Node,
    tests: Vec<Test>,
    span: Span,
}

enum Test {
    /// `it is TAG`, or with false `it is not TAG`.
    Is(TagId, bool),
    /// Any other condition, which finds the item in a slot.
    Holds(usize, Node),
}

const GO_ON: Step<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

impl Items {
    /// Visits each item that passes the tests, until told to stop.
    #[inline(always)]
    pub fn each(
        &self,
        game: &mut Game,
        mut visit: impl FnMut(&mut Game, Word) -> Step<ControlFlow<()>>,
    ) -> Step {
        let items = run(self.list.get(game)?);
        game.spend(items.len(), self.span)?;
        for at in items {
            let item = game.heap.items[at];
            if self.passes(game, item)? && visit(game, item)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn passes(&self, game: &mut Game, item: Word) -> Step<bool> {
        for test in &self.tests {
            let passed = match test {
                Test::Is(tag, wanted) => {
                    game.pieces.get(item.index()).is_some_and(|piece| piece.is(*tag)) == *wanted
                }
                Test::Holds(slot, condition) => {
                    game.set_slot(*slot, item);
                    condition.truth(game)?
                }
            };
            if !passed {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Game {
    /// Builds a list from words that are worked out one by one. They wait on the stack, because
    /// working one out may make other lists.
    #[inline(always)]
    fn gather(&mut self, span: Span, fill: impl FnOnce(&mut Game) -> Step) -> Step<Word> {
        let start = self.top;
        let filled = fill(self);
        let end = std::mem::replace(&mut self.top, start);
        filled?;
        let list = self.heap.list(self.stack[start..end].iter().copied());
        self.made(list, span)
    }

    #[inline(always)]
    fn add_to_gathered(&mut self, item: Word) -> Step<ControlFlow<()>> {
        let cell = self.open(1).start;
        self.stack[cell] = item;
        GO_ON
    }
}

/// A node whose result does not point into the heap, so that it can release the lists it reads.
pub fn tidy(node: impl Fn(&mut Game) -> Step<Word> + 'static) -> Node {
    Node::new(move |game| {
        let mark = game.heap.mark();
        let result = node(game);
        game.heap.release(mark);
        result
    })
}

impl Lowerer<'_> {
    pub(super) fn items(&mut self, list: &Expr) -> Items {
        let (ExprKind::Where(over), None) = (&list.kind, &self.program.table) else {
            return Items { list: self.expr(list), tests: Vec::new(), span: self.at(list.span) };
        };
        let mut items = self.items(&over.list);
        self.add_tests(&over.value, over.item, &mut items.tests);
        items
    }

    fn add_tests(&mut self, condition: &Expr, item: Slot, tests: &mut Vec<Test>) {
        let is = |expr: &Expr| match &expr.kind {
            ExprKind::Is(piece, tag) if matches!(piece.kind, ExprKind::Local(slot) if slot == item) => {
                Some(*tag)
            }
            _ => None,
        };
        match (&condition.kind, is(condition)) {
            (ExprKind::And(a, b), _) => {
                self.add_tests(a, item, tests);
                self.add_tests(b, item, tests);
            }
            (_, Some(tag)) => tests.push(Test::Is(tag, true)),
            (ExprKind::Not(inner), _) if let Some(tag) = is(inner) => {
                tests.push(Test::Is(tag, false))
            }
            _ => tests.push(Test::Holds(self.slot(item), self.expr(condition))),
        }
    }

    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> Node {
        let items: Vec<Node> = items.iter().map(|item| self.expr(item)).collect();
        Node::new(move |game| {
            game.gather(span, |game| {
                items.iter().try_for_each(|item| {
                    item.get(game).and_then(|item| game.add_to_gathered(item)).map(drop)
                })
            })
        })
    }

    pub(super) fn all(&mut self, kind: KindId, span: Span) -> Node {
        let tag = self.program.kinds[kind].tag;
        Node::new(move |game| {
            game.spend(game.pieces.len() / 4, span)?;
            let pieces = game.pieces.iter().enumerate().filter(|(_, piece)| piece.is(tag));
            let list = game.heap.list(pieces.map(|(index, _)| Word::member(index)));
            game.made(list, span)
        })
    }

    pub(super) fn range(&mut self, low: &Expr, high: &Expr, span: Span) -> Node {
        self.pair(low, high, move |game, low, high| {
            let count = (high.amount() - low.amount() + 1.0) as usize;
            if count > limits::LIST_ITEMS {
                return Err(game.lists_too_long(span));
            }
            let list =
                game.heap.list((0..count).map(|step| Word::from(low.amount() + step as f64)));
            game.made(list, span)
        })
    }

    pub(super) fn without(&mut self, list: &Expr, unwanted: &Expr, span: Span) -> Node {
        let of = list.ty.item().cloned().unwrap_or_default();
        self.pair(list, unwanted, move |game, list, unwanted| {
            game.spend(run(list).len() * run(unwanted).len(), span)?;
            let start = game.heap.items.len();
            for at in run(list) {
                let item = game.heap.items[at];
                if !game.heap.items_of(unwanted).iter().any(|&other| game.same(item, other, &of)) {
                    game.heap.items.push(item);
                }
            }
            game.made(game.heap.list_from(start), span)
        })
    }

    pub(super) fn take(&mut self, list: &Expr, taken: &Expr, span: Span) -> Node {
        let of = list.ty.item().cloned().unwrap_or_default();
        self.pair(list, taken, move |game, list, taken| {
            game.spend(run(list).len() * run(taken).len(), span)?;
            let start = game.heap.items.len();
            game.heap.items.extend_from_within(run(list));
            for at in run(taken) {
                let (item, left) = (game.heap.items[at], &game.heap.items[start..]);
                if let Some(copy) = left.iter().position(|&other| game.same(item, other, &of)) {
                    game.heap.items.remove(start + copy);
                }
            }
            game.made(game.heap.list_from(start), span)
        })
    }

    pub(super) fn contains(&mut self, list: &Expr, item: &Expr) -> Node {
        let (of, item, items) = (item.ty.clone(), self.expr(item), self.items(list));
        Node::new(move |game| {
            let (wanted, mut found) = (item.get(game)?, false);
            items.each(game, |game, item| {
                found = game.same(item, wanted, &of);
                Ok(if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            Ok(found.into())
        })
    }

    pub(super) fn filtered(&mut self, list: &Expr, span: Span) -> Node {
        let items = self.items(list);
        Node::new(move |game| game.gather(span, |game| items.each(game, Game::add_to_gathered)))
    }

    fn valued(&mut self, over: &Over) -> Valued {
        Valued {
            items: self.items(&over.list),
            slot: self.slot(over.item),
            value: self.expr(&over.value),
        }
    }

    pub(super) fn sorted(&mut self, over: &Over, span: Span) -> Node {
        let (over, truths) = (self.valued(over), over.value.ty == Type::Truth);
        Node::new(move |game| {
            let mut keyed = over.pairs(game)?;
            let key = |word: Word| if truths { word.0 as f64 } else { word.amount() + 0.0 };
            keyed.sort_by(|a, b| key(a.1).total_cmp(&key(b.1)));
            let list = game.heap.list(keyed.into_iter().map(|(item, _)| item));
            game.made(list, span)
        })
    }

    pub(super) fn nearest(&mut self, list: &Expr, place: &Expr, span: Span) -> Node {
        let (items, (place, place_span)) = (self.items(list), self.located(place));
        Node::new(move |game| {
            let place = place.get(game)?;
            let (mut nearest, mut least) = (Word::NOTHING, f64::MAX);
            items.each(game, |game, item| {
                if game.are_surely_beyond(item, place, least) {
                    return GO_ON;
                }
                match game.gap(item, place) {
                    Some(gap) if gap < least => (nearest, least) = (item, gap),
                    Some(_) => {}
                    // An item with no position is passed over, but the place must have one.
                    None => drop(game.middle(place, place_span)?),
                }
                GO_ON
            })?;
            game.spend(1, span).map(|()| nearest)
        })
    }

    /// Rulesets ask all the time whether a piece has foes, so that list is not even copied.
    fn length(&mut self, list: &Expr) -> Node {
        if let ExprKind::Call(id, arguments) = &list.kind
            && let (Body::Builtin(Builtin::Foes), [Some(piece)]) =
                (&self.program.routines[*id].body, &arguments[..])
            && !self.hooked[id.index()].any
        {
            let (piece, span) = self.located(piece);
            return Node::new(move |game| {
                let piece = piece.get(game).and_then(|piece| game.a_piece(piece, span))?;
                Ok((game.pieces[piece.index()].foes.len() as f64).into())
            });
        }
        let list = self.expr(list);
        tidy(move |game| Ok((run(list.get(game)?).len() as f64).into()))
    }

    pub(super) fn fold(
        &mut self,
        fold: Fold,
        over: &Over,
        default: Option<&Expr>,
        result: &Type,
        span: Span,
    ) -> Node {
        if fold == Fold::Count
            && matches!(over.value.kind, ExprKind::Truth(true))
            && !matches!(over.list.kind, ExprKind::Where(_))
        {
            return self.length(&over.list);
        }
        let (value_type, over) = (over.value.ty.clone(), self.valued(over));
        let default = self
            .optional(default)
            .or(result.can_be_nothing().then_some(Node::Known(Word::NOTHING)));
        let or_default = move |game: &mut Game, found: Option<Word>| match (found, &default) {
            (Some(found), _) => Ok(found),
            (None, Some(default)) => default.get(game),
            (None, None) => {
                let help =
                    "say what an empty list should give by adding, for example, `, default: 0`";
                Err(game.fault(span, "the list is empty, so there is no value to give", help))
            }
        };
        let keeps_heap = heap::holds(result);
        let node = |work: Box<dyn Fn(&mut Game) -> Step<Word>>| {
            if keeps_heap { Node::Closure(work) } else { tidy(work) }
        };
        match fold {
            Fold::Count => {
                tidy(move |game| over.total(game, |passes| f64::from(u8::from(passes.truth()))))
            }
            Fold::Sum if *result == Type::Length => tidy(move |game| {
                over.total(game, Word::amount).map(|sum| whole(sum.amount()).into())
            }),
            Fold::Sum => tidy(move |game| over.total(game, Word::amount)),
            Fold::Any => tidy(move |game| Ok(over.find(game, Word::truth)?.is_some().into())),
            Fold::All => {
                tidy(move |game| Ok(over.find(game, |value| !value.truth())?.is_none().into()))
            }
            Fold::First => node(Box::new(move |game| {
                over.find(game, |_| true).and_then(|found| or_default(game, found))
            })),
            Fold::Last => node(Box::new(move |game| {
                let found = over.winner(game, |_, _| true)?;
                or_default(game, found.map(|(_, value)| value))
            })),
            Fold::Min | Fold::Max => tidy(move |game| {
                let sign = if fold == Fold::Min { -1.0 } else { 1.0 };
                let found =
                    over.winner(game, |new, old| sign * new.amount() > sign * old.amount())?;
                or_default(game, found.map(|(_, value)| value))
            }),
            Fold::Best => node(Box::new(move |game| {
                let found = over.winner(game, |new, old| new.amount() > old.amount())?;
                or_default(game, found.map(|(item, _)| item))
            })),
            Fold::Collect => Node::new(move |game| {
                game.gather(span, |game| {
                    over.each(game, |game, _, value| game.add_to_gathered(value))
                })
            }),
            Fold::Groups => Node::new(move |game| {
                let pairs = over.pairs(game)?;
                game.spend(pairs.len() * pairs.len() / 4, span)?;
                let groups = groups(game, &pairs, &value_type);
                let groups: Vec<Word> =
                    groups.into_iter().map(|group| game.heap.list(group)).collect();
                let list = game.heap.list(groups);
                game.made(list, span)
            }),
        }
    }
}

/// The items of a list, each with a value worked out from it.
struct Valued {
    items: Items,
    slot: usize,
    value: Node,
}

impl Valued {
    #[inline(always)]
    fn each(
        &self,
        game: &mut Game,
        mut visit: impl FnMut(&mut Game, Word, Word) -> Step<ControlFlow<()>>,
    ) -> Step {
        self.items.each(game, |game, item| {
            game.set_slot(self.slot, item);
            let value = self.value.get(game)?;
            visit(game, item, value)
        })
    }

    #[inline(always)]
    fn total(&self, game: &mut Game, amount: impl Fn(Word) -> f64) -> Step<Word> {
        let mut total = 0.0;
        self.each(game, |_, _, value| {
            total += amount(value);
            GO_ON
        })?;
        Ok(total.into())
    }

    /// The first value that is wanted.
    #[inline(always)]
    fn find(&self, game: &mut Game, wanted: impl Fn(Word) -> bool) -> Step<Option<Word>> {
        let mut found = None;
        self.each(game, |_, _, value| {
            found = wanted(value).then_some(value);
            Ok(found.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
        })?;
        Ok(found)
    }

    /// The item and value that no later value beats.
    #[inline(always)]
    fn winner(
        &self,
        game: &mut Game,
        beats: impl Fn(Word, Word) -> bool,
    ) -> Step<Option<(Word, Word)>> {
        let mut winner: Option<(Word, Word)> = None;
        self.each(game, |_, item, value| {
            if winner.is_none_or(|(_, best)| beats(value, best)) {
                winner = Some((item, value));
            }
            GO_ON
        })?;
        Ok(winner)
    }

    fn pairs(&self, game: &mut Game) -> Step<Vec<(Word, Word)>> {
        let mut pairs = Vec::new();
        self.each(game, |_, item, value| {
            pairs.push((item, value));
            GO_ON
        })?;
        Ok(pairs)
    }
}

/// Items that are linked through their values, if those are lists; otherwise items of equal value.
fn groups(game: &Game, pairs: &[(Word, Word)], values: &Type) -> Vec<Vec<Word>> {
    let names = |from: &(Word, Word), to: &(Word, Word)| match values {
        Type::List(item) => {
            game.heap.items_of(from.1).iter().any(|&other| game.same(other, to.0, item))
        }
        _ => game.same(from.1, to.1, values),
    };
    let mut grouped = vec![false; pairs.len()];
    let mut groups = Vec::new();
    for first in 0..pairs.len() {
        if std::mem::replace(&mut grouped[first], true) {
            continue;
        }
        let (mut members, mut next) = (vec![first], 0);
        while let Some(&member) = members.get(next) {
            for (other, taken) in grouped.iter_mut().enumerate() {
                if !*taken
                    && (names(&pairs[member], &pairs[other])
                        || names(&pairs[other], &pairs[member]))
                {
                    *taken = true;
                    members.push(other);
                }
            }
            next += 1;
        }
        members.sort_unstable();
        groups.push(members.into_iter().map(|member| pairs[member].0).collect());
    }
    groups
}
