//! Dice, a seeded source of faces, and exact odds. Nothing here knows of games.

mod check;
mod faces;
mod fraction;
mod odds;
#[cfg(test)]
mod properties;
mod stream;
mod ways;

use std::fmt;

pub use check::MAX_TOTAL;
pub use fraction::Fraction;
pub use odds::Odds;
pub use stream::Stream;

/// Why dice cannot be rolled or reckoned: a message, then help.
pub type Refusal = (String, String);

/// A handful of like dice and how to read them. The total is the sum of the kept dice, times
/// `times`, plus `plus`.
///
/// The methods that read faces expect dice that have passed [`Dice::check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: u32,
    /// 66 and 666 are read as digits: each such die is two or three D6.
    pub sides: u32,
    pub keep: Option<Keep>,
    /// A die that shows from the first to the second of these is rolled again, once.
    pub reroll: Option<(u32, u32)>,
    pub times: i64,
    pub plus: i64,
    /// Micrometres to a pip, for dice that give a distance. Totals stay in pips.
    pub unit: Option<i64>,
}

/// Which of the dice count, after any rerolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Highest(u32),
    Lowest(u32),
}

impl Dice {
    #[inline]
    pub const fn new(count: u32, sides: u32) -> Self {
        Self { count, sides, keep: None, reroll: None, times: 1, plus: 0, unit: None }
    }

    /// How many faces the first throw has: 4 for 2D66.
    #[inline]
    pub fn face_count(&self) -> usize {
        self.count as usize * self.digits()
    }

    /// The sides of each die that is really thrown: 6 for D66.
    #[inline]
    pub fn face_sides(&self) -> u32 {
        if self.digits() > 1 { 6 } else { self.sides }
    }

    /// The lowest total.
    pub fn least(&self) -> i64 {
        self.all_showing(self.lowest_value()).min(self.all_showing(self.sides))
    }

    /// The highest total.
    pub fn most(&self) -> i64 {
        self.all_showing(self.lowest_value()).max(self.all_showing(self.sides))
    }

    fn all_showing(&self, value: u32) -> i64 {
        self.scaled(i64::from(self.kept()).saturating_mul(value.into()))
    }

    #[inline]
    fn scaled(&self, pips: i64) -> i64 {
        pips.saturating_mul(self.times).saturating_add(self.plus)
    }

    /// How many faces make one die's value.
    #[inline]
    fn digits(&self) -> usize {
        1 + usize::from(self.sides == 66) + 2 * usize::from(self.sides == 666)
    }

    #[inline]
    fn kept(&self) -> u32 {
        match self.keep {
            Some(Keep::Highest(kept) | Keep::Lowest(kept)) => kept,
            None => self.count,
        }
    }

    fn lowest_value(&self) -> u32 {
        if self.digits() > 1 { self.sides / 6 } else { 1 }
    }

    /// Whether one die can show this: a D66 cannot show 17.
    fn has_value(&self, value: u32) -> bool {
        let is_face = |place: usize| (1..=6).contains(&(value / 10u32.pow(place as u32) % 10));
        (self.lowest_value()..=self.sides).contains(&value)
            && (self.digits() == 1 || (0..self.digits()).all(is_face))
    }

    #[inline]
    fn is_rerolled(&self, value: u32) -> bool {
        self.reroll.is_some_and(|(low, high)| (low..=high).contains(&value))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "D{}", self.sides)?;
        if self.times != 1 {
            write!(f, "x{}", self.times)?;
        }
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        match self.unit {
            None => {}
            Some(25_400) => f.write_str("\"")?,
            Some(304_800) => f.write_str("'")?,
            Some(10_000) => f.write_str("cm")?,
            Some(1_000) => f.write_str("mm")?,
            Some(micrometres) => write!(f, " lots of {}mm", micrometres as f64 / 1000.0)?,
        }
        match self.keep {
            None => {}
            Some(Keep::Highest(kept)) => write!(f, " keep highest {kept}")?,
            Some(Keep::Lowest(kept)) => write!(f, " keep lowest {kept}")?,
        }
        match self.reroll {
            None => Ok(()),
            Some((low, high)) if low == high => write!(f, " reroll {low}"),
            Some((low, high)) => write!(f, " reroll {low} to {high}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const D6: Dice = Dice::new(1, 6);

    #[test]
    fn dice_print_as_a_wargamer_writes_them() {
        for (dice, written) in [
            (D6, "D6"),
            (Dice::new(0, 6), "0D6"),
            (Dice::new(2, 66), "2D66"),
            (Dice { plus: 1, ..Dice::new(1, 3) }, "D3+1"),
            (Dice { times: 10, plus: -5, ..D6 }, "D6x10-5"),
            (Dice { count: 2, unit: Some(25_400), ..D6 }, "2D6\""),
            (Dice { plus: 2, unit: Some(10_000), ..D6 }, "D6+2cm"),
            (Dice { count: 4, keep: Some(Keep::Highest(3)), ..D6 }, "4D6 keep highest 3"),
            (Dice { reroll: Some((1, 1)), ..D6 }, "D6 reroll 1"),
            (Dice { reroll: Some((1, 2)), ..D6 }, "D6 reroll 1 to 2"),
        ] {
            assert_eq!(dice.to_string(), written);
        }
    }

    #[test]
    fn a_d66_is_two_faces_with_36_results() {
        let d66 = Dice::new(1, 66);
        assert_eq!((d66.face_count(), d66.face_sides()), (2, 6));
        assert_eq!((d66.least(), d66.most()), (11, 66));
        assert_eq!((0..100).filter(|&total| d66.can_total(total)).count(), 36);
    }
}
