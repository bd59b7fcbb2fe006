//! Exact odds in words, bars and JSON: of some dice, or of a scenario's tables and length.

mod histogram;
pub mod reckon;
pub mod record;
mod scenario;

pub use scenario::ScenarioOdds;

use std::ops::RangeInclusive;

use crate::dice::{Fraction, Odds};
use crate::geometry::INCH;
use crate::text::WIDTH;
use crate::text::figures::{percent, thousands};
use crate::text::json::Figure;
use crate::text::terminal::{Ink, Tint, harmless, wrapped};
use crate::text::wording::number;
use record::{Chance, OfDice, Range, outcomes};

/// The longest fraction that is shown beside other figures.
const SHORT: usize = 24;

pub struct DiceOdds<'a> {
    /// The dice as they were typed.
    pub typed: &'a str,
    pub odds: &'a Odds,
    /// For a length, whose outcomes are in micrometres: how many are in its unit.
    pub unit: Option<i64>,
    /// In the outcomes' own measure.
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
}

impl DiceOdds<'_> {
    pub fn text(&self, ink: Ink) -> String {
        let typed = harmless(self.typed);
        let Some(range) = self.range() else {
            let (odds, shown) = (self.odds, |value: i64| self.shown(value as f64));
            let (least, most, mean) = (shown(odds.least()), shown(odds.most()), odds.mean());
            let summary =
                format!("From {least} to {most}, with a mean of {}.", self.shown(mean.to_f64()));
            let title = ink.paint(Tint::Bold, typed);
            return format!("{title}\n{summary}\n\n{}", histogram::draw(odds, &shown));
        };
        let chance = self.odds.chance(range);
        let bounds = [("at least", self.at_least), ("at most", self.at_most)].into_iter();
        let bounds =
            bounds.filter_map(|(words, bound)| Some(format!("{words} {}", self.shown(bound?))));
        let bounds = bounds.collect::<Vec<String>>().join(" and ");
        let sentence = format!("The chance that {typed} gives {bounds} is {}.", in_words(&chance));
        format!("{}\n{}", ink.paint(Tint::Bold, &chance), wrapped(&sentence, WIDTH, "", ""))
    }

    pub fn record(&self) -> OfDice {
        let measure = |value: f64| if self.unit.is_some() { value / INCH } else { value };
        let [at_least, at_most] =
            [self.at_least, self.at_most].map(|bound| bound.map(measure).map(Figure::exact));
        let chance = self.range().map(|range| Chance::of(Some(&self.odds.chance(range))));
        OfDice {
            format: 1,
            dice: self.typed.to_owned(),
            length: self.unit.is_some(),
            range: chance.map(|chance| Range { at_least, at_most, chance }),
            mean: measure(self.odds.mean().to_f64()),
            outcomes: outcomes(self.odds, measure),
        }
    }

    fn range(&self) -> Option<RangeInclusive<i64>> {
        self.at_least.or(self.at_most)?;
        let least = self.at_least.map_or(i64::MIN, |least| least.ceil() as i64);
        Some(least..=self.at_most.map_or(i64::MAX, |most| most.floor() as i64))
    }

    fn shown(&self, value: f64) -> String {
        let (unit, mark) = match self.unit {
            None => (1.0, ""),
            Some(1_000) => (1_000.0, "mm"),
            Some(10_000) => (10_000.0, "cm"),
            Some(304_800) => (304_800.0, "'"),
            Some(_) => (INCH, "\""),
        };
        number(value / unit) + mark
    }
}

/// A float cannot tell a tiny chance from none, nor a near certainty from one.
fn percentage(chance: &Fraction) -> String {
    match chance.to_f64() {
        0.0 if !chance.is_zero() => percent(f64::MIN_POSITIVE),
        1.0 if !chance.complement().is_zero() => percent(1.0 - f64::EPSILON),
        share => percent(share),
    }
}

/// `2.8%, about 1 in 36`.
fn in_words(chance: &Fraction) -> String {
    let one_in = match 1.0 / chance.to_f64() {
        one_in @ 3.0..20.0 => number((one_in * 10.0).round() / 10.0),
        one_in @ 20.0..1e12 => thousands(one_in.round() as u64),
        _ => return percentage(chance),
    };
    format!("{}, about 1 in {one_in}", percentage(chance))
}
