//! Dice that a script gives as text.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::dice::{Dice, Keep};
use crate::syntax::{ast, parse_expression};

/// Reads dice as a `.scn` file writes them: `2D6`, `D3+1`, `4D6 keep highest 3`.
pub fn dice_written(text: &str, span: Span) -> Result<Dice, Diagnostic> {
    let refusal = |(message, help): (String, String)| {
        Diagnostic::new(Code::BadDice, span, message).help(help)
    };
    let dice = read(text, span).ok_or_else(|| {
        refusal((
            format!("`{text}` is not dice"),
            r#"write them as in `"D6"`, `"2D6+1"` or `"2D6\""`"#.to_owned(),
        ))
    })?;
    dice.check().map(|()| dice).map_err(refusal)
}

fn read(text: &str, span: Span) -> Option<Dice> {
    let ast::ExprKind::Dice(dice) = parse_expression(span.file, text).ok()?.kind else {
        return None;
    };
    let whole = |number: &ast::Expr| match number.kind {
        ast::ExprKind::Number(number) if number.fract() == 0.0 => Some(number as u32),
        _ => None,
    };
    let keep = match &dice.keep {
        Some((kept, true)) => Some(Keep::Highest(whole(kept)?)),
        Some((kept, false)) => Some(Keep::Lowest(whole(kept)?)),
        None => None,
    };
    let ast::DiceExpr { reroll, times, plus, unit, .. } = *dice;
    let count = dice.count.as_ref().map_or(Some(1), whole)?;
    Some(Dice { count, sides: whole(&dice.sides)?, keep, reroll, times, plus, unit })
}
