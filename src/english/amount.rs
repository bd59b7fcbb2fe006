//! Numbers and lengths that only play can know.

use super::Wording;
use super::frame::{Frame, is_slot};
use super::grammar::Noun;
use crate::geometry::inches;
use crate::program::{Arithmetic, Expr, ExprKind, Fold, Over, Rounding, Type};
use crate::text::wording::number;

impl<'a> Wording<'a> {
    pub(super) fn amount(&self, expr: &Expr, frame: &Frame<'a>) -> Option<String> {
        Some(match &expr.kind {
            ExprKind::Amount(length) if expr.ty == Type::Length => inches(*length),
            ExprKind::Amount(amount) => number(*amount),
            ExprKind::Dice(dice) if dice.keep.is_none() && (dice.times, dice.plus) == (1, 0) => {
                let (sides, count) =
                    (self.noun(&dice.sides, frame)?, self.noun(&dice.count, frame)?);
                let inch = if dice.unit.is_some() { " in inches" } else { "" };
                format!("as many D{sides}{inch} as {count}")
            }
            ExprKind::Score(player, None) => self.noun(player, frame)?.own("score").text,
            ExprKind::Score(player, Some(rule)) => {
                let title = &self.program.rules[*rule].title;
                format!("{} for “{title}”", self.noun(player, frame)?.own("score"))
            }
            ExprKind::Round(rounding, value) => {
                let worded = self.noun(value, frame)?;
                match (rounding, &value.kind) {
                    (Rounding::Nearest, _) => format!("{worded}, rounded off"),
                    (Rounding::Down, _) => format!("{worded}, rounded down"),
                    (Rounding::Up, _) => format!("{worded}, rounded up"),
                    (_, ExprKind::Arithmetic(Arithmetic::Subtract, a, b)) => {
                        let (a, b) = (self.term(a, frame)?, self.term(b, frame)?);
                        format!("the difference between {a} and {b}")
                    }
                    _ => format!("{worded}, ignoring any minus sign"),
                }
            }
            ExprKind::Arithmetic(operation, a, b) => self.arithmetic(*operation, a, b, frame)?,
            ExprKind::Fold(Fold::Count, over, _) => {
                self.counted(over, true, frame)?.after("the number of")
            }
            ExprKind::Fold(fold @ (Fold::Sum | Fold::Min | Fold::Max), over, _) => {
                self.summary(*fold, over, frame)?
            }
            _ => return None,
        })
    }

    /// One side of a sum, in brackets if it could otherwise be misread.
    fn term(&self, expr: &Expr, frame: &Frame<'a>) -> Option<String> {
        let words = self.noun(expr, frame)?.text;
        let loose = [" plus ", " minus ", ", ", " if "].iter().any(|it| words.contains(it));
        Some(if loose { format!("({words})") } else { words })
    }

    fn arithmetic(&self, how: Arithmetic, a: &Expr, b: &Expr, frame: &Frame<'a>) -> Option<String> {
        use Arithmetic as A;
        let (left, right) = (self.known_amount(a, frame), self.known_amount(b, frame));
        if left.is_some() && right.is_none() && !matches!(how, A::Subtract | A::Divide) {
            return self.arithmetic(how, b, a, frame);
        }
        let (first, second) = (self.term(a, frame)?, self.term(b, frame)?);
        let running = || self.noun(a, frame).map(|it| it.text).filter(|it| !it.contains(','));
        let usual = matches!(a.kind, ExprKind::Usual(..));
        Some(match (how, right) {
            (A::Add, _) if usual => format!("{second} more than usual"),
            (A::Subtract, _) if usual => format!("{second} less than usual"),
            (A::Add | A::Subtract, Some(0.0)) | (A::Multiply | A::Divide, Some(1.0)) => first,
            (A::Add, _) => format!("{} plus {second}", running().unwrap_or(first)),
            (A::Subtract, _) if left == Some(0.0) => format!("minus {second}"),
            (A::Subtract, _) => format!("{} minus {second}", running().unwrap_or(first)),
            (A::Multiply, Some(2.0)) => format!("twice {first}"),
            (A::Multiply, Some(0.5)) | (A::Divide, Some(2.0)) => format!("half {first}"),
            (A::Multiply | A::Divide, _) if second == "1\"" => format!("{first} in inches"),
            (A::Multiply, Some(share @ 0.0..1.0)) => {
                format!("{}% of {first}", number(share * 100.0))
            }
            (A::Multiply, Some(_)) => match self.for_each(a, frame) {
                Some(each) => format!("{second} for {each}"),
                None => format!("{second} times {first}"),
            },
            (A::Multiply, None) => format!("{first} times {second}"),
            (A::Divide, _) => format!("{first} divided by {second}"),
            (A::Least, Some(_)) => format!("{first}, up to {second}"),
            (A::Greatest, Some(_)) => format!("{first}, but at least {second}"),
            (A::Least, None) => format!("the lower of {first} and {second}"),
            (A::Greatest, None) => format!("the higher of {first} and {second}"),
        })
    }

    /// `each relic that you hold`, if the amount is a count.
    pub(super) fn for_each(&self, amount: &Expr, frame: &Frame<'a>) -> Option<String> {
        self.unfolded(amount, frame, &|amount, frame| match &amount.kind {
            ExprKind::Fold(Fold::Count, over, _) => self.each(over, frame),
            _ => None,
        })
    }

    fn summary(&self, fold: Fold, over: &Over, frame: &Frame<'a>) -> Option<String> {
        let size = match fold {
            Fold::Sum => "total",
            Fold::Min => "least",
            _ => "greatest",
        };
        let things = self.things(&over.list, true, frame)?.definite();
        if is_slot(&over.value, over.item) {
            return Some(format!("the {size} of {things}"));
        }
        let value = self.noun(&over.value, &frame.with(over.item, Noun::one("it")))?.text;
        if let Some(quality) = value.strip_prefix("its ").filter(|rest| !rest.contains(" it")) {
            return Some(format!("the {size} {quality} of {things}"));
        }
        if value == "the number of models in it" {
            return Some(format!("the {size} number of models in {things}"));
        }
        let one = self.things(&over.list, false, frame)?;
        Some(match fold {
            Fold::Sum => format!("{value}, added up for {}", one.each()),
            _ => format!("{value}, for whichever of {things} gives the {size}"),
        })
    }
}
