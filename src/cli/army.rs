//! `scenario army`.

use clap::{Args, ValueEnum};

use super::console::Console;
use super::disk::Disk;
use super::find;
use crate::app::{Error, Muster};

/// Show an army list, hold it against a force chart, or write it as an army file
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario army my_list.rosz
  scenario army my_list.rosz --check battle_anarchy.scn
  scenario army my_list.csv --format scn > my_army.scn")]
pub struct ShowArmy {
    /// A BattleScribe, New Recruit or Old World Builder list, a CSV file, or a .scn army
    file: String,

    /// Read it by this scenario's rules, and hold it against the force chart
    #[arg(long, value_name = "SCENARIO")]
    check: Option<String>,

    /// Print a table, JSON, or an army file to edit
    #[arg(long, value_enum, default_value_t)]
    format: Shape,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Shape {
    #[default]
    Text,
    Json,
    Scn,
}

impl ShowArmy {
    pub fn execute(self, console: &Console) -> Result<(), Error> {
        let muster = match &self.check {
            None => Muster::of(&self.file, &Disk),
            Some(typed) => console.build(find::scenario(typed, console)?)?.muster(&self.file),
        };
        match self.format {
            Shape::Text => muster.text().map(|text| console.print(&text)),
            Shape::Json => muster.record().map(|record| console.print_json(&record)),
            Shape::Scn => muster.file().map(|text| console.print(text)),
        }
        .transpose()?;
        console.close_with(&muster.messages)
    }
}
