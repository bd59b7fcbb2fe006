//! Rolls that need more than any of their dice can show.

use super::Linter;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::dice::Dice;
use crate::program::{Chance, Expr, ExprKind};
use crate::text::wording::number;

impl Linter<'_> {
    pub(super) fn hopeless_rolls(&self) -> Vec<Diagnostic> {
        self.inventory.exprs.iter().filter_map(|expr| self.hopeless(expr)).collect()
    }

    fn hopeless(&self, roll: &Expr) -> Option<Diagnostic> {
        let ExprKind::Chance(chance, ..) = &roll.kind else { return None };
        let Chance::Roll { dice: written, needing: Some(target) } = &**chance else { return None };
        let dice = match &written.kind {
            // How many are rolled makes no difference.
            ExprKind::Dice(dice) => {
                dice.with(1.0, self.program.constant(&dice.sides)?, 1.0).ok()?
            }
            _ => self.program.constant_dice(written)?,
        };
        let needing = self.program.constant(target)?;
        // An option may be 7 on purpose, for "no save", unless it looks like a total to be reached.
        let could_total = |all: Dice| all.most() as f64 >= needing;
        let is_named = !matches!(target.kind, ExprKind::Amount(_));
        if is_named && !self.program.constant_dice(written).is_some_and(could_total) {
            return None;
        }
        let warning = never_succeeds(dice, needing, roll.span)?;
        let (needing, written) = (number(needing), self.written(written.span));
        let help = format!(
            "`needing` counts dice one by one; to test their total, write `roll {written} >= {needing}`"
        );
        Some(warning.help(help))
    }
}

pub fn never_succeeds(dice: Dice, needing: f64, span: Span) -> Option<Diagnostic> {
    let (most, needing) = (dice.short_of(needing)?, number(needing));
    let message = format!("this never succeeds: no die here can show {needing}, only {most}");
    Some(Diagnostic::new(Code::NeverSucceeds, span, message))
}
