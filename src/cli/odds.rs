//! `scenario odds`.

use std::path::Path;

use clap::Args;

use super::arguments::{Format, Variation};
use super::console::{Console, Failed};
use super::find;
use crate::diagnostic::Sources;
use crate::odds::reckon::Reckoning;
use crate::odds::{DiceOdds, ScenarioOdds, reckon};

/// Work out the exact odds of dice, or of a scenario's tables and length
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario odds 2D6
  scenario odds 12D6 --at-most 36
  scenario odds 4D6 keep highest 3
  scenario odds 10D6 needing 4+ --at-least 7
  scenario odds 2D6in + 4in --at-least 12in
  scenario odds missing_orders.scn")]
pub struct Odds {
    /// Dice as a scenario writes them, a .scn file, or the name of a bundled scenario
    #[arg(required = true, value_name = "DICE|FILE")]
    words: Vec<String>,

    /// Give only the chance of this much or more
    #[arg(long, value_name = "N", value_parser = bound, allow_hyphen_values = true)]
    at_least: Option<Bound>,

    /// Give only the chance of this much or less
    #[arg(long, value_name = "N", value_parser = bound, allow_hyphen_values = true)]
    at_most: Option<Bound>,

    #[command(flatten)]
    variation: Variation,

    /// Print a table to read, or every fraction for a program
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy)]
struct Bound {
    amount: f64,
    /// Whether it has a unit of its own, and so is in micrometres.
    length: bool,
}

impl Odds {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let typed = self.words.join(" ");
        let typed = typed.trim();
        if !reckon::is_dice(typed) || find::with_extension(typed) == typed {
            return self.of_scenario(typed, console);
        }
        let mut sources = Sources::default();
        match reckon::reckon(typed, &mut sources) {
            Ok(reckoning) => self.of_dice(typed, &reckoning, console),
            Err(_) if Path::new(&find::with_extension(typed)).is_file() => {
                self.of_scenario(typed, console)
            }
            Err(mistake) => {
                console.diagnose(&mistake, &sources);
                Err(Failed)
            }
        }
    }

    fn of_dice(&self, typed: &str, dice: &Reckoning, console: &Console) -> Result<(), Failed> {
        if !self.variation.is_empty() {
            return Err(console.error("--set, --army and --board are for a scenario, not for dice"));
        }
        let measured = |bound: Bound| match (bound.length, dice.unit) {
            (true, None) => {
                Err(console.error("these dice give a number: leave the unit off the limit"))
            }
            (false, Some(unit)) => Ok((bound.amount * unit as f64).round()),
            _ => Ok(bound.amount),
        };
        if let Some((total, needing)) = &dice.meant {
            console.note(&format!(
                "`needing` counts dice one by one, and none can show {needing}. \
         For their total: scenario odds {total} --at-least {needing}"
            ));
        }
        let at_least = self.at_least.map(measured).transpose()?;
        let at_most = self.at_most.map(measured).transpose()?;
        let odds = DiceOdds { typed, odds: &dice.odds, unit: dice.unit, at_least, at_most };
        match self.format {
            Format::Text => console.print(&odds.text(console.ink)),
            Format::Json => console.print_json(&odds.json()),
        }
    }

    fn of_scenario(&self, typed: &str, console: &Console) -> Result<(), Failed> {
        let origin = find::scenario(typed, console).map_err(|why| console.refuse(&why))?;
        if self.at_least.or(self.at_most).is_some() {
            return Err(console.error("--at-least and --at-most are for dice, not for a scenario"));
        }
        let program = find::program(&origin, &self.variation.settings(), console)?;
        let odds = ScenarioOdds { program: &program };
        match self.format {
            Format::Text => console.print(&odds.text(console.ink)),
            Format::Json => console.print_json(&odds.json()),
        }
    }
}

fn bound(typed: &str) -> Result<Bound, String> {
    let (amount, length) =
        reckon::amount(typed).ok_or("write a number or a length, as in 7 or 7in")?;
    Ok(Bound { amount, length })
}
