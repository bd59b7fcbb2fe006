//! Victory conditions in English.

use crate::diagnostic::wording::{number, spoken};
use crate::geometry::inches;
use crate::program::{Arithmetic, Comparison, Expr, ExprKind, Fold, Program, Slot, TagId, Type};

/// Words an expression that has a player in its first slot.
pub struct Phrasing<'a> {
    pub program: &'a Program,
    /// What to call that player. Without a name, "red's score" is just "score".
    pub player: Option<&'a str>,
    /// What to call `player.enemy`, if that is known.
    pub enemy: Option<&'a str>,
}

impl Phrasing<'_> {
    /// In English if every part of it can be worded, and otherwise as the file has it.
    pub fn of(&self, expr: &Expr) -> String {
        let worded = if expr.ty == Type::Truth { self.clause(expr, true) } else { self.noun(expr) };
        worded.unwrap_or_else(|| {
            let written: Vec<&str> =
                self.program.sources.text(expr.span).split_whitespace().collect();
            format!("`{}`", written.join(" "))
        })
    }

    fn clause(&self, expr: &Expr, holds: bool) -> Option<String> {
        let is = if holds { "is" } else { "is not" };
        Some(match &expr.kind {
            ExprKind::Not(inner) => self.clause(inner, !holds)?,
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let word =
                    if matches!(expr.kind, ExprKind::And(..)) == holds { "and" } else { "or" };
                format!("{} {word} {}", self.clause(a, holds)?, self.clause(b, holds)?)
            }
            ExprKind::Is(piece, tag) => format!("{} {is} {}", self.noun(piece)?, self.tag(*tag)),
            ExprKind::Same(a, b) => format!("{} {is} {}", self.noun(a)?, self.noun(b)?),
            ExprKind::Compare(comparison, a, b) => match (comparison, &a.kind, &b.kind) {
                (
                    Comparison::Equal,
                    ExprKind::Fold(Fold::Count, over, _),
                    ExprKind::Amount(0.0),
                ) if holds => {
                    let things = self.noun(&over.list)?;
                    match things.split_once("'s ") {
                        Some((owner, things)) => format!("{owner} has no {things}"),
                        None => format!("there are no more of {things}"),
                    }
                }
                _ => format!("{} {is} {}{}", self.noun(a)?, relation(*comparison), self.noun(b)?),
            },
            ExprKind::Call(routine, arguments) if self.program.routines[*routine].field => {
                let arguments = arguments.iter().flatten().map(|argument| self.noun(argument));
                let arguments: Vec<String> = arguments.collect::<Option<_>>()?;
                let (owner, rest) = arguments.split_first()?;
                let state = state(&self.program.routines[*routine].name, holds)?;
                format!("{owner} {state} {}", rest.join(", ")).trim_end().to_owned()
            }
            ExprKind::Variable(variable, Some(owner)) => {
                let state = state(&self.program.variables[*variable].name, holds)?;
                format!("{} {state}", self.noun(owner)?)
            }
            _ => return None,
        })
    }

    fn noun(&self, expr: &Expr) -> Option<String> {
        let program = self.program;
        Some(match &expr.kind {
            ExprKind::Amount(length) if expr.ty == Type::Length => inches(*length),
            ExprKind::Amount(amount) => number(*amount),
            ExprKind::Nothing => "nobody".to_owned(),
            ExprKind::Local(Slot(0)) => self.player?.to_owned(),
            ExprKind::Member(side) if expr.ty == Type::Player => {
                program.sides[*side as usize].name.clone()
            }
            ExprKind::Variable(variable, owner) => {
                let name = spoken(&program.variables[*variable].name);
                match (owner, program.constant(expr)) {
                    (_, Some(value)) if expr.ty.is_amount() => {
                        self.noun(&Expr::new(ExprKind::Amount(value), expr.ty.clone(), expr.span))?
                    }
                    (Some(owner), _) => self.owned(owner, &name)?,
                    (None, _) => format!("the {name}"),
                }
            }
            ExprKind::Call(routine, arguments) => {
                let name = spoken(&program.routines[*routine].name);
                match &arguments[..] {
                    [] => format!("the {name}"),
                    [Some(Expr { kind: ExprKind::Local(Slot(0)), .. })] if name == "enemy" => {
                        self.enemy.unwrap_or("the enemy").to_owned()
                    }
                    [Some(owner)] => self.owned(owner, &name)?,
                    _ => return None,
                }
            }
            ExprKind::Score(player, None) => self.owned(player, "score")?,
            ExprKind::Score(player, Some(rule)) => {
                self.owned(player, &format!("score for {}", program.rules[*rule].title))?
            }
            ExprKind::All(kind) => format!("the {} pieces", spoken(&program.kinds[*kind].name)),
            ExprKind::Where(over) => match &over.value.kind {
                ExprKind::Is(it, tag) if matches!(it.kind, ExprKind::Local(slot) if slot == over.item) =>
                {
                    format!("{} {}", self.noun(&over.list)?, self.tag(*tag))
                }
                _ => return None,
            },
            ExprKind::Fold(Fold::Count, over, _) => {
                format!("the number of {}", self.noun(&over.list)?)
            }
            ExprKind::Arithmetic(Arithmetic::Add, a, b) => {
                format!("{} plus {}", self.noun(a)?, self.noun(b)?)
            }
            _ => return None,
        })
    }

    fn owned(&self, owner: &Expr, thing: &str) -> Option<String> {
        match (&owner.kind, self.player) {
            (ExprKind::Local(Slot(0)), None) => Some(thing.to_owned()),
            _ => Some(format!("{}'s {thing}", self.noun(owner)?)),
        }
    }

    fn tag(&self, tag: TagId) -> String {
        spoken(&self.program.tags[tag].name).replace("on board", "on the board")
    }
}

/// `broken` is "is broken", but `holds_relic` has a verb of its own.
fn state(name: &str, holds: bool) -> Option<String> {
    let has_verb = name.split('_').next().is_some_and(|word| word.ends_with('s'));
    match (has_verb, holds) {
        (true, _) => holds.then(|| spoken(name)),
        (false, true) => Some(format!("is {}", spoken(name))),
        (false, false) => Some(format!("is not {}", spoken(name))),
    }
}

fn relation(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "",
        Comparison::NotEqual => "other than ",
        Comparison::Less => "under ",
        Comparison::AtMost => "at most ",
        Comparison::Greater => "over ",
        Comparison::AtLeast => "at least ",
    }
}
