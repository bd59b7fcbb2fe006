//! Odds as data. People script against these names: add to them, and rename none.

#![expect(missing_docs, reason = "docs/odds.md has every field")]

use serde::Serialize;

use crate::dice::{Fraction, Odds};
use crate::text::json::Figure;

#[derive(Clone, Debug, Serialize)]
pub struct OfDice {
    pub format: u32,
    pub dice: String,
    pub length: bool,
    #[serde(flatten)]
    pub range: Option<Range>,
    pub mean: f64,
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Range {
    pub at_least: Option<Figure>,
    pub at_most: Option<Figure>,
    #[serde(flatten)]
    pub chance: Chance,
}

/// `mean` and `outcomes` are those of the game's length, in turns.
#[derive(Clone, Debug, Serialize)]
pub struct OfScenario {
    pub format: u32,
    pub scenario: String,
    pub mean: Option<f64>,
    pub outcomes: Vec<Outcome>,
    pub cut_short_by: Vec<String>,
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub name: String,
    pub dice: String,
    pub library: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub row: String,
    #[serde(flatten)]
    pub chance: Chance,
}

#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    pub value: Figure,
    #[serde(flatten)]
    pub chance: Chance,
}

/// Empty if it is not known before play.
#[derive(Clone, Debug, Serialize)]
pub struct Chance {
    pub probability: Option<f64>,
    pub fraction: Option<String>,
}

impl Chance {
    pub(super) fn of(chance: Option<&Fraction>) -> Self {
        Self {
            probability: chance.map(Fraction::to_f64),
            fraction: chance.map(Fraction::to_string),
        }
    }
}

pub(super) fn outcomes(odds: &Odds, measure: impl Fn(f64) -> f64) -> Vec<Outcome> {
    let outcome = |(value, chance): (i64, Fraction)| Outcome {
        value: Figure::exact(measure(value as f64)),
        chance: Chance::of(Some(&chance)),
    };
    odds.outcomes().map(outcome).collect()
}
