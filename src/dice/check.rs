//! Refusing dice that nobody could roll.

use super::{Dice, Refusal};

/// The most dice in one roll.
pub const MAX_DICE: u32 = 10_000;
/// The most sides on a die.
pub const MAX_SIDES: u32 = 1_000_000;
/// The furthest that a total may be from zero. Up to here an `f64` holds every total exactly.
pub const MAX_TOTAL: i64 = 1_000_000_000_000_000;

impl Dice {
    /// Says why these dice cannot be rolled, if they cannot.
    #[inline]
    pub fn check(&self) -> Result<(), Refusal> {
        let surely_fine = (self.count <= MAX_DICE)
            & (1..=MAX_SIDES).contains(&self.sides)
            & (self.kept() <= self.count)
            & self.reroll.is_none()
            & (self.times.unsigned_abs() <= 10_000)
            & (self.plus.unsigned_abs() <= 1_000_000_000);
        if surely_fine { Ok(()) } else { self.check_closely() }
    }

    fn check_closely(&self) -> Result<(), Refusal> {
        if self.sides == 0 {
            return self.refuse("has no sides", "a die needs at least one side, as in `D6`");
        }
        if self.count > MAX_DICE {
            return self.refuse("is too many dice", "roll at most 10,000 dice at once");
        }
        if self.sides > MAX_SIDES {
            return self.refuse("has too many sides", "a die has at most 1,000,000 sides");
        }
        if self.kept() > self.count {
            let help = format!("keep at most {}, or roll more dice", self.count);
            return self.refuse("keeps more dice than it rolls", &help);
        }
        if let Some((low, high)) = self.reroll {
            self.check_reroll(low, high)?;
        }
        let pips = i128::from(self.kept().max(1)) * i128::from(self.sides);
        if pips * i128::from(self.times).abs() + i128::from(self.plus).abs() > MAX_TOTAL.into() {
            let help = "multiply or add less: a total is at most 1,000,000,000,000,000";
            return self.refuse("gives totals too large to count", help);
        }
        Ok(())
    }

    fn check_reroll(&self, low: u32, high: u32) -> Result<(), Refusal> {
        let (first, last) = (self.lowest_value(), self.sides);
        if let Some(missing) = [low, high].into_iter().find(|&value| !self.has_value(value)) {
            let digits = if self.digits() > 1 { ", with each digit from 1 to 6" } else { "" };
            let help = format!("a D{last} shows {first} to {last}{digits}");
            return self.refuse(&format!("rerolls {missing}, which the die cannot show"), &help);
        }
        if low > high {
            let help = format!("write `reroll {high} to {low}`");
            return self.refuse("has its reroll backwards", &help);
        }
        if (low, high) == (first, last) {
            let help = "name only the results to roll again, as in `D6 reroll 1`";
            return self.refuse("rerolls every result", help);
        }
        Ok(())
    }

    #[cold]
    fn refuse(&self, fault: &str, help: &str) -> Result<(), Refusal> {
        Err((format!("`{self}` {fault}"), help.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Keep;

    #[test]
    fn degenerate_dice_are_refused() {
        let reroll = |sides, low, high| Dice { reroll: Some((low, high)), ..Dice::new(1, sides) };
        for (dice, fault) in [
            (Dice::new(1, 0), "`D0` has no sides"),
            (Dice::new(999_999_999, 6), "`999999999D6` is too many dice"),
            (Dice::new(1, MAX_SIDES + 1), "too many sides"),
            (Dice { keep: Some(Keep::Lowest(3)), ..Dice::new(2, 6) }, "keeps more"),
            (reroll(6, 1, 6), "every result"),
            (reroll(66, 11, 66), "every result"),
            (reroll(1, 1, 1), "every result"),
            (reroll(6, 7, 7), "rerolls 7,"),
            (reroll(6, 0, 2), "rerolls 0,"),
            (reroll(66, 11, 17), "rerolls 17,"),
            (reroll(6, 3, 2), "backwards"),
            (Dice { times: i64::MIN, ..Dice::new(0, 6) }, "too large"),
            (Dice { plus: MAX_TOTAL, ..Dice::new(1, 6) }, "too large"),
        ] {
            let (message, _) = dice.check().unwrap_err();
            assert!(message.contains(fault), "{message}");
        }
    }

    #[test]
    fn the_quick_check_passes_nothing_that_the_close_one_refuses() {
        let largest = Dice { times: 10_000, plus: 1_000_000_000, ..Dice::new(MAX_DICE, MAX_SIDES) };
        assert_eq!(largest.check_closely(), Ok(()));
        assert_eq!(Dice::new(0, 6).check_closely(), Ok(()));
    }
}
