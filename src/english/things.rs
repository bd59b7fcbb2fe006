//! Lists: `your units on the board`, `each relic that you hold`.

use super::Wording;
use super::frame::{Frame, is_slot, mentions};
use super::grammar::{Noun, an, plural, singular};
use crate::program::{
    Body, Builtin, Choose, Expr, ExprKind, Fold, Over, Slot, TagSort, Type, VariableId,
};
use crate::text::wording::{joined, spoken};

/// Stands for a list's item in a condition, until that is turned into a relative clause.
const ITEM: &str = "\u{f8f0}";

pub(super) struct Things {
    pub owner: Option<Noun>,
    /// `enemy`, `scout`.
    before: Vec<String>,
    /// `unit`.
    head: String,
    /// `on the board`, `that you hold`.
    after: Vec<String>,
    plural: bool,
}

impl Things {
    fn new(head: impl Into<String>, plural: bool) -> Things {
        Things { owner: None, before: Vec::new(), head: head.into(), after: Vec::new(), plural }
    }

    /// Without their owner.
    pub fn bare(&self) -> String {
        let head = if self.plural { plural(&self.head) } else { self.head.clone() };
        let mut words = [&self.before[..], &[head]].concat().join(" ");
        let (clauses, phrases): (Vec<&String>, Vec<&String>) =
            self.after.iter().partition(|it| it.starts_with("that ") || it.starts_with("wh"));
        for group in [phrases, clauses].into_iter().filter(|group| !group.is_empty()) {
            words += &format!(" {}", joined(group, "and"));
        }
        words
    }

    /// `your units`, `the relics`.
    pub fn definite(&self) -> Noun {
        let whose = self.owner.as_ref().map_or("the".to_owned(), Noun::possessive);
        Noun { text: format!("{whose} {}", self.bare()), plural: self.plural }
    }

    /// `any relic`, or `any of your units`.
    pub fn after(mut self, words: &str) -> String {
        if self.owner.is_none() {
            return format!("{words} {}", self.bare());
        }
        if !self.plural && self.after.iter().any(|it| it.starts_with("that ")) {
            // The verbs in its clauses are already singular.
            let whose = self.owner.as_ref().map(Noun::possessive).unwrap_or_default();
            self.head += &format!(" of {}", if whose == "your" { "yours" } else { &whose });
            return format!("{words} {}", self.bare());
        }
        self.plural = true;
        format!("{} of {}", words.trim_end_matches(" of"), self.definite())
    }

    pub fn each(self) -> String {
        self.after("each")
    }

    /// Adds a condition in which [`ITEM`] stands for each of them.
    fn that(&mut self, clause: &str) {
        let (it, its) = if self.plural { ("them", "their") } else { ("it", "its") };
        let verb = if self.plural { " are " } else { " is " };
        let relative = match (clause.strip_prefix(ITEM), clause.strip_suffix(ITEM)) {
            (Some(rest), _) if rest.starts_with('\'') => format!("whose{}", &rest[2..]),
            (Some(rest), _) => match rest.strip_prefix(verb) {
                Some(rest) if is_adverbial(rest) && !rest.contains(ITEM) => rest.to_owned(),
                _ => format!("that{}", rest.replace(&format!(" or {ITEM} "), " or ")),
            },
            (_, Some(rest)) if !rest.contains(ITEM) && !rest.contains(" or ") => {
                format!("that {}", rest.trim_end())
            }
            _ => format!(
                "where {}",
                clause.replace(&format!("{ITEM} "), if self.plural { "they " } else { "it " })
            ),
        };
        self.after.push(relative.replace(&format!("{ITEM}'s"), its).replace(ITEM, it));
    }
}

/// Whether it can follow a noun with no "that is".
fn is_adverbial(words: &str) -> bool {
    let openings = ["on ", "in ", "within ", "wholly ", "touching ", "outside ", "more than "];
    openings.iter().any(|opening| words.starts_with(opening))
}

impl<'a> Wording<'a> {
    pub(super) fn things(&self, list: &Expr, plural: bool, frame: &Frame<'a>) -> Option<Things> {
        let list = self.bare(list, frame);
        let new = |head: &str| Things::new(head, plural);
        Some(match &list.kind {
            ExprKind::All(kind) => new(&self.kind(*kind)),
            ExprKind::Where(over) => self.counted(over, plural, frame)?,
            ExprKind::Sorted(over) => self.things(&over.list, plural, frame)?,
            ExprKind::Without(all, left_out) | ExprKind::Take(all, left_out) => {
                let mut things = self.things(all, plural, frame)?;
                things.after.push(format!("other than {}", self.noun(left_out, frame)?));
                things
            }
            ExprKind::Local(slot) => self.named(self.local(*slot, frame)?, list, plural),
            ExprKind::Variable(id, owner) => {
                self.listed(*id, owner.as_deref(), list, plural, frame)?
            }
            ExprKind::Call(id, arguments) => {
                let routine = &self.program.routines[*id];
                let first = || self.noun(arguments.first()?.as_ref()?, frame);
                let owned = |head: &str| Some(Things { owner: Some(first()?), ..new(head) });
                let on_board = vec!["on the board".to_owned()];
                match &routine.body {
                    Body::Builtin(Builtin::InPlay) => Things { after: on_board, ..owned("unit")? },
                    Body::Builtin(Builtin::Enemies) => match first()? {
                        player if player.is_you() || player.text.ends_with(" owner") => {
                            Things { before: vec!["enemy".to_owned()], ..new("unit") }
                        }
                        player => {
                            Things { after: vec![format!("hostile to {player}")], ..new("unit") }
                        }
                    },
                    Body::Builtin(Builtin::Foes) => Things {
                        after: vec![format!("in combat with {}", first()?)],
                        ..new("unit")
                    },
                    Body::Builtin(Builtin::Attached) => {
                        Things { after: vec![format!("with {}", first()?)], ..new("piece") }
                    }
                    Body::Builtin(Builtin::Sections) => new(&format!("{} section", first()?)),
                    Body::Builtin(Builtin::TurnOrder) => new("player"),
                    body => {
                        let spelled = match body {
                            Body::Value(value) if self.spells_out(routine) => {
                                let inner = self.enter(*id, arguments, frame);
                                inner.and_then(|inner| self.things(value, plural, &inner))
                            }
                            _ => None,
                        };
                        let head = singular(&spoken(&routine.name));
                        match spelled {
                            Some(spelled) => spelled,
                            None if arguments.is_empty() => new(&head),
                            None if arguments.len() == 1 => owned(&head)?,
                            None => return None,
                        }
                    }
                }
            }
            _ => return None,
        })
    }

    fn listed(
        &self,
        id: VariableId,
        owner: Option<&Expr>,
        list: &Expr,
        plural: bool,
        frame: &Frame<'a>,
    ) -> Option<Things> {
        let name = &self.program.variables[id].name;
        match owner {
            Some(owner) if name.ends_with('s') => {
                let owner = Some(self.noun(owner, frame)?);
                Some(Things { owner, ..Things::new(singular(&spoken(name)), plural) })
            }
            _ => Some(self.named(self.variable(id, owner, frame)?, list, plural)),
        }
    }

    /// A list that has only a name: `the sites`, or `the units in the vanguard`.
    fn named(&self, name: Noun, list: &Expr, plural: bool) -> Things {
        match name.text.strip_prefix("the ") {
            Some(head) if head.ends_with('s') && !head.contains(' ') => {
                Things::new(singular(head), plural)
            }
            _ => {
                let head = self.plain_name("", list.ty.item().unwrap_or(&Type::PIECE));
                let head = if head.is_empty() { "item".to_owned() } else { head };
                let among = if name.plural { "among" } else { "in" };
                Things { after: vec![format!("{among} {name}")], ..Things::new(head, plural) }
            }
        }
    }

    /// The items of a list that meet its condition.
    pub(super) fn counted(&self, over: &Over, plural: bool, frame: &Frame<'a>) -> Option<Things> {
        let mut things = self.things(&over.list, plural, frame)?;
        self.narrow(&mut things, &over.value, over.item, frame)?;
        Some(things)
    }

    pub(super) fn each(&self, over: &Over, frame: &Frame<'a>) -> Option<String> {
        Some(self.counted(over, false, frame)?.each())
    }

    /// `units that are not fleeing`: the units that meet a condition.
    pub(super) fn units_where(
        &self,
        condition: Option<&Expr>,
        item: Slot,
        frame: &Frame<'a>,
    ) -> Option<String> {
        let mut things = Things::new("unit", true);
        condition.map_or(Some(()), |it| self.narrow(&mut things, it, item, frame))?;
        Some(things.bare())
    }

    fn narrow(
        &self,
        things: &mut Things,
        test: &Expr,
        item: Slot,
        frame: &Frame<'a>,
    ) -> Option<()> {
        let is_owner = |it: &Expr| matches!(self.builtin(it), Some((Builtin::Owner, Some(of))) if is_slot(of, item));
        match &test.kind {
            _ if self.known_truth(test, frame) == Some(true) => {}
            ExprKind::And(a, b) => {
                self.narrow(things, a, item, frame)?;
                self.narrow(things, b, item, frame)?;
            }
            ExprKind::Same(a, b)
                if is_owner(a)
                    && !mentions(b, item)
                    && b.ty == Type::Player
                    && things.owner.is_none() =>
            {
                things.owner = Some(self.noun(b, frame)?);
            }
            ExprKind::Is(it, tag)
                if is_slot(it, item) && self.program.tags[*tag].sort != TagSort::Builtin =>
            {
                match self.program.tags[*tag].sort {
                    TagSort::Kind(kind) => things.head = self.kind(kind),
                    _ => things.before.push(self.tag(*tag)),
                }
            }
            _ => {
                let frame = frame.with(item, Noun { text: ITEM.to_owned(), plural: things.plural });
                things.that(&self.clause(test, true, &frame)?);
            }
        }
        Some(())
    }

    /// `a relic`, `one of your units`, `north or south`.
    pub(super) fn one_of(&self, list: &Expr, frame: &Frame<'a>) -> Option<String> {
        let literal = self.known(list, frame);
        match (self.things(list, true, frame), &literal.as_ref().unwrap_or(list).kind) {
            (Some(things), _) if things.owner.is_some() => Some(things.after("one")),
            (Some(_), _) => Some(an(&self.things(list, false, frame)?.bare())),
            (None, ExprKind::List(items)) => {
                let items = items.iter().map(|item| Some(self.noun(item, frame)?.text));
                Some(joined(items.collect::<Option<Vec<String>>>()?, "or"))
            }
            (None, _) => None,
        }
    }

    /// What a player chooses.
    pub(super) fn options(&self, choice: &Choose, frame: &Frame<'a>) -> Option<String> {
        let Some(count) = &choice.count else { return self.one_of(&choice.from, frame) };
        let things = self.things(&choice.from, true, frame)?;
        let chosen = things.after(&format!("up to {}", self.noun(count, frame)?));
        let Some((budget, cost)) = &choice.totalling else { return Some(chosen) };
        let cost = self.noun(cost, &frame.with(choice.item, Noun::one("it")))?.text;
        let cost =
            cost.strip_prefix("its ").or(cost.strip_prefix("the "))?.trim_end_matches(" in it");
        Some(format!("{chosen}, with a total {cost} of at most {}", self.noun(budget, frame)?))
    }

    /// The first, last or best of a list.
    pub(super) fn pick(&self, expr: &Expr, frame: &Frame<'a>) -> Option<Noun> {
        let ExprKind::Fold(fold, over, _) = &expr.kind else { return None };
        let mut things = self.things(&over.list, false, frame)?;
        let measure = |over: &Over| {
            let value = self.noun(&over.value, &frame.with(over.item, Noun::one("it")))?.text;
            Some(value.strip_prefix("its ").or(value.strip_prefix("the "))?.replace(" in it", ""))
        };
        match (fold, &over.list.kind) {
            (Fold::Best, _) => things.after.push(format!("with the greatest {}", measure(over)?)),
            _ if !is_slot(&over.value, over.item) => return None,
            (_, ExprKind::Sorted(order)) => {
                let end = if *fold == Fold::First { "least" } else { "greatest" };
                things.after.push(format!("with the {end} {}", measure(order)?));
            }
            // `first(all relic)` is how a file names the one relic.
            (Fold::First, ExprKind::All(_) | ExprKind::Where(_)) => {}
            (Fold::First, _) => things.before.insert(0, "first".to_owned()),
            _ => things.before.insert(0, "last".to_owned()),
        }
        Some(things.definite())
    }
}
