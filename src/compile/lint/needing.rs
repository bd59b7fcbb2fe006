//! Rolls that need more than any of their dice can show.

use super::Linter;
use crate::diagnostic::{Code, Diagnostic};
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
        let most = dice.short_of(needing)?;
        let (needing, written) = (number(needing), self.written(written.span));
        let message = format!("this never succeeds: no die here can show {needing}, only {most}");
        let help = format!(
            "`needing` counts dice one by one; to test their total, write `roll {written} >= {needing}`"
        );
        Some(Diagnostic::new(Code::NeverSucceeds, roll.span, message).help(help))
    }
}
