//! Exact odds.

use std::str::FromStr;

use super::{Error, Ink, Message, Scenario, with_extension};
use crate::diagnostic::Sources;
use crate::odds::{self, reckon};

/// The odds of some dice.
pub struct DiceOdds {
    typed: String,
    dice: reckon::Reckoning,
    at_least: Option<f64>,
    at_most: Option<f64>,
}

/// The odds of a scenario's tables and length.
pub struct ScenarioOdds<'a>(odds::ScenarioOdds<'a>);

/// A limit on what dice give, parsed from a number or a length.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    amount: f64,
    /// Whether it has a unit of its own, and so is in micrometres.
    length: bool,
}

impl DiceOdds {
    /// Whether this is meant as dice, and not as the name of a scenario.
    pub fn are_meant_by(typed: &str) -> bool {
        reckon::is_dice(typed) && with_extension(typed) != typed
    }

    /// Of dice as a scenario writes them, such as `4D6 keep highest 3`.
    pub fn of(typed: &str) -> Result<Self, Error> {
        let mut sources = Sources::default();
        let dice = reckon::reckon(typed, &mut sources).map_err(|why| vec![why.told(&sources)])?;
        Ok(Self { typed: typed.to_owned(), dice, at_least: None, at_most: None })
    }

    /// With the chance of a result within these limits.
    pub fn between(self, at_least: Option<Bound>, at_most: Option<Bound>) -> Result<Self, Error> {
        let measured = |bound: Bound| match (bound.length, self.dice.unit) {
            (true, None) => {
                Err("these dice give a number: leave the unit off the limit".to_owned())
            }
            (false, Some(unit)) => Ok((bound.amount * unit as f64).round()),
            _ => Ok(bound.amount),
        };
        let [at_least, at_most] = [at_least, at_most].map(|it| it.map(measured).transpose());
        Ok(Self { at_least: at_least?, at_most: at_most?, ..self })
    }

    /// What was probably meant, if these dice can never succeed.
    pub fn note(&self) -> Option<Message> {
        let (total, needing) = self.dice.meant.as_ref()?;
        Some(Message::note(format!(
            "`needing` counts dice one by one, and none can show {needing}. \
             For their total: scenario odds {total} --at-least {needing}"
        )))
    }

    /// As `scenario odds` prints them.
    pub fn text(&self, ink: Ink) -> String {
        self.told().text(ink)
    }

    /// The figures, which serialise as `scenario odds --format json`.
    pub fn record(&self) -> odds::record::OfDice {
        self.told().record()
    }

    fn told(&self) -> odds::DiceOdds<'_> {
        let Self { ref typed, ref dice, at_least, at_most } = *self;
        odds::DiceOdds { typed, odds: &dice.odds, unit: dice.unit, at_least, at_most }
    }
}

impl Scenario {
    /// The chance of each row of its dice tables, and of each length of game.
    pub fn odds(&self) -> ScenarioOdds<'_> {
        ScenarioOdds(odds::ScenarioOdds { program: &self.program })
    }
}

impl ScenarioOdds<'_> {
    /// As `scenario odds` prints them.
    pub fn text(&self, ink: Ink) -> String {
        self.0.text(ink)
    }

    /// The figures, which serialise as `scenario odds --format json`.
    pub fn record(&self) -> odds::record::OfScenario {
        self.0.record()
    }
}

impl FromStr for Bound {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let bound = reckon::amount(typed).map(|(amount, length)| Bound { amount, length });
        bound.ok_or("write a number or a length, as in 7 or 7in")
    }
}
