//! `scenario army`.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use clap::{Args, ValueEnum};

use super::console::{Console, fail_if};
use super::disk::Disk;
use super::find;
use crate::app::{Error, Muster, PASTED};

/// Show an army list, hold lists against a force chart, or write one as an army file
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario army my_list.rosz
  scenario army - < pasted.txt
  scenario army my_list.rosz --check battle_anarchy.scn
  scenario army entries/ --check battle_anarchy.scn
  scenario army my_list.csv --format scn > my_army.scn")]
pub struct ShowArmy {
    /// A list builder's file or text, a CSV file or a .scn army; `-` for a list that you paste.
    /// With --check, any number of them, or folders
    #[arg(value_name = "FILE", default_value = PASTED, hide_default_value = true)]
    files: Vec<String>,

    /// Read it by this scenario's rules, and hold it against the force chart
    #[arg(long, value_name = "SCENARIO")]
    check: Option<String>,

    /// Print a table, JSON, or an army file to edit
    #[arg(long, value_enum, default_value_t)]
    format: Shape,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Shape {
    #[default]
    Text,
    Json,
    Scn,
}

impl ShowArmy {
    pub fn execute(self, console: &Console) -> Result<(), Error> {
        let scenario = self.check.as_ref().map(|it| console.build(find::scenario(it, console)?));
        if self.files.iter().any(|file| file == PASTED) && stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console.note(&format!("paste the list, then press Enter and {keys}"));
        }
        match (&self.files[..], scenario.transpose()?) {
            ([file], scenario) if !Path::new(file).is_dir() => {
                let muster = scenario.map_or_else(|| Muster::of(file, &Disk), |it| it.muster(file));
                self.show(&muster, console)
            }
            (_, Some(scenario)) if self.format != Shape::Scn => {
                let roll = scenario.roll(&find::lists(&self.files, &scenario.paths())?);
                match self.format {
                    Shape::Json => console.print_json(&roll)?,
                    _ => console.print(&roll.text())?,
                }
                fail_if(roll.lists.iter().any(|list| list.fits.is_empty()))
            }
            (_, Some(_)) => Err("an army file is written from one list".to_owned().into()),
            (_, None) => {
                Err("give one list, or add --check SCENARIO to see many".to_owned().into())
            }
        }
    }

    fn show(&self, muster: &Muster, console: &Console) -> Result<(), Error> {
        if let Some((army, file)) = muster.army.as_ref().zip(muster.file.as_ref()) {
            match self.format {
                Shape::Text => console.print(&army.text())?,
                Shape::Json => console.print_json(army)?,
                Shape::Scn => console.print(file)?,
            }
        }
        console.close_with(&muster.messages)
    }
}
